#include "endless/arena.hpp"

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "evaluator/position_text.hpp"

namespace gameproof::endless {
namespace {

ExprPtr everywhere(const Exprs& /*position*/) { return make_truth(true); }
ExprPtr nowhere(const Exprs& /*position*/) { return make_truth(false); }

}  // namespace

PositionSet complement(const PositionSet& set) {
  return [set](const Exprs& position) { return negation(set(position)); };
}

Arena::Arena(lists::Session& session, GameId game)
    : session_(session),
      rules_(session.module, session.terms, game, lists::GameRules::Board::OnePosition),
      position_(session.terms.fresh(rules_.game().variables)) {}

PositionSet Arena::set_of(const ExprPtr& formula) const {
  return [this, formula](const Exprs& at) { return terms().replace(formula, lists::bindings_of(position_, at)); };
}

ExprPtr Arena::has_move(const PositionSet& targets, const Exprs& from) const {
  Exprs ways;
  for (const lists::Rule& rule : rules_.rules(from)) {
    const ExprPtr way = all_of({rules_.is_legal(rule), targets(rule.target)});
    const bool is_one_move = rule.parameters.empty() || is_false(*way);
    ways.push_back(is_one_move ? way : terms().quantify(Op::Exists, rule.parameters, make_truth(true), way));
  }
  return any_of(ways);
}

ExprPtr Arena::forces(Outcome outcome, const PositionSet& targets, const Exprs& from) const {
  GAMEPROOF_REQUIRE(outcome != Outcome::Draw);
  const ExprPtr has_ended_so = rules_.ends_in(outcome, from);
  const ExprPtr goes_on = negation(rules_.has_ended(from));
  const ExprPtr is_stuck_winner = game().is_misere ? negation(has_move(everywhere, from)) : make_truth(false);
  if (outcome == Outcome::Win) {
    return any_of({has_ended_so, all_of({goes_on, is_stuck_winner}), has_move(targets, from)});
  }
  const ExprPtr has_no_escape = negation(has_move(complement(targets), from));
  return any_of({has_ended_so, all_of({goes_on, negation(is_stuck_winner), has_no_escape})});
}

Argument Arena::show(const ExprPtr& premise, const ExprPtr& conclusion, const std::string& failure,
                     const Exprs& target) const {
  GAMEPROOF_REQUIRE(failure.find("{}") != std::string::npos);
  const auto prepared = [&](const ExprPtr& formula) {
    return terms().simplify(lists::expand(session_.module, terms(), formula));
  };
  const ExprPtr whole_premise = prepared(all_of({rules_.is_position(position_), premise}));
  lists::Attempt attempt;
  try {
    attempt = session_.attempt(whole_premise, prepared(conclusion), concatenated(position_, target));
  } catch (const lists::Unsettled&) {
    throw NoProof("neither Z3 nor the automata settled a step about the sets of winners and losers");
  }
  if (attempt.proof) return {std::move(*attempt.proof)};
  const auto in_model = [&](const ExprPtr& term) {
    return session_.value_in(attempt.counterexample, term).value_or(Integer());
  };
  const Values where = mapped(position_, in_model);
  std::string reason = failure;
  reason.replace(reason.find("{}"), 2, evaluator::describe_values(game(), game().variables, where));
  throw FalseStep(reason, where, target.empty() ? std::nullopt : std::optional(mapped(target, in_model)));
}

std::vector<Values> Arena::some_options(const Values& from, const PositionSet& targets) const {
  std::vector<Values> found;
  for (const lists::Rule& rule : rules_.rules(mapped(from, [](const Integer& value) { return make_number(value); }))) {
    try {
      show(all_of({rules_.is_legal(rule), targets(rule.target)}), make_truth(false), "{}", rule.target);
    } catch (const FalseStep& example) {
      if (example.option) found.push_back(*example.option);
    }
  }
  return found;
}

bool Arena::show_empty(const ExprPtr& formula, Argument& argument) const {
  try {
    lists::append(argument, show(formula, make_truth(false), "{}"));
    return true;
  } catch (const NoProof&) {
    return false;
  }
}

/// A step for each move, whose parameters then need no quantifier.
Argument Arena::show_of_each_move(const ExprPtr& premise, const PositionSet& targets,
                                  const std::string& failure) const {
  Argument argument;
  for (const lists::Rule& rule : rules_.rules(position_)) {
    const std::string subject = "at {} the move `" + rule.name + "` ";
    lists::append(argument,
                  show(all_of({premise, rules_.is_legal(rule)}), targets(rule.target), subject + failure, rule.target));
  }
  return argument;
}

Argument Arena::show_forced(Outcome outcome, const PositionSet& targets, const ExprPtr& premise) const {
  if (outcome == Outcome::Win) {
    return show(premise, forces(outcome, targets, position_), "at {} no move is known to bring the win nearer");
  }
  const Argument ends = show(premise, forces(outcome, everywhere, position_), "at {} play ends, and not in a loss");
  return concatenated(ends, show_of_each_move(premise, targets, "has no answer that is known to bring the end nearer"));
}

Argument Arena::show_not_forced(Outcome outcome, const PositionSet& targets, const ExprPtr& premise) const {
  if (outcome == Outcome::Loss) {
    return show(premise, negation(forces(outcome, targets, position_)), "at {} no move is known to avoid a loss");
  }
  const Argument ends = show(premise, negation(forces(outcome, nowhere, position_)), "at {} play ends in a win");
  return concatenated(ends, show_of_each_move(premise, complement(targets), "may win"));
}

}  // namespace gameproof::endless
