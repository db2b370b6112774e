#include "cli/position_entry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/positions_words.hpp"
#include "cli/values.hpp"
#include "core/list.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "report/markup.hpp"

namespace gameproof::cli {
namespace {

/// Takes the player's name from the front of `alice 3 4`, `alice, 3` or `(alice, 3, 4)`. Empty if there is none.
std::string take_name(std::vector<std::string>& words) {
  words = whole_values(words);
  if (words.empty()) return "";
  if (words.size() == 1) {
    const std::vector<std::string_view> parts = split_outside_brackets(tuple_contents(words[0]), ",");
    words = std::vector<std::string>(parts.begin(), parts.end());
  }
  const std::string first = words[0];
  if (first.empty() || !language::is_letter(first[0])) return "";
  const std::size_t end = std::min(first.find_first_of(" ,"), first.size());
  words[0] = report::trimmed(std::string_view(first).substr(std::min(end + 1, first.size())));
  if (words[0].empty()) words.erase(words.begin());
  return first.substr(0, end);
}

/// One for each value. The brackets that reports put around several coordinates may stand there too.
std::vector<std::string> position_texts(const Game& game, const std::vector<std::string>& words) {
  std::vector<std::string> texts = whole_values(words);
  if (checker::shown_coordinates(game).size() > 1) {
    if (texts.size() != 1 || tuple_contents(texts[0]) == texts[0]) return texts;
    const std::vector<std::string_view> coordinates = split_outside_brackets(tuple_contents(texts[0]), ",");
    return {coordinates.begin(), coordinates.end()};
  }
  const std::string text = joined(texts, " ");
  const std::vector<std::string> parts = comma_parts(tuple_contents(text));
  if (parts.size() == 1) return texts;
  throw UsageError(fmt::format("the position: {} has several values; write them as one list: '[{}]'",
                               language::quote(text), joined(parts)));
}

Integer read_coordinate(const language::Document& document, const Game& game, std::string_view text,
                        const Options& options) {
  if (std::optional<Integer> plain = plain_value(text)) return std::move(*plain);
  // Its const would pass for a number.
  const auto is_named = [&](const Definition& constant) { return constant.is_player && constant.name == text; };
  if (std::ranges::any_of(document.module.definitions, is_named)) {
    const std::string_view mend = game.players.empty() ? "leave it out, or choose a game with players by --game"
                                                       : "name only the player to move, first";
    throw UsageError(fmt::format("`{}` is a player, and no coordinate of `{}`; {}", text, game.name, mend));
  }
  return read_argument("the position", document, text, options.check);
}

void refuse_grouped_digits(std::string_view line) {
  if (!has_grouped_digits(line)) return;
  throw UsageError(
      fmt::format("the commas of {} may part numbers or group digits; leave them out, or add a space to each",
                  language::quote(line)));
}

}  // namespace

checker::Board read_board(const language::Document& document, const Game& game, const Options& options) {
  std::vector<std::string> words = options.values;
  const std::size_t mover = game.players.empty() ? 0 : checker::find_player(game, take_name(words));
  const auto read = [&](const std::string& text) { return read_coordinate(document, game, text, options); };
  return checker::board_of(game, mapped(position_texts(game, words), read), mover);
}

std::optional<checker::Board> read_board_line(const language::Document& document, const Game& game,
                                              std::string_view line, const Options& options) {
  line = without_comment(line);
  std::vector<std::string_view> words = line_words(line);
  if (words.empty()) return std::nullopt;
  open_tuple(words);
  std::size_t mover = 0;
  if (!game.players.empty()) {
    mover = checker::find_player(game, words[0].empty() || !language::is_letter(words[0][0]) ? "" : words[0]);
    line = report::trimmed(line.substr(static_cast<std::size_t>(words[0].end() - line.begin())));
    words.erase(words.begin());
    open_tuple(words);
  }
  Values values = mapped(words, [&](std::string_view word) { return read_coordinate(document, game, word, options); });

  const bool has_one_coordinate = game.variables.size() == first_coordinate(game) + 1;
  if (has_one_coordinate && !values.empty() && std::ranges::none_of(values, &Integer::is_list)) {
    if (values.size() > 1) refuse_grouped_digits(line);
    if (game.variables.back().is_list || options.heaps) {
      values = {List(std::move(values)).boxed()};
    } else if (values.size() > 1 && is_one_heap_game(game)) {
      throw UsageError(fmt::format(
          "a position of `{}` has 1 value, not {}; put each on a line of its own, or add --heaps if they are heaps "
          "side by side",
          game.name, values.size()));
    }
  }
  return checker::board_of(game, values, mover);
}

}  // namespace gameproof::cli
