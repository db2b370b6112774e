// Extra threads, for work that also gets done without them.
#pragma once

#include <system_error>
#include <thread>
#include <vector>

namespace gameproof::evaluator::tables {

/// No thread at all if the system has none to give.
template <typename Task>
std::jthread try_to_start(const Task& task) {
  try {
    return std::jthread(task);
  } catch (const std::system_error&) {
    return {};
  }
}

/// Runs `task` on this thread and on up to threads - 1 others, and waits for them all.
template <typename Task>
void run_together(unsigned threads, const Task& task) {
  std::vector<std::jthread> helpers;
  for (unsigned i = 1; i < threads; ++i) helpers.push_back(try_to_start(task));
  task();
}

}  // namespace gameproof::evaluator::tables
