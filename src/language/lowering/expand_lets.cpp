// Removes `let` by capture-avoiding substitution: each use of the name becomes a copy of the value.
//
// So a value is worked out only where it is used, and the engines get the tree that they would get if the user had
// written the value out. A `let` has a slot in the written form but none in the core, so the slots above it move down.
#include <fmt/core.h>

#include <iterator>
#include <map>
#include <memory>

#include "core/limits.hpp"
#include "language/lowering/pass.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

/// A `let` that uses the one before it twice doubles the size, so a short text could otherwise fill the memory.
constexpr std::size_t most_copies_in_an_expression = 100'000;
constexpr std::size_t most_copies_in_a_file = 1'000'000;

/// Expands one expression of a declaration.
class Expansion {
 public:
  Expansion(Reporter& reporter, std::size_t& copies_in_file) : reporter_(reporter), copies_in_file_(copies_in_file) {}

  /// Holds the result to the limit on nesting, so that it is safe to recurse over.
  ExprPtr expand_whole(const ExprPtr& expr) {
    ExprPtr result = expand(expr);
    if (height(*result) <= limits::nesting_depth) return result;
    refuse(expr->span, fmt::format("this is nested deeper than the limit of {} levels", limits::nesting_depth));
  }

 private:
  /// The lowered value of a `let`.
  struct Value {
    ExprPtr expr;
    std::size_t first_own_slot = 0;  // From here on, its variables are those of its own quantifiers.
    std::size_t quantified = 0;      // As quantified_ was at the `let`.
  };

  ExprPtr expand(const ExprPtr& expr) {
    if (expr->op == Op::Let) return expand_let(expr);
    if (expr->op == Op::Variable && values_.contains(expr->index)) {
      const Value& value = values_.at(expr->index);
      return lowered_from(copy(*value.expr, value, expr->span), expr);
    }
    Expr node = *expr;
    if (has_slot(node)) node.index = lowered_slot(node.index);
    quantified_ += node.bound.size();
    for (ExprPtr& arg : node.args) arg = expand(arg);
    quantified_ -= node.bound.size();
    node.args = flattened(node.op, std::move(node.args));
    return lowered_from(std::move(node), expr);
  }

  ExprPtr expand_let(const ExprPtr& let) {
    Value value = {expand_whole(let->args[0]), lowered_slot(let->index), quantified_};
    values_.emplace(let->index, std::move(value));
    const ExprPtr body = expand(let->args[1]);
    values_.erase(let->index);
    return lowered_from(*body, let);
  }

  static bool has_slot(const Expr& node) { return node.op == Op::Variable || is_binder(node); }

  std::size_t lowered_slot(std::size_t slot) const {
    return slot - static_cast<std::size_t>(std::distance(values_.begin(), values_.lower_bound(slot)));
  }

  /// A part of `value` for the place of `use`. Its own variables move up past those that were bound since the `let`.
  Expr copy(const Expr& part, const Value& value, Span use) {
    count_copy(use);
    Expr node = part;
    node.written = ExprPtr(part.written);
    if (has_slot(node) && node.index >= value.first_own_slot) node.index += quantified_ - value.quantified;
    if (is_binder(node) && node.index + node.bound.size() > limits::variables) {
      refuse(use, fmt::format("more than the limit of {} variables are in scope here", limits::variables));
    }
    for (ExprPtr& arg : node.args) arg = std::make_shared<const Expr>(copy(*arg, value, use));
    return node;
  }

  void count_copy(Span use) {
    if (++copies_ > most_copies_in_an_expression) {
      refuse(use,
             fmt::format("this expression grows by more than the limit of {} terms", most_copies_in_an_expression));
    }
    if (++copies_in_file_ > most_copies_in_a_file) {
      refuse(use, fmt::format("the file grows by more than the limit of {} terms", most_copies_in_a_file));
    }
  }

  [[noreturn]] void refuse(Span span, const std::string& excess) {
    reporter_.fail(span, "with the value of each `let` written out, " + excess,
                   "turn a `let` into a `def`, which is not written out");
  }

  Reporter& reporter_;
  std::size_t& copies_in_file_;
  std::size_t copies_ = 0;
  std::map<std::size_t, Value> values_;  // Of the lets in scope, by their written slots.
  std::size_t quantified_ = 0;           // How many variables of quantifiers are in scope.
};

}  // namespace

void expand_lets(Module& module, Reporter& reporter) {
  std::size_t copies = 0;
  Rewriter rewriter(module, [&](const ExprPtr& root) {
    const bool has_let = contains(*root, [](const Expr& node) { return node.op == Op::Let; });
    if (!has_let || copies > most_copies_in_a_file) return root;
    try {
      return Expansion(reporter, copies).expand_whole(root);
    } catch (const Refusal&) {
      return root;
    }
  });
  for (const Declaration declaration : module.order) rewriter.apply(declaration);

  // A def's only call of itself may have stood in a value that nothing uses.
  for (DefinitionId id = 0; id < module.definitions.size(); ++id) {
    Definition& definition = module.definitions[id];
    const auto is_own_call = [&](const Expr& node) { return node.op == Op::Call && node.index == id; };
    if (definition.is_recursive) definition.is_recursive = contains(*definition.body, is_own_call);
  }
}

}  // namespace gameproof::language
