// Applies the steps of spelling.hpp until none is left. They are plain logic, and pay no heed to which guard keeps
// which term defined. So the result counts only if both it and the route are defined throughout.
#include "evaluator/rules/respelling.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/rules/inlining.hpp"
#include "evaluator/rules/spelling.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_spellings = 32;
constexpr std::size_t most_steps = 128;
constexpr std::size_t most_parameters = 8;
constexpr std::size_t most_nodes = 2'000;
constexpr Work step_work = 2'000;

bool is_too_long(const Spelling& spelling) {
  const auto is_long = [](const ExprPtr& expr) { return expr && has_more_nodes(*expr, most_nodes); };
  return is_long(make(Op::And, spelling.guards)) || std::ranges::any_of(spelling.outputs, is_long) ||
         is_long(spelling.score);
}

class Respeller {
 public:
  Respeller(Analysis& symbolic, const Box& playing)
      : symbolic_(symbolic), simplifier_(symbolic.simplifier()), playing_(playing) {}

  std::optional<Spellings> run(Spelling first) {
    if (is_too_long(first)) return std::nullopt;
    // Intervals see that k > 0 guards n % k, but not that m < n guards n % (n - m).
    for (; !is_defined(first); ++steps_) {
      const Spellings shifted = take_an_amount(first, {}, symbolic_);
      if (shifted.empty() || is_too_long(shifted[0])) return std::nullopt;
      first = rewritten(shifted[0], [&](const ExprPtr& expr) { return simplifier_.simplify(expr); });
    }
    pending_ = {rewritten(first, [&](const ExprPtr& expr) { return inlined(simplifier_, expr, first.scope()); })};
    while (!pending_.empty()) {
      Spelling spelling = std::move(pending_.back());
      pending_.pop_back();
      if (is_too_long(spelling)) return std::nullopt;
      advance(std::move(spelling));
    }
    const bool is_right =
        steps_ > 0 && std::ranges::all_of(done_, [&](const Spelling& one) { return is_defined(one); });
    return is_right ? std::optional(std::move(done_)) : std::nullopt;
  }

 private:
  template <typename Change>
  static Spelling rewritten(Spelling spelling, const Change& change) {
    spelling.guards = conjuncts(make(Op::And, mapped(spelling.guards, change)));
    spelling.outputs = mapped(spelling.outputs, change);
    return spelling;
  }

  static Conditions conditions_of(const Spelling& spelling) {
    return {.first_slot = spelling.width, .variables = spelling.parameters, .parts = spelling.guards};
  }
  Box whole_box(const Spelling& spelling) const { return extend(playing_, spelling.width, spelling.parameters); }

  bool is_defined(const Spelling& spelling) {
    Conditions conditions = conditions_of(spelling);
    for (const ExprPtr& output : spelling.outputs) conditions.require_defined(output);
    Box box = whole_box(spelling);
    return Ranges(symbolic_, conditions).narrow(box).is_defined;
  }

  /// Without the cases of its connectives that the box decides. A bound that leaves no room becomes an equation.
  ExprPtr decided(const ExprPtr& guard, const Box& box) {
    if (guard->op == Op::And || guard->op == Op::Or) {
      const Exprs parts = mapped(guard->args, [&](const ExprPtr& part) { return decided(part, box); });
      return guard->op == Op::And ? all_of(parts) : any_of(parts);
    }
    const Estimate estimate = symbolic_.estimate(guard, box);
    const bool is_known = !estimate.may_be_undefined && estimate.range.is_point();
    if (is_known) return make_truth(estimate.is_surely_true());
    const std::vector<Linear> facts = inequalities(*guard);
    if (facts.size() != 1) return guard;
    const ExprPtr room = facts[0].to_expr();
    return symbolic_.estimate(room, box).range.high <= 0 ? make(Op::Equal, {room, make_number(0)}) : guard;
  }

  /// States the least value of each parameter first, in place of the guards that follow from it.
  void state_bounds(Spelling& spelling, const Box& narrowed) {
    Box box = playing_;
    Exprs guards;
    for (std::size_t slot = spelling.width; slot < spelling.scope(); ++slot) {
      const Bound& least = box.emplace_back(Interval::from(narrowed[slot].low)).low;
      if (!least.is_finite()) continue;
      guards.push_back(make(Op::GreaterEqual, {make_variable(slot, "_"), make_number(least.value)}));
    }
    for (const ExprPtr& guard : spelling.guards) guards.push_back(decided(guard, box));
    spelling.guards = conjuncts(all_of(guards));
  }

  /// Replaces the spelling by those of the first step that applies. It is done if there is none.
  void advance(Spelling spelling) {
    symbolic_.context().spend(step_work);
    spelling = rewritten(spelling, [&](const ExprPtr& expr) { return simplifier_.simplify(expr); });
    Box box = whole_box(spelling);
    const Conditions conditions = conditions_of(spelling);
    if (Ranges(symbolic_, conditions).narrow(box).is_empty) return;
    state_bounds(spelling, box);
    for (const SpellingStep step : spelling_steps()) {
      if (spelling.parameters.empty() || steps_ >= most_steps) break;
      const Spellings cases = step(spelling, box, symbolic_);
      if (cases.empty() || done_.size() + pending_.size() + cases.size() > most_spellings) continue;
      pending_.insert(pending_.end(), cases.rbegin(), cases.rend());
      ++steps_;
      return;
    }
    for (std::size_t i = 0; i < spelling.parameters.size(); ++i) {
      spelling.parameters[i].is_signed = box[spelling.width + i].low < 0;
    }
    done_.push_back(std::move(spelling));
  }

  Analysis& symbolic_;
  Simplifier& simplifier_;
  const Box& playing_;
  Spellings pending_;
  Spellings done_;
  std::size_t steps_ = 0;
};

Spelling spelling_of(const Route& route) {
  const Conditions& conditions = route.conditions;
  Spelling spelling = {.width = conditions.first_slot,
                       .parameters = conditions.variables,
                       .outputs = conditions.outputs,
                       .score = conditions.gain,
                       .leaves_heaps = route.target->op == Op::Heaps};
  for (std::size_t i = 0; i < spelling.parameters.size(); ++i) {
    if (std::exchange(spelling.parameters[i].is_signed, true)) continue;
    spelling.guards.push_back(make(Op::GreaterEqual, {make_variable(spelling.width + i, "_"), make_number(0)}));
  }
  spelling.guards = concatenated(spelling.guards, first_few(conditions.parts, route.guard_parts));
  return spelling;
}

}  // namespace

std::optional<std::vector<Move>> respell(Analysis& symbolic, const Route& route, const Box& playing) {
  const std::size_t parameters = route.conditions.variables.size();
  if (parameters == 0 || parameters > most_parameters) return std::nullopt;
  const std::optional<Spellings> spellings = Respeller(symbolic, playing).run(spelling_of(route));
  if (!spellings) return std::nullopt;
  return mapped(*spellings, [&](const Spelling& spelling) {
    Move move;
    move.variables = spelling.parameters;
    move.where = make(Op::And, spelling.guards);
    move.target = with_arguments(*route.target, spelling.outputs);
    move.score = spelling.score;
    return move;
  });
}

}  // namespace gameproof::evaluator
