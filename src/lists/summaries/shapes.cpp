// List terms as rows of segments, and the lists that binders range over.
#include <algorithm>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/abstraction.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_segments = 64;

/// The lists that are read at just this place.
Exprs lists_read_at(const Exprs& parts, const ExprPtr& place) {
  Exprs lists;
  for (const ExprPtr& part : parts) {
    for_each_node(*part, [&](const Expr& node) {
      if (node.op == Op::Index && alike(*node.args[1], *place)) add_unless_alike(lists, node.args[0]);
    });
  }
  return lists;
}

ExprPtr with_members(const ExprPtr& expr, const ExprPtr& place, const Exprs& lists, const Exprs& members) {
  if (expr->op == Op::Index && alike(*expr->args[1], *place)) {
    for (std::size_t i = 0; i < lists.size(); ++i) {
      if (alike(*expr->args[0], *lists[i])) return members[i];
    }
  }
  if (expr->args.empty()) return expr;
  const auto change = [&](const ExprPtr& arg) { return with_members(arg, place, lists, members); };
  return with_arguments(*expr, mapped(expr->args, change));
}

/// The terms that the conditions keep `place` below.
Exprs upper_limits(const ExprPtr& conditions, const ExprPtr& place) {
  Exprs limits;
  for (const ExprPtr& condition : conjuncts(conditions)) {
    const Op op = condition->op;
    const bool is_mirrored = op == Op::Greater || op == Op::GreaterEqual;
    if (!is_mirrored && op != Op::Less && op != Op::LessEqual) continue;
    const ExprPtr& smaller = is_mirrored ? condition->args[1] : condition->args[0];
    const ExprPtr& larger = is_mirrored ? condition->args[0] : condition->args.back();
    const ExprPtr slack = make_number(op == Op::Less || op == Op::Greater ? 0 : 1);
    const ExprPtr limit = sum_of({place, difference(larger, smaller), slack});
    if (!mentions_any(limit, {place})) limits.push_back(limit);
  }
  return limits;
}

}  // namespace

std::size_t Abstraction::add_strand(const Exprs& lists) {
  Strand strand = {.lists = lists, .place = terms_.fresh({.name = "i"})};
  for (const ExprPtr& list : lists) {
    strand.members.push_back(terms_.fresh({.name = "x", .is_signed = !terms_.is_natural(*list)}));
  }
  strands_.push_back(std::move(strand));
  return strands_.size() - 1;
}

Abstraction::Shape Abstraction::shape_of_variable(const ExprPtr& list) {
  std::size_t index = 0;
  while (index < strands_.size() && !has_alike(strands_[index].lists, *list)) ++index;
  if (index == strands_.size()) add_strand({list});
  const Strand& strand = strands_[index];
  const ExprPtr member = terms_.replace(list, bindings_of(strand.lists, strand.members));
  return {{{index, make_truth(true), make_truth(true), member}}};
}

Abstraction::Shape Abstraction::shape_of(const ExprPtr& list) {
  const Op op = list->op;
  if (op == Op::Variable) return shape_of_variable(list);
  if (op == Op::Call) return shape_of_call(list);
  if (op == Op::Tail) return without_first(shape_of(list->args[0]));
  if (op == Op::Sorted) return {shape_of(list->args[0]).segments, false};
  if (op == Op::AddLists || op == Op::SubtractLists) return heap_by_heap(*list);
  if (op == Op::Collect || op == Op::CollectIn) {
    if (const std::optional<Range> range = range_of(*list)) return mapped_range(*range, range->where, range->body);
  }
  Shape shape;
  const auto add = [&](const ExprPtr& part, const ExprPtr& guard) {
    if (is_false(*guard)) return;
    Shape more = shape_of(part);
    for (Segment& segment : more.segments) segment.guard = all_of({guard, segment.guard});
    shape = {concatenated(std::move(shape.segments), more.segments), shape.is_ordered && more.is_ordered};
  };
  if (op == Op::List) {
    for (const ExprPtr& member : list->args) {
      shape.segments.push_back({std::nullopt, make_truth(true), make_truth(true), abstract(member)});
    }
  } else if (op == Op::Concat) {
    for (const ExprPtr& part : list->args) add(part, make_truth(true));
  } else if (op == Op::If) {
    const ExprPtr condition = abstract(list->args[0]);
    add(list->args[1], condition);
    add(list->args[2], negation(condition));
  } else {
    throw NoProof("the list " + session_.quoted(restore(list)) + " has no summary");
  }
  if (shape.segments.size() > most_segments) throw NoProof("one of its lists has too many parts for the list prover");
  return shape;
}

Abstraction::Shape Abstraction::shape_of_call(const ExprPtr& call) {
  const auto [term, is_unfolded] = step_into(call);
  if (is_unfolded) {
    const Override deeper(unfoldings_, unfoldings_ + 1);
    return shape_of(term);
  }
  const auto [list, is_new] = opaque(term, true);
  if (is_new) strands_[add_strand({list})].is_implicit = true;
  return shape_of(list);
}

ExprPtr Abstraction::members_of(const Strand& strand, const ExprPtr& keeps, const ExprPtr& value) {
  const auto is_used = [&](const ExprPtr& variable) {
    return mentions_any(keeps, {variable}) || mentions_any(value, {variable});
  };
  const Exprs used = filtered(strand.reading(), is_used);
  if (used.size() == 1 && used[0] != strand.place) {
    const ExprPtr list = terms_.replace(used[0], bindings_of(strand.members, strand.lists));
    return is_true(*keeps) && alike(*value, *used[0]) ? list : terms_.fold(Op::CollectIn, used[0], list, keeps, value);
  }
  const auto at_place = [&](const ExprPtr& list) { return make(Op::Index, {list, strand.place}); };
  const Bindings reading = bindings_of(strand.members, mapped(strand.lists, at_place));
  const ExprPtr is_place = make(Op::Less, {strand.place, length_of(strand.lists[0])});
  const ExprPtr where = all_of({is_place, terms_.replace(keeps, reading)});
  return terms_.quantify(Op::Collect, {strand.place}, where, terms_.replace(value, reading));
}

ExprPtr Abstraction::term_of(const Shape& shape) {
  GAMEPROOF_REQUIRE(shape.is_ordered);
  return make(Op::Concat, mapped(shape.segments, [&](const Segment& segment) {
                const Strand* strand = segment.strand ? &strands_[*segment.strand] : nullptr;
                const ExprPtr part =
                    strand != nullptr ? members_of(*strand, segment.keeps, segment.value) : singleton(segment.value);
                return choice(segment.guard, part, make(Op::List, {}));
              }));
}

void Abstraction::require_order(const Shape& shape) {
  has_seen_order_ = true;
  if (!shape.is_ordered) throw NoProof("the list prover does not know the order of a sorted list");
}

void Abstraction::expose(const Segment& segment, bool is_at_front) const {
  const Strand& strand = strands_[segment.strand.value()];
  if (strand.is_implicit) throw NoProof("the list prover cannot take a comprehension or a call apart");
  throw Exposure(strand.lists, is_at_front);
}

Abstraction::Shape Abstraction::without_first(Shape shape) {
  require_order(shape);
  if (shape.segments.empty()) return shape;
  const Segment& first = shape.segments[0];
  if (!is_true(*first.guard) || !is_true(*first.keeps)) {
    throw NoProof("the list prover does not know the first member of a filtered list");
  }
  if (first.strand) expose(first, true);
  shape.segments.erase(shape.segments.begin());
  return shape;
}

bool Abstraction::are_aligned(const Shape& one, const Shape& other) {
  const auto have_one_length = [](const Segment& a, const Segment& b) {
    return a.strand == b.strand && alike(*a.guard, *b.guard) && alike(*a.keeps, *b.keeps);
  };
  return one.is_ordered && other.is_ordered && std::ranges::equal(one.segments, other.segments, have_one_length);
}

Abstraction::Shape Abstraction::heap_by_heap(const Expr& node) {
  has_seen_order_ = true;
  Shape left = shape_of(node.args[0]);
  const Shape right = shape_of(node.args[1]);
  if (!are_aligned(left, right)) throw NoProof("the list prover cannot pair the members of two lists");
  for (std::size_t i = 0; i < left.segments.size(); ++i) {
    ExprPtr& value = left.segments[i].value;
    value =
        node.op == Op::AddLists ? sum_of({value, right.segments[i].value}) : difference(value, right.segments[i].value);
  }
  return left;
}

/// Empty for a quantifier that ranges over no list.
std::optional<Abstraction::Range> Abstraction::range_of(const Expr& binder) {
  Opened opened = terms_.open_binder(binder);
  ExprPtr list = is_fold(binder.op) ? binder.args[2] : nullptr;
  ExprPtr member = opened.variables[0];
  if (binder.op == Op::Exists || binder.op == Op::Forall) {
    // `exists k, j where k in s and ...` is `exists k in s: exists j where ...`.
    Exprs conditions = conjuncts(binder.op == Op::Exists ? all_of({opened.where, opened.body}) : opened.where);
    const auto membership = std::ranges::find_if(conditions, [&](const ExprPtr& part) {
      return part->op == Op::InList && has_alike(opened.variables, *part->args[0]) &&
             !mentions_any(part->args[1], opened.variables);
    });
    if (membership != conditions.end()) {
      const ExprPtr chosen = (*membership)->args[0];
      list = (*membership)->args[1];
      conditions.erase(membership);
      const Exprs others = filtered(opened.variables, [&](const ExprPtr& other) { return !alike(*other, *chosen); });
      const ExprPtr body = binder.op == Op::Exists ? make_truth(true) : opened.body;
      const ExprPtr rest = binder.op == Op::Exists ? all_of(conditions) : implication(all_of(conditions), body);
      member = terms_.fresh({.name = chosen->name, .is_signed = !terms_.is_natural(*list)});
      opened.where = terms_.in_range(terms_.declared(*chosen), member);
      opened.body = others.empty() ? rest : terms_.quantify(binder.op, others, all_of(conditions), body);
      opened.body = terms_.replace(opened.body, bindings_of({chosen}, {member}));
    }
  }
  if (!list) return range_of_places(binder);
  const Shape shape = shape_of(list);
  const Override inside(bound_, concatenated(bound_, {member}));
  const ExprPtr where = abstract(opened.where);
  return Range{shape, {member}, {shape}, nullptr, where, abstract(opened.body)};
}

/// For `... i where i < len(h) ...` that reads `h[i]`, and for a comprehension with any upper limit.
std::optional<Abstraction::Range> Abstraction::range_of_places(const Expr& quantifier) {
  if (quantifier.bound.size() != 1 || quantifier.bound[0].is_signed) return std::nullopt;
  const Opened opened = terms_.open_binder(quantifier);
  const ExprPtr& place = opened.variables[0];
  const Exprs lists = lists_read_at({opened.where, opened.body}, place);
  if (lists.empty() && quantifier.op != Op::Collect) return std::nullopt;
  if (std::ranges::any_of(lists, [&](const ExprPtr& list) { return mentions_any(list, {place}); })) return std::nullopt;

  Range range = {.place = place};
  for (const ExprPtr& list : lists) {
    // A list that mentions a variable of an inner binder has no shape here.
    if (!mentions_only(list, free_variables({opened.where, opened.body}))) return std::nullopt;
    range.columns.push_back(shape_of(list));
    range.members.push_back(terms_.fresh({.name = "x", .is_signed = !terms_.is_natural(*list)}));
    if (!are_aligned(range.columns[0], range.columns.back())) return std::nullopt;
  }
  const Exprs outer = bound_;
  const Override inside(bound_, concatenated(concatenated(outer, range.members), {place}));
  range.where = abstract(with_members(opened.where, place, lists, range.members));
  range.body = abstract(with_members(opened.body, place, lists, range.members));
  if (is_false(*range.where)) return Range{.where = range.where, .body = range.body};

  const ExprPtr conditions = quantifier.op == Op::Exists ? all_of({range.where, range.body}) : range.where;
  for (const ExprPtr& limit : upper_limits(conditions, place)) {
    if (mentions_any(limit, range.members)) continue;
    if (lists.empty()) {
      const auto is_other = [&](const ExprPtr& condition) {
        return !has_alike(upper_limits(condition, place), *limit);
      };
      range.where = all_of(filtered(conjuncts(range.where), is_other));
      range.shape = implicit_shape(limit);
      return range;
    }
    range.shape = range.columns[0];
    if (is_true(*terms_.compare(Op::LessEqual, limit, length(range.shape)))) return range;
  }
  return std::nullopt;
}

Abstraction::Shape Abstraction::implicit_shape(const ExprPtr& length) {
  if (length->op == Op::Number && length->value <= most_segments) {
    const auto count = static_cast<std::size_t>(std::max(length->value, Integer()).small());
    return shape_of(make(Op::List, Exprs(count, make_number(0))));
  }
  for (const Summary& summary : summaries_) {
    if (summary.is_length() && alike(*summary.variable, *length)) {
      has_seen_order_ = true;
      return shape_of(strands_[summary.strand].lists[0]);
    }
  }
  const ExprPtr place = terms_.fresh({.name = "i"});
  const ExprPtr zeros = terms_.quantify(Op::Collect, {place}, make(Op::Less, {place, length}), make_number(0));
  const auto [list, is_new] = opaque(zeros, false);
  if (!is_new) return shape_of(list);
  const std::size_t strand = add_strand({list});
  strands_[strand].is_implicit = true;
  const ExprPtr count = terms_.is_natural(*length) ? length : make(Op::Max, {length, make_number(0)});
  constraints_.push_back(terms_.compare(Op::Equal, sum_along(strand, make_number(1)), count));
  return shape_of(list);
}

Abstraction::Shape Abstraction::mapped_range(const Range& range, const ExprPtr& keeps, const ExprPtr& value) {
  const bool uses_place = range.place && (mentions_any(keeps, {range.place}) || mentions_any(value, {range.place}));
  if (uses_place) require_order(range.shape);
  Shape result = {.is_ordered = range.shape.is_ordered};
  ExprPtr offset = make_number(0);
  for (std::size_t i = 0; i < range.shape.segments.size(); ++i) {
    Segment segment = range.shape.segments[i];
    Bindings reading = bindings_of(
        range.members, mapped(range.columns, [&](const Shape& column) { return column.segments[i].value; }));
    if (uses_place) {
      if (!is_true(*segment.keeps)) throw NoProof("the list prover does not know the places in a filtered list");
      reading[range.place->index] = segment.strand ? sum_of({strands_[*segment.strand].place, offset}) : offset;
      offset = sum_of({offset, length(segment)});
    }
    const auto read = [&](const ExprPtr& expr) {
      const ExprPtr plain = terms_.simplify(terms_.replace(expr, reading));
      return segment.strand ? within_strand(*segment.strand, plain) : plain;
    };
    segment.value = read(value);
    for (const ExprPtr& condition : conjuncts(read(keeps))) {
      ExprPtr& joined = segment.strand && varies(*segment.strand, condition) ? segment.keeps : segment.guard;
      joined = all_of({joined, condition});
    }
    if (!is_false(*segment.guard)) result.segments.push_back(std::move(segment));
  }
  return result;
}

}  // namespace gameproof::lists
