#include "lists/summaries/witnesses.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::lists {
namespace {

/// What holds of every member.
ExprPtr bound_by(Terms& terms, const Summary& summary, const Strand& strand) {
  if (summary.is_length()) return make(Op::Less, {strand.place, summary.variable});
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

/// A condition on the summaries, and one that some member then meets.
using Promise = std::pair<ExprPtr, ExprPtr>;

std::vector<Promise> promises_of(Terms& terms, const Summary& summary, const ExprPtr& length) {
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
      const ExprPtr is_attained = any_of({has_members, terms.compare(Op::NotEqual, total, 0)});
      return {{is_attained, all_of({summary.keeps, make(Op::Equal, {summary.value, total})})}};
    }
    case Fold::Call: break;
  }
  return {};
}

/// Whether only the provers can tell that it agrees with a fold that is spelt otherwise.
bool is_obscure(const Summary& summary) {
  const auto is_named = [](const Expr& node) { return node.op == Op::Call || is_game_query(node.op); };
  return summary.fold != Fold::Call && (contains(*summary.keeps, is_named) || contains(*summary.value, is_named));
}

/// Two folds of one kind differ only if they read some member differently.
std::vector<Promise> differences_among(const std::vector<Summary>& summaries) {
  std::vector<Promise> promises;
  for (const Summary& one : summaries) {
    for (const Summary& other : summaries) {
      if (&other == &one) break;
      if (one.fold != other.fold || (!is_obscure(one) && !is_obscure(other))) continue;
      const ExprPtr agrees =
          all_of({make(Op::Iff, {one.keeps, other.keeps}), make(Op::Equal, {one.value, other.value})});
      promises.emplace_back(make(Op::NotEqual, {one.variable, other.variable}), negation(agrees));
    }
  }
  return promises;
}

void add_witnesses(Terms& terms, std::size_t index, const Strand& strand, const std::vector<Summary>& summaries,
                   std::vector<Witness>& found) {
  const auto counted = std::ranges::find_if(summaries, &Summary::is_length);
  const ExprPtr length = counted != summaries.end() ? counted->variable : nullptr;
  if (length && summaries.size() == 1) return;
  const bool uses_place = std::ranges::any_of(summaries, [&](const Summary& summary) {
    return mentions_any(summary.keeps, {strand.place}) || mentions_any(summary.value, {strand.place});
  });
  std::vector<Promise> promises = differences_among(summaries);
  for (const Summary& summary : summaries)
    promises = concatenated(std::move(promises), promises_of(terms, summary, length));
  if (length && uses_place) {
    for (const int place : {0, 1}) {
      const ExprPtr is_there = terms.compare(Op::Greater, length, place);
      promises.emplace_back(is_there, terms.compare(Op::Equal, strand.place, place));
      promises.emplace_back(is_there, make(Op::Equal, {strand.place, difference(length, make_number(place + 1))}));
    }
  }
  const ExprPtr bounds = all_of(mapped(summaries, [&](const Summary& one) { return bound_by(terms, one, strand); }));
  for (const auto& [exists, condition] : promises) {
    if (is_false(*exists)) continue;
    const Exprs variables = terms.fresh(terms.declared(strand.reading()));
    Exprs reading = variables;
    if (!uses_place) reading.back() = make_number(0);
    const ExprPtr met = terms.replace(all_of({condition, bounds}), bindings_of(strand.reading(), reading));
    found.push_back({index, exists, variables, terms.simplify(met)});
  }
}

}  // namespace

std::vector<Witness> witnesses_of(Terms& terms, const Abstraction& abstraction) {
  std::vector<Witness> found;
  for (std::size_t strand = 0; strand < abstraction.strands().size(); ++strand) {
    const auto is_its_own = [&](const Summary& summary) { return summary.strand == strand; };
    add_witnesses(terms, strand, abstraction.strands()[strand], filtered(abstraction.summaries(), is_its_own), found);
  }
  return found;
}

}  // namespace gameproof::lists
