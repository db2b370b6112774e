// Chooses the method for a table from the shape of the rules.
#include "evaluator/tables/fast_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/trace.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr Work work_per_report = 4 * work_per_millisecond;
/// What a decision against the fast paths costs, most of it for the exception.
constexpr Work work_to_decline = 5000;

struct Method {
  const char* name;
  void (*fill)(Job&);
};

Method method_for(const Shape& shape, ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome:
      if (shape.last.size() == 1) return {"outcomes of one heap, 64 at a time", fill_heap_outcomes};
      return {"outcomes row by row, 64 at a time", fill_grid_outcomes};
    case GAMEPROOF_OPTIMA: break;
    case ValueKind::Grundy: return {"Grundy values, from the sets of values on lines of moves", fill_grundy_values};
  }
  throw Unfit();
}

/// What keeps every method from the table, whatever the moves are; or null.
const char* obstacle(Interpreter& interpreter, const TableRequest& request) {
  const Game& game = interpreter.module.games[request.game];
  const Rules& rules = interpreter.rulebook.rules(request.game);
  const auto is_draw = [](const Ending& ending) { return ending.outcome == Outcome::Draw; };
  if (std::ranges::max(request.last) > greatest_value) return "the table is too long";
  if (rules.has_lists) return "the rules have a list";
  if (!game.players.empty()) return "the game has players";
  if (std::ranges::any_of(game.endings, is_draw)) return "an ending is a draw";
  if (is_optimum(request.kind) || (game.is_misere && !is_one_bit(request.kind))) {
    return "they give only outcomes and Grundy values";
  }
  if (has_scores(game) && !interpreter.rulebook.is_well_formed(request.game)) return "a score may be undefined";
  return nullptr;
}

std::nullopt_t decline(TraceStep& step, std::string_view reason) {
  step.set_result(fmt::format("no fast method fits: {}", reason));
  return std::nullopt;
}

}  // namespace

void Job::advance(Work work, std::uint64_t cells_done) {
  work += masks.take_work();
  budget.spend(work);
  unreported_work += work;
  if (unreported_work < work_per_report || !request.progress) return;
  unreported_work = 0;
  request.progress(static_cast<double>(cells_done) / static_cast<double>(table.cells()));
}

void Job::claim_memory(double bytes) {
  claimed_bytes += bytes;
  budget.require_memory(table.bytes() + static_cast<std::size_t>(std::min(claimed_bytes, 1e18)), "the table");
}

ZeroedMemory Job::allocate(std::uint64_t count, std::size_t bytes_each) {
  claim_memory(static_cast<double>(count) * static_cast<double>(bytes_each));
  return ZeroedMemory(count * bytes_each);
}

std::uint64_t cell_distance(const Point& offset, const Table& table) {
  std::uint64_t distance = 0;
  for (std::size_t i = 0; i < offset.size(); ++i)
    distance += static_cast<std::uint64_t>(offset[i]) * table.strides()[i];
  return distance;
}

std::optional<Table> fast_table(Interpreter& interpreter, const TableRequest& request, const Kernels& kernels) {
  Budget& budget = *interpreter.budget;
  const Game& game = interpreter.module.games[request.game];
  if (request.last.empty() || interpreter.rulebook.rules(request.game).splits_heaps) return std::nullopt;
  TraceStep step(budget, fmt::format("table of `{}` up to {}", game.name, fmt::join(request.last, ", ")));
  if (const char* const reason = obstacle(interpreter, request)) return decline(step, reason);
  Table table(request, budget);  // First, so that one too large is refused before any moves are listed.
  try {
    const Shape shape = read_shape(interpreter, request.game, Point(request.last.begin(), request.last.end()));
    const Method method = method_for(shape, request.kind);
    Job job{shape, request, kernels, table, budget, method.name};
    method.fill(job);
    step.set_result(job.method);
    return table;
  } catch (const Unfit& unfit) {
    budget.spend(work_to_decline);
    return decline(step, unfit.what());
  }
}

}  // namespace gameproof::evaluator::tables
