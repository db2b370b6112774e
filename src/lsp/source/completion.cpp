// From the offers that the walker noted in a slot, to the words and names that they stand for.
#include <algorithm>
#include <set>

#include "language/players.hpp"
#include "lsp/source/analysis.hpp"

namespace gameproof::lsp::source {
namespace {

class Completer {
 public:
  Completer(const Analysis& analysis, Slot slot)
      : analysis_(analysis), slot_(slot), game_(analysis.game_around(slot)) {}

  /// `walked` is of the text, or of a beginning of it.
  void add_offers(const Analysis& walked) {
    for (const Offer& offer : walked.offers) {
      if (offer.slot == slot_) add(offer.fit, offer.word);
    }
  }

  bool has_added(Fit fit) const { return added_.contains({fit, {}}); }

  void add(Fit fit, std::string_view word = {}) {
    if (!added_.emplace(fit, word).second) return;
    switch (fit) {
      case Fit::Word: return add_keyword(word);
      case Fit::Declaration: return add_entries(fit);
      case Fit::Rule:
        add_entries(fit);
        add_keyword(language::mover_name);
        return add_players();
      case Fit::Operand: return add_operands();
      case Fit::Operator: add_entries(fit); return add_keyword("not");
      case Fit::Builtin:
        add_entries(fit);
        if (may_ask()) add_entries(Fit::Question);
        return;
      case Fit::Question: return add_entries(fit);
      case Fit::Game: return add_visible(Role::Game);
      case Fit::Claim: return add_visible(Role::Claim);
      case Fit::Move: return add_moves();
      case Fit::Player: return add_players();
    }
  }

  std::vector<Completion> finish() { return std::move(completions_); }

 private:
  /// Neither a game's rules nor a `given` may ask about a game.
  bool may_ask() const {
    const std::optional<SymbolId> around = analysis_.declaration_around(slot_);
    return game_ == nullptr && (!around || analysis_.symbols[*around].kind != Kind::Given);
  }

  void add_operands() {
    add_visible(Role::Value);
    if (game_ != nullptr && !game_->players.empty()) add_keyword(language::mover_name);
    add_visible(Role::Function);
    add(Fit::Builtin);
    if (may_ask()) add_visible(Role::Game);
    add_entries(Fit::Operand);
  }

  void add_moves() {
    for (const SymbolId move : analysis_.moves_at(slot_)) add_symbol(move, Role::Move);
    const std::vector<std::size_t> games = analysis_.games_at(slot_);
    if (games.size() < 2 && !analysis_.tokens[slot_ + 1].is(".")) return;
    for (const std::size_t game : games) add_symbol(analysis_.games[game].symbol, Role::Game);
  }

  void add_players() {
    if (game_ == nullptr) return;
    for (const SymbolId player : game_->players) add_symbol(player, Role::Value);
  }

  void add_visible(Role role) {
    for (std::size_t i = analysis_.visibilities.size(); i-- > 0;) {
      const Visibility& visible = analysis_.visibilities[i];
      if (visible.role == role && visible.first <= slot_ && slot_ <= visible.last) add_symbol(visible.symbol, role);
    }
  }

  void add_symbol(SymbolId symbol, Role role) {
    const std::string_view name = analysis_.name_of(symbol);
    if (name.empty() || !taken_.emplace(role, name).second) return;
    completions_.push_back({analysis_.symbols[symbol].kind, std::string(name), analysis_.statement_of(symbol),
                            analysis_.documentation_of(symbol)});
  }

  void add_entries(Fit fit) {
    for (const Entry& entry : glossary()) {
      if (entry.fit == fit) add_entry(entry);
    }
  }

  void add_keyword(std::string_view word) {
    if (const Entry* entry = find_entry(Kind::Keyword, word)) add_entry(*entry);
  }

  /// A def that has replaced a built-in has taken its name by now.
  void add_entry(const Entry& entry) {
    if (!taken_.emplace(entry.kind() == Kind::Builtin ? Role::Function : Role::Keyword, entry.word).second) return;
    completions_.push_back(
        {entry.kind(), std::string(entry.word), std::string(entry.signature), std::string(entry.meaning)});
  }

  const Analysis& analysis_;
  Slot slot_;
  const GameEntry* game_;
  std::set<std::pair<Fit, std::string_view>> added_;
  std::set<std::pair<Role, std::string_view>> taken_;
  std::vector<Completion> completions_;
};

}  // namespace

std::vector<Completion> complete(const Analysis& analysis, Place place) {
  if (analysis.tokens.is_in_comment(place)) return {};
  const Slot slot = analysis.tokens.slot_at(place);
  const Place start = std::min(place, analysis.tokens.range(slot).start);
  if (start < place && analysis.tokens[slot].kind == Token::Kind::Number) return {};
  if (slot == most_tokens) return {};
  Completer completer(analysis, slot);
  completer.add_offers(analysis);
  // A half-typed word after an operand was read as more of the term. It may be one that ends the term, such as `then`.
  if (completer.has_added(Fit::Operator)) completer.add_offers(Analysis(analysis.tokens.text_before(slot)));
  // The user may leave a declaration unfinished, and start the next.
  if (start.column == 1) completer.add(Fit::Declaration);
  return completer.finish();
}

}  // namespace gameproof::lsp::source
