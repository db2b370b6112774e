// The rule of Guy and Smith, and the analysis of what repeats, against the plain evaluator.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "checker/period_finder.hpp"
#include "checker/steps.hpp"
#include "checker/support.hpp"
#include "periods/listing.hpp"
#include "periods/repetition.hpp"
#include "periods/totals.hpp"
#include "support/read.hpp"

namespace gameproof::checker {
namespace {

using periods::Period;
using periods::Value;
using periods::Window;

constexpr const char* kayles = "game g(n) { move knock(i, k) where k in 1..2: i & n - k - i }";

/// The first game of a text, with its values by the plain evaluator.
struct Subject {
  explicit Subject(const std::string& text) : module(testing::read_module(text)) {}

  std::vector<Value> values(int count, ValueKind kind = ValueKind::Grundy) {
    std::vector<Value> found;
    for (int n = 0; n < count; ++n) {
      const bool is_position = plain.is_position(0, {n}, budget);
      found.push_back(is_position ? static_cast<Value>(plain.value(0, kind, {n}, budget).small()) : periods::no_value);
    }
    return found;
  }

  bool options_match(const Window& window) {
    Workshop workshop(engines, std::nullopt);
    const periods::Attempt attempt = periods::match_options(workshop, 0, window, budget);
    EXPECT_TRUE(attempt.argument || attempt.failing_heap) << attempt.reason;
    return attempt.argument.has_value();
  }

  const periods::Periodicity* seek(ValueKind kind = ValueKind::Grundy) {
    Budget share = budget.share(1000 * work_per_millisecond);
    return engines.periods().seek(0, kind, Occasion::Last, share);
  }

  Module module;
  Engines engines{module, untimed()};
  evaluator::Evaluator plain{module, evaluator::Mode::Plain};
  Budget budget;
};

TEST(Sequence, HasTheLeastPeriodAndStart) {
  const periods::Sequence sequence({7, 2, 1, 2, 1, 2, 1, 2, 1, 2}, {.start = 4, .length = 6});
  EXPECT_EQ(sequence.period().start, 1U);
  EXPECT_EQ(sequence.period().length, 2U);
  EXPECT_EQ(sequence.at(0), 7);
  EXPECT_EQ(sequence.at(power(10, 30)), 1);
}

TEST(Sequence, TheLikelyPeriodEndsFirst) {
  Budget budget;
  const std::vector<Value> values = {5, 0, 1, 1, 0, 1, 1, 0, 1, 1};
  const Period found = periods::likely_period(values, 1, budget);
  EXPECT_EQ(std::pair(found.start, found.length), std::pair(std::uint64_t{1}, std::uint64_t{3}));
  EXPECT_EQ(periods::likely_period(values, 7, budget).end(), values.size());
}

TEST(GuySmith, NeedsJustTheTextbooksWindow) {
  // At n = 2 * 71 + 12 + 2 - 2, the heap n + 12 leaves 82 & 82, and 82 - 12 lies before the period.
  Subject game(kayles);
  EXPECT_TRUE(game.options_match({{71, 12}, 155}));
  EXPECT_FALSE(game.options_match({{71, 12}, 154}));
}

TEST(GuySmith, ThreeHeapsNeedALongerWindow) {
  Subject game("game g(n) { move cut(i, j): i & j & n - 1 - i - j }");
  EXPECT_TRUE(game.options_match({{2, 2}, 9}));
  EXPECT_FALSE(game.options_match({{2, 2}, 8}));
}

TEST(GuySmith, APeriodFromZeroCannotLeaveAnEmptyHeapThatTheRulesForbid) {
  Subject game("game g(n) { move split(i) where 1 <= i < n - 1: i & n - 1 - i }");
  EXPECT_TRUE(game.options_match({{0, 4}, 6}));
  EXPECT_FALSE(game.options_match({{0, 4}, 5}));
}

TEST(GuySmith, ConditionsOnRemaindersNeedASuitablePeriod) {
  for (const char* condition : {"even(n)", "even(i)"}) {
    Subject game(fmt::format("game g(n) {{ move knock(i) where {}: i & n - 1 - i }}", condition));
    EXPECT_TRUE(game.options_match({{5, 6}, 100})) << condition;
    EXPECT_FALSE(game.options_match({{5, 3}, 100})) << condition;
  }
}

TEST(GuySmith, FailsWhereTheRulesDoNotRepeat) {
  for (const char* rules : {
           "{ move split(i) where 1 <= i < n - i: i & n - i }",
           "where n != 10 ^ 20 { move take: n - 1 }",
           "{ ends when n == 0 or n == 10 ^ 20  move take: n - 1 }",
           "{ move take: n - 1  move all where n == 10 ^ 20: [] }",
           "{ move take where n > 0: [x for x in [n - 1] where x != 10 ^ 20] }",
           "{ move take where n > 0: [n - 1] ++ (if n == 10 ^ 20 then [1] else []) }",
           "{ move take: n - 1  move cut where n == 10 ^ 20: 1 & 2 & 3 }",
           "{ move take: n - 1  move halve where n > 0: floor(n / 2) }",
           "{ move take: n - 1  move clear where n > 0: 0 }",
       }) {
    EXPECT_FALSE(Subject(fmt::format("game g(n) {}", rules)).options_match({{5, 6}, 100})) << rules;
  }
}

TEST(GuySmith, ChecksTheWholeWindow) {
  Subject game("game g(n) { move take: n - 1 }");
  Workshop workshop(game.engines, std::nullopt);
  const auto is_proved = [&](const std::vector<Value>& values) {
    return periods::prove_period(workshop, 0, ValueKind::Grundy, {{1, 2}, 4}, values, game.budget).argument.has_value();
  };
  EXPECT_TRUE(is_proved({9, 1, 0, 1, 0, 1}));
  EXPECT_FALSE(is_proved({0, 9, 0, 1, 0, 1}));
  EXPECT_FALSE(is_proved({0, 1, 0, 1, 0, 9}));
  EXPECT_THROW(is_proved({0, 1, 0, 1, 0}), InternalFault);
}

TEST(GuySmith, DoesNotApplyWithoutGrundyValues) {
  for (const char* text :
       {"game g(n) { misere  move knock(i): i & n - 1 - i }", "game g(n) { draw when n == 1  move take: n - 2 }",
        "game g(n: int) where n >= -3 { move take: n - 1 }",
        "game g(n) { move crumble where n > 1: [1 for i where i < n] }"}) {
    EXPECT_EQ(Subject(text).seek(ValueKind::Outcome), nullptr) << text;
  }
}

TEST(GuySmith, ProvedValuesAreThoseOfTheRules) {
  const std::pair<const char*, ValueKind> games[] = {
      {"game g(n) { move take: n - 1  move knock(i) where i % 3 == 0: i & n - 1 - i }", ValueKind::Grundy},
      {"game g(n) { move knock(i) where i < n: [x for x in [i, n - 1 - i] where x > 0] }", ValueKind::Grundy},
      {"game g(n) where n % 5 != 3 { move take(k) where k in {1, 4}: n - k }", ValueKind::Grundy},
      {"game g(n) { move take: n - 1  move more where n >= 300: n - 2 }", ValueKind::Grundy},
      {"game g(n) { move take: n - 2  move clear where odd(n): 0 }", ValueKind::Grundy},
      {"game g(n) { misere  move take(k) where k in {2, 5, 7}: n - k }", ValueKind::Outcome},
  };
  for (const auto& [text, kind] : games) {
    Subject game(text);
    const periods::Periodicity* found = game.seek(kind);
    ASSERT_NE(found, nullptr) << text;
    const std::vector<Value> values = game.values(splits_heaps(game.module.games[0]) ? 100 : 1500, kind);
    for (std::size_t n = 0; n < values.size(); ++n) ASSERT_EQ(found->sequence.at(n), values[n]) << text << " at " << n;
  }
}

/// The term of `def t(n)`, after Kayles and a def that it may call.
struct Term : Subject {
  explicit Term(const std::string& term)
      : Subject(fmt::format("{}\ndef f(x) where x != 9: x % 5\ndef t(n): {}", kayles, term)) {}

  std::optional<periods::Repetition> repetition() {
    const periods::PeriodOf period_of = [](GameId, ValueKind) { return Period{71, 12}; };
    return periods::repetition_of(module, engines.evaluator(), body, period_of, budget);
  }
  std::optional<Integer> at(const Integer& n) { return engines.evaluator().evaluate(body, {n}, budget); }

  ExprPtr body = module.definitions.back().body;
};

TEST(Repetition, TheDecidingStretchesHoldEveryChange) {
  for (const char* text :
       {"n % 6 + floor(n / 4) % 3", "ceil((5 - 3 * n) / 7) % 2", "n in {3, 200, -4} or odd(n)",
        "n + 10 * (n % 7) > 150", "100 - 2 * n in 5..n % 9", "3 divides floor(n / 2) - n", "grundy(n) < floor(n / 30)",
        "grundy(2 * n - 150)", "lose(n & n + 5)", "f(n - 20)", "if n < 90 then n else grundy(n)",
        "count d where d in 1..3: grundy(n + d) == 1", "7 % (n % 3)", "(if even(n) then n else n + 50) > 120"}) {
    Term term(text);
    const std::optional<periods::Repetition> known = term.repetition();
    ASSERT_TRUE(known && known->step == 0) << text;
    const std::vector<periods::Stretch> stretches = known->deciding_stretches();
    int compared = 0;
    for (int n = 0; n < 450; ++n) {
      const auto holds_it = [&](const periods::Stretch& stretch) { return stretch.first <= n && n <= stretch.last; };
      if (std::ranges::any_of(stretches, holds_it)) continue;
      ASSERT_EQ(term.at(n), term.at(n - known->length)) << text << " at " << n;
      ++compared;
    }
    EXPECT_GT(compared, 50) << text;
  }
}

TEST(Repetition, KnowsNothingOfOtherTerms) {
  for (const char* text :
       {"ctz(n + 1)", "n * n % 7 < n * n", "grundy(1000 - n)", "100 % (n + 1)", "grundy(n * (n % 2))",
        "exists d where d <= n: lose(d)", "(if even(n) then n else 2 * n) > 9", "longest(n)"}) {
    EXPECT_FALSE(Term(text).repetition()) << text;
  }
}

/// The total in `def t(n)`, by whole periods.
std::optional<Integer> periodic_total(Term& term) {
  const periods::PeriodOf period_of = [](GameId, ValueKind) { return Period{71, 12}; };
  const auto summand = periods::summand_of(term.module, term.engines.evaluator(), *term.body, period_of, term.budget);
  periods::KnownValues none;
  return summand ? periods::add_up(*summand, term.engines.evaluator(), none, term.budget) : std::nullopt;
}

TEST(PeriodicTotals, AreThoseOfTheEvaluator) {
  for (const char* text :
       {"count k where k <= 1000: grundy(k) == 1", "count k where k < 20: lose(k)", "count k where k < 0: lose(k)",
        "sum k where 300 <= k < 1001: grundy(k)", "sum k where k <= 999 and k != 500 and grundy(k) == 7: 5 - 3 * k",
        "sum k where k < 998 and k % 5 != 1: floor(k / 7) + grundy(2 * k)",
        "sum k where 150 <= k <= 700: grundy(k - 150)", "count k where k <= 900: grundy(k) < floor(k / 100)"}) {
    Term term(text);
    ASSERT_TRUE(term.at(0)) << text;
    EXPECT_EQ(periodic_total(term), term.at(0)) << text;
  }
}

TEST(PeriodicTotals, NeedAValueAndAnEnd) {
  for (const char* text : {"count k: lose(k)", "count k where grundy(k) == 1: true", "count k where k <= n: lose(k)",
                           "sum k where k < 900: grundy(k - 1)", "sum k where k < 900: f(k)",
                           "count k: int where -5 <= k < 900: even(k)", "count j, k where j < 5 and k < 5: j < k"}) {
    Term term(text);
    EXPECT_FALSE(periodic_total(term)) << text;
  }
}

TEST(Listing, KeepsTheValues) {
  for (const char* text : {"if n % 4 == 0 then 2 else if odd(n) then -1 else 0",
                           "if n == 1 then 7 else if n % 3 == 0 then 2 else n % 3 + 5",
                           "n + (if n == 2 then 7 else if n == 4 then 8 else n % 3)"}) {
    Term term(text);
    const ExprPtr listed = periods::with_lists(term.module, term.plain, {{"n"}}, term.body, term.budget);
    EXPECT_TRUE(mentions_list(*listed)) << text;
    for (int n = 0; n < 30; ++n) EXPECT_EQ(term.plain.evaluate(listed, {n}, term.budget), term.at(n)) << text;
  }
}

TEST(Listing, ALookupIsLoweredOnlyWhereItStaysInTheList) {
  const auto values = [](const char* text, bool is_lowered) {
    Term term(text);
    EXPECT_NE(mentions_list(*term.body), is_lowered) << text;
    std::string found;
    for (int n = 0; n < 5; ++n) found += term.at(n) ? term.at(n)->to_string() : "?";
    return found;
  };
  EXPECT_EQ(values("[4, -1, 4][n % 3]", true), "4-144-1");
  EXPECT_EQ(values("[4, 5, 6][ctz(n) % 2]", true), "?4544");
  EXPECT_EQ(values("if n < 2 then [7, 8][n] else 0", true), "78000");
  EXPECT_EQ(values("[4, 5][n % 3]", false), "45?45");
  EXPECT_EQ(values("[4, 4][ctz(n) % 2]", false), "?4444");
  EXPECT_EQ(values("if n < 3 then [7, 8][n] else 0", false), "78?00");
  EXPECT_EQ(values("if n - 1 < 2 then [7, 8][n - 1] else 0", false), "?7800");
}

}  // namespace
}  // namespace gameproof::checker
