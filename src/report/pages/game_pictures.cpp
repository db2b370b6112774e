// Chooses a game's pictures: a strip for one coordinate, a plane for two, slices of planes for more. A list is shown at
// a few lengths, with its members as coordinates, and givens at a few small settings.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/list.hpp"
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
constexpr int grundy_side = 16;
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

bool have_same_outcomes(const Table& a, const Table& b) {
  for (std::uint64_t cell = 0; cell < a.cells(); ++cell) {
    if (a.is_position(cell) != b.is_position(cell) || a.loses(cell) != b.loses(cell)) return false;
  }
  return true;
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
bool drop_variants(std::map<Values, bool>& loses, void (*simplify)(Values&)) {
  std::map<Values, bool> kept;
  for (const auto& [list, is_lost] : loses) {
    Values simple = list;
    simplify(simple);
    const auto found = loses.find(simple);
    if (found == loses.end() || found->second != is_lost) return false;
    kept.insert(*found);
  }
  const bool has_dropped = kept.size() < loses.size();
  loses = std::move(kept);
  return has_dropped;
}

class Illustrator {
 public:
  Illustrator(const Module& module, GameId id, const Run* run)
      : module_(module),
        id_(id),
        game_(module.games[id]),
        coordinates_(std::span(game_.variables).subspan(game_.givens.size())),
        sampler_(module, id, run) {}

  std::vector<Picture> draw() {
    if (!game_.givens.empty()) {
      is_one_heap_game(game_) ? add_rows() : add_settings();
    } else if (has_list(game_.variables)) {
      add_lists();
    } else {
      add_tables();
      if (is_one_heap_game(game_) && is_played_side_by_side(module_, id_)) add_heaps();
    }
    return std::move(pictures_);
  }

 private:
  void add_tables() {
    const Names axes = language::names_of(game_.variables);
    const auto add = [&](ValueKind kind, const std::vector<int>& sides, Picture (*paint)(const Table&, const Names&)) {
      if (kind == ValueKind::Grundy && game_.is_misere) return;
      if (const std::optional<Table> table = sampler_.table(kind, sides)) pictures_.push_back(paint(*table, axes));
    };
    if (axes.size() == 1) {
      add(ValueKind::Outcome, {strip_length}, losing_strip);
      add(ValueKind::Grundy, {strip_length}, grundy_chart);
    } else if (axes.size() == 2) {
      add(ValueKind::Outcome, sides_for(2, plane_side), losing_plane);
      add(ValueKind::Grundy, sides_for(2, grundy_side), grundy_plane);
    } else if (axes.size() > 2) {
      add(ValueKind::Outcome, sides_for(axes.size(), slice_side), losing_slices);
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
      drawn += add(at_length({}, length), fmt::format("Lists of length {}. ", length)) ? 1 : 0;
      if (drawn > 0 && coordinates_.size() > 1) return;
    }
    if (coordinates_.size() > 1) return;
    add(stacks([](const Values& list) { return std::vector<Values>{{List(list).boxed()}}; }, "lists", "members"), "");
  }

  /// One heap: a row for each setting that plays differently from those before it.
  void add_rows() {
    std::vector<LabelledTable> rows;
    for (const Values& setting : sampler_.settings(settings_tried)) {
      std::optional<Table> table = sampler_.outcomes({row_length}, placement(setting, 0));
      if (!table) continue;
      const auto is_same = [&](const LabelledTable& row) { return have_same_outcomes(row.table, *table); };
      if (std::ranges::none_of(rows, is_same)) rows.push_back({describe(game_.variables, setting), std::move(*table)});
      if (rows.size() == most_rows) break;
    }
    if (!rows.empty()) pictures_.push_back(losing_rows(rows, coordinates_[0].name));
  }

  void add_settings() {
    const bool is_list_game = std::ranges::any_of(coordinates_, &Variable::is_list);
    for (const Values& setting : sampler_.settings(2 * settings_drawn)) {
      const std::string label = "With " + describe(game_.variables, setting);
      if (!is_list_game) add(at_length(setting, 0), label + ". ");
      for (std::size_t length = coordinates_.size() > 1 ? 2 : 3; is_list_game && length <= longest_list_drawn;
           ++length) {
        std::optional<Picture> picture = at_length(setting, length);
        if (!picture) continue;
        add(std::move(picture), fmt::format("{}, lists of length {}. ", label, length));
        break;
      }
      if (pictures_.size() == settings_drawn) return;
    }
  }

  /// False if there is no picture, or the game has the same one already.
  bool add(std::optional<Picture> picture, const std::string& opening) {
    if (!picture || std::ranges::find(pictures_, picture->svg, &Picture::svg) != pictures_.end()) return false;
    picture->caption.insert(0, opening);
    pictures_.push_back(std::move(*picture));
    return true;
  }

  /// The integers are the coordinates in order, with `length` members for each list.
  Placement placement(const Values& setting, std::size_t length) const {
    return [this, setting, length](const Values& integers) {
      Values position = setting;
      auto next = integers.begin();
      for (const Variable& coordinate : coordinates_) {
        const auto end = next + static_cast<std::ptrdiff_t>(coordinate.is_list ? length : 1);
        position.push_back(coordinate.is_list ? List(Values(next, end)).boxed() : *next);
        next = end;
      }
      return std::vector<Values>{position};
    };
  }

  std::optional<Picture> at_length(const Values& setting, std::size_t length) const {
    Names axes;
    for (const Variable& coordinate : coordinates_) {
      if (!coordinate.is_list) axes.push_back(coordinate.name);
      for (std::size_t i = 0; coordinate.is_list && i < length; ++i) {
        axes.push_back(fmt::format("{}[{}]", coordinate.name, i));
      }
    }
    return searched(axes, placement(setting, length));
  }

  /// Requires two or more axes.
  std::optional<Picture> searched(const Names& axes, const Placement& place) const {
    for (const int side : searched_sides) {
      if (const std::optional<Table> table = sampler_.outcomes(sides_for(axes.size(), side), place)) {
        return axes.size() == 2 ? losing_plane(*table, axes) : losing_slices(*table, axes);
      }
    }
    return std::nullopt;
  }

  std::optional<Picture> stacks(const Placement& place, std::string_view subject, std::string_view parts) const {
    std::map<Values, bool> loses = sampler_.losing_lists(size_of_stacks, place);
    const bool are_sorted = drop_variants(loses, [](Values& list) { std::ranges::sort(list); });
    const bool lack_zeros = drop_variants(loses, [](Values& list) { std::erase(list, 0); });
    std::vector<Values> losers;
    for (const auto& [list, is_lost] : loses) {
      if (is_lost) losers.push_back(list);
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
  Sampler sampler_;
  std::vector<Picture> pictures_;
};

}  // namespace

std::vector<Picture> game_pictures(const Module& module, GameId id, const Run* run) {
  return Illustrator(module, id, run).draw();
}

}  // namespace gameproof::report
