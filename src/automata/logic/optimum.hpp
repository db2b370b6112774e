// A length of play, a score or the value of a def, as a function of the position.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "automata/logic/theory.hpp"

namespace gameproof::automata {

/// How a value lies on tracks.
enum class Coding : std::uint8_t {
  Natural,
  Signed,  // The first track minus the second, of which one is 0.
  Power,   // The track holds base ^ value. No automaton can give `bit_length(n)`, but one can give its power.
};

/// Whether values can be held as powers.
constexpr bool has_powers(Numeration numeration) { return !numeration.is_recurrence(); }
constexpr Track width_of(Coding coding) { return coding == Coding::Signed ? 2 : 1; }
/// What each of those tracks holds for the value 0.
constexpr int code_of_zero(Coding coding) { return coding == Coding::Power ? 1 : 0; }
/// The contents of the tracks from `first` that stand for values.
Dfa valid_codes(Coding coding, Track first, Theory& theory);
/// Empty if the value has no code, or too long a one.
std::optional<Values> encoded(Coding coding, const Integer& value, Numeration numeration);
Integer decoded(Coding coding, const Values& code, Numeration numeration);
/// The result must not outlive the scope.
Linear decoded(Coding coding, const Linears& code, Scope& scope);

struct Optimum {
  Coding coding = Coding::Natural;
  Dfa graph;                   // The code is on the tracks after the position's.
  std::vector<Function> code;  // One for each of those tracks.

  /// Requires that `graph` has at most one value at each place.
  static Optimum from_graph(const Dfa& graph, Coding coding, Track first, Theory& theory);
  const Dfa& domain() const { return code[0].domain; }
  /// Requires `position` in the domain.
  Linear at(const Linears& position, Scope& scope) const;
};

}  // namespace gameproof::automata
