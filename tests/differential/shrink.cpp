// Greedy: drop declarations, drop labels, then simplify expressions, until no step keeps the fault.
#include "differential/shrink.hpp"

#include <algorithm>

#include "differential/edits.hpp"
#include "differential/grammar.hpp"
#include "differential/labels.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

std::vector<std::string> smaller_texts(const std::string& text) {
  const language::Document document = language::read_text(text);
  if (document.has_errors()) return {};
  const Module& module = document.module;
  const std::vector<std::string> parts = declaration_texts(module);
  std::vector<std::string> texts;
  const auto add_with = [&](std::size_t place, const std::string& part) {
    std::vector<std::string> changed = parts;
    changed[place] = part;
    texts.push_back(join(changed, ""));
  };
  for (std::size_t i = parts.size(); i-- > 0;) add_with(i, "");
  std::string unlabelled = text;
  for (const std::string_view known : {label::well_formed, label::ill_formed, label::closed_form}) {
    unlabelled = replace_all(std::move(unlabelled), label::line(known), "");
    texts.push_back(unlabelled);
  }

  // A label would no longer be true of changed rules, so while the fault needs one, only plain claims may change.
  const bool has_labels = text.find("## ") != std::string::npos;
  for (std::size_t i = parts.size(); i-- > 0;) {
    const Declaration declaration = module.order[i];
    if (has_labels && (declaration.kind != Declaration::Kind::Claim || parts[i].starts_with("## "))) continue;
    for (const std::string& simpler : simplifications(module, declaration)) add_with(i, simpler);
  }
  texts.push_back(join(parts, ""));
  std::erase_if(texts, [&](const std::string& other) { return other.size() >= text.size(); });
  std::ranges::stable_sort(texts, {}, &std::string::size);
  return texts;
}

}  // namespace

std::string shrink(std::string text, const std::function<bool(const std::string&)>& still_fails, int most_tries) {
  while (true) {
    const std::vector<std::string> candidates = smaller_texts(text);
    const auto smaller = std::ranges::find_if(candidates, [&](const std::string& candidate) {
      return most_tries > 0 && !language::read_text(candidate).has_errors() && most_tries-- > 0 &&
             still_fails(candidate);
    });
    if (smaller == candidates.end()) return text;
    text = *smaller;
  }
}

}  // namespace gameproof::differential
