#include "smt/explanation/inquiry.hpp"

#include <algorithm>

#include "smt/theory/axioms.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_queries = 500;
/// Kept for building the terms of what has been found.
constexpr Work reserve = 300 * work_per_millisecond;
constexpr std::size_t most_thinned_instances = 16;
constexpr std::size_t most_simplified_parts = 12;
constexpr std::size_t most_stated_axioms = 4;

/// What a reader takes for granted about the built-ins and products in the formula.
Instances ranges_in(Term formula) {
  Instances ranges;
  for (const Term atom :
       first_few(filtered(subterms(formula, is_opaque_arithmetic), is_ground), most_thinned_instances)) {
    ranges = concatenated(ranges, is_call(atom, Symbol::Remainder) ? period_lemmas(atom) : range_lemmas(atom));
  }
  return ranges;
}

/// As `ctz(n) >= 0` and `n % d < d` do.
bool goes_without_saying(Term formula) {
  return has_subterm(formula, [&](Term call) {
    if (!is_builtin_call(call) || call->is_truth) return false;
    if (is_call(call, Symbol::Remainder) && formula == lt(call, call[1])) return true;
    return formula == ge(call, 0);
  });
}

bool is_junction(Term term) { return term->kind == Kind::And || term->kind == Kind::Or; }

}  // namespace

Term opened(Term formula) {
  if (is_junction(formula)) return rebuild(formula, mapped(formula->args, opened));
  if (formula->kind != Kind::Not || !is_junction(formula[0])) return formula;
  const Terms parts = mapped(formula[0]->args, [](Term part) { return opened(!part); });
  return formula[0]->kind == Kind::And ? formula->store->any(parts) : formula->store->all(parts);
}

Inquiry::Inquiry(Workspace& workspace, const StatedClaim& stated, const ProofStep& step)
    : workspace_(workspace), stated_(stated), step_(step) {}

Reply Inquiry::ask_as(const Refutation& query, bool is_tracking) {
  if (is_false(query.goal)) return {.status = Status::Unsatisfiable};
  if (++queries_ > most_queries || theory().budget().remaining() < reserve) return {};
  return ask_about(workspace_, query, is_tracking);
}

Reply Inquiry::ask(Term goal, const Instances& instances, bool is_tracking) {
  return ask_as({stated_.constants, goal, instances, step_.refutation.encoding}, is_tracking);
}

std::optional<Instances> Inquiry::core(Term goal, const Instances& instances) {
  const Reply reply = ask(goal, instances, true);
  if (reply.status != Status::Unsatisfiable) return std::nullopt;
  Instances used;
  for (const std::size_t place : reply.core) {
    if (place > 0) used.push_back(instances[place - 1]);
  }
  if (used.size() > most_thinned_instances) return used;
  std::stable_partition(used.begin(), used.end(),
                        [](const Instance& instance) { return instance.lemma != Lemma::Equation; });
  return thinned(used, [&](const Instances& fewer) { return refutes(goal, fewer); });
}

bool Inquiry::follows(Term context, Term formula) {
  const Term goal = context && !formula;
  const auto [entry, is_new] = is_impossible_.try_emplace(goal);
  if (is_new) entry->second = ask_as({stated_.constants, goal, ranges_in(goal)}, false).status == Status::Unsatisfiable;
  return entry->second;
}

Term Inquiry::simplified(Term context, Term term) {
  const auto is_branching = [](Term part) { return part->kind == Kind::Choice || is_junction(part); };
  if (subterms(term, is_branching).size() > most_simplified_parts) return term;
  return rewrite(term, nullptr, [&](Term part) -> std::optional<Term> {
    if (!is_ground(part) || !is_branching(part) || part->args.size() > most_simplified_parts) return std::nullopt;
    if (part->kind == Kind::Choice) {
      if (follows(context, eq(part, part[1]))) return part[1];
      return follows(context, eq(part, part[2])) ? part[2] : part;
    }
    const auto matters = [&](Term arg) { return !follows(context, part->kind == Kind::And ? arg : !arg); };
    return rebuild(part, filtered(part->args, matters));
  });
}

Terms Inquiry::further_conditions(Term context, Term formula) {
  if (follows(context, formula)) return {};
  Terms parts = conjuncts(opened(simplified(context, formula)));
  if (parts.size() == 1 || parts.size() > most_simplified_parts) return parts;
  std::ranges::stable_sort(parts, {}, [](Term part) { return part->height; });
  return thinned(parts, [&](const Terms& fewer) { return follows(context && theory().store().all(fewer), formula); });
}

Reason Inquiry::claim_as_reason(Term context, Term fact, const Instance& instance, const Sufficiency& suffices) {
  const Claim& claim = instance.lemma == Lemma::Claim ? theory().module().claims[instance.claim] : stated_.claim;
  const Terms& values = instance.arguments;
  Term applies = theory().admits(claim, values);
  if (instance.lemma == Lemma::Hypothesis) {
    const Terms measure = substitute(step_.measure, stated_.constants, values);
    applies = applies && is_smaller(measure, step_.measure, theory().store());
  }
  Reason reason = {instance, further_conditions(context, applies)};
  for (Term& value : reason.instance.arguments) value = simplified(context, value);

  const Exprs parts = conjuncts(claim.body);
  const auto is_enough = [&](const ExprPtr& part) {
    return suffices(implies(applies, theory().translate(*part, values)));
  };
  const auto needed = parts.size() > 1 ? std::ranges::find_if(parts, is_enough) : parts.end();
  reason.statement = needed == parts.end() ? claim.body : *needed;

  const std::optional<Characterisation> sides = as_characterisation(*reason.statement);
  if (!sides || !reason.premises->empty()) return reason;
  const Term query = theory().translate(*sides->query, values);
  if (query == fact) reason.bearing = Reason::Bearing::SideHolds;
  if (query == !fact) reason.bearing = Reason::Bearing::SideFails;
  if (!query->is_truth && occurs_in(query, fact) && !has_subterm(fact, is_outcome_call)) {
    reason.bearing = Reason::Bearing::GivesValue;
  }
  return reason;
}

/// A consequence of the formula within the context, which still suffices.
Term Inquiry::gist_of(Term context, Term formula, const Sufficiency& suffices) {
  TermStore& store = theory().store();
  formula = opened(formula);
  if (const Term atom = formula->kind == Kind::Not ? formula[0] : formula; atom->kind == Kind::Iff) {
    const Term plainer = atom[0]->height < atom[1]->height ? atom[0] : atom[1];
    if (follows(context, plainer)) return replace(formula, plainer, store.truth(true));
    if (follows(context, !plainer)) return replace(formula, plainer, store.truth(false));
  }
  if (!is_junction(formula) || formula->args.size() > most_simplified_parts) return simplified(context, formula);
  const auto join = [&](const Terms& parts) {
    return formula->kind == Kind::And ? store.all(parts) : store.any(parts);
  };
  Terms parts = formula->args;
  if (formula->kind == Kind::And) {
    parts = thinned(parts, [&](const Terms& fewer) { return suffices(join(fewer)); });
  } else {
    std::erase_if(parts, [&](Term part) { return follows(context, !part); });
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto suffices_there = [&](Term part) {
      Terms changed = parts;
      changed[i] = part;
      return suffices(join(changed));
    };
    parts[i] = gist_of(context, parts[i], suffices_there);
  }
  return join(parts);
}

std::vector<Reason> Inquiry::reasons(Term context, Term fact, const Instances& instances) {
  const auto is_stated = [](const Instance& instance) {
    return instance.lemma == Lemma::Axiom && instance.axiom->symbol.has_value();
  };
  const bool states_axioms = filtered(instances, is_stated).size() <= most_stated_axioms;
  if (instances.size() > 2 * most_thinned_instances) {
    return mapped(instances, [](const Instance& instance) { return Reason{instance}; });
  }
  Terms arithmetic;
  for (const Instance& instance : instances) {
    if (instance.lemma == Lemma::Axiom || instance.lemma == Lemma::RealArithmetic)
      arithmetic.push_back(instance.formula);
  }
  std::vector<Reason> found;
  Instances weakened = instances;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const Instance& instance = instances[i];
    const auto suffices = [&](Term part) {
      const Term before = std::exchange(weakened[i].formula, part);
      const bool is_enough = refutes(context && !fact, weakened);
      if (!is_enough) weakened[i].formula = before;
      return is_enough;
    };
    const bool is_claim = instance.lemma == Lemma::Claim || instance.lemma == Lemma::Hypothesis;
    found.push_back(is_claim ? claim_as_reason(context && theory().store().all(arithmetic), fact, instance, suffices)
                             : Reason{instance});
    if (!states_axioms || !is_stated(instance)) continue;
    const Term gist = gist_of(context, instance.formula, suffices);
    weakened[i].formula = gist;

    found.back().gist = theory().store().all(filtered(conjuncts(gist), std::not_fn(goes_without_saying)));
  }
  return found;
}

}  // namespace gameproof::smt
