#include "endless/statement.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::endless {
namespace {

using lists::alike;

constexpr std::size_t most_facts = 6;

class Reader {
 public:
  Reader(const Arena& arena, const ExprPtr& formula)
      : arena_(arena), terms_(arena.terms()), variables_(lists::free_variables({formula})) {
    split(make_truth(true), formula);
  }

  Reading reading;

 private:
  bool is_query(const Expr& node) const { return outcome_asked_by(node.op) && node.index == arena_.rules().id(); }

  /// Each part of a conjunction may speak of a position of its own.
  void split(const ExprPtr& premise, const ExprPtr& formula) {
    if (formula->op == Op::Implies) return split(all_of({premise, formula->args[0]}), formula->args[1]);
    if (formula->op != Op::And) return read_part(premise, formula);
    for (const ExprPtr& part : formula->args) split(premise, part);
  }

  void read_part(const ExprPtr& premise, const ExprPtr& conclusion) {
    const ExprPtr formula = lists::implication(premise, conclusion);
    Exprs subjects;
    for_each_node(*formula, [&](const Expr& node) {
      if (is_query(node)) lists::add_unless_alike(subjects, node.args[0]);
    });
    if (subjects.empty()) return reading.remainders.push_back(formula);
    if (subjects.size() > 1 || !lists::mentions_only(subjects[0], variables_)) {
      reading.is_whole = false;
      return;
    }
    const Exprs& subject = subjects[0]->args;
    if (reading.subject.empty()) reading.subject = subject;
    reading.remainders.push_back(any_of({arena_.rules().is_position(subject), supposing(formula, std::nullopt)}));
    for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
      const ExprPtr fails = all_of({supposing(premise, outcome), negation(supposing(conclusion, outcome))});
      reading.statement.exclude(outcome, image(subject, fails));
    }
  }

  /// Without an outcome the subject is no position, and every query is false.
  ExprPtr supposing(const ExprPtr& formula, std::optional<Outcome> outcome) const {
    if (is_query(*formula)) return make_truth(outcome_asked_by(formula->op) == outcome);
    if (formula->args.empty()) return formula;
    return terms_.rebuild(*formula, mapped(formula->args, [&](const ExprPtr& arg) { return supposing(arg, outcome); }));
  }

  /// Among the positions, those that `subject` can be, at values of the variables that meet the condition.
  ExprPtr image(const Exprs& subject, const ExprPtr& condition) const {
    lists::Bindings solved;
    Exprs conditions;
    for (std::size_t i = 0; i < subject.size(); ++i) {
      const ExprPtr& coordinate = arena_.position()[i];
      const bool is_new_variable =
          subject[i]->op == Op::Variable && solved.emplace(subject[i]->index, coordinate).second;
      conditions.push_back(is_new_variable ? terms_.in_range(terms_.declared(*subject[i]), coordinate)
                                           : make(Op::Equal, {coordinate, subject[i]}));
    }
    conditions.push_back(condition);
    const Exprs of_any_position = conjuncts(arena_.rules().is_position(arena_.position()));
    const auto says_more = [&](const ExprPtr& part) { return !lists::has_alike(of_any_position, *part); };
    const ExprPtr whole = all_of(filtered(conjuncts(terms_.replace(all_of(conditions), solved)), says_more));
    const auto is_open = [&](const ExprPtr& variable) { return lists::has_alike(variables_, *variable); };
    const Exprs open = filtered(lists::free_variables({whole}), is_open);
    return open.empty() ? whole : terms_.quantify(Op::Exists, open, make_truth(true), whole);
  }

  const Arena& arena_;
  lists::Terms& terms_;
  Exprs variables_;
};

/// `and` or `or`, with no part twice.
ExprPtr joined_once(Op op, const ExprPtr& left, const ExprPtr& right) {
  Exprs parts;
  for (const ExprPtr& side : {left, right}) {
    for (const ExprPtr& part : side->op == op ? side->args : Exprs{side}) lists::add_unless_alike(parts, part);
  }
  const auto has_opposite = [&](const ExprPtr& part) { return lists::has_alike(parts, *negation(part)); };
  if (std::ranges::any_of(parts, has_opposite)) return make_truth(op == Op::Or);
  return op == Op::Or ? any_of(parts) : all_of(parts);
}

}  // namespace

ExprPtr Statement::excludes(Outcome outcome) const {
  ExprPtr excluded = excluded_[value_of(outcome)];
  for (const Outcome other : {Outcome::Loss, Outcome::Win}) {
    if (other != outcome) excluded = joined_once(Op::Or, excluded, required_[value_of(other)]);
  }
  return excluded;
}

ExprPtr Statement::requires_outcome(Outcome outcome) const {
  GAMEPROOF_REQUIRE(outcome != Outcome::Draw);
  const ExprPtr is_left =
      joined_once(Op::And, excluded_[value_of(opposite(outcome))], excluded_[value_of(Outcome::Draw)]);
  return joined_once(Op::Or, is_left, required_[value_of(outcome)]);
}

void Statement::exclude(Outcome outcome, const ExprPtr& where) {
  ExprPtr& excluded = excluded_[value_of(outcome)];
  excluded = alike(*excluded, *negation(where)) ? make_truth(true) : joined_once(Op::Or, excluded, where);
}

void Statement::require(Outcome outcome, const ExprPtr& where) {
  GAMEPROOF_REQUIRE(outcome != Outcome::Draw);
  required_[value_of(outcome)] = joined_once(Op::Or, required_[value_of(outcome)], where);
}

Reading read(const Arena& arena, const ExprPtr& formula) { return Reader(arena, formula).reading; }

Statement known_outcomes(const Arena& arena, std::vector<ClaimId>& used) {
  const Module& module = arena.session().module;
  lists::Terms& terms = arena.terms();
  Statement known;
  const Declaration game = {Declaration::Kind::Game, arena.rules().id()};
  const std::vector<ClaimId> facts = arena.session().workshop.facts();
  for (std::size_t i = facts.size(); i-- > 0 && used.size() < most_facts;) {
    const Claim& fact = module.claims[facts[i]];
    if (!is_among(game, dependencies(module, {fact.where, fact.body}))) continue;
    if (needs_lists(module, {Declaration::Kind::Claim, facts[i]})) continue;
    const ExprPtr formula = terms.open(make(Op::Implies, {fact.where, fact.body}), terms.fresh(fact.variables));
    const Reading reading = read(arena, lists::expand(module, terms, formula));
    if (reading.subject.empty()) continue;
    for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
      known.exclude(outcome, reading.statement.excludes(outcome));
    }
    used.push_back(facts[i]);
  }
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win}) {
    const ExprPtr has_ended_so = arena.rules().ends_in(outcome, arena.position());
    known.require(outcome, lists::expand(module, terms, has_ended_so));
  }
  return known;
}

}  // namespace gameproof::endless
