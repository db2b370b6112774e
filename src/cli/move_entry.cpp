// A move is checked with the language's own `legal`, not against a list, as a huge position has too many to list.
#include "cli/move_entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "language/reader.hpp"
#include "language/source_text.hpp"
#include "language/vocabulary.hpp"
#include "report/markup.hpp"

namespace gameproof::cli {
namespace {

using checker::Board;
using report::trimmed;

/// Trimmed, and without the empty ones.
std::vector<std::string_view> parts_of(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const std::string_view part : report::split(text, separator)) {
    if (!trimmed(part).empty()) parts.push_back(trimmed(part));
  }
  return parts;
}

/// "3, 5", "3 5" or "(3, 5)"; each may be a constant expression.
Values read_values(std::string_view text, const std::vector<Variable>& variables) {
  text = trimmed(text);
  if (variables.size() == 1 && !text.empty() && text.find(',') == std::string_view::npos) {
    return {language::read_constant(text)};
  }
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const std::vector<std::string_view> parts = parts_of(text, text.find(',') == std::string_view::npos ? ' ' : ',');
  if (parts.size() != variables.size()) {
    if (variables.empty()) throw UsageError("this move takes no number");
    const std::string names = joined(language::names_of(variables));
    throw UsageError(fmt::format("give {} for {}", variables.size() == 1 ? "a number" : "numbers", names));
  }
  Values values;
  for (const std::string_view part : parts) values.push_back(language::read_constant(part));
  return values;
}

ExprPtr constant_position(const Values& position) {
  Exprs coordinates;
  for (const Integer& value : position) coordinates.push_back(make_number(value));
  return make(Op::Tuple, coordinates);
}

class Referee {
 public:
  Referee(const Module& module, GameId game, evaluator::Evaluator& evaluator, Budget& budget)
      : id_(game), game_(module.games[game]), evaluator_(evaluator), budget_(budget) {}

  /// What `entry` leaves of this heap, if the rules allow it there.
  std::optional<Board> result(std::string_view entry, const Values& heap) {
    std::optional<Board> target = names_move(entry) ? named_target(entry, heap) : written_target(entry);
    if (!target || is_legal(heap, *target)) return target;
    // "5" for "0 & 5": nobody thinks of an empty heap as one.
    if (!splits_heaps(game_) || target->size() > 1) return std::nullopt;
    const Board padded = {{0}, target->front()};
    return is_legal(heap, padded) ? std::optional(padded) : std::nullopt;
  }

 private:
  static bool names_move(std::string_view entry) { return !entry.empty() && language::is_letter(entry[0]); }

  Board written_target(std::string_view entry) const {
    Board target;
    for (const std::string_view part : parts_of(entry, '&')) target.push_back(read_values(part, game_.variables));
    if (target.empty()) throw UsageError("name a position to move to");
    if (target.size() > 1 && !splits_heaps(game_)) throw UsageError("no move of this game splits a heap");
    return target;
  }

  const Move& find_move(std::string_view name) const {
    for (const Move& move : game_.moves) {
      if (move.name == name) return move;
    }
    const std::string guess = language::closest_name(name, language::names_of(game_.moves));
    throw UsageError(
        fmt::format("there is no move `{}`{}", name, guess.empty() ? "" : ", but there is `" + guess + "`"));
  }

  std::optional<Board> named_target(std::string_view entry, Values scope) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(entry, language::is_alphanumeric) - entry.begin());
    const Move& move = find_move(entry.substr(0, length));
    const Values parameters = read_values(entry.substr(length), move.variables);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i] < 0 && !move.variables[i].is_signed) return std::nullopt;
      scope.push_back(parameters[i]);
    }
    const auto is_met = [&](const ExprPtr& condition) { return holds(condition, scope); };
    if (!is_met(move.where)) return std::nullopt;
    for (const Branch& branch : branches(move)) {
      if (std::ranges::all_of(branch.guards, is_met)) return evaluate_target(branch.target, scope);
    }
    return std::nullopt;
  }

  std::optional<Board> evaluate_target(const ExprPtr& target, const Values& scope) {
    Board parts;
    for (const ExprPtr& part : target->op == Op::Heaps ? target->args : Exprs{target}) {
      parts.emplace_back();
      for (const ExprPtr& coordinate : part->op == Op::Tuple ? part->args : Exprs{part}) {
        const std::optional<Integer> value = evaluator_.evaluate(coordinate, scope, budget_);
        if (!value) return std::nullopt;
        parts.back().push_back(*value);
      }
    }
    return parts;
  }

  bool is_legal(const Values& from, const Board& to) {
    Exprs heaps;
    for (const Values& heap : to) heaps.push_back(make_number(heap[0]));
    const ExprPtr target = to.size() == 1 ? constant_position(to[0]) : make(Op::Heaps, heaps);
    return holds(make_game_query(Op::Legal, id_, {constant_position(from), target}), {});
  }

  bool holds(const ExprPtr& condition, const Values& scope) {
    return evaluator_.evaluate(condition, scope, budget_).value_or(0) == 1;
  }

  GameId id_;
  const Game& game_;
  evaluator::Evaluator& evaluator_;
  Budget& budget_;
};

}  // namespace

Board apply_entry(std::string_view entry, const Board& board, const Module& module, GameId game,
                  evaluator::Evaluator& evaluator, Budget& budget) {
  std::optional<Values> chosen;
  if (const std::size_t arrow = entry.find("->"); arrow != std::string_view::npos) {
    chosen = read_values(entry.substr(0, arrow), module.games[game].variables);
    if (std::ranges::find(board, *chosen) == board.end()) throw UsageError(to_string(*chosen) + " is not on the board");
    entry.remove_prefix(arrow + 2);
  }
  entry = trimmed(entry);

  Referee referee(module, game, evaluator, budget);
  std::map<Values, checker::Play> plays;  // Equal heaps count as one.
  for (std::size_t heap = 0; heap < board.size(); ++heap) {
    if (chosen && board[heap] != *chosen) continue;
    if (const auto parts = referee.result(entry, board[heap])) plays.insert({board[heap], {heap, {.parts = *parts}}});
  }
  if (plays.empty()) throw UsageError("the rules do not allow that move here");
  if (plays.size() > 1) {
    throw UsageError(
        fmt::format("that fits several heaps, so name one, as in `{} -> {}`", to_string(plays.begin()->first), entry));
  }
  return checker::after(board, plays.begin()->second);
}

}  // namespace gameproof::cli
