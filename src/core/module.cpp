#include "core/module.hpp"

#include <algorithm>
#include <set>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/value_kind.hpp"
#include "core/vectors.hpp"

namespace gameproof {
namespace {

template <typename Item>
std::size_t append(std::deque<Item>& items, Item item, Declaration::Kind kind, std::vector<Declaration>& order) {
  order.push_back({kind, items.size()});
  items.push_back(std::move(item));
  return items.size() - 1;
}

void collect_branches(const ExprPtr& target, Exprs& guards, std::vector<Branch>& found) {
  if (target->op != Op::If) {
    found.push_back({guards, target});
    return;
  }
  guards.push_back(target->args[0]);
  collect_branches(target->args[1], guards, found);
  guards.back() = make(Op::Not, {target->args[0]}, target->args[0]->span);
  collect_branches(target->args[2], guards, found);
  guards.pop_back();
}

}  // namespace

bool is_several_heaps(const Expr& node) { return node.op == Op::Heaps || node.op == Op::HeapList; }

bool itself_needs_lists(const Module& module, Declaration declaration) {
  if (has_list(module.head(declaration).variables)) return true;
  if (declaration.kind == Declaration::Kind::Game) {
    const Game& game = module.games[declaration.index];
    if (game.is_misere && splits_heaps(game)) return true;
    if (std::ranges::any_of(game.moves, has_list, &Move::variables)) return true;
  }
  const auto is_misere_sum = [&](const Expr& node) {
    return value_asked_by(node.op) && module.games[node.index].is_misere && is_several_heaps(*node.args[0]);
  };
  return std::ranges::any_of(expressions(module, declaration), [&](const ExprPtr& expr) {
    return mentions_list(*expr) || contains(*expr, is_misere_sum);
  });
}

DefinitionId Module::add(Definition definition) {
  return append(definitions, std::move(definition), Declaration::Kind::Definition, order);
}
GameId Module::add(Game game) { return append(games, std::move(game), Declaration::Kind::Game, order); }
ClaimId Module::add(Claim claim) { return append(claims, std::move(claim), Declaration::Kind::Claim, order); }

const Head& Module::head(Declaration declaration) const {
  if (declaration.kind == Declaration::Kind::Definition) return definitions[declaration.index];
  if (declaration.kind == Declaration::Kind::Game) return games[declaration.index];
  return claims[declaration.index];
}

bool Module::is_declared(Declaration declaration) const {
  if (!written) return true;
  if (declaration.kind == Declaration::Kind::Definition) return declaration.index < written->definitions.size();
  if (declaration.kind == Declaration::Kind::Game) return declaration.index < written->games.size();
  return declaration.index < written->claims.size();
}

std::string_view to_string(ClaimKind kind) {
  switch (kind) {
    case ClaimKind::Lemma: return "lemma";
    case ClaimKind::Theorem: return "theorem";
    case ClaimKind::Conjecture: return "conjecture";
    case ClaimKind::Fallacy: return "fallacy";
  }
  return {};
}

std::string describe(const std::vector<Variable>& variables, const Values& values) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < variables.size() && i < values.size(); ++i) {
    parts.push_back(variables[i].name + " = " + values[i].to_string());
  }
  return joined(parts);
}

std::vector<Branch> branches(const Move& move) {
  std::vector<Branch> found;
  Exprs guards;
  collect_branches(move.target, guards, found);
  return found;
}

bool splits_heaps(const Game& game) {
  return std::ranges::any_of(game.moves, [](const Move& move) { return contains(*move.target, is_several_heaps); });
}

bool admits_sums(const Game& game) {
  return game.players.empty() && !game.allows_endless_play && !has_named_endings(game);
}

bool has_draws(const Game& game) {
  const auto is_draw = [](const Ending& ending) { return ending.outcome == Outcome::Draw; };
  return game.allows_endless_play || std::ranges::any_of(game.endings, is_draw);
}

bool has_scores(const Game& game) {
  return std::ranges::any_of(game.moves, [](const Move& move) { return move.score != nullptr; });
}

bool has_named_endings(const Game& game) {
  return std::ranges::any_of(game.endings, [](const Ending& ending) { return ending.outcome.has_value(); });
}

Outcome outcome_without_move(const Game& game) { return game.is_misere ? Outcome::Win : Outcome::Loss; }

Outcome outcome_at(const Game& game, const Ending& ending) {
  GAMEPROOF_REQUIRE(!ending.winner);
  return ending.outcome.value_or(outcome_without_move(game));
}

Exprs ending_conditions(const Game& game) { return mapped(game.endings, &Ending::condition); }

bool is_one_heap_game(const Game& game) {
  return admits_sums(game) && game.variables.size() == game.givens.size() + 1 && !game.variables.back().is_list;
}

bool has_list(const std::vector<Variable>& variables) { return std::ranges::any_of(variables, &Variable::is_list); }

Exprs expressions(const Module& module, Declaration declaration) {
  Exprs all = {module.head(declaration).where};
  const auto add_all = [&](const Exprs& more) { all.insert(all.end(), more.begin(), more.end()); };
  if (declaration.kind == Declaration::Kind::Definition) {
    const Definition& definition = module.definitions[declaration.index];
    add_all(definition.decreases);
    if (definition.body) all.push_back(definition.body);
  } else if (declaration.kind == Declaration::Kind::Game) {
    const Game& game = module.games[declaration.index];
    add_all(ending_conditions(game));
    add_all(game.decreases);
    for (const Move& move : game.moves) {
      add_all({move.where, move.target});
      if (move.score) all.push_back(move.score);
    }
  } else {
    all.push_back(module.claims[declaration.index].body);
  }
  return all;
}

std::vector<Declaration> used_directly(const Exprs& roots) {
  std::set<Declaration> used;
  for (const ExprPtr& root : roots) {
    for_each_node(*root, [&](const Expr& node) {
      if (node.op == Op::Call) used.insert({Declaration::Kind::Definition, node.index});
      if (is_game_query(node.op)) used.insert({Declaration::Kind::Game, node.index});
    });
  }
  return {used.begin(), used.end()};
}

std::vector<Declaration> dependencies(const Module& module, const Exprs& roots) {
  struct Frame {
    Declaration declaration;
    std::vector<Declaration> uses;
    std::size_t visited = 0;

    bool is_done() const { return visited == uses.size(); }
  };
  std::vector<Declaration> finished;
  std::set<Declaration> seen;
  std::vector<Frame> stack = {{{}, used_directly(roots)}};
  while (stack.size() > 1 || !stack.back().is_done()) {
    if (stack.back().is_done()) {
      finished.push_back(stack.back().declaration);
      stack.pop_back();
      continue;
    }
    const Declaration next = stack.back().uses[stack.back().visited++];
    if (seen.insert(next).second) stack.push_back({next, used_directly(expressions(module, next))});
  }
  return finished;
}

bool needs_lists(const Module& module, Declaration declaration) {
  const auto needs = [&](Declaration used) { return itself_needs_lists(module, used); };
  return needs(declaration) || std::ranges::any_of(dependencies(module, expressions(module, declaration)), needs);
}

}  // namespace gameproof
