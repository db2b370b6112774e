// Candidates for a variable, from the conditions on it: an equation, a set or a list if there is one, and otherwise an
// interval. Each variable is taken in its turn, with those after it unknown.
#include <algorithm>
#include <utility>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/bounds.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

constexpr std::size_t most_splits = 400;

bool mentions(const Expr& formula, const Expr& term) {
  return contains(formula, [&](const Expr& node) { return same(node, term); });
}

bool is_disjunction(const Expr& formula) { return formula.op == Op::Or || formula.op == Op::Implies; }

/// Whether it asks for a move between two positions. A generator marks its targets with other nodes of this kind.
bool is_legal_between_tuples(const Module& module, const Expr& formula) {
  if (formula.op != Op::Legal || formula.args.size() != 2) return false;
  return formula.args[1]->op == Op::Tuple && !splits_heaps(module.games[formula.index]);
}

/// A product bounds one factor only where the other is not 0, and the other may be the same variable.
std::optional<Bound> bound_if_positive(Development& development, Context context, const ExprPtr& term) {
  const std::string hypothesis = context.assume(at_most(1, term));
  add_growth(development, context);
  const std::optional<Bound> bound = find_bound(development, context, term, Side::Upper);
  if (!bound) return std::nullopt;
  return Bound{make(Op::Max, {bound->term, make_number(0)}),
               applied("Growth.if_positive", {function(hypothesis, bound->proof)})};
}

/// Twice the size of all that is known, if the provers agree.
std::optional<Bound> guessed_bound(Development& development, const Context& context, const ExprPtr& term) {
  const std::vector<Fact> facts = filtered(context.facts(), [](const Fact& fact) {
    return !mentions_list(*fact.formula) &&
           !contains(*fact.formula, [](const Expr& at) { return is_game_query(at.op); });
  });
  Claim claim;
  claim.name = "parameter_is_bounded";
  claim.where = make(Op::And, mapped(facts, &Fact::formula));
  Integer largest = 1;
  for_each_node(*claim.where, [&](const Expr& node) { largest = std::max(largest, abs(node.value)); });
  ExprPtr size = make_number(largest);
  std::vector<std::string> arguments;
  for (const ExprPtr& variable : make_variables(context.variables())) {
    const bool is_number = variable->type == Type::Integer;
    if (is_number && context.is_known(*variable)) size = make(Op::Add, {size, make(Op::Abs, {variable})});
    claim.variables.push_back({.name = variable->name, .is_signed = true});
    arguments.push_back(is_number ? development.term(variable) : "0");
  }
  const ExprPtr bound = make(Op::Multiply, {make_number(2), size});
  claim.body = at_most(term, bound);
  if (facts.empty() || mentions_list(*term)) return std::nullopt;
  arguments.push_back(conjunction_proof(mapped(facts, &Fact::proof)));
  try {
    return Bound{bound, applied(development.prove(claim), arguments)};
  } catch (const NoProof&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Cover> Compiler::cover_for(const Variable& variable, const ExprPtr& formula, Context context,
                                         bool is_falling) {
  const Override splits(splits_left_, most_splits);
  const ExprPtr term = make_reference(context.scope(), variable);
  const std::string name = context.enter(variable, false);
  const std::string hypothesis = context.assume(formula);
  std::optional<Cover> found = cover(term, std::move(context), is_falling);
  if (found) found->proof = function(name + " " + hypothesis, found->proof);
  return found;
}

std::optional<Cover> Compiler::cover(const ExprPtr& term, Context context, bool is_falling) {
  for (std::size_t place = 0; place < context.facts().size(); ++place) {
    const ExprPtr formula = context.facts()[place].formula;
    if (context.is_known(*formula)) continue;
    if (is_legal_between_tuples(development_.module(), *formula)) {
      const Fact same = written_out(formula, context);
      context.add(same.formula, applied("Iff.mp", {same.proof, context.take(place).proof}));
      return cover(term, std::move(context), is_falling);
    }
    if (formula->op != Op::Exists) continue;
    const std::string proof = context.take(place).proof;
    const std::string witness = context.enter(formula->bound[0], false);
    const std::string hypothesis = context.assume(formula->args[1]);
    std::optional<Cover> found = cover(term, std::move(context), is_falling);
    if (found) found->proof = applied("Exists.elim", {proof, function(witness, function(hypothesis, found->proof))});
    return found;
  }

  Context enriched = context;
  add_list_facts(enriched);
  if (std::optional<Cover> found = listed(term, enriched)) return found;
  std::optional<Cover> found =
      term->type == Type::List ? fitting(term, enriched) : interval(term, enriched, is_falling);
  for (std::size_t place = 0; !found && place < context.facts().size(); ++place) {
    const Expr& formula = *context.facts()[place].formula;
    if (!is_disjunction(formula) || context.is_known(formula)) continue;
    found = by_cases(place, context, [&](const Context& in_case) { return cover(term, in_case, is_falling); });
  }
  return found;
}

std::optional<Cover> Compiler::listed(const ExprPtr& term, const Context& context) {
  const std::vector<Fact>& facts = context.facts();
  // An equation gives the fewest.
  for (const bool is_equation : {true, false}) {
    for (const Fact& fact : facts) {
      if (is_one_of(fact.formula->op, {Op::Equal, Op::EqualLists}) != is_equation) continue;
      if (std::optional<Cover> found = listed_by(term, fact, context)) return found;
    }
  }
  const auto is_set = [&](const auto& self, const Expr& formula) -> bool {
    if (formula.op == Op::Or) return self(self, *formula.args[0]) && self(self, *formula.args[1]);
    if (formula.op == Op::And) return self(self, *formula.args[0]) || self(self, *formula.args[1]);
    const auto is_term = [&](const ExprPtr& side) { return same(*side, *term); };
    return is_one_of(formula.op, {Op::Equal, Op::EqualLists}) && std::ranges::any_of(formula.args, is_term);
  };
  for (std::size_t place = 0; place < facts.size(); ++place) {
    if (facts[place].formula->op != Op::Or || !is_set(is_set, *facts[place].formula)) continue;
    return by_cases(place, context, [&](const Context& in_case) { return listed(term, in_case); });
  }
  return std::nullopt;
}

std::optional<Cover> Compiler::listed_by(const ExprPtr& term, const Fact& fact, const Context& context) {
  const Op op = fact.formula->op;
  const Exprs& args = fact.formula->args;
  if (is_false(*fact.formula)) {
    const std::string none = typed("[]", term->type == Type::List ? "List (List Int)" : "List Int");
    return Cover{applied("False.elim", {fact.proof}), none,
                 [](Values& /*slots*/, const auto& /*visit*/) { return true; }};
  }
  if (!mentions(*fact.formula, *term)) return std::nullopt;
  if (op == Op::InList && same(*args[0], *term) && context.is_known(*args[1])) {
    const Code list = whole(args[1], context);
    const auto scan = [run = list.run](Values& slots, const auto& visit) {
      return std::ranges::all_of(members_of(run(slots)), visit);
    };
    return Cover{applied("Eval.mem_same", {"(l := " + text(args[1]) + ")", fact.proof, list.proof}), list.program,
                 scan};
  }
  for (std::size_t side = 0; side < 2 && (op == Op::Equal || op == Op::EqualLists); ++side) {
    if (!same(*args[side], *term) || !context.is_known(*args[1 - side])) continue;
    const Code value = whole(args[1 - side], context);
    const std::string equation = side == 0 ? fact.proof : applied("Eq.symm", {fact.proof});
    return Cover{applied("Eval.mem_single", {"(t := " + text(args[1 - side]) + ")", equation, value.proof}),
                 "[" + value.program + "]",
                 [run = value.run](Values& slots, const auto& visit) { return visit(run(slots)); }};
  }
  return part_of_pattern(term, fact, context);
}

std::optional<Cover> Compiler::interval(const ExprPtr& term, Context context, bool is_falling) {
  const Context stated = context;
  add_growth(development_, context);
  std::optional<Bound> high = find_bound(development_, context, term, Side::Upper);
  if (!high) high = bound_if_positive(development_, stated, term);
  if (!high && std::exchange(may_guess_, false)) high = guessed_bound(development_, stated, term);
  const std::optional<Bound> low = high ? find_bound(development_, context, term, Side::Lower) : std::nullopt;
  if (!low || !high) return std::nullopt;
  const Code first = difference(low->term, context);
  const Code last = difference(high->term, context);
  const auto scan = [this, is_falling, first = first.run, last = last.run](Values& slots, const auto& visit) {
    rehearsal_.charge(3 * cost::branch);
    const Integer least = first(slots);
    const Integer most = last(slots);
    for (Integer step = 0; step <= most - least; step += 1) {
      rehearsal_.charge(cost::branch);
      if (!visit(is_falling ? most - step : least + step)) return false;
    }
    return true;
  };
  const std::string direction = is_falling ? "downward" : "upward";
  return Cover{
      applied("Eval.mem_" + direction, {"(low := " + text(low->term) + ")", "(high := " + text(high->term) + ")",
                                        first.proof, last.proof, low->proof, high->proof}),
      applied("Eval." + direction, {first.program, first.negative, last.program, last.negative}), scan, !is_falling};
}

std::optional<Cover> Compiler::by_cases(std::size_t place, Context context,
                                        const std::function<std::optional<Cover>(const Context&)>& in_case) {
  if (splits_left_ == 0) return std::nullopt;
  --splits_left_;
  const Fact fact = context.take(place);
  const bool is_implication = fact.formula->op == Op::Implies;
  Context other = context;
  const std::string hypothesis = context.assume(is_implication ? denial(fact.formula->args[0]) : fact.formula->args[0]);
  other.assume(fact.formula->args[1]);
  const std::optional<Cover> left = in_case(context);
  const std::optional<Cover> right = left ? in_case(other) : std::nullopt;
  if (!left || !right) return std::nullopt;
  const auto scan = [this, first = left->scan, second = right->scan](Values& slots, const auto& visit) {
    rehearsal_.charge(2 * cost::branch);
    return first(slots, visit) && second(slots, visit);
  };
  return Cover{applied("Eval.mem_either", {is_implication ? applied("Eval.of_implies", {fact.proof}) : fact.proof,
                                           function(hypothesis, left->proof), function(hypothesis, right->proof)}),
               applied("Eval.append", {left->program, right->program}), scan};
}

}  // namespace gameproof::lean::evaluation
