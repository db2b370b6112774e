// Solves games on demand, in one numeration, from what a claim and the facts state about them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "automata/games/bracket.hpp"
#include "automata/games/completion.hpp"

namespace gameproof::automata {

/// A game's true outcomes, and perhaps its Grundy values.
struct Solution {
  Outcomes outcomes;
  std::optional<GrundyValues> values;
  SolutionSteps steps;

  void add(SolutionStep step) { steps.push_back(std::make_shared<const SolutionStep>(std::move(step))); }
};

struct SolvedOptimum {
  Optimum values;
  std::shared_ptr<const SolutionStep> step;
};

/// The least position at which a candidate breaks its game's equation.
struct Breach {
  GameId game = 0;
  Values position;
  bool is_of_the_claims_variables = false;  // They are that game's coordinates.
};

/// The least arguments at which a candidate breaks its def's equation.
struct BrokenDef {
  DefinitionId id = 0;
  Values arguments;
};

class DefSolver;

/// Leave to put games between two others, and what came of it.
struct Bracketing {
  std::string failure;  // Why the first candidate was not confirmed.
};

/// With the name of the player to move.
std::string describe_position(const Game& game, const Values& position);

/// One try at one claim: what may be used, and what was learnt on the way.
struct Inquiry {
  ClaimId claim = 0;
  const std::vector<ClaimId>& facts;
  std::optional<Breach>& breach;  // The first, over all tries.
  bool holds_powers = true;
  Bracketing* bracketing = nullptr;  // Null if there is no leave.

  Memo memo;
  std::set<Subject> used;  // By family.
  std::set<Subject> tried;
  /// What the facts alone state of every position. Empty if they do not, or are being read.
  std::map<GameId, std::optional<Outcomes>> proved_outcomes;
  std::map<GameId, std::optional<Function>> proved_values;
  std::set<Instance> tried_defs;
  std::optional<BrokenDef> broken_def;     // The first.
  std::map<Subject, Unanswered> failures;  // By family: why it is not solved, if not for want of a statement.
  std::vector<Numeration> wanted;          // By facts that were passed over.
};

class GameSolver : public GameFacts {
 public:
  GameSolver(const Module& module, Numeration numeration, Oracle& hints)
      : theory_(module, numeration, *this), hints_(hints) {}

  Theory& theory() { return theory_; }
  /// Questions about unsolved games require one.
  [[nodiscard]] Override<Inquiry*> pursue(Inquiry& inquiry) { return {inquiry_, &inquiry}; }

  Rules& rules(GameId game);
  /// These two are null for what is not solved.
  const Solution* solution(GameId game) const;
  const SolvedOptimum* solved_optimum(GameId game, ValueKind kind) const;
  /// Of a family.
  SolutionSteps steps_of(Subject subject) const;
  std::size_t solved_families() const { return solutions_.size() + optima_.size(); }
  bool has_solved_a_def_of(ClaimId claim);
  const Mentions& mentioned(ClaimId claim) { return mentions_.of(claim); }

  /// As far as is known: it compiles nothing.
  bool has_moves_outside_logic(GameId game) const;
  /// The one that last confirmed a solution of the game; null if none has.
  Bracket* last_bracket(GameId game) const;

  const Signature& coordinates(GameId game) override { return rules(game).coordinates(); }
  Dfa positions(GameId game) override { return rules(game).positions(); }
  Dfa legal(GameId game, std::size_t parts) override { return rules(game).legal(parts); }
  Outcomes outcomes(GameId game) override;
  const Optimum& optimum(GameId game, ValueKind kind) override;
  Linear grundy(GameId game, const Linears& position, Scope& scope) override;
  void solve_def(const Instance& call) override;

 private:
  using Attempt = std::function<bool(const Statement&, Completion&)>;

  std::vector<ClaimId> relevant_facts(Subject subject);
  /// By the claim or by a fact.
  bool is_mentioned(GameId game, ValueKind kind);
  StatementReader reader_for(GameId game, ValueKind kind, Coding coding);
  Statement read_facts(StatementReader& reader);
  std::vector<Statement> gather(StatementReader& reader);

  void solve(GameId game, ValueKind kind, bool needs_a_statement);
  /// `before` is the work that had been spent when the rules and the claims were not yet read.
  bool solve_outcomes(GameId game, bool needs_a_statement, Work before);
  bool try_statements(Subject subject, const std::vector<Statement>& bodies, Work before, const Attempt& attempt);
  bool try_outcomes(GameId game, const Statement& stated, Completion& completion);
  bool solve_grundy_values(GameId game, Work before);
  bool try_grundy_values(GameId game, Coding coding, const Statement& stated, Completion& completion);
  std::optional<EquationCheck> check_equation(Subject subject, Equation equation, const Statement& stated,
                                              const std::function<Dfa()>& find_faults);
  void keep_outcomes(GameId game, const Outcomes& found, const Statement& stated, const Filling& filling,
                     const EquationCheck& check);

  /// These are in solve_by_bracket.cpp.
  bool prepare_moves(GameId game, ValueKind kind);
  Bracket& bracket(GameId game, int precision);
  std::optional<EquationCheck> check_bracketed(Subject subject, Equation equation,
                                               const std::function<BracketFaults(Bracket&)>& find_faults);

  /// This, like all that concerns defs, is in solve_defs.cpp.
  bool solve_def_from_claims(DefinitionId id, DefSolver& solver);

  /// These are in proved_solutions.cpp.
  std::optional<Outcomes> proved_outcomes(GameId game);
  std::optional<Function> proved_values(GameId game);
  Statement proved_statement(GameId game, ValueKind kind);

  /// This is in endless_play.cpp.
  bool solve_endless(GameId game);

  /// These are in solve_optima.cpp.
  bool solve_optimum(GameId game, ValueKind kind, Work before);
  bool solve_by_parity(GameId game, const std::vector<Statement>& about_outcomes, Work before);
  bool try_codings(GameId game, ValueKind kind, const std::function<bool(Coding, const std::vector<Statement>&)>& use);
  bool try_optimum(GameId game, OptimumEquation& equation, const Statement& stated, Completion& completion);

  /// The first reason stands.
  void note_failure(Subject subject, const Unsupported& why) { inquiry_->failures.emplace(family_of(subject), why); }
  Unanswered unsolved(Subject subject, std::string_view what) const;

  Theory theory_;
  Oracle& hints_;
  Inquiry* inquiry_ = nullptr;
  std::map<GameId, std::unique_ptr<Rules>> rules_;
  std::map<std::pair<GameId, int>, std::unique_ptr<Bracket>> brackets_;  // By precision.
  std::map<GameId, Bracket*> last_brackets_;
  std::map<GameId, Solution> solutions_;
  std::map<Subject, SolvedOptimum> optima_;
  MentionIndex mentions_{theory_.module};
};

}  // namespace gameproof::automata
