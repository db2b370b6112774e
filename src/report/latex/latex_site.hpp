// All the files of `gameproof docs --latex`.
#pragma once

#include <vector>

#include "report/pages/site.hpp"

namespace gameproof::report {

/// index.tex, which is a whole document; gameproof.sty; a section for each file; and in pieces/ each game, definition,
/// claim and figure by itself. Only index.tex reads other files, so the rest can be included from any folder.
Site build_latex_site(const std::vector<checker::CheckedFile>& files, const lean::Statuses& in_lean, const Run* run);

/// Pages of another format count as a user's files.
FolderKind latex_folder();

}  // namespace gameproof::report
