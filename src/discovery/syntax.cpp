#include "discovery/syntax.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/vectors.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_axes_with_all_forms = 5;

ExprPtr appended(const ExprPtr& sum, ExprPtr term) {
  Exprs terms = sum->op == Op::Add ? sum->args : Exprs{sum};
  terms.push_back(std::move(term));
  return make(Op::Add, std::move(terms));
}

/// The terms whose coefficients have this sign, made positive.
Exprs side(const LinearForm& form, const Exprs& variables, int sign) {
  Exprs terms;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (form[i] * sign > 0) terms.push_back(times(std::abs(form[i]), variables[i]));
  }
  return terms;
}

bool is_run(const std::vector<std::int64_t>& values) {
  return values.back() - values.front() + 1 == std::ssize(values);
}

bool repeats_every(std::int64_t step, std::int64_t modulus, const std::vector<std::int64_t>& residues) {
  return modulus % step == 0 && std::ranges::all_of(residues, [&](std::int64_t value) {
           return std::ranges::binary_search(residues, (value + step) % modulus);
         });
}

}  // namespace

LinearForm axis_form(std::size_t dimension, std::size_t axis) {
  LinearForm form(dimension, 0);
  form[axis] = 1;
  return form;
}

std::vector<LinearForm> unit_forms(std::size_t dimension, const std::vector<std::size_t>& axes) {
  const auto weight = [](const LinearForm& form) { return std::ssize(form) - std::ranges::count(form, 0); };
  const bool takes_all = axes.size() <= most_axes_with_all_forms;
  std::vector<LinearForm> forms;
  LinearForm total(dimension, 0);
  for (const std::size_t axis : axes) {
    const std::size_t earlier = forms.size();
    forms.push_back(axis_form(dimension, axis));
    total[axis] = 1;
    for (std::size_t i = 0; i < earlier; ++i) {
      if (!takes_all && weight(forms[i]) > 1) continue;
      for (const std::int32_t coefficient : {1, -1}) {
        LinearForm longer = forms[i];
        longer[axis] = coefficient;
        forms.push_back(std::move(longer));
      }
    }
  }
  if (!takes_all) forms.push_back(total);
  std::ranges::stable_sort(forms, {}, weight);
  return forms;
}

ExprPtr plus(const ExprPtr& term, std::int64_t constant) {
  if (constant == 0) return term;
  if (term->op == Op::Number) return make_number(term->value + constant);
  return constant > 0 ? appended(term, make_number(constant)) : minus(term, make_number(-constant));
}

ExprPtr minus(const ExprPtr& term, const ExprPtr& other) { return appended(term, make(Op::Negate, {other})); }

ExprPtr times(std::int64_t factor, const ExprPtr& term) {
  return factor == 1 ? term : make(Op::Multiply, {make_number(factor), term});
}

ExprPtr modulo(const ExprPtr& term, std::int64_t modulus) { return make(Op::Remainder, {term, make_number(modulus)}); }

ExprPtr divided(const ExprPtr& term, std::int64_t divisor) {
  return divisor == 1 ? term : make(Op::FloorDivide, {term, make_number(divisor)});
}

ExprPtr term_of(const LinearForm& form, const Exprs& variables) {
  Exprs terms = side(form, variables, 1);
  for (const ExprPtr& term : side(form, variables, -1)) terms.push_back(make(Op::Negate, {term}));
  return make(Op::Add, std::move(terms));
}

ExprPtr combination(const std::vector<std::pair<std::int64_t, ExprPtr>>& multiples, std::int64_t constant) {
  Exprs added;
  Exprs taken;
  for (const auto& [factor, term] : multiples) {
    if (factor > 0) added.push_back(times(factor, term));
    if (factor < 0) taken.push_back(make(Op::Negate, {times(-factor, term)}));
  }
  if (added.empty() && taken.empty()) return make_number(constant);
  if (added.empty() && constant > 0) return make(Op::Add, concatenated({make_number(constant)}, taken));
  return plus(make(Op::Add, concatenated(std::move(added), taken)), constant);
}

ExprPtr choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise) {
  if (is_true(*condition) || same(*then, *otherwise)) return then;
  if (is_false(*condition)) return otherwise;
  if (is_true(*then)) return any_of({condition, otherwise});
  if (is_false(*then)) return all_of({negation(condition), otherwise});
  if (is_true(*otherwise)) return any_of({negation(condition), then});
  if (is_false(*otherwise)) return all_of({condition, then});
  return make(Op::If, {condition, then, otherwise});
}

ExprPtr comparison(Op op, const LinearForm& form, std::int64_t constant, const Exprs& variables) {
  const Exprs right = side(form, variables, -1);
  if (!right.empty() && ((op == Op::GreaterEqual && constant == 1) || (op == Op::LessEqual && constant == -1))) {
    op = op == Op::GreaterEqual ? Op::Greater : Op::Less;
    constant = 0;
  }
  return make(op, {make(Op::Add, side(form, variables, 1)), plus(make(Op::Add, right), constant)});
}

ExprPtr among(const ExprPtr& term, const std::vector<std::int64_t>& values) {
  GAMEPROOF_REQUIRE(!values.empty() && std::ranges::is_sorted(values));
  if (values.size() == 1) return make(Op::Equal, {term, make_number(values[0])});
  if (values.size() > 2 && is_run(values)) {
    return make(Op::InRange, {term, make_number(values.front()), make_number(values.back())});
  }
  Exprs args{term};
  for (const std::int64_t value : values) args.push_back(make_number(value));
  return make(Op::InSet, std::move(args));
}

ExprPtr residue_among(const ExprPtr& term, std::int64_t modulus, std::vector<std::int64_t> residues) {
  if (residues.empty()) return make_truth(false);
  std::int64_t step = 1;
  while (!repeats_every(step, modulus, residues)) ++step;
  if (step == 1) return make_truth(true);
  std::erase_if(residues, [&](std::int64_t value) { return value >= step; });
  if (step == 2) return make(residues[0] == 0 ? Op::Even : Op::Odd, {term});

  const ExprPtr rest = modulo(term, step);
  std::vector<std::int64_t> others;
  for (std::int64_t value = 0; value < step; ++value) {
    if (!std::ranges::binary_search(residues, value)) others.push_back(value);
  }
  if (others.size() == 1) return negation(among(rest, others));
  if (residues.size() > 2 && is_run(residues)) {
    if (residues.front() == 0) return make(Op::LessEqual, {rest, make_number(residues.back())});
    if (residues.back() == step - 1) return make(Op::GreaterEqual, {rest, make_number(residues.front())});
    return among(rest, residues);
  }
  return others.size() + 1 < residues.size() ? negation(among(rest, others)) : among(rest, residues);
}

ExprPtr point_among(const Dataset& data, const Indices& points) {
  if (points.empty()) return make_truth(false);
  if (data.dimension() == 1) {
    std::vector<std::int64_t> values;
    for (const std::uint32_t i : points) values.push_back(data.point(i)[0]);
    std::ranges::sort(values);
    return among(data.variables[0], values);
  }
  if (points.size() == 1) {
    Exprs equations;
    for (std::size_t axis = 0; axis < data.dimension(); ++axis) {
      equations.push_back(among(data.variables[axis], {data.point(points[0])[axis]}));
    }
    return all_of(equations);
  }
  Exprs args{make(Op::Tuple, data.variables)};
  for (const std::uint32_t i : points) {
    Exprs member;
    for (const std::int32_t coordinate : data.point(i)) member.push_back(make_number(coordinate));
    args.push_back(make(Op::Tuple, std::move(member)));
  }
  return make(Op::InSet, std::move(args));
}

std::size_t size_of(const Expr& expr) {
  std::size_t nodes = 0;
  for_each_node(expr, [&](const Expr& node) { nodes += node.op == Op::Tuple || node.op == Op::Negate ? 0 : 1; });
  return nodes;
}

}  // namespace gameproof::discovery
