// All the files of `gameproof docs`: their names and their text.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"
#include "report/folder.hpp"
#include "report/pages/lemma_page.hpp"

namespace gameproof::report {

enum class PageFormat : std::uint8_t { Markdown, Html };

struct Site {
  Texts files;              // By path in the output folder.
  std::string index;        // One of those paths.
  std::size_t pages = 0;    // The index aside.
  bool is_complete = true;  // False if some input had errors, and so has no page.
};

/// The same for the same inputs, wherever they lie and in whatever order they come.
Site build_site(const std::vector<checker::CheckedFile>& files, const lean::Statuses& in_lean, PageFormat format,
                const Run* run);

/// Makes a part of a path fit to be one in the output folder.
using NameCleaner = std::string (*)(const std::string& name);

/// Each file once, in the order of the pages, with a path of its own.
std::vector<PageSource> page_sources(const std::vector<checker::CheckedFile>& files, const lean::Statuses& in_lean,
                                     NameCleaner clean, const Run* run);
/// `wanted`, or else a name that differs from those taken, even where file names ignore case. It is then taken too.
std::string take_name(const std::string& wanted, std::set<std::string>& taken);

/// What a comment near the top of each generated file says. It names the file, so that a user's copy is not taken for
/// one of ours.
std::string generated_note(const std::string& path);

/// Pages of another format count as a user's files.
FolderKind page_folder(PageFormat format);

}  // namespace gameproof::report
