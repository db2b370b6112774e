#include "smt/nonlinear/reals.hpp"

#include <algorithm>

#include "smt/nonlinear/forms.hpp"
#include "smt/nonlinear/products.hpp"
#include "smt/solver/polynomial_script.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_cases = 24;
constexpr std::size_t most_unknowns = 14;
constexpr std::size_t rounds_for_certificate = 8;
constexpr Work effort_per_case = 60 * work_per_millisecond;
constexpr Work effort_per_deletion = 10 * work_per_millisecond;

Term all_of(const Constraints& constraints, TermStore& store) {
  return store.all(mapped(constraints, &Constraint::literal));
}

class BranchAndBound {
 public:
  explicit BranchAndBound(const Allowance& allowance) : allowance_(allowance), store_(allowance.store) {}

  Decision decide(const Conjunction& stated) {
    const Conjunction conjunction = without_equalities(stated, Elimination::Everywhere);
    const Constraints& constraints = conjunction.constraints;
    for (const Constraint& constraint : constraints) {
      if (is_number(constraint.polynomial)) return {constraint};
    }
    if (++cases_ > most_cases || unknowns_of(conjunction.polynomials()).size() > most_unknowns) return {};
    const Script script = script_for(constraints);
    const Reply reply = allowance_.ask(script, true, Tactic::Nlsat, effort_per_case, "reals");
    if (reply.status == Status::Unknown) return {};
    if (reply.status == Status::Unsatisfiable) {
      return certify(minimal(mapped(reply.core, [&](std::size_t place) { return constraints[place]; })));
    }
    const Valuation scaled = probed_values(script, reply.model);
    for (const std::int64_t shift : {real_scale / 2, std::int64_t{0}, real_scale - 1}) {
      Valuation rounded = scaled;
      for (auto& entry : rounded) entry.second = floor_divide(entry.second + shift, real_scale);
      if (std::optional<Valuation> solution = conjunction.solved_by(rounded)) return {.solution = std::move(solution)};
    }
    const std::optional<Term> cut = cut_for(conjunction.polynomials(), scaled);
    return cut ? split(conjunction, *cut) : Decision{};
  }

 private:
  Script script_for(const Constraints& constraints) const {
    const auto line_of = [](const Constraint& constraint) { return ScriptLine{constraint.literal()}; };
    return write_real_script(allowance_.module, mapped(constraints, line_of));
  }

  /// A polynomial that lies strictly between -1 and 0 at the real solution, with as small a constant as can be.
  static std::optional<Term> cut_for(const Terms& polynomials, const Valuation& scaled) {
    const Forms forms = forms_of(polynomials);
    std::optional<Term> best;
    Integer least_size;
    Integer penalty = 0;
    for (const Terms& group : {forms.factors, forms.differences, unknowns_of(polynomials), forms.triples}) {
      for (const Term form : group) {
        const Integer value = value_of(form, scaled);
        // Each value is rounded down, which a sum multiplies.
        const bool is_whole = floor_remainder(value + 4, real_scale) <= 8;
        if (degree_of(form) > 1 || is_whole) continue;
        const Integer size = floor_divide(abs(value), real_scale) * 2 + penalty;
        if (best && size >= least_size) continue;
        best = form - floor_divide(value, real_scale) - 1;
        least_size = size;
      }
      penalty += 1;
    }
    return best;
  }

  Decision split(const Conjunction& conjunction, Term cut) {
    Constraints halves;
    bool is_open = false;
    for (const Term side : {cut, -cut - 1}) {
      Conjunction half = conjunction;
      half.add({side, {}, {side}});
      Decision decision = decide(half);
      if (decision.solution) return decision;
      is_open = !decision.contradiction;
      if (!decision.contradiction) break;
      if (std::erase(decision.contradiction->splits, side) == 0) return decision;
      halves.push_back(std::move(*decision.contradiction));
    }
    return is_open ? Decision{} : contradiction_of(halves, {}, store_);
  }

  /// By deletion, the longest polynomials first.
  Constraints minimal(Constraints core) const {
    std::ranges::stable_sort(core, {}, [](const Constraint& constraint) {
      return std::pair(degree_of(constraint.polynomial), monomials_of(constraint.polynomial).size());
    });
    for (std::size_t i = core.size(); i-- > 0;) {
      Constraints fewer = core;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      const Reply reply = allowance_.ask(script_for(fewer), false, Tactic::Nlsat, effort_per_deletion, "fewer reals");
      if (reply.status == Status::Unsatisfiable) core = std::move(fewer);
    }
    return core;
  }

  /// The lemma is trusted only once Z3 has answered the very query that its certificate holds.
  Decision certify(const Constraints& core) const {
    Decision by_products = decide_by_products({core}, rounds_for_certificate, allowance_);
    if (by_products.contradiction) return by_products;
    const Term goal = all_of(core, store_);
    const Terms products = subterms(goal, is_product);
    if (products.empty()) return {};
    const Script script = write_real_script(allowance_.module, {{goal}});
    const Reply reply = allowance_.ask(script, false, Tactic::Nlsat, effort_per_case, "a lemma on reals");
    if (reply.status != Status::Unsatisfiable) return {};
    return contradiction_of(core, {{!goal, Lemma::RealArithmetic, products.back()}}, store_);
  }

  const Allowance& allowance_;
  TermStore& store_;
  std::size_t cases_ = 0;
};

}  // namespace

Decision decide_over_reals(const Conjunction& conjunction, const Allowance& allowance) {
  return BranchAndBound(allowance).decide(conjunction);
}

}  // namespace gameproof::smt
