#include "smt/claims/hints.hpp"

#include <algorithm>

#include "core/hint_terms.hpp"
#include "smt/instantiation/exchanges.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_measures = 2;
constexpr std::size_t sample_count = 120;

/// The sizes of the variables that change: their sum, each alone, and in lexicographic order. Then the gaps in the
/// `where`, for a variable that grows towards a bound.
std::vector<Terms> candidate_measures(Theory& theory, const Claim& claim, const Terms& variables,
                                      const std::vector<Terms>& uses) {
  const Terms sizes = sizes_of(claim, variables);
  Terms changing;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (std::ranges::any_of(uses, [&](const Terms& use) { return use[i] != variables[i]; }))
      changing.push_back(sizes[i]);
  }
  if (changing.empty()) return {};
  std::vector<Terms> candidates = {{theory.store().sum(changing)}};
  for (const Term size : changing) add_once(candidates, {size});
  add_once(candidates, changing);
  add_once(candidates, Terms(changing.rbegin(), changing.rend()));
  for (const Term condition : conjuncts(theory.translate(*claim.where, variables))) {
    const std::optional<Term> excess = inequality(condition);
    if (excess && linear(*excess).parts.size() + (linear(*excess).constant < 0 ? 1 : 0) > 1) {
      add_once(candidates, {-*excess});
    }
  }
  return candidates;
}

/// Small values, well spread, and the same in each run.
Terms sample(const Claim& claim, std::size_t number, TermStore& store) {
  std::uint64_t state = number + 1;
  return mapped(claim.variables, [&](const Variable& variable) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    const auto value = static_cast<int>((state >> 33) % (3 + number / 8));
    return store.number(variable.is_signed && (state >> 63) != 0 ? -value : value);
  });
}

}  // namespace

Hints usable_hints(const Theory& theory, ClaimId claim, const std::vector<ClaimId>& facts) {
  const auto is_well_formed = [&](Declaration used) { return theory.established(used).is_well_formed; };
  Hints hints = with_terms_that(theory.module().claims[claim].hints, [&](const ExprPtr& term) {
    return is_plain_hint(theory.module(), *term) && std::ranges::all_of(used_directly({term}), is_well_formed);
  });
  for (LemmaHint& lemma : hints.lemmas) {
    if (lemma.claim == claim) lemma.claim = own_claim;
  }
  std::erase_if(hints.lemmas, [&](const LemmaHint& lemma) {
    return lemma.claim == own_claim ? lemma.arguments.empty() : !is_among(lemma.claim, facts);
  });
  return hints;
}

std::vector<Terms> hinted_measures(Theory& theory, const Claim& claim, const Hints& hints, const Terms& variables) {
  std::vector<Terms> uses;
  for (const LemmaHint& lemma : hints.lemmas) {
    if (lemma.claim == own_claim && !exchange_in(lemma)) uses.push_back(theory.translate(lemma.arguments, variables));
  }
  if (uses.empty()) return {};

  // Each use, at the samples where it may be an instance of the hypothesis.
  TermStore& store = theory.store();
  std::vector<std::pair<Terms, Terms>> descents;
  for (std::size_t number = 0; number < sample_count; ++number) {
    const Terms point = sample(claim, number, store);
    if (is_false(theory.admits(claim, point))) continue;
    for (const Terms& use : uses) {
      Terms image = substitute(use, variables, point);
      if (!is_false(theory.admits(claim, image))) descents.emplace_back(point, std::move(image));
    }
  }
  std::vector<std::pair<std::ptrdiff_t, Terms>> ranked;
  for (const Terms& measure : candidate_measures(theory, claim, variables, uses)) {
    const auto at = [&](const Terms& values) { return substitute(measure, variables, values); };
    const auto falls = [&](const auto& step) { return !is_false(is_smaller(at(step.second), at(step.first), store)); };
    const std::ptrdiff_t count = std::ranges::count_if(descents, falls);
    if (count > 0 || descents.empty()) ranked.emplace_back(-count, measure);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  return first_few(mapped(ranked, [](const auto& entry) { return entry.second; }), most_measures);
}

}  // namespace gameproof::smt
