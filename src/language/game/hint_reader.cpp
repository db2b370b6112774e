#include "language/game/hint_reader.hpp"

#include <fmt/core.h>

#include "core/hint_terms.hpp"
#include "core/vectors.hpp"
#include "language/players.hpp"

namespace gameproof::language {
namespace {

/// "take(k)", or "halve".
std::string usage_of(const Head& head) {
  return head.variables.empty() ? head.name : fmt::format("{}({})", head.name, joined(names_of(head.variables)));
}

}  // namespace

Hints HintReader::read(const std::vector<HintSyntax>& hints, const Claim& claim) {
  Hints result;
  for (const HintSyntax& hint : hints) {
    switch (hint.kind) {
      case HintSyntax::Kind::Using:
        for (const HintItemSyntax& item : hint.items) add_lemma(item, claim, result);
        break;
      case HintSyntax::Kind::Strategy: add_strategy(hint, claim, result); break;
      case HintSyntax::Kind::Witness:
        for (const Syntax& term : hint.terms) add_witness(term, result);
        break;
    }
  }
  return result;
}

void HintReader::report_unknown_claims() const {
  for (const NameSyntax name : unknown_claims_) {
    const std::string quoted = quote(name.text);
    if (const auto later = scope_.claims.find(name.text); later != scope_.claims.end()) {
      scope_.reporter.error(name.span, fmt::format("{} comes later, at line {}", quoted, later->second.span.line),
                            "move it above this claim, since a proof may use only earlier ones");
    } else if (scope_.functions.contains(name.text) || scope_.values.contains(name.text) ||
               scope_.games.contains(name.text)) {
      scope_.reporter.error(name.span, quoted + " is not a claim",
                            "name a lemma or a theorem; defs and rules are used without being named");
    } else {
      scope_.reporter.error(name.span, "unknown claim " + quoted,
                            suggest(name.text, names_of(scope_.claims), "state it as a lemma above this claim"));
    }
  }
}

std::optional<Exprs> HintReader::arguments(const HintItemSyntax& item, const Head& head) {
  if (item.arguments.size() != head.variables.size()) {
    scope_.reporter.error(item.span,
                          fmt::format("{} takes {}, but has {} here", quote(head.name),
                                      counted(head.variables.size(), "argument"), item.arguments.size()),
                          "write " + quote(usage_of(head)));
    return std::nullopt;
  }
  Exprs terms;
  for (const Syntax& term : item.arguments) terms.push_back(resolver_.typed(term, head.variables[terms.size()].type()));
  return terms;
}

void HintReader::add_lemma(const HintItemSyntax& item, const Claim& claim, Hints& hints) {
  const bool is_own = item.name.text == claim.name;
  const auto symbol = scope_.claims.find(item.name.text);
  if (symbol == scope_.claims.end()) return unknown_claims_.push_back(item.name);
  const std::optional<ClaimId> id = is_own ? scope_.module.claims.size() : symbol->second.index;
  if (!id) return;
  if (item.arguments.empty()) return hints.lemmas.push_back({*id, {}, item.span});
  std::optional<Exprs> terms = arguments(item, is_own ? claim : scope_.module.claims[*id]);
  if (terms) hints.lemmas.push_back({*id, std::move(*terms), item.span});
}

void HintReader::add_strategy(const HintSyntax& syntax, const Claim& claim, Hints& hints) {
  const std::vector<GameId> games = games_of(scope_.module, claim);
  if (games.empty()) {
    scope_.reporter.error(syntax.span, "a `strategy` names moves, but this claim asks about no game",
                          "remove it, or write `witness: term` for an `exists`");
    return;
  }
  Strategy strategy = {.span = syntax.span};
  if (!syntax.value.text.empty()) {
    if (!scope_.bind({{syntax.value}})) return;
    strategy.value = scope_.variables.back();
  }
  for (const HintItemSyntax& item : syntax.items) {
    if (std::optional<MoveHint> move = find_move(item, games)) strategy.moves.push_back(std::move(*move));
  }
  scope_.variables.resize(claim.variables.size());
  if (strategy.value) require_grundy_values(syntax, strategy);
  hints.strategies.push_back(std::move(strategy));
}

void HintReader::require_grundy_values(const HintSyntax& syntax, const Strategy& strategy) const {
  for (const MoveHint& move : strategy.moves) {
    const Game& game = scope_.module.games[move.game];
    if (!game.is_misere && admits_sums(game)) continue;
    const std::string reason = game.is_misere ? "is played misère" : fmt::format("has {}", bar_to_sums(game));
    scope_.reporter.error(join(syntax.span, syntax.value.span),
                          fmt::format("`strategy to` aims at Grundy values, but {} {}", quote(game.name), reason),
                          "write `strategy:` and the moves that win");
    return;
  }
}

std::optional<MoveHint> HintReader::find_move(const HintItemSyntax& item, std::vector<GameId> games) {
  const Module& module = scope_.module;
  if (!item.game.text.empty()) {
    const Symbol* named = scope_.find_game(item.game);
    if (named == nullptr || !named->index) return std::nullopt;
    if (!is_among(*named->index, games)) {
      scope_.reporter.error(item.game.span, "this claim does not ask about " + quote(item.game.text),
                            "name a move of " + quote(module.games[games[0]].name));
      return std::nullopt;
    }
    games = {*named->index};
  }
  std::vector<MoveHint> found;
  std::vector<std::string> names;
  for (const GameId game : games) {
    const std::vector<Move>& moves = module.games[game].moves;
    for (std::size_t move = 0; move < moves.size(); ++move) {
      names.push_back(moves[move].name);
      if (moves[move].name == item.name.text) found.push_back({game, move, {}, item.span});
    }
  }
  if (found.empty()) {
    if (std::ranges::any_of(games, [&](GameId game) { return scope_.incomplete_games.contains(game); })) return {};
    const std::string mend = names.empty() ? "the game has no moves, so remove the hint"
                                           : fmt::format("name one of `{}`", joined(first_few(names, 12), "`, `"));
    scope_.reporter.error(item.name.span, "unknown move " + quote(item.name.text),
                          suggest(item.name.text, names, mend));
    return std::nullopt;
  }
  const Game& game = module.games[found[0].game];
  if (found.size() > 1) {
    scope_.reporter.error(item.name.span,
                          fmt::format("both {} and {} have a move {}", quote(game.name),
                                      quote(module.games[found[1].game].name), quote(item.name.text)),
                          "say which is meant, as in " + quote(fmt::format("{}.{}", game.name, item.name.text)));
    return std::nullopt;
  }
  std::optional<Exprs> parameters = arguments(item, game.moves[found[0].move]);
  if (!parameters) return std::nullopt;
  found[0].parameters = std::move(*parameters);
  return found[0];
}

void HintReader::add_witness(const Syntax& term, Hints& hints) {
  if (term.is(Op::Tuple)) {
    for (const Syntax& part : term.args) add_witness(part, hints);
    return;
  }
  const bool is_list = resolver_.apparent_type(term) == Type::List;
  hints.witnesses.push_back(resolver_.typed(term, is_list ? Type::List : Type::Integer));
}

}  // namespace gameproof::language
