// The forms that bring a variable into scope: quantifiers over a range or a list, and `let`.
#include <fmt/core.h>

#include "core/limited.hpp"
#include "language/game/expression_parser.hpp"

namespace gameproof::language {
namespace {

constexpr std::string_view let_usage = "write `let name = value: body`";

}  // namespace

void ExpressionParser::refuse_let_in(Span in) {
  tokens_.fail(in, "`:` stands between the value of a `let` and its body, not `in`",
               std::string(let_usage) + "; `in` asks about a set, a range or a list");
}

bool ExpressionParser::precedes_variable() {
  const Token& next = tokens_.peek_second();
  if (next.kind != Token::Kind::Name || tokens_.is_unreserved_rule_after(1)) return false;
  if (next.is_name("scores")) {
    const Token& after = tokens_.peek_third();
    return after.is(",") || after.is(":") || after.is("where") || after.is("in") || after.is("=");
  }
  const bool may_be_keyword =
      next.is_name("for") || next.is_name("given") || next.is_name("using") || next.is_name("strategy");
  return !may_be_keyword || tokens_.peek_third().kind != Token::Kind::Name;
}

ExpressionParser::Binding ExpressionParser::bind(bool precedes_body) {
  Binding binding;
  if (tokens_.peek_second().is("in")) {
    const NameSyntax member = tokens_.name("a variable");
    tokens_.note_value(member.text, false);
    binding.bound = {{.name = member, .is_signed = true}};
    const Span in = tokens_.take().span;
    if (!tokens_.at("{")) binding.list = expression(Level::Concat);
    if (!binding.list || tokens_.at("..")) tokens_.refuse_range(in, member.text);
    if (tokens_.at(",")) {
      tokens_.fail(tokens_.peek().span, "one variable takes the members of one list",
                   "nest them, as in `forall x in h: forall y in h: p`, or go by places, as in `h[i]` and `d[i]`");
    }
  } else {
    binding.bound = tokens_.variables(precedes_body);
  }
  binding.has_where = tokens_.accept("where");
  if (binding.has_where) binding.where = expression();
  return binding;
}

Syntax ExpressionParser::bound_node(Op op, Binding binding, Syntax body, Span start) {
  std::vector<Syntax> args = list_of(std::move(binding.where), std::move(body));
  if (binding.list) {
    args.push_back(std::move(*binding.list));
    op = find_operator(Form::Fold, operator_of(op).name)->op;
  }
  Syntax result = node(binding.list ? Shape::Fold : Shape::Quantifier, op, std::move(args), start);
  result.bound = std::move(binding.bound);
  return result;
}

Syntax ExpressionParser::quantifier(Op op) {
  const Span start = tokens_.take().span;
  Binding binding = bind(true);
  tokens_.expect(
      ":", fmt::format("write `{} x {}where condition: body`", operator_of(op).name, binding.list ? "in h " : ""));
  Syntax body = expression();
  return bound_node(op, std::move(binding), std::move(body), start);
}

bool ExpressionParser::at_let() {
  if (!tokens_.peek().is_name(operator_of(Op::Let).name)) return false;
  const Token& next = tokens_.peek_second();
  if (next.kind == Token::Kind::Name) return precedes_variable();
  return find_operator(Form::GameQuery, next.text) != nullptr || next.is("floor") || next.is("ceil") || next.is("phi");
}

Syntax ExpressionParser::let() {
  const Span start = tokens_.take().span;
  const NameSyntax name = tokens_.name("a variable");
  tokens_.note_value(name.text, false);
  tokens_.expect("=", tokens_.at("(") ? "a `let` names a value; declare a function above, with `def`" : let_usage);
  std::vector<Syntax> args = list_of(let_value());
  tokens_.expect(":", tokens_.at(",") ? "give each name its own `let`: `let a = 1: let b = 2: body`" : let_usage);
  args.push_back(heaps());
  Syntax result = operation(Op::Let, std::move(args), start);
  result.bound = {{name}};
  return result;
}

Syntax ExpressionParser::let_value() {
  const Override in_value(is_in_let_value_, true);
  const Override in(let_in_, std::optional<Span>());
  Syntax value = expression();
  if (let_in_ && !tokens_.at(":")) refuse_let_in(*let_in_);
  return value;
}

}  // namespace gameproof::language
