#include "lean/replay/totals.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::equal;
using ground::implies;
using ground::make;
using ground::negation;
using smt::Term;
using smt::Terms;

/// Lean can infer a theorem's arguments only from the formula as it is written.
Fact fact(Raw formula, const std::string& proof) {
  return {formula, fmt::format("(by exact show {} by exact {})", text_of(formula), proof), {"Gameproof.Replay.Totals"}};
}

bool is_count(Raw total) { return total->args.size() == 1; }
const Raws& variables_of(Raw total) { return total->args[0]->bound; }
Raw function_at(Raw function, const Raws& values) { return substitute(function->args[0], function->bound, values); }
Raw range_at(Raw total, const Raws& values) { return function_at(total->args[0], values); }

Raw term_at(Raw total, const Raws& values) {
  return is_count(total) ? total->store->number(1) : function_at(total->args[1], values);
}

/// A proof of `total = sumOver S t`.
std::string as_sum(Raw total) {
  return applied_to(is_count(total) ? "Replay.count_is_sum" : "Replay.sum_is_sum", total->args);
}

/// As many as the total has, which no quantifier in it or in an older term binds.
Raws new_variables(Raw total, char letter) {
  return mapped(variables_of(total), [&](Raw variable) {
    return total->store->symbol(fmt::format("{}{}_{}", letter, total->id, variable->id), variable->label);
  });
}

/// From `h`, which takes the variables one by one, to a function of their tuple.
std::string uncurried(const Raws& variables) {
  return fmt::format("fun ({}) => h{}", joined(mapped(variables, ground::text_of)), arguments_text(variables));
}

Raw is_within(Raw value, Raw bound) {
  return value->store->all(
      {make(Shape::AtMost, {make(Shape::Negate, {bound}), value}), make(Shape::AtMost, {value, bound})});
}

/// On the size of the one variable. It holds if inequalities of the range bound that from both sides.
Raw bound_of(Workbench& bench, Raw total) {
  const Term variable = bench.normal(variables_of(total)[0]);
  Terms sizes;
  for (const Term part : conjuncts(bench.normal(total->args[0]))) {
    const std::optional<Term> side = part->kind == smt::Kind::Zero ? part[0] : inequality(part);
    if (!side || !mentions(*side, variable)) continue;
    smt::Linear rest = linear(*side);
    std::erase_if(rest.parts, [&](const auto& summand) { return summand.first == variable; });
    const Term limit = from_linear(*variable->store, rest);
    if (!mentions(limit, variable)) sizes.push_back(absolute(limit));
  }
  return bench.of(variable->store->sum(sizes));
}

/// `narrower` is the range without the value `last`.
Fact without_term(Workbench& bench, Raw total, Raw narrower, Raw last, Raw bound) {
  Raws functions = total->args;
  functions[0] = ground::bind(Shape::Function, variables_of(total), narrower);
  const Raw rest = rebuild(total, functions);
  const Raws x = new_variables(total, 's');
  ground::RawStore& store = bench.store();
  const Raw is_other = store.all({range_at(total, x), negation(equal(x[0], last))});
  const Raw fits = store.all({implies(range_at(total, x), is_within(x[0], bound)), equal(range_at(rest, x), is_other)});
  const Raw counts = range_at(total, {last});
  const Raw sums = store.all({implies(counts, equal(total, make(Shape::Add, {rest, term_at(total, {last})}))),
                              implies(negation(counts), equal(total, rest))});
  return fact(
      implies(ground::bind(Shape::Forall, x, fits), sums),
      fmt::format("Replay.sum_step {} {}{}", as_sum(total), as_sum(rest), ground::arguments_text({last, bound})));
}

Fact is_zero_if_empty(Raw total) {
  const Raws x = new_variables(total, 's');
  return fact(
      implies(ground::bind(Shape::Forall, x, negation(range_at(total, x))), equal(total, total->store->number(0))),
      fmt::format("fun h => Replay.sum_empty {} {}", as_sum(total), uncurried(x)));
}

}  // namespace

Facts total_range(Workbench& bench, Raw total) {
  const Raw term = term_at(total, variables_of(total));
  if (term->shape != Shape::Number) return {is_zero_if_empty(total)};
  return {is_zero_if_empty(total),
          fact(make(Shape::AtMost, {bench.store().number(0), total}),
               fmt::format("Replay.sum_nonneg (c := {}) {} (by decide)", text_of(term), as_sum(total)))};
}

Fact total_step(Workbench& bench, Raw total, Term top) {
  const Term narrower = bench.normal(total->args[0]) && lt(bench.normal(variables_of(total)[0]), top);
  return without_term(bench, total, bench.of(narrower), bench.of(top), bound_of(bench, total));
}

Fact small_count(Workbench& bench, Raw count) {
  ground::RawStore& store = bench.store();
  const Raw x = new_variables(count, 's')[0];
  const Raw y = new_variables(count, 't')[0];
  const Raw bound = bound_of(bench, count);
  const Raw is_bounded = ground::bind(Shape::Forall, {x}, implies(range_at(count, {x}), is_within(x, bound)));
  const Raw are_two = store.all({range_at(count, {x}), range_at(count, {y}), make(Shape::Less, {x, y})});
  const auto reaches = [&](int least) { return make(Shape::AtMost, {store.number(least), count}); };
  const Raw laws = store.all({equal(reaches(1), ground::bind(Shape::Exists, {x}, range_at(count, {x}))),
                              equal(reaches(2), ground::bind(Shape::Exists, {x, y}, are_two))});
  return fact(implies(is_bounded, laws), "Replay.small_count" + ground::arguments_text({count->args[0], bound}));
}

Facts written_out(Workbench& bench, Raw total) {
  if (bench.normal(total)->kind == smt::Kind::Total) return {};
  const Terms variables = mapped(variables_of(total), [&](Raw variable) { return bench.normal(variable); });
  const Term range = bench.normal(total->args[0]);
  const std::vector<smt::Case> cases = split_cases(variables, range);
  if (cases.empty()) return {is_zero_if_empty(total)};
  if (variables.size() > 1) throw NoProof("its proof writes out a count or sum over several variables");
  Term bound = range->store->number(0);
  for (const smt::Case& at : cases) {
    if (!at.variables.empty()) return {};
    bound = maximum(bound, absolute(at.values[0]));
  }
  const Term last = cases.back().values[0];
  return {without_term(bench, total, bench.of(range && !eq(variables[0], last)), bench.of(last), bench.of(bound))};
}

Fact total_congruence(Workbench& bench, Raw a, Raw b) {
  const Raws x = new_variables(a->id > b->id ? a : b, 's');
  const Raw agree = bench.store().all({equal(range_at(a, x), range_at(b, x)), equal(term_at(a, x), term_at(b, x))});
  return fact(implies(ground::bind(Shape::Forall, x, agree), equal(a, b)),
              fmt::format("fun h => Replay.sum_congr {} {} {}", as_sum(a), as_sum(b), uncurried(x)));
}

}  // namespace gameproof::lean::replay
