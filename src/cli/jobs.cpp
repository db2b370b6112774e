#include "cli/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "checker/check.hpp"
#include "report/progress.hpp"

namespace gameproof::cli {

void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
              const std::function<void(std::size_t)>& report) {
  if (count == 1) {  // One file has no progress to show, and needs no thread.
    work(0);
    report(0);
    return;
  }
  report::Progress progress("files", static_cast<double>(count));
  std::atomic<std::size_t> finished = 0;
  std::vector<std::packaged_task<void()>> tasks;
  std::vector<std::future<void>> results;
  for (std::size_t job = 0; job < count; ++job) {
    tasks.emplace_back([&, job] {
      work(job);
      progress.update(static_cast<double>(++finished));
    });
    results.push_back(tasks.back().get_future());
  }
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers;
  while (workers.size() < std::min<std::size_t>(threads, count)) {
    workers.emplace_back([&](const std::stop_token& stop) {
      for (std::size_t job = next++; job < count && !stop.stop_requested(); job = next++) tasks[job]();
    });
  }
  for (std::size_t job = 0; job < count; ++job) {
    results[job].get();
    const auto lock = progress.pause();
    report(job);
  }
}

checker::CheckOptions share_memory(const Options& options, std::size_t count) {
  checker::CheckOptions shared = options.check;
  shared.memory /= std::clamp<std::size_t>(count, 1, options.jobs);
  return shared;
}

std::vector<checker::CheckedFile> check_documents(std::vector<language::Document> documents, const Options& options,
                                                  const std::function<void(const checker::CheckedFile&)>& report) {
  const checker::CheckOptions shared = share_memory(options, documents.size());
  std::vector<checker::CheckedFile> files(documents.size());
  run_jobs(
      documents.size(), options.jobs,
      [&](std::size_t i) { files[i] = checker::check(std::move(documents[i]), shared); },
      [&](std::size_t i) { report(files[i]); });
  return files;
}

}  // namespace gameproof::cli
