// The hints after a claim's body. Their words are not reserved: no body can go on with a name, so only there are they
// keywords.
#include <fmt/core.h>

#include "language/game/parser.hpp"

namespace gameproof::language {
namespace {

using Kind = HintSyntax::Kind;

constexpr std::string_view using_usage = "write `using lemma`, or `using lemma(n - 1), other`";
constexpr std::string_view strategy_usage = "write `strategy: take(n % 4), halve`, or `strategy to v: take(n - v)`";
constexpr std::string_view witness_usage = "write `witness: 2 * n + 1, n`";

std::vector<Syntax> terms(TokenStream& tokens) {
  std::vector<Syntax> all;
  do {
    all.push_back(parse_expression(tokens));
  } while (tokens.accept(","));
  return all;
}

NameSyntax name(TokenStream& tokens, std::string_view role, std::string_view usage) {
  if (tokens.peek().kind != Token::Kind::Name) tokens.unexpected(role, usage);
  return tokens.name(role);
}

HintItemSyntax item(TokenStream& tokens, Kind kind) {
  const bool is_move = kind == Kind::Strategy;
  const std::string_view role = is_move ? "the name of a move" : "the name of a claim";
  const std::string_view usage = is_move ? strategy_usage : using_usage;
  HintItemSyntax result = {.name = name(tokens, role, usage)};
  const Span start = result.name.span;
  if (is_move && tokens.at(".") && !tokens.peek_second().starts_line) {
    tokens.take();
    result.game = std::exchange(result.name, name(tokens, role, usage));
  }
  if (tokens.accept("(")) {
    const Span opened = tokens.previous().span;
    if (tokens.at(")")) tokens.fail(opened, "these brackets hold no terms", "leave them out");
    result.arguments = terms(tokens);
    tokens.close(")", opened);
  }
  result.span = join(start, tokens.previous().span);
  return result;
}

void read_items(TokenStream& tokens, HintSyntax& hint) {
  do {
    hint.items.push_back(item(tokens, hint.kind));
  } while (tokens.accept(","));
  const Token& next = tokens.peek();
  if (tokens.at_end() || next.starts_line || tokens.at_declaration() || at_hint(tokens)) return;
  tokens.unexpected("`,` or the next declaration", hint.kind == Kind::Using ? using_usage : strategy_usage);
}

HintSyntax hint(TokenStream& tokens) {
  const Token word = tokens.take();
  HintSyntax result = {.span = word.span};
  if (word.is_name("witness")) {
    result.kind = Kind::Witness;
    tokens.expect(":", witness_usage);
    result.terms = terms(tokens);
    return result;
  }
  if (word.is_name("strategy")) {
    result.kind = Kind::Strategy;
    if (tokens.peek().is_name("to")) {
      tokens.take();
      result.value = name(tokens, "a name for the Grundy value", strategy_usage);
      tokens.note_value(result.value.text, false);
    }
    tokens.expect(":", strategy_usage);
  }
  read_items(tokens, result);
  return result;
}

}  // namespace

bool at_hint(TokenStream& tokens) {
  const Token& token = tokens.peek();
  return token.is_name("using") || token.is_name("strategy") || token.is_name("witness");
}

std::vector<HintSyntax> parse_hints(TokenStream& tokens) {
  std::vector<HintSyntax> hints;
  while (at_hint(tokens)) hints.push_back(hint(tokens));
  const Token& next = tokens.peek();
  if (next.kind != Token::Kind::Name || tokens.at_declaration()) return hints;
  const bool means_using = next.is_name("use") || next.is_name("uses");
  const std::string meant = means_using ? "using" : closest_name(next.text, {"using", "strategy", "witness"});
  if (!meant.empty()) tokens.fail(next.span, quote(next.text) + " is not a keyword", "write " + quote(meant));
  return hints;
}

}  // namespace gameproof::language
