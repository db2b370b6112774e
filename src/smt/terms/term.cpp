// The term store, the connectives, and rewriting.
#include "smt/terms/term.hpp"

#include <algorithm>

#include "smt/terms/builtins.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

/// Code recurses over terms, so their height is limited.
constexpr std::uint32_t greatest_height = 2000;
constexpr Work work_per_node = 250;
constexpr Work work_per_argument = 25;
constexpr Work work_per_visit = 70;

void sort_uniquely(Terms& terms) {
  std::ranges::sort(terms, older);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
}

std::size_t hash_of(const Node& node) {
  std::size_t hash = std::hash<Kind>()(node.kind) * 31 + std::hash<Symbol>()(node.function.symbol);
  const auto mix = [&](std::size_t more) { hash = ((hash ^ (hash >> 29)) + more) * 0x9E3779B97F4A7C15U; };
  mix(node.function.index);
  mix(node.value.hash());
  for (const Term arg : node.args) mix(arg->id);
  for (const Integer& coefficient : node.coefficients) mix(coefficient.hash());
  return hash;
}

void summarise_arguments(Node& node) {
  for (const Term arg : node.args) {
    node.height = std::max(node.height, arg->height + 1);
    node.has_constants = node.has_constants || arg->has_constants;
    node.variables.insert(node.variables.end(), arg->variables.begin(), arg->variables.end());
  }
  sort_uniquely(node.variables);
  for (const Term variable : node.bound) std::erase(node.variables, variable);
  if (node.height > greatest_height) throw LimitReached(Limit::Size, "a formula is nested too deeply for the solver");
}

class Rewriter {
 public:
  Rewriter(const Hook& before, const Hook& after) : before_(before), after_(after) {}

  Term visit(Term term) {
    if (is_value(term)) return term;
    if (const auto found = done_.find(term); found != done_.end()) return found->second;
    term->store->budget().spend(work_per_visit);
    std::optional<Term> result = before_ ? before_(term) : std::nullopt;
    if (!result) {
      result = descend(term);
      if (after_) result = after_(*result).value_or(*result);
    }
    return done_.emplace(term, *result).first->second;
  }

 private:
  Term descend(Term term) {
    Terms args;
    args.reserve(term->args.size());
    for (const Term arg : term->args) {
      const Term next = visit(arg);
      if ((term->kind == Kind::And && is_false(next)) || (term->kind == Kind::Or && is_true(next))) return next;
      if (term->kind == Kind::Choice && args.empty() && is_value(next)) return visit(term[is_true(next) ? 1 : 2]);
      args.push_back(next);
    }
    return args == term->args ? term : rebuild(term, std::move(args));
  }

  const Hook& before_;
  const Hook& after_;
  TermMap<Term> done_;
};

bool would_capture(Term binder, const Terms& symbols, const Terms& values) {
  return std::ranges::any_of(binder->bound, [&](Term variable) {
    return is_among(variable, symbols) ||
           std::ranges::any_of(values, [&](Term value) { return mentions(value, variable); });
  });
}

Term with_fresh_variables(Term binder) {
  const Terms bound = fresh_variables(binder->bound);
  const Terms args = substitute(binder->args, binder->bound, bound);
  return binder->store->intern({.kind = binder->kind, .is_truth = binder->is_truth, .args = args, .bound = bound});
}

void collect(Term term, const std::function<bool(Term)>& test, TermSet& seen, Terms& found) {
  if (is_value(term) || !seen.insert(term).second) return;
  term->store->budget().spend(work_per_visit);
  for (const Term arg : term->args) collect(arg, test, seen, found);
  if (test(term)) found.push_back(term);
}

}  // namespace

TermStore::TermStore(Budget& budget)
    : budget_(&budget),
      true_(intern({.kind = Kind::Truth, .is_truth = true, .value = 1})),
      false_(intern({.kind = Kind::Truth, .is_truth = true, .value = 0})) {}

bool TermStore::NodeEqual::operator()(const Node* a, const Node* b) const {
  return a->kind == b->kind && a->function == b->function && a->value == b->value && a->args == b->args &&
         a->coefficients == b->coefficients && a->bound == b->bound;
}

Term TermStore::intern(Node node) {
  budget_->spend(work_per_node / 2 + work_per_argument * node.args.size() + node.value.bit_length() / 4);
  node.hash = hash_of(node);
  if (const auto found = index_.find(&node); found != index_.end()) return Term(*found);
  budget_->spend(work_per_node);
  budget_->require_memory(nodes_.size() * 2 * sizeof(Node), "the solver's formula");
  node.store = this;
  node.id = static_cast<std::uint32_t>(nodes_.size());
  summarise_arguments(node);
  Node& kept = nodes_.emplace_back(std::move(node));
  if (kept.kind == Kind::Variable) kept.variables = {Term(&kept)};
  index_.insert(&kept);
  return Term(&kept);
}

Term TermStore::number(Integer value) { return intern({.value = std::move(value)}); }

Terms TermStore::numbers(const Values& values) {
  return mapped(values, [&](const Integer& value) { return number(value); });
}

Term TermStore::constant(std::string name, bool is_truth) {
  return intern({.kind = Kind::Constant,
                 .is_truth = is_truth,
                 .value = nodes_.size(),
                 .name = std::move(name),
                 .has_constants = true});
}

Term TermStore::variable(std::string name) {
  return intern({.kind = Kind::Variable, .value = nodes_.size(), .name = std::move(name)});
}

Terms fresh_constants(const Terms& namesakes) {
  return mapped(namesakes, [](Term symbol) { return symbol->store->constant(symbol->name); });
}

Terms fresh_variables(const Terms& namesakes) {
  return mapped(namesakes, [](Term symbol) { return symbol->store->variable(symbol->name); });
}

Term TermStore::connect(Kind kind, const Terms& parts) {
  const Term neutral = truth(kind == Kind::And);
  const Term absorbing = truth(kind != Kind::And);
  Terms flat;
  for (const Term part : parts) {
    if (part == absorbing) return absorbing;
    if (part->kind == kind) {
      flat.insert(flat.end(), part->args.begin(), part->args.end());
    } else if (part != neutral) {
      flat.push_back(part);
    }
  }
  sort_uniquely(flat);
  for (const Term part : flat) {
    if (part->kind == Kind::Not && std::ranges::binary_search(flat, part[0], older)) return absorbing;
  }
  if (!drop_redundant_comparisons(flat, kind == Kind::And)) return absorbing;
  if (flat.size() <= 1) return flat.empty() ? neutral : flat[0];
  return intern({.kind = kind, .is_truth = true, .args = std::move(flat)});
}

Term TermStore::equal(const Terms& left, const Terms& right) {
  Terms equations;
  for (std::size_t i = 0; i < left.size(); ++i) equations.push_back(eq(left[i], right[i]));
  return all(equations);
}

bool are_values(const Terms& terms) { return std::ranges::all_of(terms, is_value); }
bool mentions(Term term, Term variable) { return std::ranges::binary_search(term->variables, variable, older); }
bool mentions_only(Term term, const Terms& variables) {
  return std::ranges::all_of(term->variables, [&](Term own) { return is_among(own, variables); });
}

Term operator!(Term a) {
  if (is_value(a)) return a->store->truth(is_false(a));
  return a->kind == Kind::Not ? a[0] : a->store->intern({.kind = Kind::Not, .is_truth = true, .args = {a}});
}

Term operator&&(Term a, Term b) { return a->store->all({a, b}); }
Term operator||(Term a, Term b) { return a->store->any({a, b}); }
Term implies(Term a, Term b) { return !a || b; }

Term iff(Term a, Term b) {
  if (is_value(a)) return is_true(a) ? b : !b;
  if (is_value(b)) return is_true(b) ? a : !a;
  if (a->kind == Kind::Not) return !iff(a[0], b);
  if (b->kind == Kind::Not) return !iff(a, b[0]);
  if (a == b) return a->store->truth(true);
  return a->store->intern({.kind = Kind::Iff, .is_truth = true, .args = older(a, b) ? Terms{a, b} : Terms{b, a}});
}

Term eq(Term a, Term b) { return a->is_truth ? iff(a, b) : is_zero(a - b); }

Term choose(Term condition, Term then, Term otherwise) {
  if (is_value(condition)) return is_true(condition) ? then : otherwise;
  if (then == otherwise) return then;
  if (then->is_truth) return (condition && then) || (!condition && otherwise);
  if (condition->kind == Kind::Not) return choose(condition[0], otherwise, then);
  return condition->store->intern({.kind = Kind::Choice, .args = {condition, then, otherwise}});
}

Term rebuild(Term term, Terms args) {
  TermStore& store = *term->store;
  switch (term->kind) {
    case Kind::Apply: return call(store, term->function, std::move(args), term->is_truth);
    case Kind::Sum: {
      Linear form = {.constant = term->value};
      for (std::size_t i = 0; i < args.size(); ++i) form.parts.emplace_back(args[i], term->coefficients[i]);
      return from_linear(store, std::move(form));
    }
    case Kind::Product: {
      Term product = args[0];
      for (std::size_t i = 1; i < args.size(); ++i) product = product * args[i];
      return product;
    }
    case Kind::Divide: return divide(args[0], term->value);
    case Kind::Modulo: return modulo(args[0], term->value);
    case Kind::Choice: return choose(args[0], args[1], args[2]);
    case Kind::Zero: return is_zero(args[0]);
    case Kind::AtMostZero: return at_most_zero(args[0]);
    case Kind::Not: return !args[0];
    case Kind::And: return store.all(args);
    case Kind::Or: return store.any(args);
    case Kind::Iff: return iff(args[0], args[1]);
    case Kind::Exists: return exists(term->bound, args[0]);
    case Kind::Total: return total(term->bound, args[0], args[1]);
    case Kind::Number:
    case Kind::Truth:
    case Kind::Constant:
    case Kind::Variable: break;
  }
  return term;
}

Term rewrite(Term term, const Hook& before, const Hook& after) { return Rewriter(before, after).visit(term); }

Terms substitute(const Terms& terms, const Terms& symbols, const Terms& values) {
  const Hook before = [&](Term term) -> std::optional<Term> {
    const bool is_touched = std::ranges::any_of(
        symbols, [&](Term symbol) { return is_constant(symbol) ? term->has_constants : mentions(term, symbol); });
    if (!is_touched) return term;
    if (term->args.empty()) {
      const auto found = std::ranges::find(symbols, term);
      return found == symbols.end() ? term : values[found - symbols.begin()];
    }
    if (would_capture(term, symbols, values)) return substitute(with_fresh_variables(term), symbols, values);
    return std::nullopt;
  };
  const Hook after;
  Rewriter rewriter(before, after);
  return mapped(terms, [&](Term term) { return rewriter.visit(term); });
}

Term substitute(Term term, const Terms& symbols, const Terms& values) {
  return substitute(Terms{term}, symbols, values)[0];
}

Term replace(Term term, Term part, Term value) {
  return rewrite(term, [&](Term at) -> std::optional<Term> {
    if (at == part) return value;
    return at->height <= part->height ? std::optional(at) : std::nullopt;
  });
}

Terms subterms(Term term, const std::function<bool(Term)>& test) {
  TermSet seen;
  Terms found;
  collect(term, test, seen, found);
  return found;
}

}  // namespace gameproof::smt
