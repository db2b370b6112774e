#include "cli/jobs.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <thread>

#include "checker/check.hpp"
#include "report/progress.hpp"

namespace gameproof::cli {

void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
              const std::function<void(std::size_t)>& report, const std::string& unit) {
  if (count == 1) {  // One file has no progress to show, and needs no thread.
    work(0);
    report(0);
    return;
  }
  report::Progress progress(unit, static_cast<double>(count));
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
  try {
    while (threads > 1 && workers.size() < std::min<std::size_t>(threads, count)) {
      workers.emplace_back([&](const std::stop_token& stop) {
        for (std::size_t job = next++; job < count && !stop.stop_requested(); job = next++) tasks[job]();
      });
    }
  } catch (const std::system_error&) {
    // There is no room for another thread, so those that have started do all the work.
  }
  for (std::size_t job = 0; job < count; ++job) {
    if (workers.empty()) tasks[job]();
    results[job].get();
    const auto lock = progress.pause();
    report(job);
  }
}

unsigned usable_threads(unsigned wanted, std::size_t memory_each) {
  // A thread's stack, and the address space that malloc reserves for it.
  constexpr std::size_t thread_overhead = std::size_t{128} << 20;
  std::size_t threads = std::min(wanted, std::thread::hardware_concurrency());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit cap{};
    if (getrlimit(resource, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) continue;
    // As with the default of --memory, half is left for what is not counted.
    threads = std::min<std::size_t>(threads, cap.rlim_cur / 2 / (memory_each + thread_overhead));
  }
  return static_cast<unsigned>(std::max<std::size_t>(threads, 1));
}

std::vector<checker::CheckedFile> check_documents(std::vector<language::Document> documents, const Options& options,
                                                  const std::function<void(const checker::CheckedFile&)>& report) {
  std::vector<checker::CheckedFile> files(documents.size());
  run_jobs(
      documents.size(), usable_threads(options.jobs, options.check.memory),
      [&](std::size_t i) { files[i] = checker::check(std::move(documents[i]), options.check); },
      [&](std::size_t i) { report(files[i]); });
  return files;
}

}  // namespace gameproof::cli
