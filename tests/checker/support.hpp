// What the checker's tests share: a game, options without a clock, and a record of the trace.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "checker/check.hpp"
#include "core/trace.hpp"

namespace gameproof::checker {

inline const std::string halving = R"(
  game halving(n) where n >= 1 {
    ends when n == 1
    move diminish: n - 1
    move halve: ceil(n / 2)
  }
)";
inline const std::string closed_form = "theorem closed_form(n) where n >= 2: win(n) iff even(ctz(n - 1))\n";

/// No time limit, so that a loaded machine changes nothing.
inline CheckOptions untimed(CheckOptions options = {}) {
  options.timeout = Budget::forever;
  return options;
}

inline CheckedFile check_text(const std::string& text, const CheckOptions& options = {}) {
  return check(language::read_text(text), untimed(options));
}

struct RecordedRun final : Trace {
  RecordedRun() { run.set_trace(this); }
  bool wants_queries() const override { return false; }
  void record(const TraceEvent& event) override { events.push_back(event); }

  /// The first step of this name; null if there was none.
  const TraceEvent* find(std::string_view name) const {
    const auto found = std::ranges::find_if(events, [&](const TraceEvent& event) { return event.path.back() == name; });
    return found == events.end() ? nullptr : &*found;
  }

  Run run;
  std::vector<TraceEvent> events;
};

}  // namespace gameproof::checker
