// The stated limits, all far above real use. docs/limits.md explains them to users.
#pragma once

#include <cstddef>

namespace gameproof::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20;
/// The height of an expression. Code may therefore recurse over one expression. Along calls it needs a cap of its
/// own, and along moves it never recurses.
inline constexpr std::size_t nesting_depth = 200;
/// Variables in scope at one point.
inline constexpr std::size_t variables = 64;
inline constexpr std::size_t integer_bits = std::size_t{1} << 22;
inline constexpr std::size_t list_length = 10'000'000;
/// The rows of one sweep over settings.
inline constexpr std::size_t settings = 100'000;
/// Calls of recursive defs that are open at once.
inline constexpr std::size_t recursion_depth = 10'000'000;

}  // namespace gameproof::limits
