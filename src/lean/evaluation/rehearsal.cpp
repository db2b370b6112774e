#include "lean/evaluation/rehearsal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "evaluator/arithmetic/lists.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

constexpr Work work_per_charge = 50;
constexpr double milliseconds_for_a_witness = 200;

const std::vector<Op> by_digits = {Op::DigitSum, Op::DigitCount, Op::Isqrt, Op::FloorPhi, Op::FloorRoot, Op::LeastFib};
/// These take a negative argument for 0, and so does a power with its exponent.
const std::vector<Op> of_naturals = {Op::Isqrt,      Op::BitAnd,   Op::BitOr, Op::DigitSum,
                                     Op::DigitCount, Op::FloorPhi, Op::Fib};

double as_count(const Integer& n) { return n.is_small() ? static_cast<double>(n.small()) : 1e18; }

/// How often the library's function goes round its loop.
double rounds(Op op, const Values& args, const Integer& result) {
  if (op == Op::Fib) return 3 * as_count(args[0]);
  if (op == Op::Ctz) return 4 * as_count(result);
  if (is_among(op, by_digits)) {
    const auto bits = static_cast<double>(args[0].bit_length());
    return op == Op::LeastFib ? 4 * bits * bits : 3 * bits;
  }
  if (args.empty() || !args[0].is_list()) return 0;
  const auto length = static_cast<double>(List::unboxed(args[0]).length());
  return op == Op::Sorted || op == Op::MexOf ? 2 * length * length : length;
}

}  // namespace

void Rehearsal::charge(double microseconds) {
  development_.budget().spend(work_per_charge);
  spent_ += microseconds;
  if (spent_ > limit_) throw NoProof("it is too large for Lean's kernel to evaluate");
}

Integer Rehearsal::ask(const Question& question) {
  charge(cost::lookup);
  Table& table = tables_[question.subject];
  auto found = table.find(question.key);
  if (found == table.end()) found = table.emplace(question.key, Entry{value(question)}).first;
  questions_.push_back(question);
  return found->second.value;
}

Integer Rehearsal::value(const Question& question) {
  if (question.subject.kind == Subject::Kind::Definition) return value_of_call(question);
  const GameId game = question.subject.index;
  std::vector<Values> positions = {question.key};
  if (question.subject.is_board()) {
    const Values givens = first_few(question.key, question.key.size() - 1);
    positions =
        mapped(members_of(question.key.back()), [&](const Integer& heap) { return concatenated(givens, {heap}); });
  }
  evaluator::Evaluator& evaluator = development_.engines().evaluator();
  for (const Values& position : positions) {
    if (!evaluator.is_position(game, position, development_.budget()))
      throw NoProof("it asks about what is no position");
  }
  Integer result = evaluator.value(game, question.subject.value, flattened(positions), development_.budget());
  const bool is_draw = question.subject.value == ValueKind::Remoteness && result == no_remoteness;
  if (is_draw) throw NoProof("it asks for the remoteness of a draw");
  return result;
}

Integer Rehearsal::value_of_call(const Question& question) {
  const Definition& def = development_.module().definitions[question.subject.index];
  ExprPtr& call = calls_[question.subject.index];
  if (!call) call = make_call(question.subject.index, def.type, make_variables(def.variables));
  const std::optional<Integer> result =
      development_.engines().evaluator().evaluate(call, question.key, development_.budget());
  if (!result) throw NoProof(fmt::format("it calls `{}` where that is undefined", def.name));
  return *result;
}

Integer Rehearsal::find_witness(const ExprPtr& quantifier, const Values& slots) {
  Values around = slots;
  around.resize(quantifier->index);
  ExprPtr matrix = substitute(quantifier, mapped(around, [](const Integer& value) { return make_literal(value); }), 0);
  Claim search;
  search.name = "witness";
  for (; matrix->op == quantifier->op; matrix = matrix->args[1]) search.variables.push_back(matrix->bound[0]);
  Exprs conditions;
  for (; quantifier->op == Op::Forall && matrix->op == Op::Implies; matrix = matrix->args[1]) {
    conditions.push_back(matrix->args[0]);
  }
  search.where = quantifier->op == Op::Forall ? make(Op::And, conditions) : matrix;
  search.body = quantifier->op == Op::Forall ? matrix : make_truth(false);

  checker::Engines& engines = development_.engines();
  Budget share = development_.budget().share(engines.options().work(milliseconds_for_a_witness));
  const Finding finding =
      engines.evaluator().sweep(development_.add_step(std::move(search)), std::nullopt, share).finding;
  if (finding.verdict != Verdict::Refuted) throw NoProof("no end is found to the range of a quantifier");
  return finding.counterexample[0];
}

Integer Rehearsal::apply(Op op, Values args) {
  const bool is_on_lists = evaluator::role_of(op) == evaluator::Role::ListFunction;
  if (is_among(op, of_naturals)) args = mapped(args, [](const Integer& arg) { return std::max<Integer>(arg, 0); });
  if (op == Op::Power) args[1] = std::max<Integer>(args[1], 0);
  Budget& budget = development_.budget();
  const std::optional<Integer> result =
      is_on_lists ? evaluator::apply_to_lists(op, args, budget) : evaluator::apply(op, args, budget);
  if (result) {
    charge(cost::library_step * rounds(op, args, *result));
    return *result;
  }
  // A bound may be worked out before the conditions that guard it.
  if (op == Op::FloorDivide) return args[1] == 0 ? 0 : -floor_divide(args[0], -args[1]);
  if (op == Op::Remainder) return args[1] == 0 ? args[0] : floor_remainder(args[0], -args[1]);
  if (op == Op::Index) return args[1] < 0 ? apply(op, {args[0], 0}) : 0;
  if (op == Op::Tail) return args[0];
  if (is_one_of(op, {Op::Ctz, Op::LeastFib, Op::MinOf, Op::MaxOf})) return 0;
  throw NoProof(fmt::format("it meets `{}` outside its domain", operator_of(op).name));
}

}  // namespace gameproof::lean::evaluation
