// Lists of fixed length as coordinates: claims, games and defs that the provers for integers can take.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "evaluator/evaluator.hpp"
#include "lists/fixed_length/catalogue.hpp"

namespace gameproof::lists::fixed {

/// Appends to the module, and each expansion only once. An expansion needs no lists, has its source's name, and is
/// true, false or undefined exactly where its source is. What cannot be written out throws LimitReached, with the
/// reason.
class Expander {
 public:
  Expander(Module& module, evaluator::Evaluator& evaluator) : module_(module), evaluator_(evaluator) {}

  /// Those outside which the declaration's `where` is false; with `longest`, among the lists up to that length.
  /// Empty if the `where` leaves a length open.
  std::optional<std::vector<Layout>> layouts(Declaration declaration, std::optional<std::size_t> longest,
                                             Budget& budget);

  /// Empty if no values with these lengths meet the `where`. It asks the `preferred` games where they can answer.
  std::optional<ClaimId> claim(ClaimId source, const Layout& layout, const std::vector<GameId>& preferred,
                               Budget& budget);
  /// Those that carry over to claim(): witnesses that are integers, and `using` of earlier claims about integers.
  Hints hints(ClaimId source, const Layout& layout, Budget& budget);
  /// The expansions that together cover a game or def. Empty if its `where` leaves a length open.
  std::optional<std::vector<Declaration>> all_cases(Declaration game_or_definition, Budget& budget);
  /// The one expansion of a game whose rules fix the length of each list; null for any other game.
  const ExpandedGame* fixed_game(GameId source, Budget& budget);

  /// Null unless the game is an expansion.
  const ExpandedGame* expansion(GameId game) const;
  /// The expansions of games that a claim uses.
  std::vector<GameId> games_under(ClaimId expanded) const;

 private:
  Module& module_;
  evaluator::Evaluator& evaluator_;
  Catalogue catalogue_;
  std::map<std::tuple<ClaimId, Layout, std::vector<GameId>>, std::optional<ClaimId>> claims_;
};

}  // namespace gameproof::lists::fixed
