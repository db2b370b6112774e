#include "automata/games/pinning.hpp"

#include <algorithm>

#include "automata/logic/compiler.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_cases = 32;
constexpr Work visit_work = 50;
constexpr Work node_work = 100;

GivenPart given_at(const Head& head, std::size_t slot) {
  const auto first = std::ranges::find(head.givens, head.givens[slot]);
  return {head.givens[slot], slot - static_cast<std::size_t>(first - head.givens.begin())};
}

/// Whether the arguments from `first` on open with the caller's own variables for the callee's givens.
bool passes_on(const Head& caller, const Head& callee, const Exprs& args, std::size_t first) {
  for (std::size_t i = 0; i < callee.givens.size(); ++i) {
    const Expr& arg = *args[first + i];
    const bool is_given = arg.op == Op::Variable && arg.index < caller.givens.size();
    if (!is_given || given_at(caller, arg.index) != given_at(callee, i)) return false;
  }
  return true;
}

bool passes_on_in_target(const Head& caller, const Game& game, const Expr& target) {
  for (std::size_t first = 0; first < target.args.size(); first += game.variables.size()) {
    if (!passes_on(caller, game, target.args, first)) return false;
  }
  return true;
}

/// Lowering makes this so. Pinning would be unsound for a declaration, added later, that asks about other values.
bool keeps_givens(const Module& module, Declaration declaration) {
  const Head& head = module.head(declaration);
  const auto changes_them = [&](const Expr& node) {
    if (node.op == Op::Call) return !passes_on(head, module.definitions[node.index], node.args, 0);
    const auto keeps = [&](const ExprPtr& part) { return passes_on_in_target(head, module.games[node.index], *part); };
    return is_game_query(node.op) && !std::ranges::all_of(node.args, keeps);
  };
  if (declaration.kind == Declaration::Kind::Game) {
    const Game& game = module.games[declaration.index];
    for (const Move& move : game.moves) {
      const auto keeps = [&](const Branch& branch) { return passes_on_in_target(game, game, *branch.target); };
      if (!std::ranges::all_of(branches(move), keeps)) return false;
    }
  }
  const auto is_faulty = [&](const ExprPtr& expr) { return contains(*expr, changes_them); };
  return std::ranges::none_of(expressions(module, declaration), is_faulty);
}

bool asks_a_game(const Module& module, const ExprPtr& expr) {
  return std::ranges::count(dependencies(module, {expr}), Declaration::Kind::Game, &Declaration::kind) > 0;
}

/// Holds all the values at which the `where` is true or undefined. It is read as far as the logic allows.
Dfa not_ruled_out(const Claim& claim, const Dfa& domain, const Environment& environment, Compiler& compiler,
                  Theory& theory) {
  Algebra& algebra = theory.algebra;
  Dfa so_far = domain;
  for (const ExprPtr& condition : conjuncts(claim.where)) {
    if (asks_a_game(theory.module, condition) || !so_far->can_give(yes)) break;
    try {
      const Scope::Guard guard(compiler.scope(), so_far, yes);
      so_far = algebra.both(so_far, compiler.truth(*condition, environment));
    } catch (const Unsupported&) {
      break;
    }
  }
  return algebra.negation(algebra.where(so_far, no));
}

/// The values that the variables at `slots` take together in the set, if they are few.
std::optional<std::vector<Values>> few_values(const Dfa& set, const Signature& variables,
                                              const std::vector<std::size_t>& slots, Theory& theory) {
  Algebra& algebra = theory.algebra;
  Tracks hidden;
  for (std::size_t i = 0; i < variables.slots().size(); ++i) {
    const Slot& slot = variables.slots()[i];
    if (is_among(i, slots)) continue;
    hidden.push_back(slot.track);
    if (slot.is_signed) hidden.push_back(slot.track + 1);
  }
  Dfa shadow = algebra.exists(hidden, {set});
  for (const Track track : hidden) shadow = algebra.both(shadow, theory.atoms.track_equals(track, 0));
  const std::optional<std::vector<Values>> members = variables.members(shadow, most_cases, algebra, theory.atoms);
  if (!members) return std::nullopt;
  return mapped(*members, [&](const Values& tracks) { return variables.gather(tracks, algebra.budget()); });
}

class Pinner {
 public:
  Pinner(const Head& head, const Pins& pins, Budget& budget) : budget_(budget) {
    for (std::size_t slot = 0; slot < head.givens.size(); ++slot) {
      const Variable& variable = head.variables[slot];
      const auto pin = pins.find(given_at(head, slot));
      values_.push_back(pin == pins.end() ? make_reference(slot, variable) : make_number(pin->second));
      if (pin != pins.end()) demands_.push_back(make(Op::Equal, {make_reference(slot, variable), values_.back()}));
    }
  }

  void replace(ExprPtr& expr) const {
    budget_.spend(visit_work);
    if (!expr || demands_.empty()) return;
    for_each_node(*expr, [&](const Expr& /*node*/) { budget_.spend(node_work); });
    expr = substitute(expr, values_, values_.size());
  }

  void restrict(Head& head) const {
    replace(head.where);
    if (!demands_.empty()) head.where = make(Op::And, concatenated(demands_, conjuncts(head.where)));
  }

 private:
  Budget& budget_;
  Exprs values_;
  Exprs demands_;
};

}  // namespace

bool may_be_pinned(const Module& module, ClaimId claim) {
  const Declaration declaration = {Declaration::Kind::Claim, claim};
  const auto keeps = [&](Declaration used) { return keeps_givens(module, used); };
  return keeps(declaration) && std::ranges::all_of(dependencies(module, expressions(module, declaration)), keeps);
}

std::vector<Pins> pins_of(ClaimId claim, Theory& theory) {
  const Module& module = theory.module;
  if (!may_be_pinned(module, claim)) return {};
  const Claim& stated = module.claims[claim];
  Compiler compiler(theory, false);
  Environment environment;
  const Signature variables = compiler.declare(stated.variables, {}, environment);
  const Dfa possible = not_ruled_out(stated, variables.domain(), environment, compiler, theory);

  std::vector<std::size_t> slots;
  std::vector<Values> points;
  for (std::size_t slot = 0; slot < stated.givens.size(); ++slot) {
    if (std::optional<std::vector<Values>> few = few_values(possible, variables, concatenated(slots, {slot}), theory)) {
      slots.push_back(slot);
      points = std::move(*few);
    }
  }
  std::ranges::sort(points);
  return mapped(points, [&](const Values& point) {
    Pins pins;
    for (const std::size_t slot : slots) pins[given_at(stated, slot)] = point[slot];
    return pins;
  });
}

GivenCase case_of(const Pins& pins, const Claim& claim) {
  GivenCase found;
  for (std::size_t slot = 0; slot < claim.givens.size(); ++slot) {
    const auto pin = pins.find(given_at(claim, slot));
    if (pin == pins.end()) continue;
    found.givens.push_back(claim.variables[slot]);
    found.values.push_back(pin->second);
  }
  return found;
}

void PinnedModule::catch_up(const Module& original, const Pins& pins, Budget& budget) {
  while (module_.definitions.size() < original.definitions.size()) {
    Definition definition = original.definitions[module_.definitions.size()];
    const Pinner pinner(definition, pins, budget);
    pinner.restrict(definition);
    pinner.replace(definition.body);
    module_.add(std::move(definition));
  }
  while (module_.games.size() < original.games.size()) {
    Game game = original.games[module_.games.size()];
    const Pinner pinner(game, pins, budget);
    pinner.restrict(game);
    for (Ending& ending : game.endings) pinner.replace(ending.condition);
    for (Move& move : game.moves) {
      pinner.replace(move.where);
      pinner.replace(move.target);
      pinner.replace(move.score);
    }
    module_.add(std::move(game));
  }
  while (module_.claims.size() < original.claims.size()) {
    Claim claim = original.claims[module_.claims.size()];
    const Pinner pinner(claim, pins, budget);
    pinner.restrict(claim);
    pinner.replace(claim.body);
    claim.hints = {};
    module_.add(std::move(claim));
  }
}

}  // namespace gameproof::automata
