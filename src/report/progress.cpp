// The bar has a thread of its own, so that it appears on time even while one long step reports nothing.
#include "report/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <system_error>

#include "report/files.hpp"

namespace gameproof::report {
namespace {

constexpr std::chrono::milliseconds first_delay{1000};
constexpr std::chrono::milliseconds redraw_delay{200};
constexpr std::size_t bar_width = 20;

/// The terminal has one last line, so a step of a job that already has a bar shows none.
std::atomic<int> open_bars = 0;

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string describe_rate(double rate) {
  const char* suffix = "";
  for (const char* larger : {"k", "M", "G", "T"}) {
    if (rate < 999.5) break;
    rate /= 1000;
    suffix = larger;
  }
  return fmt::format("{:.3g}{}", rate, suffix);
}

std::string describe_seconds(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Progress::Progress(std::string unit, double total) : unit_(std::move(unit)), total_(total) {
  if (open_bars++ > 0 || !is_capable_terminal(STDERR_FILENO)) return;
  try {
    redrawing_ = std::jthread([this](const std::stop_token& stop) { draw_until(stop); });
  } catch (const std::system_error&) {
    // There is no room for a thread, so the work goes on without a bar.
  }
}

Progress::~Progress() {
  redrawing_ = std::jthread();
  const auto erased = pause();
  --open_bars;
}

std::unique_lock<std::mutex> Progress::pause() {
  std::unique_lock lock(mutex_);
  if (is_drawn_) write_error(erase_line);
  is_drawn_ = false;
  return lock;
}

void Progress::draw_until(const std::stop_token& stop) {
  std::condition_variable_any alarm;
  std::unique_lock lock(mutex_);
  for (auto delay = first_delay;; delay = redraw_delay) {
    if (alarm.wait_for(lock, stop, delay, [&] { return stop.stop_requested(); })) return;
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    const std::string line = progress_line(unit_, done_, total_, seconds, terminal_columns());
    write_error(fmt::format("{}{}", erase_line, line));
    is_drawn_ = true;
  }
}

std::string progress_line(const std::string& unit, double done, double total, double seconds, std::size_t columns) {
  const double share = total > 0 ? std::clamp(done / total, 0.0, 1.0) : 0;
  const auto filled = static_cast<std::size_t>(share * bar_width);
  std::string line = fmt::format("[{}{}] {:3.0f}%  ", std::string(filled, '#'), std::string(bar_width - filled, '-'),
                                 std::floor(100 * share));
  if (share > 0 && seconds > 0) {
    line += fmt::format("{} {}/s  {} left", describe_rate(done / seconds), unit,
                        describe_seconds(seconds * (1 - share) / share));
  } else {
    line += describe_seconds(std::floor(seconds)) + " so far";
  }
  return line.substr(0, std::max<std::size_t>(columns, 1) - 1);
}

}  // namespace gameproof::report
