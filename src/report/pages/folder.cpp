#include "report/pages/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/budget.hpp"
#include "report/files.hpp"

namespace gameproof::report {
namespace {

namespace fs = std::filesystem;

/// How far from the top a mark may stand.
constexpr std::size_t mark_reach = 1024;

/// Empty for what is not a readable file.
std::string read_start(const fs::path& path, std::size_t most) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return {};
  std::ifstream stream(path, std::ios::binary);
  std::string text(most, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(most));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return text;
}

bool is_generated(const fs::path& folder, const std::string& path) {
  const std::string mark = generated_mark(path);
  return read_start(folder / path, mark_reach + mark.size()).find(mark) != std::string::npos;
}

bool has_format(const fs::path& path, PageFormat format) {
  const fs::path extension = path.extension();
  return format == PageFormat::Html ? extension == ".html" : extension == ".md" || extension == ".svg";
}

std::vector<std::string> find_left_over(const Site& site, const fs::path& folder) {
  std::vector<std::string> found;
  const Budget interruptible;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    interruptible.check();
    if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
    if (!has_format(entry->path(), site.format)) continue;
    const std::string path = entry->path().lexically_relative(folder);
    if (!site.files.contains(path) && is_generated(folder, path)) found.push_back(path);
  }
  std::ranges::sort(found);
  return found;
}

/// With the folders that this leaves empty.
void remove_page(const fs::path& folder, const fs::path& path) {
  std::error_code error;
  fs::remove(folder / path, error);
  if (error) {
    throw UsageError(
        fmt::format("cannot remove the old page {}: {}; remove it by hand", (folder / path).string(), error.message()));
  }
  for (fs::path parent = path.parent_path(); !parent.empty() && !error; parent = parent.parent_path()) {
    fs::remove(folder / parent, error);
  }
}

}  // namespace

Differences compare(const Site& site, const std::string& folder) {
  Differences differences;
  for (const auto& [path, text] : site.files) {
    const fs::path place = fs::path(folder) / path;
    std::error_code error;
    if (!fs::exists(fs::symlink_status(place, error))) {
      differences.missing.push_back(path);
    } else if (read_start(place, text.size() + 1) != text) {
      (is_generated(folder, path) ? differences.stale : differences.foreign).push_back(path);
    }
  }
  if (site.is_complete) differences.left_over = find_left_over(site, folder);
  return differences;
}

Differences publish(const Site& site, const std::string& folder) {
  Differences differences = compare(site, folder);
  if (!differences.foreign.empty()) {
    throw UsageError(
        fmt::format("{} is in the way, and gameproof did not write it; move it, or choose another --output",
                    (fs::path(folder) / differences.foreign[0]).string()));
  }
  std::map<std::string, std::string> texts;
  for (const std::vector<std::string>* paths : {&differences.missing, &differences.stale}) {
    for (const std::string& path : *paths) texts.emplace(fs::path(folder) / path, site.files.at(path));
  }
  write_files(texts);
  for (const std::string& path : differences.left_over) remove_page(folder, path);
  return differences;
}

}  // namespace gameproof::report
