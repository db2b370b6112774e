#include "automata/games/def_solver.hpp"

#include "automata/games/symmetry.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_gaps = 256;
/// Enough for base cases, such as a whole row.
constexpr std::size_t rounds_for_endless_gaps = 2;

/// The variables of the instance, with its constants in their places.
Linears with_constants(Environment variables, const Instance& instance) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (const std::optional<Integer>& fixed = instance.constants[i]) variables[i] = number(*fixed);
  }
  return variables;
}

}  // namespace

Instance without_changing_constants(Instance call, const Module& module) {
  for_each_node(*module.definitions[call.id].body, [&](const Expr& node) {
    if (node.op != Op::Call || node.index != call.id) return;
    for (std::size_t i = 0; i < node.args.size(); ++i) {
      const Expr& arg = *node.args[i];
      const bool is_passed_on = arg.op == Op::Variable && arg.index == i;
      if (!is_passed_on && plain_constant(module, arg) != call.constants[i]) call.constants[i].reset();
    }
  });
  return call;
}

DefSolver::DefSolver(Theory& theory, Instance instance, Coding coding, bool holds_powers)
    : theory_(theory), instance_(std::move(instance)), coding_(coding), holds_powers_(holds_powers) {
  Compiler compiler(theory, true);
  Environment variables;
  arguments_ = compiler.declare(definition_.variables, {}, variables);
  code_ = consecutive_tracks(width_of(coding), static_cast<Track>(arguments_.width()));
  const Linears args = with_constants(variables, instance_);
  domain_ = algebra_.both(arguments_.domain(), compiler.range_of(definition_, args));
  for (std::size_t i = 0; i < args.size(); ++i) {
    domain_ = algebra_.both(domain_, compiler.scope().equal(variables[i], args[i]));
  }
  const Dfa codes = is_truth() ? theory.atoms.track_at_most(code_[0], 1) : valid_codes(coding, code_[0], theory);
  anything_ = algebra_.both(domain_, codes);
}

bool DefSolver::read(ClaimId id, Memo& memo) {
  const Claim& claim = theory_.module.claims[id];
  const Probe probe = {.definition = instance_.id, .arguments = &arguments_};
  Dfa all = excluded_;
  for (const Clause& clause : clauses_of(claim)) {
    try {
      const Dfa excluded = ClauseTrial(theory_, holds_powers_, claim, clause, probe, coding_, memo).excluded();
      all = algebra_.either(all, algebra_.both(anything_, excluded));
    } catch (const Unanswered&) {
      continue;
    } catch (const Unsupported& refusal) {
      refusals_.push_back(refusal);
    }
  }
  if (algebra_.are_equal(all, excluded_)) return false;
  excluded_ = all;
  sources_.push_back(id);
  return true;
}

bool DefSolver::leaves_a_value(const Dfa& excluded) {
  return algebra_.are_equal(arguments_of(algebra_.minus(anything_, excluded)), domain_);
}

Dfa DefSolver::with_several_values(const Dfa& choices) {
  const auto differ_on = [&](Track track) {
    const Dfa own = algebra_.exists(filtered(code_, [&](Track other) { return other != track; }), {choices});
    return algebra_.exists({track, track + 1},
                           {own, algebra_.moved_up(own, track), theory_.atoms.is_less(track, track + 1)});
  };
  return algebra_.any(mapped(code_, differ_on));
}

DefSolution DefSolver::candidate(const Dfa& graph) {
  return {instance_, arguments_, Optimum::from_graph(graph, coding_, code_[0], theory_), sources_};
}

/// The graph of the def's body on `wanted`, if its calls have the values assumed. It is undefined where they have none.
Dfa DefSolver::right_side(const DefSolution& assumed, const Dfa& wanted) {
  const Override assuming(theory_.assumed, &assumed);
  const Override guessing(theory_.is_guessing, true);
  Compiler compiler(theory_, true);
  Scope& scope = compiler.scope();
  Environment variables;
  compiler.declare(definition_.variables, {}, variables);
  const Linears code = mapped(code_, [&](Track) { return on_track(scope.new_track()); });
  const Linears args = with_constants(variables, instance_);
  Scope::Guard guard(scope, wanted);
  Term body;
  if (is_truth()) {
    const Dfa holds = compiler.truth_of_body(definition_, args);
    body.value = scope.tabulated(table_of_outputs(algebra_.where(holds, yes), algebra_));
    body.defined = algebra_.negation(algebra_.where(holds, undefined));
  } else {
    body = compiler.term_of_body(definition_, args);
  }
  guard.assume(body.defined);
  return algebra_.all({wanted, body.defined, valid_codes(coding_, code_[0], theory_),
                       scope.equal(decoded(coding_, code, scope), body.value)});
}

/// Each round adds the open arguments that call only known ones. False if some stay open.
bool DefSolver::fill(Dfa& known, Dfa open) {
  const TraceStep step(algebra_.budget(), "fill the gaps");
  const auto is_few = [&](const Dfa& set) { return arguments_.members(set, most_gaps, algebra_, theory_.atoms); };
  if (is_few(algebra_.minus(domain_, open))) return false;
  for (std::size_t round = 0; !algebra_.is_empty(open); ++round) {
    if (round >= rounds_for_endless_gaps && !is_few(open)) return false;
    const Dfa added = right_side(candidate(known), open);
    if (algebra_.is_empty(added)) return false;
    known = algebra_.either(known, added);
    open = algebra_.minus(open, arguments_of(added));
  }
  return true;
}

std::optional<DefSolution> DefSolver::solve() {
  if (!is_consistent()) return std::nullopt;
  Dfas excluded = {excluded_};
  const auto choices = [&] { return algebra_.minus(anything_, excluded[0]); };
  Dfa open = with_several_values(choices());
  const auto is_possible = [&](const Dfas& sets) { return leaves_a_value(sets[0]); };
  const bool is_mirrored =
      !arguments_.members(open, most_gaps, algebra_, theory_.atoms) &&
      !mirror(excluded, arguments_, definition_.givens.size(), domain_, is_possible, algebra_).empty();
  if (is_mirrored) open = with_several_values(choices());
  Dfa graph = algebra_.minus(choices(), open);
  if (!algebra_.is_empty(open) && !fill(graph, open)) return std::nullopt;

  // Nothing above is trusted but this: the graph has at most one value at each place, and is its own right side.
  TraceStep step(algebra_.budget(), "check the equation");
  DefSolution solution = candidate(graph);
  const Dfa agreeing = arguments_of(algebra_.both(graph, right_side(solution, domain_)));
  const Dfa faults = algebra_.minus(domain_, agreeing);
  if (const auto fault = arguments_.smallest(faults, {}, algebra_, theory_.atoms)) {
    breach_ = arguments_.gather(fault->track_values, algebra_.budget());
    step.set_result("broken at " + to_string(*breach_));
    return std::nullopt;
  }
  step.set_result("holds");
  solution.is_mirrored = is_mirrored;
  solution.is_filled = !algebra_.is_empty(open);
  return solution;
}

}  // namespace gameproof::automata
