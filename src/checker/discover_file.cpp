// One file's way through the `discover` command.
#include <fmt/core.h>

#include <new>

#include "checker/discover.hpp"
#include "checker/discover_claim.hpp"
#include "checker/discover_periods.hpp"
#include "checker/generalise.hpp"
#include "checker/stages.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_exported_states = 10'000;

/// Sets the file's automaton, or says why there is none.
void export_automaton(Engines& engines, DiscoveredFile& file, ValueKind kind, Budget& budget) {
  if (file.verdict() != Verdict::Proved) return;
  if (const DigitAutomaton* learnt = learnt_automaton(file)) {
    file.automaton = *learnt;
  } else if (engines.needs_lists({Declaration::Kind::Claim, file.discovery.solution->id})) {
    file.no_automaton = "an automaton reads a fixed number of integers, and this solution is about lists";
  } else if (file.term) {
    file.no_automaton = "a term that has a formula is not exported; leave out --of";
  } else if (kind != ValueKind::Outcome) {
    file.no_automaton = "Grundy values that have a formula are not exported; leave out --grundy";
  } else {
    const auto write_out = [&](Budget& share) {
      const CheckedClaim& solution = *file.discovery.solution;
      // The automata have not yet met a solution that a period proved. Where heaps split, they need all the values.
      if (solution.finding.method == Method::Periodicity) {
        if (splits_heaps(engines.module().games[*file.game])) discover(engines, *file.game, ValueKind::Grundy, share);
        engines.ask(Engine::Automata, solution.id, share);
      }
      return engines.decider().losing_automaton(*file.game, most_exported_states, share);
    };
    file.automaton = run_stage(stage::exported_automaton, engines.options(), budget, write_out).value_or(std::nullopt);
    file.no_automaton = "the solution has no small automaton";
  }
  if (file.automaton) file.no_automaton.clear();
}

std::optional<Diagnostic> refusal_of(const Game& game, ValueKind kind, Scope scope) {
  const char* flag = scope == Scope::Heaps ? "--heaps" : "--grundy";
  const auto refusal = [&](const char* needed) {
    return Diagnostic{.span = game.span,
                      .cause = fmt::format("{} needs a game {}, which `{}` is not", flag, needed, game.name),
                      .mend = fmt::format("leave out {}, or choose another game with --game", flag)};
  };
  const bool needs_sums = scope == Scope::Heaps || kind == ValueKind::Grundy;
  if (needs_sums && !admits_sums(game)) return refusal("without players, draws or endings that name a winner");
  if (scope == Scope::Heaps && !is_one_heap_game(game)) return refusal("of one integer coordinate");
  return std::nullopt;
}

/// Replaces what the tables gave, if a reduced game or a recurrence gives a proved solution.
void generalise(Engines& engines, DiscoveredFile& file, ValueKind kind, const std::string& name, Budget& budget) {
  if (!may_have_link(engines, *file.game)) return;
  std::vector<CheckedClaim> lemmas;
  const auto solve = [&](Budget& share) { return Generaliser(engines, lemmas).solve(*file.game, kind, share); };
  std::optional<Discovery> found =
      run_stage(stage::generalisation, engines.options(), budget, solve).value_or(std::nullopt);
  if (!found) return;
  file.discovery = std::move(*found);
  file.discovery.lemmas = std::move(lemmas);
  engines.module().claims[file.discovery.solution->id].name = name;
}

void solve(DiscoveredFile& file, ValueKind kind, const CheckOptions& options, bool wants_automaton) {
  Budget budget = options.budget();
  const TraceStep step(budget, file.document.path);
  Engines engines(file.document.module, options);
  for (const Diagnostic& warning : engines.well_formedness({Declaration::Kind::Game, *file.game}, budget).diagnostics) {
    file.document.diagnostics.push_back(warning);
  }
  // Before any failed guess takes its name.
  const discovery::Question question = position_question(engines.module(), *file.game, kind);
  {
    StageRun run(stage::discovery_alone, options, budget);
    file.discovery = file.term ? discover_term(engines, *file.game, file.term, run.budget)
                               : discover(engines, *file.game, kind, run.budget, file.scope);
  }
  const auto is_open = [&] {
    const bool is_solved = file.verdict() == Verdict::Proved || file.discovery.recurrence;
    return !is_solved && !file.term && file.scope == Scope::Position;
  };
  if (is_open()) generalise(engines, file, kind, question.name, budget);
  if (is_open())
    file.discovery = discover_by_period(engines, question, Occasion::Last, budget).value_or(file.discovery);
  if (file.term) file.discovery.recurrence.reset();
  if (file.discovery.recurrence) file.discovery.solution = file.discovery.recurrence;
  if (wants_automaton) export_automaton(engines, file, kind, budget);
  describe_period(engines, file, kind, budget);
}

}  // namespace

DiscoveredFile discover_file(language::Document document, GameId game, ValueKind kind, const CheckOptions& options,
                             bool wants_automaton, Scope scope, ExprPtr term) {
  const auto start = Budget::Clock::now();
  DiscoveredFile file{.document = std::move(document), .game = game, .scope = scope, .term = std::move(term)};
  if (wants_automaton) file.no_automaton = "no solution was proved";
  if (std::optional<Diagnostic> refusal = refusal_of(file.document.module.games[game], kind, scope)) {
    file.document.diagnostics.push_back(std::move(*refusal));
    return file;
  }
  try {
    solve(file, kind, options, wants_automaton);
  } catch (const RuleFault& fault) {
    file.document.diagnostics.push_back(fault.diagnostic());
  } catch (const InternalFault& fault) {
    file.fault = fault.what();
  } catch (const LimitReached& limit) {
    file.discovery.reason = limit.what();
  } catch (const std::bad_alloc&) {
    file.discovery.reason = "the machine ran out of memory";
  }
  file.seconds = seconds_since(start);
  return file;
}

ExitCode exit_code(const DiscoveredFile& file) {
  if (!file.fault.empty()) return exit_fault;
  if (file.document.has_errors()) return exit_bad_input;
  return file.verdict() == Verdict::Proved ? exit_done : exit_not_as_declared;
}

}  // namespace gameproof::checker
