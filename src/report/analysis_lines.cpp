#include "report/analysis_lines.hpp"

#include <array>
#include <charconv>

#include "core/list.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/analysis.hpp"
#include "report/position_text.hpp"

namespace gameproof::report {
namespace {

std::string json_fragment(const Json& value) {
  std::string text = value.line();
  text.pop_back();
  return text;
}

/// A number, or a list as a user writes it.
void append_value(const Integer& value, std::string& text) {
  if (!value.is_small()) {
    text += value.to_string();
    return;
  }
  std::array<char, 20> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value.small()).ptr;
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void append_json_value(const Integer& value, std::string& text) {
  if (!value.is_list()) {
    text += '"';
    append_value(value, text);
    text += '"';
    return;
  }
  text += '[';
  for (const Integer& member : List::unboxed(value)) {
    if (text.back() != '[') text += ',';
    append_json_value(member, text);
  }
  text += ']';
}

/// Visits the coordinates that a user sees of each heap, after the move if there is one.
template <typename Visit>
void for_each_shown_heap(const Game& game, const checker::Board& board, const checker::Play* play, const Visit& visit) {
  const auto show = [&](const Values& heap) { visit(std::span(heap).subspan(first_coordinate(game))); };
  for (std::size_t heap = 0; heap < board.size(); ++heap) {
    if (play != nullptr && heap == play->heap) {
      for (const Values& part : play->option.parts) show(part);
    } else {
      show(board[heap]);
    }
  }
}

/// As board_text(), but never abridged.
void append_board(const Game& game, const checker::Board& board, const checker::Play* play, std::string& text) {
  const std::size_t start = text.size();
  for_each_shown_heap(game, board, play, [&](std::span<const Integer> heap) {
    if (text.size() > start) text += " & ";
    if (heap.size() != 1) text += '(';
    for (std::size_t i = 0; i < heap.size(); ++i) {
      if (i > 0) text += ", ";
      append_value(heap[i], text);
    }
    if (heap.size() != 1) text += ')';
  });
  if (text.size() == start) text += "[]";
}

void append_json_board(const Game& game, const checker::Board& board, const checker::Play* play, std::string& text) {
  text += '[';
  for_each_shown_heap(game, board, play, [&](std::span<const Integer> heap) {
    for (const Integer& value : heap) {
      if (text.back() != '[') text += ',';
      append_json_value(value, text);
    }
  });
  text += ']';
}

/// Null for a word that is empty. Requires one that needs no escape.
void append_json_word(std::string_view word, std::string& text) {
  if (word.empty()) {
    text += "null";
  } else {
    text.append("\"").append(word).append("\"");
  }
}

const char* json_truth(bool value) { return value ? "true" : "false"; }

}  // namespace

/// One line of text or CSV.
class AnswerWriter::Fields {
 public:
  Fields(RowFormat format, std::size_t line, std::string& text) : is_csv_(format == RowFormat::Csv), text_(text) {
    if (is_csv_) add_number(line);
  }

  bool is_csv() const { return is_csv_; }
  std::size_t count() const { return count_; }

  /// `write` appends the field, which has no quote and no control character.
  template <typename Write>
  void add_written(const Write& write) {
    if (count_++ > 0) text_ += is_csv_ ? ',' : '\t';
    const std::size_t start = text_.size();
    write(text_);
    if (!is_csv_ && text_.size() == start) text_ += '-';
    if (is_csv_ && text_.find(',', start) != std::string::npos) text_.insert(start, 1, '"').append("\"");
  }
  void add(std::string_view word) {
    add_written([&](std::string& text) { text += word; });
  }
  void add_number(const Integer& value) {
    add_written([&](std::string& text) { append_value(value, text); });
  }

  void finish(std::string_view error) {
    if (is_csv_) text_.append(",").append(error.empty() ? "" : csv_field(error));
    text_ += '\n';
  }

 private:
  bool is_csv_;
  std::string& text_;
  std::size_t count_ = 0;
};

AnswerWriter::AnswerWriter(const Module& module, GameId game, RowFormat format, std::string input,
                           const language::Settings& settings)
    : game_(module.games[game]),
      format_(format),
      input_(std::move(input)),
      settings_(json_fragment(to_json(settings))) {
  for (const Move& move : game_.moves) moves_.push_back(json_fragment(move.name));
  for (const std::string& player : game_.players) players_.push_back(json_fragment(player));
  for (const Claim& claim : module.claims) claims_.push_back(json_fragment(claim.name));
  for (std::size_t i = 0; i < game_.endings.size(); ++i)
    endings_.push_back(json_fragment(ending_text(module, game, i)));
}

std::string AnswerWriter::heading() const {
  return format_ == RowFormat::Csv ? "line,position," + joined(analysis_columns(game_), ",") + ",error\n" : "";
}

/// As a line of the input could have it.
void AnswerWriter::add_position(const checker::Board& board, Fields& fields) const {
  fields.add_written([&](std::string& text) {
    if (!game_.players.empty()) text.append(game_.players[checker::mover_of(game_, board)]).append(" ");
    append_board(game_, board, nullptr, text);
  });
}

void AnswerWriter::add_move(const checker::Board& board, const std::optional<checker::Answer>& answer,
                            Fields& fields) const {
  if (!answer || answer->moves.empty()) {
    const std::string_view mark = !fields.is_csv() && (!answer || answer->lacks_move()) ? "?" : "";
    fields.add(mark);
    fields.add(mark);
    return;
  }
  const checker::Play& play = answer->moves[0];
  fields.add(game_.moves[play.option.move].name);
  fields.add_written([&](std::string& text) { append_board(game_, board, &play, text); });
}

void AnswerWriter::add_answer(std::size_t line, const checker::Analysis& analysis, std::string& text) const {
  if (format_ == RowFormat::Json) return add_json(line, analysis, text);
  const std::optional<checker::Answer>& outcome = analysis.outcome;
  Fields fields(format_, line, text);
  add_position(analysis.board, fields);
  fields.add(outcome ? word_of(outcome->outcome()) : "unknown");
  add_move(analysis.board, outcome, fields);
  if (fields.is_csv()) {
    fields.add(method_word(outcome));
    const auto winner = outcome ? checker::winner_of(game_, analysis.board, outcome->outcome()) : std::nullopt;
    if (!game_.players.empty()) fields.add(winner.value_or(""));
  }
  if (has_scores(game_)) {
    const bool is_unknown = analysis.has_score && !analysis.score;
    if (analysis.score) {
      fields.add_number(analysis.score->value);
    } else {
      fields.add(is_unknown && !fields.is_csv() ? "?" : "");
    }
    add_move(analysis.board, analysis.has_score ? analysis.score : checker::Answer(), fields);
  }
  fields.finish(analysis.unreached.value_or(""));
}

void AnswerWriter::add_failure(std::size_t line, const std::optional<checker::Board>& board, std::string_view word,
                               std::string_view message, std::string& text) const {
  if (format_ == RowFormat::Json) {
    const Json error = Json::object({{"file", input_}, {"line", line}, {"column", Json()}, {"message", message}});
    const Json position = board ? Json(flattened(checker::without_mover(game_, *board))) : Json();
    text += Json::object({{"schema", json_schema},
                          {"line", line},
                          {"position", position},
                          {"outcome", Json()},
                          {"errors", std::vector{error}}})
                .line();
    return;
  }
  Fields fields(format_, line, text);
  if (board) {
    add_position(*board, fields);
  } else {
    fields.add("");
  }
  fields.add(word);
  const std::size_t columns = fields.is_csv() ? 2 + analysis_columns(game_).size() : has_scores(game_) ? 7 : 4;
  while (fields.count() < columns) fields.add("");
  fields.finish(message);
}

void AnswerWriter::add_json_moves(const checker::Board& board, const checker::Answer* answer, bool shows_gain,
                                  std::string& text) const {
  if (answer == nullptr || answer->moves.empty()) {
    text += "[]";
    return;
  }
  const checker::Play& play = answer->moves[0];
  text.append(R"([{"move":)").append(moves_[play.option.move]).append(R"(,"to":)");
  append_json_board(game_, board, &play, text);
  if (board.size() > 1) append_value(play.heap, text.append(R"(,"heap":)"));
  if (shows_gain) append_json_value(play.option.score, text.append(R"(,"scores":)"));
  text += "}]";
}

std::string_view AnswerWriter::theorem_of(const std::optional<checker::Answer>& answer) const {
  if (!answer || !answer->basis || answer->is_discovered) return "null";
  return claims_[*answer->basis];
}

/// The members of analysis_json(), after the line's number.
void AnswerWriter::add_json(std::size_t line, const checker::Analysis& analysis, std::string& text) const {
  const auto member = [&](std::string_view name) -> std::string& {
    return text.append(",\"").append(name).append("\":");
  };
  const auto add_number = [&](std::string_view name, const Integer* number) {
    if (number == nullptr) member(name) += "null";
    if (number != nullptr) append_json_value(*number, member(name));
  };
  const checker::Board& board = analysis.board;
  const checker::Answer* outcome = analysis.outcome ? &*analysis.outcome : nullptr;
  const bool is_drawn = outcome != nullptr && outcome->outcome() == Outcome::Draw;
  const bool has_winner = !players_.empty() && outcome != nullptr && !is_drawn;
  const std::size_t mover = checker::mover_of(game_, board);
  constexpr std::string_view null = "null";

  append_value(json_schema, text.append(R"({"schema":)"));
  append_value(line, member("line"));
  append_json_board(game_, board, nullptr, member("position"));
  append_json_word(outcome != nullptr ? word_of(outcome->outcome()) : "", member("outcome"));
  append_json_word(method_word(analysis.outcome), member("method"));
  add_json_moves(board, is_drawn ? nullptr : outcome, false, member("winning_moves"));
  member("all_moves_listed") += json_truth(outcome != nullptr && !outcome->has_more_moves);
  member("theorem") += theorem_of(analysis.outcome);
  member("settings") += settings_;
  member("mover") += players_.empty() ? null : players_[mover];
  member("winner") += has_winner ? players_[outcome->outcome() == Outcome::Win ? mover : 1 - mover] : null;
  add_json_moves(board, is_drawn ? outcome : nullptr, false, member("drawing_moves"));
  member("is_over") += json_truth(analysis.end.has_value());
  member("ending") += analysis.end && analysis.end->ending ? endings_[*analysis.end->ending] : null;
  add_number("remoteness", analysis.remoteness ? &*analysis.remoteness : nullptr);
  if (has_scores(game_)) {
    const checker::Answer* score = analysis.score ? &*analysis.score : nullptr;
    add_number("score", score != nullptr ? &score->value : nullptr);
    add_json_moves(board, score, true, member("best_moves"));
    member("all_best_moves_listed") += json_truth(score != nullptr && !score->has_more_moves);
    append_json_word(method_word(analysis.score), member("score_method"));
    member("score_theorem") += theorem_of(analysis.score);
    member("unreached") += analysis.unreached ? json_fragment(*analysis.unreached) : "null";
  }
  text += "}\n";
}

}  // namespace gameproof::report
