// A game's solution, as the declarations that its file lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/options.hpp"
#include "language/reader.hpp"

namespace gameproof::lsp {

/// Something to discover about a game.
struct Topic {
  std::string_view name;   // In the command's arguments.
  std::string_view words;  // "the Grundy values".
  ValueKind kind = ValueKind::Outcome;
};

std::vector<Topic> topics_of(const Game& game);

struct Solution {
  std::string source;  // To stand just below the game, without a closing line end. Empty if nothing was found.
  bool is_proved = false;
  std::string reason;  // Why there is none, or why it is only a conjecture.
};

/// Takes as long as `gameproof discover`. Requires a document without errors. Throws Interrupted.
Solution find_solution(language::Document document, GameId game, ValueKind kind, const checker::CheckOptions& options);

}  // namespace gameproof::lsp
