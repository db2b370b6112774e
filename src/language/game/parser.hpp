// Tokens to syntax. Each parser has files of its own.
#pragma once

#include <optional>

#include "language/game/syntax.hpp"
#include "language/game/token_stream.hpp"

namespace gameproof::language {

/// The next declaration, which may be broken; none at the end of the text. It goes on after errors.
std::optional<DeclarationSyntax> parse_declaration(TokenStream& tokens);

inline constexpr std::string_view by_usage = "write `move name(variables) by player where condition: target`";

/// Inside a game: whether a rule that opens with no reserved word starts here, or words that were meant as one.
bool at_unreserved_rule(TokenStream& tokens);
/// After a body: whether a hint starts here.
bool at_hint(TokenStream& tokens);

// These throw Refusal.
/// Requires at_unreserved_rule().
void parse_unreserved_rule(TokenStream& tokens, RuleSyntax& rule);
Syntax parse_expression(TokenStream& tokens);
/// An expression, or several joined by `&`.
Syntax parse_target(TokenStream& tokens);
/// All that follow a claim's body, which has been read.
std::vector<HintSyntax> parse_hints(TokenStream& tokens);
/// The braces of an `automaton`, whose head has been read.
void parse_automaton(TokenStream& tokens, DeclarationSyntax& declaration);

}  // namespace gameproof::language
