// A game with lists, at some of its lengths, as a game on integers. The checker's expansion has no proof that it is the
// same game, so this one is made anew, by steps that each have one.
#pragma once

#include <string>
#include <vector>

#include "lean/coordinates/cases.hpp"
#include "lean/coordinates/lengths.hpp"
#include "lean/coordinates/ways.hpp"
#include "lean/deduction/equalities.hpp"

namespace gameproof::lean {

/// A way to move, at one length of each list parameter. Its terms are in the source's coordinates, followed by those of
/// the parameters.
struct Instance {
  std::size_t scope = 0;
  Exprs values;  // Of the game's variables and the parameters.
  Rewritten condition;
  std::vector<Rewritten> target;
  Rewritten score;
  Cases cases;
  std::size_t first_move = 0;  // The copy has a move for each case.
};

struct WrittenWay {
  Way way;
  Lengths lengths;
  std::vector<Instance> instances;  // One for each of those.
};

/// The positions at which each list has one length.
struct Stratum {
  Layout layout;
  std::size_t scope = 0;
  Exprs values;  // Of the game's variables, in the coordinates.
  std::vector<WrittenWay> ways;
};

/// If there are several strata, a list's length is a coordinate, and the places beyond it hold 0. The givens are
/// coordinates too, unless they are constant.
struct Copy {
  GameId source = 0;
  GameId game = 0;
  Layout frame;
  std::vector<Stratum> strata;  // No move leaves them.

  /// The size of strata if there is none.
  std::size_t stratum_of(const Layout& layout) const;
};

/// Of the arguments of a position whose lists are written out.
Layout layout_at(const Game& game, const Exprs& arguments);
/// Their coordinates in a layout that has room for them.
Exprs coordinates_at(const Layout& layout, const Exprs& arguments);

/// Covers these lengths, and all that play can reach from them.
Copy make_copy(Development& development, GameId source, const std::vector<Layout>& starts);

}  // namespace gameproof::lean
