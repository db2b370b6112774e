#include "smt/nonlinear/reals.hpp"

#include <algorithm>

#include "smt/nonlinear/forms.hpp"
#include "smt/nonlinear/products.hpp"
#include "smt/nonlinear/projection.hpp"
#include "smt/solver/polynomial_script.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_cases = 24;
constexpr std::size_t most_unknowns = 14;
constexpr std::size_t most_tried_cuts = 6;
constexpr std::size_t rounds_for_certificate = 5;
constexpr Work effort_per_case = 60 * work_per_millisecond;
constexpr Work effort_per_glance = 10 * work_per_millisecond;

/// The polynomials that lie strictly between -1 and 0 at the real solution. Those with small constants come first.
Terms cuts_for(const Terms& polynomials, const Valuation& scaled) {
  const Forms forms = forms_of(polynomials);
  std::vector<std::pair<Integer, Term>> ranked;
  TermSet seen;
  Integer penalty = 0;
  for (const Terms& group : {forms.factors, forms.differences, unknowns_of(polynomials), forms.triples}) {
    for (const Term form : group) {
      const Integer value = value_of(form, scaled);
      // Each value is rounded down, which a sum multiplies.
      const bool is_whole = floor_remainder(value + 4, real_scale) <= 8;
      if (degree_of(form) > 1 || is_whole || !seen.insert(form).second) continue;
      const Integer size = floor_divide(abs(value), real_scale) * 2 + penalty;
      ranked.emplace_back(size, form - floor_divide(value, real_scale) - 1);
    }
    penalty += 1;
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  return mapped(ranked, [](const auto& entry) { return entry.second; });
}

std::optional<Valuation> nearby_solution(const Conjunction& conjunction, const Valuation& scaled) {
  for (const std::int64_t shift : {real_scale / 2, std::int64_t{0}, real_scale - 1}) {
    Valuation rounded = scaled;
    for (auto& entry : rounded) entry.second = floor_divide(entry.second + shift, real_scale);
    if (std::optional<Valuation> solution = conjunction.solved_by(rounded)) return solution;
  }
  return std::nullopt;
}

class BranchAndBound {
 public:
  explicit BranchAndBound(const Allowance& allowance) : allowance_(allowance), store_(allowance.store) {}

  Decision decide(const Conjunction& conjunction) {
    Decision decision = search(conjunction);
    if (!decision.contradiction) return decision;
    Constraint certified = {store_.number(-1)};
    for (const Instance& reason : decision.contradiction->reasons) {
      const std::optional<Instances> lemmas =
          reason.lemma == Lemma::RealArithmetic ? certify(reason) : Instances{reason};
      if (!lemmas) return {};
      certified.rest_on({certified.polynomial, *lemmas});
    }
    return {std::move(certified)};
  }

 private:
  /// Its RealArithmetic lemmas are not yet certified, since most cases turn out not to be needed.
  Decision search(const Conjunction& stated) {
    const Conjunction conjunction = projected(without_equalities(stated, Elimination::Everywhere));
    const Constraints& constraints = conjunction.constraints;
    for (const Constraint& constraint : constraints) {
      if (is_number(constraint.polynomial)) return {constraint};
    }
    if (++cases_ > most_cases || unknowns_of(conjunction.polynomials()).size() > most_unknowns) return {};
    const Script script = script_for(constraints);
    const Reply reply = allowance_.ask(script, true, Tactic::Nlsat, effort_per_case, "reals");
    if (reply.status == Status::Unknown) return {};
    if (reply.status == Status::Unsatisfiable) {
      return refuted(minimal(mapped(reply.core, [&](std::size_t place) { return constraints[place]; })));
    }
    const Valuation scaled = probed_values(script, reply.model);
    if (std::optional<Valuation> solution = nearby_solution(conjunction, scaled))
      return {.solution = std::move(solution)};
    const Terms cuts = first_few(cuts_for(conjunction.polynomials(), scaled), most_tried_cuts);
    return cuts.empty() ? Decision{} : split(conjunction, best_cut(constraints, cuts));
  }

  Script script_for(const Constraints& constraints) const {
    const auto line_of = [](const Constraint& constraint) { return ScriptLine{constraint.literal()}; };
    return write_real_script(allowance_.module, mapped(constraints, line_of));
  }

  bool is_plainly_empty(const Constraints& constraints, std::string_view name) const {
    const Reply reply = allowance_.ask(script_for(constraints), false, Tactic::Nlsat, effort_per_glance, name);
    return reply.status == Status::Unsatisfiable;
  }

  /// One that leaves a single case, if there is one. Then the tree does not branch.
  Term best_cut(const Constraints& constraints, const Terms& cuts) const {
    if (cuts.size() == 1) return cuts[0];
    for (const Term cut : cuts) {
      for (const Term side : {cut, -cut - 1}) {
        if (is_plainly_empty(concatenated(constraints, {{side}}), "one side of a cut")) return side;
      }
    }
    return cuts[0];
  }

  Decision split(const Conjunction& conjunction, Term cut) {
    Constraints halves;
    for (const Term side : {cut, -cut - 1}) {
      Conjunction half = conjunction;
      half.add({side, {}, {side}});
      Decision decision = search(half);
      if (!decision.contradiction || std::erase(decision.contradiction->splits, side) == 0) return decision;
      halves.push_back(std::move(*decision.contradiction));
    }
    return contradiction_of(halves, {}, store_);
  }

  /// By deletion, the longest polynomials first.
  Constraints minimal(Constraints core) const {
    std::ranges::stable_sort(core, {}, [](const Constraint& constraint) {
      return std::pair(degree_of(constraint.polynomial), monomials_of(constraint.polynomial).size());
    });
    for (std::size_t i = core.size(); i-- > 0;) {
      Constraints fewer = core;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (is_plainly_empty(fewer, "fewer reals")) core = std::move(fewer);
    }
    return core;
  }

  Decision refuted(const Constraints& core) {
    const Term goal = store_.all(mapped(core, &Constraint::literal));
    const Terms products = subterms(goal, is_product);
    if (products.empty()) return contradiction_of(core, {}, store_);
    cores_[!goal] = mapped(core, [](const Constraint& constraint) { return Constraint{constraint.polynomial}; });
    return contradiction_of(core, {{!goal, Lemma::RealArithmetic, products.back()}}, store_);
  }

  /// Products that give the lemma. Or the lemma itself, once Z3 has answered the very query that its certificate holds.
  std::optional<Instances> certify(const Instance& lemma) const {
    const Decision by_products = decide_by_products({cores_.at(lemma.formula)}, rounds_for_certificate, allowance_);
    if (by_products.contradiction) return by_products.contradiction->reasons;
    const Script script = write_real_script(allowance_.module, {{!lemma.formula}});
    const Reply reply = allowance_.ask(script, false, Tactic::Nlsat, effort_per_case, "a lemma on reals");
    return reply.status == Status::Unsatisfiable ? std::optional(Instances{lemma}) : std::nullopt;
  }

  const Allowance& allowance_;
  TermStore& store_;
  std::size_t cases_ = 0;
  TermMap<Constraints> cores_;  // By their lemmas.
};

}  // namespace

Decision decide_over_reals(const Conjunction& conjunction, const Allowance& allowance) {
  return BranchAndBound(allowance).decide(conjunction);
}

}  // namespace gameproof::smt
