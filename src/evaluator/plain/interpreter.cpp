#include "evaluator/plain/interpreter.hpp"

#include <algorithm>
#include <set>

#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

/// Heaps in any order are the same target.
Values canonical(Values target, bool is_heaps) {
  if (is_heaps) std::ranges::sort(target);
  return target;
}

}  // namespace

Memo& Interpreter::memo(GameId game, ValueKind kind) {
  if (rulebook.rules(game).splits_heaps) kind = ValueKind::Grundy;
  return memos_.try_emplace({game, kind}, game, module.games[game], kind).first->second;
}

Value Interpreter::value(Memo& known, Arguments position) {
  return accelerator != nullptr ? accelerator->value(known, position) : search(*this, known, position);
}

Integer Interpreter::value(GameId game, ValueKind kind, Arguments coordinates) {
  switch (kind) {
    case ValueKind::Outcome: return truth(wins(game, coordinates));
    case ValueKind::Grundy: return grundy(game, coordinates);
  }
  return {};
}

Integer Interpreter::grundy(GameId game, Arguments coordinates) {
  if (module.games[game].is_misere) throw InternalFault("a Grundy value was asked of a misère game");
  Memo& known = memo(game, ValueKind::Grundy);
  Integer total;
  for (std::size_t first = 0; first < coordinates.size(); first += known.width) {
    const Arguments part = coordinates.subspan(first, known.width);
    const std::optional<Integer> lent = oracle != nullptr ? oracle->grundy(game, to_values(part)) : std::nullopt;
    total = bit_xor(total, lent ? *lent : value(known, part));
  }
  return total;
}

bool Interpreter::wins(GameId game, Arguments coordinates) {
  Memo& known = memo(game, ValueKind::Outcome);
  if (coordinates.size() > known.width) return grundy(game, coordinates) != 0;
  const std::optional<bool> lent = oracle != nullptr ? oracle->wins(game, to_values(coordinates)) : std::nullopt;
  return lent ? *lent : value(known, coordinates) != 0;
}

bool Interpreter::is_legal(const Expr& query, Arguments coordinates) {
  if (const std::optional<Integer> solved = speculate(formula(query), coordinates)) return solved->sign() != 0;
  // The parameters have no range as the formula stands, or a rule is undefined, which listing will report.
  if (!are_positions(*this, query.index, coordinates)) return false;
  const std::size_t width = query.args[0]->args.size();
  const bool is_heaps = query.args[1]->op == Op::Heaps;
  const Values target = canonical(to_values(coordinates.subspan(width)), is_heaps);
  OptionStream stream(*this, query.index, coordinates.first(width), OptionStream::Order::OfRules);
  bool is_found = false;
  while (std::optional<Play> play = stream.next()) is_found = is_found || canonical(play->target, is_heaps) == target;
  return is_found;
}

std::optional<Integer> Interpreter::answer(const Expr& query, const Values& coordinates) {
  spend(80);
  if (query.op == Op::Legal) return truth(is_legal(query, coordinates));
  const bool is_at_positions = are_positions(*this, query.index, coordinates);
  if (query.op == Op::Position) return truth(is_at_positions);
  if (!is_at_positions) return std::nullopt;
  const Integer found = value(query.index, value_asked_by(query.op).value(), coordinates);
  return query.op == Op::Lose ? 1 - found : found;
}

std::vector<Option> Interpreter::options(GameId game, const Values& position, std::size_t most, Pick pick) {
  const bool only_winning = pick == Pick::Winning;
  std::vector<Option> found;
  if (most == 0 || (only_winning && !wins(game, position))) return found;
  OptionStream stream(*this, game, position,
                      only_winning ? OptionStream::Order::SmallestFirst : OptionStream::Order::OfRules);
  std::set<std::pair<std::size_t, Values>> seen;
  while (found.size() < most) {
    const std::optional<Play> play = stream.next();
    if (!play) break;
    if (only_winning && wins(game, play->target)) continue;
    budget->require_memory(found.size() * (300 + 8 * words(magnitude(play->target))), "the list of moves");
    const std::size_t move = pick == Pick::Moves ? play->route->move : 0;
    if (seen.emplace(move, canonical(play->target, play->route->target->op == Op::Heaps)).second) {
      found.push_back(play->to_option());
    }
  }
  const auto order_of_rules = [](const Option& option) { return std::tie(option.move, option.parameters); };
  if (only_winning) std::ranges::sort(found, {}, order_of_rules);
  return found;
}

Table Interpreter::table(const TableRequest& request) {
  Memo& known = memo(request.game, request.kind);
  Table result(request, *budget);
  Values position(known.width);
  for (std::uint64_t cell = 0; cell < result.cells(); ++cell) {
    spend(20);
    for (std::size_t i = 0; i < known.width; ++i) position[i] = cell / result.strides()[i] % (request.last[i] + 1);
    if (is_position(*this, request.game, position)) result.set(cell, value(known, position));
    if (request.progress && cell % 4096 == 0)
      request.progress(static_cast<double>(cell) / static_cast<double>(result.cells()));
  }
  return result;
}

}  // namespace gameproof::evaluator
