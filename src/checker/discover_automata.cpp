#include "checker/discover_automata.hpp"

#include <algorithm>
#include <utility>

#include "checker/discover_claim.hpp"
#include "core/connectives.hpp"
#include "core/numeration.hpp"
#include "discovery/guess.hpp"

namespace gameproof::checker {
namespace {

using discovery::Answer;
using discovery::same;
using discovery::Sample;

constexpr std::uint32_t greatest_base = 12;
constexpr std::int32_t greatest_p = 3;
/// The rarer numerations wait for a large table, so that a formula is sought first.
constexpr std::size_t fewest_cells_for_recurrences = 30'000;
constexpr std::size_t most_edges_at_first_sight = 250;

std::size_t count_edges(const std::vector<DigitAutomaton>& automata) {
  std::size_t edges = 0;
  for (const DigitAutomaton& automaton : automata) {
    for (const DigitAutomaton::State& state : automaton.states) edges += state.edges.size();
  }
  return edges;
}

std::vector<Numeration> numerations(const Sample& sample) {
  std::vector<Numeration> all;
  for (std::uint32_t base = 2; base <= greatest_base; ++base) all.push_back({.base = base});
  all.push_back(recurrence(1, 1));
  if (sample.labels.size() < fewest_cells_for_recurrences) return all;
  for (std::int32_t p = 2; p <= greatest_p; ++p) {
    for (std::int32_t q = 1; q <= p; ++q) all.push_back(recurrence(p, q));
  }
  return all;
}

}  // namespace

AutomatonGuesser::AutomatonGuesser(Engines& engines, const discovery::Question& question)
    : engines_(engines),
      question_(question),
      value_{.name = unused_definition_name(engines.module(), question.kind == ValueKind::Outcome ? "loser" : "value")},
      winners_{.name = unused_definition_name(engines.module(), "winner")} {}

std::optional<Answer> AutomatonGuesser::guess(const Sample& sample, Budget& budget) {
  if (sample.has_negatives()) return std::nullopt;  // An automaton reads natural numbers.
  const bool needs_winners = sample.has_draws && !sample.marks.empty();
  const Sample winners = needs_winners ? discovery::winners_of(sample) : Sample();
  std::vector<DigitAutomaton> best;  // For the value, and then for the winners. A claim has one numeration.
  for (const Numeration numeration : numerations(sample)) {
    std::optional<DigitAutomaton> first = learn(sample, numeration, budget);
    if (!first) continue;
    std::vector<DigitAutomaton> learnt = {std::move(*first)};
    if (needs_winners) {
      std::optional<DigitAutomaton> second = learn(winners, numeration, budget);
      if (!second) continue;
      learnt.push_back(std::move(*second));
    }
    if (best.empty() || count_edges(learnt) < count_edges(best)) best = std::move(learnt);
  }
  if (best.empty()) return std::nullopt;

  Answer answer = {.value = call_if_credible(value_, std::move(best[0]))};
  if (needs_winners) answer.winners = call_if_credible(winners_, std::move(best[1]));
  if (!answer.value || (needs_winners && !answer.winners)) return std::nullopt;
  if (sample.has_draws) {
    answer.draws = needs_winners ? all_of({negation(answer.value), negation(answer.winners)}) : make_truth(false);
    if (!needs_winners) answer.winners = negation(answer.value);
  }
  answer.domain = discovery::guess_domain(sample, budget);
  return answer.domain ? std::optional(answer) : std::nullopt;
}

std::optional<DigitAutomaton> AutomatonGuesser::learn(const Sample& sample, Numeration numeration, Budget& budget) {
  const auto step = [&](Budget& share) { return discovery::learn_automaton(sample, numeration, share); };
  return run_stage(stage::learning, engines_.options(), budget, step).value_or(std::nullopt);
}

/// A large automaton is dear to disprove and is usually an accident, unless the next table gives it again.
ExprPtr AutomatonGuesser::call_if_credible(Part& part, DigitAutomaton automaton) {
  const bool is_credible = count_edges({automaton}) <= most_edges_at_first_sight || same(automaton, part.last_learnt);
  part.last_learnt = automaton;
  return is_credible ? call(part, std::move(automaton)) : nullptr;
}

ExprPtr AutomatonGuesser::call(Part& part, DigitAutomaton automaton) {
  Module& module = engines_.module();
  const Type type = facts_of(question_.kind).type;
  if (!part.declared || !same(module.definitions[*part.declared].automaton.value(), automaton)) {
    Definition definition{{.name = part.name}, type, nullptr, std::move(automaton)};
    for (const Variable& variable : question_.variables) definition.variables.push_back({.name = variable.name});
    part.declared = module.add(std::move(definition));
  }
  return make_call(*part.declared, type, make_variables(question_.variables));
}

}  // namespace gameproof::checker
