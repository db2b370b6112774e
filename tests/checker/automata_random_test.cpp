// The automata against independent judges: seeded random formulas and games, put to the evaluator and to Z3.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <random>

#include "automata/games/game_solver.hpp"
#include "automata/logic/estimator.hpp"
#include "automata/support.hpp"
#include "core/text.hpp"
#include "evaluator/evaluator.hpp"
#include "smt/prover.hpp"

namespace gameproof {
namespace {

/// Patterns for terms and for conditions. T is a term, F a formula, V a variable, C a small constant, P a positive one.
struct Grammar {
  std::vector<std::string> terms;
  std::vector<std::string> formulas;
  std::string declarations;

  Grammar operator+(Grammar more) const {
    more.terms.insert(more.terms.end(), terms.begin(), terms.end());
    more.formulas.insert(more.formulas.end(), formulas.begin(), formulas.end());
    more.declarations += declarations;
    return more;
  }
};

const Grammar linear = {
    {"T + T", "T - T", "-T", "P * T", "T % P", "floor(T / P)", "ceil(T / P)", "abs(T)", "min(T, T)", "max(T, T, C)",
     "if F then T else T"},
    {"T == T", "T != T", "T < T", "T >= T", "C <= T <= T", "even(T)", "P divides T", "T in {C, C, -C, T}", "T in C..T",
     "(T, T) in {(C, C), (C, -1)}", "not F", "F and F", "F or F", "F implies F", "F iff F", "if F then F else F",
     "exists Q where Q <= abs(V): F", "forall Q: int where -P <= Q <= P: F"}};
const Grammar by_cases = {
    {"(T % P) * T", "T % (T % 3)", "floor(T / (T % 3))", "(T % 4) ^ 2", "3 ^ (T % 4 - 1)", "isqrt(T % 9 - 1)",
     "gcd(T % 6, 4)", "(T % 5) xor (T % 3)", "half(T)", "ctz(T % 9, 3)", "digit(T, 1, 3)", "fib(T % 5)"},
    {"(T % 4 - 1) divides T", "is_prime(T % 7)"}};
const Grammar base_2 = {
    {"T xor T", "bit_and(T, T)", "bit_or(T, C)", "popcount(T) % P", "2 ^ ctz(T)", "min(ctz(T), P)", "bit_length(T) % P",
     "digit(T, P, 2)", "digit_sum(T, 4) % P", "2 ^ (bit_length(T) - 1)", "floor(ctz(T) / 2) % P", "ones(T) % P"},
    {"is_power(T, 2)", "is_power(T, 8)", "popcount(T) + ctz(T) <= C", "ctz(T) < ctz(T)", "bit_length(T) == ctz(T) + 1",
     "digit_count(T, 4) == P", "ones(T) < P", "exists Q where Q <= 9: T == 2 ^ Q"}};
const Grammar base_3 = {{"digit_sum(T, 3) % P", "3 ^ ctz(T, 3)", "ctz(T, 9) % P", "3 ^ digit_count(T, 3)"},
                        {"is_power(T, 3)", "digit_count(T, 3) > P", "digit_sum(T, 3) in {C, C}"}};
const Grammar zeckendorf = {{"floor(phi * T)", "least_fib(T)", "floor(phi * V)", "least_fib(V)"}, {}};

const Grammar counting = {
    {"count Q where Q <= P: F", "count Q: int where abs(Q - V) <= P: F", "min(C, count Q where Q <= V: odd(Q))"},
    {"P > count Q where Q <= abs(V): F", "P == count Q where Q <= abs(V) + C: F",
     "P <= count Q, Qr where Q + Qr <= abs(V) and Qr <= P: F", "even(count Q where Q <= a: Q % P == V % 2)",
     "P < sum Q where Q <= abs(V): Q % P"}};

const Grammar nonlinear = {{"T * T", "V * V", "T % T", "floor(T / T)", "ceil(T / V)", "gcd(T, T)", "lcm(V, T)",
                            "isqrt(T)", "T ^ 2", "half(V * V)"},
                           {"T divides T", "is_prime(T)", "V * V <= T", "V % V == T", "floor(V / V) == T"}};

const std::string defs =
    "def half(n) where n != 4: floor(n / 2)\n"
    "def ones(n): if n == 0 then 0 else n % 2 + ones(floor(n / 2))\n";

class Writer {
 public:
  Writer(const Grammar& grammar, std::uint64_t seed, std::vector<std::string> variables)
      : grammar_(grammar), random_(seed), variables_(std::move(variables)) {}

  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  std::string expand(const std::string& pattern, int depth) {
    const std::size_t outer = variables_.size();
    const std::string bound = "q" + std::to_string(outer);
    std::string text;
    for (const char letter : pattern) {
      if ((letter == 'T' || letter == 'F') && pattern.find('Q') != std::string::npos && pattern.ends_with('F')) {
        variables_.resize(outer + 1, bound);
      }
      switch (letter) {
        case 'T': text += term(depth); break;
        case 'F': text += formula(depth); break;
        case 'V': text += pick(variables_); break;
        case 'C': text += std::to_string(below(12)); break;
        case 'P': text += std::to_string(1 + below(4)); break;
        case 'Q': text += bound; break;
        default: text += letter;
      }
    }
    variables_.resize(outer);
    return text;
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  std::string term(int depth) {
    if (depth <= 0 || below(4) == 0) return expand(below(4) == 0 ? "C" : "V", 0);
    return "(" + expand(pick(grammar_.terms), depth - 1) + ")";
  }

  std::string formula(int depth) {
    return "(" + expand(depth <= 0 ? pick({"T < T", "T == T", "odd(T)"}) : pick(grammar_.formulas), depth - 1) + ")";
  }

  const Grammar& grammar_;
  std::mt19937_64 random_;
  std::vector<std::string> variables_;
};

/// AUTOMATA_TRIALS=10 runs ten times as many.
int trials(int usual) {
  const char* factor = std::getenv("AUTOMATA_TRIALS");
  return usual * (factor == nullptr ? 1 : std::stoi(factor));
}

Finding decide(const Module& module, ClaimId claim, Oracle& hints) {
  Budget budget(100 * work_per_millisecond);
  return automata::Decider(module, hints).decide(claim, {}, budget);
}

/// The evaluator finds the formula's value at some points; the automata must prove exactly that list.
/// False if they give no verdict.
bool agrees_with_evaluator(const Grammar& grammar, std::uint64_t seed) {
  Writer writer(grammar, seed, {"a", "x"});
  const std::string formula = writer.expand(seed % 2 == 0 ? "F" : "T % 2 == 0 iff T <= V", seed % 2 == 0 ? 3 : 2);
  const Module asked = testing::read_module(defs + grammar.declarations + "lemma asked(a, x: int): " + formula);
  evaluator::Evaluator judge(asked, evaluator::Mode::Plain);
  std::string true_at = "(-1, 0)";
  std::string defined_at = true_at;
  std::string undefined_at = true_at;
  for (int i = 0; i < 40; ++i) {
    const int reach = i < 25 ? 10 : 90;
    const Values point = {writer.below(reach), writer.below(reach) - reach / 4};
    Budget budget;
    const std::optional<Integer> value = judge.evaluate(asked.claims[0].body, point, budget);
    if (value == 1) true_at += ", " + to_string(point);
    if (value) defined_at += ", " + to_string(point);
    if (!value) undefined_at = to_string(point);
  }
  const std::string text = fmt::format(
      "{0}lemma listed(a, x: int) where (a, x) in {{{2}}}: ({1}) iff (a, x) in {{{3}}}\n"
      "lemma open(a, x: int) where (a, x) in {{{4}}}: {1}",
      defs + grammar.declarations, formula, defined_at, true_at, undefined_at);
  const Module module = testing::read_module(text);
  testing::NoHints hints;
  const Finding listed = decide(module, 0, hints);
  if (listed.verdict == Verdict::Unknown) return false;
  EXPECT_EQ(testing::summary(listed), "proved") << text;
  const Finding open = undefined_at == "(-1, 0)" ? Finding() : decide(module, 1, hints);
  EXPECT_TRUE(open.verdict == Verdict::Unknown || testing::summary(open) == "undefined " + undefined_at) << text;
  return true;
}

void expect_agreement(const Grammar& grammar) {
  int decided = 0;
  for (int seed = 0; seed < trials(60); ++seed) decided += agrees_with_evaluator(grammar, seed) ? 1 : 0;
  EXPECT_GE(decided, trials(45));
}

TEST(AutomataAgainstTheEvaluator, LinearFormulas) { expect_agreement(linear + by_cases); }
TEST(AutomataAgainstTheEvaluator, Base2) { expect_agreement(linear + base_2); }
TEST(AutomataAgainstTheEvaluator, Base3) { expect_agreement(linear + base_3); }
TEST(AutomataAgainstTheEvaluator, FibonacciNumeration) { expect_agreement(linear + zeckendorf); }

/// `last` gives the last digit, and `turns` counts the digits 1 modulo 3.
Grammar recurrence_grammar(int p, int q) {
  const auto edges = [&](const auto& target) {
    std::vector<std::string> all;
    for (int digit = 0; digit <= p; ++digit) all.push_back(fmt::format("{} -> {}", digit, target(digit)));
    return joined(all);
  };
  std::string last = fmt::format("automaton last(n) {{ base recurrence({}, {})", p, q);
  for (int state = 0; state <= p; ++state) last += fmt::format(" state {0} = {0}: {1}", state, edges(std::identity()));
  std::string turns = fmt::format("automaton turns(n) {{ base recurrence({}, {})", p, q);
  for (int state = 0; state < 3; ++state) {
    turns += fmt::format(" state {0} = {0}: {1}", state,
                         edges([&](int digit) { return digit == 1 ? (state + 1) % 3 : state; }));
  }
  return {
      {"last(T)", "turns(T)", "T + T", "T - T", "P * T", "T % P", "floor(T / P)", "abs(T)"},
      {"last(T) == T % P", "turns(T) < last(T)", "F and last(V) < P", "exists Q where Q <= P: turns(Q + V) == last(T)"},
      last + " }\n" + turns + " }\n"};
}

TEST(AutomataAgainstTheEvaluator, Recurrences) {
  for (const auto& [p, q] : {std::pair(1, 1), {2, 1}, {3, 1}, {2, 2}, {3, 2}, {3, -1}, {4, -1}}) {
    int decided = 0;
    for (int seed = 0; seed < trials(6); ++seed) {
      decided += agrees_with_evaluator(recurrence_grammar(p, q), 2 * (seed + 7 * p + q)) ? 1 : 0;
    }
    EXPECT_GE(decided, trials(3)) << p << ", " << q;
  }
}

TEST(AutomataAgainstTheEvaluator, Counts) {
  const Grammar plain = {{"T + T", "T % P"}, {"F and F", "T < T"}};
  int decided = 0;
  for (const Grammar& digits :
       {Grammar{{"T xor T"}, {}}, Grammar{{"3 ^ ctz(V, 3)"}, {}}, Grammar{{"floor(phi * V)"}, {}}}) {
    const Grammar grammar = plain + counting + digits;
    for (int seed = 0; seed < trials(12); ++seed) decided += agrees_with_evaluator(grammar, seed) ? 1 : 0;
  }
  EXPECT_GE(decided, trials(24));
}

TEST(AutomataAgainstTheEvaluator, SmallestCounterexamples) {
  const Grammar grammar = linear + base_2;
  int compared = 0;
  for (int seed = 0; seed < trials(60); ++seed) {
    const std::string text =
        defs +
        Writer(grammar, seed, {"a", "x", "b"}).expand("lemma l(a, x: int, b) where a + abs(x) + b > C: F or F", 2);
    const Module module = testing::read_module(text);
    testing::NoHints hints;
    const Finding found = decide(module, 0, hints);
    if (!found.is_smallest || magnitude(found.counterexample) > 9) continue;
    Budget budget;
    const evaluator::Sweep sweep = evaluator::Evaluator(module, evaluator::Mode::Plain).sweep(0, Integer(9), budget);
    EXPECT_EQ(testing::summary(found), testing::summary(sweep.finding)) << text;
    ++compared;
  }
  EXPECT_GE(compared, trials(20));
}

class EvaluatedHints : public Oracle {
 public:
  explicit EvaluatedHints(const Module& module) : evaluator_(module, evaluator::Mode::Plain) {}
  std::optional<Integer> value(GameId game, ValueKind kind, const Values& at) override {
    return evaluator_.value(game, kind, at, budget_);
  }

 private:
  evaluator::Evaluator evaluator_;
  Budget budget_;
};

/// On a finite board all values come from the evaluator, and obey the equation only if both read the rules alike.
TEST(AutomataAgainstTheEvaluator, Rules) {
  const std::vector<std::string> moves = {"(k) where 1 <= k <= P and F: (a - k, b)",
                                          "(k) where k >= 1: (a - P * k, b - k)",
                                          "(k: int, m: int) where -2 <= m <= 2 and 3 <= k <= 9 and F: (a - k, b + m)",
                                          "(k) where k < a: (k, min(k, b))",
                                          "(k) where k in {2, 3} and a > 0 and F: (floor(a / k), b)",
                                          "(k, m) where k + m < a + b and k <= a and m <= 9 and F: (m, k)",
                                          " where a + b > 0: if F then (b, a - 1) else (a - P, b - 1)",
                                          "(j) where j <= 3: (a, b - 2 ^ j)",
                                          "(k) where k in 1..2 and a * k <= b and a > 0: (a, b - k * a)"};
  int proved = 0;
  for (int seed = 0; seed < trials(40); ++seed) {
    Writer writer(linear, seed, {"a", "b"});
    std::string text = writer.expand(seed % 2 == 0 ? "game g(a, b: int) where a <= 8 and -2 <= b <= 7 and a + b >= 0 {"
                                                   : "game g(a, b) where a <= 8 and b <= 7 and a != C {",
                                     0);
    if (seed % 3 == 0) text += writer.expand(" ends when a + b == C", 0);
    if (seed % 4 == 0) text += " misere";
    for (int i = 0; i < 3; ++i)
      text += fmt::format("\nmove m{}{}", i, writer.expand(moves[writer.below(moves.size())], 1));
    text += "} lemma l(a, b: int) where position(a, b): ";
    text += seed % 4 < 2 ? "win(a, b) or lose(a, b)" : "grundy(a, b) >= 0";
    const Module module = testing::read_module(text);
    EvaluatedHints hints(module);
    const Finding found = decide(module, 0, hints);
    EXPECT_TRUE(found.verdict == Verdict::Proved || found.reason.find("--effort") != std::string::npos)
        << text << found.reason;
    proved += found.verdict == Verdict::Proved ? 1 : 0;
  }
  EXPECT_GE(proved, trials(36));
}

/// A game on a finite board, with random endings. Unless it `loops`, each move lowers a + b.
std::string random_game(int seed, bool loops) {
  const std::vector<std::string> endings = {"ends", "draw", "mover wins", "left wins", "right wins"};
  const std::vector<std::string> moves = {"(k) @ where 1 <= k <= P and F: (a - k, b)",
                                          "(k) @ where k >= 1: (a - P * k, b - k)",
                                          "(k, m) @ where 1 <= k <= 2 and m <= P: (a, b - k)",
                                          "(k) @ where k < a: (k, min(k, b))",
                                          "(k) @ where k == 1: if F then (b, a - k) else (a - P, b - 1)",
                                          "(k) @ where k <= P and F: (a + k, b)",
                                          "(k) @ where k <= 1 and a + b >= C: (b, a + k)"};
  const std::vector<std::string> scores = {"", " scores k", " scores T", " scores k - C", " scores 7 * k - 14 * b"};
  const bool has_players = seed % 2 == 0;
  Writer writer(linear, seed, {"a", "b"});
  std::string text = "game g(a, b) where a <= 6 and b <= 5 {";
  if (has_players) text += " players left, right";
  if (loops) text += " endless play draws";
  if (seed % 5 == 0) text += " misere";
  for (int i = seed % 4; i > 0; --i) {
    text += "\n" + endings[writer.below(has_players ? 5 : 3)];
    text += writer.expand(" when a + b <= C and F", 1);
  }
  for (int i = 0; i < 3; ++i) {
    const std::size_t falling = moves.size() - 2;
    std::string move = moves[loops && i == 0 ? falling + writer.below(2) : writer.below(falling)];
    move.replace(move.find('@'), 1, has_players && i > 0 ? (i == 1 ? "by left" : "by right") : "");
    if (!loops) move += scores[i == 0 ? 1 : writer.below(scores.size())];
    text += fmt::format("\nmove m{}{}", i, writer.expand(move, 1));
  }
  return text + "}\n";
}

/// The automata get no hints for the outcomes of endless play, and elsewhere their own equations must accept the hints.
void expect_same_values(int seed, bool loops, ValueKind kind, int& solved) {
  const bool has_players = seed % 2 == 0;
  const std::string at = has_players ? "(p, a, b)" : "(a, b)";
  const std::string query = std::string(operator_of(facts_of(kind).query).name) + at;
  const std::string body =
      fmt::format(fmt::runtime(kind == ValueKind::Outcome ? "{0} or not {0}" : "{0} > -9999"), query);
  const std::string text =
      fmt::format("{}lemma l{} where position{} and not draw{}: {}", random_game(seed, loops), at, at, at, body);
  const Module module = testing::read_module(text);
  EvaluatedHints hints(module);
  automata::Decider decider(module, hints);
  Budget budget(300 * work_per_millisecond);
  const Finding found = decider.decide(0, {}, budget);
  if (found.limit) return;
  ASSERT_EQ(testing::summary(found), "proved") << text << found.reason;
  ++solved;
  for (int code = 0; code < 7 * 6 * (has_players ? 2 : 1); ++code) {
    Values position = {code % 7, code / 7 % 6};
    if (has_players) position.insert(position.begin(), code / (7 * 6));
    ASSERT_EQ(decider.value(0, kind, position), hints.value(0, kind, position)) << text << to_string(position);
  }
}

TEST(AutomataAgainstTheEvaluator, EndingsLengthsAndScores) {
  for (const ValueKind kind :
       {ValueKind::Outcome, ValueKind::Shortest, ValueKind::Longest, ValueKind::Remoteness, ValueKind::Score}) {
    int solved = 0;
    for (int seed = 0; seed < trials(12); ++seed) expect_same_values(seed, false, kind, solved);
    EXPECT_GE(solved, trials(10));
  }
}

TEST(AutomataAgainstTheEvaluator, EndlessPlay) {
  int solved = 0;
  for (int seed = 0; seed < trials(30); ++seed) {
    expect_same_values(seed, true, seed % 3 == 0 ? ValueKind::Remoteness : ValueKind::Outcome, solved);
  }
  EXPECT_GE(solved, trials(26));
}

/// Holds the estimate of a formula in `a`, `x` and `y` against its value at each point. Gives the number of points
/// that it settles.
int settled_by_estimate(const std::string& formula, int precision, const std::vector<Values>& points) {
  const Module module = testing::read_module(defs + "lemma asked(a, x: int, y: int): " + formula);
  const Claim& claim = module.claims[0];
  testing::NoHints hints;
  automata::GameSolver solver(module, automata::binary, hints);
  automata::Algebra& algebra = solver.theory().algebra;
  Budget budget;
  const BudgetLoan loan = algebra.borrow(budget);
  automata::Compiler compiler(solver.theory(), false);
  automata::Environment environment;
  const automata::Signature variables = compiler.declare(claim.variables, {}, environment);
  automata::Estimator estimator(solver.theory(), compiler, precision);
  automata::Estimate estimate;
  const auto make_estimate = [&] { estimate = estimator.estimate(*claim.body, environment); };
  if (!algebra.attempt(150 * work_per_millisecond, make_estimate)) return 0;

  evaluator::Evaluator judge(module, evaluator::Mode::Plain);
  int settled = 0;
  for (const Values& point : points) {
    const std::optional<Integer> value = judge.evaluate(claim.body, point, budget);
    if (!value) continue;
    const bool may_hold = algebra.run(estimate.may_hold, variables.spread(point)) == automata::yes;
    const bool may_fail = algebra.run(estimate.may_fail, variables.spread(point)) == automata::yes;
    EXPECT_TRUE(*value == 1 ? may_hold : may_fail) << formula << " at " << to_string(point) << ", " << precision;
    settled += may_hold != may_fail ? 1 : 0;
  }
  return settled;
}

/// The true value of each operator must be among those that its bounds allow, and some false ones must not.
TEST(EstimatesAgainstTheEvaluator, EachOperatorOnAGrid) {
  for (const std::string term :
       {"a * x", "a * a", "x % a", "a % x", "floor(x / a)", "floor(a / x)", "ceil(x / a)", "ceil(a / x)", "gcd(a, x)",
        "lcm(a, x)", "isqrt(x)", "x ^ 2", "pow(a, x)", "if a divides x then 1 else 0", "if x divides a then 1 else 0",
        "if is_prime(x) then 1 else 0"}) {
    const Module module = testing::read_module("def f(a, x: int): " + term);
    evaluator::Evaluator judge(module, evaluator::Mode::Plain);
    std::vector<Values> points;
    for (int code = 0; code < 20 * 50; ++code) {
      Budget budget;
      const Values args = {code % 20, code / 20 - 10};
      const Integer value = judge.evaluate(module.definitions[0].body, args, budget).value_or(0);
      for (const Integer& y : {value, value + 1, Integer(-1)}) points.push_back({args[0], args[1], y});
    }
    int settled = 0;
    for (const int precision : {1, 2, 3}) settled += settled_by_estimate("y == (" + term + ")", precision, points);
    EXPECT_GT(settled, 0) << term;
  }
}

TEST(EstimatesAgainstTheEvaluator, RandomFormulas) {
  const Grammar grammar = linear + nonlinear;
  int settled = 0;
  for (int seed = 0; seed < trials(60); ++seed) {
    Writer writer(grammar, seed, {"a", "x"});
    std::vector<Values> points(100);
    for (int i = 0; i < 100; ++i) points[i] = {writer.below(i + 3), writer.below(i + 3) - i / 4, 0};
    settled += settled_by_estimate(writer.expand("F", 2), 1 + seed % 2, points);
  }
  EXPECT_GE(settled, trials(1500));
}

/// Gives the values of one game for those of another.
class OtherGamesHints : public EvaluatedHints {
 public:
  using EvaluatedHints::EvaluatedHints;
  std::optional<Integer> value(GameId /*game*/, ValueKind kind, const Values& at) override {
    return EvaluatedHints::value(1, kind, at);
  }
};

/// The candidate solves a game in which a nonlinear guard is true, false or as written. A bracket may confirm it only
/// if it solves the game as written.
TEST(BracketsAgainstTheEvaluator, ConfirmOnlyTrueValues) {
  const std::vector<std::string> guards = {
      "k * V <= V + C", "k divides V + P", "gcd(k, V) == 1", "V % k != P", "floor(a / k) != floor(b / k)",
      "is_prime(V + k)"};
  const std::vector<std::string> rules = {"", "misere", "draw when a == b + P", "", "misere ends when a + b == C"};
  int confirmed = 0;
  for (int seed = 0; seed < trials(45); ++seed) {
    Writer writer(linear, seed, {"a", "b"});
    const ValueKind kind = seed % 5 == 3 ? ValueKind::Grundy : ValueKind::Outcome;
    const std::string board = writer.expand(
        "(a, b) where a <= 4 and b <= 3 { " + rules[seed % 5] + " move left(k) where 1 <= k <= P: (a - k, b)", 0);
    const std::string guard = writer.expand(guards[writer.below(guards.size())], 0);
    // On so small a board the guard would be a table, but nothing is known of such a `sum`.
    const std::string hidden = "(sum j where j == 0: if " + guard + " then j + 1 else j) == 1";
    const std::string other = std::vector<std::string>{"true", "false", guard}[seed % 3];
    const std::string move = writer.expand(" move m(k) where 1 <= k <= b and (k == P or V + k == P + 1 and ", 0);
    const std::string is_lost = kind == ValueKind::Grundy ? "g.grundy(a, b) == 0" : "g.lose(a, b)";
    const std::string text = fmt::format(
        "game g{0}{1}{2}): (a, b - k) }}\ngame h{0}{1}{3}): (a, b - k) }}\nlemma l(a, b) where a + b == 0: {4} {5}",
        board, move, hidden, other, rules[seed % 5].starts_with("misere") ? "not" : "", is_lost);
    const Module module = testing::read_module(text);
    OtherGamesHints hints(module);
    EvaluatedHints truth(module);
    automata::Decider decider(module, hints);
    const Override allowed = decider.allow_brackets();
    Budget budget(200 * work_per_millisecond);
    decider.decide(0, {}, budget);
    if (!decider.is_solved(0)) continue;
    ++confirmed;
    for (int code = 0; code < 5 * 4; ++code) {
      const Values position = {code % 5, code / 5};
      const std::optional<Integer> value = decider.value(0, kind, position);
      EXPECT_TRUE(!value || value == truth.value(0, kind, position)) << text << to_string(position);
    }
  }
  EXPECT_GE(confirmed, trials(10));
  EXPECT_LE(confirmed, trials(40));
}

/// An implication between two random formulas is often true, so both verdicts occur.
TEST(AutomataAgainstZ3, LinearClaims) {
  Grammar grammar = linear;
  std::erase_if(grammar.formulas, [](const std::string& pattern) { return pattern.find('Q') != std::string::npos; });
  std::map<Verdict, int> agreed;
  for (int seed = 0; seed < trials(40); ++seed) {
    const std::string text = Writer(grammar, seed, {"a", "x"}).expand("lemma l(a, x: int) where F and F: F or F", 2);
    const Module module = testing::read_module(text);
    testing::NoHints hints;
    const Verdict ours = decide(module, 0, hints).verdict;
    Budget budget(300 * work_per_millisecond);
    const Verdict theirs = smt::Prover(module).prove(0, {}, budget).verdict;
    if (ours == Verdict::Unknown || theirs == Verdict::Unknown) continue;
    EXPECT_EQ(to_string(ours), to_string(theirs)) << text;
    ++agreed[ours];
  }
  EXPECT_GE(agreed[Verdict::Proved], trials(5));
  EXPECT_GE(agreed[Verdict::Refuted], trials(5));
}

}  // namespace
}  // namespace gameproof
