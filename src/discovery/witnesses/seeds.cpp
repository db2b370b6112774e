#include "discovery/witnesses/seeds.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_seeds = 150;
constexpr std::size_t most_constants = 5;
constexpr std::size_t largest_seed = 80;
constexpr Word greatest_constant = 1 << 20;
constexpr int subterm_cost = 2;

void add_seed(Grammar& grammar, const ExprPtr& term, std::size_t scope, int cost) {
  if (!term || !is_plain_term(*term, scope) || is_constant(*term) || size_of(*term) > largest_seed) return;
  const auto is_known = [&](const Seed& seed) { return seed.cost <= cost && same(*seed.term, *term); };
  if (grammar.seeds.size() < most_seeds && std::ranges::none_of(grammar.seeds, is_known)) {
    grammar.seeds.push_back({term, cost});
  }
}

/// The integer that a node is, or that it tests: `3 divides n` suggests `n % 3`. Null if there is none.
ExprPtr suggested_by(const ExprPtr& node) {
  if (node->op == Op::Divides) return make(Op::Remainder, {node->args[1], node->args[0]});
  if (node->op == Op::Even || node->op == Op::Odd) return modulo(node->args[0], 2);
  return node->type == Type::Integer && node->op != Op::Negate ? node : nullptr;
}

/// Dividing by a product, as a formula for Grundy values may, makes a witness that no prover can handle.
bool has_nonlinear_divisor(const Expr& term) {
  return contains(term, [](const Expr& node) {
    const bool divides = node.op == Op::FloorDivide || node.op == Op::CeilDivide || node.op == Op::Remainder;
    return divides && contains(*node.args[1], is_nonlinear_node);
  });
}

/// Where a term `u` is squared in a comparison: the `u` that just meets it, and the comparison's terms there.
void add_inverses(Grammar& grammar, const ExprPtr& comparison, std::size_t scope) {
  Exprs factors;
  for_each_node(*comparison, [&](const Expr& node) {
    if ((node.op == Op::Multiply || node.op == Op::Power) && is_nonlinear_node(node)) {
      factors = concatenated(std::move(factors), node.args);
    }
  });
  const ExprPtr difference = minus(comparison->args[0], comparison->args[1]);
  for (const ExprPtr& factor : factors) {
    const Exprs parts = is_constant(*factor) ? Exprs{} : coefficients(difference, factor);
    if (parts.size() != 3 || !is_constant(*parts[2])) continue;
    const ExprPtr root = boundary(*comparison, factor);
    add_seed(grammar, root, scope, subterm_cost);
    add_subterms(grammar, replaced(comparison, *factor, root), scope, subterm_cost + 1);
  }
}

/// The claim's functions of one term, such as `floor(phi * a)`, at its variables and their differences.
void add_other_arguments(Grammar& grammar, const Subject& subject) {
  Exprs arguments = make_variables(subject.claim.variables);
  for (std::size_t later = subject.claim.givens.size(); later < subject.scope(); ++later) {
    for (std::size_t earlier = subject.claim.givens.size(); earlier < later; ++earlier) {
      arguments.push_back(minus(arguments[later], arguments[earlier]));
    }
  }
  for_each_node(*subject.body, [&](const Expr& node) {
    const bool is_function = node.op == Op::FloorPhi || node.op == Op::Isqrt || node.op == Op::Call;
    if (!is_function || node.args.size() != 1) return;
    for (const ExprPtr& argument : arguments) add_seed(grammar, with_arguments(node, {argument}), subject.scope(), 3);
  });
}

/// Where divisors matter: the odd part of each variable, and the power of two that is left.
void add_odd_parts(Grammar& grammar, const Subject& subject) {
  for (const ExprPtr& variable : make_variables(subject.claim.variables)) {
    const ExprPtr twos = make(Op::Power, {make_number(2), make(Op::Ctz, {variable, make_number(2)})});
    add_seed(grammar, twos, subject.scope(), 3);
    add_seed(grammar, twos->args[1], subject.scope(), 3);
    add_seed(grammar, make(Op::FloorDivide, {variable, twos}), subject.scope(), 3);
  }
}

bool speaks_of_divisors(const Expr& node) {
  if (node.op == Op::Ctz || node.op == Op::Popcount || node.op == Op::IsPower) return true;
  if (node.op == Op::Power) return !is_constant(*node.args[1]);
  return is_nonlinear_node(node) && (node.op == Op::Divides || node.op == Op::Gcd || node.op == Op::IsPrime);
}

}  // namespace

MoveAt::MoveAt(const Module& module, const Game& game, const Move& move, const Exprs& position, std::size_t scope) {
  for (const Variable& parameter : move.variables) {
    parameters.push_back(make_variable(scope + parameters.size(), parameter.name));
  }
  const auto at_position = [&](const ExprPtr& rule) {
    const ExprPtr whole = inlined(module, rule, game.variables.size() + parameters.size());
    return substitute(whole, concatenated(position, parameters), scope + parameters.size());
  };
  guard = at_position(move.where);
  for (const Branch& branch : branches(move)) targets.push_back(mapped(branch.target->args, at_position));
}

bool is_plain_term(const Expr& term, std::size_t scope) {
  const auto is_foreign = [&](const Expr& node) {
    return !node.bound.empty() || is_game_query(node.op) || (node.op == Op::Variable && node.index >= scope);
  };
  return term.type == Type::Integer && !contains(term, is_foreign);
}

Exprs comparisons_in(const ExprPtr& formula) {
  Exprs found = is_comparison(formula->op) ? Exprs{formula} : Exprs{};
  if (formula->op == Op::InRange) {
    const Exprs& args = formula->args;
    found = {make(Op::LessEqual, {args[1], args[0]}), make(Op::LessEqual, {args[0], args[2]})};
  }
  for (const ExprPtr& arg : formula->args) found = concatenated(std::move(found), comparisons_in(arg));
  return found;
}

void add_subterms(Grammar& grammar, const ExprPtr& source, std::size_t scope, int cost) {
  grammar.is_nonlinear = grammar.is_nonlinear || is_nonlinear_node(*source);
  if (source->op == Op::Number && source->value > 1 && source->value < greatest_constant) {
    if (grammar.constants.size() < most_constants) add_once(grammar.constants, source->value.small());
  }
  for (const ExprPtr& arg : source->args) add_subterms(grammar, arg, scope, cost);
  const ExprPtr term = suggested_by(source);
  if (term && !has_nonlinear_divisor(*term)) add_seed(grammar, term, scope, cost);
}

Grammar grammar_of_claim(const Subject& subject) {
  Grammar grammar;
  const std::size_t scope = subject.scope();
  for (const ExprPtr& variable : make_variables(subject.claim.variables)) add_seed(grammar, variable, scope, 1);
  grammar.is_signed = std::ranges::any_of(subject.claim.variables, &Variable::is_signed);
  add_subterms(grammar, subject.body, scope, subterm_cost);
  add_subterms(grammar, subject.where, scope, subterm_cost);
  for (const ExprPtr& comparison : comparisons_in(subject.body)) add_inverses(grammar, comparison, scope);
  add_other_arguments(grammar, subject);
  if (contains(*subject.body, speaks_of_divisors)) add_odd_parts(grammar, subject);
  return grammar;
}

void add_rule(Grammar& grammar, const Subject& subject, const Game& game, const MoveAt& move) {
  const std::size_t scope = subject.scope();
  add_subterms(grammar, move.guard, scope, subterm_cost);
  if (contains(*move.guard, speaks_of_divisors)) add_odd_parts(grammar, subject);
  Exprs limits;
  for (const Exprs& target : move.targets) {
    for (const ExprPtr& coordinate : target) {
      add_subterms(grammar, coordinate, scope, subterm_cost);
      limits.push_back(make(Op::GreaterEqual, {coordinate, make_number(0)}));
    }
    if (target.size() != game.variables.size() || move.parameters.empty()) continue;
    const std::size_t inner = move.parameters.back()->index + 1;
    limits = concatenated(std::move(limits), comparisons_in(substitute(game.where, target, inner)));
  }
  limits = concatenated(std::move(limits), comparisons_in(move.guard));

  ExprPtr guard_at_ends = move.guard;
  for (const ExprPtr& parameter : move.parameters) {
    for (const ExprPtr& limit : limits) {
      const ExprPtr end = boundary(*limit, parameter);
      if (!end || !is_plain_term(*end, scope) || is_constant(*end)) continue;
      add_seed(grammar, end, scope, subterm_cost);
      guard_at_ends = replaced(guard_at_ends, *parameter, end);
    }
  }
  add_subterms(grammar, guard_at_ends, scope, subterm_cost);
}

}  // namespace gameproof::discovery
