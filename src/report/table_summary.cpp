#include "report/table_summary.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::report {
namespace {

struct Sort {
  std::string_view word;
  std::uint64_t Counts::*count;

  std::string field() const { return fmt::format("{}_count", word); }
};

constexpr Sort losing = {"losing", &Counts::losing};
constexpr Sort drawn = {"drawn", &Counts::drawn};
constexpr Sort undefined = {word_for(CellState::Undefined), &Counts::undefined};
constexpr Sort undecided = {word_for(CellState::Undecided), &Counts::undecided};

/// Those that the rules allow, so that each setting of a sweep has the same.
std::vector<Sort> sorts_of(const Game& game, const TableLayout& layout) {
  if (layout.has_term()) return {undefined, undecided};
  if (game.allows_endless_play) return {losing, drawn, undecided};
  if (has_draws(game)) return {losing, drawn};
  return {losing};
}

std::string_view verb(std::uint64_t count) { return count == 1 ? "is" : "are"; }

/// "alice," or nothing.
std::string mover_field(const TableLayout& layout, std::size_t mover, std::string_view separator) {
  return layout.movers.empty() ? "" : fmt::format("{}{}", layout.movers[mover], separator);
}

std::vector<Json> json_values(const TableLayout& layout, const TableCounts& counts) {
  std::vector<Json> entries;
  for (std::size_t mover = 0; mover < counts.by_mover().size(); ++mover) {
    for (const auto& [value, times] : counts.by_mover()[mover].values) {
      Json::Members entry = {{"value", value}, {"count", Integer(times)}};
      if (!layout.movers.empty()) entry.emplace(entry.begin(), "mover", layout.movers[mover]);
      entries.push_back(Json::object(entry));
    }
  }
  return entries;
}

Json count_json(const Game& game, const TableLayout& layout, const TableCounts& counts) {
  return Json::object(concatenated(json_head(game, layout), json_counts(game, layout, counts)));
}

/// "0=12 5=3", or "alice:0=12 bob:0=7".
std::string values_in_one_field(const TableLayout& layout, const TableCounts& counts) {
  std::vector<std::string> parts;
  for (std::size_t mover = 0; mover < counts.by_mover().size(); ++mover) {
    for (const auto& [value, times] : counts.by_mover()[mover].values) {
      parts.push_back(fmt::format("{}{}={}", mover_field(layout, mover, ":"), value.to_string(), times));
    }
  }
  return joined(parts, " ");
}

std::string losing_column(const std::string& mover) { return fmt::format("{} {}", losing.field(), mover); }

}  // namespace

std::string outcomes_sentence(const Game& game, const Counts& counts) {
  const bool is_one = counts.positions == 1 || counts.losing == 1;
  std::vector<std::string> parts = {
      fmt::format("{} of {} {}", counts.losing, counted(counts.positions, "position"), is_one ? "loses" : "lose")};
  if (has_draws(game)) parts.push_back(fmt::format("{} {} drawn", counts.drawn, verb(counts.drawn)));
  if (counts.undecided > 0) parts.push_back(fmt::format("{} {} undecided", counts.undecided, verb(counts.undecided)));
  return listed(parts) + ".\n";
}

std::string summary_text(const Game& game, const TableLayout& layout, const TableCounts& counts) {
  std::string text;
  for (std::size_t mover = 0; mover < counts.by_mover().size(); ++mover) {
    if (!layout.movers.empty()) text += fmt::format("When {} starts, ", layout.movers[mover]);
    text += outcomes_sentence(game, counts.by_mover()[mover]);
  }
  if (counts.total(&Counts::undecided) == 0) return text;
  return text + printable(fmt::format("Those are marked ?. For example, {}.", counts.reason(CellState::Undecided))) +
         '\n';
}

std::string gap_text(CellState state, std::uint64_t count, const std::string& reason) {
  const std::string positions = counted(count, "position");
  const std::string example = reason.empty() ? "" : "; for example, " + reason;
  if (state == CellState::Undefined) return fmt::format("the term is undefined at {}{}", positions, example);
  return fmt::format("{} {} undecided{}", positions, verb(count), example);
}

Json::Members json_head(const Game& game, const TableLayout& layout) {
  Json::Members members = {{"schema", json_schema},
                           {"game", game.name},
                           {"misere", game.is_misere},
                           {"variables", layout.coordinates},
                           {"to", layout.to.size() == 1 ? Json(layout.to[0]) : Json(layout.to)},
                           {"settings", to_json(layout.settings)}};
  if (!game.players.empty()) members.emplace_back("players", game.players);
  if (layout.has_term()) members.emplace_back("of", layout.term);
  return members;
}

Json::Members json_counts(const Game& game, const TableLayout& layout, const TableCounts& counts) {
  const std::vector<Sort> sorts = sorts_of(game, layout);
  Json::Members members;
  for (const Sort& sort : sorts) members.emplace_back(sort.field(), Integer(counts.total(sort.count)));
  for (const CellState state : {CellState::Undefined, CellState::Undecided}) {
    const std::string& reason = counts.reason(state);
    if (!reason.empty()) members.emplace_back(fmt::format("{}_reason", word_for(state)), reason);
  }
  Json::Members by_mover;
  for (std::size_t mover = 0; mover < layout.movers.size(); ++mover) {
    Json::Members own;
    for (const Sort& sort : sorts) own.emplace_back(sort.field(), Integer(counts.by_mover()[mover].*sort.count));
    by_mover.emplace_back(layout.movers[mover], Json::object(own));
  }
  if (!by_mover.empty()) members.emplace_back("by_mover", Json::object(by_mover));
  if (layout.has_term() && layout.only_counts) members.emplace_back("value_counts", json_values(layout, counts));
  return members;
}

std::string count_text(const Game& game, const TableLayout& layout, const TableCounts& counts) {
  if (layout.format == TableFormat::Json) return count_json(game, layout, counts).line();
  std::string text;
  if (layout.format == TableFormat::Csv) text = layout.movers.empty() ? "value,count\n" : "mover,value,count\n";
  for (std::size_t mover = 0; mover < counts.by_mover().size(); ++mover) {
    const Counts& own = counts.by_mover()[mover];
    const std::string lead = mover_field(layout, mover, ",");
    if (!layout.has_term()) {
      text += fmt::format("{}{}\n", lead, own.losing);
      continue;
    }
    for (const auto& [value, times] : own.values) text += fmt::format("{}{},{}\n", lead, value.to_string(), times);
    for (const Sort& sort : sorts_of(game, layout)) {
      if (own.*sort.count > 0) text += fmt::format("{}{},{}\n", lead, sort.word, own.*sort.count);
    }
  }
  return text;
}

std::vector<std::string> count_columns(const Game& game, const TableLayout& layout) {
  const std::vector<std::string> totals = mapped(sorts_of(game, layout), &Sort::field);
  if (layout.has_term()) return concatenated({"value_counts"}, totals);
  return concatenated(totals, mapped(layout.movers, losing_column));
}

Row count_row(const Game& game, const TableLayout& layout, const TableCounts& counts) {
  Row row = {.json = count_json(game, layout, counts)};
  std::vector<std::string> details;
  for (const Sort& sort : sorts_of(game, layout)) {
    const std::uint64_t count = counts.total(sort.count);
    row.cells[sort.field()] = std::to_string(count);
    if (count > 0 && sort.count != losing.count) details.push_back(fmt::format("{} {}", count, sort.word));
  }
  if (layout.has_term()) {
    row.outcome = row.cells["value_counts"] = values_in_one_field(layout, counts);
  } else {
    std::vector<std::string> parts;
    for (std::size_t mover = 0; mover < counts.by_mover().size(); ++mover) {
      const std::string count = std::to_string(counts.by_mover()[mover].losing);
      parts.push_back(mover_field(layout, mover, " ").append(count));
      if (!layout.movers.empty()) row.cells[losing_column(layout.movers[mover])] = count;
    }
    row.outcome = joined(parts);
  }
  if (!details.empty()) row.outcome += fmt::format("{}({})", row.outcome.empty() ? "" : " ", joined(details));
  return row;
}

}  // namespace gameproof::report
