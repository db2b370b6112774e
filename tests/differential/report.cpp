// The child sends fields that each end in a zero byte: the text, then `count` and `fault` records.
#include "differential/report.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace gameproof::differential {
namespace {

/// Processor time, so that a busy machine does not look like a hang. The budgets of a case add up to far less.
constexpr rlim_t most_seconds = 60;

void send(std::FILE* pipe, std::initializer_list<std::string> fields) {
  for (const std::string& field : fields) std::fwrite(field.c_str(), 1, field.size() + 1, pipe);
  std::fflush(pipe);
}

[[noreturn]] void serve(std::FILE* pipe, const std::function<std::string()>& write,
                        const std::function<Report(const std::string&)>& judge) {
  const rlimit time{most_seconds, most_seconds + 1};
  setrlimit(RLIMIT_CPU, &time);
  const std::string text = write();
  send(pipe, {text});
  Report report;
  try {
    report = judge(text);
  } catch (const std::exception& error) {
    report.faults.push_back({"an engine threw", error.what()});
  }
  for (const auto& [question, answers] : report.counts) {
    for (const auto& [answer, count] : answers) send(pipe, {"count", question, answer, std::to_string(count)});
  }
  for (const Fault& fault : report.faults) send(pipe, {"fault", fault.kind, fault.detail});
  _exit(0);
}

Case receive(std::FILE* pipe) {
  const auto field = [&] {
    std::string text;
    for (int byte = std::fgetc(pipe); byte > 0; byte = std::fgetc(pipe)) text += static_cast<char>(byte);
    return text;
  };
  Case result{.text = field()};
  for (std::string record = field(); !record.empty(); record = field()) {
    const std::string first = field();
    const std::string second = field();
    if (record == "fault") {
      result.report.faults.push_back({first, second});
    } else {
      result.report.counts[first][second] = std::stoul(field());
    }
  }
  return result;
}

}  // namespace

bool Report::has_fault(const std::string& kind) const {
  return std::ranges::find(faults, kind, &Fault::kind) != faults.end();
}

Case run_isolated(const std::function<std::string()>& write, const std::function<Report(const std::string&)>& judge) {
  int ends[2];
  if (pipe(ends) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) [&]() noexcept { serve(fdopen(ends[1], "w"), write, judge); }();

  std::FILE* input = fdopen(ends[0], "r");
  Case result = receive(input);
  std::fclose(input);
  int status = 0;
  waitpid(child, &status, 0);
  if (status != 0) {
    const std::string cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "an early exit";
    result.report.faults.push_back({"the case died: " + cause, result.text.empty() ? "while it was written" : ""});
  }
  return result;
}

}  // namespace gameproof::differential
