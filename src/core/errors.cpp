#include "core/errors.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace gameproof {

void fail_precondition(const char* condition, const char* file, int line) {
  fmt::print(stderr, "{}:{}: the precondition `{}` does not hold\n", file, line, condition);
  std::abort();
}

}  // namespace gameproof
