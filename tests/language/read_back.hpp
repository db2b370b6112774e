// The print-and-read-back check, which the unit tests and the fuzz targets share.
#pragma once

#include <algorithm>
#include <string>

#include "core/hint_terms.hpp"
#include "language/printer.hpp"
#include "language/reader.hpp"

namespace gameproof::testing {

inline bool same_ranges(const Variable& a, const Variable& b) {
  return a.is_signed == b.is_signed && a.is_list == b.is_list;
}

inline bool same_heads(const Head& a, const Head& b) {
  return a.name == b.name && a.documentation == b.documentation && a.givens == b.givens &&
         std::ranges::equal(a.variables, b.variables, same_ranges);
}

inline bool same_automata(const DigitAutomaton& a, const DigitAutomaton& b) {
  const auto same_edges = [](const DigitAutomaton::Edge& x, const DigitAutomaton::Edge& y) {
    return x.digits == y.digits && x.target == y.target;
  };
  return a.numeration == b.numeration &&
         std::ranges::equal(a.states, b.states, [&](const DigitAutomaton::State& x, const DigitAutomaton::State& y) {
           return x.output == y.output && std::ranges::equal(x.edges, y.edges, same_edges);
         });
}

inline bool same_games(const Game& a, const Game& b) {
  const auto same_endings = [](const Ending& x, const Ending& y) {
    return x.outcome == y.outcome && x.winner == y.winner;
  };
  const auto same_moves = [](const Move& x, const Move& y) {
    return same_heads(x, y) && x.player == y.player && !x.score == !y.score;
  };
  return a.is_misere == b.is_misere && a.allows_endless_play == b.allows_endless_play && a.players == b.players &&
         a.extends == b.extends && std::ranges::equal(a.endings, b.endings, same_endings) &&
         std::ranges::equal(a.moves, b.moves, same_moves);
}

inline bool same_terms(const Exprs& a, const Exprs& b) {
  return std::ranges::equal(a, b, [](const ExprPtr& x, const ExprPtr& y) { return same(*x, *y); });
}

inline bool same_hints(const Hints& a, const Hints& b) {
  const auto same_moves = [](const MoveHint& x, const MoveHint& y) { return x.game == y.game && x.move == y.move; };
  const auto same_strategies = [&](const Strategy& x, const Strategy& y) {
    return x.value.has_value() == y.value.has_value() && std::ranges::equal(x.moves, y.moves, same_moves);
  };
  return std::ranges::equal(a.lemmas, b.lemmas, {}, &LemmaHint::claim, &LemmaHint::claim) &&
         std::ranges::equal(a.strategies, b.strategies, same_strategies) && same_terms(terms_of(a), terms_of(b));
}

/// All but the expressions.
inline bool same_outline(const Module& a, const Module& b, Declaration declaration) {
  const std::size_t i = declaration.index;
  if (!same_heads(a.head(declaration), b.head(declaration))) return false;
  if (declaration.kind == Declaration::Kind::Claim)
    return a.claims[i].kind == b.claims[i].kind && same_hints(a.claims[i].hints, b.claims[i].hints);
  if (declaration.kind == Declaration::Kind::Game) return same_games(a.games[i], b.games[i]);
  const Definition& x = a.definitions[i];
  const Definition& y = b.definitions[i];
  if (x.given.has_value() != y.given.has_value()) return false;
  if (x.given && (x.given->continues != y.given->continues || !same_ranges(x.given->range, y.given->range)))
    return false;
  return x.type == y.type && x.is_const == y.is_const && x.is_player == y.is_player &&
         x.is_recursive == y.is_recursive &&
         (x.automaton && y.automaton ? same_automata(*x.automaton, *y.automaton) : !x.automaton && !y.automaton);
}

inline bool same_expressions(const Module& a, const Module& b, Declaration declaration) {
  return same_terms(expressions(a, declaration), expressions(b, declaration));
}

/// Empty if the text of a module that was read gives the same module, as written and as lowered; otherwise the fault.
inline std::string read_back_fault(const Module& module) {
  const std::string text = language::print(module);
  const language::Document again = language::read_text(text);
  for (const Diagnostic& diagnostic : again.diagnostics) {
    const auto says = [&](const char* part) { return diagnostic.cause.find(part) != std::string::npos; };
    const bool was_so_written = says("is never used") || says("places start at 0") || says("depends on the given");
    if (!was_so_written) return language::render(diagnostic, "printed", again.text) + text;
  }
  if (again.module.order != module.order) return "the declarations changed:\n" + text;
  for (const Declaration declaration : module.order) {
    const bool is_same = same_outline(module, again.module, declaration) &&
                         same_expressions(module, again.module, declaration) &&
                         same_outline(*module.written, *again.module.written, declaration) &&
                         same_expressions(*module.written, *again.module.written, declaration);
    if (!is_same) return module.head(declaration).name + " changed:\n" + text;
  }
  return {};
}

}  // namespace gameproof::testing
