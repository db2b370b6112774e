// A declaration as it is written, before names and types are checked. The views point into the source text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"

namespace gameproof::language {

struct NameSyntax {
  std::string_view text;
  Span span;
};

struct VariableSyntax {
  NameSyntax name;
  bool is_signed = false;
  bool is_list = false;
};

struct Syntax {
  enum class Shape : std::uint8_t {
    Number,      // `name.text` holds the digits
    Truth,       // `name.text` is "true" or "false"
    Name,        //
    Phi,         //
    Call,        // `name`, perhaps after `qualifier`; also a query whose word is not reserved
    Operator,    // `op`, with the arguments that it has in core; also Tuple, Heaps, and Let with `bound`.
                 // The resolver finds out whether `+` and `-` are on lists
    Quotient,    // a / b
    Rounded,     // `op` is FloorDivide or CeilDivide; one argument
    Chain,       // comparisons, with `links` between the arguments
    Quantifier,  // `op`, `bound`; where, body
    Fold,        // `op`, `bound`; where, body, list
    Query,       // `op`, perhaps after `qualifier`; a Tuple for each list of arguments
  };

  Shape shape = Shape::Operator;
  Op op = Op::Number;
  std::uint8_t sharing = 0;  // How many middles of chains stand one inside another here.
  std::uint32_t height = 1;
  Span span;
  NameSyntax name;
  NameSyntax qualifier;
  std::string_view grouping;  // As in Token.
  std::vector<Syntax> args;
  std::vector<Op> links;
  std::vector<VariableSyntax> bound;

  bool is(Op other) const { return shape == Shape::Operator && op == other; }
};

struct HeadSyntax {
  NameSyntax name;
  std::vector<VariableSyntax> variables;
  std::optional<Syntax> where;
  std::string documentation;
};

struct RuleSyntax {
  enum class Kind : std::uint8_t { Move, Ending, Misere, Decreases, Players, EndlessPlay };
  Kind kind = Kind::Move;
  Span span;
  HeadSyntax head;
  std::vector<Syntax> parts;        // The target and perhaps the score, the condition, or the measure.
  std::vector<NameSyntax> players;  // The two of `players`, or the one after `by` or before `wins`.
  std::optional<Outcome> outcome;   // As in Ending.
};

/// A claim or a move in a hint.
struct HintItemSyntax {
  NameSyntax game;  // Empty unless it is written before the move.
  NameSyntax name;
  std::vector<Syntax> arguments;
  Span span;
};

struct HintSyntax {
  enum class Kind : std::uint8_t { Using, Strategy, Witness };
  Kind kind = Kind::Using;
  Span span;         // Of its first word.
  NameSyntax value;  // After `strategy to`.
  std::vector<HintItemSyntax> items;
  std::vector<Syntax> terms;  // Of `witness`.
};

struct DeclarationSyntax {
  enum class Kind : std::uint8_t { Const, Given, Def, Automaton, Game, Claim };
  Kind kind = Kind::Const;
  bool is_broken = false;  // A syntax error was reported, and only the name can be relied on, if there is one.
  HeadSyntax head;         // A `given` has no name, only variables.
  Syntax body;
  std::vector<Syntax> decreases;
  ClaimKind claim_kind = ClaimKind::Theorem;
  std::vector<HintSyntax> hints;
  NameSyntax extends;
  std::vector<RuleSyntax> rules;
  bool lacks_rule = false;  // One had a syntax error.
  DigitAutomaton automaton;
  Type output_type = Type::Truth;
};

}  // namespace gameproof::language
