#include "checker/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <set>

#include "checker/hint_warnings.hpp"
#include "checker/scheduler.hpp"
#include "checker/second_opinion.hpp"
#include "core/vectors.hpp"
#include "language/written.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_pictured_states = 16;

/// Lowering has put the conditions of the claim's givens into its `where`, and they may be the ones at fault.
Diagnostic vacuity_warning(const Module& module, ClaimId id) {
  const Claim& claim = module.claims[id];
  Diagnostic warning = {
      .severity = Severity::Warning,
      .span = claim.span,
      .cause = fmt::format("no values meet the `where` of `{}`, so it is true for an empty reason", claim.name),
      .mend = "check the condition"};
  const Module& written = language::as_written(module);
  const auto given = std::ranges::find_if(claim.givens, [&](DefinitionId used) {
    return !is_true(*written.definitions[language::group_of(module, used).back()].where);
  });
  if (given == claim.givens.end()) return warning;
  if (!is_true(*written.claims[id].where)) {
    warning.mend = "check the condition, together with those of its givens";
    return warning;
  }
  warning.span = written.definitions[*given].span;
  warning.cause = fmt::format(
      "no values meet the `where` of the givens that `{}` uses, so it is true for an empty reason", claim.name);
  return warning;
}

class FileCheck {
 public:
  FileCheck(CheckedFile& file, Engines& engines, const Listener& listener)
      : file_(file),
        engines_(engines),
        options_(engines.options()),
        listener_(listener),
        scheduler_(engines, file.supporting) {}

  void run() {
    try {
      if (examine_rules()) check_claims();
      if (options_.is_explaining) keep_small_automata();
    } catch (const RuleFault& fault) {
      add_diagnostic(fault.diagnostic());
    } catch (const Interrupted&) {
      file_.is_interrupted = true;
    }
    file_.well_formedness = engines_.examined();
  }

 private:
  /// A game made `with` another repeats that one's faults.
  void add_diagnostic(const Diagnostic& diagnostic) {
    if (reported_.emplace(diagnostic.span.line, diagnostic.cause).second)
      file_.document->diagnostics.push_back(diagnostic);
  }

  /// Every game and def, used or not, so that one run reports them all.
  bool examine_rules() {
    const std::vector<Declaration> declared = engines_.module().order;  // Examining them may append others.
    for (const Declaration declaration : declared) {
      if (declaration.kind == Declaration::Kind::Claim) continue;
      Budget budget = options_.budget();
      const TraceStep step(budget, place_of(declaration));
      try {
        for (const Diagnostic& warning : engines_.well_formedness(declaration, budget).diagnostics)
          add_diagnostic(warning);
      } catch (const RuleFault& fault) {
        add_diagnostic(fault.diagnostic());
      } catch (const std::bad_alloc&) {
        const Head& head = engines_.module().head(declaration);
        add_diagnostic({.severity = Severity::Warning,
                        .span = head.span,
                        .cause = fmt::format("the machine ran out of memory while `{}` was examined", head.name),
                        .mend = "free some, or lower --memory so that the work stops in time"});
      }
    }
    return !file_.document->has_errors();
  }

  bool is_wanted(ClaimId claim) const {
    return options_.only.empty() || is_among(engines_.module().claims[claim].name, options_.only);
  }

  void check_claims() {
    for (ClaimId claim = 0; claim < file_.declared_claims; ++claim) {
      if (!is_wanted(claim)) continue;
      Budget budget = options_.budget();
      TraceStep step(budget, place_of({Declaration::Kind::Claim, claim}));
      CheckedClaim result = check_claim(claim, budget);
      step.set_result(to_string(result.finding.verdict));
      report(std::move(result));
    }
  }

  std::string place_of(Declaration declaration) const {
    const Head& head = engines_.module().head(declaration);
    return fmt::format("{}:{} {}", file_.document->path, head.span.line, head.name);
  }

  /// A fault, or the machine's running out of memory, costs only this claim.
  CheckedClaim check_claim(ClaimId claim, Budget& budget) {
    std::string reason;
    try {
      const Hints written = engines_.module().claims[claim].hints;  // The check may add guessed ones.
      CheckedClaim result = scheduler_.check(claim, budget);
      for (const Diagnostic& warning : hint_warnings(engines_, result, written, budget))
        file_.document->diagnostics.push_back(warning);
      return result;
    } catch (const InternalFault& fault) {
      file_.faults.emplace_back(fault.what());
      reason = std::string("a fault in gameproof: ") + fault.what();
    } catch (const std::bad_alloc&) {
      reason = "the machine ran out of memory";
    } catch (const LimitReached& stop) {
      reason = stop.what();
    }
    return {.id = claim, .finding = {.reason = reason}};
  }

  void report(CheckedClaim result) {
    if (result.is_vacuous) add_diagnostic(vacuity_warning(engines_.module(), result.id));
    if (options_.asks_second_solver) second_solver_.review(result, file_);
    file_.claims.push_back(std::move(result));
    if (listener_) listener_(file_);
  }

  void keep_small_automata() {
    for (GameId game = 0; game < declared_games_; ++game) {
      if (engines_.needs_lists({Declaration::Kind::Game, game})) continue;
      Budget budget = options_.budget();
      auto found = run_stage(stage::pictured_automaton, options_, budget, [&](Budget& share) {
        return engines_.decider().losing_automaton(game, most_pictured_states, share);
      });
      if (found && *found) file_.losing_automata.emplace(game, std::move(**found));
    }
  }

  CheckedFile& file_;
  Engines& engines_;
  const CheckOptions& options_;
  const Listener& listener_;
  Scheduler scheduler_;
  std::size_t declared_games_ = engines_.module().games.size();
  std::set<std::pair<std::uint32_t, std::string>> reported_;  // Each diagnostic's line and cause.
  SecondSolver second_solver_{engines_};
};

}  // namespace

CheckedFile check(language::Document document, const CheckOptions& options, const Listener& listener) {
  auto shared = std::make_shared<language::Document>(std::move(document));
  if (shared->has_errors()) return {.document = shared};
  Engines engines(shared->module, options);
  return check(shared, engines, listener);
}

CheckedFile check(std::shared_ptr<language::Document> document, Engines& engines, const Listener& listener) {
  CheckedFile file = {.document = std::move(document), .declared_claims = engines.declared_claims()};
  try {
    FileCheck(file, engines, listener).run();
  } catch (const UsageError&) {
    throw;  // From the listener, which could not write.
  } catch (const std::exception& fault) {
    file.faults.emplace_back(fault.what());
  }
  return file;
}

}  // namespace gameproof::checker
