// A game's rules, within one box, as the few kinds of move that the fast paths know.
#pragma once

#include <vector>

#include "evaluator/plain/interpreter.hpp"
#include "evaluator/tables/condition.hpp"

namespace gameproof::evaluator::tables {

/// Subtracts one of the offsets, and then any of the periods any number of times.
/// None of them is zero or has a negative coordinate, and each fits in the box. The offsets ascend.
struct Slide {
  Condition guard;
  std::vector<Point> offsets;
  std::vector<Point> periods;
};

/// Why a method cannot take a slide with several periods.
inline constexpr const char* two_free_parameters =
    "a move has two parameters without an upper bound; bound one, or write a move for each";

/// From n to floor((n + addend) / divisor), which is less than n wherever the move is legal.
struct Division {
  Condition guard;
  std::int64_t addend = 0;
  std::int64_t divisor = 2;
};

/// Guards speak of a move's source. That its target is a position goes without saying.
struct Shape {
  Point last;
  Condition position;                // False wherever a coordinate is negative.
  Condition goes_on;                 // No ending holds.
  std::optional<Condition> is_lost;  // The first ending that holds is a loss. Empty if none names its outcome.
  bool is_misere = false;
  std::vector<Slide> slides;
  std::vector<Division> divisions;  // Only with one coordinate.
};

/// Requires a game that splits no heap. Throws Unfit unless every rule has a known shape.
Shape read_shape(Interpreter& interpreter, GameId game, const Point& last);

/// Where some move is legal. Throws Unfit if that takes too long to say.
Condition has_move(const Shape& shape);

/// Whether no coordinate of `offset` exceeds that of `point`.
bool fits(const Point& offset, const Point& point);
/// Takes the first `count` slots to their next values within lowest..highest, in lexicographic order. False at the end.
bool next_tuple(Point& point, const Point& lowest, const Point& highest, std::size_t count);

}  // namespace gameproof::evaluator::tables
