#include "language/lowering/pass.hpp"
#include "core/hint_terms.hpp"
#include "core/vectors.hpp"

#include <algorithm>
#include <memory>

namespace gameproof::language {

ExprPtr lowered_from(Expr node, const ExprPtr& source) {
  node.written = source->written ? ExprPtr(source->written) : source;
  return std::make_shared<const Expr>(std::move(node));
}

const Definition* open_given_in(const Module& module, const ExprPtr& term) {
  for (const Declaration used : dependencies(module, {term})) {
    const bool is_open = used.kind == Declaration::Kind::Definition && module.definitions[used.index].is_open_given();
    if (is_open) return &module.definitions[used.index];
  }
  return nullptr;
}

std::size_t widest_scope(const Module& module, Declaration declaration) {
  const std::size_t own = module.head(declaration).variables.size();
  std::size_t widest = own;
  if (declaration.kind == Declaration::Kind::Game) {
    for (const Move& move : module.games[declaration.index].moves) {
      widest = std::max(widest, own + move.variables.size());
    }
  }
  Exprs roots = expressions(module, declaration);
  if (declaration.kind == Declaration::Kind::Claim) {
    const Hints& hints = module.claims[declaration.index].hints;
    roots = concatenated(std::move(roots), terms_of(hints));
    if (std::ranges::any_of(hints.strategies, [](const Strategy& strategy) { return strategy.value.has_value(); })) {
      widest = own + 1;
    }
  }
  for (const ExprPtr& root : roots) {
    for_each_node(*root, [&](const Expr& node) {
      if (!node.bound.empty()) widest = std::max(widest, node.index + node.bound.size());
    });
  }
  return widest;
}

void Rewriter::replace(ExprPtr& root) {
  ExprPtr& result = done_[root];
  if (!result) result = rewrite_(root);
  root = result;
}

void Rewriter::apply(Declaration declaration) {
  switch (declaration.kind) {
    case Declaration::Kind::Definition: {
      Definition& definition = module_.definitions[declaration.index];
      replace(definition.where);
      for (ExprPtr& term : definition.decreases) replace(term);
      if (definition.body) replace(definition.body);
      return;
    }
    case Declaration::Kind::Game: {
      Game& game = module_.games[declaration.index];
      replace(game.where);
      for (Ending& ending : game.endings) replace(ending.condition);
      for (ExprPtr& term : game.decreases) replace(term);
      for (Move& move : game.moves) {
        replace(move.where);
        replace(move.target);
        if (move.score) replace(move.score);
      }
      return;
    }
    case Declaration::Kind::Claim:
      replace(module_.claims[declaration.index].where);
      replace(module_.claims[declaration.index].body);
      replace_terms(module_.claims[declaration.index].hints, [&](ExprPtr term) {
        replace(term);
        return term;
      });
      return;
  }
}

}  // namespace gameproof::language
