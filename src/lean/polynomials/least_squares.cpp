// Non-negative least squares (Lawson and Hanson, 1974). Nearly every equation has 0 on its right, on which the simplex
// method would stall.
#include "lean/polynomials/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "core/vectors.hpp"

namespace gameproof::lean::polynomials {
namespace {

using Vector = std::vector<double>;
using Places = std::vector<std::size_t>;

constexpr double negligible = 1e-10;
constexpr std::size_t steps_per_row = 6;
constexpr Work work_per_exact_entry = 40;

double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

void add_multiple(Vector& sum, double factor, const Vector& part) {
  for (std::size_t i = 0; i < part.size(); ++i) sum[i] += factor * part[i];
}

/// Without those that have an entry which no other could cancel.
Places useful_columns(const std::vector<Column>& columns, std::size_t rows) {
  Places kept(columns.size());
  std::iota(kept.begin(), kept.end(), 0);
  for (bool has_shrunk = true; has_shrunk;) {
    std::vector<unsigned> signs(rows);
    for (const std::size_t place : kept) {
      for (const auto& [row, entry] : columns[place]) signs[row] |= entry > 0 ? 1U : 2U;
    }
    const auto stays = [&](const auto& entry) { return entry.first != 0 && signs[entry.first] != 3; };
    has_shrunk = std::erase_if(kept, [&](std::size_t place) { return std::ranges::any_of(columns[place], stays); }) > 0;
  }
  return kept;
}

class LeastSquares {
 public:
  LeastSquares(const std::vector<Column>& columns, std::size_t rows, Budget& budget) : rows_(rows), budget_(budget) {
    for (const std::size_t place : useful_columns(columns, rows)) {
      Candidate& candidate = candidates_.emplace_back(Candidate{place, {}});
      double length = 0;
      for (const auto& [row, entry] : columns[place]) {
        const double value = entry.is_small() ? static_cast<double>(entry.small()) : std::stod(entry.to_string());
        candidate.entries.emplace_back(row, value);
        length = std::hypot(length, value);
      }
      for (auto& entry : candidate.entries) entry.second /= length;
    }
  }

  /// The columns that have a positive weight in a solution. They are independent.
  std::optional<Places> solve() {
    for (std::size_t step = 0; step < steps_per_row * rows_; ++step) {
      budget_.spend(8 * rows_ * basis_.size() + 50 * candidates_.size());
      Vector residual(rows_);
      residual[0] = -1;
      for (const Vector& axis : basis_) add_multiple(residual, axis[0], axis);
      const double distance = std::sqrt(dot(residual, residual));
      if (distance < negligible) return support();
      const Candidate* best = steepest(residual, distance * negligible * 1000);
      if (best == nullptr || !take(*best)) break;
      settle();
    }
    return std::nullopt;
  }

 private:
  struct Candidate {
    std::size_t place = 0;
    std::vector<std::pair<std::size_t, double>> entries;  // Of length 1.
  };
  struct Active {
    std::size_t place = 0;
    double weight = 0;
    Vector coordinates;  // In the basis, of which it needs no axis after its own.
  };

  const Candidate* steepest(const Vector& residual, double least_slope) const {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates_) {
      double slope = 0;
      for (const auto& [row, entry] : candidate.entries) slope += residual[row] * entry;
      if (slope <= least_slope) continue;
      least_slope = slope;
      best = &candidate;
    }
    return best;
  }

  /// Gram and Schmidt's step, taken twice against rounding. False if the column brings no new axis.
  bool take(const Candidate& candidate) {
    Vector rest(rows_);
    for (const auto& [row, entry] : candidate.entries) rest[row] = entry;
    Vector coordinates(basis_.size());
    for (std::size_t i = 0; i < 2 * basis_.size(); ++i) {
      const Vector& axis = basis_[i % basis_.size()];
      const double share = dot(axis, rest);
      coordinates[i % basis_.size()] += share;
      add_multiple(rest, -share, axis);
    }
    const double length = std::sqrt(dot(rest, rest));
    if (length < negligible) return false;
    for (double& entry : rest) entry /= length;
    coordinates.push_back(length);
    basis_.push_back(std::move(rest));
    active_.push_back({candidate.place, 0, std::move(coordinates)});
    return true;
  }

  /// Givens's rotations make the coordinates triangular again.
  void drop(std::size_t index) {
    budget_.spend(3 * rows_ * (active_.size() - index));
    active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(index));
    for (std::size_t i = index; i < active_.size(); ++i) {
      Vector& own = active_[i].coordinates;
      const double length = std::hypot(own[i], own[i + 1]);
      const double cosine = own[i] / length;
      const double sine = own[i + 1] / length;
      const auto rotate = [&](double& x, double& y) {
        y = cosine * y - sine * std::exchange(x, cosine * x + sine * y);
      };
      for (std::size_t j = i; j < active_.size(); ++j) rotate(active_[j].coordinates[i], active_[j].coordinates[i + 1]);
      for (std::size_t row = 0; row < rows_; ++row) rotate(basis_[i][row], basis_[i + 1][row]);
      own.pop_back();
    }
    basis_.pop_back();
  }

  /// The best weights of the active columns, whatever their signs.
  Vector free_weights() const {
    Vector weights = mapped(basis_, [](const Vector& axis) { return -axis[0]; });
    for (std::size_t i = active_.size(); i-- > 0;) {
      const double weight = weights[i] / active_[i].coordinates[i];
      add_multiple(weights, -weight, active_[i].coordinates);
      weights[i] = weight;
    }
    return weights;
  }

  /// Moves towards the free weights, and drops each column whose weight reaches 0 on the way.
  void settle() {
    for (;;) {
      const Vector aim = free_weights();
      double stride = 1;
      std::optional<std::size_t> blocking;
      for (std::size_t i = 0; i < aim.size(); ++i) {
        const double weight = active_[i].weight;
        if (aim[i] >= 0 || weight >= stride * (weight - aim[i])) continue;
        stride = weight / (weight - aim[i]);
        blocking = i;
      }
      for (std::size_t i = 0; i < aim.size(); ++i) active_[i].weight += stride * (aim[i] - active_[i].weight);
      if (!blocking) return;
      drop(*blocking);
    }
  }

  Places support() const {
    const auto counts = [](const Active& column) { return column.weight > negligible * 100; };
    return mapped(filtered(active_, counts), [](const Active& column) { return column.place; });
  }

  std::size_t rows_;
  Budget& budget_;
  std::vector<Candidate> candidates_;
  std::vector<Active> active_;
  std::vector<Vector> basis_;  // Orthonormal, and of the span of the active columns.
};

void divide_by_gcd(Values& entries) {
  Integer factor = 0;
  for (const Integer& entry : entries) factor = gcd(factor, entry);
  if (factor <= 1) return;
  for (Integer& entry : entries) entry = floor_divide(entry, factor);
}

/// Gaussian elimination of all rows but the first. Each vector has a column's entries, and then the weights of its sum.
std::optional<Values> exact_weights(const std::vector<Column>& columns, std::size_t rows, Budget& budget) {
  std::vector<std::pair<std::size_t, Values>> pivots;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Values sum(rows + columns.size());
    for (const auto& [row, entry] : columns[i]) sum[row] = entry;
    sum[rows + i] = 1;
    for (const auto& [row, pivot] : pivots) {
      const Integer factor = sum[row];
      if (factor == 0) continue;
      budget.spend(work_per_exact_entry * sum.size());
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] = sum[k] * pivot[row] - pivot[k] * factor;
      divide_by_gcd(sum);
    }
    std::size_t row = 1;
    while (row < rows && sum[row] == 0) ++row;
    if (row < rows) {
      pivots.emplace_back(row, std::move(sum));
    } else if (sum[0] != 0) {
      const Values weights = mapped(Values(sum.begin() + static_cast<std::ptrdiff_t>(rows), sum.end()),
                                    [&](const Integer& weight) { return weight * -sum[0].sign(); });
      if (std::ranges::min(weights) >= 0) return weights;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Values> cancelling_weights(const std::vector<Column>& columns, std::size_t rows, Budget& budget) {
  const std::optional<Places> support = LeastSquares(columns, rows, budget).solve();
  if (!support) return std::nullopt;
  const std::optional<Values> exact =
      exact_weights(mapped(*support, [&](std::size_t place) { return columns[place]; }), rows, budget);
  if (!exact) return std::nullopt;
  Values weights(columns.size());
  for (std::size_t i = 0; i < support->size(); ++i) weights[(*support)[i]] = (*exact)[i];
  return weights;
}

}  // namespace gameproof::lean::polynomials
