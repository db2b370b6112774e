// The signs of mathematics that gameproof knows, each by its TeX command and its Unicode character.
// Every command here is in LaTeX, amsmath or amssymb, takes no argument, and does nothing but print its sign.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gameproof::report {

/// How a sign is spaced. An Integral is a Large sign whose limits stand beside it.
enum class SignKind : std::uint8_t { Letter, Ordinary, Binary, Relation, Open, Close, Punctuation, Large, Integral };

struct Sign {
  std::string_view tex;  // For math mode.
  std::string_view character;
  SignKind kind = SignKind::Ordinary;
};

/// All of them. Where several share a character, the first is its usual command.
std::span<const Sign> math_signs();
/// These give null if there is none.
const Sign* sign_of_command(std::string_view command);
const Sign* sign_of_character(std::string_view character);

}  // namespace gameproof::report
