#include "periods/sequence.hpp"

#include <algorithm>

namespace gameproof::periods {
namespace {

constexpr Work match_work = 8;

}  // namespace

/// The least period divides every other, and starts wherever any other does.
Sequence::Sequence(std::vector<Value> values, Period period) : values_(std::move(values)), period_(period) {
  GAMEPROOF_REQUIRE(period.length > 0 && values_.size() >= period.end());
  values_.resize(period.end());
  const auto first = values_.begin() + static_cast<std::ptrdiff_t>(period.start);
  const auto repeats_after = [&](std::uint64_t length) {
    return period.length % length == 0 && std::equal(first + static_cast<std::ptrdiff_t>(length), values_.end(), first);
  };
  period_.length = 1;
  while (!repeats_after(period_.length)) ++period_.length;
  while (period_.start > 0 && values_[period_.start - 1] == values_[period_.end() - 1]) --period_.start;
  values_.resize(period_.end());
}

Value Sequence::at(const Integer& n) const {
  GAMEPROOF_REQUIRE(n >= 0);
  if (n < period_.start) return values_[n.small()];
  return values_[period_.start + floor_remainder(n - period_.start, period_.length).small()];
}

bool Sequence::is_infinite() const {
  const auto first = values_.begin() + static_cast<std::ptrdiff_t>(period_.start);
  return std::any_of(first, values_.end(), [](Value value) { return value != no_value; });
}

/// Gusfield's Z-algorithm, from the last value backwards: matches[p] values in a row equal those p before them.
Period likely_period(const std::vector<Value>& values, std::uint64_t least_matches, Budget& budget) {
  const std::size_t size = values.size();
  budget.spend(match_work * size);
  const auto from_end = values.rbegin();
  std::vector<std::uint32_t> matches(size);
  Period best = {.start = 0, .length = size};
  std::size_t known_from = 0;  // The match that reaches furthest back.
  std::size_t known_to = 0;
  for (std::size_t length = 1; length < best.end(); ++length) {
    std::size_t run = length < known_to ? std::min<std::size_t>(known_to - length, matches[length - known_from]) : 0;
    while (length + run < size && from_end[run] == from_end[length + run]) ++run;
    matches[length] = static_cast<std::uint32_t>(run);
    if (length + run > known_to) {
      known_from = length;
      known_to = length + run;
    }
    if (run >= least_matches && size - run < best.end()) best = {.start = size - run - length, .length = length};
  }
  return best;
}

}  // namespace gameproof::periods
