#include "lean/coordinates/row_of_heaps.hpp"

#include <fmt/core.h>

#include <map>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/coordinates/rewriter.hpp"
#include "lean/coordinates/ways.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using Names = std::vector<std::string>;

/// The parameters that pick a heap.
const std::vector<Variable> pattern = {{"before", true, true}, {"heap", true}, {"after", true, true}};

/// Its `where` has five parts: the pattern, that the heap is a position where play goes on, that its target is a
/// position, and the way's own condition.
Move move_in_row(const Game& single, const Game& row, const Way& way) {
  const Move& source = single.moves[way.move];
  Move move = {{.name = source.name, .variables = concatenated(pattern, signed_copies(source.variables))}};
  const Exprs all = make_variables(concatenated(row.variables, move.variables));
  const std::size_t first = row.variables.size();
  const ExprPtr& before = all[first];
  const ExprPtr& heap = all[first + 1];
  const ExprPtr& after = all[first + 2];
  const Exprs givens = first_few(all, single.givens.size());
  const Exprs own = concatenated(givens, {heap});
  const Exprs values = concatenated(own, {all.end() - std::ssize(source.variables), all.end()});
  const Exprs target = substitute(way.target, values, all.size())->args;

  const ExprPtr cut = make(Op::Concat, {before, make(Op::Concat, {make(Op::List, {heap}), after})});
  move.where = make(Op::And, {make(Op::EqualLists, {all[first - 1], cut}), admits(single, own, all.size()),
                              make(Op::Not, {substitute(is_over(single), own, all.size())}),
                              admits(single, target, all.size()), substitute(way.condition(), values, all.size())});
  move.target =
      make(Op::Tuple, concatenated(givens, {make(Op::Concat, {before, make(Op::List, {target.back()}), after})}));
  return move;
}

Game game_of_row(const Game& single) {
  Game row;
  row.name = single.name;
  row.givens = single.givens;
  row.variables = signed_copies(single.variables);
  row.variables.back() = {single.variables.back().name, single.variables.back().is_signed, true};
  row.is_misere = single.is_misere;
  Exprs heap = make_variables(row.variables);
  const ExprPtr heaps = std::exchange(heap.back(), make_variable(heap.size(), "x"));
  row.where = make_fold(Op::ForallIn, heap.size(), "x", heaps, make_truth(true), admits(single, heap, heap.size() + 1));
  row.moves = mapped(ways_of(single), [&](const Way& way) { return move_in_row(single, row, way); });
  return row;
}

/// The row's list is declared natural if a heap is, which says nothing new.
std::string same_positions(Development& development, const Game& single) {
  if (single.variables.back().is_signed) return "rfl";
  const Exprs variables = make_variables(single.variables);
  const Hypotheses known(development, slot_names(variables.size()), admits(single, variables, variables.size()),
                         "(h x member)");
  return fmt::format("(funext fun _ => propext ⟨fun h => ⟨fun x member => {}, h⟩, And.right⟩)",
                     known.prove(make(Op::LessEqual, {make_number(0), variables.back()})));
}

RowOfHeaps add_row(Development& development, GameId id) {
  const Game& single = development.module().games[id];
  const GameId game = development.module().add(game_of_row(single));
  const Game& row = development.module().games[game];
  const std::vector<Way> ways = ways_of(single);
  const std::vector<Way> ways_in_row = ways_of(row);
  const Names givens = slot_names(single.givens.size());
  const std::string binders = slot_binders(first_few(single.variables, givens.size()));
  const std::string one = game_at(development, id, givens);
  const std::string many = game_at(development, game, givens);

  const auto forth_by = [&](std::size_t way, const Names& parameters) {
    return fmt::format("have holds := And.intro (Eq.refl (l ++ n :: r)) {}; exact {}",
                       conjunction_proof({"source", "going", "arrives", "holds"}),
                       put_move_together(row, ways_in_row[way], concatenated({"l", "n", "r"}, parameters), false));
  };
  const std::string forth = development.add_theorem(
      "forth",
      fmt::format(
          "{0} (l r : List Int) (n target : Int) (source : {1}.position n) (going : ¬ {1}.over n)\n"
          "    (arrives : {1}.position target) (h : {1}.rule n target) : {2}.rule (l ++ n :: r) (l ++ [target] ++ r)",
          binders, one, many),
      "by\n  " + take_move_apart(single, false, forth_by), members_library);
  const auto back_by = [&](std::size_t way, const Names& parameters) {
    return fmt::format(
        "obtain ⟨rfl, source, going, arrives, holds⟩ := holds; refine Game.move_in_row (G := {}) {} {} source going "
        "arrives ?_; exact {}",
        one, parameters[0], parameters[2],
        put_move_together(single, ways[way], {parameters.begin() + std::ssize(pattern), parameters.end()}, false));
  };
  const std::string back = development.add_theorem(
      "back",
      fmt::format("{} (heaps target : List Int) (h : {}.rule heaps target) : {}.sum.rule heaps target", binders, many,
                  one),
      "by\n  " + take_move_apart(row, false, back_by), members_library);
  return {game,
          development.add_theorem("mirror", fmt::format("{} : Game.Mirror {}.sum {} Eq", binders, one, many),
                                  fmt::format("Game.sum_mirror {} rfl rfl {} {}", same_positions(development, single),
                                              applied(forth, givens), applied(back, givens)),
                                  {"Gameproof.Coordinates.Heaps"})};
}

}  // namespace

const RowOfHeaps& row_of_heaps(Development& development, GameId single) {
  if (splits_heaps(development.module().games[single])) throw NoProof("heaps that split are not written out in Lean");
  auto& rows = development.state<std::map<GameId, RowOfHeaps>>();
  if (!rows.contains(single)) rows.emplace(single, add_row(development, single));
  return rows.at(single);
}

}  // namespace gameproof::lean
