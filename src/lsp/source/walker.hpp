// Follows the grammar over the tokens, and notes declarations, scopes, and what could stand in each slot.
//
// The language's parser drops a declaration or a rule at its first error, which is just where the user is typing. The
// walker refuses nothing: it goes on as if a missing word were there, and reads a stray one as part of a term. It
// builds no tree and knows no precedence, since every binder reaches as far right as it can. The tests hold its
// answers against the parser's.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "lsp/source/analysis.hpp"

namespace gameproof::lsp::source {

class Walker {
 public:
  explicit Walker(Analysis& analysis) : analysis_(analysis) {}
  void file();

 private:
  using Symbols = std::vector<SymbolId>;

  // Tokens, offers and symbols, in walker.cpp.
  const Token& peek(std::size_t ahead = 0) const { return analysis_.tokens[slot_ + ahead]; }
  bool at(std::string_view word, std::size_t ahead = 0) const { return peek(ahead).text == word; }
  bool at_any(std::initializer_list<std::string_view> words, std::size_t ahead = 0) const;
  bool at_name(std::size_t ahead = 0) const { return peek(ahead).kind == Token::Kind::Name; }
  bool at_end() const { return slot_ == analysis_.tokens.end(); }
  /// Whether the reserved word of a declaration or a rule is next.
  bool at_opening(Fit fit) const;
  /// Whether a name opens a rule, in words that no term can go on with.
  bool at_unreserved_rule(std::size_t ahead) const;
  /// Where a name is wanted: whether it is there, and does not rather open the next line's hint, rule or `given`.
  bool at_wanted_name() const;
  void take(Role role = Role::Keyword);
  void offer(Fit fit, std::string_view word = {});
  /// Something is missing here, so what may follow it does not fit yet.
  void end_offers() { closed_slot_ = slot_; }
  bool accept(std::string_view word);
  bool expect(std::string_view word);
  /// A use of a name.
  bool refer(Fit fit, Role role);
  /// Takes the name, if it is there. `first` is the slot of the word that opens the declaration.
  SymbolId declare(Kind kind, Slot first);
  Symbols variables(Kind kind, Slot first, bool precedes_body = false);
  void type(bool precedes_body);
  /// The variables in brackets after a name.
  Symbols parameters(Kind kind, Slot first);
  /// These set a slot of each symbol, and its later slots, to the present one.
  void end_head(const Symbols& symbols);
  void end_statement(SymbolId symbol);
  void show(const Symbols& symbols, Role role, Slot first, Slot last);

  // Declarations and hints, in walk_declarations.cpp.
  bool at_declaration() const;
  void declaration();
  void constant(Slot first);
  void given(Slot first);
  void definition(Kind kind, Slot first);
  void automaton_body();
  void end_declaration(const Symbols& symbols, bool takes_hints);
  bool hint();
  void hint_items(Fit fit, Role role);

  // Games, in walk_rules.cpp.
  void game(Slot first);
  void inherit(GameEntry& game);
  bool at_rule() const;
  /// Passes over stray words. False if the game ends instead.
  bool reach_rule();
  void rule(GameEntry& game);
  void move(GameEntry& game, Slot first);
  void players(GameEntry& game, Slot first);

  // Terms, in walk_terms.cpp.
  bool at_term_end(bool wants_operand) const;
  void term(bool joins_heaps = false);
  void terms();
  void where();
  /// Takes at least one token.
  void stray();
  /// Takes an operator or an operand. True if it was an operand.
  bool piece(bool wants_operand);
  void named();
  bool precedes_variable() const;
  void brackets(bool may_be_list = false);
  void comprehension(Slot opened);
  void conditional();
  void quantifier();
  void let();

  Analysis& analysis_;
  Slot slot_ = 0;
  std::optional<Slot> closed_slot_;
  std::size_t depth_ = 0;
  std::map<std::string_view, std::size_t> games_by_name_;
  // A word such as `list` or `using` is a keyword only where it cannot be one of these.
  std::set<std::string_view> lasting_names_;
  std::set<std::string_view> local_names_;
};

}  // namespace gameproof::lsp::source
