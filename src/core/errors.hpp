// The ways in which work stops early.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace gameproof {

enum class Limit : std::uint8_t { Work, Time, Memory, Size, Interrupt };

/// Work stopped without an answer. what() is a clause for a report: "the time limit was reached".
class LimitReached : public std::runtime_error {
 public:
  LimitReached(Limit limit, const std::string& reason) : std::runtime_error(reason), limit_(limit) {}
  Limit limit() const { return limit_; }

 private:
  Limit limit_;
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

}  // namespace gameproof
