// Expressions as Lean terms, in the vocabulary of lean/Gameproof/Meaning.
//
// There are two styles, and each expression is the same to Lean in both, by definition. So a proof about the plain
// text is a proof of the readable statement, and Lean checks that the two agree.
//
//   a + b - c             Add(a, b, Negate(c)); sums, products, ⊻ and ++ group to the left, ∧ and ∨ to the right
//   ∀ x : Int, 0 ≤ x → where → body          without the range of a signed variable, or a `where` that is `true`
//   ∃ x : Int, 0 ≤ x ∧ where ∧ body          likewise
//   (game k).Win (a, b)   with the givens as parameters; heaps side by side are `(game k).sum.Win [a, b]`
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/module.hpp"
#include "lean/syntax/phrase.hpp"
#include "lean/syntax/words.hpp"

namespace gameproof::lean {

enum class Style : std::uint8_t {
  Readable,  // With the user's names.
  Plain,     // For proofs: slot 3 is `x3`, each abbreviation is written out, and `if` is `ite%`.
};

/// What a printer calls the games and defs.
struct Vocabulary {
  std::function<std::string(Declaration)> name_of;
  const Identifiers* taken = nullptr;  // No readable variable may hide these.
};

class TermPrinter {
 public:
  /// Says something of the position or heaps that a move leads to.
  using AtTarget = std::function<Phrase(const Phrase& target, const Expr& node)>;

  TermPrinter(const Module& module, Style style, Vocabulary vocabulary)
      : module_(module), style_(style), vocabulary_(std::move(vocabulary)) {}

  Style style() const { return style_; }
  /// Brings variables into scope from this slot on, and gives their names.
  Phrases bind(std::size_t first_slot, const std::vector<Variable>& variables);
  /// The first slots stand for these terms instead. Bound variables are then `y3`, so that they capture none of them.
  void assign(const std::vector<std::string>& terms);

  Phrase print(const Expr& expr);
  /// As the user wrote it, where that is the same to Lean by definition. Otherwise as print() does.
  Phrase print_as_written(const Expr& expr);
  /// The `if`s and `let`s of a move's target, around what `at_target` says of each position in it.
  Phrase print_target(GameId game, const Expr& target, const AtTarget& at_target);

  /// `∀ x y : Int, 0 ≤ x → 0 ≤ y → parts...`, or the same with `∃` and `∧`. The variables are in scope, as `names`.
  Phrase quantified(Op op, const std::vector<Variable>& variables, const Phrases& names, const Phrases& parts) const;
  Phrase conditional(const Phrase& condition, Phrases branches, Type type) const;

 private:
  struct Binding {
    std::string written;
    std::string text;
  };

  Phrases print_each(const Exprs& exprs);
  Phrase print_node(const Expr& expr);
  Phrase print_call(const Expr& expr);
  Phrase print_sum(const Expr& expr);
  Phrase print_infix(const Expr& expr, std::string_view symbol, Level level);
  Phrase print_extreme(const Expr& expr, std::string_view function);
  Phrase print_power(const Expr& expr);
  Phrase print_membership(const Expr& expr);
  Phrase print_let(const Expr& expr, const std::function<Phrase(const Expr&)>& print_body);
  Phrase print_quantifier(const Expr& expr);
  Phrase print_fold(const Expr& expr);
  Phrase print_query(const Expr& expr);
  Phrase print_branches(GameId game, const Expr& target, const AtTarget& at_target);
  /// `next_player` is put before the coordinates, where the written form lacks it.
  Phrase print_position(GameId game, const Expr& target, bool as_heaps, const Phrases& next_player);
  Phrases givens_of(const Head& head, const Exprs& args);
  Phrase variable_named(const std::string& name) const;
  Phrase outermost_named(std::string_view name) const;
  bool can_show_written(const Expr& expr) const;

  const Module& module_;
  Style style_;
  Vocabulary vocabulary_;
  std::vector<Binding> scope_;
  char letter_ = 'x';
  bool is_written_ = false;  // Then variables are known by name, and givens and the next player are implied.
  std::size_t depth_ = 1;    // The rank of line breaks. 0 is for those around a whole term.
};

/// `0 ≤ x` or `Naturals h`, for each that is not signed.
Phrases ranges(const std::vector<Variable>& variables, const Phrases& names);
/// `(a b : Int) (h : List Int)`, each after a space.
std::string binders(const std::vector<Variable>& variables, const Phrases& names);
/// `Int → List Int → Prop`.
std::string function_type(const std::vector<Variable>& variables, Type result);
/// `Int × List Int`.
std::string tuple_type(const std::vector<Variable>& variables);

}  // namespace gameproof::lean
