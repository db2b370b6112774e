// Minimisation by Moore's partition refinement, the product construction, and the renaming of tracks.
#include "automata/machine/dfa.hpp"

#include <algorithm>
#include <iterator>

#include "automata/machine/diagrams.hpp"

namespace gameproof::automata {
namespace {

/// The work of setting up an operation, however small.
constexpr Work operation_work = 600;

/// Classes of states that no word of the length reached so far tells apart.
class Partition {
 public:
  Partition(const Automaton& automaton, Budget& budget)
      : automaton_(automaton),
        store_(budget, automaton.nodes.size()),
        signatures_(budget, automaton.size()),
        images_(automaton.nodes.size()) {
    budget.spend(operation_work);
    classes_.reserve(automaton.size());
    for (const Output output : automaton.outputs) {
      classes_.push_back(signatures_.intern_wide(output, 0, signatures_.size()));
    }
    count_ = signatures_.size();
    relabel();
  }

  /// Looks one digit further. False if that tells no more states apart.
  bool refine() {
    if (count_ == automaton_.size()) return false;
    signatures_.clear();
    refined_.resize(automaton_.size());
    for (std::size_t state = 0; state < automaton_.size(); ++state) {
      refined_[state] =
          signatures_.intern(classes_[state], image(automaton_.transitions[state]), 0, signatures_.size());
    }
    if (signatures_.size() == count_) return false;
    count_ = signatures_.size();
    classes_.swap(refined_);
    relabel();
    return true;
  }

  /// Each class behaves as its first state does.
  Automaton quotient() const {
    std::vector<std::size_t> first(count_);
    for (std::size_t state = automaton_.size(); state-- > 0;) first[classes_[state]] = state;
    return ReachablePart(store_.nodes)
        .run(
            classes_[0], [&](StateId group) { return image(automaton_.transitions[first[group]]); },
            [&](StateId group) { return automaton_.outputs[first[group]]; });
  }

 private:
  Ref image(Ref ref) const { return is_leaf(ref) ? leaf(classes_[state_of(ref)]) : images_[ref]; }

  /// Rebuilds all diagrams with classes for leaves.
  void relabel() {
    store_.clear();
    for (std::size_t index = 0; index < images_.size(); ++index) {
      const Node& node = automaton_.nodes[index];
      images_[index] = store_.make(node.level, image(node.low), image(node.high));
    }
  }

  const Automaton& automaton_;
  NodeStore store_;
  TripleMap signatures_;
  std::vector<Ref> images_;
  std::vector<StateId> classes_;
  std::vector<StateId> refined_;
  std::size_t count_ = 0;
};

using Combine = std::function<Output(Output, Output)>;

class Product {
 public:
  Product(const Automaton& left, const Automaton& right, const Combine& combine, Budget& budget)
      : left_(left), right_(right), combine_(combine), memo_(budget, left.nodes.size() + right.nodes.size()) {}

  Automaton run() {
    memo_.intern(leaf(0), leaf(0), 0, add_state(0, 0));
    left_verdicts_ = verdicts(left_, right_, combine_);
    right_verdicts_ = verdicts(right_, left_, [&](Output own, Output other) { return combine_(other, own); });
    for (std::size_t state = 0; state < pairs_.size(); ++state) {
      const auto [x, y] = pairs_[state];
      result_.transitions.push_back(x == absent ? leaf(state) : pair(left_.transitions[x], right_.transitions[y]));
    }
    return std::move(result_);
  }

 private:
  Ref add_state(StateId x, StateId y) {
    pairs_.emplace_back(x, y);
    result_.outputs.push_back(combine_(left_.outputs[x], right_.outputs[y]));
    return leaf(pairs_.size() - 1);
  }

  /// For each sink that settles the result whatever the other side does, a sink of the product.
  std::vector<Ref> verdicts(const Automaton& own, const Automaton& other, const Combine& combine) {
    std::vector<Ref> found(own.size(), absent);
    for (std::size_t state = 0; state < own.size(); ++state) {
      if (!own.is_sink(state)) continue;
      const Output first = combine(own.outputs[state], other.outputs[0]);
      const auto agrees = [&](Output output) {
        return output == other.outputs[0] || combine(own.outputs[state], output) == first;
      };
      if (!std::ranges::all_of(other.outputs, agrees)) continue;
      found[state] = leaf(pairs_.size());
      pairs_.emplace_back(absent, absent);
      result_.outputs.push_back(first);
    }
    return found;
  }

  Ref pair(Ref x, Ref y) {
    if (is_leaf(x) && left_verdicts_[state_of(x)] != absent) return left_verdicts_[state_of(x)];
    if (is_leaf(y) && right_verdicts_[state_of(y)] != absent) return right_verdicts_[state_of(y)];
    if (is_leaf(x) && is_leaf(y)) {
      const Ref state = memo_.intern(x, y, 0, leaf(pairs_.size()));
      return state == leaf(pairs_.size()) ? add_state(state_of(x), state_of(y)) : state;
    }
    if (const Ref known = memo_.find(x, y, 0); known != absent) return known;
    const Level level = std::min(top_level(left_.nodes, x), top_level(right_.nodes, y));
    const auto [x_low, x_high] = split(left_.nodes, x, level);
    const auto [y_low, y_high] = split(right_.nodes, y, level);
    const Ref low = pair(x_low, y_low);
    const Ref high = pair(x_high, y_high);
    return memo_.intern(x, y, 0, append_node(result_.nodes, level, low, high));
  }

  const Automaton& left_;
  const Automaton& right_;
  const Combine& combine_;
  TripleMap memo_;
  std::vector<std::pair<StateId, StateId>> pairs_;
  std::vector<Ref> left_verdicts_;
  std::vector<Ref> right_verdicts_;
  Automaton result_;
};

/// The diagram that tests `level` and goes on as `low` or `high`, which may test any levels.
Ref branch(NodeStore& store, TripleMap& memo, Level level, Ref low, Ref high) {
  if (low == high) return low;
  const Level top = std::min({level, top_level(store.nodes, low), top_level(store.nodes, high)});
  const auto [low_low, low_high] = split(store.nodes, low, top);
  const auto [high_low, high_high] = split(store.nodes, high, top);
  if (top == level) return store.make(level, low_low, high_high);
  if (const Ref known = memo.find(level, low, high); known != absent) return known;
  const Ref clear = branch(store, memo, level, low_low, high_low);
  const Ref set = branch(store, memo, level, low_high, high_high);
  return memo.intern(level, low, high, store.make(top, clear, set));
}

Work copying_work(const Automaton& automaton) {
  return operation_work / 2 + 4 * (automaton.nodes.size() + automaton.size());
}

}  // namespace

bool Automaton::can_give(Output output) const { return is_among(output, outputs); }

bool Automaton::reads(Track track) const { return std::ranges::binary_search(tracks, track); }

std::vector<Output> Automaton::distinct_outputs() const {
  std::vector<Output> found;
  std::ranges::unique_copy(outputs, std::back_inserter(found));
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Dfa constant(Output output) {
  return std::make_shared<const Automaton>(Automaton{.transitions = {leaf(0)}, .outputs = {output}});
}

Dfa minimise(const Automaton& automaton, Budget& budget) {
  Partition partition(automaton, budget);
  while (partition.refine()) {
  }
  Automaton result = partition.quotient();
  budget.spend(4 * copying_work(result));
  for (const Node& node : result.nodes) {
    const auto place = std::ranges::lower_bound(result.tracks, track_of(node.level));
    if (place == result.tracks.end() || *place != track_of(node.level))
      result.tracks.insert(place, track_of(node.level));
  }
  return std::make_shared<const Automaton>(std::move(result));
}

Dfa extrapolate(const Dfa& sample, std::size_t depth, Budget& budget) {
  Partition partition(*sample, budget);
  for (std::size_t round = 0; round < depth; ++round) partition.refine();
  return minimise(partition.quotient(), budget);
}

Dfa map_outputs(const Dfa& dfa, const std::function<Output(Output)>& change, Budget& budget) {
  budget.spend(2 * copying_work(*dfa));
  const std::vector<Output> before = dfa->distinct_outputs();
  std::vector<Output> after = mapped(before, change);
  if (after == before) return dfa;
  Automaton result = *dfa;
  for (Output& output : result.outputs) output = after[std::ranges::lower_bound(before, output) - before.begin()];
  std::ranges::sort(after);
  if (std::ranges::adjacent_find(after) != after.end()) return minimise(result, budget);
  return std::make_shared<const Automaton>(std::move(result));
}

Dfa product(const Dfa& left, const Dfa& right, const Combine& combine, Budget& budget) {
  if (left->size() == 1) {
    return map_outputs(
        right, [&](Output output) { return combine(left->outputs[0], output); }, budget);
  }
  if (right->size() == 1) {
    return map_outputs(
        left, [&](Output output) { return combine(output, right->outputs[0]); }, budget);
  }
  budget.spend(operation_work + copying_work(*left) + copying_work(*right));
  const Automaton pairs = Product(*left, *right, combine, budget).run();
  return minimise(pairs, budget);
}

Dfa rename_tracks(const Dfa& dfa, const std::function<Track(Track)>& image, Budget& budget) {
  Tracks images = mapped(dfa->tracks, image);
  if (images == dfa->tracks) return dfa;
  budget.spend(2 * copying_work(*dfa));
  Automaton result = *dfa;
  for (Node& node : result.nodes) node.level = level_of(image(track_of(node.level)), bit_of(node.level));
  if (std::ranges::adjacent_find(images, std::greater_equal<>()) == images.end()) {
    result.tracks = std::move(images);
    return std::make_shared<const Automaton>(std::move(result));
  }
  NodeStore store(budget, result.nodes.size());
  TripleMap memo(budget);
  std::vector<Ref> ordered;
  const auto reordered = [&](Ref ref) { return is_leaf(ref) ? ref : ordered[ref]; };
  for (const Node& node : result.nodes) {
    ordered.push_back(branch(store, memo, node.level, reordered(node.low), reordered(node.high)));
  }
  const auto transition = [&](StateId state) { return reordered(result.transitions[state]); };
  return minimise(ReachablePart(store.nodes).run(0, transition, [&](StateId state) { return result.outputs[state]; }),
                  budget);
}

}  // namespace gameproof::automata
