// Tokens to syntax. Each parser has files of its own.
#pragma once

#include <optional>

#include "language/game/syntax.hpp"
#include "language/game/token_stream.hpp"

namespace gameproof::language {

/// The next declaration, which may be broken; none at the end of the text. It goes on after errors.
std::optional<DeclarationSyntax> parse_declaration(TokenStream& tokens);

// These throw Refusal.
Syntax parse_expression(TokenStream& tokens);
/// An expression, or several joined by `&`.
Syntax parse_target(TokenStream& tokens);
/// The braces of an `automaton`, whose head has been read.
void parse_automaton(TokenStream& tokens, DeclarationSyntax& declaration);

}  // namespace gameproof::language
