// What an engine reports about a claim, a game or a def.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.hpp"
#include "core/module.hpp"
#include "core/proof.hpp"
#include "core/value_kind.hpp"

namespace gameproof {

enum class Verdict : std::uint8_t { Proved, Refuted, Bounded, Undefined, Unknown };
enum class Method : std::uint8_t {
  None,
  Exhaustion,
  Arithmetic,
  Induction,
  Automata,
  Unrolling,
  BitVectors,
  Summaries,
  Rank,         // The outcomes of a game with endless play.
  Periodicity,  // A period that holds far enough holds for ever.
};

std::string_view to_string(Verdict verdict);
std::string_view to_string(Method method);
bool is_as_declared(ClaimKind kind, Verdict verdict);
/// Refuted or Undefined.
bool has_counterexample(Verdict verdict);

/// Values at which a claim about lists was evaluated, beyond its range.
struct ListRange {
  std::size_t length = 0;  // All lists of at most this length,
  Integer member;          // whose members, like the claim's other variables, have at most this absolute value.
};

struct OpenGoal;

struct Finding {
  Verdict verdict = Verdict::Unknown;
  Method method = Method::None;
  Values counterexample;         // One value for each of the claim's variables.
  bool is_smallest = false;      // No counterexample comes before it.
  std::optional<Integer> range;  // For Bounded: it holds where the variables' magnitude() is at most this.
  std::string reason;            // Why it is not proved: which step failed, and where.
  std::optional<Limit> limit;    // The limit that stopped the engine, if one did.
  std::vector<ClaimId> lemmas;   // The facts that it rests on.
  ProofPtr proof = no_proof();   // Of Proved, or of a prover's Bounded. Never null.
  /// For Bounded: it is proved where no list is longer than this, however large the numbers are.
  std::optional<std::size_t> proved_length;
  std::vector<ListRange> list_ranges;  // From the evaluator: short lists of large heaps, and long ones of small heaps.
  std::shared_ptr<const OpenGoal> open_goal;  // Where a proof got stuck; null if that is not known.
};

/// Whether a game or def has exactly one meaning: it is defined, has finitely many options everywhere, and ends.
/// A game that allows endless play need not end, and then its equation has other solutions than the true one.
struct WellFormedness {
  bool is_proved = false;
  std::string reason;                   // If not proved: which step is open.
  std::vector<Diagnostic> diagnostics;  // An error here is shown by values, not suspected.
  ProofPtr proof = no_proof();          // Never null.
};

/// A move played: one position, or several heaps.
struct Option {
  std::size_t move = 0;  // In Game::moves.
  Values parameters;
  std::vector<Values> parts;  // None if the move leaves no heap.
  Integer score;              // What the mover gains.
};

/// Moves to different targets, as many as were asked for at most.
struct MoveList {
  std::vector<Option> moves;
  bool is_complete = false;  // It is known that there are no others.
};

/// "3", "(1, 2)", "[1, 2]" or "4 & 1"; "[]" for no heap.
std::string describe_target(const Option& option);

/// Values of single positions, lent to an engine by the checker. Empty where the oracle does not know.
class Oracle {
 public:
  virtual ~Oracle() = default;
  virtual std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) = 0;

  std::optional<Outcome> outcome(GameId game, const Values& position);
  std::optional<Integer> grundy(GameId game, const Values& position);
};

}  // namespace gameproof
