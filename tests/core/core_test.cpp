#include <gtest/gtest.h>

#include <limits>

#include "core/limited.hpp"
#include "core/module.hpp"
#include "core/text.hpp"

namespace gameproof {
namespace {

__extension__ using Wide = __int128;

std::string decimal(Wide value) {
  if (value < 0) return "-" + decimal(-value);
  return (value >= 10 ? decimal(value / 10) : "") + static_cast<char>('0' + value % 10);
}

constexpr std::int64_t top = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t edges[] = {-top - 1, -top, -4294967296, -7, -1, 0, 1, 2, 7, 3037000500, top - 1, top};

TEST(Integer, AgreesWithWideArithmeticAtTheEdgesOfAWord) {
  for (const std::int64_t a : edges) {
    EXPECT_EQ((-Integer(a)).to_string(), decimal(-Wide{a}));
    for (const std::int64_t b : edges) {
      const Integer product = Integer(a) * b;
      EXPECT_EQ((Integer(a) + b).to_string(), decimal(Wide{a} + b));
      EXPECT_EQ((Integer(a) - b).to_string(), decimal(Wide{a} - b));
      EXPECT_EQ(product.to_string(), decimal(Wide{a} * b));
      EXPECT_EQ(product < a, Wide{a} * b < a);
      EXPECT_TRUE((Integer(a) + b - b).is_small());
    }
  }
}

TEST(Integer, DivisionRoundsTheSameWayAtAnySize) {
  for (const Integer& scale : {Integer(1), power(10, 30)}) {
    EXPECT_EQ(floor_divide(scale * -7, scale * 2), -4);
    EXPECT_EQ(ceil_divide(scale * -7, scale * 2), -3);
    EXPECT_EQ(ceil_divide(scale * 7, scale * 2), 4);
    EXPECT_EQ(floor_remainder(scale * -7, scale * 3), scale * 2);
  }
  EXPECT_THROW(floor_remainder(1, 0), InternalFault);
}

TEST(Integer, ParsesDecimalOnly) {
  EXPECT_EQ(Integer::parse("010"), Integer(10));
  EXPECT_EQ(Integer::parse("-00"), Integer(0));
  EXPECT_EQ(Integer::parse("18446744073709551616"), power(2, 64));
  for (const char* text : {"", "-", "0x10", "1e3", " 1"}) EXPECT_FALSE(Integer::parse(text)) << text;
}

TEST(Integer, CountsDigitsAtAnySize) {
  const Integer big = power(2, 200) + power(2, 70);
  EXPECT_EQ(big.bit_length(), 201);
  EXPECT_EQ(popcount(big), 2);
  EXPECT_EQ(multiplicity(big, 4), 35);
  EXPECT_TRUE(big.bit(70) && !big.bit(71) && !big.bit(5000));
  EXPECT_EQ(bit_xor(big, power(2, 200)), power(2, 70));
  EXPECT_EQ(isqrt(big * big - 1), big - 1);
  EXPECT_EQ(gcd(-top - 1, 0), power(2, 63));
  EXPECT_EQ(Integer(std::numeric_limits<std::uint64_t>::max()), power(2, 64) - 1);
}

TEST(Integer, RefusesHugePowers) {
  EXPECT_THROW(power(9, power(9, 9)), LimitReached);
  EXPECT_EQ(power(-1, power(9, 30)), -1);
  EXPECT_EQ(power(0, 0), 1);
}

TEST(Values, AreOrderedByMagnitudeFirst) {
  EXPECT_TRUE(comes_before({2, 2}, {0, 3}));
  EXPECT_TRUE(comes_before({-3}, {3}));
  EXPECT_FALSE(comes_before({1, 2}, {1, 2}));
}

TEST(Substitute, KeepsBoundVariablesApart) {
  const auto slot = [](std::size_t index) { return make_variable(index, "v"); };
  const auto over = [&](Op op, std::size_t first, ExprPtr where, ExprPtr body) {
    return make_quantifier(op, first, {{"v"}}, std::move(where), std::move(body));
  };
  const auto below = [&](std::size_t own, std::size_t limit) {
    return over(Op::Count, own, make(Op::Less, {slot(own), slot(limit)}), make_truth(true));
  };
  // Into `exists y: y == x` goes x = (count z where z < b: true), from a scope of a and b.
  const ExprPtr outer = over(Op::Exists, 1, make_truth(true), make(Op::Equal, {slot(1), slot(0)}));
  const ExprPtr expected = over(Op::Exists, 2, make_truth(true), make(Op::Equal, {slot(2), below(3, 1)}));
  EXPECT_TRUE(same(*substitute(outer, {below(2, 1)}, 2), *expected));
}

TEST(Dependencies, ComeAfterWhatTheyUseAlongLongChains) {
  Module module;
  ExprPtr last = make_number(1);
  for (int i = 0; i < 100'000; ++i) last = make_call(module.add(Definition{.body = last}), Type::Integer, {});
  const std::vector<Declaration> found = dependencies(module, {last});
  EXPECT_TRUE(found == module.order);
}

TEST(Budget, ASharePaysItsParentAndCannotExceedIt) {
  Budget whole(100);
  {
    Budget part = whole.share(30);
    part.spend(30);
    EXPECT_THROW(part.spend(1), LimitReached);
  }
  EXPECT_EQ(whole.remaining(), 70);
  EXPECT_EQ(whole.share(1000).remaining(), 70);
}

TEST(Budget, StopsAtItsDeadlineAndMemory) {
  Budget late(unlimited_work, 0, 1000);
  EXPECT_THROW(late.spend(1), LimitReached);
  EXPECT_NO_THROW(late.require_memory(1000, "it"));
  EXPECT_THROW(late.require_memory(1001, "it"), LimitReached);
}

TEST(Budget, PassesItsRunOnToAllThatIsMadeFromIt) {
  gameproof::Run run;
  Budget whole(100, 0, 1000, &run);
  EXPECT_THROW(whole.aside(1000).check(), LimitReached);
  EXPECT_NO_THROW(whole.untimed(1000).spend(1000));
  EXPECT_EQ(whole.spent(), 0);

  run.interrupt();
  EXPECT_THROW(whole.share(1).check(), Interrupted);
  EXPECT_THROW(whole.untimed(1).check(), Interrupted);
  EXPECT_THROW(within_limits([&] { whole.check(); }), Interrupted);
  EXPECT_NO_THROW(Budget().check());
}

TEST(Limited, AShareIsLentAndOnlyItsEndIsCaught) {
  Budget whole(100, Budget::forever, 1000);
  Budget* current = &whole;
  EXPECT_TRUE(within_share(current, 10, [&] { current->spend(10); }));
  EXPECT_FALSE(within_share(current, 10, [&] { current->spend(11); }));
  EXPECT_THROW(within_share(current, 10, [&] { current->require_memory(1001, "it"); }), LimitReached);
  EXPECT_EQ(current, &whole);
  EXPECT_EQ(whole.spent(), 20);
}

TEST(Preconditions, AreCheckedOnlyInTheSanitizedBuild) {
  int evaluations = 0;
  GAMEPROOF_REQUIRE(++evaluations > 0);
  EXPECT_EQ(evaluations, checks_preconditions ? 1 : 0);
  if (checks_preconditions) {
    EXPECT_DEATH(listed({"a", "b"}, 1), "most >= 2");
  }
}

TEST(Operators, EachHasItsOwnRow) {
  EXPECT_EQ(operator_of(Op::Legal).name, "legal");
  for (const Operator& row : operators()) {
    EXPECT_EQ(&operator_of(row.op), &row) << row.name;
    EXPECT_EQ(row.form == Form::Builtin, row.usage.starts_with(std::string(row.name) + "(")) << row.name;
    EXPECT_LE(row.least_arguments, row.most_arguments) << row.name;
    if (is_comparison(row.op)) {
      EXPECT_NE(opposite(row.op), row.op);
      EXPECT_EQ(opposite(opposite(row.op)), row.op);
    }
  }
}

TEST(Text, ListsAndCounts) {
  EXPECT_EQ(listed({"a"}), "a");
  EXPECT_EQ(listed({"a", "b", "c"}, 3), "a, b and c");
  EXPECT_EQ(listed({"a", "b", "c", "d"}, 3), "a, b and 2 more");
  EXPECT_EQ(counted(1, "move") + counted(0, "move"), "1 move0 moves");
}

TEST(Text, NothingPrintableControlsATerminal) {
  EXPECT_EQ(printable("mis\u00e8re \U0001F3B2"), "mis\u00e8re \U0001F3B2");
  EXPECT_EQ(printable("a\nb\033[2J\u009b"), R"(a\nb\x1b[2J\u009b)");
  EXPECT_EQ(printable("\xff\xc0\x80\xed\xa0\x80\xe2\x82"), R"(\xff\xc0\x80\xed\xa0\x80\xe2\x82)");
}

}  // namespace
}  // namespace gameproof
