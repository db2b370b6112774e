// Programs for quantifiers, folds, counts, sums and comprehensions.
#include <fmt/core.h>

#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/syntax/operator_sets.hpp"
#include "lean/syntax/term_printer.hpp"

namespace gameproof::lean::evaluation {
namespace {

using enum Code::Form;
using Run = std::function<Integer(Values&)>;

constexpr double cost_of_a_round = 5 * cost::branch;
constexpr std::size_t most_witnesses = 100;
/// The kernel adds them up on its stack.
constexpr std::size_t most_solutions = 20'000;
constexpr const char* endless = "no end is found to the range of a variable";

/// `forall` or `exists` over what the scan gives.
Run loop(Rehearsal& rehearsal, bool is_universal, std::size_t slot, const Scan<Integer>& scan, const Run& body) {
  return [&rehearsal, is_universal, slot, scan, body](Values& slots) -> Integer {
    const auto goes_on = [&](const Integer& value) {
      rehearsal.charge(cost_of_a_round);
      set(slots, slot, value);
      return (body(slots) == 1) == is_universal;
    };
    return scan(slots, goes_on) == is_universal ? 1 : 0;
  };
}

Scan<Integer> members(const Run& list) {
  return [list](Values& slots, const auto& visit) { return std::ranges::all_of(members_of(list(slots)), visit); };
}

/// The same candidates in order, each once.
Cover without_repeats(Rehearsal& rehearsal, Cover cover, bool is_list) {
  if (cover.is_rising) return cover;
  cover.program = applied(is_list ? "Eval.distinct" : "Eval.ordered", {cover.program});
  cover.scan = [&rehearsal, scan = cover.scan](Values& slots, const auto& visit) {
    std::set<Integer> distinct;
    scan(slots, [&](const Integer& value) {
      rehearsal.charge(cost::library_step * static_cast<double>(distinct.size()));
      distinct.insert(value);
      return true;
    });
    return std::ranges::all_of(distinct, visit);
  };
  return cover;
}

}  // namespace

void Compiler::assert_true(const ExprPtr& formula) {
  asserted_.insert(formula.get());
  if (formula->op == Op::And) assert_true(formula->args[0]);
  if (is_one_of(formula->op, {Op::And, Op::Implies, Op::Forall})) assert_true(formula->args[1]);
}

Code Compiler::quantifier(const ExprPtr& expr, const Context& context) {
  if (const std::optional<std::string> proof = prove_finite_range(expr, context)) {
    return {Truth, applied("Eval.Tests.proved", {*proof}), literal(0), "", true, [](Values& /*slots*/) { return 1; }};
  }
  const bool is_universal = expr->op == Op::Forall;
  const ExprPtr& formula = expr->args[1];
  const std::optional<Cover> candidates = cover_for(expr->bound[0], is_universal ? denial(formula) : formula, context);
  if (!candidates && is_universal && asserted_.contains(expr.get())) throw NoProof(endless);
  Context inner = context;
  const std::string variable = inner.enter(expr->bound[0], true);
  const Code body = compile(formula, inner);
  // Witnesses cannot show that a quantifier within has none, so they are found for the whole row of variables.
  if (!candidates || (formula->op == expr->op && witnessed_.contains(formula))) return witnessed(expr, variable, body);
  return {.form = Truth,
          .proof = applied(is_universal ? "Eval.Tests.forall_covered" : "Eval.Tests.exists_covered",
                           {function(variable, body.proof), candidates->proof}),
          .program = applied(is_universal ? "Eval.every" : "Eval.anyOf",
                             {candidates->program, function(variable, body.program)}),
          .run = loop(rehearsal_, is_universal, expr->index, candidates->scan, body.run)};
}

Code Compiler::witnessed(const ExprPtr& expr, const std::string& variable, const Code& body) {
  const bool is_universal = expr->op == Op::Forall;
  witnessed_.insert(expr);
  Values& witnesses = rehearsal_.witnesses(expr);
  const Scan<Integer> scan = [this, expr, &witnesses](Values& slots, const auto& visit) {
    if (!std::ranges::all_of(Values(witnesses), visit)) return false;
    if (witnesses.size() >= most_witnesses) throw NoProof(endless);
    witnesses.push_back(rehearsal_.find_witness(expr, slots));
    if (visit(Integer(witnesses.back()))) throw NoProof(endless);
    return false;
  };
  const std::string listed = joined(mapped(witnesses, [&](const Integer& value) { return text(make_literal(value)); }));
  const std::string candidates = typed("[" + listed + "]", fmt::format("List ({})", tuple_type(expr->bound)));
  const std::string tried =
      applied(is_universal ? "Eval.every" : "Eval.anyOf", {candidates, function(variable, body.program)});
  return {
      .form = Truth,
      .proof = applied(is_universal ? "Eval.Tests.forall_witnessed" : "Eval.Tests.exists_witnessed",
                       {function(variable, body.proof)}),
      .program = applied(is_universal ? "Eval.andThen" : "Eval.orElse", {tried, applied("Eval.defect", {text(expr)})}),
      .run = loop(rehearsal_, is_universal, expr->index, scan, body.run)};
}

Code Compiler::fold(const ExprPtr& expr, const Context& context) {
  const Op op = expr->op;
  Code list = whole(list_of_fold(*expr), context);
  Context inner = context;
  const std::string variable = inner.enter(expr->bound[0], true);
  const Code test = compile(expr->args[op == Op::CollectIn ? 0 : 1], inner);
  const std::vector<std::string> proofs = {function(variable, test.proof), list.proof};
  const std::vector<std::string> programs = {list.program, function(variable, test.program)};
  if (op == Op::ForallIn || op == Op::ExistsIn) {
    const bool is_universal = op == Op::ForallIn;
    return {.form = Truth,
            .proof = applied(is_universal ? "Eval.Tests.forall_mem" : "Eval.Tests.exists_mem", proofs),
            .program = applied(is_universal ? "Eval.every" : "Eval.anyOf", programs),
            .run = loop(rehearsal_, is_universal, expr->index, members(list.run), test.run)};
  }

  const Code term = whole(op == Op::CountIn ? make_number(1) : expr->args[1], inner);
  const Run run = [this, op, slot = expr->index, list = list.run, test = test.run, term = term.run](Values& slots) {
    Values kept;
    for (const Integer& member : members_of(list(slots))) {
      rehearsal_.charge(cost_of_a_round + cost::library_step);
      set(slots, slot, member);
      if (test(slots) == 1) kept.push_back(term(slots));
    }
    return op == Op::CountIn ? Integer(kept.size()) : List(kept).boxed();
  };
  if (op == Op::CountIn || !is_true(*expr->args[0])) {
    list = {Whole, applied("Eval.those_eq", proofs), applied("Eval.keep", programs)};
  }
  if (op == Op::CountIn) {
    return {Natural, applied("Eval.count_eq", proofs), applied("List.length", {list.program}), "", false, run};
  }
  return {.proof = applied("Eval.map_eq", {function(variable, term.proof), list.proof}),
          .program = applied("List.map", {function(typed(variable, "Int"), term.program), list.program}),
          .run = run};
}

/// The solutions for the variables from this place on. The scan leaves each of them in the slots.
std::optional<Compiler::Spanning> Compiler::spanning(const ExprPtr& expr, std::size_t place, const Context& context) {
  const Variable& bound = expr->bound[place];
  const ExprPtr& condition = expr->args[expr->op == Op::Count ? 1 : 0];
  ExprPtr later = condition;
  for (std::size_t i = expr->bound.size(); --i > place;) {
    later = make_quantifier(Op::Exists, expr->index + i, {expr->bound[i]}, make_truth(true), later);
  }
  const std::optional<Cover> found = cover_for(bound, later, context);
  if (!found) return std::nullopt;
  const Cover candidates = without_repeats(rehearsal_, *found, bound.is_list);
  Context inner = context;
  const std::string variable = inner.enter(bound, true);

  const bool is_last = place + 1 == expr->bound.size();
  const std::string covers = typed(found->proof, fmt::format("∀ {0} : {1}, {2} → {0} ∈ {3}", variable,
                                                             tuple_type({bound}), text(later), found->program));
  std::vector<std::string> witnesses =
      is_last ? std::vector<std::string>() : components("later", expr->bound.size() - place - 1);
  witnesses.emplace_back("holds");
  std::string member = applied(covers, {variable, is_last ? "holds" : "⟨" + joined(witnesses) + "⟩"});
  if (!candidates.is_rising) member = applied(bound.is_list ? "Eval.mem_distinct" : "Eval.mem_ordered", {member});
  const std::string rises = candidates.is_rising ? "Eval.upward_rises" : "Eval.ordered_rises";
  const std::string nodup = bound.is_list ? "Eval.distinct_nodup" : applied("Eval.nodup_of_rises", {rises});

  std::optional<Spanning> rest;
  if (is_last) {
    Code test = compile(condition, inner);
    test.proof = typed(test.proof, applied("Eval.Tests", {text(condition), test.program}));
    rest = {test, [run = test.run](Values& slots, const auto& visit) { return run(slots) == 0 || visit(0); }};
  } else {
    rest = spanning(expr, place + 1, inner);
  }
  if (!rest) return std::nullopt;
  std::string proof = applied(is_last ? "Eval.Spans.last" : "Eval.Spans.pair",
                              {function(variable, rest->solutions.proof),
                               function(variable + (is_last ? " holds" : " later holds"), member), nodup});
  if (expr->op == Op::Collect) proof = applied("Eval.Spans.rising", {proof, rises});
  const std::string program =
      applied(is_last ? "Eval.keep" : "Eval.pairs", {candidates.program, function(variable, rest->solutions.program)});
  const Scan<Integer> scan = [this, slot = expr->index + place, own = candidates.scan, rest = rest->scan](
                                 Values& slots, const auto& visit) {
    return own(slots, [&](const Integer& value) {
      rehearsal_.charge(cost_of_a_round);
      set(slots, slot, value);
      return rest(slots, visit);
    });
  };
  return Spanning{{Whole, proof, program}, scan};
}

Code Compiler::total(const ExprPtr& expr, const Context& context) {
  const std::optional<Spanning> all = spanning(expr, 0, context);
  if (!all) return opaque(expr, endless);
  Context inner = context;
  const std::vector<std::string> variables =
      mapped(expr->bound, [&](const Variable& bound) { return inner.enter(bound, true); });
  const Code term = whole(expr->op == Op::Count ? make_number(1) : expr->args[1], inner);
  const Run run = [this, op = expr->op, width = variables.size(), scan = all->scan, term = term.run](Values& slots) {
    Values terms;
    scan(slots, [&](const Integer& /*nothing*/) {
      rehearsal_.charge(2 * cost::library_step * static_cast<double>(width));
      if (terms.size() >= most_solutions) throw NoProof("it adds up too many terms for Lean's kernel");
      terms.push_back(term(slots));
      return true;
    });
    return op == Op::Collect ? List(terms).boxed() : rehearsal_.apply(Op::SumOf, {List(terms).boxed()});
  };

  const Code& solutions = all->solutions;
  if (expr->op == Op::Count) {
    return {
        Natural, applied("Eval.Spans.count", {solutions.proof}), applied("List.length", {solutions.program}), "", false,
        run};
  }
  const auto of_tuple = [&](const std::string& body) {
    std::string opening;
    for (std::size_t i = 0; i < variables.size(); ++i) opening += typed(variables[i], tuple_type({expr->bound[i]}));
    return function(typed("tuple", tuple_type(expr->bound)),
                    applied(function(opening, body), components("tuple", variables.size())));
  };
  const std::string each = of_tuple(typed(term.proof, text(expr->args[1]) + " = " + term.program));
  const std::string terms = applied("List.map", {of_tuple(term.program), solutions.program});
  if (expr->op == Op::Collect) return {Whole, applied("Eval.map_eq", {each, solutions.proof}), terms, "", false, run};
  return {Whole, applied("Eval.Spans.sum", {solutions.proof, each}), applied("List.sum", {terms}), "", false, run};
}

std::optional<std::string> Compiler::prove_finite_range(const ExprPtr& formula, const Context& context) {
  if (formula->op != Op::Exists || formula->bound[0].is_list || formula->args[1]->op != Op::Forall) return std::nullopt;
  Context inner = context;
  inner.enter(formula->bound[0], false);
  const std::optional<std::string> proof = eventually(formula->args[1], formula->index, inner);
  return proof ? std::optional(applied("Eval.Eventually.witness", {*proof})) : std::nullopt;
}

/// That the formula holds for all large values in the slot.
std::optional<std::string> Compiler::eventually(const ExprPtr& formula, std::size_t slot, const Context& context) {
  const Op op = formula->op;
  const Exprs& args = formula->args;
  if (op == Op::LessEqual && is_slot(*args[1], slot) && !mentions_slot(*args[0], slot)) return "(Eval.Eventually.le _)";
  if (!is_one_of(op, {Op::And, Op::Implies, Op::Forall, Op::ForallIn})) return std::nullopt;
  if ((op == Op::Implies && mentions_slot(*args[0], slot)) || (op == Op::ForallIn && mentions_slot(*args[2], slot))) {
    return std::nullopt;
  }
  Context inner = context;
  const std::string variable = formula->bound.empty() ? "" : inner.enter(formula->bound[0], true);
  const std::optional<std::string> last = eventually(args[1], slot, inner);
  if (!last) return std::nullopt;
  if (op == Op::Implies) return applied("Eval.Eventually.implies", {*last});
  if (op == Op::ForallIn) return applied("Eval.Eventually.forall_mem", {function(variable, *last)});
  if (op == Op::And) {
    const std::optional<std::string> first = eventually(args[0], slot, context);
    return first ? std::optional(applied("Eval.Eventually.and", {*first, *last})) : std::nullopt;
  }
  const std::optional<Cover> candidates = cover_for(formula->bound[0], denial(args[1]), context);
  if (!candidates) return std::nullopt;
  return applied("Eval.Eventually.forall_covered", {"(A := " + candidates->program + ")", function(variable, *last),
                                                    function(slot_names(slot + 1).back(), candidates->proof)});
}

}  // namespace gameproof::lean::evaluation
