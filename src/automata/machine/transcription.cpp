#include "automata/machine/transcription.hpp"

namespace gameproof::automata {

std::optional<DigitAutomaton> transcribed(const Dfa& dfa, std::size_t width, std::size_t most_states,
                                          Algebra& algebra) {
  constexpr int most_edges = 1 << 16;
  const std::uint32_t base = algebra.numeration().base;
  const Dfa whole = algebra.canonical(dfa);
  const Integer columns = power(base, width);
  if (columns * whole->size() > most_edges) return std::nullopt;

  std::size_t dead = 1;
  while (dead < whole->size() && !(whole->is_sink(dead) && whole->outputs[dead] == 0)) ++dead;
  DigitAutomaton written = {.numeration = algebra.numeration()};
  for (std::size_t state = 0; state < whole->size(); ++state) {
    if (state == dead) continue;
    written.states.push_back({.output = static_cast<std::int64_t>(whole->outputs[state])});
    for (std::int64_t code = 0; code < columns; ++code) {
      Digits column(width);
      for (std::size_t i = width, rest = code; i-- > 0; rest /= base)
        column[i] = static_cast<std::uint32_t>(rest % base);
      const std::size_t target = whole->successor(state, [&](Track track) { return column[track]; });
      if (target != dead)
        written.states.back().edges.push_back({std::move(column), target > dead ? target - 1 : target});
    }
  }
  if (written.states.size() > most_states) return std::nullopt;
  return written;
}

}  // namespace gameproof::automata
