#include "checker/player_spotter.hpp"

#include <algorithm>

#include "checker/stages.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t quests_per_halving = 64;
/// A first look gets this much, and a few times what a find has cost. The first of all may also compile the rules.
constexpr double first_look_work = 40'000;
constexpr double first_look_factor = 4;
constexpr double preparation_work = 2'000'000;
/// What the engines do not count: the lists that they allocate for one call, and an exception.
constexpr Work listing_work = 2000;
constexpr Work throw_work = 5000;

}  // namespace

Spotter::Spotter(Almanac& almanac, Budget& whole)
    : almanac_(almanac),
      whole_(whole),
      scanner_(almanac.engines().module(), almanac.game(), almanac.well_formed()),
      habits_(almanac.engines(), almanac.game()) {}

bool Spotter::is_met(const Quest& quest, const Values& row, const Integer& gain, Budget& budget) {
  const auto there = [&](ValueKind kind) { return almanac_.value(kind, row, budget); };
  if (quest.kind == ValueKind::Grundy) return there(quest.kind) == quest.value;
  if (quest.kind == ValueKind::Score) return gain - there(quest.kind) == quest.value;
  if (quest.kind == ValueKind::Remoteness) {
    return there(ValueKind::Outcome) == value_of(Outcome::Loss) && there(quest.kind) + 1 == quest.value;
  }
  return there(quest.kind) == value_of(opposite(static_cast<Outcome>(quest.value.small())));
}

std::optional<Play> Spotter::by_scan(const Quest& quest, Budget& budget) {
  if (quest.board.size() != 1) return std::nullopt;
  Play play;
  const auto is_wanted = [&](const evaluator::ScannedOption& option) {
    row_.assign(option.coordinates.begin(), option.coordinates.end());
    play.option.move = option.move;
    play.option.score = option.score;
    return is_met(quest, row_, option.score, budget);
  };
  if (scanner_.scan(quest.board[0], is_wanted, budget) != evaluator::OptionScanner::Result::Found) return std::nullopt;
  const auto width = static_cast<std::ptrdiff_t>(quest.board[0].size());
  for (auto part = row_.begin(); part != row_.end(); part += width) play.option.parts.emplace_back(part, part + width);
  return play;
}

std::optional<Play> Spotter::by_automata(const Quest& quest) {
  automata::Decider& decider = almanac_.engines().decider();
  const bool seeks_win = quest.kind == ValueKind::Outcome && quest.value == value_of(Outcome::Win);
  if (have_automata_failed_ || !seeks_win || quest.board.size() != 1 || !decider.is_solved(almanac_.game())) {
    return std::nullopt;
  }
  Budget share = whole_.share(work_for(stage::answer_from_facts, almanac_.engines().options()));
  auto found = within_limits([&] { return decider.winning_moves(almanac_.game(), quest.board[0], 1, share); });
  have_automata_failed_ = found.stop.has_value();
  if (!found.value || !*found.value || (*found.value)->moves.empty()) return std::nullopt;
  return Play{.option = std::move((*found.value)->moves[0])};
}

std::optional<Play> Spotter::by_habits(const Quest& quest, Budget& budget) {
  Engines& engines = almanac_.engines();
  Clues clues;
  if (quest.kind == ValueKind::Grundy) {
    clues.amounts = {quest.value, quest.grundy_before - quest.value};
  } else if (FactOracle* facts = almanac_.facts()) {
    const auto here = facts->instance(almanac_.game(), quest.kind, flattened(quest.board));
    if (here) clues = clues_in(here->formula, here->values, engines.module(), engines.evaluator(), budget);
  }
  const auto is_wanted = [&](const Play& play) {
    return is_met(quest, flattened(after(quest.board, play)), play.option.score, budget);
  };
  return habits_.guess(quest.board, clues, is_wanted, budget);
}

/// The evaluator tries the smallest option first, and knows lists and long numbers.
std::optional<Play> Spotter::by_search(const Quest& quest, Budget& budget) {
  if (quest.kind == ValueKind::Grundy) return std::nullopt;
  evaluator::Evaluator& evaluator = almanac_.evaluator();
  budget.spend(listing_work);
  if (quest.board.size() != 1) {
    const auto moves = evaluator.winning_heap_moves(almanac_.game(), quest.board, 1, budget);
    return moves.empty() ? std::nullopt : std::optional(Play{moves[0].heap, moves[0].option});
  }
  MoveList list = evaluator.best_moves(almanac_.game(), quest.kind, quest.board[0], 1, budget, almanac_.facts());
  return list.moves.empty() ? std::nullopt : std::optional(Play{.option = std::move(list.moves[0])});
}

std::optional<Play> Spotter::find_by(Means means, const Quest& quest, Budget& budget) {
  switch (means) {
    case Means::Scan: return by_scan(quest, budget);
    case Means::Automata: return by_automata(quest);
    case Means::Habits: return by_habits(quest, budget);
    case Means::Search: return by_search(quest, budget);
  }
  return std::nullopt;
}

Limited<std::optional<Play>> Spotter::try_means(Record& record, const Quest& quest, Work work, Budget& budget) {
  const Work whole_before = whole_.spent();
  Budget share = budget.share(work);
  auto found = within_limits([&] { return find_by(record.means, quest, share); });
  record.work += static_cast<double>(share.spent() + whole_.spent() - whole_before + (found.stop ? throw_work : 0));
  if (found.value && *found.value) ++record.finds;
  record.is_new = false;
  return found;
}

std::optional<Play> Spotter::find(const Quest& quest, Budget& budget) {
  if (++quests_ % quests_per_halving == 0) {
    for (Record& record : records_) {
      record.work /= 2;
      record.finds /= 2;
    }
  }
  const auto price = [](const Record& record) { return record.work / (record.finds + 1); };
  std::ranges::sort(records_, {}, [&](const Record& record) { return std::pair(price(record), record.means); });

  std::vector<Record*> cut_short;
  for (Record& record : records_) {
    const double usual = record.finds >= 1 ? first_look_factor * price(record) : 0;
    const double work = record.is_new ? preparation_work : first_look_work + usual;
    auto found = try_means(record, quest, std::min(static_cast<Work>(work), budget.remaining() / 2), budget);
    if (found.stop) cut_short.push_back(&record);
    if (found.value && *found.value) return std::move(*found.value);
  }
  for (Record* record : cut_short) {
    auto found = try_means(*record, quest, budget.remaining() / 2, budget);
    if (found.value && *found.value) return std::move(*found.value);
  }
  return std::nullopt;
}

bool Spotter::has_move(const Board& board, Budget& budget) {
  using Result = evaluator::OptionScanner::Result;
  const auto any = [](const evaluator::ScannedOption& /*option*/) { return true; };
  return std::ranges::any_of(board, [&](const Values& heap) {
    const Result result = scanner_.scan(heap, any, budget);
    if (result != Result::Declined) return result == Result::Found;
    return !almanac_.evaluator().options(almanac_.game(), heap, 1, budget).empty();
  });
}

}  // namespace gameproof::checker
