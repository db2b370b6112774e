#include "cli/plot_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/values.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/region.hpp"
#include "language/reporter.hpp"
#include "report/figures/ruler.hpp"

namespace gameproof::cli {
namespace {

constexpr int most_panels = 36;
/// Where all the slices would be too many, about this many are shown.
constexpr int panels_of_a_sample = 12;
/// No table is longer, and nothing that is counted along an axis overflows.
constexpr std::int64_t longest_axis = 1'000'000'000'000'000;

class PlotPlanner {
 public:
  PlotPlanner(const Module& module, GameId id, const std::vector<std::string>& movers, const Options& options)
      : module_(module), id_(id), game_(module.games[id]), movers_(movers), options_(options) {
    for (std::size_t mover = 0; mover < std::max<std::size_t>(movers.size(), 1); ++mover) starters_.push_back(mover);
  }

  PlotRequest plan(evaluator::Evaluator& evaluator, Budget& budget) {
    request_.lengths = list_lengths(module_, id_, options_, evaluator, budget);
    request_.coordinates = plot_coordinates(game_, request_.lengths, options_, request_.notes);
    std::set<std::string> sliced;
    for (const auto& [name, values] : options_.slices) {
      if (!sliced.insert(name).second) {
        throw UsageError(
            fmt::format("--slice names `{0}` twice; list its values at once, as in --slice {0}=1,4", name));
      }
      name == "mover" && !game_.players.empty() ? choose_starter(values) : choose_slices(name, values);
    }
    shrink_to_positions(budget);
    choose_axes();
    sample_slices();
    for (const std::size_t mover : starters_) {
      const std::vector<std::string> title(movers_.empty() ? 0 : 1, movers_.empty() ? "" : movers_[mover] + " starts");
      add_slices({"", mover}, title);
    }
    return std::move(request_);
  }

 private:
  std::size_t index_of(std::string_view flag, const std::string& name) const {
    const std::vector<std::string> names = mapped(request_.coordinates, &PlotCoordinate::name);
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return found - names.begin();
    throw UsageError(fmt::format("{}: {} is not a coordinate of the plot, which has {}; name one of those", flag,
                                 language::quote(name), listed(names, 8)));
  }

  void choose_starter(const std::string& name) {
    if (movers_.empty()) throw UsageError("the term is the same whoever is to move; leave out --slice mover");
    if (!is_among(name, movers_)) {
      throw UsageError(fmt::format("{} is not a player; write --slice mover={} or --slice mover={}",
                                   language::quote(name), movers_[0], movers_[1]));
    }
    starters_ = {name == movers_[0] ? 0U : 1U};
  }

  /// "3", "1,4,9" or "0..5".
  void choose_slices(const std::string& name, const std::string& text) {
    PlotCoordinate& coordinate = request_.coordinates[index_of("--slice", name)];
    std::set<Integer> chosen;
    for (const std::string_view part : split_outside_brackets(text, ",")) {
      const Values ends = mapped(split_outside_brackets(part, ".."), [&](std::string_view end) {
        return read_argument("--slice " + name, {}, end, options_.check);
      });
      if (ends.size() > 2 || std::ranges::any_of(ends, &Integer::is_list) || ends.front() > ends.back()) {
        throw UsageError(fmt::format(
            "--slice {0}={1} is neither numbers nor a range; write, for example, --slice {0}=1,4 or --slice {0}=0..5",
            name, text));
      }
      for (Integer value = ends.front(); value <= ends.back() && chosen.size() <= most_panels; value += 1) {
        chosen.insert(value);
      }
    }
    coordinate.chosen.assign(chosen.begin(), chosen.end());
    coordinate.first = coordinate.chosen.front();
    coordinate.last = coordinate.chosen.back();
  }

  /// One bound for several coordinates is often far too wide for one of them, such as a flag.
  void shrink_to_positions(Budget& budget) {
    std::vector<PlotCoordinate>& coordinates = request_.coordinates;
    const auto lies_in_box = [](const PlotCoordinate& one) { return one.first >= 0 && one.last < longest_axis; };
    if (options_.to.size() > 1 || coordinates.size() == 1 || has_list(game_.variables)) return;
    if (!std::ranges::all_of(coordinates, lies_in_box)) return;
    const evaluator::Region region(module_, game_, mapped(coordinates, &PlotCoordinate::last), budget);
    for (PlotCoordinate& coordinate : coordinates) {
      if (coordinate.chosen.empty())
        coordinate.last = std::max<Integer>(coordinate.first, region.last()[coordinate.slot]);
    }
  }

  /// Unless --axes names them: the first two coordinates that are not sliced, and have more than one value.
  void choose_axes() {
    const std::vector<PlotCoordinate>& coordinates = request_.coordinates;
    std::vector<std::size_t>& axes = request_.axes;
    for (const std::string& name : options_.axes) {
      axes.push_back(index_of("--axes", name));
      if (coordinates[axes.back()].chosen.empty()) continue;
      throw UsageError(fmt::format("`{}` cannot be both an axis and sliced; bound an axis with --from and --to", name));
    }
    for (std::size_t i = 0; options_.axes.empty() && i < coordinates.size() && axes.size() < 2; ++i) {
      if (coordinates[i].chosen.empty() && coordinates[i].count() > 1) axes.push_back(i);
    }
    for (std::size_t i = 0; i < coordinates.size() && axes.empty(); ++i) {
      if (coordinates[i].chosen.empty()) axes.push_back(i);
    }
    if (axes.empty()) throw UsageError("--slice names every coordinate, which leaves no axis; leave one of them out");
    if (axes.size() == 2 && options_.wrap > 0) {
      throw UsageError(fmt::format("--wrap folds one axis, and this plot has two; leave it out, or add --axes {}",
                                   coordinates[axes[0]].name));
    }
    for (const std::size_t axis : axes) {
      if (coordinates[axis].count() <= longest_axis) continue;
      throw LimitReached(Limit::Memory,
                         fmt::format("`{}` has more values than any machine can tabulate; lower --to, or raise --from",
                                     coordinates[axis].name));
    }
  }

  Integer count_panels() const {
    Integer count = starters_.size();
    for (std::size_t i = 0; i < request_.coordinates.size(); ++i) {
      if (!is_among(i, request_.axes)) count *= request_.coordinates[i].count();
    }
    return count;
  }

  /// If there are too many, keeps the lowest few values of each coordinate that --slice does not name.
  void sample_slices() {
    if (count_panels() <= most_panels) return;
    std::vector<PlotCoordinate*> free;
    Values lasts;
    for (std::size_t i = 0; i < request_.coordinates.size(); ++i) {
      PlotCoordinate& coordinate = request_.coordinates[i];
      if (is_among(i, request_.axes) || !coordinate.chosen.empty()) continue;
      free.push_back(&coordinate);
      lasts.push_back(std::exchange(coordinate.last, coordinate.first));
    }
    if (count_panels() > most_panels) {
      throw UsageError(fmt::format("a plot has at most {} panels; give --slice fewer values", most_panels));
    }
    for (int round = 1; round < panels_of_a_sample; ++round) {
      for (std::size_t i = 0; i < free.size(); ++i) {
        if (free[i]->last == lasts[i]) continue;
        free[i]->last += 1;
        if (count_panels() > panels_of_a_sample) free[i]->last -= 1;
      }
    }
    for (std::size_t i = 0; i < free.size(); ++i) {
      if (free[i]->last == lasts[i]) continue;
      request_.notes.push_back(
          fmt::format("there is room only for the slices up to {0} = {1}; choose others with --slice '{0}=FIRST..LAST'",
                      free[i]->name, free[i]->last.to_string()));
    }
  }

  /// All that begin with the values in the slice's corner.
  void add_slices(Slice slice, const std::vector<std::string>& title) {
    const std::size_t index = slice.corner.size();
    if (index == request_.coordinates.size()) {
      slice.title = joined(title);
      return request_.slices.push_back(std::move(slice));
    }
    const PlotCoordinate& coordinate = request_.coordinates[index];
    slice.corner.push_back(coordinate.first);
    if (is_among(index, request_.axes)) return add_slices(std::move(slice), title);
    for (std::size_t i = 0; i < coordinate.count(); ++i) {
      slice.corner.back() = coordinate.chosen.empty() ? coordinate.first + i : coordinate.chosen[i];
      add_slices(slice, concatenated(title, {coordinate.name + " = " + report::short_number(slice.corner.back())}));
    }
  }

  const Module& module_;
  GameId id_;
  const Game& game_;
  const std::vector<std::string>& movers_;
  const Options& options_;
  std::vector<std::size_t> starters_;
  PlotRequest request_;
};

}  // namespace

PlotRequest read_plot_request(const Module& module, GameId game, const std::vector<std::string>& movers,
                              const Options& options, evaluator::Evaluator& evaluator, Budget& budget) {
  return PlotPlanner(module, game, movers, options).plan(evaluator, budget);
}

}  // namespace gameproof::cli
