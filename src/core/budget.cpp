#include "core/budget.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace gameproof {
namespace {

Budget::Clock::time_point after(double seconds) {
  const std::chrono::duration<double> wait(std::min(seconds, Budget::forever));
  return Budget::Clock::now() + std::chrono::duration_cast<Budget::Clock::duration>(wait);
}

}  // namespace

std::size_t default_memory_limit() {
  static const std::size_t limit = [] {
    auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    rlimit cap{};
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) bytes = std::min(bytes, cap.rlim_cur);
    return bytes / 2;
  }();
  return limit;
}

Budget::Budget(Work work, double seconds, std::size_t memory, const Run* run)
    : allowed_(work), deadline_(after(seconds)), memory_(memory), run_(run) {}

Budget::Budget(const Budget& model, Budget* parent, Work work, Clock::time_point deadline)
    : parent_(parent), allowed_(work), deadline_(deadline), memory_(model.memory_), run_(model.run_) {}

Budget::~Budget() {
  if (parent_ != nullptr) parent_->spent_ += std::min(spent_, allowed_);
}

Budget Budget::share(Work work) { return {*this, this, std::min(work, remaining()), deadline_}; }
Budget Budget::aside(Work work) const { return {*this, nullptr, work, deadline_}; }
Budget Budget::untimed(Work work) const { return {*this, nullptr, work, after(forever)}; }

void Budget::check() const {
  if (run_ != nullptr) run_->check();
  if (Clock::now() >= deadline_)
    throw LimitReached(Limit::Time, "the time limit was reached (raise it with --timeout)");
}

void Budget::settle() {
  check();
  if (spent_ > allowed_) throw LimitReached(Limit::Work, "the allowed work was used up (raise it with --effort)");
  next_check_ = std::min(spent_ + work_per_millisecond / 4, allowed_ + 1);
}

void Budget::require_memory(std::size_t bytes, const char* what) const {
  if (bytes <= memory_) return;
  throw LimitReached(Limit::Memory, fmt::format("{} needs {}, and the limit is {} (raise it with --memory)", what,
                                                describe_bytes(static_cast<double>(bytes)),
                                                describe_bytes(static_cast<double>(memory_))));
}

std::string describe_bytes(double bytes) {
  const char* unit = "bytes";
  for (const char* larger : {"kB", "MB", "GB", "TB", "PB"}) {
    if (bytes < 999.5) break;
    bytes /= 1000;
    unit = larger;
  }
  return fmt::format("{:.3g} {}", bytes, unit);
}

double seconds_since(Budget::Clock::time_point start) {
  return std::chrono::duration<double>(Budget::Clock::now() - start).count();
}

}  // namespace gameproof
