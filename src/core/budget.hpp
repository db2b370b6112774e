// How much an engine may do. Work is counted, so that runs repeat; the clock and memory are safety nets.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/errors.hpp"

namespace gameproof {

/// Engines weigh their steps so that a unit takes about a nanosecond. The count never depends on a clock.
using Work = std::uint64_t;
inline constexpr Work work_per_millisecond = 1'000'000;
inline constexpr Work unlimited_work = std::numeric_limits<Work>::max() / 2;

/// Safe in a signal handler. From then on every Budget throws.
void request_interrupt();
bool interrupt_requested();
/// Half of the machine's memory, or of the process's limit if that is lower.
std::size_t default_memory_limit();

/// Not shared between threads, except for check(), which any thread may call.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr double forever = 1e8;

  explicit Budget(Work work = unlimited_work, double seconds = forever, std::size_t memory = default_memory_limit());
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  /// Charges the budget that this one is a share of.
  ~Budget();

  /// At most `work` of what is left, with the same deadline and memory. It must not outlive this budget.
  Budget share(Work work);

  /// Throws LimitReached once the work is used up, the deadline has passed or the run is interrupted.
  void spend(Work work) {
    spent_ += work;
    if (spent_ >= next_check_) settle();
  }
  /// Throws LimitReached at the deadline or an interrupt.
  void check() const;
  /// Throws LimitReached, naming the size, if `what` ("the table") would not fit in memory.
  void require_memory(std::size_t bytes, const char* what) const;

  Work spent() const { return spent_; }
  Work remaining() const { return spent_ < allowed_ ? allowed_ - spent_ : 0; }
  Clock::time_point deadline() const { return deadline_; }
  std::size_t memory() const { return memory_; }

 private:
  Budget(Budget& parent, Work work);
  void settle();

  Budget* parent_ = nullptr;
  Work allowed_;
  Work spent_ = 0;
  Work next_check_ = 0;
  Clock::time_point deadline_;
  std::size_t memory_;
};

/// "125 MB".
std::string describe_bytes(double bytes);

}  // namespace gameproof
