// The top level of a file, and the hints of its claims.
#include "lsp/source/walker.hpp"

namespace gameproof::lsp::source {

void Walker::file() {
  for (offer(Fit::Declaration); !at_end(); offer(Fit::Declaration)) {
    at_declaration() ? declaration() : stray();
  }
}

bool Walker::at_declaration() const { return at_opening(Fit::Declaration) || (at("given") && !at_unreserved_rule(0)); }

void Walker::declaration() {
  local_names_.clear();
  const Slot first = slot_;
  const std::string_view word = peek().text;
  take();
  if (word == "const") return constant(first);
  if (word == "given") return given(first);
  if (word == "game") return game(first);
  if (word == "automaton") return definition(Kind::Automaton, first);
  definition(word == "def" ? Kind::Def : Kind::Claim, first);
}

void Walker::constant(Slot first) {
  const SymbolId symbol = declare(Kind::Const, first);
  expect("=");
  term();
  end_head({symbol});
  end_declaration({symbol}, false);
  show({symbol}, Role::Value, slot_ + 1, analysis_.tokens.end());
}

void Walker::given(Slot first) {
  const Symbols symbols = variables(Kind::Given, first);
  show(symbols, Role::Value, slot_, analysis_.tokens.end());
  where();
  end_head(symbols);
  end_declaration(symbols, false);
}

/// A def, an automaton or a claim.
void Walker::definition(Kind kind, Slot first) {
  const SymbolId symbol = declare(kind, first);
  const Symbols bound = parameters(Kind::Variable, first);
  where();
  if (kind == Kind::Def && accept("decreases")) terms();
  end_head(bound);
  end_head({symbol});
  const Role role = kind == Kind::Claim ? Role::Claim : bound.empty() ? Role::Value : Role::Function;
  show({symbol}, role, slot_ + 1, analysis_.tokens.end());
  if (kind == Kind::Automaton) {
    automaton_body();
  } else {
    expect(":");
    term();
    end_statement(symbol);
  }
  end_declaration({symbol}, kind == Kind::Claim);
  show(bound, Role::Value, first + 1, slot_);
}

void Walker::automaton_body() {
  expect("{");
  if (expect("base") && !accept("fibonacci") && !accept("recurrence")) end_offers();
  while (true) {
    const Token& last = analysis_.tokens[slot_ - 1];
    if (last.is("=")) {
      offer(Fit::Word, "true");
      offer(Fit::Word, "false");
    } else if (last.kind == Token::Kind::Number || last.is(")") || last.is("true") || last.is("false") ||
               last.is_name("fibonacci")) {
      offer(Fit::Word, "state");
    }
    if (at_end() || at_declaration() || accept("}")) return;
    take(at_any({"state", "true", "false"}) ? Role::Keyword : Role::None);
  }
}

/// Stray words belong to the declaration, unless they stand where the next would start.
void Walker::end_declaration(const Symbols& symbols, bool takes_hints) {
  while (true) {
    if (takes_hints && hint()) continue;
    offer(Fit::Declaration);
    if (at_end() || at_declaration() || peek().span.column == 1) break;
    stray();
  }
  for (const SymbolId symbol : symbols) {
    analysis_.symbols[symbol].end = slot_;
    analysis_.declarations.push_back(symbol);
  }
}

bool Walker::hint() {
  const Slot first = slot_;
  if (accept("using")) {
    hint_items(Fit::Claim, Role::Claim);
  } else if (accept("witness")) {
    expect(":");
    terms();
  } else if (accept("strategy")) {
    const Symbols value = accept("to") ? Symbols{declare(Kind::Variable, first)} : Symbols();
    end_head(value);
    expect(":");
    hint_items(Fit::Move, Role::Move);
    show(value, Role::Value, first + 1, slot_);
  }
  return slot_ > first;
}

void Walker::hint_items(Fit fit, Role role) {
  do {
    if (role == Role::Move && at(".", 1) && refer(fit, Role::Game)) take();
    if (refer(fit, role) && at("(")) brackets();
  } while (accept(","));
}

}  // namespace gameproof::lsp::source
