// Programs for comparisons, connectives, predicates and the functions of lists.
#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"

namespace gameproof::lean::evaluation {
namespace {

using enum Code::Form;

std::string opposite_of(const Code& test) { return applied("Nat.sub", {literal(1), test.program}); }

/// `2 ≤ n ∧ ∀ d, 2 ≤ d → d * d ≤ n → ¬ n % d = 0`.
ExprPtr has_no_divisor(const ExprPtr& n, std::size_t scope) {
  const ExprPtr inner = deepen(n, scope, 1);
  const ExprPtr d = make_variable(scope, "d");
  const ExprPtr divides = make(Op::Equal, {make(Op::Remainder, {inner, d}), make_number(0)});
  const ExprPtr if_small = make(Op::Implies, {at_most(make(Op::Multiply, {d, d}), inner), denial(divides)});
  const ExprPtr none = make_quantifier(Op::Forall, scope, {{.name = "d", .is_signed = true}}, make_truth(true),
                                       make(Op::Implies, {at_most(2, d), if_small}));
  return make(Op::And, {at_most(2, n), none});
}

}  // namespace

Code Compiler::comparison(const ExprPtr& expr, const Context& context) {
  const Code x = difference(expr->args[0], context);
  const Code y = difference(expr->args[1], context);
  std::string left = applied("Nat.add", {x.program, y.negative});
  if (expr->op == Op::Less) left = applied("Nat.add", {literal(1), left});
  const std::string lemma = expr->op == Op::Equal ? "equal" : expr->op == Op::Less ? "lt" : "le";
  const std::string right = applied("Nat.add", {y.program, x.negative});
  return {.form = Truth,
          .proof = applied("Eval.Is." + lemma, {x.proof, y.proof}),
          .program = applied(expr->op == Op::Equal ? "Nat.xor" : "Nat.sub", {left, right}),
          .is_light = x.is_light && y.is_light,
          .run = strictly(expr->op, {x, y}, 3 * cost::primitive)};
}

Code Compiler::connective(const ExprPtr& expr, const Context& context) {
  const Op op = expr->op;
  const Code x = compile(expr->args[0], context);
  if (op == Op::Not) {
    return {Truth,      applied("Eval.Tests.not", {x.proof}), opposite_of(x), "",
            x.is_light, strictly(op, {x}, cost::primitive)};
  }
  if (op == Op::Iff) {
    const Code y = compile(expr->args[1], context);
    return {.form = Truth,
            .proof = applied("Eval.Tests.same", {x.proof, y.proof}),
            .program = applied("Nat.xor", {opposite_of(x), opposite_of(y)}),
            .is_light = x.is_light && y.is_light,
            .run = strictly(op, {x, y}, 3 * cost::primitive)};
  }
  Context reached = context;
  const std::string hypothesis = reached.assume(op == Op::Or ? denial(expr->args[0]) : expr->args[0]);
  const Code y = compile(expr->args[1], reached);
  const bool is_eager = y.is_light;
  const std::string lemma = op == Op::And ? "and" : op == Op::Or ? "or" : "implies";
  const char* joins = op == Op::And ? (is_eager ? "Nat.add" : "Eval.andThen") : (is_eager ? "Nat.mul" : "Eval.orElse");
  const auto run = [this, op, is_eager, first = x.run, second = y.run](Values& slots) -> Integer {
    rehearsal_.charge(is_eager ? cost::primitive : cost::branch);
    const bool goes_on = (first(slots) == 1) != (op == Op::Or);
    if (goes_on) return second(slots);
    if (is_eager) rehearsal_.charge(cost::branch);
    return op == Op::And ? 0 : 1;
  };
  return {
      .form = Truth,
      .proof = applied("Eval.Tests." + lemma + (is_eager ? "_eager" : ""), {x.proof, function(hypothesis, y.proof)}),
      .program = applied(joins, {op == Op::Implies ? opposite_of(x) : x.program, y.program}),
      .is_light = x.is_light && is_eager,
      .run = run};
}

Code Compiler::conditional(const ExprPtr& expr, const Context& context) {
  const Code test = compile(expr->args[0], context);
  Context where_true = context;
  Context where_false = context;
  const std::string hypothesis = where_true.assume(expr->args[0]);
  where_false.assume(denial(expr->args[0]));
  Code yes = compile(expr->args[1], where_true);
  Code no = compile(expr->args[2], where_false);
  if (yes.form != no.form || yes.form == Difference) {
    yes = as_whole(yes);
    no = as_whole(no);
  }
  const char* relation = yes.form == Truth ? "Eval.Tests" : yes.form == Natural ? "Eval.IsNat" : "Eq";
  const auto run = [this, test = test.run, yes = yes.run, no = no.run](Values& slots) {
    rehearsal_.charge(2 * cost::branch);
    return test(slots) == 1 ? yes(slots) : no(slots);
  };
  return {.form = yes.form,
          .proof = applied("Eval.Tests.cases",
                           {relation, test.proof, function(hypothesis, yes.proof), function(hypothesis, no.proof)}),
          .program = applied("Eval.pick", {test.program, yes.program, no.program}),
          .run = run};
}

Code Compiler::predicate(const ExprPtr& expr, const Context& context) {
  const Exprs& args = expr->args;
  Fact same;
  if (expr->op == Op::IsPrime) {
    same = {has_no_divisor(args[0], context.scope()), "(Growth.isPrime_iff _)"};
  } else if (expr->op == Op::IsPower) {
    same = {make(Op::Equal, {args[0], make(Op::Power, {args[1], make(Op::Ctz, args)})}), "(isPower_iff (by decide))"};
  } else if (splits_heaps(development_.module().games[expr->index]) || is_several_heaps(*args[1])) {
    return leaves(expr, context);
  } else {
    same = written_out(expr, context);
  }
  Code code = compile(same.formula, context);
  code.proof = applied("Eval.Tests.of_iff", {"(Q := " + text(same.formula) + ")", same.proof, code.proof});
  return code;
}

Code Compiler::list_function(const ExprPtr& expr, const Context& context) {
  const Op op = expr->op;
  const std::vector<Code> args = mapped(expr->args, [&](const ExprPtr& arg) { return whole(arg, context); });
  const std::vector<std::string> proofs = mapped(args, &Code::proof);
  const std::vector<std::string> programs = mapped(args, &Code::program);
  Code code = {Whole, "rfl", "([] : List Int)"};
  if (op == Op::Concat) {
    code = {Whole, applied("Eval.concat_eq", proofs), applied("Eval.append", programs)};
  } else if (op == Op::Length) {
    code = {Natural, applied("Eval.IsNat.len", proofs), applied("List.length", programs)};
  } else if (op == Op::MexOf) {
    code = {Whole, applied("Eval.mex_eq", proofs), applied("Eval.firstMissing", programs)};
  } else if (op == Op::EqualLists) {
    code = {Truth, applied("Eval.Tests.lists_equal", proofs), applied("Eval.mismatch", programs)};
  } else if (op == Op::InList) {
    code = {Truth, applied("Eval.Tests.member", proofs),
            applied("Eval.anyOf", {programs[1], applied("Eval.differ", {programs[0]})})};
  } else if (std::ranges::all_of(expr->args, [](const ExprPtr& arg) { return arg->op == Op::Number; })) {
    code.program = text(expr);
  } else {
    for (std::size_t i = args.size(); i-- > 0;) {
      code.proof = applied("Eval.cons_eq", {proofs[i], code.proof});
      code.program = applied("List.cons", {programs[i], code.program});
    }
  }
  code.run = strictly(op, args, cost::branch);
  return code;
}

}  // namespace gameproof::lean::evaluation
