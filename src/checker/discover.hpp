// Solves a game from its rules alone: guesses from tables, and proves the guess like any other claim.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checker/engines.hpp"
#include "checker/results.hpp"
#include "discovery/answers.hpp"
#include "periods/sequence.hpp"

namespace gameproof::checker {

/// What a solution speaks of.
enum class Scope : std::uint8_t {
  Position,  // Any position of the game.
  Heaps,     // Any number of its heaps, side by side.
};

struct Discovery {
  /// The best guess, as a claim appended to the module, and its verdict: Proved, or Bounded with the range and reason.
  std::optional<CheckedClaim> solution;
  std::string reason;                // Why there is no guess at all.
  std::vector<CheckedClaim> lemmas;  // The solutions that were proved on the way.
  /// The parts of a solution from tables. Its draws are proved if the solution is.
  discovery::Answer answer;
  /// In place of a solution, where the period is too long for a formula: the proved `grundy(n + p) == grundy(n)`.
  std::optional<CheckedClaim> recurrence;
};

/// Requires a game that passed Engines::well_formedness(); an ill-formed one gets at best a Bounded guess.
/// Asks only the provers that the options allow, and adds a proved solution to the facts.
/// A spent budget gives the best answer so far. An interrupt or a RuleFault is passed on.
/// Scope::Heaps requires is_one_heap_game(), and Grundy values require admits_sums().
/// Outcomes with draws are stated as `(lose(p) iff F) and (win(p) iff G)`. A remoteness has a `where` that leaves out
/// just the draws, and is seldom proved unless the outcomes are among the facts.
Discovery discover(Engines& engines, GameId game, ValueKind kind, Budget& budget, Scope scope = Scope::Position);

/// The same for an integer term over the game's variables, after the values that it is built of. Unless the term is a
/// remoteness, the `where` that keeps to its domain is a guess too: the claim may leave out places where it is defined.
Discovery discover_term(Engines& engines, GameId game, const ExprPtr& term, Budget& budget);

/// What the `discover` command makes of one file.
struct DiscoveredFile {
  language::Document document;  // Its diagnostics include what the engines found.
  std::optional<GameId> game;
  Scope scope = Scope::Position;
  ExprPtr term;                             // What was asked for in place of a kind of value, or null.
  Discovery discovery;                      // A recurrence is its solution too.
  std::optional<periods::Period> period;    // The least, of a proved solution in one natural coordinate.
  std::optional<DigitAutomaton> automaton;  // Of a proved solution, if it was asked for and is small enough.
  std::string no_automaton;                 // Why there is none, if one was asked for.
  ExprPtr guessed;    // The solution's right-hand side as guessed, if it is printed with lists; otherwise null.
  std::string fault;  // Where gameproof contradicted itself.
  double seconds = 0;

  Verdict verdict() const { return discovery.solution ? discovery.solution->finding.verdict : Verdict::Unknown; }
};

/// Examines the game's rules, then solves it within the options' limits. Only an interrupt throws.
/// A `term` takes the place of `kind`, and requires Scope::Position.
DiscoveredFile discover_file(language::Document document, GameId game, ValueKind kind, const CheckOptions& options,
                             bool wants_automaton, Scope scope = Scope::Position, ExprPtr term = nullptr);

/// A discovered claim's `iff` or `==`; with draws, that for the losers.
const Expr& equation_of(const Claim& solution);
/// The right-hand side of a discovered claim: a formula, a term, or the call of a learnt automaton.
const ExprPtr& guess_of(const Claim& solution);

/// A whole .game file: the solved game, what it uses, and the solution as a theorem or a conjecture.
std::string source_of(const Module& module, GameId game, const CheckedClaim& solution);

/// The names of the variables that a solution speaks of, without the givens. None without a game.
std::vector<std::string> variables_of(const DiscoveredFile& file);
/// A term over the game's variables, on one line and with the players' names.
std::string text_of(const DiscoveredFile& file, const ExprPtr& term);
/// These four require a solution. The automaton that it calls, or null if it is a formula.
const DigitAutomaton* learnt_automaton(const DiscoveredFile& file);
/// Its right-hand side as it was guessed, on one line.
std::string formula_of(const DiscoveredFile& file);
/// Its body, on one line, and where it holds if that is not at every position.
std::string statement_of(const DiscoveredFile& file);
/// Its source, after any lemma that it needs.
std::string source_of(const DiscoveredFile& file);

ExitCode exit_code(const DiscoveredFile& file);

}  // namespace gameproof::checker
