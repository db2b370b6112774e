#include "report/lean_text.hpp"

#include <fmt/core.h>

#include <map>

#include "core/text.hpp"

namespace gameproof::report {

std::string status_text(const lean::ClaimStatus& status) {
  return fmt::format("{}{}{}", to_string(status.status), status.reason.empty() ? "" : ": ", status.reason);
}

std::string lean_tally(const std::vector<checker::CheckedFile>& files, const lean::Statuses& statuses) {
  std::map<lean::Status, std::size_t> counts;
  for (const checker::CheckedFile& file : files) {
    for (const auto& [claim, status] : statuses.of(file)) ++counts[status.status];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    parts.push_back(fmt::format("{} {}{}", count, status == lean::Status::NoProof ? "with " : "", to_string(status)));
  }
  return joined(parts);
}

}  // namespace gameproof::report
