// The loop of queries and refinements.
#include "smt/search/search.hpp"

#include <algorithm>

#include "smt/theory/axioms.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_rounds = 200;
constexpr std::size_t most_ordered_atoms = 40;
constexpr std::size_t most_refined_quantifiers = 3;
constexpr int greatest_natural_example = 12;
constexpr std::size_t most_failed_queries = 2;
constexpr std::size_t long_patience = 40;
constexpr Work effort_per_evaluation = 2 * work_per_millisecond;
constexpr Work greatest_query = 20'000 * work_per_millisecond;

bool is_arithmetic(Term atom) {
  return atom->kind == Kind::Product || (atom->kind == Kind::Apply && !is_user_call(atom));
}

std::optional<Integer> greatest_grundy_value(Theory& theory, GameId game) {
  const std::vector<Step> steps = theory.steps(game, theory.constants(theory.module().games[game].variables));
  const bool is_listed = std::ranges::all_of(steps, [](const Step& step) { return step.variables.empty(); });
  return is_listed ? std::optional<Integer>(steps.size()) : std::nullopt;
}

}  // namespace

bool is_tracked(const Assertion& assertion) {
  return assertion.role == Role::Fact || assertion.role == Role::Hypothesis || assertion.role == Role::BaseCase ||
         assertion.role == Role::Symmetry;
}

std::optional<Script> write_script(Theory& theory, const Refutation& manner, const std::vector<Assertion>& assertions,
                                   const std::vector<std::string>& comments) {
  std::vector<ScriptLine> lines;
  for (const Assertion& assertion : assertions) {
    ScriptLine line = {assertion.formula, comments.empty() ? "" : comments[lines.size()]};
    if (manner.bounds && assertion.role == Role::Arithmetic && is_arithmetic(assertion.subject)) {
      line = {theory.store().truth(true)};  // The circuits say it all.
    } else if (manner.bounds && assertion.role == Role::Witness) {
      line.witnesses = assertion.values;
      line.witnessed = substitute(assertion.subject[0], assertion.subject->bound, assertion.values);
    }
    lines.push_back(std::move(line));
  }
  if (!manner.bounds) return write_integer_script(theory.module(), lines, manner.has_opaque_products);
  const GrundyLimit limit = [&](GameId game) { return greatest_grundy_value(theory, game); };
  return write_bit_vector_script(theory.module(), lines, *manner.bounds, limit);
}

Search::Search(Workspace& workspace, Problem problem, std::optional<Bounds> bounds)
    : workspace_(workspace),
      theory_(workspace.theory),
      problem_(std::move(problem)),
      bounds_(std::move(bounds)),
      grounding_(theory_, problem_),
      examples_(theory_, workspace.solver, problem_, grounding_) {
  refutation_.constants = problem_.constants;
}

Outcome Search::run(std::size_t level) {
  while (levels_tried_ <= level && !is_exhausted_) {
    if (const Outcome outcome = advance(); outcome != Outcome::Open) return outcome;
  }
  return Outcome::Open;
}

void Search::skip_level() {
  grounding_.deepen();
  ++levels_tried_;
}

Outcome Search::advance() {
  if (is_false(problem_.goal)) return Outcome::Impossible;
  const bool has_grown = grounding_.deepen();
  ++levels_tried_;
  const std::size_t level = grounding_.level();
  is_exhausted_ = grounding_.is_full() || (!has_grown && level >= 2);
  const Term everywhere = theory_.store().truth(true);
  const Outcome outcome = settle(everywhere, is_exhausted_ ? long_patience : level * level + 1);
  is_exhausted_ = is_exhausted_ || failed_queries_ >= most_failed_queries;
  const auto is_product = [](Term atom) { return atom->kind == Kind::Product; };
  if (outcome != Outcome::Open || bounds_ || level == 0 || std::ranges::none_of(grounding_.atoms(), is_product)) {
    return outcome;
  }
  const Status status = ask(everywhere, false);
  if (status == Status::Unsatisfiable) return Outcome::Impossible;
  return status == Status::Satisfiable && goal_holds_at(*values_) == true ? Outcome::Witnessed : Outcome::Open;
}

Outcome Search::persist() { return settle(theory_.store().truth(true), long_patience); }

/// Examples and order lemmas are general, and tend to run out. Facts about single points do not, so only `patience`
/// rounds go to them.
Outcome Search::settle(Term restriction, std::size_t patience) {
  for (std::size_t round = 0; round < most_rounds; ++round) {
    const Status status = ask(restriction, true);
    if (status != Status::Satisfiable) return status == Status::Unsatisfiable ? Outcome::Impossible : Outcome::Open;
    const bool is_refined = !grounding_.is_full() && refine();
    if (is_refined && round % 8 != 7) continue;
    const Values values = model_.numbers(problem_.constants);
    const std::optional<bool> holds = goal_holds_at(values);
    if (holds == true) return Outcome::Witnessed;
    if (is_refined) continue;
    if (patience-- == 0) break;
    const bool has_lemmas = !bounds_ && add_point_lemmas();
    if (!(holds == false && exclude(values)) && !has_lemmas) break;
  }
  return Outcome::Open;
}

Status Search::ask(Term restriction, bool has_opaque_products) {
  std::vector<Assertion> assertions = grounding_.assertions();
  if (!is_true(restriction)) assertions.push_back({restriction, Role::Restriction, restriction});
  const std::optional<Script> script =
      write_script(theory_, {.has_opaque_products = has_opaque_products, .bounds = bounds_}, assertions);
  std::vector<bool> tracked;
  // Tracking would keep Z3 from turning bit-vectors into one problem for its SAT solver.
  if (!bounds_) std::ranges::transform(assertions, std::back_inserter(tracked), is_tracked);
  Budget& budget = theory_.budget();
  const Work effort = std::min(greatest_query, budget.remaining() / (bounds_ ? 2 : has_opaque_products ? 4 : 16));
  Tactic tactic = bounds_ ? Tactic::Preprocessed : has_opaque_products ? tactic_ : Tactic::Lemmas;
  Reply reply = script ? workspace_.solver.check(*script, tracked, tactic, effort, budget) : Reply{};
  if (reply.status == Status::Unknown && !bounds_ && has_opaque_products) {
    tactic = tactic_ = tactic_ == Tactic::Simplex ? Tactic::Lemmas : Tactic::Simplex;
    reply = workspace_.solver.check(*script, tracked, tactic, effort, budget);
  }
  if (reply.status == Status::Unsatisfiable) {
    refutation_ = {
        problem_.constants, std::move(assertions), std::move(reply.core), has_opaque_products, tactic, bounds_};
  } else if (reply.status == Status::Satisfiable) {
    model_ = std::move(reply.model);
    values_ = model_.numbers(problem_.constants);
  } else if (has_opaque_products) {
    failed_queries_ += script ? 1 : most_failed_queries;
  }
  return reply.status;
}

std::optional<bool> Search::goal_holds_at(const Values& values) {
  const auto [entry, is_new] = evaluated_.try_emplace(values);
  if (!is_new) return entry->second;
  TermStore& store = theory_.store();
  const Term instance = substitute(problem_.goal, problem_.constants, store.numbers(values));
  const Work share = theory_.budget().remaining() / (values.empty() ? 4 : 400);
  const Work effort = std::clamp(share, effort_per_evaluation, greatest_query / (values.empty() ? 20 : 1000));
  if (const std::optional<Term> truth = workspace_.playout.evaluate(instance, effort)) {
    return entry->second = is_true(*truth);
  }
  // Too far to play out. The facts may still settle it.
  Problem opposite = {{}, !instance, problem_.rules, problem_.symmetries};
  std::erase_if(opposite.rules, [](const Rule& rule) { return !rule.fact; });
  if (opposite.rules.empty() || instance->has_constants || bounds_) return std::nullopt;
  Search check(workspace_, std::move(opposite));
  check.grounding_.deepen();
  if (check.ask(store.truth(true), true) == Status::Unsatisfiable) entry->second = true;
  return entry->second;
}

/// An example that is a mere number is the last resort: it often shows only that the model is wrong about a product.
bool Search::refine() {
  std::vector<Assertion> numeric;
  std::size_t fruitful = 0;
  for (const Term atom : Terms(grounding_.atoms())) {
    if (atom->kind != Kind::Exists || !is_false(model_.evaluate(atom))) continue;
    bool has_added = false;
    for (const Terms& values : examples_.find(atom, model_)) {
      Assertion example = {implies(substitute(atom[0], atom->bound, values), atom), Role::Example, atom, values};
      if (are_values(values) && magnitude(model_.numbers(values)) > greatest_natural_example) {
        numeric.push_back(std::move(example));
      } else {
        has_added = grounding_.add(std::move(example), atom) || has_added;
      }
    }
    if (has_added && ++fruitful == most_refined_quantifiers) break;
  }
  if (fruitful > 0 || add_order_lemmas()) return true;
  return std::ranges::any_of(numeric,
                             [&](const Assertion& example) { return grounding_.add(example, example.subject); });
}

bool Search::add_order_lemmas() {
  if (bounds_) return false;
  Terms atoms = grounding_.atoms();
  std::erase_if(atoms, [](Term atom) { return !is_arithmetic(atom); });
  if (atoms.size() > most_ordered_atoms) atoms.resize(most_ordered_atoms);
  bool has_added = false;
  for (const Term a : atoms) {
    for (const Term b : atoms) {
      for (const Term lemma : a == b ? Terms{} : order_lemmas(a, b)) {
        if (!is_false(model_.evaluate(lemma))) continue;
        has_added = grounding_.add({lemma, Role::Arithmetic, a}, a) || has_added;
      }
    }
  }
  return has_added;
}

bool Search::add_point_lemmas() {
  bool has_added = false;
  for (const Term atom : Terms(grounding_.atoms())) {
    if (!is_arithmetic(atom)) continue;
    const Term lemma = point_lemma(atom, model_);
    if (is_false(model_.evaluate(lemma)))
      has_added = grounding_.add({lemma, Role::Arithmetic, atom}, atom) || has_added;
  }
  return has_added;
}

bool Search::exclude(const Values& values) {
  const Terms point = theory_.store().numbers(values);
  const Term elsewhere = !theory_.store().equal(problem_.constants, point);
  return grounding_.add({elsewhere, Role::BaseCase, elsewhere, point}, elsewhere);
}

bool Search::is_possible(Term restriction, bool& is_certain) {
  const std::optional<Values> best = values_;
  const Outcome outcome = settle(restriction, long_patience);
  if (outcome != Outcome::Witnessed) values_ = best;
  if (outcome == Outcome::Open) is_certain = false;
  return outcome == Outcome::Witnessed;
}

/// Bisection, after one try just below the witness: a lone counterexample is common. Adds the result to `restriction`.
void Search::lower(Term quantity, Integer least, Term& restriction, bool& is_certain) {
  const auto current = [&] {
    return substitute(quantity, problem_.constants, theory_.store().numbers(values_.value_or(Values{})))->value;
  };
  for (std::size_t step = 0; least < current() && is_certain; ++step) {
    const Integer middle = step % 4 == 0 ? current() - 1 : floor_divide(least + current() - 1, 2);
    if (!is_possible(restriction && le(quantity, middle), is_certain)) least = middle + 1;
  }
  restriction = restriction && le(quantity, current());
}

bool Search::minimise_from(const Values& witness) {
  values_ = witness;
  evaluated_[witness] = true;
  skip_level();
  return minimise();
}

bool Search::minimise() {
  TermStore& store = theory_.store();
  Term size = store.number(0);
  for (const Term constant : problem_.constants) size = maximum(size, absolute(constant));
  bool is_certain = true;
  const std::optional<Values> first = values_;
  try {
    Term restriction = store.truth(true);
    lower(size, 0, restriction, is_certain);
    const Integer most = magnitude(values_.value_or(Values{}));
    for (const Term constant : problem_.constants) lower(constant, -most, restriction, is_certain);
  } catch (const LimitReached&) {
    values_ = first;
    for (const auto& [values, holds] : evaluated_) {
      if (holds == true && comes_before(values, *values_)) values_ = values;
    }
    return false;
  }
  return is_certain;
}

}  // namespace gameproof::smt
