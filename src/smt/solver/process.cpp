// Forking, and talking to the child without ever blocking for long.
#include "smt/solver/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace gameproof::smt {
namespace {

constexpr int poll_milliseconds = 25;

void reset_signals() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, number == SIGINT ? SIG_IGN : SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

void keep_only(int socket) {
  const int moved = fcntl(socket, F_DUPFD, 3);  // The socket may itself be 0, 1 or 2.
  dup2(moved, STDIN_FILENO);
  dup2(moved, STDOUT_FILENO);
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  if (close_range(3, ~0U, 0) == 0) return;
  for (int descriptor = 3; descriptor < sysconf(_SC_OPEN_MAX); ++descriptor) close(descriptor);
}

[[noreturn]] void become_child(pid_t parent, int socket, const std::function<void()>& main) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  reset_signals();
  keep_only(socket);
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  try {
    main();
  } catch (...) {
    _exit(1);  // Unwinding further would run the parent's code in the child.
  }
  _exit(0);
}

int wait_for(int socket, short events, const Budget& budget) {
  for (;;) {
    budget.check();
    pollfd request = {socket, events, 0};
    if (poll(&request, 1, poll_milliseconds) > 0) return request.revents;
  }
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void()>& main) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) become_child(parent, ends[1], main);
  const int cause = errno;
  close(ends[1]);
  socket_ = ends[0];
  if (id_ > 0) return;
  close(socket_);
  throw std::system_error(cause, std::generic_category());
}

ChildProcess::~ChildProcess() {
  finish();
  close(socket_);
}

bool ChildProcess::send(std::string_view bytes, const Budget& budget) {
  while (!bytes.empty()) {
    // A child that talks before it has read everything must not be left blocked.
    if ((wait_for(socket_, POLLIN | POLLOUT, budget) & POLLIN) != 0 && !receive()) return false;
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

void ChildProcess::close_input() const { shutdown(socket_, SHUT_WR); }

bool ChildProcess::receive() {
  std::array<char, 16384> buffer;
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size > 0) received_.append(buffer.data(), static_cast<std::size_t>(size));
  return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

std::optional<std::string> ChildProcess::read_line(const Budget& budget) {
  std::size_t end = received_.find('\n');
  while (end == std::string::npos) {
    const std::size_t searched = received_.size();
    wait_for(socket_, POLLIN, budget);
    if (!receive()) break;
    end = received_.find('\n', searched);
  }
  if (received_.empty()) return std::nullopt;
  std::string line = received_.substr(0, end);
  received_.erase(0, line.size() + 1);
  return line;
}

bool ChildProcess::has_ended() const {
  pollfd request = {socket_, POLLIN, 0};
  return poll(&request, 1, 0) > 0 && (request.revents & POLLHUP) != 0;
}

int ChildProcess::finish() {
  int status = 0;
  if (id_ <= 0) return status;
  kill(id_, SIGKILL);
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  return status;
}

}  // namespace gameproof::smt
