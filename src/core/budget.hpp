// How much an engine may do. Work is counted, so that runs repeat; the clock and memory are safety nets.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/errors.hpp"

namespace gameproof {

/// Engines weigh their steps so that a unit takes about a nanosecond. No clock enters the count, except that
/// a Z3 query which counts no steps is stopped on CPU time, and is then charged all that it was allowed.
using Work = std::uint64_t;
inline constexpr Work work_per_millisecond = 1'000'000;
inline constexpr Work unlimited_work = std::numeric_limits<Work>::max() / 2;

class Trace;

/// One command, or one request to a server: what all its budgets have in common, on every thread.
class Run {
 public:
  /// Safe in a signal handler, and from any thread. From then on the run's budgets throw Interrupted.
  void interrupt() { is_interrupted_.store(true, std::memory_order_relaxed); }
  bool is_interrupted() const { return is_interrupted_.load(std::memory_order_relaxed); }
  void check() const {
    if (is_interrupted()) throw Interrupted();
  }

  /// Set before the work starts. Null for none.
  void set_trace(Trace* trace) { trace_ = trace; }
  Trace* trace() const { return trace_; }

 private:
  std::atomic<bool> is_interrupted_ = false;
  Trace* trace_ = nullptr;
};

/// Half of the machine's memory, or of the process's limit if that is lower.
std::size_t default_memory_limit();

/// Not shared between threads, except for check(), which any thread may call.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr double forever = 1e8;

  /// Without a run, nothing can interrupt or trace it.
  explicit Budget(Work work = unlimited_work, double seconds = forever, std::size_t memory = default_memory_limit(),
                  const Run* run = nullptr);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  /// Charges the budget that this one is a share of.
  ~Budget();

  /// At most `work` of what is left, with the same deadline and memory. It must not outlive this budget.
  Budget share(Work work);
  /// Work that is not charged to this budget, with the same deadline, memory and run.
  Budget aside(Work work) const;
  /// The same without the deadline, for a little counted work that is done even at the last moment.
  Budget untimed(Work work) const;

  /// Throws LimitReached once the work is used up or the deadline has passed, and Interrupted with the run.
  void spend(Work work) {
    spent_ += work;
    if (spent_ >= next_check_) settle();
  }
  /// The same, without regard to work.
  void check() const;
  /// Throws LimitReached, naming the size, if `what` ("the table") would not fit in memory.
  void require_memory(std::size_t bytes, const char* what) const;

  Work spent() const { return spent_; }
  Work remaining() const { return spent_ < allowed_ ? allowed_ - spent_ : 0; }
  Clock::time_point deadline() const { return deadline_; }
  bool is_past_deadline() const { return Clock::now() >= deadline_; }
  std::size_t memory() const { return memory_; }
  const Run* run() const { return run_; }

 private:
  Budget(const Budget& model, Budget* parent, Work work, Clock::time_point deadline);
  void settle();

  Budget* parent_ = nullptr;
  Work allowed_;
  Work spent_ = 0;
  Work next_check_ = 0;
  Clock::time_point deadline_;
  std::size_t memory_;
  const Run* run_;
};

/// "125 MB".
std::string describe_bytes(double bytes);
double seconds_since(Budget::Clock::time_point start);

}  // namespace gameproof
