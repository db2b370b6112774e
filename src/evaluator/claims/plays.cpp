#include "evaluator/claims/plays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/list_text.hpp"
#include "evaluator/plain/listings.hpp"
#include "language/printer.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t options_shown = 4;
constexpr std::size_t heaps_shown = 20;

/// Of more than are shown, there is one more.
std::string first_options(std::vector<std::string> texts) {
  if (texts.size() > options_shown) texts.back() = "and so on";
  return texts.empty() ? "there is no move" : joined(texts);
}

/// As `l` and `r` are in `h == l ++ [x] ++ r`.
bool is_matched_list(const Move& move, std::size_t slot) {
  const auto is_the_list = [&](const ExprPtr& piece) { return is_slot(*piece, slot); };
  const auto is_pattern = [&](const ExprPtr& side) {
    return side->op == Op::Concat && std::ranges::any_of(side->args, is_the_list);
  };
  return std::ranges::any_of(conjuncts(move.where), [&](const ExprPtr& condition) {
    return condition->op == Op::EqualLists && std::ranges::any_of(condition->args, is_pattern);
  });
}

class Narrator {
 public:
  Narrator(Interpreter& interpreter, const Expr& query)
      : interpreter_(interpreter),
        id_(query.index),
        game_(interpreter.module.games[id_]),
        kind_(value_asked_by(query.op)),
        is_list_(query.args[0]->op == Op::HeapList) {}

  std::string at_position(const Values& position) {
    const std::string subject = describe_position(game_, position);
    if (!kind_) {
      if (!is_position(interpreter_, id_, position)) return subject + " is no position";
      return fmt::format("from {}: {}", subject, describe_options(position));
    }
    if (kind_ == ValueKind::Grundy) {
      return fmt::format("{} has the Grundy value {}: {}", subject, interpreter_.grundy(id_, position).to_string(),
                         describe_options(position));
    }
    const std::string verdict = subject + " " + describe_value(position);
    if (kind_ == ValueKind::Outcome && interpreter_.outcome(id_, position) == Outcome::Loss) {
      return verdict + ": " + describe_options(position);
    }
    const MoveList best = list_best_moves(interpreter_, id_, *kind_, position, 1);
    if (best.moves.empty()) return best.is_complete ? verdict + ": " + describe_end(position) : verdict;
    return verdict + ": " + describe_move(position, best.moves[0]) + describe_sequel(best.moves[0]);
  }

  /// In normal play the Grundy values say it all. A list, which stands for any number of heaps, gets its play too.
  std::vector<std::string> at_heaps(const std::vector<Values>& heaps) {
    if (kind_ && is_optimum(*kind_)) return {describe_length(heaps, *kind_)};
    const bool is_grundy = kind_ == ValueKind::Grundy;
    std::vector<std::string> lines;
    if (!game_.is_misere && (!heaps.empty() || is_grundy)) lines.push_back(describe_values(heaps));
    if (game_.is_misere || (is_list_ && !is_grundy)) lines.push_back(describe_outcome(heaps));
    return lines;
  }

 private:
  /// "wins", "loses in 4 moves", "has the score 3".
  std::string describe_value(const Values& coordinates) {
    const ValueKind kind = kind_.value_or(ValueKind::Outcome);
    if (kind == ValueKind::Outcome) return std::string(verb_of(interpreter_.outcome(id_, coordinates)));
    const Integer value = interpreter_.value(id_, kind, coordinates);
    if (kind == ValueKind::Score) return "has the score " + value.to_string();
    const std::string moves = value.to_string() + (value == 1 ? " move" : " moves");
    if (kind == ValueKind::Shortest) return "lasts at least " + moves;
    if (kind == ValueKind::Longest) return "lasts at most " + moves;
    const std::string verb(verb_of(interpreter_.outcome(id_, coordinates)));
    return value == no_remoteness ? verb : verb + " in " + moves;
  }

  /// What follows a best move.
  std::string describe_sequel(const Option& option) {
    const Values target = flattened(option.parts);
    if (kind_ == ValueKind::Outcome && interpreter_.outcome(id_, target) == Outcome::Loss) return "";
    const std::string gain = kind_ == ValueKind::Score ? " for " + option.score.to_string() : "";
    if (game_.players.empty()) return gain + ", which " + describe_value(target);
    const bool is_length = kind_ == ValueKind::Shortest || kind_ == ValueKind::Longest;
    return fmt::format("{}, where {} {}", gain, is_length ? "play" : mover_name(game_, target), describe_value(target));
  }

  /// Why there is no move. A named ending is quoted, since it decides.
  std::string describe_end(const Values& position) {
    const std::optional<std::size_t> ending = ending_at(interpreter_, id_, position);
    if (!ending || !has_named_endings(game_)) return "there is no move";
    const std::string condition = language::print(interpreter_.module, *game_.endings[*ending].condition, id_);
    return fmt::format("the game has ended, as `{}` holds", condition);
  }

  std::string describe_move(const Values& position, const Option& option) const {
    const auto is_long = [](const Integer& value) { return is_longer_than(value, longest_glanced_list); };
    if (std::any_of(position.begin() + std::ssize(game_.givens), position.end(), is_long)) {
      return describe_change(game_, position, option.parts[0]) + " by " + describe_choice(game_, option);
    }
    return describe_choice(game_, option) + " to " + describe_parts(game_, option.parts);
  }

  /// Where outcomes are asked for, it requires a loss.
  std::string describe_options(const Values& position) {
    std::vector<std::string> texts;
    for (const Option& option : list_options(interpreter_, id_, position, options_shown + 1, Pick::Moves)) {
      texts.push_back(describe_move(position, option));
      if (texts.size() > options_shown) continue;
      if (kind_ == ValueKind::Grundy) {
        texts.back() += " has " + interpreter_.grundy(id_, flattened(option.parts)).to_string();
      } else if (kind_) {
        texts.back() += game_.players.empty() ? " wins" : " wins for " + mover_name(game_, option.parts[0]);
      }
    }
    return texts.empty() ? describe_end(position) : first_options(std::move(texts));
  }

  std::string describe_length(const std::vector<Values>& heaps, ValueKind kind) {
    std::vector<std::string> texts;
    visit_best_moves(interpreter_, id_, kind, heaps, 1, [&](std::size_t place, const Option& option) {
      texts.push_back(describe_heap_move(heaps, place, option));
    });
    const std::string value = describe_value(flattened(heaps));
    return fmt::format("{} {}: {}", describe_heaps(heaps), value, first_options(std::move(texts)));
  }

  /// In the notation of the question.
  std::string describe_heaps(const std::vector<Values>& heaps) const {
    if (!is_list_) return describe_parts(game_, heaps);
    return abridged(List(mapped(heaps, [](const Values& heap) { return heap.back(); })).boxed());
  }

  std::string describe_values(const std::vector<Values>& heaps) {
    std::string sum;
    if (heaps.size() >= 2 && heaps.size() <= heaps_shown) {
      const auto value = [&](const Values& heap) { return interpreter_.grundy(id_, heap).to_string(); };
      sum = joined(mapped(heaps, value), " xor ") + " = ";
    }
    return fmt::format("{} has the Grundy value {}{}", describe_heaps(heaps), sum,
                       interpreter_.grundy(id_, flattened(heaps)).to_string());
  }

  std::string describe_heap_move(std::vector<Values> heaps, std::size_t place, const Option& option) const {
    if (heaps.size() > longest_glanced_list) {
      return fmt::format("{} -> {} at index {} by {}", describe_position(game_, heaps[place]),
                         describe_parts(game_, option.parts), place, describe_choice(game_, option));
    }
    const auto played = heaps.erase(heaps.begin() + static_cast<std::ptrdiff_t>(place));
    heaps.insert(played, option.parts.begin(), option.parts.end());
    return describe_choice(game_, option) + " to " + describe_heaps(heaps);
  }

  std::string describe_outcome(const std::vector<Values>& heaps) {
    std::vector<std::string> texts;
    if (interpreter_.outcome(id_, flattened(heaps)) == Outcome::Win) {
      visit_best_moves(interpreter_, id_, ValueKind::Outcome, heaps, 1, [&](std::size_t place, const Option& option) {
        texts.push_back(describe_heap_move(heaps, place, option));
      });
      return fmt::format("{} wins: {}", describe_heaps(heaps), first_options(std::move(texts)));
    }
    for (std::size_t place = 0; place < heaps.size() && texts.size() <= options_shown; ++place) {
      const std::size_t most = options_shown + 1 - texts.size();
      for (const Option& option : list_options(interpreter_, id_, heaps[place], most, Pick::Moves)) {
        texts.push_back(describe_heap_move(heaps, place, option) + " wins");
      }
    }
    return fmt::format("{} loses: {}", describe_heaps(heaps), first_options(std::move(texts)));
  }

  Interpreter& interpreter_;
  GameId id_;
  const Game& game_;
  std::optional<ValueKind> kind_;  // Empty for `legal`.
  bool is_list_;
};

}  // namespace

std::string describe_choice(const Game& game, const Option& option) {
  const Move& move = game.moves[option.move];
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < option.parameters.size(); ++i) {
    if (!is_matched_list(move, game.variables.size() + i)) texts.push_back(abridged(option.parameters[i]));
  }
  return texts.empty() ? move.name : move.name + "(" + joined(texts) + ")";
}

std::string describe_parts(const Game& game, const std::vector<Values>& parts) {
  if (parts.empty()) return "[]";
  return abridged_row(parts.size(), " & ", [&](std::size_t place) { return describe_coordinates(game, parts[place]); });
}

std::vector<std::string> describe_play(Interpreter& interpreter, const Expr& query, const Values& coordinates) {
  Narrator narrator(interpreter, query);
  const Op form = query.args[0]->op;
  if (form == Op::Tuple) return {narrator.at_position(coordinates)};
  const std::size_t width = interpreter.module.games[query.index].variables.size();
  return narrator.at_heaps(split_into_parts(form == Op::HeapList ? side_by_side(coordinates) : coordinates, width));
}

}  // namespace gameproof::evaluator
