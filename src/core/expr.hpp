// Typed, immutable expression trees. This is syntax only: each engine gives the operators their meaning by itself.
//
// A variable is known by its slot, the number of variables that were in scope when it was declared. A game's
// coordinates, or a def's or claim's variables, have the slots from 0; a move's parameters follow the coordinates;
// a quantifier's variables follow whatever is in scope around it. So an environment is a stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/integer.hpp"
#include "core/operators.hpp"

namespace gameproof {

struct Variable {
  std::string name;
  bool is_signed = false;  // `x: int` or `h: int list`; otherwise 0, 1, 2, ...
  bool is_list = false;

  Type type() const { return is_list ? Type::List : Type::Integer; }
};

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;
using Exprs = std::vector<ExprPtr>;

/// A copy of this is null. Nodes are rewritten by changing a copy, which is then no longer what the user wrote.
struct WrittenForm : ExprPtr {
  WrittenForm() = default;
  WrittenForm(const WrittenForm& /*other*/) : ExprPtr(nullptr) {}  // NOLINT(bugprone-copy-constructor-init)
  WrittenForm(WrittenForm&&) = default;
  WrittenForm& operator=(WrittenForm other) { return *this = static_cast<ExprPtr&&>(other); }
  WrittenForm& operator=(ExprPtr written) {
    swap(written);
    return *this;
  }
};

struct Expr {
  Op op = Op::Number;
  Type type = Type::Integer;
  Exprs args;
  Integer value;  // Never a list.
  std::size_t index = 0;
  std::string name;
  std::vector<Variable> bound;
  Span span;
  WrittenForm written;  // What the user wrote, where lowering changed it. Only for printing.
};

ExprPtr make_number(Integer value, Span span = {});
ExprPtr make_truth(bool value, Span span = {});
ExprPtr make_variable(std::size_t slot, std::string name, Span span = {});
/// The same, of the variable's own type.
ExprPtr make_reference(std::size_t slot, const Variable& variable, Span span = {});
/// A Number, or a List of them.
ExprPtr make_literal(const Integer& value, Span span = {});
/// The variables of a declaration, from slot 0.
Exprs make_variables(const std::vector<Variable>& variables);
ExprPtr make_call(std::size_t definition, Type type, Exprs args, Span span = {});
/// Any operator that needs only its arguments. Add, Multiply, Xor, Concat, And and Or also take one, or none.
ExprPtr make(Op op, Exprs args, Span span = {});
ExprPtr make_quantifier(Op op, std::size_t first_slot, std::vector<Variable> bound, ExprPtr where, ExprPtr body,
                        Span span = {});
/// `where` and `body` have the member in scope, at `slot`. The list does not: it is moved into that scope here.
ExprPtr make_fold(Op op, std::size_t slot, std::string member, const ExprPtr& list, ExprPtr where, ExprPtr body,
                  Span span = {});
/// The list of a fold, in the scope around the fold.
ExprPtr list_of_fold(const Expr& fold);
ExprPtr make_let(std::size_t slot, Variable name, ExprPtr value, ExprPtr body, Span span = {});
ExprPtr make_game_query(Op op, std::size_t game, Exprs args, Span span = {});

bool is_true(const Expr& expr);
bool is_false(const Expr& expr);
/// Whether it is the variable in this slot.
bool is_slot(const Expr& expr, std::size_t slot);
/// The same tree, apart from spans and the names of variables.
bool same(const Expr& a, const Expr& b);
/// The parts of nested Ands, left to right; none for `true`.
Exprs conjuncts(const ExprPtr& expr);

/// Moves `expr` from a scope of values.size() variables into one of `new_scope` variables: slot i becomes values[i].
ExprPtr substitute(const ExprPtr& expr, const Exprs& values, std::size_t new_scope);

/// The same expression in a scope that has `extra` more variables after the `scope` that it had.
ExprPtr deepen(const ExprPtr& expr, std::size_t scope, std::size_t extra);
/// A copy of the node with other arguments.
ExprPtr with_arguments(const Expr& node, Exprs args);

/// Whether `test` holds at any node, the root first.
template <typename Test>
bool contains(const Expr& expr, const Test& test) {
  if (test(expr)) return true;
  for (const ExprPtr& arg : expr.args) {
    if (contains(*arg, test)) return true;
  }
  return false;
}

template <typename Visit>
void for_each_node(const Expr& expr, const Visit& visit) {
  visit(expr);
  for (const ExprPtr& arg : expr.args) for_each_node(*arg, visit);
}

bool mentions_slot(const Expr& expr, std::size_t slot);
/// Whether a list stands anywhere in it. What it calls is not looked at.
bool mentions_list(const Expr& expr);

}  // namespace gameproof
