// Tables of games that split heaps: against the plain evaluator, and further out against a loop over all pairs.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "core/trace.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/tables/split_mex.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator::tables {
namespace {

using Sequence = std::vector<std::int64_t>;  // -1 for no position.

Sequence sequence_of(const Table& table) {
  Sequence values;
  for (std::uint64_t heap = 0; heap < table.cells(); ++heap) {
    values.push_back(table.is_position(heap) ? std::int64_t{table.value(heap)} : -1);
  }
  return values;
}

/// A table in Mode::Fast, and all that its trace says.
struct Traced final : Trace {
  Traced(const std::string& text, std::uint64_t last, ValueKind kind = ValueKind::Grundy) {
    const Module module = testing::read_module(text);
    Run run;
    run.set_trace(this);
    Budget budget(unlimited_work, Budget::forever, default_memory_limit(), &run);
    values = sequence_of(Evaluator(module).table({.kind = kind, .last = {last}}, budget));
    work = budget.spent();
  }
  bool wants_queries() const override { return false; }
  void record(const TraceEvent& event) override { said += event.result + '\n'; }
  bool says(const char* words) const { return said.find(words) != std::string::npos; }

  Sequence values;
  std::string said;
  Work work = 0;
};

Sequence plain_values(const std::string& text, std::uint64_t last, ValueKind kind = ValueKind::Grundy) {
  Budget budget;
  const Module module = testing::read_module(text);
  return sequence_of(Evaluator(module, Mode::Plain).table({.kind = kind, .last = {last}}, budget));
}

std::string octal_game(const std::string& digits) {
  std::string text = "game g(n) { move none where n < 0: 0";
  for (std::size_t taken = 1; taken <= digits.size(); ++taken) {
    const int digit = digits[taken - 1] - '0';
    if ((digit & 1) != 0) text += fmt::format(" move whole_{0} where n == {0}: 0", taken);
    if ((digit & 2) != 0) text += fmt::format(" move end_{0} where n > {0}: n - {0}", taken);
    if ((digit & 4) != 0) text += fmt::format(" move inside_{0}(i) where 1 <= i < n - {0}: i & n - {0} - i", taken);
  }
  return text + " }";
}

Sequence octal_values(const std::string& digits, std::size_t last) {
  Sequence sequence(last + 1);
  std::vector<std::size_t> stamps(1024);
  std::int64_t* const values = sequence.data();
  std::size_t* const seen = stamps.data();
  for (std::size_t n = 1; n <= last; ++n) {
    for (std::size_t taken = 1; taken <= std::min(digits.size(), n); ++taken) {
      const int digit = digits[taken - 1] - '0';
      const std::size_t rest = n - taken;
      if ((digit & (rest == 0 ? 1 : 2)) != 0) seen[values[rest]] = n;
      for (std::size_t i = 1; (digit & 4) != 0 && 2 * i <= rest; ++i) seen[values[i] ^ values[rest - i]] = n;
    }
    while (seen[values[n]] == n) ++values[n];
  }
  return sequence;
}

TEST(Splitting, AgreesOnOctalGames) {
  for (int code = 0; code < 512; code += 7) {
    const std::string digits = fmt::format("{:03o}", code);
    EXPECT_EQ(Traced(octal_game(digits), 1100).values, octal_values(digits, 1100)) << digits;
  }
}

TEST(Splitting, FindsTheSparseSpace) {
  for (const char* digits : {"16", "56", "77", "104", "106"}) {
    const Traced table(octal_game(digits), 4500);
    EXPECT_TRUE(table.says("sparse-space method")) << digits << ": " << table.said;
    EXPECT_EQ(table.values, octal_values(digits, 4500)) << digits;
  }
}

TEST(Splitting, EachSpellingOfKaylesCostsTheSame) {
  const std::string ends =
      "move whole(k) where k in {1, 2} and n == k: 0  move side(k) where k in 1..2 and n > k: n - k ";
  const std::string listed_ends = "move all where n in 1..2: []  move side(k) where k in 1..2 and k < n: [n - k] ";
  const std::string with_defs =
      "const most = 2  def is_inside(i, rest): 1 <= i < rest  def beyond(i, rest) where i >= 1: rest - i game g(n) { " +
      ends;
  const Traced first(octal_game("77"), 20'000);
  for (const std::string& text : std::vector<std::string>{
           "game g(n) { move a(i): i & n - 1 - i  move b(i): n - i - 2 & i }",
           "game g(n) { move a(k, i) where k in {1, 2} and i <= n - k - i: i & n - k - i }",
           "game g(n) { move a(i, k) where (k == 1 or k == 2) and i <= floor((n - k) / 2): i & n - k - i }",
           "game g(n) { move a(a, b) where a + b == n - 1: a & b  move b(a, b) where a + b + 2 == n: a & b }",
           "game g(n) { move a(a, b) where a >= b and n - 2 <= a + b < n: a & b }",
           "game g(n) { move a(a, b, rest) where a + b == rest and n - rest in {1, 2}: a & b }",
           "game g(n) { move a(first, last) where 1 <= first <= last <= n and last - first < 2: first - 1 & n - last }",
           "game g(n) { move a(k, i) where k in 1..2: if i == 0 then (n - k) else (i & n - k - i) }",
           "game g(n) { ends when n == 0  move a(k, i) where k in 1..2: let rest = n - k: i & rest - i }",
           "game g(n) { move a(k, i) where k in 1..2: [i] ++ (if i + k == n then [] else [n - k - i]) }",
           "game g(n) { move a(k, i) where k in 1..2 and i + k <= n: [x for x in [i, n - k - i] where x > 0] }",
           "game g(n) { move a(k, i) where k in 1..2 and i < n: i & max(n - k - i, 0) }",
           "game g(n) { " + listed_ends + "move a(k, i) where k in 1..2 and 0 < i < n - k: [i, n - k - i] }",
           with_defs + "move a(k, i) where 1 <= k <= most and n >= k and is_inside(i, n - k): i & beyond(i, n - k) }",
           "const digits = [7, 7, 0]  def digit_at(k) where 1 <= k <= 3: digits[k - 1]  game g(n) { " + ends +
               "move a(k, i) where 1 <= k <= 3 and bit_and(digit_at(k), 4) != 0 and 1 <= i < n - k: i & n - k - i }",
           "game g(n) { " + ends +
               "move a(k, i) where digit(63, k, 4) == 3 and 1 <= k <= 5 and k != 3 and "
               "min(i, n - k - i) > 0: i & n - k - i }",
       }) {
    const Traced table(text, 20'000);
    EXPECT_EQ(table.values, first.values) << text;
    EXPECT_LE(table.work, 2 * first.work) << text;
  }
}

TEST(Splitting, AgreesWithThePlainEvaluator) {
  for (const char* text : {
           "game g(n) where n >= 1 { move split(k) where 2 * k < n: k & n - k }",
           "game g(n) where n >= 1 { move split(a, b) where a + b == n and a != b: a & b }",
           "game g(n) where n >= 2 { move split(k) where abs(n - 2 * k) > 2: k & n - k }",
           "game g(n) where n >= 1 { move all where n <= 2: []  move a(i): [i, n - 2 - i]  move b: [n - 1] }",
           "game g(n: int) where 0 <= n <= 60 { move a(i: int) where i > -4: i + 3 & n - 4 - i }",
           "game g(n) { move a(k) where k >= 1: n - k  move b(i) where 1 <= i < n: n - i & i }",
           "game g(n) where n != 3 { ends when n % 17 == 5  move a(i) where odd(i): i + 1 & n - i - 3  move b: n - 1 }",
           "game g(n) { move a(i) where even(n) and i > 2: i & n-1-i  move b(i) where n > 40 or i > 5: i & n-2-i }",
           "game g(n) { move a(i) where 3 * i <= n: i & n - 1 - i  move b(i) where i <= 20 and i != 7: i & n - 2 - i }",
           "game g(n) { move a(i) where i > ceil(n / 3) and i <= floor((n + 9) / 2): i & n - 1 - i }",
           "game g(n) { move a(i) where floor(n / 4) <= i and ceil(n / 2) >= i: i & n - 1 - i }",
           "game g(n) { move a(i) where i >= 1: 2 * i & n - 1 - 2 * i  move b(i): i & i & n - 1 - 2 * i }",
           "game g(n) { move a(i) where 2 <= i < n: i & n + 1 - i  move b(m) where 2 * m < n: m }",
           "game g(n) { move a(i): i & n - 3 - i  move b(k) where k >= 1: n - k * k  move c where n > 1: isqrt(n) }",
           "game g(n) where n >= 2 { move a(i): i & n - 3 - i  move b(k) where is_prime(k) and odd(n): n - k }",
           "game g(n) where n >= 3 { move a(i): i & n - 1 - i  move b(k) where k % 5 in {1, 3}: n - k }",
           "game g(n) where n != 9 { move a(i): i & n - 1 - i  move b(k) where k >= 1: n - 2 * k }",
           "game g(n) { move a(i) where 1 <= i <= n: max(i - 2, 0) & max(n - i - 1, 0) }",
           "game g(n) { move a(i) where i < n: abs(i - 3) + 1 & min(n - i - 5, 20) }",
           "game g(n) { move a(i) where i < n: [x - 1 for x in [i, n - i] where x % 3 != 0] }",
           "game g(n) { move a(i): i & n - 3 - i  move b where n >= 2: floor(n / 2) & ceil(n / 2) }",
       }) {
    for (const ValueKind kind : {ValueKind::Grundy, ValueKind::Outcome}) {
      const Traced table(text, 90, kind);
      EXPECT_TRUE(table.says("Grundy values")) << text << ": " << table.said;
      EXPECT_EQ(table.values, plain_values(text, 90, kind)) << text;
    }
  }
}

TEST(Splitting, SaysWhyItDeclines) {
  for (const auto& [text, reason] : {
           std::pair{"game g(n) { move a(i) where is_prime(i): i & n - 1 - i }", "move `a`: a condition is not linear"},
           {"game g(n) { move a(i, j): i & j & n - 1 - i - j }", "two of its parameters have many values"},
           {"game g(n) { move a(i): i * i & n - 1 - i * i }", "a heap that it leaves is not linear"},
           {"game g(n) { move a(i): i & n - 1 - i  move up where n == 4: 5 & 0  ends when n == 5 }", "no smaller"},
       }) {
    const Traced table(text, 24);
    EXPECT_TRUE(table.says(reason)) << text << ": " << table.said;
    EXPECT_EQ(table.values, plain_values(text, 24)) << text;
  }
}

TEST(Splitting, HidesNoFault) {
  for (const char* text : {
           "game g(n) { move stay(i): i & n - i }",
           "game g(n) { move a(i): i & n - 1 - i  move stay(i) where n == 77 and even(i): i & n - i }",
           "game g(n) { move a(i): i & n - 1 - i  move stay where n == 77: n }",
           "game g(n) { move a(i): i & n - 1 - i  move b where n > 0 and 7 % abs(n - 77) >= 0: n - 1 }",
           "def f(x) where x != 50: x  game g(n) { move a(i) where i < n: f(i) & n - 1 - i }",
           "def f(x) where x != 2: x  game g(n) { move a(k, i) where k in 1..3 and i < n and f(k) > 0: i & n - k - i }",
       }) {
    EXPECT_THROW(Traced(text, 90), RuleFault) << text;
  }
}

TEST(Splitting, HoldsLargeValues) {
  const Traced lasker("game g(n) { move a(k) where k >= 1: n - k  move b(i) where 1 <= i < n: i & n - i }", 3000);
  for (std::int64_t n = 1; n <= 3000; ++n) ASSERT_EQ(lasker.values[n], n + (n % 4 == 3 ? 1 : 0) - (n % 4 == 0 ? 1 : 0));
}

TEST(Splitting, GoesOnWhereALimitStoppedIt) {
  const Module module = testing::read_module(octal_game("16"));
  const Sequence expected = Traced(octal_game("16"), 100'000).values;
  Evaluator evaluator(module);
  Budget little(4 * work_per_millisecond);
  EXPECT_THROW(evaluator.grundy(0, {100'000}, little), LimitReached);
  Budget enough(100 * work_per_millisecond);
  for (const int heap : {100'000, 7, 99'999, 50'000}) EXPECT_EQ(evaluator.grundy(0, {heap}, enough), expected[heap]);
}

TEST(Splitting, ListsLargerAmountsAsTheTableGrows) {
  const std::string text = "game g(n) { move a(i): i & n - 3 - i  move b(k) where k >= 17: n - k * k }";
  const Module module = testing::read_module(text);
  const Sequence expected = Traced(text, 1500).values;
  Evaluator evaluator(module);
  Budget budget;
  for (int heap = 0; heap <= 1500; ++heap) ASSERT_EQ(evaluator.grundy(0, {heap}, budget), expected[heap]) << heap;
}

TEST(Splitting, SearchesAFarHeapThatNeedsFewOthers) {
  const Module module =
      testing::read_module("game g(n) { move a where n >= 2: floor(n / 2) & floor(n / 3)  move b where n == 1: 0 }");
  Budget budget;
  const Integer expected = Evaluator(module, Mode::Plain).grundy(0, {50'000'000}, budget);
  const Work before = budget.spent();
  EXPECT_EQ(Evaluator(module).grundy(0, {50'000'000}, budget), expected);
  EXPECT_LE(budget.spent() - before, 5 * work_per_millisecond);
}

/// Values that no game need have: most are common under a mask of two bits, and the low bytes of many are alike.
TEST(SplitMex, AgreesWithAllPairsOnAnyValues) {
  constexpr std::uint32_t heaps = 1200;
  std::mt19937_64 random(1);
  for (const std::uint32_t spread : {1U, 256U}) {
    SplitMex mex(std::nullopt);
    mex.reserve(heaps);
    std::vector<std::uint32_t> values;
    const std::vector<Bits> allowed(heaps / 64, random());
    for (std::uint32_t heap = 0; heap < heaps; ++heap) {
      if (heap > 200 && heap % 16 == 0) {
        const Pairs pairs = {heap - 1 - random() % 3, random() % 40, heap / 2 - 2 - random() % 40,
                             random() % 2 == 0 ? allowed.data() : nullptr};
        std::vector<bool> is_option(32 * spread + 1);
        for (std::uint32_t value = 0; value < 32 * spread; ++value) {
          is_option[value] = value % spread != 0 || value / spread < heap / 16 % 4;
          if (is_option[value]) mex.add_option(value);
        }
        for (std::uint64_t i = pairs.first; i < pairs.end; ++i) {
          if (pairs.allowed == nullptr || test_bit(pairs.allowed, i))
            is_option[values[i] ^ values[pairs.total - i]] = true;
        }
        Work work = 0;
        ASSERT_EQ(mex.next_value({&pairs, 1}, work),
                  std::find(is_option.begin(), is_option.end(), false) - is_option.begin());
      }
      const bool is_rare = random() % 50 == 0;
      const std::uint64_t value = 4 * (random() % 8) + (is_rare ? 0 : 1 + random() % 2);
      values.push_back(spread * static_cast<std::uint32_t>(heap == 0 ? 31 : value));
      mex.append(values.back());
    }
    EXPECT_TRUE(mex.rare_heaps());
  }
}

}  // namespace
}  // namespace gameproof::evaluator::tables
