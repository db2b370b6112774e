// The parser of expressions, behind parse_expression() and parse_target(). Its errors throw Refusal.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "language/game/token_stream.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {

class ExpressionParser {
 public:
  explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

  Syntax expression(Level loosest = Level::Open);
  Syntax heaps();

 private:
  using Shape = Syntax::Shape;

  /// `x, y where c`, or `x in h where c`.
  struct Binding {
    std::vector<VariableSyntax> bound;
    std::optional<Syntax> list;
    Syntax where = {.shape = Shape::Truth, .name = {"true", {}}};
    bool has_where = false;
  };

  template <typename... Parts>
  static std::vector<Syntax> list_of(Parts... parts) {
    std::vector<Syntax> list;
    list.reserve(sizeof...(parts));
    (list.push_back(std::move(parts)), ...);
    return list;
  }

  // Infix operators, in expression_parser.cpp.
  [[noreturn]] void refuse_depth(Span span);
  [[noreturn]] void refuse_if_with_heaps();
  /// A node that reaches from `start` to the last token taken.
  Syntax node(Shape shape, Op op, std::vector<Syntax> args, Span start);
  Syntax operation(Op op, std::vector<Syntax> args, Span start);
  const Infix* next_infix();
  bool next_is(Op op);
  bool next_compares();
  Syntax continue_from(Syntax left, const Infix& infix);
  Syntax right_operand(const Infix& infix);
  Syntax chain(Syntax left);
  [[noreturn]] void refuse_chained_membership();
  Syntax membership(Syntax subject);
  void members(std::vector<Syntax>& args);

  // Names, calls and other operands, in parse_operands.cpp.
  Syntax operand();
  Syntax leaf(Shape shape);
  Syntax prefixed(Op op, Level level);
  Syntax named();
  /// Items between commas. Heaps are let through everywhere, since the resolver can say why they do not fit.
  std::vector<Syntax> list(bool awaits_arrow = false);
  Span open_after(std::string_view name);
  Syntax call(NameSyntax name, NameSyntax qualifier);
  Syntax bracketed();
  Syntax conditional();
  Syntax rounded(Op op);
  /// The operator of this form whose reserved word is next.
  std::optional<Op> next_keyword(Form form) const;
  Syntax position(bool awaits_arrow);
  Syntax query(Op op, NameSyntax game);

  // Quantifiers and `let`, in parse_binders.cpp.
  [[noreturn]] void refuse_let_in(Span in);
  /// In `[count for count in h]`, and in `sum` before `given k`, `scores k` or a rule, the second word is no variable.
  bool precedes_variable();
  Binding bind(bool precedes_body);
  Syntax bound_node(Op op, Binding binding, Syntax body, Span start);
  Syntax quantifier(Op op);
  /// `let` is a keyword only before a name, or before a reserved word that was plainly meant as one.
  bool at_let();
  Syntax let();
  Syntax let_value();

  // Square brackets, in parse_lists.cpp.
  Syntax indexed(Syntax subject);
  Syntax list_term();
  Syntax comprehension(Syntax body, Span opened);

  TokenStream& tokens_;
  std::size_t depth_ = 0;
  bool is_in_let_value_ = false;
  std::optional<Span> let_in_;  // The first `in` of that value that may be meant as in `let x = 1 in x`.
  bool is_among_members_ = false;
  bool awaits_arrow_ = false;  // Elsewhere a pasted `→` can only mean `implies`.
};

}  // namespace gameproof::language
