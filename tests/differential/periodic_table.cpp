#include "differential/periodic_table.hpp"

#include <fmt/core.h>

#include "differential/grammar.hpp"

namespace gameproof::differential {
namespace {

constexpr int longest_period = 20;
constexpr int latest_start = 30;
constexpr long steps_for_table = 100'000;

/// The term whose value, where `subject` is i < end, is `text_at(i)`.
std::string lookup(const std::string& subject, int end, const std::function<std::string(int)>& text_at) {
  std::map<std::string, std::vector<std::string>> places;
  for (int i = 0; i < end; ++i) places[text_at(i)].push_back(std::to_string(i));
  const auto is_among = [&](const std::string& text) {
    return fmt::format("{} in {{{}}}", subject, join(places[text], ", "));
  };
  if (places.size() == 2 && places.contains("true") && places.contains("false")) return is_among("true");
  std::string term;
  for (const auto& [text, indices] : places) {
    term = term.empty() ? text : fmt::format("(if {} then {} else {})", is_among(text), text, term);
  }
  return term;
}

}  // namespace

std::optional<PeriodicTable> PeriodicTable::read_off(Naive& naive, const Game& game, ValueKind kind, int unit,
                                                     int from) {
  PeriodicTable table;
  table.kind_ = kind;
  table.rows_.resize(game.players.empty() ? 1 : 2);
  naive.allow(steps_for_table);
  try {
    for (int n = 0; n <= largest_tabled; ++n) {
      for (int player = 0; player < table.players(); ++player) {
        table.rows_[player].push_back(naive.value_at(0, kind, game.players.empty() ? Values{n} : Values{player, n}));
      }
    }
  } catch (const Naive::GivesUp&) {
    return std::nullopt;
  }
  for (table.period_ = unit; table.period_ <= longest_period; table.period_ += unit) {
    if (table.find_start(from)) return table;
  }
  return std::nullopt;
}

bool PeriodicTable::find_start(int from) {
  start_ = from;
  for (int player = 0; player < players(); ++player) {
    for (int n = start_; n + 2 * period_ <= largest_tabled; ++n) {
      const Integer gain = gain_at(player, n);
      if (gain != gain_at(player, n + period_) || (kind_ == ValueKind::Outcome && gain != 0)) start_ = n + 1;
    }
  }
  return start_ <= latest_start;
}

bool PeriodicTable::rises_evenly() const {
  std::set<Integer> gains;
  for (int player = 0; player < players(); ++player) {
    for (int n = start_; n < start_ + period_; ++n) {
      if (kind_ == ValueKind::Remoteness && at(player, n) == no_remoteness) continue;
      const Integer gain = gain_at(player, n);
      if (kind_ != ValueKind::Score || player == 0) gains.insert(gain);
      if (kind_ == ValueKind::Score && player == players() - 1) gains.insert(-gain);
    }
  }
  return gains.size() <= 1;
}

std::string PeriodicTable::by_cases(const Cell& early, const Cell& late) const {
  std::vector<std::string> terms;
  for (int player = 0; player < players(); ++player) {
    const std::string first = lookup("n", start_, [&](int n) { return early(player, n); });
    const std::string rest =
        lookup(fmt::format("n % {}", period_), period_, [&](int residue) { return late(player, residue); });
    terms.push_back(start_ == 0 || first == rest ? rest
                                                 : fmt::format("if n < {} then {} else {}", start_, first, rest));
  }
  if (terms.front() == terms.back()) return "(" + terms[0] + ")";
  return fmt::format("(if p == alice then ({}) else ({}))", terms[0], terms[1]);
}

std::string PeriodicTable::term() const {
  const auto late = [&](int player, int residue) {
    const int n = first_with(residue);
    const Integer gain = gain_at(player, n);
    const std::string offset = (at(player, n) - gain * (n / period_)).to_string();
    return gain == 0 ? offset : fmt::format("{} * floor(n / {}) + {}", gain.to_string(), period_, offset);
  };
  return by_cases([&](int player, int n) { return at(player, n).to_string(); }, late);
}

std::string PeriodicTable::gain() const {
  const auto late = [&](int player, int n) { return gain_at(player, first_with(n % period_)).to_string(); };
  return by_cases(late, late);
}

std::string PeriodicTable::formula_for(const Integer& value) const {
  const auto early = [&](int player, int n) { return at(player, n) == value ? "true" : "false"; };
  return by_cases(early, [&](int player, int residue) { return early(player, first_with(residue)); });
}

}  // namespace gameproof::differential
