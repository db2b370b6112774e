// Guesses that a game is self-similar: far enough out, a position has the value of one with a coordinate divided.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

struct Recurrence {
  std::size_t axis = 0;  // That is divided.
  ExprPtr value;         // Of any position. Its game queries ask about the divided one.
  ExprPtr is_near;       // Below the threshold, where the value is the formula `near`.
  ExprPtr near;
  std::int64_t modulus = 1;  // Beyond it, the divided coordinate's remainder by this chooses the leaf.
};

/// Offers those that fit the table, by rising divisor, until `accepts` takes one or a few have been offered.
/// `query` asks for the label of the position that the sample's variables make up. Requires a sample without negatives.
void guess_recurrences(const Sample& sample, const Expr& query, Budget& budget,
                       const std::function<bool(const Recurrence&)>& accepts);

}  // namespace gameproof::discovery
