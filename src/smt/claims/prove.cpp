// First definedness. Then several attempts go deeper in turn, each with its own induction, until one succeeds.
#include "smt/claims/prove.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "smt/claims/bounded.hpp"
#include "smt/claims/cases.hpp"
#include "smt/claims/divisors.hpp"
#include "smt/claims/impasse.hpp"
#include "smt/claims/symmetry.hpp"
#include "smt/claims/unfolding.hpp"
#include "smt/instantiation/hints.hpp"
#include "smt/instantiation/periods.hpp"
#include "smt/proof/proof.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t shallow_level = 2;
constexpr std::size_t deepest_level = 24;
constexpr std::size_t definedness_level = 2;
constexpr Work effort_for_impasse = 20 * work_per_millisecond;
constexpr Work effort_for_outline = 3000 * work_per_millisecond;

Problem with_hints(Problem problem, const Workspace& workspace) {
  problem.hints = workspace.hints;
  return problem;
}

struct Attempt {
  Attempt(Workspace& workspace, Problem problem, Induction by)
      : loop(workspace, with_hints(std::move(problem), workspace)), induction(std::move(by)) {}

  InstantiationLoop loop;
  Induction induction;  // Without a measure if there is none.
  Work last_cost = 0;
};

bool is_about_one_position(const Universal& fact) {
  return std::ranges::all_of(fact.patterns, [&](Term pattern) { return asks_the_same(pattern, fact.patterns[0]); });
}

class ClaimProver {
 public:
  ClaimProver(Workspace& workspace, const Statement& statement, Purpose purpose)
      : workspace_(workspace), theory_(workspace.theory), statement_(statement), purpose_(purpose) {}

  Finding run() {
    const auto [finding, stop] = within_limits([&] { return decide(); });
    if (!stop) return *finding;
    if (found_) return *found_;
    if (!stuck_) throw LimitReached(*stop);
    Finding stopped = unproved();
    stopped.reason = fmt::format("{}; until then, {}", stop->what(), stopped.reason);
    stopped.limit = stop->limit();
    return stopped;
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
    if (conclusion == Conclusion::Witnessed) return refute(definedness.values().value_or(Values{}));
    const Terms measure = options.empty() ? Terms{} : options[0].measure;
    if (conclusion == Conclusion::Open || !record(Property::IsDefined, trimmed(workspace_, definedness), measure)) {
      stuck_ = {"the attempt to show that the claim is defined", definedness.values().value_or(Values{})};
      InstantiationLoop loop(workspace_, any_failure());
      if (loop.run(1) == Conclusion::Witnessed) return refute(loop.values().value_or(Values{}));
      Finding finding = unproved();
      if (has_subterm(statement_.is_undefined, [](Term term) { return is_call(term, Symbol::Lose); })) {
        finding.reason += "; a lemma that says which positions are draws may help";
      }
      return finding;
    }
    return prove_by_levels();
  }

  Finding prove_by_levels() {
    if (const std::optional<Finding> finding = try_number_theory(Turn::First)) return *finding;
    Attempt direct(workspace_, {"arithmetic", statement_.constants, statement_.is_false, statement_.facts}, {});
    if (const std::optional<Finding> finding = step(direct, true)) return *finding;
    const Extent run = extent_of_run(statement_.is_false);
    if (const std::optional<Finding> finding = run == Extent::Fixed ? unfold_run() : std::nullopt) return *finding;
    std::list<Attempt> attempts = plan();
    if (const std::optional<Finding> finding = try_number_theory(Turn::BeforeInductions)) return *finding;
    if (const std::optional<Finding> finding = deepen(attempts, 1, 1)) return *finding;
    if (const std::optional<Finding> finding = run == Extent::Open ? unfold_run() : std::nullopt) return *finding;
    if (const std::optional<Finding> finding = try_number_theory(Turn::AfterInductions)) return *finding;
    const std::optional<Unfolding> play = plan_short_play(theory_, statement_);
    if (const std::optional<Finding> finding = unfold(play, {}, theory_.budget().remaining() / 4 * 3)) return *finding;
    // Where the facts say who wins, the claim is one of arithmetic, whose small queries reach a counterexample soonest.
    if (!statement_.facts.empty() && std::ranges::any_of(direct.loop.grounding().atoms(), is_builtin_call)) {
      if (const std::optional<Finding> finding = finish(direct, direct.loop.persist())) return *finding;
    }
    if (const std::optional<Finding> finding = deepen(attempts, 2, shallow_level)) return *finding;
    if (statement_.constants.empty()) return unproved();
    if (const std::optional<Finding> finding = run == Extent::None ? induct_by_residues() : std::nullopt)
      return *finding;
    const std::optional<Finding> finding = deepen(attempts, shallow_level + 1, deepest_level);
    return finding ? *finding : unproved();
  }

  /// It may not use up the work of the other attempts.
  std::optional<Finding> try_number_theory(Turn turn) {
    if (turn == Turn::First) divisibility_ = plan_divisibility(theory_, statement_);
    const auto attempt_by = [&](const Induction& by, std::size_t level) {
      Attempt attempt(workspace_, by_divisibility(statement_, by), by);
      if (level > 0) attempt.loop.skip_level();
      const std::optional<Conclusion> conclusion = within_share(
          theory_.store().budget_slot(), theory_.budget().remaining() / 3 * 2, [&] { return attempt.loop.run(level); });
      workspace_.is_short_of_work = workspace_.is_short_of_work || !conclusion;
      return finish(attempt, conclusion.value_or(Conclusion::Open));
    };
    if (divisibility_.arithmetic == turn) {
      if (std::optional<Finding> finding = attempt_by({.name = "arithmetic"}, 0)) return finding;
    }
    return divisibility_.induction == turn ? attempt_by(likeliest_, shallow_level) : std::nullopt;
  }

  std::optional<Finding> unfold(const std::optional<Unfolding>& unfolding, const Induction& by, Work work) {
    if (!unfolding) return std::nullopt;
    Attempt attempt(workspace_, unfolding->problem, by);
    return finish(attempt, run_at_levels(workspace_, attempt.loop, unfolding->levels, work));
  }

  std::optional<Finding> unfold_run() {
    return unfold(plan_residue_cases(theory_, statement_, {}), {}, theory_.budget().remaining() / 16 * 15);
  }

  /// It may take as much work as has gone before, so that a proof at a deeper level takes at most twice as long.
  std::optional<Finding> induct_by_residues() {
    const Work work = std::min(theory_.budget().spent(), theory_.budget().remaining() / 2);
    return unfold(plan_residue_cases(theory_, statement_, likeliest_), likeliest_, work);
  }

  /// Empty unless some fact would be used in a way that the problem does not use it.
  std::optional<Problem> with_triggers(Problem problem) const {
    const auto is_triggered = [&](const Universal& fact) { return has_further_triggers(theory_, fact, problem.goal); };
    const auto is_matched = [&](const Universal& fact) { return !fact.patterns.empty() || is_triggered(fact); };
    const std::vector<Universal> facts =
        concatenated(filtered(statement_.facts, is_triggered), filtered(statement_.facts_on_rules, is_matched));
    if (facts.empty()) return std::nullopt;
    for (const Universal& fact : facts) {
      if (std::ranges::count(problem.universals, fact.fact, &Universal::fact) == 0) problem.universals.push_back(fact);
    }
    problem.name += ", with the lemmas on its terms";
    problem.has_triggers = true;
    return problem;
  }

  Problem any_failure() const {
    return {"counterexample", statement_.constants, statement_.fails(), statement_.facts, symmetries_.exchanges};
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

  /// Empty unless the claim or a fact divides by a term in the givens.
  std::optional<Problem> with_periods(Problem problem) const {
    problem.givens = first_few(statement_.constants, statement_.claim.givens.size());
    const auto is_period = [&](Term term) { return is_division_by(term, problem.givens); };
    const auto is_remainder = [](Term term) { return is_call(term, Symbol::Remainder); };
    const auto has_remainder = [&](const Universal& fact) { return has_subterm(fact.statement, is_remainder); };
    if (problem.givens.empty()) return std::nullopt;
    if (!has_subterm(problem.goal, is_period) && std::ranges::none_of(problem.universals, has_remainder))
      return std::nullopt;
    problem.name += ", by periods";
    return problem;
  }

  std::list<Attempt> plan() {
    std::vector<Induction> options = inductions(theory_, statement_, theory_.store().truth(true));
    if (options.empty()) options.push_back({.name = "arithmetic"});
    likeliest_ = options[0];
    symmetries_ = find_symmetries(workspace_, concatenated(statement_.facts, {universal_of(theory_, statement_.id)}));

    std::list<Attempt> attempts;
    const auto add = [&](std::vector<Universal> facts, const Induction& by) {
      const char* note = facts.size() < statement_.facts.size() ? " without the lemmas on several positions" : "";
      if (!by.measure.empty()) facts.push_back(by.hypothesis);
      Problem problem = {by.name + note, statement_.constants, statement_.is_false, facts, symmetries_.exchanges};
      attempts.emplace_back(workspace_, std::move(problem), by);
    };
    // Facts that relate several positions breed instances, and can drown a proof that does not need them.
    const auto simple = filtered(statement_.facts, [&](const Universal& fact) {
      return is_about_one_position(fact) || is_named(workspace_.hints, fact);
    });
    add(simple, options[0]);
    if (std::optional<Problem> triggered = with_triggers(attempts.front().loop.problem())) {
      attempts.emplace_front(workspace_, std::move(*triggered), options[0]);
    }
    if (std::optional<Problem> lean = with_periods(attempts.back().loop.problem())) {
      attempts.emplace_front(workspace_, std::move(*lean), options[0]);
    }
    // The last moves seldom need a hypothesis, and its instances make the queries harder.
    if (!options[0].measure.empty() && asks_about_last_moves(statement_.is_false)) {
      add(simple, {.name = "the last moves"});
      attempts.splice(attempts.begin(), attempts, std::prev(attempts.end()));
    }
    if (simple.size() < statement_.facts.size()) add(statement_.facts, options[0]);
    for (std::size_t i = 1; i < options.size(); ++i) add(statement_.facts, options[i]);
    return attempts;
  }

  std::optional<Finding> finish(const Attempt& attempt, Conclusion conclusion) {
    if (conclusion == Conclusion::Witnessed) return refute(attempt.loop.values().value_or(Values{}));
    return conclusion == Conclusion::Impossible ? conclude(attempt) : std::nullopt;
  }

  std::optional<Finding> step(Attempt& attempt, bool is_reported) {
    const Conclusion conclusion = attempt.loop.advance();
    // Shallow levels leave fewer terms open, and so say more.
    if (conclusion == Conclusion::Open && is_reported && attempt.loop.grounding().level() <= shallow_level) {
      report_failure(attempt);
    }
    std::optional<Finding> finding = finish(attempt, conclusion);
    if (finding || conclusion != Conclusion::Impossible) return finding;
    return Finding{.reason = "the solver did not confirm the equations at particular numbers"};
  }

  /// Adds a step to the proof, after the symmetries that it uses. False if its base cases are too hard.
  bool record(Property property, const Refutation& refutation, const Terms& measure) {
    std::optional<ProofStep> step = complete(workspace_, {statement_.declaration(), property, refutation});
    if (!step) return false;
    if (refutation.uses(Lemma::Hypothesis)) step->measure = measure;
    for (const Instance& instance : refutation.instances) {
      if (instance.lemma != Lemma::Symmetry) continue;
      const std::vector<ProofStep> owed = std::exchange(symmetries_.steps[instance.subject->function.index], {});
      derivation_.steps.insert(derivation_.steps.end(), owed.begin(), owed.end());
    }
    derivation_.steps.push_back(std::move(*step));
    return true;
  }

  /// Explaining has a budget of its own, so that it changes no verdict.
  template <typename Action>
  void on_the_side(const Action& action) {
    if (purpose_ != Purpose::Outline) return;
    Budget own = theory_.budget().aside(effort_for_outline);
    try {
      const BudgetLoan loan(theory_.store().budget_slot(), &own);
      action();
    } catch (const std::runtime_error&) {
      // A limit or a failure of the solver leaves a longer proof, or one without cases.
    }
  }

  std::optional<Finding> conclude(const Attempt& attempt) {
    Refutation refutation = trimmed(workspace_, attempt.loop);
    const bool is_induction = refutation.uses(Lemma::Hypothesis);
    // The shortest proof is sought among all the instances, but must be an induction just if the trimmed one is.
    on_the_side([&] {
      Refutation whole = attempt.loop.refutation();
      if (!is_induction && whole.uses(Lemma::Hypothesis) && !drop_lemma(workspace_, whole, Lemma::Hypothesis)) return;
      shrink(workspace_, whole);
      if (whole.uses(Lemma::Hypothesis) != is_induction) shrink(workspace_, whole = refutation);
      refutation = std::move(whole);
    });
    if (!record(Property::Holds, refutation, attempt.induction.measure)) return std::nullopt;
    on_the_side([&] { derivation_.cases = split_proof(workspace_, statement_, derivation_.steps.back()); });
    return Finding{.verdict = Verdict::Proved,
                   .method = is_induction ? Method::Induction : Method::Arithmetic,
                   .lemmas = derivation_.lemmas(),
                   .proof = std::make_shared<SmtProof>(derivation_)};
  }

  Finding refute(const Values& values) {
    found_ = counterexample(workspace_, statement_, values, values.empty());
    if (values.empty() || purpose_ == Purpose::Step) return *found_;
    if (const std::optional<Values> first = first_failure_if_near(workspace_, statement_, values)) {
      return counterexample(workspace_, statement_, *first, true);
    }
    InstantiationLoop loop(workspace_, any_failure());
    const bool is_smallest = loop.minimise_from(values);
    const Values best = loop.values().value_or(values);
    const bool may_change_verdict = !is_false(statement_.is_undefined) && best != values;
    if (may_change_verdict) return counterexample(workspace_, statement_, best, is_smallest);
    found_->counterexample = best;
    found_->is_smallest = is_smallest && has_counterexample(found_->verdict);
    return *found_;
  }

  void report_failure(const Attempt& attempt) {
    const InstantiationLoop& loop = attempt.loop;
    const std::string how =
        attempt.induction.measure.empty() ? "from the rules and lemmas" : "by " + attempt.induction.name;
    if (loop.values()) {
      stuck_ = {"the proof attempt " + how,   *loop.values(),          loop.is_spurious(), loop.model(),
                loop.grounding().instances(), loop.grounding().atoms()};
    } else if (!stuck_) {
      stuck_ = {"the proof attempt " + how};
    }
  }

  /// The work may be used up by now, so reading the model has a little of its own.
  Finding unproved() const {
    const Impasse impasse = stuck_.value_or(Impasse{"the proof attempt"});
    Finding finding = {.counterexample = impasse.values, .reason = impasse.attempt + " got stuck"};
    Budget own = theory_.budget().aside(effort_for_impasse);
    const BudgetLoan loan(theory_.store().budget_slot(), &own);
    within_limits([&] {
      finding.reason = reason_for(workspace_, statement_, impasse);
      if (!impasse.model || purpose_ == Purpose::Step) return;
      finding.open_goal = std::make_shared<OpenGoal>(open_goal_at(workspace_, statement_, impasse));
    });
    return finding;
  }

  Workspace& workspace_;
  Theory& theory_;
  const Statement& statement_;
  Purpose purpose_;
  Induction likeliest_;
  DivisibilityPlan divisibility_;
  Symmetries symmetries_;
  Derivation derivation_;
  std::optional<Impasse> stuck_;  // Why there is no proof so far.
  std::optional<Finding> found_;  // A counterexample, while a smaller one is sought.
};

}  // namespace

Finding prove_statement(Workspace& workspace, const Statement& statement, Purpose purpose) {
  const Override<const Hints*> loan(workspace.hints, statement.hints.empty() ? nullptr : &statement.hints);
  return ClaimProver(workspace, statement, purpose).run();
}

}  // namespace gameproof::smt
