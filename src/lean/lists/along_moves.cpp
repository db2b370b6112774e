#include "lean/lists/along_moves.hpp"

#include <fmt/core.h>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/board.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/questions.hpp"
#include "lean/syntax/formulas.hpp"
#include "lists/games/solution.hpp"

namespace gameproof::lean::summaries {
namespace {

/// Formulas in the coordinates, with a proof of `G.Sound wins loses`.
struct Sets {
  ExprPtr wins;
  ExprPtr loses;
  std::string proof;
};

ExprPtr either(const ExprPtr& one, const ExprPtr& other) { return make(Op::Or, {one, other}); }

class Induction {
 public:
  Induction(Workspace& workspace, const lists::Statement& statement, const Facts& ranges)
      : workspace_(workspace), statement_(statement) {
    around_ = board_.around(ranges, is_position_);
    workspace.require("Lists.Induction");
  }

  Fact outcomes() {
    std::vector<lists::Statement> others = lists::facts_about(workspace_.session, statement_.game);
    lists::add_endings(workspace_.session, statement_, others);
    const Sets nothing = {make_truth(false), make_truth(false), applied("Game.sound_empty", {board_.game()})};
    Sets known = nothing;
    for (const lists::Statement& other : others) {
      const Sets more = other.fact ? from_earlier_claims(other) : sound(other, nothing);
      known = {either(more.wins, known.wins), either(more.loses, known.loses),
               applied("Game.Sound.union", {more.proof, known.proof})};
    }
    const Sets sets = sound(statement_, known);
    return {make(Op::Implies, {board_.is_position(), are_right(sets)}), applied(sets.proof, {board_.position()})};
  }

  Fact values() {
    const ExprPtr domain = here(statement_, statement_.has_value);
    const ExprPtr& value = statement_.value;
    const auto has = [&](Op comparison, const ExprPtr& other) -> Aim {
      return [=, this](const Exprs& target) {
        return make(Op::And, {board_.at(domain, target), make(comparison, {board_.at(value, target), other})});
      };
    };
    const Facts inside = concatenated(around_, {{domain, is_inside_}});
    const std::string natural =
        refute(workspace_, {concatenated(inside, {{denied(is_at_least(value, 0)), about_moves_}})});
    const ExprPtr smaller = terms_.fresh({.name = "v"});
    const Fact is_smaller = {make(Op::And, {is_at_least(smaller, 0), make(Op::Less, {smaller, value})}), further_};
    const std::string reached = board_.refute_no_move(concatenated(inside, {is_smaller}), about_moves_,
                                                      has(Op::Equal, smaller), all_of({domain, is_smaller.formula}));
    const std::string proof =
        applied("Game.Short.values",
                {board_.property(GameDemand::Property::Short), board_.function(domain), board_.function(value),
                 at_any_position({about_moves_}, natural),
                 at_any_position({about_moves_}, every_move(domain, has(Op::NotEqual, value))),
                 at_any_position({workspace_.text(smaller), further_, about_moves_}, reached), board_.position()});
    return {implied_by({board_.is_position(), domain}, make(Op::Equal, {board_.question(Op::Grundy), value})), proof};
  }

 private:
  /// A set of a statement, in this one's variables. The list prover takes their ranges for granted.
  ExprPtr here(const lists::Statement& other, const ExprPtr& set) {
    const ExprPtr ranges =
        board_.further_ranges({other.position.begin() + std::ssize(game_.givens), other.position.end()});
    return all_of({ranges, terms_.replace(set, bindings_of(other.position, statement_.position))});
  }

  std::string at_any_position(const std::vector<std::string>& further, const std::string& proof) const {
    return board_.at_any_position(concatenated({is_position_, is_inside_}, further), proof);
  }

  Aim into(const ExprPtr& set) const {
    return [this, set](const Exprs& target) { return board_.at(set, target); };
  }

  ExprPtr are_right(const Sets& sets) const {
    return make(Op::And, {make(Op::Implies, {sets.wins, board_.question(Op::Win)}),
                          make(Op::Implies, {sets.loses, board_.question(Op::Lose)})});
  }

  Sets from_earlier_claims(const lists::Statement& other) {
    Sets sets = {here(other, other.wins), here(other, other.loses), ""};
    const ExprPtr goal = are_right(sets);
    const Facts earlier = earlier_claims_for(workspace_, goal);
    const std::string proof = show(workspace_, around_, goal, concatenated(earlier, theory_for(workspace_, {goal})));
    sets.proof = fmt::format("(show Game.Sound {} {} {} from {})", board_.game(), board_.function(sets.wins),
                             board_.function(sets.loses), board_.at_any_position({is_position_}, proof));
    return sets;
  }

  /// Where a player who is stuck wins, with a proof of `Game.Names` for that.
  Fact stuck_wins() {
    const auto leaf = [](Outcome outcome) {
      return Fact{make_truth(outcome == Outcome::Win),
                  outcome == Outcome::Win ? "(Game.Names.win rfl)" : "(Game.Names.loss rfl)"};
    };
    Fact wins = leaf(outcome_without_move(game_));
    for (auto ending = game_.endings.rbegin(); has_named_endings(game_) && ending != game_.endings.rend(); ++ending) {
      const Fact named = leaf(outcome_at(game_, *ending));
      wins = {make(Op::If, {workspace_.open(ending->condition, statement_.position), named.formula, wins.formula}),
              applied("Game.Names.branch", {named.proof, wins.proof})};
    }
    return wins;
  }

  /// A proof of `False` where some move from the set misses the aim.
  std::string every_move(const ExprPtr& set, const Aim& aim, bool repeats = false) {
    const Fact misses = board_.some_move([&](const Exprs& target) { return denied(aim(target)); });
    const Facts facts = {{set, is_inside_}, {misses.formula, applied("Iff.mp", {misses.proof, about_moves_})}};
    return refute(workspace_, {concatenated(around_, facts), {}, repeats});
  }

  ExprPtr while_play_goes_on(const ExprPtr& set) {
    if (!has_named_endings(game_)) return set;
    return all_of({set, negation(workspace_.open(is_over(game_), statement_.position))});
  }

  std::string losers_can_move(const ExprPtr& loses, const ExprPtr& stuck_wins) {
    const Facts facts = concatenated(around_, {{loses, is_inside_}, {stuck_wins, further_}});
    if (!game_.is_misere || is_false(*loses)) return refute(workspace_, {facts});
    return board_.refute_no_move(facts, about_moves_, into(make_truth(true)), while_play_goes_on(loses));
  }

  std::string winners_can_win(const ExprPtr& wins, const ExprPtr& losers, const ExprPtr& stuck_wins) {
    if (is_false(*wins)) return is_inside_;
    Facts facts = concatenated(around_, {{wins, is_inside_}});
    const Fact must_move = board_.or_some_move(denied(stuck_wins), further_);
    if (has_named_endings(game_)) {
      const ExprPtr goes_on = must_move.formula->args[1]->args[1];
      facts.push_back(
          {either(denied(stuck_wins), goes_on), fmt::format("(Or.imp_right (fun k => k.2.1) {} :)", must_move.proof)});
    }
    const Facts if_no_pick = game_.is_misere ? Facts{must_move} : Facts();
    return board_.refute_no_move(facts, about_moves_, into(losers), while_play_goes_on(wins), if_no_pick);
  }

  Sets sound(const lists::Statement& statement, const Sets& known) {
    const ExprPtr wins = here(statement, statement.wins);
    const ExprPtr loses = here(statement, statement.loses);
    const ExprPtr losers = either(loses, known.loses);
    const Fact stuck = stuck_wins();
    const auto by = [&](const ExprPtr& winners, const std::string& closed, const std::string& reaches) {
      const auto sets = mapped(Exprs{winners, loses, known.wins, known.loses, stuck.formula},
                               [&](const ExprPtr& set) { return board_.function(set); });
      const std::vector<std::string> conditions = {
          known.proof, fmt::format("(fun {} => {})", board_.position(), stuck.proof),
          at_any_position({about_moves_}, closed),
          at_any_position({further_, about_moves_}, losers_can_move(loses, stuck.formula)),
          at_any_position({about_moves_, further_}, reaches)};
      return applied("Game.Ends.sound",
                     flattened<std::string>({{board_.property(GameDemand::Property::Ends)}, sets, conditions}));
    };
    try {
      const std::string closed = every_move(loses, into(either(wins, known.wins)));
      return {wins, loses, by(wins, closed, winners_can_win(wins, losers, stuck.formula))};
    } catch (const NoProof&) {
      if (!is_false(*wins)) throw;
    }
    // Where the claim names no winners, a move may still be answered by the same move.
    const Fact answers = board_.some_move(into(losers));
    const std::string closed = every_move(loses, into(either(answers.formula, known.wins)), true);
    const std::string reaches = fmt::format("({} (Iff.mpr {} {}))", about_moves_, answers.proof, is_inside_);
    return {wins, loses, applied("Game.Sound.losers", {by(answers.formula, closed, reaches)})};
  }

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  const lists::Statement& statement_;
  const Game& game_ = statement_.game.game();
  Board board_{workspace_, statement_.game, statement_.position};
  // The hypotheses of each part of the induction.
  std::string is_position_ = workspace_.hypothesis();
  std::string is_inside_ = workspace_.hypothesis();
  std::string about_moves_ = workspace_.hypothesis();
  std::string further_ = workspace_.hypothesis();
  Facts around_;
};

}  // namespace

Fact by_induction_along_moves(Workspace& workspace, const lists::Statement& statement, const Facts& ranges) {
  Induction induction(workspace, statement, ranges);
  return statement.value ? induction.values() : induction.outcomes();
}

}  // namespace gameproof::lean::summaries
