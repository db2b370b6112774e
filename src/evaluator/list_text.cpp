#include "evaluator/list_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t shortest_run = 4;

std::string stretch_text(const List& stretch) {
  return stretch.length() == 1 ? stretch[0].to_string() : abridged(stretch.boxed());
}

/// The shortest stretch outside which the lists agree.
std::string list_change_text(const List& before, const List& after) {
  const std::size_t shorter = std::min(before.length(), after.length());
  const std::size_t head = common_start(before, after);
  std::size_t tail = 0;
  while (head + tail < shorter && before[before.length() - 1 - tail] == after[after.length() - 1 - tail]) ++tail;
  return fmt::format("{} -> {} at index {}", stretch_text(before.slice(head, before.length() - head - tail)),
                     stretch_text(after.slice(head, after.length() - head - tail)), head);
}

}  // namespace

bool is_longer_than(const Integer& value, std::size_t length) {
  return value.is_list() && List::unboxed(value).length() > length;
}

std::string abridged_row(std::size_t length, std::string_view separator,
                         const std::function<std::string(std::size_t)>& item) {
  std::vector<std::string> items;
  std::size_t place = 0;
  while (place < length && items.size() < longest_whole_list) {
    const std::string text = item(place);
    std::size_t run = 1;
    while (length > longest_whole_list && place + run < length && item(place + run) == text) ++run;
    if (run < shortest_run) run = 1;
    items.push_back(run == 1 ? text : fmt::format("{} ({} times)", text, run));
    place += run;
  }
  if (place < length) {
    items = {item(0), item(1), fmt::format("... {} more ...", length - 4), item(length - 2), item(length - 1)};
  }
  return joined(items, separator);
}

std::string abridged(const Integer& value) {
  if (!value.is_list()) return value.to_string();
  const List list = List::unboxed(value);
  return "[" + abridged_row(list.length(), ", ", [&](std::size_t place) { return list[place].to_string(); }) + "]";
}

std::string abridged_position(const Values& position) {
  const std::string text = joined(mapped(position, abridged));
  return position.size() == 1 ? text : "(" + text + ")";
}

std::size_t common_start(const List& a, const List& b) {
  return static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

std::string describe_change(const Game& game, const Values& before, const Values& after) {
  const std::size_t first = first_coordinate(game);
  const bool has_one_coordinate = game.variables.size() == first + 1;
  std::vector<std::string> changes;
  for (std::size_t i = first; i < game.variables.size(); ++i) {
    if (before[i] == after[i]) continue;
    const std::string change = before[i].is_list()
                                   ? list_change_text(List::unboxed(before[i]), List::unboxed(after[i]))
                                   : fmt::format("{} -> {}", before[i].to_string(), after[i].to_string());
    changes.push_back(has_one_coordinate ? change : fmt::format("{} in {}", change, game.variables[i].name));
  }
  return changes.empty() ? "no change" : listed(changes);
}

}  // namespace gameproof::evaluator
