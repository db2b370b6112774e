#include "cli/input_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "language/reporter.hpp"

namespace gameproof::cli {
namespace {

namespace fs = std::filesystem;
using language::Document;

std::string extension_of(const fs::path& path) { return language::lower_case(path.extension().string()); }

/// Enters each folder once, however many links lead to it, and by its own name if it can.
class FolderWalk {
 public:
  explicit FolderWalk(const Options& options) : finds_pddl_(options.command == "discover"), run_(options.check.run) {}

  std::vector<Document> walk(const std::string& top) {
    folders_.insert(top);
    while (!folders_.empty() || !links_.empty()) {
      if (run_ != nullptr) run_->check();
      std::set<fs::path>& waiting = folders_.empty() ? links_ : folders_;
      enter(waiting.extract(waiting.begin()).value());
    }
    if (found_.empty()) {
      refuse(top, fmt::format("this folder holds no .game {}files", finds_pddl_ ? "or .pddl " : ""),
             "name a file, or a folder that holds some");
    }
    std::ranges::sort(found_, {}, &Document::path);
    return std::move(found_);
  }

 private:
  void enter(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && !entered_.insert(real).second) return;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) add(*entry);
    if (error) refuse(folder, "cannot search this folder: " + error.message(), "check its permissions");
  }

  void refuse(const std::string& folder, const std::string& cause, const std::string& mend) {
    found_.push_back({.path = folder, .diagnostics = {{.cause = cause, .mend = mend}}});
  }

  void add(const fs::directory_entry& entry) {
    std::error_code error;
    std::error_code ignored;
    if (entry.is_directory(error)) {
      (entry.is_symlink(ignored) ? links_ : folders_).insert(entry.path());
    } else if (is_wanted(entry.path())) {
      found_.push_back({entry.path()});  // Reading it reports any error.
    } else if (error == std::errc::permission_denied) {
      links_.insert(entry.path());  // It may lead to a folder, so the user must hear that it was not searched.
    }
  }

  bool is_wanted(const fs::path& path) const {
    // Editors and macOS leave hidden twins such as .#nim.game and ._nim.game.
    if (path.filename().string().starts_with('.')) return false;
    return finds_pddl_ ? has_game_extension(path) : extension_of(path) == ".game";
  }

  bool finds_pddl_;
  const Run* run_;
  std::set<fs::path> folders_;  // Still to be entered.
  std::set<fs::path> links_;    // The same, after all of those.
  std::set<fs::path> entered_;
  std::vector<Document> found_;
};

}  // namespace

std::vector<Document> find_inputs(const Options& options) {
  std::vector<Document> inputs;
  for (const std::string& path : options.paths) {
    std::error_code missing;  // Reading the file reports it.
    if (path == "-" || !fs::is_directory(path, missing)) {
      inputs.push_back({path});
      continue;
    }
    for (Document& input : FolderWalk(options).walk(path)) inputs.push_back(std::move(input));
  }
  return inputs;
}

bool has_game_extension(const fs::path& path) { return extension_of(path) == ".game" || extension_of(path) == ".pddl"; }

}  // namespace gameproof::cli
