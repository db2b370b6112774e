// The facade: each call lends its budget and oracle to the parts, and passes the question on.
#include "evaluator/evaluator.hpp"

#include "evaluator/claims/claims.hpp"
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/plain/walker.hpp"
#include "evaluator/play/options.hpp"
#include "evaluator/play/solver.hpp"
#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {

Context::Context(const Module& declarations, bool compiles)
    : module(declarations),
      analysis(std::make_unique<Analysis>(*this)),
      rulebook(std::make_unique<Rulebook>(*this)),
      walker(std::make_unique<Walker>(*this)),
      solver(std::make_unique<Solver>(*this)),
      compiler(compiles ? std::make_unique<Compiler>(*this) : nullptr) {}

Context::~Context() = default;

struct Evaluator::State : Context {
  using Context::Context;
};

namespace {

/// For the length of one call. An oracle may call the evaluator in its turn.
class Loan {
 public:
  Loan(Context& context, Budget& budget, Oracle* oracle = nullptr)
      : budget_(context.budget, &budget), oracle_(context.oracle, oracle) {}

 private:
  Override<Budget*> budget_;
  Override<Oracle*> oracle_;
};

}  // namespace

Evaluator::Evaluator(const Module& module, Mode mode) : state_(std::make_unique<State>(module, mode == Mode::Fast)) {}
Evaluator::~Evaluator() = default;

void Evaluator::assume_well_formed(Declaration game_or_definition) {
  state_->rulebook->assume_well_formed(game_or_definition);
  if (state_->compiler) state_->compiler->forget_movers();
}

Sweep Evaluator::sweep(ClaimId claim, const std::optional<Integer>& up_to, Budget& budget) {
  const Loan loan(*state_, budget);
  return sweep_claim(*state_, state_->module.claims[claim], up_to);
}

Instance Evaluator::replay(ClaimId claim, const Values& values, Budget& budget, Oracle* oracle) {
  const Loan loan(*state_, budget, oracle);
  const Trial trial = try_claim(*state_, state_->module.claims[claim], values);
  if (trial.is_doubted) throw LimitReached(Limit::Size, doubt_reason);
  return trial.instance;
}

std::vector<std::string> Evaluator::explain(ClaimId claim, const Values& values, Budget& budget, Oracle* oracle) {
  const Loan loan(*state_, budget, oracle);
  return explain_claim(*state_, claim, values);
}

std::optional<Integer> Evaluator::evaluate(const ExprPtr& expr, const Values& values, Budget& budget) {
  const Loan loan(*state_, budget);
  const std::size_t doubts = state_->walker->doubts();
  std::optional<Integer> value = state_->walker->run(expr, values);
  if (value && state_->walker->doubts() != doubts) throw LimitReached(Limit::Size, doubt_reason);
  return value;
}

Estimate Evaluator::estimate(const ExprPtr& expr, const Box& box, Budget& budget) {
  const Loan loan(*state_, budget);
  return state_->analysis->estimate(simplify(expr, *state_), box);
}

bool Evaluator::narrow(const ExprPtr& expr, const Interval& wanted, Box& box, Budget& budget) {
  const Loan loan(*state_, budget);
  return state_->analysis->confine(simplify(expr, *state_), wanted, box);
}

std::vector<Diagnostic> Evaluator::probe(Declaration game_or_definition, Budget& budget) {
  const Loan loan(*state_, budget);
  return probe_declaration(*state_, game_or_definition);
}

bool Evaluator::is_position(GameId game, const Values& position, Budget& budget) {
  const Loan loan(*state_, budget);
  return evaluator::is_position(*state_, game, position);
}

Integer Evaluator::value(GameId game, ValueKind kind, const Values& position, Budget& budget) {
  switch (kind) {
    case ValueKind::Outcome: return wins(game, position, budget) ? 1 : 0;
    case ValueKind::Grundy: return grundy(game, position, budget);
  }
  return {};
}

bool Evaluator::wins(GameId game, const Values& position, Budget& budget) {
  const Loan loan(*state_, budget);
  return state_->solver->wins(game, position);
}

Integer Evaluator::grundy(GameId game, const Values& position, Budget& budget) {
  const Loan loan(*state_, budget);
  return state_->solver->grundy(game, position);
}

std::vector<Option> Evaluator::options(GameId game, const Values& position, std::size_t most, Budget& budget) {
  const Loan loan(*state_, budget);
  return state_->solver->options(game, position, most, Solver::Pick::Targets);
}

MoveList Evaluator::winning_moves(GameId game, const Values& position, std::size_t most, Budget& budget,
                                  Oracle* oracle) {
  const Loan loan(*state_, budget, oracle);
  MoveList list = {state_->solver->options(game, position, most, Solver::Pick::Winning)};
  list.is_complete = list.moves.size() < most;
  return list;
}

Table Evaluator::table(const TableRequest& request, Budget& budget) {
  const Loan loan(*state_, budget);

  return state_->solver->table(request);
}

}  // namespace gameproof::evaluator
