// The terms that guard, bind and call. Whatever has no list in it goes to the compiler for integers.
#include "evaluator/list_games/terms.hpp"

#include <algorithm>
#include <numeric>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work node_work = 400;
/// Calls use the machine's stack, and have no memo. Beyond these they are the walker's.
constexpr std::size_t greatest_height = 1'000;
constexpr std::size_t most_calls = 256;

/// How many slots the expression can see.
std::size_t scope_of(const Expr& expr) {
  std::size_t scope = 0;
  for_each_node(expr, [&](const Expr& node) {
    if (node.op == Op::Variable || !node.bound.empty()) scope = std::max(scope, node.index + 1 + node.bound.size());
  });
  return scope;
}

/// A fold, or a quantifier whose values have been put in a list.
class Fold final : public Node {
 public:
  Fold(Arena& arena, const Expr& expr, Operand list, Operand where, Operand body)
      : arena_(arena),
        slot_(expr.index),
        type_(expr.type),
        is_forall_(expr.op == Op::ForallIn || expr.op == Op::Forall),
        list_(std::move(list)),
        where_(std::move(where)),
        body_(std::move(body)) {}

  Word run(Word* slots, Machine& machine) const override {
    const Word list = list_.get(slots, machine);
    const Word collected = type_ == Type::List ? arena_.make(Arena::length(list), machine) : 0;
    if (machine.is_stuck) return 0;
    machine.context.spend(Arena::length(list) * (2 + where_.work + body_.work));
    const Word mark = arena_.mark();
    Word total = 0;
    for (const Word member : arena_.members(list)) {
      arena_.go_back(mark);
      slots[slot_] = member;
      if (where_.get(slots, machine) == 0) continue;
      const Word value = body_.get(slots, machine);
      if (type_ == Type::List) {
        arena_.members(collected)[total++] = value;
      } else if (__builtin_add_overflow(total, is_forall_ ? 1 - value : value, &total)) {
        return machine.give_up();
      }
    }
    if (type_ == Type::List) return Arena::slice(collected, 0, total);
    return type_ == Type::Truth ? static_cast<Word>((total == 0) == is_forall_) : total;
  }

 private:
  Arena& arena_;
  std::size_t slot_;
  Type type_;
  bool is_forall_;
  Operand list_;
  Operand where_;
  Operand body_;
};

}  // namespace

std::span<const ExprPtr> leading_conditions(std::span<const ExprPtr> conditions) {
  std::size_t plain = 0;
  while (plain < conditions.size() && is_plainly_defined(*conditions[plain])) ++plain;
  return conditions.first(std::min(plain + 1, conditions.size()));
}

WordRange Limits::get(Word* slots, Machine& machine) const {
  WordRange range;
  for (const Operand& low : lows) range.low = std::max(range.low, low.get(slots, machine));
  for (const Operand& high : highs) range.high = std::min(range.high, high.get(slots, machine));
  if (!range.is_bounded() || (!range.is_empty() && range.high - range.low > machine.widest)) machine.give_up();
  return machine.is_stuck ? WordRange{1, 0} : range;
}

Limits ListCompiler::limits_of(std::size_t variable, std::span<const ExprPtr> conditions,
                               const std::vector<Slot>& slots) {
  const auto is_open = [&](const Expr& node) {
    return node.op == Op::Variable && node.index < slots.size() && slots[node.index] != Slot::Set;
  };
  Limits limits;
  if (slots[variable] == Slot::Natural) limits.lows.push_back(Operand::constant(0));
  for (const ExprPtr& condition : conditions) {
    // The other half of a range could hide an undefined term.
    if (condition->op == Op::InRange && !is_plainly_defined(*condition)) continue;
    for (Linear& form : inequalities(*condition)) {
      Integer factor;
      std::erase_if(form.terms, [&](const Linear::Term& term) {
        if (!is_open(*term.atom)) return false;
        if (term.atom->index == variable) factor = term.factor;
        return term.atom->index == variable || (slots[term.atom->index] == Slot::Natural && term.factor.sign() < 0);
      });
      const ExprPtr rest = form.to_expr();
      if (factor == 0 || contains(*rest, is_open)) continue;
      const ExprPtr quotient = abs(factor) == 1 ? rest : make(Op::FloorDivide, {rest, make_number(abs(factor))});
      if (factor.sign() < 0) limits.highs.push_back(compile(quotient));
      if (factor.sign() > 0) limits.lows.push_back(compile(make(Op::Negate, {quotient})));
    }
  }
  return limits;
}

Operands ListCompiler::compile_each(const Exprs& exprs) {
  return mapped(exprs, [&](const ExprPtr& expr) { return compile(expr); });
}

Operand ListCompiler::compile(const ExprPtr& expr) {
  if (expr->op == Op::Variable) return {.slot = expr->index};
  if (scope_of(*expr) > first_spare_slot) return impossible();
  if (!mentions_list(*expr)) return integers_.compile(expr, Box(scope_of(*expr)));
  integers_.interpreter().spend(node_work);
  switch (role_of(expr->op)) {
    case Role::Strict: return compile_operator(*expr, compile_each(expr->args));
    case Role::Set:
      return compile_set(*expr, compile_each(is_sorted_set(*expr) ? Exprs{expr->args[0]} : spread_arguments(*expr)));
    case Role::Connective:
    case Role::Choice: return compile_guarded(*expr);
    case Role::Call: return compile_call(*expr);
    case Role::ListFunction: return compile_function(*expr);
    case Role::Fold:
    case Role::Quantifier: return compile_binder(*expr);
    case Role::Literal:
    case Role::Variable:
    case Role::Target:
    case Role::Query: break;
  }
  return impossible();
}

Operand ListCompiler::compile_guarded(const Expr& expr) {
  GAMEPROOF_REQUIRE(expr.op != Op::Implies);
  const Operands parts = compile_each(expr.args);
  const Work work = 3 + total_work(parts);
  if (expr.op == Op::If) {
    return operand_from(work, [parts](Word* slots, Machine& machine) {
      return parts[parts[0].get(slots, machine) != 0 ? 1 : 2].get(slots, machine);
    });
  }
  return operand_from(work, [parts, decisive = Word{expr.op == Op::Or}](Word* slots, Machine& machine) {
    const auto decides = [&](const Operand& part) { return part.get(slots, machine) == decisive; };
    return std::ranges::any_of(parts, decides) ? decisive : 1 - decisive;
  });
}

/// The values of a quantifier's one integer variable that its `where` may allow, in rising order.
Operand ListCompiler::compile_places(const Expr& quantifier) {
  if (quantifier.bound.size() != 1 || quantifier.bound[0].is_list) return impossible();
  std::vector<Slot> known(quantifier.index, Slot::Set);
  known.push_back(quantifier.bound[0].is_signed ? Slot::Signed : Slot::Natural);
  const Exprs conditions = conjuncts(quantifier.args[0]);
  const Limits limits = limits_of(quantifier.index, leading_conditions(conditions), known);
  const Work work = 10 + total_work(limits.lows) + total_work(limits.highs);
  return operand_from(work, [this, limits](Word* slots, Machine& machine) {
    const WordRange range = limits.get(slots, machine);
    const Word places = range.is_empty() ? 0 : arena_.make(range.high - range.low + 1, machine);
    const std::span<Word> members = arena_.members(places);
    std::iota(members.begin(), members.end(), range.low);
    return places;
  });
}

Operand ListCompiler::compile_binder(const Expr& expr) {
  Operand list = is_fold(expr.op) ? compile(expr.args[2]) : compile_places(expr);
  const Work work = 6 + list.work;
  return Operand::of<Fold>(work, arena_, expr, std::move(list), compile(expr.args[0]), compile(expr.args[1]));
}

void ListCompiler::prepare(Function& function, DefinitionId id) {
  const Simplifier::Function& tidy = integers_.simplifier().function(id);
  const ExprPtr signs = declared_signs(integers_.interpreter().module.definitions[id]);
  function.requirements = {compile(signs), compile(tidy.where)};
  function.body = tidy.body ? compile(tidy.body) : impossible();
  function.work = 10 + total_work(function.requirements) + function.body.work;
  function.height = 8 + language::height(*tidy.where) + (tidy.body ? language::height(*tidy.body) : 0);
  function.is_ready = true;
}

Operand ListCompiler::compile_call(const Expr& expr) {
  const Operands args = compile_each(expr.args);
  Function& function = functions_[expr.index];
  return operand_from(total_work(args), [this, args, &function, id = expr.index](Word* slots, Machine& machine) {
    Frame frame;
    frame[0] = 0;
    for (std::size_t i = 0; i < args.size(); ++i) frame[i] = args[i].get(slots, machine);
    calls_ = open_calls_ == 0 ? 0 : calls_ + 1;
    if (machine.is_stuck || machine.height > greatest_height || calls_ > most_calls) return machine.give_up();
    if (!function.is_ready) prepare(function, id);
    machine.context.spend(function.work);
    const Override open(open_calls_, open_calls_ + 1);
    const Override higher(machine.height, machine.height + function.height);
    if (!all_hold(function.requirements, frame.data(), machine)) return machine.give_up();
    return function.body.get(frame.data(), machine);
  });
}

}  // namespace gameproof::evaluator
