// An automaton as an arc diagram: states in a row, steps forward above it and steps back below, so that no edge
// crosses a state and no layout has to be searched for.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/numeration.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/pages/pictures.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

constexpr double radius = 16;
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
  explicit Diagram(double spacing) : spacing_(spacing) {}

  void add_state(int state, const std::string& name, bool accepts) {
    const Ink ink = accepts ? Ink::Loss : Ink::Win;
    drawing_.add(Disc{{state * spacing_, 0}, radius, ink});
    drawing_.add(Label{{state * spacing_, 0}, name, ink_on(ink)});
  }

  void add_entrance() { straight_arrow(-radius - 26, -radius); }

  void add_edge(int source, int target, const std::string& label) {
    const double from = source * spacing_;
    const double to = target * spacing_;
    if (target == source) {
      drawing_.add(Arrow{{from - 6, -radius}, {from - 26, -56}, {from + 26, -56}, {from + 6, -radius}});
      add_label({from, -58}, label);
    } else if (target == source + 1) {
      straight_arrow(from + radius, to - radius);
      add_label({(from + to) / 2, -11}, label);
    } else {
      const double side = target > source ? -1 : 1;
      const double reach = side * ((target > source ? 50 : 14) + 34 * std::abs(target - source));
      const double inset = -side * 12;
      drawing_.add(Arrow{
          {from + inset, side * 11}, {from + 4 * inset, reach}, {to - 4 * inset, reach}, {to - inset, side * 11}});
      add_label({(from + to) / 2, (3 * reach + side * 11) / 4 + side * 11}, label);
    }
  }

  /// Labels are drawn last, over any edge that passes them.
  Drawing finish(std::string_view title) {
    for (const Label& label : labels_) drawing_.add(label);
    drawing_.title = title;
    drawing_.fit_frame();
    return std::move(drawing_);
  }

 private:
  void add_label(Point centre, const std::string& text) {
    labels_.push_back({.point = centre, .text = text, .has_halo = true});
  }

  void straight_arrow(double from, double to) { drawing_.add(Arrow{{from, 0}, {from, 0}, {from, 0}, {to, 0}}); }

  double spacing_;
  Drawing drawing_;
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
std::optional<Drawing> arc_diagram(const DigitAutomaton& automaton, const std::vector<std::string>& values,
                                   std::string_view title) {
  const Labels labels = edge_labels(automaton);
  std::size_t longest = 0;
  for (const auto& edge : labels) longest = std::max(longest, edge.second.size());
  if (automaton.states.empty() || longest > longest_label) return std::nullopt;
  const double spacing = 2 * radius + 36 + static_cast<int>(longest) * letter_width;
  const auto states = static_cast<int>(automaton.states.size());
  if (states * spacing > widest_picture) return std::nullopt;

  Diagram diagram(spacing);
  diagram.add_entrance();
  for (const auto& [ends, label] : labels) diagram.add_edge(ends.first, ends.second, label);
  for (int state = 0; state < states; ++state) {
    const std::int64_t output = automaton.states[state].output;
    const std::string name = state_name(state) + (values.empty() ? "" : "/" + values.at(output));
    diagram.add_state(state, name, values.empty() && output != 0);
  }
  return diagram.finish(title);
}

}  // namespace

std::optional<Picture> automaton_picture(const DigitAutomaton& automaton, const Game& game) {
  std::optional<Drawing> drawing = arc_diagram(automaton, {}, "An automaton for the losing positions");
  if (!drawing) return std::nullopt;
  return Picture{std::move(*drawing), caption(automaton.numeration, game)};
}

std::optional<Picture> automaton_picture(const ShownAutomaton& shown) {
  // A circle has room for one character of a value.
  const auto mark = [](const std::string& result) { return result.size() == 1 ? result : "*"; };
  const std::vector<std::string> marks = shown.has_values ? mapped(shown.results, mark) : std::vector<std::string>();
  if (std::ranges::count(marks, "*") > 1) return std::nullopt;
  std::optional<Drawing> drawing = arc_diagram(shown.automaton, marks, "The automaton of the table below");
  if (!drawing) return std::nullopt;
  if (!shown.has_values) {
    return Picture{std::move(*drawing), fmt::format("In a blue state the result is \"{}\".", shown.results.at(1))};
  }
  return Picture{std::move(*drawing), fmt::format("Each state shows its result; * is \"{}\".", shown.results.at(0))};
}

}  // namespace gameproof::report
