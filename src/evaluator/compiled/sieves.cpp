// Finds the members of sets, powers, divisors and options without trying every value.
#include <algorithm>

#include "evaluator/compiled/mover.hpp"

namespace gameproof::evaluator {
namespace {

/// Beyond this, trial division is slower than the factoring that narrowing does.
constexpr Word largest_divided = Word{1} << 28;
constexpr Word most_options = 1 << 20;

}  // namespace

void WordRanges::spill(WordRange range) {
  if (many_.empty()) many_.assign(few_.begin(), few_.end());
  many_.push_back({range.low, range.high});
  ++size_;
}

void WordRanges::tidy() {
  if (size_ < 2) return;
  const std::span<Ends> all(many_.empty() ? few_.data() : many_.data(), size_);
  const auto starts_before = [](const Ends& a, const Ends& b) { return a[0] < b[0]; };
  if (starts_before(all.back(), all.front())) std::ranges::reverse(all);
  if (!std::ranges::is_sorted(all, starts_before)) std::ranges::sort(all, starts_before);
  size_ = 1;
  for (const Ends& next : all.subspan(1)) {
    Ends& last = all[size_ - 1];
    if (next[0] <= last[1]) {
      last[1] = std::max(last[1], next[1]);
    } else {
      all[size_++] = next;
    }
  }
}

Sieve sieve_constants(std::vector<Word> members) {
  return [sorted = std::move(members)](WordRange within, Word*, Machine& machine, WordRanges& found) {
    auto member = within.low <= sorted[0] ? sorted.begin() : std::ranges::lower_bound(sorted, within.low);
    for (; member != sorted.end() && *member <= within.high; ++member) found.add({*member, *member});
    machine.context.spend(found.size());
  };
}

Sieve sieve_powers(Word base) {
  return [base](WordRange within, Word*, Machine& machine, WordRanges& found) {
    if (within.high == endless) return found.add(within);
    for (Word power = 1; power <= within.high;) {
      found.add_point(power, within, machine);
      if (__builtin_mul_overflow(power, base, &power)) break;
    }
  };
}

Sieve sieve_divisors(Operand multiple) {
  return [operand = std::move(multiple)](WordRange within, Word* slots, Machine& machine, WordRanges& found) {
    const Word n = operand.get(slots, machine);
    if (n <= 0 || n > largest_divided || within.low < 0) return found.add(within);
    const auto number = static_cast<std::uint32_t>(n);
    const std::uint32_t step = 1 + number % 2;
    std::uint32_t trial = 1;
    for (; trial * trial <= number && trial <= within.high; trial += step) {
      if (number % trial != 0) continue;
      found.add_point(trial, within, machine);
      found.add_point(number / trial, within, machine);
    }
    machine.context.spend(2 * trial / step + 15 * found.size());
  };
}

Sieve sieve_options(std::shared_ptr<const Mover> mover, Operands source, std::size_t coordinate) {
  return [rules = std::move(mover), from = std::move(source), coordinate](WordRange within, Word* slots,
                                                                          Machine& machine, WordRanges& found) {
    Frame frame;
    for (std::size_t i = 0; i < from.size(); ++i) frame[i] = from[i].get(slots, machine);
    if (!rules->is_position(frame.data(), machine) || machine.is_stuck) return;
    const Override bounded(machine.widest, std::min(machine.widest, most_options));
    rules->each_target(frame.data(), machine, [&](const Word* target, std::size_t count) {
      if (count == from.size() && rules->is_position(target, machine))
        found.add_point(target[coordinate], within, machine);
      if (found.size() > most_options) machine.give_up();
      return true;
    });
  };
}

Sieve sieve_union(std::vector<Case> cases) {
  return [all = std::move(cases)](WordRange within, Word* slots, Machine& machine, WordRanges& found) {
    for (const Case& one : all) {
      if (!all_hold(one.guards, slots, machine)) continue;
      const WordRange part = one.domain.bounds(within, slots, machine);
      if (part.is_empty() || machine.is_stuck) continue;
      if (one.domain.sieve) {
        one.domain.sieve(part, slots, machine, found);
      } else {
        found.add(part);
      }
    }
  };
}

}  // namespace gameproof::evaluator
