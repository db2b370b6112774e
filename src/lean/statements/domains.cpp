#include "lean/statements/domains.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using Scope = std::vector<Variable>;

/// These give no negative value within their domain.
const std::vector<Op> natural_results = {
    Op::Remainder, Op::Abs,       Op::Isqrt,   Op::Gcd,    Op::Lcm,      Op::Xor,        Op::BitAnd,   Op::BitOr,
    Op::Popcount,  Op::BitLength, Op::Ctz,     Op::Digit,  Op::DigitSum, Op::DigitCount, Op::FloorPhi, Op::Fib,
    Op::LeastFib,  Op::Count,     Op::CountIn, Op::Length, Op::XorOf,    Op::MexOf,      Op::Grundy};
/// Nor do these, if they get none.
const std::vector<Op> natural_operations = {Op::Add,  Op::Multiply, Op::FloorDivide, Op::CeilDivide, Op::Power,
                                            Op::Min,  Op::Max,      Op::List,        Op::Concat,     Op::Index,
                                            Op::Tail, Op::Sorted,   Op::SumOf,       Op::MinOf,      Op::MaxOf};

bool is_evidently_natural(const Expr& term, const Scope& scope) {
  if (term.op == Op::Number) return term.value >= 0;
  if (term.op == Op::Variable) return !scope[term.index].is_signed;
  if (is_among(term.op, natural_results)) return true;
  const auto is_so = [&](const ExprPtr& arg) { return is_evidently_natural(*arg, scope); };
  return is_among(term.op, natural_operations) && std::ranges::all_of(term.args, is_so);
}

ExprPtr is_positive(const ExprPtr& term) {
  if (term->op == Op::Number && term->value >= 1) return make_truth(true);
  return make(Op::LessEqual, {make_number(1), term});
}

ExprPtr length_of(const ExprPtr& list) { return make(Op::Length, {list}); }

/// That one bound holds for all values that meet the `where`.
ExprPtr has_finite_range(const Expr& binder) {
  const std::size_t first = binder.index + 1;
  const std::size_t scope = first + binder.bound.size();
  const ExprPtr bound = make_variable(binder.index, "bound");
  const auto is_within = [&](const ExprPtr& value, bool is_signed) {
    return make(Op::LessEqual, {is_signed ? make(Op::Abs, {value}) : value, bound});
  };
  Exprs limits;
  for (std::size_t i = 0; i < binder.bound.size(); ++i) {
    const Variable& variable = binder.bound[i];
    const ExprPtr value = make_reference(first + i, variable);
    limits.push_back(variable.is_list ? is_within(length_of(value), false) : is_within(value, variable.is_signed));
    if (!variable.is_list) continue;
    limits.push_back(make_fold(Op::ForallIn, scope, "x", value, make_truth(true),
                               is_within(make_variable(scope, "x"), variable.is_signed)));
  }
  const ExprPtr where = deepen(binder.args[0], binder.index, 1);
  const ExprPtr holds = make_quantifier(Op::Forall, first, binder.bound, where, make(Op::And, std::move(limits)));
  return make_quantifier(Op::Exists, binder.index, {{.name = "bound", .is_signed = true}}, make_truth(true), holds);
}

ExprPtr domain_of_query(const Module& module, const Expr& query, std::size_t scope) {
  ExprPtr at_positions = are_positions(module, query.index, *query.args[0], scope);
  if (query.op != Op::Remoteness || !has_draws(module.games[query.index])) return at_positions;
  return all_of({at_positions, make(Op::Not, {make_game_query(Op::Draw, query.index, query.args)})});
}

}  // namespace

ExprPtr is_natural(const ExprPtr& term, const Scope& scope) {
  if (is_evidently_natural(*term, scope)) return make_truth(true);
  return range_conditions({{.is_list = term->type == Type::List}}, {term}, scope.size())[0];
}

ExprPtr domain_of(const Module& module, const Expr& node, const Scope& scope) {
  const Exprs& args = node.args;
  switch (node.op) {
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return is_positive(args[1]);
    case Op::Power: return is_natural(args[1], scope);
    case Op::Ctz:
    case Op::LeastFib: return is_positive(args[0]);
    case Op::Isqrt:
    case Op::Xor:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::Popcount:
    case Op::BitLength:
    case Op::Digit:
    case Op::DigitSum:
    case Op::DigitCount:
    case Op::FloorPhi:
    case Op::Fib:
    case Op::XorOf: return all_of(mapped(args, [&](const ExprPtr& arg) { return is_natural(arg, scope); }));
    case Op::Index: return all_of({is_natural(args[1], scope), make(Op::Less, {args[1], length_of(args[0])})});
    case Op::Tail:
    case Op::MinOf:
    case Op::MaxOf: return is_positive(length_of(args[0]));
    case Op::AddLists:
    case Op::SubtractLists: return make(Op::Equal, mapped(args, length_of));
    case Op::Count:
    case Op::Sum:
    case Op::Collect: return has_finite_range(node);
    case GAMEPROOF_VALUE_QUERIES: return domain_of_query(module, node, scope.size());
    case Op::Number:
    case Op::Truth:
    case Op::Variable:
    case Op::Call:
    case Op::Negate:
    case Op::Add:
    case Op::Multiply:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::Gcd:
    case Op::Lcm:
    case Op::IsPower:
    case Op::FloorRoot:
    case Op::Irrational:
    case Op::Even:
    case Op::Odd:
    case Op::IsPrime:
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
    case Op::Divides:
    case Op::InSet:
    case Op::InRange:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Implies:
    case Op::Iff:
    case Op::If:
    case Op::Let:
    case Op::Forall:
    case Op::Exists:
    case Op::List:
    case Op::Concat:
    case Op::Length:
    case Op::Sorted:
    case Op::SumOf:
    case Op::MexOf:
    case Op::EqualLists:
    case Op::InList:
    case Op::ForallIn:
    case Op::ExistsIn:
    case Op::CountIn:
    case Op::SumIn:
    case Op::CollectIn:
    case Op::Tuple:
    case Op::Heaps:
    case Op::HeapList:
    case Op::Position:
    case Op::Legal: break;
  }
  return make_truth(true);
}

}  // namespace gameproof::lean
