#include "lean/replay/builtins.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lean/axioms/axioms.hpp"
#include "lean/replay/totals.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::equal;
using smt::Symbol;
using smt::Term;
using smt::Terms;

constexpr int greatest_expanded_exponent = 8;

const std::map<Op, std::string_view> defining_laws = {{Op::Min, "min_cases"},
                                                      {Op::Max, "max_cases"},
                                                      {Op::Abs, "abs_cases"},
                                                      {Op::Divides, "divides_cases"},
                                                      {Op::FloorRoot, "floor_root_cases"}};
const std::map<Op, std::string_view> commuting_axioms = {
    {Op::Xor, "xor_commutes"}, {Op::BitAnd, "bit_and_commutes"}, {Op::BitOr, "bit_or_commutes"}};

void add_factors(Raw term, Raws& factors) {
  if (!is_linear_operator(term) && term->text != ground::product_pattern) {
    add_once(factors, term);
    return;
  }
  for (const Raw arg : term->args) add_factors(arg, factors);
}

/// An identity of rings, which `grind` decides. It is stated of variables, so that nothing else can lead it astray.
Fact identity(Workbench& bench, Raw a, Raw b) {
  Raws factors;
  add_factors(a, factors);
  add_factors(b, factors);
  const Raw general = substitute(equal(a, b), factors, bench.slots(factors.size()));
  return bench.law(text_of(general), factors, [&](const Raws& /*variables*/) { return Fact{general, "by grind"}; });
}

/// Takes out one remainder by the same modulus, or else the multiples of the modulus.
Facts reduction(Workbench& bench, const Terms& args) {
  const Term modulus = args[1];
  for (const auto& [atom, factor] : linear(args[0]).parts) {
    if (!is_call(atom, Symbol::Remainder) || atom[1] != modulus) continue;
    const Terms further = {args[0] - atom * factor, modulus->store->number(factor), atom[0]};
    return {bench.cite("remainder_nested", bench.of_each(concatenated(args, further)))};
  }
  const Term reduced = smt::builtin(Symbol::Remainder, args);
  const Term dividend = is_number(reduced) ? reduced : reduced[0];
  if (dividend == args[0])
    return is_number(reduced) ? Facts{bench.cite("remainder_of_zero", bench.of_each(args))} : Facts{};
  const Integer multiple = linear(args[0] - dividend).parts[0].second * linear(modulus).parts[0].second;
  return {
      bench.cite("remainder_shifted", bench.of_each(concatenated(args, {dividend, modulus->store->number(multiple)})))};
}

/// Of a call whose arguments are in normal form.
Facts at_normal_arguments(Workbench& bench, Raw call, const Terms& args) {
  const Callee called = bench.callee(call);
  const Term form = bench.normal(call);
  if (called.op == Op::Multiply) {
    const Raw expanded = bench.of(form);
    return expanded == call ? Facts{} : Facts{identity(bench, call, expanded)};
  }
  const smt::Function function = {called.builtin.value_or(Symbol::Definition), called.index};
  if (called.op == Op::Remainder && !is_number(args[1])) return reduction(bench, args);
  if (called.op == Op::Call && !called.builtin) return {};
  if (is_value(form) && smt::are_values(args)) return {value_at(bench, function, args)};
  if (called.op == Op::Power && is_number(args[1]) && args[1]->value >= 0 &&
      args[1]->value <= greatest_expanded_exponent) {
    return {args[1]->value == 0 ? bench.cite("zeroth_power", call->args) : bench.cite_axiom("pow_step", call->args)};
  }
  if (commuting_axioms.contains(called.op) && form->args == Terms{args[1], args[0]}) {
    return {bench.cite_axiom(commuting_axioms.at(called.op), concatenated(call->args, {call->args[1], call->args[0]}))};
  }
  return {};
}

}  // namespace

Facts simplifications(Workbench& bench, Raw call) {
  const Op op = bench.callee(call).op;
  if (defining_laws.contains(op)) return {bench.cite(defining_laws.at(op), call->args)};
  if (op == Op::Count || op == Op::Sum) return written_out(bench, call);
  const bool is_division = op == Op::FloorDivide || op == Op::Remainder;
  if (is_division && call->args[1]->shape == Shape::Number) return {bench.cite("division", call->args)};

  const Terms args = mapped(call->args, [&](Raw arg) { return bench.normal(arg); });
  const Raw tidied = rebuild(call, bench.of_each(args));
  Facts facts;
  if (op == Op::Xor) facts.push_back(bench.cite("xor_cases", call->args, "NimSums"));
  if (tidied == call) return concatenated(facts, at_normal_arguments(bench, call, args));
  // Where the normal form is that same call, a model will show whether the two must be linked.
  const Term form = bench.normal(call);
  if (form->kind != smt::Kind::Apply || form->args != args) facts.push_back(congruence(bench, call, tidied));
  return facts;
}

Facts further_facts(Workbench& bench, Raw call) {
  const Op op = bench.callee(call).op;
  if (op == Op::Multiply) return {bench.cite_axiom("product_signs", call->args)};
  if (op == Op::Power) return {bench.cite_axiom("pow_range", call->args)};
  if (op == Op::Remainder && call->args[1]->shape != Shape::Number) return {bench.cite("remainder_size", call->args)};
  if (op != Op::Xor || call->args[0]->text != call->text) return {};
  return {bench.cite("xor_regrouped", concatenated(call->args[0]->args, {call->args[1]}), "NimSums")};
}

Fact congruence(Workbench& bench, Raw a, Raw b) {
  if (a->args[0]->shape == Shape::Function) return total_congruence(bench, a, b);
  const std::size_t arity = a->args.size();
  return bench.law("congruence " + a->text, concatenated(a->args, b->args), [&](const Raws& variables) {
    const Raws left = first_few(variables, arity);
    const Raws right(variables.begin() + std::ssize(left), variables.end());
    Raws equations;
    std::string proof = "by rintro";
    for (std::size_t i = 0; i < arity; ++i) {
      equations.push_back(equal(left[i], right[i]));
      proof += " rfl";
    }
    return Fact{under(equations, equal(rebuild(a, left), rebuild(a, right))),
                proof + (a->is_truth ? "; exact Iff.rfl" : "; exact rfl"), bench.imports()};
  });
}

Fact value_at(Workbench& bench, smt::Function function, const Terms& numbers) {
  const auto has_value = [&](Raw call, Term value) {
    if (!call->is_truth) return equal(call, bench.of(value));
    return is_true(value) ? call : ground::negation(call);
  };
  if (function.is_builtin()) {
    const std::optional<Citation> citation = cite_value(function.symbol, numbers);
    if (!citation)
      throw NoProof(
          fmt::format("Lean cannot compute a value of `{}` that it needs", smt::facts_of(function.symbol).name));
    return {has_value(bench.builtin(function.symbol, bench.of_each(numbers)), smt::builtin(function.symbol, numbers)),
            citation->proof, citation->imports};
  }
  const Definition& called = bench.module().definitions[function.index];
  const Term call = smt::call(bench.theory().store(), function, numbers, called.type == Type::Truth);
  const std::optional<Term> value = bench.theory().body(call);
  if (!value) throw NoProof("its proof needs an automaton outside its domain");
  const Raw formula = has_value(bench.of(call), *value);
  const std::string name = bench.development().name_of(smt::definition_declaration(function.index));
  return {formula, fmt::format("(show {} by unfold {}; decide +kernel)", text_of(formula), name)};
}

Fact listed_divisors(Workbench& bench, const Integer& number, Raw divisor) {
  return bench.law("divisors of " + number.to_string(), {divisor}, [&](const Raws& variables) {
    ground::RawStore& store = bench.store();
    const Raw d = variables[0];
    const Raw is_positive = ground::make(Shape::AtMost, {store.number(1), d});
    const Raw is_exact = equal(bench.builtin(Symbol::Remainder, {store.number(number), d}), store.number(0));
    const Raws cases = mapped(divisors_of(number), [&](const Integer& one) { return equal(d, store.number(one)); });
    const Citation citation = cite_divisors(number, text_of(d));
    return Fact{implies(is_positive, equal(store.all({is_positive, is_exact}), store.any(cases))), citation.proof,
                citation.imports};
  });
}

}  // namespace gameproof::lean::replay
