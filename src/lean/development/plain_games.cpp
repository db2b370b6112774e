#include "lean/development/plain_games.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

bool is_each(const Game& game, const Expr& target) { return splits_heaps(game) && target.op != Op::HeapList; }

std::string leads_to(const Game& game, const Expr& target) {
  if (target.op != Op::If) return is_each(game, target) ? "Leads.heaps" : "Leads.target";
  return fmt::format("(Leads.branch {} {})", leads_to(game, *target.args[1]), leads_to(game, *target.args[2]));
}

std::string leads_by(const Game& game, const Move& move) {
  std::string proof = leads_to(game, *move.target);
  if (!is_true(*move.where)) proof = fmt::format("(Leads.guard {})", proof);
  for (const Variable& parameter : move.variables) {
    if (!parameter.is_signed) proof = fmt::format("(Leads.guard {})", proof);
  }
  for (std::size_t i = 0; i < move.variables.size(); ++i) proof = fmt::format("(Leads.parameter fun _ => {})", proof);
  return proof;
}

std::string leads(const Game& game) {
  if (game.moves.empty()) return "Leads.nowhere";
  std::string proof = leads_by(game, game.moves.back());
  for (std::size_t i = game.moves.size() - 1; i-- > 0;) {
    proof = fmt::format("(Leads.either {} {})", leads_by(game, game.moves[i]), proof);
  }
  return proof;
}

std::string add_moves_lemma(Development& development, GameId id) {
  const Game& game = development.module().games[id];
  const std::vector<std::string> slots = slot_names(game.variables.size());
  const std::string rules = game_at(development, id, slots);
  const std::string source = position_at(game, slots);
  const DeclarationPrinter printer(development.module(), Style::Plain, development.vocabulary());
  const Phrase rule = printer.rule(id, [](const Phrase& target, const Expr& /*node*/) {
    return Phrase{"q = " + target.at(Level::Atom), Level::Comparison};
  });
  const Phrase reaches = printer.rule(id, [&](const Phrase& target, const Expr& node) {
    const std::string position = rules + ".position";
    const std::string test = is_each(game, node)  ? "Each " + position
                             : splits_heaps(game) ? rules + ".sum.position"
                                                  : position;
    return Phrase{fmt::format("{0} {1} ∧ Q {1}", test, target.at(Level::Atom)), Level::And};
  });
  const std::string type = splits_heaps(game) ? "List Int" : tuple_type(coordinates_of(game));
  const std::string signature =
      fmt::format("{0} (Q : {1} → Prop) :\n    (∃ q, {2}.move {3} q ∧ Q q) ↔ {2}.position {3} ∧ ¬ {4} ∧ {5}",
                  slot_binders(game.variables).substr(1), type, rules, source, development.term(is_over(game)),
                  language::on_one_line(reaches.at(Level::Atom)));
  return development.add_theorem("moves", signature,
                                 fmt::format("{}.exists_move {} Q (fun q => {}) rfl\n    {}", rules, source,
                                             language::on_one_line(rule.text), leads(game)));
}

}  // namespace

std::vector<std::string> slot_names(std::size_t count) {
  std::vector<std::string> names;
  while (names.size() < count) names.push_back(fmt::format("x{}", names.size()));
  return names;
}

std::string slot_binders(const std::vector<Variable>& variables) {
  return binders(variables, mapped(slot_names(variables.size()), [](const std::string& name) { return Phrase{name}; }));
}

std::string applied(const std::string& name, const std::vector<std::string>& arguments) {
  return arguments.empty() ? name : fmt::format("({} {})", name, joined(arguments, " "));
}

std::string tuple_of(const std::vector<std::string>& members) {
  return members.size() == 1 ? members[0] : "(" + joined(members) + ")";
}

std::string conjunction_proof(const std::vector<std::string>& parts) {
  if (parts.empty()) return "True.intro";
  std::string proof = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;) proof = fmt::format("(And.intro {} {})", parts[i], proof);
  return proof;
}

std::string game_at(Development& development, GameId game, const std::vector<std::string>& values) {
  return applied(development.name_of({Declaration::Kind::Game, game}),
                 first_few(values, development.module().games[game].givens.size()));
}

std::string position_at(const Game& game, const std::vector<std::string>& values) {
  return tuple_of({values.begin() + std::ssize(game.givens), values.end()});
}

std::string earns(const Game& game) {
  std::string whole;
  for (std::size_t place = game.moves.size(); place-- > 0;) {
    const Move& move = game.moves[place];
    std::string proof = fmt::format("(.gain {})", leads_to(game, *move.target));
    if (!is_true(*move.where)) proof = fmt::format("(.guard {})", proof);
    for (const Variable& parameter : move.variables) {
      if (!parameter.is_signed) proof = fmt::format("(.guard {})", proof);
    }
    for (std::size_t i = 0; i < move.variables.size(); ++i) proof = fmt::format("(.parameter fun _ => {})", proof);
    whole = whole.empty() ? proof : fmt::format("(.either {} {})", proof, whole);
  }
  return whole;
}

std::string moves_lemma(Development& development, GameId game) {
  return development.once(fmt::format("moves {}", game), [&] { return add_moves_lemma(development, game); });
}

}  // namespace gameproof::lean
