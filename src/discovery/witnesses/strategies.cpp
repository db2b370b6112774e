#include "discovery/witnesses/strategies.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "core/vectors.hpp"
#include "discovery/witnesses/claimed_values.hpp"
#include "discovery/witnesses/cover.hpp"
#include "discovery/witnesses/progressions.hpp"
#include "discovery/witnesses/seeds.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t points_for_progressions = 5000;
constexpr std::size_t points_for_symmetry = 60;
constexpr std::size_t options_for_symmetry = 1000;
constexpr std::size_t points_for_an_image = 16;
constexpr std::int64_t sizes_of_fresh_points[] = {40, 70, 130, 500};
constexpr std::size_t fresh_points_of_a_size = 1500;
constexpr std::size_t most_fresh_gaps = 60;
constexpr std::size_t draws_near_a_point = 50;
constexpr std::size_t most_exchanged_variables = 4;
constexpr std::size_t most_moves_with_images = 4;
constexpr Work work_for_points = 150 * work_per_millisecond;

/// A point is the claim's variables, and then the Grundy value to reach, if there is one.
class MoveDemand final : public Demand {
 public:
  MoveDemand(Subject& subject, const Expr& query, ClaimedValues& values)
      : subject_(subject),
        id_(query.index),
        game_(subject.module.games[id_]),
        position_(query.args[0]->args),
        is_to_value_(query.op == Op::Grundy),
        values_(values),
        branches_(mapped(game_.moves, branches)) {
    most_base_cases = 4;
  }

  bool is_met(const Values& point, const Solution& solution) override {
    const std::optional<Values> position = subject_.values(position_, point);
    const std::optional<std::vector<Values>> parts = position ? target(*position, solution) : std::nullopt;
    return parts && values_.value(*parts) == aim(point);
  }

  std::optional<std::vector<Solution>> solutions(const Values& point, std::size_t most_options) override {
    const std::optional<Values> position = subject_.values(position_, point);
    if (!position) return std::nullopt;
    const auto list = [&] { return subject_.evaluator.options(id_, *position, most_options, subject_.budget); };
    const std::optional<std::vector<Option>> options = within_limit(Limit::Size, list);
    if (!options) return std::nullopt;
    subject_.budget.spend(option_work * options->size());
    if (options->size() == most_options) return std::nullopt;
    std::vector<Solution> found;
    for (const Option& option : *options) {
      if (values_.value(option.parts) == aim(point)) found.push_back({option.move, option.parameters});
    }
    return found;
  }

  std::vector<Values> points_like(const Values& point) override { return neighbours(point); }

  std::function<std::vector<Values>(const Values&)> neighbours;

 private:
  Integer aim(const Values& point) const { return is_to_value_ ? point.back() : value_of(Outcome::Loss); }

  /// Empty if the move is not legal. Requires a position at which play goes on.
  std::optional<std::vector<Values>> target(const Values& position, const Solution& solution) {
    const Move& move = game_.moves[solution.way];
    for (std::size_t i = 0; i < solution.values.size(); ++i) {
      if (solution.values[i] < 0 && !move.variables[i].is_signed) return std::nullopt;
    }
    const Values scope = concatenated(position, solution.values);
    const auto holds = [&](const ExprPtr& guard) { return subject_.holds(guard, scope); };
    if (!holds(move.where)) return std::nullopt;
    for (const Branch& branch : branches_[solution.way]) {
      if (!std::ranges::all_of(branch.guards, holds)) continue;
      const std::optional<Values> coordinates = subject_.values(branch.target->args, scope);
      if (!coordinates) return std::nullopt;
      std::vector<Values> parts;
      for (auto first = coordinates->begin(); first != coordinates->end(); first += std::ssize(position)) {
        const Values& part = parts.emplace_back(first, first + std::ssize(position));
        if (!subject_.evaluator.is_position(id_, part, subject_.budget)) return std::nullopt;
      }
      return parts;
    }
    return std::nullopt;
  }

  Subject& subject_;
  GameId id_;
  const Game& game_;
  const Exprs& position_;
  bool is_to_value_;
  ClaimedValues& values_;
  std::vector<std::vector<Branch>> branches_;
};

using Order = std::vector<std::size_t>;

template <typename Item>
std::vector<Item> reordered(const std::vector<Item>& items, const Order& order) {
  return mapped(order, [&](std::size_t place) { return items[place]; });
}

/// Those that leave the places before `first` and from `end` on as they are. The unchanged one comes first.
std::vector<Order> orders_of(std::size_t size, std::size_t first, std::size_t end) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  std::vector<Order> orders = {order};
  if (end > first + most_exchanged_variables) return orders;
  const auto at = [&](std::size_t place) { return order.begin() + static_cast<std::ptrdiff_t>(place); };
  while (std::next_permutation(at(first), at(end))) orders.push_back(order);
  return orders;
}

class StrategyGuesser {
 public:
  StrategyGuesser(Subject& subject, const Expr& query, Grammar grammar)
      : subject_(subject),
        query_(query),
        game_(subject.module.games[query.index]),
        grammar_(std::move(grammar)),
        values_(subject, query),
        demand_(subject, query, values_),
        variables_(make_variables(subject.claim.variables)) {
    if (query.op != Op::Grundy) return;
    value_ = {.name = "v"};
    while (is_among(value_->name, mapped(subject.claim.variables, &Variable::name))) value_->name += 'v';
    variables_.push_back(make_variable(subject.scope(), value_->name));
    grammar_.seeds.push_back({variables_.back(), 1});
  }

  std::optional<GuessedStrategy> run() {
    const std::vector<Values> points = that_need_a_move(subject_.spread_points());
    if (points.empty()) return std::nullopt;
    read_rules();
    if (grammar_.is_nonlinear && !value_) add_progressions(grammar_, subject_, first_losers());
    orders_ = symmetries(points);
    demand_.neighbours = [&](const Values& point) {
      const std::vector<Values> near = subject_.points_like(point, draws_near_a_point);
      return first_images(filtered(near, [&](const Values& other) { return needs_move(other); }));
    };

    Cover cover(subject_, demand_);
    cover.add_points(first_images(points));
    cover.choose_among(moves_without_parameters());
    cover.search(grammar_);
    cover.prune();
    if (cover.is_complete()) {
      cover.add_points(fresh_gaps(cover));
      cover.search(grammar_);
    }
    return result_of(cover);
  }

 private:
  /// Of the points that symmetries map to one another, only the first is covered. Its witnesses are mapped likewise.
  std::vector<Values> first_images(const std::vector<Values>& points) const {
    std::set<Values> firsts;
    for (const Values& point : points) {
      subject_.budget.spend(200 + 100 * orders_.size());
      firsts.insert(std::ranges::min(mapped(orders_, [&](const Order& order) { return reordered(point, order); })));
    }
    return {firsts.begin(), firsts.end()};
  }

  /// Some cases are too rare for the first points to show.
  std::vector<Values> fresh_gaps(Cover& cover) {
    const Work enough = subject_.budget.spent() + std::min(work_for_points, subject_.budget.remaining() / 3);
    std::vector<Values> gaps;
    for (const std::int64_t size : sizes_of_fresh_points) {
      if (subject_.budget.spent() > enough) break;
      for (const Values& point : first_images(that_need_a_move(subject_.random_points(size, fresh_points_of_a_size)))) {
        if (subject_.budget.spent() > enough) break;
        if (!cover.is_served(point) && !is_among(point, cover.open_points())) add_once(gaps, point);
        if (gaps.size() == most_fresh_gaps) return gaps;
      }
    }
    return gaps;
  }

  void read_rules() {
    for (const Move& move : game_.moves) {
      const MoveAt rule(subject_.module, game_, move, query_.args[0]->args, variables_.size());
      add_rule(grammar_, subject_, game_, rule);
      grammar_.is_signed = grammar_.is_signed || std::ranges::any_of(move.variables, &Variable::is_signed);
      Way& way = demand_.ways.emplace_back(Way{rule.parameters, rule.targets[0]});
      if (rule.parameters.size() < 2) continue;
      const auto heaps = rule.targets[0].begin() + std::ssize(game_.givens);
      way.views.push_back(make(Op::Add, {heaps, rule.targets[0].end()}));
    }
  }

  std::vector<Witness> moves_without_parameters() const {
    std::vector<Witness> moves;
    for (std::size_t move = 0; move < game_.moves.size(); ++move) {
      if (game_.moves[move].variables.empty()) moves.push_back({move});
    }
    return moves;
  }

  /// Empty where that is no position, or its value is not known.
  std::optional<Integer> value_at(const Values& point) {
    const std::optional<Values> position = subject_.values(query_.args[0]->args, point);
    if (!position || !subject_.evaluator.is_position(query_.index, *position, subject_.budget)) return std::nullopt;
    return values_.value(*position);
  }

  /// In misère play and by an ending, a position may win without one.
  bool has_move(const Values& point) {
    if (!game_.is_misere && !has_named_endings(game_)) return true;
    const Values position = subject_.values(query_.args[0]->args, point).value_or(Values{});
    const auto look = [&](Budget& share) {
      return !subject_.evaluator.options(query_.index, position, 1, share).empty();
    };
    return subject_.briefly(look).value_or(false);
  }

  /// The `c` of a claim that only compares the Grundy value with numbers up to it. Greater values do not matter then.
  std::optional<Integer> greatest_value_of_interest() const {
    std::optional<Integer> greatest;
    for (const ExprPtr& comparison : comparisons_in(subject_.body)) {
      for (std::size_t side = 0; side < 2; ++side) {
        if (!same(*comparison->args[side], query_)) continue;
        const Expr& other = *comparison->args[1 - side];
        if (other.op != Op::Number) return std::nullopt;
        greatest = std::max(greatest.value_or(0), other.value);
      }
    }
    return greatest;
  }

  /// How many values, from 0 on, the position must have a move to.
  Integer values_to_reach(const Values& point) {
    const Integer value = value_at(point).value_or(0);
    return greatest_aim_ ? std::min(value, *greatest_aim_ + 1) : value;
  }

  bool needs_move(const Values& point) {
    if (value_) return point.back() >= 0 && point.back() < values_to_reach(point);
    return value_at(point) == Integer(value_of(Outcome::Win)) && has_move(point);
  }

  std::vector<Values> that_need_a_move(const std::vector<Values>& candidates) {
    const Work enough = subject_.budget.spent() + std::min(work_for_points, subject_.budget.remaining() / 4);
    std::vector<Values> points;
    for (const Values& point : candidates) {
      if (subject_.budget.spent() > enough) break;
      if (!value_) {
        if (needs_move(point)) points.push_back(point);
      } else if (const Integer count = values_to_reach(point); count > 0) {
        // By turns the least value, the greatest, and two that are anywhere.
        const std::size_t turn = points.size();
        const Integer aim = turn % 4 < 2 ? -Integer(turn % 4) : Integer(turn * 7919 / 4);
        points.push_back(concatenated(point, {floor_remainder(aim, count)}));
      }
    }
    return points;
  }

  std::vector<Values> first_losers() {
    const Work enough = subject_.budget.spent() + work_for_points;
    const auto loses = [&](const Values& point) {
      return subject_.budget.spent() <= enough && value_at(point) == Integer(value_of(Outcome::Loss));
    };
    return filtered(subject_.first_points(points_for_progressions, true), loses);
  }

  /// The orders of the claim's variables that seem to keep its `where`, the values and the number of solutions.
  std::vector<Order> symmetries(const std::vector<Values>& points) {
    const std::size_t tested = std::min(points.size(), points_for_symmetry);
    std::vector<Values> mixed = points;
    scramble(mixed);
    const auto count = [&](const Values& point) {
      return demand_.solutions(point, options_for_symmetry).value_or(std::vector<Solution>()).size();
    };
    const auto is_symmetry = [&](const Order& order) {
      for (std::size_t i = 0; i < tested; ++i) {
        const Values image = reordered(mixed[i], order);
        const Values variables = first_few(image, subject_.scope());
        if (!subject_.admits(variables) || value_at(image) != value_at(mixed[i])) return false;
      }
      const Values& small = points[tested - 1];
      return std::ranges::is_sorted(order) || count(small) == count(reordered(small, order));
    };
    std::vector<Order> orders = orders_of(variables_.size(), subject_.claim.givens.size(), subject_.scope());
    std::erase_if(orders, [&](const Order& order) { return !std::ranges::is_sorted(order) && !is_symmetry(order); });
    return orders;
  }

  /// The witness that does at the images of some points what `original` does at them. Any move may be the image of a
  /// move, with its parameters in any order.
  std::vector<Witness> image_of(const Witness& original, const std::vector<Values>& points, const Order& order) {
    Order inverse = order;
    for (std::size_t place = 0; place < order.size(); ++place) inverse[order[place]] = place;
    const auto moved = [&](const ExprPtr& term) {
      return substitute(term, reordered(variables_, inverse), variables_.size());
    };
    const Exprs terms = mapped(original.terms, moved);
    std::vector<Witness> candidates;
    for (std::size_t move = 0; move < game_.moves.size(); ++move) {
      if (game_.moves[move].variables.size() != terms.size()) continue;
      for (const Order& of_terms : orders_of(terms.size(), 0, terms.size())) {
        candidates.push_back({move, reordered(terms, of_terms), original.cost});
      }
    }
    Cover cover(subject_, demand_);
    cover.add_points(mapped(points, [&](const Values& point) { return reordered(point, order); }));
    cover.choose_among(std::move(candidates));
    return cover.witnesses();
  }

  std::vector<Witness> with_images(Cover& cover) {
    std::vector<Witness> all = cover.witnesses();
    for (const Witness& original : cover.witnesses()) {
      const std::vector<Values> points = cover.points_served_by(original, points_for_an_image);
      for (std::size_t i = 1; i < orders_.size(); ++i) {
        for (Witness& image : image_of(original, points, orders_[i])) {
          const auto is_alike = [&](const Witness& other) {
            const auto agrees = [&](const Values& point) {
              return subject_.values(other.terms, point) == subject_.values(image.terms, point);
            };
            return other.way == image.way && std::ranges::all_of(points, agrees);
          };
          if (std::ranges::none_of(all, is_alike)) all.push_back(std::move(image));
        }
      }
    }
    return all;
  }

  /// Exchanges of neighbours among the variables that the symmetries move. None unless those may be in any order, and
  /// are coordinates of the position.
  std::vector<Exprs> sorting_exchanges() const {
    if (!values_.is_stated()) return {};
    const Order moved = filtered(orders_[0], [&](std::size_t place) {
      return std::ranges::any_of(orders_, [&](const Order& order) { return order[place] != place; });
    });
    std::vector<Exprs> exchanges;
    for (std::size_t i = 1; i < moved.size(); ++i) {
      Order order = orders_[0];
      std::swap(order[moved[i - 1]], order[moved[i]]);
      if (!is_among(order, orders_)) return {};
      exchanges.push_back(first_few(reordered(variables_, order), subject_.scope()));
    }
    return exchanges;
  }

  std::optional<GuessedStrategy> result_of(Cover& cover) {
    if (cover.witnesses().empty()) return std::nullopt;
    GuessedStrategy guess = {{.value = value_}, cover.points(), cover.open_points(), cover.is_complete()};
    std::ranges::sort(guess.gaps, comes_before);
    guess.is_inductive = values_.is_stated();
    if (cover.witnesses().size() * orders_.size() > most_moves_with_images) guess.exchanges = sorting_exchanges();
    for (const Witness& witness : guess.exchanges.empty() ? with_images(cover) : cover.witnesses()) {
      guess.strategy.moves.push_back({query_.index, witness.way, witness.terms});
    }
    return guess;
  }

  Subject& subject_;
  const Expr& query_;
  const Game& game_;
  Grammar grammar_;
  ClaimedValues values_;
  MoveDemand demand_;
  Exprs variables_;            // Of a point.
  std::vector<Order> orders_;  // Of a point's variables: the symmetries.
  std::optional<Variable> value_;
  std::optional<Integer> greatest_aim_ = greatest_value_of_interest();
};

}  // namespace

std::optional<GuessedStrategy> guess_strategy(Subject& subject, const Expr& query, Grammar grammar) {
  return StrategyGuesser(subject, query, std::move(grammar)).run();
}

}  // namespace gameproof::discovery
