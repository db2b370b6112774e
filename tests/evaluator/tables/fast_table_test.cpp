// Each fast path against the plain evaluator: on named games, and on seeded random ones at word and block edges.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "evaluator/evaluator.hpp"
#include "evaluator/tables/far_moves.hpp"
#include "evaluator/tables/fast_table.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator::tables {
namespace {

using Box = std::vector<std::uint64_t>;
using enum ValueKind;

std::optional<Table> fast_table(const Module& module, const TableRequest& request, Budget& budget,
                                const Kernels& kernels = native_kernels()) {
  Interpreter interpreter(module);
  const BudgetLoan loan(interpreter.budget, &budget);
  return tables::fast_table(interpreter, request, kernels);
}

/// The first cell where they differ, or cells().
std::uint64_t first_difference(const Table& a, const Table& b) {
  for (std::uint64_t cell = 0; cell < a.cells(); ++cell) {
    if (a.is_position(cell) != b.is_position(cell) || a.loses(cell) != b.loses(cell)) return cell;
    if (a.kind() == Grundy && a.is_position(cell) && a.grundy(cell) != b.grundy(cell)) return cell;
  }
  return a.cells();
}

/// Whether a fast path took the game. If so it must agree with the reference, with either set of inner loops.
bool is_taken_and_right(const std::string& text, const Box& last, ValueKind kind = Outcome) {
  SCOPED_TRACE(text + "\nup to " + ::testing::PrintToString(last) + (kind == Grundy ? ", Grundy values" : ""));
  const Module module = testing::read_module(text);
  const TableRequest request{.kind = kind, .last = last, .threads = 2};
  Budget budget;
  std::optional<Table> plain;
  for (const Kernels* kernels : {&native_kernels(), &portable_kernels()}) {
    const std::optional<Table> fast = fast_table(module, request, budget, *kernels);
    if (!fast) return false;
    if (!plain) plain = Evaluator(module, Mode::Plain).table(request, budget);
    EXPECT_EQ(first_difference(*fast, *plain), plain->cells());
    EXPECT_EQ(fast->count_losing(), plain->count_losing());
  }
  return true;
}

std::string misere(const std::string& text) { return text.substr(0, text.rfind('}')) + " misere }"; }

struct Case {
  std::string text;
  Box last;
};

const std::string halve = "game g(n) where n >= 1 { ends when n == 1  move a: n - 1  move b: ceil(n / 2) }";
const std::string squares = "game g(n) { move a(k) where k >= 1: n - k * k }";
const std::string rook = "move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (a, b - k) ";
const std::string wythoff = "game g(a, b) { " + rook + "move d(k) where k >= 1: (a - k, b - k) }";

TEST(FastTable, TakesTheCommonShapesInEveryKindOfPlay) {
  const std::vector<Case> cases = {
      {halve, {1000}},
      {squares, {700}},
      {wythoff, {9, 70}},
      {"game g(n) { move a(k) where k >= 1: n - k ^ 2 }", {300}},
      {"game g(n) { move a(j): n - 2 ^ j }", {300}},
      {"game g(n) { move a: n - 1  move b(k) where n == 3 * k and n > k: k }", {300}},
      {"game g(n) { move a: n - 2  move b(k: int) where 2 * k + 5 == n and k < 90 and n + k > 1: n - k - 3 }", {300}},
      {"game g(n) { move a(k) where k >= 1: n - floor(k * (k + 1) / 2) }", {300}},
      {"game g(n) { move a(i) where i >= 2: n - fib(i) }", {300}},
      {"game g(n) { move a(p) where is_prime(p): n - p }", {200}},
      {"game g(n) { move a(k) where k >= 1: n - k }", {300}},
      {"game g(n) { move a(k) where k in 1..100: n - k }", {330}},
      {"game g(n) { ends when n == 0  move a: n - 1  move b where n >= 2: n - floor(n / 2) }", {300}},
      {"game g(n) { move a where n > 0: if even(n) then floor(n / 2) else n - 1  move b: n - 3 }", {300}},
      {"game g(n) where n > 0 { move a: n - 2  move b(d) where d in {2, 3} and d divides n: floor(n / d) }", {300}},
      {"const m = 2 + 1  def ok(k): 1 <= k <= m  def less(x, k): x - k  game g(n) { move a(k) where ok(k): less(n, k) "
       "}",
       {130}},
      {"game g(v: int) where v >= 0 { ends when v >= 0 and v < 2"
       "  move a(k: int) where v >= k and (k = 4 or k = 8 or k = 1): v - k }",
       {200}},
      {"game g(a, b) where b <= 5 { ends when a == 0 and b == 0 " + rook +
           "move d(k: int, l: int) where a >= k and b >= l and l > 0 and k > 0 and 4 * k == 3 * l: (a - k, b - l) }",
       {30, 30}},
      {"game g(a, b) where a + b >= 1 { ends when max(a, b) <= 1 " + rook +
           "move d(k) where odd(k): (a - 3 * k, b - 4 * k) }",
       {20, 66}},
      {"game g(a, b, c) { move x(k) where k > 0: (a - k, b, c)  move y(k) where k > 0: (a, b - k, c)"
       "  move z(k) where k > 0: (a, b, c - k)  move all(k) where k > 0: (a - k, b - k, c - k) }",
       {6, 7, 8}},
  };
  for (const Case& each : cases) {
    EXPECT_TRUE(is_taken_and_right(each.text, each.last)) << each.text;
    EXPECT_TRUE(is_taken_and_right(misere(each.text), each.last)) << each.text;
    EXPECT_TRUE(is_taken_and_right(each.text, each.last, Grundy)) << each.text;
  }
}

TEST(FastTable, TakesMovesWithSeveralFreeParameters) {
  const std::vector<Case> cases = {
      {"game g(a, b) { " + rook + "move s(i, j) where i + j >= 1 and even(i + j): (a - i, b - j) }", {12, 12}},
      {"game g(a, b) { move s(i, j) where i + j >= 3 and (i + 2 * j) % 3 == 0: (a - i, b - j) }", {5, 70}},
      {"game g(a, b, c) { move x(i, j) where i + j != 0: (a - i, b - j, c)"
       "  move y(i, j) where i > 0 or j > 0: (a, b - i, c - j) }",
       {5, 5, 5}},
      {"game g(a, b) { move s(i, j) where i + j >= 1 and abs(i - j) < 2: (a - i, b - j) }", {12, 12}},
  };
  for (const Case& each : cases) {
    EXPECT_TRUE(is_taken_and_right(each.text, each.last)) << each.text;
    EXPECT_TRUE(is_taken_and_right(misere(each.text), each.last)) << each.text;
  }
}

TEST(FastTable, LeavesAloneRulesThatMayBeWrongOrLeaveTheBox) {
  for (const char* text : {
           "game g(n) { move stay(k): n - k }",
           "game g(n) { move stay: floor(n / 2) }",
           "game g(n) { move up: floor((n + 9) / 2) }",
           "game g(n) where n <= 100 { move up: n + 1 }",
           "game g(n) { move a(k: int) where k != 0: n - k }",
           "game g(n: int) { move down: n - 1 }",
           "game g(n) { move a where 7 % (n - 5) >= 0: n - 1 }",
           "game g(n) { move a where 0 * ctz(n) == 0: n - 1 }",
           "game g(n) { move a(k) where 1 <= k <= 3 and n % (k - 2) == 0: n - k }",
           "game g(n) { move a where n > 0: floor(n / (n + 2)) }",
           "game g(n) { move a where n % (n + 2) >= 1: n - 1 }",
           "def f(x) where x >= 5: x - 1  game g(n) { move a: f(n) }",
           "def f(x): x  game g(n) { move a: f(n - 1) }",
           "game g(n) { move a(k) where k >= 1 and k * k <= n: n - k }",
       }) {
    Budget budget;
    EXPECT_FALSE(fast_table(testing::read_module(text), {.last = {40}}, budget)) << text;
  }
}

class RandomGames {
 public:
  explicit RandomGames(unsigned seed) : random_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  template <typename Item>
  Item among(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }

  std::string test(const std::string& term) {
    const int number = among({between(0, 9), between(60, 68), between(120, 135)});
    const int modulus = among({2, 3, 5, 64, 67});
    switch (between(0, 6)) {
      case 0: return fmt::format("{} >= {}", term, number);
      case 1: return fmt::format("{} < {}", term, number);
      case 2: return fmt::format("({}) % {} != {}", term, modulus, between(0, 2));
      case 3: return fmt::format("({} + 1) % {} <= {}", term, modulus, modulus / 2);
      case 4: return fmt::format("{} not in {{{}, {}}}", term, number, between(0, 130));
      case 5: return fmt::format("({} or {})", test(term), test(term));
      default: return fmt::format("({} iff {})", test(term), test(term));
    }
  }
  std::string guard(const std::string& term) { return between(0, 2) == 0 ? test(term) : "true"; }
  std::string amounts() {
    switch (between(0, 4)) {
      case 0: return fmt::format("k in {{{}, {}}}", between(1, 5), among({2, 7, 63, 64, 65, 128}));
      case 1: return fmt::format("1 <= k <= {}", between(1, 6));
      case 2: return fmt::format("k >= {}", among({1, 1, 3, 64, 70}));
      case 3: return fmt::format("k >= 1 and k % {} == {}", among({2, 3, 63, 64, 65}), between(0, 1));
      default: return "k == 1";
    }
  }
  /// Misere play takes only positions without holes.
  std::string head(const std::string& variables, const std::string& term, bool is_misere) {
    const std::string range = fmt::format("{} <= {} <= {}", between(0, 3), term, among({100, 9999, 9999}));
    return fmt::format("game g({}) where {} {{ {} {}", variables, is_misere ? range : guard(term) + " and " + range,
                       is_misere ? "misere" : "", between(0, 1) == 0 ? "ends when not " + test(term) : "");
  }

  std::string heap(bool is_misere) {
    std::string text = head("n", "n", is_misere);
    for (int move = between(1, 3); move > 0; --move) {
      if (between(0, 1) == 0) {
        text += fmt::format("\n move m{}(k) where {} and {}: n - {}", move, amounts(), guard("n"),
                            among({"k", "k", "2 * k", "k * k"}));
        continue;
      }
      const int addend = among({0, 1, between(-70, 70)});
      text += fmt::format("\n move m{} where n > {} and {}: {}((n + {}) / {})", move, std::max(addend + 1, 0),
                          guard("n"), among({"floor", "ceil"}), addend, among({2, 2, 3, 5, 63, 64, 65, 200}));
    }
    return text + " }";
  }

  std::string grid(bool is_misere) {
    std::string text = head("a, b, c", among({"c", "a + c", "b + 2 * c"}), is_misere);
    for (int move = between(1, 4); move > 0; --move) {
      const int a = among({0, 0, 1, 2});
      const int b = among({0, 0, 1});
      text += fmt::format("\n move m{}(k) where {} and {}: (a - {} * k, b - {} * k, c - {} * k - {})", move, amounts(),
                          guard(among({"c", "a + b", "a - c + 70"})), a, b, between(a + b == 0 ? 1 : 0, 2),
                          among({0, 0, 0, 1}));
    }
    return text + " }";
  }

 private:
  std::mt19937 random_;
};

TEST(FastTable, AgreesOnRandomHeapsAtWordEdges) {
  for (unsigned seed = 0; seed < 450; ++seed) {
    RandomGames games(seed);
    const std::string text = games.heap(seed % 3 == 1);
    const auto last = games.among<std::uint64_t>({0, 1, 62, 63, 64, 65, 127, 128, 191, 192, 257, 320});
    EXPECT_TRUE(is_taken_and_right(text, {last}, seed % 3 == 2 ? Grundy : Outcome)) << text;
  }
}

TEST(FastTable, AgreesOnRandomGridsAtWordEdges) {
  for (unsigned seed = 0; seed < 180; ++seed) {
    RandomGames games(seed);
    const std::string text = games.grid(seed % 3 == 1);
    const Box last = {games.among<std::uint64_t>({0, 2, 4}), games.among<std::uint64_t>({0, 1, 2}),
                      games.among<std::uint64_t>({0, 5, 62, 63, 64, 127, 130})};
    EXPECT_TRUE(is_taken_and_right(text, last, seed % 3 == 2 ? Grundy : Outcome)) << text;
  }
}

TEST(FastTable, AgreesAtBlockEdges) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    RandomGames games(seed);
    const std::string text = fmt::format(
        "game g(n) {{ {} move a where {}: n - {}  move b where n > 0 and {}: floor(n / {})"
        "  move c(k) where k in {{{}, {}, {}}} and {}: n - k }}",
        seed % 2 == 0 ? "" : "misere", games.guard("n"), games.among({1, 1, 2, 70}), games.guard("n"),
        games.between(2, 3), block_cells - 1, block_cells, block_cells + games.between(1, 999), games.guard("n"));
    EXPECT_TRUE(is_taken_and_right(text, {2 * block_cells - 1 + seed % 3})) << text;
  }
  EXPECT_TRUE(is_taken_and_right(halve, {3 * block_cells}));
  EXPECT_TRUE(is_taken_and_right(halve, {4097}, Grundy));
  EXPECT_TRUE(is_taken_and_right("game g(a, b) { move x: (a - 1, b - 2)  move y: (a, b - 3) }", {1, 4100}, Grundy));
}

/// Too large for the plain evaluator: checks instead that each position loses just if no option does.
void expect_solves_subtraction(const std::string& text, std::uint64_t (*amount)(std::uint64_t), std::uint64_t last) {
  const Module module = testing::read_module(text);
  std::optional<Work> work;
  std::vector<char> wins(last + 1);
  Box amounts;
  while (amount(amounts.size()) <= last) amounts.push_back(amount(amounts.size()));
  for (std::uint64_t n = 0; n <= last; ++n) {
    for (std::size_t i = 0; wins[n] == 0 && i < amounts.size() && n + amounts[i] <= last; ++i) wins[n + amounts[i]] = 1;
  }
  for (const unsigned threads : {1, 3}) {
    Budget budget;
    const std::optional<Table> table = fast_table(module, {.last = {last}, .threads = threads}, budget,
                                                  threads == 1 ? portable_kernels() : native_kernels());
    if (!table) FAIL() << text;
    std::uint64_t n = 0;
    while (n <= last && table->loses(n) == (wins[n] == 0)) ++n;
    EXPECT_EQ(n, last + 1) << text;
    EXPECT_EQ(budget.spent(), work.value_or(budget.spent())) << "work must not depend on threads or processor";
    work = budget.spent();
  }
}

TEST(FastTable, MarksAcrossBatchesWithAnyNumberOfThreads) {
  expect_solves_subtraction(
      squares, [](std::uint64_t i) { return (i + 1) * (i + 1); }, 2'200'000);
  expect_solves_subtraction(
      "game g(n) { move a(j): n - 2 ^ j }", [](std::uint64_t i) { return std::uint64_t{1} << i; }, 1'100'000);
  expect_solves_subtraction(
      "game g(n) { move a(k) where k in 1..300 or k >= 1 and k % 1009 == 0: n - k }",
      [](std::uint64_t i) { return i < 300 ? i + 1 : (i - 299) * 1009; }, 1'100'000);
}

Work work_for(const std::string& text, const Box& last) {
  Budget budget;
  EXPECT_TRUE(fast_table(testing::read_module(text), {.last = last}, budget));
  return budget.spent();
}

TEST(FastTable, WythoffCostsNoMoreThanItsCells) {
  EXPECT_LE(work_for(wythoff, {2000, 2000}), 100 * work_for(wythoff, {200, 200}));
}

TEST(FastTable, KeepsToTheBudgetAndReportsProgress) {
  const Module module = testing::read_module(halve);
  Budget little_work(work_per_millisecond);
  EXPECT_THROW(fast_table(module, {.last = {100'000'000}}, little_work), LimitReached);
  Budget little_memory(unlimited_work, 1e8, 1'000'000);
  EXPECT_THROW(fast_table(module, {.last = {100'000'000}}, little_memory), LimitReached);

  std::vector<double> shares;
  Budget enough(unlimited_work, 1e8, 30'000'000);
  ASSERT_TRUE(
      fast_table(module, {.last = {200'000'000}, .progress = [&](double share) { shares.push_back(share); }}, enough));
  ASSERT_FALSE(shares.empty());
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()) && shares.front() > 0 && shares.back() <= 1);
}

}  // namespace
}  // namespace gameproof::evaluator::tables
