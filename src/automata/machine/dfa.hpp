// Deterministic automata with an output at each state, and the operations that a decision procedure needs.
//
// An automaton reads natural numbers side by side, one on each track, most significant digit first. Its result does
// not depend on leading zeros. A state's transitions are a decision diagram over the bits of one column of digits,
// with states for leaves, and all states share one array of nodes (the layout of MONA: Klarlund, Moller and
// Schwartzbach, "MONA implementation secrets"). So a track costs nothing where it does not matter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/budget.hpp"
#include "core/vectors.hpp"

namespace gameproof::automata {

using Track = std::uint32_t;
using Tracks = std::vector<Track>;
using StateId = std::uint32_t;
using Output = std::uint64_t;

/// Truth values as outputs. Their bitwise union is what `exists` needs: undefined anywhere is undefined.
inline constexpr Output no = 0;
inline constexpr Output yes = 1;
inline constexpr Output undefined = 3;

/// A node's index, or a state marked as a leaf.
using Ref = std::uint32_t;
inline constexpr Ref leaf_mark = Ref{1} << 31;
constexpr Ref leaf(std::size_t state) { return static_cast<Ref>(state) | leaf_mark; }
constexpr bool is_leaf(Ref ref) { return (ref & leaf_mark) != 0; }
constexpr StateId state_of(Ref ref) { return ref & ~leaf_mark; }

/// One bit of one track's digit. Diagrams test levels in rising order. Codes past the last digit mean the last digit.
using Level = std::uint32_t;
inline constexpr Level levels_per_track = 16;
inline constexpr Level leaf_level = ~Level{0};
constexpr Level level_of(Track track, std::uint32_t bit) { return (track + 1) * levels_per_track - 1 - bit; }
constexpr Track track_of(Level level) { return level / levels_per_track; }
constexpr std::uint32_t bit_of(Level level) { return levels_per_track - 1 - level % levels_per_track; }

struct Node {
  Level level = 0;
  Ref low = 0;
  Ref high = 0;

  /// The branch that a digit of this node's track takes.
  Ref follow(std::uint32_t digit) const { return ((digit >> bit_of(level)) & 1U) != 0 ? high : low; }
  friend bool operator==(const Node&, const Node&) = default;
};

/// Starts in state 0. A node stands after its children.
struct Automaton {
  std::vector<Node> nodes;
  std::vector<Ref> transitions;  // For each state.
  std::vector<Output> outputs;   // For each state.
  Tracks tracks;                 // Those that some node tests, in rising order; set by minimise().

  std::size_t size() const { return outputs.size(); }
  bool is_sink(std::size_t state) const { return transitions[state] == leaf(state); }
  bool is_always(Output output) const { return size() == 1 && outputs[0] == output; }
  /// `digit_on` gives the digit of the column on each track that it is asked about.
  template <typename DigitOn>
  StateId successor(std::size_t state, const DigitOn& digit_on) const {
    Ref ref = transitions[state];
    while (!is_leaf(ref)) ref = nodes[ref].follow(digit_on(track_of(nodes[ref].level)));
    return state_of(ref);
  }
  bool can_give(Output output) const;
  bool reads(Track track) const;
  std::vector<Output> distinct_outputs() const;
  friend bool operator==(const Automaton&, const Automaton&) = default;
};

/// Minimal, and numbered breadth first: two that give the same outputs everywhere are equal member by member.
using Dfa = std::shared_ptr<const Automaton>;
using Dfas = std::vector<Dfa>;

Dfa constant(Output output);
/// Moore's refinement. Each round takes time in proportion to the nodes.
Dfa minimise(const Automaton& automaton, Budget& budget);
/// A guess at what `sample` is the beginning of: states that agree on words of up to `depth` digits become one.
Dfa extrapolate(const Dfa& sample, std::size_t depth, Budget& budget);

Dfa map_outputs(const Dfa& dfa, const std::function<Output(Output)>& change, Budget& budget);
/// `combine` may also be asked about pairs of outputs that never meet.
Dfa product(const Dfa& left, const Dfa& right, const std::function<Output(Output, Output)>& combine, Budget& budget);
/// The bitwise union of the outputs over all that `track` may hold, however long.
Dfa project(const Dfa& dfa, Track track, Budget& budget);
/// Tracks may change their order, and several may become one.
Dfa rename_tracks(const Dfa& dfa, const std::function<Track(Track)>& image, Budget& budget);

}  // namespace gameproof::automata
