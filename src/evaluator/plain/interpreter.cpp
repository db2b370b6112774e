#include "evaluator/plain/interpreter.hpp"

#include <algorithm>
#include <set>

#include "core/vectors.hpp"
#include "evaluator/plain/misere_sums.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

/// Heaps in any order are the same target.
std::vector<Values> canonical(Arguments target, std::size_t width) {
  std::vector<Values> parts = split_into_parts(target, width);
  std::ranges::sort(parts);
  return parts;
}

/// The coordinates of a query's positions, with a HeapList written out. Only the last argument can be one.
Values written_out(const Expr& query, const Values& coordinates) {
  const auto last = coordinates.end() - static_cast<std::ptrdiff_t>(query.args.back()->args.size());
  return concatenated(Values(coordinates.begin(), last), side_by_side({last, coordinates.end()}));
}

}  // namespace

Interpreter::Interpreter(const Module& declarations) : Context{declarations} {}
Interpreter::~Interpreter() = default;

Memo& Interpreter::memo(GameId game, ValueKind kind) {
  const Rules& rules = rulebook.rules(game);
  if (rules.splits_heaps && !module.games[game].is_misere) kind = ValueKind::Grundy;
  const auto [known, is_new] = memos_.try_emplace({game, kind}, game, module.games[game], kind);
  if (is_new && accelerator != nullptr) known->second.sorted = rules.order_free;
  return known->second;
}

MisereSums& Interpreter::misere_sums(GameId game) {
  std::unique_ptr<MisereSums>& known = misere_sums_[game];
  if (!known) known = std::make_unique<MisereSums>(*this, game);
  return *known;
}

Value Interpreter::value(Memo& known, Arguments position) {
  return accelerator != nullptr ? accelerator->value(known, position) : search(*this, known, position);
}

Integer Interpreter::value(GameId game, ValueKind kind, Arguments coordinates) {
  switch (kind) {
    case ValueKind::Outcome: return truth(wins(game, coordinates));
    case GAMEPROOF_OPTIMA: throw LimitReached(Limit::Size, "this value cannot be evaluated");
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
  if (coordinates.size() != known.width) {
    return known.is_misere ? misere_sums(game).wins(coordinates) : grundy(game, coordinates) != 0;
  }
  const std::optional<bool> lent = oracle != nullptr ? oracle->wins(game, to_values(coordinates)) : std::nullopt;
  return lent ? *lent : value(known, coordinates) != 0;
}

bool Interpreter::is_legal(const Expr& query, Arguments coordinates) {
  const ExprPtr& stated = formula(query);
  if (const auto solved = stated ? speculate(stated, coordinates) : std::nullopt) return solved->sign() != 0;
  // There is no formula, the parameters have no range as it stands, or a rule is undefined, which listing will report.
  if (!are_positions(*this, query.index, coordinates)) return false;
  const std::size_t width = query.args[0]->args.size();
  const std::vector<Values> target = canonical(coordinates.subspan(width), width);
  OptionStream stream(*this, query.index, coordinates.first(width), OptionStream::Order::OfRules);
  bool is_found = false;
  while (std::optional<Play> play = stream.next()) is_found = is_found || canonical(play->target, width) == target;
  return is_found;
}

std::optional<Integer> Interpreter::answer(const Expr& query, const Values& coordinates) {
  if (query.args.back()->op != Op::HeapList) return answer_at(query, coordinates);
  const Values heaps = written_out(query, coordinates);
  spend(20 * heaps.size());
  return answer_at(query, heaps);
}

std::optional<Integer> Interpreter::answer_at(const Expr& query, Arguments coordinates) {
  spend(80);
  if (query.op == Op::Legal) return truth(is_legal(query, coordinates));
  const bool is_at_positions = are_positions(*this, query.index, coordinates);
  if (query.op == Op::Position) return truth(is_at_positions);
  if (!is_at_positions) return std::nullopt;
  const Integer found = value(query.index, value_asked_by(query.op).value(), coordinates);
  return query.op == Op::Lose ? 1 - found : found;
}

std::vector<Option> Interpreter::options(GameId game, const Values& position, std::size_t most, Pick pick,
                                         const Values& beside) {
  const bool only_winning = pick == Pick::Winning;
  std::vector<Option> found;
  if (most == 0 || (only_winning && !wins(game, concatenated(position, beside)))) return found;
  OptionStream stream(*this, game, position,
                      only_winning ? OptionStream::Order::SmallestFirst : OptionStream::Order::OfRules);
  std::set<std::pair<std::size_t, std::vector<Values>>> seen;
  while (found.size() < most) {
    const std::optional<Play> play = stream.next();
    if (!play) break;
    spend(5 * beside.size());
    if (only_winning && wins(game, concatenated(play->target, beside))) continue;
    budget->require_memory(found.size() * (250 + bytes_of(play->target)), "the list of moves");
    const std::size_t move = pick == Pick::Moves ? play->route->move : 0;
    if (seen.emplace(move, canonical(play->target, position.size())).second) {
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
