// Long lists in messages and reports. All of them are cut in the one way that is written here.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "core/list.hpp"
#include "core/module.hpp"

namespace gameproof::evaluator {

inline constexpr std::size_t longest_whole_list = 40;
/// In a longer one, a reader does not spot the member that differs.
inline constexpr std::size_t longest_glanced_list = 8;

bool is_longer_than(const Integer& value, std::size_t length);

/// A row of items, where `item` gives the text of one place. A long row is told by its runs, as in
/// "0 (20 times), 1, 0 (24 times)", and one of too many runs by its ends: "1, 2, ... 96 more ..., 99, 100".
std::string abridged_row(std::size_t length, std::string_view separator,
                         const std::function<std::string(std::size_t)>& item);
/// A number, or a list as such a row.
std::string abridged(const Integer& value);
/// "3", "(1, 2)" or "[1, 2]".
std::string abridged_position(const Values& position);

/// How many members the lists have in common at their start.
std::size_t common_start(const List& a, const List& b);
/// What a move changes in a position: "3 -> 1 at index 70", or "3 -> 1 at index 70 in h and 5 -> 2 in limit".
std::string describe_change(const Game& game, const Values& before, const Values& after);

}  // namespace gameproof::evaluator
