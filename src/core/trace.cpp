#include "core/trace.hpp"

#include <exception>
#include <utility>

namespace gameproof {
namespace {

thread_local TraceStep* open_step = nullptr;

}  // namespace

TraceStep::TraceStep(const Budget& budget, std::string_view name)
    : budget_(budget), trace_(budget.run() != nullptr ? budget.run()->trace() : nullptr) {
  if (!is_traced()) return;
  if (open_step != nullptr) event_.path = open_step->event_.path;
  event_.path.emplace_back(name);
  outer_ = std::exchange(open_step, this);
  spent_before_ = budget.spent();
  start_ = Budget::Clock::now();
  exceptions_before_ = std::uncaught_exceptions();
}

TraceStep::~TraceStep() {
  if (!is_traced()) return;
  open_step = outer_;
  if (event_.result.empty()) event_.result = default_result();
  event_.work = budget_.spent() - spent_before_;
  event_.seconds = seconds_since(start_);
  trace_->record(event_);
}

void TraceStep::set_result(std::string_view result) {
  if (is_traced()) event_.result = result;
}

void TraceStep::set_query(std::string smtlib) { event_.query = std::move(smtlib); }

std::string TraceStep::default_result() const {
  if (std::uncaught_exceptions() == exceptions_before_) return "done";
  if (budget_.run()->is_interrupted()) return "interrupted";
  if (budget_.is_past_deadline()) return "out of time";
  return budget_.remaining() == 0 ? "out of work" : "stopped";
}

}  // namespace gameproof
