// A `count` or `sum` whose free variables are constant, or take a few values, is worked out as a number for each.
//
// Each is compiled in a scope of its own, where a long bound is held on a track. So its automaton does not grow with
// the bound, whose digits are met only when the paths are summed.
#include <fmt/core.h>

#include <algorithm>

#include "automata/logic/summand.hpp"
#include "automata/machine/numbering.hpp"
#include "core/totals.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_cases = 600;
constexpr std::size_t most_nested_tracks = 16;

/// The values of each slot that the quantifier mentions, and 0 for the others. Empty unless they are few.
std::optional<std::vector<Table>> free_values(const Expr& quantifier, const Environment& environment, Scope& scope) {
  std::vector<Table> tables;
  std::size_t cases = 1;
  for (std::size_t slot = 0; slot < quantifier.index; ++slot) {
    std::optional<Table> table;
    try {
      table = scope.bounded_table(mentions_slot(quantifier, slot) ? environment.at(slot) : Linear{});
    } catch (const Unsupported&) {
      return std::nullopt;  // As for an exponent without a bound.
    }
    if (!table || (cases *= table->dfa->distinct_outputs().size()) > most_cases) return std::nullopt;
    tables.push_back(std::move(*table));
  }
  return tables;
}

/// A box of a few hundred tuples.
int radius_for(const Signature& variables) {
  if (variables.has_exponent()) return 5;
  return variables.width() == 1 ? 200 : variables.width() == 2 ? 15 : variables.width() == 3 ? 5 : 2;
}

Dfa within_radius(const Environment& variables, const Integer& radius, Scope& scope) {
  Dfas bounds;
  for (const Linear& variable : variables) {
    bounds.push_back(scope.at_most(variable, number(radius)));
    bounds.push_back(scope.at_most(number(-radius), variable));
  }
  return scope.algebra().all(std::move(bounds));
}

/// What a total adds up. A sum of counts or sums runs over the variables of both, if the outer ones take many values.
class Tuples {
 public:
  /// `variables` are those of the total, and `environment` holds them.
  Tuples(const Expr& total, const Signature& variables, const Environment& environment, const Module& module,
         Compiler& compiler)
      : name_(operator_of(total.op).name), module_(module), compiler_(compiler), width_(variables.width()) {
    read(total, variables, environment);
  }

  Dfa members() const { return algebra_.where(set_, yes); }
  /// The values of the outermost variables at which something is undefined.
  Dfa gaps() const {
    const Tracks inner(tracks_.begin() + static_cast<int>(width_), tracks_.end());
    return algebra_.exists(inner, {algebra_.where(set_, undefined)});
  }

  /// Throws Unsupported if they are infinitely many.
  Integer finite_size() const {
    const auto found = size_of({.dfa = members(), .free = tracks_, .fixed = scope_.held_constants()}, algebra_);
    if (!found) throw Unsupported(fmt::format("a `{}` ranges over infinitely many values, so it has no value", name_));
    return *found;
  }
  /// Requires finitely many members, and no gaps.
  Integer total_on(const Dfa& part) const { return sum_of(each_, algebra_.both(members(), part), tracks_, scope_); }

 private:
  void read(const Expr& total, const Signature& variables, const Environment& environment) {
    tracks_ = concatenated(std::move(tracks_), variables.tracks());
    set_ = algebra_.both(set_, variables.domain());
    keep_where(*total.args[0], environment);
    if (total.op == Op::Count) return keep_where(*total.args[1], environment);
    read_term(*total.args[1], environment);
  }

  void keep_where(const Expr& condition, const Environment& environment) {
    if (!set_->can_give(yes)) return;
    const Scope::Guard guard(scope_, set_);
    set_ = algebra_.both(set_, compiler_.truth(condition, environment));
  }

  void require(const Dfa& defined) {
    set_ = algebra_.both(set_, algebra_.within(defined, algebra_.truth(true), undefined));
  }

  void read_term(const Expr& term, const Environment& environment) {
    if (!set_->can_give(yes)) return;
    const Scope::Guard guard(scope_, set_);
    if (calls_a_total(term)) return read_call(term, environment);
    if (is_total(term) && tracks_.size() < most_nested_tracks && !free_values(term, environment, scope_)) {
      finite_size();  // The outer range must end, even if the inner ones are empty.
      Environment inner = environment;
      const Signature variables = compiler_.declare(term.bound, term.args, inner);
      return read(term, variables, inner);
    }
    each_ = summand(term, environment, module_, compiler_);
    require(each_.defined);
  }

  bool calls_a_total(const Expr& term) const {
    if (term.op != Op::Call) return false;
    const Definition& definition = module_.definitions[term.index];
    return definition.body && !definition.is_recursive && is_total(*definition.body);
  }

  void read_call(const Expr& call, const Environment& environment) {
    const Definition& definition = module_.definitions[call.index];
    const Terms given = compiler_.terms(call.args, environment);
    require(compiler_.operators().defined(given));
    if (!set_->can_give(yes)) return;
    const Scope::Guard guard(scope_, set_);
    require(compiler_.range_of(definition, values_of(given)));
    read_term(*definition.body, values_of(given));
  }

  std::string_view name_;
  const Module& module_;
  Compiler& compiler_;
  Scope& scope_ = compiler_.scope();
  Algebra& algebra_ = scope_.algebra();
  std::size_t width_;  // Of the outermost variables, whose tracks come first.
  Tracks tracks_;
  Dfa set_ = algebra_.truth(true);
  Summand each_ = {.numerator = {{Monomial(), 1}}};
};

}  // namespace

std::optional<Term> Compiler::total(const Expr& expr, const Environment& environment) {
  if (theory_.is_guessing) return std::nullopt;  // What rests on a guess must not be kept or reported.
  const std::optional<std::vector<Table>> tables = free_values(expr, environment, scope_);
  if (!tables) return std::nullopt;
  ++game_queries_;  // So that the result is not kept without its record.
  Numbering<Values> cases(algebra_.budget());
  const Dfa indices = join_tables(
      *tables, [&](const Values& values) { return cases.number(values); }, algebra_);

  const ExprPtr quantifier = std::make_shared<const Expr>(expr);
  std::vector<std::optional<Integer>> results(cases.items.size());
  for (const Output index : indices->distinct_outputs()) {
    const Exprs numbers = mapped(cases.items[index], [](const Integer& value) { return make_number(value); });
    results[index] = closed_total(numbers.empty() ? quantifier : substitute(quantifier, numbers, 0));
  }
  const Table table = {indices, mapped(results, [](const auto& result) { return result.value_or(0); })};
  return Term{scope_.tabulated(map_table(table, std::identity(), algebra_)),
              algebra_.map(indices, [&](Output index) { return results[index] ? yes : no; })};
}

std::optional<Integer> Compiler::closed_total(const ExprPtr& term) {
  algebra_.budget().spend(100 * theory_.totals.size());
  const auto is_of_term = [&](const Total& known) { return same(*known.term, *term); };
  auto known = std::ranges::find_if(theory_.totals, is_of_term);
  if (known == theory_.totals.end()) {
    const Override open(theory_.open_totals, theory_.open_totals + 1);
    Compiler inner(theory_, holds_powers_);
    inner.probe_ = probe_;
    inner.open_quantifiers_ = 1;
    Total fresh = inner.work_out(term);
    known = theory_.totals.insert(theory_.totals.end(), std::move(fresh));
  }
  for (const ClaimId fact : known->facts) add_once(theory_.trusted_facts, fact);
  if (std::ranges::none_of(theory_.used_totals, is_of_term)) theory_.used_totals.push_back(*known);
  return known->value;
}

Total Compiler::work_out(const ExprPtr& term) {
  scope_.allow_held_constants();
  Environment environment;
  const Signature bound = declare(term->bound, term->args, environment);
  const Tuples tuples(*term, bound, environment, theory_.module, *this);

  TraceStep step(algebra_.budget(), fmt::format("`{}` along the paths", operator_of(term->op).name));
  Total total = {.term = term, .facts = theory_.trusted_facts};
  if (const auto gap = bound.smallest(tuples.gaps(), scope_.held_constants(), algebra_, theory_.atoms)) {
    total.undefined_at = bound.gather(gap->track_values, algebra_.budget());
    step.set_result("undefined");
    return total;
  }
  total.states = tuples.members()->size();
  total.value = tuples.finite_size();
  if (term->op == Op::Sum) total.value = tuples.total_on(algebra_.truth(true));
  total.radius = radius_for(bound);
  total.value_within_radius = tuples.total_on(within_radius(environment, total.radius, scope_));
  return total;
}

}  // namespace gameproof::automata
