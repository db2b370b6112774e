// Tables of files, each with what the decider must make of it.
#pragma once

#include <gtest/gtest.h>

#include "automata/support.hpp"

namespace gameproof::testing {

struct Case {
  std::string text;
  std::string expected;
};

inline void expect_verdicts(const std::vector<Case>& cases) {
  for (const Case& one : cases) EXPECT_EQ(Decided(one.text).summaries(), one.expected) << one.text;
}

/// Each file has one claim, whose solution breaks the equation first at the expected position.
inline void expect_breaches(const std::vector<Case>& cases) {
  for (const Case& one : cases) {
    const Decided decided(one.text);
    EXPECT_EQ(decided.summaries(), "unknown") << one.text;
    EXPECT_EQ(to_string(decided.decider.broken_position().value_or(Values{})), one.expected) << one.text;
  }
}

}  // namespace gameproof::testing
