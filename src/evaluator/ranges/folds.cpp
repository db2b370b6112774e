// Both passes for the folds, and for the quantifiers that run through the places of a list. Such a term is taken turn
// by turn, so that it narrows each member by itself. All but the lists that they collect are sums over the turns:
// an `exists` counts its witnesses, and a `forall` its failures.
#include <algorithm>

#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {

/// One value of the bound variable, or all those after the ones that are known apart.
struct Analysis::Turn {
  Interval variable;
  Interval times;  // How often it comes.
  Interval taken;  // How often it also meets the `where`.
  Interval body;

  Interval share() const { return taken * body; }
};

struct Analysis::Turns {
  /// So many of the first turns each fill their own place in a collected list, or else it ends before them.
  std::size_t aligned(bool has_where) const {
    const auto slips = [&](const Turn& turn) { return turn.times.high != 1 || (has_where && turn.taken.low != 1); };
    return static_cast<std::size_t>(std::ranges::find_if(all, slips) - all.begin());
  }

  std::vector<Turn> all;
  Shape list;  // Of a fold.
  bool may_be_undefined = false;
};

namespace {

constexpr std::size_t fewest_turns_apart = 16;
const Interval nothing = {1, 0};
const Interval zero = Interval::point(0);
const Interval once = Interval::point(1);

bool counts_failures(Op op) { return op == Op::Forall || op == Op::ForallIn; }

/// From the body's value to what it adds, and back.
Interval as_term(Op op, const Interval& body) { return counts_failures(op) ? once + -body : body; }

std::size_t longest_detail(const Box& box) {
  std::size_t longest = fewest_turns_apart;
  for (const Interval& range : box) {
    longest = std::max(longest, detail_of(range));
    const Bound length = range.is_list() ? lengths_of(range).low : 0;
    if (length <= longest_spelled_out) longest = std::max(longest, static_cast<std::size_t>(length.value.small()) + 1);
  }
  return longest;
}

}  // namespace

bool goes_by_turns(const Expr& expr) {
  if (is_fold(expr.op) || expr.op == Op::Collect) return true;
  return is_quantifier(expr.op) && expr.bound.size() == 1 && !expr.bound[0].is_list && mentions_list(expr);
}

Analysis::Turns Analysis::turns_of_fold(const Expr& expr, const Box& box) {
  const Estimate source = estimate(expr.args[2], box);
  spend_on(source.range);
  Turns turns = {.list = Shape::of(source.range), .may_be_undefined = source.may_be_undefined};
  const Shape& list = turns.list;
  for (std::size_t place = 0; place < list.first.size(); ++place) {
    turns.all.push_back({list.first[place], {truth(list.length.low > Integer(place)), 1}});
  }
  const Interval beyond = list.length + -Interval::point(list.first.size());
  if (beyond.high.sign() > 0) turns.all.push_back({list.later, intersect(beyond, Interval::from(0))});
  return turns;
}

Analysis::Turns Analysis::turns_of_quantifier(const Expr& expr, const Box& box) {
  Box inner = extend(box, expr.index, expr.bound);
  Turns turns = {.may_be_undefined = estimate(expr.args[0], inner).may_be_undefined};
  if (!assume(expr.args[0], true, inner)) return turns;
  const Interval& range = inner[expr.index];
  const Bound size = range.high + -range.low + 1;
  if (size > Integer(longest_detail(box))) {
    turns.all.push_back({range, {0, size}});
    turns.may_be_undefined = turns.may_be_undefined || (expr.type != Type::Truth && !size.is_finite());
    return turns;
  }
  for (Integer value = range.low.value; value <= range.high.value; value += 1) {
    turns.all.push_back({Interval::point(value), once});
  }
  return turns;
}

Analysis::Turns Analysis::turns_of(const Expr& expr, const Box& box) {
  Turns turns = is_fold(expr.op) ? turns_of_fold(expr, box) : turns_of_quantifier(expr, box);
  const ExprPtr& where = expr.args[0];
  Box inner = extend(box, expr.index, expr.bound);
  for (Turn& turn : turns.all) {
    context_.spend(100);
    inner[expr.index] = turn.variable;
    const Estimate applies = estimate(where, inner);
    Estimate body = {zero};
    turn.taken = zero;
    if (applies.range.low.sign() > 0) {
      turn.taken = turn.times;
      body = estimate(expr.args[1], inner);
    } else if (Box narrowed = inner; applies.range.high.sign() > 0 && assume(where, true, narrowed)) {
      turn.taken = {0, turn.times.high};
      body = estimate(expr.args[1], narrowed);
    }
    turn.body = as_term(expr.op, body.range);
    turns.may_be_undefined = turns.may_be_undefined || applies.may_be_undefined || body.may_be_undefined;
  }
  if (!is_fold(expr.op)) std::erase_if(turns.all, [](const Turn& turn) { return turn.taken == zero; });
  return turns;
}

Interval Analysis::enclose_turns(const Expr& expr, const Turns& turns) const {
  Interval total = zero;
  for (const Turn& turn : turns.all) total = total + turn.share();
  if (expr.type == Type::Integer) return total;
  if (expr.type == Type::Truth) return as_term(expr.op, {total.low.sign(), total.high.sign()});
  Shape list = {.length = zero, .later = nothing, .sum = total};
  const std::size_t aligned = turns.aligned(!is_true(*expr.args[0]));
  for (std::size_t i = 0; i < turns.all.size(); ++i) {
    const Turn& turn = turns.all[i];
    list.length = list.length + turn.taken;
    if (i < aligned) {
      list.first.push_back(turn.body);
    } else if (turn.taken != zero) {
      list.later = list.later.is_empty() ? turn.body : join(list.later, turn.body);
    }
  }
  const Interval lists = std::move(list).settled();
  spend_on(lists);
  return lists.is_empty() ? Interval() : lists;
}

Estimate Analysis::estimate_turns(const ExprPtr& expr, const Box& box) {
  // A quantifier for a truth value may search without end, so it is not evaluated on the off chance.
  if (is_fold(expr->op) || expr->type != Type::Truth) {
    Estimate exact = refine_by_evaluation(expr, box, {Interval::of(expr->type), true});
    if (!exact.may_be_undefined) return exact;
  }
  const Turns turns = turns_of(*expr, box);
  return {enclose_turns(*expr, turns), turns.may_be_undefined};
}

/// Narrows `inner` to where a turn gives a term in `allowed`, or, if it may, is passed over by the `where`.
bool Analysis::confine_turn(const Expr& expr, const Interval& allowed, bool may_pass, Box& inner) {
  const ExprPtr& where = expr.args[0];
  const Interval body = allowed.is_empty() ? allowed : as_term(expr.op, allowed);
  if (!may_pass || is_true(*where)) return assume(where, true, inner) && confine(expr.args[1], body, inner);
  return confine_cases(where, expr.args[1], body, where, zero, inner);
}

bool Analysis::confine_turns(const Expr& expr, const Interval& wanted, Box& box) {
  Turns turns = turns_of(expr, box);
  const Interval range = enclose_turns(expr, turns);
  const Interval left = intersect(range, wanted);
  if (left.is_empty()) return false;
  if (left == range) return true;

  const bool collects = expr.type == Type::List;
  const Shape collected = Shape::of(left);
  const std::size_t aligned = turns.aligned(!is_true(*expr.args[0]));
  const Interval unaligned = collected.members(Interval::from(Integer(aligned)));
  Interval total = left;  // What this turn and the later ones must add up to.
  if (expr.type == Type::Truth) total = as_term(expr.op, left) == zero ? zero : Interval::from(1);
  Box after(turns.all.size() + 1, zero);
  for (std::size_t i = turns.all.size(); i-- > 0;) after[i] = after[i + 1] + turns.all[i].share();

  Box inner = extend(box, expr.index, expr.bound);
  for (std::size_t i = 0; i < turns.all.size(); ++i) {
    Turn& turn = turns.all[i];
    context_.spend(100);
    if (turn.taken == zero) continue;
    Interval allowed = i < aligned ? collected.at(i) : unaligned;
    if (!collects) {
      const Interval repeats = Interval{0, turn.taken.high + -1} * turn.body;
      allowed = total + -after[i + 1] + -repeats;
      total = total + -turn.share();
    }
    const bool may_pass = collects || allowed.has(0);
    if (allowed.covers(turn.body) && may_pass) continue;
    // Only a turn that is sure to come says something about the other variables.
    const bool is_sure = turn.times.low.sign() > 0 || (!may_pass && turn.times.high == 1);
    Box spare = is_sure ? Box() : inner;
    Box& narrowed = is_sure ? inner : spare;
    narrowed[expr.index] = turn.variable;
    const bool is_possible = confine_turn(expr, allowed, may_pass, narrowed);
    if (is_sure && !is_possible) return false;
    if (!is_fold(expr.op)) continue;
    Interval& member = i < turns.list.first.size() ? turns.list.first[i] : turns.list.later;
    member = is_possible ? narrowed[expr.index] : nothing;
  }
  std::copy_n(inner.begin(), std::min(expr.index, box.size()), box.begin());
  if (!is_fold(expr.op)) return true;
  Interval& length = turns.list.length;
  if (collects) {
    length = intersect(length, is_true(*expr.args[0]) ? collected.length : Interval::from(collected.length.low));
  } else if (expr.op == Op::CountIn) {
    length = intersect(length, Interval::from(left.low));
  } else if (expr.type == Type::Truth && as_term(expr.op, left) == once) {
    length = intersect(length, Interval::from(1));
  }
  return confine_to_shape(expr.args[2], std::move(turns.list), box);
}

}  // namespace gameproof::evaluator
