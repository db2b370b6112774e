// The rules that open with no reserved word: `players`, `PLAYER wins when`, `draw when` and `endless play draws`.
#include <fmt/core.h>

#include <initializer_list>

#include "language/game/parser.hpp"

namespace gameproof::language {
namespace {

using Kind = RuleSyntax::Kind;

constexpr std::string_view players_usage = "write `players alice, bob`";

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(token.text)) != words.end();
}

/// What is wrong with words that were meant as a rule, or as a part of one; empty if they were not.
std::optional<Diagnostic> slip_in_rule(TokenStream& tokens) {
  const Token& first = tokens.peek();
  if (first.kind != Token::Kind::Name && !first.is("win") && !first.is("lose")) return std::nullopt;
  const Token& second = tokens.peek_second();
  const auto slip = [&](std::string cause, std::string mend) {
    return Diagnostic{Severity::Error, first.span, std::move(cause), std::move(mend)};
  };
  const bool has_condition = is_one_of(second, {"when", "if", "where", ":"});
  const std::string no_rule = quote(fmt::format("{} {}", first.written, second.written)) + " is not a rule";
  if (is_one_of(second, {"wins", "win"}) && !tokens.peek_third().is("(")) {
    return slip("this ending lacks the words `wins when`", fmt::format("write `{} wins when condition`", first.text));
  }
  if (is_one_of(second, {"loses", "lose"}) || (is_one_of(first, {"loses", "lose"}) && has_condition)) {
    return slip("an ending names the winner, not the loser",
                "write `PLAYER wins when condition`; at `ends when condition` the mover loses, in normal play");
  }
  if (is_one_of(first, {"wins", "win"}) && has_condition) {
    return slip("this ending does not say who wins", "write `mover wins when condition`, or name a player");
  }
  if (is_one_of(first, {"draw", "draws", "drawn", "tie", "ties"})) return slip(no_rule, "write `draw when condition`");
  if (is_one_of(first, {"endless", "infinite", "loopy"})) {
    return slip("the rule for endless play has just one spelling", "write `endless play draws`");
  }
  if (is_one_of(first, {"players", "player"})) return slip(no_rule, std::string(players_usage));
  if (is_one_of(first, {"scores", "score"})) {
    return slip(quote(first.text) + " cannot stand here",
                "write `scores` once, just after a move's target: `move take(k): n - k scores k`");
  }
  if (first.is_name("by")) return slip("`by` cannot stand here", std::string(by_usage));
  return std::nullopt;
}

void read_players(TokenStream& tokens, RuleSyntax& rule) {
  rule.kind = Kind::Players;
  tokens.take();
  do {
    rule.players.push_back(tokens.name("a player"));
    tokens.note_value(rule.players.back().text, true);
  } while (tokens.accept(","));
  if (rule.players.size() == 2) return;
  const bool lacks_comma = tokens.at("and") || (tokens.peek().kind == Token::Kind::Name && !tokens.at_rule());
  if (rule.players.size() == 1 && lacks_comma && !tokens.peek().starts_line) {
    tokens.fail(tokens.peek().span, "a comma stands between the two players", std::string(players_usage));
  }
  tokens.fail(rule.players.back().span, fmt::format("a game has two players, but this has {}", rule.players.size()),
              std::string(players_usage));
}

void read_ending(TokenStream& tokens, RuleSyntax& rule, Outcome outcome) {
  rule.kind = Kind::Ending;
  rule.outcome = outcome;
  if (outcome == Outcome::Win) rule.players = {tokens.name("a player")};
  tokens.take();
  tokens.take();
  rule.parts.push_back(parse_expression(tokens));
}

}  // namespace

bool at_unreserved_rule(TokenStream& tokens) { return slip_in_rule(tokens).has_value(); }

void parse_unreserved_rule(TokenStream& tokens, RuleSyntax& rule) {
  const Token& first = tokens.peek();
  const Token& second = tokens.peek_second();
  const Token& third = tokens.peek_third();
  if (second.is_name("wins") && third.is("when")) return read_ending(tokens, rule, Outcome::Win);
  if (first.is_name("draw") && second.is("when")) return read_ending(tokens, rule, Outcome::Draw);
  if (first.is_name("players") && (second.kind == Token::Kind::Name || third.is(","))) {
    return read_players(tokens, rule);
  }
  if (first.is_name("endless") && second.is_name("play") && third.is_name("draws")) {
    rule.kind = Kind::EndlessPlay;
    for (int word = 0; word < 3; ++word) tokens.take();
    return;
  }
  const Diagnostic slip = slip_in_rule(tokens).value_or(Diagnostic());
  if (is_one_of(first, {"players", "player"})) rule.kind = Kind::Players;
  tokens.take();
  tokens.fail(slip.span, slip.cause, slip.mend);
}

}  // namespace gameproof::language
