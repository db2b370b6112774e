// For each goal in turn, a backward pass marks the states from which acceptance is possible, and a forward pass takes
// the first digit that keeps it so. Both passes are subset constructions, made lazily: a step from one set of states
// over one column is computed once, and then looked up.
#include "automata/machine/tuples.hpp"

#include <algorithm>
#include <utility>

namespace gameproof::automata {
namespace {

constexpr std::uint32_t open_place = ~std::uint32_t{0};
constexpr std::size_t set_bytes = 400;

/// What can be read while the fixed tracks still hold leading zeros.
struct Prelude {
  std::size_t states = 0;
  std::size_t depth = 0;                       // The digits that it takes to reach the farthest state,
  std::optional<std::size_t> accepting_depth;  // and the nearest that accepts.
};

Prelude prelude(const Automaton& set, const Assignment& fixed) {
  Prelude found;
  std::vector<bool> is_met(set.nodes.size() + set.size());
  std::vector<Ref> pending = {leaf(0)};
  for (std::size_t depth = 0; !pending.empty(); ++depth) {
    std::vector<Ref> later;
    while (!pending.empty()) {
      const Ref ref = pending.back();
      pending.pop_back();
      const std::size_t index = is_leaf(ref) ? set.nodes.size() + state_of(ref) : ref;
      if (is_met[index]) continue;
      is_met[index] = true;
      if (is_leaf(ref)) {
        ++found.states;
        found.depth = depth;
        if (set.outputs[state_of(ref)] == yes && !found.accepting_depth) found.accepting_depth = depth;
        later.push_back(set.transitions[state_of(ref)]);
      } else {
        pending.push_back(set.nodes[ref].low);
        if (!fixed.contains(track_of(set.nodes[ref].level))) pending.push_back(set.nodes[ref].high);
      }
    }
    pending = std::move(later);
  }
  return found;
}

}  // namespace

TupleEnumerator::TupleEnumerator(const Dfa& set, const Assignment& fixed, std::vector<Goal> goals,
                                 std::optional<std::size_t> spare_digits, Algebra& algebra)
    : set_(algebra.canonical(set)),
      numeration_(algebra.numeration()),
      budget_(algebra.budget()),
      fixed_(fixed),
      goals_(std::move(goals)),
      live_sets_(budget_, set_bytes + set_->size() / 4),
      reached_sets_(budget_, set_bytes),
      column_numbers_(budget_),
      known_predecessors_(budget_),
      known_choices_(budget_),
      visits_(set_->nodes.size() + set_->size()) {
  GAMEPROOF_REQUIRE(std::ranges::is_sorted(goals_, {}, &Goal::is_witness));
  budget_.spend(20 * visits_.size());
  Values given;
  for (const auto& [track, value] : fixed) {
    tracks_.push_back(track);
    given.push_back(value);
  }
  for (const Goal& goal : goals_) tracks_.push_back(goal.track);
  const Words& spelled = algebra.spell(given);

  // A word that met a state twice before the fixed tracks begin could be pumped. So among finitely many tuples, each
  // has fewer digits there than there are states, and it has witnesses that begin at most as many digits before it.
  const Prelude before = prelude(*set_, fixed);
  const std::size_t shortest = fixed.empty() ? before.accepting_depth.value_or(0) : before.depth;
  const std::size_t padding = spare_digits ? shortest + *spare_digits : 2 * before.states;
  length_ = padding + length_of(spelled);

  budget_.require_memory(length_ * ((tracks_.size() + 2) * sizeof(std::uint32_t) + sizeof(Fork)), "a walk over digits");
  words_.resize(tracks_.empty() ? 0 : std::ranges::max(tracks_) + 1);
  for (std::size_t i = 0; i < spelled.size(); ++i) {
    words_[tracks_[i]].resize(padding);
    words_[tracks_[i]].insert(words_[tracks_[i]].end(), spelled[i].begin(), spelled[i].end());
  }
  live_.resize(length_ + 1);
  columns_.resize(length_);
  live_[length_] = live_sets_.number(mapped(set_->outputs, [](Output output) { return output == yes; }));
}

std::uint32_t TupleEnumerator::digit(Track track, std::size_t place) const {
  return track < words_.size() && !words_[track].empty() ? words_[track][place] : open_place;
}

Assignment TupleEnumerator::values() const {
  Assignment found = fixed_;
  for (const Goal& goal : goals_) found[goal.track] = value_of(words_[goal.track], numeration_, budget_);
  return found;
}

/// Keeps the digits before the last fork, and chooses all others afresh.
bool TupleEnumerator::next() {
  if (forks_.empty()) return false;
  const Fork from = forks_.back();
  forks_.pop_back();
  for (std::size_t goal = from.goal; goal < goals_.size(); ++goal) {
    Digits& word = words_[goals_[goal].track];
    word.resize(goal == from.goal ? from.place : 0);
    word.resize(length_, open_place);
  }
  mark_live(from.goal);
  if (!live_sets_.items[live_[0]][0]) return false;
  if (!goals_.empty()) walk_forward(from);
  for (std::size_t goal = from.goal + 1; goal < goals_.size(); ++goal) {
    mark_live(goal);
    walk_forward({.goal = goal});
  }
  return true;
}

/// Equal for two places, in any passes, just if they have the same goal and the same digits so far. The numbers are
/// the nodes of a trie, with a root for each goal and two digits on an edge.
std::uint32_t TupleEnumerator::column_number(std::size_t goal, std::size_t place) {
  const std::size_t known = std::min(fixed_.size() + goal + 1, tracks_.size());
  const auto roots = static_cast<std::uint32_t>(goals_.size() + 1);
  auto node = static_cast<std::uint32_t>(goal);
  for (std::size_t i = 0; i < known; i += 2) {
    const std::uint32_t second = i + 1 < known ? digit(tracks_[i + 1], place) : 0;
    node = column_numbers_.intern(node, digit(tracks_[i], place), second, roots + column_numbers_.size());
  }
  return node;
}

void TupleEnumerator::mark_live(std::size_t goal) {
  for (std::size_t place = length_; place-- > 0;) {
    const SetId later = live_[place + 1];
    columns_[place] = column_number(goal, place);
    live_[place] = known_predecessors_.find(columns_[place], later, 0);
    if (live_[place] != absent) continue;
    live_[place] = live_sets_.number(predecessors(live_sets_.items[later], place));
    known_predecessors_.intern(columns_[place], later, 0, live_[place]);
  }
}

/// The states from which the column at `place` can lead into `later`.
std::vector<bool> TupleEnumerator::predecessors(const std::vector<bool>& later, std::size_t place) {
  budget_.spend(5 * visits_.size());
  std::vector<char> leads_on(set_->nodes.size());
  const auto is_live = [&](Ref ref) -> bool { return is_leaf(ref) ? later[state_of(ref)] : leads_on[ref] != 0; };
  for (std::size_t index = 0; index < leads_on.size(); ++index) {
    const Node& node = set_->nodes[index];
    const std::uint32_t given = digit(track_of(node.level), place);
    const bool leads = given == open_place ? is_live(node.low) || is_live(node.high) : is_live(node.follow(given));
    leads_on[index] = leads ? 1 : 0;
  }
  return mapped(set_->transitions, is_live);
}

/// Fills the open places of one goal, and notes where there was a choice.
void TupleEnumerator::walk_forward(const Fork& from) {
  const Goal& goal = goals_[from.goal];
  SetId reached = reached_sets_.number({0});
  for (std::size_t place = 0; place < length_; ++place) {
    Choice choice;
    if (place == from.place && from.rank > 0) {
      choice = choose(from, reached);
    } else {
      const auto fresh = static_cast<std::uint32_t>(choices_.size());
      const std::uint32_t index = known_choices_.intern(columns_[place], reached, live_[place + 1], fresh);
      if (index == fresh) choices_.push_back(choose({from.goal, place}, reached));
      choice = choices_[index];
    }
    words_[goal.track][place] = choice.digit;
    reached = choice.reached;
    if (choice.next_rank != absent && !goal.is_witness) forks_.push_back({from.goal, place, choice.next_rank});
  }
}

/// The digit that is given, or else the first from `at` on that leads somewhere.
TupleEnumerator::Choice TupleEnumerator::choose(const Fork& at, SetId reached) {
  std::uint32_t& tried = words_[goals_[at.goal].track][at.place];
  if (tried != open_place) return {.digit = tried, .reached = reached_sets_.number(live_successors(reached, at.place))};
  Choice choice;
  for (std::uint32_t rank = at.rank; rank < numeration_.base && choice.next_rank == absent; ++rank) {
    tried = goals_[at.goal].is_descending ? numeration_.base - 1 - rank : rank;
    const std::vector<StateId> successors = live_successors(reached, at.place);
    if (successors.empty()) continue;
    if (choice.digit == absent) {
      choice = {.digit = tried, .reached = reached_sets_.number(successors)};
    } else {
      choice.next_rank = rank;
    }
  }
  return choice;
}

/// In rising order.
std::vector<StateId> TupleEnumerator::live_successors(SetId reached, std::size_t place) {
  const std::vector<bool>& is_live = live_sets_.items[live_[place + 1]];
  ++walk_;
  std::vector<StateId> found;
  std::vector<Ref> pending =
      mapped(reached_sets_.items[reached], [&](StateId state) { return set_->transitions[state]; });
  while (!pending.empty()) {
    budget_.spend(15);
    const Ref ref = pending.back();
    pending.pop_back();
    if (std::exchange(visits_[is_leaf(ref) ? set_->nodes.size() + state_of(ref) : ref], walk_) == walk_) continue;
    if (is_leaf(ref)) {
      if (is_live[state_of(ref)]) found.push_back(state_of(ref));
      continue;
    }
    const Node& node = set_->nodes[ref];
    const std::uint32_t given = digit(track_of(node.level), place);
    if (given == open_place) pending.push_back(node.high);
    pending.push_back(given == open_place ? node.low : node.follow(given));
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace gameproof::automata
