#include "differential/points.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/vectors.hpp"
#include "differential/random.hpp"

namespace gameproof::differential {
namespace {

constexpr std::size_t most_far_numbers = 4;
constexpr std::size_t most_pinned_points = 6;
constexpr std::size_t most_settings = 3;
constexpr int largest_radius = 12;
constexpr double largest_box = 700;
constexpr int longest_list = 400;
constexpr int random_points = 16;
constexpr long steps_for_settings = 20'000;
constexpr std::size_t most_neighbourhoods = 3;
constexpr int neighbourhood_radius = 6;
constexpr std::size_t points_under_far_setting = 60;

using Scope = std::vector<Variable>;

Values values_within(const Variable& variable, int radius) {
  Values numbers;
  for (int number = variable.is_signed ? -radius : 0; number <= radius; ++number) numbers.emplace_back(number);
  if (!variable.is_list) return numbers;
  Values lists;
  for (int length = 0; length <= radius; ++length) {
    for (Values& members : box(Scope(length, {"x", variable.is_signed}), radius)) {
      lists.push_back(packed(std::move(members)));
    }
  }
  return lists;
}

double box_size(const Scope& variables, int radius) {
  double size = 1;
  for (const Variable& variable : variables) {
    const double numbers = variable.is_signed ? 2 * radius + 1 : radius + 1;
    size *= variable.is_list ? (std::pow(numbers, radius + 1) - 1) / (numbers - 1) : numbers;
  }
  return size;
}

/// The numbers in the text, with their signs, in order.
void collect_numbers(const Expr& expr, Values& numbers) {
  if (expr.op == Op::Number) return numbers.push_back(expr.value);
  if (expr.op == Op::Negate && expr.args[0]->op == Op::Number) return numbers.push_back(-expr.args[0]->value);
  const bool is_power = expr.op == Op::Power && expr.args[0]->value > 1 && expr.args[1]->value > 1;
  if (is_power && expr.args[1]->value < 100) numbers.push_back(power(expr.args[0]->value, expr.args[1]->value));
  for (const ExprPtr& arg : expr.args) collect_numbers(*arg, numbers);
}

Values numbers_around(const Module& module, Declaration declaration) {
  Exprs roots = expressions(module, declaration);
  for (const Declaration used : dependencies(module, roots)) {
    for (ExprPtr& expr : expressions(module, used)) roots.push_back(std::move(expr));
  }
  Values numbers;
  for (const ExprPtr& root : roots) collect_numbers(*root, numbers);
  return numbers;
}

Values far_numbers(const Values& numbers, bool are_for_lists) {
  Values centres;
  for (const Integer& number : numbers) {
    const bool is_new = abs(number) > 9 && std::ranges::count(centres, abs(number)) == 0;
    if (is_new && centres.size() < most_far_numbers) centres.push_back(abs(number));
  }
  Values values;
  for (const Integer& centre : centres) {
    values.insert(values.end(), {centre, centre + 1});
    if (!are_for_lists) values.insert(values.end(), {centre - 1, centre + 2});
  }
  if (!are_for_lists) values.insert(values.end(), {power(2, 32), power(2, 62) + 1});
  values.insert(values.end(), {power(2, 63) - 1, power(2, 64)});
  return values;
}

/// Short lists that hold the number, and lists of that length that hold little.
Values lists_around(const Integer& n) {
  std::vector<Values> lists = {{n}, {-n}, {n, n}, {0, n}, {n, 1}, {1, n, 1}, {n, n, n}, {n - 1, 1}, {n, n + 1, 1}};
  if (n <= longest_list) {
    for (const auto& [first, middle, last] :
         {std::array{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 2}}) {
      Values& members = lists.emplace_back(n.small(), middle);
      members.front() = first;
      members.back() = last;
    }
  }
  if (n <= longest_list) {
    Values& rising = lists.emplace_back();
    while (rising.size() < n) rising.emplace_back(rising.size());
  }
  Values boxed;
  for (Values& members : lists) boxed.push_back(packed(std::move(members)));
  return boxed;
}

Integer random_value(const Variable& variable, int radius, Random& random) {
  const int least = variable.is_signed ? -radius : 0;
  if (!variable.is_list) return random.between(least, radius);
  Values members(random.between(0, std::min(radius + 4, 8)));
  for (Integer& member : members) member = random.between(least, radius);
  return packed(std::move(members));
}

/// Tuples with `far` in one place, and in all.
void add_points_with(const Integer& far, const Scope& variables, Random& random, std::set<Values>& points) {
  if (!has_list(variables)) points.emplace(variables.size(), far);
  for (std::size_t place = 0; place < variables.size(); ++place) {
    Values point;
    for (const Variable& variable : variables) point.push_back(random_value({"", false, variable.is_list}, 2, random));
    for (const Integer& value : variables[place].is_list ? lists_around(far) : Values{far, -far}) {
      point[place] = value;
      points.insert(point);
    }
  }
}

std::vector<Values> points_around(const Values& numbers, const Scope& variables) {
  const std::size_t size = variables.size();
  std::set<Values> points;
  Random random(size);
  const bool has_lists = has_list(variables);
  for (std::size_t i = 0; !has_lists && i < most_pinned_points && i + size <= numbers.size(); ++i) {
    points.emplace(numbers.data() + i, numbers.data() + i + size);  // As in `x == 5 and y == 7`.
  }
  for (const Integer& far : far_numbers(numbers, has_lists)) {
    add_points_with(far, variables, random, points);
    Values rising;
    for (const Variable& variable : variables) {
      const Integer next = far + rising.size();
      rising.push_back(variable.is_list ? packed({next}) : next);
    }
    points.insert(rising);
  }
  for (int i = 0; has_lists && i < random_points; ++i) {
    const int radius = random.pick({1, 2, 3, 5, 12});
    Values point;
    for (const Variable& variable : variables) point.push_back(random_value(variable, radius, random));
    points.insert(point);
  }
  std::vector<Values> allowed(points.begin(), points.end());
  std::erase_if(allowed, [&](const Values& point) { return !fits(point, variables); });
  return allowed;
}

void keep_admitted(std::vector<Values>& settings, Naive& naive, const std::vector<DefinitionId>& givens) {
  naive.allow(steps_for_settings);
  std::erase_if(settings, [&](const Values& setting) {
    try {
      return !naive.admits(givens, setting);
    } catch (const Naive::GivesUp&) {
      return true;
    }
  });
}

/// The greatest numbers that the declaration and its rules mention, but only one of any that lie close together.
Values far_centres(const Module& module, Declaration declaration) {
  Values numbers = numbers_around(module, declaration);
  std::ranges::sort(numbers, std::greater());
  Values centres;
  for (const Integer& number : numbers) {
    const bool is_apart = centres.empty() || centres.back() - number > 2;
    if (number > largest_tabled && is_apart && centres.size() < most_neighbourhoods) centres.push_back(number);
  }
  return centres;
}

/// Tuples with one integer near the centre, and the others 0 or 1.
std::vector<Values> points_near(const Integer& centre, int radius, const Scope& variables) {
  std::vector<Values> points;
  for (std::size_t place = variables.size(); place-- > 0;) {
    if (variables[place].is_list) continue;
    Scope others = variables;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
    if (box_size(others, 1) > largest_radius) continue;
    for (int offset = -radius; offset <= radius; ++offset) {
      for (Values& point : box(others, 1)) {
        point.insert(point.begin() + static_cast<std::ptrdiff_t>(place), centre + offset);
        points.push_back(std::move(point));
      }
    }
  }
  return points;
}

}  // namespace

int radius_for(std::size_t coordinates) {
  constexpr int radii[] = {0, 70, 8, 3, 2};
  return coordinates < std::size(radii) ? radii[coordinates] : 1;
}

std::vector<Values> small_positions(const Module& module, Naive& naive, const Game& game) {
  const bool has_players = !game.players.empty();
  const Scope own(game.variables.begin() + std::ssize(game.givens) + (has_players ? 1 : 0), game.variables.end());
  std::vector<Values> points = has_list(own) ? small_points(own, 350) : box(own, radius_for(own.size()));
  if (has_players) points = under_each({{0}, {1}}, points);
  return under_each(small_settings(module, naive, game.givens), points);
}

std::vector<Values> far_neighbourhoods(const Module& module, Naive& naive, Declaration declaration) {
  const Head& head = module.head(declaration);
  const auto own_begin = head.variables.begin() + std::ssize(head.givens);
  const Scope own(own_begin, head.variables.end());
  std::vector<Values> near_settings = small_settings(module, naive, head.givens);
  near_settings.resize(std::min<std::size_t>(near_settings.size(), 1));
  std::vector<Values> points;
  for (const Integer& centre : far_centres(module, declaration)) {
    std::vector<Values> far_settings = points_near(centre, 0, {head.variables.begin(), own_begin});
    keep_admitted(far_settings, naive, head.givens);
    points = concatenated(points, under_each(far_settings, small_points(own, points_under_far_setting)));
    points = concatenated(points, under_each(near_settings, points_near(centre, neighbourhood_radius, own)));
  }
  return points;
}

std::vector<Values> box(const std::vector<Variable>& variables, int radius) {
  std::vector<Values> tuples = {{}};
  for (const Variable& variable : variables) {
    std::vector<Values> longer;
    const Values values = values_within(variable, radius);
    for (const Values& tuple : tuples) {
      for (const Integer& value : values) longer.emplace_back(tuple).push_back(value);
    }
    tuples = std::move(longer);
  }
  std::ranges::sort(tuples, comes_before);
  return tuples;
}

std::vector<Values> small_points(const std::vector<Variable>& variables, std::size_t most) {
  if (box_size(variables, 1) > largest_box) return {};
  int radius = box_size(variables, 2) > largest_box ? 1 : 2;
  while (radius < largest_radius && box_size(variables, radius + 1) <= static_cast<double>(most)) ++radius;
  return box(variables, radius);
}

std::vector<Values> small_settings(const Module& module, Naive& naive, const std::vector<DefinitionId>& givens) {
  Scope ranges;
  for (const DefinitionId given : givens) ranges.push_back(module.definitions[given].given.value().range);
  std::vector<Values> all = ranges.size() == 1 && !ranges[0].is_list ? box(ranges, 5) : small_points(ranges, 130);
  keep_admitted(all, naive, givens);
  if (all.size() <= most_settings) return all;
  return {all[0], all[all.size() / 6 + 1], all[all.size() / 2 + 1]};
}

std::vector<Values> under_each(const std::vector<Values>& settings, const std::vector<Values>& points) {
  std::vector<Values> all;
  for (const Values& point : points) {
    for (const Values& setting : settings) {
      all.push_back(setting);
      all.back().insert(all.back().end(), point.begin(), point.end());
    }
  }
  return all;
}

std::vector<Values> far_points(const Module& module, Naive& naive, Declaration declaration) {
  const Head& head = module.head(declaration);
  const auto own_begin = head.variables.begin() + std::ssize(head.givens);
  const Scope own(own_begin, head.variables.end());
  const Values numbers = numbers_around(module, declaration);

  std::vector<Values> near_settings = small_settings(module, naive, head.givens);
  if (near_settings.size() > 1) near_settings = {near_settings[1]};
  std::vector<Values> points = under_each(near_settings, points_around(numbers, own));
  if (!head.givens.empty()) {
    std::vector<Values> far_settings = points_around(numbers, {head.variables.begin(), own_begin});
    keep_admitted(far_settings, naive, head.givens);
    std::vector<Values> few = small_points(own, 1);
    few.resize(std::min<std::size_t>(few.size(), 3));
    for (Values& point : under_each(far_settings, few)) points.push_back(std::move(point));
    for (Values& point : points_around(numbers, head.variables)) points.push_back(std::move(point));
  }
  std::ranges::sort(points, comes_before);
  return points;
}

}  // namespace gameproof::differential
