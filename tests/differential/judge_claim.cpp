// One claim. Every engine answers alone. Then all the failing values that anyone found, or that were planted far out,
// are pooled, and each answer must stand against the whole pool.
#include <algorithm>
#include <stdexcept>

#include "core/vectors.hpp"
#include "differential/bench.hpp"
#include "differential/grammar.hpp"
#include "differential/labels.hpp"
#include "differential/late_methods.hpp"
#include "endless/prover.hpp"

namespace gameproof::differential {
namespace {

using evaluator::Instance;

constexpr long naive_steps = 6'000;
/// With lists or givens, for the small values and for the far ones; and of that, for one far point.
constexpr long more_naive_steps = 40'000;
constexpr long far_point_steps = 5'000;
constexpr long neighbourhood_steps = 60'000;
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

/// Whether every list among the values is that short, and every number that small.
bool is_within(const Values& values, std::size_t length, const std::optional<Integer>& member) {
  return std::ranges::all_of(values, [&](const Integer& value) {
    const Values numbers = value.is_list() ? unpacked(value) : Values{value};
    return (!value.is_list() || numbers.size() <= length) && (!member || magnitude(numbers) <= *member);
  });
}

/// What is wrong with the finding, if the claim fails at these values.
const char* mistake_in(const Finding& finding, const Values& failing) {
  if (finding.verdict == Verdict::Proved) return "a wrong proof";
  if (has_counterexample(finding.verdict)) {
    const bool is_passed_over = finding.is_smallest && comes_before(failing, finding.counterexample);
    return is_passed_over ? "not the smallest counterexample" : nullptr;
  }
  if (finding.verdict == Verdict::Bounded && magnitude(failing) <= finding.range) return "a wrong range";
  if (finding.proved_length && is_within(failing, *finding.proved_length, std::nullopt)) return "a wrong length";
  const auto covers = [&](const ListRange& range) { return is_within(failing, range.length, range.member); };
  return std::ranges::any_of(finding.list_ranges, covers) ? "a wrong range of lists" : nullptr;
}

void distort(Finding& finding, Lie lie) {
  const bool is_far = has_counterexample(finding.verdict) && magnitude(finding.counterexample) > 1000;
  if (lie == Lie::Proved && is_far) finding = {.verdict = Verdict::Proved};
  if (lie == Lie::Range && finding.verdict == Verdict::Bounded) finding.range = power(2, 200);
  if (lie == Lie::Length && finding.proved_length) finding.proved_length = 1000;
  if (!has_counterexample(finding.verdict) || finding.counterexample.empty()) return;
  if (finding.counterexample[0].is_list()) return;
  if (lie != Lie::Smallest && lie != Lie::Counterexample) return;
  finding.is_smallest = lie == Lie::Smallest;
  finding.counterexample[0] += 1;
}

class Hearing {
 public:
  Hearing(Bench& bench, ClaimId id)
      : bench_(bench), id_(id), claim_(bench.module.claims[id]), has_lists_(needs_lists(bench.module, declaration())) {}

  void hold() {
    const bool may_prove = bench_.rests_on_well_formed_rules(declaration());
    if (const std::optional<std::string> given = bench_.naive.missing_given(id_)) {
      return bench_.fault("lowering: a claim lacks a given", claim_.name + " lacks " + *given);
    }
    try {
      ask_evaluators();
      for (FixedCopy& copy : bench_.fixed_copies) compare_with(copy);
      if (may_prove && has_lists_) ask_about_lists();
      if (may_prove && !has_lists_) ask_provers();
      if (may_prove && endless::endless_game_of(bench_.module, claim_)) ask_for_rank();
      if (may_prove && has_late_method())
        note("late method", by_late_method(bench_, id_, subject_named(*family_)), true);
      note_whole_check();
      try_planted_failure();
      for (const Answer& answer : answers_) replay_counterexample(answer);
      if (!is_refuted_) try_far_points();
      if (!is_refuted_ && bench_.is_about_play) try_far_neighbourhoods();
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

  bool is_general() const { return has_lists_ || !claim_.givens.empty(); }
  /// For the counts.
  std::string kind_of_claim() const {
    if (has_hints_) return ", hints";
    if (family_) return ", " + *family_;
    if (bench_.is_about_play) return ", play";
    return has_lists_ ? ", lists" : is_general() ? ", givens" : "";
  }

  /// A count or sum over endless values is an error in the claim itself.
  bool has_counting() const {
    return std::ranges::any_of(expressions(bench_.module, declaration()), [](const ExprPtr& root) {
      return contains(
          *root, [](const Expr& node) { return node.op == Op::Count || node.op == Op::Sum || node.op == Op::Collect; });
    });
  }

  bool uses_recursion() const {
    const Module& module = bench_.module;
    return std::ranges::any_of(dependencies(module, expressions(module, declaration())), [&](Declaration used) {
      return used.kind == Declaration::Kind::Definition && module.definitions[used.index].is_recursive;
    });
  }

  void excuse(bool is_fault, const std::string& cause) {
    if (is_fault) bench_.fault("an error in rules that are called well-formed", claim_.name + ": " + cause);
    bench_.report.count("claims", "error");
  }

  void note(const std::string& engine, Finding finding, bool is_by_prover) {
    if (is_by_prover) distort(finding, bench_.plan.lie);
    bench_.report.count(engine + kind_of_claim(), to_string(finding.verdict));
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
    const Work work = bench_.plan.is_for_mutants ? 10 * glance : has_lists_ ? 6 * glance : 2 * glance;
    sweep("plain", bench_.plain, work);
    sweep("fast", bench_.fast, work);
    bench_.naive.allow(is_general() ? more_naive_steps : naive_steps);
    for (const Values& values : small_points(claim_.variables, is_general() ? 130 : 15)) replay(values);
  }

  /// The values of the open claim that stand for these values of the copy's.
  Values opened(const FixedCopy& copy, const Values& values) const {
    const std::vector<DefinitionId>& left_open = copy.document.module.claims[id_].givens;
    std::map<DefinitionId, Integer> setting = copy.setting;
    for (std::size_t i = 0; i < left_open.size(); ++i) setting[left_open[i]] = values[i];
    Values all;
    for (const DefinitionId given : claim_.givens) {
      if (!setting.contains(given)) throw std::logic_error(claim_.name + " loses a given when another is set");
      all.push_back(setting.at(given));
    }
    all.insert(all.end(), values.begin() + std::ssize(left_open), values.end());
    return all;
  }

  void compare_with(FixedCopy& copy) {
    if (claim_.givens.empty()) return;
    std::vector<Values> points = small_points(copy.document.module.claims[id_].variables, 15);
    Budget budget(2 * glance);
    const Finding swept = copy.fast.sweep(id_, std::nullopt, budget).finding;
    if (has_counterexample(swept.verdict)) points.insert(points.begin(), swept.counterexample);
    bench_.naive.allow(naive_steps);
    for (const Values& values : points) {
      const Values all = opened(copy, values);
      const std::optional<Instance> open = replay(all);
      const std::optional<Instance> fixed =
          within(glance / 8, [&](Budget& share) { return copy.fast.replay(id_, values, share); });
      if (!open || !fixed) continue;
      bench_.report.count("instances under --set", open == fixed ? "agree" : "differ");
      if (open != fixed) bench_.fault("a claim differs under --set", at(all) + " becomes " + name_of(*fixed));
    }
  }

  template <typename Question>
  void ask(const std::string& engine, Work allowed, const Question& question) {
    Budget budget(allowed);
    note(engine, question(budget), true);
  }

  void ask_about_lists() {
    using checker::Engine;
    using checker::ListMethod;
    if (bench_.plan.is_for_mutants && !is_refuted_) return;
    checker::Engines& engines = bench_.list_engines;
    const Work work = bench_.prover_work();
    ask("fixed length, automata", work, [&](Budget& budget) { return engines.ask(Engine::Automata, id_, budget); });
    ask("fixed length, smt", work, [&](Budget& budget) { return engines.ask(Engine::Smt, id_, budget); });
    ask("summaries", bench_.list_work(), [&](Budget& budget) {
      if (bench_.plan.lie == Lie::Summaries && !is_refuted_) return Finding{.verdict = Verdict::Proved};
      return engines.ask_about_lists(ListMethod::Summaries, id_, budget);
    });
    ask("each length", 2 * work,
        [&](Budget& budget) { return engines.ask_about_lists(ListMethod::EachLength, id_, budget); });
  }

  void ask_for_rank() {
    if (bench_.plan.is_for_mutants && !is_refuted_) return;
    ask("rank", bench_.list_work(), [&](Budget& budget) {
      if (bench_.plan.lie == Lie::Rank && !is_refuted_) return Finding{.verdict = Verdict::Proved};
      return bench_.list_engines.ask_for_rank(id_, budget);
    });
  }

  bool has_late_method() const { return family_ && aims_at_late_method(subject_named(*family_)); }

  /// The label is believed where no reference reaches so far.
  void try_planted_failure() {
    const std::optional<std::string> planted = label::after(label::fails_at, claim_);
    if (!planted) return;
    const auto parse = [](const std::string& n) { return Integer::parse(n).value(); };
    const Values values = claim_.variables.empty() ? Values() : mapped(split(*planted, ','), parse);
    if (!fits(values, claim_.variables)) return bench_.fault("a family's point does not fit its claim", claim_.name);
    bench_.naive.allow(more_naive_steps);
    const std::optional<Instance> instance = replay(values, 4 * glance);
    bench_.report.count("planted failures", instance ? "replayed" : "believed");
    if (!instance) failures_.emplace(values, "false by construction");
    if (instance && !is_failure(*instance)) bench_.fault("a family's false claim holds", at(values));
  }

  /// A false member tests a rule only if the rule can prove the true ones.
  void count_member(bool is_proved) {
    const bool is_true = label::after(label::is_true, claim_).has_value();
    if (is_true && !failures_.empty()) bench_.fault("a family's true claim fails", at(failures_.begin()->first));
    const bool is_found = std::ranges::any_of(answers_, [](const Answer& answer) {
      return answer.is_by_prover && has_counterexample(answer.finding.verdict);
    });
    const char* answer = is_proved ? "proved" : is_true ? "true but open" : is_found ? "refuted" : "false but open";
    bench_.report.count(join({*family_, claim_.name}, ": "), answer);
  }

  void note_whole_check() {
    const auto checked = bench_.whole_check.find(id_);
    if (checked == bench_.whole_check.end()) return;
    note("whole check", checked->second.finding, false);
    answers_.push_back({"whole check", {.verdict = Verdict::Bounded, .range = checked->second.checked_up_to}});
    if (checked->second.is_vacuous && has_instance_) bench_.fault("whole check: not vacuous", claim_.name);
  }

  void ask_provers() {
    const Work work = (claim_.givens.empty() ? 1 : 3) * bench_.prover_work();  // With givens, little is linear.
    const std::vector<ClaimId>& facts = bench_.facts;
    const bool aims_at_automata =
        family_ == differential::name_of(Subject::Recursion) || family_ == differential::name_of(Subject::Counts);
    ask("automata", aims_at_automata ? bench_.family_work() : work,
        [&](Budget& budget) { return bench_.decider.decide(id_, facts, budget); });
    if (bench_.plan.is_for_mutants && !is_refuted_) return;
    ask("smt", bench_.is_of_family && !has_late_method() ? bench_.family_work() : work, [&](Budget& budget) {
      if (bench_.plan.lie == Lie::Family && !is_refuted_) return Finding{.verdict = Verdict::Proved};
      return bench_.prover.prove(id_, facts, budget);
    });
    if (!bench_.plan.covers_ranges || bench_.is_of_family) return;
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
    if (!plain && fast && naive && fast != naive) {
      bench_.fault("fast: differs from the naive interpreter", at(values) + " is " + name_of(*fast));
    }
    if (is_general()) bench_.report.count("instances" + kind_of_claim(), naive ? "run as written" : "too large");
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
    bench_.naive.allow(is_general() ? more_naive_steps : naive_steps);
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
    long steps = is_general() ? 2 * more_naive_steps : naive_steps;
    for (const Values& values : far_points(bench_.module, bench_.naive, declaration())) {
      // No one point may use up the steps, and each gets enough for a closed form.
      const long allowed = is_general() ? std::clamp(steps, far_point_steps / 10, far_point_steps) : steps;
      bench_.naive.allow(allowed);
      replay(values);
      steps -= allowed - bench_.naive.steps_left();
    }
  }

  /// Far out the evaluators seldom get anywhere, so they are asked only where the claim fails.
  void try_far_neighbourhoods() {
    bench_.naive.allow(neighbourhood_steps);
    for (const Values& values : far_neighbourhoods(bench_.module, bench_.naive, declaration())) {
      const long steps = bench_.naive.steps_left();
      const long allowed = std::min(steps, neighbourhood_steps / 5);
      bench_.naive.allow(allowed);
      const auto instance = within(glance, [&](Budget&) { return bench_.naive.instance(id_, values); });
      bench_.report.count("instances far out", instance ? "known" : "not known");
      if (instance && is_failure(*instance)) {
        failures_.emplace(values, name_of(*instance));
        replay(values);
        return;
      }
      bench_.naive.allow(steps - allowed + bench_.naive.steps_left());
    }
  }

  void confront(const Answer& answer) {
    for (const auto& [values, how] : failures_) {
      if (const char* mistake = mistake_in(answer.finding, values)) {
        return bench_.fault(answer.engine + ": " + mistake, at(values) + " is " + how);
      }
    }
  }

  void conclude() {
    const auto any = [&](const auto& test) { return std::ranges::any_of(answers_, test); };
    const auto proves = [](const Answer& answer) { return answer.finding.verdict == Verdict::Proved; };
    const bool is_decided = any([&](const Answer& answer) {
      return answer.is_by_prover && (proves(answer) || has_counterexample(answer.finding.verdict));
    });
    const char* outcome = failures_.empty() ? (any(proves) ? "true" : "open") : "false or undefined";
    bench_.report.count("claims" + kind_of_claim(), outcome);
    bench_.report.count("claims decided by a prover", is_decided ? "yes" : "no");
    if (!failures_.empty() && !is_refuted_)
      bench_.report.count("claims that fail" + kind_of_claim(), "beyond the sweeps");
    if (is_refuted_) bench_.report.count("claims that fail" + kind_of_claim(), "within the sweeps");
    if (family_) count_member(any(proves));
    if (failures_.empty() && any(proves) && bench_.rests_on_well_formed_rules(declaration())) bench_.add_fact(id_);
  }

  Bench& bench_;
  ClaimId id_;
  const Claim& claim_;
  bool has_lists_;
  bool has_hints_ = !claim_.hints.empty();                                   // As it was written: a proof may add some.
  std::optional<std::string> family_ = label::after(label::family, claim_);  // Its subject.
  std::vector<Answer> answers_;
  std::map<Values, std::string> failures_;  // With how the claim fails there.
  bool has_instance_ = false;
  bool is_refuted_ = false;  // By a sweep.
};

}  // namespace

void judge_claim(Bench& bench, ClaimId claim) {
  if (bench.module.claims[claim].documentation != label::given) return Hearing(bench, claim).hold();
  if (!bench.rests_on_well_formed_rules({Declaration::Kind::Claim, claim})) return;
  if (!needs_lists(bench.module, {Declaration::Kind::Claim, claim})) {
    Budget budget(bench.prover_work());
    bench.decider.decide(claim, bench.facts, budget);  // It learns solutions this way.
  }
  bench.add_fact(claim);
}

}  // namespace gameproof::differential
