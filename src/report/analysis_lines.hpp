// What `solve --positions` prints: a line for each board, with tabs, as CSV or as JSON. There may be millions, so each
// is appended to the caller's text, and no JSON value is built for it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checker/player_analysis.hpp"
#include "report/row.hpp"

namespace gameproof::report {

class AnswerWriter {
 public:
  /// `input` names the file that holds the positions.
  AnswerWriter(const Module& module, GameId game, RowFormat format, std::string input,
               const language::Settings& settings);

  std::string heading() const;
  /// Requires answers with at most one move each.
  void add_answer(std::size_t line, const checker::Analysis& analysis, std::string& text) const;
  /// `word` stands in the place of the outcome. There is no board if the line could not be read.
  void add_failure(std::size_t line, const std::optional<checker::Board>& board, std::string_view word,
                   std::string_view message, std::string& text) const;

 private:
  class Fields;

  void add_position(const checker::Board& board, Fields& fields) const;
  void add_move(const checker::Board& board, const std::optional<checker::Answer>& answer, Fields& fields) const;
  void add_json(std::size_t line, const checker::Analysis& analysis, std::string& text) const;
  void add_json_moves(const checker::Board& board, const checker::Answer* answer, bool shows_gain,
                      std::string& text) const;
  std::string_view theorem_of(const std::optional<checker::Answer>& answer) const;

  const Game& game_;
  RowFormat format_;
  std::string input_;
  // As JSON.
  std::string settings_;
  std::vector<std::string> moves_;
  std::vector<std::string> players_;
  std::vector<std::string> claims_;
  std::vector<std::string> endings_;
};

}  // namespace gameproof::report
