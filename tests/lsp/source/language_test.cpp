// The index against the language itself: its vocabulary, its manual, and the reader's view of real files.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/hint_terms.hpp"
#include "language/game/game_reader.hpp"
#include "language/reserved_words.hpp"
#include "lsp/source/glossary.hpp"
#include "lsp/source/tokens.hpp"

namespace gameproof::lsp::source {
namespace {

std::string text_of_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

bool is_explained(std::string_view word) {
  return find_entry(Kind::Keyword, word) != nullptr || find_entry(Kind::Builtin, word) != nullptr;
}

TEST(SourceGlossary, ExplainsEachReservedWordAndOperator) {
  for (const std::string_view word : language::reserved_words) EXPECT_TRUE(is_explained(word)) << word;
  for (const Operator& row : operators()) {
    const bool is_written = row.form != Form::Name && row.op != Op::Number && row.op != Op::FloorRoot;
    if (!is_written || !std::ranges::all_of(row.name, language::is_letter)) continue;
    EXPECT_TRUE(is_explained(row.name)) << row.name;
    EXPECT_EQ(is_question(row.name), row.form == Form::GameQuery) << row.name;
    if (row.form != Form::Builtin) continue;
    const Entry* entry = find_entry(Kind::Builtin, row.name);
    ASSERT_NE(entry, nullptr) << row.name;
    // `min` and `max` of a list share the entry of their namesakes.
    EXPECT_TRUE(entry->signature == row.usage || row.op == Op::MinOf || row.op == Op::MaxOf) << row.name;
  }
}

TEST(SourceGlossary, AgreesWithTheManual) {
  const std::string manual = text_of_file("docs/language.md");
  const std::size_t start = manual.find("## Grammar");
  std::istringstream grammar(manual.substr(start, manual.find("\n## ", start) - start));
  std::size_t words = 0;
  for (std::string word; std::getline(grammar, word, '"') && std::getline(grammar, word, '"');) {
    if (!language::is_letter(word[0])) continue;
    EXPECT_TRUE(is_explained(word)) << word;
    ++words;
  }
  EXPECT_GT(words, 40U);
  for (const Entry& entry : glossary()) {
    EXPECT_NE(manual.find(entry.word), std::string::npos) << entry.word;
    EXPECT_NE(entry.signature.find(entry.word), std::string::npos) << entry.word;
    EXPECT_TRUE(entry.meaning.ends_with('.')) << entry.word;
  }
}

/// Holds the index of one file against the module that the reader makes of it.
class ReaderComparison {
 public:
  ReaderComparison(const std::string& text, const Module& module) : tokens_(text), index_(text), module_(module) {}

  void run() const {
    for (Slot slot = 0; slot < tokens_.end(); ++slot) {
      if (!language::is_letter(tokens_[slot].text[0])) continue;
      EXPECT_TRUE(index_.meaning_at(tokens_.range(slot).start)) << "line " << tokens_[slot].span.line;
    }
    for (const gameproof::Declaration declaration : module_.order) {
      expect_link(module_.head(declaration).span, module_.head(declaration));
      for (const ExprPtr& root : expressions(module_, declaration)) compare(*root);
    }
    for (const Claim& claim : module_.claims) compare(claim.hints);
  }

 private:
  /// The first name in `span`, which may open with brackets or with a game's name.
  Meaning meaning_of(Span span) const {
    Slot slot = tokens_.slot_at({span.line, span.column});
    while (tokens_[slot].is("(")) ++slot;
    if (tokens_[slot + 1].is(".")) slot += 2;
    return index_.meaning_at(tokens_.range(slot).start).value_or(Meaning());
  }

  void expect_link(Span use, const Head& head) const {
    const Meaning meaning = meaning_of(use);
    EXPECT_EQ(meaning.name, head.name) << "line " << use.line;
    // The reader keeps the first declaration of a pair of players, and the index the nearest.
    if (meaning.kind == Kind::Player) return;
    EXPECT_EQ(meaning.definition.value_or(Range()).start, (Place{head.span.line, head.span.column})) << head.name;
  }

  void compare(const Expr& root) const {
    for_each_node(root, [&](const Expr& node) {
      if (node.op == Op::Call) expect_link(node.span, module_.definitions[node.index]);
      if (node.op != Op::Variable || node.name == "mover") return;
      const Meaning meaning = meaning_of(node.span);
      EXPECT_EQ(meaning.name, node.name) << "line " << node.span.line;
      EXPECT_TRUE(meaning.kind == Kind::Variable || meaning.kind == Kind::Coordinate) << "line " << node.span.line;
    });
  }

  void compare(const Hints& hints) const {
    for (const ExprPtr& term : terms_of(hints)) compare(*term);
    for (const auto& lemma : hints.lemmas) expect_link(lemma.span, module_.claims[lemma.claim]);
    for (const Strategy& strategy : hints.strategies) {
      for (const MoveHint& move : strategy.moves) expect_link(move.span, module_.games[move.game].moves[move.move]);
    }
  }

  Tokens tokens_;
  Index index_;
  const Module& module_;
};

TEST(SourceIndex, ResolvesEachNameAsTheReaderDoes) {
  std::size_t files = 0;
  for (const std::string folder : {"proofs", "tests/acceptance", "tests/regressions"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      if (file.path().extension() != ".game") continue;
      SCOPED_TRACE(file.path().string());
      std::vector<Diagnostic> diagnostics;
      language::Reporter reporter(diagnostics);
      const std::string text = language::decode(text_of_file(file.path()), reporter);
      Module module;
      language::read_game_text(text, {}, module, reporter);
      if (folder != "proofs" && reporter.errors() > 0) continue;
      ReaderComparison(text, module).run();
      ++files;
    }
  }
  EXPECT_GT(files, 50U);
}

}  // namespace
}  // namespace gameproof::lsp::source
