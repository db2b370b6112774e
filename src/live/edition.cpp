#include "live/edition.hpp"

#include <fmt/core.h>

#include "checker/solutions.hpp"
#include "core/hint_terms.hpp"
#include "core/vectors.hpp"
#include "language/written.hpp"
#include "live/description.hpp"

namespace gameproof::live {

Exprs terms_with_hints(const Claim& claim) { return concatenated({claim.where, claim.body}, terms_of(claim.hints)); }

Edition::Edition(std::shared_ptr<language::Document> document, Catalogue& catalogue)
    : document_(std::move(document)), claims_(module().claims.size()) {
  for (const Declaration declaration : module().order) add(declaration, catalogue);
}

/// The lowered form has the meaning, with --set applied. Explanations quote the written one.
void Edition::add(Declaration declaration, Catalogue& catalogue) {
  const Module& written = language::as_written(module());
  Description description(keys_, declaration);
  description.add_word(module().head(declaration).name);
  description.add_subject(module());
  description.add_subject(written);
  const Key key = catalogue.key_of(description.text());
  const std::size_t of_statement = description.spans().size();

  if (declaration.kind == Declaration::Kind::Claim) {
    const Claim& claim = module().claims[declaration.index];
    description.add_word(to_string(claim.kind));
    description.add_hints(claim.hints);
    description.add_hints(written.claims[declaration.index].hints);
    Keys topics = topics_among(dependencies(module(), terms_with_hints(claim)));
    for (const LemmaHint& lemma : claim.hints.lemmas) topics.merge(Keys(claims_[lemma.claim].topics));
    const Key whole = catalogue.key_of(description.text());
    claims_[declaration.index] = {key, whole, purpose_of(claim, catalogue), std::move(topics)};
    declarations_[whole] = declaration;
  }
  keys_[declaration] = key;
  declarations_[key] = declaration;
  parts_[declaration] = {description.spans(), description.uses(), of_statement};
}

Key Edition::purpose_of(const Claim& claim, Catalogue& catalogue) const {
  std::string purpose = claim.kind == ClaimKind::Conjecture ? "with little work, solve" : "solve";
  for (const auto& [game, kind] : checker::games_asked_about(module(), claim)) {
    purpose += fmt::format(" {}:{}", keys_.at({Declaration::Kind::Game, game}), static_cast<int>(kind));
  }
  return catalogue.key_of(std::move(purpose));
}

Key Edition::whole_key(Declaration declaration) const {
  return declaration.kind == Declaration::Kind::Claim ? claims_[declaration.index].whole : keys_.at(declaration);
}

std::optional<Declaration> Edition::find(Key key) const {
  const auto found = declarations_.find(key);
  return found == declarations_.end() ? std::nullopt : std::optional(found->second);
}

Keys Edition::topics_among(const std::vector<Declaration>& rules) const {
  Keys topics;
  for (const Declaration rule : rules) {
    if (!keys_.contains(rule)) continue;
    const bool is_value = rule.kind == Declaration::Kind::Definition &&
                          (module().definitions[rule.index].is_const || module().definitions[rule.index].given);
    if (!is_value) topics.insert(keys_.at(rule));
  }
  return topics;
}

/// The place is sought in these declarations and in all that they use, which are in any text that has them.
Anchored Edition::anchor(const Diagnostic& diagnostic, Declaration checked,
                         const std::vector<Declaration>& tried) const {
  const Span& place = diagnostic.span;
  std::vector<Declaration> reached = concatenated(std::vector{checked}, tried);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Parts& parts = parts_.at(reached[next]);
    const bool is_whole = next <= tried.size();
    const std::size_t end = is_whole ? parts.spans.size() : parts.of_statement;
    for (std::size_t part = 0; part < end; ++part) {
      const Span& span = parts.spans[part];
      if (span.line == place.line && span.column == place.column && span.length == place.length)
        return {diagnostic, is_whole ? whole_key(reached[next]) : keys_.at(reached[next]), part};
    }
    // The hints of a named lemma may change without a change in this claim.
    if (!is_whole && reached[next].kind == Declaration::Kind::Claim) continue;
    for (const Declaration used : parts.uses) add_once(reached, used);
  }
  return {diagnostic, whole_key(checked), 0};
}

Diagnostic Edition::locate(const Anchored& anchored) const {
  Diagnostic located = anchored.diagnostic;
  located.span = parts_.at(declarations_.at(anchored.owner)).spans.at(anchored.part);
  return located;
}

}  // namespace gameproof::live
