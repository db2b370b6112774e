// The Grundy value of a single heap, which is the term to fold wherever a list is a sum of games.
#pragma once

#include "discovery/lists/examples.hpp"

namespace gameproof::discovery {

/// A guess at the value in normal play of the list `[x]`, as a term over the question's givens and then `x`. It serves
/// misère play too, where many games differ from normal play only once all values are 0 or 1.
/// Null if there is none, or if the question has other variables than its givens and one list.
ExprPtr guess_heap_value(const Module& module, const Question& question, Budget& budget);

}  // namespace gameproof::discovery
