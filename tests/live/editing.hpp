// A session as an editor would drive it, with all that its listener and its trace were told.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "checker/check.hpp"
#include "core/trace.hpp"
#include "live/session.hpp"

namespace gameproof::testing {

using Lines = std::vector<std::string>;
using SnapshotPtr = std::shared_ptr<const live::Snapshot>;

/// With little effort, claims that resist do so briefly.
inline checker::CheckOptions brief_options() { return {.timeout = 600, .effort = 0.05}; }

inline std::string verdict_line(const Claim& claim, const Finding& finding) {
  const std::string values = finding.is_smallest ? describe(claim.variables, finding.counterexample) : "";
  return claim.name + " " + std::string(to_string(finding.verdict)) + (values.empty() ? "" : " at " + values);
}

inline std::string diagnostic_line(const Diagnostic& diagnostic) {
  const Span& span = diagnostic.span;
  return std::to_string(span.line) + ":" + std::to_string(span.column) + "+" + std::to_string(span.length) + " " +
         diagnostic.cause;
}

/// The verdicts, and then the diagnostics.
inline Lines outcome_of(const live::Snapshot& snapshot) {
  Lines lines = snapshot.faults;
  for (const live::ClaimState& state : snapshot.claims) {
    const Claim& claim = snapshot.document->module.claims[state.id];
    lines.push_back(state.result ? verdict_line(claim, state.result->claim.finding) : claim.name + " waiting");
  }
  for (const Diagnostic& diagnostic : snapshot.diagnostics) lines.push_back(diagnostic_line(diagnostic));
  return lines;
}

inline Lines outcome_of(const checker::CheckedFile& file) {
  Lines lines = file.faults;
  for (const checker::CheckedClaim& claim : file.claims)
    lines.push_back(verdict_line(file.document->module.claims[claim.id], claim.finding));
  for (const Diagnostic& diagnostic : file.document->diagnostics) lines.push_back(diagnostic_line(diagnostic));
  return lines;
}

/// The names of the claims whose verdicts were kept.
inline Lines kept_in(const SnapshotPtr& snapshot) {
  Lines names;
  for (const live::ClaimState& state : snapshot->claims) {
    if (state.is_kept && state.progress == live::Progress::Final)
      names.push_back(snapshot->document->module.claims[state.id].name);
  }
  return names;
}

class Editing : private Trace {
 public:
  explicit Editing(checker::CheckOptions options = brief_options(), std::shared_ptr<live::Workers> workers = nullptr)
      : options_(std::move(options)) {
    run_.set_trace(this);
    checker::CheckOptions traced = options_;
    traced.run = &run_;
    session_.emplace(
        traced, [this](const SnapshotPtr& snapshot) { hear(snapshot); }, std::move(workers));
  }
  ~Editing() override { session_.reset(); }

  /// The first snapshot of the text.
  SnapshotPtr type(const std::string& text, const language::Settings& settings = {}) {
    text_ = text;
    settings_ = settings;
    session_->update(read(), ++version_);
    const std::scoped_lock lock(mutex_);
    const auto first = std::ranges::find(snapshots_, version_, &live::Snapshot::version);
    if (first == snapshots_.end()) throw std::runtime_error("update() returned before its first snapshot");
    snapshots_.erase(snapshots_.begin(), first);
    return snapshots_[0];
  }

  /// The first snapshot of the last text that passes the test.
  SnapshotPtr await(const std::function<bool(const live::Snapshot&)>& passes) {
    const auto find = [&] { return std::ranges::find_if(snapshots_, [&](const auto& each) { return passes(*each); }); };
    std::unique_lock lock(mutex_);
    wait(lock, [&] { return find() != snapshots_.end(); });
    return *find();
  }

  /// The last snapshot of the last text, which must agree with a plain check.
  SnapshotPtr finish() {
    SnapshotPtr last = await([](const live::Snapshot& snapshot) { return snapshot.is_finished; });
    EXPECT_EQ(outcome_of(*last), outcome_of(checker::check(read(), options_))) << text_;
    return last;
  }

  SnapshotPtr save(const std::string& text, const language::Settings& settings = {}) {
    type(text, settings);
    return finish();
  }

  /// Until this many steps within checks of the claim have ended, whose name or result has these words.
  void await_steps(const std::string& claim, const std::string& words, std::size_t count) {
    std::unique_lock lock(mutex_);
    wait(lock, [&] { return count_steps(claim, words) >= count; });
  }

  std::size_t steps(const std::string& claim, const std::string& words = "") {
    const std::scoped_lock lock(mutex_);
    return count_steps(claim, words);
  }

 private:
  language::Document read() const { return language::read_text(text_, "test.game", settings_); }

  void wait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_over) {
    if (!changed_.wait_for(lock, std::chrono::minutes(3), is_over)) throw std::runtime_error("no end to:\n" + text_);
  }

  void hear(const SnapshotPtr& snapshot) {
    const std::scoped_lock lock(mutex_);
    if (!snapshots_.empty()) {
      EXPECT_GE(snapshot->version, snapshots_.back()->version);
      EXPECT_FALSE(snapshots_.back()->is_finished && snapshot->version == snapshots_.back()->version);
    }
    snapshots_.push_back(snapshot);
    changed_.notify_all();
  }

  std::size_t count_steps(const std::string& claim, const std::string& words) const {
    return std::ranges::count_if(steps_, [&](const auto& step) {
      return step.first.ends_with(" " + claim) && step.second.find(words) != std::string::npos;
    });
  }

  bool wants_queries() const override { return false; }

  void record(const TraceEvent& event) override {
    if (event.path.size() > 3) return;
    const std::scoped_lock lock(mutex_);
    steps_.emplace_back(event.path[0], event.path.back() + ": " + event.result);
    changed_.notify_all();
  }

  checker::CheckOptions options_;
  Run run_;
  std::string text_;
  language::Settings settings_;
  std::int64_t version_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<SnapshotPtr> snapshots_;
  std::vector<std::pair<std::string, std::string>> steps_;
  std::optional<live::Session> session_;
};

}  // namespace gameproof::testing
