#include "cli/list_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checker/player_board.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "report/progress.hpp"

namespace gameproof::cli {
namespace {

constexpr std::size_t position_bytes = 128;  // Besides the members of its lists.
constexpr double beyond_any_memory = 1e18;

/// What the positions up to this size take in a game without a `where`: nearly all have lists of the greatest length.
double bytes_of_all(const Game& game, double size) {
  double count = 1;
  double bytes_each = position_bytes;
  for (const Variable& coordinate : game.variables) {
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

}  // namespace

ListTable::ListTable(evaluator::Evaluator& evaluator, const Module& module, GameId game, ValueKind kind, Integer to,
                     TableGuard& guard, Budget& budget)
    : evaluator_(evaluator), game_(game), kind_(kind), to_(std::move(to)), guard_(guard), budget_(budget) {
  require_room(module.games[game], to_, budget);
}

bool ListTable::grow() {
  if (size_ == to_) return false;
  const std::uint64_t before = count_;
  grow_to(std::min(size_ + step_, to_));
  // Each stage lists the smaller positions again, so the steps widen until the table at least doubles.
  if (count_ <= 2 * before) step_ = step_ * 2;
  return true;
}

void ListTable::grow_fully() { grow_to(to_); }

void ListTable::grow_to(const Integer& size) {
  std::uint64_t listed = 0;
  std::size_t bytes = 0;
  evaluator_.for_each_position(game_, size, budget_, [&](const Values& position) {
    if (listed++ < count_) return;
    bytes += position_bytes + sizeof(Integer) * checker::length_of({position});
    budget_.require_memory(bytes, "the table");
    positions_.push_back(position);
  });
  const std::size_t known = values_.size();
  guard_.run(listed - count_, [&](Budget& budget) {
    const TraceStep step(budget, fmt::format("table of {}", counted(listed - count_, "position")));
    report::Progress progress("positions", static_cast<double>(positions_.size()));
    while (values_.size() < positions_.size()) {
      values_.push_back(
          static_cast<std::uint32_t>(evaluator_.value(game_, kind_, positions_[values_.size()], budget).small()));
      progress.update(static_cast<double>(values_.size()));
    }
  });
  losing_ += std::count(values_.begin() + static_cast<std::ptrdiff_t>(known), values_.end(), 0U);
  count_ = listed;
  size_ = size;
}

void ListTable::take_new(const std::function<void(const Values&, std::uint32_t)>& visit) {
  for (std::size_t i = 0; i < values_.size(); ++i) visit(positions_[i], values_[i]);
  positions_.clear();
  values_.clear();
}

}  // namespace gameproof::cli
