#include "lsp/source/walker.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace gameproof::lsp::source {

bool Walker::at_any(std::initializer_list<std::string_view> words, std::size_t ahead) const {
  return std::ranges::find(words, peek(ahead).text) != words.end();
}

bool Walker::at_opening(Fit fit) const {
  if (peek().kind != Token::Kind::Word || !language::is_letter(peek().text[0])) return false;
  const Entry* entry = find_entry(Kind::Keyword, peek().text);
  return entry != nullptr && entry->fit == fit;
}

bool Walker::at_unreserved_rule(std::size_t ahead) const {
  if (!at_name(ahead)) return false;
  if (at("wins", ahead + 1) && at("when", ahead + 2)) return true;
  if (at("players", ahead)) return at_name(ahead + 1) && at(",", ahead + 2);
  return (at("draw", ahead) && at("when", ahead + 1)) || (at("endless", ahead) && at("play", ahead + 1));
}

bool Walker::at_wanted_name() const {
  if (!at_name()) return false;
  if (!peek().starts_line) return true;
  if (at_unreserved_rule(0)) return false;
  if (lasting_names_.contains(peek().text) || local_names_.contains(peek().text)) return true;
  if (at_any({"given", "using"})) return !at_name(1);
  return !at_any({"strategy", "witness"}) || !at_any({":", "to"}, 1);
}

void Walker::take(Role role) {
  if (!at_end()) analysis_.uses[slot_++].role = role;
}

void Walker::offer(Fit fit, std::string_view word) {
  if (closed_slot_ != slot_) analysis_.offers.push_back({slot_, fit, word});
}

bool Walker::accept(std::string_view word) {
  if (language::is_letter(word[0])) offer(Fit::Word, word);
  if (!at(word)) return false;
  take();
  return true;
}

bool Walker::expect(std::string_view word) {
  if (accept(word)) return true;
  end_offers();
  return false;
}

bool Walker::refer(Fit fit, Role role) {
  offer(fit);
  end_offers();
  if (!at_wanted_name()) return false;
  take(role);
  return true;
}

SymbolId Walker::declare(Kind kind, Slot first) {
  const SymbolId symbol = analysis_.symbols.size();
  const bool has_name = at_wanted_name();
  analysis_.symbols.push_back({.kind = kind, .name = has_name ? slot_ : analysis_.tokens.end(), .first = first});
  end_offers();
  if (!has_name) return symbol;
  const bool is_function = (kind == Kind::Def || kind == Kind::Automaton) && at("(", 1);
  if (kind == Kind::Variable) {
    local_names_.insert(peek().text);
  } else if (!is_function && kind != Kind::Claim && kind != Kind::Game && kind != Kind::Move) {
    lasting_names_.insert(peek().text);
  }
  analysis_.uses[slot_].symbol = symbol;
  take(Role::Declared);
  return symbol;
}

Walker::Symbols Walker::variables(Kind kind, Slot first, bool precedes_body) {
  Symbols symbols;
  do {
    symbols.push_back(declare(kind, first));
    if (at(":")) type(precedes_body);
  } while (symbols.size() < limits::variables && accept(","));
  return symbols;
}

/// After a quantifier's variable, the `:` more often opens the body.
void Walker::type(bool precedes_body) {
  if (precedes_body && !at("int", 1)) {
    const bool is_value = lasting_names_.contains("list") || local_names_.contains("list");
    const bool goes_on = at("where", 2) || (!is_value && at_any({":", ","}, 2));
    // Either may still be typed.
    for (const std::string_view word : {"int", "list"}) analysis_.offers.push_back({slot_ + 1, Fit::Word, word});
    if (!at("list", 1) || !goes_on) return;
  }
  take();
  const bool is_signed = accept("int");
  if (accept("list") || is_signed) return;
  end_offers();
  if (at_name() && !peek().starts_line) take(Role::None);
}

Walker::Symbols Walker::parameters(Kind kind, Slot first) {
  if (!accept("(")) return {};
  Symbols symbols = variables(kind, first);
  expect(")");
  return symbols;
}

void Walker::end_head(const Symbols& symbols) {
  for (const SymbolId symbol : symbols) {
    analysis_.symbols[symbol].head_end = slot_;
    end_statement(symbol);
  }
}

void Walker::end_statement(SymbolId symbol) {
  analysis_.symbols[symbol].statement_end = slot_;
  analysis_.symbols[symbol].end = slot_;
}

void Walker::show(const Symbols& symbols, Role role, Slot first, Slot last) {
  for (const SymbolId symbol : symbols) analysis_.visibilities.push_back({symbol, role, first, last});
}

}  // namespace gameproof::lsp::source
