// A move is a slide if its guard falls apart into conditions on the source, conditions on the parameters, and
// conditions that only repeat that the target is a position. Parameters that go on for ever in a regular way give
// periods; any others are listed as far as the box reaches.
#include "evaluator/tables/slide_reader.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "evaluator/tables/masks.hpp"

namespace gameproof::evaluator::tables {
namespace {

using Kind = Condition::Kind;

constexpr std::int64_t largest_pattern = 4096;
constexpr double most_listed_tuples = 1 << 24;
constexpr std::int64_t listing_stretch = 1 << 16;
constexpr Work work_per_offset = 60;

constexpr const char* not_linear =
    "its `where` tests the position by more than linear comparisons, sets and remainders by constants";
constexpr const char* tied_to_position =
    "its `where` ties a parameter to the position; only bounds that say that the target is a position are free";
constexpr const char* varying_amount =
    "what it takes depends on the position; a fast move takes amounts made of its parameters and constants";
constexpr const char* falling_amount =
    "what it takes is not seen to rise with one parameter; make the amount the parameter, and test it in the `where`";
constexpr const char* too_many_values =
    "its parameters have too many values, and no pattern that repeats; write a move for each direction";
constexpr const char* not_lower = "it can raise a coordinate, or lower none; have its `where` rule that out";

/// From `threshold` past its least value on, raising a parameter by `period` changes nothing; before, it never hurts.
struct Repetition {
  std::int64_t period = 1;
  std::int64_t threshold = 1;
};

bool find_repetition(const Condition& condition, const Point& least, Repetition& found) {
  switch (condition.kind) {
    case Kind::Member: return false;
    case Kind::NotMember:
      if (condition.term.never_falls()) return condition.members.back() <= condition.term.at(least);
      return (condition.term * -1).never_falls() && condition.members.front() >= condition.term.at(least);
    case Kind::NotNegative:
      found.threshold = std::max(found.threshold, -condition.term.at(least));
      return condition.term.never_falls();
    case Kind::Residue:
      if (condition.modulus > largest_pattern) return false;
      found.period = std::lcm(found.period, condition.modulus);
      return found.period <= largest_pattern;
    case Kind::All:
    case Kind::Any: break;
  }
  return std::ranges::all_of(condition.parts,
                             [&](const Condition& part) { return find_repetition(part, least, found); });
}

class SlideReader {
 public:
  SlideReader(TermReader& reader, const Point& last, const Point& least, Budget& budget)
      : reader_(reader), last_(last), least_(least), budget_(budget), first_(last.size()), end_(reader.variables()) {}

  Slide read(const Condition& guard, const std::vector<WordLinear>& target, const Condition& position) {
    std::vector<Condition> on_source;
    std::vector<Condition> on_parameters;
    std::vector<Condition> filters;
    for (Condition& part : conjuncts(guard)) {
      auto& kind = depends_on(part, 0, first_) ? on_source : reader_.mentions_opaque(part) ? filters : on_parameters;
      kind.push_back(std::move(part));
    }
    allowed_ = all_of(std::move(on_parameters));
    filter_ = all_of(std::move(filters));
    bounds_.resize(end_);
    if (!narrow(allowed_, bounds_)) return {};
    for (std::size_t i = 0; i < first_; ++i) {
      require(!depends_on(not_negative(WordLinear::slot(i) - target[i]), 0, first_), varying_amount);
    }
    lowest_.resize(end_);
    for (std::size_t slot = first_; slot < end_; ++slot) {
      require(std::abs(bounds_[slot].low) <= greatest_value / 2,
              "what it takes, or a parameter, has no constant lower bound; give one");
      lowest_[slot] = bounds_[slot].low;
    }
    read_amounts(target);

    std::erase_if(on_source, [&](const Condition& part) { return follows_from_target(part, target, position); });
    for (const Condition& part : on_source) {
      if (!depends_on(part, first_, end_)) continue;
      require(is_least_position(part), tied_to_position);
      needs_.push_back(part);
    }
    std::erase_if(on_source, [&](const Condition& part) { return depends_on(part, first_, end_); });
    slide_.guard = all_of(std::move(on_source));
    require(!reader_.mentions_opaque(slide_.guard), not_linear);
    if (!read_periodic()) list_offsets();
    return std::move(slide_);
  }

 private:
  /// On a variable from `first` up to, but without, `end`.
  bool depends_on(const Condition& condition, std::size_t first, std::size_t end) const {
    for (std::size_t variable = first; variable < end; ++variable) {
      if (condition.mentions(variable)) return true;
      for (std::size_t slot = end_; slot < reader_.slots(); ++slot) {
        if (condition.mentions(slot) && mentions_slot(*reader_.opaque(slot), variable)) return true;
      }
    }
    return false;
  }

  /// Each amount must rise with the parameters, so that listing them can stop where it leaves the box.
  void read_amounts(const std::vector<WordLinear>& target) {
    for (std::size_t i = 0; i < first_; ++i) {
      const WordLinear amount = WordLinear::slot(i) - target[i];
      require(amount.never_falls(), falling_amount);
      for (std::size_t slot = end_; slot < amount.factors.size(); ++slot) {
        if (amount.factors[slot] == 0) continue;
        require(end_ == first_ + 1 && reader_.is_growing(slot, lowest_), falling_amount);
        is_linear_ = false;
      }
      amounts_.push_back(amount);
    }
  }

  /// As `n >= k` does for the target n - k, and `k < b - a` for (a, b - k) where positions have a < b.
  bool follows_from_target(const Condition& part, const std::vector<WordLinear>& target,
                           const Condition& position) const {
    if (part.kind != Kind::NotNegative) return false;
    const auto leaves_no_doubt = [&](const Condition& rule) {
      return rule.kind == Kind::NotNegative && is_natural_at(part.term - substitute(rule.term, target), target);
    };
    if (is_natural_at(part.term, target)) return true;
    return depends_on(part, first_, end_) && std::ranges::any_of(conjuncts(position), leaves_no_doubt);
  }

  /// Whether the least values of the target's coordinates and of the parameters keep the term from being negative.
  bool is_natural_at(const WordLinear& term, const std::vector<WordLinear>& target) const {
    WordLinear rest = term;
    for (std::size_t i = 0; i < first_; ++i) {
      if (term.factor(i) < 0) return false;
      rest = rest - (target[i] + -least_[i]) * term.factor(i);
    }
    return rest.factors.size() <= end_ && rest.never_falls() && rest.at(lowest_) >= 0;
  }

  /// Whether the condition, with its parameters fixed, holds from some position on, as `k <= n` or `k <= isqrt(n)` do.
  bool is_least_position(const Condition& part) const {
    if (part.kind != Kind::NotNegative) return false;
    for (std::size_t slot = 0; slot < part.term.factors.size(); ++slot) {
      if (part.term.factors[slot] == 0 || !depends_on(not_negative(WordLinear::slot(slot)), 0, first_)) continue;
      if (part.term.factors[slot] < 0 || (slot >= end_ && !reader_.is_growing(slot, lowest_))) return false;
    }
    return true;
  }

  bool read_periodic() {
    Repetition repetition;
    if (!is_linear_ || !filter_.is_true() || !needs_.empty() || !find_repetition(allowed_, lowest_, repetition))
      return false;
    const std::int64_t side = repetition.threshold + repetition.period;
    std::int64_t tuples = 1;
    Point highest = lowest_;
    for (std::size_t slot = first_; slot < end_; ++slot) {
      if (side > largest_pattern || (tuples *= side) > largest_pattern) return false;
      highest[slot] += side - 1;
    }
    for (std::size_t slot = first_; slot < end_; ++slot) {
      Point period;
      for (const WordLinear& amount : amounts_) period.push_back(amount.factor(slot) * repetition.period);
      if (period != Point(first_) && fits(period, last_)) slide_.periods.push_back(std::move(period));
    }
    Point point = lowest_;
    do {
      budget_.spend(10 * allowed_.size() * end_);
      if (allowed_.holds(point) && !repeats(point, repetition.period)) add_offset(point);
    } while (next_tuple(point, lowest_, highest, end_));
    return true;
  }

  bool repeats(Point point, std::int64_t period) const {
    for (std::size_t slot = first_; slot < end_; ++slot) {
      point[slot] -= period;
      if (point[slot] >= lowest_[slot] && allowed_.holds(point)) return true;
      point[slot] += period;
    }
    return false;
  }

  /// Whether one of two parameters has few values, and the other no end, as in `n - 20 * q - r`.
  bool may_repeat_for_each_value() const {
    const auto parameters = std::span(bounds_).subspan(first_);
    return is_linear_ && filter_.is_true() && parameters.size() == 2 &&
           std::ranges::any_of(parameters, has_few_values) && !std::ranges::all_of(parameters, &WordRange::is_bounded);
  }

  void list_offsets() {
    require(end_ > first_, "a constant in its `where` takes too long to work out");
    require(!may_repeat_for_each_value(), too_many_values);
    Point highest = lowest_;
    double tuples = 1;
    for (std::size_t slot = first_; slot < end_; ++slot) {
      highest[slot] = last_in_box(slot);
      tuples *= static_cast<double>(highest[slot] - lowest_[slot] + 1);
    }
    require(end_ == first_ + 1 || tuples <= most_listed_tuples, too_many_values);
    Point point = lowest_;
    do {
      list_row(point, highest.back());
    } while (next_tuple(point, lowest_, highest, end_ - 1));
  }

  void list_row(const Point& start, std::int64_t highest) {
    Point point = start;
    for (Stretch stretch{start}; stretch.start.back() <= highest; stretch.start.back() += listing_stretch) {
      stretch.length = std::min(listing_stretch, highest - stretch.start.back() + 1);
      bits_.resize(stretch.words());
      const Cover cover = masks_.fill(allowed_, stretch, bits_.data());
      budget_.spend(masks_.take_work() + stretch.words());
      if (cover == Cover::None) continue;
      for_each_run(bits_.data(), stretch.length, [&](std::int64_t first, std::int64_t end) {
        for (std::int64_t place = first; place < end; ++place) {
          point.back() = stretch.start.back() + place;
          if (holds(filter_, point)) add_offset(point);
        }
      });
    }
  }

  /// Beyond this value the parameter is not allowed, or takes more than the box holds.
  std::int64_t last_in_box(std::size_t slot) {
    const std::int64_t longest_side = std::ranges::max(last_);
    Point point = lowest_;
    const auto is_beyond = [&](std::int64_t value) {
      point[slot] = value;
      return value > bounds_[slot].high || !fits(offset_at(point), last_);
    };
    std::int64_t inside = lowest_[slot];
    std::int64_t step = 1;
    for (; !is_beyond(inside + step); step *= 2) {
      require(step <= 4 * longest_side + largest_pattern && step < greatest_value / 8,
              "a parameter takes too little as it grows; bound it, or make the amount the parameter");
      inside += step;
    }
    while ((step /= 2) > 0) {
      if (!is_beyond(inside + step)) inside += step;
    }
    return inside;
  }

  /// `point` has the variables.
  bool holds(const Condition& condition, const Point& point) {
    if (condition.is_true()) return true;
    slots_ = point;
    for (std::size_t slot = end_; slot < reader_.slots(); ++slot) {
      const Integer value = condition.mentions(slot) ? reader_.value(slot, point) : Integer(0);
      require(abs(value) <= greatest_value);
      slots_.push_back(value.small());
    }
    budget_.spend(work_per_offset / 3);
    return condition.holds(slots_);
  }

  /// Coordinates beyond the box are cut short, but stay beyond it.
  Point offset_at(const Point& parameters) {
    budget_.spend(work_per_offset);
    Point offset;
    for (const WordLinear& amount : amounts_) {
      Integer sum = amount.constant;
      for (std::size_t slot = first_; slot < amount.factors.size(); ++slot) {
        if (amount.factors[slot] == 0) continue;
        sum += (slot < end_ ? Integer(parameters[slot]) : reader_.value(slot, parameters)) * amount.factors[slot];
      }
      offset.push_back(sum > greatest_value ? greatest_value + 1 : std::max<Integer>(sum, -1).small());
    }
    return offset;
  }

  void add_offset(const Point& parameters) {
    Point offset = offset_at(parameters);
    require(std::ranges::min(offset) >= 0 && std::ranges::max(offset) > 0, not_lower);
    if (!fits(offset, last_)) return;
    if (!needs_.empty()) {
      Point first_source = parameters;
      for (std::size_t i = 0; i < first_; ++i) first_source[i] = least_[i] + offset[i];
      for (const Condition& need : needs_) require(holds(need, first_source), tied_to_position);
    }
    if (slide_.offsets.size() == slide_.offsets.capacity()) {
      budget_.require_memory(2 * slide_.offsets.size() * (64 + 8 * first_), "the list of moves");
    }
    slide_.offsets.push_back(std::move(offset));
  }

  TermReader& reader_;
  const Point& last_;
  const Point& least_;  // Of the positions.
  Budget& budget_;
  std::size_t first_;  // The parameters have the slots from first_ up to, but without, end_.
  std::size_t end_;

  Condition allowed_;             // On the parameters.
  Condition filter_;              // On the parameters, through opaque terms.
  std::vector<Condition> needs_;  // On both. Each must turn out to hold wherever the target is a position.
  Point slots_;                   // For holds(), which would spend most of its time making one.
  std::vector<WordRange> bounds_;
  Point lowest_;                     // Of each parameter; 0 for the coordinates.
  std::vector<WordLinear> amounts_;  // What each coordinate loses.
  bool is_linear_ = true;
  MaskBuilder masks_;
  std::vector<Bits> bits_;
  Slide slide_;
};

}  // namespace

Slide read_slide(TermReader& reader, const Condition& guard, const std::vector<WordLinear>& target, const Shape& shape,
                 const Point& least, Budget& budget) {
  return SlideReader(reader, shape.last, least, budget).read(guard, target, shape.position);
}

}  // namespace gameproof::evaluator::tables
