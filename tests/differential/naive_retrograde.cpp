// Outcomes and remotenesses where play may go on for ever.
//
// It takes the positions nearest to the one asked about, and supposes that nobody can force anything there. Then it
// applies the game's equation to each, over and over, until nothing changes. What lies beyond them is known only within
// bounds, so that is done once for each bound.
#include <algorithm>

#include "differential/naive.hpp"

namespace gameproof::differential {
namespace {

/// The numbers of positions to take, until the answer is known.
constexpr std::size_t sizes[] = {12, 40, 160};

using Time = std::optional<Integer>;

Time sooner(const Time& a, const Time& b) { return a && b ? std::min(*a, *b) : a ? a : b; }
Time later(const Time& a, const Time& b) { return a && b ? std::max(*a, *b) : Time(); }
Time one_move_after(const Time& time) { return time ? *time + 1 : Time(); }

}  // namespace

class Naive::Retrograde {
 public:
  Retrograde(Naive& naive, GameId game) : naive_(naive), game_(game) {}

  static std::optional<Integer> value(const Prospect& prospect, ValueKind kind) {
    const auto& [soonest, latest, explored] = prospect;
    if (!soonest.of_mover && !soonest.of_other)
      return kind == ValueKind::Outcome ? value_of(Outcome::Draw) : no_remoteness;
    if (!latest.of_mover && !latest.of_other) return std::nullopt;
    if (kind == ValueKind::Outcome) return value_of(latest.of_mover ? Outcome::Win : Outcome::Loss);
    return soonest == latest ? sooner(latest.of_mover, latest.of_other) : std::nullopt;
  }

  Prospect& prospect_of(const Values& position) {
    const Key key = {{Declaration::Kind::Game, game_}, position};
    std::map<Key, Prospect>& known = naive_.memory_->prospects;
    if (const auto found = known.find(key); found != known.end()) return found->second;
    return known[key] = at_first_sight(position);
  }

  void analyse(const Values& start, std::size_t size) {
    const std::vector<Node> nodes = nearest(start, size);
    // The bounds are stored only once both are complete, since the steps may run out.
    const std::map<const Prospect*, Times> soonest = iterate(nodes, &Prospect::soonest);
    const std::map<const Prospect*, Times> latest = iterate(nodes, &Prospect::latest);
    for (const Node& node : nodes) {
      node.prospect->soonest = soonest.at(node.prospect);
      node.prospect->latest = latest.at(node.prospect);
    }
  }

 private:
  struct Node {
    Values position;
    Prospect* prospect = nullptr;
    std::vector<const Prospect*> options;
  };

  static Times times_of(Outcome outcome, const Integer& length) {
    return {outcome == Outcome::Win ? length : Time(), outcome == Outcome::Loss ? length : Time()};
  }

  Prospect at_first_sight(const Values& position) {
    if (const std::optional<Integer> stated = naive_.stated_value(game_, ValueKind::Outcome, position)) {
      const auto outcome = static_cast<Outcome>(stated->small());
      const std::optional<Integer> length = naive_.stated_value(game_, ValueKind::Remoteness, position);
      const Integer longer_than_any = power(2, 300);
      // Exploring would not make it more exact.
      return {times_of(outcome, length.value_or(0)), times_of(outcome, length.value_or(longer_than_any)), SIZE_MAX};
    }
    if (!naive_.turn_at(game_, position).options.empty()) return {};
    const Times at_once = times_of(naive_.final_outcome(game_, {position}), 0);
    return {at_once, at_once};
  }

  std::vector<Node> nearest(const Values& start, std::size_t size) {
    std::vector<Node> nodes = {{start, &prospect_of(start)}};
    std::set<Values> taken = {start};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      for (const auto& [target, scores] : naive_.turn_at(game_, nodes[next].position).options) {
        naive_.spend(1);
        Prospect& option = prospect_of(target[0]);
        nodes[next].options.push_back(&option);
        const bool is_open = option.soonest != option.latest && option.explored != SIZE_MAX;
        if (is_open && nodes.size() < size && taken.insert(target[0]).second) nodes.push_back({target[0], &option});
      }
    }
    std::ranges::reverse(nodes);
    return nodes;
  }

  std::map<const Prospect*, Times> iterate(const std::vector<Node>& nodes, Times Prospect::*bound) {
    std::map<const Prospect*, Times> times;
    for (const Node& node : nodes) times[node.prospect] = Times();
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const Node& node : nodes) {
        naive_.spend(1 + node.options.size() / 2);
        Time quickest_win;
        Time longest_defence = 0;
        for (const Prospect* option : node.options) {
          const Times& after = times.contains(option) ? times.at(option) : option->*bound;
          quickest_win = sooner(quickest_win, after.of_other);
          longest_defence = later(longest_defence, after.of_mover);
        }
        const Times now = {one_move_after(quickest_win), one_move_after(longest_defence)};
        has_changed = has_changed || now != times[node.prospect];
        times[node.prospect] = now;
      }
    }
    return times;
  }

  Naive& naive_;
  GameId game_;
};

Integer Naive::analyse_backwards(GameId game, ValueKind kind, const Values& position) {
  Retrograde retrograde(*this, game);
  Prospect& prospect = retrograde.prospect_of(position);
  for (const std::size_t size : sizes) {
    if (Retrograde::value(prospect, kind) || prospect.explored >= size) continue;
    retrograde.analyse(position, size);
    prospect.explored = size;
  }
  const std::optional<Integer> found = Retrograde::value(prospect, kind);
  if (!found) throw GivesUp();
  return *found;
}

}  // namespace gameproof::differential
