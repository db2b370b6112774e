#include "checker/discover_periods.hpp"

#include <algorithm>
#include <set>

#include "checker/discover_claim.hpp"
#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "periods/listing.hpp"
#include "periods/repetition.hpp"

namespace gameproof::checker {
namespace {

using discovery::Question;
using periods::Period;
using periods::Sequence;

constexpr std::uint64_t least_sample = 128;
constexpr std::uint64_t greatest_sample = 200'000;
constexpr std::uint64_t nodes_per_case = 10;
constexpr std::size_t longest_formula = 4000;
constexpr std::uint64_t greatest_described_end = 2'000'000;

/// Grundy values, or outcomes, as values of this kind.
Sequence as_kind(const Sequence& known, ValueKind kind) {
  if (kind == ValueKind::Grundy) return known;
  const auto outcome = [](periods::Value value) { return std::min(value, value_of(Outcome::Win)); };
  return {mapped(known.values(), outcome), known.period()};
}

/// The guessers want the exceptions in the first third of a table, three periods in the rest, and three heaps for each
/// node of a formula.
std::uint64_t sample_size(const Sequence& sequence) {
  const Period period = sequence.period();
  const std::set<periods::Value> cases(sequence.values().begin(), sequence.values().end());
  const std::uint64_t nodes = period.end() + nodes_per_case * cases.size();
  return std::max({least_sample, 3 * nodes, 6 * period.length});
}

std::vector<discovery::Answer> formulas_for(const Sequence& sequence, const Question& question, Budget& budget) {
  const Period period = sequence.period();
  const std::uint64_t size = sample_size(sequence);
  if (size > greatest_sample) return {};
  discovery::Sample sample = {.kind = question.kind,
                              .variables = make_variables(question.variables),
                              .axes = {{.last = static_cast<std::int32_t>(size - 1)}}};
  for (std::uint64_t n = 0; n < size; ++n) {
    const periods::Value value = sequence.at(n);
    const discovery::Label label = question.kind == ValueKind::Grundy ? value : value == 0 ? 1 : 0;
    sample.labels.push_back(value == periods::no_value ? discovery::no_position : label);
  }
  const auto is_readable = [&](const discovery::Answer& answer) {
    if (question.kind == ValueKind::Outcome) return size_of(answer) <= longest_formula;
    return !is_long_guess(answer) || period.end() <= periods::longest_listing;
  };
  return filtered(discovery::guess_answers(sample, budget), is_readable);
}

std::optional<CheckedClaim> prove(Engines& engines, ClaimId claim, Budget& budget) {
  ClaimCheck check(engines, claim);
  check.run(stage::periodicity, budget);
  if (!check.evidence().is_proved()) return std::nullopt;
  Budget closing = budget.untimed(unlimited_work);
  return accept_guess(engines, check, closing, budget);
}

ClaimId state_recurrence(Module& module, const Question& question, Period period) {
  Claim claim{static_cast<const Head&>(question), ClaimKind::Theorem,
              periods::recurrence(module, question.game, question.kind, period.length)};
  if (period.start > 0) {
    const ExprPtr n = make_variables(question.variables)[0];
    claim.where = all_of({make(Op::GreaterEqual, {n, make_number(period.start)}), claim.where});
  }
  return module.add(std::move(claim));
}

/// What a solution says of each number, as a term that is undefined where it says nothing.
ExprPtr stated_value(const Game& game, const discovery::Answer& answer) {
  const auto number = [](Outcome outcome) { return make_number(value_of(outcome)); };
  ExprPtr value = answer.value;
  if (value->type == Type::Truth) {
    ExprPtr rest = number(Outcome::Win);
    if (answer.winners) rest = make(Op::If, {answer.winners, rest, number(Outcome::Draw)});
    value = make(Op::If, {value, number(Outcome::Loss), rest});
  }
  const ExprPtr undefined = make(Op::Remainder, {make_number(0), make_number(0)});
  return is_true(*game.where) && is_true(*answer.domain)
             ? value
             : make(Op::If, {make(Op::And, {game.where, answer.domain}), value, undefined});
}

/// From the formula if that shows it, which takes no prover.
std::optional<Sequence> solved_sequence(Engines& engines, const DiscoveredFile& file, ValueKind kind, Budget& budget) {
  const periods::Periodicity* known = file.term ? nullptr : engines.periods().known().find(*file.game, kind);
  if (known == nullptr && file.discovery.answer.value) {
    const ExprPtr value = stated_value(engines.module().games[*file.game], file.discovery.answer);
    auto stated = periods::sequence_of(engines.module(), engines.evaluator(), value, greatest_described_end, budget);
    if (stated || file.term) return stated;
    known = engines.periods().seek(*file.game, kind, Occasion::IfLikely, budget);
  }
  return known != nullptr ? std::optional(as_kind(known->sequence, kind)) : std::nullopt;
}

void list_values(Engines& engines, DiscoveredFile& file, Budget& budget) {
  Module& module = engines.module();
  for (const CheckedClaim& checked : concatenated(file.discovery.lemmas, {*file.discovery.solution})) {
    Claim& claim = module.claims[checked.id];
    if (claim.body->op != Op::Equal && claim.body->op != Op::Iff) continue;
    const ExprPtr listed = periods::with_lists(module, engines.evaluator(), claim.variables, guess_of(claim), budget);
    if (same(*listed, *guess_of(claim))) continue;
    if (checked.id == file.discovery.solution->id) file.guessed = guess_of(claim);
    claim.body = with_arguments(*claim.body, {claim.body->args[0], listed});
  }
}

}  // namespace

std::optional<Discovery> discover_by_period(Engines& engines, const Question& question, Occasion occasion,
                                            Budget& budget) {
  if (question.is_term) return std::nullopt;
  const periods::Periodicity* known = nullptr;
  {
    Budget share = budget.share(
        work_for(occasion == Occasion::Last ? stage::last_periodicity : stage::periodicity, engines.options()));
    known = engines.periods().seek(question.game, question.kind, occasion, share);
  }
  if (known == nullptr || !known->sequence.is_infinite()) return std::nullopt;
  const Sequence sequence = as_kind(known->sequence, question.kind);
  const auto guess = [&](Budget& share) { return formulas_for(sequence, question, share); };
  const auto formulas = run_stage(stage::guessing, engines.options(), budget, guess);
  if (formulas && !formulas->empty()) {
    const discovery::Answer& answer = formulas->front();
    std::optional<CheckedClaim> solution = prove(engines, state(engines.module(), question, answer), budget);
    if (solution) return Discovery{.solution = std::move(solution), .answer = answer};
  }
  const ClaimId claim = state_recurrence(engines.module(), question, sequence.period());
  std::optional<CheckedClaim> recurrence = prove(engines, claim, budget);
  if (!recurrence) return std::nullopt;
  return Discovery{.reason = "their period is too long for a formula", .recurrence = std::move(recurrence)};
}

void describe_period(Engines& engines, DiscoveredFile& file, ValueKind kind, Budget& budget) {
  if (!file.discovery.solution || file.scope != Scope::Position) return;
  const std::vector<Variable>& variables = engines.module().games[*file.game].variables;
  const bool has_one_heap = variables.size() == 1 && !variables[0].is_signed && !variables[0].is_list;
  if (has_one_heap && file.verdict() == Verdict::Proved) {
    const auto work_out = [&](Budget& share) { return solved_sequence(engines, file, kind, share); };
    const auto sequence = run_stage(stage::least_period, engines.options(), budget, work_out).value_or(std::nullopt);
    if (sequence && sequence->is_infinite()) file.period = sequence->period();
  }
  run_stage(stage::listing, engines.options(), budget, [&](Budget& share) { list_values(engines, file, share); });
}

}  // namespace gameproof::checker
