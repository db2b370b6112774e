#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "checker/results.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

/// A program that is stuck, as on a full pipe, ends this long after SIGTERM or SIGHUP.
constexpr unsigned grace_seconds = 5;

// Global only so that the handlers can reach them.
Run command_run;
std::atomic<int> terminating_signal = 0;

/// Without SA_RESTART, so that a read from the terminal ends too.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

bool is_ignored(int signal) {
  struct sigaction action = {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void on_interrupt(int /*signal*/) {
  if (command_run.is_interrupted() && !report::has_drafts()) _exit(checker::exit_interrupted);
  command_run.interrupt();
}

void on_end_of_grace(int /*signal*/) {
  if (!report::has_drafts()) end_if_terminated();
  alarm(1);
}

/// A second signal changes nothing, since `timeout` and a closing terminal send two at once.
void on_termination(int signal) {
  command_run.interrupt();
  if (terminating_signal.exchange(signal) != 0) return;
  handle(SIGALRM, on_end_of_grace);
  alarm(grace_seconds);
}

}  // namespace

Run& catch_signals() {
  handle(SIGINT, on_interrupt);
  for (const int signal : {SIGTERM, SIGHUP}) {
    if (!is_ignored(signal)) handle(signal, on_termination);  // Under nohup it stays ignored.
  }
  // A closed pipe and a file-size limit arrive as write errors instead.
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
  return command_run;
}

void end_if_terminated() {
  const int signal = terminating_signal;
  if (signal == 0) return;
  handle(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace gameproof::cli
