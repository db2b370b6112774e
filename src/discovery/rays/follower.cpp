// Positions are taken by rising sum. One near a ray loses if no move reaches an earlier loser.
#include "discovery/rays/follower.hpp"

#include <algorithm>
#include <cmath>

#include "core/vectors.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_rays = 4;
constexpr std::size_t fewest_losers_of_ray = 6;
/// Losers whose shares differ by more, with none between them, lie on different rays.
constexpr double least_gap = 0.06;
constexpr double greatest_spread = 10;
/// So much further from a ray than any loser so far, positions are still examined.
constexpr double margin = 1.5;
constexpr Work position_work = 20;

std::int64_t sum_of(Pair position) { return position.a + position.b; }
double share_of(Pair position) { return static_cast<double>(position.a) / static_cast<double>(sum_of(position)); }

std::vector<Pair> losers_within(std::int64_t reach, const Sample& sample) {
  const auto stride = static_cast<std::int64_t>(sample.strides()[0]);
  std::vector<Pair> losers;
  for (std::int64_t sum = 0; sum <= reach; ++sum) {
    for (std::int64_t a = 0; a <= sum; ++a) {
      if (sample.labels[static_cast<std::size_t>(a * stride + sum - a)] == 1) losers.push_back({a, sum - a});
    }
  }
  return losers;
}

/// None if they are too many, or one of them is short.
std::vector<Ray> rays_through(std::vector<Pair> losers) {
  std::ranges::stable_sort(losers, {}, share_of);
  std::vector<Ray> rays;
  for (auto first = losers.begin(); first != losers.end();) {
    const auto is_gap = [](Pair one, Pair next) { return share_of(next) - share_of(one) > least_gap; };
    auto end = std::adjacent_find(first, losers.end(), is_gap);
    if (end != losers.end()) ++end;
    std::stable_sort(first, end, [](Pair one, Pair other) { return sum_of(one) < sum_of(other); });
    const bool is_long = 2 * sum_of(end[-1]) > 3 * sum_of(*first);
    if (!is_long || static_cast<std::size_t>(end - first) < fewest_losers_of_ray || rays.size() == most_rays) return {};
    rays.emplace_back();
    for (; first != end; ++first) rays.back().add(*first);
  }
  return rays;
}

}  // namespace

void Ray::add(Pair loser) {
  losers_.push_back(loser);
  const auto count = static_cast<double>(losers_.size());
  const auto sum = static_cast<double>(sum_of(loser));
  const auto a = static_cast<double>(loser.a);
  const double step = sum - mean_sum_;
  mean_sum_ += step / count;
  mean_a_ += (a - mean_a_) / count;
  variance_ += step * (sum - mean_sum_);
  covariance_ += step * (a - mean_a_);
}

double Ray::distance(Pair position) const {
  return std::abs(static_cast<double>(position.a) - middle(sum_of(position)));
}

std::optional<Follower> Follower::start(const Module& module, const Game& game, const Sample& sample, Budget& budget) {
  const bool is_plane = sample.axes.size() == 2 && sample.axes[0].is_open && sample.axes[1].is_open;
  if (!is_plane || sample.kind != ValueKind::Outcome || sample.has_draws || sample.has_negatives()) return std::nullopt;
  budget.spend(sample.labels.size());
  Follower follower;
  follower.reach_ = std::min(sample.axes[0].last, sample.axes[1].last);
  const std::vector<Pair> losers = losers_within(follower.reach_, sample);
  budget.spend(10 * position_work * losers.size());
  const std::vector<Pair> far = filtered(losers, [&](Pair loser) { return 3 * sum_of(loser) > follower.reach_; });
  follower.rays_ = rays_through(far);
  for (const Ray& ray : follower.rays_) {
    for (const Pair loser : ray.losers()) follower.spread_ = std::max(follower.spread_, ray.distance(loser));
  }
  if (follower.rays_.empty() || follower.spread_ > greatest_spread) return std::nullopt;

  const std::optional<std::vector<LinearMove>> moves = linear_moves(module, game, budget);
  const std::optional<std::vector<LinearMove>> positions = linear_positions(module, game, budget);
  if (!moves || !positions) return std::nullopt;
  follower.positions_ = *positions;
  follower.targets_.assign(follower.rays_.size(), std::vector<Targets>(moves->begin(), moves->end()));
  Work work = 0;
  for (const Pair loser : losers) follower.add_loser(loser, work);
  budget.spend(work);
  return follower;
}

bool Follower::follow_to(std::int64_t sum, Budget& budget) {
  while (reach_ < sum && spread_ <= greatest_spread) {
    ++reach_;
    Work work = 0;
    std::int64_t a = 0;
    for (const Ray& ray : rays_) {
      const double middle = ray.middle(reach_);
      const auto last = std::min(reach_, static_cast<std::int64_t>(middle + spread_ + margin));
      for (a = std::max(a, static_cast<std::int64_t>(std::ceil(middle - spread_ - margin))); a <= last; ++a) {
        const Pair position = {a, reach_ - a};
        if (!loses(position, work)) continue;
        add_loser(position, work);
        Ray& nearest = rays_[nearest_ray(position)];
        spread_ = std::max(spread_, nearest.distance(position));
        nearest.add(position);
      }
    }
    budget.spend(work);
  }
  const auto goes_on = [&](const Ray& ray) { return 2 * sum_of(ray.losers().back()) > reach_; };
  return spread_ <= greatest_spread && std::ranges::all_of(rays_, goes_on);
}

bool Follower::loses(Pair position, Work& work) {
  work += position_work;
  const auto holds = [&](const LinearMove& constraints) { return all_hold_at(constraints, position); };
  if (std::ranges::none_of(positions_, holds)) return false;
  for (const std::vector<Targets>& of_ray : targets_) {
    if (std::ranges::any_of(of_ray, [&](const Targets& each) { return each.is_reached_from(position, work); })) {
      return false;
    }
  }
  return true;
}

void Follower::add_loser(Pair loser, Work& work) {
  losers_.push_back(loser);
  for (Targets& each : targets_[nearest_ray(loser)]) each.add(loser, work);
}

std::size_t Follower::nearest_ray(Pair position) const {
  return std::ranges::min_element(rays_, {}, [&](const Ray& ray) { return ray.distance(position); }) - rays_.begin();
}

}  // namespace gameproof::discovery
