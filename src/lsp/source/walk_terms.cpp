// Terms, as runs of operands and operators, and the binders in them.
#include "core/limited.hpp"
#include "core/limits.hpp"
#include "language/vocabulary.hpp"
#include "lsp/source/walker.hpp"

namespace gameproof::lsp::source {
namespace {

/// More than the parser allows. What lies deeper is read as if it stood side by side.
constexpr std::size_t deepest_term = 3 * limits::nesting_depth;

}  // namespace

bool Walker::at_term_end(bool wants_operand) const {
  if (at("for") && at_name(1) && at_any({"in", "where"}, 2)) return true;
  if (at_name() && wants_operand) return !at_wanted_name();
  if (at_name()) return at_rule() || at_any({"for", "scores", "using", "strategy", "witness", "given"});
  if (at("{")) return !analysis_.tokens[slot_ - 1].is("in");
  if (at("->")) return peek().written == "->";  // A pasted arrow may mean `implies`.
  if (at_any({")", "]", "}", ",", ":", "where", "then", "else", "with", "when"})) return true;
  return at_end() || at_opening(Fit::Declaration) || at_opening(Fit::Rule);
}

void Walker::term(bool joins_heaps) {
  if (depth_ == deepest_term) return;
  const Override deeper(depth_, depth_ + 1);
  bool wants_operand = true;
  while (true) {
    offer(wants_operand ? Fit::Operand : Fit::Operator);
    if (at_term_end(wants_operand) || (at("&") && !joins_heaps)) break;
    wants_operand = !piece(wants_operand);
  }
  if (wants_operand) end_offers();
}

void Walker::terms() {
  do {
    term(true);
  } while (accept(",") || accept("->"));
}

void Walker::where() {
  if (accept("where")) term();
}

void Walker::stray() {
  end_offers();
  if (at_term_end(true)) {
    const bool precedes_term = at_any({":", ",", "where", "then", "else", "when"});
    take(at_name() ? Role::None : Role::Keyword);
    if (!precedes_term) return;
  }
  term(true);
}

bool Walker::piece(bool wants_operand) {
  if (at_name()) {
    named();
  } else if (peek().kind != Token::Kind::Word) {
    take(Role::None);
  } else if (at_any({"(", "[", "{"})) {
    brackets(wants_operand);
  } else if (at("if")) {
    conditional();
  } else if (at_any({"forall", "exists"})) {
    quantifier();
  } else if (at_any({"true", "false"})) {
    take();
  } else if (at("xor") ? wants_operand : find_entry(Kind::Builtin, peek().text) != nullptr) {
    take(Role::Builtin);
  } else {
    const bool negates_in = at("not") && !wants_operand;
    take();
    if (negates_in) expect("in");
    return false;
  }
  return true;
}

void Walker::named() {
  if (at("let") && precedes_variable()) return let();
  if (at_any({"count", "sum"}) && precedes_variable()) return quantifier();
  if (!at(".", 1)) return take(at("(", 1) ? Role::Function : Role::Value);
  const bool is_builtin = at(language::builtin_qualifier);
  take(Role::Game);
  take();
  offer(is_builtin ? Fit::Builtin : Fit::Question);
  end_offers();
  if (find_entry(Kind::Builtin, peek().text) != nullptr) take(Role::Builtin);
}

/// A value may be named `let`, `count` or `sum`, and end its term.
bool Walker::precedes_variable() const {
  if (!at_name(1) || at_unreserved_rule(1)) return false;
  if (at("scores", 1)) return at_any({",", ":", "where", "in", "="}, 2);
  return !at_any({"for", "given", "using", "strategy"}, 1) || !at_name(2);
}

void Walker::brackets(bool may_be_list) {
  const Slot opened = slot_;
  const std::string_view closer = at("(") ? ")" : at("[") ? "]" : "}";
  take();
  terms();
  if (may_be_list && closer == "]" && accept("for")) comprehension(opened);
  expect(closer);
}

/// Its variable is in scope before `for` and after `where`, but not in the list that it runs over.
void Walker::comprehension(Slot opened) {
  const Slot word = slot_ - 1;
  const Symbols bound = variables(Kind::Variable, word);
  if (accept("in")) term();
  const Slot condition = slot_ + 1;
  where();
  end_head(bound);
  show(bound, Role::Value, opened + 1, word);
  show(bound, Role::Value, condition, slot_);
}

void Walker::conditional() {
  take();
  term();
  if (expect("then")) term();
  if (expect("else")) term();
}

void Walker::quantifier() {
  const Slot first = slot_;
  take();
  const Symbols bound = variables(Kind::Variable, first, true);
  if (accept("in")) term();
  const Slot condition = slot_ + 1;
  where();
  end_head(bound);
  expect(":");
  term();
  show(bound, Role::Value, condition, slot_);
}

void Walker::let() {
  const Slot first = slot_;
  take();
  const Symbols bound = {declare(Kind::Variable, first)};
  expect("=");
  term();
  end_head(bound);
  const Slot body = slot_ + 1;
  expect(":");
  term(true);
  show(bound, Role::Value, body, slot_);
}

}  // namespace gameproof::lsp::source
