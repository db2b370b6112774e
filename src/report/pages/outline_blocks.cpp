#include "report/pages/outline_blocks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/integer.hpp"
#include "core/shown_automaton.hpp"
#include "report/pages/pictures.hpp"

namespace gameproof::report {
namespace {

/// A row for each state, and a column for each column of digits that some edge reads.
Grid transition_table(const ShownAutomaton& shown) {
  const DigitAutomaton& automaton = shown.automaton;
  std::set<std::vector<std::uint32_t>> columns;
  for (const DigitAutomaton::State& state : automaton.states) {
    for (const DigitAutomaton::Edge& edge : state.edges) columns.insert(edge.digits);
  }
  Grid grid = {.header = {"State", "Result"}};
  for (const auto& digits : columns) grid.header.push_back("On " + column_text(digits, automaton.numeration));
  for (const DigitAutomaton::State& state : automaton.states) {
    std::vector<Text> row = {plain(state_name(grid.rows.size())), plain(shown.results.at(state.output))};
    for (const auto& digits : columns) {
      const auto edge = std::ranges::find(state.edges, digits, &DigitAutomaton::Edge::digits);
      row.push_back(edge == state.edges.end() ? Text() : plain(state_name(edge->target)));
    }
    grid.rows.push_back(std::move(row));
  }
  return grid;
}

void add_automaton(Blocks& blocks, const ShownAutomaton& shown) {
  blocks.push_back({IllustratedGrid{automaton_picture(shown), transition_table(shown)}});
  const Integer columns = power(shown.automaton.numeration.base, shown.inputs.size());
  const auto has_every_edge = [&](const DigitAutomaton::State& state) { return columns == state.edges.size(); };
  if (std::ranges::all_of(shown.automaton.states, has_every_edge)) return;
  const std::string key =
      fmt::format("If the digits call for a step that the table lacks, the result is \"{}\".", shown.results.at(0));
  blocks.push_back({Paragraph{plain(key)}});
}

}  // namespace

Blocks outline_blocks(const std::vector<OutlineStep>& steps) {
  Blocks blocks;
  Bullets list;
  std::size_t outermost = 0;  // Of the steps in the list: one that follows an automaton may start at any depth.
  for (const OutlineStep& step : steps) {
    outermost = list.items.empty() ? step.depth : std::min(outermost, step.depth);
    const std::size_t deepest = list.items.empty() ? 0 : list.items.back().depth + 1;
    list.items.push_back({std::min(step.depth - outermost, deepest), prose(step.text)});
    if (!step.automaton) continue;
    blocks.push_back({std::exchange(list, {})});
    add_automaton(blocks, *step.automaton);
  }
  if (!list.items.empty()) blocks.push_back({std::move(list)});
  return blocks;
}

}  // namespace gameproof::report
