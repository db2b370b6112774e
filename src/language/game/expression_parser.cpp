// Precedence climbing. A run of one associative operator is one node, so that only true nesting costs depth.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/limited.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "language/game/parser.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

using Shape = Syntax::Shape;

/// One level of core takes at most two here. The exact limit is applied to the core tree.
constexpr std::size_t deepest_syntax = 2 * limits::nesting_depth + 2;
/// The middle of a chain stands twice in core, so each one inside another doubles the work of every engine.
constexpr std::uint8_t deepest_sharing = 6;

constexpr std::string_view let_usage = "write `let name = value: body`";

template <typename... Parts>
std::vector<Syntax> list_of(Parts... parts) {
  std::vector<Syntax> list;
  list.reserve(sizeof...(parts));
  (list.push_back(std::move(parts)), ...);
  return list;
}

class ExpressionParser {
 public:
  explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

  Syntax expression(Level loosest = Level::Open) {
    if (++depth_ > deepest_syntax) refuse_depth(tokens_.peek().span);
    Syntax left = operand();
    while (tokens_.at("[")) left = indexed(std::move(left));
    for (const Infix* infix = next_infix(); infix != nullptr && infix->level >= loosest; infix = next_infix()) {
      left = continue_from(std::move(left), *infix);
    }
    --depth_;
    return left;
  }

  Syntax heaps() {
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

 private:
  [[noreturn]] void refuse_depth(Span span) {
    tokens_.reporter().too_deep(span);
    throw Refusal();
  }

  [[noreturn]] void refuse_if_with_heaps() {
    tokens_.fail(tokens_.peek().span, "where `if` meets `&`, brackets must show which is inside the other",
                 "write `if c then (a & b) else (d & e)`, or `(if c then a else b) & d`");
  }

  /// A node that reaches from `start` to the last token taken.
  Syntax node(Shape shape, Op op, std::vector<Syntax> args, Span start) {
    Syntax result{.shape = shape, .op = op, .span = join(start, tokens_.previous().span), .args = std::move(args)};
    for (std::size_t i = 0; i < result.args.size(); ++i) {
      const bool is_middle = shape == Shape::Chain && i > 0 && i + 1 < result.args.size();
      result.height = std::max(result.height, result.args[i].height + 1);
      result.sharing =
          std::max(result.sharing, static_cast<std::uint8_t>(result.args[i].sharing + (is_middle ? 1 : 0)));
    }
    if (result.height > deepest_syntax) refuse_depth(start);
    if (result.sharing > deepest_sharing) {
      tokens_.fail(start, fmt::format("chained comparisons are nested deeper than the limit of {}", deepest_sharing),
                   "move the middle term into a `def`");
    }
    return result;
  }

  Syntax operation(Op op, std::vector<Syntax> args, Span start) {
    return node(Shape::Operator, op, std::move(args), start);
  }

  const Infix* next_infix() {
    const Token& token = tokens_.peek();
    if (token.kind != Token::Kind::Word) return nullptr;
    if (token.is("not") && tokens_.peek_second().is("in")) return find_infix(Op::InSet);
    if (token.written == "→" && !awaits_arrow_) return find_infix(Op::Implies);
    return find_infix(token.text);
  }

  bool next_is(Op op) {
    const Infix* infix = next_infix();
    return infix != nullptr && infix->op == op;
  }

  bool next_compares() {
    const Infix* infix = next_infix();
    return infix != nullptr && infix->level == Level::Comparison;
  }

  Syntax continue_from(Syntax left, const Infix& infix) {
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

  Syntax right_operand(const Infix& infix) {
    const bool subtracts = tokens_.at("-");
    const Span sign = tokens_.take().span;
    const bool groups_right = infix.op == Op::Implies || infix.op == Op::Power;
    Syntax right = expression(groups_right ? infix.level : tighter(infix.level));
    return subtracts ? operation(Op::Negate, list_of(std::move(right)), sign) : std::move(right);
  }

  Syntax chain(Syntax left) {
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

  [[noreturn]] void refuse_chained_membership() {
    if (let_in_) refuse_let_in(*let_in_);
    if (is_in_let_value_ && tokens_.at("in")) refuse_let_in(tokens_.peek().span);
    tokens_.fail(tokens_.peek().span, "`in` does not chain with comparisons", "join the two conditions with `and`");
  }

  [[noreturn]] void refuse_let_in(Span in) {
    tokens_.fail(in, "`:` stands between the value of a `let` and its body, not `in`",
                 std::string(let_usage) + "; `in` asks about a set, a range or a list");
  }

  Syntax membership(Syntax subject) {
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

  void members(std::vector<Syntax>& args) {
    const Span opened = tokens_.take().span;
    if (tokens_.accept("}")) {
      tokens_.fail(join(opened, tokens_.previous().span), "this set is empty", "list its members, or write `false`");
    }
    do {
      args.push_back(expression());
    } while (tokens_.accept(","));
    tokens_.close("}", opened);
  }

  Syntax operand() {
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
    if (token.is("+")) tokens_.fail(token.span, "this `+` has nothing on its left", "remove it");
    if (token.is("xor") && tokens_.peek_second().is("(")) return call(leaf(Shape::Name).name, {});
    if (token.is("xor")) {
      tokens_.fail(token.span, "`xor` stands between its operands", "write `a xor b`, or `xor(h)` for a list");
    }
    tokens_.unexpected("an expression", tokens_.previous().is(",") ? "remove the comma, or write one more item" : "");
  }

  Syntax leaf(Shape shape) {
    const Token& token = tokens_.take();
    // [100,200] is plainly a list, but [1,000] is not.
    const bool is_plain = is_among_members_ && token.grouping.find(",0") == std::string_view::npos;
    const std::string_view grouping = is_plain ? std::string_view() : token.grouping;
    return {.shape = shape, .span = token.span, .name = {token.text, token.span}, .grouping = grouping};
  }

  Syntax prefixed(Op op, Level level) {
    const Span start = tokens_.take().span;
    return operation(op, list_of(expression(level)), start);
  }

  Syntax named() {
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
    if (first.name.text == builtin_qualifier) return call(tokens_.name("the name of a built-in"), first.name);
    if (tokens_.peek().starts_line) tokens_.fail(dot, "no full stop ends a declaration", "remove the `.`");
    const std::vector<std::string> questions = operator_names(Form::GameQuery);
    tokens_.fail(tokens_.peek().span, "only a question about a game can follow `.`",
                 suggest(tokens_.peek().text, questions,
                         fmt::format("write one of `{}`; for a list, write `len({})` and the like",
                                     joined(questions, "`, `"), first.name.text)));
  }

  /// In `[count for count in h]`, and in `sum` before the line `given k`, the second word is no variable.
  bool precedes_variable() {
    const Token& next = tokens_.peek_second();
    if (next.kind != Token::Kind::Name) return false;
    return !(next.is_name("for") || next.is_name("given")) || tokens_.peek_third().kind != Token::Kind::Name;
  }

  Syntax indexed(Syntax subject) {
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

  Syntax list_term() {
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

  Syntax comprehension(Syntax body, Span opened) {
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

  /// Items between commas. Heaps are let through everywhere, since the resolver can say why they do not fit.
  std::vector<Syntax> list(bool awaits_arrow = false) {
    const Override awaits(awaits_arrow_, awaits_arrow);
    const Override among_members(is_among_members_, false);
    std::vector<Syntax> items;
    do {
      items.push_back(heaps());
    } while (tokens_.accept(","));
    return items;
  }

  Span open_after(std::string_view name) {
    if (!tokens_.accept("(")) tokens_.unexpected("`(`", "write " + quote(fmt::format("{}(...)", name)));
    return tokens_.previous().span;
  }

  Syntax call(NameSyntax name, NameSyntax qualifier) {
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

  Syntax bracketed() {
    const Span opened = tokens_.take().span;
    std::vector<Syntax> items = list();
    tokens_.close(")", opened);
    if (items.size() > 1) return operation(Op::Tuple, std::move(items), opened);
    items[0].span = join(opened, tokens_.previous().span);
    return std::move(items[0]);
  }

  Syntax conditional() {
    const Span start = tokens_.take().span;
    std::vector<Syntax> args = list_of(expression());
    for (const std::string_view word : {"then", "else"}) {
      tokens_.expect(word, "write `if c then a else b`; for a condition without `else`, write `c implies p`");
      args.push_back(expression());
      if (tokens_.at("&")) refuse_if_with_heaps();
    }
    return operation(Op::If, std::move(args), start);
  }

  /// `x, y where c`, or `x in h where c`.
  struct Binding {
    std::vector<VariableSyntax> bound;
    std::optional<Syntax> list;
    Syntax where = {.shape = Shape::Truth, .name = {"true", {}}};
    bool has_where = false;
  };

  Binding bind(bool precedes_body) {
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

  Syntax bound_node(Op op, Binding binding, Syntax body, Span start) {
    std::vector<Syntax> args = list_of(std::move(binding.where), std::move(body));
    if (binding.list) {
      args.push_back(std::move(*binding.list));
      op = find_operator(Form::Fold, operator_of(op).name)->op;
    }
    Syntax result = node(binding.list ? Shape::Fold : Shape::Quantifier, op, std::move(args), start);
    result.bound = std::move(binding.bound);
    return result;
  }

  Syntax quantifier(Op op) {
    const Span start = tokens_.take().span;
    Binding binding = bind(true);
    tokens_.expect(
        ":", fmt::format("write `{} x {}where condition: body`", operator_of(op).name, binding.list ? "in h " : ""));
    Syntax body = expression();
    return bound_node(op, std::move(binding), std::move(body), start);
  }

  /// `let` is a keyword only before a name, or before a reserved word that was plainly meant as one.
  bool at_let() {
    if (!tokens_.peek().is_name(operator_of(Op::Let).name)) return false;
    const Token& next = tokens_.peek_second();
    return precedes_variable() || find_operator(Form::GameQuery, next.text) != nullptr || next.is("floor") ||
           next.is("ceil") || next.is("phi");
  }

  Syntax let() {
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

  Syntax let_value() {
    const Override in_value(is_in_let_value_, true);
    const Override in(let_in_, std::optional<Span>());
    Syntax value = expression();
    if (let_in_ && !tokens_.at(":")) refuse_let_in(*let_in_);
    return value;
  }

  Syntax rounded(Op op) {
    const Span start = tokens_.take().span;
    const Span opened = open_after(tokens_.previous().text);
    std::vector<Syntax> args = list_of(expression());
    tokens_.close(")", opened);
    return node(Shape::Rounded, op, std::move(args), start);
  }

  /// The operator of this form whose reserved word is next.
  std::optional<Op> next_keyword(Form form) const {
    const Operator* found = find_operator(form, tokens_.peek().text);
    return found != nullptr && tokens_.at(found->name) ? std::optional(found->op) : std::nullopt;
  }

  Syntax position(bool awaits_arrow) {
    const Span start = tokens_.peek().span;
    return operation(Op::Tuple, list(awaits_arrow), start);
  }

  Syntax query(Op op, NameSyntax game) {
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

  TokenStream& tokens_;
  std::size_t depth_ = 0;
  bool is_in_let_value_ = false;
  std::optional<Span> let_in_;  // The first `in` of that value that may be meant as in `let x = 1 in x`.
  bool is_among_members_ = false;
  bool awaits_arrow_ = false;  // Elsewhere a pasted `→` can only mean `implies`.
};

}  // namespace

Syntax parse_expression(TokenStream& tokens) { return ExpressionParser(tokens).expression(); }
Syntax parse_target(TokenStream& tokens) { return ExpressionParser(tokens).heaps(); }

}  // namespace gameproof::language
