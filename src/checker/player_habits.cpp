#include "checker/player_habits.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_proven_habits = 32;
constexpr std::size_t most_habit_members = 16;
constexpr std::size_t habit_constants = 3;
constexpr std::size_t habit_extremes = 3;
constexpr Work habit_site_work = 200;
constexpr Work habit_move_work = 800;

}  // namespace

struct Habits::Situation {
  const Board& board;
  const Clues& clues;
  const std::function<bool(const Play&)>& is_wanted;
  Budget& budget;
  std::vector<std::optional<Sites>> sites;  // By move.
};

const Sites& Habits::sites_of(std::size_t move, Situation& situation) const {
  const Game& rules = engines_.module().games[game_];
  std::optional<Sites>& sites = situation.sites[move];
  return sites ? *sites : sites.emplace(rules, rules.moves[move], situation.board);
}

std::vector<Habits::Habit> Habits::all_habits(std::size_t move, Situation& situation) const {
  using enum Recipe::Form;
  const Sites& sites = sites_of(move, situation);
  const std::optional<Site> first = sites.count() == 0 ? std::nullopt : sites.at(0);
  if (!first || sites.free_slots().size() > 1) return {};
  if (sites.free_slots().empty()) return {{move}};
  if (first->scope[sites.free_slots()[0]].is_list()) return {};

  std::vector<Habit> habits;
  const auto add = [&](Source source, std::size_t count, std::initializer_list<Recipe::Form> forms) {
    for (std::size_t index = 0; index < count; ++index) {
      for (const Recipe::Form form : forms) {
        const std::size_t members = form == Amount ? 1 : std::min(first->members.size(), most_habit_members);
        for (std::size_t member = 0; member < members; ++member) habits.push_back({move, form, source, index, member});
      }
    }
  };
  add(Source::Xors, situation.clues.xors.size(), {DownToXor, Xor, UpToXor});
  add(Source::Amounts, situation.clues.amounts.size(), {DownTo, Amount, Remainder});
  add(Source::Constant, habit_constants, {DownTo, Amount});
  add(Source::Extremes, habit_extremes, {DownTo});
  return habits;
}

std::optional<Play> Habits::follow(const Habit& habit, Situation& situation) {
  const Sites& sites = sites_of(habit.move, situation);
  Recipe recipe = {habit.form, habit.index, habit.member};
  if (habit.source != Source::Constant) {
    const Values extremes = habit.source == Source::Extremes ? extremes_of(sites.list()) : Values();
    const Values& clues = habit.source == Source::Xors ? situation.clues.xors : situation.clues.amounts;
    const Values& amounts = habit.source == Source::Extremes ? extremes : clues;
    if (habit.index >= amounts.size()) return std::nullopt;
    recipe.amount = amounts[habit.index];
  }
  if (recipe.form == Recipe::Form::Remainder && recipe.amount < 2) return std::nullopt;

  evaluator::Evaluator& evaluator = engines_.evaluator();
  for (std::size_t number = 0; number < sites.count(); ++number) {
    situation.budget.spend(habit_site_work);
    std::optional<Site> site = sites.at(number);
    if (!site) continue;
    if (!sites.free_slots().empty()) {
      std::optional<Integer> heap = habit.member < site->members.size() ? site->members[habit.member] : Integer(0);
      const ExprPtr& worth = situation.clues.worth;
      if (recipe.uses_worth() && worth) heap = evaluator.evaluate(worth, {*heap}, situation.budget);
      const std::optional<Integer> parameter = heap ? recipe.value_for(*heap) : std::nullopt;
      if (!parameter || parameter->sign() < 0) continue;
      site->scope[sites.free_slots()[0]] = *parameter;
    }
    situation.budget.spend(habit_move_work);
    auto option = apply_move(evaluator, engines_.module(), game_, habit.move, site->scope, situation.budget);
    if (!option) continue;
    if (Play play = {site->heap, std::move(*option)}; situation.is_wanted(play)) return play;
  }
  return std::nullopt;
}

std::optional<Play> Habits::guess(const Board& board, const Clues& clues,
                                  const std::function<bool(const Play&)>& is_wanted, Budget& budget) {
  const std::size_t moves = engines_.module().games[game_].moves.size();
  Situation situation = {board, clues, is_wanted, budget, std::vector<std::optional<Sites>>(moves)};
  for (std::size_t rank = 0; rank < proven_.size(); ++rank) {
    std::optional<Play> play = follow(proven_[rank], situation);
    if (!play) continue;
    if (rank > 0) std::swap(proven_[rank], proven_[rank - 1]);
    return play;
  }
  for (std::size_t move = 0; move < moves; ++move) {
    for (const Habit& habit : all_habits(move, situation)) {
      std::optional<Play> play = is_among(habit, proven_) ? std::nullopt : follow(habit, situation);
      if (!play) continue;
      proven_ = concatenated(first_few(std::move(proven_), most_proven_habits - 1), {habit});
      return play;
    }
  }
  return std::nullopt;
}

}  // namespace gameproof::checker
