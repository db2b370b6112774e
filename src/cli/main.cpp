// Signals, the choice of command, and the exit code for whatever stops it.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <new>
#include <string_view>

#include "cli/commands.hpp"
#include "report/files.hpp"
#include "report/json.hpp"

namespace gameproof::cli {
namespace {

Run command_run;  // Global only so that the signal handler can reach it.

void on_interrupt(int /*signal*/) {
  if (command_run.is_interrupted()) _exit(checker::exit_interrupted);
  command_run.interrupt();
}

void install_signal_handlers() {
  struct sigaction action = {};
  action.sa_handler = on_interrupt;  // Without SA_RESTART, so that a read from the terminal ends too.
  sigaction(SIGINT, &action, nullptr);
  // A closed pipe and a file-size limit arrive as write errors instead.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

ExitCode run(int count, const char* const* arguments) {
  const std::map<std::string_view, ExitCode (*)(const Options&)> commands = {
      {"check", run_check}, {"solve", run_solve}, {"table", run_table},     {"discover", run_discover},
      {"docs", run_docs},   {"play", run_play},   {"convert", run_convert},
  };
  std::optional<Options> options = parse_arguments(count, arguments);
  if (!options) return checker::exit_done;
  options->check.run = &command_run;
  return commands.at(options->command)(*options);
}

/// Tells the user why the command stopped, as JSON too if that was asked for.
ExitCode stop(ExitCode code, const std::string& message, const std::vector<std::string_view>& words) {
  report::write_error("gameproof: " + message + '\n');
  if (std::ranges::find(words, "--json") == words.end()) return code;
  report::Json::Members members = {{"schema", report::json_schema}};
  const std::vector<report::Json> none;
  if (words[0] == "check") members.insert(members.end(), {{"claims", none}, {"warnings", none}});
  if (words[0] == "discover") members.emplace_back("verdict", "error");
  members.emplace_back("errors", std::vector{report::to_json({.cause = message}, "")});
  try {
    report::write_output(report::Json::object(members).line());
  } catch (const UsageError&) {
    // Standard output may be the very thing that failed, and standard error has the message.
  }
  return code;
}

}  // namespace
}  // namespace gameproof::cli

int main(int count, char** arguments) {
  using namespace gameproof;
  cli::install_signal_handlers();
  const std::vector<std::string_view> words(arguments + 1, arguments + count);
  try {
    const checker::ExitCode code = cli::run(count, arguments);
    return cli::command_run.is_interrupted() ? checker::exit_interrupted : code;
  } catch (const UsageError& error) {
    return cli::stop(checker::exit_bad_input, error.what(), words);
  } catch (const Interrupted& interrupt) {
    return cli::stop(checker::exit_interrupted, interrupt.what(), words);
  } catch (const LimitReached& limit) {
    return cli::stop(checker::exit_not_as_declared, limit.what(), words);
  } catch (const std::bad_alloc&) {
    return cli::stop(checker::exit_not_as_declared, "the machine ran out of memory; ask for less", words);
  } catch (const std::exception& fault) {
    return cli::stop(checker::exit_fault, std::string("a fault in gameproof, please report it: ") + fault.what(),
                     words);
  }
}
