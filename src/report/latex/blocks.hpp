// The blocks of a page as LaTeX, in the commands of gameproof.sty.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/pages/page.hpp"

namespace gameproof::report {

// `page` is the page's path as encode_address() writes it, which its labels contain.

/// As a section.
std::string latex_page(const Page& content, std::string_view page);
/// With no section of their own. Their headings have no numbers, and their pictures no labels.
std::string latex_blocks(std::span<const Block> blocks, std::string_view page);
/// A float. `number` counts the pictures of the page from 1.
std::string latex_float(const Picture& picture, std::string_view page, std::size_t number);

}  // namespace gameproof::report
