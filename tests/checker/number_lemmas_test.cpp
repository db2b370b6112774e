// The trusted lemmas on factors and on Grundy values, held against the evaluator.
#include <gtest/gtest.h>

#include <map>

#include "core/tuples.hpp"
#include "evaluator/evaluator.hpp"
#include "smt/solver/solver.hpp"
#include "smt/theory/grundy_values.hpp"
#include "smt/theory/number_theory.hpp"
#include "support/read.hpp"

namespace gameproof::smt {
namespace {

Values range(int low, int high) {
  Values values;
  for (int value = low; value <= high; ++value) values.emplace_back(value);
  return values;
}

class NumberAxioms : public ::testing::Test {
 protected:
  std::optional<Integer> apply(Op op, const Values& arguments) {
    const auto [entry, is_new] = known.try_emplace({op, arguments});
    if (!is_new) return entry->second;
    const Exprs operands = mapped(arguments, [](const Integer& argument) { return make_number(argument); });
    return entry->second = evaluator.evaluate(make(op, operands), {}, budget);
  }

  /// The language has no operator for the last two, so they are found by trial.
  std::optional<Integer> builtin_value(Symbol symbol, const Values& arguments) {
    Integer n = arguments[0];
    if (has_base(symbol) && arguments[1] < 2) return std::nullopt;
    if (symbol != Symbol::LeastFactor && symbol != Symbol::OddPart) return apply(facts_of(symbol).op, arguments);
    if (n < (symbol == Symbol::OddPart ? 1 : 2)) return std::nullopt;
    const auto divides = [&](const Integer& d) { return apply(facts_of(Symbol::Remainder).op, {n, d}) == Integer(0); };
    Integer divisor = 2;
    while (symbol == Symbol::LeastFactor && !divides(divisor)) divisor += 1;
    while (symbol == Symbol::OddPart && divides(2)) n = floor_divide(n, 2);
    return symbol == Symbol::OddPart ? n : divisor;
  }

  /// An axiom may not depend on what a built-in is outside its domain, so it gets the value `outside` there.
  Term value_at(Term formula, const Terms& unknowns, const Values& point, int outside) {
    const Hook by_evaluator = [&](Term term) -> std::optional<Term> {
      const auto unknown = std::ranges::find(unknowns, term);
      if (unknown != unknowns.end()) return store.number(point[unknown - unknowns.begin()]);
      if (!is_builtin_call(term)) return std::nullopt;
      const Values arguments =
          mapped(term->args, [&](Term arg) { return value_at(arg, unknowns, point, outside)->value; });
      const Integer value = builtin_value(term->function.symbol, arguments).value_or(outside);
      return term->is_truth ? store.truth(value != 0) : store.number(value);
    };
    return rewrite(formula, by_evaluator);
  }

  Module module;
  Budget budget;
  evaluator::Evaluator evaluator{module};
  TermStore store{budget};
  std::map<std::pair<Op, Values>, std::optional<Integer>> known;
};

TEST_F(NumberAxioms, EachHoldsOnAGrid) {
  const std::vector<Values> grids = {range(-20, 400),
                                     range(-6, 36),
                                     {-6, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 9, 12, 18},
                                     {-6, -2, -1, 0, 1, 2, 3, 4, 6, 12}};
  for (const Axiom& axiom : number_theory_axioms()) {
    Terms unknowns;
    while (unknowns.size() < axiom.arity()) unknowns.push_back(store.constant("x"));
    const Term general = axiom.at(unknowns);
    for (const Values& point : tuples_of(grids.at(axiom.arity() - 1), axiom.arity())) {
      // Some axioms say more where their first argument is a number.
      const Term formula = is_true(general) ? axiom.at({store.number(point[0]), unknowns.back()}) : general;
      for (const int outside : {0, 1}) {
        ASSERT_TRUE(is_true(value_at(formula, unknowns, point, outside))) << axiom.name << " at " << to_string(point);
      }
    }
  }
}

TEST_F(NumberAxioms, TheProverComputesLeastFactorsAndOddParts) {
  for (const Symbol symbol : {Symbol::LeastFactor, Symbol::OddPart}) {
    for (const Integer& n : range(2, 1000)) {
      EXPECT_EQ(builtin(symbol, {store.number(n)})->value, builtin_value(symbol, {n})) << to_string(Values{n});
    }
  }
}

/// The lemmas about the Grundy value of a module's first game.
class GrundyLemmas {
 public:
  explicit GrundyLemmas(const std::string& text, bool is_well_formed = true)
      : module_(testing::read_module(text)),
        knowledge_{{game_declaration(0), {.is_well_formed = is_well_formed}}},
        position_(theory_.constants(module_.games[0].variables)),
        call_(theory_.grundy(0, {position_})) {}

  std::vector<Values> positions() {
    const auto is_position = [&](const Values& values) { return evaluator_.is_position(0, values, budget_); };
    return filtered(tuples_of(position_.size() == 1 ? range(-6, 17) : range(0, 4), position_.size()), is_position);
  }
  std::size_t options(const Values& position) { return evaluator_.options(0, position, 1000, budget_).size(); }
  Instances counts() { return option_count_lemmas(theory_, call_); }

  /// Whether all the lemmas on the number of options allow this Grundy value.
  bool allow(const Values& position, std::size_t value) {
    TermStore& store = theory_.store();
    Term formula = store.all(mapped(counts(), &Instance::formula));
    formula = substitute(replace(formula, call_, store.number(value)), position_, store.numbers(position));
    for (Terms open; !(open = filtered(subterms(formula, is_exists), is_ground)).empty();) {
      const Term outer = open.back();
      formula = replace(formula, outer, substitute(outer[0], outer->bound, fresh_constants(outer->bound)));
    }
    const Script script = write_integer_script(module_, {{formula}}, false);
    const Status status = solver_.check(script, {}, Tactic::Lemmas, unlimited_work, budget_).status;
    EXPECT_NE(status, Status::Unknown);
    return status == Status::Satisfiable;
  }

  /// The lemma that `value` occurs among the options, with the evaluator's Grundy values.
  bool reaches(const Values& position, int value) {
    TermStore& store = theory_.store();
    const Term lemma = smaller_value_lemmas(theory_, call_, eq(call_, value)).at(0).formula;
    const Hook by_evaluator = [&](Term term) -> std::optional<Term> {
      if (!is_game_call(term) || !are_values(term->args)) return std::nullopt;
      const Values at = mapped(term->args, [](Term arg) { return arg->value; });
      return store.number(evaluator_.grundy(0, at, budget_));
    };
    return is_true(rewrite(substitute(lemma, position_, store.numbers(position)), nullptr, by_evaluator));
  }

 private:
  Module module_;
  Knowledge knowledge_;
  Budget budget_;
  Theory theory_{module_, knowledge_, budget_};
  evaluator::Evaluator evaluator_{module_};
  Solver solver_;
  Terms position_;
  Term call_;
};

/// In these the options fill the ranges of their keys.
const std::vector<std::string> exactly_counted = {
    "game g(n) { move take(k) where k >= 1: n - k }",
    "game g(n) { move take(k) where k >= 1: n - k * k }",
    "game g(n) { move take(k) where odd(k): n - k }",
    "game g(n) { move take(k) where k % 3 == 2: n - k  move one: n - 1 }",
    "game g(n) { ends when n % 5 == 4  move take(k) where k >= 1: n - k }",
    "game g(n: int) where n >= -5 { move add(k: int) where k <= -1: n + k }",
    "game g(a, b) { move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k) }",
    "game g(a, b) { move both(i, j) where i >= 1 and j >= 1: (a - i, b - j) }",
    "game g(n) { move twice(i, j) where i >= 1 and j >= 1: n - i - j }",
    "given m where m >= 1  game g(n) { move take(k) where k in 1..m: n - k }",
    // Infinitely many moves, which have finitely many targets.
    "game g(n) { move take(k) where k >= 1 and n >= 1: max(n - k, 0) }",
};

const std::vector<std::string> loosely_counted = {
    "game g(n) { move take(k) where k % 3 != 0: n - k }",
    "game g(n) { move take(k) where k % 3 != 1 and k >= 1: n - k }",
    "game g(n) { move take(k) where k >= 1 and (k % 4 == 0 or k == 1): n - k }",
    "game g(n) { move take(k) where k >= 1 and (2 * k) % 4 == 0: n - k }",
    "game g(n) { move take(k) where k >= 1: if even(k) then n - k else floor((n - k) / 2) }",
    "game g(n) { move take(k) where k >= 1: floor((n - k) / 3) }",
    "game g(n) { move knock(i, k) where k in 1..2: i & n - k - i }",
    "game g(n) { move split(i, j) where i >= 1 and j >= 1: i & j & n - i - j - 1 }",
    "game g(a, b) { move any(i, j) where i + j >= 1: (a - i, b - j) }",
    "game g(a, b) { move any(i, j, k) where i + j + k >= 1: (a - i - k, b - j - k) }",
};

TEST(GrundyCounts, AllowAValueAsLargeAsTheNumberOfOptions) {
  for (const std::string& text : concatenated(exactly_counted, loosely_counted)) {
    GrundyLemmas lemmas(text);
    EXPECT_FALSE(lemmas.counts().empty()) << text;
    for (const Values& position : lemmas.positions()) {
      EXPECT_TRUE(lemmas.allow(position, lemmas.options(position))) << text << " at " << to_string(position);
    }
  }
}

TEST(GrundyCounts, AllowNoMoreWhereTheOptionsLeaveNoGaps) {
  for (const std::string& text : first_few(exactly_counted, exactly_counted.size() - 1)) {
    GrundyLemmas lemmas(text);
    for (const Values& position : lemmas.positions()) {
      EXPECT_FALSE(lemmas.allow(position, lemmas.options(position) + 1)) << text << " at " << to_string(position);
    }
  }
}

TEST(GrundyCounts, SayNothingOfAGameThatMayBeIllFormed) {
  GrundyLemmas lemmas(exactly_counted[0], false);
  EXPECT_TRUE(lemmas.allow({3}, 100));
}

TEST(GrundyValues, EverySmallerOneOccurs) {
  for (const std::string& text : {exactly_counted[1], exactly_counted[4], exactly_counted[6], loosely_counted[6]}) {
    GrundyLemmas lemmas(text);
    for (const Values& position : lemmas.positions()) {
      for (int value = -1; value <= 6; ++value) {
        EXPECT_TRUE(lemmas.reaches(position, value)) << text << ": " << value << " at " << to_string(position);
      }
    }
  }
}

}  // namespace
}  // namespace gameproof::smt
