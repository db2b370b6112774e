// Builds the reachable states of a machine breadth first, and each state's decision diagram one track at a time.
#include "automata/machine/explore.hpp"

#include <bit>

#include "automata/machine/diagrams.hpp"
#include "automata/machine/numbering.hpp"

namespace gameproof::automata {
namespace {

class Explorer {
 public:
  Explorer(const Machine& machine, std::uint32_t base, Budget& budget)
      : machine_(machine), base_(base), bits_(std::bit_width(base - 1)), memo_(budget) {}

  Automaton run() {
    from(0, machine_.tracks);
    while (result_.size() < states_.size()) {
      const Key state = states_[result_.size()];
      result_.transitions.push_back(machine_.tracks == 0 ? leaf(0) : from(state, 0));
      result_.outputs.push_back(machine_.output(state));
    }
    return std::move(result_);
  }

 private:
  /// The diagram for the rest of a column.
  Ref from(Key key, std::size_t track) {
    const auto depth = static_cast<Track>(track);
    if (const Ref known = memo_.find_wide(key, depth); known != absent) return known;
    if (track < machine_.tracks) return memo_.intern_wide(key, depth, digit_tree(key, depth, 0, bits_));
    states_.push_back(key);
    return memo_.intern_wide(key, depth, leaf(states_.size() - 1));
  }

  /// Tells apart the codes from `first` that differ in their last `bits` bits.
  Ref digit_tree(Key key, Track track, std::uint32_t first, std::uint32_t bits) {
    if (bits == 0 || first >= base_ - 1) return from(machine_.read(key, track, std::min(first, base_ - 1)), track + 1);
    const Ref low = digit_tree(key, track, first, bits - 1);
    const Ref high = digit_tree(key, track, first + (1U << (bits - 1)), bits - 1);
    return append_node(result_.nodes, level_of(track, bits - 1), low, high);
  }

  const Machine& machine_;
  std::uint32_t base_;
  std::uint32_t bits_;
  TripleMap memo_;
  std::vector<Key> states_;
  Automaton result_;
};

Dfa explore_columns(const ColumnMachine& machine, Algebra& algebra) {
  const std::uint32_t base = algebra.numeration().base;
  constexpr int most_columns = 1 << 20;
  if (power(base, machine.tracks) > most_columns) throw Unsupported("an automaton has too many arguments");
  Digits column(machine.tracks);
  const auto read = [&](Key key, std::size_t track, std::uint32_t digit) {
    key = key * base + digit;
    if (track + 1 < machine.tracks) return key;
    for (std::size_t i = machine.tracks; i-- > 0; key /= base) column[i] = static_cast<std::uint32_t>(key % base);
    return machine.step(key, column);
  };
  return explore(Machine{.tracks = machine.tracks, .read = read, .output = machine.output}, algebra);
}

/// Runs a machine of base k ^ e on digits of base k. Where its groups of e digits end is known only at the end of the
/// word, so one copy runs for each alignment.
Dfa explore_regrouped(const ColumnMachine& machine, Algebra& algebra) {
  using Copy = std::pair<Key, Digits>;  // A state, and the part of a column read since.
  using Copies = std::vector<Copy>;     // Copy i has read i digits of a group.
  constexpr Work step_work = 480;
  constexpr std::size_t state_bytes = 900;

  const std::uint32_t base = algebra.numeration().base;
  Numbering<Copies> states(algebra.budget(), state_bytes);
  states.number(Copies(multiplicity(machine.numeration.base, base), {0, Digits(machine.tracks, 0)}));
  const auto step = [&](Key state, const Digits& column) -> Key {
    algebra.budget().spend(step_work);
    Copies copies = states.items[state];
    for (Copy& copy : copies) {
      for (std::size_t track = 0; track < column.size(); ++track) {
        copy.second[track] = copy.second[track] * base + column[track];
      }
    }
    copies.back() = {machine.step(copies.back().first, copies.back().second), Digits(column.size(), 0)};
    std::rotate(copies.begin(), copies.end() - 1, copies.end());
    return states.number(copies);
  };
  const auto output = [&](Key state) { return machine.output(states.items[state].front().first); };
  return explore_columns({.tracks = machine.tracks, .step = step, .output = output}, algebra);
}

}  // namespace

Dfa explore(const Machine& machine, Algebra& algebra) { return algebra.canonical(explore_all_words(machine, algebra)); }

Dfa explore_all_words(const Machine& machine, const Algebra& algebra) {
  constexpr std::size_t most_tracks = 256;  // Operations recurse along a column.
  if (machine.tracks > most_tracks) throw Unsupported("a sum has too many terms for automata");
  const Automaton explored = Explorer(machine, algebra.numeration().base, algebra.budget()).run();
  return minimise(explored, algebra.budget());
}

Dfa explore(const ColumnMachine& machine, Algebra& algebra) {
  require_numeration(machine.numeration, algebra);
  if (machine.numeration == algebra.numeration()) return explore_columns(machine, algebra);
  return explore_regrouped(machine, algebra);
}

void require_numeration(Numeration numeration, const Algebra& algebra) {
  if (simplest(numeration) == algebra.numeration()) return;
  throw Unsupported("it mixes " + describe(numeration) + " with " + describe(algebra.numeration()),
                    simplest(numeration));
}

}  // namespace gameproof::automata
