// Where Lean's files lie: a temporary folder for one run, and a cache of compiled modules for later ones.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gameproof::lean {

/// Removed with all that it holds.
class TemporaryFolder {
 public:
  /// Within `parent`. Throws Failure.
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Makes subfolders as needed. Throws Failure.
  void write(const std::filesystem::path& name, std::string_view bytes) const;
  /// Empty if there is no such file.
  std::string read(const std::filesystem::path& name) const;

 private:
  std::filesystem::path path_;
};

/// TMPDIR, or else /tmp.
std::filesystem::path place_for_temporary_files();

/// Sixteen hexadecimal digits. They tell apart texts that differ by chance, not by design.
std::string fingerprint(std::string_view bytes);

/// Each entry holds its own fingerprint, so one that is damaged, or that another run is still writing, is just missing.
/// So is every entry, where the folder cannot be used.
class Cache {
 public:
  /// An empty path gives no cache.
  explicit Cache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

/// Below XDG_CACHE_HOME, or else ~/.cache. Empty for a user without either.
std::filesystem::path users_cache_folder();

}  // namespace gameproof::lean
