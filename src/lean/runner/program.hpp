// The `lean` program as a child process, which is killed at the limits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "smt/solver/process.hpp"

namespace gameproof::lean {

/// Lean did not accept something, or was stopped. what() is a clause for a report.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Limits {
  double seconds = 0;      // For each step.
  std::size_t memory = 0;  // For each process.
  const Run* run = nullptr;
};

struct Program {
  std::string path;
  std::string version_line;  // What it says of itself.
  std::string defect;        // Why nothing can be checked with it, if it does not even tell its version.
};

/// The `lean` on PATH. Throws UsageError, with the way to install it, if there is none or it has another version.
Program find_program(const std::string& version, const Limits& limits);

/// One run. Its functions throw Failure, and Interrupted.
class Process {
 public:
  Process(const std::string& program, const std::vector<std::string>& arguments, const std::string& search_path,
          const Limits& limits);

  /// The next line of its output, without the line break, and cut if it is very long. Empty at the end.
  std::optional<std::string> read_line();
  /// Gives it the whole time limit again.
  void restart_clock() { start_ = Budget::Clock::now(); }
  double seconds() const { return seconds_since(start_); }
  /// Waits for its end. Empty if that was a success, and otherwise a clause.
  std::string finish();

 private:
  void check_limits() const;

  Limits limits_;
  std::optional<smt::ChildProcess> child_;
  Budget::Clock::time_point start_ = Budget::Clock::now();
  std::string unread_;
};

/// The arguments with which Lean reads a file below `root`, one declaration after another.
std::vector<std::string> arguments_for(const std::filesystem::path& root, const std::filesystem::path& file);

struct Error {
  std::size_t line = 0;
  std::string message;  // Its first line.
};
/// If this line of output opens an error message.
std::optional<Error> read_error(std::string_view line);

/// The start of what Lean printed, in quotes and safe to show.
std::string quotation(std::string_view output);

}  // namespace gameproof::lean
