#include "lean/lists/folds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/fold_kinds.hpp"
#include "lean/lists/forms.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::summaries {
namespace {

Rewrite over_places(Workspace& workspace, const Expr& quantifier, const ExprPtr& list) {
  workspace.require("Lists.Places");
  const ExprPtr place = member_of(quantifier);
  const ExprPtr& where = quantifier.args[0];
  const ExprPtr& body = quantifier.args[1];
  const ExprPtr kept = where->op == Op::And ? after_first(*where) : make(Op::Equal, {make_number(0), make_number(0)});
  const auto function = [&](const ExprPtr& part) { return workspace.function({place}, part); };
  const std::vector<std::string> range = {function(kept), workspace.text(list), function(where)};
  const std::string same = where->op == Op::And ? "(fun _ => Iff.rfl)" : "(fun _ => (and_iff_left rfl).symm)";
  const auto fold = [&](Op op) {
    return workspace.terms.fold(op, place, places_of(workspace.terms, list), kept, body);
  };
  const auto by = [&](const char* lemma) { return applied(lemma, concatenated(range, {function(body), same})); };
  if (quantifier.op == Op::Forall) return {fold(Op::ForallIn), by("Fold.forall_places")};
  if (quantifier.op == Op::Exists) return {fold(Op::ExistsIn), by("Fold.exists_places")};
  if (quantifier.op == Op::Count) return {fold(Op::CountIn), by("Fold.count_places")};
  return {fold(Op::SumIn), applied("Fold.sum_over_places", concatenated(range, {same, function(body)}))};
}

}  // namespace

ExprPtr Fold::term(Terms& terms) const {
  if (kind == Kind::All) return terms.fold(Op::ForallIn, member, list, make_truth(true), body);
  return make(row_of(kind).reads, {map_of(terms, member, body, list)});
}

ExprPtr Fold::at(Terms& terms, const ExprPtr& value) const { return terms.replace(body, {{member->index, value}}); }

std::optional<Fold> as_fold(const Expr& term) {
  if (term.op == Op::ForallIn) {
    const ExprPtr body = is_true(*term.args[0]) ? term.args[1] : make(Op::Implies, first_few(term.args, 2));
    return Fold{Kind::All, member_of(term), body, term.args[2]};
  }
  const auto* row = std::ranges::find(kinds, term.op, &KindRow::reads);
  if (row == kinds.end()) return std::nullopt;
  const Expr& map = *term.args[0];
  if (map.op != Op::CollectIn || !is_true(*map.args[0])) return std::nullopt;
  return Fold{row->kind, member_of(map), map.args[1], map.args[2]};
}

Fold length_fold(Terms& terms, const ExprPtr& list) { return {Kind::Sum, new_member(terms), make_number(1), list}; }

std::string fold_lemma(Workspace& workspace, const Fold& fold, const std::string& name,
                       const std::vector<std::string>& arguments) {
  if (fold.is_extreme()) workspace.require("Lists.Extremes");
  return applied(fmt::format("Fold.{}_{}", row_of(fold.kind).name, name),
                 concatenated({workspace.function({fold.member}, fold.body)}, arguments));
}

ExprPtr places_of(Terms& terms, const ExprPtr& list) {
  const ExprPtr place = terms.fresh({.name = "i"});
  return terms.quantify(Op::Collect, {place}, make(Op::Less, {place, lists::length_of(list)}), place);
}

ExprPtr list_with_places(const Expr& places) {
  if (places.op != Op::Collect || places.bound[0].is_signed) return nullptr;
  const ExprPtr place = member_of(places);
  const Expr& where = *places.args[0];
  if (!alike(*places.args[1], *place) || where.op != Op::Less || !alike(*where.args[0], *place)) return nullptr;
  const ExprPtr& end = where.args[1];
  return end->op == Op::Length && !mentions_any(end, {place}) ? end->args[0] : nullptr;
}

ExprPtr list_read_by(const Expr& quantifier) {
  if (!is_one_of(quantifier.op, {Op::Forall, Op::Exists, Op::Count, Op::Sum}) || quantifier.bound.size() != 1)
    return nullptr;
  const ExprPtr place = member_of(quantifier);
  const ExprPtr& where = quantifier.args[0];
  const ExprPtr first = where->op == Op::And ? where->args[0] : where;
  ExprPtr list = list_with_places(*make_quantifier(Op::Collect, quantifier.index, quantifier.bound, first, place));
  const auto is_member = [&](const Expr& node) { return alike(node, *make(Op::Index, {list, place})); };
  return list && contains(quantifier, is_member) ? list : nullptr;
}

std::optional<Rewrite> in_terms_of_folds(Workspace& workspace, const Expr& atom) {
  if (const ExprPtr list = list_read_by(atom)) return over_places(workspace, atom, list);
  Terms& terms = workspace.terms;
  const auto some = [&](const ExprPtr& member, const ExprPtr& condition, const ExprPtr& list) {
    return denied(Fold{Kind::All, member, denied(condition), list}.term(terms));
  };
  if (atom.op == Op::Length) {
    return Rewrite{length_fold(terms, atom.args[0]).term(terms), workspace.applied_to("Fold.len_eq", atom.args)};
  }
  if (atom.op == Op::CountIn || atom.op == Op::ExistsIn) {
    const ExprPtr member = member_of(atom);
    const ExprPtr& list = atom.args[2];
    const ExprPtr condition = is_true(*atom.args[0]) ? atom.args[1] : make(Op::And, first_few(atom.args, 2));
    const std::vector<std::string> arguments = {workspace.function({member}, condition), workspace.text(list)};
    if (atom.op == Op::ExistsIn) return Rewrite{some(member, condition, list), applied("Fold.some_eq", arguments)};
    return Rewrite{Fold{Kind::Sum, member, one_if(condition), list}.term(terms), applied("Fold.count_eq", arguments)};
  }
  const ExprPtr member = new_member(terms);
  if (atom.op == Op::InList) {
    return Rewrite{some(member, make(Op::Equal, {member, atom.args[0]}), atom.args[1]),
                   workspace.applied_to("Fold.member_eq", {atom.args[1], atom.args[0]})};
  }
  if (as_fold(atom) || std::ranges::find(kinds, atom.op, &KindRow::reads) == kinds.end()) return std::nullopt;
  const ExprPtr hole = terms.fresh({"list", true, true});
  return workspace.congruence(
      make(atom.op, {hole}), {hole},
      {{map_of(terms, member, member, atom.args[0]), workspace.applied_to("Fold.as_map", atom.args)}});
}

std::optional<Rewrite> by_linearity(Workspace& workspace, const Fold& fold) {
  if (fold.kind != Kind::Sum) return std::nullopt;
  const ExprPtr& body = fold.body;
  const auto is_fixed = [&](const ExprPtr& part) { return !mentions_any(part, {fold.member}); };
  const auto sum = [&](const ExprPtr& part) { return fold.of(part).term(workspace.terms); };
  const auto by = [&](const std::string& name, const Exprs& summed, const Exprs& others) {
    const auto functions = mapped(summed, [&](const ExprPtr& part) { return workspace.function({fold.member}, part); });
    return applied("Fold.sum_" + name, concatenated(functions, workspace.texts(concatenated({fold.list}, others))));
  };
  const Exprs& args = body->args;
  if (body->op == Op::If && is_fixed(args[0])) {
    return Rewrite{make(Op::If, {args[0], sum(args[1]), sum(args[2])}), by("branch", {args[1], args[2]}, {args[0]})};
  }
  if (is_fixed(body)) {
    if (lists::is_number(*body, 1)) return std::nullopt;
    return Rewrite{make(Op::Multiply, {body, sum(make_number(1))}), by("constant", {}, {body})};
  }
  if (body->op != Op::Add && body->op != Op::Multiply) return std::nullopt;
  const ExprPtr first = before_last(*body);
  const ExprPtr& last = args.back();
  if (body->op == Op::Multiply) {
    if (!is_fixed(first)) return std::nullopt;
    return Rewrite{make(Op::Multiply, {first, sum(last)}), by("multiple", {last}, {first})};
  }
  if (last->op != Op::Negate) return Rewrite{make(Op::Add, {sum(first), sum(last)}), by("add", {first, last}, {})};
  return Rewrite{make(Op::Add, {sum(first), make(Op::Negate, {sum(last->args[0])})}),
                 by("sub", {first, last->args[0]}, {})};
}

}  // namespace gameproof::lean::summaries
