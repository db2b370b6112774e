#include "lean/status.hpp"

#include <algorithm>

namespace gameproof::lean {

std::string_view to_string(Status status) {
  switch (status) {
    case Status::Confirmed: return "confirmed";
    case Status::Written: return "unchecked";
    case Status::NoProof: return "no proof";
    case Status::Failed: return "failed";
  }
  return {};
}

bool has_failure(const FileStatuses& statuses) {
  return std::ranges::any_of(statuses, [](const auto& entry) { return entry.second.status == Status::Failed; });
}

const FileStatuses& Statuses::of(const checker::CheckedFile& file) const {
  static const FileStatuses none;
  const auto found = files_.find(file.document);
  return found == files_.end() ? none : found->second;
}

const ClaimStatus* Statuses::find(const checker::CheckedFile& file, ClaimId claim) const {
  const auto found = of(file).find(claim);
  return found == of(file).end() ? nullptr : &found->second;
}

}  // namespace gameproof::lean
