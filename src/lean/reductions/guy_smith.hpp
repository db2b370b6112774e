// That the values of one heap repeat, by the theorem of Guy and Smith in Gameproof/Periods.
#pragma once

#include <string>

#include "lean/development/development.hpp"
#include "periods/guy_smith.hpp"

namespace gameproof::lean {

struct ProvedPeriod {
  periods::Period period;
  std::string proof;  // `Window.Repeats w value`.
};

/// For `win`, `lose` or `grundy` at one heap.
ProvedPeriod period_of(Development& development, GameId game, Op question);

/// The theorem for a claim that has a finite range.
std::string prove_by_evaluation(Development& development, Claim claim);

}  // namespace gameproof::lean
