// Both passes for the functions of lists: from the shapes of the arguments to the value, and back.
#include <algorithm>

#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/ranges/list_rewrites.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work detail_work = 70;
const Interval nothing = {1, 0};
const Interval naturals = Interval::from(0);
const Interval not_empty = Interval::from(1);

Interval join_if_any(const Interval& a, const Interval& b) {
  if (a.is_empty() || b.is_empty()) return a.is_empty() ? b : a;
  return join(a, b);
}

std::size_t to_size(const Bound& n) { return static_cast<std::size_t>(n.value.small()); }

Shape concatenation(const Box& pieces) {
  Shape whole = {.length = Interval::point(0), .later = nothing, .sum = Interval::point(0)};
  for (const Interval& piece : pieces) {
    const Shape part = Shape::of(piece);
    if (whole.length == Interval::point(whole.first.size())) {
      Shape known = part;
      if (part.length.is_point() && part.length.low <= longest_spelled_out) known.spell_out(to_size(part.length.low));
      // Where the part may end early, later pieces move up into its places.
      const std::size_t kept = to_size(std::min(part.length.low, Bound(Integer(known.first.size()))));
      whole.first.insert(whole.first.end(), known.first.begin(),
                         known.first.begin() + static_cast<std::ptrdiff_t>(kept));
      whole.later = part.members(Interval::from(Integer(kept)));
    } else {
      whole.later = join_if_any(whole.later, part.members());
    }
    whole.length = whole.length + part.length;
    whole.sum = whole.sum + part.sum;
  }
  return whole;
}

/// The members from one of the places in `offsets` on.
Shape part_of(const Shape& whole, const Interval& offsets) {
  if (!offsets.is_point()) return {.later = whole.members(Interval::from(offsets.low))};
  const std::size_t skipped = to_size(std::min(offsets.low, Bound(Integer(whole.first.size()))));
  return {.first = {whole.first.begin() + static_cast<std::ptrdiff_t>(skipped), whole.first.end()},
          .later = whole.later};
}

Shape in_any_order(const Shape& list) { return {.length = list.length, .later = list.members(), .sum = list.sum}; }

Shape heap_by_heap(Shape a, const Shape& b, int sign) {
  const auto combine = [&](const Interval& x, const Interval& y) { return x + (sign > 0 ? y : -y); };
  a.spell_out(b.first.size());
  for (std::size_t place = 0; place < a.first.size(); ++place) a.first[place] = combine(a.first[place], b.at(place));
  a.length = intersect(a.length, b.length);
  a.later = combine(a.later, b.later);
  a.sum = combine(a.sum, b.sum);
  return a;
}

Shape tail_of(const Shape& list) {
  Shape tail = part_of(list, Interval::point(1));
  tail.length = list.length + Interval::point(-1);
  tail.sum = list.sum + -list.at(0);
  return tail;
}

/// The greatest member lies no lower than any that is sure to be there. `sign` is -1 for the least.
Interval extreme_of(const Shape& list, int sign) {
  if (list.length.high.sign() == 0) return nothing;
  Interval extreme = {facing(list.at(0), sign).low, facing(list.members(), sign).high};
  for (std::size_t place = 1; place <= list.first.size() && list.length.low > Integer(place); ++place) {
    extreme.low = std::max(extreme.low, facing(list.at(place), sign).low);
  }
  return facing(extreme, sign);
}

/// The least and the greatest place at which a member may lie in `wanted`, among `places`.
Interval places_of(const Shape& list, const Interval& wanted, const Interval& places) {
  const Interval reached = intersect(places, {0, list.length.high + -1});
  const auto fits = [&](const Interval& member) { return !intersect(member, wanted).is_empty(); };
  Interval found = fits(list.later) ? intersect(reached, Interval::from(Integer(list.first.size()))) : nothing;
  for (std::size_t place = 0; place < list.first.size(); ++place) {
    if (reached.has(Integer(place)) && fits(list.first[place])) found = join_if_any(found, Interval::point(place));
  }
  return found;
}

/// Those of the lists that have a member in `wanted` at one of the places.
Shape having(Shape list, const Interval& wanted, const Interval& places) {
  const Interval found = places_of(list, wanted, places);
  if (found.is_empty()) return {.length = nothing};
  list.length = intersect(list.length, Interval::from(found.low + 1));
  if (found.is_point() && (found.low <= longest_spelled_out || found.low < Integer(list.first.size()))) {
    list.spell_out(to_size(found.low) + 1);
    list.first[to_size(found.low)] = intersect(list.at(to_size(found.low)), wanted);
  }
  return list;
}

/// Around the members that lie in `wanted`.
Interval members_within(const Shape& list, const Interval& wanted) {
  Interval found = list.length.high > Integer(list.first.size()) ? intersect(list.later, wanted) : nothing;
  for (const Interval& member : list.first) found = join_if_any(found, intersect(member, wanted));
  return found;
}

Interval enclose_membership(const Interval& subject, const Shape& list) {
  if (members_within(list, subject).is_empty()) return Interval::point(0);
  for (std::size_t place = 0; place <= list.first.size() && list.length.low > Integer(place); ++place) {
    if (subject.is_point() && list.at(place) == subject) return Interval::point(1);
  }
  return {0, 1};
}

/// Whether an Index is sure to be defined. Intervals alone would not see that of `h[len(h) - 1]`.
bool is_within(const Expr& index, const Interval& places, const Shape& list) {
  if (places.low.sign() < 0) return false;
  if (places.high < list.length.low || is_below_length(index)) return true;
  const Linear place(index.args[1]);
  const auto is_length = [&](const Linear::Term& term) {
    return term.factor == 1 && term.atom->op == Op::Length && same(*term.atom->args[0], *index.args[0]);
  };
  return place.constant.sign() < 0 && place.terms.size() == 1 && is_length(place.terms[0]);
}

/// An empty range means that the term is defined nowhere.
Estimate enclose_list_function(const Expr& expr, const Box& args) {
  const Op op = expr.op;
  if (op == Op::List) return {Shape{.length = Interval::point(args.size()), .first = args}.settled()};
  if (op == Op::Concat) return {concatenation(args).settled()};
  if (op == Op::Length) return {lengths_of(args[0])};
  if (op == Op::InList) return {enclose_membership(args[0], Shape::of(args[1]))};
  if (op == Op::EqualLists) {
    return {{truth(expr.args[0] == expr.args[1]), truth(!intersect(args[0], args[1]).is_empty())}};
  }
  const Shape list = Shape::of(args[0]);
  const bool may_be_empty = list.length.has(0);
  if (op == Op::Index) return {list.members(args[1]), !is_within(expr, args[1], list)};
  if (op == Op::Tail) return {tail_of(list).settled(), may_be_empty};
  if (op == Op::Sorted) return {in_any_order(list).settled()};
  if (op == Op::SumOf) return {list.sum};
  if (op == Op::XorOf) return {{0, list.sum.high}, list.members().low.sign() < 0};
  if (op == Op::MexOf) return {{0, list.length.high}};
  if (op == Op::MinOf || op == Op::MaxOf) return {extreme_of(list, op == Op::MaxOf ? 1 : -1), may_be_empty};
  if (op != Op::AddLists && op != Op::SubtractLists) return {Interval::of(expr.type), true};
  const Shape other = Shape::of(args[1]);
  const bool lengths_agree = list.length.is_point() && list.length == other.length;
  return {heap_by_heap(list, other, op == Op::AddLists ? 1 : -1).settled(), !lengths_agree};
}

}  // namespace

void Analysis::spend_on(const Interval& lists) const { context_.spend(detail_work * detail_of(lists)); }

/// `args` gets the ranges of the arguments.
Estimate Analysis::estimate_list_function(const Expr& expr, const Box& box, Box& args) {
  const bool in_arguments = estimate_each(expr.args, box, args);
  Estimate result = {nothing};
  if (std::ranges::all_of(args, &Interval::is_point)) {
    Values values;
    values.reserve(args.size());
    for (const Interval& arg : args) values.push_back(arg.low.value);
    if (const auto value = apply_to_lists(expr.op, values, *context_.budget)) result.range = Interval::point(*value);
  } else {
    if (expr.op != Op::Length) std::ranges::for_each(args, [&](const Interval& arg) { spend_on(arg); });
    result = enclose_list_function(expr, args);
    spend_on(result.range);
  }
  if (result.range.is_empty()) return {Interval::of(expr.type), true};
  result.may_be_undefined = result.may_be_undefined || in_arguments;
  return result;
}

bool Analysis::confine_to_shape(const ExprPtr& list, Shape wanted, Box& box) {
  const Interval lists = std::move(wanted).settled();
  spend_on(lists);
  return confine(list, lists, box);
}

bool Analysis::confine_concatenation(const Expr& expr, const Shape& whole, const Box& pieces, Box& box) {
  std::vector<Shape> after(pieces.size(), {.length = Interval::point(0), .sum = Interval::point(0)});
  for (std::size_t i = pieces.size() - 1; i-- > 0;) {
    after[i].length = after[i + 1].length + lengths_of(pieces[i + 1]);
    after[i].sum = after[i + 1].sum + Shape::of(pieces[i + 1]).sum;
  }
  Shape before = after.back();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Interval length = intersect(lengths_of(pieces[i]), whole.length + -before.length + -after[i].length);
    if (length.is_empty()) return false;
    const Interval offsets = intersect(before.length, whole.length + -length + -after[i].length);
    if (offsets.is_empty()) return false;
    Shape part = part_of(whole, offsets);
    part.length = length;
    part.sum = whole.sum + -before.sum + -after[i].sum;
    if (!confine_to_shape(expr.args[i], std::move(part), box)) return false;
    before.length = offsets + length;
    before.sum = before.sum + Shape::of(pieces[i]).sum;
  }
  return true;
}

/// For a function whose value is a list.
bool Analysis::confine_list_value(const Expr& expr, const Shape& wanted, const Box& args, Box& box) {
  const Op op = expr.op;
  if (op == Op::List) {
    for (std::size_t place = 0; place < args.size(); ++place) {
      if (!wanted.at(place).covers(args[place]) && !confine(expr.args[place], wanted.at(place), box)) return false;
    }
    return true;
  }
  if (op == Op::Concat) return confine_concatenation(expr, wanted, args, box);
  if (op == Op::Sorted) return confine_to_shape(expr.args[0], in_any_order(wanted), box);
  const Shape list = Shape::of(args[0]);
  if (op == Op::Tail) {
    Shape longer = wanted;
    longer.first.insert(longer.first.begin(), list.at(0));
    longer.length = wanted.length + Interval::point(1);
    longer.sum = wanted.sum + list.at(0);
    return confine_to_shape(expr.args[0], std::move(longer), box);
  }
  if (op != Op::AddLists && op != Op::SubtractLists) return true;
  const bool is_sum = op == Op::AddLists;
  const auto first = [&] { return heap_by_heap(wanted, Shape::of(args[1]), is_sum ? -1 : 1); };
  const auto second = [&] { return is_sum ? heap_by_heap(wanted, list, -1) : heap_by_heap(list, wanted, -1); };
  return (args[0].is_point() || confine_to_shape(expr.args[0], first(), box)) &&
         (args[1].is_point() || confine_to_shape(expr.args[1], second(), box));
}

bool Analysis::confine_membership(const Expr& expr, bool value, const Box& args, Box& box) {
  Shape list = Shape::of(args[1]);
  if (value) {
    const Interval found = members_within(list, args[0]);
    if (!confine(expr.args[0], found, box)) return false;
    return args[1].is_point() || confine_to_shape(expr.args[1], having(std::move(list), found, naturals), box);
  }
  for (Interval& member : list.first) member = without(member, args[0]);
  list.later = without(list.later, args[0]);
  return confine_to_shape(expr.args[1], std::move(list), box);
}

bool Analysis::confine_list_function(const Expr& expr, const Interval& wanted, Box& box) {
  Box args;
  const Interval range = estimate_list_function(expr, box, args).range;
  const Interval left = intersect(range, wanted);
  spend_on(left);
  if (left.is_empty()) return false;
  if (left == range) return true;
  if (expr.type == Type::List) return confine_list_value(expr, Shape::of(left), args, box);
  const Op op = expr.op;
  const ExprPtr& list = expr.args[0];
  if (op == Op::InList) return confine_membership(expr, left.has(1), args, box);
  if (op == Op::EqualLists) {
    if (!left.has(1)) return true;
    Interval both = intersect(args[0], args[1]);
    if (list->op == Op::Sorted || expr.args[1]->op == Op::Sorted) both = only_sorted(both);
    return confine(list, both, box) && confine(expr.args[1], both, box);
  }
  if (op == Op::Length) return confine_to_shape(list, {.length = left}, box);
  if (op == Op::SumOf) return confine_to_shape(list, {.sum = left}, box);
  if (op == Op::MexOf) return confine_to_shape(list, {.length = Interval::from(left.low)}, box);
  if (op == Op::XorOf) return confine_to_shape(list, {.later = naturals, .sum = Interval::from(left.low)}, box);
  Shape known = Shape::of(args[0]);
  if (op == Op::Index) {
    if (!confine(expr.args[1], places_of(known, left, args[1]), box)) return false;
    return args[0].is_point() || confine_to_shape(list, having(std::move(known), left, args[1]), box);
  }
  if (op != Op::MinOf && op != Op::MaxOf) return true;
  const Interval each = op == Op::MinOf ? Interval::from(left.low) : Interval::up_to(left.high);
  return confine_to_shape(list, {.length = not_empty, .later = each}, box) &&
         confine_to_shape(list, having(std::move(known), left, naturals), box);
}

}  // namespace gameproof::evaluator
