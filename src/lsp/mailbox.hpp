// The main thread owns all of the server's state. Other threads hand it their results as tasks.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <vector>

namespace gameproof::lsp {

class Mailbox {
 public:
  using Task = std::function<void()>;

  Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;
  ~Mailbox();

  /// From any thread.
  void post(Task task);
  /// Runs the tasks that have come, in order.
  void deliver();
  /// Waits for a task, for input or for the time to pass. True if `input` can be read, or is at its end.
  bool wait(int input, std::chrono::milliseconds longest) const;

 private:
  int bell_;
  std::mutex mutex_;
  std::vector<Task> tasks_;
};

}  // namespace gameproof::lsp
