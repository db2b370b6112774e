// What an engine reports about a claim, a game or a def.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"

namespace gameproof {

enum class Verdict : std::uint8_t { Proved, Refuted, Bounded, Undefined, Unknown };
enum class Method : std::uint8_t {
  None,
  Exhaustion,
  Arithmetic,
  Induction,
  Automata,

  Unrolling,
  BitVectors
};

std::string_view to_string(Verdict verdict);
std::string_view to_string(Method method);
bool is_as_declared(ClaimKind kind, Verdict verdict);
/// Refuted or Undefined.
bool has_counterexample(Verdict verdict);

/// A query that Z3 found unsatisfiable, exactly as it was asked.
struct Obligation {
  std::string name;     // Letters, digits and underscores.
  std::string meaning;  // What its being unsatisfiable shows, as a sentence.
  std::string smtlib;   // A whole, standard SMT-LIB 2 script.
};

/// A line of a proof for people to read. Plain text, with the language's expressions between backticks.
struct OutlineStep {
  std::size_t depth = 0;
  std::string text;
};

struct Finding {
  Verdict verdict = Verdict::Unknown;
  Method method = Method::None;
  Values counterexample;             // One value for each of the claim's variables.
  bool is_smallest = false;          // No counterexample comes before it.
  std::optional<Integer> range;      // For Bounded: it holds where no variable's absolute value exceeds this.
  std::string reason;                // Why it is not proved: which step failed, and where.
  std::vector<ClaimId> lemmas;       // The facts that it rests on.
  std::vector<OutlineStep> outline;  // For Proved.
  std::vector<Obligation> obligations;
};

/// Whether a game or def has exactly one meaning: it ends, is defined, and has finitely many options everywhere.
struct Soundness {
  bool is_proved = false;
  std::string reason;                   // If not proved: which step is open.
  std::string measure;                  // If proved: what each move or call lowers, in the language's syntax.
  std::vector<Diagnostic> diagnostics;  // An error here is shown by values, not suspected.
  std::vector<Obligation> obligations;
};

/// A move played: one position, or several heaps.
struct Option {
  std::size_t move = 0;  // In Game::moves.
  Values parameters;
  std::vector<Values> parts;
};

/// "3", "(1, 2)" or "4 & 1".
std::string describe_target(const Option& option);

/// Values of single positions, lent to an engine by the checker. Empty where the oracle does not know.
class Oracle {
 public:
  virtual ~Oracle() = default;
  virtual std::optional<bool> wins(GameId game, const Values& position) = 0;
  virtual std::optional<Integer> grundy(GameId game, const Values& position) = 0;
};

}  // namespace gameproof
