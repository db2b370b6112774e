// The equation of the position is taken out of the instances, and the argument takes its place. An arbitrary move has
// the witnesses of the equation's quantifiers as its parameters, and the moves that may serve are their introductions.
#include "smt/explanation/moves.hpp"

#include <algorithm>

#include "smt/explanation/choices.hpp"
#include "smt/explanation/conditions.hpp"
#include "smt/explanation/demands.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

using Way = Argument::Way;

constexpr std::size_t deepest_argument = 3;
constexpr std::size_t most_steps = 12;
constexpr std::size_t most_tried_moves = 24;

std::optional<Argument> argue_at(Inquiry& inquiry, Term context, Term fact, const Instances& instances,
                                 std::size_t depth);

class MoveArguer {
 public:
  MoveArguer(Inquiry& inquiry, Term context, Term fact, Demand demand, const Instances& instances, std::size_t depth)
      : inquiry_(inquiry),
        theory_(inquiry.theory()),
        store_(theory_.store()),
        context_(context && demand.supposition),
        fact_(fact),
        demand_(std::move(demand)),
        steps_(theory_.steps(demand_.call)),
        depth_(depth) {
    for (const Instance& instance : instances) {
      (is_rule_of(instance, demand_.call) ? rules_ : instances_).push_back(instance);
    }
  }

  std::optional<Argument> run() {
    if (std::optional<Argument> over = is_true(demand_.supposition) ? end_of_play(context_) : std::nullopt) return over;
    if (steps_.size() > most_steps) return std::nullopt;
    return demand_.is_on_every_move ? by_every_move() : by_some_move();
  }

 private:
  Argument about_position(Way way) const {
    return {.way = way, .fact = fact_, .call = demand_.call, .value = demand_.value};
  }

  std::optional<Argument> by_reasons(Way way, Term context, Term shown) {
    const std::optional<Instances> core = inquiry_.core(context && !shown, instances_);
    if (!core) return std::nullopt;
    Argument argument = about_position(way);
    argument.reasons = inquiry_.reasons(context, shown, *core);
    return argument;
  }

  std::optional<Argument> end_of_play(Term context) {
    const Term call = demand_.call;
    const Term is_ended =
        call->function.heaps > 1 ? store_.truth(false) : meets_named_ending(theory_, call->function.index, call->args);
    if (std::optional<Argument> ended = is_false(is_ended) ? std::nullopt : by_reasons(Way::Ended, context, is_ended)) {
      return ended;
    }
    return by_reasons(Way::NoMove, context, !is_ended && !can_move(steps_, store_));
  }

  /// Whether the instance fills in the step's parameters, in a quantifier of this position's equation.
  bool is_about(const Instance& instance, Lemma lemma, const Step& step) const {
    const auto has_quantifier = [&](const Instance& rule) { return occurs_in(instance.subject, rule.formula); };
    return instance.lemma == lemma && instance.subject->bound == step.variables &&
           std::ranges::any_of(rules_, has_quantifier);
  }

  /// The parameters of `move` must be arbitrary: constants on which neither the context nor an instance puts a demand.
  std::optional<Argument> any_such_move(const Step& general, const Instances& others) {
    if (inquiry_.follows(context_, !general.is_legal)) return Argument{.way = Way::Illegal, .move = general};
    const Term context = context_ && general.is_legal;
    const auto [move, instances] = simplified(inquiry_, context, {general, others});
    std::optional<Argument> argument = argue_at(inquiry_, context, demand_.serves(move), instances, depth_ + 1);
    if (!argument) return std::nullopt;
    const Instances used = mapped(argument->reasons, &Reason::instance);
    if (!used.empty() && inquiry_.refutes(context, used)) {
      argument = {.way = Way::Illegal, .reasons = inquiry_.reasons(context_, !general.is_legal, used)};
    }
    // The guard may be what made the move simpler, so only its parameters are taken over.
    Term is_legal = general.is_legal;
    for (std::size_t i = 0; i < move.parameters.size(); ++i) {
      if (is_constant(general.parameters[i])) is_legal = replace(is_legal, general.parameters[i], move.parameters[i]);
    }
    const Move& rule = theory_.module().games[demand_.call->function.index].moves[move.move];
    const bool are_arbitrary = std::ranges::all_of(move.parameters, is_constant);
    const Term is_natural = are_arbitrary ? theory_.in_range(rule.variables, move.parameters) : store_.truth(true);
    argument->conditions = inquiry_.further_conditions(context_ && is_natural, is_legal);
    argument->move = move;
    return argument;
  }

  std::optional<Argument> every_move_of(const Step& step) {
    if (step.variables.empty()) return any_such_move(step, instances_);
    for (const Instance& witness : instances_) {
      if (!is_about(witness, Lemma::Witness, step) || occurs_in(witness.arguments[0], context_ && fact_)) continue;
      const Instances others =
          filtered(instances_, [&](const Instance& other) { return other.formula != witness.formula; });
      std::optional<Argument> argument = any_such_move(at_values(step, witness.arguments), others);
      if (argument) return argument;
    }
    return any_such_move(at_values(step, fresh_constants(step.variables)), instances_);
  }

  std::optional<Argument> by_every_move() {
    if (is_call(demand_.call, Symbol::Grundy) && !shows_not_negative(demand_.value)) return std::nullopt;
    Argument argument = about_position(Way::EveryMove);
    const bool is_misere = theory_.module().games[demand_.call->function.index].is_misere;
    const bool needs_a_move = is_misere && is_outcome_call(demand_.call) && !is_false(demand_.ends_badly);
    if (needs_a_move || !inquiry_.follows(context_, !demand_.ends_badly)) {
      const std::optional<Argument> goes_on = by_reasons(Way::GoesOn, context_, !demand_.ends_badly);
      if (!goes_on) return std::nullopt;
      argument.parts.push_back(*goes_on);
    }
    for (const Step& step : steps_) {
      std::optional<Argument> part = every_move_of(step);
      if (!part) return std::nullopt;
      argument.parts.push_back(std::move(*part));
    }
    return argument;
  }

  bool shows_not_negative(Term value) { return inquiry_.refutes(context_ && !ge(value, 0), instances_); }

  /// Those that are written out, and those at the parameters that the proof chose.
  std::vector<Step> chosen_moves() const {
    std::vector<Step> moves;
    for (const Step& step : steps_) {
      if (step.variables.empty()) {
        moves.push_back(step);
        continue;
      }
      for (const Instance& instance : instances_) {
        if (is_about(instance, Lemma::Introduction, step)) moves.push_back(at_values(step, instance.arguments));
      }
    }
    return first_few(moves, most_tried_moves);
  }

  /// One way in which the fact may come about: by a move, by the end of play, or else by reasons alone.
  struct Alternative {
    Term formula;
    std::optional<Step> move;
  };

  std::optional<Argument> argument_for(const Alternative& alternative, Term context) {
    if (alternative.formula == fact_) return by_reasons(Way::Reasons, context, fact_);
    if (!alternative.move) return end_of_play(context);
    const auto [move, instances] = simplified(inquiry_, context, {*alternative.move, instances_});
    std::optional<Argument> argument = argue_at(inquiry_, context, demand_.serves(move), instances, depth_ + 1);
    if (!argument) return std::nullopt;
    argument->move = move;
    if (inquiry_.follows(context, move.is_legal)) return argument;
    const std::optional<Instances> core = inquiry_.core(context && !move.is_legal, instances);
    if (!core) return std::nullopt;
    argument->reasons = concatenated(argument->reasons, inquiry_.reasons(context, move.is_legal, *core));
    return argument;
  }

  std::optional<Argument> by_occasions(const std::vector<Alternative>& alternatives) {
    const Terms formulas = mapped(alternatives, &Alternative::formula);
    const Term known = context_ && store_.any(formulas);
    const auto is_out_of_place = [&](Term term) {
      if (is_constant(term)) return !occurs_in(term, known);
      if (!is_game_call(term) || term == demand_.value) return false;
      return !is_outcome_call(demand_.call) || asks_the_same(term, demand_.call);
    };
    const auto is_fit = [&](Term test) { return !has_subterm(test, is_out_of_place); };
    Argument argument = about_position(Way::SomeMove);
    for (const Occasion& occasion : occasions_for(inquiry_, context_, formulas, instances_, is_fit)) {
      const Term context = context_ && store_.all(occasion.conditions);
      std::optional<Argument> part = argument_for(alternatives[occasion.alternative], context);
      if (!part) return std::nullopt;
      part->conditions = occasion.conditions;
      part->is_the_rest = occasion.is_the_rest;
      argument.parts.push_back(std::move(*part));
    }
    return argument.parts.empty() ? std::nullopt : std::optional(argument);
  }

  Term any_holds(const std::vector<Alternative>& alternatives) const {
    return store_.any(mapped(alternatives, &Alternative::formula));
  }

  std::optional<Argument> one_of(const std::vector<Alternative>& alternatives) {
    if (!std::ranges::all_of(alternatives, [](const Alternative& one) { return one.move.has_value(); }))
      return std::nullopt;
    std::optional<Argument> argument = by_reasons(Way::OneOf, context_, any_holds(alternatives));
    if (!argument) return std::nullopt;
    for (const Alternative& one : alternatives) argument->parts.push_back({.move = one.move});
    return argument;
  }

  std::optional<Argument> by_some_move() {
    std::vector<Alternative> alternatives;
    if (!is_false(demand_.ends_well)) alternatives.push_back({demand_.ends_well});
    for (const Step& move : chosen_moves()) alternatives.push_back({move.is_legal && demand_.serves(move), move});
    alternatives.push_back({fact_});

    const auto cover = [&](const std::vector<Alternative>& some) {
      return inquiry_.refutes(context_ && !any_holds(some), instances_);
    };
    if (!cover(alternatives)) return std::nullopt;
    alternatives = thinned(alternatives, cover);
    if (alternatives.empty()) return std::nullopt;

    // This takes few queries, and so comes first: it stands if the work runs out.
    std::optional<Argument> side_by_side = alternatives.size() > 1 ? one_of(alternatives) : std::nullopt;
    // Listed options have one Grundy value each, and those say more than the occasions would.
    const auto is_listed = [](const Step& step) { return step.variables.empty(); };
    if (side_by_side && demand_.value == demand_.call && std::ranges::all_of(steps_, is_listed)) return side_by_side;
    const std::optional<Argument> one_by_one = by_occasions(alternatives);
    return one_by_one ? one_by_one : side_by_side;
  }

  Inquiry& inquiry_;
  Theory& theory_;
  TermStore& store_;
  Term context_;
  Term fact_;
  Demand demand_;
  std::vector<Step> steps_;
  std::size_t depth_;
  Instances rules_;      // Of this position.
  Instances instances_;  // The others.
};

std::optional<Argument> by_moves(Inquiry& inquiry, Term context, Term fact, Term call, const Instances& instances,
                                 std::size_t depth) {
  const Term is_greatest = is_optimum_call(call) ? seeks_greatest(inquiry.theory(), call) : fact->store->truth(true);
  const bool is_surely_greatest = inquiry.follows(context, is_greatest);
  if (!is_surely_greatest && !inquiry.follows(context, !is_greatest)) return std::nullopt;
  if (is_call(call, Symbol::Remoteness) && has_draws(inquiry.theory().module().games[call->function.index]))
    return std::nullopt;
  std::optional<Demand> demand = demand_of(inquiry.theory(), fact, call, is_surely_greatest);
  if (!demand) return std::nullopt;
  return MoveArguer(inquiry, context, fact, std::move(*demand), instances, depth).run();
}

std::optional<Argument> argue_at(Inquiry& inquiry, Term context, Term fact, const Instances& instances,
                                 std::size_t depth) {
  const std::optional<Instances> core = inquiry.core(context && !fact, instances);
  if (!core) return std::nullopt;
  for (const Term call : subterms(fact, depth == 0 ? is_game_call : is_outcome_call)) {
    const auto is_its_rule = [&](const Instance& instance) { return is_rule_of(instance, call); };
    if (depth == deepest_argument || !is_ground(call) || std::ranges::none_of(*core, is_its_rule)) continue;
    if (std::optional<Argument> argument = by_moves(inquiry, context, fact, call, *core, depth)) return argument;
  }
  return Argument{.fact = fact, .reasons = inquiry.reasons(context, fact, *core)};
}

}  // namespace

bool is_rule_of(const Instance& instance, Term call) {
  const Lemma lemma = instance.lemma;
  return (lemma == Lemma::Equation || lemma == Lemma::SmallerValue) && instance.subject == call;
}

std::optional<Argument> argue(Inquiry& inquiry, Term context, Term fact, const Instances& instances) {
  return argue_at(inquiry, context, fact, instances, 0);
}

}  // namespace gameproof::smt
