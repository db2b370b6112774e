// Each step has what it rewrites written above it.
#include <algorithm>
#include <array>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/rules/choice.hpp"
#include "evaluator/rules/spelling.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_cases = 16;
constexpr int most_unrolled_values = 8;

ExprPtr variable(std::size_t slot) { return make_variable(slot, "_"); }
ExprPtr minus(const ExprPtr& a, const ExprPtr& b) { return Linear(a).add(b, -1).to_expr(); }
ExprPtr compared(const ExprPtr& term, Op op, int number) { return make(op, {term, make_number(number)}); }
bool is_number(const ExprPtr& expr, int number) { return expr->op == Op::Number && expr->value == number; }

Exprs variables(std::size_t count) { return make_variables(std::vector<Variable>(count)); }

Spelling substituted(Spelling spelling, const Exprs& values) {
  const auto change = [&](const ExprPtr& expr) { return substitute(expr, values, spelling.scope()); };
  spelling.guards = mapped(spelling.guards, change);
  spelling.outputs = mapped(spelling.outputs, change);
  if (spelling.score) spelling.score = change(spelling.score);
  return spelling;
}

/// The parameter gives way to a term that may mention it.
Spelling replaced(const Spelling& spelling, std::size_t slot, const ExprPtr& term) {
  Exprs values = variables(spelling.scope());
  values[slot] = term;
  return substituted(spelling, values);
}

/// The parameter gives way to a term in the other variables, and is gone.
Spelling eliminated(Spelling spelling, std::size_t slot, const ExprPtr& term) {
  spelling.parameters.erase(spelling.parameters.begin() + static_cast<std::ptrdiff_t>(slot - spelling.width));
  Exprs values = variables(spelling.scope());
  values.insert(values.begin() + static_cast<std::ptrdiff_t>(slot), make_number(0));
  values[slot] = substitute(term, values, spelling.scope());
  return substituted(spelling, values);
}

Spelling with_guard(Spelling spelling, std::size_t place, const ExprPtr& guard) {
  spelling.guards[place] = guard;
  return spelling;
}

/// factor * x + rest, where neither mentions x.
struct Affine {
  ExprPtr factor;
  ExprPtr rest;

  bool is_unit() const { return is_number(factor, 1) || is_number(factor, -1); }
  /// The x at which it is 0, if the factor divides the rest. Requires a factor that is a number, or positive.
  ExprPtr root() const {
    const int sign = factor->op == Op::Number ? factor->value.sign() : 1;
    const ExprPtr dividend = Linear().add(rest, -sign).to_expr();
    return is_unit() ? dividend : make(Op::FloorDivide, {dividend, Linear().add(factor, sign).to_expr()});
  }
};

std::optional<Affine> affine_in(const ExprPtr& term, std::size_t slot) {
  const Linear whole(term);
  Linear factor;
  Linear rest = Linear().plus(whole.constant);
  for (const Linear::Term& part : whole.terms) {
    if (!mentions_slot(*part.atom, slot)) {
      rest.add(part.atom, part.factor);
      continue;
    }
    Exprs others = part.atom->op == Op::Multiply ? part.atom->args : Exprs{part.atom};
    const std::size_t power = std::erase_if(others, [&](const ExprPtr& other) { return is_slot(*other, slot); });
    const ExprPtr product = make(Op::Multiply, std::move(others));
    if (power != 1 || mentions_slot(*product, slot)) return std::nullopt;
    factor.add(product, part.factor);
  }
  const Affine form = {factor.to_expr(), rest.to_expr()};
  return is_number(form.factor, 0) ? std::nullopt : std::optional(form);
}

/// A guard that says: this form in a parameter is 0.
struct Equation {
  std::size_t place;
  std::size_t slot;
  Affine form;
};

/// For the parameters before the slot `end`, the last first.
std::vector<Equation> equations(const Spelling& spelling, std::size_t end) {
  std::vector<Equation> found;
  for (std::size_t place = 0; place < spelling.guards.size(); ++place) {
    const Expr& guard = *spelling.guards[place];
    for (std::size_t slot = end; guard.op == Op::Equal && slot-- > spelling.width;) {
      if (const auto form = affine_in(minus(guard.args[0], guard.args[1]), slot)) found.push_back({place, slot, *form});
    }
  }
  return found;
}

/// Requires a factor that is a number, or positive wherever `condition` holds.
Spelling solved(Spelling spelling, const Equation& equation, const ExprPtr& condition = make_truth(true)) {
  const Affine& form = equation.form;
  const ExprPtr divisor = form.factor->op == Op::Number ? make_number(abs(form.factor->value)) : form.factor;
  const ExprPtr multiple = Linear().add(form.rest, form.factor->value.sign() < 0 ? 1 : -1).to_expr();
  spelling.guards[equation.place] = form.is_unit() ? make_truth(true) : make(Op::Divides, {divisor, multiple});
  spelling.guards.insert(spelling.guards.begin(), condition);
  return eliminated(spelling, equation.slot, form.root());
}

/// move(m) where m + 5 == n: m   becomes   move: n - 5
Spellings solve_for_parameter(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (const Equation& equation : equations(spelling, spelling.scope())) {
    if (equation.form.is_unit()) return {solved(spelling, equation)};
  }
  return {};
}

/// 2 * i == 5 * j   becomes   2 * i == j, with i + 2 * j for i. Like Euclid's algorithm, this ends at a factor 1.
Spellings reduce_factors(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  const std::vector<Equation> all = equations(spelling, spelling.scope());
  for (const Equation& small : all) {
    for (const Equation& large : all) {
      const Expr& a = *small.form.factor;
      const Expr& b = *large.form.factor;
      const bool are_a_pair = small.place == large.place && small.slot != large.slot;
      if (!are_a_pair || a.op != Op::Number || b.op != Op::Number || abs(a.value) > abs(b.value)) continue;
      const Integer times = floor_divide(abs(b.value), abs(a.value)) * a.value.sign() * b.value.sign();
      return {replaced(spelling, small.slot, Linear(variable(small.slot)).add(variable(large.slot), -times).to_expr())};
    }
  }
  return {};
}

/// move(q) where 3 * q == n: q   becomes   move where 3 divides n: floor(n / 3)
Spellings divide_by_number(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (const Equation& equation : equations(spelling, spelling.scope())) {
    if (equation.form.factor->op == Op::Number) return {solved(spelling, equation)};
  }
  return {};
}

/// move(d, q) where d * q == n: q   becomes   move(d) where d divides n: floor(n / d), and the case d == 0
Spellings divide_by_term(const Spelling& spelling, const Box& box, Analysis& symbolic) {
  for (Equation equation : equations(spelling, spelling.scope())) {
    Affine& form = equation.form;
    const Interval range = symbolic.estimate(form.factor, box).range;
    if (form.factor->op == Op::Number || (range.low < 0 && range.high > 0)) continue;
    if (range.low < 0) form = {minus(make_number(0), form.factor), minus(make_number(0), form.rest)};
    const ExprPtr vanishes = all_of({compared(form.factor, Op::Equal, 0), compared(form.rest, Op::Equal, 0)});
    Spellings cases = {solved(spelling, equation, compared(form.factor, Op::GreaterEqual, 1))};
    if (range.has(0)) cases.push_back(with_guard(spelling, equation.place, vanishes));
    return cases;
  }
  return {};
}

/// None unless the guard is a choice.
Exprs cases_of(const Expr& guard) {
  const Exprs& args = guard.args;
  if (guard.op == Op::Or) return args;
  if (guard.op == Op::If) return {all_of({args[0], args[1]}), all_of({negation(args[0]), args[2]})};
  if (guard.op == Op::Equal && args[0]->op == Op::Multiply && is_number(args[1], 0)) {
    return mapped(args[0]->args, [](const ExprPtr& factor) { return compared(factor, Op::Equal, 0); });
  }
  Exprs cases;
  for (std::size_t i = 1; guard.op == Op::InSet && args.size() <= most_cases + 1 && i < args.size(); ++i) {
    cases.push_back(pairwise_equal(components(args[0]), components(args[i])));
  }
  return cases;
}

std::optional<Choice> choice_in_equation(const Spelling& spelling, const ExprPtr& guard) {
  const std::optional<Choice> choice = guard->op == Op::Equal ? outermost_choice(guard, true) : std::nullopt;
  return choice && spelling.has_parameter(*choice->test) ? choice : std::nullopt;
}

/// Whether solving may pay, in the condition or in one of its cases.
bool ties_parameter(const Spelling& spelling, const ExprPtr& condition) {
  if (condition->op == Op::Equal) {
    const Spelling alone = {.width = spelling.width, .parameters = spelling.parameters, .guards = {condition}};
    if (!equations(alone, alone.scope()).empty() || choice_in_equation(spelling, condition)) return true;
  }
  const Exprs parts = condition->op == Op::And ? condition->args : cases_of(*condition);
  return std::ranges::any_of(parts, [&](const ExprPtr& part) { return ties_parameter(spelling, part); });
}

/// move(i, j) where i == 0 or i == j   becomes two moves, as does   move(k) where k in {1, 3}
Spellings split_cases(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (std::size_t place = 0; place < spelling.guards.size(); ++place) {
    const Exprs cases = cases_of(*spelling.guards[place]);
    if (cases.empty() || cases.size() > most_cases || !ties_parameter(spelling, spelling.guards[place])) continue;
    return mapped(cases, [&](const ExprPtr& one) { return with_guard(spelling, place, one); });
  }
  return {};
}

/// move(i, j) where min(i, j) == 0   becomes a move for i == 0, and one for j == 0 < i
Spellings split_equation(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (std::size_t place = 0; place < spelling.guards.size(); ++place) {
    const std::optional<Choice> choice = choice_in_equation(spelling, spelling.guards[place]);
    if (!choice) continue;
    return {with_guard(spelling, place, all_of({choice->test, choice->then})),
            with_guard(spelling, place, all_of({negation(choice->test), choice->otherwise}))};
  }
  return {};
}

/// Forms that are all at least 0 just where `fact` is, with the arguments of one of its extremes for that. None if it
/// has no such extreme of a parameter.
std::vector<Linear> without_extreme(const Spelling& spelling, const Linear& fact) {
  for (std::size_t i = 0; i < fact.terms.size(); ++i) {
    const Linear::Term& term = fact.terms[i];
    const Op op = term.atom->op;
    const bool binds_all = term.factor.sign() > 0 ? op == Op::Min : op == Op::Max || op == Op::Abs;
    if (!binds_all || !spelling.has_parameter(*term.atom)) continue;
    Linear rest = fact;
    rest.terms.erase(rest.terms.begin() + static_cast<std::ptrdiff_t>(i));
    Exprs args = term.atom->args;
    if (op == Op::Abs) args.push_back(make(Op::Negate, {args[0]}));
    return mapped(args, [&](const ExprPtr& arg) { return Linear(rest).add(arg, term.factor); });
  }
  return {};
}

/// abs(i - j) < 3   becomes   i - j < 3 and j - i < 3. Likewise for a bound above `max`, or below `min`.
Spellings open_extremes(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (std::size_t place = 0; place < spelling.guards.size() && spelling.guards.size() <= most_cases; ++place) {
    const std::vector<Linear> facts = inequalities(*spelling.guards[place]);
    const std::vector<Linear> forms = facts.size() == 1 ? without_extreme(spelling, facts[0]) : std::vector<Linear>();
    if (forms.empty()) continue;
    const auto is_natural = [](const Linear& form) { return compared(form.to_expr(), Op::GreaterEqual, 0); };
    return {with_guard(spelling, place, all_of(mapped(forms, is_natural)))};
  }
  return {};
}

/// Two guards keep the term within 0 .. greatest.
struct Band {
  ExprPtr term;
  Integer greatest;
};

std::vector<Band> bands(const Spelling& spelling) {
  std::vector<Linear> facts;
  for (const ExprPtr& guard : spelling.guards) {
    if (guard->op != Op::Equal && spelling.has_parameter(*guard)) facts = concatenated(facts, inequalities(*guard));
  }
  facts = first_few(facts, most_cases);
  std::vector<Band> found;
  for (std::size_t i = 0; i < facts.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Linear width = Linear(facts[i]).add(facts[j], 1);
      if (width.terms.empty()) found.push_back({facts[i].to_expr(), width.constant});
    }
  }
  return found;
}

/// move(m) where 2 * m <= n <= 2 * m + 1   becomes a move for n == 2 * m, and one for n == 2 * m + 1
Spellings split_band(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (const Band& band : bands(spelling)) {
    if (band.greatest >= most_unrolled_values) continue;
    Spellings cases;
    for (int value = 0; value <= band.greatest; ++value) {
      cases.push_back(spelling);
      cases.back().guards.push_back(compared(band.term, Op::Equal, value));
    }
    if (!cases.empty() && ties_parameter(spelling, cases[0].guards.back())) return cases;
  }
  return {};
}

/// move(i, j) where 0 <= j - i <= 20   becomes   move(i, d) where 0 <= d <= 20, with i + d for j
Spellings take_the_difference(const Spelling& spelling, const Box& box, Analysis& /*symbolic*/) {
  for (const Band& band : bands(spelling)) {
    if (mentions_slots(*band.term, 0, spelling.width)) continue;
    for (std::size_t slot = spelling.scope(); slot-- > spelling.width;) {
      std::optional<Affine> form = affine_in(band.term, slot);
      if (box[slot].is_finite() || !form || !form->is_unit() || !spelling.has_parameter(*form->rest)) continue;
      form->rest = minus(form->rest, variable(slot));
      return {replaced(spelling, slot, form->root())};
    }
  }
  return {};
}

/// move(k) where 1 <= k <= 3   becomes three moves
Spellings unroll(const Spelling& spelling, const Box& box, Analysis& /*symbolic*/) {
  Spellings cases;
  for (std::size_t slot = spelling.width; slot < box.size() && cases.empty(); ++slot) {
    const Interval& range = box[slot];
    if (!range.is_finite() || range.high.value - range.low.value >= most_unrolled_values) continue;
    for (Integer value = range.low.value; value <= range.high.value; value += 1) {
      cases.push_back(eliminated(spelling, slot, make_number(value)));
    }
  }
  return cases;
}

/// move(k: int) where k < 0: n + k   becomes   move(k) where k > 0: n - k
Spellings make_positive(const Spelling& spelling, const Box& box, Analysis& /*symbolic*/) {
  for (std::size_t slot = spelling.width; slot < box.size(); ++slot) {
    if (box[slot].low < 0 && box[slot].high <= 0) return {replaced(spelling, slot, make(Op::Negate, {variable(slot)}))};
  }
  return {};
}

/// What an equation `left == right` says with a further variable, or null.
ExprPtr witnessed_equation(const ExprPtr& left, const ExprPtr& right, const ExprPtr& witness) {
  const ExprPtr is_natural = compared(witness, Op::GreaterEqual, 0);
  if (const ExprPtr root = squared_term(*left); root && root->op == Op::Isqrt && same(*root->args[0], *right)) {
    return all_of({is_natural, make(Op::Equal, {right, make(Op::Multiply, {witness, witness})})});
  }
  if (left->op == Op::LeastFib && same(*left->args[0], *right)) {
    return all_of({compared(witness, Op::GreaterEqual, 2), make(Op::Equal, {right, make(Op::Fib, {witness})})});
  }
  if (left->op == Op::Popcount && is_number(right, 1)) {
    return all_of({is_natural, make(Op::Equal, {left->args[0], make(Op::Power, {make_number(2), witness})})});
  }
  return nullptr;
}

/// The guard as `d divides e`, or null.
ExprPtr as_divisibility(const ExprPtr& guard) {
  if (guard->op != Op::Equal) return guard->op == Op::Divides ? guard : nullptr;
  const bool is_reversed = guard->args[0]->op != Op::Remainder;
  const Expr& left = *guard->args[is_reversed ? 1 : 0];
  const ExprPtr& right = guard->args[is_reversed ? 0 : 1];
  if (left.op != Op::Remainder) return nullptr;
  if (is_number(right, 0)) return make(Op::Divides, {left.args[1], left.args[0]});
  const bool is_congruence = right->op == Op::Remainder && same(*right->args[1], *left.args[1]);
  return is_congruence ? make(Op::Divides, {left.args[1], minus(left.args[0], right->args[0])}) : nullptr;
}

/// A condition on one more variable, which some integer meets just where the guard holds. Null if none is known.
ExprPtr with_witness(const Spelling& spelling, const ExprPtr& guard) {
  const ExprPtr witness = variable(spelling.scope());
  const ExprPtr is_natural = compared(witness, Op::GreaterEqual, 0);
  if (guard->op == Op::Exists && guard->bound.size() == 1 && !guard->bound[0].is_list) {
    return all_of({guard->bound[0].is_signed ? make_truth(true) : is_natural, guard->args[0], guard->args[1]});
  }
  const auto deeper = [&](const ExprPtr& expr) { return deepen(expr, spelling.scope(), 1); };
  const Exprs args = deeper(guard)->args;
  if (guard->op == Op::IsPower) {
    return all_of({is_natural, make(Op::Equal, {args[0], make(Op::Power, {args[1], witness})})});
  }
  if (const ExprPtr test = as_divisibility(guard)) {
    if (is_literal(test->args[0]) || spelling.has_parameter(*test->args[0])) return nullptr;
    const ExprPtr divisor = deeper(test->args[0]);
    return all_of({compared(divisor, Op::NotEqual, 0),
                   make(Op::Equal, {deeper(test->args[1]), make(Op::Multiply, {divisor, witness})})});
  }
  if (guard->op != Op::Equal) return nullptr;
  const ExprPtr found = witnessed_equation(args[0], args[1], witness);
  return found ? found : witnessed_equation(args[1], args[0], witness);
}

/// move(k) where is_power(k, 2): n - k   becomes   move(j): n - 2 ^ j. Likewise for squares, multiples and `exists`.
Spellings take_the_witness(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (std::size_t place = 0; place < spelling.guards.size(); ++place) {
    const ExprPtr condition = with_witness(spelling, spelling.guards[place]);
    if (!condition) continue;
    Spelling wider = spelling;
    wider.parameters.push_back({.name = "_", .is_signed = true});
    wider = substituted(wider, variables(spelling.scope()));
    wider.guards = conjuncts(make(Op::And, with_guard(wider, place, condition).guards));
    // The witness's own bounds must come before the terms that it enters.
    std::stable_partition(wider.guards.begin(), wider.guards.end(), [&](const ExprPtr& guard) {
      return mentions_slot(*guard, spelling.scope()) && is_plainly_defined(*guard);
    });
    for (const Equation& equation : equations(wider, spelling.scope())) {
      if (equation.form.factor->op == Op::Number) return {solved(wider, equation)};
    }
  }
  return {};
}

/// How often what a move takes from a coordinate mentions a coordinate.
std::size_t dependence_on_position(const Spelling& spelling) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < spelling.width; ++i) {
    const ExprPtr amount = minus(variable(i), spelling.outputs[i]);
    for (std::size_t slot = 0; slot < spelling.width; ++slot) count += mentions_slot(*amount, slot) ? 1 : 0;
  }
  return count;
}

}  // namespace

bool Spelling::has_parameter(const Expr& expr) const { return mentions_slots(expr, width, scope()); }

/// move(m) where m < n: m   becomes   move(k) where n - k < n: n - k
Spellings take_an_amount(const Spelling& spelling, const Box& /*box*/, Analysis& /*symbolic*/) {
  for (std::size_t i = 0; i < spelling.width && !spelling.leaves_heaps; ++i) {
    // In (b - k, a), k is an amount already.
    if (mentions_slots(*spelling.outputs[i], 0, spelling.width) && !mentions_slot(*spelling.outputs[i], i)) continue;
    for (std::size_t slot = spelling.width; slot < spelling.scope(); ++slot) {
      std::optional<Affine> form = affine_in(minus(spelling.outputs[i], variable(i)), slot);
      if (!form || !form->is_unit() || !is_plainly_defined(*form->rest)) continue;
      form->rest = make(Op::Add, {form->rest, variable(slot)});
      Spelling shifted = replaced(spelling, slot, form->root());
      if (dependence_on_position(shifted) < dependence_on_position(spelling)) return {std::move(shifted)};
    }
  }
  return {};
}

std::span<const SpellingStep> spelling_steps() {
  static constexpr std::array steps = {split_equation, solve_for_parameter, split_cases,         unroll,
                                       reduce_factors, divide_by_number,    divide_by_term,      open_extremes,
                                       split_band,     take_an_amount,      take_the_difference, take_the_witness,
                                       make_positive};
  return steps;
}

}  // namespace gameproof::evaluator
