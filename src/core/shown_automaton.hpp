// An automaton that an outline shows, with the words that a reader needs to run it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/digit_automaton.hpp"

namespace gameproof {

struct ShownAutomaton {
  /// Each state is named by a letter.
  static constexpr std::size_t most_states = 26;

  DigitAutomaton automaton;
  std::vector<std::string> inputs;   // The term that each digit of a column belongs to.
  std::vector<std::string> results;  // What each output means. A missing edge gives the first.
  bool has_values = false;           // Otherwise it is a set, whose members have the output 1.
};

/// Requires state < ShownAutomaton::most_states.
inline std::string state_name(std::size_t state) { return {static_cast<char>('A' + state)}; }

/// "011", or "0:11" where a digit may take two places.
inline std::string column_text(const std::vector<std::uint32_t>& digits, Numeration numeration) {
  std::string text;
  for (const std::uint32_t digit : digits) {
    if (!text.empty() && numeration.base > 10) text += ':';
    text += std::to_string(digit);
  }
  return text;
}

}  // namespace gameproof
