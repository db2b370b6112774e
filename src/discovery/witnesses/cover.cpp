#include "discovery/witnesses/cover.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_fitted_witnesses = 8;
constexpr std::size_t points_for_judging = 80;
constexpr std::size_t points_for_merging = 28;
constexpr int greatest_base_case = 6;
/// A witness that serves at fewer of the open points is an accident, and more like it would be needed without end.
constexpr double least_share_of_fitted = 0.15;

}  // namespace

bool Cover::serves(const Witness& witness, const Values& point) {
  std::optional<Values> values = subject_.values(witness.terms, point);
  return values && demand_.is_met(point, {witness.way, std::move(*values)});
}

void Cover::add_points(const std::vector<Values>& points) {
  for (const Values& point : points) {
    points_.push_back(point);
    const auto serves_here = [&](const Witness& witness) { return serves(witness, point); };
    if (std::ranges::none_of(witnesses_, serves_here)) open_.push_back(point);
  }
  scramble(points_);
  scramble(open_);
}

std::vector<Values> Cover::points_served_by(const Witness& witness, std::size_t most) {
  std::vector<Values> served;
  for (const Values& point : points_) {
    if (served.size() < most && serves(witness, point)) served.push_back(point);
  }
  return served;
}

bool Cover::is_complete() const {
  const auto is_small = [](const Values& point) { return magnitude(point) <= greatest_base_case; };
  return open_.size() <= demand_.most_base_cases && std::ranges::all_of(open_, is_small);
}

std::optional<std::size_t> Cover::best_of(const std::vector<Witness>& candidates, double least_share) {
  const std::size_t judged = std::min(open_.size(), points_for_judging);
  std::optional<std::size_t> best;
  double to_beat = 0;
  for (std::size_t place = 0; place < candidates.size(); ++place) {
    const Witness& candidate = candidates[place];
    std::size_t at_most = judged;
    for (std::size_t i = 0; i < judged && merit(at_most, candidate.cost) > to_beat; ++i) {
      if (!serves(candidate, open_[i])) --at_most;
    }
    const bool is_accident = static_cast<double>(at_most) < least_share * static_cast<double>(judged);
    if (is_accident || merit(at_most, candidate.cost) <= to_beat) continue;
    best = place;
    to_beat = merit(at_most, candidate.cost);
  }
  return best;
}

void Cover::take(Witness witness) {
  std::erase_if(open_, [&](const Values& point) { return serves(witness, point); });
  witnesses_.push_back(std::move(witness));
}

void Cover::choose_among(std::vector<Witness> candidates) {
  while (const std::optional<std::size_t> best = best_of(candidates, 0)) {
    take(candidates[*best]);
    candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(*best));
  }
}

void Cover::search(const Grammar& grammar) {
  if (is_complete()) return;
  const TermBank bank(subject_, grammar, first_few(points_, points_for_merging));
  Fitter fitter(subject_, demand_, bank);
  for (std::size_t round = 0; round < most_fitted_witnesses && !is_complete(); ++round) {
    const std::vector<Witness> candidates = fitter.fit(open_);
    const std::optional<std::size_t> best = best_of(candidates, least_share_of_fitted);
    if (!best) return;
    take(candidates[*best]);
  }
}

void Cover::prune() {
  if (witnesses_.size() < 2) return;
  std::ranges::stable_sort(witnesses_, {}, &Witness::cost);
  for (std::size_t place = witnesses_.size(); place-- > 0;) {
    const Witness& tested = witnesses_[place];
    const auto needs_it = [&](const Values& point) {
      const auto replaces_it = [&](const Witness& other) { return &other != &tested && serves(other, point); };
      return serves(tested, point) && std::ranges::none_of(witnesses_, replaces_it);
    };
    if (std::ranges::none_of(points_, needs_it))
      witnesses_.erase(witnesses_.begin() + static_cast<std::ptrdiff_t>(place));
  }
}

}  // namespace gameproof::discovery
