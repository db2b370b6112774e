// Guesses that a game is self-similar: far enough out, a position has the value of one with a coordinate divided.
#pragma once

#include <cstddef>
#include <functional>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

struct Recurrence {
  std::size_t axis = 0;  // That is divided.
  ExprPtr value;         // Of any position. Its game queries ask about the divided one.
  Exprs cases;           // That cover all positions. The first is the one below the threshold, which needs no other.
};

/// Offers those that fit the table, by rising divisor, until `accepts` takes one or a few have been offered.
/// `query` asks for the label of the position that the sample's variables make up. Requires a sample without negatives.
void guess_recurrences(const Sample& sample, const Expr& query, Budget& budget,
                       const std::function<bool(const Recurrence&)>& accepts);

}  // namespace gameproof::discovery
