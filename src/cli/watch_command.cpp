// `gameproof check --watch`.
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "cli/commands.hpp"
#include "cli/input_paths.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/watch_events.hpp"
#include "cli/watch_report.hpp"
#include "core/limits.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

void refuse_with_watch(const Options& options) {
  const std::vector<std::pair<bool, std::string_view>> flags = {
      {!options.junit.empty(), "--junit"},
      {!options.emit_smt.empty(), "--emit-smt"},
      {!options.emit_lean.empty(), "--emit-lean"},
      {options.lean, "--lean"},
      {options.check.asks_second_solver, "--second-solver"},
      {!options.format.empty(), "--format"},
  };
  for (const auto& [is_given, flag] : flags) {
    if (is_given) throw UsageError(fmt::format("{} does not go with --watch; use it in a plain `check`", flag));
  }
  if (!options.ranges.empty()) {
    throw UsageError(
        fmt::format("--watch checks one setting; give --set {} one value, not a range", options.ranges[0].name));
  }
  for (const std::string& path : options.paths) {
    if (path == "-") throw UsageError("--watch cannot watch standard input; name a file or a folder");
    std::error_code error;
    if (!std::filesystem::exists(path, error))
      throw UsageError(fmt::format("--watch: cannot find {}; check the path", path));
    if (report::is_stream(path))
      throw UsageError(
          fmt::format("--watch cannot watch {}, which is a pipe or a device; name a file or a folder", path));
  }
}

/// What tells one save from another. The clock of a file is too coarse to do that alone.
struct SavedState {
  std::tuple<ino_t, time_t, long, mode_t> stamp;
  std::string bytes;

  friend bool operator==(const SavedState&, const SavedState&) = default;
};

SavedState saved_state(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  if (S_ISDIR(status.st_mode)) return {{0, 0, 0, status.st_mode}};
  const std::size_t size = std::min(static_cast<std::size_t>(status.st_size), limits::file_bytes + 1);
  return {{status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_mode},
          report::read_start(path, size)};
}

class Watch {
 public:
  explicit Watch(const Options& options)
      : options_(options),
        report_(options, options.paths.size() > 1 || std::filesystem::is_directory(options.paths[0])),
        workers_(live::make_workers(usable_threads(options.jobs, options.check.memory))) {}

  void run() {
    events_.aim_at(options_.paths);
    std::vector<language::Document> documents = read_changes();
    require_known_names(documents);
    print_message("watching for changes; Ctrl-C stops");
    check(std::move(documents));
    while (!options_.check.run->is_interrupted() && report_.is_heard()) {
      if (!events_.await_change()) continue;
      events_.aim_at(options_.paths);
      documents = read_changes();
      const bool has_news = !documents.empty();
      check(std::move(documents));
      if (has_news) warn_of_lost_names();
    }
  }

 private:
  struct File {
    SavedState saved;
    std::int64_t version = 0;
    language::Document document;  // Only where flags name something that it may declare.
    std::unique_ptr<live::Session> session;
  };

  language::Document read(language::Document found, const SavedState& saved) const {
    if (found.has_errors()) return found;
    if (report::is_stream(found.path))
      return {.path = found.path,
              .diagnostics = {{.cause = "a pipe or a device cannot be watched", .mend = "remove it"}}};
    // Where nothing could be read, read_file() says why.
    language::Document document = saved.bytes.empty() ? language::read_file(found.path, options_.settings)
                                                      : language::read_text(saved.bytes, found.path, options_.settings);
    review_settings(document, options_);
    mark_if_without_claims(document);
    return document;
  }

  /// The files that are new or were saved. Those that have left a folder are dropped.
  std::vector<language::Document> read_changes() {
    std::vector<language::Document> changed;
    std::set<std::string> present;
    for (language::Document& found : find_inputs(options_)) {
      if (!present.insert(found.path).second) continue;
      SavedState saved = saved_state(found.path);
      const auto [known, is_new] = files_.try_emplace(found.path);
      if (!is_new && known->second.saved == saved) continue;
      changed.push_back(read(std::move(found), saved));
      known->second.saved = std::move(saved);
    }
    for (auto file = files_.begin(); file != files_.end();) {
      const std::string path = file->first;
      if (present.contains(path)) {
        ++file;
        continue;
      }
      file = files_.erase(file);
      std::error_code ignored;
      report_.forget(path);
      // A folder is among the files only while it holds none.
      if (!std::filesystem::is_directory(path, ignored)) report_.show_removal(path);
    }
    return changed;
  }

  void check(std::vector<language::Document> documents) {
    const auto listener = [this](const std::shared_ptr<const live::Snapshot>& snapshot) { report_.show(*snapshot); };
    for (language::Document& document : documents) {
      File& file = files_.at(document.path);
      if (!options_.check.only.empty() || !options_.setting_names.empty()) file.document = document;
      if (!file.session) file.session = std::make_unique<live::Session>(options_.check, listener, workers_);
      file.session->update(std::move(document), ++file.version);
    }
  }

  void require_known_names(const std::vector<language::Document>& documents) const {
    require_known_settings(options_, documents);
    require_known_claims(options_, documents);
  }

  /// An edit may rename what --only or --set names, and the next may bring it back.
  void warn_of_lost_names() const {
    std::vector<language::Document> documents;
    for (const auto& [path, file] : files_) documents.push_back(file.document);
    try {
      require_known_names(documents);
    } catch (const UsageError& error) {
      print_message(error.what());
    }
  }

  const Options& options_;
  FileEvents events_;
  WatchReport report_;
  std::shared_ptr<live::Workers> workers_;
  std::map<std::string, File> files_;
};

}  // namespace

ExitCode run_watch(const Options& options) {
  refuse_with_watch(options);
  try {
    Watch(options).run();
  } catch (const Interrupted&) {
    // Ctrl-C is how a watch ends, also while a folder is being searched.
  }
  return checker::exit_done;
}

}  // namespace gameproof::cli
