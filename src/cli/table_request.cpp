#include "cli/table_request.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/vocabulary.hpp"
#include "language/written.hpp"
#include "report/table_summary.hpp"
#include "report/table_values.hpp"

namespace gameproof::cli {
namespace {

using report::TableFormat;

void require_fitting_flags(const Game& game, const report::TableLayout& layout, const Options& options) {
  if (layout.to.size() != 1 && layout.to.size() != layout.coordinates.size()) {
    throw UsageError(fmt::format("--to has {} bounds, and `{}` has {}; give one bound, or one for each coordinate",
                                 layout.to.size(), game.name, counted(layout.coordinates.size(), "coordinate")));
  }
  if (options.grid && has_list(game.variables)) {
    throw UsageError(
        fmt::format("a position of `{}` has a list, which no grid holds; leave out --grid, or draw lists of one length "
                    "with `gameproof plot`",
                    game.name));
  }
}

void require_one_sequence(const Game& game, const report::TableLayout& layout) {
  if (layout.coordinates.size() != 1) {
    throw UsageError(fmt::format("a b-file holds one sequence, and `{}` has {} coordinates; use --format csv",
                                 game.name, layout.coordinates.size()));
  }
  if (has_list(game.variables)) {
    throw UsageError(
        fmt::format("a b-file holds numbers, and a position of `{}` is a list; use --format csv", game.name));
  }
  if (!layout.movers.empty()) {
    throw UsageError(
        fmt::format("a b-file holds one sequence, and `{}` has one for each player; use --format csv, or "
                    "name the player, as in --of 'if win({}, {}) then 1 else 0'",
                    game.name, game.players[0], layout.coordinates[0]));
  }
}

}  // namespace

std::vector<std::string> coordinate_names(const Game& game) {
  std::vector<std::string> names = language::names_of(game.variables);
  if (!game.players.empty()) names.erase(names.begin());
  return names;
}

bool differs_by_mover(const Module& module, GameId id, const ExprPtr& term) {
  if (module.games[id].players.empty()) return false;
  const std::size_t slot = mover_slot(module.games[id]);
  if (!term || mentions_slot(*term, slot)) return true;
  const Game& written = language::as_written(module).games[language::declared_origin(module, id).value_or(id)];
  return mentions_slot(*written.where, slot);
}

Diagnostic gap_warning(const Game& game, report::CellState state, std::uint64_t count, const std::string& reason) {
  const bool is_undefined = state == report::CellState::Undefined;
  return {
      Severity::Warning, game.span, report::gap_text(state, count, reason),
      is_undefined ? "to give it a value there, guard it with `if`" : "what is said of the other positions is exact"};
}

void require_consistent_flags(const Options& options) {
  const std::string_view verb = options.command == "plot" ? "shows" : "lists";
  if (options.kind != ValueKind::Outcome && (options.losing || options.count)) {
    throw UsageError(fmt::format("--grundy {} every position, so it does not go with {}; leave out one of them", verb,
                                 options.count ? "--count" : "--losing"));
  }
  if (!options.term.empty() && options.losing) {
    throw UsageError(
        fmt::format("--of {} every position, so it does not go with --losing; leave out one of them", verb));
  }
  if (!options.ranges.empty() && !options.count) {
    throw UsageError("a range in --set gives one row for each setting, which a table does not fit; add --count");
  }
  if (!options.format.empty() && options.json) {
    throw UsageError("--format does not go with --json; leave out one of them");
  }
  for (const auto& [is_given, flag] : {std::pair(options.losing, "--losing"),
                                       {options.count, "--count"},
                                       {options.json, "--json"},
                                       {!options.format.empty(), "--format"}}) {
    if (options.grid && is_given)
      throw UsageError(fmt::format("--grid does not go with {}; leave out one of them", flag));
  }
  if (options.format == "bfile" && options.count) {
    throw UsageError("--format bfile does not go with --count; leave out one of them");
  }
}

report::TableLayout choose_layout(const Module& module, GameId id, const ExprPtr& term, const Options& options) {
  const Game& game = module.games[id];
  report::TableLayout layout = {.kind = options.kind,
                                .term = options.term,
                                .only_losing = options.losing,
                                .only_counts = options.count,
                                .to = options.to,
                                .settings = options.settings,
                                .coordinates = coordinate_names(game)};
  require_fitting_flags(game, layout, options);
  if (options.grid && layout.shows_numbers()) layout.format = TableFormat::Grid;
  if (differs_by_mover(module, id, term)) layout.movers = game.players;
  if (options.json) layout.format = TableFormat::Json;
  if (options.format == "csv") layout.format = TableFormat::Csv;
  if (options.format == "bfile") {
    require_one_sequence(game, layout);
    layout.format = TableFormat::Bfile;
  }
  return layout;
}

void require_room_for_grid(const report::TableLayout& layout) {
  if (!layout.shows_numbers()) {
    if (layout.is_grid()) return;
    throw UsageError(
        "these outcomes fit no grid, which has up to three coordinates and is not nearly empty; leave out --grid, or "
        "use `gameproof plot`");
  }
  if (evaluator::cells_of(layout.last) <= report::ValueGrid::most_cells) return;
  throw UsageError(fmt::format("a grid has at most {} cells; lower --to, leave out --grid, or use `gameproof plot`",
                               report::ValueGrid::most_cells));
}

std::string advice_on_counting(const Game& game, const Options& options) {
  if (!options.count || !options.term.empty() || has_list(game.variables)) return "";
  std::vector<std::string> names = language::names_of(game.variables);
  if (!game.players.empty()) names[0] = game.players[0];
  const std::string position = joined(names);
  if (!game.players.empty()) names.erase(names.begin());
  std::vector<std::string> bounds;
  for (std::size_t i = 0; i < names.size(); ++i) {
    bounds.push_back(names[i] + " <= " + options.to[options.to.size() == 1 ? 0 : i].to_string());
  }
  return fmt::format(
      "; `gameproof eval` needs no table if the losers have a pattern: give it 'count {0} where {1} and "
      "position({2}): lose({2})'",
      joined(names), joined(bounds, " and "), position);
}

}  // namespace gameproof::cli
