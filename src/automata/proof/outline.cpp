// A proof by automata, in words: how numbers are read, the automata of defs and games with their checks, and the claim.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "automata/proof/checks.hpp"
#include "automata/proof/showing.hpp"
#include "core/text.hpp"
#include "core/totals.hpp"
#include "language/printer.hpp"

namespace gameproof::automata {
namespace {

using Outline = std::vector<OutlineStep>;

std::string explained(Numeration numeration) {
  if (!numeration.is_recurrence()) return describe(numeration);
  if (numeration == fibonacci) {
    return "Fibonacci numeration: as a sum of the places 1, 2, 3, 5, 8, ..., with no two neighbours. So 12 = 8 + 3 + "
           "1 is 10101";
  }
  const Values places = place_values(numeration, 4);
  return fmt::format(
      "{}: as a sum of the places {}, ..., where u(n) = {} * u(n - 1) {} {}u(n - 2). Each place, from the greatest, is "
      "taken as often as it fits, and that is its digit",
      describe(numeration), joined(mapped(places, [](const Integer& place) { return place.to_string(); })),
      numeration.p, numeration.q < 0 ? '-' : '+', numeration.q > 1 ? fmt::format("{} * ", numeration.q) : "");
}

Outline outline_of_numeration(Numeration numeration) {
  return {{0, fmt::format("Each number is written in {}.", explained(numeration))},
          {1,
           "An automaton reads the digits from the left, and each takes it from one of its states to the next. The "
           "last state gives its answer."},
          {1, "Several numbers are padded with zeros to one length and read together, a column of digits at a time."}};
}

Outline display(const std::shared_ptr<const ShownAutomaton>& automaton, std::size_t states) {
  if (!automaton) return {{1, fmt::format("It has {}, and is too large to show.", counted(states, "state"))}};
  const auto code = [](const std::string& term) { return "`" + term + "`"; };
  std::string text =
      fmt::format("It has {}, starts in A, and reads {}.", counted(automaton->automaton.states.size(), "state"),
                  listed(mapped(automaton->inputs, code)));
  if (const std::string example = example_run(*automaton); !example.empty()) text += " " + example;
  return {{1, std::move(text), automaton}};
}

/// `steps` are those of one def.
Outline outline_of_definition(const std::vector<DefinitionStep>& steps, const Definition& definition,
                              Numeration numeration) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(steps, test); };
  const bool is_counter = any([](const DefinitionStep& step) { return step.unfolded.is_counter; });
  const bool is_restricted = any([](const DefinitionStep& step) { return step.unfolded.reached != nullptr; });
  const bool has_constants = any([](const DefinitionStep& step) {
    return std::ranges::any_of(step.instance.constants, [](const auto& constant) { return constant.has_value(); });
  });

  std::string text = fmt::format("The recursive def `{}` is computed by ", definition.name);
  if (is_counter) {
    text += "automata as far as it is needed: they give its remainders, or its values up to a bound.";
  } else {
    text += has_constants ? "an automaton for each choice of its constant arguments." : "an automaton.";
  }
  Outline lines = {{0, std::move(text)}};
  if (any([](const DefinitionStep& step) { return step.unfolded.is_guessed; })) {
    lines.push_back({1, fmt::format("That was guessed from short numbers, and then checked to obey the def's equation "
                                    "at all arguments{}.",
                                    is_restricted ? " that its calls here reach" : "")});
  } else {
    lines.push_back({1, "That was built by putting the def's body in the place of each call."});
  }
  if (steps.size() > 1 || is_counter || is_restricted || has_constants) return lines;
  const Unfolded& unfolded = steps[0].unfolded;
  return concatenated(std::move(lines),
                      display(shown(unfolded, definition, numeration), unfolded.function.graph->size()));
}

std::string named_sources(const std::vector<ClaimId>& sources, ClaimId own, const Module& module) {
  const auto name_of = [&](ClaimId claim) {
    return claim == own ? "this claim" : fmt::format("`{}`", module.claims[claim].name);
  };
  return listed(mapped(sources, name_of));
}

Outline outline_of_stated(const DefSolution& solution, const AutomataProof& proof, const Module& module) {
  const Definition& definition = module.definitions[solution.instance.id];
  std::vector<std::string> fixed;
  for (std::size_t i = 0; i < definition.variables.size(); ++i) {
    const std::optional<Integer>& value = solution.instance.constants[i];
    if (value) fixed.push_back(fmt::format("`{} = {}`", definition.variables[i].name, value->to_string()));
  }
  std::vector<std::string> means;
  if (solution.is_mirrored) means.emplace_back("by symmetry");
  if (solution.is_filled) means.emplace_back("by the def's body where the claims say nothing");
  Outline lines = {{0, fmt::format("An automaton gives the values of the recursive def `{}`{}.", definition.name,
                                   fixed.empty() ? "" : " where " + listed(fixed))},
                   {1, fmt::format("It was read from {}{}. So far it is only a guess.",
                                   named_sources(solution.sources, proof.claim, module),
                                   means.empty() ? "" : ", and completed " + listed(means))}};
  lines = concatenated(std::move(lines),
                       display(shown(solution, definition, proof.numeration), solution.values.graph->size()));
  lines.push_back({0,
                   "The automaton was put in the place of each call in the def's body. The arguments at which the "
                   "body then differs from it make an automaton too, and that accepts nothing."});
  lines.push_back({0, "The recursion ends. So, working back from its end, the automaton is right at all arguments."});
  return lines;
}

std::string subject(const SolutionStep& step) {
  switch (step.kind) {
    case ValueKind::Outcome: return step.drawing ? "winners, losers and draws" : "losers";
    case GAMEPROOF_OPTIMA: return std::string(facts_of(step.kind).plural);
    case ValueKind::Grundy: return step.cap ? fmt::format("Grundy values below {}", *step.cap) : "Grundy values";
  }
  return {};
}

std::string origin(const SolutionStep& step, ClaimId own, const Module& module) {
  std::vector<std::string> means;
  const Filling& filling = step.filling;
  if (!filling.symmetries.empty()) means.emplace_back("by symmetry");
  if (filling.retrograde) means.emplace_back("by working back from the end of play");
  if (!filling.hints.empty()) means.push_back("by evaluating " + counted(filling.hints.size(), "position"));
  if (filling.sampled > 0) means.push_back("by continuing the pattern of " + counted(filling.sampled, "position"));

  std::string text = "It was read from " + named_sources(step.sources, own, module);
  if (!means.empty()) text += ", and completed " + listed(means);
  if (step.sources.empty()) text = means.empty() ? "It was built from what was known" : "It was found " + listed(means);
  return text + (step.check.equation == Equation::Closure ? ", with no guess." : ". So far it is only a guess.");
}

Outline outline_of_solution(const SolutionStep& step, const AutomataProof& proof, const Module& module) {
  const Game& game = module.games[step.game];
  Outline lines = {{0, fmt::format("An automaton gives the {} of `{}`.", subject(step), game.name)}};
  if (step.kind == ValueKind::Outcome) {
    lines.push_back(
        {1, "A loser is a position that the player to move loses, and a winner one that this player wins."});
  }
  lines.push_back({1, origin(step, proof.claim, module)});
  if (step.coding == Coding::Power) {
    lines.push_back({1, fmt::format("The values count digits, so each is held as that power of {}. Powers are in the "
                                    "same order as their exponents.",
                                    proof.numeration.base)});
  }
  if (!game.players.empty()) {
    lines.push_back({1, fmt::format("`mover` is 0 for {} and 1 for {}.", game.players[0], game.players[1])});
  }
  lines = concatenated(std::move(lines), display(shown(step, game, proof.numeration), step.states));
  return concatenated(std::move(lines), outline_of_check(step, module));
}

/// Without those that a later one for the same values says more than.
SolutionSteps last_steps(const SolutionSteps& steps) {
  SolutionSteps kept;
  for (const auto& step : steps) {
    std::erase_if(kept,
                  [&](const auto& earlier) { return earlier->game == step->game && earlier->kind == step->kind; });
    kept.push_back(step);
  }
  return kept;
}

/// Without the middle of each long number.
std::string with_short_numbers(const std::string& text) {
  constexpr std::size_t longest = 60;
  constexpr std::size_t kept = 10;
  std::string result;
  for (std::size_t first = 0; first < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", first + 1), text.size());
    const std::string_view part = std::string_view(text).substr(first, end - first);
    result += part.size() <= longest ? std::string(part)
                                     : fmt::format("{}...{}", part.substr(0, kept), part.substr(part.size() - kept));
    first = end;
  }
  return result;
}

Outline outline_of_totals(const std::vector<Total>& totals, const Module& module) {
  constexpr std::size_t most_shown = 6;
  if (totals.empty()) return {};
  Outline lines = {
      {0,
       "The values that a `count` or `sum` takes in are made into an automaton. They are finitely many, and each is "
       "one path through it, so they are added up a place at a time, with a subtotal for each state."}};
  std::vector<std::string> sources;
  for (const ClaimId fact : flattened(mapped(totals, &Total::facts)))
    add_once(sources, "`" + module.claims[fact].name + "`");
  if (!sources.empty())
    lines.push_back({1, fmt::format("The values of positions are those that {} proved.", listed(sources))});
  for (const Total& total : first_few(totals, most_shown)) {
    const std::string term = language::print(module, *total.term);
    lines.push_back(
        {1, with_short_numbers(total.value ? fmt::format("`{}` is {}, by an automaton of {}.", term,
                                                         total.value->to_string(), counted(total.states, "state"))
                                           : fmt::format("`{}` is undefined, and is not needed.", term))});
  }
  if (totals.size() > most_shown) lines.push_back({1, fmt::format("And so on, {} in all.", totals.size())});
  return lines;
}

Outline outline_of_conclusion(const AutomataProof& proof, const Claim& claim) {
  const EmptinessCheck& check = proof.conclusion;
  const bool has_parts = !proof.solutions.empty() || !proof.definitions.empty() || !proof.stated_definitions.empty() ||
                         !proof.totals.empty();
  Outline lines = {
      {0, fmt::format("The claim is made into an automaton, from {}those for its sums, comparisons and other terms. "
                      "Connectives and quantifiers turn automata into automata.",
                      has_parts ? "the above and " : "")}};
  for (std::size_t i = 0; i < claim.variables.size(); ++i) {
    const Exponent& exponent = check.variables.slots().at(i).exponent;
    if (!exponent) continue;
    const std::string& name = claim.variables[i].name;
    const std::string weight =
        exponent == fibonacci ? fmt::format("fib({} + 2)", name) : fmt::format("{} ^ {}", exponent->base, name);
    lines.push_back({1, fmt::format("In place of `{}` it reads `{}`.", name, weight)});
  }
  if (!check.held_constants.empty()) {
    lines.push_back({1, "The claim's large constants are read beside the variables, and kept at their values."});
  }
  if (check.largest_automaton > 1) {
    lines.push_back({1, fmt::format("The largest automaton on the way has {} states.", check.largest_automaton)});
  }
  lines.push_back({0,
                   "The result accepts exactly the counterexamples: the values at which the claim is false or "
                   "undefined. No digits lead it to a state that accepts, so there is no counterexample of any size."});
  return lines;
}

/// Whether the claim, or what it uses, has a `count` or `sum` with a free variable.
bool has_open_count(const Module& module, ClaimId claim) {
  Exprs roots = expressions(module, {Declaration::Kind::Claim, claim});
  for (const Declaration used : dependencies(module, roots)) roots = concatenated(roots, expressions(module, used));
  return std::ranges::any_of(roots, [&](const ExprPtr& root) { return contains(*root, is_open_total); });
}

bool take_the_same_steps(const AutomataProof& one, const AutomataProof& other) {
  const auto is_alike = [](const auto& left, const auto& right) {
    return left->game == right->game && left->check.equation == right->check.equation && left->cap == right->cap &&
           !left->check.bracket && !right->check.bracket;
  };
  return one.numeration == other.numeration && one.definitions.empty() && other.definitions.empty() &&
         one.stated_definitions.empty() && other.stated_definitions.empty() &&
         std::ranges::equal(one.solutions, other.solutions, is_alike);
}

Outline outline_of_cases(const std::vector<GivenCase>& cases, const Module& module) {
  Outline lines;
  for (const GivenCase& item : cases) {
    lines.push_back({0, fmt::format("Let `{}`.", gameproof::describe(item.givens, item.values))});
    if (&item != cases.data() && take_the_same_steps(*item.proof, *cases[0].proof)) {
      lines.back().text += " The checks of the first case hold here too, for automata of its own.";
      continue;
    }
    for (OutlineStep& step : item.proof->outline(module)) {
      ++step.depth;
      lines.push_back(std::move(step));
    }
  }
  lines.push_back({0, "The `where` allows no other values."});
  return lines;
}

}  // namespace

std::vector<OutlineStep> AutomataProof::outline(const Module& module) const {
  if (!cases.empty()) return outline_of_cases(cases, module);
  Outline lines = outline_of_numeration(numeration);
  if (has_open_count(module, claim)) {
    lines.push_back({1,
                     "For a `count` or `sum`, a state keeps how many choices of its variables' digits lead to each "
                     "state of its condition. Only their remainders, or their values up to a bound, are needed, so "
                     "these states are finitely many."});
  }
  std::map<DefinitionId, std::vector<DefinitionStep>> by_definition;
  for (const DefinitionStep& step : definitions) by_definition[step.instance.id].push_back(step);
  for (const auto& [id, steps] : by_definition) {
    lines = concatenated(std::move(lines), outline_of_definition(steps, module.definitions[id], numeration));
  }
  for (const auto& solution : stated_definitions) {
    lines = concatenated(std::move(lines), outline_of_stated(*solution, *this, module));
  }
  for (const auto& step : last_steps(solutions)) {
    lines = concatenated(std::move(lines), outline_of_solution(*step, *this, module));
  }
  lines = concatenated(std::move(lines), outline_of_totals(totals, module));
  return concatenated(std::move(lines), outline_of_conclusion(*this, module.claims[claim]));
}

}  // namespace gameproof::automata
