#include "lean/reductions/transport.hpp"

#include <fmt/core.h>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "lean/coordinates/mirror.hpp"
#include "lean/coordinates/row_of_heaps.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean {

using Names = std::vector<std::string>;
using enum GameDemand::Property;

Rewritten Transport::rewrite(const ExprPtr& term, const Exprs& values, std::size_t scope) {
  Rewriter rewriter(development_, [&](const ExprPtr& question) { return moved(question); });
  return rewriter.rewrite(substitute(term, values, scope), scope);
}

void Transport::note_lengths(const Layout& layout) {
  for (const lists::fixed::Room& room : layout) {
    if (room.length) lengths_.insert(*room.length);
  }
}

Rewritten Transport::moved(const ExprPtr& question) {
  const Game& rules = development_.module().games[question->index];
  const Expr& target = *question->args.back();
  const bool has_lists = development_.engines().needs_lists({Declaration::Kind::Game, question->index});
  if (question->op == Op::Legal && has_lists) throw NoProof("`legal` in a game with lists is not written out in Lean");
  if (target.op == Op::Tuple) return has_lists ? to_copy(question) : Rewritten{question};

  const Exprs givens = first_few(target.args, rules.givens.size());
  const auto heap_of = [](const ExprPtr& part) { return part->args.back(); };
  const Exprs heaps = target.op == Op::HeapList ? target.args.back()->args : mapped(parts_of(rules, target), heap_of);
  const bool is_several = heaps.size() >= 2;
  if (question->op != Op::Legal && (has_lists || (rules.is_misere && is_several)))
    return to_row(question, givens, heaps);
  if (!is_several && (heaps.empty() || !splits_heaps(rules))) return with_few_heaps(question, givens, heaps);
  // A list of heaps has the text of `a & b`.
  Exprs args = question->args;
  args.back() = make(is_several ? Op::Heaps : Op::Tuple,
                     flattened(mapped(heaps, [&](const ExprPtr& heap) { return concatenated(givens, {heap}); })));
  return {with_arguments(*question, std::move(args))};
}

Rewritten Transport::to_copy(const ExprPtr& question) {
  const Game& rules = development_.module().games[question->index];
  const Exprs& arguments = question->args[0]->args;
  const Mirror& mirror = mirror_of(development_, question->index, {layout_at(rules, arguments)});
  for (const Stratum& stratum : mirror.copy.strata) note_lengths(stratum.layout);
  const Names givens = givens_at(development_, mirror, arguments);
  Names reasons = {applied(mirror.theorem, givens)};
  if (question->op == Op::Score) {
    if (!has_scores(rules)) throw NoProof("it asks for the score of a game that has no `scores`");
    reasons.push_back(applied(mirror.same_gains, givens));
  }
  reasons =
      flattened<std::string>({reasons,
                              values_exist(question->op, question->index, first_few(arguments, rules.givens.size())),
                              values_exist(question->op, mirror.copy.game, {}),
                              {related_at(development_, mirror, arguments)}});
  const ExprPtr copied =
      make_game_query(question->op, mirror.copy.game, {make(Op::Tuple, coordinates_at(mirror.copy.frame, arguments))});
  return {copied, equality(development_, question, copied, applied(mirror_lemma(question->op), reasons))};
}

Rewritten Transport::to_row(const ExprPtr& question, const Exprs& givens, const Exprs& heaps) {
  if (question->op == Op::Grundy)
    throw NoProof("the Grundy value of heaps whose rules have lists is not written out in Lean");
  const RowOfHeaps& row = row_of_heaps(development_, question->index);
  const ExprPtr in_row =
      make_game_query(question->op, row.game, {make(Op::Tuple, concatenated(givens, {make(Op::List, heaps)}))});
  const std::string reason = applied(mirror_lemma(question->op), {at_givens(row.mirror, givens), "rfl"});
  const Rewritten copied = to_copy(in_row);
  return {copied.expr, chained(equality(development_, question, in_row, reason), copied.proof)};
}

/// No heap, or one that does not split.
Rewritten Transport::with_few_heaps(const ExprPtr& question, const Exprs& givens, const Exprs& heaps) {
  const Op op = question->op;
  if (!is_one_of(op, {Op::Win, Op::Lose, Op::Grundy}))
    throw NoProof("a list of fewer than two heaps is not written out in Lean");
  add_once(imports_, std::string("Gameproof.Coordinates.Heaps"));
  const auto demanded = [&](GameDemand::Property property, bool is_of_sum) {
    return at_givens(theorem_of(development_, {question->index, property, is_of_sum}), givens);
  };
  const auto by = [&](const ExprPtr& result, const std::string& reason) {
    return Rewritten{result, equality(development_, question, result, reason)};
  };
  if (heaps.empty() && op == Op::Grundy) return by(make_number(0), "HeapGame.grundy_nil " + demanded(Short, true));
  if (heaps.empty()) {
    const bool holds = op == query_of(outcome_without_move(development_.module().games[question->index]));
    return by(make_truth(holds), fmt::format("HeapGame.no_heap_{}.trans {}", op == Op::Win ? "wins" : "loses",
                                             holds ? "(eq_true rfl)" : "(eq_false nofun)"));
  }
  const ExprPtr alone = with_arguments(*question, {make(Op::Tuple, concatenated(givens, heaps))});
  if (op == Op::Grundy) return by(alone, fmt::format("Game.grundy_single {} _", demanded(Short, true)));
  return by(alone, fmt::format("propext (Game.outcomes_single {} (fun _ => rfl) _).{}", demanded(Ends, false),
                               op == Op::Win ? 1 : 2));
}

Names Transport::values_exist(Op question, GameId game, const Exprs& givens) {
  Names proofs;
  if (question == Op::Grundy || question == Op::Score)
    proofs.push_back(at_givens(theorem_of(development_, {game, Short}), givens));
  if (question == Op::Score) proofs.push_back(at_givens(theorem_of(development_, {game, BoundedGains}), givens));
  return proofs;
}

std::string Transport::at_givens(const std::string& theorem, const Exprs& givens) {
  return applied(theorem, mapped(givens, [&](const ExprPtr& given) { return development_.term(given); }));
}

std::string Transport::mirror_lemma(Op question) {
  if (!outcome_asked_by(question)) add_once(imports_, std::string("Gameproof.Coordinates.Values"));
  return fmt::format("Game.Mirror.{}", operator_of(question).name);
}

}  // namespace gameproof::lean
