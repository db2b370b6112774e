#include "lean/polynomials/certificates.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_map>

#include "lean/polynomials/least_squares.hpp"
#include "smt/nonlinear/forms.hpp"
#include "smt/terms/polynomials.hpp"

namespace gameproof::lean::polynomials {
namespace {

using smt::Term;
using smt::Terms;
using Certificates = std::vector<Certificate>;

/// A digit for the exponent of each unknown, so that to multiply is to add.
using Monomial = std::uint64_t;
using Polynomial = std::map<Monomial, Integer>;
constexpr std::size_t bits_per_exponent = 4;
constexpr std::size_t most_unknowns = 16;
constexpr std::size_t greatest_degree = 15;

constexpr std::size_t most_added_degree = 2;
constexpr std::size_t most_candidates = 2500;
constexpr std::size_t most_products = 200;
constexpr std::size_t most_splits = 8;
constexpr Work work_per_term = 80;

/// The products of some polynomials, up to a degree.
class Candidates {
 public:
  Candidates(const Terms& factors, std::size_t degree, Budget& budget) : budget_(budget) {
    const Terms unknowns = unknowns_of(factors);
    if (unknowns.size() > most_unknowns || degree > greatest_degree) return;
    products_.push_back({{}, 0, {{0, 1}}});
    for (const Term factor : factors) multiply_by(factor, expanded(factor, unknowns), degree);
  }

  std::optional<Certificate> certificate() const {
    if (products_.empty()) return std::nullopt;
    std::unordered_map<Monomial, std::size_t> rows = {{0, 0}};
    const std::vector<Column> columns = mapped(products_, [&](const Candidate& candidate) {
      Column column;
      for (const auto& [monomial, coefficient] : candidate.value) {
        column.emplace_back(rows.try_emplace(monomial, rows.size()).first->second, coefficient);
      }
      return column;
    });
    const std::optional<Values> weights = cancelling_weights(columns, rows.size(), budget_);
    if (!weights) return std::nullopt;
    Certificate found;
    for (std::size_t i = 1; i < products_.size(); ++i) {
      if ((*weights)[i] == 0) continue;
      found.products.push_back({(*weights)[i], products_[i].factors});
      if (products_[i].value.contains(0)) found.total += (*weights)[i] * products_[i].value.at(0);
    }
    return found.products.size() <= most_products ? std::optional(found) : std::nullopt;
  }

 private:
  struct Candidate {
    Terms factors;
    std::size_t degree = 0;
    Polynomial value;
  };

  static Polynomial expanded(Term polynomial, const Terms& unknowns) {
    const smt::Linear form = linear(polynomial);
    Polynomial value;
    if (form.constant != 0) value[0] = form.constant;
    for (const auto& [term, coefficient] : form.parts) {
      Monomial monomial = 0;
      for (const Term unknown : factors_of(term)) {
        monomial += Monomial{1} << (bits_per_exponent * (std::ranges::find(unknowns, unknown) - unknowns.begin()));
      }
      value[monomial] = coefficient;
    }
    return value;
  }

  /// The new products are multiplied in their turn, which gives the powers of the factor.
  void multiply_by(Term factor, const Polynomial& value, std::size_t degree) {
    for (std::size_t i = 0; i < products_.size(); ++i) {
      if (products_[i].degree + degree_of(factor) > degree) continue;
      budget_.spend(work_per_term * value.size() * products_[i].value.size());
      Candidate product = {concatenated(products_[i].factors, {factor}), products_[i].degree + degree_of(factor), {}};
      for (const auto& [left, p] : products_[i].value) {
        for (const auto& [right, q] : value) product.value[left + right] += p * q;
      }
      std::erase_if(product.value, [](const auto& term) { return term.second == 0; });
      products_.push_back(std::move(product));
    }
  }

  Budget& budget_;
  std::vector<Candidate> products_;  // The first is 1.
};

std::size_t count_products(const Terms& factors, std::size_t degree) {
  std::vector<std::size_t> within(degree + 1, 1);
  for (const Term factor : factors) {
    for (std::size_t d = degree_of(factor); d <= degree; ++d) within[d] += within[d - degree_of(factor)];
  }
  return within[degree];
}

std::optional<Certificate> certificate_for(const Terms& factors, Budget& budget) {
  const std::size_t highest = std::ranges::max(mapped(factors, smt::degree_of));
  for (std::size_t degree = 1; degree <= highest + most_added_degree; ++degree) {
    if (count_products(factors, degree) > most_candidates) break;
    if (std::optional<Certificate> found = Candidates(factors, degree, budget).certificate()) return found;
  }
  return std::nullopt;
}

/// The polynomials whose signs may matter, the likeliest first: a sum of products cannot divide, nor square.
Terms splits_for(const Terms& polynomials) {
  Terms splits;
  const auto note = [&](Term form) {
    if (!is_number(form)) add_once(splits, linear(form).parts[0].second > 0 ? form : -form);
  };
  const smt::Forms forms = smt::forms_of(polynomials);
  for (const Term polynomial : polynomials) {
    for (const Term unknown : degree_of(polynomial) > 1 ? smt::unknowns_of({polynomial}) : Terms{}) {
      const Term cofactor = cofactor_of(polynomial, unknown);
      if (!is_number(polynomial - multiplied_out(unknown, cofactor))) continue;
      note(unknown);
      note(cofactor);
    }
  }
  for (const Term form : concatenated(forms.factors, forms.differences)) note(form);
  return splits;
}

bool uses(const Certificates& certificates, const Terms& assumed) {
  return std::ranges::any_of(certificates, [&](const Certificate& certificate) {
    return std::ranges::any_of(certificate.factors(), [&](Term factor) { return is_among(factor, assumed); });
  });
}

/// Whether a sum of the factors shows that the form is at least 0, or at most 0.
bool has_sign(Term form, const Terms& factors, Budget& budget) {
  return std::ranges::any_of(Terms{form - 1, -form - 1}, [&](Term strict) {
    return Candidates(concatenated(factors, {strict}), degree_of(form), budget).certificate().has_value();
  });
}

std::optional<Certificates> refute_by_cases(const Terms& factors, Terms splits, std::size_t depth, Budget& budget) {
  if (std::optional<Certificate> found = certificate_for(factors, budget)) return Certificates{*found};
  while (!splits.empty() && has_sign(splits[0], factors, budget)) splits.erase(splits.begin());
  if (splits.empty() || depth == most_splits) return std::nullopt;
  const Term form = splits[0];
  splits.erase(splits.begin());
  Certificates all;
  for (const Terms& assumed : {Terms{form - 1}, Terms{-form - 1}, Terms{form, -form}}) {
    std::optional<Certificates> found = refute_by_cases(concatenated(factors, assumed), splits, depth + 1, budget);
    if (!found || !uses(*found, assumed)) return found;
    all = concatenated(std::move(all), *found);
  }
  return all;
}

}  // namespace

Terms Certificate::factors() const {
  Terms all;
  for (const Product& product : products) {
    for (const Term factor : product.factors) add_once(all, factor);
  }
  return all;
}

std::optional<Certificates> refute(const Terms& polynomials, Budget& budget) {
  const auto is_fit = [](Term polynomial) { return !is_number(polynomial) && is_multiplied_out(polynomial); };
  if (polynomials.empty() || !std::ranges::all_of(polynomials, is_fit)) return std::nullopt;
  return refute_by_cases(polynomials, splits_for(polynomials), 0, budget);
}

}  // namespace gameproof::lean::polynomials
