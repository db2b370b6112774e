// The choice of a program for each operator, and those for arithmetic.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

using enum Code::Form;

constexpr std::size_t longest_text = 1'000'000;

/// A text needs a module of the library if it has one of these words.
const std::vector<std::pair<std::string, std::vector<std::string>>> modules = {
    {"Evaluation.Loops", {"Eval."}},
    {"Evaluation.Growth", {"Growth."}},
    {"Evaluation.Table", {"Eval.Coding", "Eval.Table"}},
    {"Evaluation.Totals", {"Eval.keep", "Eval.map_eq"}},
    {"Evaluation.Lists",
     {"Eval.concat_eq", "Eval.IsNat.len", "Eval.differ", "Eval.mismatch", "Eval.firstMissing", "Eval.nth_mem",
      "Eval.between_extremes", "Eval.forall_", "Eval.Occurs", "Eval.fitting"}},
    {"Evaluation.Outcomes", {"Eval.checkOutcome"}},
    {"Evaluation.Grundy", {"Eval.checkGrundy"}},
    {"Evaluation.Heaps", {"Eval.nimSum"}},
    {"Evaluation.Boards", {"Eval.board", "Eval.Options.heaps", "Eval.Tests.leaves"}},
    {"Evaluation.Lengths", {"Eval.checkBest"}},
    {"Evaluation.Remoteness", {"Eval.checkRemoteness"}},
    {"Evaluation.Scores", {"Eval.checkScore", "Eval.ScoredMove"}},
    {"Axioms.IsPower", {"isPower_iff"}},
};

Imports imports_of(const std::string& text) {
  Imports imports;
  for (const auto& [name, words] : modules) {
    const auto is_used = [&](const std::string& word) { return text.find(word) != std::string::npos; };
    if (std::ranges::any_of(words, is_used)) imports.push_back("Gameproof." + name);
  }
  return imports;
}

struct Primitive {
  std::string lemma;
  std::string program;
};

const std::map<Op, Primitive> on_naturals = {
    {Op::Add, {"add", "Nat.add"}},       {Op::Multiply, {"mul", "Nat.mul"}}, {Op::FloorDivide, {"div", "Nat.div"}},
    {Op::Remainder, {"mod", "Nat.mod"}}, {Op::Xor, {"xor", "Nat.xor"}},      {Op::Power, {"pow", "Nat.pow"}},
    {Op::Min, {"min", "Eval.least"}},    {Op::Max, {"max", "Eval.greatest"}}};

std::string plus(const std::string& a, const std::string& b) { return applied("Nat.add", {a, b}); }
std::string times(const std::string& a, const std::string& b) { return applied("Nat.mul", {a, b}); }

bool is_natural_number(const Expr& expr) { return expr.op == Op::Number && expr.value >= 0; }

Code negated(const Code& x) { return {Difference, applied("Eval.Is.neg", {x.proof}), x.negative, x.program}; }

Code of_number(const Integer& value) {
  const std::string digits = literal(abs(value));
  const std::string proof = applied("Eval.IsNat.number", {digits});
  if (value >= 0) return {Natural, proof, digits};
  return negated({Difference, applied("Eval.IsNat.is", {proof}), digits, literal(0)});
}

/// `x` is a difference, and `y` is natural.
Code scaled(const Code& x, const Code& y, bool is_left) {
  return {Difference, applied(is_left ? "Eval.Is.scale_left" : "Eval.Is.scale", {x.proof, y.proof}),
          times(x.program, y.program), times(x.negative, y.program)};
}

Code divided(Op op, const Code& x, const Integer& divisor) {
  const Code y = of_number(divisor);
  const Primitive& primitive = on_naturals.at(op);
  const std::string raised = plus(x.program, times(x.negative, literal(divisor - 1)));
  return {op == Op::Remainder ? Natural : Difference, applied("Eval.Is." + primitive.lemma, {x.proof, y.proof, "rfl"}),
          applied(primitive.program, {raised, y.program}), x.negative};
}

Code extreme(Op op, const Code& x, const Code& y) {
  const Primitive& primitive = on_naturals.at(op);
  return {Difference, applied("Eval.Is." + primitive.lemma, {x.proof, y.proof}),
          applied(primitive.program, {plus(x.program, y.negative), plus(y.program, x.negative)}),
          plus(x.negative, y.negative)};
}

}  // namespace

std::string function(const std::string& name, const std::string& body) {
  return fmt::format("(fun {} => {})", name, body);
}

std::string typed(const std::string& term, const std::string& type) { return fmt::format("({} : {})", term, type); }

std::vector<std::string> components(std::string tuple, std::size_t size) {
  std::vector<std::string> parts;
  for (; parts.size() + 1 < size; tuple += ".2") parts.push_back(tuple + ".1");
  return concatenated(parts, {tuple});
}

void set(Values& slots, std::size_t slot, const Integer& value) {
  if (slots.size() <= slot) slots.resize(slot + 1);
  slots[slot] = value;
}

std::string Compiler::add_theorem(const std::string& stem, const std::string& signature, const std::string& proof) {
  const std::string all = signature + " := " + proof;
  return development_.once(all, [&] { return development_.add_theorem(stem, signature, proof, imports_of(all)); });
}

std::string Compiler::add_definition(const std::string& stem, const std::string& signature, const std::string& value) {
  const std::string all = signature + " := " + value;
  return development_.once(all, [&] { return development_.add_definition(stem, signature, value, imports_of(all)); });
}

Code Compiler::compile(const ExprPtr& expr, const Context& context) {
  Code code = compile_node(expr, context);
  if (code.proof.size() + code.program.size() > longest_text)
    throw NoProof("its terms are too long to evaluate in Lean");
  const bool may_be_negative = expr->type == Type::Integer && code.form != Natural;
  const Fact* natural = may_be_negative ? context.find(*at_most(0, expr)) : nullptr;
  if (natural == nullptr) return code;
  code.proof = applied(code.form == Whole ? "Eval.IsNat.of_whole" : "Eval.IsNat.of_is", {code.proof, natural->proof});
  code.program =
      code.form == Whole ? applied("Eval.above", {code.program}) : applied("Nat.sub", {code.program, code.negative});
  code.form = Natural;
  return code;
}

Code Compiler::compile_node(const ExprPtr& expr, const Context& context) {
  const Op op = expr->op;
  if (op == Op::Variable) {
    return {Whole, "rfl", text(expr), "", true, [slot = expr->index](Values& slots) { return slots[slot]; }};
  }
  if (op == Op::Number || op == Op::Truth) {
    Code code = op == Op::Number ? of_number(expr->value)
                : is_true(*expr) ? Code{Truth, "(Eval.Tests.proved True.intro)", literal(0)}
                                 : Code{Truth, "Eval.Tests.never", literal(1)};
    code.is_light = true;
    code.run = [value = expr->value](Values& /*slots*/) { return value; };
    return code;
  }
  if (op == Op::Call) return call(expr, context);
  if (op == Op::If) return conditional(expr, context);
  if (op == Op::Forall || op == Op::Exists) return quantifier(expr, context);
  if (is_quantifier(op)) return total(expr, context);
  if (is_fold(op)) return fold(expr, context);
  if (is_comparison(op)) return comparison(expr, context);
  if (is_one_of(op, {Op::Not, Op::And, Op::Or, Op::Implies, Op::Iff})) return connective(expr, context);
  if (is_one_of(op, {Op::IsPrime, Op::IsPower, Op::Legal})) return predicate(expr, context);
  if (is_game_query(op)) return query(expr, context);
  if (is_one_of(op, {Op::List, Op::Concat, Op::Length, Op::MexOf, Op::EqualLists, Op::InList})) {
    return list_function(expr, context);
  }
  return op == Op::Negate || op == Op::Abs || on_naturals.contains(op) ? arithmetic(expr, context)
                                                                       : by_library(expr, context);
}

Code Compiler::whole(const ExprPtr& expr, const Context& context) { return as_whole(compile_node(expr, context)); }

Code Compiler::difference(const ExprPtr& expr, const Context& context) { return as_difference(compile(expr, context)); }

Code Compiler::as_whole(Code code) {
  if (code.form == Whole) return code;
  const bool is_natural = code.form == Natural;
  code.proof = applied(is_natural ? "Eval.IsNat.whole" : "Eval.Is.whole", {code.proof});
  code.program =
      is_natural ? applied("Int.ofNat", {code.program}) : applied("Eval.difference", {code.program, code.negative});
  code.form = Whole;
  return code;
}

Code Compiler::as_difference(Code code) {
  if (code.form == Difference) return code;
  const bool is_natural = code.form == Natural;
  code.proof = applied(is_natural ? "Eval.IsNat.is" : "Eval.Is.of_whole", {code.proof});
  code.negative = is_natural ? literal(0) : applied("Eval.below", {code.program});
  if (!is_natural) code.program = applied("Eval.above", {code.program});
  code.form = Difference;
  return code;
}

Code Compiler::arithmetic(const ExprPtr& expr, const Context& context) {
  const Op op = expr->op;
  const std::vector<Code> args = mapped(expr->args, [&](const ExprPtr& arg) { return compile(arg, context); });
  const auto is_natural = [](const Code& arg) { return arg.form == Natural; };
  const Code x = as_difference(args.front());
  const Code y = as_difference(args.back());
  const Expr& last = *expr->args.back();
  Code code;
  if (op == Op::Negate) {
    code = negated(x);
  } else if (op == Op::Abs) {
    code = {Natural, applied("Eval.Is.abs", {x.proof}), applied("Eval.distance", {x.program, x.negative})};
  } else if (op == Op::Add && last.op == Op::Negate) {
    const Code taken = difference(last.args[0], context);
    code = {Difference, applied("Eval.Is.sub", {x.proof, taken.proof}), plus(x.program, taken.negative),
            plus(x.negative, taken.program)};
  } else if (op == Op::Power && is_natural(args[0]) && is_natural_number(last)) {
    code = {Natural, applied("Eval.IsNat.power", {args[0].proof}),
            applied("Nat.pow", {args[0].program, args[1].program})};
  } else if (std::ranges::all_of(args, is_natural)) {
    const Primitive& primitive = on_naturals.at(op);
    code = {Natural, applied("Eval.IsNat." + primitive.lemma, mapped(args, &Code::proof)),
            applied(primitive.program, mapped(args, &Code::program))};
  } else if (op == Op::Add) {
    code = {Difference, applied("Eval.Is.add", {x.proof, y.proof}), plus(x.program, y.program),
            plus(x.negative, y.negative)};
  } else if (op == Op::Multiply && std::ranges::any_of(args, is_natural)) {
    code = is_natural(args[0]) ? scaled(y, args[0], true) : scaled(x, args[1], false);
  } else if ((op == Op::FloorDivide || op == Op::Remainder) && is_natural_number(last) && last.value > 0) {
    code = divided(op, x, last.value);
  } else if (op == Op::Min || op == Op::Max) {
    code = extreme(op, x, y);
  } else {
    return by_library(expr, context);
  }
  code.is_light = op != Op::Power && std::ranges::all_of(args, &Code::is_light);
  code.run = strictly(op, args, cost::primitive * (op == Op::Min || op == Op::Max || op == Op::Abs ? 10 : 2));
  return code;
}

Code Compiler::by_library(const ExprPtr& expr, const Context& context) {
  const std::vector<Code> args = mapped(expr->args, [&](const ExprPtr& arg) { return whole(arg, context); });
  // A base, or a number as an exponent, is part of the function.
  const bool has_constant = expr->op != Op::Call && args.size() == 2 && expr->args[1]->op == Op::Number;
  Exprs holes = expr->args;
  std::vector<Variable> variables;
  while (variables.size() < args.size() - (has_constant ? 1 : 0)) {
    const std::size_t place = variables.size();
    variables.push_back({.is_list = holes[place]->type == Type::List});
    holes[place] = make_reference(place, variables.back());
  }
  const ExprPtr pattern = with_arguments(*expr, holes);
  std::string proof = applied("congrArg", {function(slot_binders(variables), text(pattern)), args[0].proof});
  for (std::size_t place = 1; place < variables.size(); ++place) proof = applied("congr", {proof, args[place].proof});
  const std::string program = development_.term(pattern, mapped(args, &Code::program));
  return {Whole, proof, program, "", false, strictly(expr->op, args, cost::library_step)};
}

Code Compiler::opaque(const ExprPtr& expr, const std::string& reason) {
  Code code = expr->type == Type::Truth ? Code{Truth, "(Eval.Tests.unknown _)", applied("Eval.defect", {text(expr)})}
                                        : Code{Whole, "rfl", text(expr)};
  code.run = [reason](Values& /*slots*/) -> Integer { throw NoProof(reason); };
  return code;
}

std::function<Integer(Values&)> Compiler::strictly(Op op, const std::vector<Code>& args, double microseconds) {
  return [this, op, runs = mapped(args, &Code::run), microseconds](Values& slots) {
    rehearsal_.charge(microseconds);
    return rehearsal_.apply(op, mapped(runs, [&](const auto& run) { return run(slots); }));
  };
}

}  // namespace gameproof::lean::evaluation
