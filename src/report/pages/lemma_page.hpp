// The page of one checked file, and the index of many.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

struct PageSource {
  const checker::CheckedFile* file = nullptr;
  std::string name;          // The file's path below the folder that all the files share.
  std::string path;          // The page's path in the output folder, without its extension.
  const Run* run = nullptr;  // Interrupts and traces the making of its pictures.
  const lean::Statuses* in_lean = nullptr;
};

/// Its last block explains the notation. Requires a file without errors. Throws Interrupted.
Page lemma_page(const PageSource& source);

/// Links to each page, folder by folder. A file with errors is listed as such.
Page index_page(const std::vector<PageSource>& sources, std::string_view extension);

}  // namespace gameproof::report
