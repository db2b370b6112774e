// A claim's proof, retold for people: case by case, and move by move. The proof is whole without it.
#pragma once

#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// What happens at one position of a claim without variables.
struct Play {
  enum class Result : std::uint8_t { Ended, NoMove, AllMovesLose, MoveWins, Drawn, MoveIsBest, HasValue };

  Term call;
  Result result = Result::HasValue;
  Term formula;                     // That it happens.
  std::vector<Step> moves;          // For MoveWins and MoveIsBest that one; otherwise all.
  Outcome outcome = Outcome::Loss;  // For NoMove, and for Ended, where an ending names it.
};

/// An instance of the proof, as one argument uses it.
struct Reason {
  /// How a claim of the form `query iff F`, or `query == F`, settles the argument's fact.
  enum class Bearing : std::uint8_t { None, SideHolds, SideFails, GivesValue };

  Instance instance;
  std::optional<Terms> premises;  // What a claim or the hypothesis needs, and the case does not give. If that is known.
  Term gist;                      // The part of an axiom that is needed, if that is known.
  ExprPtr statement;              // The part of a claim's body that is needed, if that is known.
  Bearing bearing = Bearing::None;
};

/// The fact holds wherever the conditions do, and those of the arguments around it. Z3 has confirmed that, from
/// instances of the proof.
struct Argument {
  enum class Way : std::uint8_t {
    Reasons,    // It follows from `reasons`.
    Ended,      // The position of `call` meets an ending.
    NoMove,     // It has no move.
    GoesOn,     // Play does not end there in a way that goes against the argument around this one.
    Illegal,    // `move` cannot be made.
    EveryMove,  // `parts` go through all moves.
    SomeMove,   // `parts` cover all values, each with a move that serves, or the end of play.
    OneOf,      // One of the moves in `parts` serves, by `reasons`. Their own facts are not shown.
  };

  Way way = Way::Reasons;
  Term fact;
  Terms conditions;
  bool is_the_rest = false;  // Its conditions say just that those of the arguments before it fail.
  std::optional<Step> move;  // The fact is about its target.
  Term call;                 // For the ways that use the rules of a position.
  Term value;                // For a call that is a number: the bound in the fact, or the value that moves lead to.
  std::vector<Reason> reasons;
  std::vector<Argument> parts;
};

/// How the user writes a term: as this expression, with these values in its slots.
struct Spelling {
  Term term;
  ExprPtr expr;
  Terms values;
};

struct Explanation {
  std::vector<Play> plays;      // If the proof is played out.
  std::vector<Argument> cases;  // Otherwise. Together they give the claim, but for its base cases.
  std::vector<Spelling> spellings;
};

/// The two sides of a claim such as `lose(n) iff F` or `grundy(n) == F`.
struct Characterisation {
  ExprPtr query;
  ExprPtr side;
};
inline std::optional<Characterisation> as_characterisation(const Expr& body) {
  if (body.op != Op::Iff && body.op != Op::Equal) return std::nullopt;
  if (is_game_query(body.args[0]->op)) return Characterisation{body.args[0], body.args[1]};
  if (is_game_query(body.args[1]->op)) return Characterisation{body.args[1], body.args[0]};
  return std::nullopt;
}

}  // namespace gameproof::smt
