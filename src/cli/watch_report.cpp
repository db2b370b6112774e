#include "cli/watch_report.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <functional>

#include "cli/inputs.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "live/as_checked.hpp"
#include "report/check_json.hpp"
#include "report/files.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"

namespace gameproof::cli {
namespace {

using live::ClaimState;
using live::Progress;
using live::Snapshot;

constexpr std::size_t most_kept_names = 8;

bool is_final_state(const ClaimState& claim) { return claim.progress == Progress::Final; }
bool is_kept_verdict(const ClaimState& claim) { return claim.is_kept && is_final_state(claim); }

template <typename Test>
std::vector<std::string> claim_names(const Snapshot& snapshot, const Test& passes) {
  const auto name_of = [&](const ClaimState& claim) { return snapshot.document->module.claims[claim.id].name; };
  return mapped(filtered(snapshot.claims, passes), name_of);
}

std::string time_of_day() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return fmt::format("{:02}:{:02}:{:02}", local.tm_hour, local.tm_min, local.tm_sec);
}

report::Json event_json(const checker::CheckedFile& file, std::string_view event, const Options& options) {
  return report::check_json({file}, {})
      .with("settings", report::to_json(options.settings))
      .with("event", event)
      .with("file", file.document->path);
}

}  // namespace

WatchReport::WatchReport(const Options& options, bool names_files)
    : options_(options), names_files_(names_files), colour_(report::shows_colour(STDOUT_FILENO)) {}

bool WatchReport::is_heard() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  return has_reader_;
}

void WatchReport::write(const std::string& text) {
  if (!text.empty() && has_reader_) has_reader_ = report::write_output(text);
}

void WatchReport::show(const Snapshot& snapshot) {
  const std::scoped_lock lock(mutex_);
  try {
    Round& round = rounds_[snapshot.document->path];
    if (round.version != snapshot.version) round = {snapshot.version};
    if (options_.json) {
      show_json(round, snapshot);
    } else {
      show_text(round, snapshot);
    }
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
}

void WatchReport::forget(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  rounds_.erase(path);
}

void WatchReport::show_removal(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  last_path_ = path;
  if (options_.json) {
    const checker::CheckedFile nothing = {std::make_shared<language::Document>(language::Document{path})};
    write(event_json(nothing, "removed", options_).line());
  } else {
    write(fmt::format("{}{} was removed at {}\n", options_.quiet ? "" : "\n", printable(path), time_of_day()));
  }
}

/// A claim that is not settled is news once, however many attempts follow. So is a verdict that is taken back.
WatchReport::Places WatchReport::take_news(Round& round, const Snapshot& snapshot) {
  Places news;
  for (std::size_t place = 0; place < snapshot.claims.size(); ++place) {
    const ClaimState& claim = snapshot.claims[place];
    ClaimState& shown = round.claims[claim.id];
    const bool is_same = claim.progress == shown.progress && (!is_final_state(claim) || claim.result == shown.result);
    if (is_same || !claim.result) continue;
    shown = claim;
    news.push_back(place);
  }
  return news;
}

void WatchReport::show_json(Round& round, const Snapshot& snapshot) {
  const Places news = take_news(round, snapshot);
  const bool is_first = !std::exchange(round.is_opened, true);
  const std::vector<ClaimState> claims =
      snapshot.is_finished ? snapshot.claims : mapped(news, [&](std::size_t place) { return snapshot.claims[place]; });
  const char* event = snapshot.is_finished ? "finished" : is_first ? "read" : "progress";
  write(event_json(live::as_checked(snapshot, claims), event, options_)
            .with("version", snapshot.version)
            .with("kept", claim_names(snapshot, is_kept_verdict))
            .with("pending", claim_names(snapshot, std::not_fn(is_final_state)))
            .with("seconds", std::round(seconds_since(round.start) * 1e6) / 1e6)
            .line());
}

void WatchReport::show_text(Round& round, const Snapshot& snapshot) {
  // Files are checked side by side at the start, so each waits until it has a verdict on every claim.
  const bool is_waiting = is_among(Progress::Waiting, mapped(snapshot.claims, &ClaimState::progress));
  if (names_files_ && snapshot.version == 1 && is_waiting && !round.is_opened) return;

  std::string text = news_text(snapshot, take_news(round, snapshot));
  const std::string closing = snapshot.is_finished ? closing_text(round, snapshot) : "";
  if (!round.is_opened || !text.empty() || !closing.empty()) show_heading(round, snapshot);
  write(text);
  show_troubles(round, snapshot);
  write(closing);
}

void WatchReport::show_heading(Round& round, const Snapshot& snapshot) {
  const std::string& path = snapshot.document->path;
  const bool is_new = !std::exchange(round.is_opened, true);
  const std::string before = std::exchange(last_path_, path);
  if (options_.quiet || (!is_new && before == path)) return;
  std::string heading = printable(path);
  if (!is_new) {
    heading += ", continued";
  } else if (snapshot.version > 1) {
    heading += ", saved at " + time_of_day();
  }
  write((before.empty() ? "" : "\n") + (colour_ ? "\033[1m" + heading + "\033[0m" : heading) + '\n');
}

void WatchReport::show_troubles(Round& round, const Snapshot& snapshot) {
  for (const Diagnostic& diagnostic : snapshot.diagnostics) {
    const std::string place = fmt::format("{}:{}:", diagnostic.span.line, diagnostic.span.column);
    if (round.troubles.insert(place + diagnostic.cause).second) print_diagnostic(*snapshot.document, diagnostic);
  }
  for (const std::string& fault : snapshot.faults) {
    if (round.troubles.insert(fault).second) print_fault(*snapshot.document, fault);
  }
}

/// Kept verdicts share a line. One that is not as declared is also repeated in full, since it still needs mending.
std::string WatchReport::news_text(const Snapshot& snapshot, const Places& news) const {
  if (news.empty()) return "";
  const std::vector<ClaimState> claims = mapped(news, [&](std::size_t place) { return snapshot.claims[place]; });
  const checker::CheckedFile file = live::as_checked(snapshot, claims);
  const Module& module = file.document->module;
  std::vector<std::string> kept;
  std::string text;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const checker::CheckedClaim& checked = file.claims[i];
    const Claim& claim = module.claims[checked.id];
    if (is_kept_verdict(claims[i])) kept.push_back(claim.name);
    if (is_final_state(claims[i])) {
      const bool is_brief = options_.quiet || claims[i].is_kept;
      text += is_brief ? report::quiet_claim_text(file, checked, colour_) : report::claim_text(file, checked, colour_);
    } else if (!options_.quiet) {
      text += fmt::format("{:<10}{:<30} so far {}: {}\n", "working", claim.name, to_string(checked.finding.verdict),
                          report::with_short_lists(report::evidence_text(module, claim, checked)));
    }
  }
  if (kept.empty() || options_.quiet) return text;
  return fmt::format("{:<10}{}\n", "kept", listed(kept, most_kept_names)) + text;
}

std::string WatchReport::closing_text(const Round& round, const Snapshot& snapshot) const {
  const checker::CheckedFile file = live::as_checked(snapshot, snapshot.claims);
  std::string text = options_.quiet ? report::file_line(file, colour_) : report::summary_text({file}, colour_);
  if (snapshot.claims.empty()) return text;
  text.pop_back();
  const auto kept = static_cast<std::size_t>(std::ranges::count_if(snapshot.claims, is_kept_verdict));
  return fmt::format("{} ({} kept, {} checked in {:.2f} s)\n", text, kept, snapshot.claims.size() - kept,
                     seconds_since(round.start));
}

}  // namespace gameproof::cli
