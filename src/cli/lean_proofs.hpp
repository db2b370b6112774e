// The Lean proofs of checked files: for `check --lean`, `check --emit-lean` and the lemma pages.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "lean/status.hpp"

namespace gameproof::lean {
class Compiler;
}
namespace gameproof::report {
struct ProjectFile;
}

namespace gameproof::cli {

class LeanProofs {
 public:
  /// Throws UsageError for what can be known to fail: Lean is missing, or the project's folder is the user's.
  explicit LeanProofs(const Options& options);
  ~LeanProofs();

  /// The most files to work on at once.
  unsigned jobs() const;

  /// Writes the proofs of each file, and with --lean has them checked. An interrupt is recorded in the file.
  /// `report` is told of each file in turn, on this thread.
  using Report = std::function<void(const checker::CheckedFile&, const lean::FileStatuses&)>;
  lean::Statuses prove_all(std::vector<checker::CheckedFile>& files, const Report& report = {});
  /// The same for one file, on any thread, and without regard to --emit-lean.
  lean::FileStatuses prove(checker::CheckedFile& file) const;

  /// Writes the project of the last prove_all(), whose files must not have moved. Throws UsageError.
  void write_project() const;

 private:
  lean::FileStatuses prove(checker::CheckedFile& file, const std::string& name, report::ProjectFile& kept,
                           const std::function<void()>& count_claim) const;

  const Options& options_;
  std::unique_ptr<lean::Compiler> compiler_;  // Null without --lean.
  std::vector<report::ProjectFile> project_;
};

}  // namespace gameproof::cli
