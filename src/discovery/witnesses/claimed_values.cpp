#include "discovery/witnesses/claimed_values.hpp"

#include <algorithm>
#include <numeric>

#include "core/vectors.hpp"
#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_exchanged_coordinates = 4;
constexpr std::size_t points_for_symmetry = 130;
constexpr Work look_up_work = 250;

Values reordered(const Values& position, const std::vector<std::size_t>& order) {
  return mapped(order, [&](std::size_t place) { return position[place]; });
}

}  // namespace

ClaimedValues::ClaimedValues(Subject& subject, const Expr& query)
    : subject_(subject), game_(query.index), kind_(query.op == Op::Grundy ? ValueKind::Grundy : ValueKind::Outcome) {
  for (const ExprPtr& coordinate : query.args[0]->args) {
    if (coordinate->op == Op::Variable) add_once(slots_, coordinate->index);
  }
  if (slots_.size() != subject.scope() || slots_.size() != query.args[0]->args.size()) {
    slots_.clear();
    return;
  }
  read_claim(query);
  find_symmetries();
}

void ClaimedValues::read_claim(const Expr& query) {
  const auto is_about_game = [&](const Expr& node) { return value_asked_by(node.op) && node.index == game_; };
  if (kind_ == ValueKind::Grundy) {
    for (const ExprPtr& part : conjuncts(subject_.body)) {
      for (std::size_t side = 0; part->op == Op::Equal && side < 2; ++side) {
        const ExprPtr& other = part->args[1 - side];
        if (same(*part->args[side], query) && !contains(*other, is_about_game)) formula_ = other;
      }
    }
    return;
  }
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
    if (outcome == Outcome::Draw && !has_draws(subject_.module.games[game_])) continue;
    ExprPtr body = subject_.body;
    for (const Op op : {Op::Lose, Op::Win, Op::Draw}) {
      body = replaced(body, *make_game_query(op, game_, query.args), make_truth(op == query_of(outcome)));
    }
    if (!contains(*body, is_about_game)) bodies_.emplace_back(outcome, body);
  }
}

/// A claim about `a <= b` speaks of the other half too, if the game is symmetric.
void ClaimedValues::find_symmetries() {
  std::vector<std::size_t> order(slots_.size());
  std::iota(order.begin(), order.end(), 0);
  orders_ = {order};
  const auto heaps = order.begin() + std::ssize(subject_.module.games[game_].givens);
  if (is_true(*subject_.where) || order.end() - heaps > std::ptrdiff_t{most_exchanged_coordinates}) return;
  const std::vector<Values> points = subject_.first_points(points_for_symmetry);
  const auto keeps_value = [&](const Values& point) {
    const Values position = reordered(point, slots_);
    const std::optional<Integer> own = searched(position);
    return !own || own == searched(reordered(position, order));
  };
  while (std::next_permutation(heaps, order.end())) {
    if (std::ranges::all_of(points, keeps_value)) orders_.push_back(order);
  }
}

std::optional<Integer> ClaimedValues::stated_at(const Values& variables) {
  if (formula_) return subject_.value(formula_, variables);
  std::optional<Integer> only;
  for (const auto& [outcome, body] : bodies_) {
    // The claim is taken to be true, so the last outcome needs no look if it is the only one left.
    const bool is_last_left = !only && outcome == bodies_.back().first;
    if (!is_last_left && subject_.value(body, variables) == Integer(0)) continue;
    if (only) return std::nullopt;
    only = value_of(outcome);
  }
  return only;
}

std::optional<Integer> ClaimedValues::stated_value(const Values& position) {
  Values variables(slots_.size());
  for (const std::vector<std::size_t>& order : orders_) {
    for (std::size_t place = 0; place < order.size(); ++place) variables[slots_[place]] = position[order[place]];
    if (subject_.admits(variables)) return stated_at(variables);
  }
  return std::nullopt;
}

std::optional<Integer> ClaimedValues::searched(const Values& coordinates) {
  const Integer size = magnitude(coordinates);
  if (out_of_reach_ && size >= *out_of_reach_) return std::nullopt;
  const std::size_t width = subject_.module.games[game_].variables.size();
  const auto search = [&](Budget& share) -> std::optional<Integer> {
    if (coordinates.size() == width && !subject_.evaluator.is_position(game_, coordinates, share)) return std::nullopt;
    return subject_.evaluator.value(game_, kind_, coordinates, share);
  };
  const std::optional<std::optional<Integer>> found = subject_.briefly(search);
  if (!found) out_of_reach_ = size;
  return found.value_or(std::nullopt);
}

std::optional<Integer> ClaimedValues::value(const Values& position) {
  subject_.budget.spend(look_up_work);
  if (const auto found = known_.find(position); found != known_.end()) return found->second;
  std::optional<Integer> result = stated_value(position);
  if (!result && subject_.facts != nullptr) result = subject_.facts->value(game_, kind_, position);
  if (!result) result = searched(position);
  return known_[position] = result;
}

std::optional<Integer> ClaimedValues::value(const std::vector<Values>& parts) {
  if (parts.size() == 1) return value(parts[0]);
  if (kind_ == ValueKind::Outcome) return searched(flattened(parts));
  Integer sum;
  for (const Values& part : parts) {
    const std::optional<Integer> summand = value(part);
    if (!summand || *summand < 0) return std::nullopt;
    sum = bit_xor(sum, *summand);
  }
  return sum;
}

}  // namespace gameproof::discovery
