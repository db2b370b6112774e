#include "core/hint_terms.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof {

Exprs terms_of(const Hints& hints) {
  Exprs terms = flattened(mapped(hints.lemmas, &LemmaHint::arguments));
  for (const Strategy& strategy : hints.strategies) {
    terms = concatenated(std::move(terms), flattened(mapped(strategy.moves, &MoveHint::parameters)));
  }
  return concatenated(std::move(terms), hints.witnesses);
}

void replace_terms(Hints& hints, const std::function<ExprPtr(const ExprPtr&)>& replacement) {
  for (LemmaHint& lemma : hints.lemmas) lemma.arguments = mapped(lemma.arguments, replacement);
  for (Strategy& strategy : hints.strategies) {
    for (MoveHint& move : strategy.moves) move.parameters = mapped(move.parameters, replacement);
  }
  hints.witnesses = mapped(hints.witnesses, replacement);
}

Hints with_terms_that(Hints hints, const std::function<bool(const ExprPtr&)>& passes) {
  for (LemmaHint& lemma : hints.lemmas) {
    if (!std::ranges::all_of(lemma.arguments, passes)) lemma.arguments.clear();
  }
  for (Strategy& strategy : hints.strategies) {
    std::erase_if(strategy.moves, [&](const MoveHint& move) { return !std::ranges::all_of(move.parameters, passes); });
  }
  std::erase_if(hints.strategies, [](const Strategy& strategy) { return strategy.moves.empty(); });
  hints.witnesses = filtered(std::move(hints.witnesses), passes);
  return hints;
}

bool is_plain_hint(const Module& module, const Expr& term) {
  return !mentions_list(term) && !contains(term, [&](const Expr& node) {
    if (node.op == Op::Count || node.op == Op::Sum) return true;
    return value_asked_by(node.op) && module.games[node.index].is_misere && is_several_heaps(*node.args[0]);
  });
}

std::vector<Span> places_of(const Hints& hints) {
  const std::vector<Span> of_terms = mapped(terms_of(hints), [](const ExprPtr& term) { return term->span; });
  return flattened<Span>({mapped(hints.lemmas, &LemmaHint::span), mapped(hints.strategies, &Strategy::span), of_terms});
}

bool comes_before_in_file(Span a, Span b) { return std::pair(a.line, a.column) < std::pair(b.line, b.column); }

std::vector<GameId> games_of(const Module& module, const Claim& claim) {
  std::vector<GameId> games;
  for (const Declaration used : dependencies(module, {claim.where, claim.body})) {
    if (used.kind == Declaration::Kind::Game) games.push_back(used.index);
  }
  return games;
}

}  // namespace gameproof
