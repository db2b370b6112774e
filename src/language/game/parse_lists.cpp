// Square brackets: a list, one that is built with `for`, or a place in one.
#include "core/limited.hpp"
#include "language/game/expression_parser.hpp"

namespace gameproof::language {

Syntax ExpressionParser::indexed(Syntax subject) {
  const Span start = subject.span;
  const bool starts_line = tokens_.peek().starts_line;
  const Span opened = tokens_.take().span;
  std::vector<Syntax> args = list_of(std::move(subject));
  if (!tokens_.at(":") && !tokens_.at("]") && !tokens_.at("..")) args.push_back(expression());
  if (tokens_.at(":") || tokens_.at("..")) {
    tokens_.fail(tokens_.peek().span, "a list cannot be sliced",
                 "write `tail(h)`, `[h[i] for i where a <= i < b]`, or match its parts with `h == l ++ r`");
  }
  const bool is_list = args.size() == 1 || tokens_.at(",") || tokens_.peek().is_name("for");
  if (is_list || (starts_line && tokens_.at("]") && tokens_.peek_second().is("++"))) {
    tokens_.fail(opened, "after a term, `[` picks one member of it, as in `h[0]`",
                 "to start a list here, put `++`, a comma or `:` before it; to pass a list, write `f([1, 2])`");
  }
  tokens_.close("]", opened);
  return operation(Op::Index, std::move(args), start);
}

Syntax ExpressionParser::list_term() {
  const Override among_members(is_among_members_, true);
  const Span opened = tokens_.take().span;
  std::vector<Syntax> items;
  if (tokens_.accept("]")) return operation(Op::List, {}, opened);
  do {
    items.push_back(expression());
  } while (tokens_.accept(","));
  if (items.size() == 1 && tokens_.peek().is_name("for")) return comprehension(std::move(items[0]), opened);
  if (tokens_.at("..")) {
    tokens_.fail(tokens_.peek().span, "a range does not stand in square brackets",
                 "write `x in 1..9`, or `[i for i where i in 1..9]` for the list");
  }
  tokens_.close("]", opened);
  return operation(Op::List, std::move(items), opened);
}

Syntax ExpressionParser::comprehension(Syntax body, Span opened) {
  constexpr const char* usage = "write `[e for x in h where c]`, or `[e for i where i < n]`";
  tokens_.take();
  Binding binding = bind(false);
  const Span next = tokens_.peek().span;
  if (tokens_.at("if")) tokens_.fail(next, "a condition follows `where` here, not `if`", usage);
  if (binding.bound.size() > 1 || tokens_.peek().is_name("for")) {
    tokens_.fail(binding.bound.size() > 1 ? binding.bound[1].name.span : next, "a list is built with one variable",
                 usage);
  }
  if (binding.bound[0].is_list) tokens_.fail(binding.bound[0].name.span, "this variable must be an integer", usage);
  if (!binding.list && !binding.has_where) tokens_.unexpected("`in` or `where`", usage);
  tokens_.close("]", opened);
  return bound_node(Op::Collect, std::move(binding), std::move(body), opened);
}

}  // namespace gameproof::language
