#include "lean/ground/elimination.hpp"

#include <algorithm>
#include <tuple>

#include "core/vectors.hpp"
#include "lean/ground/simplex.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr std::ptrdiff_t most_added_rows = 6;
constexpr int widest_scatter = 4096;
constexpr Work work_per_row = 700;
constexpr Work work_per_glance = 25;

Parts negated(Parts parts) {
  for (auto& part : parts) part.second = -part.second;
  return parts;
}

Integer value_without(const Parts& parts, std::size_t left_out, const Values& values) {
  Integer total;
  for (const auto& [variable, coefficient] : parts) {
    if (variable != left_out) total += coefficient * values[variable];
  }
  return total;
}

/// How a variable stands in the rows that bound it from one side.
struct Side {
  std::ptrdiff_t rows = 0;
  bool has_multiples = false;

  void count(const Integer& coefficient) {
    ++rows;
    has_multiples = has_multiples || (coefficient != 1 && coefficient != -1);
  }
};

}  // namespace

Elimination::Elimination(const std::vector<Form>& rows, std::size_t variables, Removals allowed, Budget& budget)
    : budget_(budget), variables_(variables) {
  for (std::size_t i = 0; i < rows.size(); ++i) add(rows[i], {.input = i});
  while (!contradiction_ && !rows_.empty()) {
    budget_.spend(work_per_glance * (3 * rows_.size() + variables_));
    if (solve_an_equation()) continue;
    const std::optional<std::size_t> cheapest = cheapest_variable(allowed);
    if (!cheapest) {
      relax_the_rest();
      return;
    }
    const std::size_t variable = *cheapest;
    const std::vector<Row>& bounds = removals_.emplace_back(Removal{variable, take_rows_with(variable)}).rows;
    for (const Row& upper : bounds) {
      if (coefficient_of(upper.form.parts, variable) < 0) continue;
      for (const Row& lower : bounds) add_sum(upper, lower, variable);
    }
  }
}

void Elimination::add(Form form, Origin origin) {
  if (contradiction_ || (form.parts.empty() && form.constant <= 0)) return;
  budget_.spend(work_per_row);
  const Integer before = form.constant;
  origin.divisor = tighten(form);
  origin.is_rounded = form.constant * origin.divisor != before;
  origins_.push_back(std::move(origin));
  if (form.parts.empty()) {
    contradiction_ = origins_.size() - 1;
    return;
  }
  insert({std::move(form), origins_.size() - 1});
}

void Elimination::insert(Row row) {
  const bool is_upper = row.form.parts[0].second > 0;
  Bounds& bounds = rows_[is_upper ? std::move(row.form.parts) : negated(std::move(row.form.parts))];
  std::optional<Bound>& bound = is_upper ? bounds.upper : bounds.lower;
  if (bound && bound->constant >= row.form.constant) return;
  bound = {row.form.constant, row.origin};
  if (!bounds.upper || !bounds.lower) return;
  add({{}, bounds.upper->constant + bounds.lower->constant},
      {.sources = {{bounds.upper->origin, 1}, {bounds.lower->origin, 1}}});
}

/// If the variable has opposite signs in the two, so that it cancels.
void Elimination::add_sum(const Row& a, const Row& b, std::size_t variable) {
  const Integer in_a = coefficient_of(a.form.parts, variable);
  const Integer in_b = coefficient_of(b.form.parts, variable);
  if (in_a.sign() == in_b.sign()) return;
  add(combined(abs(in_b), a.form, abs(in_a), b.form), {.sources = {{a.origin, abs(in_b)}, {b.origin, abs(in_a)}}});
}

std::vector<Elimination::Row> Elimination::take_rows_with(std::size_t variable) {
  std::vector<Row> taken;
  for (auto entry = rows_.begin(); entry != rows_.end() && entry->first[0].first <= variable;) {
    const auto& [parts, bounds] = *entry;
    if (coefficient_of(parts, variable) == 0) {
      ++entry;
      continue;
    }
    if (bounds.upper) taken.push_back({{parts, bounds.upper->constant}, bounds.upper->origin});
    if (bounds.lower) taken.push_back({{negated(parts), bounds.lower->constant}, bounds.lower->origin});
    entry = rows_.erase(entry);
  }
  return taken;
}

/// Takes the least coefficient of all equations. Where that is not 1, a step of Euclid's algorithm lowers it.
bool Elimination::solve_an_equation() {
  std::optional<std::tuple<Integer, std::size_t>> least;
  std::size_t variable = 0;
  std::vector<Row> sides;
  for (const auto& [parts, bounds] : rows_) {
    if (!bounds.upper || !bounds.lower || bounds.upper->constant + bounds.lower->constant != 0) continue;
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      const std::tuple cost = {abs(part->second), parts.size()};
      if (least && *least <= cost) continue;
      least = cost;
      variable = part->first;
      sides = {{{parts, bounds.upper->constant}, bounds.upper->origin},
               {{negated(parts), bounds.lower->constant}, bounds.lower->origin}};
    }
  }
  if (!least) return false;
  if (std::get<0>(*least) != 1) {
    change_variable(variable, sides[0].form.parts);
    return true;
  }
  for (const Row& row : take_rows_with(variable)) {
    for (const Row& side : sides) add_sum(row, side, variable);
  }
  removals_.push_back({variable, std::move(sides)});
  return true;
}

void Elimination::change_variable(std::size_t variable, const Parts& equation) {
  const Integer pivot = coefficient_of(equation, variable);
  Form shift;
  for (const auto& [other, coefficient] : equation) {
    const Integer nearest = floor_divide(coefficient * 2 + abs(pivot), abs(pivot) * 2) * pivot.sign();
    if (other != variable && nearest != 0) shift.parts.emplace_back(other, nearest);
  }
  for (const Row& row : take_rows_with(variable)) {
    insert({combined(1, row.form, -coefficient_of(row.form.parts, variable), shift), row.origin});
  }
  removals_.push_back({variable, {}, std::move(shift.parts)});
}

/// One whose removal loses nothing over the integers, if there is one; and that adds the fewest rows.
std::optional<std::size_t> Elimination::cheapest_variable(Removals allowed) const {
  std::vector<Side> above(variables_);
  std::vector<Side> below(variables_);
  for (const auto& [parts, bounds] : rows_) {
    for (const auto& [variable, coefficient] : parts) {
      if (bounds.upper) (coefficient > 0 ? above : below)[variable].count(coefficient);
      if (bounds.lower) (coefficient > 0 ? below : above)[variable].count(coefficient);
    }
  }
  const auto cost_of = [&](std::size_t variable) {
    const Side& up = above[variable];
    const Side& down = below[variable];
    const std::ptrdiff_t added = up.rows * down.rows - up.rows - down.rows;
    const bool is_inexact = up.has_multiples && down.has_multiples;
    const bool is_barred =
        up.rows + down.rows == 0 || added > most_added_rows || (is_inexact && allowed == Removals::Exact);
    return std::tuple(is_barred, is_inexact, added);
  };
  std::size_t cheapest = 0;
  for (std::size_t variable = 1; variable < variables_; ++variable) {
    if (cost_of(variable) <= cost_of(cheapest)) cheapest = variable;
  }
  return std::get<0>(cost_of(cheapest)) ? std::nullopt : std::optional(cheapest);
}

void Elimination::relax_the_rest() {
  std::vector<Row> rest;
  for (const auto& [parts, bounds] : rows_) {
    if (bounds.upper) rest.push_back({{parts, bounds.upper->constant}, bounds.upper->origin});
    if (bounds.lower) rest.push_back({{negated(parts), bounds.lower->constant}, bounds.lower->origin});
  }
  Search search = search_by_simplex(mapped(rest, &Row::form), variables_, budget_);
  rest_ = std::move(search.values);
  split_ = std::move(search.split);
  for (auto removal = removals_.rbegin(); split_ && removal != removals_.rend(); ++removal) {
    split_ = combined(1, *split_, coefficient_of(split_->parts, removal->variable), {removal->shift});
  }
  if (search.contradiction.empty()) return;
  for (auto& source : search.contradiction) source.first = rest[source.first].origin;
  add({{}, 1}, {.sources = std::move(search.contradiction)});
}

std::optional<Values> Elimination::sample(std::minstd_rand& random) const {
  const auto scatter = [&] { return Integer(random() % widest_scatter); };
  Values values(variables_);
  std::ranges::generate(values, scatter);
  for (const auto& [variable, value] : rest_) values[variable] = value;
  for (std::size_t place = removals_.size(); place-- > 0;) {
    const Removal& removal = removals_[place];
    Integer& value = values[removal.variable];
    value -= value_without(removal.shift, removal.variable, values);
    std::optional<Integer> least;
    std::optional<Integer> greatest;
    for (const Row& row : removal.rows) {
      const Integer coefficient = coefficient_of(row.form.parts, removal.variable);
      const Integer rest = row.form.constant + value_without(row.form.parts, removal.variable, values);
      const Integer limit = coefficient > 0 ? floor_divide(-rest, coefficient) : ceil_divide(rest, -coefficient);
      if (coefficient > 0 && (!greatest || limit < *greatest)) greatest = limit;
      if (coefficient < 0 && (!least || limit > *least)) least = limit;
    }
    if (least && greatest) {
      if (*least > *greatest) return std::nullopt;
      value = *least + floor_remainder(scatter(), *greatest - *least + 1);
    } else if (least) {
      value = *least + scatter();
    } else if (greatest) {
      value = *greatest - scatter();
    }
  }
  return values;
}

}  // namespace gameproof::lean::ground
