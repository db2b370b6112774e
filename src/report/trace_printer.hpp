// `--trace` and `--trace-queries`: a line on standard error for each step, and a file for each query.
#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <string>

#include "core/trace.hpp"

namespace gameproof::report {

class TracePrinter : public Trace {
 public:
  /// With a folder, makes it and removes the queries of an earlier run. Throws UsageError.
  explicit TracePrinter(std::filesystem::path query_folder);

  bool wants_queries() const override { return !folder_.empty(); }
  void record(const TraceEvent& event) override;

  /// Why a part of the trace was lost; empty if none was. To be asked once the work is over.
  const std::string& failure() const { return failure_; }

 private:
  /// Gives the file's path.
  std::string write_query(const std::string& step, const std::string& script);

  std::filesystem::path folder_;
  std::mutex mutex_;  // For what follows, and for standard error.
  std::size_t queries_ = 0;
  std::string failure_;
};

}  // namespace gameproof::report
