// Stand-ins for terms outside the logic.
//
// Such a term becomes a new track, and counts as undefined wherever that track breaks a fact that holds of the term.
// So wherever a formula is defined, its automaton gives its true value for some contents of these tracks: the true
// ones.
#pragma once

#include <optional>
#include <type_traits>

#include "automata/logic/operators.hpp"

namespace gameproof::automata {

/// Empty if it is outside the logic. What another numeration could express is left to that one.
template <typename Compile>
std::optional<std::invoke_result_t<Compile>> if_expressible(const Compile& compile) {
  try {
    return compile();
  } catch (const Unsupported& refusal) {
    if (refusal.wanted) throw;
    return std::nullopt;
  }
}

/// Not for terms under a quantifier, where one track would have to hold many values at once.
class Unknowns {
 public:
  /// Quotients, divisors and factors up to `precision` are kept exact, and so are a few remainders by such numbers.
  Unknowns(Scope& scope, Operators& operators, int precision)
      : scope_(scope), algebra_(scope.algebra()), operators_(operators), precision_(precision) {}

  /// As those of Operators, and the same wherever these have an answer.
  Term integer(Op op, const Terms& args);
  Dfa test(Op op, const Terms& args);

  const Tracks& tracks() const { return tracks_; }

 private:
  Linear fresh(bool is_signed);
  bool are_never_negative(const Linears& values);
  Dfa implies(const Dfa& condition, const Dfa& consequence);
  Dfa iff(const Dfa& left, const Dfa& right);
  Dfa is_multiple(const Linear& value, int modulus);
  Dfa is_between(const Linear& value, int least, int greatest);
  std::vector<int> moduli() const;

  Term stand_in(Op op, const Linears& args);
  Term product(const Terms& factors);
  Dfa exact_within(const Dfa& set, Op op, const Linears& args, const Linear& result);

  /// Each holds of the true result, wherever that is defined.
  Dfas facts_of_product(const Linear& x, const Linear& y, const Linear& result);
  Dfas facts_of_quotient(const Linear& x, const Linear& y, const Linear& result, bool is_signed);
  Dfas facts_of_remainder(const Linear& x, const Linear& y, const Linear& result);
  Dfas facts_of_gcd(const Linear& x, const Linear& y, const Linear& result);
  Dfas facts_of_primality(const Linear& x, const Linear& result);
  Dfas facts_of_root(const Linear& x, const Linear& result);

  Scope& scope_;
  Algebra& algebra_;
  Operators& operators_;
  int precision_;
  Tracks tracks_;
};

}  // namespace gameproof::automata
