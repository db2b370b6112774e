#include "evaluator/plain/interpreter.hpp"

#include "core/vectors.hpp"
#include "evaluator/plain/boards.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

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
  if (is_one_bit(kind) && rules.splits_heaps && !module.games[game].is_misere) kind = ValueKind::Grundy;
  const auto [known, is_new] = memos_.try_emplace({game, kind}, game, module.games[game], kind);
  if (is_new && accelerator != nullptr) known->second.sorted = rules.order_free;
  return known->second;
}

Boards& Interpreter::boards(GameId game) {
  std::unique_ptr<Boards>& known = boards_[game];
  if (!known) known = std::make_unique<Boards>(*this, game);
  return *known;
}

Value Interpreter::value(Memo& known, Arguments position) {
  return accelerator != nullptr ? accelerator->value(known, position) : search(*this, known, position);
}

Integer Interpreter::value(GameId game, ValueKind kind, Arguments coordinates) {
  const Game& source = module.games[game];
  const std::size_t width = source.variables.size();
  const bool is_one = coordinates.size() == width;
  if (!is_one && (!admits_sums(source) || kind == ValueKind::Score)) {
    throw InternalFault("heaps side by side were asked about where they have no value");
  }
  switch (kind) {
    case ValueKind::Outcome: return value_of(outcome(game, coordinates));
    case ValueKind::Grundy: return grundy(game, coordinates);
    case ValueKind::Score: return optimum(game, kind, coordinates);
    case ValueKind::Remoteness:
      return is_one ? optimum(game, kind, coordinates) : remoteness_of_standing(boards(game).standing(coordinates));
    case ValueKind::Shortest:
    case ValueKind::Longest: break;
  }
  Integer total;
  for (std::size_t first = 0; first < coordinates.size(); first += width) {
    total += optimum(game, kind, coordinates.subspan(first, width));
  }
  return total;
}

Integer Interpreter::optimum(GameId game, ValueKind kind, Arguments position) {
  Memo& known = memo(game, kind);
  const bool is_remoteness = kind == ValueKind::Remoteness;
  if ((known.is_endless && !is_remoteness) || (kind == ValueKind::Score && rulebook.rules(game).splits_heaps)) {
    throw InternalFault("a value was asked of a game that has none of that kind");
  }
  if (oracle != nullptr) {
    if (std::optional<Integer> lent = oracle->value(game, kind, to_values(position))) return std::move(*lent);
    if (is_remoteness && known.is_endless && oracle->outcome(game, to_values(position)) == Outcome::Draw) {
      return no_remoteness;
    }
  }
  const Integer number = known.numbers.decode(value(known, position));
  return is_remoteness ? remoteness_of_standing(number) : number;
}

Integer Interpreter::grundy(GameId game, Arguments coordinates) {
  const Game& source = module.games[game];
  if (source.is_misere || !admits_sums(source)) throw InternalFault("a Grundy value was asked of a game that has none");
  Memo& known = memo(game, ValueKind::Grundy);
  Integer total;
  for (std::size_t first = 0; first < coordinates.size(); first += known.width) {
    const Arguments part = coordinates.subspan(first, known.width);
    const std::optional<Integer> lent = oracle != nullptr ? oracle->grundy(game, to_values(part)) : std::nullopt;
    total = bit_xor(total, lent ? *lent : value(known, part));
  }
  return total;
}

Outcome Interpreter::outcome(GameId game, Arguments coordinates) {
  const auto decided = [](bool wins) { return wins ? Outcome::Win : Outcome::Loss; };
  Memo& known = memo(game, ValueKind::Outcome);
  const bool is_one = coordinates.size() == known.width;
  if (!is_one && !known.is_misere) return decided(grundy(game, coordinates) != 0);
  const std::optional<Outcome> lent = oracle != nullptr ? oracle->outcome(game, to_values(coordinates)) : std::nullopt;
  if (lent) return *lent;
  if (!is_one) return decided(boards(game).wins(coordinates));
  const Value found = value(known, coordinates);
  return is_one_bit(known.kind) ? static_cast<Outcome>(found) : decided(found != 0);
}

bool Interpreter::is_legal(const Expr& query, Arguments coordinates) {
  const ExprPtr& stated = formula(query);
  if (const auto solved = stated ? speculate(stated, coordinates) : std::nullopt) return solved->sign() != 0;
  // There is no formula, the parameters have no range as it stands, or a rule is undefined, which listing will report.
  if (!are_positions(*this, query.index, coordinates)) return false;
  const std::size_t width = query.args[0]->args.size();
  const std::vector<Values> target = sorted_parts(coordinates.subspan(width), width);
  OptionStream stream(*this, query.index, coordinates.first(width), OptionStream::Order::OfRules);
  bool is_found = false;
  while (std::optional<Play> play = stream.next()) is_found = is_found || sorted_parts(play->target, width) == target;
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
  Integer found = value(query.index, value_asked_by(query.op).value(), coordinates);
  if (const std::optional<Outcome> asked = outcome_asked_by(query.op)) return truth(found == value_of(*asked));
  if (query.op == Op::Remoteness && found == no_remoteness) return std::nullopt;
  return found;
}

}  // namespace gameproof::evaluator
