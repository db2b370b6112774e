// Works out what a move subtracts, when that does not depend on the position.
#pragma once

#include <vector>

#include "evaluator/tables/shape.hpp"
#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator::tables {

/// `guard` and `target` come from `reader`, whose variables are the coordinates and then the parameters.
/// `shape` gives the positions, which lie at or above `least`, and the box. Throws Unfit if the move is no slide, or if
/// it is better read for each value of a parameter that has few.
Slide read_slide(TermReader& reader, const Condition& guard, const std::vector<WordLinear>& target, const Shape& shape,
                 const Point& least, Budget& budget);

inline bool has_few_values(const WordRange& range) { return range.is_bounded() && range.high - range.low < 32; }

}  // namespace gameproof::evaluator::tables
