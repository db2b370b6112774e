#include "smt/proof/derivation.hpp"

#include <algorithm>
#include <set>

#include "smt/proof/explanation.hpp"

namespace gameproof::smt {
namespace {

/// Gathers the places that hold terms, and then fills them with copies. The originals' budget is not charged.
class Relocation {
 public:
  /// Gives the original of each term in `store`.
  template <typename... Parts>
  TermMap<Term> move_to(TermStore& store, Parts&... parts) {
    add_all(parts...);
    Terms originals(reached_.begin(), reached_.end());
    std::ranges::sort(originals, older);
    TermMap<Term> original_of;
    for (const Term term : originals) original_of[copies_[term] = copy(term, store)] = term;
    for (Term* place : places_) *place = copies_.at(*place);
    return original_of;
  }

 private:
  template <typename... Parts>
  void add_all(Parts&... parts) {
    (add(parts), ...);
  }
  void add(Term& place) {
    if (place == Term()) return;
    places_.push_back(&place);
    reach(place);
  }
  void add(Instance& instance) { add_all(instance.formula, instance.subject, instance.arguments); }
  void add(Refutation& refutation) { add_all(refutation.constants, refutation.goal, refutation.instances); }
  void add(Step& step) { add_all(step.parameters, step.variables, step.is_legal, step.parts, step.score); }
  void add(Play& play) { add_all(play.call, play.formula, play.moves); }
  void add(Reason& reason) { add_all(reason.instance, reason.premises, reason.gist); }
  void add(Argument& item) {
    add_all(item.fact, item.conditions, item.move, item.call, item.value, item.reasons, item.parts);
  }
  void add(Spelling& spelling) { add_all(spelling.term, spelling.values); }
  void add(Explanation& explanation) { add_all(explanation.plays, explanation.cases, explanation.spellings); }
  void add(ProofStep& step) { add_all(step.refutation, step.measure, step.base_cases); }
  template <typename Item>
  void add(std::optional<Item>& item) {
    if (item) add(*item);
  }
  template <typename Item>
  void add(std::vector<Item>& items) {
    for (Item& item : items) add(item);
  }

  void reach(Term term) {
    if (!reached_.insert(term).second) return;
    for (const Term arg : term->args) reach(arg);
    for (const Term variable : term->bound) reach(variable);
  }

  Term copy(Term term, TermStore& store) const {
    if (is_constant(term)) return store.constant(term->name, term->is_truth);
    if (term->kind == Kind::Variable) return store.variable(term->name);
    Node node = {term->kind, term->is_truth, term->function, term->value, term->args, term->coefficients, term->bound};
    for (Term& arg : node.args) arg = copies_.at(arg);
    for (Term& variable : node.bound) variable = copies_.at(variable);
    return store.intern(std::move(node));
  }

  std::vector<Term*> places_;
  TermSet reached_;
  TermMap<Term> copies_;
};

}  // namespace

bool Refutation::uses(Lemma lemma) const { return std::ranges::count(instances, lemma, &Instance::lemma) > 0; }

std::vector<Terms> Refutation::base_points() const {
  const auto is_base_case = [](const Instance& instance) { return instance.lemma == Lemma::BaseCase; };
  return mapped(filtered(instances, is_base_case), &Instance::arguments);
}

std::vector<ClaimId> Derivation::lemmas() const {
  std::set<ClaimId> claims;
  for (const ProofStep& step : steps) {
    for (const Instance& instance : step.refutation.instances) {
      if (instance.lemma == Lemma::Claim) claims.insert(instance.claim);
    }
  }
  return {claims.begin(), claims.end()};
}

void relocate(Derivation& derivation, TermStore& store) {
  std::optional<Explanation> copy;
  if (derivation.explanation) copy = *derivation.explanation;
  Relocation().move_to(store, derivation.steps, copy);
  if (copy) derivation.explanation = std::make_shared<const Explanation>(std::move(*copy));
}

TermMap<Term> relocate(Refutation& refutation, TermStore& store) { return Relocation().move_to(store, refutation); }

}  // namespace gameproof::smt
