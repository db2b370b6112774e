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
              const std::function<void(std::size_t)>& report, const std::string& unit = "files");

/// Checks the documents with run_jobs(). Each has the whole memory limit, so that its verdicts do not depend
/// on the number of jobs.
std::vector<checker::CheckedFile> check_documents(std::vector<language::Document> documents, const Options& options,
                                                  const std::function<void(const checker::CheckedFile&)>& report);

/// How many threads can work at once, each on this much memory, without one of them meeting a limit that it would not
/// meet alone: no more than there are cores, or than fit under the process's limit on memory. At least 1.
unsigned usable_threads(unsigned wanted, std::size_t memory_each);

}  // namespace gameproof::cli
