// Starting a program, and talking to it without ever blocking for long.
//
// The child starts by vfork and exec, as in posix_spawn, which itself cannot ask for PR_SET_PDEATHSIG or set limits.
// Unlike fork, this copies no page tables and runs none of the host's fork handlers.
#include "smt/solver/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace gameproof::smt {
namespace {

constexpr int poll_milliseconds = 25;
/// Where the child holds its executable until exec.
constexpr int program_descriptor = 3;
constexpr int first_free_descriptor = 4;
/// A file that was just written stays "busy" while another thread's child, not yet past exec, has it open.
constexpr int tries_while_busy = 200;

/// All that the child needs, made beforehand. Until exec it shares the parent's memory, and may only make system calls.
struct Spawn {
  const Command& command;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  int socket;
  pid_t parent = getpid();
  volatile int error = 0;  // Written by the child.
};

/// The host's handlers go first, so that none can run in the child.
void reset_signals() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, number == SIGINT ? SIG_IGN : SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

void arrange_descriptors(int socket, const Command& command) {
  const Descriptor* program = command.file;
  dup2(socket, STDIN_FILENO);
  dup2(socket, STDOUT_FILENO);
  dup2(command.keeps_errors ? socket : open("/dev/null", O_WRONLY), STDERR_FILENO);
  close(program_descriptor);
  if (program != nullptr) dup3(program->number(), program_descriptor, O_CLOEXEC);
  if (close_range(first_free_descriptor, ~0U, 0) == 0) return;
  const long end = sysconf(_SC_OPEN_MAX);
  for (int descriptor = first_free_descriptor; descriptor < end; ++descriptor) close(descriptor);
}

void set_limit(int resource, rlim_t most) {
  const rlimit limit = {most, most};
  setrlimit(resource, &limit);
}

[[noreturn]] void become_child(Spawn& spawn) {
  const Command& command = spawn.command;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != spawn.parent) _exit(1);
  reset_signals();
  if (command.leads_group) setpgid(0, 0);
  arrange_descriptors(spawn.socket, command);
  set_limit(RLIMIT_CORE, 0);
  if (command.address_space) set_limit(RLIMIT_AS, *command.address_space);
  for (int tries = 0; tries < tries_while_busy; ++tries) {
    if (command.file != nullptr) {
      fexecve(program_descriptor, spawn.arguments.data(), spawn.environment.data());
    } else {
      execve(spawn.arguments[0], spawn.arguments.data(), spawn.environment.data());
    }
    if (errno != ETXTBSY) break;
    poll(nullptr, 0, 1);
  }
  spawn.error = errno;
  _exit(ChildProcess::not_loaded);
}

/// Returns once the child has passed exec, or has set `spawn.error`.
pid_t start(Spawn& spawn) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t child = vfork();
  if (child == 0) become_child(spawn);
  if (child < 0) spawn.error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return child;
}

int wait_for(const Descriptor& socket, short events, const Budget& budget) {
  for (;;) {
    budget.check();
    pollfd request = {socket.number(), events, 0};
    if (poll(&request, 1, poll_milliseconds) > 0) return request.revents;
  }
}

/// The parent's, with these variables set.
std::vector<char*> environment_with(const std::vector<std::string>& variables) {
  std::vector<char*> environment;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const auto replaces = [&](std::string_view variable) {
      return std::string_view(*entry).starts_with(variable.substr(0, variable.find('=') + 1));
    };
    if (std::ranges::none_of(variables, replaces)) environment.push_back(*entry);
  }
  for (const std::string& variable : variables) environment.push_back(const_cast<char*>(variable.c_str()));
  environment.push_back(nullptr);
  return environment;
}

}  // namespace

bool is_program(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

std::string find_in_path(const std::string& name) {
  const char* setting = std::getenv("PATH");
  for (std::string_view folders = setting == nullptr ? "" : setting; !folders.empty();) {
    const std::string folder(folders.substr(0, folders.find(':')));
    folders.remove_prefix(std::min(folders.size(), folder.size() + 1));
    std::string path = (folder + '/').append(name);
    if (!folder.empty() && is_program(path)) return path;
  }
  return {};
}

Descriptor::Descriptor(int number) : number_(number) {
  const bool is_low = number >= 0 && number < first_free_descriptor;
  if (is_low) number_ = fcntl(number, F_DUPFD_CLOEXEC, first_free_descriptor);
  const int cause = errno;
  if (is_low) close(number);
  if (number_ < 0) throw std::system_error(cause, std::generic_category());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

ChildProcess::ChildProcess(const Command& command) : leads_group_(command.leads_group) {
  std::array<int, 2> ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  socket_ = Descriptor(ends[0]);
  const Descriptor childs_end(ends[1]);

  Spawn spawn = {.command = command, .environment = environment_with(command.variables), .socket = childs_end.number()};
  for (const std::string& argument : command.arguments) spawn.arguments.push_back(const_cast<char*>(argument.c_str()));
  spawn.arguments.push_back(nullptr);
  id_ = start(spawn);
  if (spawn.error == 0) return;
  finish();
  throw std::system_error(spawn.error, std::generic_category());
}

void ChildProcess::send(std::string_view bytes, const Budget& budget) {
  while (!bytes.empty()) {
    // A child that talks before it has read everything must not be left blocked.
    if ((wait_for(socket_, POLLIN | POLLOUT, budget) & POLLIN) != 0 && !receive()) return;
    const ssize_t sent = ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) return;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

void ChildProcess::close_input() const { shutdown(socket_.number(), SHUT_WR); }

bool ChildProcess::receive() {
  std::array<char, 16384> buffer;
  const ssize_t size = recv(socket_.number(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size > 0) received_.append(buffer.data(), static_cast<std::size_t>(size));
  return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

std::string ChildProcess::read_line(const Budget& budget) {
  std::size_t end = received_.find('\n');
  while (end == std::string::npos) {
    const std::size_t searched = received_.size();
    wait_for(socket_, POLLIN, budget);
    if (!receive()) return std::exchange(received_, {});
    end = received_.find('\n', searched);
  }
  std::string line = received_.substr(0, end + 1);
  received_.erase(0, line.size());
  return line;
}

std::optional<std::string> ChildProcess::read_some() {
  pollfd request = {socket_.number(), POLLIN, 0};
  const bool has_ended = poll(&request, 1, poll_milliseconds) > 0 && !receive();
  if (has_ended && received_.empty()) return std::nullopt;
  return std::exchange(received_, {});
}

std::size_t ChildProcess::resident_bytes() const {
  std::size_t all_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

bool ChildProcess::is_running() const {
  siginfo_t ended{};
  return id_ > 0 && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

int ChildProcess::finish() {
  // A host that ignores SIGCHLD, or waits for all children, frees a dead child's id for some other process.
  if (is_running()) kill(id_, SIGKILL);
  siginfo_t ended{};
  const bool is_ours = id_ > 0 && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0;
  if (leads_group_ && is_ours) kill(-id_, SIGKILL);
  int status = 0;
  while (id_ > 0 && waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  return status;
}

}  // namespace gameproof::smt
