// One file's way through the `discover` command, and its solution as .game text.
#include <new>

#include "checker/discover.hpp"
#include "checker/stages.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_exported_states = 10'000;

std::optional<DigitAutomaton> automaton_of(Engines& engines, const DiscoveredFile& file, ValueKind kind,
                                           Budget& budget) {
  const Module& module = engines.module();
  const Expr& guess = guess_of(module.claims[file.discovery.solution->id]);
  if (guess.op == Op::Call) return module.definitions[guess.index].automaton;
  if (kind != ValueKind::Outcome) return std::nullopt;
  const auto write_out = [&](Budget& share) {
    return engines.decider().losing_automaton(*file.game, most_exported_states, share);
  };
  return run_stage(stage::exported_automaton, engines.options(), budget, write_out).value_or(std::nullopt);
}

void solve(DiscoveredFile& file, ValueKind kind, const CheckOptions& options, bool wants_automaton) {
  Budget budget = options.budget();
  const TraceStep step(budget, file.document.path);
  Engines engines(file.document.module, options);
  for (const Diagnostic& warning : engines.well_formedness({Declaration::Kind::Game, *file.game}, budget).diagnostics) {
    file.document.diagnostics.push_back(warning);
  }
  {
    StageRun run(stage::discovery_alone, options, budget);
    file.discovery = discover(engines, *file.game, kind, run.budget);
  }
  if (wants_automaton && file.verdict() == Verdict::Proved) file.automaton = automaton_of(engines, file, kind, budget);
}

}  // namespace

DiscoveredFile discover_file(language::Document document, GameId game, ValueKind kind, const CheckOptions& options,
                             bool wants_automaton) {
  const auto start = Budget::Clock::now();
  DiscoveredFile file{.document = std::move(document), .game = game};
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

std::string source_of(const Module& module, GameId game, const CheckedClaim& solution) {
  // The solved game stands alone, with its rules written out, so that it is the first game of the text.
  Module excerpt = module;
  excerpt.games[game].extends.reset();
  const Declaration claim = {Declaration::Kind::Claim, solution.id};
  excerpt.order = dependencies(excerpt, expressions(excerpt, claim));
  excerpt.order.push_back(claim);
  return language::print(excerpt);
}

ExitCode exit_code(const DiscoveredFile& file) {
  if (!file.fault.empty()) return exit_fault;
  if (file.document.has_errors()) return exit_bad_input;
  return file.verdict() == Verdict::Proved ? exit_done : exit_not_as_declared;
}

}  // namespace gameproof::checker
