// Collects the diagnostics of one file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/text.hpp"

namespace gameproof::language {

/// Thrown once there are too many errors for more to be of use.
struct TooManyErrors {};
/// Thrown after an error is reported. Reading goes on at the next rule, declaration or section, if there is one.
struct Refusal {};

class Reporter {
 public:
  explicit Reporter(std::vector<Diagnostic>& diagnostics) : diagnostics_(diagnostics) {}

  void error(Span span, std::string cause, std::string mend);
  /// Reports the error, and throws Refusal.
  [[noreturn]] void fail(Span span, std::string cause, std::string mend);
  void warning(Span span, std::string cause, std::string mend);
  void too_deep(Span span);
  void too_many_variables(Span span);
  void too_large(Span span);

  std::size_t errors() const { return errors_; }

 private:
  std::vector<Diagnostic>& diagnostics_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

/// The candidate that `name` is most likely a slip for; empty if none is close.
std::string closest_name(std::string_view name, const std::vector<std::string>& candidates);
/// The mend for an unknown name: "did you mean ...?", or `otherwise`.
std::string suggest(std::string_view name, const std::vector<std::string>& candidates, std::string otherwise);
/// Between backticks, and cut short if it is long.
std::string quote(std::string_view text);
std::string lower_case(std::string_view text);
/// From the start of `first` to the end of `last`; `first` alone if they are on different lines.
Span join(Span first, Span last);

}  // namespace gameproof::language
