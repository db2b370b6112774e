// What the engines are doing, for `--trace`: each stage and query, with its work and its result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace gameproof {

struct TraceEvent {
  std::vector<std::string> path;  // The steps that it is part of, outermost first, and then its own name.
  std::string result;
  Work work = 0;
  double seconds = 0;
  std::string query;  // A whole SMT-LIB script, if the step is a query and the trace wants them.
};

/// Told of each step as it ends, on the thread that did it.
class Trace {
 public:
  virtual ~Trace() = default;
  virtual bool wants_queries() const = 0;
  /// Must not throw.
  virtual void record(const TraceEvent& event) = 0;
};

/// A step lasts as long as this object, and is part of the step that is open on its thread.
/// Its work is what `budget` is charged meanwhile. It does nothing unless the budget's run has a trace.
class TraceStep {
 public:
  TraceStep(const Budget& budget, std::string_view name);
  TraceStep(const TraceStep&) = delete;
  TraceStep& operator=(const TraceStep&) = delete;
  ~TraceStep();

  /// To skip the making of a text that nobody reads.
  bool is_traced() const { return trace_ != nullptr; }
  bool wants_query() const { return is_traced() && trace_->wants_queries(); }

  /// Without a result, a step reads "done", or says what stopped it.
  void set_result(std::string_view result);
  void set_query(std::string smtlib);

 private:
  std::string default_result() const;

  const Budget& budget_;
  Trace* trace_;
  TraceStep* outer_ = nullptr;
  TraceEvent event_;
  Work spent_before_ = 0;
  Budget::Clock::time_point start_;
  int exceptions_before_ = 0;
};

}  // namespace gameproof
