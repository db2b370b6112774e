// Well-definedness conditions: a walk over an expression that keeps the guards on the way to each part.
#include "smt/theory/sites.hpp"

#include <algorithm>
#include <span>

#include "core/limited.hpp"
#include "smt/terms/intervals.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/theory/meaning.hpp"

namespace gameproof::smt {
namespace {

/// A domain as the least value of some arguments, and in words.
struct Demand {
  std::span<const ExprPtr> args;
  int least = 0;
  const char* words = "";
};

Demand demand_of(const Expr& expr) {
  const std::span args(expr.args);
  switch (meaning_of(expr.op).domain) {
    case Domain::Naturals: return {args, 0, "its arguments must not be negative"};
    case Domain::Positives: return {args, 1, "its argument must be at least 1"};
    case Domain::PositiveDivisor: return {args.last(1), 1, "the divisor must be positive"};
    case Domain::NaturalExponent: return {args.last(1), 0, "the exponent must not be negative"};
    case Domain::FiniteRange: return {.words = "its range must be finite"};
    case Domain::GamePositions:
      if (expr.op == Op::Remoteness) return {.words = "it needs a position of the game that is no draw"};
      return {.words = "it needs a position of the game"};
    case Domain::OfTheDef: return {.words = "the def has no value there"};
    case Domain::Everywhere: break;
  }
  return {};
}

bool may_be_site(const Expr& expr) {
  const Demand demand = demand_of(expr);
  if (demand.args.empty()) return meaning_of(expr.op).domain != Domain::Everywhere;
  const auto plainly_meets = [&](const ExprPtr& arg) { return arg->op == Op::Number && arg->value >= demand.least; };
  return !std::ranges::all_of(demand.args, plainly_meets);
}

bool has_sites(const ExprPtr& expr) { return contains(*expr, may_be_site); }

/// That some variable exceeds a bound made of the condition's other terms. Only finitely many values do not.
Term is_far(const Terms& variables, Term condition) {
  const auto is_outer = [&](Term x) { return mentions(condition, x) && !is_among(x, variables); };
  Integer largest = 1;
  Terms sizes = {condition->store->number(1)};
  for (const Term term : subterms(condition, [](Term at) { return !at->is_truth; })) {
    const bool is_symbol = is_constant(term) || term->kind == Kind::Variable;
    if (!is_symbol) largest = std::max({largest, abs(term->value), magnitude(term->coefficients)});
    for (const Term arg : term->args) {
      if (is_number(arg)) largest = std::max(largest, abs(arg->value));
    }
    if (term->kind != Kind::Sum && std::ranges::all_of(term->variables, is_outer)) sizes.push_back(absolute(term));
  }
  const Term limit = condition->store->sum(sizes) * largest;
  return condition->store->any(mapped(variables, [&](Term x) { return lt(limit, x) || lt(x, -limit); }));
}

class SiteCollector {
 public:
  SiteCollector(Theory& theory, Terms scope, Term guard, std::vector<Site>& sites)
      : theory_(theory), store_(theory.store()), scope_(std::move(scope)), guards_{guard}, sites_(sites) {}

  void walk(const Expr& expr) {
    theory_.budget().spend(20);
    if (is_quantifier(expr.op)) return walk_quantifier(expr);
    switch (operator_of(expr.op).guard) {
      case Guard::IfTrue: return walk_chain(expr.args, true);
      case Guard::IfFalse: return walk_chain(expr.args, false);
      case Guard::Condition: return walk_branches(expr);
      case Guard::None: break;
    }
    for (const ExprPtr& arg : expr.args) walk(*arg);
    if (may_be_site(expr)) visit(expr);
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
    if (parts.size() == 1) return walk(*parts[0]);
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
    walk_under(!condition, *expr.args[2]);
  }

  void walk_quantifier(const Expr& expr) {
    const Terms bound = theory_.variables(expr.bound);
    Terms visible = scope_;
    visible.resize(expr.index);
    const Override inner_scope(scope_, concatenated(visible, bound));
    const Override inner_variables(variables_, concatenated(variables_, bound));
    const Term ranges = theory_.in_range(expr.bound, bound);
    const Term where = ranges && value(*expr.args[0]);
    if (may_be_site(expr) && !is_finite(bound, where)) {
      // The range is finite if no far value meets the `where`. If one does, it may still be finite. The unknown truth
      // value keeps that case open both ways: it is not proved defined, and no playout can call it undefined.
      const Term is_near = !where || !is_far(bound, where);
      add(expr, is_near || store_.constant("is_finite", true), {});
    }
    walk_under(ranges, *expr.args[0]);
    walk_under(where, *expr.args[1]);
  }

  void visit(const Expr& expr) {
    if (expr.op == Op::Call) {
      const Terms args = theory_.translate(expr.args, scope_);
      add(expr, theory_.is_defined(expr.index, args), args);
      return;
    }
    Terms conditions;
    const Demand demand = demand_of(expr);
    for (const ExprPtr& arg : demand.args) conditions.push_back(ge(value(*arg), demand.least));
    if (is_game_query(expr.op)) {
      for (const Terms& part : theory_.translate_target(expr.index, *expr.args[0], scope_)) {
        conditions.push_back(theory_.admits(theory_.module().games[expr.index], part));
        if (expr.op == Op::Remoteness) conditions.push_back(!theory_.draws(expr.index, {part}));
      }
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
  SiteCollector(theory, scope, guard, sites).walk(expr);
}

std::vector<Site> sites_of(Theory& theory, const Head& head, const ExprPtr& body, const Terms& values) {
  std::vector<Site> sites;
  add_sites(theory, *head.where, values, theory.in_range(head.variables, values), sites);
  if (body) add_sites(theory, *body, values, theory.admits(head, values), sites);
  return sites;
}

Term is_undefined(TermStore& store, const std::vector<Site>& sites) {
  const auto fails = [](const Site& site) { return exists(site.variables, site.is_reached && !site.is_defined); };
  return store.any(mapped(sites, fails));
}

std::string requirement(const Expr& expr) { return demand_of(expr).words; }

}  // namespace gameproof::smt
