// Precedence climbing. A run of one associative operator is one node, so that only true nesting costs depth.
#include "language/game/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "language/game/parser.hpp"

namespace gameproof::language {
namespace {

/// One level of core takes at most two here. The exact limit is applied to the core tree.
constexpr std::size_t deepest_syntax = 2 * limits::nesting_depth + 2;
/// The middle of a chain stands twice in core, so each one inside another doubles the work of every engine.
constexpr std::uint8_t deepest_sharing = 6;

}  // namespace

Syntax ExpressionParser::expression(Level loosest) {
  if (++depth_ > deepest_syntax) refuse_depth(tokens_.peek().span);
  Syntax left = operand();
  while (tokens_.at("[")) left = indexed(std::move(left));
  for (const Infix* infix = next_infix(); infix != nullptr && infix->level >= loosest; infix = next_infix()) {
    left = continue_from(std::move(left), *infix);
  }
  --depth_;
  return left;
}

Syntax ExpressionParser::heaps() {
  Syntax first = expression();
  if (!tokens_.at("&")) return first;
  const Span start = first.span;
  std::vector<Syntax> parts = list_of(std::move(first));
  while (tokens_.accept("&")) {
    if (tokens_.at("if")) refuse_if_with_heaps();
    parts.push_back(expression());
  }
  return operation(Op::Heaps, std::move(parts), start);
}

void ExpressionParser::refuse_depth(Span span) {
  tokens_.reporter().too_deep(span);
  throw Refusal();
}

void ExpressionParser::refuse_if_with_heaps() {
  tokens_.fail(tokens_.peek().span, "where `if` meets `&`, brackets must show which is inside the other",
               "write `if c then (a & b) else (d & e)`, or `(if c then a else b) & d`");
}

Syntax ExpressionParser::node(Shape shape, Op op, std::vector<Syntax> args, Span start) {
  Syntax result{.shape = shape, .op = op, .span = join(start, tokens_.previous().span), .args = std::move(args)};
  for (std::size_t i = 0; i < result.args.size(); ++i) {
    const bool is_middle = shape == Shape::Chain && i > 0 && i + 1 < result.args.size();
    result.height = std::max(result.height, result.args[i].height + 1);
    result.sharing = std::max(result.sharing, static_cast<std::uint8_t>(result.args[i].sharing + (is_middle ? 1 : 0)));
  }
  if (result.height > deepest_syntax) refuse_depth(start);
  if (result.sharing > deepest_sharing) {
    tokens_.fail(start, fmt::format("chained comparisons are nested deeper than the limit of {}", deepest_sharing),
                 "move the middle term into a `def`");
  }
  return result;
}

Syntax ExpressionParser::operation(Op op, std::vector<Syntax> args, Span start) {
  return node(Shape::Operator, op, std::move(args), start);
}

const Infix* ExpressionParser::next_infix() {
  const Token& token = tokens_.peek();
  if (token.kind != Token::Kind::Word) return nullptr;
  if (token.is("not") && tokens_.peek_second().is("in")) return find_infix(Op::InSet);
  if (token.written == "→" && !awaits_arrow_) return find_infix(Op::Implies);
  return find_infix(token.text);
}

bool ExpressionParser::next_is(Op op) {
  const Infix* infix = next_infix();
  return infix != nullptr && infix->op == op;
}

bool ExpressionParser::next_compares() {
  const Infix* infix = next_infix();
  return infix != nullptr && infix->level == Level::Comparison;
}

Syntax ExpressionParser::continue_from(Syntax left, const Infix& infix) {
  if (infix.op == Op::InSet) return membership(std::move(left));
  if (infix.level == Level::Comparison) return chain(std::move(left));
  const Span start = left.span;
  std::vector<Syntax> args = list_of(std::move(left));
  // A run of one of these is a single node. The members of a set never come here.
  const bool is_associative = operator_of(infix.op).most_arguments == any_number;
  do {
    args.push_back(right_operand(infix));
  } while (is_associative && next_is(infix.op));
  if (infix.op == Op::Iff && next_is(Op::Iff)) {
    tokens_.fail(tokens_.peek().span, "`iff` does not chain", "write `(a iff b) and (b iff c)`, or add brackets");
  }
  return node(infix.op == Op::FloorDivide ? Shape::Quotient : Shape::Operator, infix.op, std::move(args), start);
}

Syntax ExpressionParser::right_operand(const Infix& infix) {
  const bool subtracts = tokens_.at("-");
  const Span sign = tokens_.take().span;
  const bool groups_right = infix.op == Op::Implies || infix.op == Op::Power;
  Syntax right = expression(groups_right ? infix.level : tighter(infix.level));
  return subtracts ? operation(Op::Negate, list_of(std::move(right)), sign) : std::move(right);
}

Syntax ExpressionParser::chain(Syntax left) {
  const Span start = left.span;
  std::vector<Syntax> args = list_of(std::move(left));
  std::vector<Op> links;
  while (next_compares()) {
    if (next_is(Op::InSet)) refuse_chained_membership();
    links.push_back(next_infix()->op);
    tokens_.take();
    args.push_back(expression(Level::Concat));
  }
  Syntax result = node(Shape::Chain, Op::And, std::move(args), start);
  result.links = std::move(links);
  return result;
}

void ExpressionParser::refuse_chained_membership() {
  if (let_in_) refuse_let_in(*let_in_);
  if (is_in_let_value_ && tokens_.at("in")) refuse_let_in(tokens_.peek().span);
  tokens_.fail(tokens_.peek().span, "`in` does not chain with comparisons", "join the two conditions with `and`");
}

Syntax ExpressionParser::membership(Syntax subject) {
  const Span start = subject.span;
  const bool is_negated = tokens_.accept("not");
  const Span in = tokens_.take().span;
  std::vector<Syntax> args = list_of(std::move(subject));
  Op op = tokens_.at("{") ? Op::InSet : Op::InList;
  if (op == Op::InSet) {
    members(args);
  } else {
    args.push_back(expression(Level::Concat));
    if (tokens_.accept("..")) {
      op = Op::InRange;
      args.push_back(expression(Level::Concat));
    } else if (is_in_let_value_ && !is_negated && !let_in_) {
      let_in_ = in;
    }
  }
  if (next_compares()) refuse_chained_membership();
  Syntax result = operation(op, std::move(args), start);
  return is_negated ? operation(Op::Not, list_of(std::move(result)), start) : std::move(result);
}

void ExpressionParser::members(std::vector<Syntax>& args) {
  const Span opened = tokens_.take().span;
  if (tokens_.accept("}")) {
    tokens_.fail(join(opened, tokens_.previous().span), "this set is empty", "list its members, or write `false`");
  }
  do {
    args.push_back(expression());
  } while (tokens_.accept(","));
  tokens_.close("}", opened);
}

Syntax parse_expression(TokenStream& tokens) { return ExpressionParser(tokens).expression(); }
Syntax parse_target(TokenStream& tokens) { return ExpressionParser(tokens).heaps(); }

}  // namespace gameproof::language
