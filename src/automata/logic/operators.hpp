// The meaning of the integer built-ins, on terms.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "automata/logic/scope.hpp"
#include "core/expr.hpp"

namespace gameproof::automata {

struct Term {
  Linear value;
  Dfa defined;  // A set.
};
using Terms = std::vector<Term>;
inline Linears values_of(const Terms& terms) { return mapped(terms, &Term::value); }

/// Whatever lies outside the logic throws Unsupported.
class Operators {
 public:
  /// A term, for the places in a set.
  struct Case {
    Dfa set;
    Term term;
  };

  explicit Operators(Scope& scope) : scope_(scope), algebra_(scope.algebra()), atoms_(scope.atoms()) {}

  Term total(Linear value) const { return {std::move(value), algebra_.truth(true)}; }
  /// Where all of them are defined.
  Dfa defined(const Terms& terms) { return algebra_.all(mapped(terms, &Term::defined)); }

  /// An operator from integers to an integer.
  Term integer(Op op, const Terms& args);
  /// An operator from integers to a truth value, which may be undefined.
  Dfa test(Op op, const Terms& args);
  /// floor((sqrt(c) * args[0] + args[1] + ...) / divisor). Requires divisor > 0.
  Term root_quotient(const Terms& args, const Integer& c, const Integer& divisor);
  /// Requires sets that do not overlap. Outside all of them the result is undefined.
  Term choose(const std::vector<Case>& cases);
  /// The variable j, where a track holds the weight of place j.
  Linear exponent(Track weight, Numeration numeration);

 private:
  using ByValue = std::function<Term(const Integer&)>;

  /// A set, or a term. A term that stands for a truth value is 1 for true.
  using Meaning = std::variant<Dfa, Term>;

  Meaning meaning(Op op, const Linears& args);
  Table cases_of(const Linear& value, const std::string& what);
  Term by_cases(const Table& table, const ByValue& term);
  Linear select(const std::vector<Case>& cases);
  Linear select_count(const std::vector<Case>& cases);
  Term folded(Op op, const Linears& args);

  Linear multiply(const Linear& left, const Linear& right);
  Term extreme(Op op, const Linears& args);
  Term raise(const Linear& base, const Linear& exponent);
  Term fibonacci_term(const Linear& index);
  Term exclusive_or(const Linears& args);
  Term digit(const Linear& n, const Linear& place, const Integer& base);
  Linear statistic(Statistic which, Op op, const Linear& n, const Integer& base);

  /// These are in roots.cpp. The first is floor((sqrt(c) * roots + addend) / divisor), where `roots` is no constant.
  Linear floor_root(const Linear& roots, const Integer& c, const Linear& addend, const Integer& divisor);
  /// It may give anything where n is negative.
  Linear floor_phi(const Linear& n);

  /// These are in division.cpp.
  Term divide(Op op, const Linear& dividend, const Linear& divisor);
  Dfa divides(const Linear& divisor, const Linear& dividend);
  Linear quotient(const Linear& dividend, const Integer& divisor);
  Linear large_quotient(const Linear& dividend, const Integer& divisor);
  /// Requires dividend >= 0 and divisor > 0. `base` is 0, or the divisor is a power of it.
  Linear counted_quotient(const Linear& dividend, const Linear& divisor, std::uint32_t base);
  Linear remainder(const Linear& dividend, const Integer& divisor);
  /// These two speak only of where the guards hold.
  bool is_never_negative(const Linear& value);
  bool is_always_a_power(const Linear& value);

  Scope& scope_;
  Algebra& algebra_;
  Atoms& atoms_;
};

}  // namespace gameproof::automata
