// Connectives and quantifiers.
#include "lean/automata/translator.hpp"

#include <fmt/core.h>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lean/automata/built_ins.hpp"
#include "lean/automata/digit_counts.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::machines {
namespace {

/// What Lean spends on reading the proof for one node.
constexpr std::size_t cost_of_a_node = 40;
/// Lean recurses along the proof.
constexpr std::size_t deepest_node = 250;

/// The integers as two terms in a new track, and the Lean theorem that they are.
struct Rays {
  ExprPtr first;
  ExprPtr second;
  std::string_view theorem;
  ExprPtr origin;  // Its argument, if it has one.
};

ExprPtr minus(const ExprPtr& a, const ExprPtr& b) { return make(Op::Add, {a, make(Op::Negate, {b})}); }

/// Rays on which an argument of a game or def is the track itself. In a move to `a - k`, the new coordinate then
/// replaces `k`, and no automaton has to subtract.
std::optional<Rays> rays_of_an_argument(const Expr& body, std::size_t variable) {
  std::vector<Linear> arguments;
  for_each_node(body, [&](const Expr& node) {
    if (node.op != Op::Call && node.op != Op::Tuple) return;
    for (const ExprPtr& arg : node.args) {
      const std::optional<Linear> form = linear_of(*arg);
      if (!form || form->coefficients.empty()) continue;
      const auto& [last, coefficient] = *form->coefficients.begin();
      if (last == variable && abs(coefficient) == 1) arguments.push_back(*form);
    }
  });
  const auto is_bare = [](const Linear& form) { return form.expr()->op == Op::Variable; };
  const auto needs_its_values = [&](const Expr& node) {
    const bool divides = node.op == Op::Remainder || node.op == Op::FloorDivide;
    if (divides) return mentions_slot(*node.args[1], variable);
    return node.op == Op::Multiply && mentions_slot(node, variable) && !is_closed(*node.args[0]) &&
           !is_closed(*node.args[1]);
  };
  if (arguments.empty() || contains(body, needs_its_values) || std::ranges::any_of(arguments, is_bare))
    return std::nullopt;
  Linear rest = arguments[0];
  const bool rises = rest.coefficients.at(variable) == 1;
  rest.coefficients.erase(variable);
  const ExprPtr origin = Linear().plus(rest, rises ? -1 : 1).expr();
  const ExprPtr track = slot(variable);
  const ExprPtr one = make_number(1);
  if (rises) return Rays{make(Op::Add, {origin, track}), minus(minus(origin, one), track), "around", origin};
  return Rays{minus(origin, track), make(Op::Add, {make(Op::Add, {origin, one}), track}), "down", origin};
}

/// Rays on which the variable counts the trailing zeros of the track.
Rays rays_of_a_place(Module& module, std::size_t variable, Numeration numeration) {
  const ExprPtr negative = minus(make_number(-1), slot(variable));
  if (numeration.is_recurrence()) return {fib_zeros(module, slot(variable)), negative, "indices", nullptr};
  const ExprPtr base = make_number(numeration.base);
  return {make(Op::Ctz, {slot(variable), base}), negative, "exponents", base};
}

/// Whether it is built by connectives from linear comparisons, so that its automaton is likely to be small.
bool is_guard(const Expr& formula) {
  if (is_comparison(formula.op)) return linear_of(*formula.args[0]) && linear_of(*formula.args[1]);
  return is_connective(formula.op) &&
         std::ranges::all_of(formula.args, [](const ExprPtr& arg) { return is_guard(*arg); });
}

}  // namespace

Translator::Translator(Development& development, LeanCost& cost, Numeration numeration, Meanings& meanings)
    : development_(development),
      meanings_(meanings),
      numerals_(numerals_of(numeration)),
      steps_(development, cost, numeration, numerals_->term(),
             concatenated(numerals_->imports(), {"Gameproof.Automata.Logic"})) {}

std::string Translator::text(const ExprPtr& expr, const std::vector<std::string>& scope) const {
  return text_with_counts(development_.module(), meanings_.vocabulary(), expr, scope);
}

ExprPtr Translator::prepared(const ExprPtr& expr, std::size_t scope) const {
  const ExprPtr whole = unfolded(development_.module(), expr, scope);
  if (mentions_list(*whole)) throw NoProof("automata cannot read lists");
  return normalised(whole);
}

std::string Translator::prove(const ExprPtr& formula) {
  const ExprPtr whole = prepared(formula, 0);
  const Told told = tell(whole, 0);
  if (!told.is(tells_true)) throw NoProof(reason_.empty() ? "the automata in Lean do not settle it" : reason_);
  return steps_.theorem("decided", 0, text(whole, 0), "Automata.Tells.holds " + told.proof, imports_);
}

Told Translator::unknown(const Expr& expr) {
  const std::string_view name =
      expr.op == Op::Call ? development_.module().definitions[expr.index].name : operator_of(expr.op).name;
  if (reason_.empty()) reason_ = fmt::format("this use of `{}` has no automaton in Lean", name);
  return {};
}

void Translator::require_room() {
  if (depth_ > deepest_node) throw NoProof("it has too many cases for automata in Lean");
  development_.budget().spend(20'000);
}

Told Translator::tell(const ExprPtr& expr, std::size_t scope) {
  const Override deeper(depth_, depth_ + 1);
  steps_.cost().add(cost_of_a_node);
  require_room();
  return expr->type == Type::Truth ? tell_formula(expr, scope) : tell_term(expr, scope);
}

Told Translator::tell_formula(const ExprPtr& formula, std::size_t scope) {
  if (glance(*formula, scope) != tells_nothing) return tell_evident(formula, scope);
  if (is_comparison(formula->op)) return tell_comparison(formula, scope);
  if (formula->op == Op::Forall || formula->op == Op::Exists) return tell_quantifier(*formula, scope);
  if (is_connective(formula->op)) {
    std::optional<Told> computed = by_computing(formula, scope);
    return computed ? *computed : tell_connective(*formula, scope);
  }
  if (formula->op == Op::If) return by_cases(nullptr, formula, scope);
  std::optional<Told> told = by_meaning(formula, scope);
  return told ? *told : unknown(*formula);
}

Told Translator::tell_connective(const Expr& formula, std::size_t scope) {
  const Op op = formula.op;
  const ExprPtr& first = formula.args[0];
  const Expr& second = *formula.args.back();
  // Guards are joined to one another first, so that what they guard enters only one product.
  if ((op == Op::And || op == Op::Implies) && second.op == op && is_guard(*first) && is_guard(*second.args[0]) &&
      !is_guard(second) && glance(*first, scope) == tells_nothing) {
    const ExprPtr regrouped = make(op, {make(Op::And, {first, second.args[0]}), second.args[1]});
    return tell(regrouped, scope)
        .by(fmt::format("Automata.Tells.of_iff {}.symm", op == Op::And ? "and_assoc" : "and_imp"));
  }
  const Told left = tell(first, scope);
  const bool is_settled = op == Op::Not || connected(op, left.literal, tells_nothing) != tells_nothing;
  const bool guards = op == Op::And || op == Op::Implies;
  const Override guarded(guards_, guards ? concatenated(guards_, {first}) : guards_);
  return inference_.connect_lazily(op, left, [&] { return is_settled ? Told() : tell(formula.args[1], scope); });
}

Told Translator::tell_quantifier(const Expr& formula, std::size_t scope) {
  const bool is_exists = formula.op == Op::Exists;
  const auto along = [&](const ExprPtr& ray) { return filled(formula.args[1], scope, ray, scope + 1); };
  std::optional<Rays> rays = rays_of_an_argument(*formula.args[1], scope);
  if (!rays || glance(*along(rays->second), scope + 1) == tells_nothing) {
    rays = Rays{slot(scope), minus(make_number(-1), slot(scope)), "signs", nullptr};
  }
  if (const Numeration numeration = steps_.numeration(); numbers_a_place(*formula.args[1], scope, numeration)) {
    rays = rays_of_a_place(development_.module(), scope, numeration);
    add_once(imports_, counts_module(numeration));
  }
  const Told first = inference_.quantify(formula.op, scope, tell(along(rays->first), scope + 1));
  const Told second = inference_.quantify(formula.op, scope, tell(along(rays->second), scope + 1));
  const std::string origin = rays->origin ? " " + text(rays->origin, scope) : "";
  return inference_.connect(is_exists ? Op::Or : Op::And, first, second)
      .by(fmt::format("Automata.Tells.of_iff (Automata.Rays.{}{}).{}_iff", rays->theorem, origin,
                      is_exists ? "exists" : "forall"));
}

Told Translator::tell_evident(const ExprPtr& formula, std::size_t scope) {
  const Op op = formula->op;
  const Output output = glance(*formula, scope);
  if (output == tells_nothing) return {};
  if (op == Op::Truth)
    return {std::nullopt, output,
            output == tells_true ? "(Automata.Tells.yes trivial)" : "(Automata.Tells.no not_false)"};
  if (is_comparison(op)) return tell_linear_comparison(formula, scope).value();
  if (op == Op::Forall || op == Op::Exists) {
    return tell_evident(formula->args[1], scope)
        .by(fmt::format("Automata.Tells.{}_alike fun _ =>", op == Op::Exists ? "exists" : "forall"));
  }
  const ExprPtr& second = formula->args.back();
  const bool needs_right = connected(op, glance(*formula->args[0], scope), tells_nothing) == tells_nothing;
  const bool needs_left = !needs_right || connected(op, tells_nothing, glance(*second, scope)) == tells_nothing;
  const Told left = needs_left ? tell_evident(formula->args[0], scope) : Told();
  return inference_.connect(op, left, needs_right ? tell_evident(second, scope) : Told());
}

Meaning Translator::meaning_of(const ExprPtr& expr, std::size_t scope) {
  Meaning meaning = meanings_.meaning_of(expr, scope);
  return std::holds_alternative<std::monostate>(meaning) ? meaning_of_built_in(steps_, expr, scope) : meaning;
}

std::optional<Told> Translator::by_meaning(const ExprPtr& expr, std::size_t scope) {
  const Meaning meaning = meaning_of(expr, scope);
  if (const auto* match = std::get_if<Match>(&meaning)) return tell_match(*match, scope);
  const auto* rewriting = std::get_if<Rewriting>(&meaning);
  if (rewriting == nullptr) return std::nullopt;
  return by_rewriting(expr->type == Type::Truth ? nullptr : slot(scope), expr, *rewriting, scope);
}

}  // namespace gameproof::lean::machines
