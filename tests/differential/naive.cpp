// The naive interpreter's terms, claims and givens.
#include "differential/naive.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/list.hpp"
#include "differential/naive_reals.hpp"
#include "language/roots.hpp"

namespace gameproof::differential {
namespace {

constexpr std::size_t deepest = 400;
/// Copying this many members of a list costs a step.
constexpr std::size_t members_per_step = 16;

/// The legal queries in `where` bound their targets as a move's box does.
bool is_about_options(const ExprPtr& where) { return where->op == Op::Legal; }

/// What a quantifier or a fold makes of its body's values.
Integer combined(Op op, Values results) {
  if (op == Op::Collect || op == Op::CollectIn) return packed(std::move(results));
  Integer sum;
  for (const Integer& result : results) sum += result;
  if (op == Op::Forall || op == Op::ForallIn) return sum == results.size() ? 1 : 0;
  if (op == Op::Exists || op == Op::ExistsIn) return sum > 0 ? 1 : 0;
  if (op == Op::Count || op == Op::CountIn || op == Op::Sum || op == Op::SumIn) return sum;
  throw std::invalid_argument("the naive interpreter lacks a quantifier");
}

}  // namespace

bool is_in_range(const Variable& variable, const Integer& value) {
  if (value.is_list() != variable.is_list) return false;
  const Values numbers = value.is_list() ? unpacked(value) : Values{value};
  return variable.is_signed || std::ranges::all_of(numbers, [](const Integer& number) { return number >= 0; });
}

bool fits(const Values& values, const std::vector<Variable>& variables) {
  return std::ranges::equal(variables, values, is_in_range);
}

void Naive::spend(std::size_t steps) {
  steps_ -= static_cast<long>(steps);
  if (steps_ < 0) throw GivesUp();
}

Values Naive::set_givens(const std::vector<DefinitionId>& givens, const Values& values) {
  setting_.clear();
  for (std::size_t i = 0; i < givens.size(); ++i) setting_[givens[i]] = values[i];
  memory_ = &memories_[setting_];
  return {values.begin() + std::ssize(givens), values.end()};
}

std::vector<DefinitionId> Naive::open_givens(const Exprs& roots) const {
  std::vector<DefinitionId> found;
  std::set<Declaration> seen;
  for (std::vector<Declaration> pending = used_directly(roots); !pending.empty();) {
    const Declaration used = pending.back();
    pending.pop_back();
    if (!seen.insert(used).second) continue;
    if (used.kind == Declaration::Kind::Definition && module_.definitions[used.index].given) {
      if (module_.definitions[used.index].is_open_given()) found.push_back(used.index);
      continue;
    }
    for (const Declaration next : used_directly(expressions(module_, used))) pending.push_back(next);
  }
  return found;
}

bool Naive::meets_conditions() {
  const auto is_set = [&](DefinitionId given) { return setting_.contains(given); };
  if (setting_.empty()) return true;
  for (const Definition& definition : module_.definitions) {
    if (!definition.given) continue;
    for (const ExprPtr& condition : conjuncts(definition.where)) {
      const std::vector<DefinitionId> mentioned = open_givens({condition});
      Environment scope;
      if (!mentioned.empty() && std::ranges::all_of(mentioned, is_set) && !holds(*condition, scope)) return false;
    }
  }
  return true;
}

bool Naive::admits(const std::vector<DefinitionId>& givens, const Values& values) {
  set_givens(givens, values);
  try {
    return meets_conditions();
  } catch (const Undefined&) {
    return false;
  }
}

std::optional<std::string> Naive::missing_given(ClaimId claim) const {
  const auto is_had = [&](DefinitionId given) { return std::ranges::count(lowered_.claims[claim].givens, given) > 0; };
  std::vector<DefinitionId> needed = open_givens(expressions(module_, {Declaration::Kind::Claim, claim}));
  for (const Declaration above : module_.order) {
    if (above == Declaration{Declaration::Kind::Claim, claim}) break;
    if (above.kind != Declaration::Kind::Definition || !module_.definitions[above.index].given) continue;
    for (const ExprPtr& condition : conjuncts(module_.definitions[above.index].where)) {
      const std::vector<DefinitionId> tied = open_givens({condition});
      if (std::ranges::any_of(tied, is_had)) needed.insert(needed.end(), tied.begin(), tied.end());
    }
  }
  const auto missing = std::ranges::find_if_not(needed, is_had);
  if (missing == needed.end()) return std::nullopt;
  return module_.definitions[*missing].name;
}

Integer Naive::remembered(const Key& key, const std::function<Integer()>& compute) {
  std::map<Key, Integer>& known = memory_->values;
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (open_.size() > deepest) throw GivesUp();
  if (!open_.insert(key).second) throw BadRules{key.declaration, "it comes back to " + to_string(key.values)};
  try {
    known[key] = compute();
  } catch (...) {
    open_.erase(key);
    throw;
  }
  open_.erase(key);
  return known[key];
}

evaluator::Instance Naive::instance(ClaimId claim, const Values& values) {
  using enum evaluator::Instance;
  const Claim& asked = module_.claims[claim];
  Environment scope = {set_givens(lowered_.claims[claim].givens, values)};
  try {
    if (!meets_conditions() || !holds(*asked.where, scope)) return Excluded;
    return holds(*asked.body, scope) ? Holds : Fails;
  } catch (const Naive::Undefined&) {
    return evaluator::Instance::Undefined;
  }
}

Integer Naive::constant(const Expr& term) {
  Environment scope;
  return value(term, scope);
}

Values Naive::values(const Exprs& exprs, Environment& scope) {
  Values results;
  for (const ExprPtr& expr : exprs) results.push_back(value(*expr, scope));
  return results;
}

Integer Naive::value(const Expr& expr, Environment& scope) {
  spend(1);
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
  if (is_fold(expr.op)) return fold(expr, scope);
  if (is_game_query(expr.op)) return ask(expr, scope);
  if ((expr.op == Op::FloorDivide || expr.op == Op::CeilDivide) && language::is_real(*args[0])) {
    const std::optional<Integer> rounded = round_naively(expr, [&](const Expr& part) { return value(part, scope); });
    if (!rounded) throw Undefined();
    spend(rounded->bit_length());
    return *rounded;
  }
  const Values arguments = values(args, scope);
  for (const Integer& argument : arguments) {
    spend(argument.is_list() ? List::unboxed(argument).length() / members_per_step : argument.bit_length() / 4);
  }
  const std::optional<Integer> result =
      is_list_operator(expr.op) ? apply_to_lists(expr.op, arguments) : apply_naively(expr.op, arguments);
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
  if (definition.is_open_given()) {
    if (!setting_.contains(id)) throw std::logic_error("lowering left out the given " + definition.name);
    return setting_.at(id);
  }
  if (definition.given) return value(*definition.body, scope);
  if (!fits(arguments, definition.variables) || !holds(*definition.where, scope)) throw Undefined();
  if (definition.automaton) return run_naively(*definition.automaton, arguments);
  return remembered({{Declaration::Kind::Definition, id}, arguments}, [&] { return value(*definition.body, scope); });
}

/// Where the box is a guess, a quantifier counts only as undefined or not at all.
Integer Naive::quantify(const Expr& expr, Environment& scope) {
  Values results;
  bool touches_rim = false;
  const bool is_exact = for_each_tuple(expr.bound, expr.args[0], nullptr, scope, [&](bool is_on_rim) {
    if (!holds(*expr.args[0], scope)) return;
    results.push_back(value(*expr.args[1], scope));
    touches_rim = touches_rim || is_on_rim;
  });
  if (!is_exact && (touches_rim || !is_about_options(expr.args[0]))) throw GivesUp();
  return combined(expr.op, std::move(results));
}

Integer Naive::fold(const Expr& expr, Environment& scope) {
  Values results;
  scope.values.emplace_back();
  for (const Integer& member : unpacked(value(*expr.args[2], scope))) {
    scope.values[expr.index] = member;
    if (holds(*expr.args[0], scope)) results.push_back(value(*expr.args[1], scope));
  }
  scope.values.pop_back();
  return combined(expr.op, std::move(results));
}

}  // namespace gameproof::differential
