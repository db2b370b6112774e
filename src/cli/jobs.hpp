// Works on several files at once, and reports on them in order.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "checker/results.hpp"
#include "cli/options.hpp"

namespace gameproof::cli {

/// Calls work(i) for each i below `count` on up to `threads` threads, and report(i) on the calling thread, in order.
/// Shows a progress bar meanwhile. An exception from either is passed on once the threads have stopped.
void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
              const std::function<void(std::size_t)>& report);

/// Checks the documents with run_jobs(), sharing the memory limit between the threads.
std::vector<checker::CheckedFile> check_documents(std::vector<language::Document> documents, const Options& options,
                                                  const std::function<void(const checker::CheckedFile&)>& report);

/// The options for one of the jobs that run at once on `count` files.
checker::CheckOptions share_memory(const Options& options, std::size_t count);

}  // namespace gameproof::cli
