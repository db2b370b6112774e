#include "lean/lists/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/forms.hpp"

namespace gameproof::lean::summaries {
namespace {

using Kind = Fold::Kind;

struct KindRow {
  Kind kind;
  const char* name;
  Op reads;
  Op joins;
};

constexpr std::array<KindRow, 5> kinds = {{{Kind::Sum, "sum", Op::SumOf, Op::Add},
                                           {Kind::Xor, "xor", Op::XorOf, Op::Xor},
                                           {Kind::Min, "min", Op::MinOf, Op::Min},
                                           {Kind::Max, "max", Op::MaxOf, Op::Max},
                                           {Kind::All, "all", Op::ForallIn, Op::And}}};

const KindRow& row_of(Kind kind) { return *std::ranges::find(kinds, kind, &KindRow::kind); }

ExprPtr member_of(const Expr& binder) { return make_reference(binder.index, binder.bound[0]); }

ExprPtr new_member(Terms& terms) { return terms.fresh({.name = "x", .is_signed = true}); }

ExprPtr map_of(Terms& terms, const ExprPtr& member, const ExprPtr& body, const ExprPtr& list) {
  return terms.fold(Op::CollectIn, member, list, make_truth(true), body);
}

/// A list is a permutation of one member and the rest.
struct Extraction {
  ExprPtr member;
  ExprPtr rest;
  std::string proof;
};

std::optional<Extraction> extraction_from(Workspace& workspace, const ExprPtr& list) {
  if (const auto parts = head_and_tail(list)) {
    return Extraction{parts->first, parts->second, workspace.applied_to("List.Perm.refl", {list})};
  }
  if (list->op != Op::Concat) return std::nullopt;
  const ExprPtr left = before_last(*list);
  const ExprPtr& right = list->args.back();
  const auto by = [&](const char* lemma, const Extraction& part, const Exprs& more, const ExprPtr& rest) {
    const std::vector<std::string> terms = workspace.texts(concatenated({left, right, part.member}, more));
    return Extraction{part.member, reduced(workspace, rest), applied(lemma, concatenated(terms, {part.proof}))};
  };
  if (const std::optional<Extraction> part = extraction_from(workspace, left)) {
    return by("Fold.perm_left", *part, {part->rest}, make(Op::Concat, {part->rest, right}));
  }
  const std::optional<Extraction> part = extraction_from(workspace, right);
  if (!part) return std::nullopt;
  if (part->rest->op == Op::List && part->rest->args.empty()) return by("Fold.perm_last", *part, {}, left);
  return by("Fold.perm_right", *part, {part->rest}, make(Op::Concat, {left, part->rest}));
}

/// A list is `[body for member in base]`.
struct Mapping {
  ExprPtr body;
  ExprPtr base;
  std::string proof;
};

Mapping as_mapping(Workspace& workspace, const ExprPtr& list, const ExprPtr& member) {
  const auto function = [&](const Mapping& part) { return workspace.function({member}, part.body); };
  if (list->op == Op::CollectIn && is_true(*list->args[0])) {
    const Mapping inner = as_mapping(workspace, list->args[2], member);
    const std::string outer = workspace.function({member_of(*list)}, list->args[1]);
    return {workspace.terms.replace(list->args[1], {{list->index, inner.body}}), inner.base,
            fmt::format("(Fold.map_of_map {} {} {} {} :)", outer, function(inner), workspace.text(inner.base),
                        inner.proof)};
  }
  if (list->op == Op::AddLists || list->op == Op::SubtractLists) {
    const Mapping left = as_mapping(workspace, list->args[0], member);
    const Mapping right = as_mapping(workspace, list->args[1], member);
    const bool adds = list->op == Op::AddLists;
    if (alike(*left.base, *right.base)) {
      return {make(Op::Add, {left.body, adds ? right.body : make(Op::Negate, {right.body})}), left.base,
              fmt::format("(Fold.{}_maps {} {} {} {} {} :)", adds ? "add" : "sub", function(left), function(right),
                          workspace.text(left.base), left.proof, right.proof)};
    }
  }
  return {member, list, workspace.applied_to("Fold.as_map", {list})};
}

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

class Splitter {
 public:
  Splitter(Workspace& workspace, const Fold& fold) : workspace_(workspace), fold_(fold) {}

  std::optional<Rewrite> run() {
    const Op op = list_->op;
    if (op == Op::List && list_->args.empty()) return Rewrite{fold_.unit(), lemma("nil", {})};
    if (const std::optional<Extraction> first = extraction_from(workspace_, list_)) return by_member(*first);
    if (op == Op::Concat) return by_halves(before_last(*list_), list_->args.back());
    if (op == Op::CollectIn) return through_map();
    if (op == Op::Collect) return through_range();
    if (op == Op::AddLists || op == Op::SubtractLists) return heap_by_heap();
    if (op == Op::If) return by_branches();
    if (op != Op::Sorted) return std::nullopt;
    const ExprPtr& unsorted = list_->args[0];
    return Rewrite{over(unsorted),
                   lemma("perm", {list_, unsorted}, workspace_.applied_to("Fold.perm_sorted", {unsorted}))};
  }

 private:
  std::string lemma(const std::string& name, const Exprs& arguments, const std::string& proof = "") {
    std::vector<std::string> texts = workspace_.texts(arguments);
    if (!proof.empty()) texts.push_back(proof);
    return fold_lemma(workspace_, fold_, name, texts);
  }

  ExprPtr over(const ExprPtr& list) { return fold_.over(list).term(terms_); }
  ExprPtr join(const ExprPtr& left, const ExprPtr& right) const {
    return make(row_of(fold_.kind).joins, {left, right});
  }

  /// An empty list has no say in a minimum or maximum.
  ExprPtr unless_empty(const ExprPtr& list, const ExprPtr& without, const ExprPtr& with) {
    if (!fold_.is_extreme()) return with;
    return make(Op::If, {make(Op::Less, {length_fold(terms_, list).term(terms_), make_number(1)}), without, with});
  }

  Rewrite at_equal_list(const Rewrite& list) {
    const ExprPtr hole = terms_.fresh({"list", true, true});
    return workspace_.congruence(over(hole), {hole}, {list});
  }

  Rewrite by_member(const Extraction& first) {
    const ExprPtr value = fold_.at(terms_, first.member);
    return {unless_empty(first.rest, value, join(value, over(first.rest))),
            lemma("cons", {list_, first.rest, first.member}, first.proof)};
  }

  Rewrite by_halves(const ExprPtr& left, const ExprPtr& right) {
    const ExprPtr both = unless_empty(right, over(left), join(over(left), over(right)));
    return {unless_empty(left, over(right), both), lemma("append", {left, right})};
  }

  Rewrite by_branches() {
    const ExprPtr hole = terms_.fresh({"list", true, true});
    const Exprs& args = list_->args;
    return {make(Op::If, {args[0], over(args[1]), over(args[2])}),
            applied("Fold.branch", concatenated({workspace_.function({hole}, over(hole))}, workspace_.texts(args)))};
  }

  std::optional<Rewrite> through_map() {
    const ExprPtr member = member_of(*list_);
    const ExprPtr& where = list_->args[0];
    Fold inner = {fold_.kind, member, fold_.at(terms_, list_->args[1]), list_->args[2]};
    const std::string map = workspace_.function({member}, list_->args[1]);
    const std::string source = workspace_.text(inner.list);
    if (is_true(*where)) return Rewrite{inner.term(terms_), with_map("map", map, {source})};
    if (fold_.is_extreme()) return std::nullopt;
    inner.body = fold_.kind == Kind::All ? make(Op::Implies, {where, inner.body})
                                         : make(Op::If, {where, inner.body, fold_.unit()});
    return Rewrite{inner.term(terms_), with_map("filter", map, {workspace_.function({member}, where), source})};
  }

  /// The lemmas take their functions to integers before their conditions.
  std::string with_map(const std::string& name, const std::string& map, const std::vector<std::string>& others) {
    if (fold_.kind != Kind::All) return fold_lemma(workspace_, fold_, name, concatenated({map}, others));
    return applied("Fold.all_" + name, concatenated({map, workspace_.function({fold_.member}, fold_.body)}, others));
  }

  std::optional<Rewrite> heap_by_heap() {
    const ExprPtr member = new_member(terms_);
    const Mapping mapping = as_mapping(workspace_, list_, member);
    if (alike(*mapping.base, *list_)) return std::nullopt;
    return at_equal_list({map_of(terms_, member, mapping.body, mapping.base), mapping.proof});
  }

  std::optional<Rewrite> through_range() {
    if (const ExprPtr read = list_with_places(*list_)) return by_places(read);
    const ExprPtr place = member_of(*list_);
    const ExprPtr& where = list_->args[0];
    const ExprPtr& body = list_->args[1];
    const auto range = [&](const ExprPtr& condition) {
      return terms_.quantify(Op::Collect, {place}, condition, place);
    };
    const std::string value = workspace_.function({place}, body);
    if (const ExprPtr read = where->op == Op::And ? list_with_places(*range(where->args[0])) : nullptr) {
      workspace_.require("Lists.Places");
      const ExprPtr kept = after_first(*where);
      return at_equal_list(
          {terms_.fold(Op::CollectIn, place, places_of(terms_, read), kept, body),
           applied("Fold.collect_places", {value, workspace_.function({place}, kept), workspace_.text(read)})});
    }
    if (alike(*body, *place)) return std::nullopt;
    const ExprPtr condition =
        make(Op::And, concatenated(ranges_of(terms_, list_->bound, {place}), is_true(*where) ? Exprs() : Exprs{where}));
    return at_equal_list(
        {map_of(terms_, place, body, range(where)), fmt::format("(congrArg (List.map {}) (Fold.as_map (rising {})))",
                                                                value, workspace_.function({place}, condition))});
  }

  /// For a fold over the places that reads only the members there.
  Rewrite by_members(const Fold& plain) {
    const ExprPtr place = new_member(terms_);
    const Fold mapped = plain.over(map_of(terms_, place, make(Op::Index, {plain.list, place}), list_));
    const Rewrite back = {mapped.term(terms_),
                          applied("Eq.symm", {Splitter(workspace_, mapped).through_map().value().proof})};
    const std::string same = workspace_.applied_to("Fold.members_by_places", {plain.list});
    return followed_by(back, Splitter(workspace_, plain).at_equal_list({plain.list, same}));
  }

  std::optional<Rewrite> by_places(const ExprPtr& read) {
    workspace_.require("Lists.Places");
    if (read->op == Op::List && read->args.empty()) return at_equal_list({read, "Fold.places_nil"});
    const ExprPtr& place = fold_.member;
    const ExprPtr member = new_member(terms_);
    const ExprPtr body = lists::with_term_replaced(fold_.body, *make(Op::Index, {read, place}), member);
    if (!mentions_any(body, {place}) && mentions_any(body, {member}))
      return by_members({fold_.kind, member, body, read});
    if (fold_.is_extreme() || (read->op != Op::List && read->op != Op::Concat)) return std::nullopt;
    const auto at = [&](const ExprPtr& where, const ExprPtr& what) {
      return terms_.replace(body, bindings_of({place, member}, {where, what}));
    };
    const auto by = [&](const char* name, const Exprs& arguments) {
      return applied(fmt::format("Fold.{}_{}", row_of(fold_.kind).name, name),
                     concatenated({workspace_.function({place, member}, body)}, workspace_.texts(arguments)));
    };
    if (read->args.size() == 1) return Rewrite{at(make_number(0), read->args[0]), by("place", read->args)};

    const ExprPtr left = read->op == Op::List ? lists::singleton(read->args[0]) : before_last(*read);
    const ExprPtr right = read->op == Op::List ? after_first(*read) : read->args.back();
    const auto half = [&](const ExprPtr& part, const ExprPtr& where) {
      return fold_.over(places_of(terms_, part)).of(at(where, make(Op::Index, {part, place}))).term(terms_);
    };
    return Rewrite{join(half(left, place), half(right, make(Op::Add, {place, lists::length_of(left)}))),
                   by("places", {left, right})};
  }

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  const Fold& fold_;
  const ExprPtr& list_ = fold_.list;
};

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
  if (!is_among(quantifier.op, {Op::Forall, Op::Exists, Op::Count, Op::Sum}) || quantifier.bound.size() != 1)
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

std::optional<Rewrite> by_parts(Workspace& workspace, const Fold& fold) { return Splitter(workspace, fold).run(); }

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
