// `gameproof solve --positions`.
#include <fmt/core.h>

#include "checker/player_bulk.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/position_entry.hpp"
#include "cli/positions_input.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "report/analysis_lines.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

constexpr std::size_t most_pending_bytes = 1 << 16;

void require_flags_for_positions(const Options& options) {
  const auto refuse_both = [](std::string_view one, std::string_view other) {
    throw UsageError(fmt::format("{} does not go with {}; leave out one of them", one, other));
  };
  if (!options.values.empty()) refuse_both("--positions", "a position on the command line");
  if (options.line) refuse_both("--positions", "--line");
  if (options.json && !options.format.empty()) refuse_both("--format", "--json");
  if (!options.ranges.empty()) {
    throw UsageError(
        fmt::format("--positions is for one game; give --set {} one value, not a range", options.ranges[0].name));
  }
  const auto is_standard_input = [](const std::string& path) { return path == "-" || path == "/dev/stdin"; };
  if (is_standard_input(options.paths[0]) && is_standard_input(options.positions)) {
    throw UsageError("the game and the positions cannot both come from standard input; put one of them in a file");
  }
}

GameId choose_game_for_positions(language::Document& document, const Options& options) {
  const GameId id = choose_fixed_game(document, options);
  const Game& game = document.module.games[id];
  const bool is_one_list = checker::shown_coordinates(game).size() == 1 && has_list(game.variables);
  if (options.heaps && !is_one_heap_game(game) && !is_one_list) {
    throw UsageError(fmt::format("heaps of `{}` cannot stand side by side; leave out --heaps", game.name));
  }
  return id;
}

report::RowFormat row_format(const Options& options) {
  if (options.json) return report::RowFormat::Json;
  return options.format.empty() ? report::RowFormat::Plain : report::RowFormat::Csv;
}

/// One run of the command. Answers are gathered for speed, and written before anything that may take long.
class PositionsRun {
 public:
  PositionsRun(language::Document& document, const Options& options)
      : document_(document), options_(options), id_(choose_game_for_positions(document, options)) {}

  ExitCode run() {
    pending_ = writer_.heading();
    try {
      answer_all();
    } catch (...) {
      flush();
      throw;
    }
    flush();
    if (is_read_) print_summary();
    if (bad_ > 0) return checker::exit_bad_input;
    return unreached_ > 0 ? checker::exit_not_as_declared : checker::exit_done;
  }

 private:
  void flush() {
    if (std::exchange(has_write_failed_, true)) return;
    is_read_ = is_read_ && report::write_output(pending_);
    has_write_failed_ = false;
    pending_.clear();
  }

  void answer_all() {
    while (const std::optional<InputLine> line = is_read_ ? input_.next(flush_) : std::nullopt) {
      options_.check.run->check();
      answer(*line);
      if (pending_.size() >= most_pending_bytes) flush();
    }
  }

  void answer(const InputLine& line) {
    std::optional<checker::Board> board;
    std::optional<checker::Analysis> analysis;
    std::string trouble;
    try {
      board = read_board_of(line);
      if (!board) return;
      analysis = player_.answer(*board);
    } catch (const UsageError& error) {
      if (has_write_failed_) throw;
      trouble = error.what();
      writer_.add_failure(line.number, board, "error", trouble, pending_);
      ++bad_;
    } catch (const LimitReached& stop) {
      trouble = stop.what();
      writer_.add_failure(line.number, board, "unknown", trouble, pending_);
      ++unreached_;
    }
    ++lines_;
    if (analysis) {
      writer_.add_answer(line.number, *analysis, pending_);
      trouble = analysis->unreached.value_or("");
      if (!checker::is_whole(game_, *analysis)) ++(analysis->unreached ? unreached_ : without_move_);
    }
    if (trouble.empty() || options_.json) return;  // JSON holds its own errors.
    flush();
    report::write_error(printable(fmt::format("{}:{}: error: {}", options_.positions, line.number, trouble)) + '\n');
  }

  std::optional<checker::Board> read_board_of(const InputLine& line) const {
    if (line.is_overlong) {
      throw UsageError(fmt::format("the line is longer than the limit of {} MiB; put one position on each line",
                                   limits::file_bytes >> 20));
    }
    return read_board_line(document_, game_, line.text, options_);
  }

  void print_summary() const {
    if (lines_ == 0) return print_message(fmt::format("warning: {} holds no position", options_.positions));
    std::vector<std::string> parts;
    if (bad_ > 0) parts.push_back(fmt::format("{} had an error", bad_));
    if (unreached_ > 0) parts.push_back(fmt::format("{} met a limit", unreached_));
    if (without_move_ > 0) {
      const char* lack = game_.allows_endless_play ? "no move, or one that need not bring the end nearer" : "no move";
      parts.push_back(fmt::format("{} got {}", without_move_, lack));
    }
    if (!parts.empty()) print_message(fmt::format("of {}, {}", counted(lines_, "line"), listed(parts)));
  }

  language::Document& document_;
  const Options& options_;
  GameId id_;
  const Game& game_ = document_.module.games[id_];
  LineInput input_{options_.positions, *options_.check.run};
  std::function<void()> flush_ = [this] { flush(); };
  checker::BulkPlayer player_{document_.module, id_, options_.check, flush_};
  report::AnswerWriter writer_{document_.module, id_, row_format(options_), options_.positions, options_.settings};

  std::string pending_;
  bool is_read_ = true;            // Standard output has a reader.
  bool has_write_failed_ = false;  // That is no fault of the line in hand.
  std::size_t lines_ = 0;
  std::size_t bad_ = 0;
  std::size_t unreached_ = 0;
  std::size_t without_move_ = 0;
};

}  // namespace

ExitCode run_positions(const Options& options) {
  require_flags_for_positions(options);
  return with_document(options, [&](language::Document& document) { return PositionsRun(document, options).run(); });
}

}  // namespace gameproof::cli
