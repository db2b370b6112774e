// Places in a file, and what there is to say about them.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

namespace gameproof {

/// Lines and columns count from 1, columns and lengths in characters. Line 0 is no place at all.
struct Span {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t length = 0;
};

enum class Severity : std::uint8_t { Error, Warning };

struct Diagnostic {
  Severity severity = Severity::Error;
  Span span;
  std::string cause;  // Lower case, no full stop.
  std::string mend;   // What to write or do instead.

  std::string message() const { return mend.empty() ? cause : cause + "; " + mend; }
};

/// Rules shown to be no game, or a def shown to be no function: endless play, an undefined rule, endless options.
class RuleFault : public std::exception {
 public:
  explicit RuleFault(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.cause.c_str(); }

 private:
  Diagnostic diagnostic_;
};

}  // namespace gameproof
