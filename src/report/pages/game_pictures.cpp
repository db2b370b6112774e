// Chooses a game's pictures: a strip for one coordinate, a plane for two, slices of planes for more. A list is shown at
// a few lengths, with its members as coordinates, and givens at a few small settings. Where the
// players differ, each picture is drawn with each of them to start.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include "core/list.hpp"
#include "core/players.hpp"
#include "core/reach.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/vocabulary.hpp"
#include "language/written.hpp"
#include "report/pages/drawings.hpp"
#include "report/pages/pictures.hpp"
#include "report/pages/samples.hpp"

namespace gameproof::report {
namespace {

using evaluator::Table;

constexpr int strip_length = 96;
constexpr int plane_side = 51;
constexpr int numbered_side = 16;
constexpr int slice_side = 16;
constexpr int slice_count = 6;
/// Positions that no table holds are searched one by one, in the first of these squares that the work allows.
constexpr int searched_sides[] = {16, 8};

constexpr int row_length = 41;
constexpr std::size_t most_rows = 8;
constexpr std::size_t settings_tried = 40;
constexpr std::size_t settings_drawn = 2;
constexpr std::size_t longest_list_drawn = 8;
constexpr int size_of_stacks = 4;
constexpr std::size_t most_stacks = 24;

/// The sides of a plane or of slices, for so many coordinates. Those after the third stay at 0.
std::vector<int> sides_for(std::size_t coordinates, int side) {
  std::vector<int> sides = {side, side, slice_count};
  sides.resize(coordinates, 1);
  return sides;
}

bool have_same_outcomes(const LabelledTable& one, const LabelledTable& other) {
  const Table& a = one.table;
  const Table& b = other.table;
  for (std::uint64_t cell = 0; cell < a.cells(); ++cell) {
    if (a.is_position(cell) != b.is_position(cell) || a.is_known(cell) != b.is_known(cell)) return false;
    if (a.is_known(cell) && a.outcome(cell) != b.outcome(cell)) return false;
  }
  return true;
}

/// The lengths and scores of this game that the file's claims ask about.
std::set<ValueKind> optima_asked(const Module& module, GameId game) {
  const Module& written = language::as_written(module);
  std::set<ValueKind> kinds;
  const auto note = [&](const Expr& node) {
    const std::optional<ValueKind> kind = value_asked_by(node.op);
    if (kind && is_optimum(*kind) && node.index == game) kinds.insert(*kind);
  };
  for (const Claim& claim : written.claims) {
    for (const ExprPtr& root : terms_through_definitions(written, claim)) for_each_node(*root, note);
  }
  return kinds;
}

bool is_played_side_by_side(const Module& module, GameId game) {
  const auto asks = [&](const Expr& node) {
    return is_game_query(node.op) && node.index == game && node.args.back()->op != Op::Tuple;
  };
  const auto claim_asks = [&](const Claim& claim) {
    return contains(*claim.where, asks) || contains(*claim.body, asks);
  };
  return splits_heaps(module.games[game]) || std::ranges::any_of(language::as_written(module).claims, claim_asks);
}

/// Keeps only the lists that `simplify` leaves alone, if it makes each list one with the same outcome.
bool drop_variants(std::map<Values, Outcome>& outcomes, void (*simplify)(Values&)) {
  std::map<Values, Outcome> kept;
  for (const auto& [list, outcome] : outcomes) {
    Values simple = list;
    simplify(simple);
    const auto found = outcomes.find(simple);
    if (found == outcomes.end() || found->second != outcome) return false;
    kept.insert(*found);
  }
  const bool has_dropped = kept.size() < outcomes.size();
  outcomes = std::move(kept);
  return has_dropped;
}

/// A `start` is what stands before the user's coordinates in a position: a setting of the givens, then the mover.
class Illustrator {
 public:
  Illustrator(const Module& module, GameId id, const Run* run)
      : module_(module),
        id_(id),
        game_(module.games[id]),
        coordinates_(std::span(game_.variables).subspan(first_coordinate(game_))),
        is_list_game_(std::ranges::any_of(coordinates_, &Variable::is_list)),
        sampler_(module, id, run) {}

  std::vector<Picture> draw() {
    const bool has_starts = !game_.givens.empty() || !game_.players.empty();
    if (has_starts && coordinates_.size() == 1 && !is_list_game_) {
      add_rows();
    } else if (!game_.givens.empty()) {
      add_settings();
    } else if (is_list_game_) {
      add_lists();
    } else {
      add_tables();
    }
    for (const ValueKind kind : optima_asked(module_, id_)) add_values(kind);
    return std::move(pictures_);
  }

 private:
  using Painter = std::function<std::optional<Picture>(const Values& start)>;

  void add_tables() {
    const Names axes = axes_at(0);
    const auto add_table = [&](const std::vector<int>& sides, Picture (*paint)(const Table&, const Names&)) {
      add_for_starters({}, "", [&](const Values& start) {
        const std::optional<Table> table = sampler_.table(ValueKind::Outcome, start, sides);
        return table ? std::optional(paint(*table, axes)) : std::nullopt;
      });
    };
    if (axes.size() == 1) add_table({strip_length}, losing_strip);
    if (axes.size() == 2) add_table(sides_for(2, plane_side), losing_plane);
    if (axes.size() > 2) add_table(sides_for(axes.size(), slice_side), losing_slices);
    if (admits_sums(game_) && !game_.is_misere) add_values(ValueKind::Grundy);
    if (is_one_heap_game(game_) && is_played_side_by_side(module_, id_)) add_heaps();
  }

  /// Of one or two coordinates, or lists of length 2, at the smallest setting.
  void add_values(ValueKind kind) {
    const Names axes = axes_at(2);
    if (axes.empty() || axes.size() > 2) return;
    const std::vector<int> sides = axes.size() == 1 ? std::vector{strip_length} : sides_for(2, numbered_side);
    for (const Values& setting : settings(1)) {
      std::string opening = setting.empty() ? "" : fmt::format("With {}. ", describe(game_.variables, setting));
      if (is_list_game_) opening += "Lists of length 2. ";
      add_for_starters(setting, opening, [&](const Values& start) -> std::optional<Picture> {
        const std::optional<Table> table = sample(kind, start, sides, 2);
        if (!table) return std::nullopt;
        return value_picture(*table, axes);
      });
    }
  }

  void add_heaps() {
    const Placement place = [](const Values& heaps) {
      std::vector<Values> positions;
      for (const Integer& heap : heaps) positions.push_back({heap});
      return positions;
    };
    add(searched({"one heap", "the other"}, place), "Two heaps side by side. ");
    add(stacks(place, "positions", "heaps side by side"), "");
  }

  void add_lists() {
    std::size_t drawn = 0;
    for (std::size_t length = 2; length <= longest_list_drawn && (drawn == 0 || length <= 3); ++length) {
      drawn += add_for_starters({}, fmt::format("Lists of length {}. ", length), at_length(length)) > 0 ? 1 : 0;
      if (drawn > 0 && coordinates_.size() > 1) return;
    }
    if (coordinates_.size() > 1) return;
    add_for_starters({}, "", [&](const Values& start) {
      const Placement place = [&](const Values& list) {
        return std::vector<Values>{concatenated(start, {List(list).boxed()})};
      };
      return stacks(place, "lists", "members");
    });
  }

  /// One heap: a row for each starter, at each setting that plays differently from those before it.
  void add_rows() {
    std::vector<LabelledTable> rows;
    for (const Values& setting : settings(settings_tried)) {
      std::vector<LabelledTable> group = rows_of(setting);
      bool is_new = !group.empty();
      for (std::size_t first = 0; is_new && first + group.size() <= rows.size(); first += group.size()) {
        is_new = !std::ranges::equal(std::span(rows).subspan(first, group.size()), group, have_same_outcomes);
      }
      if (is_new) std::ranges::move(group, std::back_inserter(rows));
      if (rows.size() >= most_rows) break;
    }
    if (rows.empty()) return;
    pictures_.push_back(losing_rows(rows, coordinates_[0].name));
    if (game_.givens.empty()) return;
    pictures_.back().caption +=
        game_.players.empty() ? " Each row is one small setting; one that would repeat an earlier row is left out."
                              : " Each pair of rows is one small setting; one that would repeat is left out.";
  }

  /// All of them, or none.
  std::vector<LabelledTable> rows_of(const Values& setting) const {
    std::vector<LabelledTable> rows;
    for (const Values& start : starts(setting)) {
      std::optional<Table> table = sample(ValueKind::Outcome, start, {row_length}, 0);
      if (!table) return {};
      std::vector<std::string> label;
      if (!setting.empty()) label.push_back(describe(game_.variables, setting));
      if (!game_.players.empty()) label.push_back(game_.players[rows.size()] + " starts");
      rows.push_back({joined(label), std::move(*table)});
    }
    return rows;
  }

  void add_settings() {
    std::size_t drawn = 0;
    for (const Values& setting : settings(2 * settings_drawn)) {
      const std::size_t before = pictures_.size();
      const std::string label = "With " + describe(game_.variables, setting);
      if (!is_list_game_) add_for_starters(setting, label + ". ", at_length(0));
      for (std::size_t length = coordinates_.size() > 1 ? 2 : 3; is_list_game_ && length <= longest_list_drawn;
           ++length) {
        const std::string opening = fmt::format("{}, lists of length {}. ", label, length);
        if (add_for_starters(setting, opening, at_length(length)) > 0) break;
      }
      drawn += pictures_.size() > before ? 1 : 0;
      if (drawn == settings_drawn) return;
    }
  }

  std::vector<Values> settings(std::size_t most) const {
    return game_.givens.empty() ? std::vector<Values>(1) : sampler_.settings(most);
  }

  std::vector<Values> starts(const Values& setting) const {
    if (game_.players.empty()) return {setting};
    return {concatenated(setting, {Integer(0)}), concatenated(setting, {Integer(1)})};
  }

  /// One picture serves both players if it is the same. Gives the number that could be drawn.
  std::size_t add_for_starters(const Values& setting, const std::string& opening, const Painter& paint) {
    const std::vector<std::optional<Picture>> drawn = mapped(starts(setting), paint);
    if (game_.players.empty()) {
      add(drawn[0], opening);
    } else if (drawn[0] && drawn[1] && drawn[0]->drawing == drawn[1]->drawing) {
      add(drawn[0], opening + "Whoever starts. ");
    } else {
      for (std::size_t mover = 0; mover < drawn.size(); ++mover) {
        add(drawn[mover], fmt::format("{}When {} starts. ", opening, game_.players[mover]));
      }
    }
    return drawn.size() - std::ranges::count(drawn, false, &std::optional<Picture>::has_value);
  }

  /// Unless there is no picture, or the game has the same one already.
  void add(std::optional<Picture> picture, const std::string& opening) {
    if (!picture || std::ranges::find(pictures_, picture->drawing, &Picture::drawing) != pictures_.end()) return;
    picture->caption.insert(0, opening);
    pictures_.push_back(std::move(*picture));
  }

  std::optional<Table> sample(ValueKind kind, const Values& start, const std::vector<int>& sides,
                              std::size_t length) const {
    if (game_.givens.empty() && !is_list_game_) return sampler_.table(kind, start, sides);
    return sampler_.search(kind, sides, placement(start, length));
  }

  /// The integers are the coordinates in order, with `length` members for each list.
  Placement placement(const Values& start, std::size_t length) const {
    return [this, start, length](const Values& integers) {
      Values position = start;
      auto next = integers.begin();
      for (const Variable& coordinate : coordinates_) {
        const auto end = next + static_cast<std::ptrdiff_t>(coordinate.is_list ? length : 1);
        position.push_back(coordinate.is_list ? List(Values(next, end)).boxed() : *next);
        next = end;
      }
      return std::vector<Values>{position};
    };
  }

  Names axes_at(std::size_t length) const {
    Names axes;
    for (const Variable& coordinate : coordinates_) {
      if (!coordinate.is_list) axes.push_back(coordinate.name);
      for (std::size_t i = 0; coordinate.is_list && i < length; ++i) {
        axes.push_back(fmt::format("{}[{}]", coordinate.name, i));
      }
    }
    return axes;
  }

  Painter at_length(std::size_t length) const {
    return [this, length](const Values& start) { return searched(axes_at(length), placement(start, length)); };
  }

  /// Requires two or more axes.
  std::optional<Picture> searched(const Names& axes, const Placement& place) const {
    for (const int side : searched_sides) {
      if (const std::optional<Table> table = sampler_.search(ValueKind::Outcome, sides_for(axes.size(), side), place)) {
        return axes.size() == 2 ? losing_plane(*table, axes) : losing_slices(*table, axes);
      }
    }
    return std::nullopt;
  }

  std::optional<Picture> stacks(const Placement& place, std::string_view subject, std::string_view parts) const {
    std::map<Values, Outcome> outcomes = sampler_.outcomes_of_lists(size_of_stacks, place);
    const bool are_sorted = drop_variants(outcomes, [](Values& list) { std::ranges::sort(list); });
    const bool lack_zeros = drop_variants(outcomes, [](Values& list) { std::erase(list, 0); });
    std::vector<Values> losers;
    for (const auto& [list, outcome] : outcomes) {
      if (outcome == Outcome::Loss) losers.push_back(list);
    }
    if (losers.empty()) return std::nullopt;
    std::ranges::sort(
        losers, [](const Values& a, const Values& b) { return comes_before({List(a).boxed()}, {List(b).boxed()}); });
    const bool is_cut = losers.size() > most_stacks;
    if (is_cut) losers.resize(most_stacks);
    std::string caption = fmt::format("{0} losing {1} of up to {3} {2}, each at most {3}.",
                                      is_cut ? "The first" : "All", subject, parts, size_of_stacks);
    if (are_sorted) caption += " Order makes no difference among these, so each is shown once.";
    if (lack_zeros) caption += " Zeros change no outcome here, and are left out.";
    return Picture{stacks_of_tokens(losers), caption};
  }

  const Module& module_;
  GameId id_;
  const Game& game_;
  std::span<const Variable> coordinates_;
  bool is_list_game_;
  Sampler sampler_;
  std::vector<Picture> pictures_;
};

}  // namespace

std::vector<Picture> game_pictures(const Module& module, GameId id, const Run* run) {
  return Illustrator(module, id, run).draw();
}

}  // namespace gameproof::report
