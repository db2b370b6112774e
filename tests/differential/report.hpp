// What one case showed, and how to run a case where it can crash or hang without harm.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace gameproof::differential {

struct Fault {
  std::string kind;  // The same for the same mistake in any case, so that shrinking can keep to it.
  std::string detail;
};

struct Report {
  std::map<std::string, std::map<std::string, std::size_t>> counts;  // By question, then by answer.
  std::vector<Fault> faults;

  void count(const std::string& question, std::string_view answer) { ++counts[question][std::string(answer)]; }
  bool has_fault(const std::string& kind) const;
};

struct Case {
  std::string text;
  Report report;
};

/// Writes a case and judges it in a child process. A crash, a stray exception or a hang becomes a fault.
Case run_isolated(const std::function<std::string()>& write, const std::function<Report(const std::string&)>& judge);

}  // namespace gameproof::differential
