// What `check --watch` prints. Nothing is redrawn, so a pipe and a terminal get the same lines.
#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "live/session.hpp"

namespace gameproof::cli {

/// Any thread may call it.
class WatchReport {
 public:
  WatchReport(const Options& options, bool names_files);

  /// Prints what is new since the file's last snapshot. This does not throw.
  void show(const live::Snapshot& snapshot);
  /// A later file of this name starts afresh.
  void forget(const std::string& path);
  void show_removal(const std::string& path);

  /// False once the reader has gone. Throws UsageError if the output failed otherwise.
  bool is_heard();

 private:
  /// What has been printed of one text.
  struct Round {
    std::int64_t version = 0;
    Budget::Clock::time_point start = Budget::Clock::now();
    bool is_opened = false;
    std::map<ClaimId, live::ClaimState> claims;
    std::set<std::string> troubles;
  };

  /// Places in Snapshot::claims.
  using Places = std::vector<std::size_t>;

  static Places take_news(Round& round, const live::Snapshot& snapshot);
  void show_json(Round& round, const live::Snapshot& snapshot);
  void show_text(Round& round, const live::Snapshot& snapshot);
  void show_heading(Round& round, const live::Snapshot& snapshot);
  void show_troubles(Round& round, const live::Snapshot& snapshot);
  std::string news_text(const live::Snapshot& snapshot, const Places& news) const;
  std::string closing_text(const Round& round, const live::Snapshot& snapshot) const;
  void write(const std::string& text);

  const Options& options_;
  bool names_files_;
  bool colour_;
  std::mutex mutex_;
  std::map<std::string, Round> rounds_;
  std::string last_path_;  // Of the file that the last lines were about.
  bool has_reader_ = true;
  std::exception_ptr failure_;
};

}  // namespace gameproof::cli
