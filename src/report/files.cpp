#include "report/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "core/errors.hpp"

namespace gameproof::report {
namespace {

namespace fs = std::filesystem;

/// A draft's name goes on with the process's id and a number.
constexpr std::string_view draft_prefix = ".gameproof-";
/// As many as Linux follows.
constexpr int most_links = 40;

std::atomic<int> open_draft_sets = 0;

/// 0, or the errno of the failure.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

int write_and_close(int descriptor, std::string_view text) {
  const int failure = write_all(descriptor, text);
  return close(descriptor) != 0 && failure == 0 ? errno : failure;
}

int open_new(const fs::path& path, mode_t mode) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

[[noreturn]] void refuse(std::string_view place, int failure) {
  const bool is_full = failure == ENOSPC || failure == EDQUOT || failure == EFBIG;
  throw UsageError(
      fmt::format("cannot write {}: {}; {}", place, std::generic_category().message(failure),
                  is_full ? "free some space, or write elsewhere" : "choose a place that you may write to"));
}

/// Which of this process's descriptors the path names, as /dev/fd/3 does once its folder is resolved.
std::optional<int> descriptor_at(const fs::path& path) {
  std::error_code error;
  if (path.parent_path() != fs::canonical("/proc/self/fd", error) || !fs::is_symlink(path, error)) return std::nullopt;
  return std::stoi(path.filename());
}

/// A descriptor is not opened anew, which would lose its place in a file that the shell appends to.
void write_stream(const std::string& path, std::string_view text) {
  const std::optional<int> inherited = descriptor_at(resolve(path));
  const int descriptor = inherited ? fcntl(*inherited, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (const int failure = descriptor < 0 ? errno : write_and_close(descriptor, text)) refuse(path, failure);
}

bool is_abandoned_draft(const std::string& name) {
  if (!name.starts_with(draft_prefix)) return false;
  const std::string rest = name.substr(draft_prefix.size());
  char* after_process = nullptr;
  const long process = std::strtol(rest.c_str(), &after_process, 10);
  const long number = std::labs(std::strtol(after_process, nullptr, 10));
  if (rest != fmt::format("{}-{}", process, number)) return false;
  // An id may have passed to another program since, or to this very process.
  constexpr std::size_t longest_name = 64;
  return process == getpid() ||
         read_start(fmt::format("/proc/{}/comm", process), longest_name) != read_start("/proc/self/comm", longest_name);
}

/// Files written under temporary names, which are removed unless they are published.
class Drafts {
 public:
  Drafts() { ++open_draft_sets; }
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() {
    for (const auto& [draft, target] : drafts_) unlink(draft.c_str());
    --open_draft_sets;
  }

  void add(const std::string& path, std::string_view text) {
    const fs::path target = resolve(path);
    const fs::path folder = target.parent_path();
    require_writable(path);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) refuse(path, error.value());
    if (folders_.insert(folder).second) remove_abandoned_drafts(folder);

    struct stat earlier = {};
    const bool replaces = stat(target.c_str(), &earlier) == 0;
    const fs::path draft = folder / fmt::format("{}{}-{}", draft_prefix, getpid(), drafts_.size());
    const int descriptor = open_new(draft, replaces ? 0600 : 0666);
    if (descriptor < 0) refuse(path, errno);
    drafts_.emplace_back(draft, target);
    if (replaces) {  // As far as this user and this file system allow.
      [[maybe_unused]] const int refused = fchown(descriptor, earlier.st_uid, earlier.st_gid);
      fchmod(descriptor, earlier.st_mode & 07777);
    }
    if (const int failure = write_and_close(descriptor, text)) refuse(path, failure);
  }

  void publish() {
    for (; !drafts_.empty(); drafts_.pop_back()) {
      const auto& [draft, target] = drafts_.back();
      if (std::rename(draft.c_str(), target.c_str()) != 0) refuse(target.string(), errno);
    }
  }

 private:
  std::vector<std::pair<fs::path, fs::path>> drafts_;
  std::set<fs::path> folders_;
};

}  // namespace

void write_files(const Texts& texts) {
  // Streams come first: one may block for ever, and a signal cannot end the program while there are drafts.
  std::set<std::string_view> streams;
  for (const auto& [path, text] : texts) {
    if (!is_stream(path)) continue;
    write_stream(path, text);
    streams.insert(path);
  }
  Drafts drafts;
  for (const auto& [path, text] : texts) {
    if (!streams.contains(path)) drafts.add(path, text);
  }
  drafts.publish();
}

bool has_drafts() { return open_draft_sets > 0; }

void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (is_abandoned_draft(entry->path().filename())) unlink(entry->path().c_str());
  }
}

bool create_file(const fs::path& path, std::string_view text) {
  const int descriptor = open_new(path, 0666);
  if (descriptor < 0 && errno == EEXIST) return false;
  if (descriptor < 0) refuse(path.string(), errno);
  const int failure = write_and_close(descriptor, text);
  if (failure == 0) return true;
  unlink(path.c_str());
  refuse(path.string(), failure);
}

fs::path resolve(const fs::path& path) {
  const auto without_last_slash = [](const fs::path& any) { return any.has_filename() ? any : any.parent_path(); };
  std::error_code error;
  fs::path reached = without_last_slash(fs::absolute(path, error));
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder = fs::weakly_canonical(reached.parent_path(), error);
    if (error) break;
    reached = without_last_slash((folder / reached.filename()).lexically_normal());
    if (!fs::is_symlink(reached, error) || descriptor_at(reached)) break;
    reached = without_last_slash(folder / fs::read_symlink(reached, error));
  }
  return reached;
}

bool is_stream(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing) || descriptor_at(resolve(path)).has_value();
}

void require_writable(const fs::path& path) {
  struct stat status = {};
  if (stat(resolve(path).c_str(), &status) != 0) return;
  const bool has_write_bit = (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0;
  if (has_write_bit && access(resolve(path).c_str(), W_OK) == 0) return;
  throw UsageError(
      fmt::format("cannot write {}: it is read-only; make it writable, or write elsewhere", path.string()));
}

std::string read_start(const fs::path& path, std::size_t most) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return {};
  std::ifstream stream(path, std::ios::binary);
  std::string text(most, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(most));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return text;
}

bool write_output(std::string_view text) {
  const int failure = write_all(STDOUT_FILENO, text);
  if (failure != 0 && failure != EPIPE) refuse("to standard output", failure);
  return failure == 0;
}

void write_error(std::string_view text) { write_all(STDERR_FILENO, text); }

bool is_capable_terminal(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool shows_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_capable_terminal(descriptor) && (no_colour == nullptr || *no_colour == '\0');
}

}  // namespace gameproof::report
