// A move is checked with the language's own `legal`, not against a list, as a huge position has too many to list.
#include "cli/move_entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "checker/player_moves.hpp"
#include "cli/values.hpp"
#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "language/vocabulary.hpp"
#include "report/markup.hpp"

namespace gameproof::cli {
namespace {

using checker::Board;
using report::trimmed;

/// What an entry says about where the move is made.
struct Choice {
  std::optional<std::string_view> from;  // Before the `->`.
  std::optional<std::size_t> index;
};

/// "3, 5", "3 5" or "(3, 5)".
std::vector<std::string> value_texts(std::string_view text) {
  text = tuple_contents(text);
  const bool has_commas = split_outside_brackets(text, ",").size() > 1;
  std::vector<std::string> words;
  for (const std::string_view word : split_outside_brackets(text, has_commas ? "," : " ")) {
    if (!word.empty()) words.emplace_back(word);
  }
  return whole_values(words);
}

ExprPtr position_term(const Values& position) {
  return make(Op::Tuple, mapped(position, [](const Integer& value) { return make_literal(value); }));
}

class Referee {
 public:
  Referee(const Board& board, const Rules& rules)
      : board_(board), rules_(rules), game_(rules.document.module.games[rules.game]), budget_(rules.options.budget()) {}

  EnteredMove apply(std::string_view entry) {
    const Choice choice = take_choice(entry);
    const bool names_move = !entry.empty() && language::is_letter(entry[0]);
    Board next = next_board(entry, choice, names_move);
    Integer gain = !rules_.keeps_score ? Integer() : names_move ? gains_.at(next) : greatest_gain(next);
    return {std::move(next), std::move(gain)};
  }

 private:
  Board next_board(std::string_view entry, const Choice& choice, bool names_move) {
    if (!has_list(game_.variables)) return apply_to_heap(entry, choice, names_move);
    std::set<Board> targets;
    if (names_move) {
      targets = named_targets(entry, board_[0], choice.index);
    } else if (choice.from && is_about_members(entry)) {
      targets = changed_lists(entry, choice);
    } else if (const Board target = {read_position(entry, 1 - mover_)}; is_legal(board_[0], target)) {
      targets = {target};
    }
    if (targets.empty()) refuse(choice);
    if (targets.size() > 1) {
      throw UsageError(fmt::format("that fits several places, so name one, as in `{} at index 0`", entry));
    }
    return *targets.begin();
  }

  /// The first options of a board that has one position. There may be more if there are most_options().
  const std::vector<Option>& options() {
    if (!options_) options_ = rules_.evaluator.options(rules_.game, board_[0], most_options(), budget_);
    return *options_;
  }
  std::size_t most_options() const {
    return most_listed_numbers / std::max<std::size_t>(checker::length_of(board_), 1) + 1;
  }

  Integer greatest_gain(const Board& target) {
    std::optional<Integer> greatest;
    for (const Option& option : options()) {
      if (option.parts == target && option.score > greatest) greatest = option.score;
    }
    if (greatest && options().size() < most_options()) return *greatest;
    throw UsageError("there are too many moves to tell what that one scores, so give its name and its numbers");
  }

  [[noreturn]] void refuse(const Choice& choice) const {
    std::size_t places = has_list(game_.variables) ? 0 : board_.size();
    for (const Integer& value : board_[0]) {
      if (value.is_list()) places = std::max(places, List::unboxed(value).length());
    }
    if (choice.index && places > 0 && *choice.index >= places) {
      throw UsageError(
          fmt::format("there is nothing at index {}; the indices run from 0 to {}", *choice.index, places - 1));
    }
    throw UsageError("the rules do not allow that move here");
  }

  [[noreturn]] static void refuse_absent(const Choice& choice) {
    const std::string place = choice.index ? fmt::format("at index {}", *choice.index) : "on the board";
    throw UsageError(fmt::format("{} is not {}", trimmed(choice.from.value()), place));
  }

  Integer read(std::string_view text) const { return read_value(rules_.document, text, rules_.options); }

  /// Leaves the move itself in `entry`.
  static Choice take_choice(std::string_view& entry) {
    constexpr std::string_view index_mark = " at index ";
    Choice choice;
    if (const std::size_t mark = entry.find(index_mark); mark != std::string_view::npos) {
      const Integer index = language::read_number(entry.substr(mark + index_mark.size()));
      if (index < 0 || !index.is_small()) throw UsageError("an index is a place on the board, counted from 0");
      choice.index = static_cast<std::size_t>(index.small());
      entry = entry.substr(0, mark);
    }
    if (const std::size_t arrow = entry.find("->"); arrow != std::string_view::npos) {
      choice.from = entry.substr(0, arrow);
      entry.remove_prefix(arrow + 2);
    }
    entry = trimmed(entry);
    return choice;
  }

  /// One for each variable; each may be a constant expression.
  Values read_values(std::string_view text, const std::vector<Variable>& variables) const {
    text = trimmed(text);
    const bool is_one = variables.size() == 1 && !text.empty() && split_outside_brackets(text, ",").size() == 1;
    const std::vector<std::string> texts = is_one ? std::vector{std::string(text)} : value_texts(text);
    if (texts.size() != variables.size()) {
      if (variables.empty()) throw UsageError("this move takes no number");
      const std::string_view one = variables[0].is_list ? "a list, such as [3, 4]," : "a number";
      const std::string_view several = has_list(variables) ? "values" : "numbers";
      throw UsageError(
          fmt::format("give {} for {}", variables.size() == 1 ? one : several, joined(language::names_of(variables))));
    }
    Values values = mapped(texts, [&](const std::string& part) { return read(part); });
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i].is_list() == variables[i].is_list) continue;
      throw UsageError(fmt::format("`{}` is {}", variables[i].name,
                                   variables[i].is_list ? "a list, such as [3, 4]" : "a number, not a list"));
    }
    return values;
  }

  Values read_position(std::string_view text, std::size_t mover) const {
    return checker::with_mover(game_, read_values(text, coordinates_), mover);
  }

  Board apply_to_heap(std::string_view entry, const Choice& choice, bool names_move) {
    const std::optional<Values> from = choice.from ? std::optional(read_position(*choice.from, mover_)) : std::nullopt;
    if (choice.index && *choice.index >= board_.size()) refuse(choice);
    if (from && (choice.index ? board_[*choice.index] != *from : !is_among(*from, board_))) refuse_absent(choice);
    Board written = names_move ? Board() : written_target(entry);

    std::map<Values, checker::Play> plays;
    std::set<Values> seen;  // Equal heaps count as one.
    for (std::size_t heap = 0; heap < board_.size() && plays.size() < 2; ++heap) {
      const Values& position = board_[heap];
      if ((from && position != *from) || (choice.index && heap != *choice.index)) continue;
      if (!seen.insert(position).second) continue;
      const std::set<Board> targets = names_move ? named_targets(entry, position, {}) : legal_forms(position, written);
      if (!targets.empty()) plays.insert({position, {heap, {.parts = *targets.begin()}}});
    }
    if (plays.empty() && !names_move && !from && is_next_board(written)) return written;
    if (plays.empty() && written.size() > 1 && board_.size() == 1 && !splits_heaps(game_)) {
      throw UsageError("no move of this game splits a heap");
    }
    if (plays.empty()) refuse(choice);
    if (plays.size() > 1) {
      throw UsageError(fmt::format("that fits several heaps, so name one, as in `{} -> {}`",
                                   to_string(plays.begin()->first), entry));
    }
    return checker::after(board_, plays.begin()->second);
  }

  Board written_target(std::string_view entry) const {
    if (entry.empty()) throw UsageError("name a position to move to");
    const bool has_heaps = entry.starts_with('[') || split_outside_brackets(entry, "&").size() > 1;
    if (!has_heaps) return {read_position(entry, 1 - mover_)};
    if (!is_one_heap_game(game_)) throw UsageError("no move of this game splits a heap");
    return checker::board_of(game_, {read(entry)});
  }

  /// The target if it is legal, or else "0 & 5" for "5": nobody thinks of an empty heap as one.
  std::set<Board> legal_forms(const Values& heap, const Board& target) {
    if (is_legal(heap, target)) return {target};
    if (!splits_heaps(game_) || target.size() != 1) return {};
    const Board padded = {{0}, target[0]};
    return is_legal(heap, padded) ? std::set{padded} : std::set<Board>();
  }

  /// Whether one move turns the board into this one, in any order.
  bool is_next_board(const Board& next) {
    std::multiset<Values> parts(next.begin(), next.end());
    Board gone;
    for (const Values& heap : board_) {
      const auto kept = parts.find(heap);
      if (kept == parts.end()) {
        gone.push_back(heap);
      } else {
        parts.erase(kept);
      }
    }
    return gone.size() == 1 && is_legal(gone[0], Board(parts.begin(), parts.end()));
  }

  /// Whether what follows a `->` is members of the game's only list, and not a whole position.
  bool is_about_members(std::string_view entry) const {
    if (coordinates_.size() == 1) return true;
    return std::ranges::count_if(game_.variables, &Variable::is_list) == 1 && value_texts(entry).size() == 1;
  }

  /// The first legal way to put the entry's members in the place of those before the `->`.
  std::set<Board> changed_lists(std::string_view entry, const Choice& choice) {
    const Values before = members_of(read(*choice.from));
    const Values after = members_of(read(entry));
    const auto slot = static_cast<std::size_t>(std::ranges::find_if(board_[0], &Integer::is_list) - board_[0].begin());
    const List list = List::unboxed(board_[0][slot]);
    bool is_present = false;
    for (std::size_t place = 0; place + before.size() <= list.length(); ++place) {
      if (choice.index && place != *choice.index) continue;
      if (!std::ranges::equal(list.members().subspan(place, before.size()), before)) continue;
      Values members = concatenated(list.slice(0, place).to_values(), after);
      members.insert(members.end(), list.begin() + static_cast<std::ptrdiff_t>(place + before.size()), list.end());
      if (const std::optional<Board> target = target_with(slot, List(std::move(members)).boxed())) return {*target};
      is_present = true;
    }
    if (!is_present && choice.index.value_or(0) < std::max<std::size_t>(list.length(), 1)) refuse_absent(choice);
    return {};
  }

  /// The option that has this list. Only the rules know what becomes of any other coordinates, so options are listed.
  std::optional<Board> target_with(std::size_t slot, const Integer& list) {
    if (coordinates_.size() == 1) {
      const Board target = {checker::with_mover(game_, {list}, 1 - mover_)};
      return is_legal(board_[0], target) ? std::optional(target) : std::nullopt;
    }
    std::set<Board> targets;
    for (const Option& option : options()) {
      if (option.parts[0][slot] == list) targets.insert(option.parts);
    }
    if (targets.size() > 1 || options().size() == most_options()) {
      throw UsageError(
          fmt::format("that may fit several moves, so give values for {}", joined(language::names_of(coordinates_))));
    }
    return targets.empty() ? std::nullopt : std::optional(*targets.begin());
  }

  std::size_t find_move(std::string_view name) const {
    const auto found = std::ranges::find(game_.moves, name, &Move::name);
    if (found != game_.moves.end()) return static_cast<std::size_t>(found - game_.moves.begin());
    const std::string guess = language::closest_name(name, language::names_of(game_.moves));
    throw UsageError(
        fmt::format("there is no move `{}`{}", name, guess.empty() ? "" : ", but there is `" + guess + "`"));
  }

  void require_own(std::size_t move) const {
    const Move& rule = checker::declared_game(rules_.document.module, rules_.game).game.moves[move];
    if (!rule.player || rule.player == mover_) return;
    throw UsageError(fmt::format("only {} may play `{}`", game_.players[1 - mover_], rule.name));
  }

  std::optional<Option> apply_move(std::size_t move, const Values& scope) {
    std::optional<Option> option =
        checker::apply_move(rules_.evaluator, rules_.document.module, rules_.game, move, scope, budget_);
    if (option && rules_.keeps_score) {
      Integer& gain = gains_.try_emplace(option->parts, option->score).first->second;
      gain = std::max(gain, option->score);
    }
    return option;
  }

  std::set<Board> named_targets(std::string_view entry, const Values& position, std::optional<std::size_t> index) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(entry, language::is_alphanumeric) - entry.begin());
    const std::size_t move = find_move(entry.substr(0, length));
    require_own(move);
    const std::string_view rest = entry.substr(length);
    const std::vector<Variable>& parameters = game_.moves[move].variables;
    if (has_list(game_.variables) && parameters.size() > 1 && value_texts(rest).size() < parameters.size()) {
      return matched_targets(move, rest, index);
    }
    const std::optional<Option> option = apply_move(move, concatenated(position, read_values(rest, parameters)));
    return option ? std::set{option->parts} : std::set<Board>();
  }

  /// Up to two, of a move for which the entry leaves out the lists of its pattern, or all that the pattern gives.
  std::set<Board> matched_targets(std::size_t move, std::string_view text, std::optional<std::size_t> index) {
    const Move& rule = game_.moves[move];
    const checker::Sites sites(game_, rule, board_);
    const bool has_only_free = value_texts(text).size() == sites.free_slots().size();
    std::vector<std::size_t> slots;
    std::vector<Variable> variables;
    for (std::size_t i = 0; i < rule.variables.size(); ++i) {
      const std::size_t slot = game_.variables.size() + i;
      if (!is_among(slot, sites.free_slots()) && (has_only_free || rule.variables[i].is_list)) continue;
      slots.push_back(slot);
      variables.push_back(rule.variables[i]);
    }
    const Values values = read_values(text, variables);

    std::set<Board> targets;
    for (std::size_t number = 0; number < sites.count() && targets.size() < 2; ++number) {
      budget_.spend(site_work);
      std::optional<checker::Site> site = sites.at(number);
      bool fits = site && (!index || site->index_in_list == *index);
      for (std::size_t i = 0; fits && i < slots.size(); ++i) {
        fits = is_among(slots[i], sites.free_slots()) || site->scope[slots[i]] == values[i];
        site->scope[slots[i]] = values[i];
      }
      if (const auto option = fits ? apply_move(move, site->scope) : std::nullopt) targets.insert(option->parts);
    }
    return targets;
  }

  bool is_legal(const Values& from, const Board& to) {
    ExprPtr target = position_term(flattened(to));
    if (to.size() != 1 && !splits_heaps(game_)) return false;
    if (to.size() != 1) target = to.empty() ? make(Op::HeapList, {make(Op::List, {})}) : make(Op::Heaps, target->args);
    const ExprPtr legal = make_game_query(Op::Legal, rules_.game, {position_term(from), target});
    return rules_.evaluator.evaluate(legal, {}, budget_) == Integer(1);
  }

  static constexpr Work site_work = 400;
  static constexpr std::size_t most_listed_numbers = 200'000;

  const Board& board_;
  const Rules& rules_;
  const Game& game_;
  std::vector<Variable> coordinates_ = checker::shown_coordinates(game_);
  std::size_t mover_ = checker::mover_of(game_, board_);
  Budget budget_;
  std::optional<std::vector<Option>> options_;
  std::map<Board, Integer> gains_;  // The greatest for each target, among the named moves that were found legal.
};

}  // namespace

EnteredMove apply_entry(std::string_view entry, const Board& board, const Rules& rules) {
  return Referee(board, rules).apply(entry);
}

}  // namespace gameproof::cli
