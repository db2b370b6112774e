// One seed, one .game file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gameproof::differential {

enum class Subject : std::uint8_t {
  Integers,   // No lists and no givens.
  Givens,     // Games and claims with open parameters.
  Lists,      // Claims and defs about lists, with no game.
  ListGames,  // Games with a list among their coordinates.
  Heaps,      // Games of one heap, played side by side.
  // Each of the rest has the rules or questions that it names, and by chance those of the others.
  Players,
  Endings,  // Several that overlap, and name winners or a draw.
  Draws,    // Endless play.
  Lengths,
  Scores,
  Hints,  // A case of another subject, with random hints.
  // Each of the rest has families of claims, aimed at one group of rules.
  Nonlinear,
  Descents,
  Numbers,
  Grundy,
  Witnesses,
  Residues,
  Spelling,
  Links,
  Recursion,
  Symmetry,
  Numerations,
  Counts,
  Totals,
  Periods,
  Roots,
  Brackets,
};

/// As `--about` has it.
std::string name_of(Subject subject);
/// Throws UsageError if there is none.
Subject subject_named(const std::string& name);

/// Some definitions and games, then a few claims, most of which are true or nearly true. The seed picks one
/// of the subjects.
std::string generate(std::uint64_t seed, const std::vector<Subject>& subjects);

}  // namespace gameproof::differential
