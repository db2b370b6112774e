// Every declaration and rule is known by its first words, so after an error the parser skips to the next such words.
#include <fmt/core.h>

#include <array>

#include "language/game/parser.hpp"

namespace gameproof::language {
namespace {

using Kind = DeclarationSyntax::Kind;

constexpr std::string_view given_usage = "write `given k where k >= 1`, `given a, b where a < b` or `given s: list`";

/// The keyword that a name stands for by a slip or by a habit; empty if there is none.
std::string meant_keyword(const Token& token, bool in_game) {
  constexpr auto synonyms = std::to_array<std::array<std::string_view, 2>>({{"proposition", "theorem"},
                                                                            {"corollary", "theorem"},
                                                                            {"claim", "theorem"},
                                                                            {"assert", "lemma"},
                                                                            {"let", "const"},
                                                                            {"constant", "const"},
                                                                            {"define", "def"},
                                                                            {"definition", "def"},
                                                                            {"function", "def"},
                                                                            {"param", "given"},
                                                                            {"parameter", "given"},
                                                                            {"fix", "given"}});
  if (token.kind != Token::Kind::Name) return {};
  if (in_game) return closest_name(token.text, {"move", "ends", "misere", "decreases"});
  for (const auto& pair : synonyms) {
    if (pair[0] == lower_case(token.text)) return std::string(pair[1]);
  }
  return closest_name(token.text,
                      {"lemma", "theorem", "conjecture", "fallacy", "def", "const", "given", "game", "automaton"});
}

class DeclarationParser {
 public:
  explicit DeclarationParser(TokenStream& tokens) : tokens_(tokens) {}

  std::optional<DeclarationSyntax> next() {
    if (tokens_.at_end()) return std::nullopt;
    tokens_.start_declaration();
    DeclarationSyntax declaration;
    declaration.head.documentation = tokens_.peek().documentation;
    try {
      read(opening_word(false), declaration);
    } catch (const Refusal&) {
      declaration.is_broken = true;
      while (!tokens_.at_end() && !at_opening(false)) tokens_.take();
    }
    return declaration;
  }

 private:
  /// Whether a declaration, or a rule, plainly starts here: a fit place to go on after an error.
  bool at_opening(bool in_game) {
    const Token& token = tokens_.peek();
    if (in_game ? tokens_.at_rule() : tokens_.at_declaration()) return token.starts_line;
    if (in_game && token.starts_line && at_unreserved_rule(tokens_)) return true;
    if (token.is_name("let") && token.span.column > 1) return false;  // A line of a body, not a misspelt `const`.
    return token.starts_line && !meant_keyword(token, in_game).empty() &&
           (tokens_.peek_second().kind == Token::Kind::Name || tokens_.peek_second().is("when"));
  }

  std::string opening_word(bool in_game) {
    if (in_game ? tokens_.at_rule() : tokens_.at_declaration()) return std::string(tokens_.take().text);
    const Token& token = tokens_.peek();
    if (!in_game && token.is_name("given")) return std::string(tokens_.take().text);
    std::string meant = meant_keyword(token, in_game);
    if (meant.empty()) refuse_opening(in_game);
    tokens_.reporter().error(token.span, quote(token.text) + " is not a keyword", "write " + quote(meant));
    tokens_.take();
    return meant;
  }

  void refuse_hint() {
    if (!at_hint(tokens_)) return;
    tokens_.fail(tokens_.peek().span, "a hint stands only after the body of a claim",
                 "write `theorem name(variables) where condition: body`, and the hint below it");
  }

  [[noreturn]] void refuse_opening(bool in_game) {
    refuse_hint();
    if (in_game) {
      tokens_.unexpected(
          "a rule",
          "a rule starts with `move`, `ends when`, `misere`, `decreases`, `players`, `PLAYER wins when`, "
          "`draw when` or `endless play draws`");
    }
    if (tokens_.at_rule()) {
      tokens_.fail(tokens_.peek().span, quote(tokens_.peek().written) + " stands outside a game",
                   "put it between the braces of `game name(n) { ... }`");
    }
    if (tokens_.at("}")) tokens_.fail(tokens_.peek().span, "this `}` closes nothing", "remove it");
    tokens_.unexpected("a declaration",
                       "start it with `game`, `lemma`, `theorem`, `conjecture`, `fallacy`, `def`, `const`, `given` or "
                       "`automaton`; a comment starts with `#`");
  }

  /// A name at the start of a line is left to be reported as a misspelt keyword.
  void expect_end_of_body(bool in_game) {
    if (tokens_.at_end() || tokens_.at_declaration() || tokens_.at_rule() || tokens_.at("}")) return;
    if (in_game && at_unreserved_rule(tokens_)) return;
    if (tokens_.peek().starts_line && !meant_keyword(tokens_.peek(), in_game).empty()) return;
    if (tokens_.peek().starts_line && tokens_.peek().kind == Token::Kind::Name) refuse_opening(in_game);
    refuse_hint();
    const Span span = tokens_.peek().span;
    if (tokens_.at("where") || tokens_.at("when") || tokens_.at("if")) {
      tokens_.fail(span, "a condition cannot follow the body", "write `where condition` before the `:`");
    }
    if (tokens_.at(")")) tokens_.fail(span, "this `)` closes nothing", "remove it, or add a `(` before it");
    if (tokens_.at("]")) tokens_.fail(span, "this `]` closes nothing", "remove it, or add a `[` before it");
    const std::string_view comma = in_game ? "put the coordinates of a target in brackets, and no comma between rules"
                                           : "join conditions with `and`";
    tokens_.unexpected(in_game ? "an operator or the next rule" : "an operator or the next declaration",
                       tokens_.at(",") ? comma : "for a product write `*`; a comment starts with `#`");
  }

  void read(std::string_view word, DeclarationSyntax& declaration) {
    if (word == "game") return game(declaration);
    if (word == "given") return given(declaration);
    if (word == "automaton") {
      declaration.kind = Kind::Automaton;
      head(declaration.head, word);
      return parse_automaton(tokens_, declaration);
    }
    if (word == "const") {
      declaration.kind = Kind::Const;
      declaration.head.name = tokens_.name("a name for the const");
      tokens_.expect("=", "write `const name = value`; for a function, write `def name(n): value`");
    } else if (word == "def") {
      declaration.kind = Kind::Def;
      head(declaration.head, word);
      if (tokens_.accept("decreases")) declaration.decreases = measure();
      expect_colon(word);
    } else {
      declaration.kind = Kind::Claim;
      for (const ClaimKind kind : {ClaimKind::Lemma, ClaimKind::Theorem, ClaimKind::Conjecture, ClaimKind::Fallacy}) {
        if (to_string(kind) == word) declaration.claim_kind = kind;
      }
      head(declaration.head, word);
      expect_colon(word);
    }
    declaration.body = parse_expression(tokens_);
    const bool is_value = declaration.kind != Kind::Claim && declaration.head.variables.empty();
    if (is_value) tokens_.note_value(declaration.head.name.text, true);
    if (declaration.kind == Kind::Claim) declaration.hints = parse_hints(tokens_);
    expect_end_of_body(false);
  }

  void given(DeclarationSyntax& declaration) {
    declaration.kind = Kind::Given;
    HeadSyntax& declared = declaration.head;
    if (tokens_.at("(")) tokens_.fail(tokens_.peek().span, "`given` takes no brackets", std::string(given_usage));
    // After an error in the list, uses of its first name at least cause no more.
    if (tokens_.peek().kind == Token::Kind::Name) declared.variables = {{{tokens_.peek().text, tokens_.peek().span}}};
    declared.variables = tokens_.variables();
    note_lasting(declared.variables);
    const std::string_view last = declared.variables.back().name.text;
    if (tokens_.at("=") || tokens_.at("==")) {
      tokens_.fail(tokens_.peek().span, "a `given` leaves its value open",
                   fmt::format("write `const {0} = ...`, or keep `given {0}` and run with `--set {0}=...`", last));
    }
    if (tokens_.accept("where")) {
      declared.where = parse_expression(tokens_);
      if (!tokens_.at(":")) return expect_end_of_body(false);
      tokens_.fail(tokens_.peek().span, "a `given` has no body", std::string(given_usage));
    }
    const bool has_ended = tokens_.at_end() || tokens_.at_declaration() || tokens_.peek().starts_line;
    if (!has_ended) tokens_.unexpected("`where` or the next declaration", given_usage);
  }

  void note_lasting(const std::vector<VariableSyntax>& variables) {
    for (const VariableSyntax& variable : variables) tokens_.note_value(variable.name.text, true);
  }

  void expect_colon(std::string_view word) {
    if (tokens_.accept(":")) return;
    refuse_hint();
    tokens_.unexpected("`:`", tokens_.at(",") ? "join conditions with `and`"
                                              : fmt::format("write `{} name(variables) where condition: {}`", word,
                                                            word == "move" ? "target" : "body"));
  }

  void head(HeadSyntax& result, std::string_view word) {
    signature(result, word);
    if (tokens_.accept("where")) result.where = parse_expression(tokens_);
  }

  /// A head without its `where`.
  void signature(HeadSyntax& result, std::string_view word) {
    result.name = tokens_.name("a name for the " + std::string(word));
    if (tokens_.at("-")) tokens_.fail(tokens_.peek().span, "a name cannot contain `-`", "write `_`");
    if (tokens_.accept("(")) {
      const Span opened = tokens_.previous().span;
      if (tokens_.at(")")) tokens_.fail(opened, "these brackets hold no variables", "leave them out");
      result.variables = tokens_.variables();
      tokens_.close(")", opened);
    }
  }

  std::vector<Syntax> measure() {
    std::vector<Syntax> terms;
    do {
      terms.push_back(parse_expression(tokens_));
    } while (tokens_.accept(","));
    return terms;
  }

  void game(DeclarationSyntax& declaration) {
    declaration.kind = Kind::Game;
    if (tokens_.peek_second().is("=")) {
      declaration.head.name = tokens_.name("a name for the game");
      tokens_.take();
      declaration.extends = tokens_.name("the name of a game");
      tokens_.expect("with", "write `game new = old with { rules }`");
    } else {
      head(declaration.head, "game");
      note_lasting(declaration.head.variables);  // `with` brings them back.
    }
    tokens_.expect("{", "write `game name(coordinates) where condition { rules }`");
    rules(declaration, tokens_.previous().span);
  }

  void rules(DeclarationSyntax& declaration, Span opened) {
    bool may_have_skipped_brace = false;
    while (!tokens_.accept("}")) {
      if (tokens_.peek().is_name("given") && tokens_.peek().span.column > 1 && !tokens_.at_rule()) {
        tokens_.reporter().error(tokens_.peek().span, "a `given` is not a rule", "move it above the game");
        declaration.is_broken = true;
        tokens_.take();
        skip_rule();
        may_have_skipped_brace = true;
        continue;
      }
      if (tokens_.at_end() || tokens_.at_declaration() || (may_have_skipped_brace && at_opening(false))) {
        if (may_have_skipped_brace) return;
        tokens_.reporter().error(opened, "this bracket is never closed", "add `}` after the game's last rule");
        return;
      }
      if (add_rule(declaration)) continue;
      may_have_skipped_brace = true;
      skip_rule();
    }
  }

  /// False after an error.
  bool add_rule(DeclarationSyntax& declaration) {
    RuleSyntax& rule = declaration.rules.emplace_back(RuleSyntax{.span = tokens_.peek().span});
    try {
      read_rule(rule);
      return true;
    } catch (const Refusal&) {
      declaration.lacks_rule = true;
      // Without its players, all that speaks of the game would cause more errors. Their names are kept for that reason.
      if (rule.kind == RuleSyntax::Kind::Players) {
        declaration.is_broken = true;
      } else {
        declaration.rules.pop_back();
      }
      return false;
    }
  }

  void skip_rule() {
    const auto at_last_brace = [&] { return tokens_.at("}") && tokens_.peek().starts_line; };
    while (!tokens_.at_end() && !at_opening(true) && !at_opening(false) && !at_last_brace()) tokens_.take();
  }

  void read_move(RuleSyntax& result) {
    signature(result.head, "move");
    if (tokens_.peek().is_name("by")) {
      tokens_.take();
      result.players = {tokens_.name("a player")};
      if (tokens_.at(",") || tokens_.at("and") || tokens_.at("or")) {
        tokens_.fail(tokens_.peek().span, "`by` names one player", "leave out `by` for a move that belongs to both");
      }
    }
    if (tokens_.accept("where")) result.head.where = parse_expression(tokens_);
    const bool lacks_name = tokens_.previous().is_name("by") && tokens_.peek().kind == Token::Kind::Name;
    if (tokens_.peek().is_name("by") || lacks_name || (!result.players.empty() && tokens_.at("("))) {
      tokens_.fail(tokens_.peek().span, "`by` follows a move's name and variables, before its `where`",
                   std::string(by_usage));
    }
    if (tokens_.peek().is_name("scores")) {
      tokens_.fail(tokens_.peek().span, "`scores` follows a move's target", "write `move take(k): n - k scores k`");
    }
    expect_colon("move");
    result.parts.push_back(parse_target(tokens_));
    if (!tokens_.peek().is_name("scores") || tokens_.at_rule()) return;
    tokens_.take();
    result.parts.push_back(parse_expression(tokens_));
  }

  void read_rule(RuleSyntax& result) {
    if (at_unreserved_rule(tokens_)) {
      parse_unreserved_rule(tokens_, result);
      if (!result.parts.empty()) expect_end_of_body(true);
      return;
    }
    result.head.documentation = tokens_.peek().documentation;
    const std::string word = opening_word(true);
    if (word == "misere") {
      result.kind = RuleSyntax::Kind::Misere;
      return;
    }
    if (word == "move") {
      read_move(result);
    } else if (word == "ends") {
      result.kind = RuleSyntax::Kind::Ending;
      tokens_.expect("when", "write `ends when condition`");
      result.parts.push_back(parse_expression(tokens_));
    } else {
      result.kind = RuleSyntax::Kind::Decreases;
      result.parts = measure();
    }
    expect_end_of_body(true);
  }

  TokenStream& tokens_;
};

}  // namespace

std::optional<DeclarationSyntax> parse_declaration(TokenStream& tokens) { return DeclarationParser(tokens).next(); }

}  // namespace gameproof::language
