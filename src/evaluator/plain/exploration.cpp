#include "evaluator/plain/exploration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <queue>

#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/retrograde.hpp"
#include "evaluator/position_text.hpp"

namespace gameproof::evaluator {
namespace {

/// A round lists this many options, and as many as are still in question from the rounds before.
constexpr std::size_t least_round = 8;
/// Of one position at its first listing, so that a move with countless options is never listed. It then doubles.
constexpr std::uint32_t least_listing = 32;
constexpr std::size_t node_bytes = 250;
constexpr std::size_t edge_bytes = 12;

class Exploration {
 public:
  Exploration(Interpreter& interpreter, Memo& memo)
      : interpreter_(interpreter),
        memo_(memo),
        needs_lengths_(memo.kind == ValueKind::Remoteness),
        allowance_(interpreter.walker.allowance()),
        index_(memo.width) {}

  Explored run(Arguments positions) {
    for (std::size_t first = 0; first < positions.size(); first += memo_.width) {
      const Arguments position = positions.subspan(first, memo_.width);
      const Value known = settled_value(position);
      roots_.push_back(node_of(position));
      states_[roots_.back()].value = known;
      root_size_ = std::max(root_size_, states_[roots_.back()].size);
    }
    for (gather(); !part_.empty() && explore_further(); gather()) analyse();
    Explored result;
    for (const std::uint32_t root : roots_) result.values.push_back(states_[root].value);
    if (part_.empty()) return result;
    memo_.searched_size = std::max(memo_.searched_size, root_size_);
    result.reason = reason_at(part_[0]);
    return result;
  }

 private:
  struct State {
    Integer size;
    Value value = unknown_value;
    std::uint32_t most_listed = 0;
    std::uint32_t round = 0;  // The last in which it was in question.
    bool is_blocked = false;  // Its options cannot be listed.
  };

  Value settled_value(Arguments position) const {
    const Value value = memo_.in_table(position);
    return value != unknown_value ? value : memo_.in_index(position, *interpreter_.budget);
  }

  Fate fate_of(Value value) const {
    if (!needs_lengths_) return {static_cast<Outcome>(value), 0};
    const Integer standing = memo_.numbers.decode(value);
    if (standing.sign() < 0) return {};
    return {outcome_of_standing(standing), static_cast<std::uint32_t>(standing.small() / 2)};
  }

  void settle(std::uint32_t node, Fate fate) {
    const std::int64_t standing = 2 * std::int64_t{fate.length} + standing_at_end(fate.outcome);
    const Value value = needs_lengths_ ? memo_.numbers.encode(standing) : value_of(fate.outcome);
    const std::uint32_t entry = memo_.entry_of(index_.at(node), *interpreter_.budget);
    memo_.values[entry] = states_[node].value = value;
    edges_ -= graph_[node].options.size();
    graph_[node] = {};
  }

  std::uint32_t node_of(Arguments position) {
    Budget& budget = *interpreter_.budget;
    const std::uint32_t node =
        memo_.sorted.empty() ? index_.insert(position, budget) : index_.insert(memo_.key_of(position, budget), budget);
    if (node < graph_.size()) return node;
    interpreter_.spend(40 + surcharge(position));
    graph_.emplace_back();
    states_.push_back({size_of(position)});
    return node;
  }

  std::size_t bytes() const { return index_.bytes() + node_bytes * graph_.size() + edge_bytes * edges_; }

  /// False if there may be more than these.
  bool list_batch(const Values& position, std::size_t most) {
    batch_.clear();
    Accelerator* const fast = interpreter_.accelerator;
    if (fast != nullptr && fast->list_options(memo_, position, false, batch_)) return true;
    batch_.clear();
    OptionStream stream(interpreter_, memo_.game, position, OptionStream::Order::SmallestFirst);
    while (batch_.ends.size() < most) {
      std::optional<Play> play = stream.next();
      if (!play) return true;
      for (Integer& coordinate : play->target) batch_.coordinates.push_back(std::move(coordinate));
      batch_.end_option();
    }
    return false;
  }

  /// Lists a node's options, or more of them than before. A limit of size leaves it unknown for good.
  void expand(std::uint32_t node) {
    const Values position = to_values(index_.at(node));
    const std::uint32_t most = states_[node].most_listed = std::max(least_listing, 2 * states_[node].most_listed);
    GraphNode fresh;
    try {
      fresh.is_complete = list_batch(position, most);
    } catch (const LimitReached& stop) {
      if (stop.limit() != Limit::Size) throw;
      interpreter_.spend(10'000);
      states_[node].is_blocked = true;
      if (obstacle_.empty()) obstacle_ = stop.what();
      batch_.clear();
      return;
    }
    if (batch_.ends.empty()) return settle(node, {final_outcome(interpreter_, memo_.game, position), 0});
    for (std::size_t first = 0; first < batch_.coordinates.size(); first += memo_.width) {
      const Arguments target = Arguments(batch_.coordinates).subspan(first, memo_.width);
      const Value known = settled_value(target);
      if (known == unknown_value) {
        fresh.options.push_back(node_of(target));
        continue;
      }
      fresh.add_settled(fate_of(known));
      if (!needs_lengths_ && known == value_of(Outcome::Loss)) return settle(node, {Outcome::Win, 0});
    }
    edges_ += fresh.options.size() - graph_[node].options.size();
    graph_[node] = std::move(fresh);
    interpreter_.budget->require_memory(memo_.index.bytes() + bytes(), "the search");
  }

  void add_to_part(std::uint32_t node) {
    State& state = states_[node];
    if (state.round == round_ || state.value != unknown_value) return;
    state.round = round_;
    graph_[node].place = static_cast<std::uint32_t>(part_.size());
    part_.push_back(node);
  }

  /// Finds the nodes that are still in question, nearest first. Options that have been settled cease to be nodes.
  void gather() {
    ++round_;
    part_.clear();
    part_edges_ = 0;
    for (const std::uint32_t root : roots_) add_to_part(root);
    for (std::size_t next = 0; next < part_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      GraphNode& node = graph_[part_[next]];
      interpreter_.spend(10 + 4 * node.options.size());
      edges_ -= std::erase_if(node.options, [&](std::uint32_t option) {
        const Value value = states_[option].value;
        if (value != unknown_value) node.add_settled(fate_of(value));
        return value != unknown_value;
      });
      part_edges_ += node.options.size();
      for (const std::uint32_t option : node.options) add_to_part(option);
    }
  }

  void analyse() {
    gather();
    const Work before = interpreter_.budget->spent();
    const std::vector<std::optional<Fate>> fates =
        analyse_backwards(graph_, part_, needs_lengths_, *interpreter_.budget);
    for (std::size_t place = 0; place < part_.size(); ++place) {
      if (const std::optional<Fate>& fate = fates[place]) settle(part_[place], *fate);
    }
    climbed_ += (interpreter_.budget->spent() - before) / std::max(expansions_, climbs_ + 1) * climbs_;
  }

  /// What an earlier search left undecided counts as a climb too, or each position above it would cost as much again.
  bool is_climb(std::uint32_t node) const {
    const Integer& size = states_[node].size;
    if (size <= root_size_ && size > memo_.searched_size) return false;
    return node >= roots_.size() || states_[node].most_listed > 0;
  }

  bool may_expand(std::uint32_t node) const {
    const State& state = states_[node];
    if (graph_[node].is_complete || state.is_blocked || state.value != unknown_value) return false;
    return !is_climb(node) || (climbed_ < allowance_ && bytes() < interpreter_.budget->memory() / 4);
  }

  /// One round. It takes the nearest node and the smallest in turn: the one finds a quick win however large, and the
  /// other the way down to the ends. False if nothing is left to explore.
  bool explore_further() {
    const auto is_larger = [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(states_[a].size, a) > std::tie(states_[b].size, b);
    };
    std::deque<std::uint32_t> nearest;
    std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, decltype(is_larger)> smallest(is_larger);
    const auto enqueue = [&](std::uint32_t node) {
      if (!may_expand(node)) return;
      interpreter_.spend(30);
      nearest.push_back(node);
      smallest.push(node);
    };
    std::ranges::for_each(part_, enqueue);
    const std::size_t wanted = least_round + part_.size() + part_edges_;
    const std::uint32_t turn = ++round_;  // Marks the nodes that have had theirs.
    expansions_ = climbs_ = 0;
    for (std::size_t listed = 0; listed < wanted && !nearest.empty() && !smallest.empty();) {
      const bool is_nearest = expansions_ % 2 == 0;
      const std::uint32_t node = is_nearest ? nearest.front() : smallest.top();
      is_nearest ? nearest.pop_front() : smallest.pop();
      if (states_[node].round == turn || !may_expand(node)) continue;
      states_[node].round = turn;
      expand_and_count(node);
      listed += 1 + batch_.ends.size();
      for (const std::uint32_t option : graph_[node].options) {
        if (states_[option].round + 1 >= turn) continue;
        states_[option].round = turn - 1;
        enqueue(option);
      }
    }
    return expansions_ > 0;
  }

  void expand_and_count(std::uint32_t node) {
    const Work before = interpreter_.budget->spent();
    const bool climbs = is_climb(node);
    expand(node);
    ++expansions_;
    if (!climbs) return;
    ++climbs_;
    climbed_ += interpreter_.budget->spent() - before;
  }

  std::string reason_at(std::uint32_t root) const {
    const Game& game = interpreter_.module.games[memo_.game];
    const std::string subject =
        fmt::format("the {} of {} in `{}` is undecided", needs_lengths_ ? "remoteness" : "outcome",
                    describe_position(game, index_.at(root)), game.name);
    if (!obstacle_.empty()) return subject + ": " + obstacle_;
    return fmt::format("{}: play may go on for ever, and leads beyond the {} positions that were explored", subject,
                       graph_.size());
  }

  Interpreter& interpreter_;
  Memo& memo_;
  bool needs_lengths_;
  Work allowance_;
  Work climbed_ = 0;

  TupleIndex index_;  // Numbers the nodes, the roots first.
  std::vector<GraphNode> graph_;
  std::vector<State> states_;
  std::size_t edges_ = 0;
  std::vector<std::uint32_t> roots_;
  Integer root_size_;
  std::string obstacle_;

  std::uint32_t round_ = 0;
  std::vector<std::uint32_t> part_;  // The nodes without a value that a root reaches through such nodes.
  std::size_t part_edges_ = 0;
  std::size_t expansions_ = 0;  // These two of the last round.
  std::size_t climbs_ = 0;
  OptionBatch batch_;
};

}  // namespace

Explored explore(Interpreter& interpreter, Memo& memo, Arguments positions) {
  interpreter.spend(400);
  return Exploration(interpreter, memo).run(positions);
}

Value value_by_exploration(Interpreter& interpreter, Memo& memo, Arguments position) {
  const Explored found = explore(interpreter, memo, position);
  if (found.values[0] == unknown_value) throw LimitReached(Limit::Size, found.reason);
  return found.values[0];
}

}  // namespace gameproof::evaluator
