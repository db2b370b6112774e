// Writes out all that a declaration means, and all of it that a report prints, but not where it stands.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"
#include "live/catalogue.hpp"

namespace gameproof::live {

/// Each item is delimited and each list counted, so different declarations never get the same text. What a declaration
/// uses is written as its key, so the text covers that too. A field that is added to a declaration must be added here.
class Description {
 public:
  /// `keys` has those of the declarations that `subject` uses; for a claim, that of its statement.
  Description(const std::map<Declaration, Key>& keys, Declaration subject) : keys_(keys), subject_(subject) {}

  void add_word(std::string_view word);
  /// The subject as this module has it, without its name. Of a claim, only the statement.
  void add_subject(const Module& module);
  void add_hints(const Hints& hints);

  const std::string& text() const { return text_; }
  /// The places of its parts. Equal texts have the same parts in the same order.
  const std::vector<Span>& spans() const { return spans_; }
  const std::vector<Declaration>& uses() const { return uses_; }

 private:
  template <typename Number>
  void add_number(Number number);
  template <typename Number>
  void add_optional(const std::optional<Number>& number);
  void add_use(Declaration used);
  void add_variables(const std::vector<Variable>& variables);
  void add_term(const ExprPtr& term);
  void add_terms(const Exprs& terms);
  void add_head(const Head& head);
  void add_automaton(const DigitAutomaton& automaton);
  void add_definition(const Definition& definition);
  void add_game(const Game& game);

  const std::map<Declaration, Key>& keys_;
  Declaration subject_;
  bool is_given_ = false;
  std::string text_;
  std::vector<Span> spans_;
  std::vector<Declaration> uses_;
};

}  // namespace gameproof::live
