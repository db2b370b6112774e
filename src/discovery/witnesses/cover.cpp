#include "discovery/witnesses/cover.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_witnesses = 10;
constexpr std::size_t points_for_judging = 80;
constexpr std::size_t points_for_merging = 28;
constexpr std::size_t few_points = 20;
constexpr std::size_t points_to_look_around = 4;
constexpr int greatest_base_case = 12;
/// A witness that serves at fewer of the open points is an accident, and more like it would be needed without end.
constexpr double least_share_of_fitted = 0.15;
constexpr double least_share_of_kept = 0.25;

}  // namespace

bool Cover::serves(const Witness& witness, const Values& point) {
  std::optional<Values> values = subject_.values(witness.terms, point);
  return values && demand_.is_met(point, {witness.way, std::move(*values)});
}

bool Cover::is_served(const Values& point) {
  return std::ranges::any_of(witnesses_, [&](const Witness& witness) { return serves(witness, point); });
}

void Cover::add_points(const std::vector<Values>& points) {
  for (const Values& point : points) {
    points_.push_back(point);
    if (!is_served(point)) open_.push_back(point);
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

void Cover::look_around() {
  if (open_.empty() || open_.size() >= few_points) return;
  std::ranges::sort(open_, comes_before);
  const auto neighbours = [&](const Values& point) { return demand_.points_like(point); };
  std::vector<Values> fresh;
  for (const Values& point : flattened(mapped(first_few(open_, points_to_look_around), neighbours))) {
    subject_.budget.spend(4 * points_.size());
    if (!is_among(point, points_)) add_once(fresh, point);
  }
  add_points(fresh);
}

void Cover::search(const Grammar& grammar) {
  for (look_around(); !is_complete() && witnesses_.size() < most_witnesses; look_around()) {
    if (!fitter_) {
      fitter_.emplace(subject_, demand_, bank_.emplace(subject_, grammar, first_few(points_, points_for_merging)));
    }
    const std::vector<Witness> candidates = fitter_->fit(open_);
    const std::optional<std::size_t> best = best_of(candidates, least_share_of_fitted);
    if (!best) return;
    take(candidates[*best]);
  }
}

void Cover::drop_accidents() {
  const std::size_t judged = std::min(points_.size(), points_for_judging);
  std::erase_if(witnesses_, [&](const Witness& witness) {
    const auto serves_there = [&](const Values& point) { return serves(witness, point); };
    const auto served = static_cast<double>(std::ranges::count_if(first_few(points_, judged), serves_there));
    return !witness.terms.empty() && served < least_share_of_kept * static_cast<double>(judged);
  });
  open_.clear();
  add_points(std::exchange(points_, {}));
}

void Cover::prune() {
  if (!is_complete() && (witnesses_.size() >= most_witnesses || 20 * open_.size() > points_.size())) drop_accidents();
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
