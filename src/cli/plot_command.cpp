// `gameproof plot`.
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/plot_file.hpp"
#include "cli/plot_tables.hpp"
#include "cli/table_request.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/written.hpp"
#include "report/files.hpp"
#include "report/position_text.hpp"
#include "report/table_summary.hpp"

namespace gameproof::cli {
namespace {

class PlotCommand {
 public:
  PlotCommand(language::Document& document, GameId id, const Options& options)
      : document_(document),
        options_(options),
        id_(id),
        game_(document.module.games[id]),
        term_(read_asked_term(document, id, options)),
        movers_(differs_by_mover(document.module, id, term_) ? game_.players : std::vector<std::string>()),
        budget_(options.check.budget()),
        evaluator_(document.module),
        request_(read_plot_request(document.module, id, movers_, options, evaluator_, budget_)),
        guard_(document.module, id, options.check, budget_),
        tables_(game_, id, term_, request_, options, evaluator_) {
    if (guard_.is_well_formed()) evaluator_.assume_well_formed({Declaration::Kind::Game, id});
  }

  void run(PlotFormat format) {
    tables_.fill(guard_, budget_);
    if (tables_.panels().empty()) refuse_empty_range();
    const PlotFile file = make_plot_file(plot(), format, budget_);
    budget_.check();
    report::write_files({{options_.output, file.bytes}});
    report::write_output(options_.json ? json(format, file).line() : summary());
    print_warnings(file);
  }

 private:
  [[noreturn]] void refuse_empty_range() const {
    for (const std::string& note : request_.notes) print_message(note);
    const std::string lists = request_.lengths.empty() ? "" : " with " + lengths_text();
    throw UsageError(fmt::format("`{}` has no position{} in this range; change --from, --to{}", game_.name, lists,
                                 lists.empty() ? " or --slice" : ", --slice or --length"));
  }

  std::string lengths_text() const {
    const auto digits = [](std::size_t length) { return std::to_string(length); };
    return "lists of length " + listed(mapped(request_.lengths, digits));
  }

  /// "wythoff(a, b), misere, with k=2".
  std::string title() const {
    if (options_.title) return *options_.title;
    const Module& module = document_.module;
    const Game& declared = module.games[language::declared_origin(module, id_).value_or(id_)];
    std::vector<std::string> parts = {fmt::format("{}({})", declared.name, joined(coordinate_names(game_)))};
    if (game_.is_misere) parts.emplace_back("misere");
    if (options_.draws) parts.emplace_back("endless play draws");
    if (!options_.settings.empty()) parts.push_back("with " + report::settings_text(options_.settings));
    if (!request_.lengths.empty()) parts.push_back(lengths_text());
    return joined(parts);
  }

  report::Plot plot() const {
    const auto axis = [&](std::size_t index) {
      const PlotCoordinate& coordinate = request_.coordinates[request_.axes[index]];
      return report::Axis{coordinate.name, coordinate.first, static_cast<std::uint64_t>(coordinate.count().small())};
    };
    report::Plot plot = {.title = title(), .across = axis(0), .panels = tables_.panels(), .wrap = options_.wrap};
    if (request_.axes.size() > 1) plot.up = axis(1);
    if (term_) {
      plot.shown = report::Shown::Values;
      plot.subject = options_.term;
    } else if (options_.kind == ValueKind::Grundy) {
      plot.shown = report::Shown::GrundyValues;
      plot.subject = "Grundy value";
    } else {
      plot.shown = options_.losing ? report::Shown::Losers : report::Shown::Outcomes;
      plot.subject = movers_.empty() ? "The player to move" : "The player who starts";
    }
    return plot;
  }

  std::string summary() const {
    const report::Counts& counts = tables_.counts();
    const std::string opening = "Wrote " + printable(options_.output) + ": ";
    return opening + (term_ ? counted(counts.positions, "position") + ".\n" : report::outcomes_sentence(game_, counts));
  }

  report::Json json(PlotFormat format, const PlotFile& file) const {
    const std::vector<PlotCoordinate>& coordinates = request_.coordinates;
    const report::Counts& counts = tables_.counts();
    report::Json::Members members = {
        {"schema", report::json_schema},
        {"game", game_.name},
        {"misere", game_.is_misere},
        {"variables", mapped(coordinates, &PlotCoordinate::name)},
        {"from", mapped(coordinates, &PlotCoordinate::first)},
        {"to", mapped(coordinates, &PlotCoordinate::last)},
        {"settings", report::to_json(options_.settings)},
        {"output", options_.output},
        {"format", name_of(format)},
        {"axes", mapped(request_.axes, [&](std::size_t axis) { return coordinates[axis].name; })},
        {"panels", mapped(tables_.panels(), &report::Panel::title)},
        {"positions_per_mark", Values{file.block_across, file.block_up}},
        {"position_count", Integer(counts.positions)}};
    if (term_) {
      members.insert(members.end(), {{"of", options_.term}, {"undefined_count", Integer(counts.undefined)}});
    } else {
      members.insert(members.end(), {{"losing_count", Integer(counts.losing)}, {"drawn_count", Integer(counts.drawn)}});
    }
    members.emplace_back("undecided_count", Integer(counts.undecided));
    return report::Json::object(members);
  }

  void print_warnings(const PlotFile& file) const {
    using evaluator::CellState;
    for (const std::string& note : request_.notes) print_message(note);
    if (file.is_coarsened) {
      print_message(
          "TeX's memory holds only a coarser picture, whose key says so; a .png or .svg file has more detail");
    }
    const auto warn = [&](CellState state, std::uint64_t count) {
      if (count > 0) print_diagnostic(document_, gap_warning(game_, state, count, tables_.reason(state)));
    };
    warn(CellState::Undefined, tables_.counts().undefined);
    warn(CellState::Undecided, tables_.counts().undecided);
    if (const std::optional<Diagnostic> fault = guard_.warning("plot")) print_diagnostic(document_, *fault);
  }

  language::Document& document_;
  const Options& options_;
  GameId id_;
  const Game& game_;
  ExprPtr term_;  // Null without --of.
  std::vector<std::string> movers_;
  Budget budget_;
  evaluator::Evaluator evaluator_;
  PlotRequest request_;
  TableGuard guard_;
  PlotTables tables_;
};

}  // namespace

ExitCode run_plot(const Options& options) {
  require_consistent_flags(options);
  const PlotFormat format = choose_plot_format(options.output);
  return with_document(options, [&](language::Document& document) {
    PlotCommand(document, choose_fixed_game(document, options), options).run(format);
    return checker::exit_done;
  });
}

}  // namespace gameproof::cli
