// Automata for linear constraints, as in the decision of Presburger arithmetic by automata. A state is the sum of the
// digits read so far, taken as whole numbers.
//
// In Fibonacci numeration it is a pair: that sum u, and the sum v with each digit one place lower. A column whose
// digits add up to s takes (u, v) to (u + v + s, u + s). Since u - phi * v stays bounded, so does the number of pairs
// on the way to any bound.
#include <algorithm>

#include "automata/machine/atoms.hpp"
#include "automata/machine/diagrams.hpp"
#include "automata/machine/explore.hpp"

namespace gameproof::automata {
namespace {

constexpr Key pair_scale = Key{1} << 31;
constexpr Key pack(Key u, Key v) { return u * pair_scale + v; }
constexpr Key first_of(Key key) { return (key + pair_scale / 2) >> 31; }
constexpr Key second_of(Key key) { return key - first_of(key) * pair_scale; }

/// Sinks for sums that have left the range of interest for good.
constexpr Key above = Key{1} << 61;
constexpr Key below = -above;

/// The running sum, with the steps that both numerations take.
class RunningSum {
 public:
  RunningSum(const Values& coefficients, Numeration numeration) : numeration_(numeration) {
    for (const Integer& coefficient : coefficients) {
      if (abs(coefficient) + positive_ + negative_ > greatest_carry(numeration)) {
        throw Unsupported("a factor or divisor is too large: its automaton needs a state for each carry");
      }
      coefficients_.push_back(coefficient.small());
      (coefficient > 0 ? positive_ : negative_) += abs(coefficient).small();
    }
  }

  Key read(Key key, std::size_t track, std::uint32_t digit) const {
    const Key added = coefficients_[track] * digit;
    if (!numeration_.is_recurrence()) return (track == 0 ? key * numeration_.base : key) + added;
    return (track == 0 ? pack(first_of(key) + second_of(key), first_of(key)) : key) + pack(added, added);
  }

  Key value(Key key) const { return numeration_.is_recurrence() && key != above && key != below ? first_of(key) : key; }

  /// A sink, if no further digits can bring the sum back into first..last.
  Key settle(Key key, Key first, Key last) const {
    if (stays_above(key, last, negative_)) return above;
    return stays_above(-key, -first, positive_) ? below : key;
  }

  Key remainder(Key key, Key modulus) const {
    const auto reduce = [&](Key n) { return (n % modulus + modulus) % modulus; };
    return numeration_.is_recurrence() ? pack(reduce(first_of(key)), reduce(second_of(key))) : reduce(key);
  }

 private:
  /// `pull` is the most that a column of ones can take away. Each condition is kept by every step.
  bool stays_above(Key key, Key bound, Key pull) const {
    if (!numeration_.is_recurrence()) return key > bound && key >= pull;
    return first_of(key) > bound && first_of(key) >= 2 * pull && second_of(key) >= pull;
  }

  Numeration numeration_;
  std::vector<Key> coefficients_;
  Key positive_ = 0;
  Key negative_ = 0;
};

/// `output` sees each sum in first..last as it is, and each other as some value on the same side.
Dfa bounded_sum(const Values& coefficients, Key first, Key last, const std::function<Output(Key)>& output,
                Algebra& algebra) {
  const RunningSum sum(coefficients, algebra.numeration());
  const auto read = [&](Key key, std::size_t track, std::uint32_t digit) {
    if (key == above || key == below) return key;
    key = sum.read(key, track, digit);
    return track + 1 == coefficients.size() ? sum.settle(key, first, last) : key;
  };
  return explore(
      Machine{.tracks = coefficients.size(), .read = read, .output = [&](Key key) { return output(sum.value(key)); }},
      algebra);
}

/// In either numeration the shorter number is the smaller, and the first difference decides between equally long ones.
Dfa at_most_constant(const Integer& bound, Algebra& algebra) {
  const Digits digits = digits_of(bound, algebra.numeration(), algebra.budget());
  enum Order : Key { Same, Less, Greater, Orders };
  // A key is the number of digits read, and how they compare with as many of the bound's.
  const Key end = static_cast<Key>(digits.size()) * Orders;
  const auto read = [&](Key key, std::size_t /*track*/, std::uint32_t digit) -> Key {
    if (key == 0 && digit == 0) return 0;
    if (key >= end) return end + Greater;
    const std::uint32_t own = digits[key / Orders];
    const Key next_place = key + Orders;
    if (key % Orders != Same || digit == own) return next_place;
    return next_place + (digit < own ? Less : Greater);
  };
  return explore(Machine{.read = read, .output = [&](Key key) { return key == end + Greater ? no : yes; }}, algebra);
}

}  // namespace

Dfa Atoms::cached(Shape shape, const Values& coefficients, const Integer& value, const std::function<Dfa()>& build) {
  constexpr std::size_t most_kept = 4096;
  std::tuple key(shape, coefficients, value);
  if (const auto known = built_.find(key); known != built_.end()) return known->second;
  Dfa dfa = build();
  if (built_.size() == most_kept) built_.clear();
  return built_[std::move(key)] = std::move(dfa);
}

Dfa Atoms::sum_equals(const Values& coefficients, const Integer& value) {
  return cached(Shape::Equals, coefficients, value, [&] {
    if (coefficients == Values{1} && value >= 0) return finite_set(1, {{value}});
    return compare_sum(Shape::Equals, coefficients, value);
  });
}

Dfa Atoms::sum_at_most(const Values& coefficients, const Integer& value) {
  return cached(Shape::AtMost, coefficients, value, [&] {
    if (coefficients == Values{1} && value >= 0) return at_most_constant(value, algebra_);
    if (coefficients == Values{-1} && value < 0) return algebra_.negation(at_most_constant(-value - 1, algebra_));
    return compare_sum(Shape::AtMost, coefficients, value);
  });
}

Dfa Atoms::compare_sum(Shape shape, const Values& coefficients, const Integer& value) {
  constexpr int greatest_counted = 256;
  if (abs(value) <= greatest_counted) {
    const Key bound = value.small();
    const auto holds = [&](Key sum) { return (shape == Shape::Equals ? sum == bound : sum <= bound) ? yes : no; };
    return bounded_sum(coefficients, bound, bound, holds, algebra_);
  }
  // Counting up to a large constant would take a state for each number below it. It gets a track instead.
  Values extended = coefficients;
  extended.emplace_back(-value.sign());
  const auto track = static_cast<Track>(coefficients.size());
  return algebra_.exists(track, algebra_.both(track_equals(track, abs(value)), compare_sum(shape, extended, 0)));
}

Dfa Atoms::sum_window(const Values& coefficients, std::int64_t first, std::int64_t last) {
  const auto output = [&](Key sum) {
    return sum >= first && sum <= last ? first_in_window + static_cast<Output>(sum - first) : outside_window;
  };
  return bounded_sum(coefficients, first, last, output, algebra_);
}

Dfa Atoms::sum_remainder(const Values& coefficients, std::int64_t modulus) {
  return cached(Shape::Remainder, coefficients, modulus, [&] {
    const RunningSum sum(coefficients, algebra_.numeration());
    const auto read = [&](Key key, std::size_t track, std::uint32_t digit) {
      return sum.remainder(sum.read(key, track, digit), modulus);
    };
    const auto output = [&](Key key) { return static_cast<Output>(sum.value(key)); };
    return explore(Machine{.tracks = coefficients.size(), .read = read, .output = output}, algebra_);
  });
}

Dfa Atoms::finite_set(std::size_t tracks, const std::vector<Values>& tuples) {
  // A trie with an edge for each digit of each track. A column of zeros leads from its root back to it.
  TripleMap edges(algebra_.budget());
  for (std::uint32_t track = 0; track < tracks; ++track) edges.intern(track, 0, 0, track + 1 < tracks ? track + 1 : 0);
  std::vector<bool> is_member(tracks + 1, false);
  for (const Values& tuple : tuples) {
    GAMEPROOF_REQUIRE(tuple.size() == tracks);
    const Words& words = algebra_.spell(tuple);
    std::uint32_t node = 0;
    for (std::size_t place = 0; place < length_of(words); ++place) {
      for (const Digits& word : words) {
        node = edges.intern(node, word[place], 0, static_cast<std::uint32_t>(is_member.size()));
        if (node == is_member.size()) is_member.push_back(false);
      }
    }
    is_member[node] = true;
  }
  const auto read = [&](Key node, std::size_t /*track*/, std::uint32_t digit) -> Key {
    return edges.find(static_cast<std::uint32_t>(node), digit, 0);
  };
  const auto output = [&](Key node) { return node != absent && is_member[node] ? yes : no; };
  return explore(Machine{.tracks = tracks, .read = read, .output = output}, algebra_);
}

Dfa Atoms::at_most_digits(std::size_t tracks, std::size_t length) {
  const auto too_long = static_cast<Key>(length + 1);
  const auto read = [&](Key count, std::size_t track, std::uint32_t digit) -> Key {
    if (count == 0) return digit == 0 ? 0 : 1;
    return track == 0 ? std::min(count + 1, too_long) : count;
  };
  const auto output = [&](Key count) { return count < too_long ? yes : no; };
  return explore(Machine{.tracks = tracks, .read = read, .output = output}, algebra_);
}

}  // namespace gameproof::automata
