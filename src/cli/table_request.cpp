#include "cli/table_request.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/vocabulary.hpp"
#include "language/written.hpp"

namespace gameproof::cli {
namespace {

using report::TableFormat;

/// A term such as `score(alice, n)` is the same whoever is to move, and so is shown once.
bool differs_by_mover(const Module& module, GameId id, const ExprPtr& term) {
  if (module.games[id].players.empty()) return false;
  const std::size_t slot = mover_slot(module.games[id]);
  if (!term || mentions_slot(*term, slot)) return true;
  const Game& written = language::as_written(module).games[language::declared_origin(module, id).value_or(id)];
  return mentions_slot(*written.where, slot);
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

void require_consistent_flags(const Options& options) {
  if (options.kind != ValueKind::Outcome && (options.losing || options.count)) {
    throw UsageError(fmt::format("--grundy lists every position, so it does not go with {}; leave out one of them",
                                 options.count ? "--count" : "--losing"));
  }
  if (!options.term.empty() && options.losing) {
    throw UsageError("--of lists every position, so it does not go with --losing; leave out one of them");
  }
  if (!options.ranges.empty() && !options.count) {
    throw UsageError("a range in --set gives one row for each setting, which a table does not fit; add --count");
  }
  if (!options.format.empty() && options.json) {
    throw UsageError("--format does not go with --json; leave out one of them");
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
                                .coordinates = language::names_of(game.variables)};
  if (!game.players.empty()) layout.coordinates.erase(layout.coordinates.begin());
  if (differs_by_mover(module, id, term)) layout.movers = game.players;
  if (options.json) layout.format = TableFormat::Json;
  if (options.format == "csv") layout.format = TableFormat::Csv;
  if (options.format == "bfile") {
    require_one_sequence(game, layout);
    layout.format = TableFormat::Bfile;
  }
  return layout;
}

std::string advice_on_counting(const Game& game, const Options& options) {
  if (!options.count || !options.term.empty() || has_list(game.variables)) return "";
  std::vector<std::string> names = language::names_of(game.variables);
  if (!game.players.empty()) names[0] = game.players[0];
  const std::string position = joined(names);
  if (!game.players.empty()) names.erase(names.begin());
  const auto bounded = [&](const std::string& name) { return name + " <= " + options.to.to_string(); };
  return fmt::format(
      "; `gameproof eval` needs no table if the losers have a pattern: give it 'count {0} where {1} and "
      "position({2}): lose({2})'",
      joined(names), joined(mapped(names, bounded), " and "), position);
}

}  // namespace gameproof::cli
