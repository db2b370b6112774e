// Each of the three outcomes is guessed as a set, and any two of them give the third. The losers are also guessed with
// the draws left free, since the pattern of a game without its loops often shows there.
#include "discovery/answers.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/guess.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

bool has_mark(const Sample& sample, Mark mark) { return is_among(mark, sample.marks); }

/// The label 1 at the positions with this mark; undecided ones are free.
Sample marked(const Sample& sample, Mark mark) {
  return sample.relabelled(ValueKind::Outcome, [&](std::size_t cell) -> Label {
    if (sample.mark(cell) == Mark::Undecided) return no_position;
    return sample.mark(cell) == mark ? 1 : 0;
  });
}

/// The shortest formula that a share of the work finds, or null.
ExprPtr guess_one(const char* name, const Sample& set, Budget& budget) {
  const TraceStep step(budget, name);
  Budget share = budget.share(budget.remaining() / 2);
  return within_limit(Limit::Work, [&] { return shortest(guess_expressions(set, share)); }).value_or(nullptr);
}

/// These three give null if they are given one.
ExprPtr complement(const ExprPtr& set) { return set ? negation(set) : nullptr; }
ExprPtr without(const ExprPtr& set, const ExprPtr& other) {
  if (!set || !other) return nullptr;
  return same(*set, *other) ? make_truth(false) : all_of({set, negation(other)});
}
ExprPtr neither(const ExprPtr& set, const ExprPtr& other) { return without(complement(set), other); }

std::vector<Answer> guess_without_draws(const Sample& sample, Budget& budget) {
  return mapped(guess_expressions(sample, budget), [](const ExprPtr& losers) {
    return Answer{.value = losers, .winners = negation(losers), .draws = make_truth(false)};
  });
}

std::vector<Answer> guess_outcomes(const Sample& sample, Budget& budget) {
  if (!has_mark(sample, Mark::Drawn)) return guess_without_draws(sample, budget);
  budget.spend(30 * sample.labels.size());
  const ExprPtr losers = guess_one("the losers", sample, budget);
  const ExprPtr draws = guess_one("the draws", marked(sample, Mark::Drawn), budget);
  if (!losers && !draws) return {};
  const ExprPtr winners = guess_one("the winners", winners_of(sample), budget);
  const auto unless_drawn = [&](std::size_t cell) {
    return sample.mark(cell) == Mark::Drawn ? no_position : sample.labels[cell];
  };
  const ExprPtr pattern =
      draws ? guess_one("the losers, off the draws", sample.relabelled(sample.kind, unless_drawn), budget) : nullptr;

  const Answer answer = {.value = shortest({losers, without(pattern, draws), neither(winners, draws)}),
                         .winners = shortest({winners, neither(draws, pattern), neither(losers, draws)}),
                         .draws = shortest({draws, neither(losers, winners)})};
  if (!answer.value || !answer.winners) return {};
  return {answer};
}

/// A position that no search decides is most often a draw, by play that climbs for ever.
Sample undecided_as_drawn(Sample sample) {
  for (std::size_t cell = 0; cell < sample.marks.size(); ++cell) {
    if (sample.marks[cell] != Mark::Undecided) continue;
    sample.marks[cell] = Mark::Drawn;
    sample.labels[cell] = 0;
  }
  return sample;
}

/// The values, with each axis closed along which they soon end.
Sample defined_part(const Sample& sample) {
  Sample values = sample.relabelled(sample.kind, [&](std::size_t cell) { return sample.labels[cell]; });
  const std::vector<std::int32_t> greatest = values.greatest_coordinates();
  std::vector<Axis> axes = values.axes;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const bool ends_in_inner_ring = greatest[i] >= 0 && 3 * greatest[i] <= axes[i].last;
    if (axes[i].is_open && axes[i].depth == 0 && ends_in_inner_ring) axes[i] = {greatest[i], false};
  }
  values.crop(axes);
  return values;
}

}  // namespace

bool same(const Answer& one, const Answer& other) {
  const bool have_same_winners = !one.winners || (other.winners && same(*one.winners, *other.winners));
  return same(*one.value, *other.value) && same(*one.domain, *other.domain) && have_same_winners;
}

std::size_t size_of(const Answer& answer) {
  return std::max(size_of(*answer.value), answer.winners ? size_of(*answer.winners) : 0);
}

std::vector<Answer> guess_answers(const Sample& sample, Budget& budget) {
  if (sample.has_draws && has_mark(sample, Mark::Undecided)) {
    const std::vector<Answer> as_draws = guess_outcomes(undecided_as_drawn(sample), budget);
    const auto leave_free = [&] { return guess_outcomes(sample, budget); };
    return concatenated(as_draws, within_limit(Limit::Work, leave_free).value_or(std::vector<Answer>()));
  }
  if (sample.has_draws) return guess_outcomes(sample, budget);

  const ExprPtr domain = guess_domain(sample, budget);
  if (!domain || is_false(*domain)) return {};
  const Exprs values =
      is_true(*domain) ? guess_expressions(sample, budget) : guess_expressions(defined_part(sample), budget);
  return mapped(values, [&](const ExprPtr& value) { return Answer{.value = value, .domain = domain}; });
}

std::optional<bool> fits(const Answer& answer, const Sample& sample, Budget& budget) {
  std::optional<bool> result = fits(*answer.value, sample, budget);
  if (result == true && answer.winners) result = fits(*answer.winners, winners_of(sample), budget);
  if (result == true && (has_mark(sample, Mark::Undefined) || !is_true(*answer.domain))) {
    result = fits(*negation(answer.domain), marked(sample, Mark::Undefined), budget);
  }
  return result;
}

Sample winners_of(const Sample& sample) {
  return sample.relabelled(ValueKind::Outcome, [&](std::size_t cell) -> Label {
    if (sample.mark(cell) == Mark::Undecided) return no_position;
    return sample.mark(cell) == Mark::Drawn ? 0 : 1 - sample.labels[cell];
  });
}

ExprPtr guess_domain(const Sample& sample, Budget& budget) {
  if (!has_mark(sample, Mark::Undefined)) return make_truth(true);
  budget.spend(20 * sample.labels.size());
  const auto is_defined = [&](std::size_t cell) -> Label {
    if (sample.mark(cell) == Mark::Undecided) return no_position;
    return sample.mark(cell) == Mark::Undefined ? 0 : 1;
  };
  return guess_one("where it is defined", sample.relabelled(ValueKind::Outcome, is_defined), budget);
}

}  // namespace gameproof::discovery
