#include "automata/machine/tuples.hpp"

#include <algorithm>
#include <optional>

namespace gameproof::automata {
namespace {

constexpr std::uint32_t open_place = ~std::uint32_t{0};

/// What can be read while the fixed tracks still hold leading zeros.
struct Prelude {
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
                                 std::size_t spare_digits, Algebra& algebra)
    : set_(algebra.canonical(set)),
      algebra_(algebra),
      goals_(std::move(goals)),
      visits_(set_->nodes.size() + set_->size()) {
  algebra.budget().spend(20 * visits_.size());
  for (const auto& [track, value] : fixed) {
    words_.resize(track + 1);
    words_[track] = digits_of(value, algebra.numeration(), algebra.budget());
    length_ = std::max(length_, words_[track].size());
  }

  const Prelude before = prelude(*set_, fixed);
  length_ += spare_digits + (fixed.empty() ? before.accepting_depth.value_or(0) : before.depth);
  for (const auto& [track, value] : fixed)
    words_[track].insert(words_[track].begin(), length_ - words_[track].size(), 0);
  for (const Goal& goal : goals_) words_.resize(std::max<std::size_t>(words_.size(), goal.track + 1));
  algebra.budget().require_memory((length_ + 1) * set_->size() / 8, "the search of an automaton");
  is_live_.resize((length_ + 1) * set_->size());
}

std::uint32_t TupleEnumerator::digit(Track track, std::size_t place) const {
  return track < words_.size() && !words_[track].empty() ? words_[track][place] : open_place;
}

Integer TupleEnumerator::value(Track track) const {
  return track < words_.size() ? value_of(words_[track], algebra_.numeration(), algebra_.budget()) : 0;
}

bool TupleEnumerator::next() {
  if (!std::exchange(has_started_, true)) return settle({});
  if (forks_.empty()) return false;
  const Fork fork = forks_.back();
  forks_.pop_back();
  return settle(fork);
}

/// Keeps the digits before `from`, and chooses all others afresh.
bool TupleEnumerator::settle(const Fork& from) {
  for (std::size_t goal = from.goal; goal < goals_.size(); ++goal) {
    Digits& word = words_[goals_[goal].track];
    word.resize(goal == from.goal ? from.place : 0);
    word.resize(length_, open_place);
  }
  mark_live();
  if (!is_live_[0]) return false;
  for (std::size_t goal = from.goal; goal < goals_.size(); ++goal) {
    if (goal != from.goal) mark_live();
    std::vector<StateId> states = {0};
    for (std::size_t place = 0; place < length_; ++place) {
      if (digit(goals_[goal].track, place) == open_place) {
        choose({goal, place, goal == from.goal && place == from.place ? from.rank : 0}, states);
      }
      states = live_successors(states, place);
    }
  }
  return true;
}

/// Takes the first digit from `at` on that leads somewhere, and notes the second.
void TupleEnumerator::choose(Fork at, const std::vector<StateId>& states) {
  const std::uint32_t base = algebra_.numeration().base;
  std::uint32_t& tried = words_[goals_[at.goal].track][at.place];
  std::uint32_t chosen = open_place;
  for (; at.rank < base; ++at.rank) {
    tried = goals_[at.goal].is_descending ? base - 1 - at.rank : at.rank;
    if (live_successors(states, at.place).empty()) continue;
    if (chosen != open_place) {
      forks_.push_back(at);
      break;
    }
    chosen = tried;
  }
  tried = chosen;
}

void TupleEnumerator::mark_live() {
  const std::size_t states = set_->size();
  for (std::size_t state = 0; state < states; ++state) is_live_[length_ * states + state] = set_->outputs[state] == yes;
  std::vector<char> leads_on(set_->nodes.size());
  for (std::size_t place = length_; place-- > 0;) {
    algebra_.budget().spend(5 * visits_.size());
    const auto is_live = [&](Ref ref) -> bool {
      return is_leaf(ref) ? is_live_[(place + 1) * states + state_of(ref)] : leads_on[ref] != 0;
    };
    for (std::size_t index = 0; index < leads_on.size(); ++index) {
      const Node& node = set_->nodes[index];
      const std::uint32_t given = digit(track_of(node.level), place);
      const bool leads = given == open_place ? is_live(node.low) || is_live(node.high) : is_live(node.follow(given));
      leads_on[index] = leads ? 1 : 0;
    }
    for (std::size_t state = 0; state < states; ++state) {
      is_live_[place * states + state] = is_live(set_->transitions[state]);
    }
  }
}

std::vector<StateId> TupleEnumerator::live_successors(const std::vector<StateId>& states, std::size_t place) {
  ++walk_;
  std::vector<StateId> found;
  std::vector<Ref> pending = mapped(states, [&](StateId state) { return set_->transitions[state]; });
  while (!pending.empty()) {
    algebra_.budget().spend(15);
    const Ref ref = pending.back();
    pending.pop_back();
    if (std::exchange(visits_[is_leaf(ref) ? set_->nodes.size() + state_of(ref) : ref], walk_) == walk_) continue;
    if (is_leaf(ref)) {
      if (is_live_[(place + 1) * set_->size() + state_of(ref)]) found.push_back(state_of(ref));
      continue;
    }
    const Node& node = set_->nodes[ref];
    const std::uint32_t given = digit(track_of(node.level), place);
    if (given == open_place) pending.push_back(node.high);
    pending.push_back(given == open_place ? node.low : node.follow(given));
  }
  return found;
}

}  // namespace gameproof::automata
