// A page as GitHub Markdown, or as HTML that stands alone.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "report/pages/page.hpp"

namespace gameproof::report {

/// Saves a picture beside the page, and gives its address.
using PictureStore = std::function<std::string(const Picture&)>;

/// `comment` is a whole HTML comment, which goes near the top.
std::string to_markdown(const Page& page, std::string_view comment, const PictureStore& store);
std::string to_html(const Page& page, std::string_view comment);

}  // namespace gameproof::report
