// What earlier checks found, filed under the keys of what they checked.
//
// A verdict depends on nothing but what its claim's key describes, so a proof stays true whatever else is edited. The
// facts that it rests on are recorded all the same: without them a plain `check` would not find that proof.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/scheduler.hpp"
#include "live/session.hpp"
#include "live/solutions.hpp"

namespace gameproof::live {

using checker::Effort;
using SolutionPtr = std::shared_ptr<const Solution>;

/// One attempt at a claim, or the examination of a game or def.
struct Record {
  Key subject = 0;
  Key purpose = 0;
  Effort effort = Effort::Full;
  bool is_conclusive = false;            // Of a game or def: it is known to be well-formed.
  std::shared_ptr<const Result> result;  // Null for a game or def, and where the check showed the rules to be wrong.
  Keys rests_on;                         // It is void where one of these is no earlier fact.
  Keys offered;                          // The facts that could have served it.
  Keys lacked;                           // The claims that `using` names, and that were not proved.
  std::vector<SolutionPtr> solutions;    // Discovered for its sake.
  std::vector<Anchored> diagnostics;
  std::optional<std::string> fault;
  std::uint64_t update = 0;  // The last one before it was finished.

  bool is_proof() const { return result && result->claim.finding.verdict == Verdict::Proved; }
};
using RecordPtr = std::shared_ptr<const Record>;

class Memory {
 public:
  /// Enough for each effort under two sets of lemmas, and a proof besides.
  static constexpr std::size_t records_per_subject = 8;

  void add(Record record);
  void forget(Key subject) { records_.erase(subject); }

  /// The newest first.
  const std::deque<RecordPtr>& records(Key subject) const;
  /// The solutions that were last discovered for this purpose.
  std::vector<SolutionPtr> solutions_for(Key purpose) const;

 private:
  std::map<Key, std::deque<RecordPtr>> records_;
};

}  // namespace gameproof::live
