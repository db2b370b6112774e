#include "lists/summaries/formula.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/hypotheses.hpp"
#include "lists/summaries/refute.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_facts = 4;
constexpr std::size_t most_instances_of_a_fact = 6;

/// The formula's variables, and the arguments of its calls.
Exprs candidates_in(const ExprPtr& formula) {
  const Exprs variables = free_variables({formula});
  Exprs found;
  for_each_node(*formula, [&](const Expr& node) {
    for (const ExprPtr& arg : node.op == Op::Call ? node.args : Exprs()) {
      if (mentions_only(arg, variables)) add_unless_alike(found, arg);
    }
  });
  for (const ExprPtr& variable : variables) add_unless_alike(found, variable);
  return found;
}

std::vector<Exprs> choices_for(const std::vector<Variable>& variables, const Exprs& candidates) {
  std::vector<Exprs> choices = {{}};
  for (const Variable& variable : variables) {
    Exprs fitting = filtered(candidates, [&](const ExprPtr& term) { return term->type == variable.type(); });
    const Exprs namesakes = filtered(fitting, [&](const ExprPtr& term) { return term->name == variable.name; });
    if (!variable.is_list && !namesakes.empty()) fitting = namesakes;
    std::vector<Exprs> longer;
    for (const Exprs& choice : choices) {
      for (const ExprPtr& term : fitting) longer.push_back(concatenated(choice, {term}));
    }
    choices = first_few(std::move(longer), most_instances_of_a_fact);
  }
  return choices;
}

/// Whether the fact speaks of a def of the formula's, or, where the formula has none, of no def or game at all.
bool is_relevant(Session& session, const ExprPtr& fact, const ExprPtr& formula) {
  const std::vector<Declaration> of_fact = used_directly({expand(session.module, session.terms, fact)});
  const std::vector<Declaration> of_formula = used_directly({formula});
  if (of_formula.empty()) return of_fact.empty();
  return std::ranges::find_first_of(of_fact, of_formula) != of_fact.end();
}

/// The latest relevant facts about lists, at the formula's terms. They are cited in `heading`.
Exprs instances_of_facts(Session& session, const ExprPtr& formula, ProofStep& heading) {
  Terms& terms = session.terms;
  const Exprs candidates = candidates_in(formula);
  const std::vector<ClaimId> facts = session.workshop.facts();
  Exprs instances;
  for (std::size_t i = facts.size(); i-- > 0 && heading.lemmas.size() < most_facts;) {
    const Claim& fact = session.module.claims[facts[i]];
    if (!has_list(fact.variables)) continue;
    const ExprPtr statement = make(Op::Implies, {fact.where, fact.body});
    if (!is_relevant(session, terms.open(statement, terms.fresh(fact.variables)), formula)) continue;
    for (const Exprs& values : choices_for(fact.variables, candidates)) {
      instances.push_back(implication(terms.in_range(fact.variables, values), terms.open(statement, values)));
      add_once(heading.lemmas, facts[i]);
    }
  }
  return instances;
}

Argument show_with_facts(Session& session, const ExprPtr& formula, const Exprs& known) {
  ProofStep heading = session.line(Inference::Summaries, "It follows from earlier claims and the lists' folds.");
  const Exprs instances = instances_of_facts(session, formula, heading);
  if (instances.empty()) throw NoProof("no earlier claim applies");
  Argument argument = show_definitions_total(session, instances);
  append(argument, refute(session, concatenated(concatenated(known, {negation(formula)}), instances)));
  return under(std::move(heading), std::move(argument));
}

/// The other variables stay as they are.
Argument show_by_induction(Session& session, const ExprPtr& formula, const ExprPtr& list) {
  Terms& terms = session.terms;
  const ExprPtr member = singleton(terms.fresh({.name = "x", .is_signed = !terms.is_natural(*list)}));
  const auto at = [&](const ExprPtr& value) { return terms.replace(formula, bindings_of({list}, {value})); };
  Argument parts = refute(session, {negation(at(make(Op::List, {})))});
  const ExprPtr longer = at(make(Op::Concat, {member, list}));
  try {
    append(parts, refute(session, {formula, negation(longer)}));
  } catch (const NoProof&) {
    append(parts, show_with_facts(session, longer, {formula}));
  }
  return under(session.line(Inference::ListInduction, "By induction on {}, from its front.", list), parts);
}

}  // namespace

Argument show_formula(Session& session, const ExprPtr& formula) {
  std::vector<std::function<Argument()>> ways = {[&] {
                                                   const ProofStep heading = session.line(
                                                       Inference::Summaries, "It follows from the lists' folds.");
                                                   return under(heading, refute(session, {negation(formula)}));
                                                 },
                                                 [&] { return show_with_facts(session, formula, {}); }};
  const bool calls_a_def = contains(*formula, [](const Expr& node) { return node.op == Op::Call; });
  for (const ExprPtr& variable : free_variables({formula})) {
    if (variable->type != Type::List) continue;
    const auto induction = [&, variable] { return show_by_induction(session, formula, variable); };
    ways.insert(calls_a_def ? ways.end() - 1 : ways.end(), induction);
  }
  std::string reason;
  for (const std::function<Argument()>& way : ways) {
    try {
      return way();
    } catch (const NoProof& failure) {
      if (reason.empty()) reason = failure.what();
    }
  }
  throw NoProof(reason);
}

}  // namespace gameproof::lists
