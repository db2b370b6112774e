#include "report/pages/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "report/markup.hpp"

namespace gameproof::report {
namespace {

constexpr std::array work_dependent_facts = {label::cross_check, label::checked,     label::not_proved,
                                             label::note,        label::advice,      label::warning,
                                             label::uses,        label::certificate, label::lean_proof};

/// The text of the fact, if the line is one with this label in any format.
std::optional<std::string_view> fact_in(std::string_view line, std::string_view label) {
  for (const std::string& start : {fmt::format("* **{}:** ", label), fmt::format("<dt>{}</dt><dd>", label)}) {
    if (line.starts_with(start)) return line.substr(start.size(), line.rfind("</dd>") - start.size());
  }
  const std::string start = fmt::format("\\gameproofFact{{{}}}{{", label);
  if (line.starts_with(start) && line.ends_with('}')) return line.substr(start.size(), line.size() - start.size() - 1);
  return std::nullopt;
}

bool opens_outline(std::string_view line) {
  if (line.starts_with("<details")) return line.ends_with(fmt::format("<summary>{}</summary>", label::outline));
  return line.starts_with("\\ifgameproofOutlines");
}

/// A line that must match, and the further counterexamples that follow it, each with a comma after it.
struct FixedLine {
  std::string_view text;
  std::string also_at;
};

std::vector<FixedLine> fixed_lines(std::string_view page) {
  std::vector<FixedLine> lines(1);
  bool is_in_outline = false;
  for (const std::string_view line : split(page, '\n')) {
    const auto has_label = [&](std::string_view label) { return fact_in(line, label).has_value(); };
    if (is_in_outline) {
      is_in_outline = line != "</details>" && line != "\\fi";
    } else if (opens_outline(line)) {
      is_in_outline = true;
      if (lines.size() > 1 && lines.back().text.empty()) lines.pop_back();  // Markdown's line between blocks.
    } else if (const std::optional<std::string_view> values = fact_in(line, label::also_at)) {
      lines.back().also_at += fmt::format("{},", *values);
    } else if (std::ranges::none_of(work_dependent_facts, has_label)) {
      lines.push_back({.text = line});
    }
  }
  return lines;
}

bool agree(const FixedLine& one, const FixedLine& other) {
  return one.text == other.text && (one.also_at.starts_with(other.also_at) || other.also_at.starts_with(one.also_at));
}

}  // namespace

bool differ_only_by_work(std::string_view one_page, std::string_view other_page) {
  return std::ranges::equal(fixed_lines(one_page), fixed_lines(other_page), agree);
}

}  // namespace gameproof::report
