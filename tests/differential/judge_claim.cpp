// One claim. Every engine answers alone. Then all the failing values that anyone found, or that were planted far out,
// are pooled, and each answer must stand against the whole pool.
#include <algorithm>

#include "differential/bench.hpp"
#include "differential/labels.hpp"

namespace gameproof::differential {
namespace {

using evaluator::Instance;

constexpr long naive_steps = 6'000;
constexpr int unrolled_range = 9;
constexpr unsigned vector_bits = 6;
/// A claim about a recursive def also gets a range that reaches beyond the sweeps, and more work for it.
constexpr unsigned wide_vector_bits = 16;
constexpr Work wide_vector_factor = 10;

bool is_failure(Instance instance) { return instance == Instance::Fails || instance == Instance::Undefined; }

std::string name_of(Instance instance) {
  constexpr const char* names[] = {"true", "excluded", "false", "undefined"};
  return names[static_cast<int>(instance)];
}

void distort(Finding& finding, Lie lie) {
  const bool is_far = has_counterexample(finding.verdict) && magnitude(finding.counterexample) > 1000;
  if (lie == Lie::Proved && is_far) finding = {.verdict = Verdict::Proved};
  if (lie == Lie::Range && finding.verdict == Verdict::Bounded) finding.range = power(2, 200);
  if (!has_counterexample(finding.verdict) || finding.counterexample.empty()) return;
  if (lie != Lie::Smallest && lie != Lie::Counterexample) return;
  finding.is_smallest = lie == Lie::Smallest;
  finding.counterexample[0] += 1;
}

class Hearing {
 public:
  Hearing(Bench& bench, ClaimId id) : bench_(bench), id_(id), claim_(bench.module.claims[id]) {}

  void hold() {
    const bool may_prove = bench_.rests_on_well_formed_rules(declaration());
    try {
      ask_evaluators();
      if (may_prove) ask_provers();
      for (const Answer& answer : answers_) replay_counterexample(answer);
      if (!is_refuted_) try_far_points();
    } catch (const RuleFault& fault) {
      return excuse(may_prove && !has_counting(), fault.what());
    } catch (const Naive::BadRules& bad) {
      return excuse(may_prove, bad.what);
    }
    for (const Answer& answer : answers_) confront(answer);
    conclude();
  }

 private:
  struct Answer {
    std::string engine;
    Finding finding;
    bool is_by_prover = false;
  };

  Declaration declaration() const { return {Declaration::Kind::Claim, id_}; }
  std::string at(const Values& values) const { return claim_.name + " at " + describe(claim_.variables, values); }

  /// A count or sum over endless values is an error in the claim itself.
  bool has_counting() const {
    return std::ranges::any_of(expressions(bench_.module, declaration()), [](const ExprPtr& root) {
      return contains(*root, [](const Expr& node) { return node.op == Op::Count || node.op == Op::Sum; });
    });
  }

  bool uses_recursion() const {
    const Module& module = bench_.module;
    return std::ranges::any_of(dependencies(module, expressions(module, declaration())), [&](Declaration used) {
      return used.kind == Declaration::Kind::Definition && module.definitions[used.index].is_recursive;
    });
  }

  void excuse(bool is_fault, const std::string& cause) {
    if (is_fault) bench_.fault("an error in rules that Z3 calls well-formed", claim_.name + ": " + cause);
    bench_.report.count("claims", "error");
  }

  void note(const std::string& engine, Finding finding, bool is_by_prover) {
    if (is_by_prover) distort(finding, bench_.plan.lie);
    bench_.report.count(engine, to_string(finding.verdict));
    answers_.push_back({engine, std::move(finding), is_by_prover});
  }

  void sweep(const std::string& engine, evaluator::Evaluator& evaluator, Work work) {
    Budget budget(work);
    const evaluator::Sweep swept = evaluator.sweep(id_, std::nullopt, budget);
    has_instance_ = has_instance_ || swept.has_instance;
    is_refuted_ = is_refuted_ || has_counterexample(swept.finding.verdict);
    note(engine, swept.finding, false);
    for (const Values& next : swept.next_counterexamples) {
      const std::optional<Instance> instance = replay(next);
      if (instance && !is_failure(*instance)) bench_.fault(engine + ": a further counterexample holds", at(next));
    }
  }

  void ask_evaluators() {
    const Work work = bench_.plan.is_for_mutants ? 10 * glance : 2 * glance;
    sweep("plain", bench_.plain, work);
    sweep("fast", bench_.fast, work);
    if (claim_.variables.size() > 3) return;
    bench_.naive.allow(naive_steps);
    for (const Values& values : box(claim_.variables, claim_.variables.size() == 1 ? 12 : 2)) replay(values);
  }

  void ask_provers() {
    const Work work = bench_.prover_work();
    const std::vector<ClaimId>& facts = bench_.facts;
    const auto ask = [&](const std::string& engine, Work allowed, const auto& question) {
      Budget budget(allowed);
      note(engine, question(budget), true);
    };
    ask("automata", work, [&](Budget& budget) { return bench_.decider.decide(id_, facts, budget); });
    if (bench_.plan.is_for_mutants && !is_refuted_) return;
    ask("smt", work, [&](Budget& budget) { return bench_.prover.prove(id_, facts, budget); });
    if (!bench_.plan.covers_ranges) return;
    ask("smt unrolling", work, [&](Budget& budget) { return bench_.prover.unroll(id_, unrolled_range, budget); });
    ask("smt bit-vectors", work,
        [&](Budget& budget) { return bench_.prover.check_bit_vectors(id_, facts, vector_bits, budget); });
    if (uses_recursion()) {
      ask("smt wide bit-vectors", wide_vector_factor * work,
          [&](Budget& budget) { return bench_.prover.check_bit_vectors(id_, facts, wide_vector_bits, budget); });
    }
    Budget budget(work / 4);
    if (has_instance_ && !is_true(*claim_.where) && bench_.prover.is_vacuous(id_, facts, budget)) {
      bench_.fault("smt: a claim with instances called vacuous", claim_.name);
    }
  }

  /// By all three interpreters, which must agree. A failure joins the pool.
  std::optional<Instance> replay(const Values& values, Work work = glance / 8) {
    const auto by = [&](evaluator::Evaluator& evaluator) {
      return within(work, [&](Budget& budget) { return evaluator.replay(id_, values, budget); });
    };
    const std::optional<Instance> plain = by(bench_.plain);
    const std::optional<Instance> fast = by(bench_.fast);
    const std::optional<Instance> naive = within(work, [&](Budget&) { return bench_.naive.instance(id_, values); });
    const auto compare = [&](const std::string& kind, const std::optional<Instance>& other) {
      if (!plain || !other || plain == other) return;
      bench_.fault(kind, at(values) + " is " + name_of(*other) + ", but to plain " + name_of(*plain));
    };
    compare("fast: differs from plain", fast);
    compare("plain: differs from the naive interpreter", naive);
    const std::optional<Instance> instance = plain ? plain : naive ? naive : fast;
    if (instance && is_failure(*instance)) failures_.emplace(values, name_of(*instance));
    return instance;
  }

  void replay_counterexample(const Answer& answer) {
    const Finding& finding = answer.finding;
    const Values& values = finding.counterexample;
    if (!has_counterexample(finding.verdict) && values.empty()) return;  // An Unknown may carry a suggestion.
    if (!fits(values, claim_.variables)) {
      return bench_.fault(answer.engine + ": a counterexample out of range", claim_.name + " at " + to_string(values));
    }
    bench_.naive.allow(naive_steps);
    const std::optional<Instance> instance = replay(values, 4 * glance);
    if (!has_counterexample(finding.verdict)) return;
    if (!instance) {
      failures_.emplace(values, std::string(to_string(finding.verdict)) + " by " + answer.engine);
    } else if (*instance != (finding.verdict == Verdict::Refuted ? Instance::Fails : Instance::Undefined)) {
      bench_.fault(answer.engine + ": a counterexample does not replay",
                   at(values) + " is " + name_of(*instance) + ", not " + std::string(to_string(finding.verdict)));
    }
  }

  void try_far_points() {
    bench_.naive.allow(naive_steps);
    for (const Values& values : far_points(bench_.module, declaration())) replay(values);
  }

  void confront(const Answer& answer) {
    const Finding& finding = answer.finding;
    for (const auto& [values, how] : failures_) {
      const char* mistake = nullptr;
      if (finding.verdict == Verdict::Proved) mistake = ": a wrong proof";
      if (finding.verdict == Verdict::Bounded && magnitude(values) <= finding.range) mistake = ": a wrong range";
      if (has_counterexample(finding.verdict) && finding.is_smallest && comes_before(values, finding.counterexample)) {
        mistake = ": not the smallest counterexample";
      }
      if (mistake != nullptr) bench_.fault(answer.engine + mistake, at(values) + " is " + how);
    }
  }

  void conclude() {
    const auto any = [&](const auto& test) { return std::ranges::any_of(answers_, test); };
    const auto proves = [](const Answer& answer) { return answer.finding.verdict == Verdict::Proved; };
    const bool is_decided = any([&](const Answer& answer) {
      return answer.is_by_prover && (proves(answer) || has_counterexample(answer.finding.verdict));
    });
    const char* outcome = failures_.empty() ? (any(proves) ? "true" : "open") : "false or undefined";
    bench_.report.count("claims", outcome);
    bench_.report.count("claims decided by a prover", is_decided ? "yes" : "no");
    if (!failures_.empty() && !is_refuted_) bench_.report.count("claims that fail", "beyond the sweeps");
    if (is_refuted_) bench_.report.count("claims that fail", "within the sweeps");
    if (failures_.empty() && any(proves) && bench_.rests_on_well_formed_rules(declaration()))
      bench_.facts.push_back(id_);
  }

  Bench& bench_;
  ClaimId id_;
  const Claim& claim_;
  std::vector<Answer> answers_;
  std::map<Values, std::string> failures_;  // With how the claim fails there.
  bool has_instance_ = false;
  bool is_refuted_ = false;  // By a sweep.
};

}  // namespace

void judge_claim(Bench& bench, ClaimId claim) {
  if (bench.module.claims[claim].documentation != label::given) return Hearing(bench, claim).hold();
  if (!bench.rests_on_well_formed_rules({Declaration::Kind::Claim, claim})) return;
  Budget budget(bench.prover_work());
  bench.decider.decide(claim, bench.facts, budget);  // It learns solutions this way.
  bench.facts.push_back(claim);
}

}  // namespace gameproof::differential
