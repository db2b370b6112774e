// Reserved words and precedence, which the readers and the printer share. Names and types are in core/operators.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::language {

bool is_reserved(std::string_view word);

/// How tightly an operator binds, loosest first. Open forms are `if`, `let` and the quantifiers.
enum class Level : std::uint8_t {
  Open,
  Iff,
  Implies,
  Or,
  And,
  Not,
  Comparison,
  Concat,
  Xor,
  Sum,
  Product,
  Unary,
  Power,
  Atom
};
inline Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

struct Infix {
  std::string_view spelling;
  Op op;
  Level level;
};
/// Null if there is none. `-` gives Add, `/` FloorDivide and `in` InSet.
const Infix* find_infix(std::string_view spelling);
const Infix* find_infix(Op op);

/// Null if no operator of that form has the name.
const Operator* find_operator(Form form, std::string_view name);
std::vector<std::string> operator_names(Form form);
inline const Operator* find_builtin(std::string_view name) { return find_operator(Form::Builtin, name); }
/// A built-in or a query. A def may take the name of either, unless that is reserved.
const Operator* find_function(std::string_view name);
/// `builtin.gcd(a, b)` is the built-in, even after a def has replaced it.
inline constexpr std::string_view builtin_qualifier = "builtin";

/// `a ^ b` could be meant as xor, so the language takes it only where that is implausible.
bool may_use_caret(const Expr& base, const Expr& exponent);
/// Whether `expr` binds variables, from the slot `index` on.
inline bool is_binder(const Expr& expr) { return !expr.bound.empty(); }
/// The arguments for `op`, so that no And holds an And, nor an Or an Or. The order of the guards stays the same.
Exprs flattened(Op op, Exprs args);
/// "an integer", "a truth value" or "a list".
std::string_view describe(Type type);
/// A leaf has height 1.
std::size_t height(const Expr& expr);

/// Of variables, moves or declarations.
template <typename Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Items::value_type::name);
  return names;
}

}  // namespace gameproof::language
