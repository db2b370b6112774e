#include "automata/machine/transcription.hpp"

#include "automata/machine/atoms.hpp"

namespace gameproof::automata {
namespace {

DigitAutomaton edge_by_edge(const Dfa& whole, std::size_t width, const Algebra& algebra) {
  const std::uint32_t base = algebra.numeration().base;
  const Integer columns = power(base, width);
  std::size_t dead = 1;
  while (dead < whole->size() && !(whole->is_sink(dead) && whole->outputs[dead] == 0)) ++dead;
  DigitAutomaton written = {.numeration = algebra.numeration()};
  for (std::size_t state = 0; state < whole->size(); ++state) {
    if (state == dead) continue;
    algebra.budget().check();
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
  return written;
}

}  // namespace

std::optional<DigitAutomaton> transcribed(const Dfa& dfa, std::size_t width, std::size_t most_states,
                                          Algebra& algebra) {
  constexpr int most_edges = 1 << 16;
  const Dfa whole = algebra.canonical(dfa);
  if (power(algebra.numeration().base, width) * whole->size() > most_edges) return std::nullopt;
  DigitAutomaton written = edge_by_edge(whole, width, algebra);
  if (written.states.size() > most_states) return std::nullopt;
  return written;
}

WrittenNumeration transcribed(Numeration numeration, Budget& budget) {
  Algebra algebra(numeration);
  const BudgetLoan loan = algebra.borrow(budget);
  const Dfa adder = Atoms(algebra).sum_equals({1, 1, -1}, 0);
  return {edge_by_edge(algebra.exists({1, 2}, {adder}), 1, algebra), edge_by_edge(adder, 3, algebra)};
}

}  // namespace gameproof::automata
