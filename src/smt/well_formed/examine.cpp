// Definedness, finitely many options and termination. Most games pass all three in one query.
#include "smt/well_formed/examine.hpp"

#include <algorithm>

#include "smt/proof/proof.hpp"
#include "smt/terms/intervals.hpp"
#include "smt/well_formed/faults.hpp"
#include "smt/well_formed/measures.hpp"

namespace gameproof::smt {
namespace {

/// Deeper chains of defs are unfolded on demand, so that nothing recurses along them.
constexpr std::size_t deepest_inlining = 12;
constexpr std::size_t most_common_tries = 24;
constexpr std::size_t longest_cycle = 8;
constexpr std::size_t most_transitions_in_cycle_query = 64;

bool has_nested_calls(const Definition& definition, DefinitionId id) {
  const auto is_own_call = [&](const Expr& node) { return node.op == Op::Call && node.index == id; };
  const auto has_own_call = [&](const ExprPtr& arg) { return contains(*arg, is_own_call); };
  return contains(*definition.body,
                  [&](const Expr& node) { return is_own_call(node) && std::ranges::any_of(node.args, has_own_call); });
}

class Examiner {
 public:
  /// Records what it shows in `known`, which must be the workspace's knowledge of the declaration.
  Examiner(Workspace& workspace, Declaration declaration, const Exprs& decreases, Established& known)
      : system_(workspace, declaration), store_(system_.store()), decreases_(decreases), known_(known) {}

  WellFormedness run() {
    system_.is_game() ? examine_game() : examine_recursion();
    known_.is_well_formed = result_.is_proved;
    if (result_.is_proved) result_.proof = std::make_shared<SmtProof>(derivation_);
    return result_;
  }

 private:
  /// The def is uninterpreted throughout. That its calls are defined and not negative is assumed for the inner calls
  /// and shown for the outer one: an induction, which the measure justifies once it is found.
  void examine_recursion() {
    if (known_.is_nonnegative) examine_range();
    known_.is_total = shows(Property::IsDefined, "definedness", undefined_somewhere());
    examine_termination();
  }

  /// A call such as `g(g(n - 1))` lowers `n` only if the def stays below its argument.
  void examine_range() {
    Theory& theory = system_.theory();
    const DefinitionId id = system_.declaration().index;
    const Definition& definition = theory.module().definitions[id];
    const Terms& args = system_.state();
    const Term is_admitted = theory.admits(definition, args);
    const Term body = theory.translate(*definition.body, args);
    const bool is_nested = has_nested_calls(definition, id);
    for (std::size_t i = 0; is_nested && i < args.size(); ++i) {
      known_.bounding_argument = i;
      samples_.clear();  // Those of a failed try need not obey this bound.
      const Term is_outside = is_admitted && !(ge(body, 0) && le(body, args[i]));
      if (!shows(Property::IsWithinArgument, "never above " + definition.variables[i].name, is_outside, 0)) continue;
      derivation_.steps.back().argument = i;
      return;
    }
    known_.bounding_argument.reset();
    known_.is_nonnegative = shows(Property::IsNotNegative, "never negative", is_admitted && le(body, -1), 0);
  }

  void examine_game() {
    const Term undefined = undefined_somewhere();
    const Term unbounded = unbounded_somewhere();
    const bool must_end = !system_.theory().module().games[system_.declaration().index].allows_endless_play;
    if (must_end) {
      const Terms measure = candidates()[0];
      const Term any_fault = store_.any({undefined, unbounded, some_step_keeps(measure)});
      if (shows(Property::IsWellFormed, "all at once, with " + name_of(measure), any_fault, 0)) return accept(measure);
    }

    if (!shows(Property::IsDefined, "definedness", undefined)) {
      return reject(find_undefined_rule(system_), "a rule may be undefined somewhere");
    }
    must_end ? examine_termination() : accept_endless_play();
    if (result_.diagnostics.empty() && !shows(Property::HasFiniteOptions, "finitely many options", unbounded)) {
      reject(find_endless_options(system_), "a position may have infinitely many options; bound the moves' parameters");
    }
  }

  void examine_termination() {
    std::size_t tries = 0;
    for (const Terms& measure : candidates()) {
      if (is_refuted_by(system_, measure, samples_)) continue;
      if (ends_by(measure)) return;
      if (++tries == most_common_tries) break;
    }
    for (const std::size_t length : {1, 2}) {
      if (const std::optional<Diagnostic> cycle = find_cycle(system_, length)) return reject(cycle, {});
    }
    if (!decreases_.empty()) {
      return reject(find_wrong_measure(system_, decreases_), "it is not shown that `decreases` falls at every step");
    }
    const std::optional<Terms> fitted = synthesise_measure(system_, samples_);
    if (fitted && ends_by(*fitted)) return;
    std::optional<Diagnostic> fault = find_escape(system_);
    for (std::size_t length = 3; !fault && length <= longest_cycle; ++length) {
      if (length * system_.transitions().size() > most_transitions_in_cycle_query) break;
      fault = find_cycle(system_, length);
    }
    if (!fault) fault = find_closed_set(system_);
    const std::string transition = system_.is_game() ? "move" : "call";
    reject(fault, "no measure was found that every " + transition + " lowers; give one with `decreases`");
  }

  Term undefined_somewhere() const {
    return store_.any(mapped(system_.sites(), [](const Site& site) { return site.is_reached && !site.is_defined; }));
  }

  /// Whether Z3 shows the goal impossible. If not, what its model does is kept as a sample.
  bool shows(Property property, std::string name, Term goal, std::size_t level = well_formedness_level) {
    InstantiationLoop loop(system_.workspace(), system_.problem(std::move(name), goal));
    if (loop.run(level) == Conclusion::Impossible) {
      std::optional<ProofStep> step =
          complete(system_.workspace(), {system_.declaration(), property, loop.refutation()});
      if (step) derivation_.steps.push_back(std::move(*step));
      return step.has_value();
    }
    for (const Sample& sample : samples_of(system_, loop)) samples_.push_back(sample);
    return false;
  }

  std::vector<Terms> candidates() const {
    if (decreases_.empty()) return common_measures(system_);
    return {system_.theory().translate(decreases_, system_.state())};
  }

  Term some_step_keeps(const Terms& measure) const { return store_.any(system_.failures_to_lower(measure)); }

  Term unbounded_somewhere() const {
    Terms ways;
    for (const Transition& transition : system_.transitions()) {
      const Terms variables = fresh_variables(transition.unknowns);
      if (variables.empty()) continue;
      const Term condition = substitute(transition.condition, transition.unknowns, variables);
      if (!is_finite(variables, condition)) ways.push_back(leaves_bounds(system_, transition));
    }
    return store_.any(ways);
  }

  std::string name_of(const Terms& measure) const {
    return "the measure `" + describe_measure(system_.theory().module(), system_.declaration(), measure) + '`';
  }

  bool ends_by(const Terms& measure) {
    if (!shows(Property::Ends, "termination by " + name_of(measure), some_step_keeps(measure))) return false;
    accept(measure);
    return true;
  }

  /// The last step has shown that this measure falls.
  void accept(const Terms& measure) {
    result_.is_proved = true;
    derivation_.steps.back().measure = measure;
    keep_for_inductions(measure);
  }

  /// An induction on any measure is sound, so `decreases` can suggest one without being checked.
  void accept_endless_play() {
    result_.is_proved = true;
    keep_for_inductions({store_.sum(system_.coordinates(sizes_of(system_.head(), system_.state())))});
  }

  void keep_for_inductions(const Terms& measure) {
    const auto written = [&](Term term) { return to_expr(system_.theory().module(), term, system_.state()); };
    known_.measure = decreases_.empty() ? mapped(measure, written) : decreases_;
  }

  void reject(const std::optional<Diagnostic>& fault, const std::string& suspicion) {
    result_ = {.reason = fault ? fault->cause : system_.workspace().with_cause(suspicion)};
    if (fault) result_.diagnostics.push_back(*fault);
  }

  System system_;
  TermStore& store_;
  const Exprs& decreases_;
  Established& known_;
  std::vector<Sample> samples_;
  WellFormedness result_;
  Derivation derivation_;
};

Established without_recursion(Theory& theory, Declaration declaration) {
  const Definition& definition = theory.module().definitions[declaration.index];
  std::size_t depth = 0;
  for (const Declaration used : used_directly(expressions(theory.module(), declaration))) {
    depth = std::max(depth, theory.established(used).inline_depth);
  }
  const Terms args = theory.constants(definition.variables);
  const Term undefined = is_undefined(theory.store(), sites_of(theory, definition, definition.body, args));
  return {.is_well_formed = true,
          .is_total = is_false(undefined),
          .inline_depth = definition.body && depth < deepest_inlining ? depth + 1 : 0};
}

}  // namespace

WellFormedness examine(const Module& module, Knowledge& knowledge, Solver& solver, Declaration declaration,
                       Budget& budget) {
  GAMEPROOF_REQUIRE(declaration.kind != Declaration::Kind::Claim);
  Established& known = knowledge[declaration] = {};
  Workspace workspace(module, knowledge, solver, budget);
  const bool is_game = declaration.kind == Declaration::Kind::Game;
  if (!is_game && !module.definitions[declaration.index].is_recursive) {
    known = without_recursion(workspace.theory, declaration);
    return {.is_proved = true};
  }
  solver.start();
  if (is_game) return Examiner(workspace, declaration, module.games[declaration.index].decreases, known).run();
  const Definition& definition = module.definitions[declaration.index];
  known = {.is_total = true, .is_nonnegative = definition.type == Type::Integer};
  return Examiner(workspace, declaration, definition.decreases, known).run();
}

}  // namespace gameproof::smt
