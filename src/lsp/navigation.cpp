#include "lsp/navigation.hpp"

#include <fmt/core.h>

#include "lsp/note.hpp"
#include "lsp/verdicts.hpp"

namespace gameproof::lsp {
namespace {

using source::Kind;

/// The protocol's SymbolKind and CompletionItemKind. Every client knows those up to 18.
struct Icons {
  int symbol = 0;
  int completion = 0;
};

Icons icons_of(Kind kind) {
  switch (kind) {
    case Kind::Const: return {14, 12};   // Constant, Value
    case Kind::Player: return {14, 13};  // Constant, Enum
    case Kind::Given:
    case Kind::Variable: return {13, 6};  // Variable
    case Kind::Def:
    case Kind::Automaton:
    case Kind::Builtin: return {12, 3};    // Function
    case Kind::Game: return {5, 7};        // Class
    case Kind::Claim: return {7, 10};      // Property
    case Kind::Move: return {6, 2};        // Method
    case Kind::Coordinate: return {8, 5};  // Field
    case Kind::Keyword: break;
  }
  return {13, 14};  // Variable, Keyword
}

Json markup_json(const Note& note) { return Json::object({{"kind", note.kind()}, {"value", note.text()}}); }

/// The word before a claim's name stands for the claim too.
std::optional<source::Meaning> hovered_meaning(const source::Index& index, source::Place place) {
  const source::Declaration* around = index.declaration_at(place);
  if (around == nullptr || around->kind != Kind::Claim || place >= around->name_range.start) {
    return index.meaning_at(place);
  }
  std::optional<source::Meaning> claim = index.meaning_at(around->name_range.start);
  if (claim) claim->range.start = around->extent.start;
  return claim;
}

Json location_json(const Reading& reading, source::Range range) {
  return Json::object({{"uri", reading.uri}, {"range", reading.range_json(range)}});
}

std::vector<Json> nested_symbols(const Reading& reading, const std::vector<source::Declaration>& declarations) {
  std::vector<Json> symbols;
  symbols.reserve(declarations.size());
  for (const source::Declaration& declaration : declarations) {
    symbols.push_back(Json::object({{"name", declaration.name},
                                    {"detail", declaration.signature},
                                    {"kind", icons_of(declaration.kind).symbol},
                                    {"range", reading.range_json(declaration.extent)},
                                    {"selectionRange", reading.range_json(declaration.name_range)},
                                    {"children", nested_symbols(reading, declaration.children)}}));
  }
  return symbols;
}

Json flat_symbol(const Reading& reading, const source::Declaration& declaration) {
  return Json::object({{"name", declaration.name},
                       {"kind", icons_of(declaration.kind).symbol},
                       {"location", location_json(reading, declaration.extent)}});
}

}  // namespace

Json hover(const Reading& reading, const Client& client, const JsonInput& params) {
  const std::optional<source::Meaning> meaning = hovered_meaning(reading.index, reading.place_at(params["position"]));
  if (!meaning) return {};
  Note note(client.has_markdown_hover);
  note.add_verbatim(meaning->signature, "gameproof");
  note.add_prose(meaning->documentation);
  if (meaning->kind == Kind::Claim) {
    const live::ClaimState* claim = reading.claim_named(meaning->name);
    note.add_verbatim(claim != nullptr ? verdict_text(reading, *claim) : "not checked while the file has errors",
                      "text");
  }
  return Json::object({{"contents", markup_json(note)}, {"range", reading.range_json(meaning->range)}});
}

Json definition(const Reading& reading, const JsonInput& params) {
  const std::optional<source::Meaning> meaning = reading.index.meaning_at(reading.place_at(params["position"]));
  return meaning && meaning->definition ? location_json(reading, *meaning->definition) : Json();
}

Json completions(const Reading& reading, const Client& client, const JsonInput& params) {
  std::vector<Json> items;
  for (const source::Completion& completion : reading.index.completions_at(reading.place_at(params["position"]))) {
    Json::Members item = {{"label", completion.name},
                          {"kind", icons_of(completion.kind).completion},
                          {"detail", completion.signature},
                          {"sortText", fmt::format("{:06}", items.size())}};
    Note note(client.has_markdown_completion);
    note.add_prose(completion.documentation);
    if (!note.text().empty()) {
      item.emplace_back("documentation", client.has_markdown_completion ? markup_json(note) : Json(note.text()));
    }
    items.push_back(Json::object(item));
  }
  return items;
}

Json outline(const Reading& reading, const Client& client) {
  if (client.has_nested_symbols) return nested_symbols(reading, reading.index.declarations());
  std::vector<Json> symbols;
  for (const source::Declaration& declaration : reading.index.declarations()) {
    symbols.push_back(flat_symbol(reading, declaration));
    for (const source::Declaration& child : declaration.children) {
      symbols.push_back(flat_symbol(reading, child).with("containerName", declaration.name));
    }
  }
  return symbols;
}

}  // namespace gameproof::lsp
