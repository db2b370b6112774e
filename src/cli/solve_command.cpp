// `gameproof solve`.
#include <fmt/core.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/position_entry.hpp"
#include "cli/sweep.hpp"
#include "report/analysis.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

/// Text tells the remoteness only with a line.
std::optional<checker::Patience> patience_for(const Options& options) {
  if (options.line) return checker::Patience::Full;
  return options.json ? std::optional(checker::Patience::Brief) : std::nullopt;
}

/// Neither `-` nor a name with an extension is a term.
void refuse_file_as_position(const std::string& value) {
  std::error_code missing;
  const bool has_extension = value.find('.') != std::string::npos && value.find('(') == std::string::npos;
  if (value != "-" && !(has_extension && std::filesystem::is_regular_file(value, missing))) return;
  throw UsageError(fmt::format("`{0}` is not a position; to read positions from it, write --positions {0}", value));
}

/// One run of the command.
class Solution {
 public:
  Solution(language::Document& document, const Options& options)
      : options_(options),
        id_(choose_fixed_game(document, options)),
        board_(read_board(document, document.module.games[id_], options)),
        player_(document.module, id_, options.check, checker::Timing::InAll),
        solved_{document.module, id_, checker::analyse(player_, board_, patience_for(options))} {}

  const report::Solved& solved() const { return solved_; }
  report::Json json() const { return report::analysis_json(solved_, options_.settings); }

  void add_line() {
    const checker::Analysis& analysis = solved_.analysis;
    if (analysis.has_score && !analysis.score) {
      solved_.line = {.cut_short = "the score is out of reach", .has_met_limit = true};
    } else {
      solved_.line = checker::perfect_line(player_, board_, player_.budget());
    }
  }

  ExitCode code() const {
    const bool has_met_limit = solved_.analysis.unreached || (solved_.line && solved_.line->has_met_limit);
    return has_met_limit ? checker::exit_not_as_declared : checker::exit_done;
  }

 private:
  const Options& options_;
  GameId id_;
  checker::Board board_;
  checker::Player player_;
  report::Solved solved_;
};

ExitCode sweep_solve(const Options& options) {
  if (options.line && !options.json) throw UsageError("a row has no room for --line; add --json, or leave it out");
  const auto prepare = [&](std::vector<language::Document>& documents) {
    language::Document& first = documents[0];
    if (first.has_errors()) return report::analysis_columns(Game());
    const Game& game = first.module.games[choose_fixed_game(first, options)];
    read_board(first, game, options);
    return report::analysis_columns(game);
  };
  const auto work = [](language::Document document, const Options& setting) -> SweepRow {
    if (document.has_errors()) return refused_row(document);
    Solution solution(document, setting);
    if (setting.line) solution.add_line();
    report::Row row = report::analysis_row(solution.solved());
    if (setting.json) row.json = solution.json();
    return {std::move(row), solution.code(), document.diagnostics};
  };
  return run_sweep(options, {prepare, work});
}

}  // namespace

ExitCode run_solve(const Options& options) {
  if (!options.positions.empty()) return run_positions(options);
  if (options.heaps) throw UsageError("--heaps says how to read --positions; for one position, write '3 & 4 & 5'");
  if (options.values.size() == 1) refuse_file_as_position(options.values[0]);
  if (is_sweep(options)) return sweep_solve(options);
  return with_document(options, [&](language::Document& document) {
    Solution solution(document, options);
    if (!options.json) report::write_output(report::analysis_text(solution.solved()));
    if (options.line) solution.add_line();
    report::write_output(options.json ? solution.json().line() : report::line_text(solution.solved()));
    return solution.code();
  });
}

}  // namespace gameproof::cli
