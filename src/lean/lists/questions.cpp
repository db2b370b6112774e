#include "lean/lists/questions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/forms.hpp"
#include "lean/rules/well_formed.hpp"

namespace gameproof::lean::summaries {
namespace {

constexpr std::size_t most_instances = 8;

/// Gives the variables that stand as arguments of one question those of another, if both are about one thing.
std::optional<lists::Bindings> matched(const Expr& general, const Expr& asked) {
  const bool is_call = general.op == Op::Call;
  if (is_call != (asked.op == Op::Call) || (general.op == Op::Legal) != (asked.op == Op::Legal) ||
      general.index != asked.index)
    return std::nullopt;
  if (!is_call && general.args[0]->op != asked.args[0]->op) return std::nullopt;
  const Exprs& patterns = is_call ? general.args : general.args[0]->args;
  const Exprs& values = is_call ? asked.args : asked.args[0]->args;
  lists::Bindings bindings;
  for (std::size_t i = 0; i < std::min(patterns.size(), values.size()); ++i) {
    if (patterns[i]->op == Op::Variable) bindings.emplace(patterns[i]->index, values[i]);
  }
  return bindings;
}

/// Empty if some variable gets no value.
std::optional<Exprs> completed(const Exprs& variables, const lists::Bindings& bindings, const Exprs& candidates) {
  Exprs values;
  for (const ExprPtr& variable : variables) {
    const auto is_namesake = [&](const ExprPtr& other) {
      return other->name == variable->name && other->type == variable->type;
    };
    const auto namesake = std::ranges::find_if(candidates, is_namesake);
    const auto bound = bindings.find(variable->index);
    if (bound == bindings.end() && namesake == candidates.end()) return std::nullopt;
    values.push_back(bound != bindings.end() ? bound->second : *namesake);
  }
  return values;
}

Facts instances_of_claim(Workspace& workspace, ClaimId id, const ExprPtr& formula) {
  const Claim& claim = workspace.development.module().claims[id];
  const auto at = [&](const Exprs& values) {
    return implied_by(conditions_of(workspace, claim, values), workspace.open(claim.body, values));
  };
  const Exprs variables = workspace.terms.fresh(claim.variables);
  const Exprs own = questions_in(workspace, {at(variables)});
  std::vector<lists::Bindings> matches(own.empty() ? 1 : 0);
  for (const ExprPtr& asked : questions_in(workspace, {formula})) {
    for (const ExprPtr& general : own) {
      if (std::optional<lists::Bindings> bindings = matched(*general, *asked)) matches.push_back(std::move(*bindings));
    }
  }
  Facts instances;
  for (const lists::Bindings& bindings : first_few(matches, most_instances)) {
    const std::optional<Exprs> values = completed(variables, bindings, lists::free_variables({formula}));
    if (values) instances.push_back({at(*values), workspace.applied_to(workspace.development.theorem_of(id), *values)});
  }
  return instances;
}

/// The value of a list of heaps, from the values of each.
std::optional<Fact> by_each_heap(Workspace& workspace, const ExprPtr& query) {
  const Game& game = workspace.development.module().games[query->index];
  const Expr& heaps = *query->args[0];
  const Op op = query->op;
  const bool is_length = op == Op::Shortest || op == Op::Longest;
  const bool is_outcome = op == Op::Win || op == Op::Lose;
  if (heaps.op != Op::HeapList || !(is_length || op == Op::Grundy || (is_outcome && !game.is_misere)))
    return std::nullopt;
  workspace.require(is_length ? "Theory.SumLengths" : "Lists.SideBySide");

  const Exprs givens = first_few(heaps.args, game.givens.size());
  const ExprPtr heap = workspace.terms.fresh({.name = "x", .is_signed = true});
  const ExprPtr of_one =
      make_game_query(is_length ? op : Op::Grundy, query->index, {make(Op::Tuple, concatenated(givens, {heap}))});
  const ExprPtr total = make(is_length ? Op::SumOf : Op::XorOf,
                             {workspace.terms.fold(Op::CollectIn, heap, heaps.args.back(), make_truth(true), of_one)});
  const ExprPtr holds =
      is_outcome ? make(Op::Iff, {query, make(op == Op::Win ? Op::NotEqual : Op::Equal, {total, make_number(0)})})
                 : make(Op::Equal, {query, total});
  const std::string is_short = theorem_of(workspace.development, {query->index, GameDemand::Property::Short, true});
  return Fact{
      make(Op::Implies, {is_position_of(workspace, query->index, heaps), holds}),
      fmt::format("({}.sum_{} {} {} {}{})", splits_heaps(game) ? "HeapGame" : "Game", operator_of(op).name,
                  game_at(workspace.development, query->index, workspace.texts(givens)),
                  workspace.text(heaps.args.back()), workspace.applied_to(is_short, givens), is_outcome ? " rfl" : "")};
}

/// Empty unless both outcomes of the position are asked for.
std::optional<Fact> as_not_winning(Workspace& workspace, const ExprPtr& query, const Exprs& questions) {
  const Game& game = workspace.development.module().games[query->index];
  const ExprPtr wins = make_game_query(Op::Win, query->index, query->args);
  if (query->op != Op::Lose || has_draws(game) || !has_alike(questions, *wins)) return std::nullopt;
  const Expr& position = *query->args[0];
  const bool is_of_sum = position.op == Op::HeapList || splits_heaps(game);
  const std::string decisive = decisive_theorem(workspace.development, query->index, is_of_sum);
  const std::vector<std::string> values = workspace.texts(position.args);
  const std::string at = is_of_sum && position.op == Op::Tuple ? "[" + values.back() + "]" : position_at(game, values);
  return Fact{make(Op::Iff, {query, denied(wins)}),
              applied(decisive, concatenated(first_few(values, game.givens.size()), {at}))};
}

}  // namespace

Exprs questions_in(Workspace& workspace, const Exprs& formulas) {
  const ExprPtr whole = reduced(workspace, make(Op::And, formulas));
  const Exprs variables = lists::free_variables({whole});
  Exprs found;
  for_each_node(*whole, [&](const Expr& node) {
    if ((node.op != Op::Call && !is_game_query(node.op)) || !workspace.is_atom(node)) return;
    const ExprPtr question = with_arguments(node, node.args);
    if (lists::mentions_only(question, variables)) lists::add_unless_alike(found, question);
  });
  return found;
}

std::string game_of(Workspace& workspace, GameId game, const Expr& position) {
  return game_at(workspace.development, game, workspace.texts(position.args)) +
         (position.op == Op::HeapList ? ".sum" : "");
}

ExprPtr is_position_of(Workspace& workspace, GameId game, const Expr& position) {
  const Game& rules = workspace.development.module().games[game];
  if (position.op == Op::Tuple) return make(Op::And, conditions_of(workspace, rules, position.args));
  Exprs one = position.args;
  one.back() = workspace.terms.fresh({.name = "x", .is_signed = true});
  return workspace.terms.fold(Op::ForallIn, one.back(), position.args.back(), make_truth(true),
                              make(Op::And, conditions_of(workspace, rules, one)));
}

Facts earlier_claims_for(Workspace& workspace, const ExprPtr& formula) {
  Facts found;
  for (const ClaimId id : workspace.facts) {
    if (!workspace.development.engines().needs_lists({Declaration::Kind::Claim, id})) continue;
    try {
      found = concatenated(std::move(found), instances_of_claim(workspace, id, formula));
    } catch (const NoProof&) {
      continue;  // The proof may do without it.
    }
  }
  return found;
}

Facts theory_for(Workspace& workspace, const Exprs& formulas) {
  const Exprs questions = questions_in(workspace, formulas);
  Facts found;
  for (const ExprPtr& question : questions) {
    if (question->op == Op::Call) continue;
    std::optional<Fact> fact = by_each_heap(workspace, question);
    if (!fact) fact = as_not_winning(workspace, question, questions);
    if (fact) found.push_back(std::move(*fact));
  }
  return found;
}

}  // namespace gameproof::lean::summaries
