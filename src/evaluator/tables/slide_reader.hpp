// Works out what a move subtracts, when that does not depend on the position.
#pragma once

#include <vector>

#include "evaluator/tables/shape.hpp"
#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator::tables {

/// `guard` and `target` come from `reader`, whose variables are the coordinates and then the parameters.
/// Positions lie at or above `least`, and the box ends at `last`. Throws Unfit if the move is no slide.
Slide read_slide(TermReader& reader, const Condition& guard, const std::vector<WordLinear>& target, const Point& least,
                 const Point& last, Budget& budget);

}  // namespace gameproof::evaluator::tables
