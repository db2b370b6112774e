// Products are multiplied out, so what was squared or multiplied has to be found again.
#include "smt/nonlinear/forms.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_of_a_kind = 120;
constexpr std::size_t most_in_triples = 6;

void note(Terms& forms, Term polynomial) {
  if (!is_number(polynomial) && forms.size() < most_of_a_kind) add_once(forms, primitive_part(polynomial));
}

/// The product of which a monomial is the square, if there is one.
std::optional<Term> root_of_monomial(Term monomial) {
  if (degree_of(monomial) < 4) return std::nullopt;
  Term root = monomial[0];
  for (std::size_t i = 2; i < monomial->args.size(); i += 2) root = root * monomial[i];
  return root * root == monomial ? std::optional(root) : std::nullopt;
}

class FormFinder {
 public:
  void add(Term polynomial) {
    if (degree_of(polynomial) < 2) return;
    const Term products = primitive_part(polynomial - homogeneous_part(polynomial, 1));
    if (!seen_.insert(products).second) return;
    if (degree_of(products) == 2) {
      if (const std::optional<Term> root = root_of(products)) return note(roots_, *root);
      add_linear_factors(products);
    }
    for (const Term unknown : unknowns_of({products})) {
      note(forms_.factors, unknown);
      note(forms_.multipliers, cofactor_of(products, unknown));
    }
    for (const Term monomial : monomials_of(products)) add_monomial(monomial);
    add_squared_products(monomials_of(products));
  }

  Forms finish() {
    for (std::size_t i = 0; i < roots_.size(); ++i) {
      note(forms_.factors, roots_[i]);
      for (std::size_t j = 0; j < i; ++j) {
        note(forms_.differences, roots_[i] - roots_[j]);
        note(forms_.multipliers, roots_[i] + roots_[j]);
      }
    }
    for (const Term cofactor : cofactors_) compare(partners_.at(cofactor));
    return std::move(forms_);
  }

 private:
  void add_monomial(Term monomial) {
    if (monomial[0] == monomial->args.back()) note(roots_, monomial[0]);
    for (const Term unknown : monomial->args) {
      const Term cofactor = cofactor_of(monomial, unknown);
      note(forms_.multipliers, cofactor);
      add_once(cofactors_, cofactor);
      add_once(partners_[cofactor], unknown);
    }
  }

  /// `a * d - b * c`, where the monomials of its square are all there.
  void add_squared_products(const Terms& monomials) {
    Terms roots;
    for (const Term monomial : monomials) {
      const std::optional<Term> root = root_of_monomial(monomial);
      if (!root) continue;
      for (const Term other : roots) {
        if (is_among(*root * other, monomials)) note(forms_.multipliers, *root - other);
      }
      roots.push_back(*root);
    }
  }

  /// Those of a quadratic form that splits, and the roots that write it as a sum of squares.
  void add_linear_factors(Term form) {
    const std::optional<PellForm> pell = as_pell_form(form);
    if (pell && pell->c > 0 && isqrt(pell->c) * isqrt(pell->c) == pell->c) {
      for (const int sign : {1, -1}) note(forms_.factors, pell->x + pell->y * (isqrt(pell->c) * sign));
      return;
    }
    for (auto square = complete_square(form); square; square = complete_square(primitive_part(square->rest))) {
      note(forms_.multipliers, square->root);
    }
  }

  void compare(const Terms& partners) {
    for (std::size_t i = 0; i < partners.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        note(forms_.differences, partners[i] - partners[j]);
        for (const Term third : partners.size() <= most_in_triples ? partners : Terms{}) {
          if (third != partners[i] && third != partners[j]) note(forms_.triples, partners[i] + partners[j] - third);
        }
      }
    }
  }

  Forms forms_;
  TermSet seen_;
  Terms roots_;
  Terms cofactors_;
  TermMap<Terms> partners_;  // The unknowns by which each cofactor is multiplied.
};

}  // namespace

Forms forms_of(const Terms& polynomials) {
  FormFinder finder;
  for (const Term polynomial : polynomials) finder.add(polynomial);
  return finder.finish();
}

}  // namespace gameproof::smt
