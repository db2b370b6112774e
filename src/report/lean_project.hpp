// `check --emit-lean`: a Lake project with the statements, the proofs, their audit, and the library that they import.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/file_proofs.hpp"
#include "report/folder.hpp"

namespace gameproof::report {

struct ProjectFile {
  const checker::CheckedFile* checked = nullptr;
  language::Settings settings;             // Those that it declares.
  std::optional<lean::FileProofs> proofs;  // None for a file with errors.
};

FolderKind lean_project_folder();

/// The names that every project has in its top folder.
const std::vector<std::string>& lean_project_top_files();

/// The text of each file, by its path within the folder.
Texts lean_project(const std::vector<ProjectFile>& files);

}  // namespace gameproof::report
