// An automaton as an arc diagram: states in a row, steps forward above it and steps back below, so that no edge
// crosses a state and no layout has to be searched for.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/numeration.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/pages/canvas.hpp"
#include "report/pages/pictures.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

constexpr int radius = 16;
constexpr int letter_width = 8;
constexpr int widest_picture = 1100;
constexpr std::size_t longest_label = 40;

/// The label of each edge, by source and target. Parallel edges share one.
using Labels = std::map<std::pair<int, int>, std::string>;

Labels edge_labels(const DigitAutomaton& automaton) {
  Labels labels;
  for (std::size_t source = 0; source < automaton.states.size(); ++source) {
    for (const DigitAutomaton::Edge& edge : automaton.states[source].edges) {
      std::string& label = labels[{static_cast<int>(source), static_cast<int>(edge.target)}];
      label += (label.empty() ? "" : ", ") + column_text(edge.digits, automaton.numeration);
    }
  }
  return labels;
}

class Diagram {
 public:
  explicit Diagram(int spacing) : spacing_(spacing) {}

  void add_state(int state, const std::string& name, bool accepts) {
    canvas_.circle({state * spacing_, 0}, radius, accepts ? "gp-lose" : "gp-win");
    canvas_.label({state * spacing_, 0}, name, accepts ? "gp-back" : "gp-ink");
  }

  void add_entrance() { straight_arrow(-radius - 26, -radius); }

  void add_edge(int source, int target, std::string_view label) {
    const int from = source * spacing_;
    const int to = target * spacing_;
    if (target == source) {
      curved_arrow({from - 6, -radius}, {from - 26, -56}, {from + 26, -56}, {from + 6, -radius});
      add_label({from, -58}, label);
    } else if (target == source + 1) {
      straight_arrow(from + radius, to - radius);
      add_label({(from + to) / 2, -11}, label);
    } else {
      const int side = target > source ? -1 : 1;
      const int reach = side * ((target > source ? 50 : 14) + 34 * std::abs(target - source));
      const int inset = -side * 12;
      curved_arrow({from + inset, side * 11}, {from + 4 * inset, reach}, {to - 4 * inset, reach},
                   {to - inset, side * 11});
      add_label({(from + to) / 2, (3 * reach + side * 11) / 4 + side * 11}, label);
    }
  }

  std::string svg(int states, std::string_view title) {
    for (const Label& label : labels_) canvas_.label(label.centre, label.text, "gp-ink gp-halo");
    const int side_margin = std::max(54, spacing_ / 2);
    return canvas_.svg({-side_margin, top_ - 18}, (states - 1) * spacing_ + 2 * side_margin, bottom_ - top_ + 36,
                       title);
  }

 private:
  struct Label {
    Point centre;
    std::string_view text;
  };

  /// Labels are drawn last, over any edge that passes them.
  void add_label(Point centre, std::string_view text) {
    labels_.push_back({centre, text});
    top_ = std::min(top_, centre.y);
    bottom_ = std::max(bottom_, centre.y);
  }

  void straight_arrow(int from, int to) { curved_arrow({from, 0}, {from, 0}, {from, 0}, {to, 0}); }

  void curved_arrow(Point start, Point first, Point second, Point tip) {
    canvas_.path(
        fmt::format("M{} {}C{} {} {} {} {} {}", start.x, start.y, first.x, first.y, second.x, second.y, tip.x, tip.y),
        "gp-line");
    const double length = std::hypot(tip.x - second.x, tip.y - second.y);
    const double x = (second.x - tip.x) / length;
    const double y = (second.y - tip.y) / length;
    canvas_.path(
        fmt::format("M{} {}l{:.1f} {:.1f}l{:.1f} {:.1f}z", tip.x, tip.y, 9 * x + 4 * y, 9 * y - 4 * x, -8 * y, 8 * x),
        "gp-dim");
  }

  int spacing_;
  int top_ = -radius;
  int bottom_ = radius / 2;
  Canvas canvas_;
  std::vector<Label> labels_;
};

std::string with_places(Numeration numeration) {
  if (!numeration.is_recurrence() || numeration == recurrence(1, 1)) return describe(numeration);
  const auto places = mapped(place_values(numeration, 4), [](const Integer& place) { return place.to_string(); });
  return fmt::format("{}, whose places are {}, ...", describe(numeration), joined(places));
}

std::string caption(Numeration numeration, const Game& game) {
  std::string text = fmt::format(
      "Write {} in {}, and follow {} from the left, starting at A. The player to move loses if you end on blue, and "
      "not if you end on grey or find no arrow.",
      joined(names_of(game.variables)), with_places(numeration),
      game.variables.size() == 1 ? "the digits" : "the columns of digits");
  if (game.players.empty()) return text;
  return fmt::format("{} For the mover, write 0 if it is {} and 1 if it is {}.", text, game.players[0],
                     game.players[1]);
}

/// With `values`, each state shows that of its output. Otherwise those that accept are blue.
std::optional<std::string> drawing(const DigitAutomaton& automaton, const std::vector<std::string>& values,
                                   std::string_view title) {
  const Labels labels = edge_labels(automaton);
  std::size_t longest = 0;
  for (const auto& edge : labels) longest = std::max(longest, edge.second.size());
  if (automaton.states.empty() || longest > longest_label) return std::nullopt;
  const int spacing = 2 * radius + 36 + static_cast<int>(longest) * letter_width;
  if (automaton.states.size() * spacing > widest_picture) return std::nullopt;

  const auto states = static_cast<int>(automaton.states.size());
  Diagram diagram(spacing);
  diagram.add_entrance();
  for (const auto& [ends, label] : labels) diagram.add_edge(ends.first, ends.second, label);
  for (int state = 0; state < states; ++state) {
    const std::int64_t output = automaton.states[state].output;
    const std::string name = state_name(state) + (values.empty() ? "" : "/" + values.at(output));
    diagram.add_state(state, name, values.empty() && output != 0);
  }
  return diagram.svg(states, title);
}

}  // namespace

std::optional<Picture> automaton_picture(const DigitAutomaton& automaton, const Game& game) {
  std::optional<std::string> svg = drawing(automaton, {}, "An automaton for the losing positions");
  if (!svg) return std::nullopt;
  return Picture{std::move(*svg), caption(automaton.numeration, game)};
}

std::optional<Picture> automaton_picture(const ShownAutomaton& shown) {
  // A circle has room for one character of a value.
  const auto mark = [](const std::string& result) { return result.size() == 1 ? result : "*"; };
  const std::vector<std::string> marks = shown.has_values ? mapped(shown.results, mark) : std::vector<std::string>();
  if (std::ranges::count(marks, "*") > 1) return std::nullopt;
  std::optional<std::string> svg = drawing(shown.automaton, marks, "The automaton of the table below");
  if (!svg) return std::nullopt;
  if (!shown.has_values) {
    return Picture{std::move(*svg), fmt::format("In a blue state the result is \"{}\".", shown.results.at(1))};
  }
  return Picture{std::move(*svg), fmt::format("Each state shows its result; * is \"{}\".", shown.results.at(0))};
}

}  // namespace gameproof::report
