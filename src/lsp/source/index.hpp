// What an editor asks about the text of one document: its outline, what a name means, and what may be typed next.
// Half-typed text gets the best answer that it allows. Nothing here throws for any text or place.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gameproof::lsp::source {

/// Just before a character. Lines and characters count from 1, as in Span.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend std::strong_ordering operator<=>(const Place&, const Place&) = default;
};

/// `end` is just after the last character.
struct Range {
  Place start;
  Place end;

  /// A cursor at either end counts.
  bool touches(Place place) const { return start <= place && place <= end; }
  friend bool operator==(const Range&, const Range&) = default;
};

enum class Kind : std::uint8_t {
  Const,
  Given,
  Def,
  Automaton,
  Game,
  Claim,
  Move,
  Player,
  Coordinate,
  Variable,  // Of a def, a move or a claim, or bound inside a term.
  Builtin,   // Also a query such as `lose`.
  Keyword,   // Also a named operator such as `xor`.
};

/// An entry of the outline. A `given` with several names has one for each, all with the same extent.
struct Declaration {
  Kind kind = Kind::Const;
  std::string name;
  Range name_range;
  Range extent;                       // From its first word to the end of its last token, hints included.
  std::uint32_t first_line = 0;       // Of its `##` text, or else of its first word.
  std::string signature;              // On one line: "theorem losers(a, b) where a <= b".
  std::string documentation;          // Its `##` text.
  std::vector<Declaration> children;  // A game's own coordinates, players and moves.
};

/// What a word stands for.
struct Meaning {
  Kind kind = Kind::Keyword;
  std::string name;
  Range range;                      // Of the word asked about.
  std::optional<Range> definition;  // Of the name where it is declared. None for a Builtin or a Keyword.
  std::string signature;            // In the language, on one line. A claim, def or move comes with its body.
  std::string documentation;        // Markdown: the user's `##` text, or our sentence on a Builtin or a Keyword.
};

struct Completion {
  Kind kind = Kind::Keyword;
  std::string name;
  std::string signature;
  std::string documentation;  // As in Meaning.
};

class Index {
 public:
  /// Of an empty text.
  Index();
  /// `text` is decoded, like language::Document::text, and is not kept. PDDL, which is told by `path` or by how the
  /// text opens, has an empty index. Copies are cheap, and any thread may ask.
  explicit Index(std::string_view text, std::string_view path = {});

  /// In the order of the text. A declaration that has no name yet is left out.
  const std::vector<Declaration>& declarations() const;
  /// The entry of declarations() whose extent touches `place`, or null.
  const Declaration* declaration_at(Place place) const;
  /// Of the word that touches `place`, be it a use or the declaration itself. None for an unknown name.
  std::optional<Meaning> meaning_at(Place place) const;
  /// All that fits at `place`, the nearest scope first. The editor filters them by the letters typed so far.
  std::vector<Completion> completions_at(Place place) const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace gameproof::lsp::source
