// Automata for linear constraints, as in the decision of Presburger arithmetic by automata. A state is a RunningSum.
#include <algorithm>
#include <mutex>

#include "automata/machine/atoms.hpp"
#include "automata/machine/diagrams.hpp"
#include "automata/machine/numbering.hpp"
#include "automata/machine/verification.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

/// `output` sees each sum in first..last as it is, and each other as some value on the same side.
Dfa bounded_sum(const RunningSum& sum, Key first, Key last, const std::function<Output(Key)>& output,
                Algebra& algebra) {
  const auto read = [&](Key key, std::size_t track, std::uint32_t digit) {
    if (RunningSum::is_sink(key)) return key;
    key = sum.read(key, track, digit);
    return track + 1 == sum.tracks() ? sum.settle(key, first, last) : key;
  };
  return explore(
      Machine{.tracks = sum.tracks(), .read = read, .output = [&](Key key) { return output(sum.value(key)); }},
      algebra);
}

/// False if the adder is too large for that. No claim is charged, or its verdict would depend on which came first.
bool verify_sums(Numeration numeration, const Budget& model) {
  constexpr Work most_work = 1500 * work_per_millisecond;
  Budget budget = model.aside(most_work);
  const TraceStep step(budget, "verify the adder");
  Algebra algebra(numeration);
  const BudgetLoan loan = algebra.borrow(budget);
  verify_escape(escape_of(numeration), numeration);
  const auto is_zero = [](Key sum) { return sum == 0 ? yes : no; };
  const auto verify = [&] {
    verify_adder(bounded_sum(RunningSum({1, 1, -1}, numeration), 0, 0, is_zero, algebra), algebra);
  };
  return within_limit(Limit::Work, verify).has_value();
}

/// The same, with the answer kept for the whole process.
bool has_verified_sums(Numeration numeration, const Budget& model) {
  static std::mutex mutex;
  static std::map<std::pair<int, int>, bool> answers;
  const std::pair key(numeration.p, numeration.q);
  if (const std::lock_guard lock(mutex); answers.contains(key)) return answers[key];
  const bool is_verified = verify_sums(numeration, model);
  const std::lock_guard lock(mutex);
  return answers[key] = is_verified;
}

/// Each atom takes its sum from here.
RunningSum verified_sum(const Values& coefficients, const Algebra& algebra) {
  const Numeration numeration = algebra.numeration();
  if (numeration.is_recurrence() && !has_verified_sums(numeration, algebra.budget())) {
    throw Unsupported("the adder of " + describe(numeration) + " is too large to verify");
  }
  return {coefficients, numeration};
}

/// In each numeration the shorter number is the smaller, and the first difference decides between equally long ones.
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
    return bounded_sum(verified_sum(coefficients, algebra_), bound, bound, holds, algebra_);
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
  return bounded_sum(verified_sum(coefficients, algebra_), first, last, output, algebra_);
}

Dfa Atoms::sum_remainder(const Values& coefficients, std::int64_t modulus) {
  return cached(Shape::Remainder, coefficients, modulus, [&] {
    const RunningSum sum = verified_sum(coefficients, algebra_);
    const auto read = [&](Key key, std::size_t track, std::uint32_t digit) {
      return sum.reduced(sum.read(key, track, digit), modulus);
    };
    const auto output = [&](Key key) { return static_cast<Output>(sum.value(key) % modulus); };
    return explore(Machine{.tracks = coefficients.size(), .read = read, .output = output}, algebra_);
  });
}

/// For q = -1 the shifted word may be no number, so it is its value that is compared.
Dfa Atoms::shift() {
  return cached(Shape::Shift, {}, 0, [&] {
    const RunningSum sum = verified_sum({1, -1}, algebra_);
    // A digit of track 1 waits for a column, to meet the digit of track 0 that moves up to it.
    using State = std::pair<Key, std::uint32_t>;
    Numbering<State> states(algebra_.budget());
    states.number({0, 0});
    const auto after = [&](Key state, std::uint32_t digit) {
      const auto [key, waiting] = states.items[state];
      return RunningSum::is_sink(key) ? key : sum.settle(sum.read(sum.read(key, 0, digit), 1, waiting), 0, 0);
    };
    const auto read = [&](Key key, std::size_t track, std::uint32_t digit) -> Key {
      if (track == 0) return after(key, digit);
      return states.number({key, RunningSum::is_sink(key) ? 0 : digit});
    };
    const auto output = [&](Key state) { return sum.value(after(state, 0)) == 0 ? yes : no; };
    return explore(Machine{.tracks = 2, .read = read, .output = output}, algebra_);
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
