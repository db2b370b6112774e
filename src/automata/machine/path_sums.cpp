// A tuple is one path among those of a sufficient length, so sums are taken over paths, from the last place to the
// first. Each state keeps its moments: the sum of each monomial over the endings that lead from it into the set. A
// digit d in a place of weight w turns x into x + d * w, and the binomial theorem gives the new moments from the old.
//
// Before the fixed tracks begin they hold zeros, so each further place is the same step. The set is finite just if that
// step comes to change no state's number of endings, and then it does so within as many places as there are states.
#include "automata/machine/path_sums.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "automata/machine/diagrams.hpp"
#include "automata/machine/numbering.hpp"

namespace gameproof::automata {
namespace {

using States = std::vector<StateId>;
using VertexId = std::uint32_t;

/// The weights of the places, from the last on.
class PlaceWeights {
 public:
  explicit PlaceWeights(Numeration numeration) : numeration_(numeration) {}

  const Integer& current() const { return current_; }
  void advance() {
    Integer after =
        numeration_.is_recurrence() ? numeration_.p * next_ + numeration_.q * current_ : numeration_.base * next_;
    current_ = std::exchange(next_, std::move(after));
  }

 private:
  Numeration numeration_;
  Integer current_ = 1;
  Integer next_ = numeration_.is_recurrence() ? numeration_.p + 1 : numeration_.base;
};

class PathSums {
 public:
  PathSums(const WeightedSet& set, const Polynomial& polynomial, Algebra& algebra)
      : set_(set),
        dfa_(algebra.canonical(set.dfa)),
        numeration_(algebra.numeration()),
        budget_(algebra.budget()),
        monomials_(budget_),
        vertex_ids_(budget_),
        vertices_(dfa_->size()) {
    for (const auto& [monomial, coefficient] : polynomial) {
      degree_ = std::max(degree_, monomial.size());
      wanted_.emplace_back(moment_of(monomial), coefficient);
    }
    lay_out_tracks(algebra);
    for (const Ref transition : dfa_->transitions) roots_.push_back(vertex(0, transition));
    budget_.require_memory(vertices_.size() * moments() * (sizeof(Integer) + length_ * (degree_ + 1) / 4), "a count");
    sums_.resize(vertices_.size() * moments());
    visits_.resize(vertices_.size());
  }

  std::optional<Integer> run() {
    const States early = states_before_the_fixed_digits();
    Numbering<States> sets(budget_, sizeof(StateId) * dfa_->size());
    std::vector<std::uint32_t> reached(length_ + 1);  // By the number of places that are still to be read.
    reached[length_] = sets.number(early);
    for (place_ = length_; place_-- > 0;) reached[place_] = sets.number(successors(sets.items[reached[place_ + 1]]));

    for (StateId state = 0; state < dfa_->size(); ++state) start(state);
    for (place_ = 0; place_ < length_; ++place_) add_place(sets.items[reached[place_ + 1]]);
    for (; add_place(early); ++place_) {
      if (place_ > length_ + early.size()) return std::nullopt;
    }
    Integer total;
    for (const auto& [moment, coefficient] : wanted_) total += coefficient * sum(0, moment);
    return total;
  }

 private:
  /// Moment 0 is the number of endings, without their weights. Moment i + 1 is that of monomial i.
  static constexpr std::size_t endings = 0;

  /// One term of the binomial theorem.
  struct Contribution {
    std::size_t moment = 0;
    std::size_t source = 0;  // The moment with `power` factors of the track less.
    std::size_t power = 0;
    Integer binomial = 1;
  };
  /// A column is read one track at a time.
  struct Layer {
    Track track = 0;
    std::optional<Digits> fixed_word;  // Last digit first.
    std::vector<Contribution> contributions;
  };
  struct Branch {
    VertexId target = 0;
    Values digit_powers;  // For each exponent, the sum of that power of the digits that lead there.
  };
  /// The first vertices are the states, which have no branches.
  struct Vertex {
    std::size_t layer = 0;
    std::vector<Branch> branches;  // On a fixed track, one for each digit.
  };

  std::size_t moments() const { return monomials_.items.size() + 1; }
  std::size_t moment_of(const Monomial& monomial) { return monomials_.number(monomial) + 1; }
  Integer& sum(VertexId vertex, std::size_t moment) { return sums_[vertex * moments() + moment]; }
  bool is_state(VertexId vertex) const { return vertex < dfa_->size(); }

  void lay_out_tracks(Algebra& algebra) {
    for (const Track track : set_.free) layers_.push_back({.track = track, .contributions = {{endings, endings}}});
    // The loop adds the divisors of each monomial as it goes.
    for (std::size_t moment = 1; moment < moments(); ++moment) {
      for (Layer& layer : layers_) add_contributions(layer, moment);
    }
    for (const auto& [track, value] : set_.fixed) {
      if (!dfa_->reads(track)) continue;
      Digits word = digits_of(value, numeration_, algebra.budget());
      std::ranges::reverse(word);
      length_ = std::max(length_, word.size());
      layers_.push_back({.track = track, .fixed_word = std::move(word)});
    }
    std::ranges::sort(layers_, {}, &Layer::track);
  }

  void add_contributions(Layer& layer, std::size_t moment) {
    Monomial rest = monomials_.items[moment - 1];
    const auto exponent = static_cast<std::size_t>(std::ranges::count(rest, layer.track));
    Integer binomial = 1;
    for (std::size_t power = 0; power <= exponent; ++power) {
      layer.contributions.push_back({moment, moment_of(rest), power, binomial});
      binomial = floor_divide(binomial * (exponent - power), power + 1);
      if (power < exponent) rest.erase(std::ranges::find(rest, layer.track));
    }
  }

  /// Where the diagram `ref` is about to read the track of this layer.
  VertexId vertex(std::size_t layer, Ref ref) {
    if (layer == layers_.size()) {
      if (!is_leaf(ref)) throw InternalFault("the automaton of a count reads a track that is not its own");
      return state_of(ref);
    }
    const auto depth = static_cast<std::uint32_t>(layer);
    if (const VertexId known = vertex_ids_.find(depth, ref, 0); known != absent) return known;
    budget_.spend(40 * numeration_.base);
    Vertex fresh = {.layer = layer};
    for (std::uint32_t digit = 0; digit < numeration_.base; ++digit) {
      Ref next = ref;
      while (!is_leaf(next) && track_of(dfa_->nodes[next].level) == layers_[layer].track) {
        next = dfa_->nodes[next].follow(digit);
      }
      add_digit(fresh, digit, vertex(layer + 1, next));
    }
    budget_.require_memory(vertices_.size() * fresh.branches.size() * 3 * sizeof(Branch), "a count");
    vertices_.push_back(std::move(fresh));
    return vertex_ids_.intern(depth, ref, 0, static_cast<VertexId>(vertices_.size() - 1));
  }

  void add_digit(Vertex& from, std::uint32_t digit, VertexId target) const {
    if (layers_[from.layer].fixed_word) return from.branches.push_back({.target = target});
    auto branch = std::ranges::find(from.branches, target, &Branch::target);
    if (branch == from.branches.end()) branch = from.branches.insert(branch, {target, Values(degree_ + 1)});
    Integer raised = 1;
    for (Integer& total : branch->digit_powers) total += std::exchange(raised, raised * digit);
  }

  /// Those that the place in hand allows.
  std::span<const Branch> open_branches(VertexId id) const {
    const Vertex& from = vertices_[id];
    const std::optional<Digits>& word = layers_[from.layer].fixed_word;
    if (!word) return from.branches;
    return std::span(from.branches).subspan(place_ < word->size() ? (*word)[place_] : 0, 1);
  }

  bool is_first_visit(VertexId id) { return std::exchange(visits_[id], walk_) != walk_; }

  /// With `goes_on`, over any number of places like the one in hand.
  States successors(const States& states, bool goes_on = false) {
    ++walk_;
    States found;
    std::vector<VertexId> pending = mapped(states, [&](StateId state) { return roots_[state]; });
    while (!pending.empty()) {
      budget_.spend(8);
      const VertexId id = pending.back();
      pending.pop_back();
      if (!is_first_visit(id)) continue;
      if (is_state(id)) {
        found.push_back(id);
        if (goes_on) pending.push_back(roots_[id]);
        continue;
      }
      for (const Branch& branch : open_branches(id)) pending.push_back(branch.target);
    }
    std::ranges::sort(found);
    return found;
  }

  States states_before_the_fixed_digits() {
    place_ = length_;
    States found = successors({0}, true);
    add_once(found, StateId{0});
    return found;
  }

  /// With no place left, the only ending is empty, and all its numbers are 0.
  void start(StateId state) {
    const Output output = dfa_->outputs[state];
    if (output == 0) return;
    sum(state, endings) = 1;
    for (std::size_t moment = 1; moment < moments(); ++moment) {
      if (monomials_.items[moment - 1].empty()) sum(state, moment) = set_.weights.at(output - 1);
    }
  }

  /// Puts the place in hand before the endings of these states. False if that changes none of their numbers.
  bool add_place(const States& states) {
    ++walk_;
    weight_powers_ = {1};
    while (weight_powers_.size() <= degree_) weight_powers_.push_back(weight_powers_.back() * weights_.current());
    if (degree_ > 0) weights_.advance();
    for (const StateId state : states) gather(roots_[state]);
    bool has_changed = false;
    for (const StateId state : states) {
      has_changed = has_changed || sum(state, endings) != sum(roots_[state], endings);
      copy_sums(roots_[state], state);
    }
    return has_changed;
  }

  void copy_sums(VertexId from, VertexId to) {
    budget_.spend(15 * moments());
    for (std::size_t moment = 0; moment < moments(); ++moment) sum(to, moment) = sum(from, moment);
  }

  void gather(VertexId id) {
    if (is_state(id) || !is_first_visit(id)) return;
    const Layer& layer = layers_[vertices_[id].layer];
    for (const Branch& branch : open_branches(id)) gather(branch.target);
    if (layer.fixed_word) return copy_sums(open_branches(id)[0].target, id);
    budget_.spend(10 * moments());
    for (std::size_t moment = 0; moment < moments(); ++moment) sum(id, moment) = 0;
    for (const Branch& branch : open_branches(id)) {
      if (sum(branch.target, endings) == 0) continue;
      for (const Contribution& part : layer.contributions) {
        const Integer factor = part.binomial * branch.digit_powers[part.power];
        if (factor != 0)
          add_product(sum(id, part.moment), factor * weight_powers_[part.power], sum(branch.target, part.source));
      }
    }
  }

  void add_product(Integer& total, const Integer& factor, const Integer& source) {
    budget_.spend(2 * arithmetic_work(source) + (factor.bit_length() / 128) * (source.bit_length() / 128));
    const Integer product = factor == 1 ? source : factor * source;
    total = total == 0 ? product : total + product;
  }

  const WeightedSet& set_;
  Dfa dfa_;
  Numeration numeration_;
  Budget& budget_;
  Numbering<Monomial> monomials_;
  std::vector<std::pair<std::size_t, Integer>> wanted_;  // Moments, with their coefficients.
  std::size_t degree_ = 0;
  std::vector<Layer> layers_;
  std::size_t length_ = 0;  // Of the longest fixed word.
  TripleMap vertex_ids_;
  std::vector<Vertex> vertices_;
  std::vector<VertexId> roots_;  // By state: where it starts on a column.

  std::size_t place_ = 0;  // In hand; the last is 0.
  PlaceWeights weights_{numeration_};
  Values weight_powers_;
  Values sums_;                      // By vertex, then by moment.
  std::vector<std::size_t> visits_;  // By vertex: the last walk that met it.
  std::size_t walk_ = 0;
};

}  // namespace

std::optional<Integer> sum_over(const WeightedSet& set, const Polynomial& polynomial, Algebra& algebra) {
  return PathSums(set, polynomial, algebra).run();
}

}  // namespace gameproof::automata
