#include "smt/nonlinear/products.hpp"

#include <algorithm>
#include <map>

#include "smt/nonlinear/forms.hpp"
#include "smt/solver/polynomial_script.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t products_per_round = 30;
/// So many rounds split only on signs, and keep to the monomials that are there, if they can.
constexpr std::size_t narrow_rounds = 3;
constexpr std::size_t most_examined_products = 1500;
constexpr std::size_t most_new_monomials = 3;
constexpr std::size_t cost_of_new_monomial = 2;
constexpr Work effort_per_query = 25 * work_per_millisecond;

/// A monomial as the sum of a scattered number for each factor, so that multiplying is adding and makes no term.
/// A collision could only make a useless lemma look useful.
using Key = std::uint64_t;

Key key_of(Term monomial) {
  Key key = 0;
  for (const Term factor : factors_of(monomial)) {
    Key mixed = (factor->id + Key{1}) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 31)) * 0xBF58476D1CE4E5B9U;
    key += mixed ^ (mixed >> 29);
  }
  return key;
}

/// A polynomial that is not negative in the model.
struct Factor {
  Term polynomial;
  std::size_t cost = 0;  // 0 for a constraint. Any other brings a split into cases.
  std::size_t degree = 0;
  std::vector<std::pair<std::size_t, Integer>> parts;  // By the place of the monomial in the search.
};

/// Finds the products that one model gets wrong.
class ProductSearch {
 public:
  ProductSearch(const Valuation& values, TermStore& store) : values_(values), store_(store) {
    for (const auto& [monomial, value] : values) {
      known_[key_of(monomial)] = value;
      if (!is_product(monomial)) unknowns_[monomial] = value;
    }
    known_[0] = 1;
    monomials_.push_back({0, 1});
  }

  void add(Term polynomial, std::size_t cost) {
    if (!seen_.insert(polynomial).second) return;
    Factor factor = {polynomial, cost, degree_of(polynomial)};
    const Linear form = linear(polynomial);
    if (form.constant != 0) factor.parts.emplace_back(0, form.constant);
    for (const auto& [monomial, coefficient] : form.parts) {
      const auto [entry, is_new] = places_.try_emplace(monomial, monomials_.size());
      if (is_new) monomials_.push_back({key_of(monomial), value_of(monomial, unknowns_)});
      factor.parts.emplace_back(entry->second, coefficient);
    }
    factors_.push_back(std::move(factor));
  }

  /// The sign of the form, and its tightest bounds between -reach and reach.
  void add_bounds(Term form, int reach, std::size_t cost) {
    const Integer value = value_of(form, values_);
    for (const int sign : {1, -1}) {
      const Integer own = value * sign;
      if (own >= 0) add(form * sign, cost);
      if (own >= 1 && reach >= 1) add(form * sign - 1, cost);
      if (own > -reach) add(form * sign - std::min<Integer>(own, reach), cost + 1);
    }
  }

  /// The cheapest, as lemmas.
  Instances violated(std::size_t greatest_degree, bool is_narrow) const {
    std::vector<Candidate> found = candidates(greatest_degree);
    std::ranges::stable_sort(found, {}, &Candidate::rank);
    found = first_few(std::move(found), most_examined_products);
    for (Candidate& candidate : found) {
      candidate.new_monomials = count_new_monomials(*candidate.left, *candidate.right);
      candidate.rank.first += cost_of_new_monomial * candidate.new_monomials;
    }
    const bool has_plain = std::ranges::count(found, std::size_t{0}, &Candidate::new_monomials) > 0;
    const std::size_t most_new = is_narrow && has_plain ? 0 : most_new_monomials;
    std::erase_if(found, [&](const Candidate& candidate) { return candidate.new_monomials > most_new; });
    std::ranges::stable_sort(found, {}, &Candidate::rank);
    return mapped(first_few(std::move(found), products_per_round), [](const Candidate& candidate) {
      return product_lemma(candidate.left->polynomial, candidate.right->polynomial);
    });
  }

 private:
  struct Monomial {
    Key key = 0;
    Integer exact;  // The product of its factors' values.
  };
  struct Candidate {
    const Factor* left = nullptr;
    const Factor* right = nullptr;
    std::pair<std::size_t, std::size_t> rank;  // Cost, then size.
    std::size_t new_monomials = 0;
  };

  /// The model's value for the product of each two monomials, or else the exact one.
  std::vector<Values> multiplication_table() const {
    store_.budget().spend(20 * monomials_.size() * monomials_.size());
    return mapped(monomials_, [&](const Monomial& a) {
      return mapped(monomials_, [&](const Monomial& b) {
        const auto found = known_.find(a.key + b.key);
        return found == known_.end() ? a.exact * b.exact : found->second;
      });
    });
  }

  std::vector<Candidate> candidates(std::size_t greatest_degree) const {
    const std::vector<Values> table = multiplication_table();
    std::vector<Candidate> found;
    for (std::size_t i = 0; i < factors_.size(); ++i) {
      const Factor& left = factors_[i];
      if (left.degree >= greatest_degree) continue;
      store_.budget().spend(4 * left.parts.size() * monomials_.size() + 15 * i);
      Values row(monomials_.size());
      for (const auto& [place, coefficient] : left.parts) {
        for (std::size_t k = 0; k < row.size(); ++k) row[k] += coefficient * table[place][k];
      }
      for (std::size_t j = 0; j <= i; ++j) {
        const Factor& right = factors_[j];
        if (left.degree + right.degree > greatest_degree) continue;
        Integer product = 0;
        for (const auto& [place, coefficient] : right.parts) product += coefficient * row[place];
        if (product >= 0) continue;
        found.push_back({&left, &right, {left.cost + right.cost, left.parts.size() * right.parts.size()}});
      }
    }
    return found;
  }

  std::size_t count_new_monomials(const Factor& left, const Factor& right) const {
    store_.budget().spend(40 * left.parts.size() * right.parts.size());
    std::map<Key, Integer> absent;
    for (const auto& [i, p] : left.parts) {
      for (const auto& [j, q] : right.parts) {
        const Key key = monomials_[i].key + monomials_[j].key;
        if (i > 0 && j > 0 && !known_.contains(key)) absent[key] += p * q;
      }
    }
    return std::ranges::count_if(absent, [](const auto& entry) { return entry.second != 0; });
  }

  const Valuation& values_;
  TermStore& store_;
  Valuation unknowns_;
  std::unordered_map<Key, Integer> known_;
  std::vector<Monomial> monomials_;  // The first is 1.
  TermMap<std::size_t> places_;
  TermSet seen_;
  std::vector<Factor> factors_;
};

Instances violated_products(const Terms& polynomials, const Forms& forms, const Valuation& values, bool is_narrow) {
  ProductSearch search(values, *polynomials[0]->store);
  for (const Term polynomial : polynomials) search.add(polynomial, 0);
  const int more = is_narrow ? 0 : 1;
  for (const Term form : forms.factors) search.add_bounds(form, 2 + more, 1);
  for (const Term form : forms.differences) search.add_bounds(form, 1 + more, 1);
  for (const Term form : forms.multipliers) search.add_bounds(form, more, 1);
  for (const Term form : is_narrow ? Terms{} : forms.triples) search.add_bounds(form, 2, 2);
  return search.violated(std::ranges::max(mapped(polynomials, degree_of)) + more, is_narrow);
}

}  // namespace

Decision decide_by_products(const Conjunction& conjunction, std::size_t rounds, const Allowance& allowance) {
  const Constraints& constraints = conjunction.constraints;
  const Terms polynomials = conjunction.polynomials();
  for (const Constraint& constraint : constraints) {
    if (is_number(constraint.polynomial)) return {constraint};
  }
  const Forms forms = forms_of(polynomials);
  auto lines = mapped(constraints, [](const Constraint& constraint) { return ScriptLine{constraint.literal()}; });
  Instances lemmas;
  for (std::size_t round = 0;; ++round) {
    const Script script = write_monomial_script(allowance.module, lines);
    const Reply reply = allowance.ask(script, true, Tactic::Simplex, effort_per_query, "products");
    if (reply.status == Status::Unknown) return {};
    if (reply.status == Status::Unsatisfiable) {
      Constraints used;
      Instances needed;
      for (const std::size_t place : reply.core) {
        if (place < constraints.size()) used.push_back(constraints[place]);
        if (place >= constraints.size()) needed.push_back(lemmas[place - constraints.size()]);
      }
      return contradiction_of(used, needed, allowance.store);
    }
    const Valuation values = probed_values(script, reply.model);
    if (std::optional<Valuation> solution = conjunction.solved_by(values)) return {.solution = std::move(solution)};
    if (round == rounds) return {};
    Instances more = round < narrow_rounds ? violated_products(polynomials, forms, values, true) : Instances{};
    if (more.empty()) more = violated_products(polynomials, forms, values, false);
    if (more.empty()) return {};
    for (Instance& lemma : more) {
      lines.push_back({lemma.formula});
      lemmas.push_back(std::move(lemma));
    }
  }
}

}  // namespace gameproof::smt
