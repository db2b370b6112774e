// PDDL terms and formulas to core expressions. Everything here throws Refusal.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr.hpp"
#include "language/pddl/linear_form.hpp"
#include "language/pddl/s_expression.hpp"

namespace gameproof::language::pddl {

/// As near to `word` as the .game language allows.
std::string legal_name(std::string_view word, std::string_view fallback);

/// A sum in which each variable stands once. Other terms are never merged or dropped, since they may be undefined.
class Sum {
 public:
  void add(const ExprPtr& term, const Integer& factor);
  ExprPtr expression(Span span) const;

 private:
  LinearForm form_;  // Its unknowns are places in terms_.
  Exprs terms_;      // In the order in which they were written.
  std::map<std::size_t, std::size_t> place_of_slot_;
};

class Formulas {
 public:
  explicit Formulas(Reporter& reporter) : reporter_(reporter) {}

  /// The words of `list` from `first` on, without any `- int` among them.
  std::vector<const Node*> declared_words(const Node& list, std::size_t first) const;
  /// Brings variables into scope, as any integers, under legal names that hide no others.
  std::vector<Variable> bind(const std::vector<const Node*>& words);
  void keep_variables(std::size_t count);
  /// Reports a word that is the name of a variable in scope.
  void require_new(const Node& word) const;

  ExprPtr variable(const Node& node) const;
  ExprPtr term(const Node& node);
  ExprPtr formula(const Node& node);
  /// Adds `factor` times the term.
  void add_term(const Node& node, const Integer& factor, Sum& sum);
  /// Refuses a list that does not have `count` items after its keyword.
  void require_operands(const Node& node, std::size_t count, std::string_view usage) const;

 private:
  struct Binding {
    std::string_view word;
    std::string name;
  };

  ExprPtr word_term(const Node& node) const;
  void add_operation(std::string_view sign, const std::vector<const Node*>& operands, Span span, const Integer& factor,
                     Sum& sum);
  void add_product(const std::vector<const Node*>& operands, Span span, Integer factor, Sum& sum);
  void add_infix(const Node& node, const Integer& factor, Sum& sum);
  ExprPtr connective(const Node& node, Op op);
  ExprPtr quantifier(const Node& node, Op op);

  Reporter& reporter_;
  std::vector<Binding> bindings_;  // By slot.
};

}  // namespace gameproof::language::pddl
