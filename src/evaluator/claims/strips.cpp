#include "evaluator/claims/strips.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

constexpr int greatest_number = 1'000'000'000;
constexpr int greatest_length = 1'000'000;

/// One of its two bounds stays, and the other grows.
struct Strip {
  Extent extent;
  bool grows_longer = false;
  Integer last;  // For the bound that grows.
};

/// Two of each kind, from the least lengths and numbers that the hull allows.
std::vector<Strip> plan_strips(const Box& hull, const Integer& covered) {
  Interval lengths = Interval::point(0);  // Of the longest list; the next is of the greatest number.
  Interval numbers = Interval::point(0);
  const auto raise = [](Interval& greatest, const Interval& range) {
    greatest = {std::max(greatest.low, range.low), std::max(greatest.high, range.high)};
  };
  for (const Interval& range : hull) {
    if (range.is_list()) raise(lengths, lengths_of(range));
    const Interval values = range.is_list() ? members_of(range) : range;
    if (!values.is_empty()) raise(numbers, abs(values));
  }
  const Integer longest = std::min(lengths.high, Bound(greatest_length)).value;
  const Integer greatest = std::min(numbers.high, Bound(numbers.low.value + greatest_number)).value;
  const Integer short_length = std::min(std::max(lengths.low.value, Integer(2)), longest);
  const Integer small_number = std::min(std::max(numbers.low.value, Integer(1)), greatest);
  std::vector<Strip> strips;
  for (const int more : {0, 1}) {
    const Extent wide = {std::max(covered + 1, numbers.low.value), short_length + more};
    if (wide.length <= longest && wide.number <= greatest) strips.push_back({wide, false, greatest});
    const Extent deep = {small_number + more, std::max(covered + 1, lengths.low.value)};
    if (deep.length <= longest && deep.number <= greatest) strips.push_back({deep, true, longest});
  }
  return strips;
}

class StripCover {
 public:
  StripCover(Interpreter& interpreter, const Conditions& conditions, const std::function<Trial(const Values&)>& attempt)
      : interpreter_(interpreter), conditions_(conditions), attempt_(attempt) {}

  bool has_failed() const { return has_failed_; }

  /// Sets `reached` after each step.
  void grow(Strip strip, const Integer& covered, std::optional<ListRange>& reached) {
    Integer& growing = strip.grows_longer ? strip.extent.length : strip.extent.number;
    const Integer start = growing;
    // Each step should about double the work.
    const Integer slowness = strip.grows_longer ? 16 : strip.extent.length + conditions_.variables.size();
    Extent inner = {covered, covered};
    has_instance_ = false;
    while (cover(inner, strip.extent)) {
      if (has_instance_) reached = {static_cast<std::size_t>(strip.extent.length.small()), strip.extent.number};
      if (growing == strip.last) return;
      inner = strip.extent;
      growing = std::min(growing + 1 + floor_divide(growing - start, slowness), strip.last);
    }
  }

 private:
  bool cover(const Extent& inner, const Extent& outer) {
    Tuples tuples(interpreter_.analysis, conditions_, {},
                  {.shell = Shell{inner.number, outer.number}, .lengths = Shell{inner.length, outer.length}});
    while (tuples.next() == Tuples::Step::Found) {
      const Trial trial = attempt_(tuples.values());
      has_instance_ = has_instance_ || trial == Trial::Passed;
      has_failed_ = trial == Trial::Failed;
      if (has_failed_ || trial == Trial::Undecided) return false;
    }
    return true;
  }

  Interpreter& interpreter_;
  const Conditions& conditions_;
  const std::function<Trial(const Values&)>& attempt_;
  bool has_instance_ = false;
  bool has_failed_ = false;
};

void add_unless_covered(std::vector<ListRange>& ranges, const ListRange& range) {
  const auto covers = [](const ListRange& a, const ListRange& b) {
    return a.length >= b.length && a.member >= b.member;
  };
  if (std::ranges::any_of(ranges, [&](const ListRange& other) { return covers(other, range); })) return;
  std::erase_if(ranges, [&](const ListRange& other) { return covers(range, other); });
  ranges.insert(std::ranges::upper_bound(ranges, range.length, {}, &ListRange::length), range);
}

}  // namespace

std::vector<ListRange> cover_strips(Interpreter& interpreter, const Conditions& conditions, const Box& hull,
                                    const Integer& covered, const std::function<Trial(const Values&)>& attempt) {
  const std::vector<Strip> strips = plan_strips(hull, covered);
  StripCover cover(interpreter, conditions, attempt);
  std::vector<ListRange> ranges;
  for (std::size_t i = 0; i < strips.size() && !cover.has_failed(); ++i) {
    std::optional<ListRange> reached;
    within_limits([&] {  // Any limit ends only this strip. The caller meets the deadline again by itself.
      const Work share = interpreter.budget->remaining() / (strips.size() - i);
      within_share(interpreter.budget, share, [&] { cover.grow(strips[i], covered, reached); });
    });
    if (reached) add_unless_covered(ranges, *reached);
  }
  return ranges;
}

}  // namespace gameproof::evaluator
