// gameproof as a library: check a .game file or text and read the verdicts, solve a position, or evaluate a term.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gameproof {

struct CheckSettings {
  double timeout = 30;  ///< Seconds for each claim.
  double effort = 1;    ///< Multiplies the work allowed.
};

/// Integers can be of any size, so they are given in decimal. A list is given whole, as "[3, 4, 5]".
struct ClaimReport {
  enum class Verdict { Proved, Refuted, Bounded, Undefined, Unknown };

  std::string name;
  unsigned line = 0;
  Verdict verdict = Verdict::Unknown;
  bool is_as_declared = false;  ///< A theorem is proved, a fallacy refuted, a conjecture proved or bounded.
  std::vector<std::pair<std::string, std::string>> counterexample;  ///< Each variable and its value.
  std::optional<std::string> checked_up_to;                         ///< How far the evaluator confirmed the claim.
  std::string text;                                                 ///< What `gameproof check` prints for it.
  /// Of a bounded claim: it is proved for all lists up to this length, however large their members are.
  std::optional<std::size_t> proved_length;
};

struct FileReport {
  struct Message {
    unsigned line = 0;  ///< From 1; 0 if the message has no place.
    unsigned column = 0;
    std::string text;
  };

  std::vector<ClaimReport> claims;  ///< In the file's order.
  std::vector<Message> errors;      ///< Bad input, and any fault in gameproof itself.
  std::vector<Message> warnings;

  /// No errors, and every claim as declared.
  bool passed() const;
};

/// Bad input is reported, not thrown. Settings that are not positive throw std::invalid_argument.
/// Z3 runs in child processes, which end with the call. Several threads may check at once.
FileReport check_file(const std::string& path, const CheckSettings& settings = {});
FileReport check_text(std::string_view text, const CheckSettings& settings = {});

/// Values for givens and consts, by name. Each is a number or a list, as in {{"k", "10^9"}, {"s", "[1, 3]"}}.
using Parameters = std::map<std::string, std::string>;

/// The same with some givens fixed or consts changed, as by `--set`. It is bad input if the file does not declare a
/// name, or if a value cannot be read or breaks the `where` of a given.
FileReport check_file_with(const std::string& path, const Parameters& parameters, const CheckSettings& settings = {});
FileReport check_text_with(std::string_view text, const Parameters& parameters, const CheckSettings& settings = {});

/// What `gameproof solve` is given.
struct PositionQuery {
  /// A value for each coordinate, written as a parameter is. One list may stand for heaps side by side.
  std::vector<std::string> position;
  std::string mover;      ///< The name of the player to move, just where the game has players.
  std::string game;       ///< By default the file's first.
  Parameters parameters;  ///< They must fix all the game's givens.
};

struct PositionReport {
  enum class Outcome { Win, Loss, Draw, Unknown };
  struct Move {
    std::string name;
    std::vector<std::string> to;  ///< The coordinates, or all the heaps that are left.
  };

  Outcome outcome = Outcome::Unknown;  ///< For the player to move.
  std::optional<std::string> winner;   ///< By name, in a game with players.
  std::optional<std::string> ending;   ///< The rule by which the game is already over, if there is one.
  /// Some moves that win, or that keep a draw. With endless play, only the quickest win is sure to make progress: it
  /// comes first if there is a remoteness.
  std::vector<Move> moves;
  std::optional<std::string> remoteness;    ///< Empty at a draw, and where it is beyond a brief search.
  std::optional<std::string> score;         ///< In a game with `scores`: the mover's total less the other's.
  std::vector<Move> best_moves;             ///< Some that attain the score.
  std::string text;                         ///< What `gameproof solve` prints.
  std::vector<FileReport::Message> errors;  ///< Bad input, a limit that stopped the work, or a fault in gameproof.
};

/// These report and throw as check_file() does. The timeout holds for the outcome and the score together.
PositionReport solve_file(const std::string& path, const PositionQuery& query, const CheckSettings& settings = {});
PositionReport solve_text(std::string_view text, const PositionQuery& query, const CheckSettings& settings = {});

struct TermQuery {
  /// An integer, a truth value or a list without free variables. It may use all that the file declares.
  std::string term;
  std::string game;       ///< The one that `win`, `lose` and the like are about; by default the file's first.
  Parameters parameters;  ///< They must fix all the givens that the term uses.
};

struct TermReport {
  enum class State { Known, Undefined, Unknown };

  State state = State::Unknown;
  std::string value;   ///< If it is known, as the language writes it: `12`, `true` or `[1, 2]`.
  std::string method;  ///< If it is known: the `method` of `gameproof eval --json`.
  std::string reason;  ///< Why it is undefined or unknown.
  /// Bad input, or a fault in gameproof. A mistake in the term has line 0, and its text names the column.
  std::vector<FileReport::Message> errors;
};

/// These report and throw as check_file() does.
TermReport evaluate_file(const std::string& path, const TermQuery& query, const CheckSettings& settings = {});
TermReport evaluate_text(std::string_view text, const TermQuery& query, const CheckSettings& settings = {});

}  // namespace gameproof
