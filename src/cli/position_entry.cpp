#include "cli/position_entry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/values.hpp"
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

}  // namespace

checker::Board read_board(const language::Document& document, const Game& game, const Options& options) {
  std::vector<std::string> words = options.values;
  const std::size_t mover = game.players.empty() ? 0 : checker::find_player(game, take_name(words));
  const auto read = [&](const std::string& text) {
    // Its const would pass for a number.
    const auto is_named = [&](const Definition& constant) { return constant.is_player && constant.name == text; };
    if (std::ranges::any_of(document.module.definitions, is_named)) {
      const std::string_view mend = game.players.empty() ? "leave it out, or choose a game with players by --game"
                                                         : "name only the player to move, first";
      throw UsageError(fmt::format("`{}` is a player, and no coordinate of `{}`; {}", text, game.name, mend));
    }
    return read_argument("the position", document, text, options.check);
  };
  return checker::board_of(game, mapped(position_texts(game, words), read), mover);
}

}  // namespace gameproof::cli
