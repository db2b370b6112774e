// Greedy set cover: few witnesses, one of which serves at each point. Terms are fitted at a few small points and judged
// at many, large ones too, so that a term which fits by accident loses.
#pragma once

#include "discovery/witnesses/fitting.hpp"

namespace gameproof::discovery {

class Cover {
 public:
  Cover(Subject& subject, Demand& demand) : subject_(subject), demand_(demand) {}

  void add_points(const std::vector<Values>& points);
  bool is_served(const Values& point);
  /// Takes those of the candidates that serve best at the open points.
  void choose_among(std::vector<Witness> candidates);
  /// Fits new witnesses until no point is open, or that looks hopeless. Later calls keep the first grammar.
  void search(const Grammar& grammar);
  /// Drops the witnesses that the others make needless, the dearest first. If the search was hopeless, it also drops
  /// those that serve at few points, which are accidents.
  void prune();

  const std::vector<Witness>& witnesses() const { return witnesses_; }
  const std::vector<Values>& open_points() const { return open_; }
  std::size_t points() const { return points_.size(); }
  /// At most so many, in a random order.
  std::vector<Values> points_served_by(const Witness& witness, std::size_t most);
  /// Whether no points are open, apart from base cases.
  bool is_complete() const;

 private:
  bool serves(const Witness& witness, const Values& point);
  /// The place of the best, if it serves at this share of the open points.
  std::optional<std::size_t> best_of(const std::vector<Witness>& candidates, double least_share);
  void take(Witness witness);
  void look_around();
  void drop_accidents();

  Subject& subject_;
  Demand& demand_;
  std::vector<Values> points_;  // Both in a random order.
  std::vector<Values> open_;
  std::vector<Witness> witnesses_;
  std::optional<TermBank> bank_;
  std::optional<Fitter> fitter_;
};

}  // namespace gameproof::discovery
