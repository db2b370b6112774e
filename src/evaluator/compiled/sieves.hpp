// The kinds of Sieve.
#pragma once

#include "evaluator/compiled/domain.hpp"

namespace gameproof::evaluator {

class Mover;

/// One side of a disjunction.
struct Case {
  Operands guards;
  Domain domain;
};

/// `members` are in order.
std::shared_ptr<const Sieve> sieve_constants(std::vector<Word> members);
std::shared_ptr<const Sieve> sieve_powers(Word base);
std::shared_ptr<const Sieve> sieve_divisors(Operand multiple);
/// One coordinate of each option of `source` that is a single position.
std::shared_ptr<const Sieve> sieve_options(std::shared_ptr<const Mover> mover, Operands source, std::size_t coordinate);
std::shared_ptr<const Sieve> sieve_union(std::vector<Case> cases);

}  // namespace gameproof::evaluator
