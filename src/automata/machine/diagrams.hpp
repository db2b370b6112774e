// The working storage of the operations on automata: a flat hash table, and a store of shared diagram nodes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "automata/machine/dfa.hpp"

namespace gameproof::automata {

inline constexpr std::uint32_t absent = ~std::uint32_t{0};
/// The work of one look-up, with what an operation does around it.
inline constexpr Work lookup_work = 14;

/// From three words to one, by open addressing. Every look-up is charged to the budget.
class TripleMap {
 public:
  explicit TripleMap(Budget& budget, std::size_t expected = 0) : budget_(budget) {
    allocate(std::bit_ceil(std::max<std::size_t>(2 * expected + 2, 32)));
  }

  std::uint32_t find(std::uint32_t a, std::uint32_t b, std::uint32_t c) { return slot(a, b, c).value; }

  /// The value that the key has, after giving it `value` if it had none.
  std::uint32_t intern(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t value) {
    Entry& entry = slot(a, b, c);
    if (entry.value != absent) return entry.value;
    entry = {a, b, c, value};
    if (++count_ * 2 > entries_.size()) grow();
    return value;
  }
  std::uint32_t find_wide(std::uint64_t key, std::uint32_t c) { return find(low_half(key), high_half(key), c); }
  std::uint32_t intern_wide(std::uint64_t key, std::uint32_t c, std::uint32_t value) {
    return intern(low_half(key), high_half(key), c, value);
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(count_); }
  void clear() {
    std::fill(entries_.begin(), entries_.end(), Entry{});
    count_ = 0;
  }

 private:
  struct Entry {
    std::uint32_t a = absent, b = absent, c = absent, value = absent;
  };

  static std::uint32_t low_half(std::uint64_t key) { return static_cast<std::uint32_t>(key); }
  static std::uint32_t high_half(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32); }

  Entry& slot(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    budget_.spend(work_);
    const std::uint64_t hash = a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0xD6E8FEB86659FD93U;
    for (std::size_t place = hash >> shift_;; place = (place + 1) & (entries_.size() - 1)) {
      Entry& entry = entries_[place];
      if (entry.value == absent || (entry.a == a && entry.b == b && entry.c == c)) return entry;
    }
  }

  void allocate(std::size_t capacity) {
    constexpr std::size_t tables_and_arrays_of_an_operation = 5;
    constexpr std::size_t cached_entries = std::size_t{1} << 16;
    if (capacity > leaf_mark / 2) throw LimitReached(Limit::Size, "an automaton has too many states");
    budget_.require_memory(capacity * sizeof(Entry) * tables_and_arrays_of_an_operation, "an automaton");
    budget_.spend(4 * capacity);
    entries_.assign(capacity, Entry{});
    shift_ = 64 - std::countr_zero(capacity);
    work_ = capacity <= cached_entries ? lookup_work : 3 * lookup_work;
  }

  void grow() {
    const std::vector<Entry> old = std::move(entries_);
    allocate(2 * old.size());
    for (const Entry& entry : old) {
      if (entry.value != absent) slot(entry.a, entry.b, entry.c) = entry;
    }
  }

  Budget& budget_;
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  int shift_ = 0;
  Work work_ = lookup_work;
};

inline Level top_level(const std::vector<Node>& nodes, Ref ref) { return is_leaf(ref) ? leaf_level : nodes[ref].level; }

/// The diagram with the bit at `level` clear, and with it set. Requires that it tests no earlier level.
inline std::pair<Ref, Ref> split(const std::vector<Node>& nodes, Ref ref, Level level) {
  GAMEPROOF_REQUIRE(top_level(nodes, ref) >= level);
  if (top_level(nodes, ref) != level) return {ref, ref};
  return {nodes[ref].low, nodes[ref].high};
}

/// Adds a node without looking for an equal one.
inline Ref append_node(std::vector<Node>& nodes, Level level, Ref low, Ref high) {
  if (low == high) return low;
  nodes.push_back({level, low, high});
  return static_cast<Ref>(nodes.size() - 1);
}

/// Reduced diagrams: equal functions are the same Ref.
class NodeStore {
 public:
  NodeStore(Budget& budget, std::size_t expected) : unique_(budget, expected) { nodes.reserve(expected); }

  Ref make(Level level, Ref low, Ref high) {
    if (low == high) return low;
    const Ref ref = unique_.intern(level, low, high, static_cast<Ref>(nodes.size()));
    if (ref == nodes.size()) nodes.push_back({level, low, high});
    return ref;
  }
  void clear() {
    nodes.clear();
    unique_.clear();
  }

  std::vector<Node> nodes;

 private:
  TripleMap unique_;
};

/// Copies what can be reached from a leaf into a new automaton, numbering the leaves as they are met.
class ReachablePart {
 public:
  /// `nodes` may grow meanwhile.
  explicit ReachablePart(const std::vector<Node>& nodes) : source_(nodes) {}

  template <typename Transition, typename OutputOf>
  Automaton run(StateId start, const Transition& transition, const OutputOf& output) {
    copy(leaf(start));
    while (result_.size() < met_.size()) {
      const StateId state = met_[result_.size()];
      result_.transitions.push_back(copy(transition(state)));
      result_.outputs.push_back(output(state));
    }
    return std::move(result_);
  }

 private:
  Ref copy(Ref ref) {
    std::vector<Ref>& images = is_leaf(ref) ? leaf_images_ : node_images_;
    const std::size_t index = state_of(ref);
    if (index >= images.size()) images.resize(std::max(2 * index + 1, source_.size()), absent);
    if (images[index] != absent) return images[index];
    if (is_leaf(ref)) {
      met_.push_back(state_of(ref));
      return images[index] = leaf(met_.size() - 1);
    }
    const Node node = source_[ref];
    const Ref low = copy(node.low);
    const Ref high = copy(node.high);
    return images[index] = append_node(result_.nodes, node.level, low, high);
  }

  const std::vector<Node>& source_;
  std::vector<Ref> leaf_images_;
  std::vector<Ref> node_images_;
  std::vector<StateId> met_;
  Automaton result_;
};

}  // namespace gameproof::automata
