// Where the losers of two heaps keep close to a few rays, as in Wythoff's game, follows them far beyond any table.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "discovery/rays/targets.hpp"
#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Some losers, and the line that fits them best: `a` as a function of `a + b`.
class Ray {
 public:
  void add(Pair loser);

  const std::vector<Pair>& losers() const { return losers_; }
  /// The limit of a / (a + b). These four require losers with different sums.
  double share() const { return covariance_ / variance_; }
  /// The limit of the greater coordinate divided by the smaller.
  double slope() const { return std::max(1 / share() - 1, 1 / (1 - share()) - 1); }
  double middle(std::int64_t sum) const { return mean_a_ + share() * (static_cast<double>(sum) - mean_sum_); }
  double distance(Pair position) const;

 private:
  std::vector<Pair> losers_;
  double mean_sum_ = 0;
  double mean_a_ = 0;
  double variance_ = 0;  // These two are not divided by the count.
  double covariance_ = 0;
};

/// It looks only near the rays, and takes no endings into account there. So what it finds is no more than a guess.
class Follower {
 public:
  /// Empty unless the sample's losers lie along rays, and the game has linear_moves() and linear_positions().
  static std::optional<Follower> start(const Module& module, const Game& game, const Sample& sample, Budget& budget);

  /// Goes on until a + b is `sum`. False if the losers leave their rays.
  bool follow_to(std::int64_t sum, Budget& budget);

  /// All losers with a + b <= reach().
  const std::vector<Pair>& losers() const { return losers_; }
  std::int64_t reach() const { return reach_; }
  /// By rising share. They leave out the losers nearest to the origin.
  const std::vector<Ray>& rays() const { return rays_; }

 private:
  Follower() = default;

  bool loses(Pair position, Work& work);
  void add_loser(Pair loser, Work& work);
  std::size_t nearest_ray(Pair position) const;

  std::vector<LinearMove> positions_;
  std::vector<Pair> losers_;
  std::int64_t reach_ = 0;
  std::vector<Ray> rays_;
  double spread_ = 0;                          // The greatest distance of a loser from its ray.
  std::vector<std::vector<Targets>> targets_;  // The losers, for each ray and each move.
};

}  // namespace gameproof::discovery
