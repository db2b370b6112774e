// From expressions to raw terms, in the shapes of syntax/term_printer.cpp.
#include <fmt/core.h>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "lean/axioms/axioms.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/replay/translation.hpp"
#include "lean/syntax/formulas.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;
using smt::Symbol;

constexpr std::size_t deepest_unfolding = 300;
constexpr Work work_per_node = 600;

const std::map<Op, Shape> shapes = {{Op::Negate, Shape::Negate},    {Op::Equal, Shape::Equal}, {Op::Less, Shape::Less},
                                    {Op::LessEqual, Shape::AtMost}, {Op::Not, Shape::Not},     {Op::Iff, Shape::Iff},
                                    {Op::Implies, Shape::Implies},  {Op::If, Shape::Choice}};

const std::map<Op, std::string> operations = {{Op::Min, "(min # #)"},
                                              {Op::Max, "(max # #)"},
                                              {Op::Abs, "(Gameproof.abs #)"},
                                              {Op::Divides, "(Divides # #)"},
                                              {Op::FloorRoot, "(floorRoot # #)"}};

const std::vector<Symbol> builtins_of_the_language = {
    Symbol::Quotient, Symbol::Remainder,  Symbol::Power,   Symbol::Isqrt,    Symbol::Gcd,     Symbol::Lcm,
    Symbol::Xor,      Symbol::BitAnd,     Symbol::BitOr,   Symbol::Ctz,      Symbol::Fib,     Symbol::DigitSum,
    Symbol::IsPower,  Symbol::DigitCount, Symbol::IsPrime, Symbol::FloorPhi, Symbol::LeastFib};

std::vector<std::string> holes(std::size_t count) { return {count, "#"}; }

Raw grouped_left(const Raws& parts, const std::function<Raw(Raw, Raw)>& join) {
  Raw whole = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) whole = join(whole, parts[i]);
  return whole;
}

}  // namespace

std::string applied_to(const std::string& theorem, const Raws& arguments) {
  return fmt::format("({}{})", theorem, ground::arguments_text(arguments));
}

std::string binders_of(const Raws& symbols) {
  return symbols.empty() ? "" : fmt::format(" ({} : Int)", ground::arguments_text(symbols).substr(1));
}

std::string position_pattern(std::size_t count, bool is_sum) {
  if (is_sum) return "[" + joined(holes(count)) + "]";
  return count == 1 ? "#" : "(" + joined(holes(count)) + ")";
}

Raws Translation::slots(std::size_t count) {
  return mapped(slot_names(count), [&](const std::string& name) { return store_.symbol(name); });
}

Raw Translation::call(Callee callee, std::string pattern, Raws args, bool is_truth) {
  callees_.emplace(pattern, callee);
  return store_.call(std::move(pattern), std::move(args), is_truth);
}

Raw Translation::builtin(Symbol symbol, Raws args) {
  Citation text = apply_builtin(symbol, holes(args.size()));
  for (const std::string& needed : text.imports) add_once(imports_, needed);
  const Op op = smt::facts_of(symbol).op;
  return call({op, 0, symbol}, std::move(text.proof), std::move(args), operator_of(op).result == Type::Truth);
}

Raw Translation::operation(Op op, Raws args) {
  return call({op}, operations.at(op), std::move(args), op == Op::Divides);
}

std::string Translation::game_pattern(GameId game) {
  return game_at(development_, game, holes(module().games[game].givens.size()));
}

Raw Translation::ask(Op query, const Place& place) {
  const bool is_outcome = query == Op::Win || query == Op::Lose;
  const std::string_view field = !is_outcome ? operator_of(query).name : query == Op::Win ? "Win" : "Lose";
  const std::string pattern = fmt::format("({}{}.{} {})", game_pattern(place.game), place.is_sum ? ".sum" : "", field,
                                          position_pattern(place.coordinates.size(), place.is_sum));
  return call({query, place.game, {}, place.is_sum}, pattern, place.values(), is_outcome);
}

Place Translation::place_of(Raw call) const {
  const Callee& called = callee(call);
  const Game& game = module().games[called.index];
  const bool is_legal = called.op == Op::Legal;
  const Raws values = is_legal ? first_few(call->args, game.variables.size()) : call->args;
  const auto middle = values.begin() + std::ssize(game.givens);
  return {called.index, {values.begin(), middle}, {middle, values.end()}, called.is_sum && !is_legal};
}

Place Translation::place_of(GameId game, const Expr& target, const Raws& scope) {
  if (target.op == Op::HeapList) throw NoProof("a list of heaps has no place in a proof by arithmetic");
  const Game& rules = module().games[game];
  Place place = {game, {}, {}, splits_heaps(rules) || target.op == Op::Heaps};
  for (std::size_t i = 0; i < target.args.size(); ++i) {
    if (i < rules.givens.size()) place.givens.push_back(of(*target.args[i], scope));
    if (i % rules.variables.size() >= rules.givens.size()) place.coordinates.push_back(of(*target.args[i], scope));
  }
  return place;
}

Raw Translation::call_of_def(DefinitionId id, Raws args) {
  const Definition& called = module().definitions[id];
  if (called.body && !called.is_recursive) {
    if (unfolded_calls_ > deepest_unfolding) throw NoProof("its defs are too deep to write out");
    const Override deeper(unfolded_calls_, unfolded_calls_ + 1);
    return of(*called.body, args);
  }
  const std::string pattern = applied(development_.name_of(smt::definition_declaration(id)), holes(args.size()));
  return call({Op::Call, id}, pattern, std::move(args), called.type == Type::Truth);
}

Raw Translation::total(Raw range, Raw summand) {
  if (summand == nullptr) return call({Op::Count}, "(count #)", {range}, false);
  return call({Op::Sum}, "(sumOver # #)", {range, summand}, false);
}

Raws Translation::conditions(const Head& head, const Raws& values) {
  if (has_list(head.variables)) throw NoProof("a list has no place in a proof by arithmetic");
  Raws found;
  const auto first = values.end() - std::ssize(head.variables);
  for (std::size_t i = 0; i < head.variables.size(); ++i) {
    if (!head.variables[i].is_signed) found.push_back(make(Shape::AtMost, {store_.number(0), first[i]}));
  }
  if (!is_true(*head.where)) found.push_back(of(*head.where, values));
  return found;
}

Raw Translation::bind(Shape shape, const std::vector<Variable>& variables,
                      const std::function<Raw(const Raws&)>& body) {
  const Override outer(bound_symbols_, bound_symbols_);
  const Raws symbols = mapped(
      variables, [&](const Variable& at) { return store_.symbol(fmt::format("y{}", bound_symbols_++), at.name); });
  return ground::bind(shape, symbols, body(symbols));
}

Raw Translation::of_quantifier(const Expr& expr, Raws scope) {
  scope.resize(expr.index);
  const Head head = {.variables = expr.bound, .where = expr.args[0]};
  const auto body_at = [&](const Raws& bound) { return of(*expr.args[1], concatenated(scope, bound)); };
  const auto whole = [&](const Raws& bound) {
    const Raws given = conditions(head, concatenated(scope, bound));
    if (expr.op == Op::Forall) return ground::under(given, body_at(bound));
    return store_.all(expr.op == Op::Sum ? given : concatenated(given, {body_at(bound)}));
  };
  if (expr.op == Op::Forall) return bind(Shape::Forall, expr.bound, whole);
  if (expr.op == Op::Exists) return bind(Shape::Exists, expr.bound, whole);
  const Raw range = bind(Shape::Function, expr.bound, whole);
  return total(range, expr.op == Op::Sum ? bind(Shape::Function, expr.bound, body_at) : nullptr);
}

Raw Translation::of_query(const Expr& expr, const Raws& scope) {
  const Game& game = module().games[expr.index];
  const Place place = place_of(expr.index, *expr.args[0], scope);
  if (expr.op == Op::Position) return admits(game, place.values());
  if (expr.op == Op::Draw) {
    return store_.all({ground::negation(ask(Op::Win, place)), ground::negation(ask(Op::Lose, place))});
  }
  if (expr.op != Op::Legal) return ask(expr.op, place);
  const Place target = place_of(expr.index, *expr.args[1], scope);
  const std::string pattern = fmt::format("({}.{} {} {})", game_pattern(expr.index),
                                          splits_heaps(game) ? "Leaves"
                                          : target.is_sum    ? "heaps.Leaves"
                                                             : "move",
                                          position_pattern(place.coordinates.size(), false),
                                          position_pattern(target.coordinates.size(), target.is_sum));
  return call({Op::Legal, expr.index, {}, target.is_sum}, pattern, concatenated(place.values(), target.coordinates),
              true);
}

Raw Translation::of_sum(const Expr& expr, const Raws& scope) {
  Raw whole = of(*expr.args[0], scope);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Expr& term = *expr.args[i];
    const bool is_subtracted = term.op == Op::Negate;
    whole =
        make(is_subtracted ? Shape::Subtract : Shape::Add, {whole, of(is_subtracted ? *term.args[0] : term, scope)});
  }
  return whole;
}

Raw Translation::of_operator(const Expr& expr, const Raws& scope) {
  const Op op = expr.op;
  const Raws args = mapped(expr.args, [&](const ExprPtr& arg) { return of(*arg, scope); });
  if (shapes.contains(op)) return make(shapes.at(op), args);
  if (op == Op::NotEqual) return ground::negation(make(Shape::Equal, args));
  if (is_comparison(op)) return make(shapes.at(mirrored(op)), {args[1], args[0]});
  if (op == Op::And) return store_.all(args);
  if (op == Op::Or) return store_.any(args);
  if (op == Op::Call) return call_of_def(expr.index, args);
  if (op == Op::Multiply) return grouped_left(args, ground::times);
  if (op == Op::Xor) return grouped_left(args, [&](Raw a, Raw b) { return builtin(Symbol::Xor, {a, b}); });
  if (op == Op::Min || op == Op::Max) return grouped_left(args, [&](Raw a, Raw b) { return operation(op, {a, b}); });
  if (operations.contains(op)) return operation(op, args);
  for (const Symbol symbol : builtins_of_the_language) {
    if (smt::facts_of(symbol).op == op) return builtin(symbol, args);
  }
  throw NoProof(fmt::format("`{}` has no place in a proof by arithmetic", operator_of(op).name));
}

Raw Translation::of(const Expr& expr, const Raws& scope) {
  theory_.budget().spend(work_per_node);
  // An unknown divisor may be negative, which Z3's side tells in cases.
  const bool keeps_name = expr.op == Op::Divides && (expr.args[0]->op != Op::Number || expr.args[0]->value <= 0);
  if (const ExprPtr longer = keeps_name ? nullptr : unabbreviated(expr)) return of(*longer, scope);
  if (expr.op == Op::Number) return store_.number(expr.value);
  if (expr.op == Op::Truth) return store_.truth(is_true(expr));
  if (expr.op == Op::Variable) return scope.at(expr.index);
  if (expr.op == Op::Add) return of_sum(expr, scope);
  if (is_quantifier(expr.op)) return of_quantifier(expr, scope);
  return is_game_query(expr.op) ? of_query(expr, scope) : of_operator(expr, scope);
}

}  // namespace gameproof::lean::replay
