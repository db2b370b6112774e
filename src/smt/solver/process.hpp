// A child process that can be killed at any moment, and never outlives gameproof.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace gameproof::smt {

/// Waiting throws LimitReached at the budget's deadline or an interrupt.
class ChildProcess {
 public:
  /// Runs `main` in the child, whose standard input and output are a socket to the parent. It has no other
  /// descriptors, ignores Ctrl-C, and is killed when the calling thread ends. Throws std::system_error.
  explicit ChildProcess(const std::function<void()>& main);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the child has stopped listening.
  bool send(std::string_view bytes, const Budget& budget);
  void close_input() const;
  /// Up to and without the next line break, or to the end of the output. Nothing after that.
  std::optional<std::string> read_line(const Budget& budget);
  bool has_ended() const;
  /// Kills the child if it still runs. Returns its status, as from waitpid.
  int finish();

 private:
  /// Takes in what the child has written. False at the end of its output.
  bool receive();

  pid_t id_ = -1;
  int socket_ = -1;
  std::string received_;
};

}  // namespace gameproof::smt
