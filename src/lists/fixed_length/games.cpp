// Games. One expansion covers all the lengths that play can reach from its start. Where that is more than one, the
// length is a coordinate, the places beyond it hold 0, and each length has moves of its own.
#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lists/fixed_length/lengths.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {
namespace {

constexpr std::size_t most_lengths = 32;
constexpr std::size_t most_moves = 1000;

bool is_no_position(const Expr& node) { return node.op == Op::Tuple && node.args.empty(); }

/// Room for each of the lengths. A game needs a coordinate, so its last list is padded if it would have none.
Layout frame_around(const std::set<Layout>& all) {
  Layout frame = *all.begin();
  for (const Layout& lengths : all) {
    for (std::size_t i = 0; i < frame.size(); ++i) {
      frame[i].is_padded = frame[i].is_padded || frame[i].length != lengths[i].length;
      frame[i].length = std::max(frame[i].length, lengths[i].length);
    }
  }
  if (frame.back().length == 0) frame.back().is_padded = true;
  return frame;
}

/// That the padded lists have these lengths, and, if asked, that they are padded with 0.
ExprPtr has_lengths(const Layout& frame, const Layout& lengths, const Exprs& coordinates, bool checks_padding) {
  Exprs conditions;
  std::size_t first = 0;
  for (std::size_t i = 0; i < frame.size(); first += frame[i++].coordinates()) {
    if (!frame[i].is_padded) continue;
    const std::size_t length = lengths[i].length.value_or(0);
    conditions.push_back(make(Op::Equal, {coordinates[first], make_number(length)}));
    for (std::size_t place = length + 1; checks_padding && place < frame[i].coordinates(); ++place) {
      conditions.push_back(make(Op::Equal, {coordinates[first + place], make_number(0)}));
    }
  }
  return make(Op::And, std::move(conditions));
}

/// The same move, as several where some of its targets are no positions. Those can only show that it is undefined.
std::vector<Move> with_positions_only(const Move& move, const Exprs& source, Folder& folder, const Box& outer) {
  if (!contains(*move.target, is_no_position)) return {move};
  const Box box = evaluator::extend(outer, outer.size(), move.variables);
  std::vector<Move> moves;
  for (const Branch& branch : branches(move)) {
    const bool is_legal = !is_no_position(*branch.target);
    Move part = {move, is_legal ? branch.target : make(Op::Tuple, source), move.score};
    part.where =
        folder.make(Op::And, concatenated(concatenated({move.where}, branch.guards), {make_truth(is_legal)}), box);
    if (!is_false(*part.where)) moves.push_back(std::move(part));
  }
  return moves;
}

}  // namespace

bool Writer::has_positions(GameId source, const Layout& layout) {
  const Game& rules = module_.games[source];
  return !is_false(*term(rules.where, Scope().with(rules.variables, layout)));
}

std::vector<Move> Writer::moves(GameId source, const Scope& scope, const Use<std::vector<Bindings>>& target) {
  std::vector<Move> all;
  for (const Move& move : module_.games[source].moves) {
    // The target and the score travel as one term, so that a parameter is solved for in both.
    const auto body = [&](const Scope& inner) {
      const ExprPtr reached = with_heaps(move.target, source, inner, target);
      return move.score ? make(Op::Tuple, {reached, term(move.score, inner)}) : reached;
    };
    for (Instance& instance : instances(move.variables, move.where, scope, body)) {
      const Head head = {move.name, std::move(instance.variables), instance.where, "", move.span};
      all.push_back(move.score ? Move{head, instance.body->args[0], instance.body->args[1]}
                               : Move{head, instance.body});
    }
  }
  return all;
}

std::set<Layout> Writer::reachable_lengths(GameId source, const Layout& start) {
  const Game& rules = module_.games[source];
  std::set<Layout> reached = {start};
  const std::vector<Variable> coordinates(rules.variables.begin() + std::ssize(rules.givens), rules.variables.end());
  if (!has_list(coordinates)) return reached;
  const bool is_bounded =
      possible_layouts({rules.variables, rules.where}, std::nullopt, evaluator_, budget_).has_value();
  std::size_t room = 0;
  for (const Room& list : start) room += list.length.value_or(0);

  std::vector<Layout> waiting = {start};
  const auto note = [&](const std::vector<Bindings>& heaps) {
    const Layout lengths = layout_of(rules, heaps[0]);
    if (reached.contains(lengths) || !has_positions(source, lengths)) return no_position();
    if ((!is_bounded && longest_list(lengths) > room) || reached.size() >= most_lengths) {
      decline(fmt::format("a move of `{}` can make a list longer", rules.name));
    }
    reached.insert(lengths);
    waiting.push_back(lengths);
    return no_position();
  };
  while (!waiting.empty()) {
    const Scope scope = Scope().with(rules.variables, waiting.back());
    waiting.pop_back();
    moves(source, scope, {Type::Position, note});
  }
  return reached;
}

void Writer::add_rules(const ExpandedGame& expanded, Game& game) {
  const Game& rules = module_.games[expanded.source];
  const Exprs coordinates = make_variables(game.variables);
  const Box box = evaluator::extend({}, 0, game.variables);
  Exprs positions;
  std::vector<Exprs> endings(rules.endings.size());
  for (const Layout& lengths : expanded.lengths) {
    const Scope scope = Scope().with(rules.variables, expanded.layout, lengths);
    const ExprPtr is_here = has_lengths(expanded.layout, lengths, coordinates, false);
    const ExprPtr is_padded = has_lengths(expanded.layout, lengths, coordinates, true);
    positions.push_back(folder_.make(Op::And, {is_padded, term(rules.where, scope)}, box));
    for (std::size_t i = 0; i < endings.size(); ++i) {
      endings[i].push_back(folder_.make(Op::And, {is_here, term(rules.endings[i].condition, scope)}, box));
    }
    for (std::size_t i = 0; i < rules.decreases.size(); ++i) {
      const ExprPtr measure = term(rules.decreases[i], scope);
      if (game.decreases.size() == i) {
        game.decreases.push_back(measure);
      } else {
        game.decreases[i] = folder_.make(Op::If, {is_here, measure, game.decreases[i]}, box);
      }
    }
    const auto target = [&](const std::vector<Bindings>& heaps) {
      if (heaps.empty()) decline(fmt::format("a move of `{}` can leave no heap", rules.name));
      if (expanded.lengths.contains(layout_of(rules, heaps[0]))) return target_of(expanded.layout, heaps);
      if (has_positions(expanded.source, layout_of(rules, heaps[0]))) {
        throw InternalFault(fmt::format("a move of `{}` leaves the lengths that were written out", rules.name));
      }
      const auto is_defined = [](const ExprPtr& value) { return make(Op::Equal, {value, value}); };
      return make(Op::If, {make(Op::And, mapped(all_terms(heaps[0]), is_defined)), no_position(), no_position()});
    };
    for (Move& move : moves(expanded.source, scope, {Type::Position, target})) {
      move.where = folder_.make(Op::And, {is_here, move.where}, evaluator::extend(box, box.size(), move.variables));
      game.moves = concatenated(std::move(game.moves), with_positions_only(move, coordinates, folder_, box));
    }
    if (game.moves.size() > most_moves) decline(fmt::format("`{}` has too many moves to write out", rules.name));
  }
  game.where = folder_.make(Op::Or, std::move(positions), box);
  for (std::size_t i = 0; i < endings.size(); ++i) {
    game.endings.push_back({folder_.make(Op::Or, std::move(endings[i]), box), rules.endings[i].outcome});
  }
}

const ExpandedGame& Writer::game(GameId source, const Layout& lengths) {
  const Game& rules = module_.games[source];
  const Layout start = layout_of(rules, Scope().with(rules.variables, lengths).bindings);  // As a target would have it.
  const std::pair key(source, start);
  if (const auto known = catalogue_.games_by_start.find(key); known != catalogue_.games_by_start.end()) {
    return catalogue_.games.at(known->second);
  }
  if (rules.is_misere && splits_heaps(rules)) decline(fmt::format("`{}` splits heaps in misère play", rules.name));
  ExpandedGame expanded = {.source = source, .lengths = reachable_lengths(source, start)};
  expanded.layout = frame_around(expanded.lengths);
  Game written = {expanded_head(rules, expanded.layout)};
  written.is_misere = rules.is_misere;
  written.allows_endless_play = rules.allows_endless_play;
  add_rules(expanded, written);
  expanded.game = module_.add(std::move(written));
  catalogue_.games_by_start[key] = expanded.game;
  return catalogue_.games[expanded.game] = expanded;
}

}  // namespace gameproof::lists::fixed
