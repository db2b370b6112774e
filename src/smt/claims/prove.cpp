// The order of the attempts on a claim, and their shares of the work. First definedness. Then several attempts go
// deeper in turn, each with its own induction, until one succeeds. Other methods get a turn between the levels.
#include "smt/claims/prove.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "smt/claims/divisors.hpp"
#include "smt/claims/findings.hpp"
#include "smt/claims/unfolding.hpp"
#include "smt/instantiation/hints.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t shallow_level = 2;
constexpr std::size_t deepest_level = 24;
constexpr std::size_t definedness_level = 2;

class ClaimProver {
 public:
  ClaimProver(Workspace& workspace, const Statement& statement, Purpose purpose)
      : workspace_(workspace),
        theory_(workspace.theory),
        statement_(statement),
        findings_(workspace, statement, purpose) {}

  Finding run() {
    const auto [finding, stop] = within_limits([&] { return decide(); });
    return stop ? findings_.stopped_by(*stop) : *finding;
  }

 private:
  Finding decide() {
    std::vector<Universal> universals = statement_.facts;
    const std::vector<Induction> options = definedness_inductions(theory_, statement_);
    if (!options.empty()) universals.push_back(options[0].hypothesis);
    Problem problem = {"definedness", statement_.constants, statement_.is_undefined, std::move(universals)};
    const Hints lemmas = {statement_.hints.lemmas};
    if (!lemmas.empty()) problem.hints = &lemmas;
    InstantiationLoop definedness(workspace_, std::move(problem));
    const Conclusion conclusion = definedness.run(definedness_level);
    if (conclusion == Conclusion::Witnessed) return findings_.refute(definedness.values().value_or(Values{}));
    const Terms measure = options.empty() ? Terms{} : options[0].measure;
    if (conclusion == Conclusion::Open ||
        !findings_.record(Property::IsDefined, trimmed(workspace_, definedness), measure)) {
      findings_.report_failure(
          Impasse{"the attempt to show that the claim is defined", definedness.values().value_or(Values{})});
      InstantiationLoop loop(workspace_, findings_.any_failure());
      if (loop.run(1) == Conclusion::Witnessed) return findings_.refute(loop.values().value_or(Values{}));
      Finding finding = findings_.unproved();
      if (has_subterm(statement_.is_undefined, [](Term term) { return is_call(term, Symbol::Lose); })) {
        finding.reason += "; a lemma that says which positions are draws may help";
      }
      return finding;
    }
    const std::optional<Finding> finding = try_in_turn();
    return finding ? *finding : findings_.unproved();
  }

  /// From cheap to dear. A method that seldom applies comes early only where the claim's shape calls for it.
  std::optional<Finding> try_in_turn() {
    divisibility_ = plan_divisibility(theory_, statement_);
    if (auto finding = try_number_theory(Turn::First)) return finding;
    Attempt direct(workspace_, {"arithmetic", statement_.constants, statement_.is_false, statement_.facts}, {});
    if (auto finding = step(direct, true)) return finding;
    const Extent run = extent_of_run(statement_.is_false);
    if (auto finding = run == Extent::Fixed ? unfold_run() : std::nullopt) return finding;

    std::list<Attempt> attempts = plan();
    if (auto finding = try_number_theory(Turn::BeforeInductions)) return finding;
    if (auto finding = deepen(attempts, 1, 1)) return finding;
    if (auto finding = run == Extent::Open ? unfold_run() : std::nullopt) return finding;
    if (auto finding = try_number_theory(Turn::AfterInductions)) return finding;
    if (auto finding = play_to_the_end()) return finding;
    if (auto finding = persist_with_facts(direct)) return finding;
    if (auto finding = deepen(attempts, 2, shallow_level)) return finding;

    if (statement_.constants.empty()) return std::nullopt;
    if (auto finding = run == Extent::None ? induct_by_residues() : std::nullopt) return finding;
    return deepen(attempts, shallow_level + 1, deepest_level);
  }

  std::list<Attempt> plan() {
    std::vector<Induction> options = inductions(theory_, statement_, theory_.store().truth(true));
    if (options.empty()) options.push_back({.name = "arithmetic"});
    likeliest_ = options[0];
    findings_.set_symmetries(find_symmetries(workspace_, statement_.facts, universal_of(theory_, statement_.id)));
    return plan_attempts(workspace_, statement_, options, findings_.symmetries());
  }

  /// Where the facts say who wins, the claim is one of arithmetic, whose small queries reach a counterexample soonest.
  std::optional<Finding> persist_with_facts(Attempt& direct) {
    if (statement_.facts.empty() || std::ranges::none_of(direct.loop.grounding().atoms(), is_builtin_call))
      return std::nullopt;
    return findings_.finish(direct, direct.loop.persist());
  }

  std::optional<Finding> try_number_theory(Turn turn) {
    for (const DivisibilityAttempt& planned : divisibility_) {
      if (planned.turn != turn) continue;
      const Induction by = planned.is_induction ? likeliest_ : Induction{.name = "arithmetic"};
      Attempt attempt(workspace_, by_divisibility(statement_, by, planned.is_lean), by);
      if (planned.is_induction) attempt.loop.skip_level();
      const auto run = [&] { return attempt.loop.run(planned.is_induction ? shallow_level : 0); };
      const Work work = theory_.budget().remaining() / 100 * planned.percent;
      const std::optional<Conclusion> conclusion = within_share(theory_.store().budget_slot(), work, run);
      workspace_.is_short_of_work = workspace_.is_short_of_work || !conclusion;
      if (planned.is_induction) findings_.report_failure(attempt);
      if (auto finding = findings_.finish(attempt, conclusion.value_or(Conclusion::Open))) return finding;
    }
    return std::nullopt;
  }

  std::optional<Finding> unfold(const std::optional<Unfolding>& unfolding, const Induction& by, Work work) {
    if (!unfolding) return std::nullopt;
    Attempt attempt(workspace_, unfolding->problem, by);
    return findings_.finish(attempt, run_at_levels(workspace_, attempt.loop, unfolding->levels, work));
  }

  std::optional<Finding> play_to_the_end() {
    const std::optional<Unfolding> play = plan_short_play(theory_, statement_);
    return unfold(play, {}, theory_.budget().remaining() / 4 * 3);
  }

  std::optional<Finding> unfold_run() {
    return unfold(plan_residue_cases(theory_, statement_, {}), {}, theory_.budget().remaining() / 16 * 15);
  }

  /// It may take as much work as has gone before, so that a proof at a deeper level takes at most twice as long.
  std::optional<Finding> induct_by_residues() {
    const Work work = std::min(theory_.budget().spent(), theory_.budget().remaining() / 2);
    return unfold(plan_residue_cases(theory_, statement_, likeliest_), likeliest_, work);
  }

  /// A level costs more than the one before, so it is not begun without the means to finish it.
  bool can_go_on(const Attempt& attempt) {
    if (attempt.loop.is_exhausted()) return false;
    if (2 * attempt.last_cost <= theory_.budget().remaining()) return true;
    TraceStep(theory_.budget(), attempt.loop.problem().name)
        .set_result("given up: too little work is left for its next level");
    workspace_.is_short_of_work = true;
    return false;
  }

  std::optional<Finding> deepen(std::list<Attempt>& attempts, std::size_t first, std::size_t last) {
    for (std::size_t level = first; level <= last; ++level) {
      for (auto attempt = attempts.begin(); attempt != attempts.end();) {
        if (!can_go_on(*attempt)) {
          attempt = attempts.erase(attempt);
          continue;
        }
        if (level == 1) attempt->loop.skip_level();
        const Work before = theory_.budget().spent();
        if (std::optional<Finding> finding = step(*attempt, attempt == attempts.begin())) return finding;
        (attempt++)->last_cost = theory_.budget().spent() - before;
      }
    }
    return std::nullopt;
  }

  std::optional<Finding> step(Attempt& attempt, bool is_reported) {
    const auto [reached, stop] = within_limits([&] { return attempt.loop.advance(); });
    const Conclusion conclusion = reached.value_or(Conclusion::Open);
    // Shallow levels leave fewer terms open, and so say more. One that was cut short is better than none.
    const bool is_telling =
        stop ? attempt.loop.grounding().level() == 1 : attempt.loop.grounding().level() <= shallow_level;
    if (conclusion == Conclusion::Open && is_reported && is_telling) findings_.report_failure(attempt);
    if (stop) throw LimitReached(*stop);
    std::optional<Finding> finding = findings_.finish(attempt, conclusion);
    if (finding || conclusion != Conclusion::Impossible) return finding;
    return Finding{.reason = "the solver did not confirm the equations at particular numbers"};
  }

  Workspace& workspace_;
  Theory& theory_;
  const Statement& statement_;
  Findings findings_;
  Induction likeliest_;
  std::vector<DivisibilityAttempt> divisibility_;
};

}  // namespace

Finding prove_statement(Workspace& workspace, const Statement& statement, Purpose purpose) {
  const Override<const Hints*> loan(workspace.hints, statement.hints.empty() ? nullptr : &statement.hints);
  return ClaimProver(workspace, statement, purpose).run();
}

}  // namespace gameproof::smt
