#include "lean/lists/forms.hpp"

#include "core/vectors.hpp"

namespace gameproof::lean::summaries {
namespace {

bool is_empty_list(const Expr& list) { return list.op == Op::List && list.args.empty(); }

/// Lean groups to the left, and `[] ++ r` is `r`.
ExprPtr concatenation(Exprs parts) {
  while (!parts.empty() && is_empty_list(*parts[0])) parts.erase(parts.begin());
  if (!parts.empty() && parts[0]->op == Op::Concat)
    parts = concatenated(parts[0]->args, {parts.begin() + 1, parts.end()});
  return make(Op::Concat, std::move(parts));
}

/// Null unless that member is written out.
ExprPtr member_at(ExprPtr list, Integer place) {
  for (; place >= 0; place -= 1) {
    const auto parts = head_and_tail(list);
    if (!parts) return is_empty_list(*list) ? make_number(0) : nullptr;
    if (place == 0) return parts->first;
    list = parts->second;
  }
  return nullptr;
}

ExprPtr as_heap_list(const Game& game, const Expr& heaps) {
  const std::size_t width = game.variables.size();
  Exprs members;
  for (std::size_t i = width - 1; i < heaps.args.size(); i += width) members.push_back(heaps.args[i]);
  return make(Op::HeapList, concatenated(first_few(heaps.args, width - 1), {make(Op::List, std::move(members))}));
}

}  // namespace

ExprPtr one_if(const ExprPtr& condition) { return make(Op::If, {condition, make_number(1), make_number(0)}); }

ExprPtr implied_by(const Exprs& premises, ExprPtr conclusion) {
  for (std::size_t i = premises.size(); i-- > 0;) {
    conclusion = make(Op::Implies, {premises[i], conclusion});
  }
  return conclusion;
}

ExprPtr after_first(const Expr& node) { return make(node.op, {node.args.begin() + 1, node.args.end()}); }

ExprPtr before_last(const Expr& node) { return make(node.op, first_few(node.args, node.args.size() - 1)); }

Exprs ranges_of(Terms& terms, const std::vector<Variable>& variables, const Exprs& values) {
  Exprs ranges;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].is_signed) continue;
    const ExprPtr value = variables[i].is_list ? terms.fresh({.name = "x", .is_signed = true}) : values[i];
    const ExprPtr is_natural = is_at_least(value, 0);
    ranges.push_back(variables[i].is_list ? terms.fold(Op::ForallIn, value, values[i], make_truth(true), is_natural)
                                          : is_natural);
  }
  return ranges;
}

Exprs conditions_of(Workspace& workspace, const Head& head, const Exprs& values) {
  Exprs conditions = ranges_of(workspace.terms, head.variables, values);
  if (!is_true(*head.where)) conditions.push_back(workspace.open(head.where, values));
  return conditions;
}

ExprPtr matrix_of(Terms& terms, const Expr& binder, const Exprs& values) {
  lists::Bindings bindings;
  for (const ExprPtr& value : values) bindings.emplace(binder.index + bindings.size(), value);
  Exprs parts = is_fold(binder.op) ? Exprs{make(Op::InList, {values[0], binder.args[2]})}
                                   : ranges_of(terms, binder.bound, values);
  if (!is_true(*binder.args[0])) parts.push_back(terms.replace(binder.args[0], bindings));
  const ExprPtr body = terms.replace(binder.args[1], bindings);
  const bool is_universal = binder.op == Op::Forall || binder.op == Op::ForallIn;
  return is_universal ? implied_by(parts, body) : make(Op::And, concatenated(parts, {body}));
}

Exprs pieces_of(const ExprPtr& list) {
  if (list->op == Op::List) return list->args;
  return list->op == Op::Concat ? flattened(mapped(list->args, pieces_of)) : Exprs{list};
}

ExprPtr from_pieces(const Exprs& pieces) {
  const auto as_list = [](const ExprPtr& piece) { return piece->type == Type::List ? piece : lists::singleton(piece); };
  return make(Op::Concat, mapped(pieces, as_list));
}

std::optional<std::pair<ExprPtr, ExprPtr>> head_and_tail(const ExprPtr& list) {
  if (list->op == Op::List && !list->args.empty()) return std::pair(list->args[0], after_first(*list));
  auto parts = list->op == Op::Concat ? head_and_tail(list->args[0]) : std::nullopt;
  if (parts)
    parts->second = concatenation(concatenated(Exprs{parts->second}, {list->args.begin() + 1, list->args.end()}));
  return parts;
}

ExprPtr reduced(Workspace& workspace, const ExprPtr& expr) {
  if (expr->args.empty()) return expr;
  Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return reduced(workspace, arg); });
  if (expr->op == Op::Concat) return concatenation(std::move(args));
  if (expr->op == Op::Tail) {
    if (const auto parts = head_and_tail(args[0])) return parts->second;
    if (is_empty_list(*args[0])) return args[0];
  } else if (expr->op == Op::Index && args[1]->op == Op::Number) {
    if (ExprPtr member = member_at(args[0], args[1]->value)) return member;
  } else if (expr->op == Op::SumIn) {
    const ExprPtr member = make_reference(expr->index, expr->bound[0]);
    return make(Op::SumOf, {workspace.terms.fold(Op::CollectIn, member, args[2], args[0], args[1])});
  } else if (value_asked_by(expr->op) && args[0]->op == Op::Heaps) {
    const Game& game = workspace.development.module().games[expr->index];
    if (game.is_misere || workspace.is_atom(*expr)) args[0] = as_heap_list(game, *args[0]);
  }
  return with_arguments(*expr, std::move(args));
}

}  // namespace gameproof::lean::summaries
