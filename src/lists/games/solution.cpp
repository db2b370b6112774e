// A claim about one position names a set of winners and a set of losers. In a game that ends, both are right if every
// move from a loser leads to a winner, and every winner has a move to a loser. Earlier claims widen the sets of
// targets.
#include "lists/games/solution.hpp"

#include <algorithm>

#include "core/lists.hpp"
#include "discovery/syntax.hpp"
#include "lists/games/strategy.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::lists {
namespace {

using discovery::all_of;
using discovery::any_of;
using discovery::negation;

constexpr std::size_t most_facts = 6;

/// What a formula says of the positions of one game.
struct Statement {
  GameRules game;
  Exprs position;  // Variables. The formula's other variables stay as they are from move to move.
  ExprPtr wins;
  ExprPtr loses;
  ExprPtr has_value;  // Null unless it gives Grundy values,
  ExprPtr value;      // and then this is the value there.
  std::optional<ClaimId> fact;
};

Exprs queries_in(Session& session, const ExprPtr& formula) {
  Exprs found;
  for_each_node(*formula, [&](const Expr& node) {
    if (GameRules::asked_by(session.module, session.terms, node))
      add_unless_alike(found, with_arguments(node, node.args));
  });
  return found;
}

/// The formula, where the mover wins or loses at each position that `queries` ask about.
ExprPtr supposing(Terms& terms, const ExprPtr& formula, const Exprs& queries, bool wins) {
  if (has_alike(queries, *formula)) return make_truth((formula->op == Op::Win) == wins);
  if (formula->args.empty()) return formula;
  return terms.rebuild(*formula,
                       mapped(formula->args, [&](const ExprPtr& arg) { return supposing(terms, arg, queries, wins); }));
}

/// For `condition implies query == value`.
void read_values(Session& session, const ExprPtr& formula, const Expr& query, Statement& statement) {
  const ExprPtr condition = formula->op == Op::Implies ? formula->args[0] : make_truth(true);
  const ExprPtr& equation = formula->op == Op::Implies ? formula->args[1] : formula;
  if (equation->op != Op::Equal || !queries_in(session, condition).empty()) return;
  for (const std::size_t side : {0, 1}) {
    const ExprPtr& value = equation->args[1 - side];
    if (!alike(*equation->args[side], query) || !queries_in(session, value).empty()) continue;
    statement.has_value = all_of({statement.game.is_position(statement.position), condition});
    statement.value = value;
    statement.wins = all_of({statement.has_value, make(Op::NotEqual, {value, make_number(0)})});
    statement.loses = all_of({statement.has_value, make(Op::Equal, {value, make_number(0)})});
  }
}

std::optional<Statement> statement_of(Session& session, const ExprPtr& formula) {
  Terms& terms = session.terms;
  const Exprs queries = queries_in(session, formula);
  if (queries.empty()) return std::nullopt;
  const auto [game, position] = *GameRules::asked_by(session.module, terms, *queries[0]);
  const auto is_free = [all = free_variables({formula})](const ExprPtr& term) { return has_alike(all, *term); };
  if (!std::ranges::all_of(position, is_free) || free_variables(position).size() != position.size())
    return std::nullopt;
  for (const ExprPtr& query : queries) {
    const bool is_same_place = query->index == queries[0]->index && alike(*query->args[0], *queries[0]->args[0]);
    if (!is_same_place || (query->op == Op::Grundy && queries.size() > 1)) return std::nullopt;
  }
  Statement statement = {game, position};
  if (queries[0]->op == Op::Grundy) {
    read_values(session, formula, *queries[0], statement);
    return statement.value ? std::optional(statement) : std::nullopt;
  }
  const ExprPtr is_position = expand(session.module, terms, game.is_position(position));
  statement.wins = all_of({is_position, negation(supposing(terms, formula, queries, false))});
  statement.loses = all_of({is_position, negation(supposing(terms, formula, queries, true))});
  return statement;
}

/// A part of the statement at another position; a condition also says that its variables can take those values.
ExprPtr at(Terms& terms, const Statement& statement, const ExprPtr& part, const Exprs& position) {
  ExprPtr moved = terms.replace(part, bindings_of(statement.position, position));
  if (part->type != Type::Truth) return moved;
  const auto declared = [&](const ExprPtr& variable) { return terms.declared(*variable); };
  return all_of({terms.in_range(mapped(statement.position, declared), position), moved});
}

/// The latest facts that speak of one position of the game, and of nothing else.
std::vector<Statement> facts_about(Session& session, const GameRules& game) {
  std::vector<Statement> found;
  const std::vector<ClaimId> facts = session.workshop.facts();
  for (std::size_t i = facts.size(); i-- > 0 && found.size() < most_facts;) {
    const Claim& fact = session.module.claims[facts[i]];
    const Declaration rules = {Declaration::Kind::Game, game.id()};
    if (!has_list(fact.variables) || !is_among(rules, dependencies(session.module, {fact.where, fact.body}))) continue;
    const Exprs variables = session.terms.fresh(fact.variables);
    const ExprPtr formula =
        implication(session.terms.open(fact.where, variables), session.terms.open(fact.body, variables));
    std::optional<Statement> statement = statement_of(session, expand(session.module, session.terms, formula));
    if (!statement || !(statement->game == game) || statement->position.size() != variables.size()) continue;
    statement->fact = facts[i];
    const bool is_whole = is_true(*fact.where) && (statement->value || fact.body->op == Op::Iff);
    if (is_whole) found.clear();
    found.push_back(std::move(*statement));
    if (is_whole) break;
  }
  return found;
}

ProofStep citing(const std::vector<Statement>& statements, ProofStep step) {
  for (const Statement& statement : statements) {
    if (statement.fact) add_once(step.lemmas, *statement.fact);
  }
  return step;
}

/// A failure says which part of the induction it is in.
template <typename Show>
Argument part(Session& session, const std::string& aim, const Show& show) {
  try {
    return under(session.line(Inference::GameInduction, "Show that " + aim + "."), show());
  } catch (const NoProof& failure) {
    throw NoProof("it is not shown that " + aim + ": " + failure.what());
  }
}

Goal union_of(Terms& terms, const std::vector<Statement>& statements, ExprPtr Statement::*set) {
  return [&terms, statements, set](const Exprs& target) {
    return any_of(mapped(statements, [&](const Statement& one) { return at(terms, one, one.*set, target); }));
  };
}

Argument show_outcomes(Session& session, const Statement& statement, const std::vector<Statement>& known) {
  const GameRules& game = statement.game;
  const std::vector<Statement> all = concatenated({statement}, known);
  const bool is_misere = game.game().is_misere;
  Argument argument;
  if (!is_false(*statement.loses)) {
    const Reach closure = {statement.position, statement.loses, union_of(session.terms, all, &Statement::wins)};
    append(argument, part(session, "every move from a loser leads to a winner",
                          [&] { return show_all_moves(session, game, closure); }));
  }
  if (!is_false(*statement.loses) && is_misere) {
    const Reach any = {statement.position, statement.loses, [](const Exprs&) { return make_truth(true); }};
    append(argument, part(session, "every loser has a move", [&] { return show_good_move(session, game, any); }));
  }
  if (!is_false(*statement.wins)) {
    const Reach reach = {statement.position, statement.wins, union_of(session.terms, all, &Statement::loses),
                         is_misere};
    const std::string aim =
        is_misere ? "every winner has a move to a loser, or none" : "every winner has a move to a loser";
    append(argument, part(session, aim, [&] { return show_good_move(session, game, reach); }));
  }
  return argument;
}

Argument show_values(Session& session, const Statement& statement) {
  Terms& terms = session.terms;
  const auto has = [&](Op op, const ExprPtr& other) -> Goal {
    return [&terms, &statement, op, other](const Exprs& target) {
      const ExprPtr value = at(terms, statement, statement.value, target);
      return all_of({at(terms, statement, statement.has_value, target), make(op, {value, other})});
    };
  };
  const ExprPtr smaller = terms.fresh({.name = "v"});
  const ExprPtr is_smaller = all_of({statement.has_value, make(Op::Less, {smaller, statement.value})});
  Argument argument = refute(session, {statement.has_value, terms.compare(Op::Less, statement.value, 0)});
  append(argument, part(session, "every move changes the value", [&] {
           return show_all_moves(session, statement.game,
                                 {statement.position, statement.has_value, has(Op::NotEqual, statement.value)});
         }));
  append(argument, part(session, "each smaller value `v` is reached", [&] {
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

/// Claims often leave out the positions at the end of play. This adds what can be proved of such positions.
Argument add_endings(Session& session, const Statement& statement, std::vector<Statement>& known) {
  Terms& terms = session.terms;
  const ExprPtr& list = statement.position.back();
  const ExprPtr is_position = expand(session.module, terms, statement.game.is_position(statement.position));
  Exprs is_open = {is_position};
  for (ExprPtr Statement::*set : {&Statement::wins, &Statement::loses}) {
    is_open.push_back(negation(union_of(terms, concatenated({statement}, known), set)(statement.position)));
  }
  if (list->type != Type::List || is_refuted(session, is_open)) return {};

  Argument argument;
  const auto try_ending = [&](const ExprPtr& condition) {
    if (is_refuted(session, concatenated(is_open, {condition}))) return true;
    const Reach stuck = {statement.position, all_of({is_position, condition}),
                         [](const Exprs&) { return make_truth(false); }};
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
  const ExprPtr heap = terms.fresh({.name = "x", .is_signed = !terms.is_natural(*list)});
  for (const int most : {1, 0}) {
    if (try_ending(terms.fold(Op::ForallIn, heap, list, make_truth(true), terms.compare(Op::LessEqual, heap, most))))
      break;
  }
  for (const int most : {1, 0}) {
    if (try_ending(terms.compare(Op::LessEqual, length_of(list), most))) break;
  }
  return argument;
}

}  // namespace

bool asks_about_list_games(Session& session, const ExprPtr& formula) { return !queries_in(session, formula).empty(); }

Argument show_from_facts(Session& session, const ExprPtr& formula) {
  Terms& terms = session.terms;
  Exprs hypotheses = {negation(formula)};
  ProofStep heading = session.line(Inference::Summaries, "Put in what earlier claims say of the positions.");
  const Exprs variables = free_variables({formula});
  for (const ExprPtr& query : queries_in(session, formula)) {
    if (!mentions_only(query, variables)) continue;
    const auto [game, position] = *GameRules::asked_by(session.module, terms, *query);
    const std::vector<Statement> facts = facts_about(session, game);
    heading = citing(facts, std::move(heading));
    const ExprPtr wins = make_game_query(Op::Win, query->index, query->args);
    for (const Statement& fact : facts) {
      hypotheses.push_back(implication(at(terms, fact, fact.wins, position), wins));
      hypotheses.push_back(implication(at(terms, fact, fact.loses, position), negation(wins)));
      if (!fact.value || query->op != Op::Grundy) continue;
      const ExprPtr equation = make(Op::Equal, {query, at(terms, fact, fact.value, position)});
      hypotheses.push_back(implication(at(terms, fact, fact.has_value, position), equation));
    }
  }
  if (heading.lemmas.empty() && statement_of(session, formula)) throw NoProof("no earlier claim speaks of the game");
  try {
    return under(std::move(heading), refute(session, hypotheses));
  } catch (const NoProof&) {
    throw NoProof("it does not follow from what earlier claims say of single positions");
  }
}

Argument show_by_induction(Session& session, const ExprPtr& formula) {
  const std::optional<Statement> statement = statement_of(session, formula);
  if (!statement) throw NoProof("the list prover needs a claim about one position, whose coordinates are variables");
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
