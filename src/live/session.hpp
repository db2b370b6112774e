// Keeps the verdicts on one file up to date while its text changes. `check --watch` and `lsp` both rest on it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "checker/results.hpp"

namespace gameproof::live {

enum class Progress : std::uint8_t {
  Waiting,      // There is no verdict yet.
  Provisional,  // The quick stages did not settle it, and the long ones are to come.
  Final,
};

/// A verdict, with the check that it came from. That may have been of an earlier text, so its spans are not to be used.
struct Result {
  std::shared_ptr<const checker::CheckedFile> file;
  checker::CheckedClaim claim;  // Its id is one of `file`.
};

struct ClaimState {
  ClaimId id = 0;  // In the snapshot's document.
  Progress progress = Progress::Waiting;
  std::shared_ptr<const Result> result;  // Null while waiting. The same pointer for as long as the verdict is kept.
  bool is_kept = false;                  // The result was reached before the last update.
};

/// All that is known about one text. It never changes, so any thread may read it.
struct Snapshot {
  std::int64_t version = 0;
  std::shared_ptr<const language::Document> document;  // As read from that text.
  std::vector<Diagnostic> diagnostics;                 // The reader's and the engines', with spans in that text.
  std::vector<std::string> faults;
  std::vector<ClaimState>
      claims;                // In the file's order. None if the text has errors; they stop at a fault in the rules.
  bool is_finished = false;  // Nothing more will come until the text changes.
};

class Workers;

/// Threads for any number of sessions: at most `jobs` for long stages, and as many for quick ones.
std::shared_ptr<Workers> make_workers(unsigned jobs);

class Session {
 public:
  /// Called on any thread, but one call at a time, and never with an older version after a newer one.
  /// It must not throw, or call the session.
  using Listener = std::function<void(const std::shared_ptr<const Snapshot>&)>;

  /// Without `workers` it has threads of its own. No second solver is asked. Once the options' run is interrupted,
  /// no more work is begun.
  Session(checker::CheckOptions options, Listener listener, std::shared_ptr<Workers> workers = nullptr);
  /// Cancels the work and waits for it. The listener is not called afterwards.
  ~Session();

  /// Takes the file as it now reads, cancels the work that this outdates, and returns without waiting for an engine.
  /// The first snapshot of this version, with the verdicts that still hold, reaches the listener before it returns.
  /// Calls must not overlap.
  void update(language::Document document, std::int64_t version);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::live
