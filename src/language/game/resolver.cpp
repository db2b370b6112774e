// Literals, operators, quantifiers and `let`.
#include "language/game/resolver.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "language/game/token_stream.hpp"

namespace gameproof::language {
namespace {

using Shape = Syntax::Shape;

std::string type_mend(const Expr& found, Type wanted) {
  if (found.type == Type::List) {
    return wanted == Type::Truth
               ? "ask something about it, as in `len(h) >= 1` or `forall x in h: p`"
               : "write `h[i]`, `len(h)` or `sum(h)` for a number, or `[e for x in h]` to work on each member";
  }
  if (wanted == Type::Truth) return "compare it with something, as in `n % 2 == 1`";
  if (wanted == Type::Integer) return "to count it as 1 or 0, write `(if p then 1 else 0)`";
  if (found.type == Type::Truth) return "write a list, such as `[a, b]` or `[x for x in h where c]`";
  if (found.op != Op::Variable) return "write `[n]` for a list of one member";
  return fmt::format("declare it as `{0}: list`, or write `[{0}]` for a list of one member", found.name);
}

}  // namespace

ExprPtr Resolver::refuse(Span span, std::string cause, std::string mend) {
  reporter_.error(span, std::move(cause), std::move(mend));
  return nullptr;
}

/// For a list of the wrong length: reports a number such as 1,000 in it, if there is one.
bool Resolver::refuse_grouping(const Syntax& syntax) {
  for (const Syntax& item : syntax.args) {
    const Syntax* last = &item;
    while (!last->args.empty() && last->shape != Shape::Call && last->shape != Shape::Query) last = &last->args.back();
    if (last->grouping.empty()) continue;
    report_grouping(reporter_, last->span, last->grouping, Severity::Error);
    return true;
  }
  return false;
}

ExprPtr Resolver::value(const Syntax& syntax) {
  switch (syntax.shape) {
    case Shape::Number: return number(syntax);
    case Shape::Truth: return make_truth(syntax.name.text == "true", syntax.span);
    case Shape::Name: return name(syntax);
    case Shape::Phi: return refuse_irrational(syntax);
    case Shape::Call: return call(syntax);
    case Shape::Operator: return operation(syntax);
    case Shape::Quotient:
      return refuse(syntax.span, "`/` does not say which way to round", "write `floor(a / b)` or `ceil(a / b)`");
    case Shape::Rounded: return rounded(syntax);
    case Shape::Chain: return chain(syntax);
    case Shape::Quantifier: return quantifier(syntax);
    case Shape::Fold: return fold(syntax);
    case Shape::Query: return query(syntax, syntax.op);
  }
  return nullptr;
}

ExprPtr Resolver::typed(const Syntax& syntax, Type type) { return require(value(syntax), syntax, type); }

ExprPtr Resolver::require(ExprPtr resolved, const Syntax& syntax, Type type) {
  if (!resolved || resolved->type == type) return resolved;
  return refuse(syntax.span, fmt::format("this is {}, but {} is needed here", describe(resolved->type), describe(type)),
                type_mend(*resolved, type));
}

std::optional<Exprs> Resolver::arguments_for(const std::vector<Variable>& variables, const std::vector<Syntax>& args) {
  Exprs result;
  for (const Syntax& arg : args) result.push_back(typed(arg, variables[result.size()].type()));
  if (!is_complete(result)) return std::nullopt;
  return result;
}

std::optional<Exprs> Resolver::all_typed(const std::vector<Syntax>& args, Type type) {
  Exprs result;
  result.reserve(args.size());
  for (const Syntax& arg : args) result.push_back(typed(arg, type));
  if (!is_complete(result)) return std::nullopt;
  return result;
}

ExprPtr Resolver::uniform(Op op, const Syntax& syntax, Type argument_type) {
  std::optional<Exprs> args = all_typed(syntax.args, argument_type);
  return args ? make(op, flattened(op, std::move(*args)), syntax.span) : nullptr;
}

ExprPtr Resolver::number(const Syntax& syntax) {
  if (!syntax.grouping.empty()) report_grouping(reporter_, syntax.span, syntax.grouping, Severity::Warning);
  std::string digits(syntax.name.text);
  std::erase(digits, '_');
  try {
    return make_number(Integer::parse(digits).value(), syntax.span);
  } catch (const LimitReached&) {
    reporter_.too_large(syntax.span);
    return nullptr;
  }
}

ExprPtr Resolver::operation(const Syntax& syntax) {
  const Op op = syntax.op;
  if (op == Op::If) return conditional(syntax);
  if (op == Op::Let) return let(syntax, [&](const Syntax& body) { return value(body); });
  if (op == Op::InSet) return membership(syntax);
  if (op == Op::Power) return power(syntax);
  if (op == Op::List) return list_literal(syntax);
  if (op == Op::Index) return index(syntax);
  if (op == Op::InList) return list_membership(syntax);
  if (op == Op::Add && looks_like_list(syntax)) return list_sum(syntax);
  if (op == Op::Multiply && (syntax.args.front().is(Op::List) || syntax.args.back().is(Op::List))) {
    return refuse(syntax.span, "`*` does not repeat a list, and square brackets do not group",
                  "write `[0 for i where i < n]` for n zeros, or `(` and `)` to group");
  }
  if (op == Op::Xor && apparent_type(syntax.args[0]) == Type::Truth) {
    return refuse(syntax.span, "`xor` works on the bits of integers", "for truth values write `not (p iff q)`");
  }
  if (op == Op::Tuple) {
    if (refuse_grouping(syntax)) return nullptr;
    return refuse(syntax.span, "a tuple cannot stand here",
                  "take its parts one by one, or write `(a, b) in {(1, 2)}` to compare it");
  }
  if (op == Op::Heaps) {
    return refuse(syntax.span, "`&` joins heaps, in a move's target or in `win`, `lose`, `grundy` or `legal`",
                  "write `and` between conditions, or `bit_and(a, b)` for bits");
  }
  return uniform(op, syntax, operator_of(op).arguments.value());
}

ExprPtr Resolver::chain(const Syntax& syntax) {
  const Op first = syntax.links[0];
  if ((first == Op::Equal || first == Op::NotEqual) && apparent_type(syntax.args[0]) == Type::Truth &&
      apparent_type(syntax.args[1]) == Type::Truth) {
    return refuse(syntax.span, "`==` and `!=` compare integers, not truth values",
                  first == Op::Equal ? "write `p iff q`" : "write `not (p iff q)`");
  }
  if (syntax.args[0].is(Op::Tuple)) return value(syntax.args[0]);
  if (looks_like_list(syntax.args[0])) return list_chain(syntax);
  // What has no type has an error, and may be meant as a list.
  if (!apparent_type(syntax.args[0]) && looks_like_list(syntax.args[1])) return list_chain(syntax);
  // A variable that is matched against a pattern was meant as a list.
  const bool is_variable = syntax.args[0].shape == Shape::Name && scope_.find_slot(syntax.args[0].name.text);
  if (is_variable && first == Op::Equal && (syntax.args[1].is(Op::Concat) || syntax.args[1].is(Op::List))) {
    return list_chain(syntax);
  }
  const std::optional<Exprs> terms = all_typed(syntax.args, Type::Integer);
  if (!terms) return nullptr;
  Exprs comparisons;
  for (std::size_t i = 0; i < syntax.links.size(); ++i) {
    const Span span = join(syntax.args[i].span, syntax.args[i + 1].span);
    comparisons.push_back(make(syntax.links[i], {(*terms)[i], (*terms)[i + 1]}, span));
  }
  return make(Op::And, std::move(comparisons), syntax.span);
}

ExprPtr Resolver::conditional(const Syntax& syntax) {
  Exprs args = {typed(syntax.args[0], Type::Truth), value(syntax.args[1]), value(syntax.args[2])};
  if (args[1] && args[2] && args[1]->type != args[2]->type) {
    return refuse(syntax.args[2].span,
                  fmt::format("this branch is {}, but the one after `then` is {}", describe(args[2]->type),
                              describe(args[1]->type)),
                  "give both branches the same kind of value");
  }
  return is_complete(args) ? make(Op::If, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::membership(const Syntax& syntax) {
  const Syntax& subject = syntax.args[0];
  if (!subject.is(Op::Tuple)) return uniform(Op::InSet, syntax, Type::Integer);
  Exprs args;
  for (const Syntax& arg : syntax.args) {
    if (!arg.is(Op::Tuple) || arg.args.size() != subject.args.size()) {
      if (refuse_grouping(arg) || refuse_grouping(subject)) return nullptr;
      return refuse(arg.span, fmt::format("this member is not a tuple of {} parts", subject.args.size()),
                    "give each member as many parts as the tuple before `in`, as in `(a, b) in {(0, 1), (2, 2)}`");
    }
    args.push_back(uniform(Op::Tuple, arg, Type::Integer));
  }
  return is_complete(args) ? make(Op::InSet, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::power(const Syntax& syntax) {
  ExprPtr result = uniform(Op::Power, syntax, Type::Integer);
  if (!result || may_use_caret(*result->args[0], *result->args[1])) return result;
  return refuse(syntax.span, "this `^` could mean a power or an exclusive or", "write `a xor b` or `pow(a, b)`");
}

ExprPtr Resolver::quantifier(const Syntax& syntax) {
  const std::size_t first_slot = scope_.variables.size();
  std::optional<std::vector<Variable>> bound = scope_.bind(syntax.bound);
  if (!bound) return nullptr;
  ExprPtr where = typed(syntax.args[0], Type::Truth);
  ExprPtr body = body_of(syntax);
  scope_.variables.resize(first_slot);
  if (!where || !body) return nullptr;
  return make_quantifier(syntax.op, first_slot, std::move(*bound), std::move(where), std::move(body), syntax.span);
}

ExprPtr Resolver::body_of(const Syntax& binder) {
  if (operator_of(binder.op).result == Type::List) return member(binder.args[1]);
  return typed(binder.args[1], binder.op == Op::Sum || binder.op == Op::SumIn ? Type::Integer : Type::Truth);
}

ExprPtr Resolver::let(const Syntax& syntax, const std::function<ExprPtr(const Syntax&)>& resolve_body) {
  const std::size_t errors = reporter_.errors();
  ExprPtr named = value(syntax.args[0]);
  const std::size_t slot = scope_.variables.size();
  if (!scope_.bind(syntax.bound)) return nullptr;
  scope_.lets[slot] = named ? std::optional(named->type) : std::nullopt;
  ExprPtr body = resolve_body(syntax.args[1]);
  scope_.lets.erase(slot);
  scope_.variables.resize(slot);
  if (!named || !body) return nullptr;
  const NameSyntax name = syntax.bound[0].name;
  if (reporter_.errors() == errors && !mentions_slot(*body, slot)) {
    reporter_.warning(name.span, quote(name.text) + " is never used, so its value is never worked out",
                      "use it after the `:`, or remove this `let`");
  }
  return make_let(slot, {std::string(name.text)}, std::move(named), std::move(body), syntax.span);
}

}  // namespace gameproof::language
