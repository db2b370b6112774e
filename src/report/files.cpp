#include "report/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "core/errors.hpp"

namespace gameproof::report {
namespace {

namespace fs = std::filesystem;

/// 0, or the errno of the failure.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

int write_path(const fs::path& path, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return errno;
  const int failure = write_all(descriptor, text);
  return close(descriptor) != 0 && failure == 0 ? errno : failure;
}

[[noreturn]] void refuse(std::string_view place, int failure) {
  const bool is_full = failure == ENOSPC || failure == EDQUOT || failure == EFBIG;
  throw UsageError(
      fmt::format("cannot write {}: {}; {}", place, std::generic_category().message(failure),
                  is_full ? "free some space, or write elsewhere" : "choose a place that you may write to"));
}

/// Files written under temporary names, which are removed unless they are published.
class Drafts {
 public:
  Drafts() = default;
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() {
    for (const auto& [draft, target] : drafts_) unlink(draft.c_str());
  }

  void add(const std::string& path, std::string_view text) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    // A device or a pipe must be written to, not replaced.
    if (fs::exists(status) && !fs::is_regular_file(status)) {
      if (const int failure = write_path(path, text)) refuse(path, failure);
      return;
    }
    const fs::path target = fs::exists(status) ? fs::canonical(path, error) : fs::absolute(path, error);
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) refuse(path, error.value());
    drafts_.emplace_back(target.parent_path() / fmt::format(".gameproof-{}-{}", getpid(), drafts_.size()), target);
    if (const int failure = write_path(drafts_.back().first, text)) refuse(path, failure);
  }

  void publish() {
    for (; !drafts_.empty(); drafts_.pop_back()) {
      const auto& [draft, target] = drafts_.back();
      if (rename(draft.c_str(), target.c_str()) != 0) refuse(target.string(), errno);
    }
  }

 private:
  std::vector<std::pair<fs::path, fs::path>> drafts_;
};

}  // namespace

void write_files(const std::map<std::string, std::string>& texts) {
  Drafts drafts;
  for (const auto& [path, text] : texts) drafts.add(path, text);
  drafts.publish();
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
