// Questions about games. In normal play a list of heaps becomes `a & b & c`; in misère play, a game of its own.
#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lists/fixed_length/misere_sum.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {
namespace {

Exprs terms_of(const std::vector<Bindings>& heaps) {
  Exprs terms;
  for (const Bindings& heap : heaps) terms = concatenated(std::move(terms), all_terms(heap));
  return terms;
}

/// The arguments of a Tuple, Heaps or a HeapList, as the coordinates of each heap.
std::vector<Bindings> heaps_in(Op target, const Bindings& arguments, std::size_t width) {
  std::vector<Bindings> heaps;
  if (target == Op::HeapList) {
    for (const ExprPtr& heap : arguments.back().terms) {
      heaps.push_back(arguments);
      heaps.back().back() = {.terms = {heap}, .scope = arguments.back().scope};
    }
    return heaps;
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (i % width == 0) heaps.emplace_back();
    heaps.back().push_back(arguments[i]);
  }
  return heaps;
}

}  // namespace

ExprPtr Writer::with_heaps(const ExprPtr& target, GameId id, const Scope& scope,
                           const Use<std::vector<Bindings>>& use) {
  if (target->op == Op::If) {
    const auto branch = [&](bool holds) { return with_heaps(target->args[holds ? 1 : 2], id, scope, use); };
    return choice(term(target->args[0], scope), scope.box, branch);
  }
  const std::size_t width = module_.games[id].variables.size();
  const auto use_heaps = [&](const Bindings& arguments) { return use.make(heaps_in(target->op, arguments, width)); };
  return with_arguments(target->args, scope, {use.type, use_heaps});
}

ExprPtr Writer::query(const Expr& node, const Scope& scope) {
  const auto ask = [&](const std::vector<Bindings>& heaps) {
    if (node.op == Op::Position) return admits(module_.games[node.index], heaps[0], scope.box);
    if (node.op != Op::Legal) return value_query(node, heaps, scope.box);
    const auto ask_move = [&](const std::vector<Bindings>& to) {
      return legal_query(node.index, heaps[0], to, scope.box);
    };
    return with_heaps(node.args[1], node.index, scope, {node.type, ask_move});
  };
  return with_heaps(node.args[0], node.index, scope, {node.type, ask});
}

const ExpandedGame& Writer::preferred_game(GameId source, const Layout& layout) {
  for (const GameId id : preferred_) {
    const ExpandedGame& expanded = catalogue_.games.at(id);
    if (expanded.source == source && expanded.lengths.contains(layout)) return expanded;
  }
  return game(source, layout);
}

ExprPtr Writer::value_query(const Expr& node, const std::vector<Bindings>& heaps, const Box& box) {
  const Game& source = module_.games[node.index];
  if (heaps.empty()) {
    return node.type == Type::Integer ? make_number(0) : make_truth(node.op == query_of(outcome_without_move(source)));
  }
  GameId id = node.index;
  Layout layout(source.variables.size());
  if (needs_lists(module_, {Declaration::Kind::Game, id})) {
    const Layout lengths = layout_of(source, heaps[0]);
    if (!has_positions(id, lengths)) return undefined(node.type);
    const ExpandedGame& expanded = preferred_game(id, lengths);
    id = expanded.game;
    layout = expanded.layout;
  }
  if (!source.is_misere || heaps.size() == 1) {
    return folder_.fold(make_game_query(node.op, id, {target_of(layout, heaps)}, node.span), box);
  }
  const std::pair key(id, heaps.size());
  if (!catalogue_.misere_sums.contains(key)) {
    catalogue_.misere_sums[key] = module_.add(misere_sum(module_.games[id], heaps.size()));
  }
  Exprs coordinates = spread(layout, heaps[0]);
  for (std::size_t i = 1; i < heaps.size(); ++i) coordinates.push_back(heaps[i].back().terms[0]);
  const ExprPtr position = make(Op::Tuple, std::move(coordinates));
  return folder_.fold(make_game_query(node.op, catalogue_.misere_sums[key], {position}, node.span), box);
}

ExprPtr Writer::legal_query(GameId source, const Bindings& from, const std::vector<Bindings>& to, const Box& box) {
  const Game& rules = module_.games[source];
  const auto never = [&] {
    return folder_.after(folder_.all_defined(concatenated(all_terms(from), terms_of(to)), box), make_truth(false), box);
  };
  if (to.empty()) decline(fmt::format("it asks whether a move of `{}` leaves no heap", rules.name));
  GameId id = source;
  Layout layout(rules.variables.size());
  if (needs_lists(module_, {Declaration::Kind::Game, source})) {
    if (!has_positions(source, layout_of(rules, from))) return never();
    const ExpandedGame& expanded = preferred_game(source, layout_of(rules, from));
    if (!expanded.lengths.contains(layout_of(rules, to[0]))) return never();
    id = expanded.game;
    layout = expanded.layout;
  }
  return folder_.fold(make_game_query(Op::Legal, id, {target_of(layout, {from}), target_of(layout, to)}), box);
}

}  // namespace gameproof::lists::fixed
