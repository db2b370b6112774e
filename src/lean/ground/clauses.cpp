#include "lean/ground/clauses.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/vectors.hpp"

namespace gameproof::lean::ground {
namespace {

std::vector<Literals> clauses_of(Raw connective) {
  const Literal whole = {connective};
  if (connective->shape == Shape::Truth) return {{connective->value == 1 ? whole : !whole}};
  const Literal p = {connective->args[0]};
  if (connective->shape == Shape::Not) return {{!whole, !p}, {whole, p}};
  const Literal q = {connective->args[1]};
  if (connective->shape == Shape::And) return {{!whole, p}, {!whole, q}, {whole, !p, !q}};
  if (connective->shape == Shape::Or) return {{whole, !p}, {whole, !q}, {!whole, p, q}};
  if (connective->shape == Shape::Implies) return {{whole, p}, {whole, !q}, {!whole, !p, q}};
  if (connective->shape == Shape::Iff) return {{!whole, !p, q}, {!whole, p, !q}, {whole, !p, !q}, {whole, p, q}};
  const Literal r = {connective->args[2]};
  return {{!whole, !p, q}, {!whole, p, r}, {whole, !p, !q}, {whole, p, !r}};
}

/// Keeps only the premises that the last one needs.
void drop_idle_premises(Step& chain, const Steps& steps) {
  std::unordered_set<Raw> needed;
  std::vector<StepId> premises;
  Literals forced;
  for (std::size_t i = chain.premises.size(); i-- > 0;) {
    if (i < chain.forced.size()) {
      if (!needed.contains(chain.forced[i].formula)) continue;
      forced.push_back(chain.forced[i]);
    }
    premises.push_back(chain.premises[i]);
    for (const Literal literal : steps[chain.premises[i]].clause) needed.insert(literal.formula);
  }
  chain.premises.assign(premises.rbegin(), premises.rend());
  chain.forced.assign(forced.rbegin(), forced.rend());
}

}  // namespace

StepId Steps::add(Step step) {
  steps_.push_back(std::move(step));
  return steps_.size() - 1;
}

StepId Steps::given(Fact fact) {
  const auto [entry, is_new] = facts_.try_emplace(fact.formula, steps_.size());
  return is_new ? add({.clause = {{entry->first}}, .fact = std::move(fact)}) : entry->second;
}

const std::vector<StepId>& Steps::gate(Raw connective) {
  std::vector<StepId>& known = gates_[connective];
  if (!known.empty()) return known;
  for (Literals& clause : clauses_of(connective)) {
    known.push_back(add({.rule = Step::Rule::Gate, .clause = std::move(clause), .place = known.size()}));
  }
  return known;
}

StepId Steps::sum(std::vector<Summand> summands) {
  Literals clause;
  for (const Summand& summand : summands) add_once(clause, !summand.assumed);
  return add({.rule = Step::Rule::Sum, .clause = std::move(clause), .summands = std::move(summands)});
}

StepId Steps::orders(Raw equation) {
  const Raw less = make(Shape::Less, equation->args);
  const Raw greater = make(Shape::Less, {equation->args[1], equation->args[0]});
  return add({.rule = Step::Rule::Orders, .clause = {{equation}, {less}, {greater}}});
}

StepId Steps::chain(Literals clause, const std::vector<StepId>& premises) {
  std::unordered_set<std::size_t> failing;
  const auto code = [](Literal literal) { return 2 * literal.formula->id + (literal.holds ? 0 : 1); };
  for (const Literal literal : clause) failing.insert(code(literal));
  Step step = {.rule = Step::Rule::Chain, .clause = std::move(clause)};
  for (const StepId premise : premises) {
    Literals open;
    for (const Literal literal : steps_[premise].clause) {
      if (!failing.contains(code(literal))) add_once(open, literal);
    }
    if (open.size() > 1 || (!open.empty() && !failing.insert(code(!open[0])).second)) continue;
    step.premises.push_back(premise);
    if (open.empty()) {
      drop_idle_premises(step, *this);
      const bool is_same = step.forced.empty() && steps_[premise].clause.size() == step.clause.size();
      return is_same ? premise : add(std::move(step));
    }
    step.forced.push_back(open[0]);
  }
  throw InternalFault("a chain of clauses for Lean ends in no conflict");
}

}  // namespace gameproof::lean::ground
