// Compares a site with its output folder, and brings the folder up to date. Only files that bear generated_mark()
// are ever replaced or removed.
#pragma once

#include <string>
#include <vector>

#include "report/pages/site.hpp"

namespace gameproof::report {

/// Paths in the folder.
struct Differences {
  std::vector<std::string> missing;
  std::vector<std::string> stale;
  std::vector<std::string> foreign;    // Not generated, and in the place of a page.
  std::vector<std::string> left_over;  // Generated in this format, and no longer wanted.

  bool empty() const { return missing.empty() && stale.empty() && foreign.empty() && left_over.empty(); }
};

/// Nothing counts as left over unless the site is complete.
Differences compare(const Site& site, const std::string& folder);

/// Writes all that differs or none of it, then removes what is left over. Throws UsageError.
Differences publish(const Site& site, const std::string& folder);

}  // namespace gameproof::report
