// The nodes that guard, call and look up; the strict operators are in operators.cpp.
#include "evaluator/compiled/compiler.hpp"

#include <algorithm>

#include "evaluator/compiled/mover.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

/// Calls use the machine's stack up to this height of expressions. Anything deeper is the walker's.
constexpr std::size_t greatest_height = 1'000;
/// A recursive def that needs more calls than this for one value is better off with the walker's memo.
constexpr std::size_t most_recursive_calls = 256;
constexpr Work node_work = 300;

std::size_t stack_height(const Expr& expr) {
  std::size_t height = 0;
  for (const ExprPtr& arg : expr.args) height = std::max(height, stack_height(*arg));
  return height + 1 + 4 * expr.bound.size();
}

/// `and` stops at 0 and `or` at 1.
template <Word Stop>
class Connective final : public Node {
 public:
  explicit Connective(Operands parts) : parts_(std::move(parts)) {}
  Word run(Word* slots, Machine& machine) const override {
    for (const Operand& part : parts_) {
      if (part.get(slots, machine) == Stop) return Stop;
    }
    return 1 - Stop;
  }
  void run_block(const Block& block, Column& values, Machine& machine) const override {
    Column more;
    parts_[0].get_block(block, values, machine);
    for (const Operand& part : std::span(parts_).subspan(1)) {
      part.get_block(block, more, machine);
      for_each_lane(block, [&](std::size_t i) { values[i] = Stop == 0 ? values[i] & more[i] : values[i] | more[i]; });
    }
  }

 private:
  Operands parts_;
};

class Choice final : public Node {
 public:
  explicit Choice(Operands parts) : parts_(std::move(parts)) {}
  Word run(Word* slots, Machine& machine) const override {
    return parts_[0].get(slots, machine) != 0 ? parts_[1].get(slots, machine) : parts_[2].get(slots, machine);
  }
  void run_block(const Block& block, Column& values, Machine& machine) const override {
    Column condition;
    Column otherwise;
    parts_[0].get_block(block, condition, machine);
    parts_[1].get_block(block, values, machine);
    parts_[2].get_block(block, otherwise, machine);
    for_each_lane(block, [&](std::size_t i) { values[i] = condition[i] != 0 ? values[i] : otherwise[i]; });
  }

 private:
  Operands parts_;
};

class Call final : public Node {
 public:
  Call(Compiler& compiler, Compiler::Function& function, Operands args)
      : compiler_(compiler), function_(function), args_(std::move(args)) {}

  Word run(Word* slots, Machine& machine) const override {
    Frame frame;
    frame[0] = 0;
    for (std::size_t i = 0; i < args_.size(); ++i) frame[i] = args_[i].get(slots, machine);
    if (machine.is_stuck) return 0;
    if (!function_.is_ready) compiler_.prepare(function_);
    if (function_.is_walked) return walk(frame, machine);
    if (!function_.is_recursive || machine.recursive_calls != 0) return enter(frame, machine);

    const Word value = enter(frame, machine);
    machine.recursive_calls = 0;
    if (!machine.is_too_deep) return value;
    machine.is_stuck = machine.is_too_deep = false;
    function_.is_walked = true;
    return walk(frame, machine);
  }

 private:
  Word enter(Frame& frame, Machine& machine) const {
    if (function_.is_recursive) ++machine.recursive_calls;
    if (machine.height > greatest_height || machine.recursive_calls > most_recursive_calls) {
      machine.is_too_deep = machine.recursive_calls != 0;
      return machine.give_up();
    }
    machine.context.spend(function_.work);
    machine.height += function_.height;
    const Word value = all_hold(function_.requirements, frame.data(), machine)
                           ? function_.body.get(frame.data(), machine)
                           : machine.give_up();
    machine.height -= function_.height;
    return value;
  }

  Word walk(const Frame& frame, Machine& machine) const {
    Walker& walker = compiler_.interpreter().walker;
    const std::size_t assumptions = walker.assumptions();
    const std::optional<Integer> value =
        walker.run(function_.source, Values(frame.begin(), frame.begin() + args_.size()));
    return value && value->is_small() && walker.assumptions() == assumptions ? value->small() : machine.give_up();
  }

  Compiler& compiler_;
  Compiler::Function& function_;
  Operands args_;
};

/// What a query makes of the Value in a memo.
enum class Reading : std::uint8_t { AsItIs, IsNotZero, Number, Remoteness };

/// The value that a memo has for a position.
template <Reading Read>
class Lookup final : public Node {
 public:
  Lookup(Compiler& compiler, Memo& memo, Operands coordinates)
      : compiler_(compiler), memo_(memo), coordinates_(std::move(coordinates)) {}

  Word run(Word* slots, Machine& machine) const override {
    if (coordinates_.size() > 1) return run_wide(slots, machine);
    const Word position = coordinates_[0].get(slots, machine);
    return finish(memo_.dense.in_cell(static_cast<std::uint64_t>(position)), &position, machine);
  }

 private:
  [[gnu::noinline]] Word run_wide(Word* slots, Machine& machine) const {
    Frame position;
    for (std::size_t i = 0; i < coordinates_.size(); ++i) position[i] = coordinates_[i].get(slots, machine);
    return finish(memo_.in_table(position.data()), position.data(), machine);
  }

  Word finish(Value value, const Word* position, Machine& machine) const {
    if (value == unknown_value) [[unlikely]]
      value = ask_interpreter(position, machine);
    if constexpr (Read == Reading::AsItIs) return value;
    if constexpr (Read == Reading::IsNotZero) return static_cast<Word>(value != 0);
    const Integer number = memo_.numbers.decode(value);
    if (!number.is_small() || (Read == Reading::Remoteness && number.sign() < 0)) return machine.give_up();
    return Read == Reading::Remoteness ? number.small() / 2 : number.small();
  }

  [[gnu::noinline]] Value ask_interpreter(const Word* position, Machine& machine) const {
    machine.context.spend(40);
    if (machine.is_stuck || !compiler_.mover(memo_.game)->is_position(position, machine) || machine.is_stuck) {
      return static_cast<Value>(machine.give_up());
    }
    return compiler_.interpreter().value(memo_, Values(position, position + memo_.width));
  }

  Compiler& compiler_;
  Memo& memo_;
  Operands coordinates_;
};

/// A quantifier is declined as a whole, since its code would get stuck only after some of the work.
bool needs_walker(const Expr& expr) {
  const bool is_whole = role_of(expr.op) == Role::Quantifier || role_of(expr.op) == Role::Query;
  return expr.type == Type::List || (is_whole && mentions_list(expr));
}

Operand apply_operator(Op op, Operands args) { return compile_operator({.op = op}, std::move(args)); }

}  // namespace

Operand Compiler::compile(const ExprPtr& expr, const Box& box) {
  if (!expr->args.empty()) interpreter_.spend(node_work);
  if (needs_walker(*expr)) return impossible();
  switch (role_of(expr->op)) {
    case Role::ListFunction:
    case Role::Fold: return impossible();
    case Role::Literal: return expr->value.is_small() ? Operand::constant(expr->value.small()) : impossible();
    case Role::Variable: return {.slot = expr->index};
    case Role::Strict: return compile_operator(*expr, compile_arguments(*expr, box));
    case Role::Set:
      return compile_set(*expr,
                         is_sorted_set(*expr) ? Operands{compile(expr->args[0], box)} : compile_arguments(*expr, box));
    case Role::Connective: return compile_connective(*expr, box);
    case Role::Choice: return compile_choice(*expr, box);
    case Role::Quantifier: return compile_quantifier(*expr, box);
    case Role::Call: return compile_call(*expr, box);
    case Role::Query: return value_asked_by(expr->op) ? compile_query(*expr, box) : compile_call(*expr, box);
    case Role::Target: break;
  }
  throw InternalFault("the evaluator compiled a position as if it were a number");
}

Operands Compiler::compile_arguments(const Expr& expr, const Box& box) {
  Operands compiled;
  for (const ExprPtr& arg : spread_arguments(expr)) compiled.push_back(compile(arg, box));
  return compiled;
}

void Compiler::compile_test(const ExprPtr& condition, Box& box, Operands& tests) {
  for (const ExprPtr& part : conjuncts(condition)) {
    if (analysis().estimate(part, box).is_surely_true()) continue;
    tests.push_back(compile(part, box));
    analysis().assume_if_possible(part, true, box);
  }
}

Operand Compiler::compile_connective(const Expr& expr, Box box) {
  GAMEPROOF_REQUIRE(expr.op == Op::And || expr.op == Op::Or);
  Operands parts;
  for (const ExprPtr& arg : expr.args) {
    parts.push_back(compile(arg, box));
    analysis().assume_if_possible(arg, expr.op == Op::And, box);
  }
  const Work work = 2 + total_work(parts) * 3 / 4;  // Some parts are not reached.
  if (expr.op == Op::And) return Operand::of<Connective<0>>(work, std::move(parts));
  return Operand::of<Connective<1>>(work, std::move(parts));
}

Operand Compiler::compile_choice(const Expr& expr, const Box& box) {
  Operands parts = {compile(expr.args[0], box)};
  for (const bool value : {true, false}) {
    Box narrowed = box;
    const bool is_possible = analysis().assume(expr.args[0], value, narrowed);
    parts.push_back(is_possible ? compile(expr.args[value ? 1 : 2], narrowed) : impossible());
  }
  const Work work = 3 + parts[0].work + std::max(parts[1].work, parts[2].work);
  return Operand::of<Choice>(work, std::move(parts));
}

Operand Compiler::compile_call(const Expr& expr, const Box& box) {
  Operands args = compile_arguments(expr, box);
  if (args.size() > Frame().size()) return impossible();
  Function* function = nullptr;
  if (expr.op == Op::Call) {
    const Definition& definition = interpreter_.module.definitions[expr.index];
    function = &definitions_[expr.index];
    if (!function->source) {
      *function = {.source = make_call(expr.index, definition.type, make_variables(definition.variables)),
                   .is_definition = true,
                   .is_recursive = definition.is_recursive};
    }
  } else {
    const ExprPtr& formula = interpreter_.rulebook.formula(expr);
    if (!formula) return impossible();
    function = &formulas_.try_emplace(formula, Function{.source = formula, .arity = args.size()}).first->second;
  }
  const Work work = 3 + total_work(args);
  return Operand::of<Call>(work, *this, *function, std::move(args));
}

void Compiler::prepare(Function& function) {
  ExprPtr body = function.source;
  Box box(function.arity);
  Operands requirements;
  std::size_t height = 0;
  if (function.is_definition) {
    const Definition& definition = interpreter_.module.definitions[function.source->index];
    if (definition.automaton || definition.variables.empty()) {
      function.is_ready = function.is_walked = true;
      return;
    }
    box.resize(definition.variables.size());
    compile_test(declared_signs(definition), box, requirements);
    const Simplifier::Function& tidy = simplifier().function(function.source->index);
    compile_test(tidy.where, box, requirements);
    body = tidy.body;
    height = stack_height(*tidy.where);
  }
  function.body = compile(body, box);
  function.work = 4 + total_work(requirements) + function.body.work;
  function.requirements = std::move(requirements);
  function.height = 4 + std::max(height, stack_height(*body));
  function.is_ready = true;
}

Operand Compiler::compile_query(const Expr& expr, const Box& box) {
  const Game& game = interpreter_.module.games[expr.index];
  const ValueKind kind = value_asked_by(expr.op).value();
  const bool is_several = expr.args[0]->op == Op::Heaps;
  const bool adds_up =
      kind == ValueKind::Shortest || kind == ValueKind::Longest || (!is_optimum(kind) && !game.is_misere);
  if (!adds_up && (is_several || splits_heaps(game))) return impossible();
  Memo& memo = interpreter_.memo(expr.index, is_several && is_one_bit(kind) ? ValueKind::Grundy : kind);
  const bool is_truth = is_one_bit(kind) && !is_several && !has_draws(game);
  const auto look_up = [&](const Operands& position) {
    const Work work = 2 * memo.width + (is_several ? 1 : 0) + total_work(position);
    if (kind == ValueKind::Remoteness) return Operand::of<Lookup<Reading::Remoteness>>(work, *this, memo, position);
    if (is_optimum(kind)) return Operand::of<Lookup<Reading::Number>>(work, *this, memo, position);
    if (is_truth) return Operand::of<Lookup<Reading::IsNotZero>>(work, *this, memo, position);
    return Operand::of<Lookup<Reading::AsItIs>>(work, *this, memo, position);
  };

  const Operands coordinates = compile_arguments(expr, box);
  const auto width = static_cast<std::ptrdiff_t>(memo.width);
  Operands heaps;
  for (auto first = coordinates.begin(); first != coordinates.end(); first += width) {
    heaps.push_back(look_up({first, first + width}));
  }
  // Lengths add up. So do Grundy values, by xor, as Sprague and Grundy showed.
  Operand value = is_several ? apply_operator(is_optimum(kind) ? Op::Add : Op::Xor, std::move(heaps)) : heaps[0];
  const std::optional<Outcome> asked = outcome_asked_by(expr.op);
  if (!asked) return value;
  if (is_several) value = apply_operator(Op::Min, {value, Operand::constant(1)});
  if (has_draws(game) || asked == Outcome::Draw) {
    const ExprPtr test = make(Op::Equal, {make_variable(0, "_"), make_number(value_of(*asked))});
    return compile_operator(*test, {value, Operand::constant(value_of(*asked))});
  }
  return asked == Outcome::Loss ? apply_operator(Op::Not, {value}) : value;
}

std::shared_ptr<const Mover> Compiler::mover(GameId game) {
  if (const auto known = movers_.find(game); known != movers_.end()) return known->second;
  auto fresh = std::make_shared<const Mover>(*this, game);
  return movers_[game] = std::move(fresh);
}

std::optional<Integer> Compiler::run_quantifier(const ExprPtr& quantifier, const Values& outer) {
  Frame frame = {};
  if (quantifier->index >= frame.size() || !load(outer, frame.data())) return std::nullopt;
  auto known = quantifiers_.find(quantifier);
  if (known == quantifiers_.end()) {
    Operand fresh = compile(simplifier().simplify(quantifier), Box(quantifier->index));
    known = quantifiers_.emplace(quantifier, std::move(fresh)).first;
  }
  Machine machine = {interpreter_};
  const Word value = known->second.get(frame.data(), machine);
  return machine.is_stuck ? std::nullopt : std::optional<Integer>(value);
}

}  // namespace gameproof::evaluator
