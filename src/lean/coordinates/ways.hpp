// A game's `rule` or `gains`, as a list of ways to move: how a proof takes it apart, and how one puts it together.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof::lean {

/// A move, and one path through the `if`s of its target. Its terms are in the game's variables and the parameters.
struct Way {
  std::size_t move = 0;
  std::vector<bool> path;
  Exprs parts;  // The ranges of the parameters, the `where`, and a guard for each step of the path.
  ExprPtr target;

  ExprPtr condition() const { return make(Op::And, parts); }
};

std::vector<Way> ways_of(const Game& game);

/// A tactic that proves the goal for the way with this index. It is given the names of the parameters.
using AtWay = std::function<std::string(std::size_t way, const std::vector<std::string>& parameters)>;
/// A tactic that takes `h : G.rule p target` apart, or `h : G.gains p target gain`. For each way `holds` shows the
/// condition and `gained` that `gain` is the score, and `target` is replaced.
std::string take_move_apart(const Game& game, bool has_gain, const AtWay& each);
/// A proof of `G.rule p t` for the way's target, from `holds`; or of `G.gains p t gain`, from `gained` too.
std::string put_move_together(const Game& game, const Way& way, const std::vector<std::string>& parameters,
                              bool has_gain);

}  // namespace gameproof::lean
