// The facade: each call lends its budget and oracle to the interpreter, and passes the question on.
#include "evaluator/evaluator.hpp"

#include "evaluator/claims/claims.hpp"
#include "evaluator/fast/engine.hpp"
#include "evaluator/plain/listings.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/tabulate.hpp"

namespace gameproof::evaluator {

struct Evaluator::State {
  State(const Module& module, Mode mode) : interpreter(module) {
    if (mode == Mode::Fast) interpreter.accelerator = &fast.emplace(interpreter);
  }

  /// The interpreter, for the length of one call. An oracle may call the evaluator in its turn.
  struct Call {
    Interpreter& operator*() const { return interpreter; }
    Interpreter* operator->() const { return &interpreter; }

    Interpreter& interpreter;
    BudgetLoan budget;
    Override<Oracle*> oracle;
  };
  Call with(Budget& budget, Oracle* oracle = nullptr) {
    return {interpreter, {interpreter.budget, &budget}, {interpreter.oracle, oracle}};
  }

  Interpreter interpreter;
  std::optional<FastEngine> fast;
};

Evaluator::Evaluator(const Module& module, Mode mode) : state_(std::make_unique<State>(module, mode)) {}
Evaluator::~Evaluator() = default;

void Evaluator::assume_well_formed(Declaration game_or_definition) {
  state_->interpreter.rulebook.assume_well_formed(game_or_definition);
  if (state_->fast) state_->fast->compiler().forget_movers();
}

bool Evaluator::is_evidently_well_formed(GameId game, Budget& budget) {
  const State::Call call = state_->with(budget);
  // The argument knows nothing of a `decreases`, which must be right too. For lists, nothing else would check it.
  if (call->rulebook.rules(game).has_lists && has_binding_measure(call->module.games[game])) return false;
  return call->rulebook.is_well_formed(game);
}

Sweep Evaluator::sweep(ClaimId claim, const std::optional<Integer>& up_to, Budget& budget) {
  const State::Call call = state_->with(budget);
  return sweep_claim(*call, state_->fast ? &state_->fast->compiler() : nullptr, call->module.claims[claim], up_to);
}

Instance Evaluator::replay(ClaimId claim, const Values& values, Budget& budget, Oracle* oracle) {
  const State::Call call = state_->with(budget, oracle);
  const PointResult result = evaluate_claim(*call, call->module.claims[claim], values);
  if (result.is_provisional) throw LimitReached(Limit::Size, provisional_reason);
  return result.instance;
}

std::vector<std::string> Evaluator::explain(ClaimId claim, const Values& values, Budget& budget, Oracle* oracle) {
  return explain_claim(*state_->with(budget, oracle), claim, values);
}

std::optional<Integer> Evaluator::evaluate(const ExprPtr& expr, const Values& values, Budget& budget, Oracle* oracle) {
  const State::Call call = state_->with(budget, oracle);
  const std::size_t assumptions = call->walker.assumptions();
  std::optional<Integer> value = call->walker.run(expr, values);
  if (value && call->walker.assumptions() != assumptions) throw LimitReached(Limit::Size, provisional_reason);
  return value;
}

std::string Evaluator::describe_gap(std::optional<GameId> nearest, Budget& budget) {
  return state_->with(budget)->walker.describe_gap(nearest);
}

Estimate Evaluator::estimate(const ExprPtr& expr, const Box& box, Budget& budget) {
  const State::Call call = state_->with(budget);
  return call->analysis.estimate(call->simplifier.simplify(expr), box);
}

bool Evaluator::narrow(const ExprPtr& expr, const Interval& wanted, Box& box, Budget& budget) {
  const State::Call call = state_->with(budget);
  return call->analysis.confine(call->simplifier.simplify(expr), wanted, box);
}

std::vector<Diagnostic> Evaluator::probe(Declaration game_or_definition, Budget& budget) {
  return probe_declaration(*state_->with(budget), game_or_definition);
}

bool Evaluator::is_position(GameId game, const Values& position, Budget& budget) {
  return evaluator::is_position(*state_->with(budget), game, position);
}

void Evaluator::for_each_position(GameId game, const Integer& size, Budget& budget,
                                  const std::function<void(const Values&)>& visit) {
  visit_positions(*state_->with(budget), game, size, visit);
}

Integer Evaluator::value(GameId game, ValueKind kind, const Values& position, Budget& budget, Oracle* oracle) {
  return state_->with(budget, oracle)->value(game, kind, position);
}

Outcome Evaluator::outcome(GameId game, const Values& position, Budget& budget, Oracle* oracle) {
  return state_->with(budget, oracle)->outcome(game, position);
}

bool Evaluator::wins(GameId game, const Values& position, Budget& budget) {
  return outcome(game, position, budget) == Outcome::Win;
}

Integer Evaluator::grundy(GameId game, const Values& position, Budget& budget) {
  return state_->with(budget)->grundy(game, position);
}

std::optional<std::size_t> Evaluator::ending(GameId game, const Values& position, Budget& budget) {
  return ending_at(*state_->with(budget), game, position);
}

std::vector<Option> Evaluator::options(GameId game, const Values& position, std::size_t most, Budget& budget) {
  return list_options(*state_->with(budget), game, position, most, Pick::Targets);
}

MoveList Evaluator::winning_moves(GameId game, const Values& position, std::size_t most, Budget& budget,
                                  Oracle* oracle) {
  const State::Call call = state_->with(budget, oracle);
  if (most > 0 && call->outcome(game, position) == Outcome::Draw) return {.is_complete = true};
  return list_best_moves(*call, game, ValueKind::Outcome, position, most);
}

MoveList Evaluator::best_moves(GameId game, ValueKind kind, const Values& position, std::size_t most, Budget& budget,
                               Oracle* oracle) {
  return list_best_moves(*state_->with(budget, oracle), game, kind, position, most);
}

std::vector<HeapMove> Evaluator::winning_heap_moves(GameId game, const std::vector<Values>& heaps, std::size_t most,
                                                    Budget& budget) {
  return best_heap_moves(game, ValueKind::Outcome, heaps, most, budget);
}

std::vector<HeapMove> Evaluator::best_heap_moves(GameId game, ValueKind kind, const std::vector<Values>& heaps,
                                                 std::size_t most, Budget& budget) {
  std::vector<HeapMove> found;
  const auto keep = [&](std::size_t heap, const Option& option) { found.push_back({heap, option}); };
  visit_best_moves(*state_->with(budget), game, kind, heaps, most, keep);
  return found;
}

Table Evaluator::table(const TableRequest& request, Budget& budget, const TableWatcher& watcher) {
  const State::Call call = state_->with(budget);
  if (has_list(call->module.games[request.game].variables)) throw InternalFault("a box of lists was asked for");
  const TableRequest plain = without_plain_query(call->module, request);
  TableWatch watch(watcher, budget);
  return state_->fast ? state_->fast->table(plain, watch) : tabulate(*call, plain, watch);
}

}  // namespace gameproof::evaluator
