// Solving for a variable, with each branch of a choice taken in turn and rounding ignored.
#include "smt/instantiation/roots.hpp"

#include "smt/terms/builtins.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_lines = 16;
constexpr std::size_t most_anchors = 3;
constexpr int deepest = 8;

/// (slope * x + rest) / scale.
struct Line {
  Term slope;
  Term rest;
  Integer scale = 1;
};

std::vector<Line> lines_of(Term term, Term x, int depth);

std::vector<Line> lines_of_sum(Term sum, Term x, int depth) {
  std::vector<Line> lines = {{x->store->number(0), x->store->number(sum->value)}};
  for (std::size_t i = 0; i < sum->args.size(); ++i) {
    std::vector<Line> extended;
    for (const Line& b : lines_of(sum[i], x, depth)) {
      for (const Line& a : lines) {
        if (extended.size() == most_lines) break;
        const Integer common = gcd(a.scale, b.scale);
        const Integer p = floor_divide(b.scale, common);
        const Integer q = floor_divide(a.scale, common) * sum->coefficients[i];
        extended.push_back({a.slope * p + b.slope * q, a.rest * p + b.rest * q, a.scale * p});
      }
    }
    lines = std::move(extended);
  }
  return lines;
}

std::vector<Line> lines_of(Term term, Term x, int depth) {
  const Term zero = x->store->number(0);
  if (!mentions(term, x)) return {{zero, term}};
  if (term == x) return {{zero + 1, zero}};
  if (depth-- == 0) return {};
  if (term->kind == Kind::Sum) return lines_of_sum(term, x, depth);
  if (term->kind == Kind::Modulo) return {{zero, zero}};
  std::vector<Line> lines;
  if (term->kind == Kind::Product) {
    const Term slope = substitute(term, {x}, {zero + 1});
    if (slope * x == term) lines.push_back({slope, zero});
  } else if (term->kind == Kind::Divide) {
    lines = lines_of(term[0], x, depth);
    for (Line& line : lines) line.scale *= term->value;
  } else if (term->kind == Kind::Choice) {
    lines = lines_of(term[1], x, depth);
    for (const Line& line : lines_of(term[2], x, depth)) lines.push_back(line);
  }
  return lines;
}

/// The values of x that make `remainder` equal `wanted` by moving its dividend less than one period.
void add_nearest_residues(Term remainder, Term wanted, Term x, Terms& roots) {
  const Term modulus = remainder[1];
  const Term unmoved = substitute(remainder[0], {x}, {x->store->number(0)});
  const Term moved = builtin(Symbol::Remainder, {unmoved, modulus}) + remainder[0] - unmoved;
  for (const int periods : {0, 1, -1}) add_roots(moved + modulus * periods - wanted, x, roots);
}

/// If the variable stands under a quotient or remainder by something that is not a number, undoes that.
void add_division_roots(Term term, Term x, Terms& roots) {
  for (const auto& [atom, factor] : linear(term).parts) {
    const bool is_division = is_call(atom, Symbol::Quotient) || is_call(atom, Symbol::Remainder);
    if (abs(factor) != 1 || !is_division || !mentions(atom[0], x) || mentions(atom[1], x)) continue;
    const Term wanted = atom - term * factor;
    if (mentions(wanted, x)) continue;
    if (is_call(atom, Symbol::Remainder)) {
      add_nearest_residues(atom, wanted, x, roots);
    } else {
      add_roots(atom[0] - wanted * atom[1], x, roots);
    }
  }
}

/// If the variable stands under one xor or one square, undoes that.
void add_inverse_roots(Term term, Term x, Terms& roots) {
  for (const auto& [atom, factor] : linear(term).parts) {
    const bool is_square = atom->kind == Kind::Product && atom->args == Terms{x, x};
    if (abs(factor) != 1 || (!is_square && !is_call(atom, Symbol::Xor))) continue;
    const Term wanted = atom - term * factor;
    if (mentions(wanted, x)) continue;
    if (is_square) {
      roots.push_back(builtin(Symbol::Isqrt, {wanted}));
    } else if (mentions(atom[0], x) != mentions(atom[1], x)) {
      const std::size_t open = mentions(atom[0], x) ? 0 : 1;
      add_roots(atom[open] - builtin(Symbol::Xor, {wanted, atom[1 - open]}), x, roots);
    }
  }
}

}  // namespace

void add_roots(Term term, Term variable, Terms& roots) {
  add_inverse_roots(term, variable, roots);
  add_division_roots(term, variable, roots);
  for (const Line& line : lines_of(term, variable, deepest)) {
    const Linear slope = linear(line.slope);
    const int sign = slope.parts.empty() ? slope.constant.sign() : slope.parts[0].second.sign();
    if (sign != 0) roots.push_back(builtin(Symbol::Quotient, {line.rest * -sign, line.slope * sign}));
  }
}

void add_residues(Term comparison, Term variable, const Terms& comparisons, Terms& roots) {
  for (const auto& [atom, factor] : linear(comparison[0]).parts) {
    if (abs(factor) != 1 || (atom->kind != Kind::Modulo && !is_call(atom, Symbol::Remainder))) continue;
    const Term modulus = atom->kind == Kind::Modulo ? atom->store->number(atom->value) : atom[1];
    const Term wanted = atom - comparison[0] * factor;
    if (mentions(modulus, variable) || mentions(wanted, variable)) continue;
    Terms solutions;
    add_roots(atom[0] - wanted, variable, solutions);
    if (solutions.empty()) continue;
    roots.push_back(builtin(Symbol::Remainder, {solutions[0], modulus}));
    Terms anchors;
    for (const Term other : comparisons) {
      if (other->kind == Kind::AtMostZero && anchors.size() < most_anchors) add_roots(other[0], variable, anchors);
    }
    for (const Term anchor : anchors) {
      roots.push_back(anchor + 1 + builtin(Symbol::Remainder, {solutions[0] - anchor - 1, modulus}));
      roots.push_back(anchor - builtin(Symbol::Remainder, {anchor - solutions[0], modulus}));
    }
  }
}

}  // namespace gameproof::smt
