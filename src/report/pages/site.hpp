// All the files of `gameproof docs`: their names and their text.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "checker/results.hpp"

namespace gameproof::report {

enum class PageFormat : std::uint8_t { Markdown, Html };

struct Site {
  PageFormat format = PageFormat::Markdown;
  std::map<std::string, std::string> files;  // By path in the output folder.
  std::string index;                         // One of those paths.
  std::size_t pages = 0;                     // The index aside.
  bool is_complete = true;                   // False if some input had errors, and so has no page.
};

/// The same for the same inputs, wherever they lie and in whatever order they come.
Site build_site(const std::vector<checker::CheckedFile>& files, PageFormat format);

/// The comment near the top of each generated file. It names the file, so a user's copy is not taken for one of ours.
std::string generated_mark(const std::string& path);

}  // namespace gameproof::report
