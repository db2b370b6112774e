// How the naive interpreter plays. Heaps side by side are played as one game, so that the Sprague-Grundy theorem is
// tested too. Only for sums too large for that, in normal play, does it lean on the theorem.
#include <algorithm>
#include <stdexcept>

#include "core/vectors.hpp"
#include "differential/naive.hpp"

namespace gameproof::differential {
namespace {

/// In heaps and tokens together: enough for three heaps of three.
constexpr int largest_played = 12;

Integer heft(const Values& values) {
  Integer count;
  for (const Integer& value : values) count += value.is_list() ? unpacked(value).size() : 1;
  return count + total_weight(values);
}

/// Whether something in it could put a parameter beyond the box.
bool reaches_far(const Module& module, const Expr& expr) {
  return contains(expr, [&](const Expr& node) {
    return node.op == Op::Call ? !module.definitions[node.index].is_open_given() : node.value > 9;
  });
}

/// The written target names no player: it is the other's turn there.
void pass_turn(const Game& rules, const Values& source, Naive::Parts& target) {
  if (!rules.players.empty()) target[0].insert(target[0].begin(), source[0] == 0 ? 1 : 0);
}

}  // namespace

std::optional<Integer> Naive::worth(GameId game, const Values& position) {
  const Values own = set_givens(lowered_.games[game].givens, position);
  if (!is_position(game, own)) return std::nullopt;
  return play(game, {own});
}

Naive::Parts Naive::own_parts(GameId game, const Values& givens, const Parts& parts) {
  Parts own;
  set_givens(lowered_.games[game].givens, givens);
  for (const Values& part : parts) own.emplace_back(part.begin() + std::ssize(setting_), part.end());
  return own;
}

Integer Naive::worth(GameId game, const Values& givens, const Parts& parts) {
  return play(game, own_parts(game, givens, parts));
}

Integer Naive::value_at(GameId game, ValueKind kind, const Values& givens, const Parts& parts) {
  return settle(game, kind, own_parts(game, givens, parts));
}

bool Naive::has_position(GameId game, const Values& position) {
  const std::vector<DefinitionId>& givens = lowered_.games[game].givens;
  return admits(givens, position) && is_position(game, set_givens(givens, position));
}

Naive::Turn Naive::turn(GameId game, const Values& position) {
  const Values own = set_givens(lowered_.games[game].givens, position);
  const Turn& written = turn_at(game, own);
  Turn found = {written.ending};
  for (const auto& [target, scores] : written.options) {
    Parts option = target;
    for (Values& part : option) part.insert(part.begin(), position.begin(), position.end() - std::ssize(own));
    found.options[option] = scores;
  }
  return found;
}

std::set<Naive::Parts> Naive::options(GameId game, const Values& position) {
  std::set<Parts> found;
  for (const auto& [option, scores] : turn(game, position).options) found.insert(option);
  return found;
}

Naive::Parts Naive::parts(const Expr& target, Environment& scope) {
  if (target.op == Op::Let) {
    Environment inner = scope.with_let(target);
    return parts(*target.args[1], inner);
  }
  if (target.op == Op::If) return parts(*target.args[holds(*target.args[0], scope) ? 1 : 2], scope);
  const Values written = values(target.args, scope);
  if (target.op == Op::Tuple) return {written};
  Parts heaps;
  for (const Integer& heap : target.op == Op::HeapList ? unpacked(written[0]) : written) heaps.push_back({heap});
  std::ranges::sort(heaps);
  return heaps;
}

Integer Naive::ask(const Expr& query, Environment& scope) {
  const GameId game = query.index;
  const Parts heaps = parts(*query.args[0], scope);
  Parts target = query.op == Op::Legal ? parts(*query.args[1], scope) : Parts();
  const bool are_positions = std::ranges::all_of(heaps, [&](const Values& heap) { return is_position(game, heap); });
  if (query.op == Op::Position) return are_positions ? 1 : 0;
  if (query.op == Op::Legal) {
    pass_turn(module_.games[game], heaps[0], target);
    return are_positions && turn_at(game, heaps[0]).options.contains(target) ? 1 : 0;
  }
  if (!are_positions) throw Undefined();
  const auto is = [&](Outcome outcome) { return settle(game, ValueKind::Outcome, heaps) == value_of(outcome) ? 1 : 0; };
  if (query.op == Op::Win) return is(Outcome::Win);
  if (query.op == Op::Lose) return is(Outcome::Loss);
  if (query.op == Op::Draw) return is(Outcome::Draw);
  if (query.op == Op::Grundy) return settle(game, ValueKind::Grundy, heaps);
  if (query.op == Op::Shortest) return settle(game, ValueKind::Shortest, heaps);
  if (query.op == Op::Longest) return settle(game, ValueKind::Longest, heaps);
  if (query.op == Op::Score) return settle(game, ValueKind::Score, heaps);
  if (query.op == Op::Remoteness) {
    if (is(Outcome::Draw) != 0) throw Undefined();
    return settle(game, ValueKind::Remoteness, heaps);
  }
  throw std::invalid_argument("the naive interpreter lacks a question about games");
}

bool Naive::is_position(GameId game, const Values& position) {
  const Game& rules = module_.games[game];
  Environment scope = {position};
  if (!rules.players.empty() && position[0] > 1) return false;
  try {
    return fits(position, rules.variables) && holds(*rules.where, scope);
  } catch (const Undefined&) {
    throw BadRules{{Declaration::Kind::Game, game}, "its `where` is undefined"};
  }
}

/// A closed form answers for large positions. On small ones it is held against the play.
bool Naive::loses(GameId game, const Parts& parts) {
  const Game& rules = module_.games[game];
  const std::optional<DefinitionId> form = closed_form(game, "_loses");
  const bool takes_heaps = form && is_one_heap_game(rules) && module_.definitions[*form].variables[0].is_list;
  if (!form || (!takes_heaps && parts.size() != 1)) return play(game, parts) == 0;

  Values all = flattened(parts);
  const bool is_listed = call(*form, takes_heaps ? Values{packed(all)} : all) != 0;
  for (const auto& [given, value] : setting_) all.push_back(value);
  if (heft(all) <= largest_played && is_listed != (play(game, parts) == 0)) {
    throw std::logic_error("the case's closed form is wrong at " + to_string(all));
  }
  return is_listed;
}

Integer Naive::play(GameId game, const Parts& parts) {
  const bool is_misere = module_.games[game].is_misere;
  const Values all = flattened(parts);
  spend(1 + all.size() / 4);
  if (parts.size() > 1 && !is_misere && heft(all) > largest_played) {
    Values worths;
    for (const Values& part : parts) worths.push_back(play(game, {part}));
    return *apply_naively(Op::Xor, worths);
  }
  return remembered({{Declaration::Kind::Game, game}, all}, [&]() -> Integer {
    std::set<Integer> reached;
    for (const auto& [next, scores] : moves_among(game, parts)) reached.insert(play(game, next));
    if (is_misere) return reached.empty() || reached.contains(0) ? 1 : 0;
    Integer least;
    while (reached.contains(least)) least += 1;
    return least;
  });
}

Naive::Options Naive::moves_among(GameId game, const Parts& parts) {
  Options found;
  for (auto heap = parts.begin(); heap != parts.end(); ++heap) {
    if (heap != parts.begin() && *heap == heap[-1]) continue;
    for (const auto& [target, scores] : turn_at(game, *heap).options) {
      Parts next = target;
      next.insert(next.end(), parts.begin(), heap);
      next.insert(next.end(), heap + 1, parts.end());
      std::ranges::sort(next);
      found[next] = scores;
    }
  }
  return found;
}

const Naive::Turn& Naive::turn_at(GameId game, const Values& position) {
  const Key key = {{Declaration::Kind::Game, game}, position};
  if (const auto known = memory_->turns.find(key); known != memory_->turns.end()) return known->second;
  const Game& rules = module_.games[game];
  Turn found;
  Environment scope = {position};
  try {
    found.ending = ending_at(rules, scope);
    for (const Move& move : rules.moves) {
      const bool is_movers = !move.player || position[0] == *move.player;
      if (!found.ending && is_movers) add_options(game, move, scope, found.options);
    }
  } catch (const Undefined&) {
    throw BadRules{key.declaration, "a rule is undefined at " + to_string(position)};
  }
  return memory_->turns[key] = std::move(found);
}

std::optional<Outcome> Naive::ending_at(const Game& rules, Environment& scope) {
  for (const Ending& ending : rules.endings) {
    if (!holds(*ending.condition, scope)) continue;
    if (ending.winner) return scope.values[0] == *ending.winner ? Outcome::Win : Outcome::Loss;
    return ending.outcome.value_or(rules.is_misere ? Outcome::Win : Outcome::Loss);
  }
  return std::nullopt;
}

/// Where the box is a guess, a move counts only if nothing in its rules could put a parameter far out, and no option
/// touches the rim.
void Naive::add_options(GameId game, const Move& move, Environment& scope, Options& found) {
  const bool is_signed = std::ranges::any_of(module_.games[game].variables, &Variable::is_signed);
  const Expr* natural_target = is_signed ? nullptr : move.target.get();
  const bool is_exact = for_each_tuple(move.variables, move.where, natural_target, scope, [&](bool is_on_rim) {
    if (!holds(*move.where, scope)) return;
    Parts target = parts(*move.target, scope);
    pass_turn(module_.games[game], scope.values, target);
    if (!std::ranges::all_of(target, [&](const Values& part) { return is_position(game, part); })) return;
    const Integer score = move.score ? value(*move.score, scope) : Integer(0);
    if (found[std::move(target)].insert(score).second && is_on_rim) throw GivesUp();
  });
  if (!is_exact && (reaches_far(module_, *move.where) || reaches_far(module_, *move.target))) throw GivesUp();
}

}  // namespace gameproof::differential
