// Outcomes with draws, lengths of play and scores, where every play ends: each straight from the values of all options.
// Heaps side by side are played as one game, so that it is tested that their lengths add up.
#include <algorithm>

#include "core/vectors.hpp"
#include "differential/labels.hpp"
#include "differential/naive.hpp"

namespace gameproof::differential {
namespace {

constexpr int lost = value_of(Outcome::Loss);
constexpr int won = value_of(Outcome::Win);
constexpr int drawn = value_of(Outcome::Draw);

}  // namespace

std::string closed_form_suffix(ValueKind kind) {
  return "_" + std::string(kind == ValueKind::Outcome ? "outcome" : operator_of(facts_of(kind).query).name);
}

std::optional<DefinitionId> Naive::closed_form(GameId game, std::string_view suffix) const {
  const std::string name = module_.games[game].name + std::string(suffix);
  for (DefinitionId id = 0; id < module_.definitions.size(); ++id) {
    const Definition& definition = module_.definitions[id];
    if (definition.documentation == label::closed_form && definition.name == name) return id;
  }
  return std::nullopt;
}

std::optional<Integer> Naive::stated_value(GameId game, ValueKind kind, const Values& position) {
  if (position.back().is_list() || position.back() <= largest_tabled) return std::nullopt;
  const std::optional<DefinitionId> form = closed_form(game, closed_form_suffix(kind));
  Environment scope = {position};
  if (!form || !holds(*module_.definitions[*form].where, scope)) return std::nullopt;
  return call(*form, position);
}

Integer Naive::settle(GameId game, ValueKind kind, const Parts& parts) {
  const Game& rules = module_.games[game];
  if (kind == ValueKind::Grundy) return play(game, parts);
  if (kind == ValueKind::Outcome && admits_sums(rules) && !closed_form(game, closed_form_suffix(kind))) {
    return loses(game, parts) ? lost : won;
  }
  spend(1 + parts.size());
  if (rules.allows_endless_play) return analyse_backwards(game, kind, parts[0]);
  return remembered({{Declaration::Kind::Game, game}, flattened(parts), kind}, [&] {
    const std::optional<Integer> stated = parts.size() == 1 ? stated_value(game, kind, parts[0]) : std::nullopt;
    return stated ? *stated : from_options(game, kind, parts);
  });
}

Outcome Naive::final_outcome(GameId game, const Parts& parts) {
  const Outcome when_stuck = module_.games[game].is_misere ? Outcome::Win : Outcome::Loss;
  return parts.size() == 1 ? turn_at(game, parts[0]).ending.value_or(when_stuck) : when_stuck;
}

Integer Naive::from_options(GameId game, ValueKind kind, const Parts& parts) {
  const Options options = moves_among(game, parts);
  const bool is_remoteness = kind == ValueKind::Remoteness;
  const Integer outcome = is_remoteness ? settle(game, ValueKind::Outcome, parts) : Integer(lost);
  if (outcome == drawn) return no_remoteness;
  if (options.empty()) return kind == ValueKind::Outcome ? value_of(final_outcome(game, parts)) : 0;

  std::set<Integer> reached;
  for (const auto& [next, scores] : options) {
    if (outcome == won && settle(game, ValueKind::Outcome, next) != lost) continue;
    const Integer after = settle(game, kind, next);
    for (const Integer& score : scores) reached.insert(kind == ValueKind::Score ? score - after : after);
  }
  if (kind == ValueKind::Outcome) return reached.contains(lost) ? won : reached.contains(drawn) ? drawn : lost;
  if (kind == ValueKind::Score) return *reached.rbegin();
  const bool hurries = kind == ValueKind::Shortest || outcome == won;
  return 1 + (hurries ? *reached.begin() : *reached.rbegin());
}

}  // namespace gameproof::differential
