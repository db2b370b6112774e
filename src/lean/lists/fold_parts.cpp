// A fold from the folds of its list's parts.
#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/fold_kinds.hpp"
#include "lean/lists/forms.hpp"

namespace gameproof::lean::summaries {
namespace {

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

std::optional<Rewrite> by_parts(Workspace& workspace, const Fold& fold) { return Splitter(workspace, fold).run(); }

}  // namespace gameproof::lean::summaries
