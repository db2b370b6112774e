// All the files of `gameproof docs`: their names and their text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"
#include "report/folder.hpp"

namespace gameproof::report {

enum class PageFormat : std::uint8_t { Markdown, Html };

struct Site {
  PageFormat format = PageFormat::Markdown;
  Texts files;              // By path in the output folder.
  std::string index;        // One of those paths.
  std::size_t pages = 0;    // The index aside.
  bool is_complete = true;  // False if some input had errors, and so has no page.
};

/// The same for the same inputs, wherever they lie and in whatever order they come.
Site build_site(const std::vector<checker::CheckedFile>& files, const lean::Statuses& in_lean, PageFormat format,
                const Run* run);

/// Pages of the other format count as a user's files.
FolderKind page_folder(PageFormat format);

}  // namespace gameproof::report
