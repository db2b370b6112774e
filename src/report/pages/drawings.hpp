// Draws tables and lists. Which of them a game gets is decided in game_pictures.cpp.
#pragma once

#include <string>
#include <vector>

#include "evaluator/table.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// Of a table's coordinates.
using Names = std::vector<std::string>;

/// Of one coordinate.
Picture losing_strip(const evaluator::Table& table, const Names& axes);
/// Of a square.
Picture losing_plane(const evaluator::Table& table, const Names& axes);
/// A square for each value of the third coordinate. Any further ones are 0.
Picture losing_slices(const evaluator::Table& table, const Names& axes);

/// Grundy values, lengths or scores, of one coordinate or two.
Picture value_picture(const evaluator::Table& table, const Names& axes);

struct LabelledTable {
  std::string label;
  evaluator::Table table;
};
/// One or more tables of one coordinate and one length, above one another. The caption does not explain the rows.
Picture losing_rows(const std::vector<LabelledTable>& rows, const std::string& axis);

/// One or more short lists of small members, none negative.
Drawing stacks_of_tokens(const std::vector<Values>& lists);

}  // namespace gameproof::report
