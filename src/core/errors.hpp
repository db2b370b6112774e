// The ways in which work stops early.
#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace gameproof {

enum class Limit : std::uint8_t { Work, Time, Memory, Size };

/// Work stopped without an answer. what() is a clause for a report: "the time limit was reached".
class LimitReached : public std::runtime_error {
 public:
  LimitReached(Limit limit, const std::string& reason) : std::runtime_error(reason), limit_(limit) {}
  Limit limit() const { return limit_; }

 private:
  Limit limit_;
};

/// The run was cancelled. This is no limit: nothing answers in spite of it, and only the run's owner catches it.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "the run was interrupted"; }
};

/// gameproof contradicts itself: exit code 3.
class InternalFault : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// A request that cannot be met as given: exit code 2. what() names the cause and the mend.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

#ifdef GAMEPROOF_CHECKED
inline constexpr bool checks_preconditions = true;
#else
inline constexpr bool checks_preconditions = false;
#endif

/// Aborts, so that no handler can hide it and the sanitizers show the stack.
[[noreturn]] void fail_precondition(const char* condition, const char* file, int line);

}  // namespace gameproof

/// A stated precondition. It is always compiled, and evaluated only in the sanitized build.
#define GAMEPROOF_REQUIRE(...)                                \
  (!gameproof::checks_preconditions || (__VA_ARGS__) ? void() \
                                                     : gameproof::fail_precondition(#__VA_ARGS__, __FILE__, __LINE__))
