// Sequential covering. Linear terms are fitted at a few points that no piece covers yet, and the one that is right at
// most such points is the next piece. Then each piece's region is guessed as a set, which is free wherever an earlier
// piece is right too.
#include "discovery/pieces.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>

#include "core/vectors.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/values.hpp"
#include "discovery/word_evaluation.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_pieces = 12;
constexpr std::size_t seeds_per_piece = 16;
constexpr std::size_t points_per_trial = 192;
constexpr std::size_t fewest_inner_points = 4;
constexpr std::int32_t longest_step = 6;
constexpr std::int64_t steepest_slope = 1 << 20;
constexpr std::size_t most_axes_with_unit_forms = 4;

/// floor((form + constant) / divisor).
struct Piece {
  LinearForm form;
  std::int64_t constant = 0;
  std::int64_t divisor = 1;

  Label at(Point point) const { return evaluator::round_down(value_of(form, point) + constant, divisor); }
  std::int64_t intricacy() const {
    constexpr std::int64_t divisor_weight = 4;
    constexpr std::int64_t factor_weight = 2;
    std::int64_t total = divisor_weight * (divisor - 1) + (constant != 0 ? 1 : 0);
    for (const std::int32_t factor : form) total += factor_weight * std::min(std::abs(factor), 2);
    return total;
  }
  ExprPtr term(const Exprs& variables) const {
    std::vector<std::pair<std::int64_t, ExprPtr>> multiples;
    for (std::size_t i = 0; i < form.size(); ++i) multiples.emplace_back(form[i], variables[i]);
    return divided(combination(multiples, constant), divisor);
  }
  friend auto operator<=>(const Piece&, const Piece&) = default;
};

class Cover {
 public:
  Cover(const Dataset& data, Budget& budget) : data_(data), budget_(budget), grid_{.axes = data.axes} {
    strides_ = grid_.strides();
    grid_.labels.assign(strides_[0] * static_cast<std::size_t>(data.axes[0].last + 1), no_position);
    budget.spend(10 * data.size() + grid_.labels.size());
    for (std::size_t i = 0; i < data.size(); ++i) grid_.labels[cell_of(data.point(i))] = data.labels[i];
  }

  /// The widest first. They cover all but a few inner points; none if that takes too many.
  std::vector<Piece> run() {
    Indices open(data_.size());
    std::iota(open.begin(), open.end(), 0);
    const bool is_finite = data_.open_axes().empty();
    std::vector<Piece> pieces;
    while (!open.empty()) {
      budget_.spend(20 * open.size());
      const Indices needed = filtered(open, [&](std::uint32_t i) { return is_finite || data_.is_far(i); });
      if (pieces.size() == most_pieces) return needed.empty() ? pieces : std::vector<Piece>();
      const Piece piece = best_piece(needed.empty() ? open : needed);
      const std::size_t covered = std::erase_if(open, [&](std::uint32_t i) { return is_right(piece, i); });
      if (needed.empty() && covered < fewest_inner_points) break;
      if (covered * most_pieces < needed.size()) return {};
      pieces.push_back(piece);
    }
    return pieces;
  }

 private:
  bool is_right(const Piece& piece, std::uint32_t i) const { return piece.at(data_.point(i)) == data_.labels[i]; }

  std::size_t cell_of(Point point) const {
    std::size_t cell = 0;
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      cell += strides_[axis] * static_cast<std::size_t>(point[axis]);
    return cell;
  }

  Piece best_piece(const Indices& points) {
    std::set<Piece> candidates;
    for (const std::uint32_t seed : spread(points, seeds_per_piece)) add_candidates(seed, candidates);
    const Indices trial = spread(points, points_per_trial);
    Piece best;
    std::pair<std::int64_t, std::int64_t> best_merit = {-1, 0};
    for (const Piece& piece : candidates) {
      budget_.spend(500 + 10 * trial.size());
      const std::int64_t hits = std::ranges::count_if(trial, [&](std::uint32_t i) { return is_right(piece, i); });
      const std::pair<std::int64_t, std::int64_t> merit = {hits, -piece.intricacy()};
      if (merit <= best_merit) continue;
      best_merit = merit;
      best = piece;
    }
    return best;
  }

  void add_candidates(std::uint32_t seed, std::set<Piece>& candidates) const {
    const auto add = [&](LinearForm form, std::int32_t divisor) {
      const std::int32_t common = std::accumulate(form.begin(), form.end(), divisor, std::gcd<int, int>);
      for (std::int32_t& factor : form) factor /= common;
      divisor /= common;
      const std::int64_t least = divisor * data_.labels[seed] - value_of(form, data_.point(seed));
      for (std::int64_t shift = 0; shift < divisor; ++shift) candidates.insert({form, least + shift, divisor});
    };
    add(LinearForm(data_.dimension(), 0), 1);
    for (std::int32_t step = 1; step <= longest_step; ++step) {
      for (const std::int32_t sign : {1, -1}) add(rises_from(seed, sign * step), step);
    }
    // A piece on a line, such as the diagonal, has no neighbours along the axes.
    if (data_.dimension() > most_axes_with_unit_forms) return;
    for (const LinearForm& form : unit_forms(data_.dimension(), data_.open_axes())) {
      add(form, 1);
      add(form, 2);
      add(mapped(form, [](std::int32_t factor) { return 2 * factor; }), 1);
    }
  }

  /// How much the label rises over `step` along each axis, looking forwards or back; 0 where that is not known.
  LinearForm rises_from(std::uint32_t seed, std::int32_t step) const {
    const Point point = data_.point(seed);
    LinearForm rises(point.size(), 0);
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      std::vector<std::int32_t> neighbour(point.begin(), point.end());
      neighbour[axis] += step;
      if (neighbour[axis] < 0 || neighbour[axis] > data_.axes[axis].last) continue;
      const Label label = grid_.labels[cell_of(neighbour)];
      if (label == no_position || std::abs(label - data_.labels[seed]) > steepest_slope) continue;
      rises[axis] = static_cast<std::int32_t>(step > 0 ? label - data_.labels[seed] : data_.labels[seed] - label);
    }
    return rises;
  }

  const Dataset& data_;
  Budget& budget_;
  Sample grid_;
  std::vector<std::size_t> strides_;
};

/// `min` or `max` where that says the same, since a person would write it so.
ExprPtr extremum_of(std::vector<Piece> pieces, const Dataset& data, Budget& budget) {
  if (pieces.size() < 2) return nullptr;
  std::ranges::sort(pieces, std::greater<>());  // Earlier variables first.
  const Exprs terms = mapped(pieces, [&](const Piece& piece) { return piece.term(data.variables); });
  return shortest(
      {with_exceptions(make(Op::Min, terms), data, budget), with_exceptions(make(Op::Max, terms), data, budget)});
}

/// Each piece is tested before the wider ones, so its region is free at the points of those that were tested before it.
ExprPtr by_regions(const std::vector<Piece>& pieces, const Dataset& data, Budget& budget) {
  std::vector<std::pair<ExprPtr, ExprPtr>> cases;
  Dataset rest = data;
  for (std::size_t count = pieces.size(); count-- > 1;) {
    budget.spend((100 + 10 * count) * rest.size());
    const Dataset region = rest.relabelled([&](std::size_t i) -> Label {
      const auto is_right = [&](const Piece& piece) { return piece.at(rest.point(i)) == rest.labels[i]; };
      const bool has_wider = std::any_of(pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(count), is_right);
      if (is_right(pieces[count]) == has_wider) return no_position;
      return has_wider ? 0 : 1;
    });
    const Exprs sets = guess_set(region, budget);
    if (sets.empty()) return nullptr;
    cases.emplace_back(sets[0], pieces[count].term(data.variables));
    budget.spend(work_of(*sets[0]) * rest.size());
    rest = rest.relabelled(
        [&](std::size_t i) { return value_of(*sets[0], rest.point(i)) == 1 ? no_position : rest.labels[i]; });
  }
  ExprPtr term = pieces[0].term(data.variables);
  for (std::size_t i = cases.size(); i-- > 0;) term = choice(cases[i].first, cases[i].second, term);
  return with_exceptions(term, data, budget);
}

}  // namespace

ExprPtr guess_pieces(const Dataset& data, Budget& budget) {
  const std::vector<Piece> pieces = Cover(data, budget).run();
  if (pieces.empty()) return nullptr;
  if (ExprPtr extremum = extremum_of(pieces, data, budget)) return extremum;
  return by_regions(pieces, data, budget);
}

}  // namespace gameproof::discovery
