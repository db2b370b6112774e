#include "smt/proof/derivation.hpp"

#include <algorithm>
#include <set>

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
  void add(ProofCase& item) { add_all(item.conditions, item.plays, item.reasons); }
  void add(ProofStep& step) {
    add_all(step.refutation, step.measure);
    if (step.base_cases) add(*step.base_cases);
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
  Relocation().move_to(store, derivation.steps, derivation.cases);
}

TermMap<Term> relocate(Refutation& refutation, TermStore& store) { return Relocation().move_to(store, refutation); }

}  // namespace gameproof::smt
