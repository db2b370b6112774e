// Makes a failing case as small as single steps can.
#pragma once

#include <functional>
#include <string>

namespace gameproof::differential {

/// Requires still_fails(text). Asks at most `most_tries` times.
std::string shrink(std::string text, const std::function<bool(const std::string&)>& still_fails, int most_tries);

}  // namespace gameproof::differential
