// Tokens to the syntax of declarations, going on after errors.
#pragma once

#include <optional>

#include "language/game/syntax.hpp"
#include "language/game/token_stream.hpp"

namespace gameproof::language {

/// The next declaration, which may be broken; none at the end of the text.
std::optional<DeclarationSyntax> parse_declaration(TokenStream& tokens);

/// The braces of an `automaton`, whose head has been read. Throws SyntaxError.
void parse_automaton(TokenStream& tokens, DeclarationSyntax& declaration);

}  // namespace gameproof::language
