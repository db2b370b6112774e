// The storage of tables, and the search for positions in a box.
#include "evaluator/table.hpp"

#include <gtest/gtest.h>

#include "evaluator/region.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator::tables {
namespace {

using Box = std::vector<std::uint64_t>;

TEST(Table, KeepsOneBitForACellUntilPositionsHaveAGap) {
  Table table({.last = {99, 999}}, Budget());
  EXPECT_EQ(table.strides(), (Box{1000, 1}));
  const std::size_t one_plane = table.bytes();
  for (const std::uint64_t cell : {70, 71, 69}) table.set(cell, cell % 2);
  EXPECT_EQ(table.bytes(), one_plane);
  table.set(500, 0);
  EXPECT_EQ(table.bytes(), 2 * one_plane);

  Box positions;
  for (auto cell = table.next_position(0); cell < table.cells(); cell = table.next_position(cell + 1)) {
    positions.push_back(cell);
  }
  EXPECT_EQ(positions, (Box{69, 70, 71, 500}));
  EXPECT_EQ(table.next_losing(71), 500U);
  EXPECT_EQ(table.count_losing(), 2U);
}

TEST(Table, WidensGrundyValuesWithoutLosingAny) {
  const std::vector<std::uint32_t> values = {0, 255, 256, 7, 65535, 65536, 4'000'000'000};
  Table table({.kind = ValueKind::Grundy, .last = {values.size() - 1}}, Budget());
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    table.set(cell, values[cell]);
    for (std::size_t earlier = 0; earlier <= cell; ++earlier) EXPECT_EQ(table.grundy(earlier), values[earlier]);
  }
}

TEST(Table, RefusesWhatDoesNotFitAndNamesTheSize) {
  const Budget budget(unlimited_work, 1e8, 200'000);
  try {
    const Table table({.last = {999'999'999}}, budget);
    FAIL();
  } catch (const LimitReached& stop) {
    EXPECT_NE(std::string(stop.what()).find("125 MB"), std::string::npos) << stop.what();
  }
  EXPECT_THROW(Table({.last = Box(4, UINT32_MAX)}, budget), LimitReached);
  Table table({.last = {999'999}}, budget);
  table.set(0, 0);
  EXPECT_THROW(table.set(2, 0), LimitReached);
}

TEST(Region, ShrinksTheBoxToThePositions) {
  const Module module = testing::read_module("game g(a, b, c) where a + 2 * b <= 9 and is_prime(c) { }");
  Budget budget;
  EXPECT_EQ(Region(module, module.games[0], 100, budget).last(), (Box{9, 4, 100}));
  EXPECT_THROW(Region(module, module.games[0], power(10, 30), budget), LimitReached);
}

TEST(Region, KeepsTheCellsWhereTheConditionMayBeUndefined) {
  const Module module = testing::read_module("game g(n) where 5 % (n - 50) >= 0 and n <= 9 { }");
  Budget budget;
  EXPECT_EQ(Region(module, module.games[0], 100, budget).last(), Box{100});
}

TEST(Region, ListsFewPositionsOfALargeBox) {
  const Module module =
      testing::read_module("game band(a, b) where a <= b <= a + 1 { }  game half(a, b) where a <= b { }");
  Budget budget;
  EXPECT_FALSE(Region(module, module.games[1], 9999, budget).count_if_sparse(budget));
  const Region band(module, module.games[0], 9999, budget);
  EXPECT_EQ(band.count_if_sparse(budget), 19'999U);
  std::int64_t count = 0;
  band.for_each_candidate(budget, [&](const Point& point) {
    EXPECT_EQ(point, (Point{count / 2, (count + 1) / 2}));
    ++count;
  });
  EXPECT_EQ(count, 19'999);
}

}  // namespace
}  // namespace gameproof::evaluator::tables
