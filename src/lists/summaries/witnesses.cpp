#include "lists/summaries/witnesses.hpp"

#include <algorithm>

#include "core/lists.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::lists {
namespace {

using discovery::all_of;

bool is_length(const Summary& summary) { return summary.fold == Fold::Sum && is_number(*summary.value, 1); }

/// What holds of every member.
ExprPtr bound_by(Terms& terms, const Summary& summary, const Strand& strand) {
  if (is_length(summary)) return make(Op::Less, {strand.place, summary.variable});
  if (summary.fold == Fold::Min || summary.fold == Fold::Max) {
    const Op op = summary.fold == Fold::Min ? Op::GreaterEqual : Op::LessEqual;
    return implication(summary.keeps, make(op, {summary.value, summary.variable}));
  }
  if (summary.fold != Fold::Sum || !terms.is_natural(*summary.value)) return make_truth(true);
  if (const ExprPtr counted = indicated(*summary.value)) {
    return implication(counted, terms.compare(Op::GreaterEqual, summary.variable, 1));
  }
  return make(Op::LessEqual, {summary.value, summary.variable});
}

/// Pairs of a condition on the summaries and one that some member then meets.
std::vector<std::pair<ExprPtr, ExprPtr>> promises_of(Terms& terms, const Summary& summary, const ExprPtr& length) {
  const ExprPtr& total = summary.variable;
  switch (summary.fold) {
    case Fold::Sum:
    case Fold::Xor: {
      const ExprPtr counted = indicated(*summary.value);
      const ExprPtr is_positive = counted ? counted : terms.compare(Op::GreaterEqual, summary.value, 1);
      return {{terms.compare(Op::GreaterEqual, total, 1), all_of({summary.keeps, is_positive})},
              {terms.compare(Op::Less, total, 0), terms.compare(Op::Less, summary.value, 0)}};
    }
    case Fold::Min:
    case Fold::Max: {
      const ExprPtr has_members =
          length && is_true(*summary.keeps) ? terms.compare(Op::GreaterEqual, length, 1) : make_truth(false);
      const ExprPtr is_attained = discovery::any_of({has_members, terms.compare(Op::NotEqual, total, 0)});
      return {{is_attained, all_of({summary.keeps, make(Op::Equal, {summary.value, total})})}};
    }
    case Fold::Call: break;
  }
  return {};
}

}  // namespace

std::vector<Witness> witnesses_of(Terms& terms, const Abstraction& abstraction) {
  std::vector<Witness> found;
  for (std::size_t index = 0; index < abstraction.strands().size(); ++index) {
    const Strand& strand = abstraction.strands()[index];
    const auto summaries = filtered(abstraction.summaries(), [&](const Summary& one) { return one.strand == index; });
    const ExprPtr bounds = all_of(mapped(summaries, [&](const Summary& one) { return bound_by(terms, one, strand); }));
    const auto length = std::ranges::find_if(summaries, is_length);
    const auto uses_place = [&](const Summary& one) {
      return mentions_any(make(Op::List, {one.keeps, one.value}), {strand.place});
    };
    for (const Summary& summary : summaries) {
      for (const auto& [exists, condition] :
           promises_of(terms, summary, length != summaries.end() ? length->variable : nullptr)) {
        if (is_false(*exists) || (is_length(summary) && summaries.size() == 1)) continue;
        const auto declared = [&](const ExprPtr& variable) { return terms.declared(*variable); };
        Witness witness = {index, exists, terms.fresh(mapped(strand.reading(), declared))};
        Exprs reading = witness.variables;
        if (std::ranges::none_of(summaries, uses_place)) reading.back() = make_number(0);
        witness.condition =
            terms.simplify(terms.replace(all_of({condition, bounds}), bindings_of(strand.reading(), reading)));
        found.push_back(std::move(witness));
      }
    }
  }
  return found;
}

}  // namespace gameproof::lists
