// The PDDL reader: its tidy text, its errors, and its meaning against a direct reading of random games.
#include <gtest/gtest.h>

#include <functional>
#include <numeric>
#include <random>

#include "language/read_back.hpp"

namespace gameproof::language {
namespace {

Document read_action(const std::string& action) {
  return read_text("(define (domain g) (:objects ?x ?y) (:constraint (and (>= ?x 0) (>= ?y 0)))\n(:action a " + action +
                   "))");
}

std::string outcome(const Document& document) {
  return document.has_errors() ? document.diagnostics[0].message() : print(document.module);
}

#define EXPECT_SAYS(document, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, outcome(document))

TEST(Pddl, TheWholeDialectBecomesTidyText) {
  EXPECT_EQ(outcome(read_file("fuzz/seeds/every_form.pddl")), R"(game game_2_heaps_extras(x, y) where not x == 99 {
  ends when (x == 0 and y == 0) or (x < 1 implies y % 3 == 1)
  move take_one(k) where x >= k and k in {1, 3} and x % 2 != -k: (x - 3 * k, y + 2 * (k - 1))
  move take_one_2(k: int, j: int) where (exists z where 0 < z < k: z * z == j) and
    (forall z where 2 <= z <= k: x % z != 0):
    ((if k > 2 then j else if k <= 2 then 0 else x), (if k <= 2 then k else y))
  move move_: (x, y - 1)
}
)");
}

TEST(Pddl, AVariableIsNaturalOnlyWhereThatIsForced) {
  EXPECT_SAYS(read_action(":parameters (?k) :precondition (< ?k ?x) :effect (decrease ?x ?k)"), "a(k: int)");
  EXPECT_SAYS(read_action(":parameters (?k) :precondition (or (> ?k 0) (= ?x 1)) :effect (decrease ?x ?k)"), "k: int");
  EXPECT_SAYS(read_action(":parameters (?k) :precondition (< ?k ?x) :effect (assign ?x ?k)"), "a(k) where k < x");
  EXPECT_SAYS(read_text("(DEFINE (domain g) (:objects ?x) (:constraint (>= ?X -1)))"), "game g(x: int) where x >= -1");
}

TEST(Pddl, TheOtherConditionsGuardARemainder) {
  EXPECT_SAYS(read_action(":parameters (?k) :precondition (and (%= ?x ?k 0) (> ?k 0)) :effect (decrease ?x ?k)"),
              "where k > 0 and x % k == 0");
}

TEST(Pddl, AssignmentsMustAgree) {
  const auto with = [](const std::string& effects) {
    return read_action(":parameters (?k) :precondition (and (> ?k 0) (< ?k 3)) :effect (and " + effects + ")");
  };
  for (const char* effects :
       {"(assign ?x (+ ?k ?y)) (assign ?x (+ ?y ?k))", "(when (= ?k 1) (assign ?x 0)) (when (= ?k 2) (assign ?x 1))",
        "(when (%= ?y 2 0) (assign ?x 0)) (when (not (%= ?y 2 0)) (assign ?x 1))",
        "(when (>= ?x ?y) (assign ?x ?y)) (when (<= ?x ?y) (assign ?x ?x))",
        "(assign ?x 0) (when (> ?k 5) (assign ?x 1))"}) {
    EXPECT_SAYS(with(effects), "move a(k)") << effects;
  }
  EXPECT_SAYS(with("(assign ?x 0) (assign ?x 1)"), "may disagree");
  EXPECT_SAYS(with("(when (>= ?k 1) (assign ?x 0)) (when (<= ?k 1) (assign ?x 1))"), "may disagree");
}

TEST(Pddl, MistakesAreNamed) {
  EXPECT_SAYS(read_text(" ; nothing\r\n", "a.PDDL"), "empty");
  EXPECT_SAYS(read_text("game g(n) {}", "a.pddl"), "(define");
  EXPECT_SAYS(read_text("(define (problem p))"), "domain");
  EXPECT_SAYS(read_text("(define (domain g))"), ":objects");
  EXPECT_SAYS(read_text("(define (domain g) (:objects ?x ?x))"), "already declared");
  EXPECT_SAYS(read_text("(define (domain g) (:objects ?x) (:constraints true))"), "did you mean `:constraint`");
  EXPECT_SAYS(read_text("(define (domain g) (:objects ?x)) (:action a)"), "goes on");
  EXPECT_SAYS(read_text("(define (domain g) " + std::string(100'000, '(')), "nested deeper");
  EXPECT_SAYS(read_action(":effect (assign ?x ?k)"), "`?k` is not declared");
  EXPECT_SAYS(read_action(":effect (assign ?x 1.5)"), "neither an integer");
  EXPECT_SAYS(read_action(":effect (assign ?x (?x + 1 * 2))"), "own brackets");
  EXPECT_SAYS(read_action(":effect (assign ?x 0) (assign ?y 0)"), "(and ...)");
  EXPECT_SAYS(read_action(":effect (asign ?x 0)"), "did you mean `assign`");
  EXPECT_SAYS(read_action(":parameters (?k) :effect (assign ?k 0)"), "parameter");
  EXPECT_SAYS(read_action(":parameters (?x) :effect (assign ?x 0)"), "already declared");
  EXPECT_SAYS(read_action(":precondition (> ?x 1 2) :effect (assign ?x 0)"), "takes 2 operands");
  EXPECT_SAYS(read_action(":precondition (> ?x 1)"), "no `:effect`");
  EXPECT_EQ(read_action(":effect (assign ?x ?a)) (:action b :effect (assign ?x ?b)").diagnostics.size(), 2U);
  EXPECT_EQ(read_action(":effect (assign ?x 0)\n(:action b :effect (assign ?x 0)").diagnostics.at(0).span.line, 2U);
}

using Point = std::vector<std::int64_t>;  // x, y, k

/// PDDL text, and what it means. Truth values are 0 and 1.
struct Piece {
  std::string text;
  std::function<std::int64_t(const Point&)> at;
};

class Generator {
 public:
  Piece term(int depth) {
    if (depth == 0 || below(3) == 0) return leaf();
    const Piece a = term(depth - 1);
    if (below(6) == 0) return {"(- " + a.text + ")", [=](const Point& p) { return -a.at(p); }};
    if (below(6) == 0) return {"(" + a.text + " % 3)", [=](const Point& p) { return (a.at(p) % 3 + 3) % 3; }};
    const Piece b = term(depth - 1);
    if (below(4) == 0) return combine("*", a, b, std::multiplies());
    return below(2) == 0 ? combine("+", a, b, std::plus()) : combine("-", a, b, std::minus());
  }

  Piece formula(int depth) {
    if (depth == 0 || below(4) == 0) return comparison();
    const Piece a = formula(depth - 1);
    if (below(8) == 0) return {"(not " + a.text + ")", [=](const Point& p) { return 1 - a.at(p); }};
    const Piece b = formula(depth - 1);
    if (below(8) == 0) return combine("imply", a, b, std::less_equal());
    return below(3) == 0 ? combine("or", a, b, std::logical_or()) : combine("and", a, b, std::logical_and());
  }

  void allow_parameter(bool allowed) { variables_ = allowed ? 3 : 2; }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }

  static Piece combine(const std::string& word, const Piece& a, const Piece& b,
                       const std::function<std::int64_t(std::int64_t, std::int64_t)>& operation) {
    return {"(" + word + " " + a.text + " " + b.text + ")",
            [=](const Point& p) { return operation(a.at(p), b.at(p)); }};
  }

  Piece leaf() {
    const std::size_t slot = below(variables_ + 2);
    if (slot < variables_) return {std::string("?") + "xyk"[slot], [=](const Point& p) { return p[slot]; }};
    const std::int64_t value = static_cast<std::int64_t>(below(5)) - 2;
    return {std::to_string(value), [=](const Point&) { return value; }};
  }

  Piece comparison() {
    const Piece a = term(static_cast<int>(below(2)));
    const Piece b = term(static_cast<int>(below(2)));
    switch (below(6)) {
      case 0: return combine("=", a, b, std::equal_to());
      case 1: return combine("!=", a, b, std::not_equal_to());
      case 2: return combine("<", a, b, std::less());
      case 3: return combine("<=", a, b, std::less_equal());
      case 4: return combine(">", a, b, std::greater());
      default: return combine(">=", a, b, std::greater_equal());
    }
  }

  std::mt19937 random_{1};
  std::size_t variables_ = 2;
};

/// The operators that the generator's text can become.
std::int64_t value_at(const Expr& expr, const Point& point) {
  Point v;
  for (const ExprPtr& arg : expr.args) v.push_back(value_at(*arg, point));
  const Op op = expr.op;
  if (op == Op::Number || op == Op::Truth) return expr.value.small();
  if (op == Op::Variable) return point[expr.index];
  if (op == Op::Negate) return -v[0];
  if (op == Op::Add) return std::accumulate(v.begin(), v.end(), std::int64_t{0});
  if (op == Op::Multiply || op == Op::And)
    return std::accumulate(v.begin(), v.end(), std::int64_t{1}, std::multiplies());
  if (op == Op::Remainder) return (v[0] % v[1] + v[1]) % v[1];
  if (op == Op::Equal) return v[0] == v[1];
  if (op == Op::NotEqual) return v[0] != v[1];
  if (op == Op::Less) return v[0] < v[1];
  if (op == Op::LessEqual || op == Op::Implies) return v[0] <= v[1];
  if (op == Op::Greater) return v[0] > v[1];
  if (op == Op::GreaterEqual) return v[0] >= v[1];
  if (op == Op::InSet) return std::count(v.begin(), v.end(), v[0]) > 1;
  if (op == Op::Not) return 1 - v[0];
  if (op == Op::Or) return std::ranges::max(v);
  if (op == Op::If) return v[0] != 0 ? v[1] : v[2];
  throw std::logic_error("an unexpected operator");
}

bool admits(const Head& head, const Point& point, std::size_t first_slot) {
  for (std::size_t i = 0; i < head.variables.size(); ++i) {
    if (!head.variables[i].is_signed && point[first_slot + i] < 0) return false;
  }
  return value_at(*head.where, point) != 0;
}

struct RandomGame {
  Piece constraint, precondition, first_when, first_value, second_when, second_value;

  std::string text() const {
    return "(define (domain g) (:objects ?x ?y) (:constraint " + constraint.text +
           ") (:action a :parameters (?k) :precondition " + precondition.text + " :effect (and (when " +
           first_when.text + " (assign ?x " + first_value.text + ")) (when " + second_when.text + " (increase ?x " +
           second_value.text + ")) (assign ?y ?k))))";
  }

  void expect_same_at(const Game& game, const Point& p) const {
    ASSERT_EQ(admits(game, p, 0), constraint.at(p) != 0);
    if (constraint.at(p) == 0) return;
    const bool first = first_when.at(p) != 0;
    const bool second = second_when.at(p) != 0;
    const std::int64_t increased = p[0] + second_value.at(p);
    ASSERT_FALSE(precondition.at(p) != 0 && first && second && first_value.at(p) != increased);
    const Point wanted = {first ? first_value.at(p) : second ? increased : p[0], p[2]};
    const Move& move = game.moves[0];
    const Point target = {value_at(*move.target->args[0], p), value_at(*move.target->args[1], p)};
    const bool is_legal = precondition.at(p) != 0 && constraint.at(wanted) != 0;
    ASSERT_EQ(admits(move, p, 2) && admits(game, target, 0), is_legal);
    ASSERT_TRUE(!is_legal || target == wanted);
  }
};

TEST(Pddl, RandomGamesKeepTheirMeaning) {
  Generator generator;
  int accepted = 0;
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    generator.allow_parameter(false);
    const Piece constraint = generator.formula(2);
    generator.allow_parameter(true);
    const RandomGame random{constraint,        generator.formula(3), generator.formula(1),
                            generator.term(3), generator.formula(1), generator.term(2)};
    SCOPED_TRACE(random.text());
    const Document document = read_text(random.text());
    if (document.has_errors()) {
      EXPECT_SAYS(document, "may disagree");
      continue;
    }
    ++accepted;
    EXPECT_EQ(gameproof::testing::read_back_fault(document.module), "");
    for (std::int64_t i = 0; i < 125; ++i) {
      random.expect_same_at(document.module.games[0], {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2});
    }
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace gameproof::language
