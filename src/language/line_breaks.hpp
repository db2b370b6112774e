// Text with marks at which long lines may be broken.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gameproof::language {

inline constexpr std::size_t line_width = 110;

/// Stands for a space at which a long line may be broken. The byte after it is the rank: low ranks break first.
inline constexpr char break_mark = '\1';
std::string soft_space(std::size_t rank);

std::string on_one_line(std::string_view marked);
/// Whole lines. Those after the first are indented by two more columns.
std::string wrap(std::string_view marked, std::size_t indent);

}  // namespace gameproof::language
