#include "lists/games/consequences.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/games/statement.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_linked_positions = 4;

ExprPtr wins_at(const Expr& query) { return make_game_query(Op::Win, query.index, query.args); }

/// What the facts say of the position that `query` asks about. They are cited in `heading`.
Exprs facts_at(Session& session, const ExprPtr& query, ProofStep& heading) {
  Terms& terms = session.terms;
  const auto [game, position] = *GameRules::asked_by(session.module, terms, *query);
  const std::vector<Statement> facts = facts_about(session, game);
  heading = citing(facts, std::move(heading));
  Exprs said;
  for (const Statement& fact : facts) {
    said.push_back(implication(at(terms, fact, fact.wins, position), wins_at(*query)));
    said.push_back(implication(at(terms, fact, fact.loses, position), negation(wins_at(*query))));
    if (!fact.value || query->op != Op::Grundy) continue;
    const ExprPtr equation = make(Op::Equal, {query, at(terms, fact, fact.value, position)});
    said.push_back(implication(at(terms, fact, fact.has_value, position), equation));
  }
  return said;
}

/// With a list parameter, that there is no move has no summaries. With draws, a move may join two that do not win.
bool has_plain_moves(const Module& module, const Expr& query) {
  const Game& game = module.games[query.index];
  return query.args[0]->op == Op::Tuple && !splits_heaps(game) && !has_draws(game) &&
         std::ranges::none_of(game.moves, has_list, &Move::variables);
}

/// No move joins two losers, or two positions of one Grundy value; and the losers are those of the value 0.
Exprs links_between(const Module& module, const Exprs& queries) {
  Exprs links;
  for (const ExprPtr& from : queries) {
    if (from->op == Op::Grundy)
      links.push_back(make(Op::Iff, {wins_at(*from), make(Op::NotEqual, {from, make_number(0)})}));
    for (const ExprPtr& to : queries) {
      if (to->index != from->index || alike(*to->args[0], *from->args[0])) continue;
      if (!has_plain_moves(module, *from) || !has_plain_moves(module, *to)) continue;
      const ExprPtr is_move = make_game_query(Op::Legal, from->index, {from->args[0], to->args[0]});
      const bool are_values = from->op == Op::Grundy && to->op == Op::Grundy;
      const ExprPtr differ = are_values ? make(Op::NotEqual, {from, to}) : any_of({wins_at(*from), wins_at(*to)});
      links.push_back(implication(is_move, differ));
    }
  }
  return links;
}

/// At most how many moves a rule makes, if it has no parameter, or one that must be a member of a list.
ExprPtr most_moves(const Rule& rule) {
  if (rule.parameters.empty()) return make_number(1);
  if (rule.parameters.size() > 1) return nullptr;
  for (const ExprPtr& guard : conjuncts(all_of(rule.guards))) {
    if (guard->op != Op::InList || !alike(*guard->args[0], *rule.parameters[0])) continue;
    if (!mentions_any(guard->args[1], rule.parameters)) return length_of(guard->args[1]);
  }
  return nullptr;
}

/// That a Grundy value lies between 0 and the number of options. Null where those cannot be counted.
ExprPtr option_count(Session& session, const ExprPtr& query) {
  if (query->op != Op::Grundy || !has_plain_moves(session.module, *query)) return nullptr;
  const auto [game, position] = *GameRules::asked_by(session.module, session.terms, *query);
  const Exprs counts = mapped(game.rules(position), most_moves);
  if (is_among(ExprPtr(), counts)) return nullptr;
  const ExprPtr is_bounded = make(Op::InRange, {query, make_number(0), sum_of(counts)});
  return expand(session.module, session.terms, implication(game.is_position(position), is_bounded));
}

}  // namespace

Argument show_from_facts(Session& session, const ExprPtr& formula) {
  const auto is_free = [all = free_variables({formula})](const ExprPtr& query) { return mentions_only(query, all); };
  const Exprs queries = filtered(queries_in(session, formula), is_free);
  ProofStep heading = session.line(Inference::Summaries, "Put in what earlier claims say of the positions.");
  Exprs known;
  for (const ExprPtr& query : queries) known = concatenated(std::move(known), facts_at(session, query, heading));
  if (heading.lemmas.empty() && statement_of(session, formula)) throw NoProof("no earlier claim speaks of the game");

  Argument argument = show_definitions_total(session, known);
  const Exprs hypotheses = concatenated({negation(formula)}, known);
  Exprs links = queries.size() > 1 ? links_between(session.module, first_few(queries, most_linked_positions)) : Exprs();
  std::string reasons = links.empty() ? "" : "No move joins two losers, or two positions of one value.";
  Exprs counts = mapped(queries, [&](const ExprPtr& query) { return option_count(session, query); });
  std::erase(counts, nullptr);
  if (!counts.empty())
    reasons += std::string(links.empty() ? "" : " ") + "A Grundy value is at most the number of options.";
  links = concatenated(std::move(links), counts);
  try {
    append(argument, refute(session, hypotheses));
  } catch (const NoProof&) {
    if (links.empty()) throw;
    const ProofStep line = session.line(Inference::Moves, reasons);
    append(argument, under(line, refute(session, concatenated(hypotheses, links))));
  }
  return under(std::move(heading), std::move(argument));
}

}  // namespace gameproof::lists
