#include "cli/watch_events.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <deque>
#include <system_error>

#include "cli/input_paths.hpp"

namespace gameproof::cli {
namespace {

constexpr std::uint32_t events_that_end_a_save = IN_CLOSE_WRITE | IN_MOVED_TO;
constexpr std::uint32_t watched_events =
    events_that_end_a_save | IN_CREATE | IN_MODIFY | IN_ATTRIB | IN_DELETE | IN_MOVED_FROM;

constexpr int idle_milliseconds = 50;
/// Until then, a file that was emptied or moved away is taken to be in the middle of a save.
constexpr int unfinished_save_milliseconds = 200;
constexpr double longest_save_seconds = 1;
/// As many as the system follows.
constexpr int most_links_in_a_path = 40;

[[noreturn]] void refuse_to_watch(int error) {
  const char* mend = error == ENOSPC ? "name fewer folders, or raise fs.inotify.max_user_watches"
                                     : "close other programs that watch files, or raise fs.inotify.max_user_instances";
  throw UsageError(fmt::format("--watch: the system will not watch any more files; {}", mend));
}

}  // namespace

FileEvents::FileEvents() {
  const int number = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (number < 0) refuse_to_watch(errno);
  inotify_ = smt::Descriptor(number);
}

void FileEvents::aim_at(const std::vector<std::string>& paths) {
  const std::map<int, Interest> before = std::exchange(interests_, {});
  for (const std::string& path : paths) {
    watch_way_to(path);
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing)) watch_tree(path);
  }
  for (const auto& [number, interest] : before) {
    if (!interests_.contains(number)) inotify_rm_watch(inotify_.number(), number);
  }
}

/// Null if it is missing or closed to this user. The folder above it then tells when that changes.
FileEvents::Interest* FileEvents::watch(const std::filesystem::path& path) {
  const int number = inotify_add_watch(inotify_.number(), path.c_str(), watched_events);
  if (number < 0 && errno == ENOSPC) refuse_to_watch(errno);
  return number < 0 ? nullptr : &interests_[number];
}

void FileEvents::watch_way_to(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path reached = ".";
  std::deque<std::filesystem::path> names(path.begin(), path.end());
  for (int links = 0; !names.empty() && links <= most_links_in_a_path;) {
    const std::filesystem::path name = names.front();
    names.pop_front();
    if (Interest* folder = name.is_absolute() ? nullptr : watch(reached)) folder->names.insert(name);
    const std::filesystem::path target = std::filesystem::read_symlink(reached / name, error);
    if (error) {
      reached /= name;
    } else {
      names.insert(names.begin(), target.begin(), target.end());
      ++links;
    }
  }
  // A write through a hard link, or from outside a container, shows only at the file itself.
  if (std::filesystem::is_regular_file(reached, error)) watch(reached);
}

void FileEvents::watch_tree(const std::filesystem::path& top) {
  for (std::vector<std::filesystem::path> folders = {top}; !folders.empty();) {
    const std::filesystem::path folder = std::move(folders.back());
    folders.pop_back();
    Interest* interest = watch(folder);
    if (interest == nullptr || std::exchange(interest->is_searched, true)) continue;
    std::error_code error;
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const bool is_folder = entry->is_directory(ignored);
      if (is_folder) folders.push_back(entry->path());
      if (entry->is_symlink(ignored) && (is_folder || has_game_extension(entry->path()))) watch_way_to(entry->path());
    }
  }
}

FileEvents::Change FileEvents::change_by(const inotify_event& event) const {
  if ((event.mask & IN_Q_OVERFLOW) != 0) return Change::Begun;
  const auto interest = interests_.find(event.wd);
  if (interest == interests_.end()) return Change::None;
  if (event.len > 0 && !interest->second.names.contains(event.name)) {
    const bool is_game = has_game_extension(event.name) && event.name[0] != '.';
    const bool may_be_folder = (event.mask & (IN_ISDIR | IN_CREATE)) != 0;  // A new link does not say what it leads to.
    if (!interest->second.is_searched || !(is_game || may_be_folder)) return Change::None;
  }
  return (event.mask & events_that_end_a_save) != 0 ? Change::Ended : Change::Begun;
}

/// What the events say that are waiting, or else the first that come. After a save has ended, only a write begins
/// another: the old file is often removed last.
FileEvents::Change FileEvents::next_change(int milliseconds) {
  pollfd request = {inotify_.number(), POLLIN, 0};
  if (poll(&request, 1, milliseconds) <= 0) return Change::None;
  Change last = Change::None;
  alignas(inotify_event) std::array<char, 1 << 16> buffer;
  const ssize_t size = read(inotify_.number(), buffer.data(), buffer.size());
  for (ssize_t at = 0; at < size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(buffer.data() + at);
    at += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
    const Change change = change_by(event);
    const bool is_tidying = last == Change::Ended && (event.mask & (IN_MODIFY | IN_MOVED_FROM)) == 0;
    if (change != Change::None && !is_tidying) last = change;
  }
  return last;
}

bool FileEvents::await_change() {
  Change change = next_change(idle_milliseconds);
  if (change == Change::None) return false;
  const auto start = Budget::Clock::now();
  auto last_sign = start;
  while (change != Change::Ended && seconds_since(start) < longest_save_seconds &&
         seconds_since(last_sign) * 1000 < unfinished_save_milliseconds) {
    change = next_change(idle_milliseconds);
    if (change != Change::None) last_sign = Budget::Clock::now();
  }
  return true;
}

}  // namespace gameproof::cli
