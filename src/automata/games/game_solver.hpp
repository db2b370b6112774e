// Solves games on demand, in one numeration, from what a claim and the facts state about them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "automata/games/completion.hpp"

namespace gameproof::automata {

/// Each part has been shown to obey the game's equation.
struct Solution {
  Dfa losing;
  std::optional<GrundyValues> values;
  SolutionSteps steps;

  void add(SolutionStep step) { steps.push_back(std::make_shared<const SolutionStep>(std::move(step))); }
};

/// The least position at which a candidate breaks its game's equation.
struct Breach {
  GameId game = 0;
  Values position;
  bool is_of_the_claims_variables = false;  // They are that game's coordinates.
};

/// One try at one claim: what may be used, and what was learnt on the way.
struct Inquiry {
  ClaimId claim = 0;
  const std::vector<ClaimId>& facts;
  std::optional<Breach>& breach;  // The first, over all tries.
  bool holds_powers = true;

  Memo memo;
  std::set<GameId> used;
  std::set<std::pair<GameId, ValueKind>> tried;
  std::map<GameId, Unanswered> failures;  // Why a game is not solved, if not for want of a statement.
  std::vector<Numeration> wanted;         // By facts that were passed over.
};

class GameSolver : public GameFacts {
 public:
  GameSolver(const Module& module, Numeration numeration, Oracle& hints)
      : theory_(module, numeration, *this), hints_(hints) {}

  Theory& theory() { return theory_; }
  /// Questions about unsolved games require one.
  void set_inquiry(Inquiry* inquiry) { inquiry_ = inquiry; }

  Rules& rules(GameId game);
  /// Null if the game is not solved.
  const Solution* solution(GameId game) const;
  std::size_t solved_games() const { return solutions_.size(); }
  const Mentions& mentioned(ClaimId claim) { return mentions_.of(claim); }

  const Signature& coordinates(GameId game) override { return rules(game).coordinates(); }
  Dfa positions(GameId game) override { return rules(game).positions(); }
  Dfa legal(GameId game, std::size_t parts) override { return rules(game).legal(parts); }
  Dfa losing(GameId game) override;
  Linear grundy(GameId game, const Linears& position, Scope& scope) override;

 private:
  std::vector<ClaimId> relevant_facts(GameId game);
  std::vector<Statement> gather(GameId game, ValueKind kind);
  void solve(GameId game, ValueKind kind, bool needs_a_statement);
  bool try_candidate(GameId game, ValueKind kind, const Statement& stated, Completion& completion);
  bool try_outcomes(GameId game, const Statement& stated, Completion& completion);
  bool try_grundy_values(GameId game, const Statement& stated, Completion& completion);
  std::optional<EquationCheck> check_equation(GameId game, Equation equation, const Statement& stated,
                                              const std::function<Dfa()>& find_faults);
  /// The first reason stands.
  void note_failure(GameId game, const Unsupported& why) { inquiry_->failures.emplace(game, why); }
  Unanswered unsolved(GameId game, const char* what) const;

  Theory theory_;
  Oracle& hints_;
  Inquiry* inquiry_ = nullptr;
  std::map<GameId, std::unique_ptr<Rules>> rules_;
  std::map<GameId, Solution> solutions_;
  MentionIndex mentions_{theory_.module};
};

}  // namespace gameproof::automata
