// A term becomes the body of one more def in a copy of the written module, which is then lowered as a whole.
#include "language/game/term_reader.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "language/game/parser.hpp"
#include "language/game/resolver.hpp"
#include "language/lowering/lowering.hpp"
#include "language/lowering/pass.hpp"
#include "language/written.hpp"

namespace gameproof::language {
namespace {

/// With all the module's definitions in it.
Scope scope_after(Module& module, Reporter& reporter) {
  Scope scope{.module = module, .reporter = reporter, .is_typed_value = true};
  for (DefinitionId id = 0; id < module.definitions.size(); ++id) {
    const Definition& definition = module.definitions[id];
    (definition.variables.empty() ? scope.values : scope.functions)
        .emplace(definition.name, Symbol{definition.span, id});
  }
  scope.definition_asks_games.resize(module.definitions.size());
  return scope;
}

void add_games(Scope& scope, GameId nearest) {
  for (const Declaration declaration : scope.module.order) {
    if (declaration.kind != Declaration::Kind::Game) continue;
    const Game& declared = scope.module.games[declaration.index];
    scope.games.emplace(declared.name, Symbol{declared.span, declaration.index});
  }
  scope.nearest_game = Symbol{scope.module.games[nearest].span, nearest};
}

/// The def whose body is `term`. Throws Refusal.
Definition lower_term(ExprPtr term, const Scope& scope) {
  if (!term || scope.reporter.errors() > 0) throw Refusal();
  Definition definition;
  definition.variables = scope.variables;
  definition.type = term->type;
  definition.body = std::move(term);
  const DefinitionId id = scope.module.add(std::move(definition));
  Module lowered = lower(scope.module, scope.reporter);
  if (scope.reporter.errors() > 0) throw Refusal();
  return std::move(lowered.definitions[id]);
}

[[noreturn]] void refuse_given(const Definition& given, Span span, Reporter& reporter) {
  reporter.fail(span, "it depends on the given " + quote(given.name),
                fmt::format("fix that with `--set {}=...`", given.name));
}

/// The written module, which also has `game` if that is a command's copy of a declared one, as for --misere.
Module written_with(const Module& context, GameId game) {
  Module module = as_written(context);
  if (game < module.games.size()) return module;
  const std::optional<GameId> origin = declared_origin(context, game);
  if (!origin) throw InternalFault("a term can be read only over a declared game, or a copy of one");
  module.games.resize(game + 1);
  module.games[game] = written_game(context, game, *origin);
  // In its origin's place it gains the same givens.
  const auto place = std::ranges::find(module.order, Declaration{Declaration::Kind::Game, *origin});
  module.order.insert(place + 1, {Declaration::Kind::Game, game});
  return module;
}

/// The body of `term`, which has the givens that it uses, in the scope of the lowered `game`, which has its own.
ExprPtr over_variables_of(const Game& game, const Definition& term, const Module& module, Reporter& reporter) {
  if (term.givens == game.givens) return term.body;
  const Exprs variables = make_variables(game.variables);
  Exprs values;
  for (const DefinitionId given : term.givens) {
    const auto slot = static_cast<std::size_t>(std::ranges::find(game.givens, given) - game.givens.begin());
    const bool is_shared = slot < game.givens.size();
    if (!is_shared && mentions_slot(*term.body, values.size())) {
      refuse_given(module.definitions[given], term.body->span, reporter);
    }
    values.push_back(is_shared ? variables[slot] : make_number(0));
  }
  values.insert(values.end(), variables.begin() + std::ssize(game.givens), variables.end());
  return lowered_from(*substitute(term.body, values, variables.size()), term.body);
}

}  // namespace

ExprPtr read_term_text(std::string_view text, const Module& context, Reporter& reporter) {
  TokenStream tokens(text, reporter);
  Module module = as_written(context);
  Scope scope = scope_after(module, reporter);
  try {
    const Syntax syntax = parse_target(tokens);
    if (!tokens.at_end()) tokens.unexpected("an operator", "give each value as an argument of its own");
    if (syntax.shape == Syntax::Shape::Name && !scope.values.contains(syntax.name.text)) {
      tokens.fail(syntax.span, "it is a name",
                  suggest(syntax.name.text, names_of(scope.values), "write a number such as 10^9+1"));
    }
    const Definition term = lower_term(Resolver(scope).number_or_list(syntax), scope);
    if (!term.givens.empty()) refuse_given(module.definitions[term.givens[0]], syntax.span, reporter);
    return term.body;
  } catch (const Refusal&) {
    return nullptr;
  }
}

ExprPtr read_term_text(std::string_view text, const Module& context, GameId game, Reporter& reporter) {
  TokenStream tokens(text, reporter);
  Module module = written_with(context, game);
  Scope scope = scope_after(module, reporter);
  add_games(scope, game);
  scope.variables = module.games[game].variables;
  scope.inherited_variables = scope.variables.size();
  try {
    const Syntax syntax = parse_expression(tokens);
    if (!tokens.at_end()) tokens.unexpected("an operator", "write one integer term; for a product write `*`");
    ExprPtr written = Resolver(scope).typed(syntax, Type::Integer);
    if (written && height(*written) > limits::nesting_depth) reporter.too_deep(syntax.span);
    return over_variables_of(context.games[game], lower_term(std::move(written), scope), module, reporter);
  } catch (const Refusal&) {
    return nullptr;
  }
}

ExprPtr read_closed_text(std::string_view text, const Module& context, std::optional<GameId> game, Reporter& reporter) {
  TokenStream tokens(text, reporter);
  Module module = game ? written_with(context, *game) : as_written(context);
  Scope scope = scope_after(module, reporter);
  if (game) add_games(scope, *game);
  try {
    const Syntax syntax = parse_expression(tokens);
    if (!tokens.at_end()) tokens.unexpected("an operator", "write one term; for a product write `*`");
    ExprPtr written = Resolver(scope).value(syntax);
    if (written && height(*written) > limits::nesting_depth) reporter.too_deep(syntax.span);
    const Definition term = lower_term(std::move(written), scope);
    if (!term.givens.empty()) refuse_given(module.definitions[term.givens[0]], syntax.span, reporter);
    return term.body;
  } catch (const Refusal&) {
    return nullptr;
  }
}

}  // namespace gameproof::language
