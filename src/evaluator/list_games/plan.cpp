// Goes through a route's conditions. Unless the rules are trusted to be defined, a condition rules out values only if
// all those before it have been tested, or are plainly defined. So the code gets stuck wherever a rule is undefined.
#include "evaluator/list_games/plan.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {
namespace {

using Slot = ListCompiler::Slot;

class Planner {
 public:
  Planner(ListCompiler& compiler, Interpreter& interpreter, const Memo& memo, const Route& route, Box positions)
      : compiler_(compiler),
        analysis_(interpreter.symbolic),
        conditions_(route.conditions),
        coordinates_(interpreter.module.games[memo.game].variables),
        sorted_(memo.sorted),
        is_trusted_(interpreter.rulebook.is_well_formed(memo.game)),
        pending_(conditions_.parts),
        box_(extend(std::move(positions), conditions_.first_slot, conditions_.variables)),
        slots_(conditions_.first_slot, Slot::Set) {
    for (const Variable& variable : conditions_.variables) {
      slots_.push_back(variable.is_signed ? Slot::Signed : Slot::Natural);
    }
  }

  std::optional<Plan> plan() && {
    for (add_tests(); std::ranges::count(slots_, Slot::Set) < std::ssize(slots_); add_tests()) {
      if (!add_pattern() && !add_choice() && !add_range() && !add_portion()) return std::nullopt;
    }
    if (next_spare_ > Frame().size()) return std::nullopt;
    for (const ExprPtr& output : conditions_.outputs) plan_.outputs.push_back(compiler_.compile(output));
    if (conditions_.gain) plan_.gain = compiler_.compile(conditions_.gain);
    for (Step& step : plan_.steps) step.work = 3 + step.members.size() + total_work(step.tests);
    plan_.entry_work = 5 + total_work(plan_.guards);
    plan_.output_work = total_work(plan_.outputs) + plan_.gain.work;
    return std::move(plan_);
  }

 private:
  bool is_open(const Expr& node) const {
    return node.op == Op::Variable && node.index < slots_.size() && slots_[node.index] != Slot::Set;
  }
  bool is_known(const ExprPtr& expr) const {
    return !contains(*expr, [&](const Expr& node) { return is_open(node); });
  }
  bool is_list(std::size_t slot) const { return conditions_.variables[slot - conditions_.first_slot].is_list; }
  std::span<const ExprPtr> usable() const { return is_trusted_ ? pending_ : leading_conditions(pending_); }

  /// The steps have made sure of it.
  void settle(std::size_t place) {
    analysis_.assume_if_possible(pending_[place], true, box_);
    pending_.erase(pending_.begin() + static_cast<std::ptrdiff_t>(place));
  }

  void add_test(Operand test) {
    (plan_.steps.empty() ? plan_.guards : plan_.steps.back().tests).push_back(std::move(test));
  }

  void add_tests() {
    for (std::size_t place = 0; place < usable().size();) {
      const ExprPtr& part = pending_[place];
      if (!is_known(part) || (place > 0 && !is_plainly_defined(*part))) {
        ++place;
        continue;
      }
      if (!analysis_.estimate(part, box_).is_surely_true()) add_test(compiler_.compile(part));
      settle(place);
    }
  }

  /// The box has a parameter's declared sign from the start, so that is tested here unless the list vouches for it.
  void set_from(std::size_t slot, const ExprPtr& list) {
    const bool is_natural = slots_[slot] == Slot::Natural;
    slots_[slot] = Slot::Set;
    if (!is_natural || members_of(analysis_.estimate(list, box_).range).low.sign() >= 0) return;
    add_test(
        operand_from(5, [&arena = compiler_.arena(), slot, of_list = is_list(slot)](Word* slots, Machine&) -> Word {
          return of_list ? std::ranges::all_of(arena.members(slots[slot]), [](Word member) { return member >= 0; })
                         : slots[slot] >= 0;
        }));
  }

  bool add_pattern() {
    for (std::size_t place = 0; place < usable().size(); ++place) {
      const ExprPtr part = pending_[place];
      if (part->op != Op::EqualLists || is_known(part->args[0]) == is_known(part->args[1])) continue;
      const std::size_t side = is_known(part->args[0]) ? 1 : 0;
      const ExprPtr& pattern = part->args[side];
      const Exprs pieces = pattern->op == Op::Concat ? pattern->args : Exprs{pattern};
      const auto is_piece = [](const ExprPtr& piece) { return piece->op == Op::Variable || piece->op == Op::List; };
      if (!std::ranges::all_of(pieces, is_piece)) continue;
      if (!can_match(pieces) || !(is_trusted_ || is_plainly_defined(*pattern))) continue;
      add_segments(part->args[1 - side], pieces);
      settle(place);
      return true;
    }
    return false;
  }

  /// Whether matching from left to right sets each variable before a term needs it.
  bool can_match(const Exprs& pieces) {
    const Override unchanged(slots_, slots_);
    for (const ExprPtr& piece : pieces) {
      for (const ExprPtr& term : piece->op == Op::List ? piece->args : Exprs{piece}) {
        if (is_open(*term)) slots_[term->index] = Slot::Set;
        if (!is_known(term)) return false;
      }
    }
    return true;
  }

  /// The slot that takes a member or a run. Where the pattern has a known term, that is a spare one, which is compared.
  std::size_t slot_for(const ExprPtr& term, const ExprPtr& subject) {
    if (is_open(*term)) {
      set_from(term->index, subject);
      return term->index;
    }
    const std::size_t spare = std::min(next_spare_++, Frame().size() - 1);
    const Operand known = compiler_.compile(term);
    const bool of_list = term->type == Type::List;
    add_test(operand_from(3 + known.work,
                          [&arena = compiler_.arena(), known, spare, of_list](Word* slots, Machine& machine) -> Word {
                            const Word value = known.get(slots, machine);
                            return of_list ? std::ranges::equal(arena.members(value), arena.members(slots[spare]))
                                           : value == slots[spare];
                          }));
    return spare;
  }

  void add_segments(const ExprPtr& subject, const Exprs& pieces) {
    std::size_t rest = next_spare_;
    next_spare_ += pieces.size() + 1;
    plan_.steps.push_back({.kind = Step::Kind::Subject, .term = compiler_.compile(subject), .rest = rest});
    for (std::size_t next = 0; next < pieces.size();) {
      Step& step = plan_.steps.emplace_back(Step{.kind = Step::Kind::Segment, .rest = rest++});
      if (pieces[next]->op == Op::Variable) step.slot = slot_for(pieces[next++], subject);
      for (; next < pieces.size() && pieces[next]->op == Op::List; ++next) {
        for (const ExprPtr& member : pieces[next]->args) step.members.push_back(slot_for(member, subject));
      }
      if (next + 1 == pieces.size()) step.last_run = slot_for(pieces[next++], subject);
      step.is_last = next == pieces.size();
    }
    // The argument that order does not matter accepts no other pattern on the coordinate than `l ++ [x] ++ r`.
    Step& last = plan_.steps.back();
    last.skips_repeats = subject->op == Op::Variable && is_among(subject->index, sorted_) && pieces.size() == 3 &&
                         last.slot != Step::none && last.members.size() == 1 && last.last_run != Step::none;
  }

  /// `k in s`, or `k in {1, 3}`.
  bool add_choice() {
    for (std::size_t place = 0; place < usable().size(); ++place) {
      const ExprPtr part = pending_[place];
      if ((part->op != Op::InList && part->op != Op::InSet) || !is_open(*part->args[0])) continue;
      const ExprPtr list =
          part->op == Op::InList ? part->args[1] : make(Op::List, {part->args.begin() + 1, part->args.end()});
      if (!is_known(list)) continue;
      plan_.steps.push_back(
          {.kind = Step::Kind::Choice, .slot = part->args[0]->index, .term = compiler_.compile(list)});
      set_from(part->args[0]->index, list);
      settle(place);
      return true;
    }
    return false;
  }

  /// `forall x in h: x - k >= 0` holds of the least member. An empty list gets the code stuck.
  Exprs at_least_members() const {
    Exprs implied;
    for (const ExprPtr& part : pending_) {
      if (part->op != Op::ForallIn || !is_true(*part->args[0])) continue;
      const ExprPtr list = list_of_fold(*part);
      const std::size_t scope = part->index;
      Exprs values = make_variables(std::vector<Variable>(scope));
      const bool is_mapped = list->op == Op::CollectIn && is_true(*list->args[0]) && list->index == scope;
      if (!is_mapped || mentions_list(*part->args[1]) || mentions_list(*list->args[1])) continue;
      values.push_back(make(Op::MinOf, {list_of_fold(*list)}));
      values.back() = substitute(list->args[1], values, scope);
      implied.push_back(substitute(part->args[1], values, scope));
    }
    return implied;
  }

  bool add_range() {
    const Exprs conditions =
        concatenated(Exprs(usable().begin(), usable().end()), is_trusted_ ? at_least_members() : Exprs());
    for (std::size_t slot = conditions_.first_slot; slot < slots_.size(); ++slot) {
      if (slots_[slot] == Slot::Set || is_list(slot)) continue;
      Limits limits = compiler_.limits_of(slot, conditions, slots_);
      if (limits.lows.empty() || limits.highs.empty()) continue;
      plan_.steps.push_back({.kind = Step::Kind::Range, .slot = slot, .limits = std::move(limits)});
      slots_[slot] = Slot::Set;
      return true;
    }
    return false;
  }

  /// The d of a target `h - d`, which is defined and has no negative member.
  bool add_portion() {
    for (std::size_t i = 0; i < conditions_.outputs.size() && is_trusted_; ++i) {
      const Exprs& args = conditions_.outputs[i]->args;
      if (conditions_.outputs[i]->op != Op::SubtractLists || !is_known(args[0]) || !is_open(*args[1])) continue;
      const std::size_t slot = args[1]->index;
      if (slots_[slot] != Slot::Natural || coordinates_[i].is_signed) continue;
      Box allowed = box_;
      for (const ExprPtr& part : pending_) analysis_.assume_if_possible(part, true, allowed);
      const Bound most = std::clamp(members_of(allowed[slot]).high, Bound(0), Bound(Integer(endless)));
      plan_.steps.push_back(
          {.kind = Step::Kind::Portion, .slot = slot, .term = compiler_.compile(args[0]), .most = most.value.small()});
      slots_[slot] = Slot::Set;
      return true;
    }
    return false;
  }

  ListCompiler& compiler_;
  Analysis& analysis_;
  const Conditions& conditions_;
  const std::vector<Variable>& coordinates_;
  const std::vector<std::size_t>& sorted_;
  bool is_trusted_;
  Exprs pending_;
  Box box_;  // Around the points that pass the steps so far.
  std::vector<Slot> slots_;
  std::size_t next_spare_ = first_spare_slot;
  Plan plan_;
};

}  // namespace

std::optional<Plan> plan_route(ListCompiler& compiler, Interpreter& interpreter, const Memo& memo, const Route& route,
                               Box positions) {
  return Planner(compiler, interpreter, memo, route, std::move(positions)).plan();
}

}  // namespace gameproof::evaluator
