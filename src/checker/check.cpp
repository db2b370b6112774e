#include "checker/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "checker/second_opinion.hpp"
#include "checker/trial.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_pictured_states = 16;

class FileCheck {
 public:
  FileCheck(CheckedFile& file, Engines& engines, const Listener& listener)
      : file_(file),
        engines_(engines),
        options_(engines.options()),
        listener_(listener),
        discoveries_(engines, file.supporting) {}

  void run() {
    try {
      if (examine_rules()) try_claims();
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
    std::vector<Diagnostic>& all = file_.document->diagnostics;
    const auto is_same = [&](const Diagnostic& other) {
      return other.span.line == diagnostic.span.line && other.cause == diagnostic.cause;
    };
    if (std::ranges::none_of(all, is_same)) all.push_back(diagnostic);
  }

  /// Every game and def, used or not, so that one run reports them all.
  bool examine_rules() {
    for (const Declaration declaration : engines_.module().order) {
      if (declaration.kind == Declaration::Kind::Claim) continue;
      Budget budget = options_.budget();
      try {
        for (const Diagnostic& warning : engines_.well_formedness(declaration, budget).diagnostics)
          add_diagnostic(warning);
      } catch (const RuleFault& fault) {
        add_diagnostic(fault.diagnostic());
      }
    }
    return !file_.document->has_errors();
  }

  bool is_wanted(ClaimId claim) const {
    const std::vector<std::string>& only = options_.only;
    return only.empty() || std::ranges::find(only, engines_.module().claims[claim].name) != only.end();
  }

  void try_claims() {
    ClaimId untried = 0;  // The claims before this one have all had their turn as facts.
    for (ClaimId claim = 0; claim < file_.declared_claims; ++claim) {
      if (!is_wanted(claim)) continue;
      // With --only, the earlier claims are proved just when this one needs them.
      std::optional<Trial> trial;
      if (untried < claim) trial = attempt(claim, Persistence::FirstAttempts);
      if (trial && (trial->result.finding.verdict == Verdict::Proved || trial->result.finding.is_smallest)) {
        report(std::move(*trial));
        continue;
      }
      for (; untried < claim; ++untried) {
        CheckedClaim lemma = attempt(untried, Persistence::Full).result;
        keep_if_proved(lemma);
        if (!is_wanted(untried)) file_.supporting.push_back(std::move(lemma));
      }
      trial = attempt(untried++, Persistence::Full);
      keep_if_proved(trial->result);
      report(std::move(*trial));
    }
  }

  /// A fault, or the machine's running out of memory, costs only this claim.
  Trial attempt(ClaimId claim, Persistence persistence) {
    std::string reason;
    try {
      return try_claim(engines_, discoveries_, claim, persistence);
    } catch (const InternalFault& fault) {
      file_.faults.emplace_back(fault.what());
      reason = std::string("a fault in gameproof: ") + fault.what();
    } catch (const std::bad_alloc&) {
      reason = "the machine ran out of memory";
    } catch (const LimitReached& stop) {
      reason = stop.what();
    }
    return {.result = {.id = claim, .finding = {.reason = reason}}};
  }

  void keep_if_proved(const CheckedClaim& claim) {
    Budget budget = options_.budget();
    if (claim.finding.verdict == Verdict::Proved) engines_.add_fact(claim.id, budget);
  }

  void report(Trial trial) {
    const Claim& claim = engines_.module().claims[trial.result.id];
    if (trial.is_vacuous) {
      add_diagnostic(
          {.severity = Severity::Warning,
           .span = claim.span,
           .cause = fmt::format("no values meet the `where` of `{}`, so it is true for an empty reason", claim.name),
           .mend = "check the condition"});
    }
    if (options_.asks_second_solver) second_solver_.review(trial.result, file_);
    file_.claims.push_back(std::move(trial.result));
    if (listener_) listener_(file_);
  }

  void keep_small_automata() {
    for (GameId game = 0; game < engines_.module().games.size(); ++game) {
      Budget budget = options_.budget().aside(options_.work(200));
      auto found =
          within_limits([&] { return engines_.decider().losing_automaton(game, most_pictured_states, budget); }).value;
      if (found && *found) file_.losing_automata.emplace(game, std::move(**found));
    }
  }

  CheckedFile& file_;
  Engines& engines_;
  const CheckOptions& options_;
  const Listener& listener_;
  Discoveries discoveries_;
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
  CheckedFile file = {.document = std::move(document), .declared_claims = engines.module().claims.size()};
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
