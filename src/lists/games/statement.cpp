#include "lists/games/statement.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_facts = 6;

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

}  // namespace

Exprs queries_in(Session& session, const ExprPtr& formula) {
  Exprs found;
  for_each_node(*formula, [&](const Expr& node) {
    if (GameRules::asked_by(session.module, session.terms, node))
      add_unless_alike(found, with_arguments(node, node.args));
  });
  return found;
}

bool are_free_variables(const Exprs& position, const ExprPtr& formula) {
  const auto is_free = [all = free_variables({formula})](const ExprPtr& term) { return has_alike(all, *term); };
  return std::ranges::all_of(position, is_free) && free_variables(position).size() == position.size();
}

std::optional<Statement> statement_of(Session& session, const ExprPtr& formula) {
  Terms& terms = session.terms;
  const Exprs queries = queries_in(session, formula);
  if (queries.empty()) return std::nullopt;
  const auto [game, position] = *GameRules::asked_by(session.module, terms, *queries[0]);
  if (has_draws(game.game())) return std::nullopt;
  if (!are_free_variables(position, formula)) return std::nullopt;
  for (const ExprPtr& query : queries) {
    const bool is_same_place = query->index == queries[0]->index && alike(*query->args[0], *queries[0]->args[0]);
    if (!is_same_place || is_optimum(value_asked_by(query->op).value_or(ValueKind::Outcome))) return std::nullopt;
    if (query->op == Op::Grundy && queries.size() > 1) return std::nullopt;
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

ExprPtr at(Terms& terms, const Statement& statement, const ExprPtr& part, const Exprs& position) {
  ExprPtr moved = terms.replace(part, bindings_of(statement.position, position));
  if (part->type != Type::Truth) return moved;
  return all_of({terms.in_range(terms.declared(statement.position), position), moved});
}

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

}  // namespace gameproof::lists
