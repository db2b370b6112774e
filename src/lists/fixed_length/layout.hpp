// How variables become integer coordinates: a list of fixed length has one for each member.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof::lists::fixed {

/// What becomes of one variable.
struct Room {
  std::optional<std::size_t> length;  // Of a list.
  /// The list may be shorter. Its length is then a coordinate, before the members, and those beyond it are 0.
  bool is_padded = false;
  std::optional<Integer> value;  // Of a given that is known, and so needs no coordinate.

  std::size_t coordinates() const { return value ? 0 : length.value_or(1) + (is_padded ? 1 : 0); }
  friend auto operator<=>(const Room&, const Room&) = default;
};

/// A room for each variable of a declaration.
using Layout = std::vector<Room>;

/// Named `n`, `len(h)`, `h[0]`, `h[1]`, ...
std::vector<Variable> coordinates_of(const std::vector<Variable>& variables, const Layout& layout);
/// The head with coordinates for variables, and no `where` yet.
Head expanded_head(const Head& head, const Layout& layout);
/// The values of the variables at these coordinates.
Values gathered(const Layout& layout, const Values& coordinates);
/// Requires values that fit the layout.
Values spread(const Layout& layout, const Values& values);
/// An expression in the coordinates as one in the variables. Requires that no list is padded.
ExprPtr restored(const ExprPtr& expr, const std::vector<Variable>& variables, const Layout& layout);

/// 0 if there is no list.
std::size_t longest_list(const Layout& layout);
/// "len(h) == 3 and k == 2"; empty if there is nothing to say.
std::string describe(const std::vector<Variable>& variables, const Layout& layout);

}  // namespace gameproof::lists::fixed
