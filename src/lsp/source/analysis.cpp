#include "lsp/source/analysis.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "language/players.hpp"
#include "language/vocabulary.hpp"
#include "lsp/source/walker.hpp"

namespace gameproof::lsp::source {
namespace {

/// The names in scope, as a sweep over the slots meets them.
class OpenNames {
 public:
  void open(std::string_view name, const Visibility& visibility) {
    open_[{visibility.role, name}].push_back(visibility);
  }

  /// `slot` may not decrease from one call to the next.
  std::optional<SymbolId> find(Role role, std::string_view name, Slot slot) {
    std::vector<Visibility>& nested = open_[{role, name}];
    while (!nested.empty() && nested.back().last < slot) nested.pop_back();
    return nested.empty() ? std::nullopt : std::optional(nested.back().symbol);
  }

 private:
  std::map<std::pair<Role, std::string_view>, std::vector<Visibility>> open_;
};

/// What a name that the text does not declare stands for.
Role undeclared_role(const Analysis& analysis, Slot slot) {
  const std::string_view name = analysis.tokens[slot].text;
  const Role role = analysis.uses[slot].role;
  if (role == Role::Function) return find_entry(Kind::Builtin, name) != nullptr ? Role::Builtin : Role::None;
  if (role == Role::Game) return name == language::builtin_qualifier ? Role::Keyword : Role::None;
  if (role != Role::Value || name != language::mover_name) return Role::None;
  const GameEntry* game = analysis.game_around(slot);
  return game != nullptr && !game->players.empty() ? Role::Keyword : Role::None;
}

}  // namespace

Analysis::Analysis(std::string_view text) : tokens(text), uses(tokens.end() + 1) {
  Walker(*this).file();
  std::stable_sort(visibilities.begin(), visibilities.end(),
                   [](const Visibility& a, const Visibility& b) { return a.first < b.first; });
  link_names();
}

void Analysis::link_names() {
  OpenNames names;
  auto next = visibilities.begin();
  for (Slot slot = 0; slot < tokens.end(); ++slot) {
    for (; next != visibilities.end() && next->first <= slot; ++next) names.open(name_of(next->symbol), *next);
    Use& use = uses[slot];
    if (use.role != Role::Value && use.role != Role::Function && use.role != Role::Game && use.role != Role::Claim) {
      continue;
    }
    use.symbol = names.find(use.role, tokens[slot].text, slot);
    if (!use.symbol) use.role = undeclared_role(*this, slot);
  }
}

std::string Analysis::statement_of(SymbolId symbol) const {
  return tokens.on_one_line(symbols[symbol].first, symbols[symbol].statement_end);
}

std::string Analysis::documentation_of(SymbolId symbol) const {
  const Kind kind = symbols[symbol].kind;
  if (kind == Kind::Variable || kind == Kind::Coordinate) return {};
  return tokens[symbols[symbol].first].documentation;
}

std::optional<SymbolId> Analysis::declaration_around(Slot slot) const {
  const auto is_before = [&](SymbolId symbol) { return symbols[symbol].first < slot; };
  const auto next = std::partition_point(declarations.begin(), declarations.end(), is_before);
  if (next == declarations.begin() || symbols[next[-1]].end < slot) return std::nullopt;
  return next[-1];
}

std::optional<std::size_t> Analysis::game_before(Slot slot) const {
  const auto is_before = [&](const GameEntry& game) { return symbols[game.symbol].first < slot; };
  const std::size_t count = std::partition_point(games.begin(), games.end(), is_before) - games.begin();
  return count == 0 ? std::nullopt : std::optional(count - 1);
}

const GameEntry* Analysis::game_around(Slot slot) const {
  const std::optional<std::size_t> game = game_before(slot);
  return game && slot <= symbols[games[*game].symbol].end ? &games[*game] : nullptr;
}

/// Itself, or through the defs and consts that it uses.
std::vector<std::size_t> Analysis::games_asked_by(SymbolId claim) const {
  std::set<std::size_t> asked;
  std::set<SymbolId> seen;
  for (std::vector<SymbolId> pending = {claim}; !pending.empty();) {
    const Symbol& asker = symbols[pending.back()];
    pending.pop_back();
    for (Slot slot = asker.first + 1; slot < asker.statement_end; ++slot) {
      const Use& use = uses[slot];
      const Kind kind = use.symbol ? symbols[*use.symbol].kind : Kind::Builtin;
      if ((kind == Kind::Def || kind == Kind::Const) && seen.insert(*use.symbol).second) pending.push_back(*use.symbol);
      if (use.role != Role::Builtin || !is_question(tokens[slot].text)) continue;
      const bool is_named = tokens[slot - 1].is(".") && uses[slot - 2].role == Role::Game;
      const Slot below_game = is_named ? symbols[*uses[slot - 2].symbol].end : slot;
      if (const std::optional<std::size_t> game = game_before(below_game)) asked.insert(*game);
    }
  }
  return {asked.begin(), asked.end()};
}

std::vector<std::size_t> Analysis::games_at(Slot slot) const {
  Slot below_game = slot;
  if (tokens[slot - 1].is(".")) {
    const std::optional<SymbolId> named = uses[slot - 2].symbol;
    if (!named) return {};
    below_game = symbols[*named].end;
  } else if (const std::optional<SymbolId> claim = declaration_around(slot)) {
    // A claim that asks about no game is likely unfinished, and will ask about the nearest.
    if (std::vector<std::size_t> asked = games_asked_by(*claim); !asked.empty()) return asked;
  }
  const std::optional<std::size_t> game = game_before(below_game);
  return game ? std::vector{*game} : std::vector<std::size_t>();
}

std::vector<SymbolId> Analysis::moves_at(Slot slot) const {
  std::vector<SymbolId> moves;
  std::set<std::size_t> seen;
  for (const std::size_t asked : games_at(slot)) {
    for (std::optional game = asked; game && seen.insert(*game).second; game = games[*game].parent) {
      for (const SymbolId member : games[*game].members) {
        if (symbols[member].kind == Kind::Move) moves.push_back(member);
      }
    }
  }
  return moves;
}

}  // namespace gameproof::lsp::source
