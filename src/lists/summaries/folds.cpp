// A fold of a row of segments, from the folds of the segments.
#include <algorithm>

#include "core/vectors.hpp"
#include "lists/summaries/abstraction.hpp"

namespace gameproof::lists {
namespace {

std::string name_of(const Summary& summary) {
  switch (summary.fold) {
    case Fold::Sum:
      if (summary.is_length()) return "len";
      return indicated(*summary.value) ? "count" : "sum";
    case Fold::Xor: return "xor";
    case Fold::Min: return "min";
    case Fold::Max: return "max";
    case Fold::Call: return "value";
  }
  return {};
}

ExprPtr or_zero(const ExprPtr& condition, const ExprPtr& value) { return choice(condition, value, make_number(0)); }

}  // namespace

bool Abstraction::varies(std::size_t strand, const ExprPtr& expr) const {
  return mentions_any(expr, strands_[strand].reading());
}

/// Settles the comparisons that follow from a place's being less than the strand's length.
ExprPtr Abstraction::within_strand(std::size_t strand, const ExprPtr& expr) {
  const ExprPtr& place = strands_[strand].place;
  if (!mentions_any(expr, {place})) return expr;
  if (is_comparison(expr->op)) {
    const ExprPtr beyond = sum_of({place, make_number(1), terms_.fresh({.name = "rest"})});
    ExprPtr settled = terms_.simplify(terms_.replace(expr, bindings_of({sum_along(strand, make_number(1))}, {beyond})));
    if (settled->op == Op::Truth) return settled;
  }
  if (expr->args.empty()) return expr;
  return terms_.rebuild(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return within_strand(strand, arg); }));
}

ExprPtr Abstraction::length(const Segment& segment) {
  return or_zero(segment.guard, segment.strand ? sum_along(*segment.strand, indicator(segment.keeps)) : make_number(1));
}

ExprPtr Abstraction::length(const Shape& shape) {
  Shape ones = shape;
  for (Segment& segment : ones.segments) segment.value = make_number(1);
  return sum(ones);
}

ExprPtr Abstraction::sum(const Shape& shape) {
  folded_.push_back(shape);
  return sum_of(mapped(shape.segments, [&](const Segment& segment) {
    if (!segment.strand) return or_zero(segment.guard, segment.value);
    return or_zero(segment.guard, sum_along(*segment.strand, or_zero(segment.keeps, segment.value)));
  }));
}

/// A sum is linear, so only its varying parts need summaries.
ExprPtr Abstraction::sum_along(std::size_t strand, const ExprPtr& value) {
  const auto along = [&](const ExprPtr& part) { return sum_along(strand, part); };
  const auto is_fixed = [&](const ExprPtr& part) { return !varies(strand, part); };
  if (is_number(*value, 0)) return value;
  if (value->op == Op::Add) return sum_of(mapped(value->args, along));
  if (value->op == Op::Negate) return difference(make_number(0), along(value->args[0]));
  if (value->op == Op::If && is_fixed(value->args[0])) {
    const ExprPtr then = along(value->args[1]);
    return choice(value->args[0], then, along(value->args[2]));
  }
  if (is_fixed(value) && !is_number(*value, 1)) return product_of({value, along(make_number(1))});
  if (value->op == Op::Multiply && std::ranges::any_of(value->args, is_fixed)) {
    const Exprs varying = filtered(value->args, [&](const ExprPtr& factor) { return !is_fixed(factor); });
    return product_of(concatenated(filtered(value->args, is_fixed), {along(product_of(varying))}));
  }
  return summarise({strand, Fold::Sum, make_truth(true), value});
}

/// A negative member, at which `xor` is undefined, counts as 0.
ExprPtr Abstraction::nim_sum(const Shape& shape) {
  folded_.push_back(shape);
  Exprs parts;
  for (const Segment& segment : shape.segments) {
    ExprPtr value = or_zero(terms_.compare(Op::GreaterEqual, segment.value, 0), segment.value);
    if (!terms_.is_natural(*value)) value = make(Op::Max, {segment.value, make_number(0)});
    if (segment.strand && varies(*segment.strand, value)) {
      value = summarise({*segment.strand, Fold::Xor, segment.keeps, value});
    } else if (segment.strand) {
      value = or_zero(make(Op::Odd, {length(segment)}), value);
    }
    add_to_nim_sum(parts, or_zero(segment.guard, value));
  }
  return make(Op::Xor, std::move(parts));
}

/// It is 0 where there is no member.
ExprPtr Abstraction::extreme(Fold fold, const Shape& shape) {
  folded_.push_back(shape);
  const Op op = fold == Fold::Min ? Op::Min : Op::Max;
  const auto has_members = [&](const Segment& segment) {
    return segment.strand ? terms_.compare(Op::GreaterEqual, length(segment), 1) : segment.guard;
  };
  const Exprs values = mapped(shape.segments, [&](const Segment& segment) {
    if (!segment.strand || !varies(*segment.strand, segment.value)) return or_zero(has_members(segment), segment.value);
    if (!is_true(*segment.keeps)) length(segment);  // An invariant of the extreme needs the count of those kept.
    return or_zero(segment.guard, summarise({*segment.strand, fold, segment.keeps, segment.value}));
  });
  if (values.size() <= 1) return make(Op::Add, values);
  const auto is_natural = [&](const ExprPtr& value) { return terms_.is_natural(*value); };
  if (fold == Fold::Max && std::ranges::all_of(values, is_natural)) return make(op, values);

  // An empty segment lends the value of the first that is not.
  const Exprs occupied = mapped(shape.segments, has_members);
  const auto surely = std::ranges::find_if(occupied, [](const ExprPtr& condition) { return is_true(*condition); });
  ExprPtr lent = surely != occupied.end() ? values[static_cast<std::size_t>(surely - occupied.begin())] : values.back();
  for (std::size_t i = values.size() - 1; surely == occupied.end() && i-- > 0;)
    lent = choice(occupied[i], values[i], lent);
  Exprs rivals;
  for (std::size_t i = 0; i < values.size(); ++i) add_unless_alike(rivals, choice(occupied[i], values[i], lent));
  return rivals.size() == 1 ? rivals[0] : make(op, std::move(rivals));
}

ExprPtr Abstraction::summarise(Summary summary) {
  for (const Summary& known : summaries_) {
    const bool is_same_fold = known.strand == summary.strand && known.fold == summary.fold;
    if (is_same_fold && alike(*known.keeps, *summary.keeps) && alike(*known.value, *summary.value))
      return known.variable;
  }
  summary.term = meaning_of(summary);
  require_fixed(summary.term);
  const std::string name = name_of(summary) + "_" + strands_[summary.strand].lists[0]->name;
  summary.variable = terms_.fresh({.name = name, .is_signed = !terms_.is_natural(*summary.value)});
  meanings_.emplace_back(summary.variable, summary.term);
  session_.folds[summary.variable->index] = summary.term;
  return summaries_.emplace_back(std::move(summary)).variable;
}

ExprPtr Abstraction::meaning_of(const Summary& summary) {
  if (summary.fold == Fold::Call) return summary.value;
  const Strand& strand = strands_[summary.strand];
  if (summary.is_length()) return length_of(strand.lists[0]);

  if (const ExprPtr counted = summary.fold == Fold::Sum ? indicated(*summary.value) : nullptr) {
    const ExprPtr ones = members_of(strand, counted, make_number(1));
    if (ones->op != Op::CollectIn) return length_of(ones);
    const Opened opened = terms_.open_binder(*ones);
    return terms_.fold(Op::CountIn, opened.variables[0], ones->args[2], make_truth(true), opened.where);
  }
  const ExprPtr members = members_of(strand, summary.keeps, summary.value);
  if (summary.fold == Fold::Sum) return make(Op::SumOf, {members});
  if (summary.fold == Fold::Xor) return make(Op::XorOf, {members});
  return make(summary.fold == Fold::Min ? Op::MinOf : Op::MaxOf, {members});
}

}  // namespace gameproof::lists
