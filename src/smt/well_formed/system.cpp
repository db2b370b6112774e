// Reading the transitions and the sites off the rules.
#include "smt/well_formed/system.hpp"

#include <algorithm>
#include <span>

namespace gameproof::smt {
namespace {

/// That the move's target is a position, or that each of its heaps is.
Term has_admitted_target(Theory& theory, GameId game, const Move& move, const Terms& scope) {
  return theory.store().any(mapped(branches(move), [&](const Branch& branch) {
    Terms conditions = theory.translate(branch.guards, scope);
    for (const Terms& part : theory.translate_target(game, *branch.target, scope)) {
      conditions.push_back(theory.admits(theory.module().games[game], part));
    }
    return theory.store().all(conditions);
  }));
}

}  // namespace

System::System(Workspace& workspace, Declaration declaration)
    : workspace_(workspace),
      declaration_(declaration),
      wording_(workspace.theory.module(), declaration),
      state_(workspace.theory.constants(head().variables)) {
  is_game() ? read_game(declaration.index) : read_definition(declaration.index);
}

std::optional<std::size_t> System::mover_place() const {
  if (!is_game()) return std::nullopt;
  const Game& game = theory().module().games[declaration_.index];
  return game.players.empty() ? std::nullopt : std::optional(mover_slot(game));
}

Terms System::unknowns_for(const Terms& variables) {
  Terms found;
  for (const Term variable : variables) {
    std::string key = variable->name;
    while (unknowns_.contains(key) && std::ranges::count(found, unknowns_[key]) > 0) key += '\'';
    if (!unknowns_.contains(key)) unknowns_[key] = store().constant(variable->name);
    found.push_back(unknowns_[key]);
  }
  return found;
}

void System::make_sites_ground() {
  for (Site& site : sites_) {
    const Terms unknowns = unknowns_for(site.variables);
    site.is_reached = substitute(site.is_reached, site.variables, unknowns);
    site.is_defined = substitute(site.is_defined, site.variables, unknowns);
    site.args = substitute(site.args, site.variables, unknowns);
    site.variables = unknowns;
  }
}

void System::read_game(GameId id) {
  const Game& game = theory().module().games[id];
  const Term is_position = theory().admits(game, state_);
  for (const Step& step : theory().steps(id, state_)) {
    const Terms unknowns = unknowns_for(step.variables);
    const auto ground = [&](const auto& terms) { return substitute(terms, step.variables, unknowns); };
    const Move& move = game.moves[step.move];
    const Term condition = is_position && ground(step.is_legal);
    const Terms scores = move.score ? Terms{ground(step.score)} : Terms{};
    for (const Terms& part : step.parts) {
      transitions_.push_back({&move, move.span, ground(step.parameters), unknowns, condition, ground(part), scores});
    }
  }

  sites_ = sites_of(theory(), game, nullptr, state_);
  Term goes_on = is_position;
  for (const ExprPtr& ending : ending_conditions(game)) {
    add_sites(theory(), *ending, state_, goes_on, sites_);
    goes_on = goes_on && !theory().translate(*ending, state_);
  }
  for (const Move& move : game.moves) {
    const Terms parameters = theory().variables(move.variables);
    const Terms scope = concatenated(state_, parameters);
    const std::size_t first = sites_.size();
    const Term is_tried = goes_on && theory().in_range(move.variables, parameters);
    add_sites(theory(), *move.where, scope, is_tried, sites_);
    const Term is_allowed = is_tried && theory().translate(*move.where, scope);
    add_sites(theory(), *move.target, scope, is_allowed, sites_);
    if (move.score) {
      add_sites(theory(), *move.score, scope, is_allowed && has_admitted_target(theory(), id, move, scope), sites_);
    }
    for (Site& site : std::span(sites_).subspan(first)) site.variables = concatenated(parameters, site.variables);
  }
  make_sites_ground();
}

void System::read_definition(DefinitionId id) {
  const Definition& definition = theory().module().definitions[id];
  sites_ = sites_of(theory(), definition, definition.body, state_);
  make_sites_ground();
  for (const Site& site : sites_) {
    if (site.expr->op != Op::Call || site.expr->index != id) continue;
    const Term condition = site.is_reached && theory().admits(definition, site.args);
    transitions_.push_back({nullptr, site.expr->span, {}, site.variables, condition, site.args});
  }
}

Problem System::problem(std::string name, Term goal) const {
  Terms others =
      subterms(goal, [&](Term term) { return is_constant(term) && !term->is_truth && !is_among(term, state_); });
  std::ranges::sort(others, older);
  return {std::move(name), concatenated(state_, others), goal};
}

Terms System::failures_to_lower(const Terms& measure) const {
  return mapped(transitions_, [&](const Transition& transition) {
    return transition.condition && !is_smaller(substitute(measure, state_, transition.target), measure, store());
  });
}

bool System::is_impossible(Term goal) const {
  InstantiationLoop loop(workspace_, problem("confirm a fault", goal));
  return loop.run(well_formedness_level) == Conclusion::Impossible &&
         complete(workspace_, {.refutation = loop.refutation()});
}

}  // namespace gameproof::smt
