// Case splits over the connectives, and Fourier-Motzkin elimination with rounding to integers in each case.
//
// Whatever is not understood is weakened: a quantified condition is left out, and a product of variables becomes an
// unknown of its own. So a contradiction that is found is real, though one may be missed.
#include "language/pddl/contradiction.hpp"

#include <algorithm>
#include <map>

#include "core/limits.hpp"
#include "language/pddl/linear_form.hpp"

namespace gameproof::language::pddl {
namespace {

constexpr std::size_t deepest_split = 100;
constexpr std::size_t most_factor_bits = 256;

struct GaveUp {};

/// Says that the form is not negative.
using Row = LinearForm;

struct Literal {
  const Expr* expr;
  bool holds;
};

struct Case {
  std::vector<Row> rows;
  std::vector<Literal> choices;  // Each holds in one of several ways.
};

class Refuter {
 public:
  explicit Refuter(std::size_t& steps) : steps_(steps) {}

  void assume(Literal literal, Case& known) {
    spend(1);
    const Expr& expr = *literal.expr;
    if (expr.op == Op::Truth) {
      if (is_true(expr) != literal.holds) known.rows.push_back({.constant = -1});
    } else if (expr.op == Op::Not) {
      assume({expr.args[0].get(), !literal.holds}, known);
    } else if (is_comparison(expr.op)) {
      const Op op = literal.holds ? expr.op : opposite(expr.op);
      op == Op::NotEqual ? known.choices.push_back(literal) : compare(op, *expr.args[0], *expr.args[1], known);
    } else if (expr.op == Op::And || expr.op == Op::Or || expr.op == Op::Implies) {
      if ((expr.op == Op::And) != literal.holds) return known.choices.push_back(literal);
      for (std::size_t i = 0; i < expr.args.size(); ++i) assume(part(literal, i), known);
    } else if (expr.op == Op::InSet) {
      known.choices.push_back(literal);
    }
  }

  bool refutes(Case known, std::size_t depth) {
    spend(known.rows.size() + known.choices.size());
    if (is_infeasible(known.rows)) return true;
    if (known.choices.empty() || depth == deepest_split) return false;
    const Literal choice = known.choices.back();
    known.choices.pop_back();
    for (std::size_t way = 0; way < ways(choice); ++way) {
      Case narrower = known;
      choose(choice, way, narrower);
      if (!refutes(std::move(narrower), depth + 1)) return false;
    }
    return true;
  }

 private:
  void spend(std::size_t steps) {
    steps_ -= std::min(steps, steps_);
    if (steps_ == 0) throw GaveUp();
  }

  /// One for each operand, for each side of a `!=`, or for each member. Lying outside a set is a single case.
  static std::size_t ways(Literal choice) {
    if (choice.expr->op != Op::InSet) return choice.expr->args.size();
    return choice.holds ? choice.expr->args.size() - 1 : 1;
  }

  static Literal part(Literal whole, std::size_t index) {
    const bool is_premise = whole.expr->op == Op::Implies && index == 0;
    return {whole.expr->args[index].get(), whole.holds != is_premise};
  }

  void choose(Literal choice, std::size_t way, Case& known) {
    const Exprs& args = choice.expr->args;
    if (is_comparison(choice.expr->op)) return compare(way == 0 ? Op::Less : Op::Greater, *args[0], *args[1], known);
    if (choice.expr->op != Op::InSet) return assume(part(choice, way), known);
    if (choice.holds) return compare(Op::Equal, *args[0], *args[way + 1], known);
    for (std::size_t i = 1; i < args.size(); ++i) {
      made_.push_back(make(Op::NotEqual, {args[0], args[i]}));
      assume({made_.back().get(), true}, known);
    }
  }

  void compare(Op op, const Expr& left, const Expr& right, Case& known) {
    if (op == Op::Less || op == Op::LessEqual || op == Op::Equal) {
      Row row{.constant = op == Op::Less ? -1 : 0};
      add_term(right, 1, row, known);
      add_term(left, -1, row, known);
      known.rows.push_back(std::move(row));
    }
    if (op == Op::Greater) compare(Op::Less, right, left, known);
    if (op == Op::GreaterEqual || op == Op::Equal) compare(Op::LessEqual, right, left, known);
  }

  void add_term(const Expr& term, const Integer& times, Row& row, Case& known) {
    spend(1);
    const Exprs& args = term.args;
    if (times.bit_length() + term.value.bit_length() > most_factor_bits) throw GaveUp();
    if (term.op == Op::Number) return row.add({.constant = term.value}, times);
    if (term.op == Op::Negate) return add_term(*args[0], -times, row, known);
    if (term.op == Op::Add) {
      for (const ExprPtr& arg : args) add_term(*arg, times, row, known);
    } else if (term.op == Op::Multiply && args.size() == 2 && args[0]->op == Op::Number) {
      add_term(*args[1], times * args[0]->value, row, known);
    } else {
      const Row unknown{.factors = {{unknown_for(term), 1}}};
      row.add(unknown, times);
      if (term.op == Op::Remainder && args[1]->op == Op::Number) bound_remainder(unknown, args[1]->value, known);
    }
  }

  static void bound_remainder(const Row& remainder, const Integer& modulus, Case& known) {
    if (modulus < 1) return;
    known.rows.push_back(remainder);
    known.rows.push_back({.constant = modulus - 1});
    known.rows.back().add(remainder, -1);
  }

  std::size_t unknown_for(const Expr& term) {
    if (term.op == Op::Variable) return term.index;
    spend(opaque_terms_.size());
    const auto found = std::ranges::find_if(opaque_terms_, [&](const Expr* other) { return same(*other, term); });
    const auto place = static_cast<std::size_t>(found - opaque_terms_.begin());
    if (found == opaque_terms_.end()) opaque_terms_.push_back(&term);
    return limits::variables + place;
  }

  /// Divides by the gcd of the factors. Rounding the constant down is sound for integers.
  static void tighten(Row& row) {
    Integer divisor;
    for (const auto& entry : row.factors) {
      if (entry.second.bit_length() > most_factor_bits) throw GaveUp();
      divisor = gcd(divisor, entry.second);
    }
    if (divisor <= 1) return;
    for (auto& entry : row.factors) entry.second = floor_divide(entry.second, divisor);
    row.constant = floor_divide(row.constant, divisor);
  }

  /// Takes the unknowns in ascending order, so each row waits under its first.
  bool is_infeasible(const std::vector<Row>& rows) {
    std::map<std::size_t, std::vector<Row>> waiting;
    const auto fails = [&](Row row) {
      spend(row.factors.size() + 1);
      if (row.factors.empty()) return row.constant < 0;
      tighten(row);
      const std::size_t first = row.factors.begin()->first;
      waiting[first].push_back(std::move(row));
      return false;
    };
    if (std::ranges::any_of(rows, fails)) return true;
    for (const auto& group : waiting) {
      spend(group.second.size() * group.second.size());
      for (const Row& lower : group.second) {
        for (const Row& upper : group.second) {
          const Integer& up = lower.factors.begin()->second;
          const Integer& down = upper.factors.begin()->second;
          if (up < 0 || down > 0) continue;
          Row combined;
          combined.add(lower, -down);
          combined.add(upper, up);
          if (fails(std::move(combined))) return true;
        }
      }
    }
    return false;
  }

  std::size_t& steps_;
  std::vector<const Expr*> opaque_terms_;
  Exprs made_;  // Keeps alive the conditions that a case split makes.
};

}  // namespace

bool is_contradiction(const Exprs& conditions, std::size_t& steps) {
  try {
    Refuter refuter(steps);
    Case known;
    for (const ExprPtr& condition : conditions) refuter.assume({condition.get(), true}, known);
    return refuter.refutes(std::move(known), 0);
  } catch (const GaveUp&) {
    return false;
  }
}

}  // namespace gameproof::language::pddl
