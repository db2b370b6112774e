// The choice of command, and the exit code for whatever stops it.
#include <algorithm>
#include <map>
#include <new>
#include <string_view>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/outputs.hpp"
#include "cli/signals.hpp"
#include "report/files.hpp"
#include "report/json.hpp"
#include "report/trace_printer.hpp"
#include "report/wording.hpp"

namespace gameproof::cli {
namespace {

ExitCode run_command(const Options& options, Run& run) {
  const std::map<std::string_view, ExitCode (*)(const Options&)> commands = {
      {"check", run_check}, {"solve", run_solve}, {"table", run_table},     {"discover", run_discover},
      {"docs", run_docs},   {"play", run_play},   {"convert", run_convert}, {"eval", run_eval},
      {"lsp", run_lsp},     {"plot", run_plot},
  };
  require_safe_outputs(options);
  report::TracePrinter trace(options.trace_queries);
  if (options.trace || trace.wants_queries()) run.set_trace(&trace);
  const ExitCode code = commands.at(options.command)(options);
  if (run.is_interrupted()) return checker::exit_interrupted;
  if (trace.failure().empty()) return code;
  print_message(trace.failure());
  return std::max(code, checker::exit_bad_input);
}

/// Tells the user why the command stopped, as JSON too if that was asked for.
ExitCode stop(ExitCode code, const std::string& message, const std::vector<std::string_view>& words) {
  print_message(message);
  invalidate_junit_report(words, message);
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

ExitCode run_program(int count, const char* const* arguments, Run& run) {
  const std::vector<std::string_view> words(arguments + 1, arguments + count);
  try {
    std::optional<Options> options = parse_arguments(count, arguments);
    if (!options) return checker::exit_done;
    options->check.run = &run;
    return run_command(*options, run);
  } catch (const UsageError& error) {
    return stop(checker::exit_bad_input, error.what(), words);
  } catch (const Interrupted& interrupt) {
    return stop(checker::exit_interrupted, interrupt.what(), words);
  } catch (const LimitReached& limit) {
    return stop(checker::exit_not_as_declared, limit.what(), words);
  } catch (const std::bad_alloc&) {
    return stop(checker::exit_not_as_declared, "the machine ran out of memory; ask for less", words);
  } catch (const std::exception& fault) {
    const auto* refusal = dynamic_cast<const std::system_error*>(&fault);
    if (refusal != nullptr && refusal->code() == std::errc::resource_unavailable_try_again) {
      return stop(checker::exit_not_as_declared, "the machine has no room for another thread; lower --jobs", words);
    }
    return stop(checker::exit_fault, report::fault_text(fault.what()), words);
  }
}

}  // namespace
}  // namespace gameproof::cli

int main(int count, char** arguments) {
  using namespace gameproof::cli;
  const ExitCode code = run_program(count, arguments, catch_signals());
  end_if_terminated();
  return code;
}
