#include "report/automaton_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/numeration.hpp"
#include "core/text.hpp"

namespace gameproof::report {
namespace {

using Digits = std::vector<std::uint32_t>;

/// State 0 always has its edge on zeros.
std::size_t arity(const DigitAutomaton& automaton) { return automaton.states[0].edges[0].digits.size(); }

/// Steps to the next column of digits; false after the last.
bool advance(Digits& digits, std::uint32_t base) {
  for (std::size_t i = digits.size(); i-- > 0;) {
    if (++digits[i] < base) return true;
    digits[i] = 0;
  }
  return false;
}

/// A missing edge means the value 0 here, but no value at all in Walnut's words, so each is led to a state for 0.
DigitAutomaton completed(DigitAutomaton automaton) {
  const std::size_t sink = automaton.states.size();
  const std::size_t width = arity(automaton);
  automaton.states.emplace_back();
  for (DigitAutomaton::State& state : automaton.states) {
    Digits digits(width, 0);
    do {
      if (std::ranges::find(state.edges, digits, &DigitAutomaton::Edge::digits) == state.edges.end()) {
        state.edges.push_back({digits, sink});
      }
    } while (advance(digits, automaton.numeration.base));
  }
  return automaton;
}

}  // namespace

std::string graphviz_text(const DigitAutomaton& automaton, bool has_values) {
  std::string text = fmt::format(
      "digraph solution {{\n  rankdir=LR;\n  label=\"{}, most significant digit first\";\n  node [shape=circle];\n"
      "  start [shape=point];\n  start -> 0;\n",
      describe(automaton.numeration));
  for (std::size_t source = 0; source < automaton.states.size(); ++source) {
    const DigitAutomaton::State& state = automaton.states[source];
    if (has_values) {
      text += fmt::format("  {0} [label=\"{0}/{1}\"];\n", source, state.output);
    } else if (state.output != 0) {
      text += fmt::format("  {} [shape=doublecircle];\n", source);
    }
    std::map<std::size_t, std::vector<std::string>> columns;  // By target.
    for (const DigitAutomaton::Edge& edge : state.edges) {
      const std::string digits = fmt::to_string(fmt::join(edge.digits, ","));
      columns[edge.target].push_back(edge.digits.size() == 1 ? digits : "(" + digits + ")");
    }
    for (const auto& [target, all] : columns)
      text += fmt::format("  {} -> {} [label=\"{}\"];\n", source, target, joined(all));
  }
  return text + "}\n";
}

std::string walnut_text(const DigitAutomaton& automaton, bool has_values) {
  const Numeration numeration = automaton.numeration;
  const std::string system = numeration.is_recurrence() ? "msd_fib" : fmt::format("msd_{}", numeration.base);
  std::string text = joined(std::vector(arity(automaton), system), " ") + '\n';
  const std::vector<DigitAutomaton::State> states = has_values ? completed(automaton).states : automaton.states;
  for (std::size_t source = 0; source < states.size(); ++source) {
    text += fmt::format("\n{} {}\n", source, states[source].output);
    for (const DigitAutomaton::Edge& edge : states[source].edges) {
      text += fmt::format("{} -> {}\n", fmt::join(edge.digits, " "), edge.target);
    }
  }
  return text;
}

}  // namespace gameproof::report
