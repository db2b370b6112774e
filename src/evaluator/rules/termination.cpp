// Shows that most everyday games are well-formed, so that search may cut off without a prover's help. Play ends if
// there is a lexicographic ranking function: measures in an order such that each move lowers one and raises none before
// it. They are chosen greedily among the coordinates, their sum, the `decreases` terms and the bounds of the positions.
#include <algorithm>
#include <functional>

#include "evaluator/rules/descent.hpp"
#include "evaluator/rules/facts.hpp"
#include "evaluator/rules/rulebook.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_facts = 64;
constexpr std::size_t most_cases = 4;

std::vector<Linear> facts_of(const Exprs& conditions) {
  std::vector<Linear> facts;
  for (const ExprPtr& condition : conditions) {
    for (Linear& fact : inequalities(*condition)) facts.push_back(std::move(fact));
    if (facts.size() >= most_facts) break;
  }
  return facts;
}

/// Defined conditions, split at their first disjunction.
std::vector<Conditions> cases_of(Conditions conditions, Analysis& symbolic) {
  conditions.parts = conjuncts(symbolic.simplifier().unfold(make(Op::And, conditions.parts), conditions.end_slot()));
  const auto choice = std::ranges::find_if(
      conditions.parts, [](const ExprPtr& part) { return part->op == Op::Or && part->args.size() <= most_cases; });
  if (choice == conditions.parts.end()) return {conditions};
  std::vector<Conditions> cases;
  for (const ExprPtr& side : (*choice)->args) {
    cases.push_back(conditions);
    for (const ExprPtr& part : conjuncts(side)) cases.back().parts.push_back(part);
  }
  return cases;
}

/// What holds wherever one route can be played.
class Situation {
 public:
  Situation(const Route& route, Facts facts) : route_(&route), facts_(std::move(facts)) {}

  /// Whether the move lowers the measure by `gap` or more, in each heap that it leaves.
  bool lowers(const ExprPtr& measure, int gap) const {
    const Exprs& outputs = route_->conditions.outputs;
    const auto width = static_cast<std::ptrdiff_t>(route_->conditions.first_slot);
    for (auto part = outputs.begin(); part != outputs.end(); part += width) {
      const ExprPtr after = substitute(measure, Exprs(part, part + width), facts_.box.size());
      if (!facts_.at_most(facts_.analysis->simplifier().simplify(after), Linear(measure).plus(-gap))) return false;
    }
    return true;
  }

  bool has_finitely_many_targets() const {
    const Conditions& conditions = route_->conditions;
    for (std::size_t i = 0; i < conditions.outputs.size(); ++i) {
      const ExprPtr& output = conditions.outputs[i];
      const std::size_t coordinate = i % conditions.first_slot;
      if (facts_.range(output).low.is_finite() && facts_.at_most(output, Linear(make_variable(coordinate, "_"))))
        continue;
      if (!has_bounded_parameters(*output)) return false;
    }
    return !conditions.gain || has_bounded_parameters(*conditions.gain) || facts_.range(conditions.gain).is_finite();
  }

 private:
  bool has_bounded_parameters(const Expr& term) const {
    for (std::size_t slot = route_->conditions.first_slot; slot < facts_.box.size(); ++slot) {
      if (mentions_slot(term, slot) && !is_bounded(slot)) return false;
    }
    return true;
  }

  /// Whether the parameter has finitely many values at each position.
  bool is_bounded(std::size_t slot) const {
    const auto limits = [&](const Linear& fact) {
      bool has_slot = false;
      for (const Linear::Term& term : fact.terms) {
        if (!mentions_slots(*term.atom, route_->conditions.first_slot, facts_.box.size())) continue;
        if (term.atom->op != Op::Variable || term.factor > 0 || !facts_.box[term.atom->index].low.is_finite())
          return false;
        has_slot = has_slot || term.atom->index == slot;
      }
      return has_slot;
    };
    return facts_.box[slot].is_finite() || std::ranges::any_of(facts_.forms, limits);
  }

  const Route* route_;
  Facts facts_;
};

/// Terms that are defined and bounded below wherever a move exists, which is within `box`.
Exprs measures(Analysis& symbolic, const Game& game, const Box& box, const std::vector<Linear>& facts) {
  const Exprs coordinates = make_variables(game.variables);
  Exprs candidates = coordinates;
  Exprs amounts = coordinates;
  if (!game.players.empty()) amounts.erase(amounts.begin() + static_cast<std::ptrdiff_t>(mover_slot(game)));
  candidates.push_back(make(Op::Add, std::move(amounts)));
  for (const ExprPtr& term : game.decreases) candidates.push_back(symbolic.simplifier().simplify(term));
  std::erase_if(candidates, [&](const ExprPtr& term) {
    const Estimate estimate = symbolic.estimate(term, box);
    return estimate.may_be_undefined || !estimate.range.low.is_finite();
  });
  for (const Linear& fact : facts) {
    const ExprPtr term = fact.to_expr();
    if (!symbolic.estimate(term, box).may_be_undefined) candidates.push_back(term);
  }
  return candidates;
}

}  // namespace

bool is_evidently_well_formed(Analysis& symbolic, const Game& game, const Rules& rules) {
  const Conditions source = {.variables = game.variables,
                             .parts = conjuncts(make(Op::And, {rules.position, rules.goes_on}))};
  Box box = extend({}, 0, game.variables);
  const Narrowing playing = Ranges(symbolic, source).narrow(box);
  if (playing.is_empty || !playing.is_defined) return playing.is_empty;
  const std::vector<Linear> common = facts_of(source.parts);

  std::vector<Situation> situations;
  for (const Route& route : rules.routes) {
    Box playable = extend(box, box.size(), route.conditions.variables);
    const Narrowing narrowing = Ranges(symbolic, route.conditions).narrow(playable);
    if (narrowing.is_empty) continue;
    if (!narrowing.is_defined) return false;
    for (const Conditions& one : cases_of(route.conditions, symbolic)) {
      Box inner = playable;
      if (Ranges(symbolic, one, Trust::Definedness).narrow(inner).is_empty) continue;
      std::vector<Linear> facts = facts_of(one.parts);
      facts.insert(facts.end(), common.begin(), common.end());
      situations.emplace_back(route, Facts{&symbolic, std::move(inner), std::move(facts)});
      if (!situations.back().has_finitely_many_targets()) return false;
    }
  }
  if (game.allows_endless_play) return true;
  return all_descend(std::move(situations), measures(symbolic, game, box, common), std::mem_fn(&Situation::lowers));
}

}  // namespace gameproof::evaluator
