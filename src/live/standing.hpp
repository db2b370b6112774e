// Which of the remembered verdicts hold for a text, and what is left to do.
//
// The claims are taken in the file's order, and each may rest only on the facts gathered before it. So no proof can
// rest on itself or on a later claim, however the text was rearranged.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "live/memory.hpp"

namespace gameproof::live {

/// Something that a later proof may use.
struct Fact {
  enum class Kind : std::uint8_t {
    Proved,
    Discovered,
    Unasked,        // A claim that --only leaves out. It is tried when another needs it.
    ProvedUnasked,  // The same claim, once that has succeeded.
  };

  Kind kind = Kind::Proved;
  Key key = 0;
  ClaimId claim = 0;  // The claim itself, or the one for whose sake it was discovered.
  SolutionPtr solution;
};

struct ClaimStanding {
  ClaimId id = 0;
  RecordPtr record;           // The best that there is to show; null for none.
  std::optional<Effort> due;  // Empty once the verdict is final.
};

class Standing {
 public:
  /// With `only`, the other claims get no verdict of their own.
  Standing(std::shared_ptr<const Edition> edition, const Memory& memory, const std::vector<std::string>& only);

  const std::shared_ptr<const Edition>& edition() const { return edition_; }
  const std::vector<Declaration>& unexamined_rules() const { return unexamined_rules_; }
  /// Those that were examined, and not shown to be well-formed.
  const Keys& doubtful_rules() const { return doubtful_rules_; }
  /// As in a plain check, they stop where the rules are shown to be wrong.
  const std::vector<ClaimStanding>& claims() const { return claims_; }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  const std::vector<std::string>& faults() const { return faults_; }
  bool is_finished() const;

  /// Whether these are all facts before the claim.
  bool are_known(const Keys& keys, ClaimId claim) const;
  bool may_use(const Solution& solution, ClaimId claim) const;
  /// The earlier facts that speak of no game or def, or of one that the claim or another of these facts speaks of.
  std::vector<Fact> facts_for(ClaimId claim) const;
  /// The claims that its `using` names: those that are among the facts, and the others.
  std::pair<Keys, Keys> named_lemmas(ClaimId claim) const;

 private:
  bool add_rules(const Memory& memory);
  void add_unasked(ClaimId claim, const std::deque<RecordPtr>& records);
  ClaimStanding judge(ClaimId claim, const std::deque<RecordPtr>& records) const;
  void add_facts_of(const ClaimStanding& claim, const std::deque<RecordPtr>& records);
  void add_fact(Fact fact);

  std::shared_ptr<const Edition> edition_;
  std::vector<Declaration> unexamined_rules_;
  Keys doubtful_rules_;
  std::vector<ClaimStanding> claims_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<std::string> faults_;
  std::vector<Fact> facts_;
  std::map<Key, ClaimId> known_after_;
};

/// What an attempt with these facts was offered. That does not depend on whether an unasked claim was tried before.
Keys offered_by(const std::vector<Fact>& facts);

}  // namespace gameproof::live
