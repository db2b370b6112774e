#include "lean/statements/definedness.hpp"

#include <set>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lean/statements/domains.hpp"
#include "lean/statements/reached_terms.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/written_form.hpp"

namespace gameproof::lean {

std::vector<GameDemand> demands_of(const Module& module, ClaimId claim) {
  using enum GameDemand::Property;
  const Exprs own = expressions(module, {Declaration::Kind::Claim, claim});
  Exprs all = own;
  for (const Declaration used : dependencies(module, own))
    all = concatenated(std::move(all), expressions(module, used));
  std::set<GameDemand> demands;
  const auto note = [&](const Expr& node) {
    if (value_asked_by(node.op).value_or(ValueKind::Outcome) == ValueKind::Outcome) return;
    const Game& game = module.games[node.index];
    const bool is_of_sum = splits_heaps(game) || is_several_heaps(*node.args[0]);
    demands.insert({node.index, game.allows_endless_play ? FiniteOptions : Short, is_of_sum});
    if (node.op == Op::Score) demands.insert({node.index, BoundedGains});
  };
  for (const ExprPtr& expr : all) for_each_node(*expr, note);
  return {demands.begin(), demands.end()};
}

ExprPtr Definedness::of_term(const ExprPtr& expr, std::vector<Variable> scope) {
  return wherever_reached(expr, std::move(scope),
                          [&](const Expr& node, const std::vector<Variable>& around) { return at_node(node, around); });
}

ExprPtr Definedness::at_node(const Expr& node, const std::vector<Variable>& scope) {
  return node.op == Op::Call ? at_call(node, scope) : domain_of(module_, node, scope);
}

ExprPtr Definedness::at_call(const Expr& call, const std::vector<Variable>& scope) {
  const Definition& called = module_.definitions[call.index];
  Exprs conditions;
  for (std::size_t i = 0; i < call.args.size(); ++i) {
    if (!called.variables[i].is_signed) conditions.push_back(is_natural(call.args[i], scope));
  }
  const std::optional<DefinitionId> predicate = called.is_recursive ? std::nullopt : predicate_of(call.index);
  conditions.push_back(predicate ? make_call(*predicate, Type::Truth, call.args)
                                 : substitute(called.where, call.args, scope.size()));
  return all_of(conditions);
}

std::optional<DefinitionId> Definedness::predicate_of(DefinitionId id) {
  if (const auto known = predicates_.find(id); known != predicates_.end()) return known->second;
  const Definition& def = module_.definitions[id];
  const ExprPtr in_where = of_term(def.where, def.variables);
  const ExprPtr in_body = def.body ? of_term(def.body, def.variables) : make_truth(true);
  if (is_true(*in_where) && is_true(*in_body)) return predicates_[id] = std::nullopt;
  Definition predicate;
  predicate.name = def.name + "_is_defined";
  predicate.variables = def.variables;
  predicate.givens = def.givens;
  predicate.type = Type::Truth;
  predicate.body = without_written_forms(all_of({in_where, def.where, in_body}));
  return predicates_[id] = module_.add(std::move(predicate));
}

ExprPtr Definedness::of_rules(GameId id) {
  const Game& game = module_.games[id];
  const std::size_t width = game.variables.size();
  Exprs moves;
  for (const Move& move : game.moves) {
    const std::vector<Variable> scope = concatenated(game.variables, move.variables);
    Exprs in_move = {of_term(move.target, scope)};
    for (const Branch& branch : move.score ? branches(move) : std::vector<Branch>()) {
      const ExprPtr is_legal = are_positions(module_, id, *branch.target, scope.size());
      in_move.push_back(under_guard(all_of(concatenated(branch.guards, {is_legal})), of_term(move.score, scope)));
    }
    const ExprPtr whole = all_of({of_term(move.where, scope), under_guard(move.where, all_of(in_move))});
    const bool is_open = !move.variables.empty() && !is_true(*whole);
    moves.push_back(is_open ? make_quantifier(Op::Forall, width, move.variables, make_truth(true), whole) : whole);
  }
  const ExprPtr has_ended = is_over(game);
  return all_of({of_term(has_ended, game.variables), under_guard(negation(has_ended), all_of(moves))});
}

Claim Definedness::of(Declaration declaration) {
  const Head& head = module_.head(declaration);
  const ExprPtr within =
      declaration.kind == Declaration::Kind::Game
          ? of_rules(declaration.index)
          : of_term(declaration.kind == Declaration::Kind::Claim ? module_.claims[declaration.index].body
                                                                 : module_.definitions[declaration.index].body,
                    head.variables);
  Claim claim;
  claim.name = head.name + "_is_defined";
  claim.variables = head.variables;
  claim.givens = head.givens;
  const ExprPtr in_where = of_term(head.where, head.variables);
  if (is_true(*in_where)) claim.where = without_written_forms(head.where);
  claim.body = without_written_forms(is_true(*in_where) ? within : all_of({in_where, under_guard(head.where, within)}));
  return claim;
}

ExprPtr Definedness::calls_of(DefinitionId id) {
  const Definition& def = module_.definitions[id];
  const std::size_t width = def.variables.size();
  const std::vector<Variable> scope = concatenated(def.variables, def.variables);
  const auto is_call = [&](const Expr& node, const std::vector<Variable>& /*around*/) -> ExprPtr {
    if (node.op != Op::Call || node.index != id) return nullptr;
    Exprs equations;
    for (std::size_t i = 0; i < width; ++i) {
      const Variable& variable = def.variables[i];
      equations.push_back(
          make(variable.is_list ? Op::EqualLists : Op::Equal, {make_reference(width + i, variable), node.args[i]}));
    }
    return make(Op::And, std::move(equations));
  };
  const ExprPtr calls = somewhere_reached(deepen(def.body, width, width), scope, is_call);
  return without_written_forms(make(Op::And, {admits(def, make_variables(def.variables), 2 * width), calls}));
}

}  // namespace gameproof::lean
