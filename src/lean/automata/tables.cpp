#include "lean/automata/tables.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "automata/machine/numbering.hpp"
#include "lean/development/development.hpp"

namespace gameproof::lean::machines {
namespace {

using automata::Numbering;

/// The kernel recurses once for each.
constexpr std::uint64_t most_columns = 2048;
constexpr State not_allowed = ~State{0};
constexpr State halted = not_allowed - 1;

/// The nodes of a walk, and last the one where it halts. Targets may be `not_allowed`.
using Graph = Table;

/// Whether a node leads to another output than its own.
std::vector<bool> may_change(const Graph& graph, Budget& budget) {
  std::vector<bool> changes(graph.size());
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    budget.spend(graph.targets.size());
    for (std::size_t node = graph.size(); node-- > 0;) {
      for (Column column = 0; column < graph.columns && !changes[node]; ++column) {
        const State target = graph.next(node, column);
        changes[node] = target != not_allowed && (changes[target] || graph.outputs[target] != graph.outputs[node]);
        has_grown = has_grown || changes[node];
      }
    }
  }
  return changes;
}

/// Moore's refinement. Nodes that have settled on an output become one, whatever columns their contexts allow.
std::vector<State> classes_of(const Graph& graph, const std::vector<bool>& changes, Budget& budget) {
  std::vector<State> classes(graph.size());
  for (std::size_t count = 0;;) {
    budget.spend(10 * graph.targets.size());
    Numbering<std::pair<Output, std::vector<State>>> behaviours(budget);
    std::vector<State> finer;
    for (std::size_t node = 0; node < graph.size(); ++node) {
      std::vector<State> row;
      for (Column column = 0; column < graph.columns && changes[node]; ++column) {
        const State target = graph.next(node, column);
        row.push_back(target == not_allowed ? target : classes[target]);
      }
      finer.push_back(behaviours.number({graph.outputs[node], std::move(row)}));
    }
    if (std::exchange(count, behaviours.items.size()) == behaviours.items.size()) return finer;
    classes = std::move(finer);
  }
}

Table quotient(const Graph& graph, const std::vector<bool>& changes, const std::vector<State>& classes) {
  Table table = {.columns = graph.columns};
  for (std::size_t node = 0; node < graph.size(); ++node) {
    if (classes[node] < table.size()) continue;
    table.outputs.push_back(graph.outputs[node]);
    for (Column column = 0; column < graph.columns; ++column) {
      const State target = changes[node] ? graph.next(node, column) : static_cast<State>(node);
      table.targets.push_back(target == not_allowed ? 0 : classes[target]);
    }
  }
  return table;
}

}  // namespace

Alphabet::Alphabet(Numeration numeration, std::size_t tracks) : numeration_(numeration) {
  while (places_.size() <= tracks) {
    if (std::uint64_t{size()} * base() > most_columns) throw NoProof("an automaton reads too many numbers at once");
    places_.push_back(size() * base());
  }
}

std::uint32_t Alphabet::barred(std::uint32_t digit) const {
  return numeration_.is_recurrence() && digit + 1 == base() ? base() - static_cast<std::uint32_t>(numeration_.q) : 0;
}

Column Alphabet::context(Column column) const {
  Column all = 0;
  for (std::size_t track = 0; track < tracks(); ++track) all += barred(digit(column, track)) * places_[track];
  return all;
}

bool Alphabet::allows(Column context, Column column) const {
  for (std::size_t track = 0; track < tracks() && context != 0; ++track) {
    if (digit(column, track) + digit(context, track) >= base()) return false;
  }
  return true;
}

std::size_t Table::width() const { return std::bit_width(size() - 1); }

std::optional<State> Table::sink(Output output) const {
  for (State state = 0; state < size(); ++state) {
    bool stays = outputs[state] == output;
    for (Column column = 0; column < columns && stays; ++column) stays = next(state, column) == state;
    if (stays) return state;
  }
  return std::nullopt;
}

Walk walk_of(const Machine& machine, const Alphabet& alphabet, std::size_t most_transitions, Budget& budget) {
  Walk walk;
  Graph graph;
  graph.columns = alphabet.size();
  Numbering<std::pair<Integer, Column>> nodes(budget);
  nodes.number({machine.start, 0});
  for (std::size_t node = 0; node < nodes.items.size(); ++node) {
    const auto [key, context] = nodes.items[node];
    graph.outputs.push_back(machine.output(key));
    for (Column column = 0; column < graph.columns; ++column) {
      State target = not_allowed;
      if (alphabet.allows(context, column)) {
        ++walk.transitions;
        const bool halts = machine.halts && machine.halts(key, column);
        target = halts ? halted : nodes.number({machine.next(key, column), alphabet.context(column)});
      }
      graph.targets.push_back(target);
      walk.places.push_back(target >= halted ? 0 : target + 1);
    }
    if (walk.transitions > most_transitions) throw NoProof(too_large);
  }

  const bool ever_halts = std::ranges::find(graph.targets, halted) != graph.targets.end();
  if (ever_halts) {
    std::ranges::replace(graph.targets, halted, static_cast<State>(graph.size()));
    graph.targets.resize(graph.targets.size() + graph.columns, not_allowed);
    graph.outputs.push_back(machine.output_at_halt);
  }
  const std::vector<bool> changes = may_change(graph, budget);
  const std::vector<State> classes = classes_of(graph, changes, budget);
  walk.table = quotient(graph, changes, classes);
  if (walk.table.next(0, 0) != 0) throw NoProof("an automaton depends on leading zeros");
  if (ever_halts) walk.rest = classes.back();
  for (const auto& [key, context] : nodes.items) walk.nodes.push_back({key, context, classes[walk.nodes.size()]});
  return walk;
}

}  // namespace gameproof::lean::machines
