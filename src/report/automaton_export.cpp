#include "report/automaton_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "automata/machine/transcription.hpp"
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

/// `system` says what each argument is: a numeration, or a set of digits.
std::string walnut_listing(const DigitAutomaton& automaton, const std::string& system) {
  std::string text = joined(std::vector(arity(automaton), system), " ") + '\n';
  for (std::size_t source = 0; source < automaton.states.size(); ++source) {
    text += fmt::format("\n{} {}\n", source, automaton.states[source].output);
    for (const DigitAutomaton::Edge& edge : automaton.states[source].edges) {
      text += fmt::format("{} -> {}\n", fmt::join(edge.digits, " "), edge.target);
    }
  }
  return text;
}

/// Walnut's msd_pell has the places 1, 2, 5, ..., so it is not recurrence(2, 1), which has 1, 3, 7, ...
std::optional<std::string> built_in_name(Numeration numeration) {
  if (!numeration.is_recurrence()) return fmt::format("msd_{}", numeration.base);
  if (numeration == recurrence(1, 1)) return "msd_fib";
  if (numeration == recurrence(2, 2)) return "msd_kim";
  return std::nullopt;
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
  return walnut_listing(has_values ? completed(automaton) : automaton, walnut_name(automaton.numeration));
}

std::string walnut_name(Numeration numeration) {
  const std::string q = numeration.q < 0 ? "m1" : std::to_string(numeration.q);
  return built_in_name(numeration).value_or(fmt::format("msd_p{}q{}", numeration.p, q));
}

bool is_built_into_walnut(Numeration numeration) { return built_in_name(numeration).has_value(); }

Texts walnut_base_files(Numeration numeration, Budget& budget) {
  if (is_built_into_walnut(numeration)) return {};
  Digits digits(numeration.base);
  std::iota(digits.begin(), digits.end(), 0);
  const std::string alphabet = fmt::format("{{{}}}", fmt::join(digits, ","));
  const automata::WrittenNumeration written = automata::transcribed(numeration, budget);
  const std::string name = walnut_name(numeration);
  return {{name + ".txt", walnut_listing(written.numerals, alphabet)},
          {name + "_addition.txt", walnut_listing(written.adder, alphabet)}};
}

}  // namespace gameproof::report
