// A claim about one position names a set of winners and a set of losers. In a game that ends, both are right if every
// move from a loser leads to a winner, and every winner has a move to a loser. Earlier claims widen the sets of
// targets.
#include "lists/games/solution.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/games/optima.hpp"
#include "lists/games/statement.hpp"
#include "lists/games/strategy.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::lists {
namespace {

Goal union_of(Terms& terms, const std::vector<Statement>& statements, ExprPtr Statement::*set) {
  return [&terms, statements, set](const Exprs& target, const ExprPtr& /*score*/) {
    return any_of(mapped(statements, [&](const Statement& one) { return at(terms, one, one.*set, target); }));
  };
}

/// Where the claim names no winners, a move may still be answered by the same move, as in a pairing strategy.
Argument show_closure(Session& session, const Statement& statement, const std::vector<Statement>& all) {
  const Reach closure = {statement.position, statement.loses, union_of(session.terms, all, &Statement::wins)};
  try {
    return show_all_moves(session, statement.game, closure);
  } catch (const NoProof& failure) {
    if (!is_false(*statement.wins)) throw;
    try {
      const Reach back = {statement.position, statement.loses, union_of(session.terms, all, &Statement::loses)};
      return show_repeated_moves(session, statement.game, back);
    } catch (const NoProof&) {
      throw NoProof(failure.what());
    }
  }
}

/// Shows that the statement is right at the endings, and takes those out of it.
Argument show_named_endings(Session& session, Statement& statement) {
  const GameRules& game = statement.game;
  if (!has_named_endings(game.game())) return {};
  Argument argument = show_part(session, "each ending has the stated outcome", [&] {
    return concatenated(refute(session, {statement.loses, game.ends_in(Outcome::Win, statement.position)}),
                        refute(session, {statement.wins, game.ends_in(Outcome::Loss, statement.position)}));
  });
  const ExprPtr goes_on = expand(session.module, session.terms, negation(game.has_ended(statement.position)));
  statement.wins = all_of({statement.wins, goes_on});
  statement.loses = all_of({statement.loses, goes_on});
  return argument;
}

Argument show_outcomes(Session& session, Statement statement, const std::vector<Statement>& known) {
  const GameRules& game = statement.game;
  const std::vector<Statement> all = concatenated({statement}, known);
  const bool is_misere = game.game().is_misere;
  Argument argument = show_named_endings(session, statement);
  if (!is_false(*statement.loses)) {
    append(argument, show_part(session, "every move from a loser leads to a winner",
                               [&] { return show_closure(session, statement, all); }));
  }
  if (!is_false(*statement.loses) && is_misere) {
    const Reach any = {statement.position, statement.loses,
                       [](const Exprs&, const ExprPtr&) { return make_truth(true); }};
    append(argument, show_part(session, "every loser has a move", [&] { return show_good_move(session, game, any); }));
  }
  if (!is_false(*statement.wins)) {
    const Reach reach = {statement.position, statement.wins, union_of(session.terms, all, &Statement::loses),
                         is_misere};
    const std::string aim =
        is_misere ? "every winner has a move to a loser, or none" : "every winner has a move to a loser";
    append(argument, show_part(session, aim, [&] { return show_good_move(session, game, reach); }));
  }
  return argument;
}

Argument show_values(Session& session, const Statement& statement) {
  Terms& terms = session.terms;
  const auto has = [&](Op op, const ExprPtr& other) -> Goal {
    return [&terms, &statement, op, other](const Exprs& target, const ExprPtr& /*score*/) {
      const ExprPtr value = at(terms, statement, statement.value, target);
      return all_of({at(terms, statement, statement.has_value, target), make(op, {value, other})});
    };
  };
  const ExprPtr smaller = terms.fresh({.name = "v"});
  const ExprPtr is_smaller = all_of({statement.has_value, make(Op::Less, {smaller, statement.value})});
  Argument argument = refute(session, {statement.has_value, terms.compare(Op::Less, statement.value, 0)});
  append(argument, show_part(session, "every move changes the value", [&] {
           return show_all_moves(session, statement.game,
                                 {statement.position, statement.has_value, has(Op::NotEqual, statement.value)});
         }));
  append(argument, show_part(session, "each smaller value `v` is reached", [&] {
           return show_good_move(session, statement.game, {statement.position, is_smaller, has(Op::Equal, smaller)});
         }));
  return argument;
}

bool is_refuted(Session& session, const Exprs& hypotheses) {
  try {
    refute(session, hypotheses);
    return true;
  } catch (const NoProof&) {
    return false;
  }
}

/// In each group, the widest condition comes first.
std::vector<Exprs> likely_endings(Terms& terms, const ExprPtr& coordinate) {
  const auto is_tiny = [&](const ExprPtr& term) {
    return Exprs{terms.compare(Op::LessEqual, term, 1), terms.compare(Op::LessEqual, term, 0)};
  };
  if (coordinate->type != Type::List) return {is_tiny(coordinate)};
  const ExprPtr heap = terms.fresh({.name = "x", .is_signed = !terms.is_natural(*coordinate)});
  const auto of_each_heap = [&](const ExprPtr& condition) {
    return terms.fold(Op::ForallIn, heap, coordinate, make_truth(true), condition);
  };
  return {mapped(is_tiny(heap), of_each_heap), is_tiny(length_of(coordinate))};
}

std::string why_no_statement(Session& session, const ExprPtr& formula) {
  for (const ExprPtr& query : queries_in(session, formula)) {
    const ValueKind kind = value_asked_by(query->op).value_or(ValueKind::Outcome);
    if (kind == ValueKind::Remoteness) return "a remoteness is proved only for lists of bounded length";
    if (has_draws(session.module.games[query->index]))
      return "games with draws are proved only for lists of bounded length";
  }
  return "the list prover needs a claim about one position, whose coordinates are variables";
}

}  // namespace

Argument add_endings(Session& session, const Statement& statement, std::vector<Statement>& known) {
  Terms& terms = session.terms;
  const ExprPtr is_position = expand(session.module, terms, statement.game.is_position(statement.position));
  ExprPtr goes_on = make_truth(true);
  if (has_named_endings(statement.game.game())) {
    const auto ends_in = [&](Outcome outcome) {
      return all_of({is_position, expand(session.module, terms, statement.game.ends_in(outcome, statement.position))});
    };
    known.push_back({statement.game, statement.position, ends_in(Outcome::Win), ends_in(Outcome::Loss)});
    goes_on = expand(session.module, terms, negation(statement.game.has_ended(statement.position)));
  }
  Exprs is_open = {is_position};
  for (ExprPtr Statement::*set : {&Statement::wins, &Statement::loses}) {
    is_open.push_back(negation(union_of(terms, concatenated({statement}, known), set)(statement.position, nullptr)));
  }
  if (is_refuted(session, is_open)) return {};

  Argument argument;
  const auto try_ending = [&](const ExprPtr& condition) {
    if (is_refuted(session, concatenated(is_open, {condition}))) return true;
    const Reach stuck = {statement.position, all_of({is_position, goes_on, condition}),
                         [](const Exprs&, const ExprPtr&) { return make_truth(false); }};
    try {
      const Argument parts = show_all_moves(session, statement.game, stuck);
      append(argument, under(session.line(Inference::GameInduction, "There is no move where {}.", condition), parts));
    } catch (const NoProof&) {
      return false;
    }
    Statement ending = {statement.game, statement.position, make_truth(false), stuck.premise};
    if (statement.game.game().is_misere) std::swap(ending.wins, ending.loses);
    known.push_back(std::move(ending));
    is_open.push_back(negation(condition));
    return true;
  };
  for (const Exprs& conditions : likely_endings(terms, statement.position.back())) {
    for (const ExprPtr& condition : conditions) {
      if (try_ending(condition)) break;
    }
  }
  return argument;
}

Argument show_by_induction(Session& session, const ExprPtr& formula) {
  if (std::optional<Argument> argument = show_optimum(session, formula)) return std::move(*argument);
  const std::optional<Statement> statement = statement_of(session, formula);
  if (!statement) throw NoProof(why_no_statement(session, formula));
  if (!(statement->game.of_targets() == statement->game)) throw InternalFault("a game's moves lead out of it");

  // Where the variables are no position, no question is reached, and so any answer serves.
  const ExprPtr is_position = statement->game.is_position(statement->position);
  Argument argument = refute(session, {negation(is_position), negation(formula)});
  if (statement->value) return concatenated(argument, show_values(session, *statement));
  std::vector<Statement> known = facts_about(session, statement->game);
  argument.push_back(citing(known, {}));
  append(argument, add_endings(session, *statement, known));
  return concatenated(argument, show_outcomes(session, *statement, known));
}

}  // namespace gameproof::lists
