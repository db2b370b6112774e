#include "endless/demands.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/vectors.hpp"

namespace gameproof::endless {
namespace {

constexpr std::size_t most_first_positions = 48;
constexpr std::size_t most_options = 60;
constexpr int widest_search = 2000;
constexpr Work search_work = 20 * work_per_millisecond;

}  // namespace

Demands::Demands(const Arena& arena, Outcome outcome, const ExprPtr& members, const Statement& known)
    : arena_(arena),
      outcome_(outcome),
      members_(members),
      is_member_(test_for(members)),
      has_outcome_(test_for(known.requires_outcome(outcome))),
      has_opposite_(test_for(known.requires_outcome(opposite(outcome)))),
      may_lose_(
          test_for(negation(any_of({known.excludes(Outcome::Loss), arena.rules().has_ended(arena.position())})))) {
  lists::Session& session = arena.session();
  std::vector<Values> small;
  Budget share = session.budget.share(search_work);
  const auto keep = [&](const Values& position) { small.push_back(position); };
  within_limits(
      [&] { session.workshop.evaluator().for_each_position(arena.rules().id(), widest_search, share, keep); });
  for (const Values& position : first_few(std::move(small), 100 * most_first_positions)) {
    if (positions_.size() < most_first_positions && holds(is_member_, position)) add_position(position);
  }
}

Demands::Test Demands::test_for(const ExprPtr& formula) const {
  return {arena_.session().prepare(formula, arena_.position())};
}

bool Demands::holds(Test& test, const Values& position) const {
  if (test.prepared->op == Op::Truth) return is_true(*test.prepared);
  const auto known = test.answers.find(position);
  if (known != test.answers.end()) return known->second;
  return test.answers[position] = arena_.session().evaluate(test.prepared, position) != 0;
}

const std::vector<Values>& Demands::options(const Values& position) {
  if (const auto known = options_.find(position); known != options_.end()) return known->second;
  lists::Session& session = arena_.session();
  const std::vector<Option> moves =
      session.workshop.evaluator().options(arena_.rules().id(), position, most_options, session.budget);
  return options_[position] = mapped(moves, [](const Option& move) { return move.parts[0]; });
}

bool Demands::add(const FalseStep& failure) {
  const std::size_t before = demands_.size();
  add_position(failure.position);
  // Where the moves are too many to list, the provers choose among them.
  if (failure.option && !is_among(*failure.option, failed_options_)) {
    failed_options_.push_back(*failure.option);
    const std::vector<Values>& listed = options(*failure.option);
    const bool are_all = listed.size() < most_options;
    add_answer(failure.position, are_all ? listed : arena_.some_options(*failure.option, arena_.set_of(members_)));
  }
  return demands_.size() > before;
}

void Demands::add_position(const Values& position) {
  if (is_among(position, positions_)) return;
  positions_.push_back(position);
  if (holds(has_outcome_, position)) return;
  if (outcome_ == Outcome::Loss) return add_loser(position);
  add_winner(position);
}

/// A move with no answer at all makes no demand: no rank would help, and the proof will say so.
void Demands::add_answer(const Values& position, const std::vector<Values>& replies) {
  Demand demand = {position};
  for (const Values& reply : replies) {
    if (holds(has_outcome_, reply)) return;
    if (holds(is_member_, reply)) demand.alternatives.push_back({reply});
  }
  if (!demand.alternatives.empty()) demands_.push_back(std::move(demand));
}

void Demands::add_loser(const Values& position) {
  for (const Values& option : options(position)) {
    if (!holds(has_opposite_, option) && options(option).size() < most_options) add_answer(position, options(option));
  }
}

void Demands::add_winner(const Values& position) {
  if (options(position).size() == most_options) return;
  const auto is_open = [&](const Values& reply) { return !holds(has_outcome_, reply); };
  const auto is_member = [&](const Values& reply) { return holds(is_member_, reply); };
  Demand demand = {position};
  for (const Values& option : options(position)) {
    if (holds(has_opposite_, option)) return;
    if (!holds(may_lose_, option) || (arena_.game().is_misere && options(option).empty())) continue;
    std::vector<Values> replies = filtered(options(option), is_open);
    if (replies.empty()) return;
    if (std::ranges::all_of(replies, is_member)) demand.alternatives.push_back(std::move(replies));
  }
  if (!demand.alternatives.empty()) demands_.push_back(std::move(demand));
}

}  // namespace gameproof::endless
