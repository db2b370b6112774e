// `gameproof table`.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/list_table.hpp"
#include "cli/sweep.hpp"
#include "cli/table_guard.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/region.hpp"
#include "report/files.hpp"
#include "report/progress.hpp"
#include "report/table_text.hpp"

namespace gameproof::cli {
namespace {

using evaluator::Region;
using evaluator::Table;
using report::TableFormat;

/// A long list for one coordinate is worked out in stages, each 2^5 times the last, so that it starts at once.
constexpr unsigned stage_bits = 5;
constexpr unsigned first_stage_bits = 16;

void require_consistent_flags(const Options& options) {
  if (options.kind != ValueKind::Outcome && (options.losing || options.count)) {
    throw UsageError(fmt::format("--grundy lists every position, so it does not go with {}; leave out one of them",
                                 options.count ? "--count" : "--losing"));
  }
  if (!options.ranges.empty() && !options.count) {
    throw UsageError("a range in --set gives one row for each setting, which a table does not fit; add --count");
  }
  if (!options.format.empty() && options.json)
    throw UsageError("--format does not go with --json; leave out one of them");
  if (options.format == "bfile" && options.count) {
    throw UsageError("--format bfile does not go with --count; leave out one of them");
  }
}

report::TableLayout choose_layout(const Options& options, const Game& game) {
  if (options.format == "bfile" && game.variables.size() != 1) {
    throw UsageError(fmt::format("a b-file holds one sequence, and `{}` has {} coordinates; use --format csv",
                                 game.name, game.variables.size()));
  }
  if (options.format == "bfile" && has_list(game.variables)) {
    throw UsageError(
        fmt::format("a b-file holds numbers, and a position of `{}` is a list; use --format csv", game.name));
  }
  TableFormat format = options.json ? TableFormat::Json : TableFormat::Plain;
  if (options.format == "csv") format = TableFormat::Csv;
  if (options.format == "bfile") format = TableFormat::Bfile;
  return {.kind = options.kind,
          .only_losing = options.losing,
          .format = format,
          .to = options.to,
          .settings = options.settings};
}

class TableCommand {
 public:
  TableCommand(language::Document& document, GameId game, const Options& options)
      : document_(document),
        options_(options),
        id_(game),
        game_(document.module.games[game]),
        layout_(choose_layout(options, game_)),
        budget_(options.check.budget()),
        evaluator_(document.module),
        region_(has_list(game_.variables) ? std::nullopt
                                          : std::make_optional<Region>(document.module, game_, options.to, budget_)),
        guard_(document.module, game, options.check, budget_) {}

  /// Prints the table, unless only its count is wanted.
  void run() {
    if (!region_) {
      layout_.is_sparse = true;
      return run_with_lists();
    }
    layout_.last = region_->last();
    if (const std::optional<std::uint64_t> candidates = region_->count_if_sparse(budget_)) {
      layout_.is_sparse = true;
      run_sparse(*candidates);
    } else {
      run_dense();
    }
  }

  /// With --count.
  std::uint64_t losing() const { return losing_; }
  report::Json count_json() const { return report::count_json(game_, layout_, losing_); }

  std::vector<Diagnostic> warnings() const {
    std::optional<Diagnostic> fault = guard_.fault();
    if (!fault) return {};
    fault->severity = Severity::Warning;
    // The evaluator may pass over a move whose guard is undefined, so a finished table does not show that none is.
    fault->cause += "; the table was made all the same, and is wrong if play from its positions meets that";
    return {*fault};
  }

 private:
  void run_dense() {
    evaluator::TableRequest request{
        .game = id_, .kind = options_.kind, .last = layout_.last, .threads = usable_threads(options_.jobs, 0)};
    const std::uint64_t cells = Table(request, budget_).cells();  // Refuses a table too large, and touches no memory.
    const bool has_stages = !options_.count && !options_.json && request.last.size() == 1;
    const auto cell_bits = static_cast<unsigned>(std::bit_width(cells));
    const unsigned spare_bits = std::max(cell_bits, first_stage_bits) - first_stage_bits;
    report::TableText text = open_text();
    std::uint64_t printed = 0;
    for (unsigned stages = has_stages ? 1 + spare_bits / stage_bits : 1; stages-- > 0 && text.is_wanted();) {
      request.last[0] = layout_.last[0] >> (stage_bits * stages);
      const Table table = fill(request, cells);
      if (options_.count) {
        losing_ = table.count_losing();
        return;
      }
      print_cells(table, printed, text);
      printed = table.cells();
      if (stages > 0) text.flush_lines();
    }
    finish(text);
  }

  Table fill(evaluator::TableRequest request, std::uint64_t all_cells) {
    report::Progress progress("cells", static_cast<double>(all_cells));
    const std::uint64_t cells = all_cells / (layout_.last[0] + 1) * (request.last[0] + 1);
    request.progress = [&](double share) { progress.update(share * static_cast<double>(cells)); };
    std::optional<Table> table;
    guard_.run(cells, [&](Budget& budget) {
      const TraceStep step(budget, fmt::format("table of {}", counted(cells, "cell")));
      table = evaluator_.table(request, budget);
    });
    return std::move(*table);
  }

  void print_cells(const Table& table, std::uint64_t first, report::TableText& text) const {
    const auto next = [&](std::uint64_t cell) {
      return options_.losing ? table.next_losing(cell) : table.next_position(cell);
    };
    std::vector<std::uint64_t> position(table.last().size());
    std::uint64_t row_start = 0;
    for (std::uint64_t cell = next(first); cell < table.cells() && text.is_wanted(); cell = next(cell + 1)) {
      if (cell - row_start > table.last().back()) {
        for (std::size_t i = 0; i < position.size(); ++i)
          position[i] = cell / table.strides()[i] % (table.last()[i] + 1);
        row_start = cell - position.back();
      }
      position.back() = cell - row_start;
      text.add(position, table.value(cell));
    }
  }

  /// Asks for each position by itself. The first pass does the work, so that the second cannot fail half way.
  void run_sparse(std::uint64_t candidates) {
    guard_.run(candidates, [&](Budget& budget) {
      const TraceStep step(budget, fmt::format("sparse table of {}", counted(candidates, "candidate")));
      losing_ = 0;
      report::Progress progress("positions", static_cast<double>(candidates));
      double done = 0;
      region_->for_each_candidate(budget, [&](const evaluator::Point& point) {
        losing_ += value_at(point, budget) == 0U ? 1 : 0;
        progress.update(++done);
      });
    });
    if (options_.count) return;
    report::TableText text = open_text();
    region_->for_each_candidate(budget_, [&](const evaluator::Point& point) {
      if (const std::optional<std::uint32_t> value = text.is_wanted() ? value_at(point, budget_) : std::nullopt) {
        text.add(std::vector<std::uint64_t>(point.begin(), point.end()), *value);
      }
    });
    finish(text);
  }

  /// The table grows in stages, so that it starts at once. The work of each comes before its text, which then cannot
  /// fail half way.
  void run_with_lists() {
    ListTable table(evaluator_, document_.module, id_, options_.kind, options_.to, guard_, budget_);
    if (options_.count || options_.json) table.grow_fully();
    losing_ = table.losing();
    if (options_.count) return;
    report::TableText text = open_text();
    do {
      table.take_new([&](const Values& position, std::uint32_t value) { text.add_with_lists(position, value); });
      if (!options_.json) text.flush_lines();
    } while (text.is_wanted() && table.grow());
    finish(text);
  }

  /// Empty where there is no position.
  std::optional<std::uint32_t> value_at(const evaluator::Point& point, Budget& budget) {
    const Values position(point.begin(), point.end());
    if (!evaluator_.is_position(id_, position, budget)) return std::nullopt;
    return static_cast<std::uint32_t>(evaluator_.value(id_, options_.kind, position, budget).small());
  }

  report::TableText open_text() const {
    return {game_, layout_, [this](std::string_view text) {
              budget_.check();
              return report::write_output(text);
            }};
  }

  void finish(report::TableText& text) const {
    text.finish();
    if (!text.gap()) return;
    print_diagnostic(
        document_,
        {.severity = Severity::Warning,
         .span = game_.span,
         .cause = fmt::format("the OEIS takes no b-file with gaps, and this one skips {}, which is not a position",
                              *text.gap()),
         .mend = "list the losing positions with --losing, which numbers them from 1"});
  }

  const language::Document& document_;
  const Options& options_;
  GameId id_;
  const Game& game_;
  report::TableLayout layout_;
  Budget budget_;
  evaluator::Evaluator evaluator_;
  std::optional<Region> region_;  // None for a game with a list.
  TableGuard guard_;
  std::uint64_t losing_ = 0;
};

ExitCode sweep_table(const Options& options) {
  const auto prepare = [&](std::vector<language::Document>& documents) {
    if (!documents[0].has_errors()) choose_fixed_game(documents[0], options);
    return std::vector<std::string>{"losing_count"};
  };
  const auto work = [](language::Document document, const Options& row) -> SweepRow {
    if (document.has_errors()) return refused_row(document);
    TableCommand command(document, choose_fixed_game(document, row), row);
    command.run();
    const std::string count = std::to_string(command.losing());
    return {.report = {.outcome = count, .cells = {{"losing_count", count}}, .json = command.count_json()},
            .diagnostics = concatenated(document.diagnostics, command.warnings())};
  };
  return run_sweep(options, {prepare, work});
}

}  // namespace

ExitCode run_table(const Options& options) {
  require_consistent_flags(options);
  if (is_sweep(options)) return sweep_table(options);
  return with_document(options, [&](language::Document& document) {
    TableCommand command(document, choose_fixed_game(document, options), options);
    command.run();
    if (options.count) {
      report::write_output(options.json ? command.count_json().line() : fmt::format("{}\n", command.losing()));
    }
    for (const Diagnostic& warning : command.warnings()) print_diagnostic(document, warning);
    return checker::exit_done;
  });
}

}  // namespace gameproof::cli
