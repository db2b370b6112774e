// Which stage runs when, for `check`, `discover` and `solve` alike, and which claims are proved on the way.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "checker/claim_check.hpp"
#include "checker/discover.hpp"
#include "checker/generalise.hpp"

namespace gameproof::checker {

/// How far a check goes.
enum class Effort : std::uint8_t {
  Quick,     // The quick stages, with little work for all of them together.
  Moderate,  // Any stage, until a moderate amount of work is spent.
  Full,
};

struct Attempted {
  CheckedClaim result;
  bool is_conclusive = false;  // More work or more lemmas would add nothing.
};

/// Its calls throw InternalFault where engines disagree, and RuleFault for wrong rules.
/// Whatever they prove is among the engines' facts from then on.
class Scheduler {
 public:
  /// Claims that are proved only for the sake of others, and discovered solutions, are added to `supporting`.
  Scheduler(Engines& engines, std::vector<CheckedClaim>& supporting) : engines_(engines), supporting_(supporting) {}

  /// The verdict. Earlier claims that have not had their turn are tried if this one resists, within the same budget.
  /// The claim may be one that was appended to the module.
  CheckedClaim check(ClaimId claim, Budget& budget) { return attempt(claim, Effort::Full, budget).result; }
  /// The same with this effort. Engines remember what they failed at, so less effort may spoil them for more.
  Attempted attempt(ClaimId claim, Effort effort, Budget& budget);
  /// The declared claim has its turn elsewhere, so it is never tried as a lemma here.
  void pass_over(ClaimId claim) { depths_[claim] = Depth::Full; }

  /// Whether the claim is a fact, or these stages prove it.
  bool establish(ClaimId claim, std::initializer_list<Stage> stages, Budget& budget);
  /// The same with all stages that can give a proof, and with earlier claims as check() has them.
  bool establish_fully(ClaimId claim, Budget& budget);

  /// The solution that this call proved, if any. A failed discovery is repeated only with more work.
  /// In normal play, heaps side by side are solved by the Grundy values of one heap. Solve the outcomes before the
  /// remoteness.
  std::optional<ClaimId> solve_game(GameId game, ValueKind kind, Budget& budget, Scope scope = Scope::Position);

  /// Asks the automata, and solves the claim's games for them: by the earlier claims that state a solution, or else by
  /// the quickest discovery. This and the other steps of counting are in scheduler_counts.cpp.
  void ask_automata_with_solutions(ClaimCheck& check, Budget& budget);

 private:
  /// How far a claim has been tried.
  enum class Depth : std::uint8_t { Untried, Quick, Full };
  /// What a claim that resists does about earlier ones that have not had their turn.
  enum class Earlier : std::uint8_t { AsTheyStand, Tried };

  void seek_verdict(ClaimCheck& check, Effort effort, Budget& budget);
  void try_quickly(ClaimCheck& check, Depth of_named_lemmas, Budget& budget);
  void try_counting(ClaimCheck& check, Budget& budget);
  void try_narrow_counts(ClaimCheck& check, Budget& budget);
  bool try_stated_solutions(const ClaimCheck& check, Budget& budget);
  bool learn_automata_of(const Claim& claim, Budget& budget);
  void try_named_lemmas(ClaimCheck& check, Depth depth, Budget& budget);
  void ask_provers(ClaimCheck& check, Budget& budget);
  void ask_list_prover(ClaimCheck& check, Budget& budget);
  void try_with_lemmas(ClaimCheck& check, Budget& budget);
  bool try_as_lemma(ClaimId claim, Depth depth, Budget& budget, Earlier earlier = Earlier::AsTheyStand);
  void try_with_losers(ClaimCheck& check, Budget& budget);
  bool is_simpler_than_solution(ClaimCheck& check, Budget& budget);
  void try_with_solutions(ClaimCheck& check, Budget& budget);
  bool solve_games_of(const Claim& claim, Budget& budget);
  void seek_proof_at_length(ClaimCheck& check, Budget& budget);
  void seek_verdict_at_length(ClaimCheck& check, Budget& budget);
  void sweep_further(ClaimCheck& check, Budget& budget);
  bool falls_short_of_chosen_range(const ClaimCheck& check) const;
  void sweep_chosen_range(ClaimCheck& check, Budget& budget);
  bool sweep_may_settle(const ClaimCheck& check) const;
  bool is_vacuous(const ClaimCheck& check, Budget& budget);
  bool keep_if_proved(ClaimCheck& check, Budget& budget);

  Engines& engines_;
  const CheckOptions& options_ = engines_.options();
  std::vector<CheckedClaim>& supporting_;
  Generaliser generaliser_{engines_, supporting_};
  std::vector<Depth> depths_ = std::vector(engines_.declared_claims(), Depth::Untried);
  ClaimId first_open_ = 0;                                       // All claims before it have been tried in full.
  std::map<std::pair<GameId, ValueKind>, Work> discovery_work_;  // The most offered; unlimited_work once solved.
  std::map<GameId, Work> heaps_work_;  // The same for the heaps of a misère game, side by side.
  std::vector<ClaimId> unproved_solutions_;
};

}  // namespace gameproof::checker
