// What may stand as an operand: literals, names, calls, brackets, `if`, and questions about games.
#include <fmt/core.h>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "language/game/expression_parser.hpp"

namespace gameproof::language {

Syntax ExpressionParser::operand() {
  const Token& token = tokens_.peek();
  if (token.kind == Token::Kind::Number) return leaf(Shape::Number);
  if (token.kind == Token::Kind::Name) return named();
  if (token.is("(")) return bracketed();
  if (token.is("[")) return list_term();
  if (token.is("-")) return prefixed(Op::Negate, Level::Unary);
  if (token.is("not")) return prefixed(Op::Not, Level::Not);
  if (token.is("true") || token.is("false")) return leaf(Shape::Truth);
  if (token.is("phi")) return leaf(Shape::Phi);
  if (token.is("if")) return conditional();
  if (const std::optional<Op> op = next_keyword(Form::Quantifier)) return quantifier(*op);
  if (token.is("floor")) return rounded(Op::FloorDivide);
  if (token.is("ceil")) return rounded(Op::CeilDivide);
  if (const std::optional<Op> op = next_keyword(Form::GameQuery)) return query(*op, {});
  if (token.is("{") && !tokens_.peek_second().is("move") && !tokens_.peek_second().starts_line) {
    tokens_.fail(token.span, "a set stands only after `in`", "write a list as `[1, 2]`");
  }
  if (token.is("+")) tokens_.fail(token.span, "this `+` has nothing on its left", "remove it");
  if (token.is("xor") && tokens_.peek_second().is("(")) return call(leaf(Shape::Name).name, {});
  if (token.is("xor")) {
    tokens_.fail(token.span, "`xor` stands between its operands", "write `a xor b`, or `xor(h)` for a list");
  }
  tokens_.unexpected("an expression", tokens_.previous().is(",") ? "remove the comma, or write one more item" : "");
}

Syntax ExpressionParser::leaf(Shape shape) {
  const Token& token = tokens_.take();
  // [100,200] is plainly a list, but [1,000] is not.
  const bool is_plain = is_among_members_ && token.grouping.find(",0") == std::string_view::npos;
  const std::string_view grouping = is_plain ? std::string_view() : token.grouping;
  return {.shape = shape, .span = token.span, .name = {token.text, token.span}, .grouping = grouping};
}

Syntax ExpressionParser::prefixed(Op op, Level level) {
  const Span start = tokens_.take().span;
  return operation(op, list_of(expression(level)), start);
}

Syntax ExpressionParser::named() {
  if (at_let()) return let();
  // A quantifier whose word is not reserved is one only before a variable.
  const Operator* binder = find_operator(Form::Quantifier, tokens_.peek().text);
  if (binder != nullptr && precedes_variable()) return quantifier(binder->op);
  if (tokens_.peek().is_name("for") && tokens_.peek_second().kind == Token::Kind::Name &&
      tokens_.peek_third().is("in")) {
    tokens_.fail(tokens_.peek().span, "`for` stands only after a term in square brackets",
                 "write `forall x in h: p` for a condition, or `[e for x in h]` for a list");
  }
  Syntax first = leaf(Shape::Name);
  if (tokens_.at("(")) return call(first.name, {});
  if (!tokens_.at(".")) return first;
  const Span dot = tokens_.take().span;
  if (const std::optional<Op> op = next_keyword(Form::GameQuery)) return query(*op, first.name);
  if (find_operator(Form::GameQuery, tokens_.peek().text) != nullptr && tokens_.peek_second().is("(")) {
    return call(tokens_.name("a question"), first.name);
  }
  if (first.name.text == builtin_qualifier) return call(tokens_.name("the name of a built-in"), first.name);
  if (tokens_.peek().starts_line) tokens_.fail(dot, "no full stop ends a declaration", "remove the `.`");
  const std::vector<std::string> questions = operator_names(Form::GameQuery);
  tokens_.fail(tokens_.peek().span, "only a question about a game can follow `.`",
               suggest(tokens_.peek().text, questions,
                       fmt::format("write one of `{}`; for a list, write `len({})` and the like",
                                   joined(questions, "`, `"), first.name.text)));
}

std::vector<Syntax> ExpressionParser::list(bool awaits_arrow) {
  const Override awaits(awaits_arrow_, awaits_arrow);
  const Override among_members(is_among_members_, false);
  std::vector<Syntax> items;
  do {
    items.push_back(heaps());
  } while (tokens_.accept(","));
  return items;
}

Span ExpressionParser::open_after(std::string_view name) {
  if (!tokens_.accept("(")) tokens_.unexpected("`(`", "write " + quote(fmt::format("{}(...)", name)));
  return tokens_.previous().span;
}

Syntax ExpressionParser::call(NameSyntax name, NameSyntax qualifier) {
  const Span opened = open_after(name.text);
  std::vector<Syntax> args = tokens_.at(")") ? std::vector<Syntax>() : list();
  // A misspelt `legal` is better reported by its name than by its arrow.
  if (tokens_.at("->") && !suggest(name.text, {"legal"}, "").empty()) {
    tokens_.fail(name.span, "unknown function " + quote(name.text), "did you mean `legal`?");
  }
  tokens_.close(")", opened);
  Syntax result = node(Shape::Call, Op::Call, std::move(args), qualifier.text.empty() ? name.span : qualifier.span);
  result.name = name;
  result.qualifier = qualifier;
  return result;
}

Syntax ExpressionParser::bracketed() {
  const Span opened = tokens_.take().span;
  std::vector<Syntax> items = list();
  tokens_.close(")", opened);
  if (items.size() > 1) return operation(Op::Tuple, std::move(items), opened);
  items[0].span = join(opened, tokens_.previous().span);
  return std::move(items[0]);
}

Syntax ExpressionParser::conditional() {
  const Span start = tokens_.take().span;
  std::vector<Syntax> args = list_of(expression());
  for (const std::string_view word : {"then", "else"}) {
    tokens_.expect(word, "write `if c then a else b`; for a condition without `else`, write `c implies p`");
    args.push_back(expression());
    if (tokens_.at("&")) refuse_if_with_heaps();
  }
  return operation(Op::If, std::move(args), start);
}

Syntax ExpressionParser::rounded(Op op) {
  const Span start = tokens_.take().span;
  const Span opened = open_after(tokens_.previous().text);
  std::vector<Syntax> args = list_of(expression());
  tokens_.close(")", opened);
  return node(Shape::Rounded, op, std::move(args), start);
}

std::optional<Op> ExpressionParser::next_keyword(Form form) const {
  const Operator* found = find_operator(form, tokens_.peek().text);
  return found != nullptr && tokens_.at(found->name) ? std::optional(found->op) : std::nullopt;
}

Syntax ExpressionParser::position(bool awaits_arrow) {
  const Span start = tokens_.peek().span;
  return operation(Op::Tuple, list(awaits_arrow), start);
}

Syntax ExpressionParser::query(Op op, NameSyntax game) {
  const Span word = tokens_.take().span;
  const Span opened = open_after(operator_of(op).name);
  std::vector<Syntax> args = list_of(position(op == Op::Legal));
  if (op == Op::Legal) {
    tokens_.expect("->", "write `legal(a, b -> c, d)`, with the position before and after the move");
    args.push_back(position(false));
  }
  tokens_.close(")", opened);
  Syntax result = node(Shape::Query, op, std::move(args), game.text.empty() ? word : game.span);
  result.qualifier = game;
  return result;
}

}  // namespace gameproof::language
