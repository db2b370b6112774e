// What a claim says about single positions of a game, however it is phrased.
//
// A claim is cut into clauses. In one that asks about just one position, each possible answer is tried in turn; an
// answer that makes the clause false is ruled out at that position. Nothing here is trusted: it only yields a
// candidate.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "automata/games/rules.hpp"
#include "automata/logic/compiler.hpp"
#include "core/value_kind.hpp"

namespace gameproof::automata {

/// The games that some expressions ask about, also through defs.
struct Mentions {
  std::set<GameId> outcomes;  // By any of `win`, `lose` and `grundy`.
  std::set<GameId> values;    // By `grundy`.
};

/// Looks at each def and claim once.
class MentionIndex {
 public:
  explicit MentionIndex(const Module& module) : module_(module) {}
  /// None for a claim that needs lists, so that it is never read.
  const Mentions& of(ClaimId claim);

 private:
  Mentions collect(Declaration declaration) const;

  const Module& module_;
  std::vector<Mentions> definitions_;
  std::map<ClaimId, Mentions> claims_;
};

/// What is ruled out. For outcomes: the positions that cannot win, then those that cannot lose.
/// For Grundy values: one set, of positions each with a value that it cannot have.
using Exclusions = Dfas;

/// What some claims state together.
struct Statement {
  Exclusions exclusions;
  std::vector<ClaimId> sources;
  bool is_direct = false;  // The last one's variables are the position's coordinates.
};

class StatementReader {
 public:
  StatementReader(Rules& rules, GameId game, ValueKind kind, bool is_outcome_known, bool holds_powers);

  /// It has no source if no clause rules anything out. `memo` is that of this claim.
  Statement read(ClaimId id, Memo& memo);
  Statement nothing() const { return {Exclusions(answers_.size(), rules_.theory().algebra.truth(false))}; }
  /// What was outside the logic in the clauses that were passed over.
  const std::vector<Unsupported>& refusals() const { return refusals_; }
  /// Whether some claim had too many clauses, so that its last ones were not read.
  bool is_cut_short() const { return is_cut_short_; }

 private:
  /// The clause speaks only of where `condition` gives `output`.
  struct Premise {
    ExprPtr condition;
    Output output = yes;
    std::size_t scope = 0;
  };
  struct Clause {
    std::vector<Variable> variables;
    std::vector<Premise> premises;
    ExprPtr body;
  };

  void cut(Clause clause, std::vector<Clause>& clauses) const;
  Dfa excluded(const Claim& claim, const Clause& clause, std::optional<bool> loses, Memo& memo);

  Rules& rules_;
  GameId game_;
  std::vector<std::optional<bool>> answers_;  // By exclusion: whether the position loses, if that is asked.
  bool is_outcome_known_;
  bool holds_powers_;
  bool is_direct_ = false;
  bool is_cut_short_ = false;
  std::vector<Unsupported> refusals_;
};

}  // namespace gameproof::automata
