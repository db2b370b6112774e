// `check --emit-smt`: the obligations behind SMT verdicts as SMT-LIB files, and a manifest of how they add up.
#pragma once

#include <string_view>
#include <vector>

#include "checker/results.hpp"
#include "report/folder.hpp"

namespace gameproof::report {

inline constexpr std::string_view manifest_name = "manifest.json";

FolderKind certificate_folder();

/// The text of each file, by its name within the folder. `settings` are those that the files were read with.
Texts certificates(const std::vector<checker::CheckedFile>& files, const language::Settings& settings = {});

}  // namespace gameproof::report
