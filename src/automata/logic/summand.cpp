// Sums, products and powers are multiplied out, and each branch of an `if` gets a factor that is 1 where it is taken.
// The monomials are then summed in groups that have the same auxiliary tracks. A table weighs the tuples, a counter is
// the table of as many values as the set needs, and any other function is read beside the variables.
#include "automata/logic/summand.hpp"

#include <algorithm>

namespace gameproof::automata {
namespace {

constexpr std::size_t greatest_degree = 64;
constexpr std::size_t most_monomials = 4096;
constexpr int deepest_call = 8;
constexpr int greatest_modulus = 1024;
constexpr std::int64_t greatest_cap = 4096;

void add_to(Polynomial& sum, const Monomial& monomial, const Integer& coefficient) {
  if ((sum[monomial] += coefficient) == 0) sum.erase(monomial);
  if (monomial.size() > greatest_degree || sum.size() > most_monomials) {
    throw Unsupported("the term of a `sum` has too high a degree for automata");
  }
}

Polynomial polynomial_of(const Linear& value) {
  Polynomial result;
  add_to(result, {}, value.constant);
  for (const Linear::Part& part : value.parts) add_to(result, {part.track}, part.coefficient);
  return result;
}

std::optional<Integer> constant_of(const Summand& summand) {
  if (summand.numerator.empty()) return 0;
  const auto& [last, coefficient] = *summand.numerator.rbegin();
  return last.empty() && summand.denominator == 1 ? std::optional(coefficient) : std::nullopt;
}

std::optional<Term> linear_term(const Summand& summand) {
  Term term = {.defined = summand.defined};
  for (const auto& [monomial, coefficient] : summand.numerator) {
    if (monomial.size() > 1) return std::nullopt;
    term.value = term.value + coefficient * (monomial.empty() ? number(1) : on_track(monomial[0]));
  }
  return summand.denominator == 1 ? std::optional(term) : std::nullopt;
}

class Expander {
 public:
  Expander(const Module& module, Compiler& compiler) : module_(module), compiler_(compiler) {}

  Summand expand(const Expr& expr, const Environment& environment) {
    algebra_.budget().spend(250);
    const auto argument = [&](std::size_t index) { return expand(*expr.args[index], environment); };
    if (expr.op == Op::Negate) return product(of(number(-1)), argument(0));
    if (expr.op == Op::If) return choice(expr, environment);
    if (expr.op == Op::Call && is_unfolded(expr)) return call(expr, environment);
    if (expr.op == Op::Add || expr.op == Op::Multiply) {
      Summand result = argument(0);
      for (std::size_t i = 1; i < expr.args.size(); ++i) {
        result = expr.op == Op::Add ? sum(result, argument(i)) : product(result, argument(i));
      }
      return result;
    }
    const bool is_division = expr.op == Op::Remainder || expr.op == Op::FloorDivide || expr.op == Op::CeilDivide;
    if (!is_division && expr.op != Op::Power) return of(compiler_.term(expr, environment));
    const Summand left = argument(0);
    const Summand right = argument(1);
    std::optional<Summand> result = expr.op == Op::Power ? raised(left, right) : divided(expr.op, left, right);
    if (!result) return of(compiler_.term(expr, environment));
    result->defined = algebra_.both(left.defined, right.defined);
    return *result;
  }

 private:
  static Summand of(const Term& term) { return {.numerator = polynomial_of(term.value), .defined = term.defined}; }
  Summand of(const Linear& value) const { return of({value, algebra_.truth(true)}); }

  Summand sum(const Summand& left, const Summand& right) {
    algebra_.budget().spend(200 * (left.numerator.size() + right.numerator.size()));
    Summand result = {{}, left.denominator * right.denominator, algebra_.both(left.defined, right.defined)};
    for (const auto& [monomial, factor] : left.numerator)
      add_to(result.numerator, monomial, factor * right.denominator);
    for (const auto& [monomial, factor] : right.numerator)
      add_to(result.numerator, monomial, factor * left.denominator);
    return result;
  }

  Summand product(const Summand& left, const Summand& right) {
    Summand result = {{}, left.denominator * right.denominator, algebra_.both(left.defined, right.defined)};
    for (const auto& [first, first_factor] : left.numerator) {
      for (const auto& [second, second_factor] : right.numerator) {
        Monomial both;
        std::ranges::merge(first, second, std::back_inserter(both));
        const Integer factor = first_factor * second_factor;
        algebra_.budget().spend(200 + 10 * arithmetic_work(factor));
        add_to(result.numerator, both, factor);
      }
    }
    return result;
  }

  /// Empty unless a term that varies has a small constant exponent.
  std::optional<Summand> raised(const Summand& base, const Summand& exponent) {
    const std::optional<Integer> times = constant_of(exponent);
    if (constant_of(base) || !times || *times < 0 || *times > greatest_degree) return std::nullopt;
    Summand result = of(number(1));
    for (int i = 0; i < *times; ++i) result = product(result, base);
    return result;
  }

  /// Empty unless a term that is not linear has a small constant divisor. Its remainder is then a table.
  std::optional<Summand> divided(Op op, Summand dividend, const Summand& by) {
    const Integer divisor = constant_of(by).value_or(0);
    const Integer modulus = divisor * dividend.denominator;
    if (linear_term(dividend) || divisor < 1 || modulus > greatest_modulus) return std::nullopt;
    if (op == Op::CeilDivide) add_to(dividend.numerator, {}, modulus - dividend.denominator);
    const auto unscaled = [&](const Integer& n) { return floor_divide(n, dividend.denominator); };
    const Linear left_over = scope_.tabulated(map_table(remainder(dividend.numerator, modulus), unscaled, algebra_));
    if (op == Op::Remainder) return of(left_over);
    Summand result = sum(dividend, of(Linear{} - left_over));
    result.denominator *= divisor;
    return result;
  }

  Table remainder(const Polynomial& polynomial, const Integer& modulus) {
    const auto plus = [&](const Integer& a, const Integer& b) { return floor_remainder(a + b, modulus); };
    const auto times = [&](const Integer& a, const Integer& b) { return floor_remainder(a * b, modulus); };
    Table total = constant_table(0);
    for (const auto& [monomial, coefficient] : polynomial) {
      Table term = constant_table(coefficient);
      for (const Track track : monomial) {
        term = combine_tables(term, scope_.table(scope_.remainder(on_track(track), modulus.small())), times, algebra_);
      }
      total = combine_tables(total, term, plus, algebra_);
    }
    return total;
  }

  Summand choice(const Expr& expr, const Environment& environment) {
    const Dfa condition = compiler_.truth(*expr.args[0], environment);
    Summand result = of(Linear{});
    Dfa defined = algebra_.truth(false);
    for (const Output output : {yes, no}) {
      if (!condition->can_give(output)) continue;
      const Scope::Guard guard(scope_, condition, output);
      const Dfa taken = algebra_.where(condition, output);
      const Summand branch = expand(*expr.args[output == yes ? 1 : 2], environment);
      result = sum(result, product(of(scope_.tabulated({taken, {0, 1}})), branch));
      defined = algebra_.either(defined, algebra_.both(taken, branch.defined));
    }
    result.defined = defined;
    return result;
  }

  bool is_unfolded(const Expr& call) const {
    const Definition& definition = module_.definitions[call.index];
    return definition.body && !definition.is_recursive && !call.args.empty() && open_calls_ < deepest_call;
  }

  Summand call(const Expr& expr, const Environment& environment) {
    const Override open(open_calls_, open_calls_ + 1);
    const Definition& definition = module_.definitions[expr.index];
    const Terms given = compiler_.terms(expr.args, environment);
    Dfa range = compiler_.operators().defined(given);
    Scope::Guard guard(scope_, range);
    if (range->can_give(yes)) range = algebra_.both(range, compiler_.range_of(definition, values_of(given)));
    guard.assume(range);
    Summand result = range->can_give(yes) ? expand(*definition.body, values_of(given)) : of(Linear{});
    result.defined = algebra_.both(range, result.defined);
    return result;
  }

  const Module& module_;
  Compiler& compiler_;
  Scope& scope_ = compiler_.scope();
  Algebra& algebra_ = scope_.algebra();
  int open_calls_ = 0;
};

/// The sum of one group of monomials.
class Group {
 public:
  Group(Dfa set, Tracks variables, Scope& scope) : scope_(scope), set_(std::move(set)), free_(std::move(variables)) {}

  /// The sum of `polynomial`, which is in the variables, times the `auxiliaries`.
  Integer sum(const Monomial& auxiliaries, const Polynomial& polynomial) {
    const auto is_table = [&](Track track) { return scope_.is_finite(on_track(track)); };
    const auto is_counter = [&](Track track) { return scope_.counter(track) != nullptr; };
    for (const Track track : filtered(auxiliaries, is_table)) weigh(scope_.table(on_track(track)));
    for (const Track track : filtered(auxiliaries, is_counter)) weigh(table_of_counter(track));

    Monomial functions;
    for (const Track track : auxiliaries) {
      if (!is_table(track) && !is_counter(track)) functions.push_back(track_for(track));
    }
    Polynomial whole;
    for (const auto& [monomial, coefficient] : polynomial) whole[concatenated(monomial, functions)] = coefficient;
    const Dfa weighted = algebra_.within(set_, algebra_.map(weights_.dfa, [](Output index) { return index + 1; }), 0);
    const std::optional<Integer> total =
        sum_over({weighted, weights_.values, free_, scope_.held_constants()}, whole, algebra_);
    if (!total) throw InternalFault("a term of a `sum` has infinitely many values");
    return *total;
  }

 private:
  /// Tuples of weight 0 leave the set, as a branch that is not taken may have no value there.
  void weigh(const Table& table) {
    weights_ = combine_tables(weights_, table, std::multiplies<>(), algebra_);
    const auto counts = [&](Output index) { return weights_.values[index] != 0 ? yes : no; };
    set_ = algebra_.both(set_, algebra_.map(weights_.dfa, counts));
  }

  Table table_of_counter(Track track) {
    for (std::int64_t cap = 4; cap <= greatest_cap; cap *= 2) {
      Table capped = scope_.table(scope_.reduced(on_track(track), {Reduction::Kind::Cap, cap}));
      const Dfa is_cut = algebra_.map(capped.dfa, [&](Output index) { return capped.values[index] >= cap ? yes : no; });
      const WeightedSet cut = {.dfa = algebra_.both(set_, is_cut), .free = free_, .fixed = scope_.held_constants()};
      if (size_of(cut, algebra_) == 0) return capped;
    }
    throw Unsupported(scope_.counter(track)->name + " in the term of a `sum` grows too large for automata");
  }

  /// A free track that holds the function's value.
  Track track_for(Track function) {
    if (const auto known = copies_.find(function); known != copies_.end()) return known->second;
    Dfas equations;
    free_.push_back(scope_.track_for(on_track(function), equations));
    set_ = algebra_.both(set_, algebra_.all(std::move(equations)));
    return copies_[function] = free_.back();
  }

  Scope& scope_;
  Algebra& algebra_ = scope_.algebra();
  Dfa set_;
  Tracks free_;
  Table weights_ = constant_table(1);
  std::map<Track, Track> copies_;
};

}  // namespace

Summand summand(const Expr& expr, const Environment& environment, const Module& module, Compiler& compiler) {
  return Expander(module, compiler).expand(expr, environment);
}

Integer sum_of(const Summand& summand, const Dfa& set, const Tracks& variables, Scope& scope) {
  std::map<Monomial, Polynomial> groups;
  for (const auto& [monomial, coefficient] : summand.numerator) {
    const auto is_variable = [&](Track track) { return is_among(track, variables); };
    groups[filtered(monomial, std::not_fn(is_variable))][filtered(monomial, is_variable)] = coefficient;
  }
  Integer total;
  for (const auto& [auxiliaries, polynomial] : groups)
    total += Group(set, variables, scope).sum(auxiliaries, polynomial);
  return floor_divide(total, summand.denominator);
}

}  // namespace gameproof::automata
