// A term without free variables, typed by the user and read against a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"

namespace gameproof::language {

struct ClosedTerm {
  std::string text;  // As decoded. The spans of the term and of the diagnostics point into this.
  ExprPtr expr;      // An integer, a truth value or a list, lowered. Null if there is an error.
  std::vector<Diagnostic> diagnostics;

  /// Whether a fault that was met in evaluating it has its place here, and not in the file.
  bool holds(const Diagnostic& fault) const;
};

/// It may use all that the file declares. A query without a game's name is about `game`, which is a declared one or
/// its copy with other rules of play. Never throws for bad input.
ClosedTerm read_closed_term(const Module& module, std::optional<GameId> game, std::string_view text);
/// The first error among those of a term, with its place, on one line. Requires one.
std::string describe_mistake(const std::vector<Diagnostic>& diagnostics);

}  // namespace gameproof::language
