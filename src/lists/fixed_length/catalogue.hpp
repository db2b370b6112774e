// The games and defs that have been written out in coordinates, each once.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "lists/fixed_length/layout.hpp"

namespace gameproof::lists::fixed {

/// An integer game that is a game with lists, at some of its lengths. No move leaves them.
struct ExpandedGame {
  GameId source = 0;
  GameId game = 0;
  Layout layout;
  std::set<Layout> lengths;  // Those that it covers, none of them padded.
};

struct Catalogue {
  /// A def that asks about games depends on which expansions of them are preferred.
  struct DefinitionKey {
    DefinitionId source = 0;
    Layout layout;
    std::vector<GameId> preferred;

    friend auto operator<=>(const DefinitionKey&, const DefinitionKey&) = default;
  };

  std::map<GameId, ExpandedGame> games;                          // By the id of the expansion.
  std::map<std::pair<GameId, Layout>, GameId> games_by_start;    // The positions that can be reached from there.
  std::map<std::pair<GameId, std::size_t>, GameId> misere_sums;  // So many heaps of an integer game.
  std::map<DefinitionKey, DefinitionId> definitions;
};

}  // namespace gameproof::lists::fixed
