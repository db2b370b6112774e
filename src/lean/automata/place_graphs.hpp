// The graphs of the functions whose value is one place: `least_fib`, `k ^ ctz` and `k ^ digit_count`.
#pragma once

#include <functional>
#include <string_view>

#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

/// The twin of `placeMachine` in Places.lean.
struct PlaceGraph {
  ExprPtr function;  // Of slot 0.
  std::function<bool(bool is_zero, bool ends_in_zero)> restarts;
  bool is_zero_at_zero = false;
  std::string_view theorem;
  std::string_view module;
};

/// For `function(argument) == result`.
Match match_of(Steps& steps, const PlaceGraph& graph, const ExprPtr& argument, const ExprPtr& result);

}  // namespace gameproof::lean::machines
