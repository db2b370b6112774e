#include "evaluator/compiled/sieves.hpp"

#include <algorithm>

#include "evaluator/compiled/mover.hpp"

namespace gameproof::evaluator {
namespace {

/// Beyond this, trial division is slower than the factoring that narrowing does.
constexpr Word largest_divided = Word{1} << 28;
constexpr Word most_options = 1 << 20;

template <typename Function>
class SieveOf final : public Sieve {
 public:
  explicit SieveOf(Function function) : function_(std::move(function)) {}
  void add(Stretch within, Word* slots, Machine& machine, Stretches& found) const override {
    function_(within, slots, machine, found);
  }

 private:
  Function function_;
};

template <typename Function>
std::shared_ptr<const Sieve> sieve_of(Function function) {
  return std::make_shared<SieveOf<Function>>(std::move(function));
}

}  // namespace

void Stretches::spill(Stretch stretch) {
  if (many_.empty()) many_.assign(few_.begin(), few_.end());
  many_.push_back({stretch.low, stretch.high});
  ++size_;
}

void Stretches::tidy() {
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

std::shared_ptr<const Sieve> sieve_constants(std::vector<Word> members) {
  return sieve_of([sorted = std::move(members)](Stretch within, Word*, Machine& machine, Stretches& found) {
    auto member = within.low <= sorted[0] ? sorted.begin() : std::ranges::lower_bound(sorted, within.low);
    for (; member != sorted.end() && *member <= within.high; ++member) found.add({*member, *member});
    machine.context.spend(found.size());
  });
}

std::shared_ptr<const Sieve> sieve_powers(Word base) {
  return sieve_of([base](Stretch within, Word*, Machine& machine, Stretches& found) {
    if (within.high == endless) return found.add(within);
    for (Word power = 1; power <= within.high;) {
      found.add_point(power, within, machine);
      if (__builtin_mul_overflow(power, base, &power)) break;
    }
  });
}

std::shared_ptr<const Sieve> sieve_divisors(Operand multiple) {
  return sieve_of([operand = std::move(multiple)](Stretch within, Word* slots, Machine& machine, Stretches& found) {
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
  });
}

std::shared_ptr<const Sieve> sieve_options(std::shared_ptr<const Mover> mover, Operands source,
                                           std::size_t coordinate) {
  return sieve_of([rules = std::move(mover), from = std::move(source), coordinate](Stretch within, Word* slots,
                                                                                   Machine& machine, Stretches& found) {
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
  });
}

std::shared_ptr<const Sieve> sieve_union(std::vector<Case> cases) {
  return sieve_of([all = std::move(cases)](Stretch within, Word* slots, Machine& machine, Stretches& found) {
    for (const Case& one : all) {
      if (!all_hold(one.guards, slots, machine)) continue;
      const Stretch part = one.domain.bounds(within, slots, machine);
      if (part.low > part.high || machine.is_stuck) continue;
      if (one.domain.sieve) {
        one.domain.sieve->add(part, slots, machine, found);
      } else {
        found.add(part);
      }
    }
  });
}

}  // namespace gameproof::evaluator
