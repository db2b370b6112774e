#include "lsp/source/index.hpp"

#include "language/pddl/s_expression.hpp"
#include "lsp/source/analysis.hpp"

namespace gameproof::lsp::source {
namespace {

Declaration outline_entry(const Analysis& analysis, SymbolId id) {
  const Symbol& symbol = analysis.symbols[id];
  const Tokens& tokens = analysis.tokens;
  const bool is_just_a_name = symbol.kind == Kind::Coordinate || symbol.kind == Kind::Player;
  const Range name = tokens.range(symbol.name);
  return {.kind = symbol.kind,
          .name = std::string(analysis.name_of(id)),
          .name_range = name,
          .extent = is_just_a_name ? name : Range{tokens.range(symbol.first).start, tokens.range(symbol.end - 1).end},
          .first_line = is_just_a_name ? name.start.line : tokens.first_line(symbol.first),
          .signature = is_just_a_name ? std::string() : tokens.on_one_line(symbol.first, symbol.head_end),
          .documentation = analysis.documentation_of(id)};
}

std::vector<Declaration> outline_of(const Analysis& analysis, const std::vector<SymbolId>& symbols) {
  std::vector<Declaration> entries;
  for (const SymbolId id : symbols) {
    if (analysis.name_of(id).empty()) continue;
    entries.push_back(outline_entry(analysis, id));
    const Symbol& symbol = analysis.symbols[id];
    if (symbol.kind == Kind::Game)
      entries.back().children = outline_of(analysis, analysis.game_around(symbol.name)->members);
  }
  return entries;
}

std::optional<SymbolId> symbol_in(const Analysis& analysis, Slot slot) {
  if (analysis.uses[slot].role != Role::Move) return analysis.uses[slot].symbol;
  for (const SymbolId move : analysis.moves_at(slot)) {
    if (analysis.name_of(move) == analysis.tokens[slot].text) return move;
  }
  return std::nullopt;
}

}  // namespace

struct Index::Contents {
  Contents(std::string_view text, bool pddl)
      : is_pddl(pddl), analysis(pddl ? "" : text), outline(outline_of(analysis, analysis.declarations)) {}

  bool is_pddl;
  Analysis analysis;
  std::vector<Declaration> outline;
};

Index::Index() : Index("") {}

Index::Index(std::string_view text, std::string_view path) {
  const bool is_pddl = language::lower_case(path).ends_with(".pddl") || language::pddl::opens_like_pddl(text);
  contents_ = std::make_shared<const Contents>(text, is_pddl);
}

const std::vector<Declaration>& Index::declarations() const { return contents_->outline; }

const Declaration* Index::declaration_at(Place place) const {
  for (const Declaration& declaration : declarations()) {
    if (declaration.extent.touches(place)) return &declaration;
  }
  return nullptr;
}

std::optional<Meaning> Index::meaning_at(Place place) const {
  const Analysis& analysis = contents_->analysis;
  const Slot slot = analysis.tokens.slot_at(place);
  Meaning meaning = {.name = std::string(analysis.tokens[slot].text), .range = analysis.tokens.range(slot)};
  if (!meaning.range.touches(place)) return std::nullopt;
  if (const std::optional<SymbolId> symbol = symbol_in(analysis, slot)) {
    meaning.kind = analysis.symbols[*symbol].kind;
    meaning.definition = analysis.tokens.range(analysis.symbols[*symbol].name);
    meaning.signature = analysis.statement_of(*symbol);
    meaning.documentation = analysis.documentation_of(*symbol);
    return meaning;
  }
  const Role role = analysis.uses[slot].role;
  if (role != Role::Keyword && role != Role::Builtin) return std::nullopt;
  meaning.kind = role == Role::Keyword ? Kind::Keyword : Kind::Builtin;
  const Entry* entry = find_entry(meaning.kind, meaning.name);
  if (entry == nullptr) return std::nullopt;
  meaning.signature = entry->signature;
  meaning.documentation = entry->meaning;
  return meaning;
}

std::vector<Completion> Index::completions_at(Place place) const {
  return contents_->is_pddl ? std::vector<Completion>() : complete(contents_->analysis, place);
}

}  // namespace gameproof::lsp::source
