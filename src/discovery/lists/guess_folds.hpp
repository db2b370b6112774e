// Guesses the solution of a game on lists from examples. Nothing here is trusted.
#pragma once

#include "discovery/lists/folds.hpp"

namespace gameproof::discovery {

/// A few expressions over the question's variables that give every example its label, the simplest first. Each is
/// defined at all the examples, and has at most three cases.
Exprs guess_folds(const Question& question, const Examples& examples, const Vocabulary& vocabulary, Budget& budget);

}  // namespace gameproof::discovery
