#include "automata/logic/scope.hpp"

#include <algorithm>

namespace gameproof::automata {
namespace {

/// How far from 0 a bounded term may reach and still be split into cases.
constexpr std::int64_t case_range = 256;
constexpr std::int64_t greatest_cap = 4096;
/// The most that may be added to an exponent that is compared with another.
constexpr std::int64_t widest_gap = 8;
/// The bits of the longest constant that is built into an automaton even if it could be held.
constexpr std::size_t longest_built = 40;

Integer common_factor(const Linear& sum) {
  Integer divisor = 0;
  for (const Linear::Part& part : sum.parts) divisor = gcd(divisor, part.coefficient);
  return divisor;
}

bool are_small_factors(const Linear& sum) {
  const Integer greatest = greatest_cap * common_factor(sum);
  return std::ranges::all_of(sum.parts, [&](const Linear::Part& part) { return abs(part.coefficient) <= greatest; });
}

}  // namespace

Track Scope::new_track() {
  constexpr std::size_t most_tracks = std::size_t{1} << 20;
  constexpr std::size_t track_bytes = 600;  // With a small table.
  if (auxiliaries_.size() == most_tracks) throw Unsupported("the formula has too many terms");
  algebra_.budget().spend(100);
  algebra_.budget().require_memory(auxiliaries_.size() * track_bytes, "the formula");
  auxiliaries_.emplace_back();
  return track_count() - 1;
}

bool Scope::is_variable(Track track) const {
  const Auxiliary& auxiliary = auxiliaries_[track];
  return !auxiliary.graph && !auxiliary.table && !auxiliary.counter;
}

Track Scope::track_for(const Linear& value, Dfas& equations) {
  if (const auto own = value.lone_track(); own && is_variable(*own)) return *own;
  const Track track = new_track();
  equations.push_back(equal(on_track(track), value));
  return track;
}

std::optional<Linear> Scope::hold(const Integer& value) {
  GAMEPROOF_REQUIRE(value >= 0);
  constexpr std::size_t most_held = 4;
  if (!allows_held_constants_) return std::nullopt;
  ++dependence_;
  for (const auto& [track, held] : held_constants_) {
    if (held == value) return on_track(track);
  }
  if (held_constants_.size() == most_held) return std::nullopt;
  return on_track(held_constants_.emplace(new_track(), value).first->first);
}

Linear Scope::tabulated(const Table& table) {
  if (table.dfa->size() == 1) return number(table.values.at(table.dfa->outputs[0]));
  const Integer least = std::ranges::min(table.values);
  Table shifted = table;
  for (Integer& value : shifted.values) value -= least;
  const Track track = new_track();
  auxiliaries_[track].table = std::move(shifted);
  return on_track(track) + least;
}

Linear Scope::counted(Counter counter) {
  const Track track = new_track();
  auxiliaries_[track].counter = std::move(counter);
  return on_track(track);
}

Linear Scope::defined_by(const std::optional<Integer>& least, const std::function<Dfa(const Linear&)>& graph) {
  const Track positive = new_track();
  if (least) {
    Linear value = on_track(positive) + std::min(*least, Integer(0));
    auxiliaries_[positive].graph = graph(value);
    return value;
  }
  const Track negative = new_track();
  Linear value = on_track(positive) - on_track(negative);
  const Dfa one_is_zero = algebra_.either(equal(on_track(positive), {}), equal(on_track(negative), {}));
  const Dfa joint = algebra_.both(one_is_zero, graph(value));
  auxiliaries_[positive].graph = algebra_.exists(negative, joint);
  auxiliaries_[negative].graph = algebra_.exists(positive, joint);
  return value;
}

Linear Scope::image(const Dfa& graph, Linears args) {
  return defined_by(0, [&](const Linear& result) {
    args.push_back(result);
    return apply(graph, args, no);
  });
}

std::optional<Integer> Scope::lower_bound(const Linear& value) const {
  Integer least = value.constant;
  for (const Linear::Part& part : value.parts) {
    if (part.coefficient > 0) continue;
    const std::optional<Table>& values = auxiliaries_[part.track].table;
    if (!values) return std::nullopt;
    least += part.coefficient * std::ranges::max(values->values);
  }
  return least;
}

bool Scope::is_finite(const Linear& value) const {
  return std::ranges::all_of(value.parts, [&](const auto& part) { return auxiliaries_[part.track].table.has_value(); });
}

bool Scope::are_finite(const Linears& values) const {
  return std::ranges::all_of(values, [&](const Linear& value) { return is_finite(value); });
}

bool Scope::is_countable(const Linear& value) const {
  return value.constant >= 0 && std::ranges::all_of(value.parts, [&](const Linear::Part& part) {
           return part.coefficient > 0 && (auxiliaries_[part.track].table || auxiliaries_[part.track].counter);
         });
}

bool Scope::has_counter(const Linear& value) const {
  return std::ranges::any_of(value.parts, [&](const Linear::Part& part) { return counter(part.track) != nullptr; });
}

const Counter* Scope::counter(Track track) const {
  const std::optional<Counter>& found = auxiliaries_[track].counter;
  return found ? &*found : nullptr;
}

Linear Scope::reduced(const Linear& value, Reduction reduction) {
  Linear result = value;
  for (const Linear::Part& part : value.parts) {
    const Counter* count = counter(part.track);
    if (count == nullptr) continue;
    if (reduction.size > greatest_cap) throw Unsupported(count->name + " is compared with too large a number");
    result = result.substituted(part.track, count->reduced(reduction));
  }
  return result;
}

Table Scope::table(const Linear& value) {
  GAMEPROOF_REQUIRE(is_finite(value));
  Table sum = constant_table(value.constant);
  for (const Linear::Part& part : value.parts) {
    const auto add = [&](const Integer& left, const Integer& right) { return left + part.coefficient * right; };
    sum = combine_tables(sum, auxiliaries_[part.track].table.value(), add, algebra_);
  }
  return sum;
}

Dfa Scope::join(const Linears& terms, const std::function<Output(const Values&)>& output) {
  return join_tables(mapped(terms, [&](const Linear& term) { return table(term); }), output, algebra_);
}

/// `dfa` where the guards hold, and 0 elsewhere.
Dfa Scope::guarded(const Dfa& dfa) {
  ++dependence_;
  Dfas conditions;
  for (const auto& [condition, output] : guards_) conditions.push_back(algebra_.where(condition, output));
  return algebra_.canonical(algebra_.within(algebra_.all(std::move(conditions)), dfa, 0));
}

bool Scope::is_implied(const Dfa& set) { return !guarded(algebra_.negation(set))->can_give(yes); }

Dfa Scope::values_reached(const Linears& terms) {
  const Tracks values = mapped(terms, [&](const Linear&) { return new_track(); });
  Dfas sets = {guarded(algebra_.truth(true))};
  for (std::size_t i = 0; i < terms.size(); ++i) sets.push_back(equal(on_track(values[i]), terms[i]));
  Tracks hidden;
  for (const Dfa& set : sets) {
    for (const Track track : set->tracks) {
      if (!is_among(track, values)) add_once(hidden, track);
    }
  }
  const auto from_zero = [&](Track track) { return track - values[0]; };
  return rename_tracks(algebra_.exists(std::move(hidden), std::move(sets)), from_zero, algebra_.budget());
}

/// The outputs that `dfa` gives somewhere under the guards, in rising order.
std::vector<Output> Scope::possible_outputs(const Dfa& dfa) {
  const Dfa above_zero = algebra_.map(dfa, [](Output output) { return output + 1; });
  std::vector<Output> met = guarded(above_zero)->distinct_outputs();
  std::erase(met, 0);
  return mapped(met, [](Output output) { return output - 1; });
}

/// Most terms that have no table are found out by this product, which is far cheaper than projecting a window.
bool Scope::may_be_large(const Linear& value) {
  const Dfa is_small = algebra_.place(atoms_.sum_at_most(value.coefficients(), case_range), value.tracks());
  Dfas sets = {algebra_.negation(is_small)};
  for (const Track track : value.tracks()) {
    if (!is_variable(track)) sets.push_back(graph_of(track));
  }
  return guarded(algebra_.intersect(std::move(sets)))->can_give(yes);
}

std::optional<Table> Scope::bounded_table(const Linear& term) {
  const Linear value = without_counters(term);
  if (is_finite(value)) return table(value);
  if (may_be_large(value)) return std::nullopt;
  const Dfa atom = atoms_.sum_window(value.coefficients(), -case_range, case_range);
  const Dfa window = close(algebra_.place(atom, value.tracks()));
  const std::vector<Output> possible = possible_outputs(window);
  if (std::ranges::binary_search(possible, outside_window)) return std::nullopt;

  // Where the guards fail any value will do, and one that is possible anyway adds no case.
  const Integer filler = possible.empty() ? first_in_window : possible.back();
  const Integer least_value = value.constant - case_range;
  const auto value_of_output = [&](const Integer& output) {
    const bool is_possible = std::ranges::binary_search(possible, static_cast<Output>(output.small()));
    return least_value + ((is_possible ? output : filler) - first_in_window);
  };
  return map_table(table_of_outputs(window, algebra_), value_of_output, algebra_);
}

/// Empty unless the guards keep it small.
std::optional<Table> Scope::small_values(const Counter& count) {
  const Table capped = table(count.reduced({Reduction::Kind::Cap, case_range}));
  Integer greatest = 0;
  for (const Output index : possible_outputs(capped.dfa)) greatest = std::max(greatest, capped.values[index]);
  if (greatest >= case_range) return std::nullopt;
  return map_table(
      capped, [&](const Integer& n) { return std::min(n, greatest); }, algebra_);
}

/// A counter can stand for its whole value only where that is small.
Linear Scope::without_counters(const Linear& value) {
  Linear result = value;
  const Linear counts = counters_in(value);
  for (const Linear::Part& part : counts.parts) {
    const Counter& count = *counter(part.track);
    std::optional<Table> values;
    algebra_.attempt(count.tabulation_work, [&] { values = small_values(count); });
    if (!values) {
      throw Unsupported("automata can tell only a remainder of " + count.name + ", or compare it with a constant");
    }
    result = result.substituted(part.track, tabulated(*values));
  }
  return result;
}

Linear Scope::counters_in(const Linear& value) const {
  return {.parts = filtered(value.parts, [&](const Linear::Part& part) { return counter(part.track) != nullptr; })};
}

bool Scope::has_power(const Linear& value, const Integer& base) {
  const Linear counts = counters_in(value);
  const std::optional<Track> track = counts.lone_track();
  const bool is_exponent = track && counter(*track)->power && counter(*track)->base == base;
  if (!(is_exponent || counts.is_constant()) || !is_finite(value - counts)) return false;
  const Integer greatest = is_exponent ? widest_gap : case_range;
  const Table offsets = table(value - counts);
  return std::ranges::all_of(offsets.values, [&](const Integer& offset) { return 0 <= offset && offset <= greatest; });
}

Linear Scope::power_of(const Linear& value, const Integer& base) {
  GAMEPROOF_REQUIRE(has_power(value, base));
  const Linear counts = counters_in(value);
  const Table factors = map_table(
      table(value - counts), [&](const Integer& n) { return power(base, n); }, algebra_);
  if (counts.is_constant()) return tabulated(factors);
  const Linear weight = counter(counts.parts[0].track)->power();
  if (factors.values.size() == 1) return factors.values[0] * weight;
  return defined_by(0, [&](const Linear& result) {
    const auto is_product = [&](Output index) {
      return algebra_.both(algebra_.where(factors.dfa, index), equal(result, factors.values[index] * weight));
    };
    return algebra_.any(mapped(factors.dfa->distinct_outputs(), is_product));
  });
}

/// A sum without counters that has the same sign.
Linear Scope::comparable(const Linear& sum) {
  const Linear counts = counters_in(sum);
  if (counts.is_constant()) return sum;
  const Linear rest = sum - counts;
  const int sign = counts.parts[0].coefficient.sign();
  if (is_countable(sign * counts) && is_finite(rest)) {
    const Integer cap = 1 - std::min(lower_bound(sign * rest).value(), Integer(0));
    return reduced(sum, {Reduction::Kind::Cap, std::min(cap, Integer(greatest_cap + 1)).small()});
  }
  // Two exponents compare as their powers do: i - j + c has the sign of k ^ (i + c) - k ^ j.
  if (counts.parts.size() == 2 && is_finite(rest)) {
    const Track subtracted = counts.parts[sign > 0 ? 1 : 0].track;
    const Linear minus = on_track(subtracted) - std::min(lower_bound(rest).value(), Integer(0));
    const Linear plus = sum + minus;
    const Integer base = counter(subtracted)->base;
    if (has_power(plus, base) && has_power(minus, base)) return power_of(plus, base) - power_of(minus, base);
  }
  return without_counters(sum);
}

/// A factor costs a state for each carry, but a table can hold its products instead.
Linear Scope::without_large_factors(const Linear& sum) {
  Linear result = sum;
  for (const Linear::Part& part : sum.parts) {
    if (!auxiliaries_[part.track].table || abs(part.coefficient) <= greatest_cap) continue;
    const Linear product = part.coefficient * on_track(part.track);
    result = result - product + tabulated(table(product));
  }
  return result;
}

Dfa Scope::equal(const Linear& left, const Linear& right) { return compare(left - right, Relation::IsZero); }

Dfa Scope::at_most(const Linear& left, const Linear& right) { return compare(left - right, Relation::AtMostZero); }

Dfa Scope::are_natural(const Linears& values) {
  return algebra_.all(mapped(values, [&](const Linear& value) { return is_natural(value); }));
}

Dfa Scope::compare(Linear sum, Relation relation) {
  algebra_.budget().spend(300);
  const bool is_equation = relation == Relation::IsZero;
  const auto is_at_least = [&](const Linear& value, int bound) { return lower_bound(value) >= Integer(bound); };
  if (is_at_least(sum, 1)) return algebra_.truth(false);
  if (is_equation && is_at_least(Linear{} - sum, 1)) return algebra_.truth(false);
  if (!is_equation && is_at_least(Linear{} - sum, 0)) return algebra_.truth(true);
  sum = comparable(sum);
  if (is_finite(sum)) {
    const Table sums = table(sum);
    const auto holds = [&](const Integer& value) { return is_equation ? value == 0 : value <= 0; };
    return algebra_.map(sums.dfa, [&](Output index) { return holds(sums.values.at(index)) ? yes : no; });
  }
  if (!are_small_factors(sum)) sum = without_large_factors(sum);

  // In lowest terms, and an equation with its first coefficient positive, so that equal atoms are built once.
  Values coefficients = sum.coefficients();
  const Integer divisor = common_factor(sum);
  if (is_equation && floor_remainder(sum.constant, divisor) != 0) return algebra_.truth(false);
  const Integer sign = is_equation ? coefficients[0].sign() : 1;
  for (Integer& coefficient : coefficients) coefficient = floor_divide(sign * coefficient, divisor);
  Integer bound = floor_divide(-sign * sum.constant, divisor);
  Tracks tracks = sum.tracks();
  if (const std::optional<Linear> held = bound.bit_length() > longest_built ? hold(abs(bound)) : std::nullopt) {
    coefficients.emplace_back(-bound.sign());
    bound = 0;
    tracks.push_back(held->parts[0].track);
  }
  const Dfa atom = is_equation ? atoms_.sum_equals(coefficients, bound) : atoms_.sum_at_most(coefficients, bound);
  return close(algebra_.place(atom, tracks));
}

Linear Scope::remainder(const Linear& term, std::int64_t modulus) {
  GAMEPROOF_REQUIRE(modulus > 0);
  const Linear value = reduced(term, {Reduction::Kind::Remainder, modulus});
  Linear finite = number(value.constant);
  Linear rest;
  for (const Linear::Part& part : value.parts) {
    // The coefficient nearest to 0 that leaves the same remainder.
    const Integer coefficient = floor_remainder(part.coefficient + modulus / 2, modulus) - modulus / 2;
    if (coefficient != 0) (auxiliaries_[part.track].table ? finite : rest).parts.push_back({part.track, coefficient});
  }
  const Table sum = table(finite);
  const auto add = [&](const Integer& left, const Integer& right) { return floor_remainder(left + right, modulus); };
  const Dfa remainders = rest.is_constant()
                             ? constant(0)
                             : close(algebra_.place(atoms_.sum_remainder(rest.coefficients(), modulus), rest.tracks()));
  return tabulated(combine_tables(sum, table_of_outputs(remainders, algebra_), add, algebra_));
}

Dfa Scope::graph_of(Track track) {
  Auxiliary& auxiliary = auxiliaries_[track];
  if (auxiliary.graph) return auxiliary.graph;
  const Table& values = auxiliary.table.value();
  const Integer greatest = std::ranges::max(values.values);
  if (greatest <= greatest_cap) {
    const Dfa held = algebra_.place(atoms_.sum_window({1}, 0, greatest.small()), {track});
    const auto agree = [&](Output index, Output window) {
      return values.values.at(index) + first_in_window == window ? yes : no;
    };
    return auxiliary.graph = algebra_.combine(values.dfa, held, agree);
  }
  Dfas cases;
  for (const Output index : values.dfa->distinct_outputs()) {
    cases.push_back(
        algebra_.both(algebra_.where(values.dfa, index), atoms_.track_equals(track, values.values.at(index))));
  }
  return auxiliary.graph = algebra_.any(std::move(cases));
}

/// Projects away the auxiliary tracks, and the `hidden` ones that `equations` determine. Gives 0 where they have no
/// value.
Dfa Scope::close(Dfa dfa, Tracks hidden, Dfas equations) {
  for (const Track track : dfa->tracks) {
    if (is_variable(track)) continue;
    hidden.push_back(track);
    equations.push_back(graph_of(track));
  }
  if (equations.empty()) return dfa;
  equations.push_back(std::move(dfa));
  return algebra_.exists(std::move(hidden), std::move(equations));
}

Dfa Scope::apply(const Dfa& dfa, const Linears& terms, Output otherwise) {
  Linears args = mapped(terms, [&](const Linear& term) { return without_counters(term); });
  if (are_finite(args)) {
    const auto is_negative = [](const Integer& n) { return n < 0; };
    return join(args, [&](const Values& values) {
      return std::ranges::any_of(values, is_negative) ? otherwise : algebra_.run(dfa, values);
    });
  }
  Tracks tracks;
  Tracks hidden;
  Dfas equations;
  for (const Linear& arg : args) {
    const std::optional<Track> own = arg.lone_track();
    tracks.push_back(own ? *own : track_for(arg, equations));
    if (!own) hidden.push_back(tracks.back());
  }
  const Dfa placed = algebra_.place(dfa, tracks);
  if (otherwise == 0 || hidden.empty()) return close(placed, std::move(hidden), std::move(equations));
  // close() gives 0 where an argument is negative, so meanwhile 0 stands for `otherwise` and other outputs move up.
  const Dfa raised = algebra_.map(placed, [&](Output output) { return output == otherwise ? 0 : output + 1; });
  return algebra_.map(close(raised, std::move(hidden), std::move(equations)),
                      [&](Output output) { return output == 0 ? otherwise : output - 1; });
}

}  // namespace gameproof::automata
