// Winning moves, and moves to each smaller Grundy value, as terms in a claim's variables.
#pragma once

#include "discovery/witnesses/term_bank.hpp"

namespace gameproof::discovery {

struct GuessedStrategy {
  Strategy strategy;
  std::size_t points = 0;    // How many values of the claim's variables it was tried at.
  std::vector<Values> gaps;  // Those at which none of its moves serves, smallest first. With `to v`, v comes last.
  bool is_complete = false;  // The gaps are a few small positions at most.
  bool is_inductive = true;  // The claim speaks of the positions that the moves lead to, too.
  /// If there are any, the moves are for sorted values only. Each is the claim's variables with two exchanged.
  std::vector<Exprs> exchanges;
};

/// For the position in `query`, which is part of the subject's body. Empty if no move is found, or none is needed.
std::optional<GuessedStrategy> guess_strategy(Subject& subject, const Expr& query, Grammar grammar);

}  // namespace gameproof::discovery
