// The trusted axioms and circuits. These tests walk the table of operators and the list of axioms, so that a new
// built-in or axiom is tested without a line being added here.
#include <gtest/gtest.h>

#include <set>

#include "core/tuples.hpp"
#include "smt/proof/certificate.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/theory/axioms.hpp"
#include "smt/theory/residues.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {
namespace {

const Values grid = {-3, -1, 0, 1, 2, 3, 4, 5, 6, 8, 9, 12, 13, 27, 64, 987, 1000};

class SmtOperators : public ::testing::Test {
 protected:
  /// Each operator on integers, applied to `a` and `b` in turn, with each of two bases if it takes one.
  Terms applications(Term a, Term b) {
    Terms found;
    for (const Operator& row : operators()) {
      if (row.arguments != Type::Integer || row.form == Form::Name || row.form == Form::Target) continue;
      if (is_list_operator(row.op) || row.op == Op::Irrational) continue;
      Exprs args;
      while (args.size() < std::min<std::size_t>(std::max<std::size_t>(row.least_arguments, 2), row.most_arguments)) {
        args.push_back(make_variable(args.size() % 2, "x"));
      }
      for (const int base : row.base == Base::None ? std::vector{0} : std::vector{2, 3}) {
        if (row.base != Base::None) args.back() = make_number(base);
        found.push_back(theory.translate(*make(row.op, args), {a, b}));
      }
    }
    return found;
  }

  /// True outright: outside a built-in's domain, the guard must settle it.
  void expect_true_on_grid(const Instances& lemmas) {
    Terms formulas;
    for (const Instance& lemma : lemmas) formulas.push_back(lemma.formula);
    for (const Values& point : tuples_of(grid, 2)) {
      const Terms truths = substitute(formulas, {x, y}, store.numbers(point));
      for (std::size_t i = 0; i < truths.size(); ++i) {
        if (is_true(truths[i])) continue;
        Terms operands = lemmas[i].arguments;
        if (lemmas[i].lemma == Lemma::Value) operands = lemmas[i].subject->args;
        const bool has_values = are_values(substitute(operands, {x, y}, store.numbers(point)));  // Unlike 2 ^ -1.
        ASSERT_FALSE(has_values) << lemma_name(lemmas[i]) << " is not true at " << to_string(point);
      }
    }
  }

  Module module;
  Knowledge knowledge;
  Budget budget;
  Theory theory{module, knowledge, budget};
  TermStore& store = theory.store();
  Term x = store.constant("x");
  Term y = store.constant("y");
};

TEST_F(SmtOperators, EveryNamedAxiomHoldsAtAllIntegers) {
  const std::vector<Values> grids = {grid, grid, {-2, -1, 0, 1, 2, 3, 4, 8, 9, 10}, {-2, 0, 1, 2, 5}};
  std::set<std::string_view> names;
  for (const Axiom& axiom : axioms()) {
    EXPECT_TRUE(names.insert(axiom.name).second) << axiom.name << " is named twice";
    for (const Values& point : tuples_of(grids.at(axiom.arity() - 1), axiom.arity())) {
      ASSERT_TRUE(is_true(axiom.at(store.numbers(point)))) << axiom.name << " at " << to_string(point);
    }
  }
}

TEST_F(SmtOperators, EveryAxiomHolds) {
  const auto atoms_of = [&](Term a, Term b) {
    Terms atoms = {a * a, a * a * b, builtin(Symbol::Power, {store.number(3), a})};
    for (const Symbol symbol : {Symbol::LeastFactor, Symbol::OddPart}) atoms.push_back(builtin(symbol, {a}));
    for (const Term applied : applications(a, b)) {
      for (const Term atom : subterms(applied, is_opaque_arithmetic)) atoms.push_back(atom);
    }
    return atoms;
  };
  const Model model({{x, store.number(12)}, {y, store.number(5)}});
  Terms others = atoms_of(y, x);
  for (const Term other : atoms_of(y * 2 - x, x * 2 - y)) others.push_back(other);
  for (const Symbol division : {Symbol::Quotient, Symbol::Remainder}) others.push_back(builtin(division, {x * 2, y}));
  others.push_back(builtin(Symbol::Quotient, {x, y * 2}));
  Instances lemmas;
  const auto add = [&](const Instances& more) { lemmas.insert(lemmas.end(), more.begin(), more.end()); };
  for (const Term atom : atoms_of(x, y)) {
    for (const Instances& own : {range_lemmas(atom), recurrences(atom), point_lemmas(atom, model)}) add(own);
    if (is_call(atom, Symbol::Remainder)) add(period_lemmas(atom));
    for (const Term other : others) add(order_lemmas(atom, other));
  }
  add(digit_lemmas(modulo(x, 2), modulo(x, 3)));
  add(digit_lemmas(modulo(divide(y, 2), 5), modulo(divide(y, 2), 3)));
  expect_true_on_grid(lemmas);
  for (const Axiom& axiom : axioms()) {
    // Models choose these, and no operator by itself.
    if (axiom.trigger == Trigger::Divisors || axiom.trigger == Trigger::Polynomials) continue;
    const auto says_something = [&](const Instance& lemma) { return lemma.axiom == &axiom && !is_true(lemma.formula); };
    EXPECT_TRUE(std::ranges::any_of(lemmas, says_something)) << "no operator triggers " << axiom.name;
  }
}

TEST_F(SmtOperators, EveryLemmaOnSumsHolds) {
  const Term m = store.variable("m");
  const Term is_counted = store.all({le(y, m), le(m, x), is_zero(modulo(m, 3))});
  Instances lemmas;
  for (const Term sum : {total({m}, is_counted, store.number(1)), total({m}, is_counted, m - y * 2)}) {
    for (const Instances& own : {range_lemmas(sum), recurrences(sum), counting_lemmas(sum)}) {
      lemmas.insert(lemmas.end(), own.begin(), own.end());
    }
  }
  ASSERT_EQ(lemmas.size(), 5);
  const Term is_short = le(x - y, 30);  // So that pairs of values are written out.
  for (Instance& lemma : lemmas) lemma.formula = implies(is_short, lemma.formula);
  expect_true_on_grid(lemmas);
}

TEST_F(SmtOperators, ALetThatWasNotLoweredIsAFault) {
  const ExprPtr let = make_let(0, {"a"}, make_number(1), make_variable(0, "a"));
  EXPECT_THROW(theory.translate(*let, {}), InternalFault);
}

TEST_F(SmtOperators, NoCircuitDependsOnTheWidthOfItsArguments) {
  const Term wide_x = store.constant("wide_x");
  const Term wide_y = store.constant("wide_y");
  const Bounds bounds = {{x, {-7, 7}}, {y, {-3, 3}}, {wide_x, {-100, 100}}, {wide_y, {-20, 20}}};
  const Terms narrow = applications(x, y);
  const Terms wide = applications(wide_x, wide_y);
  Solver solver;
  std::size_t circuits = 0;
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    const Term differ = store.equal({x, y}, {wide_x, wide_y}) && !eq(narrow[i], wide[i]);
    const std::optional<Script> script = write_bit_vector_script(module, {{differ}}, bounds, {});
    if (!script) continue;
    ++circuits;
    EXPECT_EQ(solver.check(*script, {}, Tactic::Preprocessed, unlimited_work, budget).status, Status::Unsatisfiable)
        << script->text;
  }
  EXPECT_GE(circuits, 30);
}

// One query may hold both `x % x` and `x % y` with y == x, so they must agree, also where they are undefined.
TEST_F(SmtOperators, SimplificationAgreesWithTheCircuitsOutsideTheDomain) {
  const Bounds bounds = {{x, {-5, 5}}, {y, {-5, 5}}};
  const Terms general = applications(x, y);
  std::vector<Terms> arguments = {{x, x}, {y * 2, y}, {y - 1, y}};
  for (const Term number : store.numbers({-2, 0, 1, 2})) {
    arguments.push_back({x, number});
    arguments.push_back({number, y});
  }
  std::vector<Terms> differences(general.size());
  for (const Terms& at : arguments) {
    const Terms simplified = applications(at[0], at[1]);
    for (std::size_t i = 0; i < general.size(); ++i) {
      const Term differ = store.equal({x, y}, at) && !eq(general[i], simplified[i]);
      const std::optional<Script> script = write_bit_vector_script(module, {{differ}}, bounds, {});
      const bool has_circuit = script && script->text.find("declare-fun") == std::string::npos;
      if (has_circuit) differences[i].push_back(differ);
    }
  }
  Solver solver;
  std::size_t compared = 0;
  for (const Terms& ways : differences) {
    compared += ways.size();
    const std::optional<Script> script = write_bit_vector_script(module, {{store.any(ways)}}, bounds, {});
    ASSERT_TRUE(script);
    EXPECT_EQ(solver.check(*script, {}, Tactic::Preprocessed, unlimited_work, budget).status, Status::Unsatisfiable)
        << script->text;
  }
  EXPECT_GE(compared, 300);
}

}  // namespace
}  // namespace gameproof::smt
