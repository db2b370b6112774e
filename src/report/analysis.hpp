// What `solve` prints about a board and a line of play: as text, as JSON, or as a row of a sweep.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checker/player_analysis.hpp"
#include "checker/player_line.hpp"
#include "report/row.hpp"

namespace gameproof::report {

struct Solved {
  const Module& module;
  GameId id;
  checker::Analysis analysis;
  std::optional<checker::Line> line;

  const Game& game() const { return module.games[id]; }
};

std::string analysis_text(const Solved& solved);
/// Empty without a line.
std::string line_text(const Solved& solved);

/// "search", "theorem" or "discovery". Empty without an answer.
std::string_view method_word(const std::optional<checker::Answer>& answer);

Json analysis_json(const Solved& solved, const language::Settings& settings);
/// The columns that analysis_row() fills in.
std::vector<std::string> analysis_columns(const Game& game);
/// Without its JSON.
Row analysis_row(const Solved& solved);

}  // namespace gameproof::report
