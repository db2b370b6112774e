#include "lean/lists/links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/board.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/questions.hpp"

namespace gameproof::lean::summaries {
namespace {

constexpr std::size_t most_linked_positions = 3;

Board board_of(Workspace& workspace, const Expr& query) {
  return {workspace,
          {workspace.session.module, workspace.terms, query.index, lists::GameRules::Board::OnePosition},
          query.args[0]->args};
}

/// That `legal` holds just if some rule has that target.
Fact meaning_of(Workspace& workspace, const ExprPtr& legal) {
  const Board board = board_of(workspace, *legal);
  const Exprs& end = legal->args[1]->args;
  const Fact moves = board.some_move([&](const Exprs& target) {
    Exprs equations;
    for (std::size_t i = board.rules().game().givens.size(); i < end.size(); ++i) {
      equations.push_back(make(end[i]->type == Type::List ? Op::EqualLists : Op::Equal, {target[i], end[i]}));
    }
    return make(Op::And, std::move(equations));
  });
  std::string is_end = "(fun _ => Iff.rfl)";
  for (std::size_t i = 1; i < board.coordinates().size(); ++i) is_end = applied("Game.pair_eq", {is_end});
  const std::string target = position_at(board.rules().game(), workspace.texts(end));
  return {make(Op::Iff, {legal, moves.formula}), applied("Game.move_iff", {target, moves.proof, is_end})};
}

/// Empty unless both ask for a Grundy value, or both for an outcome.
std::optional<Fact> link_between(Workspace& workspace, const ExprPtr& from, const ExprPtr& to, const ExprPtr& legal) {
  const Board board = board_of(workspace, *from);
  const std::string named = fmt::format("(m : {})", workspace.text(legal));
  if (from->op == Op::Grundy && to->op == Op::Grundy) {
    return Fact{
        make(Op::Implies, {legal, make(Op::NotEqual, {to, from})}),
        fmt::format("(fun {} => Game.Short.grundy_ne {} m)", named, board.property(GameDemand::Property::Short))};
  }
  const auto is_outcome = [](const ExprPtr& query) { return query->op == Op::Win || query->op == Op::Lose; };
  if (!is_outcome(from) || !is_outcome(to)) return std::nullopt;
  return Fact{implied_by({legal, make_game_query(Op::Lose, to->index, to->args)}, board.question(Op::Win)),
              fmt::format("(fun {} => Game.Win.move m)", named)};
}

/// A list with all the targets of a move that has no parameter, or one that must be a member of a list. Otherwise null.
ExprPtr options_of(Workspace& workspace, const lists::Rule& rule) {
  if (rule.parameters.empty()) return lists::singleton(rule.target.back());
  for (const ExprPtr& guard : rule.parameters.size() == 1 ? rule.guards : Exprs()) {
    if (guard->op != Op::InList || !alike(*guard->args[0], *rule.parameters[0]) ||
        mentions_any(guard->args[1], rule.parameters))
      continue;
    return workspace.terms.fold(Op::CollectIn, rule.parameters[0], guard->args[1], make_truth(true),
                                rule.target.back());
  }
  return nullptr;
}

std::optional<Fact> option_count(Workspace& workspace, const ExprPtr& query) {
  const Board board = board_of(workspace, *query);
  if (query->op != Op::Grundy || board.coordinates().size() != 1 || board.coordinates()[0]->type == Type::List)
    return std::nullopt;
  const Exprs parts = mapped(board.rules().rules(query->args[0]->args),
                             [&](const lists::Rule& rule) { return options_of(workspace, rule); });
  if (is_among(ExprPtr(), parts)) return std::nullopt;
  workspace.require("Lists.Terms");
  const ExprPtr options = make(Op::Concat, parts);
  const Fact other = board.some_move([&](const Exprs& target) {
    return denied(make(Op::InList, {target.back(), options}));
  });
  const std::string name = workspace.hypothesis();
  const std::string none = refute(workspace, {{{other.formula, applied("Iff.mp", {other.proof, name})}}});
  return Fact{make(Op::And, {is_at_least(query, 0), make(Op::LessEqual, {query, lists::length_of(options)})}),
              applied("Fold.grundy_bounds", {board.property(GameDemand::Property::Short), board.position(),
                                             workspace.text(options), fmt::format("(fun {} => {})", name, none)})};
}

}  // namespace

Facts facts_about_moves(Workspace& workspace, const ExprPtr& formula) {
  const Exprs questions = filtered(questions_in(workspace, {formula}), [&](const ExprPtr& question) {
    return question->op != Op::Call && question->args.back()->op == Op::Tuple &&
           !splits_heaps(workspace.session.module.games[question->index]);
  });
  const auto is_legal = [](const ExprPtr& question) { return question->op == Op::Legal; };
  Exprs moves = filtered(questions, is_legal);
  const Exprs values = first_few(filtered(questions, std::not_fn(is_legal)), most_linked_positions);
  Facts facts;
  for (const ExprPtr& from : values) {
    if (std::optional<Fact> count = option_count(workspace, from)) facts.push_back(std::move(*count));
    for (const ExprPtr& to : values) {
      if (to->index != from->index || alike(*to->args[0], *from->args[0])) continue;
      const ExprPtr legal = make_game_query(Op::Legal, from->index, {from->args[0], to->args[0]});
      std::optional<Fact> link = link_between(workspace, from, to, legal);
      if (!link) continue;
      facts.push_back(std::move(*link));
      lists::add_unless_alike(moves, legal);
    }
  }
  if (!moves.empty()) workspace.require("Lists.Induction");
  for (const ExprPtr& legal : moves) facts.push_back(meaning_of(workspace, legal));
  return facts;
}

}  // namespace gameproof::lean::summaries
