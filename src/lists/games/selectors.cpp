#include "lists/games/selectors.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/atoms.hpp"

namespace gameproof::lists {
namespace {

/// The members that a fold points to. For a nim-sum, those that the change to a wanted value would lower.
Exprs pointed_to(Terms& terms, const Summary& summary, const Exprs& hints) {
  Exprs found;
  if (summary.fold == Fold::Xor) {
    for (const ExprPtr& wanted : concatenated({make_number(0), make_number(1)}, hints)) {
      if (!terms.is_natural(*wanted)) continue;
      Exprs parts = {summary.value, summary.variable};
      if (!is_number(*wanted, 0)) parts.push_back(wanted);
      found.push_back(all_of({summary.keeps, make(Op::Less, {make(Op::Xor, std::move(parts)), summary.value})}));
    }
    found.push_back(all_of({summary.keeps, make(Op::NotEqual, {summary.value, summary.variable})}));
  } else if (summary.fold == Fold::Min || summary.fold == Fold::Max) {
    found.push_back(all_of({summary.keeps, make(Op::Equal, {summary.value, summary.variable})}));
  } else if (const ExprPtr counted = summary.fold == Fold::Sum ? indicated(*summary.value) : nullptr) {
    found = {counted, negation(counted)};
  } else if (summary.fold == Fold::Sum) {
    found.push_back(terms.compare(Op::GreaterEqual, summary.value, 1));
  }
  return found;
}

}  // namespace

Selectors selectors_for(Session& session, const ExprPtr& list, const Exprs& formulas, const Exprs& hints) {
  Terms& terms = session.terms;
  Abstraction abstraction(session, {{list}});
  const Strand strand = abstraction.strands()[0];
  Selectors selectors = {strand.members[0], strand.place, {make_truth(true)}};
  for (const ExprPtr& formula : formulas) {
    for (const ExprPtr& condition : conditions_in(expand(session.module, terms, formula))) {
      add_unless_alike(selectors.cases, condition);
      try {
        abstraction.abstract(condition);
      } catch (const NoProof&) {  // The other conditions still suggest something.
      }
    }
  }
  const auto add = [&](const ExprPtr& condition) { add_unless_alike(selectors.conditions, condition); };
  for (const Summary& summary : abstraction.summaries()) {
    if (summary.strand != 0) continue;
    for (const ExprPtr& condition : pointed_to(terms, summary, hints)) add(abstraction.restore(condition));
    const ExprPtr fold = abstraction.restore(summary.variable);
    for (const int least : {1, 2, 3}) add_unless_alike(selectors.cases, terms.compare(Op::GreaterEqual, fold, least));
    add_unless_alike(selectors.cases, make(Op::Even, {fold}));
  }
  const ExprPtr& member = selectors.member;
  for (const int least : {1, 2, 3}) add(terms.compare(Op::GreaterEqual, member, least));
  for (const Op op : {Op::MaxOf, Op::MinOf}) add(make(Op::Equal, {member, make(op, {list})}));
  const ExprPtr is_occupied = terms.compare(Op::GreaterEqual, member, 1);
  add(make(Op::Equal, {member, make(Op::MinOf, {terms.fold(Op::CollectIn, member, list, is_occupied, member)})}));
  add(terms.compare(Op::Equal, member, 1));
  add(make(Op::Greater, {member, make(Op::MinOf, {list})}));
  for (const Op op : {Op::Odd, Op::Even}) add(make(op, {member}));
  add(terms.compare(Op::Equal, selectors.place, 0));
  add(make(Op::Equal, {sum_of({selectors.place, make_number(1)}), length_of(list)}));

  selectors.cases = concatenated(selectors.cases, mapped(selectors.cases, negation));
  const Exprs known = free_variables(concatenated(formulas, concatenated(strand.reading(), {list})));
  const auto is_foreign = [&](const ExprPtr& condition) { return !mentions_only(condition, known); };
  std::erase_if(selectors.conditions, is_foreign);
  std::erase_if(selectors.cases, is_foreign);
  return selectors;
}

ExprPtr is_selected(Terms& terms, const Cut& cut, const Selectors& selectors, const Selection& selection) {
  const ExprPtr place = sum_of({length_of(cut.gaps[0]), make_number(selection.offset)});
  Exprs conditions;
  for (const ExprPtr& member : cut.widths.size() == 1 ? Exprs{cut.members[selection.offset]} : cut.members) {
    const Bindings reading = bindings_of({selectors.member, selectors.place, cut.list}, {member, place, cut.whole()});
    conditions.push_back(terms.replace(selection.condition, reading));
  }
  return all_of(conditions);
}

ExprPtr can_select(Terms& terms, const Cut& cut, const Selectors& selectors, const Selection& selection) {
  if (!mentions_any(selection.condition, {selectors.member, selectors.place})) {
    return all_of(
        {make(Op::GreaterEqual, {length_of(cut.list), make_number(cut.members.size())}), selection.condition});
  }
  const bool are_single = std::ranges::all_of(cut.widths, [](std::size_t width) { return width == 1; });
  if (are_single && !mentions_any(selection.condition, {selectors.place})) {
    const ExprPtr count = terms.fold(Op::CountIn, selectors.member, cut.list, make_truth(true), selection.condition);
    return make(Op::GreaterEqual, {count, make_number(cut.widths.size())});
  }
  if (cut.widths.size() != 1) return nullptr;
  const ExprPtr& place = selectors.place;
  const ExprPtr end = difference(length_of(cut.list), make_number(cut.widths[0] - selection.offset - 1));
  const ExprPtr fits =
      all_of({make(Op::Less, {place, end}), terms.compare(Op::GreaterEqual, place, make_number(selection.offset))});
  const ExprPtr member = make(Op::Index, {cut.list, place});
  // The comparison with itself makes this a fold of the list, even if the condition is about the place alone.
  const ExprPtr condition = all_of({terms.replace(selection.condition, bindings_of({selectors.member}, {member})),
                                    make(Op::Equal, {member, member})});
  return terms.quantify(Op::Exists, {place}, fits, condition);
}

}  // namespace gameproof::lists
