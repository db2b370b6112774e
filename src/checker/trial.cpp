// The evaluator goes first, as most wrong claims fail early. Then come the provers, from cheap to dear: a quick
// attempt by each, discovery of the games' solutions, a long sweep, a long attempt by Z3, and bounded ranges.
// Every answer is held against the sweep, and every counterexample is replayed.
#include "checker/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gameproof::checker {
namespace {

using evaluator::Instance;
using evaluator::TableKind;

/// The work for each stage of a theorem's trial, in milliseconds.
namespace stage {
constexpr double quick_smt = 300;
constexpr double automata = 8000;
constexpr double discovery = 8000;
constexpr double long_sweep = 2000;
constexpr double exhaustion = 8000;
constexpr double long_smt = 4000;
constexpr double bounded = 1000;
constexpr double replay = 200;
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
std::map<GameId, TableKind> games_asked_about(const Module& module, const Claim& claim) {
  Exprs roots = {claim.where, claim.body};
  for (const Declaration used : dependencies(module, roots)) {
    if (used.kind != Declaration::Kind::Definition) continue;
    for (ExprPtr& expr : expressions(module, used)) roots.push_back(std::move(expr));
  }
  std::map<GameId, TableKind> games;
  for (const ExprPtr& root : roots) {
    for_each_node(*root, [&](const Expr& node) {
      if (node.op != Op::Win && node.op != Op::Lose && node.op != Op::Grundy) return;
      const bool needs_grundy = node.op == Op::Grundy || node.args[0]->op == Op::Heaps;
      TableKind& kind = games.try_emplace(node.index, TableKind::Outcomes).first->second;
      if (needs_grundy) kind = TableKind::Grundy;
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
        claim_(engines.module().claims[id]),
        budget_(options_.budget()),
        result_{.id = id} {}

  Trial run(Persistence persistence) {
    const std::optional<std::string> obstacle = engines_.obstacle(result_.id, budget_);
    sweep(options_.work(static_cast<double>(evaluator::cross_check_work) / work_per_millisecond));
    if (obstacle) reasons_[Engine::Smt] = *obstacle;
    const bool may_prove = !obstacle && options_.engine != Engine::Evaluator;

    if (may_prove) ask_provers();
    if (persistence == Persistence::Full) {
      if (may_prove) solve_games();
      sweep_further();
      if (may_prove) ask(Engine::Smt, work(stage::long_smt));
      if (may_prove) cover_bounded_ranges();
    }
    // Last, so that a range too wide for the time limit does not starve the provers.
    if (options_.up_to && sweep_.checked_up_to < options_.up_to && !is_swept()) sweep(unlimited_work);
    conclude();
    const bool vacuous = is_vacuous();
    return {std::move(result_), vacuous};
  }

 private:
  Work work(double milliseconds) const {
    return options_.work(milliseconds * (claim_.kind == ClaimKind::Conjecture ? conjecture_share : 1));
  }

  /// The evaluator has covered the claim's whole range, or found where it fails.
  bool is_swept() const {
    return sweep_.finding.verdict == Verdict::Proved || has_counterexample(sweep_.finding.verdict);
  }

  static bool is_final(const Finding& finding) {
    return finding.verdict == Verdict::Proved || (has_counterexample(finding.verdict) && finding.is_smallest);
  }

  bool is_settled() const {
    return is_final(best_) || (options_.allows(Engine::Evaluator) && is_final(sweep_.finding));
  }

  void sweep(Work allowed) {
    const auto start = Budget::Clock::now();
    Budget share = budget_.share(allowed);
    evaluator::Sweep wider = engines_.evaluator().sweep(result_.id, options_.up_to, share);
    const bool is_decided = wider.finding.verdict == Verdict::Proved || has_counterexample(wider.finding.verdict);
    if (is_decided || wider.checked_up_to >= sweep_.checked_up_to) sweep_ = std::move(wider);
    result_.engine_seconds[Engine::Evaluator] += seconds_since(start);
    untimed_.check();
    compare_with_sweep();
  }

  void sweep_further() {
    if (is_settled() || is_swept()) return;
    if (sweep_.is_finite && options_.allows(Engine::Evaluator)) {
      sweep(work(stage::exhaustion));
    } else if (!options_.up_to) {
      sweep(work(stage::long_sweep));
    }
  }

  void ask_provers() {
    const Work quick = options_.work(claim_.kind == ClaimKind::Conjecture ? stage::quick_smt / 2 : stage::quick_smt);
    // Z3 goes first where it has a chance, since its proofs come with an outline and a certificate.
    const bool automata_first = speaks_of_digits(engines_.module(), claim_);
    if (automata_first) ask(Engine::Automata, work(stage::automata));
    ask(Engine::Smt, quick);
    if (!automata_first) ask(Engine::Automata, work(stage::automata));
  }

  void solve_games() {
    if (is_settled()) return;
    bool has_news = false;
    for (const auto& [game, kind] : games_asked_about(engines_.module(), claim_)) {
      has_news = discoveries_.solve(game, kind, work(stage::discovery), budget_).has_value() || has_news;
    }
    if (!has_news) return;
    ask(Engine::Automata, work(stage::automata));
    ask(Engine::Smt, work(stage::quick_smt));
  }

  void ask(Engine prover, Work allowed) {
    if (is_settled() || !options_.allows(prover)) return;
    const auto start = Budget::Clock::now();
    Budget share = budget_.share(allowed);
    Finding finding = engines_.ask(prover, result_.id, share);
    result_.engine_seconds[prover] += seconds_since(start);
    if (finding.verdict == Verdict::Unknown) reasons_[prover] = finding.reason;
    weigh(std::move(finding));
  }

  void cover_bounded_ranges() {
    if (!options_.allows(Engine::Smt)) return;
    const auto cover = [&](const auto& attempt) {
      if (is_settled() || has_counterexample(best_.verdict)) return;
      Budget share = budget_.share(work(stage::bounded) * (options_.engine ? 10 : 1));
      weigh(attempt(share));
    };
    smt::Prover& prover = engines_.prover();
    // The evaluator covers any range that unrolling can, so it is of use only when Z3 must decide alone.
    if (options_.engine) {
      cover(
          [&](Budget& share) { return prover.unroll(result_.id, options_.up_to.value_or(default_unrolling), share); });
    }
    cover([&](Budget& share) { return prover.check_bit_vectors(result_.id, engines_.facts(), options_.bits, share); });
  }

  /// Keeps the stronger of a prover's finding and the best so far.
  void weigh(Finding finding) {
    if (finding.verdict == Verdict::Unknown && !adopt_suggestion(finding)) return;
    if (has_counterexample(finding.verdict)) {
      if (finding.method != Method::None) confirm(finding);
      if (best_.verdict == Verdict::Bounded && magnitude(finding.counterexample) <= best_.range) {
        disagree(best_, finding);
      }
      if (has_counterexample(best_.verdict) && !comes_before(finding.counterexample, best_.counterexample)) {
        if (!finding.is_smallest) return;
        if (finding.counterexample != best_.counterexample) disagree(finding, best_);
      }
    } else if (has_counterexample(best_.verdict)) {
      disagree(finding, best_);
    } else if (finding.verdict == Verdict::Bounded && best_.verdict == Verdict::Bounded &&
               finding.range <= best_.range) {
      return;
    }
    best_ = std::move(finding);
    compare_with_sweep();
  }

  /// From the rules alone if the evaluator can reach that far, and otherwise with the proved claims.
  std::optional<Instance> replay(const Values& values, std::string& note) {
    const auto attempt = [&](Oracle* oracle) {
      Budget share = untimed_.share(options_.work(stage::replay));
      return within_limits([&] { return engines_.evaluator().replay(result_.id, values, share, oracle); });
    };
    if (const std::optional<Instance> instance = attempt(nullptr)) return instance;
    FactOracle oracle(engines_, untimed_);
    const std::optional<Instance> instance = attempt(&oracle);
    note = instance ? "the positions are beyond the evaluator's reach, so its replay used proved claims"
                    : "the evaluator could not replay these values, so the verdict rests on the prover alone";
    return instance;
  }

  /// Values that a prover could not vouch for count if the evaluator finds that the claim fails there.
  bool adopt_suggestion(Finding& finding) {
    if (finding.counterexample.empty()) return false;
    std::string note;
    const std::optional<Instance> instance = replay(finding.counterexample, note);
    if (instance != Instance::Fails && instance != Instance::Undefined) return false;
    replay_notes_[finding.counterexample] = note;
    finding = {.verdict = instance == Instance::Fails ? Verdict::Refuted : Verdict::Undefined,
               .counterexample = std::move(finding.counterexample)};
    return true;
  }

  void confirm(const Finding& finding) {
    const std::optional<Instance> instance = replay(finding.counterexample, replay_notes_[finding.counterexample]);
    if (!instance || instance == (finding.verdict == Verdict::Refuted ? Instance::Fails : Instance::Undefined)) return;
    throw InternalFault(fmt::format("the engines disagree on `{}`: it is {}, but the evaluator's replay differs",
                                    claim_.name, summary(finding)));
  }

  void compare_with_sweep() const {
    const Finding& swept = sweep_.finding;
    if (has_counterexample(swept.verdict)) {
      const bool is_denied = best_.verdict == Verdict::Proved ||
                             (best_.verdict == Verdict::Bounded && magnitude(swept.counterexample) <= best_.range) ||
                             (is_final(best_) && comes_before(swept.counterexample, best_.counterexample)) ||
                             (has_counterexample(best_.verdict) && swept.is_smallest &&
                              comes_before(best_.counterexample, swept.counterexample));
      if (is_denied) disagree(best_, swept);
    } else if (has_counterexample(best_.verdict)) {
      if (swept.verdict == Verdict::Proved || magnitude(best_.counterexample) <= sweep_.checked_up_to) {
        disagree(swept, best_);
      }
    }
  }

  std::string summary(const Finding& finding) const {
    const std::string values = describe(claim_.variables, finding.counterexample);
    return fmt::format("{}{} by {}", to_string(finding.verdict), values.empty() ? "" : " at " + values,
                       to_string(finding.method == Method::None ? Method::Exhaustion : finding.method));
  }

  [[noreturn]] void disagree(const Finding& one, const Finding& other) const {
    throw InternalFault(
        fmt::format("the engines disagree on `{}`: it is {}, but {}", claim_.name, summary(one), summary(other)));
  }

  void conclude() {
    const Finding& swept = sweep_.finding;
    // A known counterexample is never kept from the user, even where the evaluator may not decide.
    const bool takes_sweep =
        has_counterexample(swept.verdict)
            ? !has_counterexample(best_.verdict) || comes_before(swept.counterexample, best_.counterexample)
            : swept.verdict == Verdict::Proved && options_.allows(Engine::Evaluator) && !is_final(best_);
    result_.finding = takes_sweep ? swept : std::move(best_);
    Finding& finding = result_.finding;
    if (has_counterexample(finding.verdict)) {
      if (takes_sweep && !options_.allows(Engine::Evaluator)) {
        result_.notes.push_back(
            fmt::format("found by the cross-check, not by --engine {}", to_string(*options_.engine)));
      }
      explain_counterexample();
      return;
    }
    result_.checked_up_to = sweep_.checked_up_to;
    if (finding.verdict == Verdict::Proved) return;

    if (finding.verdict == Verdict::Unknown &&
        (swept.verdict == Verdict::Bounded || swept.verdict == Verdict::Proved)) {
      finding = {.verdict = Verdict::Bounded, .method = Method::Exhaustion, .range = sweep_.checked_up_to};
    }
    finding.reason = open_reason();
  }

  void explain_counterexample() {
    Finding& finding = result_.finding;
    if (finding.method == Method::None) finding.method = Method::Exhaustion;
    if (has_counterexample(sweep_.finding.verdict) && sweep_.finding.counterexample == finding.counterexample) {
      finding.is_smallest = finding.is_smallest || sweep_.finding.is_smallest;
      result_.next_counterexamples = sweep_.next_counterexamples;
    }
    finding.is_smallest = finding.is_smallest || claim_.variables.empty();
    if (!finding.is_smallest) result_.notes.emplace_back("a limit stopped the search for a smaller counterexample");
    const std::string& note = replay_notes_[finding.counterexample];
    if (!note.empty()) result_.notes.push_back(note);

    Budget share = untimed_.share(options_.work(2 * stage::replay));
    FactOracle oracle(engines_, untimed_);
    result_.explanation = within_limits([&] {
                            return engines_.evaluator().explain(result_.id, finding.counterexample, share,
                                                                note.empty() ? nullptr : &oracle);
                          }).value_or(std::vector<std::string>());
  }

  /// Z3's reason leads, because it names the step at which a lemma would help.
  std::string open_reason() {
    std::vector<std::string> reasons;
    if (Budget::Clock::now() >= budget_.deadline()) {
      reasons.emplace_back("the time limit was reached (raise it with --timeout)");
    }
    reasons.push_back(reasons_[Engine::Smt]);
    if (!reasons_[Engine::Automata].empty()) reasons.push_back("automata: " + reasons_[Engine::Automata]);
    if (sweep_.is_finite || sweep_.finding.verdict == Verdict::Unknown || options_.engine == Engine::Evaluator) {
      if (!sweep_.finding.reason.empty()) reasons.push_back("evaluator: " + sweep_.finding.reason);
    }
    std::erase(reasons, "");
    if (reasons.empty()) return "its range has no known end, so evaluation alone cannot prove it";
    result_.notes.insert(result_.notes.end(), reasons.begin() + 1, reasons.end());
    return reasons[0];
  }

  bool is_vacuous() {
    if (result_.finding.verdict != Verdict::Proved || sweep_.has_instance || is_true(*claim_.where)) return false;
    if (sweep_.finding.verdict == Verdict::Proved) return true;
    Budget share = budget_.share(options_.work(stage::vacuity));
    if (options_.up_to) {  // The user's range may be too short to meet the `where`.
      Budget glance = share.share(work_per_millisecond / 10);
      if (engines_.evaluator().sweep(result_.id, std::nullopt, glance).has_instance) return false;
    }
    return engines_.prover().is_vacuous(result_.id, engines_.facts(), share);
  }

  Engines& engines_;
  Discoveries& discoveries_;
  const CheckOptions& options_;
  const Claim& claim_;
  Budget budget_;
  /// Has no deadline: a counterexample found at the last moment is still replayed, with a little counted work.
  Budget untimed_{unlimited_work, Budget::forever, options_.memory};
  CheckedClaim result_;
  evaluator::Sweep sweep_;
  Finding best_;  // From the provers. A counterexample without a method is a suggestion that the evaluator confirmed.
  std::map<Engine, std::string> reasons_;
  std::map<Values, std::string> replay_notes_;
};

}  // namespace

Trial try_claim(Engines& engines, Discoveries& discoveries, ClaimId claim, Persistence persistence) {
  const auto start = Budget::Clock::now();
  Trial trial = Proceedings(engines, discoveries, claim).run(persistence);
  trial.result.seconds = seconds_since(start);
  return trial;
}

}  // namespace gameproof::checker
