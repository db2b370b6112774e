// Tokens to the syntax of one expression. These throw SyntaxError.
#pragma once

#include "language/game/syntax.hpp"
#include "language/game/token_stream.hpp"

namespace gameproof::language {

Syntax parse_expression(TokenStream& tokens);
/// An expression, or several joined by `&`.
Syntax parse_target(TokenStream& tokens);

}  // namespace gameproof::language
