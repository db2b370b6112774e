// Builds the module as it is written, one declaration at a time.
#include "language/game/game_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/hint_terms.hpp"
#include "core/limits.hpp"
#include "language/game/hint_reader.hpp"
#include "language/game/parser.hpp"
#include "language/game/player_reader.hpp"
#include "language/game/resolver.hpp"
#include "language/players.hpp"

namespace gameproof::language {
namespace {

using Kind = DeclarationSyntax::Kind;

/// Each `with` copies its parent's rules, so a short file could otherwise fill the memory.
constexpr std::size_t most_inherited_rules = 1'000'000;

const RuleSyntax* find_rule(const std::vector<RuleSyntax>& rules, RuleSyntax::Kind kind) {
  const auto found = std::ranges::find(rules, kind, &RuleSyntax::kind);
  return found != rules.end() ? &*found : nullptr;
}

class ModuleBuilder {
 public:
  ModuleBuilder(const Settings& settings, Module& module, Reporter& reporter)
      : settings_(settings), scope_{module, reporter}, resolver_(scope_) {}

  void add(const DeclarationSyntax& syntax) {
    scope_.variables.clear();
    scope_.inherited_variables = 0;
    scope_.definition.reset();
    scope_.asks_games = false;
    scope_.is_in_rules = syntax.kind == Kind::Game;
    scope_.is_in_given = syntax.kind == Kind::Given;
    is_whole_ = true;
    if (syntax.kind == Kind::Given) return add_givens(syntax);
    if (syntax.kind == Kind::Game) return add_game(syntax);
    if (syntax.kind == Kind::Claim) return add_claim(syntax);
    add_definition(syntax);
  }

  void finish() const { hint_reader_.report_unknown_claims(); }

 private:
  /// Notes an expression that could not be read, and holds the others to the limit on nesting.
  ExprPtr checked(ExprPtr expr) {
    if (expr && height(*expr) > limits::nesting_depth) {
      scope_.reporter.too_deep(expr->span);
      expr = nullptr;
    }
    if (!expr) is_whole_ = false;
    return expr;
  }

  Exprs measure(const std::vector<Syntax>& terms) {
    Exprs result;
    for (const Syntax& term : terms) result.push_back(checked(resolver_.typed(term, Type::Integer)));
    return result;
  }

  /// Leaves the head's variables in scope; false if they cannot be.
  bool read_head(const HeadSyntax& syntax, Head& head) {
    head.name = syntax.name.text;
    head.span = syntax.name.span;
    head.documentation = syntax.documentation;
    const std::optional<std::vector<Variable>> variables = scope_.bind(syntax.variables);
    if (!variables) return false;
    head.variables.insert(head.variables.end(), variables->begin(), variables->end());
    if (syntax.where) head.where = checked(resolver_.typed(*syntax.where, Type::Truth));
    return true;
  }

  void add_claim(const DeclarationSyntax& syntax) {
    scope_.declare(scope_.claims, syntax.head.name, std::nullopt, "claim");
    Claim claim;
    if (syntax.is_broken || !read_head(syntax.head, claim)) return;
    claim.kind = syntax.claim_kind;
    claim.body = checked(resolver_.typed(syntax.body, Type::Truth));
    if (!is_whole_) return;
    claim.hints = hint_reader_.read(syntax.hints, claim);
    replace_terms(claim.hints, [&](const ExprPtr& term) { return checked(term); });
    // After an error in a hint, later claims can still be checked against this one.
    if (!is_whole_) claim.hints = {};
    Symbol& symbol = scope_.claims[syntax.head.name.text];
    const ClaimId id = scope_.module.add(std::move(claim));
    if (!symbol.index) symbol.index = id;
  }

  void add_definition(const DeclarationSyntax& syntax) {
    const HeadSyntax& head = syntax.head;
    if (syntax.is_broken && head.variables.empty()) {
      // Its variables may be what is broken, so there is no telling which kind of name it has.
      if (syntax.kind != Kind::Const) scope_.functions.emplace(head.name.text, Symbol{head.name.span});
      scope_.values.emplace(head.name.text, Symbol{head.name.span});
      return;
    }
    std::optional<DefinitionId> id;
    if (Definition definition; !syntax.is_broken && read_definition(syntax, definition)) {
      scope_.definition_asks_games.push_back(scope_.asks_games);
      id = scope_.module.add(std::move(definition));
    }
    const bool is_value = head.variables.empty();
    scope_.declare(is_value ? scope_.values : scope_.functions, head.name, id, is_value ? "const or def" : "function");
  }

  bool read_definition(const DeclarationSyntax& syntax, Definition& definition) {
    OpenDefinition& open =
        scope_.definition.emplace(OpenDefinition{syntax.head.name.text, syntax.head.variables.size()});
    if (!read_head(syntax.head, definition)) return false;
    if (syntax.kind == Kind::Automaton) {
      if (has_list(definition.variables)) {
        scope_.reporter.error(definition.span, "an automaton reads integers, not lists",
                              "write it for one member, and use it as in `forall x in h: f(x)`");
        return false;
      }
      definition.automaton = syntax.automaton;
      definition.type = syntax.output_type;
      return is_whole_;
    }
    definition.is_const = syntax.kind == Kind::Const;
    definition.decreases = measure(syntax.decreases);
    open.is_in_body = !definition.is_const;
    open.type = resolver_.apparent_type(syntax.body).value_or(Type::Integer);
    definition.body = checked(resolver_.value(syntax.body));
    if (!is_whole_) return false;
    definition.type = definition.body->type;
    definition.is_recursive = open.calls_itself;
    if (definition.is_const) apply_setting(definition);
    return true;
  }

  /// The `where` may speak of all the names, so they are declared before it is read.
  void add_givens(const DeclarationSyntax& syntax) {
    const std::vector<VariableSyntax>& names = syntax.head.variables;
    for (const VariableSyntax& variable : names) {
      std::optional<DefinitionId> id;
      if (!syntax.is_broken) id = add_given(variable, &variable != names.data(), syntax.head.documentation);
      scope_.declare(scope_.values, variable.name, id, "const, def or given");
    }
    if (syntax.is_broken || !syntax.head.where) return;
    if (ExprPtr where = checked(resolver_.typed(*syntax.head.where, Type::Truth))) {
      scope_.module.definitions.back().where = std::move(where);
    }
  }

  DefinitionId add_given(const VariableSyntax& variable, bool continues, const std::string& documentation) {
    Definition definition;
    definition.name = variable.name.text;
    definition.span = variable.name.span;
    if (!continues) definition.documentation = documentation;
    const Variable range = {definition.name, variable.is_signed, variable.is_list};
    definition.given = Given{range, continues};
    definition.type = range.type();
    apply_setting(definition);
    scope_.definition_asks_games.push_back(false);
    return scope_.module.add(std::move(definition));
  }

  void apply_setting(Definition& constant) {
    const auto setting = settings_.find(constant.name);
    if (setting == settings_.end()) return;
    const Integer& value = setting->second;
    const std::string name = quote(constant.name);
    const Type type = value.is_list() ? Type::List : Type::Integer;
    if (constant.type != type) {
      const std::string usage =
          fmt::format("write `--set {}={}`", constant.name, type == Type::List ? "3" : "'[1, 3]'");
      scope_.reporter.error(
          constant.span, fmt::format("{} is {}, but --set gives it {}", name, describe(constant.type), describe(type)),
          constant.type == Type::Truth ? "make the const an integer, and compare it with 0 or 1" : usage);
      return;
    }
    if (constant.given && !constant.given->range.is_signed && value.sign() < 0) {
      scope_.reporter.error(constant.span,
                            fmt::format("{} {} 0, 1, 2, ..., but --set gives it {}", name,
                                        value.is_list() ? "is a list of" : "ranges over", quote(value.to_string())),
                            fmt::format("give it another value, or declare it as `{}: int{}`", constant.name,
                                        value.is_list() ? " list" : ""));
      return;
    }
    constant.body = make_literal(value, constant.body ? constant.body->span : constant.span);
    constant.is_const = true;
  }

  void add_game(const DeclarationSyntax& syntax) {
    std::optional<GameId> id;
    Game game;
    const bool is_new = syntax.extends.text.empty();
    if (!syntax.is_broken && (is_new ? start_game(syntax, game) : inherit(syntax, game))) {
      const std::size_t errors = scope_.reporter.errors();
      read_rules(syntax.rules, game);
      if (scope_.reporter.errors() > errors || syntax.lacks_rule)
        scope_.incomplete_games.insert(scope_.module.games.size());
      // Even after an error in a rule, the claims below can be checked against the coordinates.
      if (!game.where) game.where = make_truth(true);
      id = scope_.module.add(std::move(game));
    }
    // Players that could not be declared cause no more errors where they are used.
    for (const RuleSyntax& rule : syntax.rules) {
      if (rule.kind != RuleSyntax::Kind::Players) continue;
      for (const NameSyntax name : rule.players) scope_.values.emplace(name.text, Symbol{name.span});
    }
    scope_.declare(scope_.games, syntax.head.name, id, "game");
    scope_.nearest_game = Symbol{syntax.head.name.span, id};
  }

  bool start_game(const DeclarationSyntax& syntax, Game& game) {
    if (!syntax.head.variables.empty()) {
      if (!read_players(syntax.rules, game)) return false;
      scope_.variables = game.variables;
      return read_head(syntax.head, game);
    }
    scope_.reporter.error(syntax.head.name.span, "a game needs at least one coordinate",
                          "write " + quote(fmt::format("game {}(n)", syntax.head.name.text)));
    return false;
  }

  bool inherit(const DeclarationSyntax& syntax, Game& game) {
    const Symbol* parent = scope_.find_game(syntax.extends);
    if (parent == nullptr) return false;
    const Game& source = scope_.module.games[*parent->index];
    inherited_rules_ += source.moves.size() + source.endings.size() + source.decreases.size();
    const bool adds_players = source.players.empty() && find_rule(syntax.rules, RuleSyntax::Kind::Players) != nullptr;
    // The rules are shared, unless they gain the coordinate `mover`.
    if (adds_players) inherited_rules_ += count_terms(*parent->index);
    if (inherited_rules_ > most_inherited_rules) {
      scope_.reporter.error(syntax.extends.span,
                            fmt::format("`with` would copy more than the limit of {} rules", most_inherited_rules),
                            "split the games over several files");
      return false;
    }
    if (scope_.incomplete_games.contains(*parent->index)) scope_.incomplete_games.insert(scope_.module.games.size());
    game = source;
    game.extends = parent->index;
    read_head(syntax.head, game);
    if (!read_players(syntax.rules, game)) return false;
    scope_.variables = game.variables;
    scope_.inherited_variables = game.variables.size();
    return true;
  }

  std::size_t count_terms(GameId game) const {
    std::size_t terms = 0;
    for (const ExprPtr& root : expressions(scope_.module, {Declaration::Kind::Game, game})) {
      for_each_node(*root, [&](const Expr& /*node*/) { ++terms; });
    }
    return terms;
  }

  /// They come before all else, wherever their rule stands. False after an error.
  bool read_players(const std::vector<RuleSyntax>& rules, Game& game) {
    const RuleSyntax* rule = find_rule(rules, RuleSyntax::Kind::Players);
    if (rule == nullptr) return true;
    const bool has_mover = !game.players.empty();
    if (!declare_players(rule->players, settings_, scope_, game)) return false;
    if (!has_mover) add_mover(game);
    return true;
  }

  /// The moves come last, since the other rules decide whether they may split a heap.
  void read_rules(const std::vector<RuleSyntax>& rules, Game& game) {
    const bool inherits_split = admits_sums_by_inheritance(game) && splits_heaps(game);
    std::set<RuleSyntax::Kind> seen;
    for (const RuleSyntax& rule : rules) read_rule(rule, !seen.insert(rule.kind).second, game);
    if (inherits_split && !admits_sums(game)) refuse_inherited_split(game);

    Symbols moves;
    if (game.extends) {
      for (const Move& move : scope_.module.games[*game.extends].moves) moves.emplace(move.name, Symbol{move.span});
    }
    for (const RuleSyntax& rule : rules) {
      if (rule.kind != RuleSyntax::Kind::Move) continue;
      scope_.declare(moves, rule.head.name, std::nullopt, "move");
      read_move(rule, game);
    }
  }

  bool admits_sums_by_inheritance(const Game& game) const {
    return game.extends && admits_sums(scope_.module.games[*game.extends]);
  }

  void refuse_inherited_split(const Game& game) {
    scope_.reporter.error(
        game.span,
        fmt::format("{} inherits a move that splits a heap, but has {}", quote(game.name), bar_to_sums(game)),
        "leave that rule out, or play the game on a list of heaps, as in `game name(h: list)`");
  }

  void read_rule(const RuleSyntax& rule, bool is_repeated, Game& game) {
    is_whole_ = true;
    const auto refuse_repeat = [&](std::string_view words, const char* mend) {
      if (is_repeated) scope_.reporter.error(rule.span, "a game has only one " + quote(words), mend);
    };
    switch (rule.kind) {
      case RuleSyntax::Kind::Move: return;
      case RuleSyntax::Kind::Ending: return read_ending(rule, game);
      case RuleSyntax::Kind::Misere: game.is_misere = true; return;
      case RuleSyntax::Kind::Players: return refuse_repeat("players", "remove this one");
      case RuleSyntax::Kind::EndlessPlay:
        game.allows_endless_play = true;
        return refuse_repeat("endless play draws", "remove this one");
      case RuleSyntax::Kind::Decreases:
        refuse_repeat("decreases", "list its terms together: `decreases a, b`");
        if (Exprs terms = measure(rule.parts); is_whole_) game.decreases = std::move(terms);
        return;
    }
  }

  void read_ending(const RuleSyntax& rule, Game& game) {
    Ending ending = {checked(resolver_.typed(rule.parts[0], Type::Truth)), rule.outcome};
    if (!rule.players.empty() && rule.players[0].text != mover_name) {
      ending.winner = find_player(rule.players[0], game, scope_.reporter);
    }
    if (is_whole_) game.endings.push_back(std::move(ending));
  }

  void read_move(const RuleSyntax& rule, Game& game) {
    is_whole_ = true;
    Move move;
    if (!rule.players.empty()) move.player = find_player(rule.players[0], game, scope_.reporter);
    if (!read_head(rule.head, move)) return;
    move.target = checked(resolver_.target(rule.parts[0], game));
    if (rule.parts.size() > 1) move.score = checked(resolver_.score(rule.parts[1], rule.parts[0]));
    scope_.variables.resize(game.variables.size());
    if (is_whole_) game.moves.push_back(std::move(move));
  }

  const Settings& settings_;
  Scope scope_;
  Resolver resolver_;
  HintReader hint_reader_{scope_, resolver_};
  std::size_t inherited_rules_ = 0;
  bool is_whole_ = true;  // Every expression of the current declaration or rule could be read.
};

}  // namespace

void read_game_text(std::string_view text, const Settings& settings, Module& module, Reporter& reporter) {
  TokenStream tokens(text, reporter);
  if (tokens.at_end() && reporter.errors() == 0) {
    reporter.error({1, 1, 0}, text.empty() ? "the file is empty" : "the file is empty but for comments and spaces",
                   "declare a game or a claim, as in `game take(n) { move one: n - 1 }`");
  }
  ModuleBuilder builder(settings, module, reporter);
  while (const std::optional<DeclarationSyntax> declaration = parse_declaration(tokens)) builder.add(*declaration);
  builder.finish();
}

}  // namespace gameproof::language
