// One seed, one .game file.
#pragma once

#include <cstdint>
#include <string>

namespace gameproof::differential {

/// Some definitions and games, then a few claims, most of which are true or nearly true.
std::string generate(std::uint64_t seed);

}  // namespace gameproof::differential
