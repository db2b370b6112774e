// Finds the members of sets, powers, divisors and options without trying every value.
#include <algorithm>

#include "evaluator/compiled/mover.hpp"

namespace gameproof::evaluator {
namespace {

/// Beyond this, trial division is slower than the factoring that narrowing does.
constexpr Word largest_divided = Word{1} << 28;
constexpr Word most_options = 1 << 20;

void add_point(WordRanges& found, Word value, WordRange within, Machine& machine) {
  if (value >= endless || value <= -endless) machine.give_up();
  if (within.has(value)) found.push_back({value, value});
}

}  // namespace

void sort_and_join(WordRanges& ranges) {
  if (ranges.size() < 2) return;
  const std::span all(ranges.data(), ranges.size());
  if (all.back().low < all.front().low) std::ranges::reverse(all);
  if (!std::ranges::is_sorted(all, {}, &WordRange::low)) std::ranges::sort(all, {}, &WordRange::low);
  std::size_t last = 0;
  for (const WordRange next : all.subspan(1)) {
    if (next.low > all[last].high) all[++last] = next;
    all[last].high = std::max(all[last].high, next.high);
  }
  ranges.resize(last + 1);
}

Sieve sieve_constants(std::vector<Word> members) {
  return [sorted = std::move(members)](WordRange within, Word*, Machine& machine, WordRanges& found) {
    auto member = within.low <= sorted[0] ? sorted.begin() : std::ranges::lower_bound(sorted, within.low);
    for (; member != sorted.end() && *member <= within.high; ++member) found.push_back({*member, *member});
    machine.context.spend(found.size());
  };
}

Sieve sieve_powers(Word base) {
  return [base](WordRange within, Word*, Machine& machine, WordRanges& found) {
    if (within.high == endless) return found.push_back(within);
    for (Word power = 1; power <= within.high;) {
      add_point(found, power, within, machine);
      if (__builtin_mul_overflow(power, base, &power)) break;
    }
  };
}

Sieve sieve_divisors(Operand multiple, bool stops_early) {
  return
      [operand = std::move(multiple), stops_early](WordRange within, Word* slots, Machine& machine, WordRanges& found) {
        const Word n = operand.get(slots, machine);
        if (n <= 0 || n > largest_divided || within.low < 0) return found.push_back(within);
        const auto number = static_cast<std::uint32_t>(n);
        const std::uint32_t step = 1 + number % 2;
        std::uint32_t trial = 1;
        for (; trial * trial <= number && trial <= within.high; trial += step) {
          if (number % trial != 0) continue;
          if (stops_early && trial >= within.low && within.high <= number / within.high) {
            found.push_back({trial, within.high});
            break;
          }
          add_point(found, trial, within, machine);
          add_point(found, number / trial, within, machine);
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
        add_point(found, target[coordinate], within, machine);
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
        found.push_back(part);
      }
    }
  };
}

}  // namespace gameproof::evaluator
