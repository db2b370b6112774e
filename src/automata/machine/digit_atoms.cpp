// Automata for the built-ins that speak of digits, and for `automaton` declarations.
#include <algorithm>

#include "automata/machine/atoms.hpp"
#include "automata/machine/explore.hpp"

namespace gameproof::automata {
namespace {

/// The states of a machine that waits for one digit, and then watches the rest.
enum Phase : Key { Before, After, Failed, Between };

Output is_after(Key phase) { return phase == After ? yes : no; }

}  // namespace

Dfa Atoms::bit_xor(std::size_t operands) {
  require_numeration(binary, algebra_);
  return cached(Shape::Xor, {}, operands, [&] {
    constexpr Key failed = 2;
    const auto read = [&](Key parity, std::size_t track, std::uint32_t digit) {
      if (parity == failed) return failed;
      return track == operands && parity != digit ? failed : parity ^ digit;
    };
    const auto output = [](Key parity) { return parity == 0 ? yes : no; };
    return explore(Machine{.tracks = operands + 1, .read = read, .output = output}, algebra_);
  });
}

Dfa Atoms::bitwise(const std::function<std::uint32_t(std::uint32_t, std::uint32_t)>& operation) {
  const auto step = [&](Key phase, const Digits& column) -> Key {
    return operation(column[0], column[1]) == column[2] ? phase : Failed;
  };
  return explore(ColumnMachine{3, binary, step, [](Key phase) { return phase == Failed ? no : yes; }}, algebra_);
}

Dfa Atoms::floor_phi() {
  require_numeration(fibonacci, algebra_);
  return floor_slope();
}

Dfa Atoms::lowest_place(Numeration numeration) {
  const auto step = [](Key phase, const Digits& column) -> Key {
    if (phase == Before && column[1] == 0) return Before;
    if (phase == Before) return column[1] == 1 && column[0] != 0 ? After : Failed;
    return column[0] == 0 && column[1] == 0 ? phase : Failed;
  };
  return explore(ColumnMachine{2, numeration, step, is_after}, algebra_);
}

Dfa Atoms::last_digits(std::uint32_t base) {
  const auto step = [](Key phase, const Digits& column) -> Key {
    if (phase == Before) return column[2] != 0 || column[1] > 1 ? Failed : column[1] == 1 ? After : Before;
    return column[1] == 0 && column[2] == column[0] ? phase : Failed;
  };
  return explore(ColumnMachine{3, {.base = base}, step, is_after}, algebra_);
}

Dfa Atoms::next_power(std::uint32_t base) {
  const auto step = [](Key phase, const Digits& column) -> Key {
    if (phase == Before) return column[0] != 0 || column[1] > 1 ? Failed : column[1] == 1 ? Between : Before;
    if (phase == Failed || column[1] != 0) return Failed;
    return phase == Between && column[0] == 0 ? Failed : After;
  };
  const auto output = [](Key phase) { return phase == Between || phase == After ? yes : no; };
  return explore(ColumnMachine{2, {.base = base}, step, output}, algebra_);
}

Dfa Atoms::is_power(Numeration numeration) {
  const auto step = [](Key phase, const Digits& column) -> Key {
    if (column[0] == 0) return phase;
    return phase == Before && column[0] == 1 ? After : Failed;
  };
  return explore(ColumnMachine{1, numeration, step, is_after}, algebra_);
}

Dfa Atoms::digit_at_power(std::uint32_t base) {
  const auto step = [](Key digit, const Digits& column) { return column[1] == 0 ? digit : Key{column[0]}; };
  return explore(ColumnMachine{2, {.base = base}, step, [](Key digit) { return static_cast<Output>(digit); }},
                 algebra_);
}

Dfa Atoms::statistic(Statistic which, Numeration numeration, Reduction reduction) {
  // State 0 is among the leading zeros; any other is one more than the count.
  const auto count_of = [](Key state) { return std::max<Key>(state - 1, 0); };
  const auto step = [&](Key state, const Digits& column) -> Key {
    if (state == 0 && column[0] == 0) return 0;
    Key count = count_of(state) + (which == Statistic::DigitSum ? column[0] : 1);
    if (which == Statistic::TrailingZeros && column[0] != 0) count = 0;
    return 1 + (reduction.kind == Reduction::Kind::Cap ? std::min(count, reduction.size) : count % reduction.size);
  };
  const auto output = [&](Key state) { return static_cast<Output>(count_of(state)); };
  return explore(ColumnMachine{1, numeration, step, output}, algebra_);
}

Dfa Atoms::declared(const DigitAutomaton& automaton, std::size_t arguments, Values& outputs) {
  small_base(automaton.numeration.base);
  require_numeration(automaton.numeration, algebra_);
  std::vector<std::map<Digits, Key>> edges;
  std::map<std::int64_t, Output> indices = {{0, 0}};
  outputs = {0};
  for (const DigitAutomaton::State& state : automaton.states) {
    if (indices.emplace(state.output, outputs.size()).second) outputs.emplace_back(state.output);
    edges.emplace_back();
    for (const DigitAutomaton::Edge& edge : state.edges) edges.back().emplace(edge.digits, edge.target);
  }
  const auto lost = static_cast<Key>(edges.size());
  const auto step = [&](Key state, const Digits& column) {
    if (state == lost) return lost;
    const auto edge = edges[state].find(column);
    return edge == edges[state].end() ? lost : edge->second;
  };
  if (step(0, Digits(arguments, 0)) != 0) throw Unsupported("an automaton does not pass over leading zeros");
  const auto output = [&](Key state) { return state == lost ? 0 : indices[automaton.states[state].output]; };
  return explore(ColumnMachine{arguments, automaton.numeration, step, output}, algebra_);
}

}  // namespace gameproof::automata
