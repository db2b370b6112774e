// A progress bar on standard error. It shows only on a terminal, and only once the work has taken a second.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace gameproof::report {

/// Takes the bar off a terminal.
inline constexpr std::string_view erase_line = "\r\x1b[K";

/// Any thread may call these. The bar redraws itself, and is erased when this is destroyed.
class Progress {
 public:
  /// `unit` is a plural, such as "files".
  Progress(std::string unit, double total);
  ~Progress();

  void update(double done) { done_.store(done, std::memory_order_relaxed); }
  /// Erases the bar and keeps it away while the lock is held, so that other output starts on a clean line.
  [[nodiscard]] std::unique_lock<std::mutex> pause();

 private:
  void draw_until(const std::stop_token& stop);

  std::string unit_;
  double total_;
  std::atomic<double> done_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  bool is_drawn_ = false;
  std::jthread redrawing_;
};

/// "[#####---------------]  25%  1.2M positions/s  9 s left", cut to fewer than `columns` characters.
std::string progress_line(const std::string& unit, double done, double total, double seconds, std::size_t columns);

}  // namespace gameproof::report
