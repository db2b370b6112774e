// As discovery/learner.cpp, but the endings of each length that lead from a prefix to a loser are held as one hash.
// Prefixes that lead to no loser are never stored.
#include "discovery/rays/sparse_learner.hpp"

#include <algorithm>

#include "core/numeration.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_states = 400;
/// Any sparse set fits an automaton with an edge for each member.
constexpr std::size_t losers_per_edge = 8;
constexpr std::size_t most_digits = 32;
constexpr Work digit_work = 15;
constexpr Work look_up_work = 60;

/// Columns of digits, as one number whose base is the number of different columns.
using Prefix = std::uint64_t;
/// Of a set of endings; 0 if it is empty.
using Hash = std::uint64_t;
/// A hash for each length of endings, as far as all endings stay within the reach.
using Signature = std::vector<Hash>;

/// The endings that begin with this column. Those of different columns are added.
Hash after_column(std::uint64_t column, Hash rest) {
  if (rest == 0) return 0;
  Hash mixed = rest + (column + 1) * 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

bool agree(const Signature& one, const Signature& other) {
  const auto [end, other_end] = std::ranges::mismatch(one, other);
  return end == one.end() || other_end == other.end();
}

class SparseLearner {
 public:
  SparseLearner(const std::vector<Pair>& losers, std::int64_t reach, Numeration numeration, Budget& budget)
      : reach_(reach), base_(numeration.base), columns_(base_ * base_), budget_(budget) {
    automaton_.numeration = numeration;
    for (const Integer& place : place_values(numeration, most_digits)) {
      if (places_.empty() || places_.back() <= reach) places_.push_back(place.small());
    }
    budget.spend(losers.size() * (digit_work * places_.size() + look_up_work));
    levels_.push_back(mapped(losers, [&](Pair loser) { return Entry{digits_of(loser), 1}; }));
    std::ranges::sort(levels_[0], {}, &Entry::prefix);
    while (levels_.size() < places_.size()) levels_.push_back(shortened(levels_.back()));
  }

  std::optional<DigitAutomaton> run() {
    std::vector<Prefix> prefixes = {0};  // The first found to lead to each state.
    std::vector<Signature> signatures = {signature_of(0)};
    std::size_t edges = 0;
    for (std::size_t state = 0; state < prefixes.size(); ++state) {
      automaton_.states.push_back({.output = endings(prefixes[state], 0) != 0 ? 1 : 0});
      for (std::uint64_t column = 0; column < columns_; ++column) {
        const Prefix next = prefixes[state] * columns_ + column;
        const Signature signature = signature_of(next);
        if (next != 0 && std::ranges::count(signature, Hash{0}) == std::ssize(signature)) continue;
        budget_.spend(4 * signatures.size());
        const auto known = std::ranges::find_if(signatures, [&](const Signature& s) { return agree(s, signature); });
        const auto target = static_cast<std::size_t>(known - signatures.begin());
        automaton_.states[state].edges.push_back({{digit(column / base_), digit(column)}, target});
        if (++edges * losers_per_edge > levels_[0].size()) return std::nullopt;
        if (target < signatures.size()) continue;
        if (target == most_states || signature.size() < 2) return std::nullopt;
        prefixes.push_back(next);
        signatures.push_back(signature);
      }
    }
    hash_states();
    return is_right(0, 0, levels_.size() - 1) ? std::optional(automaton_) : std::nullopt;
  }

 private:
  struct Entry {
    Prefix prefix = 0;
    Hash endings = 0;
  };

  std::uint32_t digit(std::uint64_t columns) const { return static_cast<std::uint32_t>(columns % base_); }
  std::uint64_t column_of(const DigitAutomaton::Edge& edge) const { return edge.digits[0] * base_ + edge.digits[1]; }

  Prefix digits_of(Pair position) const {
    Prefix prefix = 0;
    for (std::size_t i = places_.size() - 1; i-- > 0;) {
      prefix = prefix * columns_ + position.a / places_[i] * base_ + position.b / places_[i];
      position = {position.a % places_[i], position.b % places_[i]};
    }
    return prefix;
  }

  std::vector<Entry> shortened(const std::vector<Entry>& level) const {
    std::vector<Entry> shorter;
    for (const Entry& entry : level) {
      if (shorter.empty() || shorter.back().prefix != entry.prefix / columns_) {
        shorter.push_back({.prefix = entry.prefix / columns_});
      }
      shorter.back().endings += after_column(entry.prefix % columns_, entry.endings);
    }
    return shorter;
  }

  Hash endings(Prefix prefix, std::size_t length) {
    budget_.spend(look_up_work);
    const auto found = std::ranges::lower_bound(levels_[length], prefix, {}, &Entry::prefix);
    return found != levels_[length].end() && found->prefix == prefix ? found->endings : 0;
  }

  /// Of a + b, after so many more zeros; or some number beyond the reach.
  std::int64_t least_sum(Prefix prefix, std::size_t length) const {
    std::int64_t sum = 0;
    for (std::size_t i = length; prefix != 0; ++i, prefix /= columns_) {
      if (i == places_.size()) return reach_ + 1;
      sum += places_[i] * (digit(prefix) + digit(prefix / base_));
    }
    return sum;
  }

  bool are_all_known(Prefix prefix, std::size_t length) const {
    return least_sum(prefix, length) + 2 * (places_[length] - 1) <= reach_;
  }

  Signature signature_of(Prefix prefix) {
    Signature signature;
    while (are_all_known(prefix, signature.size())) signature.push_back(endings(prefix, signature.size()));
    return signature;
  }

  void hash_states() {
    using State = DigitAutomaton::State;
    accepted_ = {mapped(automaton_.states, [](const State& state) { return static_cast<Hash>(state.output); })};
    while (accepted_.size() < levels_.size()) {
      accepted_.push_back(mapped(automaton_.states, [&](const State& state) {
        budget_.spend(digit_work * state.edges.size());
        Hash all = 0;
        for (const auto& edge : state.edges) all += after_column(column_of(edge), accepted_.back()[edge.target]);
        return all;
      }));
    }
  }

  /// Whether the state accepts just those endings of this length that give losers, as far as they are known.
  bool is_right(Prefix prefix, std::optional<std::size_t> state, std::size_t length) {
    if (least_sum(prefix, length) > reach_ || endings(prefix, length) == (state ? accepted_[length][*state] : 0)) {
      return true;
    }
    if (!state || are_all_known(prefix, length)) return false;
    const std::vector<DigitAutomaton::Edge>& edges = automaton_.states[*state].edges;
    auto edge = edges.begin();
    for (std::uint64_t column = 0; column < columns_; ++column) {
      std::optional<std::size_t> next;
      if (edge != edges.end() && column_of(*edge) == column) next = (edge++)->target;
      if (!is_right(prefix * columns_ + column, next, length - 1)) return false;
    }
    return true;
  }

  std::int64_t reach_;
  std::uint64_t base_;
  std::uint64_t columns_;
  Budget& budget_;
  std::vector<std::int64_t> places_;        // The last is the first beyond the reach.
  std::vector<std::vector<Entry>> levels_;  // By the length of the endings, and then by prefix.
  DigitAutomaton automaton_;
  std::vector<std::vector<Hash>> accepted_;  // By the length of the endings, and then by state.
};

}  // namespace

std::optional<DigitAutomaton> learn_automaton(const std::vector<Pair>& losers, std::int64_t reach,
                                              Numeration numeration, Budget& budget) {
  TraceStep step(budget, "learn in " + describe(numeration));
  std::optional<DigitAutomaton> learnt = SparseLearner(losers, reach, numeration, budget).run();
  step.set_result(learnt ? counted(learnt->states.size(), "state") : "no small automaton");
  return learnt;
}

}  // namespace gameproof::discovery
