// `gameproof table`.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/list_coordinates.hpp"
#include "cli/list_table.hpp"
#include "cli/sweep.hpp"
#include "cli/table_guard.hpp"
#include "cli/table_output.hpp"
#include "cli/table_request.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/position_text.hpp"
#include "evaluator/region.hpp"
#include "report/files.hpp"
#include "report/progress.hpp"
#include "report/table_summary.hpp"
#include "report/table_text.hpp"

namespace gameproof::cli {
namespace {

using evaluator::CellState;
using evaluator::Region;
using evaluator::Table;
using report::TableCell;
using report::TableText;

/// A long list for one coordinate is worked out in stages, each 2^5 times the last, so that it starts at once.
constexpr unsigned stage_bits = 5;
constexpr unsigned first_stage_bits = 16;

/// Stops the work on a table that nobody reads any more.
class ReaderLeft : public std::exception {};

class TableCommand {
 public:
  TableCommand(language::Document& document, GameId game, const Options& options)
      : options_(options),
        module_(document.module),
        id_(game),
        game_(document.module.games[game]),
        first_coordinate_(game_.players.empty() ? 0 : 1),
        term_(read_asked_term(document, game, options)),
        layout_(choose_layout(document.module, game, term_, options)),
        budget_(options.check.budget()),
        evaluator_(document.module),
        region_(has_list(game_.variables) ? std::nullopt
                                          : std::make_optional<Region>(document.module, game_, options.to, budget_)),
        guard_(document.module, game, options.check, budget_),
        counts_(layout_, budget_),
        output_(options.json, budget_) {
    if (guard_.is_well_formed()) evaluator_.assume_well_formed({Declaration::Kind::Game, game});
  }

  /// Prints the table, unless only its count is wanted.
  void run() {
    try {
      run_by_layout();
    } catch (const ReaderLeft&) {
      return;  // As after `| head`, which is no failure.
    }
  }

  TableOutput& output() { return output_; }
  std::string count_text() const { return report::count_text(game_, layout_, counts_); }
  report::Row count_row() const { return report::count_row(game_, layout_, counts_); }

  /// A list of the losers, or their number, may be wrong without showing it.
  ExitCode exit_code() const {
    const bool hides_undecided = !term_ && (options_.losing || options_.count);
    const bool has_undecided = counts_.total(&report::Counts::undecided) > 0;
    return hides_undecided && has_undecided ? checker::exit_not_as_declared : checker::exit_done;
  }

  std::vector<Diagnostic> warnings() const {
    std::vector<Diagnostic> found;
    if (gap_) {
      found.push_back(
          {Severity::Warning, game_.span,
           fmt::format("the OEIS takes no b-file with gaps, and this one skips {}, which {}", *gap_,
                       term_ || game_.allows_endless_play ? "has no value" : "is not a position"),
           term_ ? "use --format csv" : "list the losing positions with --losing, which numbers them from 1"});
    }
    const auto warn_of_gaps = [&](CellState state, std::uint64_t count) {
      if (count > 0) found.push_back(gap_warning(game_, state, count, counts_.reason(state)));
    };
    warn_of_gaps(CellState::Undefined, counts_.total(&report::Counts::undefined));
    if (!layout_.is_picture()) warn_of_gaps(CellState::Undecided, counts_.total(&report::Counts::undecided));
    if (const std::optional<Diagnostic> fault = guard_.warning("table")) found.push_back(*fault);
    return found;
  }

 private:
  void run_by_layout() {
    if (!region_) {
      layout_.is_sparse = true;
      if (!count_in_coordinates()) run_with_lists();
      return;
    }
    layout_.last.assign(region_->last().begin() + first_coordinate_, region_->last().end());
    const std::optional<std::uint64_t> candidates = region_->count_if_sparse(budget_);
    layout_.is_sparse = candidates.has_value();
    if (options_.grid) require_room_for_grid(layout_);
    candidates ? run_sparse(*region_, *candidates) : run_dense(region_->last());
  }

  void pass_rows_on() {
    output_.pass_rows_on();
    if (!output_.is_wanted()) throw ReaderLeft();
  }

  void run_dense(std::vector<std::uint64_t> last) {
    if (!game_.players.empty() && layout_.movers.empty()) last[0] = 0;
    evaluator::TableRequest request{
        .game = id_, .kind = options_.kind, .last = last, .threads = usable_threads(options_.jobs, 0), .term = term_};
    const std::uint64_t cells = Table(request, budget_).cells();  // Refuses a table too large, and touches no memory.
    if (options_.count) return counts_.take(fill(request, cells, cells, nullptr));

    // What endless play leaves undecided depends on the box, so there a smaller one is no start of the table.
    const bool has_stages = last.size() == 1 && !game_.allows_endless_play;
    const auto cell_bits = static_cast<unsigned>(std::bit_width(cells));
    const unsigned spare_bits = std::max(cell_bits, first_stage_bits) - first_stage_bits;
    TableText text(game_, layout_, output_.text());
    for (unsigned stages = has_stages ? 1 + spare_bits / stage_bits : 1; stages-- > 0 && output_.is_wanted();) {
      request.last[0] = last[0] >> (stage_bits * stages);
      const Table table = fill(request, cells / (last[0] + 1) * (request.last[0] + 1), cells, &text);
      print_table(table, text);
      stages > 0 ? output_.pass_rows_on() : counts_.take(table);
    }
    finish(text);
  }

  /// If there is a text, it gets the cells that are settled meanwhile.
  Table fill(evaluator::TableRequest request, std::uint64_t cells, std::uint64_t all_cells, TableText* text) {
    report::Progress progress("cells", static_cast<double>(all_cells));
    request.progress = [&](double share) { progress.update(share * static_cast<double>(cells)); };
    evaluator::TableWatcher watcher;
    if (text != nullptr && !alternates_movers()) {
      watcher = [&](const Table& table, std::uint64_t end) {
        const auto paused = progress.pause();
        print_new_cells(table, end, *text);
        pass_rows_on();
      };
    }
    std::optional<Table> table;
    guard_.run(cells, [&](Budget& budget) {
      const TraceStep step(budget, fmt::format("table of {}", counted(cells, "cell")));
      table = evaluator_.table(request, budget, watcher);
    });
    return std::move(*table);
  }

  bool alternates_movers() const { return !layout_.movers.empty() && layout_.is_grid() && layout_.last.size() == 1; }

  void print_table(const Table& table, TableText& text) {
    if (!alternates_movers()) return print_new_cells(table, table.cells(), text);
    const std::uint64_t length = table.strides()[0];
    for (std::uint64_t row = 0; row < length; row += report::TableGrid::folded_row) {
      const std::uint64_t end = std::min(row + report::TableGrid::folded_row, length);
      for (std::uint64_t part = 0; part < table.cells(); part += length)
        print_cells(table, part + row, part + end, text);
    }
  }

  void print_new_cells(const Table& table, std::uint64_t end, TableText& text) {
    if (end > printed_) print_cells(table, std::exchange(printed_, end), end, text);
  }

  void print_cells(const Table& table, std::uint64_t first, std::uint64_t end, TableText& text) {
    const auto next = [&](std::uint64_t cell) {
      if (end == table.cells()) return options_.losing ? table.next_losing(cell) : table.next_position(cell);
      // Those two would run on through all the cells that are not settled yet.
      while (cell < end && !(options_.losing ? table.loses(cell) : table.is_position(cell))) ++cell;
      return cell;
    };
    std::vector<std::uint64_t> position(table.last().size());
    const TableText::Position coordinates = std::span(position).subspan(first_coordinate_);
    std::uint64_t row_start = 0;
    for (std::uint64_t cell = next(first); cell < end && output_.is_wanted(); cell = next(cell + 1)) {
      if (cell - row_start > table.last().back()) {
        for (std::size_t i = 0; i < position.size(); ++i)
          position[i] = cell / table.strides()[i] % (table.last()[i] + 1);
        row_start = cell - position.back();
      }
      position.back() = cell - row_start;
      const CellState state = table.state(cell);
      text.add(mover_at(position), coordinates, {state, state == CellState::Known ? table.integer(cell) : 0});
      output_.end_row();
    }
  }

  /// Asks for each position by itself.
  void run_sparse(const Region& region, std::uint64_t candidates) {
    std::optional<TableText> text;
    if (!options_.count) text.emplace(game_, layout_, output_.text());
    guard_.run(candidates, [&](Budget& budget) {
      TraceStep step(budget, fmt::format("sparse table of {}", counted(candidates, "candidate")));
      report::Progress progress("positions", static_cast<double>(candidates));
      std::uint64_t listed = 0;
      Work passed_on = budget.spent();
      region.for_each_candidate(budget, [&](const evaluator::Point& point) {
        if (listed++ < printed_) return;  // The guard has started this step again.
        add_candidate(point, budget, progress, text);
        progress.update(static_cast<double>(++printed_));
        if (!text || budget.spent() - passed_on < evaluator::TableWatch::work_per_call) return;
        passed_on = budget.spent();
        const auto paused = progress.pause();
        pass_rows_on();
      });
      step.set_result("each is searched, since few cells of the box are positions");
    });
    if (text) finish(*text);
  }

  void add_candidate(const evaluator::Point& point, Budget& budget, report::Progress& progress,
                     std::optional<TableText>& text) {
    const Values position(point.begin(), point.end());
    const bool is_repeat = layout_.movers.empty() && mover_at(point) > 0;
    if (is_repeat || !evaluator_.is_position(id_, position, budget)) return;
    const TableCell cell = cell_at(position, budget);
    counts_.add(mover_at(point), cell);
    if (!text) return;
    const auto paused = progress.pause();
    text->add(mover_at(point), std::vector<std::uint64_t>(point.begin() + first_coordinate_, point.end()), cell);
  }

  /// A count does not depend on the order of the positions, so a box can stand for lists of fixed length.
  bool count_in_coordinates() {
    if (!options_.count || term_ || options_.to.size() > 1) return false;
    const std::optional<GameId> fixed = game_in_coordinates(module_, evaluator_, id_, options_.to[0], budget_);
    if (!fixed) return false;
    const Region region(module_, module_.games[*fixed], options_.to[0], budget_);
    if (region.count_if_sparse(budget_)) return false;
    id_ = *fixed;
    run_dense(region.last());
    return true;
  }

  /// The table grows in stages, so that it starts at once. The work of each comes before its text, which then cannot
  /// fail half way.
  void run_with_lists() {
    const auto source = [this](const Values& position, Budget& budget) { return cell_at(position, budget); };
    ListTable table(evaluator_, module_, id_, layout_, source, guard_, budget_);
    if (options_.count) table.grow_fully();
    std::optional<TableText> text;
    if (!options_.count) text.emplace(game_, layout_, output_.text());
    do {
      table.take_new([&](const Values& position, const TableCell& cell) {
        const std::size_t mover = game_.players.empty() || position[0] == 0 ? 0 : 1;
        counts_.add(mover, cell);
        if (text) text->add_with_lists(mover, {position.begin() + first_coordinate_, position.end()}, cell);
      });
      output_.pass_rows_on();
    } while (output_.is_wanted() && table.grow());
    if (text) finish(*text);
  }

  /// Requires a position.
  TableCell cell_at(const Values& position, Budget& budget) {
    const auto without_value = [&](CellState state, std::string_view why) -> TableCell {
      if (!counts_.reason(state).empty()) return {state};
      const std::string place = evaluator::describe_values(game_, game_.variables, position);
      counts_.explain(state, term_ ? fmt::format("at {}, {}", place, why) : std::string(why));
      return {state};
    };
    try {
      if (!term_) return {.value = evaluator_.value(id_, options_.kind, position, budget)};
      if (std::optional<Integer> value = evaluator_.evaluate(term_, position, budget)) return {.value = *value};
      return without_value(CellState::Undefined, "it has no value");
    } catch (const LimitReached& stop) {
      if (stop.limit() != Limit::Size || !(term_ || game_.allows_endless_play)) throw;
      return without_value(CellState::Undecided, stop.what());
    }
  }

  template <typename Word>
  std::size_t mover_at(const std::vector<Word>& position) const {
    return game_.players.empty() ? 0 : static_cast<std::size_t>(position[0]);
  }

  void finish(TableText& text) {
    text.finish(counts_);
    gap_ = text.gap();
  }

  const Options& options_;
  Module& module_;
  GameId id_;
  const Game& game_;
  int first_coordinate_;  // The slot of the first that the user wrote.
  ExprPtr term_;          // Null without --of.
  report::TableLayout layout_;
  Budget budget_;
  evaluator::Evaluator evaluator_;
  std::optional<Region> region_;  // None for a game with a list.
  TableGuard guard_;
  report::TableCounts counts_;
  TableOutput output_;
  std::uint64_t printed_ = 0;         // The cells or candidates that have had their turn.
  std::optional<std::uint64_t> gap_;  // In a b-file.
};

/// A failure is thrown on, unless it comes in the middle of the JSON. Then it ends that, and its exit code is returned.
std::optional<ExitCode> run_or_break_off(TableCommand& command, const language::Document& document) {
  TableOutput& output = command.output();
  const auto break_off = [&](const std::string& message, ExitCode code) {
    print_message(message);
    output.break_off_json(report::to_json({.cause = message}, ""));
    return code;
  };
  try {
    command.run();
    return std::nullopt;
  } catch (const RuleFault& fault) {
    if (!output.has_begun_json()) throw;
    output.break_off_json(report::to_json(fault.diagnostic(), document.path));
    return checker::exit_bad_input;
  } catch (const Interrupted& interrupt) {
    if (!output.has_begun_json()) throw;
    return break_off(interrupt.what(), checker::exit_interrupted);
  } catch (const LimitReached& limit) {
    if (!output.has_begun_json()) throw;
    return break_off(limit.what(), checker::exit_not_as_declared);
  }
}

ExitCode print_table(language::Document& document, GameId game, const Options& options) {
  TableCommand command(document, game, options);
  if (const std::optional<ExitCode> stop = run_or_break_off(command, document)) return *stop;
  if (options.count) report::write_output(command.count_text());
  for (const Diagnostic& warning : command.warnings()) print_diagnostic(document, warning);
  return command.exit_code();
}

ExitCode sweep_table(const Options& options) {
  const auto prepare = [&](std::vector<language::Document>& documents) {
    language::Document& first = documents[0];
    if (first.has_errors()) return report::count_columns({}, {.term = options.term});
    const GameId game = choose_fixed_game(first, options);
    const ExprPtr term = read_asked_term(first, game, options);
    return report::count_columns(first.module.games[game], choose_layout(first.module, game, term, options));
  };
  const auto work = [](language::Document document, const Options& row) -> SweepRow {
    if (document.has_errors()) return refused_row(document);
    TableCommand command(document, choose_fixed_game(document, row), row);
    command.run();
    return {command.count_row(), command.exit_code(), concatenated(document.diagnostics, command.warnings())};
  };
  return run_sweep(options, {prepare, work});
}

}  // namespace

ExitCode run_table(const Options& options) {
  require_consistent_flags(options);
  // The counts of a term's values are rows of CSV by themselves.
  const bool has_own_rows = !options.term.empty() && options.ranges.empty();
  if (is_sweep(options) && !has_own_rows) return sweep_table(options);
  return with_document(options, [&](language::Document& document) {
    const GameId game = choose_fixed_game(document, options);
    try {
      return print_table(document, game, options);
    } catch (const LimitReached& stop) {
      throw LimitReached(stop.limit(), stop.what() + advice_on_counting(document.module.games[game], options));
    }
  });
}

}  // namespace gameproof::cli
