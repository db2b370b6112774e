// Tells when the files that some paths stand for may have changed. It does not say which.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "smt/solver/process.hpp"

struct inotify_event;

namespace gameproof::cli {

/// Editors replace a file rather than write to it, so names are watched in their folders: each name on the way to a
/// file, through any links, and every name in a folder that is searched.
class FileEvents {
 public:
  /// This and aim_at() throw UsageError where the system refuses.
  FileEvents();

  /// In place of the earlier paths. Call it before the files are read, so that no change falls in between.
  void aim_at(const std::vector<std::string>& paths);
  /// False if nothing happened within a short while. A save that has begun is given time to end.
  bool await_change();

 private:
  struct Interest {
    std::set<std::string> names;
    bool is_searched = false;
  };
  enum class Change : std::uint8_t { None, Begun, Ended };

  Interest* watch(const std::filesystem::path& path);
  void watch_way_to(const std::filesystem::path& path);
  void watch_tree(const std::filesystem::path& top);
  Change change_by(const inotify_event& event) const;
  Change next_change(int milliseconds);

  smt::Descriptor inotify_;
  std::map<int, Interest> interests_;
};

}  // namespace gameproof::cli
