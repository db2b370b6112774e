// Guesses for integers of any sign, for each player, for three outcomes, and for values that are not defined
// everywhere.
#include "discovery/answers.hpp"

#include <gtest/gtest.h>

#include <bit>

#include "discovery/guess.hpp"
#include "discovery/samples.hpp"
#include "language/printer.hpp"

namespace gameproof::discovery {
namespace {

const std::vector<Axis> line = {{511}};
const std::vector<Axis> plane = {{35}, {35}};

std::string text_of(const ExprPtr& expr) { return expr ? language::print(Module(), *expr) : "nothing"; }

Answer best_answer(const Sample& sample) {
  Budget budget;
  const std::vector<Answer> answers = guess_answers(sample, budget);
  for (const Answer& answer : answers) EXPECT_EQ(fits(answer, sample, budget), true) << text_of(answer.value);
  return answers.empty() ? Answer() : answers[0];
}

std::string best_term(const std::vector<Axis>& axes, const Labelling& value) {
  return text_of(best_answer(sample_from(axes, value, ValueKind::Score)).value);
}

/// The cells of a line that meet the condition get the mark.
Sample with_mark(Sample sample, Mark mark, const std::function<bool(std::size_t)>& condition) {
  sample.marks.resize(sample.labels.size());
  for (std::size_t cell = 0; cell < sample.labels.size(); ++cell) {
    if (!condition(cell)) continue;
    sample.marks[cell] = mark;
    sample.labels[cell] = mark == Mark::Drawn ? 0 : no_position;
  }
  sample.has_draws = sample.kind == ValueKind::Outcome;
  return sample;
}

Sample multiples_of_three_lose() {
  return sample_from(line, [](int a, int, int) { return a % 3 == 0; });
}

TEST(IntegerGuess, Sequences) {
  EXPECT_EQ(best_term(line, [](int a, int, int) { return (a + 2) / 3; }), "floor((a + 2) / 3)");
  EXPECT_EQ(best_term(line, [](int a, int, int) { return 5 - 2 * a; }), "5 - 2 * a");
  EXPECT_EQ(best_term(line, [](int a, int, int) { return a % 2 == 0 ? a : -1; }), "if even(a) then a else -1");
  EXPECT_EQ(best_term(line, [](int a, int, int) { return std::min(a % 60, 60 - a % 60); }),
            "if a % 60 <= 30 then a % 60 else 60 - a % 60");
  EXPECT_EQ(best_term(line, [](int a, int, int) { return std::min(a, 100); }), "if a <= 99 then a else 100");
  EXPECT_EQ(best_term(line, [](int a, int, int) { return Label{1'000'000'000'000} * a; }), "1000000000000 * a");
  EXPECT_EQ(best_term(line, [](int a, int, int) { return a * (a + 1) / 2; }), "floor((a * a + a) / 2)");
}

TEST(IntegerGuess, CountsOfDigits) {
  const auto steps = [](int a, int, int) { return std::bit_width(1U * a) + std::popcount(1U * a); };
  EXPECT_EQ(best_term(line, steps), "bit_length(a) + popcount(a)");
}

TEST(IntegerGuess, SeveralCoordinates) {
  EXPECT_EQ(best_term(plane, [](int a, int b, int) { return a + b / 2; }), "a + floor(b / 2)");
  EXPECT_EQ(best_term(plane, [](int a, int b, int) { return std::max(a, 2 * b); }), "max(a, 2 * b)");
  EXPECT_EQ(best_term(plane, [](int a, int b, int) { return a == b ? 0 : a + b; }), "if a == b then 0 else a + b");
}

TEST(IntegerGuess, NothingWhereThereIsNoPattern) {
  EXPECT_EQ(best_term(line, [](int a, int, int) { return a * a * a % 1009 - 500; }), "nothing");
}

TEST(PlayerGuess, EachPlayerHasAFormula) {
  Sample sample = sample_from({{1, false}, {511}}, [](int a, int b, int) { return a == 0 ? b % 5 == 1 : b >= 7; });
  sample.has_mover = true;
  EXPECT_EQ(text_of(best_answer(sample).value), "if a == 0 then b % 5 == 1 else b >= 7");
}

TEST(OutcomeGuess, AllThreeOutcomes) {
  const Answer answer =
      best_answer(with_mark(multiples_of_three_lose(), Mark::Drawn, [](auto a) { return a % 3 == 1; }));
  EXPECT_EQ(text_of(answer.value), "a % 3 == 0");
  EXPECT_EQ(text_of(answer.winners), "a % 3 == 2");
  EXPECT_EQ(text_of(answer.draws), "a % 3 == 1");
}

TEST(OutcomeGuess, UndecidedPositionsAreTakenAsDrawsAndAsFree) {
  Budget budget;
  const Sample sample = with_mark(multiples_of_three_lose(), Mark::Undecided, [](auto a) { return a % 3 == 1; });
  const std::vector<Answer> answers = guess_answers(sample, budget);
  ASSERT_GE(answers.size(), 2U);
  EXPECT_EQ(text_of(answers[0].draws), "a % 3 == 1");
  EXPECT_EQ(text_of(answers[1].draws), "false");
}

TEST(OutcomeGuess, ADrawAmongTheWinnersDoesNotFit) {
  Sample sample = multiples_of_three_lose();
  sample.has_draws = true;
  const Answer answer = best_answer(sample);
  Budget budget;
  EXPECT_EQ(fits(answer, with_mark(sample, Mark::Drawn, [](auto a) { return a == 500; }), budget), false);
}

TEST(DomainGuess, KeepsToWhereTheValueIsDefined) {
  const Sample values = sample_from(
      line, [](int a, int, int) { return a; }, ValueKind::Score);
  const Answer answer = best_answer(with_mark(values, Mark::Undefined, [](auto a) { return a % 2 == 1; }));
  EXPECT_EQ(text_of(answer.domain), "even(a)");
  EXPECT_EQ(text_of(answer.value), "a");
  Budget budget;
  EXPECT_EQ(fits(answer, values, budget), false);
}

}  // namespace
}  // namespace gameproof::discovery
