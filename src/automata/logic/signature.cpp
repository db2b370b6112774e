#include "automata/logic/signature.hpp"

#include <algorithm>

#include "automata/machine/tuples.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_spare_digits = 4096;

/// Those that hold no exponent.
Tracks plain_tracks(const std::vector<Slot>& slots) {
  Tracks tracks;
  for (const Slot& slot : slots) {
    if (!slot.exponent) tracks.push_back(slot.track);
    if (slot.is_signed) tracks.push_back(slot.track + 1);
  }
  return tracks;
}

Values values_on(const Tracks& tracks, const TupleEnumerator& tuples) {
  const Assignment values = tuples.values();
  return mapped(tracks, [&](Track track) { return values.at(track); });
}

/// Lexicographic order of the values: the more negative an `int` is, the earlier it comes.
void add_goals(const std::vector<Slot>& slots, std::vector<TupleEnumerator::Goal>& goals, bool is_bounded) {
  for (const Slot& slot : slots) {
    if (slot.is_signed) goals.push_back({.track = slot.track + 1, .is_descending = is_bounded});
    goals.push_back({.track = slot.track});
  }
}

}  // namespace

Signature::Signature(const std::vector<Variable>& variables, const std::vector<Exponent>& exponents, Scope& scope) {
  Algebra& algebra = scope.algebra();
  Dfas conditions;
  for (const Variable& variable : variables) {
    Slot slot = {.track = scope.new_track(), .is_signed = variable.is_signed};
    tracks_.push_back(slot.track);
    if (slot.is_signed) {
      tracks_.push_back(scope.new_track());
      conditions.push_back(
          algebra.either(scope.equal(on_track(slot.track), {}), scope.equal(on_track(slot.track + 1), {})));
    } else if (slots_.size() < exponents.size()) {
      slot.exponent = exponents[slots_.size()];
    }
    if (slot.exponent) conditions.push_back(algebra.place(scope.atoms().is_power(*slot.exponent), {slot.track}));
    slots_.push_back(slot);
  }
  domain_ = algebra.all(std::move(conditions));
}

std::vector<Linears> Signature::parts_of(const Linears& row) const {
  std::vector<Linears> parts;
  for (const Linear& value : row) {
    if (parts.empty() || parts.back().size() == slots_.size()) parts.emplace_back();
    parts.back().push_back(value);
  }
  return parts;
}

Values Signature::spread(const Values& values) const {
  GAMEPROOF_REQUIRE(!has_exponent());
  Values spread;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    spread.push_back(slots_[i].is_signed ? std::max(values.at(i), Integer(0)) : values.at(i));
    if (slots_[i].is_signed) spread.push_back(spread.back() - values[i]);
  }
  return spread;
}

Linears Signature::spread(const Linears& values, Scope& scope) const {
  GAMEPROOF_REQUIRE(!has_exponent());
  Algebra& algebra = scope.algebra();
  const auto positive_part = [&](const Linear& value) {
    const Dfa is_natural = scope.is_natural(value);
    if (is_natural->size() == 1) return is_natural->is_always(yes) ? value : Linear{};
    return scope.defined_by(0, [&](const Linear& part) {
      return algebra.either(scope.equal(part, value), algebra.minus(scope.equal(part, {}), is_natural));
    });
  };
  Linears spread;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    spread.push_back(slots_[i].is_signed ? positive_part(values[i]) : values[i]);
    if (slots_[i].is_signed) spread.push_back(positive_part(Linear{} - values[i]));
  }
  return spread;
}

Values Signature::gather(const Values& track_values, Budget& budget) const {
  Values values;
  for (const Slot& slot : slots_) {
    const Integer& held = track_values[slot.track - tracks_[0]];
    if (slot.exponent) {
      values.push_back(place_of(held, *slot.exponent, budget));
    } else {
      values.push_back(slot.is_signed ? held - track_values[slot.track + 1 - tracks_[0]] : held);
    }
  }
  return values;
}

std::optional<Signature::Witness> Signature::smallest(const Dfa& set, const Assignment& fixed, Algebra& algebra,
                                                      Atoms& atoms) const {
  if (algebra.is_empty(set)) return std::nullopt;
  const auto first = [&](const Dfa& among, std::vector<TupleEnumerator::Goal> goals, std::size_t spare_digits) {
    add_goals(slots_, goals, !goals.empty());
    TupleEnumerator tuples(among, fixed, std::move(goals), spare_digits, algebra);
    return tuples.next() ? std::optional(values_on(tracks_, tuples)) : std::nullopt;
  };
  const std::optional<Values> short_one = first(set, {}, 0);
  if (!short_one) return std::nullopt;
  Witness witness = {.track_values = *short_one, .is_smallest = width() <= 1};
  if (witness.is_smallest) return witness;

  // Weights are in the order of their exponents only among themselves, so beside other slots they get no bound.
  const bool is_mixed =
      std::ranges::any_of(slots_, [&](const Slot& slot) { return slot.exponent != slots_[0].exponent; });
  algebra.attempt(algebra.budget().remaining() / 2, [&] {
    const Track bound = (fixed.empty() ? tracks_.back() : fixed.rbegin()->first) + 1;
    Dfa bounded = set;
    for (const Track track : is_mixed ? plain_tracks(slots_) : tracks_)
      bounded = algebra.both(bounded, algebra.place(atoms.sum_at_most({1, -1}, 0), {track, bound}));
    // While it is ahead of all other tracks, the least weight meets no state twice.
    const std::size_t spare_digits = is_mixed ? algebra.canonical(bounded)->size() : 0;
    if (spare_digits > most_spare_digits) return;
    const Values least = first(bounded, {{.track = bound}}, spare_digits).value();
    const Values plain = mapped(plain_tracks(slots_), [&](Track track) { return least[track - tracks_[0]]; });
    if (!is_mixed || magnitude(gather(least, algebra.budget())) == magnitude(plain))
      witness = {.track_values = least, .is_smallest = true};
  });
  return witness;
}

std::optional<std::vector<Values>> Signature::members(const Dfa& set, std::size_t most, Algebra& algebra,
                                                      Atoms& atoms) const {
  std::vector<Values> found;
  if (algebra.is_empty(set)) return found;
  constexpr std::size_t longest = 20;
  const Dfa short_ones = atoms.at_most_digits(width(), longest);
  if (!algebra.is_empty(algebra.minus(set, short_ones))) return std::nullopt;
  std::vector<TupleEnumerator::Goal> goals;
  add_goals(slots_, goals, false);
  for (TupleEnumerator tuples(set, {}, std::move(goals), longest, algebra); tuples.next();) {
    if (found.size() == most) return std::nullopt;
    found.push_back(values_on(tracks_, tuples));
  }
  return found;
}

}  // namespace gameproof::automata
