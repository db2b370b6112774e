// What a single member says about the summaries of its list.
#pragma once

#include "lists/summaries/abstraction.hpp"

namespace gameproof::lists {

/// Where `exists` holds, some reading of the strand, put in `variables`, meets `condition`.
struct Witness {
  std::size_t strand = 0;
  ExprPtr exists;
  Exprs variables;
  ExprPtr condition;
};

/// One for each summary that promises a member: a sum or xor that is not 0, a minimum or maximum, two folds that
/// differ, and the ends of a list whose places matter. Each also obeys what the strand's other summaries say of every
/// member.
std::vector<Witness> witnesses_of(Terms& terms, const Abstraction& abstraction);

}  // namespace gameproof::lists
