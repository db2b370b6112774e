#include "lean/runner/program.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <charconv>
#include <system_error>
#include <thread>

#include "core/text.hpp"

namespace gameproof::lean {
namespace {

constexpr std::size_t longest_line = 1 << 16;
constexpr std::size_t longest_quotation = 200;
constexpr double seconds_to_tell_version = 60;

std::string how_to_install(const std::string& version) {
  return fmt::format(
      "run `micromamba create -p ~/lean -c conda-forge lean4={0}` and put ~/lean/bin on PATH, or with elan run "
      "`elan default leanprover/lean4:v{0}`",
      version);
}

/// "4.33.0", from "Lean (version 4.33.0, commit ...)". Empty for any other text.
std::string version_in(std::string_view line) {
  constexpr std::string_view opening = "Lean (version ";
  if (!line.starts_with(opening)) return {};
  line.remove_prefix(opening.size());
  return std::string(line.substr(0, line.find_first_of(",)")));
}

/// elan may print lines of its own before it.
std::string ask_version(const std::string& path, Limits limits) {
  limits.seconds = std::min(limits.seconds, seconds_to_tell_version);
  Process process(path, {"--version"}, "", limits);
  std::string last;
  while (const std::optional<std::string> line = process.read_line()) {
    if (!version_in(*line).empty()) return *line;
    last = *line;
  }
  throw Failure(last.empty() ? "it printed nothing" : "it printed " + quotation(last));
}

}  // namespace

Program find_program(const std::string& version, const Limits& limits) {
  Program program = {.path = smt::find_in_path("lean")};
  if (program.path.empty()) {
    throw UsageError(fmt::format("--lean needs Lean {}, and there is no `lean` on PATH; to install it, {}", version,
                                 how_to_install(version)));
  }
  try {
    program.version_line = ask_version(program.path, limits);
  } catch (const Failure& failure) {
    program.defect = fmt::format("{} does not tell its version: {}; to install Lean, {}", program.path, failure.what(),
                                 how_to_install(version));
    return program;
  }
  if (version_in(program.version_line) == version) return program;
  throw UsageError(fmt::format("--lean needs Lean {}, but {} is version {}; to install it, {}", version, program.path,
                               version_in(program.version_line), how_to_install(version)));
}

// Lean reserves far more address space than it uses, so its memory is watched and not capped.
Process::Process(const std::string& program, const std::vector<std::string>& arguments, const std::string& search_path,
                 const Limits& limits)
    : limits_(limits) {
  smt::Command command = {.arguments = {program}, .keeps_errors = true, .leads_group = true};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  command.variables.push_back("LEAN_PATH=" + search_path);
  try {
    child_.emplace(command);
  } catch (const std::system_error& error) {
    throw Failure("Lean could not start: " + error.code().message());
  }
  child_->close_input();
}

void Process::check_limits() const {
  if (limits_.run != nullptr) limits_.run->check();
  if (seconds() > limits_.seconds) {
    throw Failure(fmt::format("Lean reached the time limit of {:g} s; raise --timeout", limits_.seconds));
  }
  if (child_->resident_bytes() > limits_.memory) {
    throw Failure(fmt::format("Lean reached the memory limit of {}; raise --memory",
                              describe_bytes(static_cast<double>(limits_.memory))));
  }
}

std::optional<std::string> Process::read_line() {
  while (unread_.find('\n') == std::string::npos) {
    check_limits();
    if (unread_.size() > longest_line) unread_.resize(longest_line);
    const std::optional<std::string> more = child_->read_some();
    if (!more && unread_.empty()) return std::nullopt;
    unread_ += more.value_or("\n");
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

std::string Process::finish() {
  while (child_->is_running()) {
    check_limits();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  const int status = child_->finish();
  if (WIFSIGNALED(status)) return fmt::format("Lean was ended by signal {}", WTERMSIG(status));
  return WEXITSTATUS(status) == 0 ? "" : fmt::format("Lean ended with exit code {}", WEXITSTATUS(status));
}

// With one thread, Lean would hold its messages back until the end.
std::vector<std::string> arguments_for(const std::filesystem::path& root, const std::filesystem::path& file) {
  return {"-j2", "-DElab.async=false", "-DautoImplicit=false", "-DmaxErrors=0", "-R", root, root / file};
}

// It is `FILE.lean:LINE:COLUMN: error: MESSAGE`, and a kind in brackets may follow `error`.
std::optional<Error> read_error(std::string_view line) {
  constexpr std::string_view before_place = ".lean:";
  const std::size_t severity = line.find(": error");
  const std::size_t place = line.rfind(before_place, severity);
  if (severity == std::string_view::npos || place == std::string_view::npos) return std::nullopt;
  Error error;
  std::from_chars(line.data() + place + before_place.size(), line.data() + severity, error.line);
  const std::size_t colon = line.find(": ", severity + 1);
  if (colon != std::string_view::npos) error.message = line.substr(colon + 2);
  return error;
}

std::string quotation(std::string_view output) {
  const std::string_view rest = output.size() > longest_quotation ? "..." : "";
  return fmt::format("\"{}{}\"", printable(output.substr(0, longest_quotation)), rest);
}

}  // namespace gameproof::lean
