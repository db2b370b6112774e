// Learns an automaton from a table, in the manner of Myhill and Nerode: two strings of leading digits lead to the same
// state if no ending that keeps both within the table gives them different labels. States are found breadth first. The
// attempt fails as soon as a string has too few endings left to be told apart, or there are too many states.
#include <algorithm>

#include "core/numeration.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "discovery/guess.hpp"
#include "discovery/periodic.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_states = 400;
constexpr std::size_t most_letters = 256;
/// Of each open coordinate, after the digits of any edge.
constexpr std::int64_t fewest_endings = 4;

/// The leading digits of one coordinate.
struct Prefix {
  std::int64_t value = 0;
  std::int64_t shifted = 0;  // The value with a 0 appended.
  DigitContext context = DigitContext::Free;

  Prefix followed_by(std::uint32_t digit, Numeration numeration) const {
    const std::int64_t longer = shifted + digit;
    if (!numeration.is_recurrence()) return {longer, longer * numeration.base};
    const std::int64_t twice_shifted = numeration.p * shifted + numeration.q * value;
    return {longer, twice_shifted + digit * std::int64_t{numeration.base}, after_digit(numeration, context, digit)};
  }
};

using Prefixes = std::vector<Prefix>;

Label output_for(Label label) { return label == no_position ? 0 : label; }

class Learner {
 public:
  Learner(const Sample& sample, Numeration numeration, Budget& budget)
      : sample_(sample), numeration_(numeration), budget_(budget), strides_(sample.strides()) {
    std::int64_t longest = 0;
    for (const Axis& axis : sample.axes) longest = std::max<std::int64_t>(longest, axis.last);
    Prefix one = Prefix().followed_by(1, numeration);
    for (; place_values_.empty() || place_values_.back() <= longest; one = one.followed_by(0, numeration)) {
      place_values_.push_back(one.value);
    }
  }

  std::optional<DigitAutomaton> run() {
    const std::size_t dimension = sample_.axes.size();
    const std::size_t letters = class_count(numeration_.base, dimension);
    if (letters > most_letters) return std::nullopt;
    const std::size_t allowed = allowed_states();
    DigitAutomaton automaton{.numeration = numeration_};
    states_.emplace_back(dimension);
    for (std::size_t state = 0; state < states_.size(); ++state) {
      automaton.states.push_back({.output = label_at(states_[state])});
      for (std::size_t letter = 0; letter < letters; ++letter) {
        const std::vector<std::uint32_t> digits = digits_of(letter);
        const std::optional<Prefixes> next = extended(states_[state], digits);
        if (!next) continue;
        if (!has_evidence(*next)) return std::nullopt;
        const bool is_leading_zero = state == 0 && letter == 0;
        if (!is_leading_zero && alike(*next, nullptr)) continue;
        automaton.states[state].edges.push_back({digits, is_leading_zero ? 0 : state_of(*next)});
      }
      if (states_.size() > allowed) return std::nullopt;
    }
    return automaton;
  }

 private:
  /// Far fewer than the cells, and than the cells with a label: any sparse set fits an automaton with a state for each.
  std::size_t allowed_states() const {
    budget_.spend(sample_.labels.size() / 2);
    const std::size_t marked =
        std::ranges::count_if(sample_.labels, [](Label label) { return output_for(label) != 0; });
    return std::min({most_states, sample_.labels.size() / 16, marked / 4});
  }

  std::vector<std::uint32_t> digits_of(std::size_t letter) const {
    std::vector<std::uint32_t> digits(sample_.axes.size());
    for (std::size_t i = digits.size(); i-- > 0; letter /= numeration_.base) {
      digits[i] = static_cast<std::uint32_t>(letter % numeration_.base);
    }
    return digits;
  }

  /// Empty if no position begins so.
  std::optional<Prefixes> extended(Prefixes prefixes, const std::vector<std::uint32_t>& digits) const {
    for (std::size_t i = 0; i < digits.size(); ++i) {
      prefixes[i] = prefixes[i].followed_by(digits[i], numeration_);
      if (prefixes[i].context == DigitContext::Invalid) return std::nullopt;
      if (!sample_.axes[i].is_open && prefixes[i].value > sample_.axes[i].last) return std::nullopt;
    }
    return prefixes;
  }

  bool has_evidence(const Prefixes& prefixes) const {
    for (std::size_t i = 0; i < prefixes.size(); ++i) {
      if (sample_.axes[i].is_open && (prefixes[i].value + 1) * fewest_endings > sample_.axes[i].last + 1) return false;
    }
    return true;
  }

  Label label_at(const Prefixes& prefixes) const {
    std::size_t cell = 0;
    for (std::size_t i = 0; i < prefixes.size(); ++i) cell += strides_[i] * static_cast<std::size_t>(prefixes[i].value);
    return output_for(sample_.labels[cell]);
  }

  std::size_t state_of(const Prefixes& prefixes) {
    for (std::size_t state = 0; state < states_.size(); ++state) {
      if (std::ranges::equal(prefixes, states_[state], {}, &Prefix::context, &Prefix::context) &&
          alike(prefixes, &states_[state])) {
        return state;
      }
    }
    states_.push_back(prefixes);
    return states_.size() - 1;
  }

  std::int64_t count_endings(const Prefix& prefix, std::size_t length) const {
    const bool is_tight = prefix.context == DigitContext::Tight && length > 0;
    return is_tight ? numeration_.q * place_values_[length - 1] : place_values_[length];
  }

  /// Where the endings of one length put two prefixes, along one axis.
  struct Interval {
    std::int64_t first = 0;
    std::int64_t other_first = 0;
    std::int64_t width = 0;
  };

  /// Whether every ending gives the same label after `prefixes` as after `others`, or 0 if there are none.
  bool alike(const Prefixes& prefixes, const Prefixes* others) {
    Prefixes ours = prefixes;
    Prefixes theirs = others != nullptr ? *others : prefixes;
    std::vector<Interval> box(ours.size());
    for (std::size_t length = 0; length < place_values_.size(); ++length) {
      budget_.spend(60 * box.size());
      for (std::size_t i = 0; i < box.size(); ++i) {
        const Axis& axis = sample_.axes[i];
        box[i] = {ours[i].value, theirs[i].value, count_endings(prefixes[i], length)};
        // Beyond an open axis nothing is known; beyond a closed one the label is 0.
        const std::int64_t start =
            axis.is_open ? std::max(box[i].first, box[i].other_first) : std::min(box[i].first, box[i].other_first);
        box[i].width = std::min(box[i].width, axis.last + 1 - start);
        if (box[i].width <= 0) return true;
        ours[i] = ours[i].followed_by(0, numeration_);
        theirs[i] = theirs[i].followed_by(0, numeration_);
      }
      if (!boxes_agree(box, 0, 0, others != nullptr ? 0 : outside)) return false;
    }
    return true;
  }

  static constexpr std::int64_t outside = -1;

  bool boxes_agree(const std::vector<Interval>& box, std::size_t axis, std::int64_t cell, std::int64_t other_cell) {
    const auto step = [&](std::int64_t from, std::int64_t coordinate) {
      const bool is_outside = from == outside || coordinate > sample_.axes[axis].last;
      return is_outside ? outside : from + coordinate * static_cast<std::int64_t>(strides_[axis]);
    };
    const auto label = [&](std::int64_t at) {
      return at == outside ? 0 : output_for(sample_.labels[static_cast<std::size_t>(at)]);
    };
    for (std::int64_t offset = 0; offset < box[axis].width; ++offset) {
      budget_.spend(4);
      const std::int64_t ours = step(cell, box[axis].first + offset);
      const std::int64_t theirs = step(other_cell, box[axis].other_first + offset);
      if (axis + 1 < box.size() ? !boxes_agree(box, axis + 1, ours, theirs) : label(ours) != label(theirs))
        return false;
    }
    return true;
  }

  const Sample& sample_;
  Numeration numeration_;
  Budget& budget_;
  std::vector<std::size_t> strides_;
  std::vector<std::int64_t> place_values_;  // Also the number of endings of each length.
  std::vector<Prefixes> states_;            // The first digits found to lead to each.
};

}  // namespace

std::optional<DigitAutomaton> learn_automaton(const Sample& sample, Numeration numeration, Budget& budget) {
  GAMEPROOF_REQUIRE(numeration.q >= 0);
  TraceStep step(budget, "learn in " + describe(numeration));
  std::optional<DigitAutomaton> learnt = Learner(sample, numeration, budget).run();
  step.set_result(learnt ? counted(learnt->states.size(), "state") : "no small automaton");
  return learnt;
}

bool same(const DigitAutomaton& one, const DigitAutomaton& other) {
  const auto same_edge = [](const auto& a, const auto& b) { return a.digits == b.digits && a.target == b.target; };
  return one.numeration == other.numeration &&
         std::ranges::equal(one.states, other.states, [&](const auto& a, const auto& b) {
           return a.output == b.output && std::ranges::equal(a.edges, b.edges, same_edge);
         });
}

}  // namespace gameproof::discovery
