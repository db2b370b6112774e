// Walking an expression under its guards.
#include "smt/theory/sites.hpp"

#include <algorithm>
#include <span>

#include "smt/terms/intervals.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

/// Arguments `first` to `last` must be at least `least`.
struct Demand {
  std::size_t first = 0;
  std::size_t last = 0;
  int least = 0;
};

std::optional<Demand> demand_of(const Expr& expr) {
  switch (expr.op) {
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return Demand{1, 1, 1};
    case Op::Power: return Demand{1, 1, 0};
    case Op::Ctz:
    case Op::LeastFib: return Demand{0, 0, 1};
    case Op::Xor:
    case Op::BitAnd:
    case Op::BitOr: return Demand{0, expr.args.size() - 1, 0};
    case Op::Digit: return Demand{0, 1, 0};
    case Op::Isqrt:
    case Op::Popcount:
    case Op::BitLength:
    case Op::DigitSum:
    case Op::DigitCount:
    case Op::FloorPhi:
    case Op::Fib: return Demand{0, 0, 0};
    default: return std::nullopt;
  }
}

bool needs_position(Op op) { return op == Op::Win || op == Op::Lose || op == Op::Grundy; }

bool may_be_site(const Expr& expr) {
  if (const std::optional<Demand> demand = demand_of(expr)) {
    const Expr& arg = *expr.args[demand->first];
    return demand->first != demand->last || arg.op != Op::Number || arg.value < demand->least;
  }
  return expr.op == Op::Call || expr.op == Op::Count || expr.op == Op::Sum || needs_position(expr.op);
}

bool has_sites(const ExprPtr& expr) { return contains(*expr, may_be_site); }

/// That some variable exceeds a bound made of the condition's other terms. Only finitely many values do not.
Term is_far(const Terms& variables, Term condition) {
  const auto is_outer = [&](Term x) { return mentions(condition, x) && std::ranges::count(variables, x) == 0; };
  Integer largest = 1;
  Terms sizes = {condition->store->number(1)};
  for (const Term term : subterms(condition, [](Term at) { return !at->is_truth; })) {
    const bool is_symbol = term->kind == Kind::Constant || term->kind == Kind::Variable;
    if (!is_symbol) largest = std::max({largest, abs(term->value), magnitude(term->coefficients)});
    for (const Term arg : term->args) {
      if (is_number(arg)) largest = std::max(largest, abs(arg->value));
    }
    if (term->kind != Kind::Sum && std::ranges::all_of(term->variables, is_outer)) sizes.push_back(absolute(term));
  }
  const Term limit = condition->store->sum(sizes) * largest;
  Terms ways;
  for (const Term variable : variables) ways.push_back(lt(limit, variable) || lt(variable, -limit));
  return condition->store->any(ways);
}

class Walker {
 public:
  Walker(Theory& theory, Terms scope, Term guard, std::vector<Site>& sites)
      : theory_(theory), store_(theory.store()), scope_(std::move(scope)), guards_{guard}, sites_(sites) {}

  void walk(const Expr& expr) {
    theory_.budget().spend(20);
    if (is_quantifier(expr.op)) {
      walk_quantifier(expr);
    } else if (expr.op == Op::And || expr.op == Op::Or) {
      walk_chain(expr.args, expr.op == Op::And);
    } else if (expr.op == Op::Implies || expr.op == Op::If) {
      walk_branches(expr);
    } else {
      for (const ExprPtr& arg : expr.args) walk(*arg);
      if (may_be_site(expr)) visit(expr);
    }
  }

 private:
  Term value(const Expr& expr) { return theory_.translate(expr, scope_); }

  void walk_under(Term guard, const Expr& expr) {
    guards_.push_back(guard);
    if (!is_false(guard)) walk(expr);
    guards_.pop_back();
  }

  /// By halves, so that a long chain gives each site few guards.
  void walk_chain(std::span<const ExprPtr> parts, bool is_conjunction) {
    if (parts.size() == 1) {
      walk(*parts[0]);
      return;
    }
    if (std::ranges::none_of(parts, has_sites)) return;
    const std::span<const ExprPtr> left = parts.first(parts.size() / 2);
    walk_chain(left, is_conjunction);
    const Terms values = theory_.translate(Exprs(left.begin(), left.end()), scope_);
    guards_.push_back(is_conjunction ? store_.all(values) : !store_.any(values));
    if (!is_false(guards_.back())) walk_chain(parts.subspan(left.size()), is_conjunction);
    guards_.pop_back();
  }

  void walk_branches(const Expr& expr) {
    if (std::ranges::none_of(expr.args, has_sites)) return;
    walk(*expr.args[0]);
    const Term condition = value(*expr.args[0]);
    walk_under(condition, *expr.args[1]);
    if (expr.op == Op::If) walk_under(!condition, *expr.args[2]);
  }

  void walk_quantifier(const Expr& expr) {
    const Terms bound = theory_.variables(expr.bound);
    const Terms outer = scope_;
    scope_.resize(expr.index);
    scope_.insert(scope_.end(), bound.begin(), bound.end());
    const Term ranges = theory_.in_range(expr.bound, bound);
    const Term where = ranges && value(*expr.args[0]);
    variables_.insert(variables_.end(), bound.begin(), bound.end());
    if (may_be_site(expr) && !is_finite(bound, where)) {
      // A far value leaves it open whether the range ends, so it stands beside an unknown that nothing can evaluate.
      const Term is_near = !where || !is_far(bound, where);
      add(expr, is_near || store_.constant("is_finite", true), {});
    }
    walk_under(ranges, *expr.args[0]);
    walk_under(where, *expr.args[1]);
    variables_.resize(variables_.size() - bound.size());
    scope_ = outer;
  }

  void visit(const Expr& expr) {
    if (expr.op == Op::Call) {
      const Terms args = theory_.translate(expr.args, scope_);
      add(expr, theory_.is_defined(expr.index, args), args);
      return;
    }
    Terms conditions;
    if (const std::optional<Demand> demand = demand_of(expr)) {
      for (std::size_t i = demand->first; i <= demand->last; ++i) {
        conditions.push_back(ge(value(*expr.args[i]), demand->least));
      }
    } else if (const Terms args = theory_.translate(expr.args[0]->args, scope_); expr.args[0]->op == Op::Tuple) {
      conditions.push_back(theory_.admits(theory_.module().games[expr.index], args));
    } else {
      for (const Term heap : args) conditions.push_back(theory_.admits(theory_.module().games[expr.index], {heap}));
    }
    add(expr, store_.all(conditions), {});
  }

  void add(const Expr& expr, Term is_defined, Terms args) {
    if (is_true(is_defined) && expr.op != Op::Call) return;
    const Term is_reached = store_.all(guards_);
    Terms open = conjuncts(is_defined);
    const Terms known = conjuncts(is_reached);
    std::erase_if(open, [&](Term condition) { return std::ranges::binary_search(known, condition, older); });
    sites_.push_back({&expr, variables_, is_reached, store_.all(open), std::move(args)});
  }

  Theory& theory_;
  TermStore& store_;
  Terms scope_;
  Terms guards_;
  Terms variables_;
  std::vector<Site>& sites_;
};

}  // namespace

void add_sites(Theory& theory, const Expr& expr, const Terms& scope, Term guard, std::vector<Site>& sites) {
  Walker(theory, scope, guard, sites).walk(expr);
}

std::vector<Site> sites_of(Theory& theory, const Head& head, const ExprPtr& body, const Terms& values) {
  std::vector<Site> sites;
  add_sites(theory, *head.where, values, theory.in_range(head.variables, values), sites);
  if (body) add_sites(theory, *body, values, theory.admits(head, values), sites);
  return sites;
}

Term is_undefined(TermStore& store, const std::vector<Site>& sites) {
  Terms failures;
  for (const Site& site : sites) failures.push_back(exists(site.variables, site.is_reached && !site.is_defined));
  return store.any(failures);
}

std::string requirement(const Expr& expr) {
  if (needs_position(expr.op)) return "it needs a position of the game";
  if (expr.op == Op::Call) return "the def has no value there";
  if (expr.op == Op::Count || expr.op == Op::Sum) return "its range must be finite";
  if (expr.op == Op::Power) return "the exponent must not be negative";
  if (expr.op == Op::Ctz || expr.op == Op::LeastFib) return "its argument must be at least 1";
  const bool divides = expr.op == Op::Remainder || expr.op == Op::FloorDivide || expr.op == Op::CeilDivide;
  return divides ? "the divisor must be positive" : "its arguments must not be negative";
}

}  // namespace gameproof::smt
