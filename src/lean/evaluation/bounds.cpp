#include "lean/evaluation/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/grouping.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

constexpr std::size_t most_rows = 300;
/// The least of several bounds is worked out each time that it is used.
constexpr std::size_t most_bounds = 3;

bool is_atom(const Expr& term) {
  if (term.op == Op::Multiply) return !is_coefficient(*term.args[0]) && !is_coefficient(*term.args[1]);
  return term.type == Type::Integer && !is_one_of(term.op, {Op::Number, Op::Negate, Op::Add});
}

/// Nothing in it needs a table or a loop, so it may be worked out before its guards.
bool is_cheap(const Expr& term) {
  return !contains(term, [](const Expr& at) { return is_game_query(at.op) || at.op == Op::Call || !at.bound.empty(); });
}

std::size_t place_among(Exprs& atoms, const ExprPtr& atom) {
  const auto found = std::ranges::find_if(atoms, [&](const ExprPtr& other) { return same(*other, *atom); });
  if (found != atoms.end()) return static_cast<std::size_t>(found - atoms.begin());
  atoms.push_back(atom);
  return atoms.size() - 1;
}

/// With a variable in the place of each atom.
ExprPtr abstracted(const ExprPtr& expr, Exprs& atoms) {
  if (is_atom(*expr)) return make_variable(place_among(atoms, expr), "atom");
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return abstracted(arg, atoms); }));
}

/// A sum that is not negative.
struct Row {
  std::map<std::size_t, Integer> factors;  // By atom; none is 0.
  Integer constant;
  std::set<std::size_t> facts;  // What it follows from.

  Integer factor(std::size_t atom) const { return factors.contains(atom) ? factors.at(atom) : Integer(); }

  Row plus(const Row& other, const Integer& times) const {
    Row sum = *this;
    for (const auto& [atom, factor] : other.factors) {
      if ((sum.factors[atom] += factor * times) == 0) sum.factors.erase(atom);
    }
    sum.constant += other.constant * times;
    sum.facts.insert(other.facts.begin(), other.facts.end());
    return sum;
  }

  void cancel() {
    Integer common = constant;
    for (const auto& [atom, factor] : factors) common = gcd(common, factor);
    if (factors.empty()) return;
    for (auto& [atom, factor] : factors) factor = floor_divide(factor, common);
    constant = floor_divide(constant, common);
  }
};

class Inequalities {
 public:
  explicit Inequalities(const Context& context) : context_(context) {
    for (std::size_t i = 0; i < context.facts().size(); ++i) add(*context.facts()[i].formula, {i});
  }

  const Exprs& atoms() const { return atoms_; }

  void add(const Expr& formula, const std::set<std::size_t>& facts) {
    const bool is_denied = formula.op == Op::Not;
    const Expr& comparison = is_denied ? *formula.args[0] : formula;
    if (!is_comparison(comparison.op) || (is_denied && comparison.op == Op::Equal)) return;
    Row gap = Row{.facts = facts}.plus(sum_of(comparison.args[1]), 1).plus(sum_of(comparison.args[0]), -1);
    if (comparison.op == Op::Equal) rows_.push_back(Row().plus(gap, -1));
    if (comparison.op == Op::Less) gap.constant -= 1;
    rows_.push_back(is_denied ? Row{.constant = -1}.plus(gap, -1) : gap);
  }

  /// A new atom that equals the term.
  std::size_t name(const ExprPtr& term) {
    const Row value = sum_of(term);
    const Row gap = Row{.factors = {{atoms_.size(), 1}}}.plus(value, -1);
    rows_.insert(rows_.end(), {gap, Row().plus(gap, -1)});
    return atoms_.size();
  }

  /// What follows for the known atoms, or for none of them.
  std::vector<Row> consequences(bool keeps_known) {
    for (std::size_t atom = atoms_.size(); atom-- > 0;) {
      if (!keeps_known || !context_.is_known(*atoms_[atom])) eliminate(atom);
    }
    prune();
    return rows_;
  }

 private:
  Row sum_of(const ExprPtr& term) {
    if (is_atom(*term)) return {.factors = {{place_among(atoms_, term), 1}}};
    if (term->op == Op::Number) return {.constant = term->value};
    const Row first = sum_of(term->args[0]);
    if (term->op == Op::Negate) return Row().plus(first, -1);
    const Row second = sum_of(term->args[1]);
    if (term->op == Op::Add) return first.plus(second, 1);
    return is_coefficient(*term->args[0]) ? Row().plus(second, first.constant) : Row().plus(first, second.constant);
  }

  void eliminate(std::size_t atom) {
    std::vector<Row> next = filtered(rows_, [&](const Row& row) { return row.factor(atom) == 0; });
    for (const Row& lower : rows_) {
      if (lower.factor(atom) <= 0) continue;
      for (const Row& upper : rows_) {
        if (upper.factor(atom) >= 0) continue;
        next.push_back(Row().plus(lower, -upper.factor(atom)).plus(upper, lower.factor(atom)));
        next.back().cancel();
      }
    }
    rows_ = std::move(next);
    prune();
  }

  /// Keeps the strongest of rows that are parallel, and puts first those that follow from the fewest facts.
  void prune() {
    const auto rests_on_fewer = [](const Row& a, const Row& b) { return a.facts.size() < b.facts.size(); };
    std::ranges::stable_sort(rows_, rests_on_fewer);
    std::vector<Row> kept;
    for (Row& row : rows_) {
      const auto parallel = std::ranges::find(kept, row.factors, &Row::factors);
      if (parallel != kept.end() && row.constant < parallel->constant) {
        *parallel = std::move(row);
      } else if (parallel == kept.end() && kept.size() < most_rows) {
        kept.push_back(std::move(row));
      }
    }
    rows_ = std::move(kept);
  }

  const Context& context_;
  Exprs atoms_;
  std::vector<Row> rows_;
};

ExprPtr term_of(const Row& row, const Exprs& atoms) {
  ExprPtr sum;
  for (const int sign : {1, -1}) {
    const auto append = [&](const ExprPtr& part) {
      const ExprPtr term = sign > 0 ? part : make(Op::Negate, {part});
      sum = sum ? make(Op::Add, {sum, term}) : term;
    };
    for (const auto& [atom, factor] : row.factors) {
      if (factor.sign() != sign) continue;
      append(abs(factor) == 1 ? atoms[atom] : make(Op::Multiply, {make_number(abs(factor)), atoms[atom]}));
    }
    if (row.constant.sign() == sign) append(make_number(abs(row.constant)));
  }
  return sum ? sum : make_number(0);
}

/// `conclude` makes the conclusion with the function that it is given, which abstracts a linear term.
template <typename Conclude>
std::string by_omega(Development& development, const Context& context, const Row& row, const Conclude& conclude) {
  Exprs atoms;
  const auto abstract = [&](const ExprPtr& expr) { return abstracted(expr, atoms); };
  std::string statement;
  std::vector<std::string> proofs;
  for (const std::size_t place : row.facts) {
    statement += development.term(abstract(context.facts()[place].formula)) + " → ";
    proofs.push_back(context.facts()[place].proof);
  }
  statement += development.term(conclude(abstract));
  const std::string signature = fmt::format("{} : {}", slot_binders(std::vector<Variable>(atoms.size())), statement);
  const std::string lemma =
      development.once("bound" + signature, [&] { return development.add_theorem("bound", signature, "by omega"); });
  return applied(lemma,
                 concatenated(mapped(atoms, [&](const ExprPtr& atom) { return development.term(atom); }), proofs));
}

ExprPtr in_order(const ExprPtr& term, const ExprPtr& bound, Side side) {
  return side == Side::Upper ? at_most(term, bound) : at_most(bound, term);
}

/// A bound that is not proved yet.
struct Quotient {
  Row row;
  ExprPtr dividend;
  Integer divisor;

  ExprPtr of(const ExprPtr& top) const {
    return divisor == 1 ? top : make(Op::FloorDivide, {top, make_number(divisor)});
  }
};

std::vector<Quotient> quotients(const Context& context, const ExprPtr& term, Side side) {
  Inequalities inequalities(context);
  const std::size_t goal = inequalities.name(term);
  std::vector<Quotient> found;
  for (const Row& row : inequalities.consequences(true)) {
    const Integer divisor = side == Side::Upper ? -row.factor(goal) : row.factor(goal);
    if (divisor <= 0) continue;
    Row rest = side == Side::Upper ? row : Row{.constant = divisor - 1}.plus(row, -1);
    rest.factors.erase(goal);
    found.push_back({row, term_of(rest, inequalities.atoms()), divisor});
  }
  const std::vector<Quotient> cheap = filtered(found, [](const Quotient& bound) { return is_cheap(*bound.dividend); });
  found = cheap.empty() ? found : cheap;
  found.erase(found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), most_bounds)), found.end());
  return found;
}

}  // namespace

std::optional<Bound> find_bound(Development& development, const Context& context, const ExprPtr& term, Side side) {
  std::optional<Bound> best;
  for (const Quotient& quotient : quotients(context, term, side)) {
    const ExprPtr bound = quotient.of(quotient.dividend);
    const Fact* stated = context.find(*in_order(term, bound, side));
    const auto conclude = [&](const auto& abstract) {
      const ExprPtr subject = abstract(term);
      return in_order(subject, quotient.of(abstract(quotient.dividend)), side);
    };
    const std::string proof =
        stated != nullptr ? stated->proof : by_omega(development, context, quotient.row, conclude);
    if (!best) {
      best = {bound, proof};
      continue;
    }
    const bool is_upper = side == Side::Upper;
    best = {make(is_upper ? Op::Min : Op::Max, {best->term, bound}),
            applied("Iff.mpr", {is_upper ? "Int.le_min" : "Int.max_le", conjunction_proof({best->proof, proof})})};
  }
  return best;
}

std::optional<std::string> prove_order(Development& development, const Context& context, const ExprPtr& formula) {
  if (const Fact* stated = context.find(*formula)) return stated->proof;
  Inequalities inequalities(context);
  inequalities.add(*denial(formula), {});
  for (const Row& row : inequalities.consequences(false)) {
    if (row.constant < 0)
      return by_omega(development, context, row, [&](const auto& abstract) { return abstract(formula); });
  }
  return std::nullopt;
}

Exprs atoms_of(const Context& context) { return Inequalities(context).atoms(); }

}  // namespace gameproof::lean::evaluation
