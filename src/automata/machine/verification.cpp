#include "automata/machine/verification.hpp"

#include <algorithm>
#include <numeric>

namespace gameproof::automata {
namespace {

void require(bool holds, const std::string& fault, Numeration numeration) {
  if (!holds) throw InternalFault("in " + describe(numeration) + ", " + fault);
}

/// At the first column where they differ, track 0 has the smaller digit.
Dfa word_order(Algebra& algebra) {
  enum Order : Key { Same, Less, Greater };
  const auto step = [](Key order, const Digits& column) -> Key {
    if (order != Same || column[0] == column[1]) return order;
    return column[0] < column[1] ? Less : Greater;
  };
  const auto output = [](Key order) { return order == Less ? yes : no; };
  return explore(ColumnMachine{2, algebra.numeration(), step, output}, algebra);
}

std::int64_t at(const PairForm& form, const PairForm& point) {
  return std::inner_product(form.begin(), form.end(), point.begin(), std::int64_t{0});
}

/// A point where both forms are 0.
PairForm cross(const PairForm& a, const PairForm& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

}  // namespace

void verify_adder(const Dfa& adder, Algebra& algebra) {
  // Each successor stands next to its number, which keeps the diagrams narrow.
  enum Name : Track { X, Y, NextY, Z, NextZ };
  const Dfa order = word_order(algebra);
  const auto less = [&](Track left, Track right) { return algebra.place(order, {left, right}); };
  const auto sum = [&](Track addend, Track result) { return algebra.place(adder, {X, addend, result}); };
  const auto rule_out = [&](Dfas sets, const char* fault) {
    require(algebra.is_empty(algebra.all(std::move(sets))), std::string("the adder ") + fault, algebra.numeration());
  };
  const Dfa successor = algebra.minus(less(0, 2), algebra.exists(1, algebra.both(less(0, 1), less(1, 2))));
  const auto follows = [&](Track number, Track next) { return algebra.place(successor, {number, 0, next}); };
  const Dfa y_is_zero = algebra.negation(algebra.exists(X, less(X, Y)));

  rule_out({algebra.negation(algebra.exists(Z, sum(Y, Z)))}, "lacks a sum");
  rule_out({sum(Y, Z), sum(Y, NextZ), less(Z, NextZ)}, "gives two sums");
  rule_out({y_is_zero, algebra.negation(sum(Y, X))}, "breaks x + 0 = x");
  rule_out({sum(Y, Z), follows(Y, NextY), follows(Z, NextZ), algebra.negation(sum(NextY, NextZ))},
           "breaks x + (y + 1) = (x + y) + 1");
}

/// The escape is a cone with three edges, and the worst step is linear, so it is enough to try a point on each edge.
void verify_escape(const Escape& escape, Numeration numeration) {
  const std::string fault = "a sum that is given up may come back";
  for (std::size_t i = 0; i < escape.size(); ++i) {
    PairForm edge = cross(escape[(i + 1) % 3], escape[(i + 2) % 3]);
    if (at(escape[i], edge) < 0) edge = {-edge[0], -edge[1], -edge[2]};
    const auto [x, y, pull] = edge;
    const PairForm worst = {numeration.p * x + numeration.q * y - (numeration.base - 1) * pull, x, pull};
    const bool is_a_cone = at(escape[i], edge) > 0;
    const bool larger_digits_help = escape[i][0] >= 0;
    const bool stays = std::ranges::all_of(escape, [&](const PairForm& form) { return at(form, worst) >= 0; });
    require(is_a_cone && larger_digits_help && stays && worst[0] + worst[1] >= x + y, fault, numeration);
  }
}

}  // namespace gameproof::automata
