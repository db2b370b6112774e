// A bound variable's box is exact where its `where` opens with plain bounds, such as `k <= n`. Otherwise the box is a
// guess: a quantifier then counts only as undefined or not at all, and a move counts only if nothing in its rules could
// put a parameter far out and no option touches the rim.
#include "differential/naive.hpp"

#include <algorithm>
#include <stdexcept>

namespace gameproof::differential {
namespace {

constexpr std::size_t deepest = 400;
constexpr int rim = 6;
constexpr int widest = 2000;

bool is_in_range(const std::vector<Variable>& variables, const Values& values) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (values[i] < 0 && !variables[i].is_signed) return false;
  }
  return true;
}

bool is_slot(const ExprPtr& expr, std::size_t slot) { return expr->op == Op::Variable && expr->index == slot; }

/// The terms of which the greatest, or the least, bounds the slot by this condition; none if it is no plain bound.
Exprs bounding_terms(const Expr& condition, std::size_t slot, bool from_above) {
  const Exprs& args = condition.args;
  if (condition.op == Op::InSet || condition.op == Op::InRange || condition.op == Op::Equal) {
    return is_slot(args[0], slot) ? Exprs(args.begin() + 1, args.end()) : Exprs();
  }
  if (!is_comparison(condition.op) || condition.op == Op::NotEqual) return {};
  const bool is_on_left = (condition.op == Op::Less || condition.op == Op::LessEqual) == from_above;
  return is_slot(args[is_on_left ? 0 : 1], slot) ? Exprs{args[is_on_left ? 1 : 0]} : Exprs();
}

bool has_large_number(const Expr& expr) {
  return contains(expr, [](const Expr& node) { return node.op == Op::Call || node.value > 9; });
}

/// The legal queries in `where` bound their targets as a move's box does.
bool is_about_options(const ExprPtr& where) { return where->op == Op::Legal; }

}  // namespace

/// Calls visit(is_on_rim) with each tuple appended to the scope. Returns whether the box was exact.
template <typename Visit>
bool Naive::for_each_tuple(const std::vector<Variable>& variables, const ExprPtr& where, Environment& scope,
                           const Visit& visit) {
  const std::size_t first = scope.values.size();
  const Integer radius = 2 * magnitude(scope.values) + 3 * rim;
  const auto involves_let = [&](const Expr& node) {
    return node.op == Op::Let || (node.op == Op::Variable && scope.lets.contains(node.index));
  };
  const auto bound = [&](std::size_t slot, bool from_above) -> std::optional<Integer> {
    const auto is_inner = [&](const Expr& node) { return node.op == Op::Variable && node.index >= first; };
    for (const ExprPtr& condition : conjuncts(where)) {
      const Exprs terms = bounding_terms(*condition, slot, from_above);
      if (!terms.empty() && std::ranges::none_of(terms, [&](const ExprPtr& t) { return contains(*t, is_inner); })) {
        const Values ends = values(terms, scope);
        return from_above ? std::ranges::max(ends) : std::ranges::min(ends);
      }
      // What stands before a bound is evaluated outside it too, and might be undefined there.
      if (std::ranges::any_of(condition->args, [](const ExprPtr& arg) { return arg->args.size() > 1; })) break;
      if (contains(*condition, involves_let)) break;
    }
    return std::nullopt;
  };
  bool is_exact = true;
  Values lows;
  Values highs;
  for (const Variable& variable : variables) {
    const std::size_t slot = first + lows.size();
    std::optional<Integer> low = 0;
    std::optional<Integer> high;
    try {
      if (variable.is_signed) low = bound(slot, false);
      high = bound(slot, true);
    } catch (const Undefined&) {
      throw GivesUp();
    }
    is_exact = is_exact && low && high;
    lows.push_back(low.value_or(-radius));
    highs.push_back(high.value_or(radius));
    if (highs.back() - lows.back() > widest) throw GivesUp();
    if (highs.back() < lows.back()) return is_exact;
  }
  for (Values tuple = lows;;) {
    scope.values.insert(scope.values.end(), tuple.begin(), tuple.end());
    visit(!is_exact && magnitude(tuple) > radius - rim);
    scope.values.resize(first);
    std::size_t i = 0;
    for (; i < tuple.size() && tuple[i] == highs[i]; ++i) tuple[i] = lows[i];
    if (i == tuple.size()) return is_exact;
    tuple[i] += 1;
  }
}

template <typename Compute>
Integer Naive::remembered(const Key& key, const Compute& compute) {
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  if (open_.size() > deepest) throw GivesUp();
  if (!open_.insert(key).second) throw BadRules{key.first, "it comes back to " + to_string(key.second)};
  try {
    known_[key] = compute();
  } catch (...) {
    open_.erase(key);
    throw;
  }
  open_.erase(key);
  return known_[key];
}

evaluator::Instance Naive::instance(ClaimId claim, const Values& values) {
  using enum evaluator::Instance;
  const Claim& asked = module_.claims[claim];
  Environment scope = {values};
  try {
    if (!holds(*asked.where, scope)) return Excluded;
    return holds(*asked.body, scope) ? Holds : Fails;
  } catch (const Naive::Undefined&) {
    return evaluator::Instance::Undefined;
  }
}

Values Naive::values(const Exprs& exprs, Environment& scope) {
  Values results;
  for (const ExprPtr& expr : exprs) results.push_back(value(*expr, scope));
  return results;
}

Integer Naive::value(const Expr& expr, Environment& scope) {
  if (--steps_ < 0) throw GivesUp();
  const Exprs& args = expr.args;
  const auto is_met = [&](const ExprPtr& arg) { return holds(*arg, scope); };
  if (expr.op == Op::Number || expr.op == Op::Truth) return expr.value;
  if (expr.op == Op::Variable) return variable(expr.index, scope);
  if (expr.op == Op::Let) {
    Environment inner = scope.with_let(expr);
    return value(*args[1], inner);
  }
  if (expr.op == Op::Call) return call(expr.index, values(args, scope));
  if (expr.op == Op::And) return std::ranges::all_of(args, is_met) ? 1 : 0;
  if (expr.op == Op::Or) return std::ranges::any_of(args, is_met) ? 1 : 0;
  if (expr.op == Op::Implies) return !is_met(args[0]) || is_met(args[1]) ? 1 : 0;
  if (expr.op == Op::If) return value(*args[is_met(args[0]) ? 1 : 2], scope);
  if (expr.op == Op::InSet) return membership(expr, scope);
  if (is_quantifier(expr.op)) return quantify(expr, scope);
  if (is_game_query(expr.op)) return ask(expr, scope);
  const Values arguments = values(args, scope);
  steps_ -= static_cast<long>(magnitude(arguments).bit_length()) / 2;
  const std::optional<Integer> result = apply_naively(expr.op, arguments);
  if (!result) throw Undefined();
  return *result;
}

/// Call by name: the value of a `let` is worked out at each use, among the variables that were in scope at the `let`.
Integer Naive::variable(std::size_t slot, const Environment& scope) {
  if (!scope.lets.contains(slot)) return scope.values[slot];
  Environment outer = scope;
  outer.values.resize(slot);
  outer.lets.erase(outer.lets.find(slot), outer.lets.end());
  return value(*scope.lets.at(slot), outer);
}

Naive::Environment Naive::Environment::with_let(const Expr& let) const {
  Environment inner = *this;
  inner.lets[values.size()] = let.args[0].get();
  inner.values.emplace_back();
  return inner;
}

Integer Naive::membership(const Expr& expr, Environment& scope) {
  std::vector<Values> all;
  for (const ExprPtr& arg : expr.args) all.push_back(values(arg->op == Op::Tuple ? arg->args : Exprs{arg}, scope));
  return std::ranges::count(all, all[0]) > 1 ? 1 : 0;
}

Integer Naive::call(DefinitionId id, const Values& arguments) {
  const Definition& definition = module_.definitions[id];
  Environment scope = {arguments};
  if (!is_in_range(definition.variables, arguments) || !holds(*definition.where, scope)) throw Undefined();
  if (definition.automaton) return run_naively(*definition.automaton, arguments);
  return remembered({{Declaration::Kind::Definition, id}, arguments}, [&] { return value(*definition.body, scope); });
}

Integer Naive::quantify(const Expr& expr, Environment& scope) {
  Integer sum;
  Integer instances;
  bool touches_rim = false;
  const bool is_exact = for_each_tuple(expr.bound, expr.args[0], scope, [&](bool is_on_rim) {
    if (!holds(*expr.args[0], scope)) return;
    sum += value(*expr.args[1], scope);
    instances += 1;
    touches_rim = touches_rim || is_on_rim;
  });
  if (!is_exact && (touches_rim || !is_about_options(expr.args[0]))) throw GivesUp();
  if (expr.op == Op::Forall) return sum == instances ? 1 : 0;
  if (expr.op == Op::Exists) return std::min(sum, Integer(1));
  if (expr.op == Op::Count || expr.op == Op::Sum) return sum;
  throw std::invalid_argument("the naive interpreter lacks a quantifier");
}

std::vector<Values> Naive::parts(const Expr& target, Environment& scope) {
  if (target.op == Op::Let) {
    Environment inner = scope.with_let(target);
    return parts(*target.args[1], inner);
  }
  if (target.op == Op::If) return parts(*target.args[holds(*target.args[0], scope) ? 1 : 2], scope);
  if (target.op == Op::Tuple) return {values(target.args, scope)};
  std::vector<Values> heaps;
  for (const Integer& heap : values(target.args, scope)) heaps.push_back({heap});
  std::ranges::sort(heaps);
  return heaps;
}

Integer Naive::ask(const Expr& query, Environment& scope) {
  const GameId game = query.index;
  const std::vector<Values> heaps = parts(*query.args[0], scope);
  if (query.op == Op::Position) return is_position(game, heaps[0]) ? 1 : 0;
  if (query.op == Op::Legal) {
    const std::vector<Values> target = parts(*query.args[1], scope);
    return is_position(game, heaps[0]) && options(game, heaps[0]).contains(target) ? 1 : 0;
  }
  Values worths = {0};
  for (const Values& heap : heaps) {
    const std::optional<Integer> found = worth(game, heap);
    if (!found) throw Undefined();
    worths.push_back(*found);
  }
  Integer sum = *apply_naively(Op::Xor, worths);
  if (query.op == Op::Grundy) return sum;
  if (query.op == Op::Win || query.op == Op::Lose) return (sum != 0) == (query.op == Op::Win) ? 1 : 0;
  throw std::invalid_argument("the naive interpreter lacks a question about games");
}

bool Naive::is_position(GameId game, const Values& position) {
  const Game& rules = module_.games[game];
  Environment scope = {position};
  try {
    return is_in_range(rules.variables, position) && holds(*rules.where, scope);
  } catch (const Undefined&) {
    throw BadRules{{Declaration::Kind::Game, game}, "its `where` is undefined"};
  }
}

std::optional<Integer> Naive::worth(GameId game, const Values& position) {
  if (!is_position(game, position)) return std::nullopt;
  return remembered({{Declaration::Kind::Game, game}, position}, [&]() -> Integer {
    std::set<Integer> reached;
    for (const std::vector<Values>& option : options(game, position)) {
      Values worths = {0};
      for (const Values& part : option) worths.push_back(*worth(game, part));
      reached.insert(*apply_naively(Op::Xor, worths));
    }
    if (module_.games[game].is_misere) return reached.empty() || reached.contains(0) ? 1 : 0;
    Integer least;
    while (reached.contains(least)) least += 1;
    return least;
  });
}

std::set<std::vector<Values>> Naive::options(GameId game, const Values& position) {
  const Game& rules = module_.games[game];
  std::set<std::vector<Values>> found;
  Environment scope = {position};
  try {
    if (std::ranges::any_of(rules.endings, [&](const ExprPtr& ending) { return holds(*ending, scope); })) return {};
    for (const Move& move : rules.moves) add_options(game, move, scope, found);
  } catch (const Undefined&) {
    throw BadRules{{Declaration::Kind::Game, game}, "a rule is undefined at " + to_string(position)};
  }
  return found;
}

void Naive::add_options(GameId game, const Move& move, Environment& scope, std::set<std::vector<Values>>& found) {
  const bool is_exact = for_each_tuple(move.variables, move.where, scope, [&](bool is_on_rim) {
    if (!holds(*move.where, scope)) return;
    std::vector<Values> target = parts(*move.target, scope);
    if (!std::ranges::all_of(target, [&](const Values& part) { return is_position(game, part); })) return;
    if (found.insert(std::move(target)).second && is_on_rim) throw GivesUp();
  });
  if (!is_exact && (has_large_number(*move.where) || has_large_number(*move.target))) throw GivesUp();
}

}  // namespace gameproof::differential
