#include "lists/fixed_length/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "core/text.hpp"

namespace gameproof::lists::fixed {

std::vector<Variable> coordinates_of(const std::vector<Variable>& variables, const Layout& layout) {
  std::vector<Variable> coordinates;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Variable& variable = variables[i];
    const Room& room = layout[i];
    if (room.value) continue;
    if (!room.length) coordinates.push_back(variable);
    // Lemma pages know a padded list by this name.
    if (room.is_padded) coordinates.push_back({fmt::format("len({})", variable.name)});
    for (std::size_t place = 0; place < room.length.value_or(0); ++place) {
      coordinates.push_back({fmt::format("{}[{}]", variable.name, place), variable.is_signed});
    }
  }
  return coordinates;
}

Head expanded_head(const Head& head, const Layout& layout) {
  Head expanded = {.name = head.name, .variables = coordinates_of(head.variables, layout), .span = head.span};
  for (std::size_t i = 0; i < head.givens.size(); ++i) {
    expanded.givens.insert(expanded.givens.end(), layout[i].coordinates(), head.givens[i]);
  }
  return expanded;
}

Values gathered(const Layout& layout, const Values& coordinates) {
  Values values;
  auto next = coordinates.begin();
  for (const Room& room : layout) {
    if (room.value) {
      values.push_back(*room.value);
    } else if (!room.length) {
      values.push_back(*next);
    } else {
      const auto first = room.is_padded ? next + 1 : next;
      const Integer length = room.is_padded ? std::min(*next, Integer(*room.length)) : Integer(*room.length);
      values.push_back(List(Values(first, first + length.small())).boxed());
    }
    next += static_cast<std::ptrdiff_t>(room.coordinates());
  }
  return values;
}

Values spread(const Layout& layout, const Values& values) {
  Values coordinates;
  for (std::size_t i = 0; i < layout.size(); ++i) {
    if (layout[i].value) continue;
    if (!layout[i].length) {
      coordinates.push_back(values[i]);
      continue;
    }
    const List list = List::unboxed(values[i]);
    const std::size_t end = coordinates.size() + layout[i].coordinates();
    if (layout[i].is_padded) coordinates.emplace_back(list.length());
    coordinates.insert(coordinates.end(), list.begin(), list.end());
    coordinates.resize(end);
  }
  return coordinates;
}

ExprPtr restored(const ExprPtr& expr, const std::vector<Variable>& variables, const Layout& layout) {
  Exprs terms;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Room& room = layout[i];
    GAMEPROOF_REQUIRE(!room.is_padded);
    if (room.value) continue;
    const ExprPtr variable = make_reference(i, variables[i]);
    if (!room.length) terms.push_back(variable);
    for (std::size_t place = 0; place < room.length.value_or(0); ++place) {
      terms.push_back(make(Op::Index, {variable, make_number(place)}));
    }
  }
  return substitute(expr, terms, variables.size());
}

std::size_t longest_list(const Layout& layout) {
  std::size_t longest = 0;
  for (const Room& room : layout) longest = std::max(longest, room.length.value_or(0));
  return longest;
}

std::string describe(const std::vector<Variable>& variables, const Layout& layout) {
  std::vector<std::string> conditions;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Room& room = layout[i];
    if (room.value) {
      conditions.push_back(fmt::format("{} == {}", variables[i].name, room.value->to_string()));
    } else if (room.length) {
      conditions.push_back(fmt::format("len({}) {} {}", variables[i].name, room.is_padded ? "<=" : "==", *room.length));
    }
  }
  return joined(conditions, " and ");
}

}  // namespace gameproof::lists::fixed
