// The tracks of one formula, and the way from sums of them to automata.
//
// Every integer term is a Linear. What is not linear in the variables stands in it as an auxiliary track, of one of
// three kinds: a table, with finitely many values; a function given by its graph; or a counter, such as `ctz(n)`,
// that no automaton can compute but of which a remainder or a comparison can be told. No automaton that leaves this
// class reads an auxiliary track: each is projected away at the comparison where it stands.
//
// Where a term is undefined its value is arbitrary; the caller keeps account of that.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "automata/logic/linear.hpp"
#include "automata/logic/table.hpp"
#include "automata/machine/atoms.hpp"

namespace gameproof::automata {

struct Counter {
  std::string name;
  /// A term with finitely many values. For a remainder, it leaves the same remainder as the count; for a cap, it
  /// equals the count where that is below the cap, and is not below the cap elsewhere.
  std::function<Linear(Reduction)> reduced;
  /// If set: base ^ count.
  std::function<Linear()> power;
  Integer base;
  /// If set, it holds fib(count + 2).
  std::optional<Track> fibonacci_weight;
  /// The most that may be spent to find out whether it is small.
  Work tabulation_work = unlimited_work;
};

class Scope {
 public:
  Scope(Algebra& algebra, Atoms& atoms) : algebra_(algebra), atoms_(atoms) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  /// While it lives, only the places where `condition` gives `output` matter.
  class Guard {
   public:
    explicit Guard(Scope& scope) : scope_(scope), outer_(scope.guards_.size()) {}
    Guard(Scope& scope, const Dfa& condition, Output output = yes) : Guard(scope) { assume(condition, output); }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() { scope_.guards_.resize(outer_); }
    void assume(const Dfa& condition, Output output = yes) { scope_.guards_.emplace_back(condition, output); }

   private:
    Scope& scope_;
    std::size_t outer_;
  };

  Algebra& algebra() const { return algebra_; }
  Atoms& atoms() const { return atoms_; }

  /// A variable's track. They are handed out from 0.
  Track new_track();
  Track track_count() const { return static_cast<Track>(auxiliaries_.size()); }
  /// A variable's track that holds `value`: its own, or a new one whose equation is added to `equations`.
  Track track_for(const Linear& value, Dfas& equations);

  /// A long constant is costly to project beside, and the weight of a far place exponentially so. A caller that only
  /// searches its result may let a few such constants stand as free variables, and fix them in the search.
  void allow_held_constants() { allows_held_constants_ = true; }
  /// Empty unless that is allowed. Requires value >= 0.
  std::optional<Linear> hold(const Integer& value);
  const Assignment& held_constants() const { return held_constants_; }

  Linear tabulated(const Table& table);
  Linear counted(Counter counter);
  /// The one value, if any, for which `graph` holds. `least` is a lower bound, if one is known.
  Linear defined_by(const std::optional<Integer>& least, const std::function<Dfa(const Linear&)>& graph);
  /// The last track of `graph`, where the others hold `args`.
  Linear image(const Dfa& graph, Linears args);

  Dfa equal(const Linear& left, const Linear& right);
  Dfa at_most(const Linear& left, const Linear& right);
  Dfa is_natural(const Linear& value) { return at_most({}, value); }
  Dfa are_natural(const Linears& values);
  /// `dfa` with terms[i] on track i. It gives `otherwise` where an argument is negative.
  Dfa apply(const Dfa& dfa, const Linears& terms, Output otherwise);
  /// Requires modulus > 0.
  Linear remainder(const Linear& term, std::int64_t modulus);

  std::optional<Integer> lower_bound(const Linear& value) const;
  /// Whether all its tracks are tables.
  bool is_finite(const Linear& value) const;
  bool are_finite(const Linears& values) const;
  /// Whether it is a sum of counters and tables that is never negative.
  bool is_countable(const Linear& value) const;
  bool has_counter(const Linear& value) const;
  const Counter* counter(Track track) const;
  /// With each counter reduced.
  Linear reduced(const Linear& value, Reduction reduction);

  /// Whether it is an exponent in this base, or a few small numbers, or the sum of both.
  bool has_power(const Linear& value, const Integer& base);
  /// base ^ value. Requires has_power().
  Linear power_of(const Linear& value, const Integer& base);

  /// Requires is_finite().
  Table table(const Linear& value);
  /// What `output` gives for the values of the terms. Requires are_finite().
  Dfa join(const Linears& terms, const std::function<Output(const Values&)>& output);
  /// Also for a term that takes only a few values under the guards.
  std::optional<Table> bounded_table(const Linear& term);
  /// Whether `set` holds wherever the guards do.
  bool is_implied(const Dfa& set);
  /// The natural values that the terms take together under the guards, on the tracks from 0.
  Dfa values_reached(const Linears& terms);
  /// How often a result came to depend on the guards or on a held constant.
  std::size_t dependence() const { return dependence_; }

 private:
  struct Auxiliary {
    Dfa graph;  // For a table it is made when first needed.
    std::optional<Table> table;
    std::optional<Counter> counter;
  };
  enum class Relation : std::uint8_t { IsZero, AtMostZero };

  bool is_variable(Track track) const;
  Dfa compare(Linear sum, Relation relation);
  Linear comparable(const Linear& sum);
  Linear without_large_factors(const Linear& sum);
  Linear without_counters(const Linear& value);
  std::optional<Table> small_values(const Counter& count);
  Linear counters_in(const Linear& value) const;
  bool may_be_large(const Linear& value);
  Dfa graph_of(Track track);
  Dfa close(Dfa dfa, Tracks hidden = {}, Dfas equations = {});
  Dfa guarded(const Dfa& dfa);
  std::vector<Output> possible_outputs(const Dfa& dfa);

  Algebra& algebra_;
  Atoms& atoms_;
  std::deque<Auxiliary> auxiliaries_;  // By track; blank for a variable.
  std::vector<std::pair<Dfa, Output>> guards_;
  Assignment held_constants_;
  bool allows_held_constants_ = false;
  std::size_t dependence_ = 0;
};

}  // namespace gameproof::automata
