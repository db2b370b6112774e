// Guessing a measure that every transition lowers. The caller has Z3 confirm each guess.
#pragma once

#include "smt/well_formed/system.hpp"

namespace gameproof::smt {

/// A transition that was taken.
struct Sample {
  Terms from;
  Terms to;
};

/// Those that the last model of a loop takes.
std::vector<Sample> samples_of(const System& system, const InstantiationLoop& loop);
/// Whether some sample is known not to lower the measure.
bool is_refuted_by(const System& system, const Terms& measure, const std::vector<Sample>& samples);

/// The measures that a person would try, likeliest first. Each is a lexicographic list of terms in the state.
std::vector<Terms> common_measures(const System& system);
/// A lexicographic list of weighted sums, fitted to counterexamples.
std::optional<Terms> synthesise_measure(const System& system, std::vector<Sample> samples);

}  // namespace gameproof::smt
