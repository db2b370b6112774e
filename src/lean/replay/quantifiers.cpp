#include "lean/replay/quantifiers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "smt/terms/intervals.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::implies;
using smt::Term;
using smt::Terms;

/// As many as smt/terms/quantifiers.cpp writes out.
constexpr int most_symbolic_cases = 40;
constexpr int most_numeric_cases = 1200;

bool has_part(Raw term, const std::function<bool(Raw)>& test) {
  return test(term) || std::ranges::any_of(term->args, [&](Raw arg) { return has_part(arg, test); });
}

Raw body_at(Raw quantifier, const Raws& values) { return substitute(quantifier->args[0], quantifier->bound, values); }

std::string predicate_text(Raw variable, Raw body) {
  return fmt::format("(fun {} : Int => {})", variable->text, text_of(body));
}

/// The place of the variable in `others` that is as many times the namesake of the one at `place`.
std::optional<std::size_t> namesake(const Raws& variables, std::size_t place, const Raws& others) {
  const std::string& label = variables[place]->label;
  std::ptrdiff_t earlier = std::ranges::count(first_few(variables, place), label, &ground::RawNode::label);
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (others[i]->label == label && earlier-- == 0) return i;
  }
  return std::nullopt;
}

/// A variable that the case leaves open takes the least value that it may have.
Terms least_values(const smt::Case& at) {
  smt::Bounds bounds;
  narrow(at.variables, at.condition, bounds);
  const auto least = [&](Term variable) { return variable->store->number(bounds[variable].low.value_or(0)); };
  return substitute(at.values, at.variables, mapped(at.variables, least));
}

}  // namespace

bool hides_cases(const Translation& translation, Raw formula) {
  return has_part(formula, [&](Raw part) {
    return !part->bound.empty() || (part->shape == Shape::Call && translation.callee(part).op == Op::Legal);
  });
}

const Quantifiers::Witnessed& Quantifiers::witnessed(Raw quantifier) {
  if (const auto found = witnessed_.find(quantifier); found != witnessed_.end()) return found->second;
  const bool is_exists = quantifier->shape == Shape::Exists;
  const Raws& bound = quantifier->bound;
  Raws symbols;
  std::vector<std::string> hypotheses;
  for (auto variable = bound.begin(); variable != bound.end(); ++variable) {
    const Raw rest = bind(quantifier->shape, Raws(variable + 1, bound.end()), quantifier->args[0]);
    const std::string predicate = predicate_text(*variable, substitute(rest, {bound.begin(), variable}, symbols));
    const std::string& name = symbols.emplace_back(bench_.new_witness())->text;
    openings_.emplace_back(name, fmt::format("(Replay.{0} {1}).elim fun {2} h{2} =>\n  ",
                                             is_exists ? "exists_witness" : "exists_counterexample", predicate, name));
    hypotheses.insert(is_exists ? hypotheses.begin() : hypotheses.end(), 'h' + name);
  }
  const Raw body = body_at(quantifier, symbols);
  const Fact fact = {is_exists ? implies(quantifier, body) : implies(body, quantifier),
                     fmt::format("(fun h => {} <| h)", joined(hypotheses, " <| "))};
  return witnessed_[quantifier] = {symbols, fact};
}

std::string Quantifiers::with_witnesses(std::string proof) const {
  for (std::size_t place = openings_.size(); place-- > 0;) {
    if (proof.find(openings_[place].first) != std::string::npos) proof.insert(0, openings_[place].second);
  }
  return proof;
}

std::vector<Raws> Quantifiers::cases(Raw quantifier, Raw known) {
  Terms values;
  Terms open;
  for (const Raw variable : quantifier->bound) {
    const std::optional<std::size_t> place =
        known == nullptr ? std::nullopt : namesake(quantifier->bound, values.size(), known->bound);
    values.push_back(bench_.normal(place ? witnesses_of(known)[*place] : variable));
    if (!place) open.push_back(values.back());
  }
  if (known != nullptr && open.size() == values.size()) return {};
  const Terms variables = mapped(quantifier->bound, [&](Raw variable) { return bench_.normal(variable); });
  const Term body = bench_.normal(quantifier->args[0]);
  const Term condition = substitute(quantifier->shape == Shape::Exists ? body : !body, variables, values);
  std::vector<Raws> found;
  for (const Term part : disjuncts(condition)) {
    for (const smt::Case& at : split_cases(open, part)) {
      add_once(found, bench_.of_each(substitute(values, open, least_values(at))));
    }
  }
  return found;
}

/// One variable after another.
Facts Quantifiers::transports(Raw quantifier, Raw condition, const Raws& targets) {
  const Raws& bound = quantifier->bound;
  Raws values = witnesses_of(quantifier);
  Facts facts;
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Raw from = std::exchange(values[i], bound[i]);
    const Raw predicate = substitute(condition, bound, values);
    values[i] = targets[i];
    if (from == targets[i]) continue;
    const auto at_value = [&](Raw value) { return substitute(predicate, {bound[i]}, {value}); };
    facts.push_back({under({ground::equal(from, targets[i]), at_value(from)}, at_value(targets[i])),
                     applied_to("Replay.transport " + predicate_text(bound[i], predicate), {from, targets[i]})});
  }
  return facts;
}

/// How the squares and powers in the condition grow, outside the range that smt::narrow() draws from them.
Facts Quantifiers::growth_beyond(Term condition, Term witness, const smt::Interval& range) {
  if (!range.low || !range.high) return {};
  smt::TermStore& terms = bench_.theory().store();
  Facts facts;
  for (const Term atom : subterms(condition, [](Term at) { return is_opaque_arithmetic(at) && is_ground(at); })) {
    for (const Integer& outside : {*range.low - 1, *range.high + 1}) {
      const Terms there = substitute(atom->args, {witness}, {terms.number(outside)});
      if (there == atom->args || !are_values(there)) continue;
      if (atom->kind == smt::Kind::Product && there.size() == 2) {
        facts.push_back(bench_.cite_axiom("product_tangent", bench_.of_each(concatenated(atom->args, there))));
      } else if (is_call(atom, smt::Symbol::Power) && there[1]->value > 0) {
        facts.push_back(bench_.cite_axiom("pow_less", bench_.of_each({atom[0], there[1] - 1, atom[1]})));
      }
    }
  }
  return facts;
}

Facts Quantifiers::nonlinear_cases(Raw quantifier) {
  const auto is_nonlinear = [&](Raw part) {
    if (part->shape != Shape::Call) return false;
    const Op op = bench_.callee(part).op;
    if (op == Op::FloorDivide || op == Op::Remainder) return part->args[1]->shape != Shape::Number;
    return !is_game_query(op) && op != Op::Min && op != Op::Max && op != Op::Abs;
  };
  const Raw body = quantifier->args[0];
  if (!hides_cases(bench_, body) && !has_part(body, is_nonlinear)) return {};
  const Raw condition = quantifier->shape == Shape::Exists ? body : ground::negation(body);
  const Terms variables = mapped(quantifier->bound, [&](Raw variable) { return bench_.normal(variable); });
  const Terms witnesses = mapped(witnesses_of(quantifier), [&](Raw symbol) { return bench_.normal(symbol); });
  Facts facts;
  for (const Term part : disjuncts(bench_.normal(condition))) {
    smt::Bounds bounds;
    narrow(variables, part, bounds);
    // A case in which the condition is plainly false is left out of those of the condition, but not of those of its
    // box.
    Terms box;
    Integer room = part->has_constants ? most_symbolic_cases : most_numeric_cases;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const smt::Interval range = bounds[variables[i]];
      facts = concatenated(facts, growth_beyond(substitute(part, variables, witnesses), witnesses[i], range));
      const Integer size = range.size().value_or(0);
      if (size == 0 || size > room || !range.low || !range.high) continue;
      room = floor_divide(room, size);
      box.push_back(ge(variables[i], *range.low) && le(variables[i], *range.high));
    }
    for (const smt::Case& at :
         concatenated(split_cases(variables, part), split_cases(variables, part->store->all(box)))) {
      const Raws targets = bench_.of_each(substitute(at.values, variables, witnesses));
      facts = concatenated(std::move(facts), transports(quantifier, condition, targets));
    }
  }
  return facts;
}

Fact Quantifiers::instance(Raw quantifier, const Raws& values) {
  const Raw body = body_at(quantifier, values);
  if (quantifier->shape == Shape::Forall)
    return {implies(quantifier, body), "(fun h => h" + arguments_text(values) + ")"};
  return {implies(body, quantifier), fmt::format("(fun h => ⟨{}, h⟩)", joined(mapped(values, ground::text_of)))};
}

Facts Quantifiers::instances(Raw quantifier, const Raws& witnessed) {
  Facts facts;
  for (const Raw known : concatenated(witnessed, {nullptr})) {
    for (const Raws& values : cases(quantifier, known)) facts.push_back(instance(quantifier, values));
  }
  return facts;
}

}  // namespace gameproof::lean::replay
