// Terms that take or give lists.
#include <fmt/core.h>

#include <memory>

#include "core/limits.hpp"
#include "language/game/resolver.hpp"

namespace gameproof::language {

ExprPtr Resolver::member(const Syntax& syntax) {
  ExprPtr result = value(syntax);
  if (!result || result->type != Type::List) return require(std::move(result), syntax, Type::Integer);
  return refuse(syntax.span, "this is a list, and lists do not nest", "join lists with `++`, as in `l ++ [x] ++ r`");
}

ExprPtr Resolver::list_literal(const Syntax& syntax) {
  Exprs members;
  members.reserve(syntax.args.size());
  for (const Syntax& arg : syntax.args) {
    members.push_back(member(arg));
    if (!members.back() && looks_like_list(arg)) return nullptr;  // Once is enough.
  }
  return is_complete(members) ? make(Op::List, std::move(members), syntax.span) : nullptr;
}

ExprPtr Resolver::index(const Syntax& syntax) {
  const Syntax& subject = syntax.args[0];
  const Syntax& place = syntax.args[1];
  ExprPtr list = value(subject);
  if (list && list->type != Type::List) {
    const bool is_variable = list->op == Op::Variable && !scope_.lets.contains(list->index);
    return refuse(subject.span, fmt::format("this is {}, but only a list has members to pick", describe(list->type)),
                  is_variable ? fmt::format("declare it as `{}: list`", list->name)
                              : "lists do not nest; to start a list after this, put `++` or a comma between them");
  }
  if (place.is(Op::Negate) && place.args[0].shape == Syntax::Shape::Number && place.args[0].name.text != "0") {
    reporter_.warning(place.span, "this is undefined: places start at 0, and do not count from the end",
                      "write `h[len(h) - 1]` for the last member");
  }
  Exprs args = {std::move(list), typed(place, Type::Integer)};
  return is_complete(args) ? make(Op::Index, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::list_membership(const Syntax& syntax) {
  Exprs args = {member(syntax.args[0]), syntax.args[1].is(Op::Tuple) ? nullptr : value(syntax.args[1])};
  if (syntax.args[1].is(Op::Tuple) || (args[1] && args[1]->type != Type::List)) {
    return refuse(syntax.args[1].span, "this is not a set, a range or a list",
                  "after `in`, write a set such as `{1, 2}`, a range such as `1..9`, or a list such as `h: list`");
  }
  return is_complete(args) ? make(Op::InList, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::list_sum(const Syntax& syntax) {
  ExprPtr result;
  for (const Syntax& arg : syntax.args) {
    const bool subtracts = result && arg.is(Op::Negate);
    const Syntax& term = subtracts ? arg.args[0] : arg;
    ExprPtr list = value(term);
    if (!list) return nullptr;
    if (list->type != Type::List) {
      return refuse(term.span, fmt::format("this is {}, but the other side is a list", describe(list->type)),
                    "write `h ++ [x]` to add a member, `[x + 1 for x in h]` to change each, or `sum(h)` for a number");
    }
    const Span span = join(syntax.span, term.span);
    result = result ? make(subtracts ? Op::SubtractLists : Op::AddLists, {result, list}, span) : list;
    if (height(*result) > limits::nesting_depth) {
      reporter_.too_deep(syntax.span);
      return nullptr;
    }
  }
  return result;
}

ExprPtr Resolver::list_chain(const Syntax& syntax) {
  for (const Op link : syntax.links) {
    if (link == Op::Equal || link == Op::NotEqual) continue;
    return refuse(syntax.span, fmt::format("`{}` compares integers, not lists", operator_of(link).name),
                  "compare `len(h)` or `sum(h)`, or each member, as in `forall x in h: x >= 1`");
  }
  const std::optional<Exprs> lists = all_typed(syntax.args, Type::List);
  if (!lists) return nullptr;
  Exprs comparisons;
  for (std::size_t i = 0; i < syntax.links.size(); ++i) {
    const Span span = join(syntax.args[i].span, syntax.args[i + 1].span);
    const ExprPtr equal = make(Op::EqualLists, {(*lists)[i], (*lists)[i + 1]}, span);
    comparisons.push_back(syntax.links[i] == Op::Equal ? equal : make(Op::Not, {equal}, span));
  }
  return make(Op::And, std::move(comparisons), syntax.span);
}

ExprPtr Resolver::fold(const Syntax& syntax) {
  const std::size_t slot = scope_.variables.size();
  std::optional<std::vector<Variable>> bound = scope_.bind(syntax.bound);
  if (!bound) return nullptr;
  Exprs args = {typed(syntax.args[0], Type::Truth), body_of(syntax)};
  scope_.variables[slot].name.clear();  // The list stands above the member's slot, but cannot name it.
  args.push_back(typed(syntax.args[2], Type::List));
  scope_.variables.resize(slot);
  if (!is_complete(args)) return nullptr;
  return std::make_shared<const Expr>(Expr{.op = syntax.op,
                                           .type = operator_of(syntax.op).result.value(),
                                           .args = std::move(args),
                                           .index = slot,
                                           .bound = std::move(*bound),
                                           .span = syntax.span});
}

}  // namespace gameproof::language
