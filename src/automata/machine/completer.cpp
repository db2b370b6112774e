#include "automata/machine/completer.hpp"

#include <algorithm>
#include <cmath>

namespace gameproof::automata {
namespace {

constexpr std::size_t word_digits = 128;
constexpr std::size_t leading_zeros = 3;
constexpr double most_digit_tuples = 4096;
constexpr double most_edge_trials = 1 << 22;
constexpr std::size_t most_remembered_bytes = std::size_t{32} << 20;

/// All tuples of so many digits, in lexicographic order.
std::vector<Digits> digit_tuples(std::size_t width, std::uint32_t base) {
  std::vector<Digits> tuples = {{}};
  for (std::size_t i = 0; i < width; ++i) {
    std::vector<Digits> longer;
    for (const Digits& tuple : tuples) {
      for (std::uint32_t digit = 0; digit < base; ++digit) longer.push_back(concatenated(tuple, {digit}));
    }
    tuples = std::move(longer);
  }
  return tuples;
}

}  // namespace

ColumnSpeller::ColumnSpeller(Numeration numeration) : base_(numeration.base) {
  for (const Integer& weight : place_values(numeration, word_digits)) {
    if (weight.is_small()) weights_.push_back(static_cast<std::uint64_t>(weight.small()));
  }
}

bool ColumnSpeller::spell(const Values& values) {
  std::uint64_t greatest = 0;
  for (const Integer& value : values) {
    if (!value.is_small() || value.sign() < 0) return false;
    greatest = std::max(greatest, static_cast<std::uint64_t>(value.small()));
  }
  const auto length = static_cast<std::size_t>(std::ranges::upper_bound(weights_, greatest) - weights_.begin());
  if (length == weights_.size()) return false;
  columns_.assign(std::min(length + leading_zeros, weights_.size() - 1), 0);
  for (const Integer& value : values) {
    auto rest = static_cast<std::uint64_t>(value.small());
    for (std::size_t place = length; place-- > 0;) {
      const std::uint64_t digit =
          base_ == 2 ? static_cast<std::uint64_t>(rest >= weights_[place]) : rest / weights_[place];
      rest -= digit * weights_[place];
      columns_[place] = columns_[place] * base_ + static_cast<std::uint32_t>(digit);
    }
  }
  return true;
}

bool Completer::fits(const Automaton& set, std::size_t given, std::size_t open, std::uint32_t base) {
  const double columns = std::pow(base, given);
  const double choices = std::pow(base, open);
  return std::max(columns, choices) <= most_digit_tuples &&
         static_cast<double>(set.size()) * columns * choices <= most_edge_trials;
}

Completer::Completer(Dfa set, std::size_t given, Tracks open, std::uint32_t base)
    : set_(std::move(set)),
      open_(std::move(open)),
      columns_(digit_tuples(given, base)),
      choices_(digit_tuples(open_.size(), base)),
      edges_(columns_.size() * set_->size()),
      has_edges_(columns_.size()) {
  forget_sets();
}

void Completer::forget_sets() {
  numbers_.clear();
  sets_.clear();
  predecessors_.clear();
  number(mapped(set_->outputs, [](Output output) { return static_cast<char>(output == yes); }));
}

Completer::SetId Completer::number(const std::vector<char>& states) {
  const auto [entry, is_new] = numbers_.try_emplace(states, static_cast<SetId>(sets_.size()));
  if (is_new) {
    sets_.push_back(entry->first.data());
    predecessors_.resize(sets_.size() * columns_.size(), unknown);
  }
  return entry->second;
}

/// One edge to each state from which anything is accepted, with the greatest digits that lead there.
void Completer::add_edges(std::uint32_t column, Budget& budget) {
  budget.spend(30 * set_->size() * choices_.size());
  Digits digits = columns_[column];
  for (const Track track : open_) digits.resize(std::max<std::size_t>(digits.size(), track + 1));
  for (auto choice = static_cast<std::uint32_t>(choices_.size()); choice-- > 0;) {
    for (std::size_t i = 0; i < open_.size(); ++i) digits[open_[i]] = choices_[choice][i];
    for (std::size_t state = 0; state < set_->size(); ++state) {
      const StateId target = set_->successor(state, [&](Track track) { return digits.at(track); });
      std::vector<Edge>& edges = edges_[column * set_->size() + state];
      const bool is_dead = set_->is_sink(target) && set_->outputs[target] != yes;
      if (!is_dead && std::ranges::find(edges, target, &Edge::target) == edges.end()) edges.push_back({target, choice});
    }
  }
  has_edges_[column] = true;
}

Completer::SetId Completer::predecessors(SetId later, std::uint32_t column, Budget& budget) {
  if (!has_edges_[column]) add_edges(column, budget);
  budget.spend(200 + 5 * set_->size());
  std::vector<char> states(set_->size());
  const auto leads_on = [&](const Edge& edge) { return sets_[later][edge.target] != 0; };
  for (std::size_t state = 0; state < states.size(); ++state) {
    states[state] = static_cast<char>(std::ranges::any_of(edges_[column * states.size() + state], leads_on));
  }
  const SetId found = number(states);
  return predecessors_[later * columns_.size() + column] = found;
}

bool Completer::complete(const ColumnSpeller& given, Assignment& values, Budget& budget) {
  if (sets_.size() * (set_->size() + sizeof(SetId) * columns_.size()) > most_remembered_bytes) forget_sets();
  const std::vector<std::uint32_t>& word = given.columns();
  budget.spend(5 * word.size());
  live_.resize(word.size());
  SetId live = 0;
  for (std::size_t place = 0; place < word.size(); ++place) {
    live_[place] = live;
    const SetId known = predecessors_[live * columns_.size() + word[place]];
    live = known != unknown ? known : predecessors(live, word[place], budget);
  }
  if (sets_[live][0] == 0) return false;

  budget.spend(10 * word.size());
  totals_.assign(open_.size(), 0);
  StateId state = 0;
  for (std::size_t place = word.size(); place-- > 0;) {
    const auto leads_on = [&](const Edge& edge) { return sets_[live_[place]][edge.target] != 0; };
    const Edge edge = *std::ranges::find_if(edges_[word[place] * set_->size() + state], leads_on);
    for (std::size_t i = 0; i < open_.size(); ++i) totals_[i] += choices_[edge.choice][i] * given.weight(place);
    state = edge.target;
  }
  for (std::size_t i = 0; i < open_.size(); ++i) values[open_[i]] = totals_[i];
  return true;
}

}  // namespace gameproof::automata
