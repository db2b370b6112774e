// How many random cases a test tries.
#pragma once

#include <cstdlib>
#include <string>

namespace gameproof::evaluator {

/// GAMEPROOF_SOAK=N tries N times as many cases.
inline unsigned cases(unsigned usual) {
  const char* factor = std::getenv("GAMEPROOF_SOAK");
  return factor == nullptr ? usual : usual * static_cast<unsigned>(std::stoul(factor));
}

}  // namespace gameproof::evaluator
