// A game and its rules.
#include "language/players.hpp"
#include "lsp/source/walker.hpp"

namespace gameproof::lsp::source {

void Walker::game(Slot first) {
  GameEntry game = {.symbol = declare(Kind::Game, first)};
  if (accept("=")) {
    inherit(game);
  } else {
    game.coordinates = parameters(Kind::Coordinate, first);
    game.members = game.coordinates;
    where();
  }
  end_head(game.members);
  end_head({game.symbol});
  expect("{");
  while (reach_rule()) rule(game);
  accept("}");
  end_declaration({game.symbol}, false);
  show(game.coordinates, Role::Value, first + 1, slot_);
  show(game.players, Role::Value, first + 1, analysis_.tokens.end());
  show({game.symbol}, Role::Game, slot_ + 1, analysis_.tokens.end());
  games_by_name_[analysis_.name_of(game.symbol)] = analysis_.games.size();
  analysis_.games.push_back(std::move(game));
}

void Walker::inherit(GameEntry& game) {
  const auto parent = games_by_name_.find(peek().text);
  if (refer(Fit::Game, Role::Game) && parent != games_by_name_.end()) {
    game.parent = parent->second;
    game.coordinates = analysis_.games[parent->second].coordinates;
    game.players = analysis_.games[parent->second].players;
  }
  expect("with");
}

bool Walker::at_rule() const {
  if (!at_name()) return at_opening(Fit::Rule);
  return peek().starts_line || at_any({"players", "endless", "draw"}) || at("wins", 1);
}

bool Walker::reach_rule() {
  while (true) {
    offer(Fit::Rule);
    if (at_end() || at_declaration() || at("}")) return false;
    if (at_rule()) return true;
    stray();
  }
}

void Walker::rule(GameEntry& game) {
  const Slot first = slot_;
  const bool names_winner = at_name() && at("wins", 1) && !at(",", 2);
  if (names_winner || (at_name() && !at_any({"players", "endless", "draw"}))) {
    take(at(language::mover_name) ? Role::Keyword : Role::Value);
    if (expect("wins") && expect("when")) term();
    return;
  }
  const std::string_view word = peek().text;
  take();
  if (word == "move") return move(game, first);
  if (word == "players") return players(game, first);
  if (word == "decreases") return terms();
  if (word == "endless" && expect("play")) expect("draws");
  if ((word == "ends" || word == "draw") && expect("when")) term();
}

void Walker::move(GameEntry& game, Slot first) {
  const SymbolId symbol = declare(Kind::Move, first);
  const Symbols bound = parameters(Kind::Variable, first);
  if (accept("by")) refer(Fit::Player, Role::Value);
  where();
  end_head(bound);
  end_head({symbol});
  expect(":");
  term(true);
  if (!at_unreserved_rule(0) && accept("scores")) term();
  reach_rule();
  end_statement(symbol);
  show(bound, Role::Value, first + 1, slot_);
  game.members.push_back(symbol);
}

void Walker::players(GameEntry& game, Slot first) {
  game.players = {declare(Kind::Player, first)};
  if (expect(",")) game.players.push_back(declare(Kind::Player, first));
  end_head(game.players);
  game.members.insert(game.members.end(), game.players.begin(), game.players.end());
}

}  // namespace gameproof::lsp::source
