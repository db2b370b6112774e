// The subset construction of projection.cpp, with multiplicities: a state of the result tells how many words on the
// summed track lead to each state of the source. Those numbers are capped, or taken modulo a constant, so there are
// finitely many such bags. No track is copied, however large the cap.
#include "automata/machine/tally.hpp"

#include <algorithm>

#include "automata/machine/diagrams.hpp"
#include "core/errors.hpp"

namespace gameproof::automata {
namespace {

class Tally {
 public:
  Tally(const Automaton& source, Reduction reduction, Budget& budget)
      : source_(source),
        reduction_(reduction),
        budget_(budget),
        store_(budget, source.nodes.size()),
        sums_(budget, source.nodes.size()),
        by_hash_(budget) {
    bags_.emplace_back().transitions = empty;
    for (StateId state = 0; state < source.size(); ++state) {
      const bool is_dead = source.is_sink(state) && source.outputs[state] == 0;
      singles_.push_back(is_dead ? empty : intern({{state, 1}}, empty, empty));
    }
  }

  Automaton run(Track track, std::uint32_t digits) {
    add_transitions_of_singles(track, digits);
    return ReachablePart(store_.nodes)
        .run(
            start(), [&](StateId bag) { return transitions(bag); }, [&](StateId bag) { return output(bag); });
  }

 private:
  struct Member {
    StateId state = 0;
    std::uint32_t times = 0;
    friend bool operator==(const Member&, const Member&) = default;
  };
  using Members = std::vector<Member>;  // By rising state.

  /// One that is not a single state is the sum of two earlier ones.
  struct Bag {
    Members members;
    StateId left = 0;
    StateId right = 0;
    Ref transitions = absent;
  };

  static constexpr Ref empty = leaf(0);

  Output reduced(Output number) const {
    const auto size = static_cast<Output>(reduction_.size);
    return reduction_.kind == Reduction::Kind::Cap ? std::min(number, size) : number % size;
  }

  Output output(StateId bag) const {
    Output sum = 0;
    for (const auto& [state, times] : bags_[bag].members) sum = reduced(sum + times * reduced(source_.outputs[state]));
    return sum;
  }

  /// Digit by digit, since a diagram skips the bits that do not matter, and has codes that are no digits.
  void add_transitions_of_singles(Track track, std::uint32_t digits) {
    std::vector<Ref> sums(source_.size(), empty);
    std::vector<Ref> images(source_.nodes.size());
    const auto image = [&](Ref ref) { return is_leaf(ref) ? singles_[state_of(ref)] : images[ref]; };
    for (std::uint32_t digit = 0; digit < digits; ++digit) {
      budget_.spend(2 * (images.size() + sums.size()));
      for (std::size_t index = 0; index < images.size(); ++index) {
        const Node& node = source_.nodes[index];
        images[index] = track_of(node.level) == track ? image(node.follow(digit))
                                                      : store_.make(node.level, image(node.low), image(node.high));
      }
      for (StateId state = 0; state < sums.size(); ++state) {
        sums[state] = add(sums[state], image(source_.transitions[state]));
      }
    }
    for (StateId state = 0; state < sums.size(); ++state) bags_[state_of(singles_[state])].transitions = sums[state];
  }

  /// The summed number may be longer than the others, but by fewer digits than there are states: its further digits
  /// could otherwise be repeated, and the sum would have no end.
  StateId start() {
    Ref bag = singles_[0];
    for (std::size_t length = 0; length <= source_.size(); ++length) {
      Ref next = transitions(state_of(bag));
      while (!is_leaf(next)) next = store_.nodes[next].low;
      if (next == bag) return state_of(bag);
      bag = next;
    }
    throw InternalFault("the automata counted over an endless range");
  }

  Ref transitions(StateId wanted) {
    for (std::vector<StateId> pending = {wanted}; !pending.empty();) {
      const StateId id = pending.back();
      const Ref left = bags_[bags_[id].left].transitions;
      const Ref right = bags_[bags_[id].right].transitions;
      if (bags_[id].transitions != absent) {
        pending.pop_back();
      } else if (left == absent || right == absent) {
        pending.push_back(left == absent ? bags_[id].left : bags_[id].right);
      } else {
        const Ref diagram = add(left, right);
        bags_[id].transitions = diagram;
      }
    }
    return bags_[wanted].transitions;
  }

  Ref add(Ref x, Ref y) {
    if (x == empty || y == empty) return x == empty ? y : x;
    if (x > y) std::swap(x, y);
    if (const Ref known = sums_.find(x, y, 0); known != absent) return known;
    if (is_leaf(x)) {
      const Members sum = merged(bags_[state_of(x)].members, bags_[state_of(y)].members);
      return sums_.intern(x, y, 0, intern(sum, x, y));
    }
    const Level level = std::min(top_level(store_.nodes, x), top_level(store_.nodes, y));
    const auto [x_low, x_high] = split(store_.nodes, x, level);
    const auto [y_low, y_high] = split(store_.nodes, y, level);
    const Ref low = add(x_low, y_low);
    const Ref high = add(x_high, y_high);
    return sums_.intern(x, y, 0, store_.make(level, low, high));
  }

  Members merged(const Members& first, const Members& second) const {
    Members all(first.size() + second.size());
    std::ranges::merge(first, second, all.begin(), {}, &Member::state, &Member::state);
    for (std::size_t i = 1; i < all.size(); ++i) {
      if (all[i].state != all[i - 1].state) continue;
      all[i].times = static_cast<std::uint32_t>(reduced(all[i].times + std::exchange(all[i - 1].times, 0)));
    }
    std::erase_if(all, [](const Member& member) { return member.times == 0; });
    return all;
  }

  Ref intern(const Members& members, Ref left, Ref right) {
    if (members.empty()) return empty;
    budget_.spend(4 * lookup_work + 8 * members.size());
    std::uint64_t hash = 0;
    for (const auto& [state, times] : members) {
      hash = (std::rotl(hash, 23) + (std::uint64_t{times} << 32) + state) * 0x9E3779B97F4A7C15U;
    }
    const auto fresh = static_cast<StateId>(bags_.size());
    for (std::uint32_t collisions = 0;; ++collisions) {
      const StateId known = by_hash_.intern_wide(hash, collisions, fresh);
      if (known == fresh) break;
      if (bags_[known].members == members) return leaf(known);
    }
    bytes_ += 4 * sizeof(Bag) + members.size() * sizeof(Member);
    budget_.require_memory(bytes_, "an automaton");
    bags_.push_back({members, state_of(left), state_of(right)});
    return leaf(fresh);
  }

  const Automaton& source_;
  Reduction reduction_;
  Budget& budget_;
  NodeStore store_;  // Its leaves are bags.
  TripleMap sums_;
  TripleMap by_hash_;
  std::vector<Bag> bags_;
  std::vector<Ref> singles_;  // By state of the source.
  std::size_t bytes_ = 0;
};

}  // namespace

Dfa has_finitely_many(const Dfa& set, const Tracks& tracks, Track spare, Atoms& atoms, Algebra& algebra) {
  const auto is_bounded = [&](Track track) {
    const Dfa values = algebra.exists(filtered(tracks, [&](Track other) { return other != track; }), {set});
    const Dfa is_exceeded = algebra.exists({track}, {values, atoms.is_less(spare, track)});
    return algebra.exists(spare, algebra.negation(is_exceeded));
  };
  return algebra.all(mapped(tracks, is_bounded));
}

Dfa tally(Dfa weights, const Tracks& tracks, Reduction reduction, Algebra& algebra) {
  for (std::size_t i = tracks.size(); i-- > 0;) {
    const Dfa source = algebra.canonical(weights);
    const Automaton bags = Tally(*source, reduction, algebra.budget()).run(tracks[i], algebra.numeration().base);
    weights = minimise(bags, algebra.budget());
  }
  return weights;
}

}  // namespace gameproof::automata
