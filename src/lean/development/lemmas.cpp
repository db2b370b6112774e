#include "lean/development/lemmas.hpp"

#include <fmt/core.h>

#include <cctype>
#include <set>

namespace gameproof::lean {
namespace {

/// Lean's own limits are lifted, since the process is limited as a whole.
constexpr std::string_view options = R"(
set_option autoImplicit false
set_option linter.all false
set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option exponentiation.threshold 100000
open Gameproof
noncomputable section
)";

bool is_in_name(char character) { return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_'; }

}  // namespace

std::string Lemmas::fresh_name(std::string_view stem) { return fmt::format("{}_{}", stem, ++names_); }

void Lemmas::add(std::string name, std::string text, Imports imports) {
  std::set<std::size_t> uses;
  for (std::size_t first = 0; first < text.size(); ++first) {
    std::size_t end = first;
    while (end < text.size() && is_in_name(text[end])) ++end;
    const bool is_qualified = first > 0 && text[first - 1] == '.';
    const auto found = places_.find(std::string_view(text).substr(first, end - first));
    if (found != places_.end() && !is_qualified) uses.insert(found->second);
    first = end;
  }
  places_.emplace(name, lemmas_.size());
  lemmas_.push_back({std::move(name), std::move(text), std::move(imports), {uses.begin(), uses.end()}});
}

std::vector<const Lemma*> Lemmas::needed_for(const std::vector<std::string>& names) const {
  std::vector<bool> is_needed(lemmas_.size());
  for (const std::string& name : names) is_needed[places_.at(name)] = true;
  for (std::size_t place = lemmas_.size(); place-- > 0;) {
    if (!is_needed[place]) continue;
    for (const std::size_t used : lemmas_[place].uses) is_needed[used] = true;
  }
  std::vector<const Lemma*> needed;
  for (std::size_t place = 0; place < lemmas_.size(); ++place) {
    if (is_needed[place]) needed.push_back(&lemmas_[place]);
  }
  return needed;
}

std::string opening_of_proofs(const std::vector<const Lemma*>& lemmas, const std::string& statements,
                              const std::string& name) {
  std::set<std::string> modules = {"Gameproof.Theory.Moves", statements};
  for (const Lemma* lemma : lemmas) modules.insert(lemma->imports.begin(), lemma->imports.end());
  std::string text;
  for (const std::string& module : modules) text += fmt::format("import {}\n", module);
  return fmt::format("{}{}namespace {}\n", text, options, name);
}

}  // namespace gameproof::lean
