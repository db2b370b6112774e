#include "lean/lists/board.hpp"

#include <fmt/core.h>

#include "core/connectives.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/folds.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/questions.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/term_printer.hpp"

namespace gameproof::lean::summaries {
namespace {

/// Stands for the aim while a formula is in slots. No rule asks about a game, so nothing else has this operator.
constexpr Op marker = Op::Draw;

ExprPtr with_markers(const ExprPtr& expr, const std::function<ExprPtr(const Expr& target, const ExprPtr& gain)>& aim) {
  if (expr->op == marker) return aim(*expr->args[0], expr->args[1]);
  if (expr->args.empty()) return expr;
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return with_markers(arg, aim); }));
}

ExprPtr gain_at(const Game& game, const ExprPtr& target) {
  for (const Move& move : game.moves) {
    if (move.score && is_among(target, mapped(branches(move), &Branch::target))) return move.score;
  }
  return make_number(0);
}

ExprPtr heaps_in(const Game& game, const Expr& target) {
  if (target.op == Op::HeapList) return target.args.back();
  return make(Op::List, mapped(parts_of(game, target), [](const ExprPtr& part) { return part->args.back(); }));
}

std::vector<Guess> guesses_in(const Exprs& choices) {
  return mapped(choices, [](const ExprPtr& choice) {
    Guess guess;
    for (const ExprPtr& equation : conjuncts(choice)) guess.emplace(equation->args[0]->name, equation->args[1]);
    return guess;
  });
}

/// Either `none` holds, or the list can be cut so that `selected` does. The proof is of that disjunction.
struct Alternative {
  ExprPtr none;
  ExprPtr selected;
  std::string proof;
};

Alternative alternative_for(Workspace& workspace, const lists::Pick& pick, const ExprPtr& condition) {
  Terms& terms = workspace.terms;
  const lists::Cut& cut = pick.cut;
  const ExprPtr& member = pick.selectors.member;
  const ExprPtr& place = pick.selectors.place;
  const auto at = [&](const ExprPtr& where, const ExprPtr& what) {
    return terms.replace(condition, bindings_of({place, member}, {where, what}));
  };
  const auto of_none = [&](const ExprPtr& variable, const ExprPtr& list, const ExprPtr& holds) {
    return Fold{Fold::Kind::All, variable, denied(holds), list}.term(terms);
  };
  const std::string list = workspace.text(cut.list);
  if (!mentions_any(condition, {place}) && cut.members.size() == cut.widths.size() && cut.widths.size() <= 2) {
    const std::vector<std::string> arguments = {list, workspace.function({member}, condition)};
    const ExprPtr selected = make(Op::And, mapped(cut.members, [&](const ExprPtr& one) { return at(place, one); }));
    if (cut.widths.size() == 1)
      return {of_none(member, cut.list, condition), selected, applied("Fold.cut_one", arguments)};
    const ExprPtr count = terms.fold(Op::CountIn, member, cut.list, make_truth(true), condition);
    return {make(Op::Less, {count, make_number(2)}), selected, applied("Fold.cut_two", arguments)};
  }
  if (cut.widths.size() != 1 || cut.members.size() > 2) throw NoProof("its strategy picks more than two heaps");
  workspace.require("Lists.Places");
  const ExprPtr one = make_number(1);
  const ExprPtr before = lists::length_of(cut.gaps[0]);
  const auto by = [&](const char* lemma, const Exprs& fits, const ExprPtr& where) {
    const ExprPtr is_chosen = make(Op::And, concatenated(fits, {at(place, make(Op::Index, {cut.list, place}))}));
    return Alternative{of_none(place, places_of(terms, cut.list), is_chosen),
                       at(where, cut.members[pick.selection.offset]),
                       applied(lemma, {workspace.function({place, member}, condition), list})};
  };
  if (cut.members.size() == 1) return by("Fold.cut_place", {}, before);
  if (pick.selection.offset == 1) return by("Fold.cut_second", {is_at_least(place, 1)}, make(Op::Add, {before, one}));
  return by("Fold.cut_first", {make(Op::Less, {make(Op::Add, {place, one}), lists::length_of(cut.list)})}, before);
}

}  // namespace

Board::Board(Workspace& workspace, const lists::GameRules& rules, Exprs position)
    : workspace_(workspace),
      rules_(rules),
      position_(make(rules.is_side_by_side() ? Op::HeapList : Op::Tuple, std::move(position))),
      givens_(first_few(position_->args, rules.game().givens.size())),
      coordinates_(position_->args.begin() + std::ssize(givens_), position_->args.end()),
      game_(game_of(workspace, rules.id(), *position_)) {}

std::string Board::position() const { return position_at(rules_.game(), workspace_.texts(position_->args)); }

ExprPtr Board::is_position() const { return is_position_of(workspace_, rules_.id(), *position_); }

ExprPtr Board::question(Op op) const { return make_game_query(op, rules_.id(), {position_}); }

ExprPtr Board::at(const ExprPtr& term, const Exprs& target) const {
  return terms_.replace(term, bindings_of(coordinates_, {target.begin() + std::ssize(givens_), target.end()}));
}

std::string Board::property(GameDemand::Property wanted) const {
  return workspace_.applied_to(theorem_of(workspace_.development, {rules_.id(), wanted, rules_.is_side_by_side()}),
                               givens_);
}

Facts Board::around(const Facts& ranges, const std::string& is_position) const {
  const auto stays = [&](const Fact& range) { return !mentions_any(range.formula, coordinates_); };
  return concatenated(filtered(ranges, stays), {{this->is_position(), is_position}});
}

ExprPtr Board::further_ranges(const Exprs& variables) const {
  Exprs ranges;
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    if (!rules_.game().variables[givens_.size() + i].is_signed) continue;
    ranges = concatenated(std::move(ranges), ranges_of(terms_, {terms_.declared(*variables[i])}, {coordinates_[i]}));
  }
  return all_of(ranges);
}

Exprs Board::any_target() const {
  return mapped(coordinates_, [&](const ExprPtr& value) {
    return terms_.fresh({"target", true, value->type == Type::List});
  });
}

std::string Board::function(const lists::Goal& aim) const {
  const Exprs target = any_target();
  const ExprPtr gain = terms_.fresh({.name = "gain", .is_signed = true});
  return function(target, aim(concatenated(givens_, target), gain), {gain});
}

std::string Board::function(const Exprs& coordinates, const ExprPtr& term, const Exprs& further) const {
  std::string curried = workspace_.function(concatenated(coordinates, further), term);
  if (coordinates.size() == 1) return curried;
  std::string rest = "p";
  for (std::size_t i = 1; i < coordinates.size(); ++i, rest += ".2") curried += fmt::format(" {}.1", rest);
  return fmt::format("(fun (p : {}) => {} {})", tuple_type(terms_.declared(coordinates)), curried, rest);
}

std::string Board::at_any_position(const std::vector<std::string>& hypotheses, const std::string& proof) const {
  return fmt::format("(fun {} => fun {} =>\n    {})", position(), joined(hypotheses, " "), proof);
}

ExprPtr Board::moves_of_one(const Exprs& position,
                            const std::function<ExprPtr(const Expr& target, const ExprPtr& gain)>& aim) const {
  const auto marked = [&](const ExprPtr& target, std::size_t /*scope*/) {
    return make_game_query(marker, rules_.id(), {target, gain_at(rules_.game(), target)});
  };
  return with_markers(workspace_.open(lean::some_move(workspace_.development.module(), rules_.id(), marked), position),
                      aim);
}

Fact Board::some_move(const Aim& aim) const {
  const std::string lemma = moves_lemma(workspace_.development, rules_.id());
  const auto opened = [&](const Exprs& position, const Exprs& target, const ExprPtr& holds) {
    return applied(lemma, concatenated(workspace_.texts(position), {function(target, holds, {})}));
  };
  const Exprs target = any_target();
  if (!rules_.is_side_by_side()) {
    return {moves_of_one(position_->args, [&](const Expr& tuple, const ExprPtr& /*gain*/) { return aim(tuple.args); }),
            opened(position_->args, target, aim(concatenated(givens_, target)))};
  }
  workspace_.require("Lists.SideBySide");
  const bool splits = splits_heaps(rules_.game());
  const Exprs cut = terms_.fresh({{"before'", true, true}, {"heap'", true}, {"after'", true, true}});
  const auto with_parts = [&](const ExprPtr& parts) {
    return aim(concatenated(givens_, {make(Op::Concat, {cut[0], parts, cut[2]})}));
  };
  const Exprs heap = concatenated(givens_, {cut[1]});
  const ExprPtr moves = moves_of_one(
      heap, [&](const Expr& parts, const ExprPtr& /*gain*/) { return with_parts(heaps_in(rules_.game(), parts)); });
  const ExprPtr is_cut = make(Op::EqualLists, {coordinates_[0], from_pieces(cut)});
  const ExprPtr left = terms_.fresh({"left", true, splits});
  return {make(Op::And, {is_position(), terms_.quantify(Op::Exists, cut, is_cut, moves)}),
          fmt::format("({}.exists_sum_move {} {} {} {} :)", splits ? "HeapGame" : "Game",
                      game_at(workspace_.development, rules_.id(), workspace_.texts(givens_)), position(),
                      function(target, aim(concatenated(givens_, target)), {}),
                      workspace_.function(cut, opened(heap, {left}, with_parts(from_pieces({left})))))};
}

Fact Board::some_move_with_gain(const lists::Goal& aim, bool is_scored) const {
  const std::string question = fmt::format("{} {} {}", game_, position(), function(aim));
  if (!is_scored) {
    const Fact moves = some_move([&](const Exprs& target) { return aim(target, make_number(1)); });
    return {moves.formula, fmt::format("(Iff.trans (Game.exists_counted {}) {})", question, moves.proof)};
  }
  workspace_.require("Replay.Scores");
  const ExprPtr moves =
      moves_of_one(position_->args, [&](const Expr& tuple, const ExprPtr& gain) { return aim(tuple.args, gain); });
  return {moves, fmt::format("(Iff.trans (Game.exists_scored {0}) (show Replay.Pays {0} {1} from "
                             "Replay.pays {2} {3} ({2}.rule {3}) ({2}.gains {3}) rfl rfl {4}))",
                             question, workspace_.text(moves), game_, position(), earns(rules_.game()))};
}

Fact Board::or_some_move(const ExprPtr& formula, const std::string& proof) const {
  const Fact moves = some_move([](const Exprs& /*target*/) { return make_truth(true); });
  return {make(Op::Or, {formula, moves.formula}), fmt::format("(Or.imp_right (Iff.mp {}) {} :)", moves.proof, proof)};
}

std::string Board::refute_no_move(Facts facts, const std::string& none, const Aim& aim, const ExprPtr& premise,
                                  const Facts& if_no_pick) const {
  const auto with_gain = [&](const Exprs& target, const ExprPtr& /*gain*/) { return aim(target); };
  return refute_no_move(std::move(facts), none, some_move(aim), with_gain, premise, if_no_pick);
}

std::string Board::refute_no_move(Facts facts, const std::string& none, const Fact& moves, const lists::Goal& aim,
                                  const ExprPtr& premise, const Facts& if_no_pick) const {
  const auto goal = [&](const Exprs& target, const ExprPtr& gain) { return terms_.simplify(aim(target, gain)); };
  const lists::Strategy strategy = lists::find_strategy(
      workspace_.session, rules_, {position_->args, terms_.simplify(premise), goal, !if_no_pick.empty()});
  facts.push_back({denied(moves.formula), fmt::format("(mt (Iff.mpr {}) {})", moves.proof, none)});
  return play({std::move(facts), guesses_in(strategy.guesses)}, strategy.picks, 0, if_no_pick);
}

std::string Board::play(Problem problem, const std::vector<lists::Pick>& picks, std::size_t first,
                        const Facts& if_no_pick) const {
  if (first == picks.size()) return refute(workspace_, {concatenated(problem.facts, if_no_pick), problem.guesses});
  const lists::Pick& pick = picks[first];
  const auto is_about_member = [&](const ExprPtr& part) {
    return mentions_any(part, {pick.selectors.member, pick.selectors.place});
  };
  const Exprs conditions = conjuncts(pick.selection.condition);
  const ExprPtr guard = all_of(filtered(conditions, std::not_fn(is_about_member)));
  const Alternative cases = alternative_for(workspace_, pick, all_of(filtered(conditions, is_about_member)));
  const bool is_guarded = !is_true(*guard);
  const std::string name = workspace_.hypothesis();

  // The guesses speak of the cut's own variables.
  Block block(workspace_);
  Problem there = {problem.facts, concatenated(problem.guesses, guesses_in(pick.guesses))};
  const ExprPtr whole = pick.cut.whole();
  if (is_guarded) there.facts.push_back({guard, projection(name, 0, 2)});
  there.facts.push_back({make(Op::And, {make(Op::EqualLists, {pick.cut.list, whole}), cases.selected}),
                         block.obtain(pieces_of(whole), is_guarded ? projection(name, 1, 2) : name)});
  const std::string if_picked = block.close(refute(workspace_, std::move(there)));

  problem.facts.push_back({is_guarded ? make(Op::Implies, {guard, cases.none}) : cases.none, name});
  const std::string otherwise = play(std::move(problem), picks, first + 1, if_no_pick);
  return fmt::format("(Or.elim {0} (fun {1} =>\n    {2}) fun {1} =>\n    {3})",
                     is_guarded ? applied("Fold.guarded_cases", {workspace_.text(guard), cases.proof}) : cases.proof,
                     name, otherwise, if_picked);
}

}  // namespace gameproof::lean::summaries
