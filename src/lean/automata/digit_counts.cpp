#include "lean/automata/digit_counts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/machine/numeration.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::machines {
namespace {

/// A count has a state for each value, and the kernel takes longer over its transitions than over others.
constexpr int most_transitions = 12'000;

/// No name of the user's has a dot.
constexpr std::string_view fib_zeros_name = "Numerations.fibZeros";

std::string_view lean_name(const Expr& count) {
  return count.op == Op::Ctz ? "ctz" : count.op == Op::DigitSum ? "digitSum" : "digitCount";
}

/// A proof that the count is not negative.
std::string natural_proof(const Expr& count, const std::string& argument) {
  if (is_fib_zeros(count)) return fmt::format("{}_nonneg {}", fib_zeros_name, argument);
  return fmt::format("Numerations.{}_nonneg {} {}", lean_name(count), argument, count.args[1]->value.to_string());
}

ExprPtr at_slot(const Expr& count, std::size_t index) {
  Exprs args = count.args;
  args[0] = slot(index);
  return with_arguments(count, std::move(args));
}

bool is_small_number(const Expr& term, Numeration numeration) {
  return term.op == Op::Number && term.value >= 1 && term.value * numeration.base <= most_transitions;
}

/// For `min(count, cap)` or `count % modulus`. The machine is the twin of `counter` in Counts.lean.
Match reduced_count(Steps& steps, const Expr& term) {
  const Expr& count = *term.args[0];
  const std::int64_t size = term.args[1]->value.small();
  const bool is_capped = term.op == Op::Min;
  const auto held = [](const Integer& key) { return std::max<std::int64_t>(key.small() - 1, 0); };
  Machine machine;
  machine.next = [&](const Integer& key, Column digit) -> Integer {
    if (key == 0 && digit == 0) return 0;
    const std::int64_t next = (count.op == Op::Ctz || is_fib_zeros(count)) && digit != 0
                                  ? 0
                                  : held(key) + (count.op == Op::DigitSum ? digit : 1);
    return (is_capped ? std::min(next, size) : next % size) + 1;
  };
  machine.output = [&](const Integer& key) { return number_output(held(key)); };
  const auto prove = [&](const std::string& follows) {
    const std::string natural = is_capped ? fmt::format(" (fun n => {})", natural_proof(count, "n")) : "";
    const std::string counts = is_fib_zeros(count) ? fmt::format("{}_counts", fib_zeros_name)
                                                   : fmt::format("(Numerations.{}_counts (k := {}) rfl)",
                                                                 lean_name(count), steps.numeration().base);
    return fmt::format("Numerations.Counts.{} {} {} {} z0\n    {}", is_capped ? "capped" : "modulo", steps.numerals(),
                       counts + natural, size, follows);
  };
  const ExprPtr statement = make(term.op, {at_slot(count, 0), term.args[1]});
  const std::string text = text_with_counts(steps, statement, tracks_as_integers(1));
  return {statement, {count.args[0]}, steps.atom(text, 1, machine, prove, {counts_module(steps.numeration())})};
}

/// Each operand of the dividend is reduced first.
Meaning remainder_of_sum(Steps& steps, const Expr& remainder) {
  const ExprPtr& modulus = remainder.args[1];
  Operands operands;
  const ExprPtr dividend = operands.abstracted(remainder.args[0]);
  const auto is_count = [&](const ExprPtr& term) { return is_digit_count(*term, steps.numeration()); };
  if (std::ranges::none_of(operands.terms, is_count)) return {};
  const std::size_t count = operands.terms.size();
  const auto reduced = mapped(first_tracks(count), [&](std::size_t i) {
    return make(Op::Remainder, {slot(i), modulus});
  });
  return by_counts(steps, operands.terms, make(Op::Remainder, {dividend, modulus}),
                   make(Op::Remainder, {substitute(dividend, reduced, count), modulus}), "omega");
}

/// Where all counts pull the same way, any that is beyond the constant settles the comparison.
Meaning comparison_of_counts(Steps& steps, const Expr& comparison) {
  Operands operands;
  const Exprs sides = mapped(comparison.args, [&](const ExprPtr& side) { return operands.abstracted(side); });
  const auto is_count = [&](const ExprPtr& term) { return is_digit_count(*term, steps.numeration()); };
  if (!std::ranges::all_of(operands.terms, is_count)) return {};
  const Linear difference = linear_of(*sides[0]).value().plus(linear_of(*sides[1]).value(), -1);
  const Linear counts = {difference.coefficients, 0};
  const ExprPtr cap = make_number(abs(difference.constant) + 1);
  if (!is_small_number(*cap, steps.numeration()) || !(counts.is_natural() || Linear().plus(counts, -1).is_natural()))
    return {};
  const std::size_t count = operands.terms.size();
  const auto capped = mapped(first_tracks(count), [&](std::size_t i) { return make(Op::Min, {slot(i), cap}); });
  const ExprPtr original = make(comparison.op, sides);
  return by_counts(steps, operands.terms, original, substitute(original, capped, count), "omega");
}

}  // namespace

std::string counts_module(Numeration numeration) {
  return numeration.is_recurrence() ? "Gameproof.Numerations.Indices" : "Gameproof.Numerations.Powers";
}

ExprPtr fib_zeros(Module& module, const ExprPtr& argument) {
  const auto& defs = module.definitions;
  DefinitionId id = std::ranges::find(defs, fib_zeros_name, &Definition::name) - defs.begin();
  if (id == defs.size()) {
    Definition def;
    def.name = fib_zeros_name;
    def.variables = {{.name = "n", .is_signed = true}};
    id = module.add(std::move(def));
  }
  auto call = std::make_shared<Expr>(*make_call(id, Type::Integer, {argument}));
  call->name = fib_zeros_name;
  return call;
}

bool is_fib_zeros(const Expr& term) { return term.op == Op::Call && term.name == fib_zeros_name; }

std::string text_with_counts(const Module& module, const Vocabulary& others, const ExprPtr& expr,
                             const std::vector<std::string>& scope) {
  const auto name_of = [&](Declaration named) {
    const bool is_own =
        named.kind == Declaration::Kind::Definition && module.definitions[named.index].name == fib_zeros_name;
    return is_own ? std::string(fib_zeros_name) : others.name_of(named);
  };
  TermPrinter printer(module, Style::Plain, {name_of});
  printer.assign(scope);
  return language::on_one_line(with_type(printer.print(*expr), expr->type).at(Level::Atom));
}

std::string text_with_counts(Steps& steps, const ExprPtr& expr, const std::vector<std::string>& scope) {
  return text_with_counts(steps.development().module(), steps.development().vocabulary(), expr, scope);
}

bool is_digit_count(const Expr& term, Numeration numeration) {
  if (is_fib_zeros(term)) return true;
  if (numeration.is_recurrence() || !is_one_of(term.op, {Op::Ctz, Op::DigitSum, Op::DigitCount})) return false;
  return term.args[1]->op == Op::Number && term.args[1]->value == numeration.base && !is_closed(term);
}

bool is_exponent(const Expr& term, Numeration numeration) {
  return is_digit_count(term, numeration) && term.op != Op::DigitSum;
}

ExprPtr Operands::abstracted(const ExprPtr& term) {
  return replaced(term, [&](const ExprPtr& node) -> ExprPtr {
    const auto is_number = [](const ExprPtr& arg) { return arg->op == Op::Number; };
    if (is_one_of(node->op, {Op::Number, Op::Add, Op::Negate})) return nullptr;
    if (node->op == Op::Multiply && std::ranges::any_of(node->args, is_number)) return nullptr;
    const auto index =
        std::ranges::find_if(terms, [&](const ExprPtr& known) { return same(*known, *node); }) - terms.begin();
    if (index == std::ssize(terms)) terms.push_back(node);
    return slot(index);
  });
}

std::optional<ShiftedCount> shifted_count(const ExprPtr& term) {
  Operands operands;
  const ExprPtr shape = operands.abstracted(term);
  const Linear form = linear_of(*shape).value();
  if (operands.terms.size() != 1 || form.coefficients.empty() || form.coefficients.at(0) != 1) return std::nullopt;
  return ShiftedCount{operands.terms[0], form.constant, shape};
}

Rewriting by_counts(Steps& steps, const Exprs& operands, const ExprPtr& original, const ExprPtr& replacement,
                    const std::string& tactics, const ExprPtr& guard) {
  Development& development = steps.development();
  const std::vector<std::string> names = slot_names(operands.size());
  Exprs general;
  Exprs arguments;
  std::string proof = "by";
  for (const ExprPtr& operand : operands) {
    const std::size_t i = general.size();
    const bool is_count = is_digit_count(*operand, steps.numeration());
    general.push_back(is_count ? at_slot(*operand, i) : slot(i));
    arguments.push_back(is_count ? operand->args[0] : operand);
    if (is_count) proof += fmt::format("\n  have n{} := {}", i, natural_proof(*operand, names[i]));
  }
  const ExprPtr equation = make(original->type == Type::Truth ? Op::Iff : Op::Equal, {original, replacement});
  const auto text = [&](const ExprPtr& formula) {
    return text_with_counts(steps, substitute(formula, general, operands.size()), names);
  };
  const std::string signature = fmt::format("{}{} : {}", slot_binders(std::vector<Variable>(operands.size())),
                                            guard ? fmt::format(" (_ : {})", text(guard)) : "", text(equation));
  const std::string theorem = development.once(signature, [&] {
    return development.add_theorem("counts", signature, proof + "\n  " + tactics, {counts_module(steps.numeration())});
  });
  const auto at_operands = [&](const ExprPtr& expr) {
    return replaced(expr,
                    [&](const ExprPtr& node) { return node->op == Op::Variable ? operands[node->index] : nullptr; });
  };
  return {at_operands(replacement), theorem, arguments, guard ? at_operands(guard) : nullptr};
}

bool numbers_a_place(const Expr& formula, std::size_t variable, Numeration numeration) {
  return contains(formula, [&](const Expr& node) {
    const bool is_power =
        node.op == Op::Power && !numeration.is_recurrence() && same(*node.args[0], *make_number(numeration.base));
    const bool is_place = is_power || (node.op == Op::Fib && numeration == automata::fibonacci);
    if (!is_place && !is_comparison(node.op)) return false;
    Operands operands;
    for (const ExprPtr& arg : node.args) operands.abstracted(arg);
    const auto is_variable = [&](const ExprPtr& term) { return is_slot(*term, variable); };
    const auto has_place = [&](const ExprPtr& term) { return is_exponent(*term, numeration); };
    return std::ranges::any_of(operands.terms, is_variable) &&
           (is_place || std::ranges::any_of(operands.terms, has_place));
  });
}

Meaning meaning_of_counts(Steps& steps, const ExprPtr& expr) {
  if (is_comparison(expr->op)) return comparison_of_counts(steps, *expr);
  if ((expr->op != Op::Min && expr->op != Op::Remainder) || !is_small_number(*expr->args[1], steps.numeration()))
    return {};
  if (is_digit_count(*expr->args[0], steps.numeration())) return reduced_count(steps, *expr);
  return expr->op == Op::Remainder ? remainder_of_sum(steps, *expr) : Meaning();
}

}  // namespace gameproof::lean::machines
