#include "lists/fixed_length/expander.hpp"

#include <algorithm>

#include "core/hint_terms.hpp"
#include "core/vectors.hpp"
#include "lists/fixed_length/lengths.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {

std::optional<std::vector<Layout>> Expander::layouts(Declaration declaration, std::optional<std::size_t> longest,
                                                     Budget& budget) {
  const Head& head = module_.head(declaration);
  auto all = possible_layouts({head.variables, head.where, head.givens.size()}, longest, evaluator_, budget);
  if (all) std::ranges::stable_sort(*all, {}, longest_list);
  return all;
}

std::optional<ClaimId> Expander::claim(ClaimId source, const Layout& layout, const std::vector<GameId>& preferred,
                                       Budget& budget) {
  const std::tuple key(source, layout, preferred);
  if (const auto known = claims_.find(key); known != claims_.end()) return known->second;
  const Claim& original = module_.claims[source];
  Writer writer(module_, catalogue_, evaluator_, budget, preferred);
  const Scope scope = Scope().with(original.variables, layout);
  Claim written = {expanded_head(original, layout), original.kind};
  written.where = writer.term(original.where, scope);
  if (is_false(*written.where)) return claims_[key] = std::nullopt;
  written.body = writer.term(original.body, scope);
  return claims_[key] = module_.add(std::move(written));
}

Hints Expander::hints(ClaimId source, const Layout& layout, Budget& budget) {
  const Claim& original = module_.claims[source];
  const auto is_about_integers = [&](const LemmaHint& lemma) {
    return !needs_lists(module_, {Declaration::Kind::Claim, lemma.claim});
  };
  const auto is_integer = [](const ExprPtr& term) { return term->type == Type::Integer; };
  Hints carried = {.lemmas = filtered(original.hints.lemmas, is_about_integers),
                   .witnesses = filtered(original.hints.witnesses, is_integer)};
  Writer writer(module_, catalogue_, evaluator_, budget);
  const Scope scope = Scope().with(original.variables, layout);
  replace_terms(carried, [&](const ExprPtr& term) { return writer.term(term, scope); });
  return carried;
}

std::optional<std::vector<Declaration>> Expander::all_cases(Declaration game_or_definition, Budget& budget) {
  const std::size_t source = game_or_definition.index;
  const bool is_game = game_or_definition.kind == Declaration::Kind::Game;
  if (!is_game && module_.definitions[source].type == Type::List) return std::nullopt;
  std::optional<std::vector<Layout>> all = layouts(game_or_definition, std::nullopt, budget);
  if (!all) return std::nullopt;
  std::ranges::reverse(*all);  // The longest first, since a game may go on to the shorter ones.

  Writer writer(module_, catalogue_, evaluator_, budget);
  std::vector<Declaration> cases;
  for (const Layout& layout : *all) {
    const auto covers = [&](Declaration known) { return catalogue_.games.at(known.index).lengths.contains(layout); };
    if (!is_game) {
      cases.push_back({Declaration::Kind::Definition, writer.definition(source, layout)});
    } else if (std::ranges::none_of(cases, covers) && writer.has_positions(source, layout)) {
      cases.push_back({Declaration::Kind::Game, writer.game(source, layout).game});
    }
  }
  return cases;
}

const ExpandedGame* Expander::fixed_game(GameId source, Budget& budget) {
  const std::optional<std::vector<Declaration>> cases = all_cases({Declaration::Kind::Game, source}, budget);
  if (!cases || cases->size() != 1) return nullptr;
  const ExpandedGame* only = expansion(cases->front().index);
  return std::ranges::any_of(only->layout, &Room::is_padded) ? nullptr : only;
}

const ExpandedGame* Expander::expansion(GameId game) const {
  const auto found = catalogue_.games.find(game);
  return found == catalogue_.games.end() ? nullptr : &found->second;
}

std::vector<GameId> Expander::games_under(ClaimId expanded) const {
  std::vector<GameId> games;
  for (const Declaration used : dependencies(module_, expressions(module_, {Declaration::Kind::Claim, expanded}))) {
    if (used.kind == Declaration::Kind::Game && expansion(used.index) != nullptr) games.push_back(used.index);
  }
  return games;
}

}  // namespace gameproof::lists::fixed
