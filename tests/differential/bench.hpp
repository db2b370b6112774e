// The engines and references of one case, each on its own, and what has been established so far.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "automata/decider.hpp"
#include "checker/engines.hpp"
#include "checker/results.hpp"
#include "differential/judge.hpp"
#include "differential/naive.hpp"
#include "differential/points.hpp"
#include "evaluator/evaluator.hpp"
#include "smt/prover.hpp"

namespace gameproof::differential {

/// The answer, or nothing if `work` is not enough.
template <typename Ask>
auto within(Work work, const Ask& ask) -> std::optional<decltype(ask(std::declval<Budget&>()))> {
  Budget budget(work);
  try {
    return ask(budget);
  } catch (const LimitReached&) {
    return std::nullopt;
  } catch (const Naive::GivesUp&) {
    return std::nullopt;
  }
}

/// Runs one comparison as far as its work allows.
template <typename Compare>
void attempt(Work work, const Compare& compare) {
  within(work, [&](Budget& budget) {
    compare(budget);
    return true;
  });
}

/// Enough to evaluate something small.
inline constexpr Work glance = work_per_millisecond / 2;

/// The same text, read with `--set` for some or all of its givens.
struct FixedCopy {
  FixedCopy(std::map<DefinitionId, Integer> values, language::Document read)
      : setting(std::move(values)), document(std::move(read)), fast(document.module) {}

  std::map<DefinitionId, Integer> setting;
  language::Document document;
  evaluator::Evaluator fast;
};

class Bench : public Oracle {
 public:
  Bench(Module& declarations, const Plan& asked);

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override {
    return within(prover_work(), [&](Budget& budget) { return fast.value(game, kind, position, budget); });
  }

  Work prover_work() const { return plan.milliseconds * work_per_millisecond; }
  void fault(const std::string& kind, const std::string& detail) {
    if (!report.has_fault(kind)) report.faults.push_back({kind, detail});
  }
  /// A method for lists asks the provers many questions.
  Work list_work() const { return 8 * prover_work(); }
  /// The rules that a family aims at come only after others have failed.
  Work family_work() const { return 16 * prover_work(); }
  /// Whether a prover has found well-formed all that the declaration uses.
  bool rests_on_well_formed_rules(Declaration declaration) const;

  void add_fact(ClaimId claim);

  Module& module;  // The methods for lists append to it.
  const Plan& plan;
  bool has_lists = false;
  bool has_givens = false;
  bool is_of_family = false;
  /// It has players, named endings, endless play or scores, or asks for a draw or a length of play.
  bool is_about_play = false;
  Naive naive;
  evaluator::Evaluator plain;  // Assumes nothing that a prover said.
  evaluator::Evaluator fast;
  smt::Prover prover;
  automata::Decider decider;
  checker::Engines
      list_engines;  // Their own provers take the steps of the methods for lists, ranks, witnesses and links.
  std::deque<FixedCopy> fixed_copies;
  std::map<ClaimId, checker::CheckedClaim> whole_check;

  std::set<Declaration> well_formed;
  std::vector<ClaimId> facts;  // Those without lists.
  Report report;
};

/// False if the game or def is shown to be ill-formed.
bool judge_rules(Bench& bench, Declaration declaration);
void judge_claim(Bench& bench, ClaimId claim);
/// Plays small positions with every interpreter, and compares. Throws what they throw about the rules.
void compare_play(Bench& bench, GameId id);
/// The same for outcomes with draws, lengths of play and scores: single positions near and far, best moves, and tables.
void compare_values(Bench& bench, GameId id);
/// Those that it has, but for Grundy values.
std::vector<ValueKind> kinds_of(const Game& game);
/// Whether each move is legal and attains the position's value, and a list that is called complete lacks none.
bool are_best_moves(Bench& bench, GameId id, ValueKind kind, const Values& position, const MoveList& list);
/// What the automata say of those values, once they have solved the game.
void judge_solved_values(Bench& bench, GameId id);
/// `text` is the case's.
void judge_commands(Bench& bench, const std::string& text, GameId game);
/// What the automata say of single positions, once they have solved the game.
void judge_solution(Bench& bench, GameId game);

}  // namespace gameproof::differential
