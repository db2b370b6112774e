#include "discovery/lookup.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

/// Each case nests one level deeper, and the reader's depth is limited.
constexpr std::size_t most_cases = 48;
constexpr std::size_t most_stretches = 400;
constexpr std::int64_t steepest_slope = 1 << 20;
constexpr Work entry_work = 500;

using Keys = std::vector<std::int64_t>;

/// `is_one_of` gives the condition for some keys. The commonest value needs none.
template <typename IsOneOf>
ExprPtr by_values(const Entries& entries, const IsOneOf& is_one_of) {
  std::map<Label, Keys, std::greater<>> keys;
  for (const auto& [key, value] : entries) keys[value].push_back(key);
  if (keys.size() > most_cases) return nullptr;
  const Label commonest = std::ranges::max_element(keys, {}, [](const auto& one) { return one.second.size(); })->first;
  ExprPtr term = make_number(commonest);
  for (const auto& [value, its_keys] : keys) {
    if (value != commonest) term = choice(is_one_of(its_keys), make_number(value), term);
  }
  return term;
}

struct Stretch {
  std::int64_t first = 0;
  std::int64_t last = 0;
  Label start = 0;  // The value at `first`.
  std::int64_t slope = 0;

  /// Takes in the next entry, if that is in line.
  bool extend(std::int64_t key, Label value) {
    const std::int64_t rise = first == last ? (value - start) / (key - first) : slope;
    if (std::abs(rise) > steepest_slope || value != start + rise * (key - first)) return false;
    slope = rise;
    last = key;
    return true;
  }
  ExprPtr term(const ExprPtr& key) const { return combination({{slope, key}}, start - slope * first); }
};

/// A chain of cases, or a binary search down to such chains.
ExprPtr term_of(std::span<const Stretch> stretches, const ExprPtr& key) {
  if (stretches.size() == 1) return stretches[0].term(key);
  const std::size_t cut = stretches.size() > most_cases ? stretches.size() / 2 : 1;
  const ExprPtr is_before = make(Op::LessEqual, {key, make_number(stretches[cut - 1].last)});
  return choice(is_before, term_of(stretches.first(cut), key), term_of(stretches.subspan(cut), key));
}

ExprPtr by_stretches(const ExprPtr& key, const Entries& entries) {
  std::vector<Stretch> stretches;
  for (const auto& [place, value] : entries) {
    if (stretches.empty() || !stretches.back().extend(place, value)) stretches.push_back({place, place, value});
    if (stretches.size() > most_stretches) return nullptr;
  }
  return term_of(stretches, key);
}

/// The entries by their remainders; none if two of them then disagree.
Entries reduced(const Entries& entries, std::int64_t modulus) {
  Entries classes;
  for (const auto& [key, value] : entries) {
    if (classes.try_emplace(key % modulus, value).first->second != value) return {};
  }
  return classes;
}

}  // namespace

std::vector<std::int64_t> keys_of(const Entries& entries) {
  Keys keys;
  for (const auto& entry : entries) keys.push_back(entry.first);
  return keys;
}

ExprPtr lookup(const ExprPtr& key, const Entries& entries, Budget& budget) {
  if (entries.empty()) return nullptr;
  budget.spend(entry_work * entries.size());
  return shortest({by_values(entries, [&](const Keys& keys) { return among(key, keys); }), by_stretches(key, entries)});
}

ExprPtr periodic_lookup(const ExprPtr& n, std::int64_t period, const Entries& entries, Budget& budget) {
  budget.spend(entry_work * entries.size());
  for (std::int64_t modulus = 1; modulus <= period; ++modulus) {
    const Entries classes = period % modulus == 0 ? reduced(entries, modulus) : Entries();
    if (classes.empty()) continue;
    const auto is_one_of = [&](const Keys& rests) { return residue_among(n, modulus, rests); };
    return shortest({by_values(classes, is_one_of), by_stretches(modulo(n, modulus), classes)});
  }
  return nullptr;
}

}  // namespace gameproof::discovery
