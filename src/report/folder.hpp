// An output folder that may hold the user's files too. Only files that gameproof wrote are ever replaced or removed.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "report/files.hpp"

namespace gameproof::report {

/// What one flag keeps in its folder.
struct FolderKind {
  std::string_view flag;
  bool has_subfolders = false;
  /// Whether gameproof wrote the file that has this name in the folder, as one of this kind.
  bool (*is_ours)(const std::filesystem::path& folder, const std::string& name) = nullptr;
};

/// Names in the folder.
struct Differences {
  std::vector<std::string> missing;
  std::vector<std::string> stale;
  std::vector<std::string> foreign;    // Not ours, and in the place of one that is wanted.
  std::vector<std::string> left_over;  // Ours, and no longer wanted.

  bool empty() const { return missing.empty() && stale.empty() && foreign.empty() && left_over.empty(); }
};

class OutputFolder {
 public:
  /// The run, if there is one, can interrupt the search of the folder.
  OutputFolder(std::filesystem::path path, FolderKind kind, const Run* run)
      : path_(std::move(path)), kind_(kind), run_(run) {}

  std::string path_of(const std::string& name) const { return path_ / name; }
  /// Why a foreign file stops the work, and the mend.
  std::string in_the_way(const std::string& name) const;
  /// Throws UsageError if a foreign file has this name.
  void require_free(const std::string& name) const;

  /// `texts` are by name in the folder. Nothing counts as left over unless they are complete.
  Differences compare(const Texts& texts, bool is_complete) const;
  /// Writes all that differs or none of it, then removes what is left over, and old drafts. Throws UsageError.
  Differences publish(const Texts& texts, bool is_complete) const;

 private:
  bool has(const std::string& name) const;
  /// The names of all its files and folders, in order, but for what lies in hidden folders.
  std::vector<std::string> list() const;
  void remove(const std::filesystem::path& name) const;

  std::filesystem::path path_;
  FolderKind kind_;
  const Run* run_;
};

/// The first line of an SMT-LIB file of ours. It names the file, so that a user's copy is not taken for one.
std::string script_mark(const std::string& name, std::string_view flag);

}  // namespace gameproof::report
