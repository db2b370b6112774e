// The parts of the server that need no client: envelopes, JSON, places and Markdown.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "language/source_text.hpp"
#include "lsp/configuration.hpp"
#include "lsp/framing.hpp"
#include "lsp/note.hpp"
#include "lsp/reading.hpp"
#include "lsp/text.hpp"

namespace gameproof::lsp {
namespace {

/// The bodies, with "!" for each fault.
std::vector<std::string> frames_in(std::string_view input, std::size_t piece) {
  FrameReader reader;
  std::vector<std::string> found;
  for (std::size_t at = 0; at < input.size(); at += piece) {
    reader.add(input.substr(at, piece));
    while (const std::optional<Frame> frame = reader.next()) found.push_back(frame->fault.empty() ? frame->body : "!");
  }
  return found;
}

void expect_frames(const std::string& input, const std::vector<std::string>& expected) {
  for (const std::size_t piece : {1, 7, 100'000}) EXPECT_EQ(frames_in(input, piece), expected) << input;
}

TEST(Framing, ReadsMessagesInPiecesOfAnySize) {
  expect_frames(framed("{\"é\":\r\n1}") + framed("") + framed("[]"), {"{\"é\":\r\n1}", "", "[]"});
  expect_frames("Content-Type: application/vscode-jsonrpc; charset=utf8\r\ncontent-length:2\r\n\r\n{}", {"{}"});
  expect_frames("Content-Length: 2\n\n{}\r\n" + framed("1"), {"{}", "1"});
  expect_frames("Content-Length: 3\r\n\r\n{}", {});
}

TEST(Framing, GoesOnWithTheMessageAfterAFault) {
  const std::vector<std::string> faulty = {
      "hello\r\n\r\n",
      "{\"id\": 1}",
      "Content-Length: two\r\n\r\n{}",
      "Content-Length: -2\r\n\r\n{}",
      "Content-Length:\r\n\r\n",
      "Content-Length: 2\r\nContent-Length: 3\r\n\r\n{}",
      "Content-Type: text/plain\r\n\r\n{}",
      "Content-Length: 2\r\nContent-Type: text/plain; charset=latin1\r\n\r\n{}",
      "Content-Length: 67108865\r\n\r\n{\"text\": \"Content-Length: 5\\r\\n\"}",
      "Content-Length: 99999999999999999999999\r\n\r\n",
      std::string(5000, 'x'),
  };
  for (const std::string& input : faulty) expect_frames(input + framed("[1]"), {"!", "[1]"});
  expect_frames("Content-Length: 1\r\n\r\n{}" + framed("[1]"), {"{", "!", "[1]"});
}

TEST(JsonInput, ReplacesWhatIsNoCharacter) {
  EXPECT_EQ(JsonInput::parse(R"("\ud83c\udfb2 \ud83c \udfb2 \\ud83c \"")").text(), "🎲 \uFFFD \uFFFD \\ud83c \"");
  EXPECT_EQ(JsonInput::parse("\"caf\xE9\"").text(), "caf\uFFFD");
}

TEST(JsonInput, LimitsNestingOnlyOutsideStrings) {
  EXPECT_TRUE(JsonInput::parse(std::string(64, '[') + std::string(64, ']')).is_array());
  EXPECT_THROW(JsonInput::parse(std::string(65, '[') + std::string(65, ']')), BadJson);
  EXPECT_EQ(JsonInput::parse("\"\\\"" + std::string(100, '[') + '"').text().size(), 101U);
}

TEST(JsonInput, NamesThePlaceOfAWrongType) {
  try {
    JsonInput::parse(R"({"a": [0, {"b": 18446744073709551615}]})")["a"].items()[1]["b"].integer();
    FAIL();
  } catch (const BadJson& flaw) {
    EXPECT_STREQ(flaw.what(), "`a[1].b` must be a whole number");
  }
}

TEST(ClientText, CountsInEachEncoding) {
  const std::vector<std::pair<Encoding, std::size_t>> columns = {
      {Encoding::Utf8, 10}, {Encoding::Utf16, 5}, {Encoding::Utf32, 4}};
  for (const auto& [encoding, column] : columns) {
    const Text text("a\r\nb\r\té≤🎲x\n", encoding);
    const std::size_t offset = text.bytes().find('x');
    EXPECT_EQ(text.position_at(offset), (Position{2, column}));
    EXPECT_EQ(text.offset_at({2, column}), offset);
    EXPECT_EQ(text.offset_at({2, column - 1}), offset - 4);
    EXPECT_EQ(text.offset_at({0, 9}), 1U);
    EXPECT_EQ(text.offset_at({9, 0}), text.bytes().size());
    EXPECT_EQ(text.line_end(), "\r\n");
  }
}

/// Each has one `X`, which the reader's own cursor finds in the decoded text.
TEST(ClientText, FollowsWhatDecodingChanges) {
  const std::vector<std::string> texts = {"X", "\uFEFFa X", "\uFEFF\uFEFFX", "a\r\n\r\n🎲X\r\n", "a\r\rb\n\rX",
                                          "\f\v\x01\x7F\uFFFE\x1A X",
                                          // These end a line only in a text that has no other line ends.
                                          "a\u2028b\u0085cX", "a\u2029X\n", "a\u2028b\n\u2028X\nc"};
  for (const std::string& bytes : texts) {
    const std::string decoded = language::read_text(bytes).text;
    language::Cursor cursor(decoded);
    cursor.take(decoded.find('X'));
    const source::Place place = {cursor.here().line, cursor.here().column};
    Text text(bytes);
    text.align_with(decoded);
    EXPECT_EQ(text.offset_of(place), bytes.find('X')) << bytes;
    EXPECT_EQ(text.place_at(bytes.find('X')), place) << bytes;
  }
}

TEST(Uris, LoseTheirSchemeAndEscapes) {
  EXPECT_EQ(path_of("file:///a%20b/caf%C3%A9%2epddl"), "/a b/café.pddl");
  EXPECT_EQ(path_of("git:/nim.pddl?%7B%7D#top"), "/nim.pddl");
  EXPECT_EQ(path_of("untitled:100%-%4"), "100%-%4");
}

std::string as_markdown(std::string_view prose) {
  Note note(true);
  note.add_prose(prose);
  return note.text();
}

TEST(Notes, KeepProseFromBecomingMarkup) {
  EXPECT_EQ(as_markdown("a_b, `x[0] <y>`, 2 * n <= m - 1 < k."), "a_b, `x[0] <y>`, 2 * n <= m - 1 < k.");
  EXPECT_EQ(as_markdown("![a](b) <img> *c* _d_ &lt;"), R"(!\[a\](b) \<img> \*c\* \_d\_ \&lt;)");
  EXPECT_EQ(as_markdown("# a\n    > b\n1. c\n===\n```"), "\\# a\n\\> b\n1\\. c\n\\===\n\\`\\`\\`");
  EXPECT_EQ(as_markdown("`a``<b>`"), R"(`a`\`\<b>\`)");
}

TEST(Notes, FenceVerbatimTextThatHoldsAFence) {
  Note note(true);
  note.add_verbatim("```\n<b>", "text");
  EXPECT_EQ(note.text(), "``````text\n```\n<b>\n``````");
}

TEST(Configurations, AddToTheCommandLine) {
  const Configuration base = {.settings = {{"a", 1}, {"b", 2}}};
  const Configuration chosen =
      configured(base, JsonInput::parse(R"({"gameproof": {"set": {"b": "-10^2", "s": [1, 3]}, "effort": 0.5}})"));
  EXPECT_EQ(chosen.settings, (language::Settings{{"a", 1}, {"b", -100}, {"s", language::read_constant("[1, 3]")}}));
  EXPECT_EQ(chosen.check.effort, 0.5);
  EXPECT_EQ(chosen.check.timeout, base.check.timeout);
  EXPECT_THROW(configured(base, JsonInput::parse(R"({"timeout": 0})")), BadJson);
  EXPECT_THROW(configured(base, JsonInput::parse(R"({"set": {"a": 1.5}})")), BadJson);
  EXPECT_THROW(configured(base, JsonInput::parse(R"({"set": {"a": "1..3"}})")), UsageError);
}

}  // namespace
}  // namespace gameproof::lsp
