// What a claim says about single positions of a game, however it is phrased.
//
// A claim is cut into clauses. In one that asks about just one position, each possible answer is tried in turn; an
// answer that makes the clause false is ruled out at that position. What a true claim rules out is rightly
// ruled out, and games with endless play rely on that. Elsewhere it only yields a candidate.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>

#include "automata/games/clauses.hpp"
#include "automata/games/rules.hpp"
#include "core/value_kind.hpp"

namespace gameproof::automata {

/// A game, and a kind of its values.
using Subject = std::pair<GameId, ValueKind>;
/// Outcomes and Grundy values are solved together, and go by the name of the first.
inline Subject family_of(Subject subject) {
  return {subject.first, is_optimum(subject.second) ? subject.second : ValueKind::Outcome};
}

/// What some expressions ask about, also through defs. It holds the family of each member too.
using Mentions = std::set<Subject>;

/// Looks at each def and claim once.
class MentionIndex {
 public:
  explicit MentionIndex(const Module& module) : module_(module) {}
  /// None for a claim that needs lists, so that it is never read.
  const Mentions& of(ClaimId claim);
  /// Directly or not. Likewise false for a claim that needs lists.
  bool calls(ClaimId claim, DefinitionId id);

 private:
  Mentions collect(Declaration declaration) const;

  const Module& module_;
  std::vector<Mentions> definitions_;
  std::map<ClaimId, Mentions> claims_;
  std::map<ClaimId, std::vector<Declaration>> dependencies_;
};

/// What is ruled out. For outcomes: the positions that cannot win, those that cannot lose, and in a game with draws
/// those that cannot draw. For other values: one set, of positions each with a value that it cannot have.
using Exclusions = Dfas;
inline constexpr std::array all_outcomes = {Outcome::Win, Outcome::Loss, Outcome::Draw};
constexpr std::size_t exclusion_of(Outcome outcome) { return gameproof::value_of(opposite(outcome)); }

/// What some claims state together.
struct Statement {
  Exclusions exclusions;
  std::vector<ClaimId> sources;
  bool is_direct = false;  // The last one's variables are the position's coordinates.
};

/// Requires statements about the same values.
Statement together(Statement first, const Statement& second, Algebra& algebra);

class StatementReader {
 public:
  StatementReader(Rules& rules, Subject subject, Coding coding, bool is_outcome_known, bool holds_powers);

  Subject subject() const { return subject_; }
  /// It has no source if no clause rules anything out. `memo` is that of this claim.
  Statement read(ClaimId id, Memo& memo);
  Statement nothing() const { return {Exclusions(answers_, rules_.theory().algebra.truth(false))}; }
  /// What was outside the logic in the clauses that were passed over.
  const std::vector<Unsupported>& refusals() const { return refusals_; }
  /// Whether some claim had too many clauses, so that its last ones were not read.
  bool is_cut_short() const { return is_cut_short_; }

 private:
  Dfa excluded(const Claim& claim, const Clause& clause, Outcome outcome, Memo& memo);

  Rules& rules_;
  Subject subject_;
  Coding coding_;
  std::size_t answers_ = 1;  // One for each set of the exclusions.
  bool is_outcome_known_;
  bool holds_powers_;
  bool is_direct_ = false;
  bool is_cut_short_ = false;
  std::vector<Unsupported> refusals_;
};

}  // namespace gameproof::automata
