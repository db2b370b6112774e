#include "report/figures/colouring.hpp"

#include <algorithm>
#include <numeric>

#include "report/figures/survey.hpp"

namespace gameproof::report {

using evaluator::CellState;

Colouring::Colouring(const Plot& plot, const Budget& budget) : plot_(plot), swatches_(shade::first_value) {
  swatches_[shade::no_position] = {plot.shown == Shown::Losers ? Ink::Win : Ink::Paper, "no position"};
  if (!plot.shows_numbers()) {
    swatches_.resize(shade::loses + 1);
    swatches_[shade::wins] =
        plot.shown == Shown::Losers ? Swatch{Ink::Paper, "does not lose"} : Swatch{Ink::Win, "wins"};
    swatches_[shade::draws] = plot.shown == Shown::Losers ? Swatch{} : Swatch{Ink::Draw, "draws"};
    swatches_[shade::open] = {Ink::Undecided, "undecided"};
    swatches_[shade::loses] = {Ink::Loss, "loses"};
    return;
  }
  swatches_[shade::undefined] = {Ink::Undefined, "undefined"};
  swatches_[shade::undecided] = {Ink::Undecided, "undecided"};
  const ValueSurvey survey = survey_values(plot, budget);
  least_ = survey.least;
  greatest_ = survey.greatest;
  survey.has_few() ? colour_few(survey.counts) : colour_many();
}

void Colouring::colour_few(const std::map<Integer, std::uint64_t>& counts) {
  const bool has_losers = plot_.shown == Shown::GrundyValues && counts.contains(0);
  std::vector<std::pair<std::uint64_t, Swatch>> by_value;
  std::size_t level = 0;
  for (const auto& [value, count] : counts) {
    const Ink ink = has_losers && value == 0 ? Ink::Zero : level_ink(level++, counts.size() - (has_losers ? 1 : 0));
    floors_.push_back(value);
    by_value.emplace_back(count, Swatch{ink, short_number(value)});
  }
  // The least Grundy value gets the greatest shade, and of any other values the rarest does.
  std::vector<std::size_t> order(counts.size());
  std::iota(order.rbegin(), order.rend(), 0);
  if (plot_.shown == Shown::Values) {
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return by_value[a].first > by_value[b].first; });
  }
  shades_.resize(order.size());
  for (const std::size_t band : order) {
    shades_[band] = static_cast<Shade>(swatches_.size());
    swatches_.push_back(by_value[band].second);
  }
}

void Colouring::colour_many() {
  constexpr int most_bands = 24;
  const Integer step = round_step(ceil_divide(greatest_ - least_ + 1, most_bands));
  const bool has_losers = plot_.shown == Shown::GrundyValues && least_ == 0;
  const Integer first = has_losers && step == 1 ? 1 : floor_divide(least_, step) * step;  // No band is for 0 alone.
  const auto bands = static_cast<std::size_t>(floor_divide(greatest_ - first, step).small() + 1);
  scale_ = {first, step, bands};
  std::vector<Swatch> rising;
  if (has_losers) {
    floors_.emplace_back(0);
    rising.push_back({Ink::Zero, "0"});
  }
  for (std::size_t band = 0; band < bands; ++band) {
    floors_.push_back(band == 0 && has_losers ? 1 : first + step * band);
    rising.push_back({level_ink(band, bands)});
  }
  shades_.resize(rising.size());
  std::iota(shades_.begin(), shades_.end(), shade::first_value);
  if (plot_.shown == Shown::GrundyValues) {
    std::reverse(rising.begin(), rising.end());
    std::reverse(shades_.begin(), shades_.end());
  }
  swatches_.insert(swatches_.end(), rising.begin(), rising.end());
}

Shade Colouring::shade_of(const evaluator::Table& table, std::uint64_t cell) const {
  if (!table.is_position(cell)) return shade::no_position;
  const CellState state = table.state(cell);
  if (!plot_.shows_numbers()) {
    if (state != CellState::Known) return shade::open;
    if (table.loses(cell)) return shade::loses;
    return table.draws(cell) ? shade::draws : shade::wins;
  }
  if (state != CellState::Known) return state == CellState::Undefined ? shade::undefined : shade::undecided;
  const auto above = std::upper_bound(floors_.begin(), floors_.end(), table.integer(cell));
  return shades_[above - floors_.begin() - 1];
}

bool Colouring::fits_numbers(double width) const {
  return text_width(least_.to_string()) <= width && text_width(greatest_.to_string()) <= width;
}

Key Colouring::key(const std::set<Shade>& used) const {
  Key key = {plot_.subject, scale_};
  const auto add = [&](Shade shade, bool is_wanted) {
    if ((is_wanted || used.contains(shade)) && !swatches_[shade].meaning.empty())
      key.swatches.push_back(swatches_[shade]);
  };
  if (plot_.shows_numbers()) {
    for (const Shade shade : shades_) add(shade, true);
    add(shade::undefined, false);
    add(shade::undecided, false);
  } else {
    add(shade::loses, true);
    add(shade::open, false);
    add(shade::draws, false);
    add(shade::wins, plot_.shown == Shown::Outcomes);
  }
  add(shade::no_position, false);
  return key;
}

std::string Colouring::rule_of_marks(const std::set<Shade>& used) const {
  const bool has_more_than_wins =
      used.contains(shade::open) || (used.contains(shade::draws) && plot_.shown == Shown::Outcomes);
  if (!plot_.shows_numbers() && !has_more_than_wins) return "It is marked as a loss if any of them loses.";
  if (!plot_.shows_numbers()) return "It shows the first entry of the key that holds for any of them.";
  if (plot_.shown == Shown::GrundyValues) return "It shows the least of their values.";
  return scale_ ? "It shows the greatest of their values."
                : "Of their values it shows the one that is rarest in the plot.";
}

}  // namespace gameproof::report
