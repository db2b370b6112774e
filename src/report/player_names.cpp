#include "report/player_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::report {
namespace {

/// Finds the game one of whose players a variable stands for: it is the mover in a question, or is compared with a
/// player, there or in a def that it is passed to.
class PlayerSearch {
 public:
  explicit PlayerSearch(const Module& module) : module_(module) {}

  /// Null if there is none.
  const Game* run(const Claim& claim, std::size_t slot) {
    look_in({claim.where, claim.body}, slot);
    while (found_ == nullptr && !pending_.empty()) {
      const auto [definition, place] = pending_.back();
      pending_.pop_back();
      look_in(expressions(module_, {Declaration::Kind::Definition, definition}), place);
    }
    return found_;
  }

 private:
  using Argument = std::pair<DefinitionId, std::size_t>;

  void look_in(const Exprs& roots, std::size_t slot) {
    for (const ExprPtr& root : roots) for_each_node(*root, [&](const Expr& node) { look_at(node, slot); });
  }

  void look_at(const Expr& node, std::size_t slot) {
    if (found_ != nullptr) return;
    const auto is_variable = [&](const ExprPtr& arg) { return is_slot(*arg, slot); };
    if (is_game_query(node.op)) {
      const Game& game = module_.games[node.index];
      if (!game.players.empty() && is_variable(node.args[0]->args[mover_slot(game)])) found_ = &game;
    } else if (node.op == Op::Call) {
      for (std::size_t place = 0; place < node.args.size(); ++place) {
        const Argument argument = {node.index, place};
        if (is_variable(node.args[place]) && seen_.insert(argument).second) pending_.push_back(argument);
      }
    } else if (node.op == Op::Equal || node.op == Op::NotEqual || node.op == Op::InSet) {
      if (is_variable(node.args[0])) found_ = game_naming(*node.args.back());
      if (is_variable(node.args.back())) found_ = game_naming(*node.args[0]);
    }
  }

  const Game* game_naming(const Expr& player) const {
    if (player.op != Op::Call || !module_.definitions[player.index].is_player) return nullptr;
    const std::string& name = module_.definitions[player.index].name;
    const auto game =
        std::ranges::find_if(module_.games, [&](const Game& each) { return is_among(name, each.players); });
    return game == module_.games.end() ? nullptr : &*game;
  }

  const Module& module_;
  const Game* found_ = nullptr;
  std::set<Argument> seen_;
  std::vector<Argument> pending_;
};

std::vector<std::string> texts_of(const Module& module, const Claim& claim, const Values& values) {
  std::vector<std::string> texts = mapped(values, &Integer::to_string);
  if (std::ranges::none_of(module.definitions, &Definition::is_player)) return texts;
  for (std::size_t slot = 0; slot < values.size(); ++slot) {
    if (values[slot].is_list() || values[slot] < 0 || values[slot] > 1) continue;
    if (const Game* game = PlayerSearch(module).run(claim, slot))
      texts[slot] = game->players[values[slot] == 0 ? 0 : 1];
  }
  return texts;
}

std::string tuple_text(const std::vector<std::string>& items) {
  return items.size() == 1 ? items[0] : fmt::format("({})", joined(items));
}

}  // namespace

std::string assignment_text(const Module& module, const Claim& claim, const Values& values) {
  std::vector<std::string> parts = texts_of(module, claim, values);
  for (std::size_t slot = 0; slot < parts.size(); ++slot) parts[slot].insert(0, claim.variables[slot].name + " = ");
  return joined(parts);
}

std::string values_text(const Module& module, const Claim& claim, const std::vector<Values>& tuples) {
  const auto text_of = [&](const Values& tuple) { return tuple_text(texts_of(module, claim, tuple)); };
  return fmt::format("{} = {}", tuple_text(language::names_of(claim.variables)), joined(mapped(tuples, text_of)));
}

}  // namespace gameproof::report
