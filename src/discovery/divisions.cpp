// Tries small linear terms in the givens as divisors. One serves if points with the same givens and the same remainders
// or quotients have the same label. What is left is then a simpler table, for the usual guessers.
#include "discovery/divisions.hpp"

#include <algorithm>
#include <optional>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_givens_with_all_factors = 2;
constexpr std::size_t most_givens_in_divisors = 4;
/// A division that joins fewer than one point in so many with another shows nothing.
constexpr std::size_t points_per_repeat = 16;
constexpr std::int64_t greatest_saltus = 4;

struct Divisor {
  LinearForm form;  // In the givens alone.
  std::int32_t constant = 0;
  std::int64_t total = 0;  // Over all the settings in the table.

  std::int64_t at(Point point) const { return value_of(form, point) + constant; }
};

/// What becomes of some axes.
struct Division {
  Op op = Op::Remainder;  // Or FloorDivide.
  std::vector<std::size_t> axes;
  std::optional<std::size_t> goal;  // A given that is counted up to: the dividend is then the distance to it.
  std::int32_t start = 0;           // Otherwise it is the distance from here.
  std::int64_t saltus = 0;          // So many times the quotient of the first axis are taken from each label.
};

/// The first point of each setting of the givens.
std::vector<Point> settings_of(const Dataset& data, std::size_t givens) {
  std::vector<Point> settings;
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Point setting = data.point(i).first(givens);
    if (settings.empty() || !std::ranges::equal(setting, settings.back())) settings.push_back(setting);
  }
  return settings;
}

std::vector<LinearForm> forms_in(std::size_t givens) {
  const std::vector<std::int32_t> factors =
      givens <= most_givens_with_all_factors ? std::vector{1, 2, 3, 4, -1} : std::vector{1, 2, -1};
  std::vector<LinearForm> forms = {LinearForm(givens, 0)};
  for (std::size_t axis = 0; axis < std::min(givens, most_givens_in_divisors); ++axis) {
    const std::size_t earlier = forms.size();
    for (const std::int32_t factor : factors) {
      for (std::size_t i = 0; i < earlier; ++i) {
        LinearForm longer = forms[i];
        longer[axis] = factor;
        forms.push_back(std::move(longer));
      }
    }
  }
  forms.erase(forms.begin());
  return forms;
}

/// Those that are positive at every setting, the smallest first.
std::vector<Divisor> divisors_for(const Dataset& data, std::size_t givens, Budget& budget) {
  const std::vector<Point> settings = settings_of(data, givens);
  std::vector<Divisor> divisors;
  for (const LinearForm& form : forms_in(givens)) {
    // One without a positive factor is positive only in a small table.
    if (std::ranges::max(form) <= 0) continue;
    for (const std::int32_t constant : {0, 1, -1, 2, -2, 3, 4}) {
      budget.spend(10 * settings.size());
      Divisor divisor = {form, constant};
      if (std::ranges::any_of(settings, [&](Point setting) { return divisor.at(setting) < 1; })) continue;
      for (const Point setting : settings) divisor.total += divisor.at(setting);
      divisors.push_back(std::move(divisor));
    }
  }
  std::ranges::stable_sort(divisors, {}, &Divisor::total);
  return divisors;
}

ExprPtr term_of(const Divisor& divisor, const Exprs& terms) {
  return plus(discovery::term_of(divisor.form, terms), divisor.constant);
}

class Divider {
 public:
  Divider(const View& view, Budget& budget) : view_(view), data_(view.data), budget_(budget) {
    std::size_t cells = 1;
    for (const Axis& axis : data_.axes) cells *= static_cast<std::size_t>(axis.last) + 1;
    budget.spend(2 * cells);
    cells_.resize(cells);
  }

  /// By the first of the divisors that serves.
  std::optional<View> divide(const Division& division, const std::vector<Divisor>& divisors) {
    for (const Divisor& divisor : divisors) {
      if (serves(division, divisor)) return view_for(division, divisor);
    }
    return std::nullopt;
  }

 private:
  struct Cell {
    std::size_t trial = 0;  // The last that reached it.
    Label label = no_position;
  };

  /// Sets image_. Null if that is outside the box.
  Cell* move_point(std::size_t i, const Division& division, const Divisor& divisor) {
    budget_.spend(20 + 5 * data_.dimension());
    const Point point = data_.point(i);
    const auto by = static_cast<std::int32_t>(divisor.at(point));
    image_.assign(point.begin(), point.end());
    for (const std::size_t axis : division.axes) {
      const std::int32_t dividend = division.goal ? point[*division.goal] - point[axis] : point[axis] - division.start;
      if (dividend < 0) return nullptr;
      image_[axis] = division.op == Op::Remainder ? dividend % by : dividend / by;
    }
    if (!is_within(image_, data_.axes)) return nullptr;
    std::size_t cell = 0;
    for (std::size_t axis = 0; axis < image_.size(); ++axis) {
      cell = cell * static_cast<std::size_t>(data_.axes[axis].last + 1) + static_cast<std::size_t>(image_[axis]);
    }
    return &cells_[cell];
  }

  bool serves(const Division& division, const Divisor& divisor) {
    ++trial_;
    std::size_t repeats = 0;
    for (std::size_t i = 0; i < data_.size(); ++i) {
      Cell* cell = move_point(i, division, divisor);
      Label label = data_.labels[i];
      if (division.saltus != 0)
        label -= division.saltus * (data_.point(i)[division.axes[0]] / divisor.at(data_.point(i)));
      if (cell == nullptr || (cell->trial == trial_ && cell->label != label)) return false;
      repeats += cell->trial == trial_ ? 1 : 0;
      *cell = {trial_, label};
    }
    return repeats * points_per_repeat >= data_.size();
  }

  /// Requires that serves() has just filled the cells. Its points are in lexicographic order, as the guessers expect.
  View view_for(const Division& division, const Divisor& divisor) const {
    Sample table = {.variables = data_.variables, .axes = data_.axes};
    for (const Cell& cell : cells_) table.labels.push_back(cell.trial == trial_ ? cell.label : no_position);
    View divided = {dataset_of(table, table.axes, budget_), view_.terms};
    for (const std::size_t axis : division.axes) {
      const ExprPtr& term = view_.terms[axis];
      const ExprPtr dividend = division.goal ? minus(view_.terms[*division.goal], term) : plus(term, -division.start);
      divided.terms[axis] = make(division.op, {dividend, term_of(divisor, view_.terms)});
    }
    return divided;
  }

  const View& view_;
  const Dataset& data_;
  Budget& budget_;
  std::vector<Cell> cells_;
  std::size_t trial_ = 0;
  std::vector<std::int32_t> image_;
};

/// All the unbounded coordinates together, also from their least value; each alone; and the distance from each to a
/// given.
std::vector<Division> remainders_to_try(const Dataset& data, const std::vector<std::size_t>& axes, std::size_t givens) {
  std::vector<Division> divisions = {{Op::Remainder, axes}};
  if (const std::int32_t least = data.least(axes[0]); least > 0) divisions.push_back({.axes = axes, .start = least});
  for (const std::size_t axis : axes) {
    if (axes.size() > 1) divisions.push_back({Op::Remainder, {axis}});
    for (std::size_t goal = 0; goal < givens; ++goal) divisions.push_back({Op::Remainder, {axis}, goal});
  }
  return divisions;
}

/// Runs of equal labels whose length is a given show in `floor(x / given) % 2`.
View with_parity_of_quotient(const View& view, std::size_t axis, const Divisor& divisor, Budget& budget) {
  View wider = {{.variables = view.data.variables, .axes = view.data.axes}, view.terms};
  wider.data.variables.push_back(make_variable(view.terms.size(), "parity"));
  wider.data.axes.push_back({.last = 1, .is_open = false});
  wider.terms.push_back(modulo(make(Op::FloorDivide, {view.terms[axis], term_of(divisor, view.terms)}), 2));
  for (std::size_t i = 0; i < view.data.size(); ++i) {
    budget.spend(60);
    const Point point = view.data.point(i);
    std::vector<std::int32_t> longer(point.begin(), point.end());
    longer.push_back(static_cast<std::int32_t>(point[axis] / divisor.at(point) % 2));
    wider.data.add(longer, view.data.labels[i]);
  }
  return wider;
}

bool is_one_given(const Divisor& divisor) {
  const auto zeros = static_cast<std::size_t>(std::ranges::count(divisor.form, 0));
  return divisor.constant == 0 && zeros + 1 == divisor.form.size() && std::ranges::max(divisor.form) == 1;
}

}  // namespace

ExprPtr tidied(const ExprPtr& guess, std::size_t givens) {
  if (givens == 0 || guess->args.empty()) return guess;
  Exprs args = mapped(guess->args, [&](const ExprPtr& arg) { return tidied(arg, givens); });
  const auto has_coordinate = [&](const ExprPtr& side) {
    return contains(*side, [&](const Expr& node) { return node.op == Op::Variable && node.index >= givens; });
  };
  if (is_comparison(guess->op) && !has_coordinate(args[0]) && has_coordinate(args[1])) {
    return make(mirrored(guess->op), {args[1], args[0]});
  }
  const bool is_parity = guess->op == Op::Even || guess->op == Op::Odd;
  if (is_parity && args[0]->op == Op::Remainder && args[0]->args[1]->value == 2) args = {args[0]->args[0]};
  return with_arguments(*guess, std::move(args));
}

std::optional<Growth> divided_growth(const Dataset& data, std::size_t givens, Budget& budget) {
  const std::vector<std::size_t> axes = filtered(data.open_axes(), [&](std::size_t axis) { return axis >= givens; });
  if (givens == 0 || axes.size() != 1 || data.size() == 0) return std::nullopt;
  const std::vector<Divisor> divisors = divisors_for(data, givens, budget);
  const View whole = {data, data.variables};
  Divider divider(whole, budget);
  for (std::int64_t saltus = 1; saltus <= greatest_saltus; ++saltus) {
    std::optional<View> rest = divider.divide({.axes = axes, .saltus = saltus}, divisors);
    if (!rest) continue;
    const ExprPtr quotient = make(Op::FloorDivide, rest->terms[axes[0]]->args);
    return Growth{times(saltus, quotient), std::move(*rest)};
  }
  return std::nullopt;
}

std::vector<View> divided_views(const Dataset& data, std::size_t givens, Budget& budget) {
  const std::vector<std::size_t> axes = filtered(data.open_axes(), [&](std::size_t axis) { return axis >= givens; });
  if (givens == 0 || axes.empty() || data.size() == 0) return {};
  const std::vector<Divisor> rising = divisors_for(data, givens, budget);
  const std::vector<Divisor> falling(rising.rbegin(), rising.rend());
  const View whole = {data, data.variables};

  std::vector<View> remainders;
  Divider divider(whole, budget);
  for (const Division& division : remainders_to_try(data, axes, givens)) {
    if (division.axes != axes && !division.goal && !remainders.empty()) continue;
    if (std::optional<View> view = divider.divide(division, rising)) remainders.push_back(std::move(*view));
  }

  std::vector<View> views = remainders;
  for (const View& view : concatenated({whole}, remainders)) {
    std::optional<View> quotients = Divider(view, budget).divide({Op::FloorDivide, axes}, falling);
    if (quotients) views.push_back(std::move(*quotients));
  }
  if (remainders.empty() || axes.size() > 1) return views;
  for (const Divisor& divisor : filtered(rising, is_one_given)) {
    views.push_back(with_parity_of_quotient(remainders[0], axes[0], divisor, budget));
  }
  return views;
}

}  // namespace gameproof::discovery
