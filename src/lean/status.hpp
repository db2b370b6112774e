// How far each claim has come in Lean: what the reports are made from.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "checker/results.hpp"

namespace gameproof::lean {

enum class Status : std::uint8_t {
  Confirmed,
  Written,  // There is a proof, which Lean has not seen.
  NoProof,
  Failed,  // Lean rejected the proof, or was stopped.
};

std::string_view to_string(Status status);

struct ClaimStatus {
  Status status = Status::NoProof;
  std::string reason;  // For NoProof and Failed, as a clause.
  double seconds = 0;  // In Lean. A lemma counts for the first claim that uses it.
};

using FileStatuses = std::map<ClaimId, ClaimStatus>;

bool has_failure(const FileStatuses& statuses);

class Statuses {
 public:
  void add(const checker::CheckedFile& file, FileStatuses statuses) { files_[file.document] = std::move(statuses); }
  /// Empty for a file that was not added.
  const FileStatuses& of(const checker::CheckedFile& file) const;
  /// Null for a claim that has none.
  const ClaimStatus* find(const checker::CheckedFile& file, ClaimId claim) const;

 private:
  std::map<std::shared_ptr<language::Document>, FileStatuses> files_;
};

}  // namespace gameproof::lean
