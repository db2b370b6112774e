#include "checker/player_moves.hpp"

#include <algorithm>
#include <span>

#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

bool is_list_term(const ExprPtr& piece) { return piece->type == Type::List; }

/// As in `h[i]` or `i < len(h)`.
bool is_used_as_index(const Move& move, std::size_t slot) {
  const auto is_use = [&](const Expr& node) {
    if (node.op == Op::Index) return is_slot(*node.args[1], slot);
    return node.op == Op::Less && is_slot(*node.args[0], slot) && node.args[1]->op == Op::Length;
  };
  return contains(*move.where, is_use) || contains(*move.target, is_use);
}

std::optional<Board> target_of(evaluator::Evaluator& evaluator, const Game& game, const Expr& target,
                               const Values& scope, Budget& budget) {
  Values values;
  for (const ExprPtr& part : target.args) {
    std::optional<Integer> value = evaluator.evaluate(part, scope, budget);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  if (target.op == Op::Tuple) return Board{values};
  return board_of(game, {target.op == Op::Heaps ? List(values).boxed() : values[0]});
}

}  // namespace

std::optional<Option> apply_move(evaluator::Evaluator& evaluator, const Module& module, GameId game, std::size_t move,
                                 const Values& scope, Budget& budget) {
  const Game& rules = module.games[game];
  const Move& rule = rules.moves[move];
  const auto first_parameter = scope.begin() + static_cast<std::ptrdiff_t>(rules.variables.size());
  const Values position(scope.begin(), first_parameter);
  const Values parameters(first_parameter, scope.end());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].sign() < 0 && !rule.variables[i].is_signed) return std::nullopt;
  }
  const auto goes_on = [&](const ExprPtr& ending) {
    return evaluator.evaluate(ending, position, budget) == Integer(0);
  };
  const auto holds = [&](const ExprPtr& condition) {
    return evaluator.evaluate(condition, scope, budget) == Integer(1);
  };
  if (!std::ranges::all_of(ending_conditions(rules), goes_on) || !holds(rule.where)) return std::nullopt;

  for (const Branch& branch : branches(rule)) {
    if (!std::ranges::all_of(branch.guards, holds)) continue;
    std::optional<Board> parts = target_of(evaluator, rules, *branch.target, scope, budget);
    const auto is_position = [&](const Values& part) { return evaluator.is_position(game, part, budget); };
    if (!parts || !std::ranges::all_of(*parts, is_position)) return std::nullopt;
    std::optional<Integer> gain = rule.score ? evaluator.evaluate(rule.score, scope, budget) : Integer(0);
    if (!gain) return std::nullopt;
    return Option{move, parameters, std::move(*parts), std::move(*gain)};
  }
  return std::nullopt;
}

Sites::Sites(const Game& game, const Move& move, const Board& board)
    : board_(board), coordinates_(game.variables.size()), first_number_(game.players.empty() ? 0 : 1) {
  for (const Variable& parameter : move.variables) {
    free_slots_.push_back(coordinates_ + blank_parameters_.size());
    blank_parameters_.push_back(parameter.is_list ? List().boxed() : Integer(0));
  }
  if (!has_list(game.variables)) {
    list_ = List(flattened(without_mover(game, board)));
    count_ = board.size();
    return;
  }
  for (const ExprPtr& condition : conjuncts(move.where)) {
    if (condition->op != Op::EqualLists) continue;
    const Exprs& sides = condition->args;
    if (take_pattern(*sides[0], sides[1]) || take_pattern(*sides[1], sides[0])) return;
  }
  take_index(move);
}

bool Sites::take_pattern(const Expr& subject, const ExprPtr& pattern) {
  if (subject.op != Op::Variable || subject.index >= coordinates_) return false;
  Exprs pieces;
  for (const ExprPtr& part : pattern->op == Op::Concat ? pattern->args : Exprs{pattern}) {
    const bool is_parameter = part->op == Op::Variable && part->index >= coordinates_;
    if (!is_parameter && part->op != Op::List) return false;
    pieces = concatenated(std::move(pieces), is_parameter ? Exprs{part} : part->args);
  }
  pieces_ = std::move(pieces);
  for (const ExprPtr& piece : pieces_) {
    if (piece->op == Op::Variable) std::erase(free_slots_, piece->index);
  }
  list_ = List::unboxed(board_[0][subject.index]);
  lists_ = static_cast<std::size_t>(std::ranges::count_if(pieces_, is_list_term));
  const std::size_t width = pieces_.size() - lists_;
  const std::size_t places = list_.length() < width ? 0 : list_.length() - width + 1;
  if (lists_ < 2) {
    count_ = std::min<std::size_t>(places, 1);
  } else {
    count_ = lists_ == 2 ? places : places * places;  // match() varies the lengths of the first two lists.
  }
  return true;
}

void Sites::take_index(const Move& move) {
  list_ = List::unboxed(*std::ranges::find_if(board_[0], &Integer::is_list));
  const auto index = std::ranges::find_if(free_slots_, [&](std::size_t slot) { return is_used_as_index(move, slot); });
  if (index != free_slots_.end()) {
    index_slot_ = *index;
    free_slots_.erase(index);
  }
  runs_along_list_ = index_slot_ || has_list(move.variables);
  if (runs_along_list_) count_ = list_.length();
}

std::optional<Site> Sites::at(std::size_t number) const {
  Site site = {.heap = board_.size() == 1 ? 0 : number};
  site.scope = concatenated(board_[site.heap], blank_parameters_);
  if (!pieces_.empty() && !match(number, site)) return std::nullopt;
  if (runs_along_list_) {
    site.index_in_list = number;
    site.members.push_back(list_[number]);
    if (index_slot_) site.scope[*index_slot_] = number;
  }
  for (const Integer& coordinate : std::span(board_[site.heap]).subspan(first_number_)) {
    if (!coordinate.is_list()) site.members.push_back(coordinate);
  }
  return site;
}

/// The number gives the lengths of the first two lists, and the last takes what is left.
bool Sites::match(std::size_t number, Site& site) const {
  std::size_t slack = list_.length() - (pieces_.size() - lists_);
  const std::size_t places = slack + 1;
  std::size_t lists_left = lists_;
  std::size_t place = 0;
  for (const ExprPtr& piece : pieces_) {
    if (is_list_term(piece)) {
      const std::size_t length = --lists_left == 0 ? slack : number % places;
      if (length > slack) return false;
      site.scope[piece->index] = list_.slice(place, length).boxed();
      number /= places;
      slack -= length;
      place += length;
      continue;
    }
    if (site.members.empty()) site.index_in_list = place;
    site.members.push_back(list_[place]);
    if (piece->op == Op::Variable && piece->index >= coordinates_) site.scope[piece->index] = list_[place];
    ++place;
  }
  return slack == 0;
}

}  // namespace gameproof::checker
