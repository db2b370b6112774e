// Projection of a track, with the subset construction that makes the result deterministic again.
//
// Every set of states is made as the union of two earlier ones, so its transitions are the union of their two
// diagrams: one memoised walk, however large the set.
#include "automata/machine/projection.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <span>

#include "automata/machine/diagrams.hpp"

namespace gameproof::automata {
namespace {

/// A set of lengths of words. Bit i stands for i and, once the lengths repeat, for each later length that is like it.
using Lengths = std::uint64_t;
constexpr Lengths all_lengths = ~Lengths{0};

/// For each state, lengths at which every word has digits on the hidden tracks that lead to `yes`: those at which the
/// digits can be chosen without looking ahead. The states for one length follow from those for the length before, so
/// once they repeat they go round for ever. None if that takes too long.
std::vector<Lengths> sure_lengths(const Automaton& source, const Tracks& hidden, Budget& budget) {
  using Flags = std::vector<std::uint8_t>;
  std::vector<Flags> by_length;
  Flags sure = mapped(source.outputs, [](Output output) { return static_cast<std::uint8_t>(output == yes); });
  Flags sure_nodes(source.nodes.size());
  const auto is_sure = [&](Ref ref) { return is_leaf(ref) ? by_length.back()[state_of(ref)] : sure_nodes[ref]; };
  while (!is_among(sure, by_length)) {
    if (by_length.size() + 1 == std::numeric_limits<Lengths>::digits) return {};
    budget.spend(5 * (source.nodes.size() + source.size()));
    by_length.push_back(sure);
    for (std::size_t i = 0; i < source.nodes.size(); ++i) {
      const Node& node = source.nodes[i];
      const int needed = is_among(track_of(node.level), hidden) ? 1 : 2;
      sure_nodes[i] = is_sure(node.low) + is_sure(node.high) >= needed ? 1 : 0;
    }
    sure = mapped(source.transitions, is_sure);
  }
  std::vector<Lengths> lengths(source.size(), all_lengths << by_length.size());
  for (std::size_t length = 0; length < by_length.size(); ++length) {
    for (std::size_t state = 0; state < source.size(); ++state) {
      lengths[state] |= Lengths{by_length[length][state]} << length;
    }
  }
  return lengths;
}

class Projection {
 public:
  /// `sure` is empty, or holds the sure_lengths().
  Projection(const Automaton& source, Tracks tracks, const std::vector<Lengths>& sure, Budget& budget)
      : source_(source),
        tracks_(std::move(tracks)),
        budget_(budget),
        store_(budget, source.nodes.size()),
        unions_(budget, source.nodes.size()),
        by_hash_(budget),
        projected_(source.nodes.size(), absent) {
    Output all = 0;
    for (const Output output : source.outputs) all |= output;
    for (StateId state = 0; state < source.size(); ++state) {
      members_.push_back(state);
      sets_.push_back({.first = state, .size = 1, .output = source.outputs[state]});
      if (!sure.empty()) sets_.back().sure = sure[state];
      if (source.is_sink(state) && source.outputs[state] == 0) neutral_ = leaf(state);
      if (source.is_sink(state) && source.outputs[state] == all) absorbing_ = leaf(state);
    }
    budget.spend(lookup_work * source.size());
  }

  Automaton run() {
    return ReachablePart(store_.nodes)
        .run(
            start(), [&](StateId set) { return transitions(set); }, [&](StateId set) { return sets_[set].output; });
  }

 private:
  /// The first sets are the single states.
  struct Set {
    std::size_t first = 0;  // In members_, where they stand in rising order.
    std::uint32_t size = 0;
    StateId left = absent;
    StateId right = absent;
    Ref transitions = absent;
    Output output = 0;
    Lengths sure = 0;  // If it has them all, the set accepts everything.
  };

  /// The projected number may be longer than the others, so start wherever its extra digits can lead.
  StateId start() {
    for (StateId set = 0;;) {
      Ref next = transitions(set);
      while (!is_leaf(next)) next = store_.nodes[next].low;
      next = unite(next, leaf(set));
      if (next == leaf(set)) return set;
      set = state_of(next);
    }
  }

  Ref transitions(StateId wanted) {
    pending_.assign(1, wanted);
    while (!pending_.empty()) {
      const StateId id = pending_.back();
      const Set set = sets_[id];
      if (set.transitions != absent) {
        pending_.pop_back();
      } else if (set.size == 1) {
        const Ref diagram = without_track(source_.transitions[id]);
        sets_[id].transitions = diagram;
      } else if (sets_[set.left].transitions == absent) {
        pending_.push_back(set.left);
      } else if (sets_[set.right].transitions == absent) {
        pending_.push_back(set.right);
      } else {
        const Ref diagram = unite(sets_[set.left].transitions, sets_[set.right].transitions);
        sets_[id].transitions = diagram;
      }
    }
    return sets_[wanted].transitions;
  }

  Ref without_track(Ref ref) {
    if (is_leaf(ref)) return ref;
    if (projected_[ref] != absent) return projected_[ref];
    const Node& node = source_.nodes[ref];
    const Ref low = without_track(node.low);
    const Ref high = without_track(node.high);
    const bool is_hidden = is_among(track_of(node.level), tracks_);
    return projected_[ref] = is_hidden ? unite(low, high) : store_.make(node.level, low, high);
  }

  Ref unite(Ref x, Ref y) {
    if (x == y || y == neutral_ || x == absorbing_) return x;
    if (x == neutral_ || y == absorbing_) return y;
    if (x > y) std::swap(x, y);
    if (const Ref known = unions_.find(x, y, 0); known != absent) return known;
    if (is_leaf(x)) return unions_.intern(x, y, 0, leaf(unite_sets(state_of(x), state_of(y))));
    const Level level = std::min(top_level(store_.nodes, x), top_level(store_.nodes, y));
    const auto [x_low, x_high] = split(store_.nodes, x, level);
    const auto [y_low, y_high] = split(store_.nodes, y, level);
    const Ref low = unite(x_low, y_low);
    const Ref high = unite(x_high, y_high);
    return unions_.intern(x, y, 0, store_.make(level, low, high));
  }

  std::span<const StateId> members(StateId set) const { return {&members_[sets_[set].first], sets_[set].size}; }

  StateId unite_sets(StateId x, StateId y) {
    const Lengths sure = sets_[x].sure | sets_[y].sure;
    if (sure == all_lengths && absorbing_ != absent) return state_of(absorbing_);
    merged_.clear();
    std::ranges::set_union(members(x), members(y), std::back_inserter(merged_));
    budget_.spend(2 * lookup_work + 5 * merged_.size());
    if (merged_.size() == sets_[x].size) return x;
    if (merged_.size() == sets_[y].size) return y;
    std::uint64_t hash = 0;
    for (const StateId state : merged_) hash = (std::rotl(hash, 23) + state + 1) * 0x9E3779B97F4A7C15U;
    const auto fresh = static_cast<StateId>(sets_.size());
    for (std::uint32_t collisions = 0;; ++collisions) {
      const StateId known = by_hash_.intern_wide(hash, collisions, fresh);
      if (known == fresh) break;
      if (std::ranges::equal(members(known), merged_)) return known;
    }
    budget_.require_memory(4 * (members_.size() * sizeof(StateId) + sets_.size() * sizeof(Set)), "an automaton");
    sets_.push_back({.first = members_.size(),
                     .size = static_cast<std::uint32_t>(merged_.size()),
                     .left = x,
                     .right = y,
                     .output = sets_[x].output | sets_[y].output,
                     .sure = sure});
    members_.insert(members_.end(), merged_.begin(), merged_.end());
    return fresh;
  }

  const Automaton& source_;
  Tracks tracks_;
  Budget& budget_;
  NodeStore store_;  // Its leaves are sets.
  TripleMap unions_;
  TripleMap by_hash_;
  std::vector<Ref> projected_;
  std::vector<Set> sets_;
  std::vector<StateId> members_;
  std::vector<StateId> merged_;
  std::vector<StateId> pending_;
  Ref neutral_ = absent;    // The sink that adds nothing to a set.
  Ref absorbing_ = absent;  // The sink that no set adds anything to.
};

}  // namespace

Dfa project(const Dfa& dfa, Track track, Budget& budget) {
  if (!dfa->reads(track)) return dfa;
  const Automaton subsets = Projection(*dfa, {track}, {}, budget).run();
  return minimise(subsets, budget);
}

Dfa project_at_once(const Dfa& set, const Tracks& tracks, Budget& budget) {
  const Automaton subsets = Projection(*set, tracks, sure_lengths(*set, tracks, budget), budget).run();
  return minimise(subsets, budget);
}

}  // namespace gameproof::automata
