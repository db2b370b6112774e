// The words and operators of the language, which the readers and the printer share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/expr.hpp"

namespace gameproof::language {

bool is_reserved(std::string_view word);

/// How tightly an operator binds, loosest first. Open forms are `if` and the quantifiers.
enum class Level : std::uint8_t { Open, Iff, Implies, Or, And, Not, Comparison, Xor, Sum, Product, Unary, Power, Atom };
inline Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

struct Infix {
  std::string_view spelling;
  Op op;
  Level level;
};
/// Null if there is none. `-` gives Add, `/` FloorDivide and `in` InSet.
const Infix* find_infix(std::string_view spelling);
const Infix* find_infix(Op op);

struct Builtin {
  std::string_view name;
  Op op;
  Type type;
  std::size_t least_arguments;
  std::size_t most_arguments;
  std::string_view usage;
};
std::span<const Builtin> builtins();
const Builtin* find_builtin(std::string_view name);
const Builtin* find_builtin(Op op);
/// Whether the last argument is a base.
bool takes_base(Op op);
/// `builtin.gcd(a, b)` is the built-in, even after a def has replaced it.
inline constexpr std::string_view builtin_qualifier = "builtin";

/// The word for a quantifier or a question about a game.
std::string_view keyword(Op op);

/// `a ^ b` could be meant as xor, so the language takes it only where that is implausible.
bool may_use_caret(const Expr& base, const Expr& exponent);
/// A leaf has height 1.
std::size_t height(const Expr& expr);

}  // namespace gameproof::language
