#include "language/closed_term.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/game/term_reader.hpp"
#include "language/source_text.hpp"

namespace gameproof::language {

bool ClosedTerm::holds(const Diagnostic& fault) const {
  const Span place = fault.span;
  const auto is_there = [&](const Expr& node) {
    return node.span.line == place.line && node.span.column == place.column && node.span.length == place.length;
  };
  return place.line == 0 || contains(*expr, is_there);
}

ClosedTerm read_closed_term(const Module& module, std::optional<GameId> game, std::string_view text) {
  ClosedTerm term;
  Reporter reporter(term.diagnostics);
  try {
    term.text = decode(text, reporter);
    if (reporter.errors() == 0) term.expr = read_closed_text(term.text, module, game, reporter);
  } catch (const TooManyErrors&) {
    term.diagnostics.pop_back();
  }
  return term;
}

std::string describe_mistake(const std::vector<Diagnostic>& diagnostics) {
  const Diagnostic& error = *std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  std::string place = error.span.line > 1 ? fmt::format(", line {}", error.span.line) : "";
  if (error.span.line > 0) place += fmt::format(", column {}", error.span.column);
  return fmt::format("the expression{}: {}", place, error.message());
}

}  // namespace gameproof::language
