#include "cli/list_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "checker/player_board.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "report/progress.hpp"

namespace gameproof::cli {
namespace {

constexpr std::size_t position_bytes = 128;  // Besides the members of its lists.
constexpr double beyond_any_memory = 1e18;

/// What the positions up to this size take in a game without a `where`: nearly all have lists of the greatest length.
double bytes_of_all(const Game& game, double size) {
  const bool has_players = !game.players.empty();
  double count = has_players ? 2 : 1;
  double bytes_each = position_bytes;
  for (const Variable& coordinate : std::span(game.variables).subspan(has_players ? 1 : 0)) {
    const double members = coordinate.is_list ? size : 1;
    count *= std::pow(coordinate.is_signed ? 2 * size + 1 : size + 1, members);
    bytes_each += members * sizeof(Integer);
  }
  return count * bytes_each;
}

void require_room(const Game& game, const Integer& to, const Budget& budget) {
  if (!is_true(*game.where)) return;
  const double bytes = to.is_small() ? bytes_of_all(game, static_cast<double>(to.small())) : beyond_any_memory;
  const auto memory = static_cast<double>(budget.memory());
  if (bytes <= memory) return;
  int fitting = 0;
  while (bytes_of_all(game, fitting + 1) <= memory) ++fitting;
  throw LimitReached(
      Limit::Memory,
      fmt::format(
          "the table needs {}, and the memory limit is {}; give --to {}, or bound the lists in the game's `where`",
          bytes < beyond_any_memory ? describe_bytes(bytes) : "more memory than any machine has",
          describe_bytes(memory), fitting));
}

/// A game without moves, whose positions are those of `game` in which each coordinate's size keeps to its bound.
Game within_bounds(const Game& game, const Values& bounds) {
  const std::size_t member = game.variables.size();
  Exprs conditions;
  for (std::size_t slot = first_coordinate(game); slot < member; ++slot) {
    const Integer& bound = bounds[slot - first_coordinate(game)];
    const auto within = [&](const ExprPtr& term) {
      return make(Op::And,
                  {make(Op::LessEqual, {make_number(-bound), term}), make(Op::LessEqual, {term, make_number(bound)})});
    };
    const ExprPtr coordinate = make_reference(slot, game.variables[slot]);
    if (!game.variables[slot].is_list) {
      conditions.push_back(within(coordinate));
      continue;
    }
    conditions.push_back(within(make(Op::Length, {coordinate})));
    conditions.push_back(make_fold(Op::ForallIn, member, "member", coordinate, make_truth(true),
                                   within(make_variable(member, "member"))));
  }
  conditions.push_back(game.where);
  Game listed;
  listed.name = game.name;
  listed.variables = game.variables;
  listed.where = make(Op::And, std::move(conditions));
  return listed;
}

}  // namespace

ListTable::ListTable(evaluator::Evaluator& evaluator, Module& module, GameId game, const report::TableLayout& layout,
                     CellSource source, TableGuard& guard, Budget& budget)
    : evaluator_(evaluator),
      game_(layout.to.size() == 1 ? game : module.add(within_bounds(module.games[game], layout.to))),
      has_players_(!module.games[game].players.empty()),
      layout_(layout),
      source_(std::move(source)),
      greatest_bound_(magnitude(layout.to)),
      last_size_(has_players_ && greatest_bound_ == 0 ? 1 : greatest_bound_),
      guard_(guard),
      budget_(budget) {
  require_room(module.games[game_], greatest_bound_, budget);
}

bool ListTable::grow() {
  if (size_ == last_size_) return false;
  const std::uint64_t before = count_;
  grow_to(std::min(size_ + step_, last_size_));
  // Each stage lists the smaller positions again, so the steps widen until the table at least doubles.
  if (count_ <= 2 * before) step_ = step_ * 2;
  return true;
}

void ListTable::grow_fully() { grow_to(last_size_); }

void ListTable::grow_to(const Integer& size) {
  std::uint64_t listed = 0;
  std::size_t bytes = 0;
  evaluator_.for_each_position(game_, size, budget_, [&](const Values& position) {
    if (listed++ < count_ || !is_shown(position)) return;
    bytes += position_bytes + sizeof(Integer) * checker::length_of({position});
    budget_.require_memory(bytes, "the table");
    positions_.push_back(position);
  });
  guard_.run(listed - count_, [&](Budget& budget) {
    TraceStep step(budget, fmt::format("table of {}", counted(listed - count_, "position")));
    report::Progress progress("positions", static_cast<double>(positions_.size()));
    while (cells_.size() < positions_.size()) {
      cells_.push_back(source_(positions_[cells_.size()], budget));
      progress.update(static_cast<double>(cells_.size()));
    }
    step.set_result(
        "each is searched, since the game has a list; where its length is fixed, --count alone fills a box");
  });
  count_ = listed;
  size_ = size;
}

bool ListTable::is_shown(const Values& position) const {
  if (!has_players_) return true;
  if (layout_.movers.empty() && position[0] != 0) return false;
  return magnitude({position.begin() + 1, position.end()}) <= greatest_bound_;
}

void ListTable::take_new(const std::function<void(const Values&, const report::TableCell&)>& visit) {
  for (std::size_t i = 0; i < cells_.size(); ++i) visit(positions_[i], cells_[i]);
  positions_.clear();
  cells_.clear();
}

}  // namespace gameproof::cli
