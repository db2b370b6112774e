// Small questions about a finished proof: what follows in a case, and from which instances.
#pragma once

#include "smt/explanation/stated.hpp"
#include "smt/instantiation/refutations.hpp"
#include "smt/proof/explanation.hpp"

namespace gameproof::smt {

/// Drops each item, the last first, if the rest suffice.
template <typename Item, typename Test>
std::vector<Item> thinned(std::vector<Item> items, const Test& suffice) {
  for (std::size_t i = items.size(); i-- > 0;) {
    std::vector<Item> fewer = items;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (suffice(fewer)) items = std::move(fewer);
  }
  return items;
}

/// With each negation of an And or an Or moved inside.
Term opened(Term formula);

inline bool occurs_in(Term part, Term whole) {
  return has_subterm(whole, [&](Term term) { return term == part; });
}

/// A `context` is all that an argument assumes. Once the queries or the work run low, nothing more is found to follow.
class Inquiry {
 public:
  Inquiry(Workspace& workspace, const StatedClaim& stated, const ProofStep& step);

  Theory& theory() const { return workspace_.theory; }
  bool is_of_claim(Term constant) const { return is_among(constant, stated_.constants); }
  Reply ask(Term goal, const Instances& instances, bool is_tracking = false);
  bool refutes(Term goal, const Instances& instances) { return ask(goal, instances).status == Status::Unsatisfiable; }
  /// Few of the instances that refute the goal, and no equation that can be spared. Nothing if they do not.
  std::optional<Instances> core(Term goal, const Instances& instances);

  /// By arithmetic, and the ranges of the built-ins.
  bool follows(Term context, Term formula);
  /// Equal to the term within the context, without the choices and alternatives that the context settles.
  Term simplified(Term context, Term term);
  /// Those of the formula's conjuncts that add something to the context.
  Terms further_conditions(Term context, Term formula);

  /// The instances, which give the fact within the context, each with what a reader needs to know of it.
  std::vector<Reason> reasons(Term context, Term fact, const Instances& instances);

 private:
  /// Whether a formula would do in the place of an instance.
  using Sufficiency = std::function<bool(Term)>;

  Reply ask_as(const Refutation& query, bool is_tracking);
  Reason claim_as_reason(Term context, Term fact, const Instance& instance, const Sufficiency& suffices);
  Term gist_of(Term context, Term formula, const Sufficiency& suffices);

  Workspace& workspace_;
  const StatedClaim& stated_;
  const ProofStep& step_;

  TermMap<bool> is_impossible_;
  std::size_t queries_ = 0;
};

}  // namespace gameproof::smt
