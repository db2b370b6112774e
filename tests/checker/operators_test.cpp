// Holds every engine's reading of each integer operator in the table against the plain evaluator's, on a grid of edges.
// A new built-in is tested here with no change. An engine may decline, but never disagree.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "automata/decider.hpp"
#include "core/limited.hpp"
#include "evaluator/evaluator.hpp"
#include "language/lowering/constants.hpp"
#include "language/printer.hpp"
#include "smt/prover.hpp"
#include "smt/theory/sites.hpp"

namespace gameproof {
namespace {

using evaluator::Box;
using evaluator::Evaluator;
using evaluator::Interval;

constexpr Work work_for_a_point = 2 * work_per_millisecond;
constexpr Work work_for_a_claim = 6 * work_per_millisecond;

/// Values for the variables of a term, and what the plain evaluator says of it there.
struct Point {
  Values values;
  std::optional<Integer> expected;  // Empty where it is undefined.
};

/// One operator, on variables and perhaps a constant.
struct Case {
  ExprPtr term;
  std::vector<Variable> variables;
  std::vector<Point> points;
  bool has_constant = false;
};

/// The more variables there are, the fewer values each of them takes.
Values grid(std::size_t variables) {
  Values values = {-2, -1, 0, 1, 2, 5, power(2, 62), power(2, 63) - 1, -power(2, 63)};
  if (variables > 2) return values;
  values.insert(values.end(),
                {-7, 3, 9, 12, 63, 64, 100, power(2, 31), power(2, 32) - 1, power(2, 63), power(2, 64) + 1});
  if (variables > 1) return values;
  values.insert(values.end(), {4, 6, 7, 8, 10, 11, 13, 26, 27, 62, 92, 93, 99, 987, 1000, power(3, 40), power(10, 19)});
  for (const int bits : {31, 32, 63, 64}) {
    for (const int offset : {-1, 0, 1}) values.insert(values.end(), {power(2, bits) + offset, offset - power(2, bits)});
  }
  return values;
}

std::vector<Values> tuples(std::size_t variables) {
  std::vector<Values> all = {{}};
  for (std::size_t i = 0; i < variables; ++i) {
    std::vector<Values> longer;
    for (const Values& tuple : all) {
      for (const Integer& value : grid(variables)) longer.emplace_back(tuple).push_back(value);
    }
    all = std::move(longer);
  }
  return all;
}

/// Leaves out the points whose values are too large to work out.
Case make_case(Op op, Exprs args, std::size_t variables, const std::optional<int>& base) {
  Case result = {.variables = {{"x", true}, {"y", true}, {"z", true}}, .has_constant = args.size() > variables};
  result.variables.resize(variables, {"w", true});
  if (base) args.push_back(make_number(*base));
  result.term = make(op, std::move(args));
  const Module module;
  Evaluator plain(module, evaluator::Mode::Plain);
  for (const Values& values : tuples(variables)) {
    Budget budget(work_for_a_point);
    const auto value = within_limits([&] { return plain.evaluate(result.term, values, budget); }).value;
    if (value) result.points.push_back({values, *value});
  }
  return result;
}

/// Engines have ways of their own for a constant divisor, exponent or mask, so each of two arguments is also fixed.
void add_cases(Op op, std::size_t arity, const std::optional<int>& base, std::vector<Case>& cases) {
  Exprs variables;
  for (std::size_t slot = 0; slot < arity; ++slot) variables.push_back(make_variable(slot, {"xyzw"[slot]}));
  cases.push_back(make_case(op, variables, arity, base));
  if (arity != 2) return;
  for (const Integer& constant : Values{-3, 0, 1, 2, 6, power(2, 32), power(2, 64)}) {
    cases.push_back(make_case(op, {variables[0], make_number(constant)}, 1, base));
    cases.push_back(make_case(op, {make_number(constant), variables[0]}, 1, base));
  }
}

bool is_on_integers(const Operator& row) {
  if (row.op == Op::Irrational) return false;  // No engine meets it.
  return row.arguments == Type::Integer && (row.result == Type::Integer || row.result == Type::Truth);
}

const std::vector<Case>& cases() {
  static const std::vector<Case> all = [] {
    std::vector<Case> made;
    for (const Operator& row : operators()) {
      if (!is_on_integers(row)) continue;
      if (row.base != Base::None) {
        for (const int base : {2, 3, 10}) add_cases(row.op, row.least_arguments - 1, base, made);
        continue;
      }
      const std::size_t most = row.most_arguments == any_number ? 3 : row.most_arguments;
      for (std::size_t arity = row.least_arguments; arity <= most; ++arity) add_cases(row.op, arity, {}, made);
    }
    return made;
  }();
  return all;
}

std::string describe(const Case& tried, const Point& point) {
  return language::print(Module(), *tried.term) + " at " + describe(tried.variables, point.values) + " is " +
         (point.expected ? point.expected->to_string() : "undefined");
}

enum class Answer : std::uint8_t { Agrees, Disagrees, Declines };
using Ask = std::function<Answer(const Case&, const Point&)>;

Answer answer(bool agrees) { return agrees ? Answer::Agrees : Answer::Disagrees; }

/// Asks about at most `most` points of each case, and leaves a case once the first third of those were all declined.
/// Returns the operators for which some defined value was confirmed.
std::set<Op> hold_against_plain(const Ask& ask, std::size_t most = any_number) {
  constexpr std::size_t stride = 7919;  // A prime, so that the steps scatter over a grid and can reach all of it.
  std::set<Op> confirmed;
  std::size_t place = 0;
  for (const Case& tried : cases()) {
    std::size_t answers = 0;
    for (std::size_t i = 0; i < std::min(most, tried.points.size()) && (answers > 0 || i <= most / 3); ++i) {
      place += stride;
      const Point& point = tried.points[place % tried.points.size()];
      const Answer given = within_limits([&] { return ask(tried, point); }).value.value_or(Answer::Declines);
      if (given == Answer::Declines) continue;
      ++answers;
      if (point.expected) confirmed.insert(tried.term->op);
      EXPECT_TRUE(given == Answer::Agrees) << "the plain evaluator says that " << describe(tried, point);
      if (given == Answer::Disagrees) break;
    }
  }
  return confirmed;
}

std::set<Op> all_operators() {
  std::set<Op> all;
  for (const Operator& row : operators()) {
    if (is_on_integers(row)) all.insert(row.op);
  }
  return all;
}

/// Truth as 1 or 0.
ExprPtr as_integer(const ExprPtr& term) {
  return term->type == Type::Truth ? make(Op::If, {term, make_number(1), make_number(0)}) : term;
}

TEST(Operators, EveryBuiltinHasAGridWithSeveralValues) {
  for (const Operator& row : operators()) {
    if (row.form != Form::Builtin || is_list_operator(row.op)) continue;
    std::set<Integer> values;
    for (const Case& tried : cases()) {
      if (tried.term->op != row.op) continue;
      for (const Point& point : tried.points) {
        if (point.expected) values.insert(*point.expected);
      }
    }
    EXPECT_GE(values.size(), 2U) << row.name;
  }
}

TEST(Operators, CompiledCodeAgrees) {
  const Module module;
  Evaluator fast(module, evaluator::Mode::Fast);
  std::map<const Case*, ExprPtr> sums;  // The evaluator compiles quantifiers, and keeps the code of each.
  const std::set<Op> confirmed = hold_against_plain([&](const Case& tried, const Point& point) {
    ExprPtr& sum = sums[&tried];
    if (!sum) {
      const std::size_t slot = tried.variables.size();
      const ExprPtr only_once = make(Op::Equal, {make_variable(slot, "i"), make_number(0)});
      sum = make_quantifier(Op::Sum, slot, {{"i"}}, only_once, as_integer(tried.term));
    }
    Budget budget(work_for_a_point);
    return answer(fast.evaluate(sum, point.values, budget) == point.expected);
  });
  EXPECT_EQ(confirmed, all_operators());
}

/// Intervals of several shapes that hold the value.
std::vector<Interval> around(const Integer& value) {
  return {Interval::point(value),
          {value - 2, value + 3},
          Interval::from(value),
          Interval::up_to(value),
          {std::min(value, Integer(0)), std::max(value, Integer(1))},
          Interval()};
}

TEST(Operators, IntervalsEncloseEachValueAndNarrowingKeepsItsPoint) {
  const Module module;
  Evaluator analysis(module, evaluator::Mode::Plain);
  std::size_t turn = 0;
  const auto next_around = [&](const Integer& value) {
    const std::vector<Interval> shapes = around(value);
    turn = turn * 31 + 7;
    return shapes[(turn >> 8) % shapes.size()];
  };
  std::set<Op> bounded;  // Those that got a finite range on a box of more than one point.
  const std::set<Op> confirmed = hold_against_plain([&](const Case& tried, const Point& point) {
    Budget budget(work_for_a_point);
    for (int round = 0; round < 4; ++round) {
      Box box;
      for (const Integer& value : point.values) box.push_back(next_around(value));
      const auto estimate = analysis.estimate(tried.term, box, budget);
      if (!point.expected && !estimate.may_be_undefined) return Answer::Disagrees;
      if (!point.expected) continue;
      if (!estimate.range.has(*point.expected)) return Answer::Disagrees;
      if (!box[0].is_point() && estimate.range.is_finite()) bounded.insert(tried.term->op);
      if (!analysis.narrow(tried.term, next_around(*point.expected), box, budget)) return Answer::Disagrees;
      if (!std::ranges::equal(box, point.values, &Interval::has)) return Answer::Disagrees;
    }
    return Answer::Agrees;
  });
  EXPECT_EQ(confirmed, all_operators());
  EXPECT_GE(bounded.size(), 30U);
}

TEST(Operators, SmtTermsHaveTheSameValueAndDomain) {
  const Module module;
  const smt::Knowledge knowledge;
  const std::set<Op> confirmed = hold_against_plain([&](const Case& tried, const Point& point) {
    Budget budget(work_for_a_point);
    smt::Theory theory(module, knowledge, budget);
    smt::TermStore& store = theory.store();
    const smt::Terms unknowns = theory.constants(tried.variables);
    const auto at_point = [&](smt::Term term) { return substitute(term, unknowns, store.numbers(point.values)); };
    std::vector<smt::Site> sites;
    add_sites(theory, *tried.term, unknowns, store.truth(true), sites);
    if (at_point(is_undefined(store, sites)) != store.truth(!point.expected)) return Answer::Disagrees;
    if (!point.expected) return Answer::Agrees;
    const ExprPtr equation = make(Op::Equal, {as_integer(tried.term), make_number(*point.expected)});
    const smt::Term holds = at_point(theory.translate(*equation, unknowns));
    return holds == store.truth(true) || holds == store.truth(false) ? answer(holds == store.truth(true))
                                                                     : Answer::Declines;
  });
  EXPECT_EQ(confirmed, all_operators());
}

/// A claim that the term has some other value than the right one, or has a value where it has none. Each variable is
/// as at the point, or else meets `elsewhere`, so that no engine can put a number in its place.
Claim wrong_claim(const Case& tried, const Point& point, const std::function<ExprPtr(const ExprPtr&)>& elsewhere) {
  Claim claim;
  claim.name = "wrong";
  claim.variables = tried.variables;
  Exprs ranges;
  Exprs ways = {make(Op::NotEqual, {as_integer(tried.term), make_number(point.expected.value_or(0))})};
  if (!point.expected) ways.push_back(make_truth(true));
  for (const ExprPtr& variable : make_variables(tried.variables)) {
    const ExprPtr is_at_point = make(Op::Equal, {variable, make_number(point.values[variable->index])});
    ranges.push_back(make(Op::Or, {is_at_point, elsewhere(variable)}));
    ways.push_back(make(Op::Not, {is_at_point}));
  }
  claim.where = make(Op::And, std::move(ranges));
  claim.body = make(Op::Or, std::move(ways));
  return claim;
}

/// Of a wrong_claim() whose smallest counterexample is the point.
Answer judge(const Finding& finding, const Point& point) {
  if (finding.verdict == Verdict::Proved) return Answer::Disagrees;
  if (!has_counterexample(finding.verdict)) return Answer::Declines;
  if (finding.counterexample != point.values) return finding.is_smallest ? Answer::Disagrees : Answer::Declines;
  return answer(finding.verdict == (point.expected ? Verdict::Refuted : Verdict::Undefined));
}

/// Z3 is slow, so it gets few points. tests/smt holds each axiom by itself to a whole grid.
TEST(Operators, SmtAxiomsAllowTheTrueValue) {
  Module module;
  smt::Prover prover(module);
  const auto ask = [&](const Case& tried, const Point& point) {
    if (tried.has_constant) return Answer::Declines;
    const auto is_near = [&](const ExprPtr& variable) {
      return make(Op::Equal, {variable, make_number(abs(point.values[variable->index]) + 3)});
    };
    Budget budget(work_for_a_claim);
    return judge(prover.prove(module.add(wrong_claim(tried, point, is_near)), {}, budget), point);
  };
  EXPECT_GE(hold_against_plain(ask, 5).size(), 25U);
}

class NoHints : public Oracle {
 public:
  std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& /*position*/) override { return {}; }
};

TEST(Operators, AutomataFindTheTrueValue) {
  NoHints hints;
  const auto ask = [&](const Case& tried, const Point& point) {
    const auto is_beyond = [&](const ExprPtr& variable) {
      return make(Op::Greater, {variable, make_number(magnitude(point.values))});
    };
    Module module;
    const ClaimId claim = module.add(wrong_claim(tried, point, is_beyond));
    Budget budget(work_for_a_claim);
    return judge(automata::Decider(module, hints).decide(claim, {}, budget), point);
  };
  EXPECT_GE(hold_against_plain(ask, 10).size(), 25U);
}

TEST(Operators, TheReadersConstantFoldingAgrees) {
  const language::Constants constants(std::size_t{1} << 14);
  const std::set<Op> confirmed = hold_against_plain([&](const Case& tried, const Point& point) {
    Exprs numbers;
    for (const Integer& value : point.values) numbers.push_back(make_number(value));
    const std::optional<Integer> value = constants.fold(*substitute(tried.term, numbers, 0));
    return value ? answer(value == point.expected) : Answer::Declines;
  });
  EXPECT_GE(confirmed.size(), 20U);
}

}  // namespace
}  // namespace gameproof
