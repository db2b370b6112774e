#include "evaluator/claims/plays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/list_text.hpp"
#include "evaluator/plain/listings.hpp"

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
        op_(query.op),
        is_list_(query.args[0]->op == Op::HeapList) {}

  std::string at_position(const Values& position) {
    const std::string subject = describe_position(game_, position);
    if (op_ == Op::Legal) {
      if (!is_position(interpreter_, id_, position)) return subject + " is no position";
      return fmt::format("from {}: {}", subject, describe_options(position));
    }
    if (op_ == Op::Grundy) {
      return fmt::format("{} has the Grundy value {}: {}", subject, interpreter_.grundy(id_, position).to_string(),
                         describe_options(position));
    }
    if (!interpreter_.wins(id_, position))
      return fmt::format("{} loses: {}", subject, describe_options(position, " wins"));
    const std::vector<Option> moves = interpreter_.options(id_, position, 1, Interpreter::Pick::Winning);
    return fmt::format("{} wins: {}", subject, moves.empty() ? "there is no move" : describe_move(position, moves[0]));
  }

  /// In normal play the Grundy values say it all. A list, which stands for any number of heaps, gets its play too.
  std::vector<std::string> at_heaps(const std::vector<Values>& heaps) {
    std::vector<std::string> lines;
    if (!game_.is_misere && (!heaps.empty() || op_ == Op::Grundy)) lines.push_back(describe_values(heaps));
    if (game_.is_misere || (is_list_ && op_ != Op::Grundy)) lines.push_back(describe_outcome(heaps));
    return lines;
  }

 private:
  std::string describe_move(const Values& position, const Option& option) const {
    const auto is_long = [](const Integer& value) { return is_longer_than(value, longest_glanced_list); };
    if (std::any_of(position.begin() + std::ssize(game_.givens), position.end(), is_long)) {
      return describe_change(game_, position, option.parts[0]) + " by " + describe_choice(game_, option);
    }
    return describe_choice(game_, option) + " to " + describe_parts(game_, option.parts);
  }

  std::string describe_options(const Values& position, const char* verdict = "") {
    std::vector<std::string> texts;
    for (const Option& option : interpreter_.options(id_, position, options_shown + 1, Interpreter::Pick::Moves)) {
      texts.push_back(describe_move(position, option) + verdict);
      if (op_ != Op::Grundy || texts.size() > options_shown) continue;
      texts.back() += " has " + interpreter_.grundy(id_, flattened(option.parts)).to_string();
    }
    return first_options(std::move(texts));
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
    if (interpreter_.wins(id_, flattened(heaps))) {
      visit_winning_moves(interpreter_, id_, heaps, 1, [&](std::size_t place, const Option& option) {
        texts.push_back(describe_heap_move(heaps, place, option));
      });
      return fmt::format("{} wins: {}", describe_heaps(heaps), first_options(std::move(texts)));
    }
    for (std::size_t place = 0; place < heaps.size() && texts.size() <= options_shown; ++place) {
      const std::size_t most = options_shown + 1 - texts.size();
      for (const Option& option : interpreter_.options(id_, heaps[place], most, Interpreter::Pick::Moves)) {
        texts.push_back(describe_heap_move(heaps, place, option) + " wins");
      }
    }
    return fmt::format("{} loses: {}", describe_heaps(heaps), first_options(std::move(texts)));
  }

  Interpreter& interpreter_;
  GameId id_;
  const Game& game_;
  Op op_;
  bool is_list_;
};

}  // namespace

std::string describe_position(const Game& game, Arguments position) {
  return abridged_position(to_values(position.subspan(game.givens.size())));
}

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
  return abridged_row(parts.size(), " & ", [&](std::size_t place) { return describe_position(game, parts[place]); });
}

std::vector<std::string> describe_play(Interpreter& interpreter, const Expr& query, const Values& coordinates) {
  Narrator narrator(interpreter, query);
  const Op form = query.args[0]->op;
  if (form == Op::Tuple) return {narrator.at_position(coordinates)};
  const std::size_t width = interpreter.module.games[query.index].variables.size();
  return narrator.at_heaps(split_into_parts(form == Op::HeapList ? side_by_side(coordinates) : coordinates, width));
}

}  // namespace gameproof::evaluator
