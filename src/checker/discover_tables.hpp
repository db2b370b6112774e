// Discovery where positions fill a box: the game's coordinates are integers, or lists of a fixed length.
#pragma once

#include <functional>

#include "checker/discover.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

/// For a position_question() or a term_question().
/// `prepare`, if given, may prove what a proof will need. It is called after the first table, which it cannot starve.
Discovery discover_from_tables(Engines& engines, const discovery::Question& question, Budget& budget,
                               const std::function<void()>& prepare = nullptr);

/// A conjecture from a first table, for when the time is up before any table was made. It asks no prover.
std::optional<Discovery> last_moment_guess(Engines& engines, const discovery::Question& question, Budget& budget);

/// Whether the best guess from a first table multiplies or divides coordinates. It leaves the module as it is.
bool seems_nonlinear(Engines& engines, const discovery::Question& question, Budget& budget);

}  // namespace gameproof::checker
