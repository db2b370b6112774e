// The evaluator goes first, as most wrong claims fail early. Then come the provers, from cheap to dear: a quick
// attempt by each, discovery of the games' solutions, a long attempt by Z3, a long sweep, and bounded ranges.
#include "checker/trial.hpp"

#include "checker/evidence.hpp"

namespace gameproof::checker {
namespace {

/// The work for each stage of a theorem's trial, in milliseconds.
namespace stage {
constexpr double cross_check = static_cast<double>(evaluator::cross_check_work) / work_per_millisecond;
constexpr double quick_smt = 300;
constexpr double automata = 8000;
constexpr double second_sweep = 600;
constexpr double discovery = 8000;
constexpr double long_sweep = 2000;
constexpr double exhaustion = 8000;
constexpr double long_smt = 4000;
constexpr double bounded = 1000;
constexpr double bounded_alone = 8000;
constexpr double vacuity = 50;
}  // namespace stage

/// A conjecture is expected to resist, so it gets this share of each long stage.
constexpr double conjecture_share = 0.04;
constexpr int default_unrolling = 100;

bool speaks_of_digits(const Module& module, const Claim& claim) {
  const auto is_about_digits = [&](const Expr& node) {
    if (node.op == Op::Call) return module.definitions[node.index].automaton.has_value();
    return node.op == Op::Xor || node.op == Op::BitAnd || node.op == Op::BitOr || node.op == Op::Popcount ||
           node.op == Op::DigitSum || node.op == Op::IsPower || node.op == Op::FloorPhi || node.op == Op::LeastFib;
  };
  return contains(*claim.where, is_about_digits) || contains(*claim.body, is_about_digits);
}

/// The games whose values the claim asks for, itself or through defs, and which kind of value.
std::map<GameId, ValueKind> games_asked_about(const Module& module, const Claim& claim) {
  Exprs roots = {claim.where, claim.body};
  for (const Declaration used : dependencies(module, roots)) {
    if (used.kind != Declaration::Kind::Definition) continue;
    for (ExprPtr& expr : expressions(module, used)) roots.push_back(std::move(expr));
  }
  std::map<GameId, ValueKind> games;
  for (const ExprPtr& root : roots) {
    for_each_node(*root, [&](const Expr& node) {
      if (node.op != Op::Win && node.op != Op::Lose && node.op != Op::Grundy) return;
      const bool needs_grundy = node.op == Op::Grundy || node.args[0]->op == Op::Heaps;
      ValueKind& kind = games.try_emplace(node.index, ValueKind::Outcome).first->second;
      if (needs_grundy) kind = ValueKind::Grundy;
    });
  }
  return games;
}

class Proceedings {
 public:
  Proceedings(Engines& engines, Discoveries& discoveries, ClaimId id)
      : engines_(engines),
        discoveries_(discoveries),
        options_(engines.options()),
        id_(id),
        claim_(engines.module().claims[id]),
        budget_(options_.budget()),
        evidence_(engines, id) {}

  Trial run(Persistence persistence) {
    const auto start = Budget::Clock::now();
    const std::optional<std::string> obstacle = engines_.obstacle(id_, budget_);
    if (obstacle) evidence_.add_obstacle(*obstacle);
    const bool may_prove = !obstacle && options_.engine != Engine::Evaluator;

    sweep(options_.work(stage::cross_check));
    if (may_prove) ask_provers();
    if (sweep_may_settle() && !evidence_.is_settled()) sweep(work(stage::second_sweep));
    if (persistence == Persistence::Full) {
      if (may_prove) solve_games();
      const bool sweeps_first = sweep_may_settle();
      if (sweeps_first) sweep_further();
      if (may_prove) ask(Engine::Smt, work(stage::long_smt));
      if (!sweeps_first) sweep_further();
      if (may_prove) cover_bounded_ranges();
    }
    sweep_chosen_range();  // Last, so that a range too wide for the time limit does not starve the provers.

    Trial trial = {.result = evidence_.verdict(Budget::Clock::now() >= budget_.deadline())};
    trial.is_vacuous = trial.result.finding.verdict == Verdict::Proved && is_vacuous();
    trial.result.engine_seconds = seconds_;
    trial.result.seconds = seconds_since(start);
    return trial;
  }

 private:
  Work work(double milliseconds) const {
    return options_.work(milliseconds * (claim_.kind == ClaimKind::Conjecture ? conjecture_share : 1));
  }

  /// What `call` returns when it is given a share of the budget. Its time is booked to the engine.
  template <typename Call>
  auto run_engine(Engine engine, Work allowed, const Call& call) {
    const auto start = Budget::Clock::now();
    Budget share = budget_.share(allowed);
    auto answer = call(share);
    seconds_[engine] += seconds_since(start);
    return answer;
  }

  void sweep(Work allowed) {
    evidence_.add(run_engine(Engine::Evaluator, allowed,
                             [&](Budget& share) { return engines_.evaluator().sweep(id_, options_.up_to, share); }));
  }

  /// Whether the evaluator alone is likely to settle the claim, given more work.
  bool sweep_may_settle() const {
    if (evidence_.is_swept() || !options_.allows(Engine::Evaluator)) return false;
    return evidence_.sweep().is_finite || claim_.kind == ClaimKind::Fallacy || evidence_.has_prover_counterexample();
  }

  void sweep_further() {
    if (evidence_.is_settled() || evidence_.is_swept()) return;
    if (evidence_.sweep().is_finite && options_.allows(Engine::Evaluator)) {
      sweep(work(stage::exhaustion));
    } else if (!options_.up_to) {
      sweep(work(stage::long_sweep));
    }
  }

  void sweep_chosen_range() {
    const auto falls_short = [&] {
      return !claim_.variables.empty() && !evidence_.is_swept() && evidence_.sweep().checked_up_to < options_.up_to;
    };
    // If even the first values are out of reach, as huge positions are, the whole time limit would not help.
    if (falls_short() && !evidence_.sweep().checked_up_to) sweep(work(stage::long_sweep));
    if (falls_short() && evidence_.sweep().checked_up_to) sweep(unlimited_work);
  }

  template <typename Call>
  void consult(Engine prover, Work allowed, const Call& call) {
    if (!evidence_.is_settled() && options_.allows(prover)) evidence_.add(prover, run_engine(prover, allowed, call));
  }

  void ask(Engine prover, Work allowed) {
    consult(prover, allowed, [&](Budget& share) { return engines_.ask(prover, id_, share); });
  }

  void ask_provers() {
    // Z3 goes first where it has a chance, since its proofs come with an outline and a certificate.
    const bool automata_first = speaks_of_digits(engines_.module(), claim_);
    if (automata_first) ask(Engine::Automata, work(stage::automata));
    ask(Engine::Smt, options_.work(stage::quick_smt));
    if (!automata_first) ask(Engine::Automata, work(stage::automata));
  }

  void solve_games() {
    if (evidence_.is_settled()) return;
    bool has_news = false;
    for (const auto& [game, kind] : games_asked_about(engines_.module(), claim_)) {
      has_news = discoveries_.solve(game, kind, work(stage::discovery), budget_).has_value() || has_news;
    }
    if (!has_news) return;
    ask(Engine::Automata, work(stage::automata));
    ask(Engine::Smt, work(stage::quick_smt));
  }

  void cover_bounded_ranges() {
    smt::Prover& prover = engines_.prover();
    // With --engine smt these ranges are the verdict that was asked for, so a conjecture gets the full work too.
    const Work allowed = options_.engine ? options_.work(stage::bounded_alone) : work(stage::bounded);
    // The evaluator covers any range that unrolling can, so that is of use only when Z3 must decide alone.
    if (options_.engine) {
      consult(Engine::Smt, allowed,
              [&](Budget& share) { return prover.unroll(id_, options_.up_to.value_or(default_unrolling), share); });
    }
    if (evidence_.has_prover_counterexample()) return;
    consult(Engine::Smt, allowed,
            [&](Budget& share) { return prover.check_bit_vectors(id_, engines_.facts(), options_.bits, share); });
  }

  bool is_vacuous() {
    if (evidence_.sweep().has_instance || is_true(*claim_.where)) return false;
    if (evidence_.is_swept()) return true;
    Budget share = budget_.share(options_.work(stage::vacuity));
    if (options_.up_to) {  // The user's range may be too short to meet the `where`.
      Budget glance = share.share(work_per_millisecond / 10);
      if (engines_.evaluator().sweep(id_, std::nullopt, glance).has_instance) return false;
    }
    return engines_.prover().is_vacuous(id_, engines_.facts(), share);
  }

  Engines& engines_;
  Discoveries& discoveries_;
  const CheckOptions& options_;
  ClaimId id_;
  const Claim& claim_;
  Budget budget_;
  Evidence evidence_;
  std::map<Engine, double> seconds_;
};

}  // namespace

Trial try_claim(Engines& engines, Discoveries& discoveries, ClaimId claim, Persistence persistence) {
  return Proceedings(engines, discoveries, claim).run(persistence);
}

}  // namespace gameproof::checker
