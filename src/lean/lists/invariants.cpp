#include "lean/lists/invariants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/forms.hpp"
#include "lists/terms/domains.hpp"

namespace gameproof::lean::summaries {
namespace {

using Kind = Fold::Kind;

constexpr std::size_t first_samples = 400;
constexpr std::size_t samples_near_a_model = 24;
constexpr std::size_t draws_for_a_member = 12;
constexpr std::size_t most_guesses = 10;
constexpr std::size_t most_joint_clauses = 4;

lists::Fold guessers_kind(Kind kind) {
  if (kind == Kind::Min) return lists::Fold::Min;
  if (kind == Kind::Max) return lists::Fold::Max;
  return kind == Kind::Xor ? lists::Fold::Xor : lists::Fold::Sum;
}

Integer folded(lists::Fold kind, const Integer& total, const Integer& value) {
  if (kind == lists::Fold::Min) return std::min(total, value);
  if (kind == lists::Fold::Max) return std::max(total, value);
  return kind == lists::Fold::Xor ? bit_xor(abs(total), abs(value)) : total + value;
}

}  // namespace

Invariants::Invariants(Workspace& workspace, Block& block, const Strand& strand)
    : workspace_(workspace), block_(block), strand_(strand) {
  Steps table(workspace);
  const ExprPtr member = terms_.fresh({.name = "x", .is_signed = true});
  const auto body_of = [&](const Fold& fold) { return fold.at(terms_, member); };
  Exprs bodies =
      mapped(strand.summaries, [&](const Summary& summary) { return table.abstracted(body_of(summary.fold)); });
  Exprs naturals;
  for (const MemberFact& fact : strand.conditions) {
    const ExprPtr condition = table.abstracted(body_of(fact.fold));
    if (!condition) continue;
    const bool is_range = condition->op == Op::LessEqual && lists::is_number(*condition->args[0], 0) &&
                          condition->args[1]->op == Op::Variable;
    is_range ? naturals.push_back(condition->args[1]) : bodies.push_back(one_if(negation(condition)));
  }

  lists::Bindings with_ranges;
  readings_.place = terms_.fresh({.name = "i"});
  for (const ExprPtr& variable : lists::free_variables(bodies)) {
    if (!mentions_any(table.restored(variable), {member})) continue;
    readings_.members.push_back(with_ranges[variable->index] = terms_.fresh({"x", !has_alike(naturals, *variable)}));
  }
  std::vector<lists::Summary> summaries;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const bool is_own = i < strand.summaries.size();
    summaries.push_back({.fold = guessers_kind(is_own ? strand.summaries[i].fold.kind : Kind::Sum),
                         .keeps = make_truth(true),
                         .value = terms_.replace(bodies[i], with_ranges),
                         .variable = terms_.fresh({"summary", is_own && !strand.summaries[i].is_natural}),
                         .term = make_number(0)});
  }
  vocabulary_ = lists::vocabulary_of(terms_, readings_, std::move(summaries));
  arguments_ = mapped(vocabulary_.arguments, [&](const ExprPtr& argument) { return table.restored(argument); });
}

std::optional<Values> Invariants::draw_member(const Values& parameters, Values& seen) {
  for (std::size_t draw = 0; draw < draws_for_a_member; ++draw) {
    const Values reading = mapped(readings_.members, [&](const ExprPtr& member) {
      const bool is_signed = !terms_.is_natural(*member);
      const bool repeats = !seen.empty() && sampler_->below(2) == 0;
      const Integer value = repeats ? seen[sampler_->below(seen.size())] : sampler_->number(is_signed);
      return is_signed ? value : abs(value);
    });
    const Values inputs = concatenated(reading, parameters);
    Values values = mapped(bodies_, [&](const ExprPtr& body) { return workspace_.session.evaluate(body, inputs); });
    if (std::find(values.begin() + std::ssize(strand_.summaries), values.end(), 1) != values.end()) continue;
    seen = concatenated(std::move(seen), reading);
    return values;
  }
  return std::nullopt;
}

/// Members often equal one another, or a parameter as in `x == max(h)`, so they are often drawn from those.
void Invariants::add_samples(std::size_t count, const lists::State& near) {
  for (std::size_t sample = 0; sample < count; ++sample) {
    sampler_->rescale();
    Values parameters;
    for (const ExprPtr& parameter : vocabulary_.parameters) {
      const bool is_signed = !terms_.is_natural(*parameter);
      Integer value = sampler_->number(is_signed);
      if (!near.empty()) value = near[bodies_.size() + parameters.size()].value_or(value);
      parameters.push_back(is_signed ? value : abs(value));
    }
    Values seen = parameters;
    for (const std::optional<Integer>& value : near) seen.push_back(value.value_or(0));
    std::optional<Values> totals;
    for (std::size_t length = sampler_->length(); length > 0; --length) {
      std::optional<Values> values = draw_member(parameters, seen);
      if (!values) break;
      for (std::size_t i = 0; totals && i < bodies_.size(); ++i) {
        (*values)[i] = folded(vocabulary_.summaries[i].fold, (*totals)[i], (*values)[i]);
      }
      totals = std::move(values);
    }
    const Values state = concatenated(totals.value_or(Values(bodies_.size())), parameters);
    guesser_->add_sample({state.begin(), state.end()});
  }
}

Exprs Invariants::columns_at(const ExprPtr& list) {
  Exprs columns =
      mapped(strand_.summaries, [&](const Summary& summary) { return summary.fold.over(list).term(terms_); });
  columns.resize(vocabulary_.summaries.size(), make_number(0));
  return concatenated(std::move(columns), arguments_);
}

ExprPtr Invariants::at(const ExprPtr& guess, const Exprs& columns) {
  return terms_.replace(guess, bindings_of(vocabulary_.columns(), columns));
}

Fact Invariants::instance_of(const Invariant& invariant, const ExprPtr& list, const std::string& among) {
  const ExprPtr holds = at(invariant.guess, columns_at(list));
  const std::string at_list = fmt::format("{} {}", workspace_.text(list), among);
  if (is_true(*invariant.ranges)) return {holds, applied(invariant.proof, {"True.intro", at_list})};
  return {make(Op::Implies, {invariant.ranges, holds}), fmt::format("(fun k => {} k {})", invariant.proof, at_list)};
}

std::optional<Fact> Invariants::exclude(Steps& steps, const lists::Model& model) {
  lists::Session& session = workspace_.session;
  const lists::State state =
      mapped(columns_at(strand_.list), [&](const ExprPtr& term) { return steps.value_in(model, term); });
  if (!guesser_) {
    const Exprs values = mapped(vocabulary_.summaries, &lists::Summary::value);
    const Exprs inputs = concatenated(readings_.members, vocabulary_.parameters);
    bodies_ = mapped(values, [&](const ExprPtr& value) { return session.prepare(value, inputs); });
    sampler_.emplace(values);
    guesser_.emplace(session, vocabulary_.columns(), lists::atoms_of(terms_, readings_, vocabulary_));
    add_samples(first_samples, {});
  }
  add_samples(samples_near_a_model, state);

  Exprs clauses;
  Outcome last = {.before = state};
  for (std::size_t guess = 0; guess < most_guesses; ++guess) {
    const ExprPtr clause = clauses.size() < most_joint_clauses ? guesser_->exclude(last.before) : nullptr;
    if (!clause && clauses.empty()) break;
    if (!clause || has_alike(clauses, *clause)) {
      // Nothing rules out the state from which the step fails, so the state that it leads to probably occurs.
      guesser_->add_sample(last.after);
      clauses.clear();
      last.before = state;
      continue;
    }
    clauses.push_back(clause);
    last = prove(lists::guarded(session.module, terms_, all_of(clauses)));
    if (last.invariant) {
      proved_.push_back(*last.invariant);
      return instance_of(proved_.back(), strand_.list, workspace_.applied_to("Fold.among_self", {strand_.list}));
    }
    if (last.before.empty()) break;
  }
  return std::nullopt;
}

/// That the parameters which matter to the guess are as natural as the samples took them to be.
ExprPtr Invariants::ranges_for(const ExprPtr& guess) {
  Exprs read = {guess};
  for (std::size_t i = 0; i < vocabulary_.summaries.size(); ++i) {
    const lists::Summary& summary = vocabulary_.summaries[i];
    if (i >= strand_.summaries.size() || mentions_any(guess, {summary.variable})) read.push_back(summary.value);
  }
  Exprs ranges;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const ExprPtr& parameter = vocabulary_.parameters[i];
    const bool matters = has_alike(lists::free_variables(read), *parameter);
    if (matters && terms_.is_natural(*parameter)) ranges.push_back(is_at_least(arguments_[i], 0));
  }
  return make(Op::And, std::move(ranges));
}

Invariants::Outcome Invariants::prove(const ExprPtr& guess) {
  Steps steps(workspace_, arguments_);
  const auto state_in = [&](const lists::Model& model, const Exprs& columns) {
    return mapped(columns, [&](const ExprPtr& term) { return steps.value_in(model, term); });
  };
  const ExprPtr ranges = ranges_for(guess);
  const std::vector<std::string> names = {workspace_.hypothesis(), workspace_.hypothesis(), workspace_.hypothesis(),
                                          workspace_.hypothesis()};
  const std::string& in_range = names[0];
  const std::string& is_member = names[1];
  const std::string& among = names[2];
  const std::string& holds = names[3];
  Facts facts;
  const Exprs parts = conjuncts(ranges);
  for (const ExprPtr& range : parts) facts.push_back({range, projection(in_range, facts.size(), parts.size())});

  const Exprs at_start = concatenated(Exprs(vocabulary_.summaries.size(), make_number(0)), arguments_);
  const Steps::Answer start = steps.attempt(facts, at(guess, at_start), arguments_);
  if (start.counterexample)
    return {{}, state_in(*start.counterexample, at_start), state_in(*start.counterexample, at_start)};
  if (!start.proof) return {};

  const ExprPtr member = terms_.fresh({.name = "x", .is_signed = true});
  const ExprPtr part = terms_.fresh({"part", true, true});
  const ExprPtr longer = make(Op::Concat, {lists::singleton(member), part});
  const Exprs before = columns_at(part);
  std::vector<Rewrite> after = mapped(before, [](const ExprPtr& term) { return Rewrite{term, ""}; });
  for (std::size_t i = 0; i < strand_.summaries.size(); ++i) {
    const Summary& summary = strand_.summaries[i];
    after[i] = by_parts(workspace_, summary.fold.over(longer)).value();
    if (!mentions_any(guess, {vocabulary_.summaries[i].variable})) after[i].proof.clear();
    if (summary.is_natural) facts.push_back(summary_is_natural(workspace_, summary, part, among));
  }
  for (const MemberFact& fact : strand_.conditions) {
    facts.push_back({fact.fold.at(terms_, member), applied(fact.proof, {workspace_.text(member), is_member})});
  }
  const Rewrite goal = workspace_.congruence(guess, vocabulary_.columns(), after);
  const Facts earlier =
      mapped(proved_, [&](const Invariant& invariant) { return instance_of(invariant, part, among); });
  facts = concatenated(std::move(facts), steps.relevant(earlier, {goal.result}));
  facts.push_back({at(guess, before), holds});
  const Steps::Answer step = steps.attempt(facts, goal.result, arguments_);
  if (step.counterexample) {
    return {
        {}, state_in(*step.counterexample, before), state_in(*step.counterexample, mapped(after, &Rewrite::result))};
  }
  if (!step.proof) return {};

  const std::string kept = goal.proof.empty() ? *step.proof : applied("Eq.mpr", {goal.proof, *step.proof});
  const std::string proof = fmt::format("(fun ({} : {}) => Fold.invariant {} {} {} fun {} {} {} {} {} => {})", in_range,
                                        workspace_.text(ranges), workspace_.text(strand_.list),
                                        workspace_.function({part}, at(guess, before)), *start.proof,
                                        workspace_.text(member), workspace_.text(part), is_member, among, holds, kept);
  return {Invariant{guess, ranges, block_.name(proof)}};
}

}  // namespace gameproof::lean::summaries
