#include "checker/check.hpp"

#include <set>

#include "checker/reviews.hpp"
#include "checker/second_opinion.hpp"
#include "core/vectors.hpp"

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
      for (const Diagnostic& diagnostic : examine_rule(engines_, declaration, file_.document->path))
        add_diagnostic(diagnostic);
    }
    return !file_.document->has_errors();
  }

  bool is_wanted(ClaimId claim) const {
    return options_.only.empty() || is_among(engines_.module().claims[claim].name, options_.only);
  }

  void check_claims() {
    for (ClaimId claim = 0; claim < file_.declared_claims; ++claim) {
      if (!is_wanted(claim)) continue;
      ClaimReview review = review_claim(engines_, scheduler_, claim, Effort::Full, file_.document->path);
      for (Diagnostic& warning : review.warnings) file_.document->diagnostics.push_back(std::move(warning));
      if (review.fault) file_.faults.push_back(*review.fault);
      report(std::move(review.result));
    }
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
