// A function with few values is shown with the values at its states. Any other is shown as its graph, which reads the
// value beside the arguments.
#include "automata/proof/showing.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "automata/machine/transcription.hpp"
#include "core/text.hpp"

namespace gameproof::automata {
namespace {

using Shown = std::shared_ptr<const ShownAutomaton>;
using Texts = std::vector<std::string>;

constexpr std::size_t most_columns = 16;
constexpr Work showing_work = 20 * work_per_millisecond;

void add_input(Texts& inputs, const std::string& name, bool is_signed) {
  inputs.push_back(is_signed ? fmt::format("max({}, 0)", name) : name);
  if (is_signed) inputs.push_back(fmt::format("max(-{}, 0)", name));
}

Texts inputs_of(const std::vector<Variable>& variables, const Signature& signature) {
  Texts inputs;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    add_input(inputs, variables[i].name, signature.slots().at(i).is_signed);
  }
  return inputs;
}

std::size_t columns_in(const DigitAutomaton& automaton) {
  std::set<Digits> columns;
  for (const DigitAutomaton::State& state : automaton.states) {
    for (const DigitAutomaton::Edge& edge : state.edges) columns.insert(edge.digits);
  }
  return columns.size();
}

/// A proof outlives the engine that made it, so this has an algebra and a budget of its own.
class Presenter {
 public:
  Presenter(Numeration numeration, Texts inputs) : algebra_(numeration), inputs_(std::move(inputs)) {}

  Shown of_solution(const SolutionStep& step) {
    if (step.kind == ValueKind::Outcome) return outcomes(step);
    const std::string name(operator_of(facts_of(step.kind).query).name);
    return coded(step.candidate, name, step.coding, step.cap);
  }

  Shown of_stated(const Optimum& values, const Definition& definition) {
    if (definition.type != Type::Truth) return coded(values.graph, definition.name, values.coding, std::nullopt);
    return of_definition(algebra_.exists({width()}, {values.graph, atoms_.track_equals(width(), 1)}), definition);
  }

  Shown of_definition(const Dfa& graph, const Definition& definition) {
    if (definition.type != Type::Truth) return function(graph, definition.name, false, std::nullopt);
    return finished(algebra_.where(graph, yes), {"false", "true"}, false);
  }

 private:
  Track width() const { return static_cast<Track>(inputs_.size()); }

  Shown coded(const Dfa& graph, const std::string& name, Coding coding, std::optional<std::int64_t> cap) {
    if (coding != Coding::Power) return function(graph, name, coding == Coding::Signed, cap);
    inputs_.push_back(fmt::format("{} ^ {}", algebra_.numeration().base, name));
    return finished(graph, {"rejects", "accepts"}, false);
  }

  Shown outcomes(const SolutionStep& step) {
    if (!step.drawing) return finished(step.candidate, {"wins", "loses"}, false);
    const auto outcome = [](Output loses, Output draws) -> Output { return loses == yes ? 1 : 2 * draws; };
    return finished(algebra_.combine(step.candidate, step.drawing, outcome), {"wins", "loses", "draws"}, true);
  }

  std::optional<Table> table_of(const Dfa& graph, bool is_signed) {
    const auto tabulated = [&](const Dfa& part) { return Function::from_graph(part, width(), algebra_, atoms_).table; };
    if (!is_signed) return tabulated(graph);
    const Tracks moved_down = concatenated(consecutive_tracks(width() + 1), {width()});
    const std::optional<Table> above = tabulated(algebra_.exists(width() + 1, graph));
    const std::optional<Table> below = tabulated(algebra_.place(algebra_.exists(width(), graph), moved_down));
    if (!above || !below) return std::nullopt;
    return combine_tables(*above, *below, std::minus<>(), algebra_);
  }

  Shown function(const Dfa& graph, const std::string& name, bool is_signed, std::optional<std::int64_t> cap) {
    const std::optional<Table> table = table_of(graph, is_signed);
    if (!table) {
      add_input(inputs_, name, is_signed);
      return finished(graph, {"rejects", "accepts"}, false);
    }
    // With a cap most positions have it, so that is what a missing edge should give.
    const Dfa domain = algebra_.exists(consecutive_tracks(is_signed ? 2 : 1, width()), {graph});
    const auto output = [&](Output index) { return cap && table->values.at(index) == *cap ? 0 : index + 1; };
    Texts results = {cap ? fmt::format("{} or more", *cap) : "no value"};
    for (const Integer& value : table->values) results.push_back(value.to_string());
    return finished(algebra_.within(domain, algebra_.map(table->dfa, output), 0), std::move(results), true);
  }

  Shown finished(const Dfa& dfa, Texts results, bool has_values) {
    std::optional<DigitAutomaton> written = transcribed(dfa, width(), ShownAutomaton::most_states, algebra_);
    if (!written || inputs_.empty() || columns_in(*written) > most_columns) return nullptr;
    return std::make_shared<const ShownAutomaton>(
        ShownAutomaton{std::move(*written), inputs_, std::move(results), has_values});
  }

  Budget budget_{showing_work};
  Algebra algebra_;
  BudgetLoan loan_ = algebra_.borrow(budget_);
  Atoms atoms_{algebra_};
  Texts inputs_;
};

using Path = std::vector<const DigitAutomaton::Edge*>;

/// Whether the digits still spell numbers, with no column of leading zeros.
bool may_follow(const Path& path, const Digits& column, Numeration numeration) {
  if (path.empty()) return std::ranges::any_of(column, [](std::uint32_t digit) { return digit != 0; });
  for (std::size_t i = 0; i < column.size(); ++i) {
    DigitContext context = DigitContext::Free;
    for (const DigitAutomaton::Edge* edge : path) context = after_digit(numeration, context, edge->digits[i]);
    if (after_digit(numeration, context, column[i]) == DigitContext::Invalid) return false;
  }
  return true;
}

/// One of four columns if there is one, or else the nearest in length.
Path example_path(const DigitAutomaton& automaton) {
  constexpr std::size_t best_length = 4;
  constexpr std::size_t longest = 8;
  std::map<std::size_t, Path> paths = {{0, {}}};  // By the state at their end.
  Path found;
  for (std::size_t length = 1; length <= best_length || (found.empty() && length <= longest); ++length) {
    std::map<std::size_t, Path> longer;
    for (const auto& [state, path] : paths) {
      for (const DigitAutomaton::Edge& edge : automaton.states[state].edges) {
        if (!may_follow(path, edge.digits, automaton.numeration)) continue;
        longer.emplace(edge.target, concatenated(path, {&edge}));
      }
    }
    paths = std::move(longer);
    for (const auto& [state, path] : paths) {
      if (automaton.states[state].output != 0) found = path;
    }
  }
  return found;
}

}  // namespace

Shown shown(const SolutionStep& step, const Game& game, Numeration numeration) {
  Presenter presenter(numeration, inputs_of(game.variables, step.coordinates));
  return within_limits([&] { return presenter.of_solution(step); }).value.value_or(nullptr);
}

Shown shown(const Unfolded& unfolded, const Definition& definition, Numeration numeration) {
  Presenter presenter(numeration, inputs_of(definition.variables, unfolded.arguments));
  return within_limits([&] { return presenter.of_definition(unfolded.function.graph, definition); })
      .value.value_or(nullptr);
}

Shown shown(const DefSolution& solution, const Definition& definition, Numeration numeration) {
  Presenter presenter(numeration, inputs_of(definition.variables, solution.arguments));
  return within_limits([&] { return presenter.of_stated(solution.values, definition); }).value.value_or(nullptr);
}

std::string example_run(const ShownAutomaton& shown) {
  const Numeration numeration = shown.automaton.numeration;
  const Path path = example_path(shown.automaton);
  if (path.empty()) return {};
  Budget budget;
  Texts values;
  for (std::size_t i = 0; i < shown.inputs.size(); ++i) {
    const Digits digits = mapped(path, [&](const auto* edge) { return edge->digits[i]; });
    values.push_back(fmt::format("`{} = {}`", shown.inputs[i], value_of(digits, numeration, budget).to_string()));
  }
  const Texts columns = mapped(path, [&](const auto* edge) { return column_text(edge->digits, numeration); });
  const Texts states = mapped(path, [](const auto* edge) { return state_name(edge->target); });
  const std::string& result = shown.results.at(shown.automaton.states[path.back()->target].output);
  return fmt::format("For example, {} {} read as {}. That leads from A to {}, where the result is \"{}\".",
                     listed(values), values.size() == 1 ? "is" : "are", joined(columns, " "), joined(states), result);
}

}  // namespace gameproof::automata
