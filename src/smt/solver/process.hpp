// A child process that can be killed at any moment, and never outlives gameproof.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/budget.hpp"

namespace gameproof::smt {

/// Owns a file descriptor that closes on exec. Its number is above 3, even in a host that has closed its standard
/// streams, so the host's output cannot reach it and a child can rearrange 0 to 3 freely.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a system call. Throws std::system_error, from errno, if that failed.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_ = -1;
};

struct Command {
  std::vector<std::string> arguments;  // The first is the program's path, or only its name if `file` is given.
  const Descriptor* file = nullptr;
  std::optional<std::size_t> address_space;  // A limit, in bytes.
  std::vector<std::string> variables;        // As NAME=VALUE, in place of the parent's of those names.
  bool keeps_errors = false;                 // Its standard error joins its output, and is not dropped.
  bool leads_group = false;                  // Whatever it starts is killed with it.
};

/// The path of the first program of this name in the folders of PATH. Empty if there is none.
std::string find_in_path(const std::string& name);
bool is_program(const std::string& path);

/// Waiting throws as Budget::check() does.
class ChildProcess {
 public:
  /// The exit code of a program that the system's loader could not start.
  static constexpr int not_loaded = 127;

  /// The child's standard input and output are a socket to the parent. It inherits no memory, locks, signal settings
  /// or other descriptors. It ignores Ctrl-C, and is killed when the calling thread ends. Throws std::system_error.
  explicit ChildProcess(const Command& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { finish(); }

  /// Stops early if the child no longer listens.
  void send(std::string_view bytes, const Budget& budget);
  void close_input() const;
  /// With its line break, which only the last line of the output can lack. Empty after that.
  std::string read_line(const Budget& budget);
  /// What it has written, after a brief wait: possibly nothing. Empty at the end of its output.
  std::optional<std::string> read_some();
  /// The memory that it holds now.
  std::size_t resident_bytes() const;
  /// False too in a forked copy of the parent, whose child it is not.
  bool is_running() const;
  /// Kills the child if it still runs. Returns its status as from waitpid, or 0 if the host program has taken that.
  int finish();

 private:
  /// Takes in what the child has written. False at the end of its output.
  bool receive();

  pid_t id_ = -1;
  bool leads_group_;
  Descriptor socket_;
  std::string received_;
};

}  // namespace gameproof::smt
