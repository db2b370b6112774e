#include "lean/lists/members.hpp"

#include "core/vectors.hpp"
#include "lean/lists/forms.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::summaries {
namespace {

ExprPtr is_below(const ExprPtr& term, const ExprPtr& end) {
  return make(Op::And, {is_at_least(term, 0), make(Op::Less, {term, end})});
}

class MemberFacts {
 public:
  explicit MemberFacts(Workspace& workspace) : workspace_(workspace) {}

  void add_for_index(const ExprPtr& list, const ExprPtr& place) {
    const ExprPtr member = make(Op::Index, {list, place});
    if (list->op == Op::Sorted) return add_for_rank(member);
    if ((list->op != Op::List && list->op != Op::Concat) || list->args.empty()) return;
    if (list->args.size() == 1) {
      return add(make(Op::Equal, {place, make_number(0)}), make(Op::Equal, {member, list->args[0]}), "Fold.nth_single",
                 {place, list->args[0]});
    }
    const ExprPtr left = list->op == Op::List ? lists::singleton(list->args[0]) : before_last(*list);
    const ExprPtr right = list->op == Op::List ? after_first(*list) : list->args.back();
    const ExprPtr further = make(Op::Add, {place, make(Op::Negate, {lists::length_of(left)})});
    const Exprs cases = {make(Op::Less, {place, lists::length_of(left)}), make(Op::Index, {left, place}),
                         make(Op::Index, {right, further})};
    add(is_at_least(place, 0), make(Op::Equal, {member, make(Op::If, cases)}), "Fold.nth_append", {left, right, place});
    add_for_index(left, place);
    add_for_index(right, further);
  }

  /// Each number below it is a member. That is said of 0, of the number before it, and of those that are `sought`.
  void add_for_mex(const ExprPtr& mex, const Exprs& sought) {
    const ExprPtr& list = mex->args[0];
    const auto is_member = [&](const ExprPtr& term) { return make(Op::InList, {term, list}); };
    const Exprs bounds = {is_at_least(mex, 0), make(Op::LessEqual, {mex, lists::length_of(list)}),
                          denied(is_member(mex))};
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      facts_.push_back({bounds[i], projection(workspace_.applied_to("Fold.mex_bounds", {list}), i, bounds.size())});
    }
    for (const ExprPtr& term :
         concatenated({make_number(0), make(Op::Add, {mex, make(Op::Negate, {make_number(1)})})}, sought)) {
      if (!alike(*term, *mex)) add(is_below(term, mex), is_member(term), "Fold.below_mex", {list, term});
    }
  }

  const Facts& facts() const { return facts_; }

 private:
  void add(const ExprPtr& premise, const ExprPtr& conclusion, const std::string& lemma, const Exprs& arguments) {
    facts_.push_back({make(Op::Implies, {premise, conclusion}), workspace_.applied_to(lemma, arguments)});
  }

  /// At most `place` members are less than it, and more than that many are no greater.
  void add_for_rank(const ExprPtr& ranked) {
    const ExprPtr& list = ranked->args[0]->args[0];
    const ExprPtr& place = ranked->args[1];
    const ExprPtr member = workspace_.terms.fresh({.name = "x", .is_signed = true});
    const auto count = [&](Op comparison) {
      return workspace_.terms.fold(Op::CountIn, member, list, make_truth(true), make(comparison, {member, ranked}));
    };
    add(is_below(place, lists::length_of(list)),
        make(Op::And, {make(Op::LessEqual, {count(Op::Less), place}), make(Op::Less, {place, count(Op::LessEqual)})}),
        "Fold.nth_sorted", {list, place});
  }

  Workspace& workspace_;
  Facts facts_;
};

}  // namespace

Facts facts_about_members(Workspace& workspace, const Facts& facts) {
  const ExprPtr whole = make(Op::And, mapped(facts, &Fact::formula));
  const Exprs variables = lists::free_variables({whole});
  Exprs terms;
  Exprs sought;
  for_each_node(*whole, [&](const Expr& node) {
    if (!is_one_of(node.op, {Op::Index, Op::MexOf, Op::InList})) return;
    const ExprPtr term = node.op == Op::InList ? node.args[0] : with_arguments(node, node.args);
    if (!lists::mentions_only(term, variables)) return;
    if (node.op != Op::InList) lists::add_unless_alike(terms, term);
    if (node.op != Op::Index) lists::add_unless_alike(sought, term);
  });
  MemberFacts found(workspace);
  for (const ExprPtr& term : terms) {
    term->op == Op::Index ? found.add_for_index(term->args[0], term->args[1]) : found.add_for_mex(term, sought);
  }
  if (!found.facts().empty()) workspace.require("Lists.Terms");
  return found.facts();
}

}  // namespace gameproof::lean::summaries
