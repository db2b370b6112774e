#include "language/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace gameproof::language {
namespace {

constexpr auto reserved_words = std::to_array<std::string_view>(
    {"and",      "automaton", "ceil",    "conjecture", "const",  "decreases", "def",    "divides", "else", "ends",
     "exists",   "fallacy",   "false",   "floor",      "forall", "game",      "grundy", "if",      "iff",  "implies",
     "in",       "int",       "legal",   "lemma",      "lose",   "misere",    "move",   "not",     "or",   "phi",
     "position", "then",      "theorem", "true",       "when",   "where",     "win",    "with",    "xor"});
static_assert(std::ranges::is_sorted(reserved_words));

constexpr auto infixes = std::to_array<Infix>({
    {"+", Op::Add, Level::Sum},
    {"-", Op::Add, Level::Sum},
    {"*", Op::Multiply, Level::Product},
    {"%", Op::Remainder, Level::Product},
    {"/", Op::FloorDivide, Level::Product},
    {"^", Op::Power, Level::Power},
    {"==", Op::Equal, Level::Comparison},
    {"=", Op::Equal, Level::Comparison},
    {"!=", Op::NotEqual, Level::Comparison},
    {"<", Op::Less, Level::Comparison},
    {"<=", Op::LessEqual, Level::Comparison},
    {">", Op::Greater, Level::Comparison},
    {">=", Op::GreaterEqual, Level::Comparison},
    {"divides", Op::Divides, Level::Comparison},
    {"in", Op::InSet, Level::Comparison},
    {"xor", Op::Xor, Level::Xor},
    {"and", Op::And, Level::And},
    {"or", Op::Or, Level::Or},
    {"implies", Op::Implies, Level::Implies},
    {"iff", Op::Iff, Level::Iff},
});

constexpr auto builtin_table = std::to_array<Builtin>({
    {"even", Op::Even, Type::Truth, 1, 1, "even(n)"},
    {"odd", Op::Odd, Type::Truth, 1, 1, "odd(n)"},
    {"abs", Op::Abs, Type::Integer, 1, 1, "abs(n)"},
    {"min", Op::Min, Type::Integer, 1, any_number, "min(a, b, ...)"},
    {"max", Op::Max, Type::Integer, 1, any_number, "max(a, b, ...)"},
    {"pow", Op::Power, Type::Integer, 2, 2, "pow(a, b)"},
    {"isqrt", Op::Isqrt, Type::Integer, 1, 1, "isqrt(n)"},
    {"gcd", Op::Gcd, Type::Integer, 2, 2, "gcd(a, b)"},
    {"is_prime", Op::IsPrime, Type::Truth, 1, 1, "is_prime(n)"},
    {"ctz", Op::Ctz, Type::Integer, 1, 2, "ctz(n, base)"},
    {"popcount", Op::Popcount, Type::Integer, 1, 1, "popcount(n)"},
    {"bit_length", Op::BitLength, Type::Integer, 1, 1, "bit_length(n)"},
    {"bit_and", Op::BitAnd, Type::Integer, 2, 2, "bit_and(a, b)"},
    {"bit_or", Op::BitOr, Type::Integer, 2, 2, "bit_or(a, b)"},
    {"digit", Op::Digit, Type::Integer, 3, 3, "digit(n, i, base)"},
    {"digit_sum", Op::DigitSum, Type::Integer, 2, 2, "digit_sum(n, base)"},
    {"digit_count", Op::DigitCount, Type::Integer, 2, 2, "digit_count(n, base)"},
    {"is_power", Op::IsPower, Type::Truth, 2, 2, "is_power(n, base)"},
    {"fib", Op::Fib, Type::Integer, 1, 1, "fib(i)"},
    {"least_fib", Op::LeastFib, Type::Integer, 1, 1, "least_fib(n)"},
});

template <typename Row, std::size_t Size, typename Key>
const Row* find_row(const std::array<Row, Size>& table, Key Row::*column, Key key) {
  for (const Row& row : table) {
    if (row.*column == key) return &row;
  }
  return nullptr;
}

bool is_constant(const Expr& expr) {
  return !contains(expr, [](const Expr& node) { return node.op == Op::Variable; });
}

}  // namespace

bool is_reserved(std::string_view word) { return std::ranges::binary_search(reserved_words, word); }

const Infix* find_infix(std::string_view spelling) { return find_row(infixes, &Infix::spelling, spelling); }
const Infix* find_infix(Op op) { return find_row(infixes, &Infix::op, op); }

std::span<const Builtin> builtins() { return builtin_table; }
const Builtin* find_builtin(std::string_view name) { return find_row(builtin_table, &Builtin::name, name); }
const Builtin* find_builtin(Op op) { return find_row(builtin_table, &Builtin::op, op); }
bool takes_base(Op op) { return op >= Op::Ctz && op <= Op::IsPower; }

std::string_view keyword(Op op) {
  switch (op) {
    case Op::Forall: return "forall";
    case Op::Exists: return "exists";
    case Op::Count: return "count";
    case Op::Sum: return "sum";
    case Op::Win: return "win";
    case Op::Lose: return "lose";
    case Op::Grundy: return "grundy";
    case Op::Position: return "position";
    case Op::Legal: return "legal";
    default: return {};
  }
}

bool may_use_caret(const Expr& base, const Expr& exponent) {
  return is_constant(base) || (is_constant(exponent) && !(exponent.op == Op::Number && exponent.value == 1));
}

std::size_t height(const Expr& expr) {
  std::size_t below = 0;
  for (const ExprPtr& arg : expr.args) below = std::max(below, height(*arg));
  return below + 1;
}

}  // namespace gameproof::language
