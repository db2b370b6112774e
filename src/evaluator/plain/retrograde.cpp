#include "evaluator/plain/retrograde.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <span>
#include <tuple>

namespace gameproof::evaluator {
namespace {

constexpr std::uint32_t never = GraphNode::never;
constexpr Work node_work = 40;
constexpr Work edge_work = 8;

/// The moves of a part, backwards. Nodes are numbered by their places in the part.
struct Predecessors {
  Predecessors(const std::vector<GraphNode>& graph, const std::vector<std::uint32_t>& part) : ends(part.size() + 1) {
    for (const std::uint32_t node : part) {
      for (const std::uint32_t option : graph[node].options) ++ends[graph[option].place + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    sources.resize(ends.back());
    for (std::uint32_t place = 0; place < part.size(); ++place) {
      for (const std::uint32_t option : graph[part[place]].options) sources[ends[graph[option].place]++] = place;
    }
  }

  std::span<const std::uint32_t> of(std::uint32_t place) const {
    const std::size_t first = place == 0 ? 0 : ends[place - 1];
    return std::span(sources).subspan(first, ends[place] - first);
  }

  std::vector<std::size_t> ends;
  std::vector<std::uint32_t> sources;
};

struct Lengths {
  std::uint32_t win = never;
  std::uint32_t loss = never;
};

/// One run, in the order of rising length as in Dijkstra's algorithm. A node loses once all its options have won.
std::vector<Lengths> work_backwards(const std::vector<GraphNode>& graph, const std::vector<std::uint32_t>& part,
                                    const Predecessors& predecessors, bool counts_unknown, Budget& budget) {
  using Event = std::tuple<std::uint32_t, std::uint32_t, bool>;  // A length, a place, and whether it wins.
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events;
  std::vector<Lengths> found(part.size());
  std::vector<std::size_t> open_options(part.size());
  const auto offer_win = [&](std::uint32_t place, std::uint32_t length) {
    if (length >= found[place].win) return;
    found[place].win = length;
    events.emplace(length, place, true);
  };
  const auto offer_loss = [&](std::uint32_t place, std::uint32_t length) {
    const GraphNode& node = graph[part[place]];
    if (node.loss_length == never || (!node.is_complete && !counts_unknown)) return;
    found[place].loss = std::max(length, node.loss_length);
    events.emplace(found[place].loss, place, false);
  };

  budget.spend(node_work * part.size() + edge_work * predecessors.sources.size());
  for (std::uint32_t place = 0; place < part.size(); ++place) {
    const GraphNode& node = graph[part[place]];
    open_options[place] = node.options.size();
    const bool has_move = !node.options.empty() || node.loss_length != 0;
    const std::uint32_t quickest = has_move ? 1 : 0;
    offer_win(place, counts_unknown && !node.is_complete ? quickest : node.win_length);
    if (node.options.empty()) offer_loss(place, 0);
  }
  while (!events.empty()) {
    const auto [length, place, wins] = events.top();
    events.pop();
    budget.spend(node_work);
    if (wins && length != found[place].win) continue;
    for (const std::uint32_t source : predecessors.of(place)) {
      if (!wins) offer_win(source, length + 1);
      if (wins && --open_options[source] == 0) offer_loss(source, length + 1);
    }
  }
  return found;
}

}  // namespace

void GraphNode::add_settled(Fate option) {
  if (option.outcome == Outcome::Loss) win_length = std::min(win_length, option.length + 1);
  loss_length = option.outcome == Outcome::Win ? std::max(loss_length, option.length + 1) : never;
}

std::vector<std::optional<Fate>> analyse_backwards(const std::vector<GraphNode>& graph,
                                                   const std::vector<std::uint32_t>& part, bool needs_lengths,
                                                   Budget& budget) {
  const Predecessors predecessors(graph, part);
  const std::vector<Lengths> sure = work_backwards(graph, part, predecessors, false, budget);
  const std::vector<Lengths> possible = work_backwards(graph, part, predecessors, true, budget);
  const auto is_exact = [&](std::uint32_t most, std::uint32_t least) {
    return most != never && (!needs_lengths || most == least);
  };
  std::vector<std::optional<Fate>> fates(part.size());
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (is_exact(sure[i].win, possible[i].win)) fates[i] = {Outcome::Win, sure[i].win};
    if (is_exact(sure[i].loss, possible[i].loss)) fates[i] = {Outcome::Loss, sure[i].loss};
    if (possible[i].win == never && possible[i].loss == never) fates[i] = {Outcome::Draw, 0};
  }
  return fates;
}

}  // namespace gameproof::evaluator
