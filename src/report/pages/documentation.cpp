#include "report/pages/documentation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "language/source_text.hpp"
#include "report/markup.hpp"
#include "report/math/dollars.hpp"

namespace gameproof::report {
namespace {

std::vector<std::string> paragraphs_of(std::string_view documentation) {
  std::vector<std::string> paragraphs(1);
  for (const std::string_view line : split(documentation, '\n')) {
    if (trimmed(line).empty()) {
      paragraphs.emplace_back();
      continue;
    }
    if (!paragraphs.back().empty()) paragraphs.back() += ' ';
    paragraphs.back() += trimmed(line);
  }
  std::erase(paragraphs, "");
  return paragraphs;
}

/// Sets every formula within the line.
Text running_text(std::string_view words) {
  Text text;
  std::size_t done = 0;
  for (DollarSpan& span : dollar_spans(words)) {
    append(text, prose(words.substr(done, span.begin - done)));
    done = span.end;
    if (span.formula) {
      text.push_back({.style = Style::Math, .formula = std::make_shared<MathNode>(std::move(*span.formula))});
    } else {
      append(text, span.fault ? words.substr(span.begin, span.end - span.begin) : "$");
    }
  }
  append(text, prose(words.substr(done)));
  return text;
}

void add_paragraph(Blocks& blocks, std::string_view paragraph) {
  const auto add_words = [&](std::string_view words) {
    if (!trimmed(words).empty()) blocks.push_back({Paragraph{running_text(trimmed(words))}});
  };
  std::size_t done = 0;
  for (DollarSpan& span : dollar_spans(paragraph)) {
    if (!span.is_display || !span.formula) continue;
    add_words(paragraph.substr(done, span.begin - done));
    blocks.push_back({Display{std::move(*span.formula)}});
    done = span.end;
  }
  add_words(paragraph.substr(done));
}

std::uint32_t character_count(std::string_view text) {
  const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; };
  return static_cast<std::uint32_t>(std::ranges::count_if(text, starts_character));
}

/// A paragraph as paragraphs_of() gives it, and where its lines stand in the file, which the module does not keep.
struct PlacedParagraph {
  struct Line {
    std::size_t offset = 0;  // In the paragraph.
    Span start;
  };
  std::string text;
  std::vector<Line> lines;

  Span place_of(const MathFault& fault) const {
    const Line& line = *(std::ranges::upper_bound(lines, fault.offset, {}, &Line::offset) - 1);
    const std::string_view whole = text;
    const std::uint32_t before = character_count(whole.substr(line.offset, fault.offset - line.offset));
    return {line.start.line, line.start.column + before, character_count(whole.substr(fault.offset, fault.length))};
  }
};

std::vector<PlacedParagraph> placed_paragraphs(std::string_view file) {
  std::vector<PlacedParagraph> paragraphs(1);
  std::uint32_t number = 0;
  for (const std::string_view line : split(file, '\n')) {
    ++number;
    language::Cursor cursor(line);
    cursor.skip_spaces();
    const std::string_view comment = cursor.rest();
    const bool is_documentation = comment.starts_with("##") && !comment.starts_with("###");
    const std::string_view words = is_documentation ? trimmed(comment.substr(2)) : "";
    if (words.empty()) {
      if (!paragraphs.back().text.empty()) paragraphs.emplace_back();
      continue;
    }
    PlacedParagraph& paragraph = paragraphs.back();
    if (!paragraph.text.empty()) paragraph.text += ' ';
    const std::uint32_t column = character_count(line.substr(0, words.data() - line.data())) + 1;
    paragraph.lines.push_back({paragraph.text.size(), {number, column}});
    paragraph.text += words;
  }
  return paragraphs;
}

}  // namespace

void add_paragraphs(Blocks& blocks, std::string_view documentation) {
  for (const std::string& paragraph : paragraphs_of(documentation)) add_paragraph(blocks, paragraph);
}

Text first_sentence(std::string_view documentation) {
  std::string text(documentation);
  std::ranges::replace(text, '\n', ' ');
  std::size_t stop = text.find(". ");
  for (const DollarSpan& span : dollar_spans(text)) {
    if (span.begin < stop && stop < span.end) stop = text.find(". ", span.end);
  }
  return running_text(stop == std::string::npos ? text : text.substr(0, stop + 1));
}

std::vector<Diagnostic> formula_warnings(const language::Document& document) {
  constexpr std::size_t most_warnings = 50;
  if (document.has_errors() || document.text.find('$') == std::string::npos) return {};
  std::set<std::string> shown;  // That of a move is only listed with the rules.
  for (const Declaration declaration : document.module.order) {
    for (std::string& paragraph : paragraphs_of(document.module.head(declaration).documentation))
      shown.insert(std::move(paragraph));
  }
  std::vector<Diagnostic> warnings;
  for (const PlacedParagraph& paragraph : placed_paragraphs(document.text)) {
    if (!shown.contains(paragraph.text)) continue;
    for (const DollarSpan& span : dollar_spans(paragraph.text)) {
      if (!span.fault || warnings.size() == most_warnings) continue;
      warnings.push_back({Severity::Warning, paragraph.place_of(*span.fault),
                          span.fault->cause + ", so the formula is shown as plain text", span.fault->mend});
    }
  }
  return warnings;
}

}  // namespace gameproof::report
