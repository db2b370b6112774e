// Moves in their common form against the same moves as written, which the plain evaluator plays.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "core/limited.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/soak.hpp"
#include "evaluator/tables/fast_table.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

/// Compares the options of each position with coordinates up to `last`, and the fast table if there is one.
class Comparison {
 public:
  Comparison(const std::string& text, std::uint64_t last) : text_(text), module_(testing::read_module(text)) {
    request_.last.assign(module_.games[0].variables.size(), last);
  }

  /// False if the compiled rules leave some position to the reference.
  bool has_same_options() {
    const std::shared_ptr<const Mover> mover = compiler_.mover(0);
    bool is_compiled = true;
    plain_.for_each_position(0, Integer(request_.last[0]), budget_, [&](const Values& position) {
      Frame slots;
      load(position, slots.data());
      Machine machine = {interpreter_, 4096};
      std::set<Values> targets;
      mover->each_target(slots.data(), machine, [&](const Word* target, std::size_t count) {
        if (mover->is_position(target, machine)) targets.emplace(target, target + count);
        return true;
      });
      is_compiled = is_compiled && !machine.is_stuck;
      if (machine.is_stuck) return;
      std::set<Values> expected;
      for (const Option& option : plain_.options(0, position, SIZE_MAX, budget_)) expected.insert(option.parts[0]);
      EXPECT_EQ(targets, expected) << text_ << " at " << to_string(position);
    });
    return is_compiled;
  }

  /// False if no fast method fits.
  bool has_same_table() {
    request_.kind = ValueKind::Grundy;
    const std::optional<Table> fast = tables::fast_table(interpreter_, request_);
    if (!fast) return false;
    const Table expected = plain_.table(request_, budget_);
    for (std::uint64_t cell = 0; cell < expected.cells(); ++cell) {
      const auto value = [&](const Table& table) { return table.is_position(cell) ? table.integer(cell) : -1; };
      EXPECT_EQ(value(*fast), value(expected)) << text_ << " in cell " << cell;
    }
    return true;
  }

 private:
  std::string text_;
  Module module_;
  TableRequest request_;
  Budget budget_;
  Interpreter interpreter_{module_};
  BudgetLoan loan_{interpreter_.budget, &budget_};
  Compiler compiler_{interpreter_};
  Evaluator plain_{module_, Mode::Plain};
};

TEST(Respelling, GivesEachKindOfSpellingAFastTable) {
  const std::string defs =
      "def is_square(k): k == isqrt(k) * isqrt(k)  def twice(k): if k == 0 then 1 else 2 * twice(k - 1)"
      "  def step(k): if k <= 1 then k + 1 else step(k - 1) + step(k - 2)  const amounts = [3, 1, 9]\n";
  for (const char* move : {
           "m(m) where m < n: m",
           "m(m) where n - 20 <= m <= n - 2 and odd(n - m): m",
           "m(k: int) where k < 0 and k % 3 == 1: n + k",
           "m(m) where m + 2 == n or 3 * m == n + 1 and n > 1: m",
           "m(q, d) where q > 0 and d in 2..4 and q * d == n: q",
           "m(k) where k >= 1 and is_square(8 * k + 1): n - k",
           "m(k) where 1 <= k <= n: n - k * k",
           "m(k) where 1 <= k <= isqrt(n): n - k * k",
           "m(k) where k >= 2: n - floor(k * (k - 1) / 2)",
           "m(k) where is_power(k + 1, 3) and k > 0: n - k",
           "m(m) where m < n and popcount(n - m) == 1: m",
           "m(k) where k >= 1 and (exists i: fib(i) == k): n - k",
           "m(k) where k >= 2 and (forall d where 2 <= d < k: not d divides k): n - k",
           "m(k) where k <= n: n - twice(k)",
           "m(k) where k < n + 3: n - step(k)",
           "m(i) where i < len(amounts): n - amounts[i]",
           "m(k) where n > 0 and k in {2, 5}: max(n - k, 0)",
           "m(k) where 1 <= k <= (if even(n) then 20 else 12): n - k",
           "m(k) where k >= 1 and (odd(n) and k < 30 or n % 3 == 0 and even(k)): n - k",
           "m where n >= 3: n - 1 - (if n % 3 == 0 then 2 else 0)",
           "m where n in 2..5: 1",
           "m where 3 * floor(n / 3) != n: n - 1",
           "m(m) where m < n and 3 * m <= n <= 3 * m + 2: m",
           "m(m) where m < n and m % 3 != n % 3: m",
           "m(k) where k >= 1 and k == least_fib(k): n - k",
           "m(k) where k >= 1 and even(ctz(k)): n - k",
           "m(k) where k in 1..3: n - step(k + 2)",
           "m(k) where (k - 2) * (k - 5) * (k - 6) == 0: n - k",
           "m(k) where k >= 1 and k % 3 == n % 3: n - k",
           "m(m) where m < n and (even(m) iff odd(n)): m",
           "m(m) where m < n and ((m + n) % 4 == 1 or 3 divides m): m",
           "m(q, r) where r in 1..9: n - 12 * q - r",
       }) {
    Comparison comparison(fmt::format("{} game g(n) {{ move {} }}", defs, move), 45);
    comparison.has_same_options();
    EXPECT_TRUE(comparison.has_same_table()) << move;
  }
  for (const char* move : {
           "m(x, y) where x <= a and y <= b and x + y < a + b and (x == a or y == b or a - x == b - y): (x, y)",
           "m(i, j) where i >= 1 and 2 * i == 5 * j: (a - i, b - j)",
           "m(i, j) where i + j >= 1 and (i * j == 0 or abs(i - j) == 2): (a - i, b - j)",
           "m(i, j) where i + j >= 1 and i + j == max(i, j): (a - i, b - j)",
           "m(i, j) where (i, j) in {(1, 2), (3, 0)}: (a - i, b - j)",
           "m(i, j) where min(i, j) >= 1 and abs(i - j) < 3: (a - i, b - j)",
           "m(i, j) where i >= 1 and max(i, j) - min(i, j) <= 6: (a - i, b - j)",
           "m(i, j) where i + j >= 1 and not (i > 0 and j > 0): (a - i, b - j)",
           "m(k) where k >= 1 and (a + b + k) % 3 == 0: (a - k, b)",
           "l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (b - k, a)",
           "m(side, k) where side < 2 and k > 0: (a - side * k, b - (1 - side) * k)",
       }) {
    Comparison comparison(fmt::format("game g(a, b) {{ move {} }}", move), 11);
    EXPECT_TRUE(comparison.has_same_options()) << move;
    EXPECT_TRUE(comparison.has_same_table()) << move;
  }
}

TEST(Respelling, SeesWhichBoundsFollowFromTheGamesWhere) {
  const auto is_fast = [](const char* move) {
    const std::string text = fmt::format("game g(a, b) where a < b {{ move l: (a - 1, b)  move {} }}", move);
    return Comparison(text, 14).has_same_table();
  };
  EXPECT_TRUE(is_fast("r(x) where a < x < b: (a, x)"));
  EXPECT_TRUE(is_fast("r(k) where 1 <= k <= b - a: (a, b - k)"));
  EXPECT_FALSE(is_fast("r(k) where 1 <= k < b - a - 1: (a, b - k)"));
}

TEST(Respelling, TakesNoListForAParameter) {
  const std::string text =
      "game g(n) { move m(k) where k >= 1 and (exists l: list where l == [n, 3]: k + 9 == sum(l)): n - k }";
  const Module module = testing::read_module(text);
  Budget budget;
  const Table table = Evaluator(module).table({.kind = ValueKind::Grundy, .last = {9}}, budget);
  EXPECT_EQ(table.integer(6), 0);
  EXPECT_EQ(table.integer(9), 1);
}

TEST(Respelling, GivesNoFastTableWhereAnAmountFallsOrAGuardMatters) {
  for (const char* text : {
           "def f(k): if k == 0 then 50 else if k == 1 then 2 else f(k - 1) + 1  game g(n) { move m(k): n - f(k) }",
           "def f(k): if k == 0 then 50 else if k == 9 then 1 else f(k - 1) + 1  game g(n) { move m(k): n - f(k) }",
           "def f(k): if k == 0 then 50 else f(k - 1) + 9 - k  game g(n) { move m(k) where k < 60: n - f(k) }",
           "game g(n) { move m(k) where k >= 1: n - (k - 9) * (k - 9) - 1 }",
           "game g(n) { move m(k) where k >= 1 and 3 * k <= n: n - k * k }",
           "game g(n) { move m(k) where k >= 1 and k + popcount(n) <= n: n - k * k }",
       }) {
    EXPECT_FALSE(Comparison(text, 45).has_same_table()) << text;
  }
  EXPECT_FALSE(Comparison("game g(a, b) { move l: (a - 1, b)  move r: (b - 2, a) }", 9).has_same_table());
}

TEST(Respelling, HidesNoFault) {
  for (const char* move : {
           "m(m) where m <= n and n % (n - m) == 0 and m < n: m",
           "m(k) where 7 % abs(k - 5) >= 0 and k == 1: n - k",
           "m(k) where k == 1 or 7 % abs(k - 2) == 9 and k < 3: n - k",
           "m(k) where k >= 1 and even(ctz(k - 1)): n - k",
           "m(k) where even(ctz(k)) and k >= 1: n - k",
           "m(k) where k in {1, 2}: n - k + 0 * ctz(k - 1)",
       }) {
    const Module module = testing::read_module(fmt::format("game g(n) {{ move {} }}", move));
    Budget budget;
    EXPECT_THROW(Evaluator(module).table({.last = {9}}, budget), RuleFault) << move;
  }
}

std::string random_game(std::mt19937& random) {
  const auto among = [&](const std::vector<std::string>& texts) { return texts[random() % texts.size()]; };
  const auto term = [&] {
    return among(
        {"i", "j", "a - i", "b - j", "2 * i", "3 * j - 1", "i + j", "i * j", "a", "b", "1", "2", "i * b", "-j"});
  };
  const auto test = [&] {
    const std::string form =
        among({"{} == {}", "{} == {}", "{} == {}", "{} < {}", "{} != {}", "{} in {{1, {}}}", "b divides {}",
               "({}) % (a + 1) == ({}) % (a + 1)", "is_power({}, 2)", "(exists r: {} == r * r)", "{} in 1..3",
               "min({}, {}) == 1", "i * j == 0", "floor(({}) / 2) <= {}", "ceil(({}) / 3) > {}"});
    const std::string first = term();
    return fmt::format(fmt::runtime(form), first, term());
  };
  std::string guard = test();
  if (random() % 2 == 0) guard = fmt::format("({} {} {})", guard, among({"or", "and", "implies"}), test());
  const std::string signs = among({"i, j", "i, j", "i: int, j"});
  const std::string first = among({"i", "a - i", "a - i", "a - i - j", "max(a - i, 1)", "a - i * b"});
  const std::string second = among({"j", "b - j", "b - j", "b", "min(b, i)"});
  return fmt::format(
      "game g(a, b) {{ move m({0}) where {1} and -2 <= i <= 30 and j <= 30 and {2} <= a and {3} <= b"
      " and {2} + {3} < a + b: ({2}, {3}) }}",
      signs, guard, first, second);
}

TEST(Respelling, KeepsTheOptionsOfRandomMoves) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  const int games = static_cast<int>(cases(60));
  int compiled = 0;
  int tabulated = 0;
  for (int round = 0; round < games; ++round) {
    Comparison comparison(random_game(random), 4);
    compiled += comparison.has_same_options() ? 1 : 0;
    tabulated += comparison.has_same_table() ? 1 : 0;
  }
  EXPECT_GE(compiled, games * 3 / 4);
  EXPECT_GE(tabulated, games / 8);
}

}  // namespace
}  // namespace gameproof::evaluator
