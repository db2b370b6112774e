#include "core/operators.hpp"

#include <array>

#include "core/errors.hpp"

namespace gameproof {
namespace {

constexpr std::optional<Type> number = Type::Integer;
constexpr std::optional<Type> truth = Type::Truth;
constexpr std::optional<Type> list = Type::List;
constexpr std::optional<Type> position = Type::Position;
constexpr std::optional<Type> varies;

constexpr Operator builtin(Op op, std::string_view usage, std::optional<Type> result, std::size_t least,
                           std::size_t most, Base base = Base::None) {
  return {op, usage.substr(0, usage.find('(')), Form::Builtin, result, number, least, most, Guard::None, base, usage};
}

constexpr Operator of_list(Op op, std::string_view usage, std::optional<Type> result) {
  Operator row = builtin(op, usage, result, 1, 1);
  row.arguments = list;
  return row;
}

/// The table is a switch, so that the compiler asks for each new operator's row.
constexpr Operator row(Op op) {
  switch (op) {
    case Op::Number: return {op, "number", Form::Literal, number, varies, 0, 0};
    case Op::Truth: return {op, "true", Form::Literal, truth, varies, 0, 0};
    case Op::Variable: return {op, "variable", Form::Name, number, varies, 0, 0};
    case Op::Call: return {op, "call", Form::Name, varies, number, 0, any_number};
    case Op::Negate: return {op, "-", Form::Symbol, number, number, 1, 1};
    case Op::Add: return {op, "+", Form::Symbol, number, number, 2, any_number};
    case Op::Multiply: return {op, "*", Form::Symbol, number, number, 2, any_number};
    case Op::Remainder: return {op, "%", Form::Symbol, number, number, 2, 2};
    case Op::FloorDivide: return {op, "floor", Form::Symbol, number, number, 2, 2};
    case Op::CeilDivide: return {op, "ceil", Form::Symbol, number, number, 2, 2};
    case Op::Power: return builtin(op, "pow(a, b)", number, 2, 2);
    case Op::Abs: return builtin(op, "abs(n)", number, 1, 1);
    case Op::Min: return builtin(op, "min(a, b, ...)", number, 1, any_number);
    case Op::Max: return builtin(op, "max(a, b, ...)", number, 1, any_number);
    case Op::Isqrt: return builtin(op, "isqrt(n)", number, 1, 1);
    case Op::Gcd: return builtin(op, "gcd(a, b)", number, 2, 2);
    case Op::Lcm: return builtin(op, "lcm(a, b)", number, 2, 2);
    case Op::Xor: return {op, "xor", Form::Symbol, number, number, 2, any_number};
    case Op::BitAnd: return builtin(op, "bit_and(a, b)", number, 2, 2);
    case Op::BitOr: return builtin(op, "bit_or(a, b)", number, 2, 2);
    case Op::Popcount: return builtin(op, "popcount(n)", number, 1, 1);
    case Op::BitLength: return builtin(op, "bit_length(n)", number, 1, 1);
    case Op::Ctz: return builtin(op, "ctz(n, base)", number, 2, 2, Base::TwoIfOmitted);
    case Op::Digit: return builtin(op, "digit(n, i, base)", number, 3, 3, Base::Required);
    case Op::DigitSum: return builtin(op, "digit_sum(n, base)", number, 2, 2, Base::Required);
    case Op::DigitCount: return builtin(op, "digit_count(n, base)", number, 2, 2, Base::Required);
    case Op::IsPower: return builtin(op, "is_power(n, base)", truth, 2, 2, Base::Required);
    case Op::FloorPhi: return {op, "phi", Form::Symbol, number, number, 1, 1};
    case Op::FloorRoot: return {op, "floor_root", Form::Symbol, number, number, 2, 2, Guard::None, Base::Required};
    case Op::Irrational: return {op, "sqrt", Form::Symbol, number, number, 0, 2};
    case Op::Fib: return builtin(op, "fib(i)", number, 1, 1);
    case Op::LeastFib: return builtin(op, "least_fib(n)", number, 1, 1);
    case Op::Even: return builtin(op, "even(n)", truth, 1, 1);
    case Op::Odd: return builtin(op, "odd(n)", truth, 1, 1);
    case Op::IsPrime: return builtin(op, "is_prime(n)", truth, 1, 1);
    case Op::Equal: return {op, "==", Form::Comparison, truth, number, 2, 2};
    case Op::NotEqual: return {op, "!=", Form::Comparison, truth, number, 2, 2};
    case Op::Less: return {op, "<", Form::Comparison, truth, number, 2, 2};
    case Op::LessEqual: return {op, "<=", Form::Comparison, truth, number, 2, 2};
    case Op::Greater: return {op, ">", Form::Comparison, truth, number, 2, 2};
    case Op::GreaterEqual: return {op, ">=", Form::Comparison, truth, number, 2, 2};
    case Op::Divides: return {op, "divides", Form::Symbol, truth, number, 2, 2};
    case Op::InSet: return {op, "in", Form::Symbol, truth, varies, 1, any_number};
    case Op::InRange: return {op, "..", Form::Symbol, truth, number, 3, 3};
    case Op::Not: return {op, "not", Form::Symbol, truth, truth, 1, 1};
    case Op::And: return {op, "and", Form::Symbol, truth, truth, 2, any_number, Guard::IfTrue};
    case Op::Or: return {op, "or", Form::Symbol, truth, truth, 2, any_number, Guard::IfFalse};
    case Op::Implies: return {op, "implies", Form::Symbol, truth, truth, 2, 2, Guard::IfTrue};
    case Op::Iff: return {op, "iff", Form::Symbol, truth, truth, 2, 2};
    case Op::If: return {op, "if", Form::Symbol, varies, varies, 3, 3, Guard::Condition};
    case Op::Let: return {op, "let", Form::Symbol, varies, varies, 2, 2};
    case Op::Forall: return {op, "forall", Form::Quantifier, truth, truth, 2, 2, Guard::IfTrue};
    case Op::Exists: return {op, "exists", Form::Quantifier, truth, truth, 2, 2, Guard::IfTrue};
    case Op::Count: return {op, "count", Form::Quantifier, number, truth, 2, 2, Guard::IfTrue};
    case Op::Sum: return {op, "sum", Form::Quantifier, number, varies, 2, 2, Guard::IfTrue};
    case Op::List: return {op, "[]", Form::Symbol, list, number, 0, any_number};
    case Op::Concat: return {op, "++", Form::Symbol, list, list, 2, any_number};
    case Op::Length: return of_list(op, "len(h)", number);
    case Op::Index: return {op, "h[i]", Form::Symbol, number, varies, 2, 2};
    case Op::Tail: return of_list(op, "tail(h)", list);
    case Op::Sorted: return of_list(op, "sorted(h)", list);
    case Op::SumOf: return of_list(op, "sum(h)", number);
    case Op::XorOf: return of_list(op, "xor(h)", number);
    case Op::MexOf: return of_list(op, "mex(h)", number);
    case Op::MinOf: return of_list(op, "min(h)", number);
    case Op::MaxOf: return of_list(op, "max(h)", number);
    case Op::AddLists: return {op, "+", Form::Symbol, list, list, 2, 2};
    case Op::SubtractLists: return {op, "-", Form::Symbol, list, list, 2, 2};
    case Op::EqualLists: return {op, "==", Form::Symbol, truth, list, 2, 2};
    case Op::InList: return {op, "in", Form::Symbol, truth, varies, 2, 2};
    case Op::Collect: return {op, "[for]", Form::Quantifier, list, varies, 2, 2, Guard::IfTrue};
    case Op::ForallIn: return {op, "forall", Form::Fold, truth, varies, 3, 3};
    case Op::ExistsIn: return {op, "exists", Form::Fold, truth, varies, 3, 3};
    case Op::CountIn: return {op, "count", Form::Fold, number, varies, 3, 3};
    case Op::SumIn: return {op, "sum", Form::Fold, number, varies, 3, 3};
    case Op::CollectIn: return {op, "[for]", Form::Fold, list, varies, 3, 3};
    case Op::Tuple: return {op, ",", Form::Target, position, number, 1, any_number};
    case Op::Heaps: return {op, "&", Form::Target, position, number, 2, any_number};
    case Op::HeapList: return {op, "&", Form::Target, position, varies, 1, any_number};
    case Op::Win: return {op, "win", Form::GameQuery, truth, position, 1, 1};
    case Op::Lose: return {op, "lose", Form::GameQuery, truth, position, 1, 1};
    case Op::Draw: return {op, "draw", Form::GameQuery, truth, position, 1, 1};
    case Op::Grundy: return {op, "grundy", Form::GameQuery, number, position, 1, 1};
    case Op::Shortest: return {op, "shortest", Form::GameQuery, number, position, 1, 1};
    case Op::Longest: return {op, "longest", Form::GameQuery, number, position, 1, 1};
    case Op::Remoteness: return {op, "remoteness", Form::GameQuery, number, position, 1, 1};
    case Op::Score: return {op, "score", Form::GameQuery, number, position, 1, 1};
    case Op::Position: return {op, "position", Form::GameQuery, truth, position, 1, 1};
    case Op::Legal: return {op, "legal", Form::GameQuery, truth, position, 2, 2};
  }
  return {};
}

constexpr std::size_t count_operators() {
  std::size_t count = 0;
  while (!row(static_cast<Op>(count)).name.empty()) ++count;
  return count;
}

constexpr auto table = [] {
  std::array<Operator, count_operators()> rows;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = row(static_cast<Op>(i));
  return rows;
}();

}  // namespace

std::span<const Operator> operators() { return table; }
const Operator& operator_of(Op op) { return table[static_cast<std::size_t>(op)]; }

bool is_quantifier(Op op) { return operator_of(op).form == Form::Quantifier; }
bool is_fold(Op op) { return operator_of(op).form == Form::Fold; }

bool is_list_operator(Op op) {
  const Operator& row = operator_of(op);
  const bool mixes_types = op == Op::Index || op == Op::InList || op == Op::HeapList || is_fold(op);
  return mixes_types || row.result == Type::List || row.arguments == Type::List;
}

bool is_comparison(Op op) { return operator_of(op).form == Form::Comparison; }
bool is_game_query(Op op) { return operator_of(op).form == Form::GameQuery; }

Op opposite(Op comparison) {
  for (const auto& [one, other] : {std::pair(Op::Equal, Op::NotEqual), std::pair(Op::Less, Op::GreaterEqual),
                                   std::pair(Op::Greater, Op::LessEqual)}) {
    if (comparison == one) return other;
    if (comparison == other) return one;
  }
  throw InternalFault("only a comparison has an opposite");
}

Op mirrored(Op comparison) {
  if (comparison == Op::Equal || comparison == Op::NotEqual) return comparison;
  if (comparison == Op::Less) return Op::Greater;
  if (comparison == Op::Greater) return Op::Less;
  return comparison == Op::LessEqual ? Op::GreaterEqual : Op::LessEqual;
}

}  // namespace gameproof
