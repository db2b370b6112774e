// Connectives are products. Several quantifiers go by bucket elimination, the narrowest bucket first.
#include "automata/machine/algebra.hpp"

#include <algorithm>
#include <numeric>

#include "automata/machine/explore.hpp"
#include "automata/machine/projection.hpp"

namespace gameproof::automata {
namespace {

/// Pair by pair, so that a long chain is not quadratic. Keeps the order.
Dfa reduce(Dfas parts, const std::function<Dfa(const Dfa&, const Dfa&)>& join) {
  for (std::size_t stride = 1; stride < parts.size(); stride *= 2) {
    for (std::size_t i = 0; i + stride < parts.size(); i += 2 * stride) {
      parts[i] = join(parts[i], std::exchange(parts[i + stride], nullptr));
    }
  }
  return parts[0];
}

/// The words on track 0 that are numbers.
Dfa numerals(const Algebra& algebra) {
  const auto read = [&](Key context, std::size_t /*track*/, std::uint32_t digit) {
    return static_cast<Key>(after_digit(algebra.numeration(), static_cast<DigitContext>(context), digit));
  };
  const auto output = [](Key context) {
    return static_cast<DigitContext>(context) == DigitContext::Invalid ? no : yes;
  };
  return explore_all_words({.read = read, .output = output}, algebra);
}

/// How many tracks meet when `track` is eliminated.
std::size_t elimination_width(Track track, const Dfas& sets) {
  Tracks met;
  for (const Dfa& set : sets) {
    if (set->reads(track)) met.insert(met.end(), set->tracks.begin(), set->tracks.end());
  }
  std::ranges::sort(met);
  return std::unique(met.begin(), met.end()) - met.begin();
}

}  // namespace

Tracks consecutive_tracks(std::size_t count, Track first) {
  Tracks tracks(count);
  std::iota(tracks.begin(), tracks.end(), first);
  return tracks;
}

Assignment in_order(const Values& values) {
  Assignment assignment;
  for (const Integer& value : values) assignment.emplace(assignment.size(), value);
  return assignment;
}

bool Algebra::attempt(Work work, const std::function<void()>& task) {
  if (work < budget().remaining()) return within_share(budget_, work, task).has_value();
  task();
  return true;
}

std::size_t Algebra::largest_automaton_in(const std::function<void()>& task) {
  const std::size_t outer = std::exchange(peak_, 0);
  task();
  return std::exchange(peak_, std::max(outer, peak_));
}

Dfa Algebra::noted(Dfa dfa) {
  peak_ = std::max(peak_, dfa->size());
  return dfa;
}

Dfa Algebra::map(const Dfa& dfa, const std::function<Output(Output)>& change) const {
  return map_outputs(dfa, change, budget());
}

Dfa Algebra::combine(const Dfa& left, const Dfa& right, const std::function<Output(Output, Output)>& how) {
  return noted(product(left, right, how, budget()));
}

Dfa Algebra::place(const Dfa& dfa, const Tracks& images) const {
  return rename_tracks(
      dfa, [&](Track track) { return images.at(track); }, budget());
}

Dfa Algebra::where(const Dfa& dfa, Output output) const {
  return map(dfa, [&](Output given) { return given == output ? yes : no; });
}

Dfa Algebra::negation(const Dfa& dfa) const {
  return map(dfa, [](Output output) { return output == undefined ? undefined : output ^ yes; });
}

Dfa Algebra::both(const Dfa& left, const Dfa& right) {
  if (left->is_always(yes)) return right;
  if (right->is_always(yes) || left->is_always(no)) return left;
  return combine(left, right, [](Output first, Output second) { return first == yes ? second : first; });
}

Dfa Algebra::either(const Dfa& left, const Dfa& right) {
  if (left->is_always(no)) return right;
  if (right->is_always(no) || left->is_always(yes)) return left;
  return combine(left, right, [](Output first, Output second) { return first == no ? second : first; });
}

Dfa Algebra::all(Dfas parts) {
  return parts.empty() ? always_ : reduce(std::move(parts), std::bind_front(&Algebra::both, this));
}

Dfa Algebra::any(Dfas parts) {
  return parts.empty() ? never_ : reduce(std::move(parts), std::bind_front(&Algebra::either, this));
}

Dfa Algebra::within(const Dfa& set, const Dfa& dfa, Output outside) {
  if (set->is_always(yes)) return dfa;
  return combine(set, dfa, [&](Output inside, Output output) { return inside == yes ? output : outside; });
}

Dfa Algebra::minus(const Dfa& set, const Dfa& removed) {
  return combine(set, removed, [](Output kept, Output gone) { return gone == no ? kept : no; });
}

Dfa Algebra::exists(Track track, const Dfa& dfa) {
  return dfa->reads(track) ? noted(project(canonical(dfa), track, budget())) : dfa;
}

Dfa Algebra::intersect(Dfas sets) {
  std::ranges::stable_sort(sets, {}, [](const Dfa& set) { return set->nodes.size(); });
  Dfa result = always_;
  for (const Dfa& set : sets) {
    result = result == always_ ? set : combine(result, set, [](Output left, Output right) { return left * right; });
  }
  return result;
}

Dfa Algebra::exists(Tracks tracks, Dfas sets) {
  std::ranges::reverse(tracks);
  while (!tracks.empty()) {
    const auto next = std::ranges::min_element(tracks, {}, [&](Track track) { return elimination_width(track, sets); });
    const Track track = *next;
    tracks.erase(next);
    const auto bucket =
        std::stable_partition(sets.begin(), sets.end(), [&](const Dfa& set) { return !set->reads(track); });
    if (bucket == sets.end()) continue;
    const Dfa joined = intersect(Dfas(bucket, sets.end()));
    sets.erase(bucket, sets.end());
    sets.push_back(exists(track, joined));
  }
  return intersect(std::move(sets));
}

Dfa exists_at_once(const Tracks& tracks, Dfas sets, Algebra& algebra) {
  const Dfa is_number = numerals(algebra);
  Tracks shown;
  for (const Dfa& set : sets) {
    for (const Track track : set->tracks) {
      if (!is_among(track, tracks)) add_once(shown, track);
    }
  }
  const auto are_numbers = [&](const Tracks& some) {
    return algebra.all(mapped(some, [&](Track track) { return algebra.place(is_number, {track}); }));
  };
  sets.push_back(are_numbers(tracks));
  // Words that are no numbers may give anything. With `yes` they need no witness, and lead to a sink that absorbs.
  const Dfa joined = algebra.within(are_numbers(shown), algebra.intersect(std::move(sets)), yes);
  return project_at_once(joined, tracks, algebra.budget());
}

Dfa Algebra::canonical(const Dfa& dfa) {
  if (!numeration_.is_recurrence()) return dfa;
  while (numerals_.size() <= dfa->tracks.size()) {
    const auto track = static_cast<Track>(numerals_.size() - 1);
    numerals_.push_back(both(numerals_.back(), track == 0 ? numerals(*this) : place(numerals_[1], {track})));
  }
  return within(place(numerals_[dfa->tracks.size()], dfa->tracks), dfa, no);
}

bool Algebra::is_empty(const Dfa& set) { return !set->can_give(yes) || !canonical(set)->can_give(yes); }

bool Algebra::are_equal(const Dfa& left, const Dfa& right) {
  if (*left == *right) return true;
  return numeration_.is_recurrence() &&
         is_empty(combine(left, right, [](Output a, Output b) { return a == b ? no : yes; }));
}

const Words& Algebra::spell(const Values& values) {
  if (values == spelled_) return spelling_;
  Words words = mapped(values, [&](const Integer& value) { return digits_of(value, numeration_, budget()); });
  std::size_t length = 0;
  for (const Digits& word : words) length = std::max(length, word.size());
  for (Digits& word : words) word.insert(word.begin(), length - word.size(), 0);
  spelled_ = values;
  return spelling_ = std::move(words);
}

Output Algebra::run(const Dfa& dfa, const Values& values) {
  const Words& words = spell(values);
  budget().spend(4 * length_of(words) * words.size());
  StateId state = 0;
  for (std::size_t place = 0; place < length_of(words); ++place) {
    state = dfa->successor(state, [&](Track track) { return words.at(track)[place]; });
  }
  return dfa->outputs[state];
}

}  // namespace gameproof::automata
