// Counterexample-guided refinement. A spurious model is answered with instances of quantifiers, with lemmas on products
// and built-ins (incremental linearisation), or with a base case.
#include "smt/instantiation/loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "smt/instantiation/divisibility.hpp"
#include "smt/instantiation/periods.hpp"
#include "smt/instantiation/polynomial_facts.hpp"
#include "smt/nonlinear/arithmetic.hpp"
#include "smt/proof/certificate.hpp"
#include "smt/theory/axioms.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_rounds = 200;
constexpr std::size_t most_exact_rounds = 8;
constexpr std::size_t deepest_exact_level = 3;
constexpr std::size_t most_near_rounds = 12;
constexpr std::size_t most_ordered_atoms = 40;
constexpr std::size_t most_refined_quantifiers = 3;
constexpr int greatest_plain_number = 12;
constexpr std::size_t most_failed_queries = 2;
constexpr std::size_t most_point_rounds = 40;
/// While instances keep coming, only one model in so many is evaluated.
constexpr std::size_t rounds_per_evaluation = 8;
constexpr Work long_attempt = 1000 * work_per_millisecond;
constexpr Work least_playout = 2 * work_per_millisecond;

/// Bit-vectors get one query, or few. Nonlinear arithmetic is a long shot, and gets little.
Work effort_per_query(Logic logic, const Budget& budget) {
  const Work parts = logic == Logic::BitVectors ? 2 : logic == Logic::Linear ? 4 : 16;
  return std::min(greatest_query, budget.remaining() / parts);
}

/// Cases of remainders take one long query at each level, and may use up a brief attempt.
Work effort_per_cases(const Budget& budget) {
  return std::min(greatest_query, std::max(budget.remaining() / 3, 400 * work_per_millisecond));
}

/// A goal without constants is played out once. Any other may be played out at hundreds of models.
Work effort_per_playout(const Values& values, const Budget& budget) {
  if (values.empty()) return std::clamp(budget.remaining() / 4, least_playout, 1000 * work_per_millisecond);
  return std::clamp(budget.remaining() / 400, least_playout, 20 * work_per_millisecond);
}

bool is_about_products(const Instance& instance) {
  if (instance.lemma != Lemma::Axiom || !is_product(instance.subject)) return false;
  return instance.axiom->trigger != Trigger::Divisors && instance.axiom->trigger != Trigger::Polynomials;
}

/// A Grundy value is at most the number of options, if those can be listed.
void add_grundy_limit(Theory& theory, GameId game, GrundyLimits& limits) {
  if (limits.contains(game)) return;
  const std::vector<Step> steps = theory.steps(game, theory.constants(theory.module().games[game].variables));
  if (std::ranges::all_of(steps, [](const Step& step) { return step.variables.empty(); })) limits[game] = steps.size();
}

}  // namespace

std::optional<Term> Workspace::evaluate_needed(Term term, Work effort) {
  const std::optional<Term> value = playout.evaluate(term, effort);
  is_short_of_work = is_short_of_work || playout.ran_out();
  return value;
}

std::string Workspace::with_cause(const std::string& reason) const {
  return is_short_of_work ? "the allowed work was used up (raise it with --effort); until then, " + reason : reason;
}

bool is_tracked(const Instance& instance) {
  return instance.lemma == Lemma::Claim || instance.lemma == Lemma::Hypothesis || instance.lemma == Lemma::BaseCase ||
         instance.lemma == Lemma::Symmetry;
}

InstantiationLoop::InstantiationLoop(Workspace& workspace, Problem problem, Encoding encoding)
    : workspace_(workspace),
      theory_(workspace.theory),
      problem_(std::move(problem)),
      encoding_(std::move(encoding)),
      grounding_(theory_, problem_),
      finder_(theory_, workspace.solver, problem_, grounding_),
      refutation_{problem_.constants, problem_.goal, {}, encoding_} {
  GAMEPROOF_REQUIRE(encoding_.logic == Logic::Linear ||
                    (encoding_.logic == Logic::BitVectors && encoding_.bounds.size() == problem_.constants.size()));
  if (problem_.by_divisibility) linear_tactic_ = Tactic::Lemmas;  // It is much the faster on many parities.
}

InstantiationLoop::~InstantiationLoop() = default;

Conclusion InstantiationLoop::run(std::size_t level) {
  while (levels_tried_ <= level && !is_exhausted_) {
    if (const Conclusion conclusion = advance(); conclusion != Conclusion::Open) return conclusion;
  }
  return Conclusion::Open;
}

void InstantiationLoop::skip_level() {
  grounding_.deepen();
  ++levels_tried_;
}

bool InstantiationLoop::is_spurious() const {
  const auto found = values_ ? evaluated_.find(*values_) : evaluated_.end();
  return found != evaluated_.end() && found->second == false;
}

std::string InstantiationLoop::summary(Conclusion conclusion) const {
  const std::string instances = counted(grounding_.instances().size(), "instance");
  if (conclusion == Conclusion::Impossible) return "the goal is impossible, with " + instances;
  const auto variables = mapped(problem_.constants, [](Term constant) { return Variable{constant->name}; });
  const std::string at = values_ && !values_->empty() ? " at " + describe(variables, *values_) : "";
  if (conclusion == Conclusion::Witnessed) return "the goal really holds" + at;
  std::string text = fmt::format("stuck{}, with {}", at, instances);
  if (is_spurious()) text += "; the model is spurious";
  if (failed_queries_ > 0) text += "; the solver gave no answer " + counted(failed_queries_, "time");
  if (is_exhausted_) text += grounding_.is_full() ? "; there is no room for more" : "; no deeper level will be tried";
  return text;
}

Conclusion InstantiationLoop::traced(const std::string& part, const std::function<Conclusion()>& run_part) {
  TraceStep step(theory_.budget(), problem_.name + ", " + part);
  const Conclusion conclusion = run_part();
  if (step.is_traced()) step.set_result(summary(conclusion));
  return conclusion;
}

Conclusion InstantiationLoop::advance() {
  return traced(fmt::format("level {}", levels_tried_), [&] { return try_next_level(); });
}

Conclusion InstantiationLoop::try_next_level() {
  if (is_false(problem_.goal)) return Conclusion::Impossible;
  const bool has_grown = grounding_.deepen();
  ++levels_tried_;
  const std::size_t level = grounding_.level();
  is_exhausted_ = grounding_.is_full() || (!has_grown && level >= 2);
  const Term everywhere = theory_.store().truth(true);
  const auto may_multiply = [&] {
    return encoding_.logic == Logic::Linear && std::ranges::any_of(grounding_.atoms(), is_product);
  };
  // Hints are meant to leave only arithmetic. And a long attempt comes after a brief one, in which the rest has failed.
  const bool is_hinted = problem_.hints != nullptr && !problem_.hints->empty();
  const bool is_exact_due = is_hinted || theory_.budget().remaining() > long_attempt;
  const bool is_bare_polynomial = !is_hinted && std::ranges::all_of(grounding_.atoms(), is_product);
  const bool is_exact_first = is_exact_due && (level > 0 || is_bare_polynomial) && may_multiply();
  if (is_exact_first) {
    const bool has_moves = is_hinted && !problem_.hints->strategies.empty();
    const Conclusion exact = try_exactly(theory_.budget().remaining() / 16 * (has_moves ? 15 : 12));
    if (exact != Conclusion::Open) return exact;
  }
  const std::size_t point_rounds = problem_.is_by_residues ? 0 : is_exhausted_ ? most_point_rounds : level * level + 1;
  const Conclusion conclusion = settle(everywhere, point_rounds);
  is_exhausted_ = is_exhausted_ || failed_queries_ >= most_failed_queries;
  if (conclusion != Conclusion::Open || !may_multiply()) return conclusion;
  if (level == 0) {
    const bool is_arithmetic = !has_subterm(problem_.goal, is_user_call);
    return is_exact_due && is_arithmetic && !is_exact_first ? try_exactly(theory_.budget().remaining() / 4)
                                                            : conclusion;
  }
  const Status status = ask(everywhere, Logic::Nonlinear);
  if (status == Status::Unsatisfiable) return Conclusion::Impossible;
  if (status == Status::Satisfiable && goal_holds_at(*values_) == true) return Conclusion::Witnessed;
  return is_exact_first ? Conclusion::Open : try_exactly(theory_.budget().remaining() / 2);
}

Conclusion InstantiationLoop::try_exactly(Work work) {
  if (problem_.by_divisibility) return Conclusion::Open;  // The other attempts have exact products.
  if (grounding_.level() > deepest_exact_level || !problem_.givens.empty() || problem_.is_by_residues)
    return Conclusion::Open;
  if (!exact_loop_) {
    Problem lean = problem_;
    lean.is_lean = true;
    exact_loop_ = std::make_unique<InstantiationLoop>(workspace_, std::move(lean));
    exact_loop_->linear_tactic_ = Tactic::Lemmas;  // The other solver stalls once there are many monomials.
    exact_loop_->arithmetic_ =
        std::make_unique<NonlinearArithmetic>(Allowance{theory_.module(), theory_.store(), workspace_.solver});
  }
  InstantiationLoop& exact = *exact_loop_;
  if (exact.is_exhausted_) return Conclusion::Open;
  const Conclusion conclusion = exact.traced("with exact products", [&] {
    exact.arithmetic_->allow(work);
    while (exact.levels_tried_ < levels_tried_) exact.skip_level();
    for (Instance& fact : polynomial_facts(exact.problem_, exact.grounding_)) exact.grounding_.add(std::move(fact));
    return exact.settle(theory_.store().truth(true), grounding_.level() + 1);
  });
  if (conclusion == Conclusion::Open) return conclusion;
  refutation_ = exact.refutation_;
  core_ = exact.core_;
  values_ = exact.values_;
  evaluated_.merge(exact.evaluated_);
  return conclusion;
}

Status InstantiationLoop::ask_exactly(Term restriction) {
  using Result = NonlinearArithmetic::Result;
  const Instances instances = without_stray_facts(problem_, grounding_.instances());
  Result result = Result::Refuted;
  while (result == Result::Refuted && arithmetic_->work_left() > 0) {
    if (const Status status = ask(restriction, Logic::Linear); status != Status::Satisfiable) return status;
    result = arithmetic_->judge(problem_.goal && restriction, instances, problem_.constants, model_);
  }
  values_ = model_.numbers(problem_.constants);
  if (result == Result::Exact) return Status::Satisfiable;
  // A deeper level would only have more unknowns.
  is_exhausted_ = true;
  workspace_.is_short_of_work = workspace_.is_short_of_work || arithmetic_->work_left() == 0;
  return Status::Unknown;
}

Conclusion InstantiationLoop::persist() {
  return traced("single points", [&] { return settle(theory_.store().truth(true), most_point_rounds); });
}

/// Instances of quantifiers and order lemmas are general, and tend to run out. Lemmas about single points never do, so
/// the rounds that add those are counted.
Conclusion InstantiationLoop::settle(Term restriction, std::size_t point_rounds) {
  const bool has_periods = divides_by_givens();
  if (has_periods && refine_near_models(restriction)) return Conclusion::Witnessed;
  for (std::size_t round = 0; round < (arithmetic_ ? most_exact_rounds : most_rounds); ++round) {
    const Status status = arithmetic_ ? ask_exactly(restriction) : ask(restriction, encoding_.logic);
    if (status != Status::Satisfiable)
      return status == Status::Unsatisfiable ? Conclusion::Impossible : Conclusion::Open;
    // The near models have given the instances. What is missing now is likelier to be arithmetic.
    const bool is_refined =
        !grounding_.is_full() && ((has_periods && add_order_lemmas()) || add_quantifier_instances());
    if (is_refined && (round + 1) % rounds_per_evaluation != 0) continue;
    const Values values = model_.numbers(problem_.constants);
    const std::optional<bool> holds = goal_holds_at(values);
    if (holds == true) return Conclusion::Witnessed;
    if (is_refined) continue;
    if (point_rounds-- == 0) break;
    const bool has_lemmas = encoding_.logic != Logic::BitVectors && add_point_lemmas();
    const bool has_base_case = holds == false && exclude(values);
    if (!has_lemmas && !has_base_case) break;
  }
  return Conclusion::Open;
}

bool InstantiationLoop::divides_by_givens() const {
  const auto is_period = [&](Term atom) { return is_division_by(atom, problem_.givens); };
  return encoding_.logic == Logic::Linear && std::ranges::any_of(grounding_.atoms(), is_period);
}

/// That there is no near model shows nothing, so this never concludes that the goal is impossible.
bool InstantiationLoop::refine_near_models(Term restriction) {
  for (std::size_t round = 0; round < most_near_rounds && !grounding_.is_full(); ++round) {
    const Term is_near = has_small_quotients(grounding_.atoms(), theory_.store());
    if (ask(restriction && is_near, Logic::Linear) != Status::Satisfiable) break;
    if (!add_quantifier_instances()) return goal_holds_at(model_.numbers(problem_.constants)) == true;
  }
  return false;
}

Refutation InstantiationLoop::query_for(Term restriction, Logic logic) {
  Instances instances = grounding_.instances();
  if (arithmetic_) {
    instances = without_stray_facts(problem_, std::move(instances));
    // These only slow the query down, where the same is learned as it is needed.
    std::erase_if(instances, is_about_products);
    instances = concatenated(std::move(instances), arithmetic_->lemmas());
  }
  if (logic == Logic::BitVectors) {
    // The circuits say all that the axioms would.
    std::erase_if(instances, [](const Instance& instance) { return instance.lemma == Lemma::Axiom; });
    for (const Term atom : grounding_.atoms()) {
      if (is_call(atom, Symbol::Grundy)) add_grundy_limit(theory_, atom->function.index, encoding_.grundy_limits);
    }
  }
  Refutation query = {problem_.constants, problem_.goal && restriction, std::move(instances), encoding_};
  query.encoding.logic = logic;
  return query;
}

Status InstantiationLoop::ask(Term restriction, Logic logic) {
  Refutation query = query_for(restriction, logic);
  const std::optional<Script> script = write_script(theory_.module(), query);
  if (!script) {
    failed_queries_ = most_failed_queries;
    return Status::Unknown;
  }
  std::vector<bool> tracked = {false};
  // Tracking would keep Z3 from turning bit-vectors into one problem for its SAT solver.
  if (logic != Logic::BitVectors) std::ranges::transform(query.instances, std::back_inserter(tracked), is_tracked);
  const Work effort =
      problem_.is_by_residues ? effort_per_cases(theory_.budget()) : effort_per_query(logic, theory_.budget());
  const auto check = [&](Tactic tactic) {
    query.encoding.tactic = tactic;
    return workspace_.solver.check(*script, tracked, tactic, effort, theory_.budget(),
                                   logic == Logic::Nonlinear ? "nonlinear query" : "query");
  };

  const Tactic fixed_tactic = logic == Logic::BitVectors ? Tactic::Preprocessed : Tactic::Lemmas;
  Reply reply = check(logic == Logic::Linear ? linear_tactic_ : fixed_tactic);
  if (reply.status == Status::Unknown && logic == Logic::Linear) {
    // Z3's two solvers for linear arithmetic are slow on different queries. Later queries stay with the other one.
    linear_tactic_ = linear_tactic_ == Tactic::Simplex ? Tactic::Lemmas : Tactic::Simplex;
    reply = check(linear_tactic_);
  }
  if (reply.status == Status::Unsatisfiable) {
    core_ = std::move(reply.core);
    refutation_ = std::move(query);
  } else if (reply.status == Status::Satisfiable) {
    model_ = std::move(reply.model);
    values_ = model_.numbers(problem_.constants);
  } else if (logic != Logic::Nonlinear) {
    ++failed_queries_;
    workspace_.is_short_of_work = true;  // These logics are decidable.
  }
  return reply.status;
}

std::optional<bool> InstantiationLoop::goal_holds_at(const Values& values) {
  const auto [entry, is_new] = evaluated_.try_emplace(values);
  if (!is_new) return entry->second;
  TermStore& store = theory_.store();
  const Term instance = substitute(problem_.goal, problem_.constants, store.numbers(values));
  const Work effort = effort_per_playout(values, theory_.budget());
  const std::optional<Term> truth =
      values.empty() ? workspace_.evaluate_needed(instance, effort) : workspace_.playout.evaluate(instance, effort);
  if (truth) return entry->second = is_true(*truth);
  // Too far to play out. The facts may still settle it.
  Problem opposite = {problem_.name, {}, !instance, problem_.universals, problem_.symmetries};
  std::erase_if(opposite.universals, [](const Universal& universal) { return !universal.fact; });
  if (opposite.universals.empty() || instance->has_constants || encoding_.logic == Logic::BitVectors)
    return std::nullopt;
  InstantiationLoop check(workspace_, std::move(opposite));
  check.grounding_.deepen();
  if (check.ask(store.truth(true), Logic::Linear) == Status::Unsatisfiable) entry->second = true;
  return entry->second;
}

/// An instance at a large number is the last resort: it often shows only that the model is wrong about a product.
bool InstantiationLoop::add_quantifier_instances() {
  if (problem_.by_divisibility && refine_divisibility(problem_, grounding_, model_, finder_, workspace_.playout))
    return true;
  Instances numeric;
  std::size_t fruitful = 0;
  for (const Term atom : Terms(grounding_.atoms())) {
    if (atom->kind != Kind::Exists || !is_false(model_.evaluate(atom))) continue;
    bool has_added = false;
    for (const Terms& values : finder_.find(atom, model_)) {
      Instance instance = {implies(substitute(atom[0], atom->bound, values), atom), Lemma::Introduction, atom, values};
      if (are_values(values) && magnitude(model_.numbers(values)) > greatest_plain_number) {
        numeric.push_back(std::move(instance));
      } else {
        has_added = grounding_.add(std::move(instance)) || has_added;
      }
    }
    if (has_added && ++fruitful == most_refined_quantifiers) break;
  }
  if (fruitful > 0 || add_order_lemmas()) return true;
  // With exact products, it would rule out one point and bring unknowns for all others.
  if (arithmetic_) return false;
  return std::ranges::any_of(numeric, [&](const Instance& instance) { return grounding_.add(instance); });
}

bool InstantiationLoop::add_order_lemmas() {
  if (encoding_.logic == Logic::BitVectors) return false;
  // The lemmas on periods are linear and few. Those on the products behind them are many, and often not needed.
  const auto is_period = [&](Term atom) { return is_division_by(atom, problem_.givens); };
  return add_order_lemmas_for(first_few(filtered(grounding_.atoms(), is_period), most_ordered_atoms)) ||
         add_order_lemmas_for(first_few(filtered(grounding_.atoms(), is_opaque_arithmetic), most_ordered_atoms));
}

bool InstantiationLoop::add_order_lemmas_for(const Terms& atoms) {
  bool has_added = false;
  for (const Term a : atoms) {
    for (const Term b : atoms) {
      for (const Instance& lemma : a == b ? Instances{} : order_lemmas(a, b)) {
        if (!is_false(model_.evaluate(lemma.formula))) continue;
        has_added = grounding_.add(lemma) || has_added;
      }
    }
  }
  return has_added;
}

bool InstantiationLoop::add_point_lemmas() {
  bool has_added = false;
  for (const Term atom : filtered(grounding_.atoms(), is_opaque_arithmetic)) {
    const Instances lemmas = point_lemmas(atom, model_);
    const auto is_broken = [&](const Instance& lemma) { return is_false(model_.evaluate(lemma.formula)); };
    if (std::ranges::none_of(lemmas, is_broken)) continue;
    for (const Instance& lemma : lemmas) has_added = grounding_.add(lemma) || has_added;
  }
  return has_added;
}

bool InstantiationLoop::exclude(const Values& values) {
  const Terms point = theory_.store().numbers(values);
  return grounding_.add({!theory_.store().equal(problem_.constants, point), Lemma::BaseCase, {}, point});
}

/// Bisection, with every fourth try just below the witness: a lone one is common. Adds the result to `restriction`.
void InstantiationLoop::lower(Term quantity, Integer least, Term& restriction, bool& is_certain) {
  const auto current = [&] {
    return substitute(quantity, problem_.constants, theory_.store().numbers(values_.value_or(Values{})))->value;
  };
  for (std::size_t step = 0; least < current() && is_certain; ++step) {
    const Integer middle = step % 4 == 0 ? current() - 1 : floor_divide(least + current() - 1, 2);
    const std::optional<Values> best = values_;
    const Conclusion conclusion = settle(restriction && le(quantity, middle), most_point_rounds);
    if (conclusion == Conclusion::Witnessed) continue;
    values_ = best;
    least = middle + 1;
    is_certain = conclusion == Conclusion::Impossible;
  }
  restriction = restriction && le(quantity, current());
}

bool InstantiationLoop::minimise_from(const Values& witness) {
  values_ = witness;
  evaluated_[witness] = true;
  skip_level();
  return minimise();
}

bool InstantiationLoop::minimise() {
  const TraceStep step(theory_.budget(), problem_.name + ", smallest values");
  TermStore& store = theory_.store();
  Term size = store.number(0);
  for (const Term constant : problem_.constants) size = maximum(size, absolute(constant));
  bool is_certain = true;
  const std::optional<Values> first = values_;
  const auto bisection = within_limits([&] {
    Term restriction = store.truth(true);
    lower(size, 0, restriction, is_certain);
    const Integer most = magnitude(values_.value_or(Values{}));
    for (const Term constant : problem_.constants) lower(constant, -most, restriction, is_certain);
  });
  if (!bisection.stop) return is_certain;
  values_ = first;
  for (const auto& [values, holds] : evaluated_) {
    if (holds == true && comes_before(values, *values_)) values_ = values;
  }
  return false;
}

}  // namespace gameproof::smt
