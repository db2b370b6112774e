// Each end of the runs is a null vector of the monomials. The number of the run is then solved for with `isqrt` rather
// than left to an `exists`: a winning move is a term in that number, and huge positions are evaluated at once.
#include "discovery/bands.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/polynomials.hpp"
#include "discovery/sets.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_axes = 3;
constexpr std::size_t most_points_to_fit = 48;

/// One end of a run, and how many runs come before it in its line.
struct End {
  std::uint32_t point = 0;
  std::int32_t run = 0;
};

struct Ends {
  std::vector<End> first;
  std::vector<End> last;
};

/// The first run of each line is left out, since the edge may have cut it.
Ends ends_of_runs(const Dataset& data, std::size_t axis, Budget& budget) {
  struct Line {
    std::optional<std::uint32_t> member;  // The point before, if it is in the set.
    std::int32_t run = -1;
  };
  budget.spend(15 * data.size());
  std::vector<Line> lines;
  Ends ends;
  for (std::uint32_t i = 0; i < data.size(); ++i) {
    std::size_t place = 0;
    for (std::size_t other = 0; other < data.dimension(); ++other) {
      if (other != axis) place = place * (data.axes[other].last + 1) + data.point(i)[other];
    }
    if (place >= lines.size()) lines.resize(place + 1);
    auto& [member, run] = lines[place];
    const bool is_member = data.labels[i] == 1;
    if (is_member && !member && ++run > 0) ends.first.push_back({i, run});
    if (!is_member && member && run > 0) ends.last.push_back({*member, run});
    member = is_member ? std::optional(i) : std::nullopt;
  }
  return ends;
}

/// scale * n == j * (curvature * j + slope) + start, where the last two are polynomials in the other coordinates.
struct Edge {
  std::int64_t scale = 1;
  std::int64_t curvature = 0;
  Polynomial slope;
  Polynomial start;

  friend bool operator==(const Edge&, const Edge&) = default;
};

std::optional<Edge> edge_through(const std::vector<End>& ends, const Dataset& data, std::size_t axis, Budget& budget) {
  Indices far;
  Indices inner;
  for (auto k = static_cast<std::uint32_t>(ends.size()); k-- > 0;)
    (data.is_far(ends[k].point) ? far : inner).push_back(k);
  far = spread(far, most_points_to_fit);
  const std::vector<Monomial> terms = monomials(data.dimension(), 0);
  const auto row_at = [&](std::uint32_t k) {
    const Point point = data.point(ends[k].point);
    std::vector<std::int32_t> with_run(point.begin(), point.end());
    with_run[axis] = ends[k].run;
    return concatenated(row_of(terms, with_run), {point[axis]});
  };
  const std::vector<Row> rows = mapped(concatenated(far, spread(inner, most_points_to_fit)), row_at);
  const std::optional<LinearForm> coefficients = far.empty() ? std::nullopt : null_vector(rows, far.size(), budget);
  if (!coefficients || coefficients->back() == 0) return std::nullopt;
  Edge edge{.scale = coefficients->back()};
  for (const auto& [monomial, factor] : polynomial_of(*coefficients, terms)) {
    Monomial others = monomial;
    const std::size_t degree = std::erase(others, axis);
    (degree == 0 ? edge.start[others] : degree == 1 ? edge.slope[others] : edge.curvature) = -factor;
  }
  return edge;
}

/// The same edge, where the runs are numbered so that j stands for the old j + shift.
Edge renumbered(Edge edge, std::int64_t shift) {
  edge.start[{}] += edge.curvature * shift * shift;
  for (const auto& [monomial, factor] : edge.slope) edge.start[monomial] += factor * shift;
  edge.slope[{}] += 2 * edge.curvature * shift;
  return edge;
}

/// scale * n - start.
Polynomial distance_from_start(const Edge& edge, std::size_t axis) {
  Polynomial distance = {{{axis}, edge.scale}};
  for (const auto& [monomial, factor] : edge.start) distance[monomial] = -factor;
  return distance;
}

/// The greatest j for which the edge is at n or before, by the quadratic formula.
ExprPtr last_run(const Edge& edge, std::size_t axis, const Exprs& variables) {
  Polynomial discriminant = distance_from_start(edge, axis);
  if (edge.curvature == 0) {
    return make(Op::FloorDivide, {term_of(discriminant, variables), term_of(edge.slope, variables)});
  }
  const bool is_even = std::ranges::all_of(edge.slope, [](const auto& term) { return term.second % 2 == 0; });
  const std::int64_t common = is_even ? 2 : 1;
  for (auto& term : discriminant) term.second *= 4 * edge.curvature / (common * common);
  std::vector<std::pair<std::int64_t, ExprPtr>> multiples;
  std::int64_t constant = 0;
  for (const auto& [monomial, factor] : edge.slope) {
    for (const auto& [other, other_factor] : edge.slope) {
      Monomial product = concatenated(monomial, other);
      std::ranges::sort(product);
      discriminant[product] += factor * other_factor / (common * common);
    }
    if (monomial.empty()) constant = -factor / common;
    if (!monomial.empty()) multiples.emplace_back(-factor / common, variables[monomial[0]]);
  }
  multiples.emplace(multiples.begin(), 1, make(Op::Isqrt, {term_of(discriminant, variables)}));
  return divided(combination(multiples, constant), 2 * edge.curvature / common);
}

/// `n op` the edge of this run.
ExprPtr compared_with(Op op, const Edge& edge, const ExprPtr& run, std::size_t axis, Exprs variables) {
  const ExprPtr left = times(edge.scale, variables[axis]);
  variables[axis] = run;
  Polynomial step = edge.slope;
  step[{axis}] = edge.curvature;
  const ExprPtr factor = term_of(step, variables);
  variables[axis] = same(*factor, *run) ? squared(run) : make(Op::Multiply, {run, factor});
  Polynomial right = edge.start;
  right[{axis}] = 1;
  return make(op, {left, term_of(right, variables)});
}

/// Edges in a fixed arithmetic progression are periodic, and left to the linear guesser.
bool is_nonlinear(const Edge& edge) {
  const auto has_coordinate = [](const auto& term) { return !term.first.empty(); };
  return edge.curvature > 0 || (edge.curvature == 0 && std::ranges::any_of(edge.slope, has_coordinate));
}

ExprPtr bands_along(std::size_t axis, const Dataset& data, Budget& budget) {
  const Ends ends = ends_of_runs(data, axis, budget);
  const std::optional<Edge> first = edge_through(ends.first, data, axis, budget);
  if (!first || !is_nonlinear(*first)) return nullptr;
  const std::optional<Edge> last = edge_through(ends.last, data, axis, budget);
  if (!last) return nullptr;

  const Op op = *first == *last ? Op::Equal : Op::LessEqual;
  const auto within_run = [&](std::int64_t shift) {
    const ExprPtr run = last_run(renumbered(*first, shift), axis, data.variables);
    return compared_with(op, renumbered(*last, shift), run, axis, data.variables);
  };
  const ExprPtr within = shortest({within_run(0), within_run(-1), within_run(-2), within_run(1)});
  const ExprPtr has_begun = comparison(Op::GreaterEqual, distance_from_start(*first, axis), 0, data.variables);
  budget.spend(work_of(*has_begun) * data.size());
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (value_of(*has_begun, data.point(i)) == 0) return corrected(all_of({has_begun, within}), data, budget);
  }
  return corrected(within, data, budget);
}

}  // namespace

ExprPtr guess_bands(const Dataset& data, Budget& budget) {
  if (data.dimension() > most_axes) return nullptr;
  return shortest(mapped(data.open_axes(), [&](std::size_t axis) { return bands_along(axis, data, budget); }));
}

}  // namespace gameproof::discovery
