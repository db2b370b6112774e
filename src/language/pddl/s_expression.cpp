#include "language/pddl/s_expression.hpp"

#include <fmt/core.h>

#include <array>

#include "core/limits.hpp"
#include "language/source_text.hpp"

namespace gameproof::language::pddl {
namespace {

/// Nested sums fold into one term, so lists may nest deeper than the expressions that they become.
constexpr std::size_t deepest_list = 5 * limits::nesting_depth;

void skip_comments(Cursor& cursor) {
  for (cursor.skip_spaces(); cursor.rest().starts_with(';'); cursor.skip_spaces()) cursor.take_line();
}

std::string_view plain_spelling(std::string_view word) {
  constexpr auto pasted = std::to_array<std::array<std::string_view, 2>>(
      {{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"−", "-"}, {"×", "*"}, {"·", "*"}, {"==", "="}});
  for (const auto& pair : pasted) {
    if (pair[0] == word) return pair[1];
  }
  return word;
}

Node take_word(Cursor& cursor) {
  const std::string_view rest = cursor.rest();
  const Span start = cursor.here();
  do {
    cursor.take_character();
  } while (!cursor.rest().empty() && !cursor.at_space() &&
           std::string_view("();?").find(cursor.rest()[0]) == std::string_view::npos);
  return {.word = plain_spelling(rest.substr(0, rest.size() - cursor.rest().size())), .span = cursor.since(start)};
}

[[noreturn]] void refuse_unclosed(const Node& list, Reporter& reporter) {
  reporter.fail(list.span, "this bracket is never closed", "add the `)` that is missing from it or from a part of it");
}

}  // namespace

std::string Node::keyword() const { return lower_case(is_list() && !items.empty() ? items[0].word : word); }

bool opens_like_pddl(std::string_view text) {
  Cursor cursor(text);
  skip_comments(cursor);
  if (cursor.take(1) != "(") return false;
  skip_comments(cursor);
  return lower_case(cursor.rest().substr(0, 6)) == "define";
}

Node parse(std::string_view text, Reporter& reporter) {
  constexpr const char* outline = "write `(define (domain NAME) (:objects ?x) (:constraint ...) (:action ...))`";
  Cursor cursor(text);
  skip_comments(cursor);
  if (cursor.rest().empty()) reporter.fail({1, 1, 0}, "the file is empty: it defines no game", outline);
  if (!cursor.rest().starts_with('(')) {
    reporter.fail(cursor.here(), "a PDDL file opens with `(define`, not with " + describe_character(cursor.rest()),
                  "start a comment with `;`, or give the file the ending .game if it is in that language");
  }
  std::vector<Node> open;
  for (; !cursor.rest().empty(); skip_comments(cursor)) {
    const char next = cursor.rest()[0];
    if (next == '(') {
      if (open.size() == deepest_list) {
        reporter.fail(cursor.here(), fmt::format("brackets are nested deeper than the limit of {}", deepest_list),
                      "give `and`, `or` and `+` all their operands in one list");
      }
      open.push_back({.span = cursor.here()});
      cursor.take(1);
    } else if (next == ')') {
      Node list = std::move(open.back());
      open.pop_back();
      const Span closer = cursor.here();
      list.span = join(list.span, closer);
      cursor.take(1);
      if (!open.empty()) {
        open.back().items.push_back(std::move(list));
        continue;
      }
      skip_comments(cursor);
      if (cursor.rest().empty()) return list;
      reporter.fail(cursor.here(), fmt::format("the definition ended at line {}, but the text goes on", closer.line),
                    "remove this text, or the `)` too many before it");
    } else {
      open.back().items.push_back(take_word(cursor));
      // A section inside another shows which one lacks a bracket.
      if (next == ':' && open.size() > 2 && open.back().items.size() == 1)
        refuse_unclosed(open[open.size() - 2], reporter);
    }
  }
  refuse_unclosed(open.back(), reporter);
}

}  // namespace gameproof::language::pddl
