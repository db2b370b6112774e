#include "evaluator/play/solver.hpp"

#include <algorithm>
#include <set>

#include "evaluator/plain/walker.hpp"
#include "evaluator/play/dense.hpp"
#include "evaluator/play/options.hpp"
#include "evaluator/play/search.hpp"

namespace gameproof::evaluator {
namespace {

/// Heaps in any order are the same target.
Values canonical(Values target, bool is_heaps) {
  if (is_heaps) std::ranges::sort(target);
  return target;
}

}  // namespace

Memo& Solver::memo(GameId game, ValueKind kind) {
  if (context_.rulebook->rules(game).splits_heaps) kind = ValueKind::Grundy;
  return memos_.try_emplace({game, kind}, game, kind, context_.module.games[game].variables.size()).first->second;
}

Value Solver::value(Memo& known, Arguments position) {
  if (!context_.compiler) return search(context_, known, position);
  const Value value = known.in_table(position);
  return value != unknown_value ? value : search_or_grow(context_, known, position);
}

Integer Solver::grundy(GameId game, Arguments coordinates) {
  if (context_.module.games[game].is_misere) throw InternalFault("a Grundy value was asked of a misère game");
  Memo& known = memo(game, ValueKind::Grundy);
  Integer total;
  for (std::size_t first = 0; first < coordinates.size(); first += known.width) {
    const Arguments part = coordinates.subspan(first, known.width);
    std::optional<Integer> lent;
    if (context_.oracle != nullptr) lent = context_.oracle->grundy(game, Values(part.begin(), part.end()));
    total = bit_xor(total, lent ? *lent : value(known, part));
  }
  return total;
}

bool Solver::wins(GameId game, Arguments coordinates) {
  Memo& known = memo(game, ValueKind::Outcome);
  if (coordinates.size() > known.width) return grundy(game, coordinates) != 0;
  std::optional<bool> lent;
  if (context_.oracle != nullptr) lent = context_.oracle->wins(game, Values(coordinates.begin(), coordinates.end()));
  return lent ? *lent : value(known, coordinates) != 0;
}

bool Solver::is_legal(const Expr& query, const Values& coordinates) {
  if (const std::optional<Integer> solved =
          context_.walker->speculate(context_.rulebook->formula(query), coordinates)) {
    return solved->sign() != 0;
  }
  // The parameters have no range as the formula stands, or a rule is undefined, which listing will report.
  const std::size_t width = query.args[0]->args.size();
  for (std::size_t first = 0; first < coordinates.size(); first += width) {
    if (!is_position(context_, query.index, Arguments(coordinates).subspan(first, width))) return false;
  }
  const bool is_heaps = query.args[1]->op == Op::Heaps;
  const Values target =
      canonical({coordinates.begin() + static_cast<std::ptrdiff_t>(width), coordinates.end()}, is_heaps);
  OptionStream stream(context_, query.index, Arguments(coordinates).first(width), OptionStream::Order::OfRules);
  bool is_found = false;
  while (std::optional<Play> play = stream.next()) is_found = is_found || canonical(play->target, is_heaps) == target;
  return is_found;
}

std::optional<Integer> Solver::answer(const Expr& query, const Values& coordinates) {
  context_.spend(80);
  if (query.op == Op::Legal) return truth(is_legal(query, coordinates));
  const std::size_t width = context_.module.games[query.index].variables.size();
  bool are_positions = true;
  for (std::size_t first = 0; first < coordinates.size() && are_positions; first += width) {
    are_positions = is_position(context_, query.index, Arguments(coordinates).subspan(first, width));
  }
  if (query.op == Op::Position) return truth(are_positions);
  if (!are_positions) return std::nullopt;
  if (query.op == Op::Grundy) return grundy(query.index, coordinates);
  return truth(wins(query.index, coordinates) == (query.op == Op::Win));
}

std::vector<Option> Solver::options(GameId game, const Values& position, std::size_t most, Pick pick) {
  const bool only_winning = pick == Pick::Winning;
  std::vector<Option> found;
  if (most == 0 || (only_winning && !wins(game, position))) return found;
  OptionStream stream(context_, game, position,
                      only_winning ? OptionStream::Order::SmallestFirst : OptionStream::Order::OfRules);
  std::set<std::pair<std::size_t, Values>> seen;
  while (found.size() < most) {
    const std::optional<Play> play = stream.next();
    if (!play) break;
    if (only_winning && wins(game, play->target)) continue;
    context_.budget->require_memory(found.size() * (300 + 8 * words(magnitude(play->target))), "the list of moves");
    const std::size_t move = pick == Pick::Moves ? play->route->move : 0;
    if (seen.emplace(move, canonical(play->target, play->route->target->op == Op::Heaps)).second) {
      found.push_back(play->to_option());
    }
  }
  if (only_winning) {
    std::ranges::sort(found, [](const Option& a, const Option& b) {
      return std::tie(a.move, a.parameters) < std::tie(b.move, b.parameters);
    });
  }
  return found;
}

Table Solver::table(const TableRequest& request) {
  Memo& known = memo(request.game, request.kind);
  if (!context_.compiler) return table_by_search(request, known);
  if (std::optional<Table> quick = fast_table(context_.module, request, *context_.budget)) return std::move(*quick);
  TableRequest own = request;
  own.kind = known.kind;
  const Override for_now(known.dense, {Table(own, *context_.budget)});
  fill_table(context_, known, known.dense.table->cells(), request.progress);
  if (own.kind == request.kind) return std::move(*known.dense.table);
  Table outcomes(request, *context_.budget);
  for (std::uint64_t cell = 0; cell < outcomes.cells(); ++cell) {
    if (const Value value = known.dense.in_cell(cell); value != unknown_value) outcomes.set(cell, value);
  }
  return outcomes;
}

Table Solver::table_by_search(const TableRequest& request, Memo& known) {
  Table result(request, *context_.budget);
  Values position(known.width);
  for (std::uint64_t cell = 0; cell < result.cells(); ++cell) {
    context_.spend(20);
    for (std::size_t i = 0; i < known.width; ++i) position[i] = cell / result.strides()[i] % (request.last[i] + 1);
    if (is_position(context_, request.game, position)) result.set(cell, value(known, position));
    if (request.progress && cell % 4096 == 0)
      request.progress(static_cast<double>(cell) / static_cast<double>(result.cells()));
  }
  return result;
}

}  // namespace gameproof::evaluator
