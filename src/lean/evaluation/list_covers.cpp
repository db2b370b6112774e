// Candidates from facts about lists: the parts of a pattern, and lists whose length and members are bounded.
#include <algorithm>

#include "core/list.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/bounds.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

using Visit = std::function<bool(const Integer&)>;

/// `Eval.Occurs list offset part is_last`.
struct Occurrence {
  ExprPtr list;
  ExprPtr offset;
  ExprPtr part;
  bool is_last = true;
  std::string proof;
};

ExprPtr length_of(const ExprPtr& list) { return make(Op::Length, {list}); }

void add_with_parts(const Occurrence& at, std::vector<Occurrence>& all) {
  const Exprs& args = at.part->args;
  all.push_back(at);
  const auto add = [&](const char* lemma, const ExprPtr& step, const ExprPtr& part) {
    const ExprPtr offset = step ? make(Op::Add, {at.offset, step}) : at.offset;
    add_with_parts({at.list, offset, part, at.is_last && step, applied(lemma, {at.proof})}, all);
  };
  if (at.part->op == Op::Concat) {
    add("Eval.Occurs.left", nullptr, args[0]);
    add("Eval.Occurs.right", length_of(args[0]), args[1]);
  } else if (at.part->op == Op::List && args.size() > 1) {
    add("Eval.Occurs.tail", make_number(1), make(Op::List, {args.begin() + 1, args.end()}));
  }
}

/// Of an equation between a known list and a pattern.
std::vector<Occurrence> occurrences(const Fact& fact, const Context& context) {
  std::vector<Occurrence> all;
  const Exprs& sides = fact.formula->args;
  if (fact.formula->op != Op::EqualLists || context.is_known(*sides[0]) == context.is_known(*sides[1])) return all;
  const std::size_t known = context.is_known(*sides[0]) ? 0 : 1;
  const std::string equation = known == 0 ? fact.proof : applied("Eq.symm", {fact.proof});
  add_with_parts({sides[known], make_number(0), sides[1 - known], true, applied("Eval.Occurs.whole", {equation})}, all);
  return all;
}

/// What the facts say of each member of a list, they say of this one.
void add_member(Development& development, Context& context, const ExprPtr& member, const ExprPtr& list,
                const std::string& proof) {
  for (const Fact& fact : std::vector(context.facts())) {
    if (fact.formula->op != Op::ForallIn || !same(*list_of_fold(*fact.formula), *list)) continue;
    context.add(context.instance(fact.formula->args[1], member),
                applied(fact.proof, {development.term(member), proof}));
  }
  if (list->op == Op::SubtractLists) return;
  context.add(make(Op::And, {at_most(make(Op::MinOf, {list}), member), at_most(member, make(Op::MaxOf, {list}))}),
              applied("Eval.between_extremes", {proof}));
}

/// A context with a place in an unknown list, and all that follows for the member there.
struct Place {
  Context context;
  ExprPtr member;
  std::string binders;  // The place, and that it lies in the list.
  std::string is_member;
};

/// `∀ j, ... → ...`, at the place, as far as the premises can be proved.
void add_instance(Development& development, Context& context, const Fact& fact, const ExprPtr& index) {
  Fact rest = {context.instance(fact.formula->args[1], index), applied(fact.proof, {development.term(index)})};
  while (rest.formula->op == Op::Implies && is_one_of(rest.formula->args[0]->op, {Op::LessEqual, Op::Less})) {
    const std::optional<std::string> premise = prove_order(development, context, rest.formula->args[0]);
    if (!premise) return;
    rest = {rest.formula->args[1], applied(rest.proof, {*premise})};
  }
  context.add(rest.formula, rest.proof);
}

Place place_in(Development& development, const ExprPtr& list, Context context) {
  const ExprPtr index = make_variable(context.scope(), "place");
  const std::string name = context.enter({.name = "place", .is_signed = true}, true);
  const std::string natural = context.assume(at_most(0, index));
  const std::string small = context.assume(make(Op::Less, {index, length_of(list)}));
  const ExprPtr member = make(Op::Index, {list, index});
  const std::string is_member = applied("Eval.nth_mem", {development.term(list), natural, small});
  add_member(development, context, member, list, is_member);
  for (const Fact& fact : std::vector(context.facts())) {
    if (fact.formula->op == Op::Forall && !fact.formula->bound[0].is_list)
      add_instance(development, context, fact, index);
    const ExprPtr rest = fact.formula->op == Op::ForallIn ? list_of_fold(*fact.formula) : nullptr;
    if (!rest || rest->op != Op::SubtractLists || !same(*rest->args[1], *list)) continue;
    const ExprPtr& heaps = rest->args[0];
    const std::optional<std::string> longer =
        prove_order(development, context, at_most(length_of(list), length_of(heaps)));
    if (!longer) continue;
    add_member(
        development, context, make(Op::Add, {make(Op::Index, {heaps, index}), make(Op::Negate, {member})}), rest,
        applied("Eval.difference_mem", {development.term(heaps), development.term(list), natural, small, *longer}));
  }
  return {std::move(context), member, name + " " + natural + " " + small, is_member};
}

/// The proof of `∀ x ∈ list, least ≤ x`.
std::optional<std::string> all_reach(Development& development, const ExprPtr& list, const Place& place, int least) {
  const std::optional<std::string> proof = prove_order(development, place.context, at_most(least, place.member));
  if (!proof) return std::nullopt;
  return applied("Eval.forall_places", {"(l := " + development.term(list) + ")",
                                        "(S := (" + std::to_string(least) + " ≤ ·))", function(place.binders, *proof)});
}

/// `Eval.fitting`. Without a total, members weigh nothing.
struct Fitting {
  Rehearsal* rehearsal = nullptr;
  std::function<Values(std::size_t place)> members;
  Integer fewest;
  Integer most;

  bool visit_all(Values& start, const std::optional<Integer>& total, const Visit& visit) const {
    rehearsal->charge(cost::library_step * static_cast<double>(start.size() + 4));
    const bool is_full = start.size() >= most;
    if ((is_full || start.size() >= fewest) && !visit(List(start).boxed())) return false;
    for (const Integer& member : is_full ? Values() : members(start.size())) {
      rehearsal->charge(2 * cost::library_step);
      const std::optional<Integer> left = total ? std::optional(*total - std::max<Integer>(member, 0)) : std::nullopt;
      if (left && *left < 0) continue;
      start.push_back(member);
      if (!visit_all(start, left, visit)) return false;
      start.pop_back();
    }
    return true;
  }
};

constexpr int longest_list = 200;

}  // namespace

void Compiler::add_list_facts(Context& context) {
  for (const Fact& fact : std::vector(context.facts())) {
    const Expr& formula = *fact.formula;
    if (context.is_known(formula)) continue;
    for (const Occurrence& at : occurrences(fact, context)) {
      if (at.part->op != Op::List || at.part->args.empty()) continue;
      const ExprPtr& head = at.part->args[0];
      const std::string proof = applied("Eval.Occurs.head", {at.proof});
      context.add(make(Op::And, {make(Op::Equal, {head, make(Op::Index, {at.list, at.offset})}),
                                 make(Op::InList, {head, at.list})}),
                  proof);
      add_member(development_, context, head, at.list, applied("And.right", {proof}));
    }
    if (formula.op == Op::InList) add_member(development_, context, formula.args[0], formula.args[1], fact.proof);
    const ExprPtr list = formula.op == Op::ForallIn ? list_of_fold(formula) : nullptr;
    if (!list || !context.is_known(*list)) continue;
    if (const auto filled = prove_order(development_, context, make(Op::Less, {make_number(0), length_of(list)}))) {
      add_member(development_, context, make(Op::Index, {list, make_number(0)}), list,
                 applied("Eval.nth_mem", {text(list), "(Int.le_refl 0)", *filled}));
    }
  }
}

std::optional<Cover> Compiler::part_of_pattern(const ExprPtr& term, const Fact& fact, const Context& context) {
  const std::vector<Occurrence> all = occurrences(fact, context);
  const auto at = std::ranges::find_if(all, [&](const Occurrence& other) { return same(*other.part, *term); });
  if (at == all.end()) return std::nullopt;
  const bool is_placed = context.is_known(*at->offset);
  const Code list = whole(at->list, context);
  const Code offset = whole(is_placed ? at->offset : make_number(0), context);
  const auto scan = [this, is_placed, is_last = at->is_last, list = list.run, offset = offset.run](Values& slots,
                                                                                                   const Visit& visit) {
    const List members = List::unboxed(list(slots));
    const std::size_t start = std::min(static_cast<std::size_t>(offset(slots).small()), members.length());
    for (std::size_t first = start; first <= (is_placed ? start : members.length()); ++first) {
      const std::size_t left = members.length() - first;
      for (std::size_t length = is_placed && is_last ? left : 0; length <= left; ++length) {
        rehearsal_.charge(cost::library_step * static_cast<double>(first + length + 3));
        if (!visit(members.slice(first, length).boxed())) return false;
      }
    }
    return true;
  };
  const std::string named = "(K := " + text(at->list) + ")";
  if (!is_placed) {
    return Cover{applied("Eval.Occurs.anywhere", {named, at->proof, list.proof}),
                 applied("List.flatMap", {"Eval.prefixes", applied("Eval.suffixes", {list.program})}), scan};
  }
  const std::string rest = applied("List.drop", {applied("Int.toNat", {offset.program}), list.program});
  return Cover{applied(at->is_last ? "Eval.Occurs.rest" : "Eval.Occurs.start",
                       {named, "(i := " + text(at->offset) + ")", at->proof, list.proof, offset.proof}),
               at->is_last ? "[" + rest + "]" : applied("Eval.prefixes", {rest}), scan};
}

std::optional<Cover> Compiler::fitting(const ExprPtr& list, Context context) {
  const ExprPtr sum = make(Op::SumOf, {list});
  const std::size_t slot = context.scope();
  Place place = place_in(development_, list, context);
  const std::optional<std::string> natural = all_reach(development_, list, place, 0);
  if (natural) place.context.add(at_most(place.member, sum), applied("Eval.le_sum", {*natural, place.is_member}));
  if (const std::optional<std::string> positive = all_reach(development_, list, place, 1)) {
    context.add(at_most(length_of(list), sum), applied("Eval.len_le_sum", {*positive}));
  }
  context.add(at_most(0, length_of(list)), applied("Growth.of_length", {text(list)}));
  const std::optional<Bound> low = find_bound(development_, context, length_of(list), Side::Lower);
  const std::optional<Bound> high = find_bound(development_, context, length_of(list), Side::Upper);
  const std::optional<Cover> members = high ? cover(place.member, place.context, false) : std::nullopt;
  if (!low || !high || !members) return std::nullopt;
  const std::optional<Bound> weight = natural ? find_bound(development_, context, sum, Side::Upper) : std::nullopt;
  const Code fewest = whole(low->term, context);
  const Code most = whole(high->term, context);
  const Code total = whole(weight ? weight->term : make_number(0), context);

  const auto scan = [this, slot, each = members->scan, fewest = fewest.run, most = most.run, total = total.run,
                     is_weighed = weight.has_value()](Values& slots, const Visit& visit) {
    const auto members_at = [&](std::size_t index) {
      Values found;
      set(slots, slot, index);
      each(slots, [&](const Integer& member) { return found.push_back(member), true; });
      return found;
    };
    const Fitting lists = {&rehearsal_, members_at, fewest(slots), most(slots)};
    if (lists.most > longest_list) throw NoProof("a variable ranges over lists that are too long");
    Values start;
    return lists.visit_all(start, is_weighed ? std::optional(std::max<Integer>(total(slots), 0)) : std::nullopt, visit);
  };
  std::vector<std::string> proofs = {"(low := " + text(low->term) + ")",
                                     "(high := " + text(high->term) + ")",
                                     function(place.binders, members->proof),
                                     low->proof,
                                     high->proof,
                                     fewest.proof,
                                     most.proof};
  if (natural && weight)
    proofs.insert(proofs.end(), {"(bound := " + text(weight->term) + ")", *natural, weight->proof, total.proof});
  const auto count = [](const Code& code) { return applied("Int.toNat", {code.program}); };
  return Cover{applied(weight ? "Eval.mem_summing" : "Eval.mem_bounded", proofs),
               applied("Eval.fitting",
                       {function(slot_names(slot + 1).back(), members->program), weight ? "Eval.above" : "(fun _ => 0)",
                        count(most), "0", count(fewest), weight ? count(total) : "0"}),
               scan};
}

}  // namespace gameproof::lean::evaluation
