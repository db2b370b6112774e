#include "lean/syntax/declaration_printer.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"

namespace gameproof::lean {
namespace {

using language::on_one_line;
using language::soft_space;
using language::wrap;

/// None for `true`. With givens it includes their conditions, which the written form lacks.
Phrases condition_of(const Head& head, TermPrinter& terms) {
  if (is_true(*head.where)) return {};
  return {head.givens.empty() ? terms.print_as_written(*head.where) : terms.print(*head.where)};
}

Phrase one_move(GameId id, const Game& game, const Move& move, TermPrinter terms, bool has_gain,
                const TermPrinter::AtTarget& at_target) {
  const Phrases names = terms.bind(game.variables.size(), move.variables);
  Phrases parts = condition_of(move, terms);
  if (has_gain) {
    parts.push_back(grouped_left({{"gain"}, move.score ? terms.print_as_written(*move.score) : Phrase{"0"}}, "=",
                                 Level::Comparison, 2));
  }
  parts.push_back(terms.print_target(id, *move.target, at_target));
  return terms.quantified(Op::Exists, move.variables, names, parts);
}

Phrase is_target(const Phrase& target, const Expr& /*node*/) {
  return grouped_left({{"target"}, target}, "=", Level::Comparison, 2);
}

Phrase named_outcome(const Game& game, TermPrinter& terms) {
  Phrase rest = {"none"};
  for (std::size_t place = game.endings.size(); place-- > 0;) {
    const Ending& ending = game.endings[place];
    const std::optional<Outcome> outcome = ending.outcome;
    const char* text = outcome == Outcome::Win ? "some .win" : outcome == Outcome::Loss ? "some .loss" : "some .draw";
    const Phrase named = outcome ? Phrase{text, Level::Application} : Phrase{"none"};
    rest = terms.conditional(terms.print_as_written(*ending.condition), {named, rest}, Type::Integer);
  }
  return rest;
}

std::string automaton_lines(const DigitAutomaton& automaton) {
  const auto edge_text = [](const DigitAutomaton::Edge& edge) {
    const auto digits = mapped(edge.digits, [](std::uint32_t digit) { return std::to_string(digit); });
    return fmt::format("([{}], {})", joined(digits), edge.target);
  };
  const Numeration numeration = automaton.numeration;
  std::string text = numeration.is_recurrence()
                         ? fmt::format("  Automaton.run ⟨.recurrence {} ({}), [\n", numeration.p, numeration.q)
                         : fmt::format("  Automaton.run ⟨.base {}, [\n", numeration.base);
  for (const DigitAutomaton::State& state : automaton.states) {
    const std::string edges = joined(mapped(state.edges, edge_text), "," + soft_space(0));
    text += wrap(fmt::format("({}, [{}]){}", state.output, edges, &state == &automaton.states.back() ? "" : ","), 4);
  }
  return text + "  ]⟩";
}

}  // namespace

std::vector<Variable> coordinates_of(const Game& game) {
  return {game.variables.begin() + std::ssize(game.givens), game.variables.end()};
}

std::string DeclarationPrinter::comment(const Head& head) const {
  return style_ == Style::Readable ? doc_comment(head.documentation) : "";
}

Phrase DeclarationPrinter::proposition(const Claim& claim) const {
  TermPrinter terms = start();
  const Phrases names = terms.bind(0, claim.variables);
  const Phrases condition = condition_of(claim, terms);
  return terms.quantified(Op::Forall, claim.variables, names,
                          concatenated(condition, {terms.print_as_written(*claim.body)}));
}

Phrase DeclarationPrinter::equation(DefinitionId id) const {
  const Definition& def = module_.definitions[id];
  TermPrinter terms = start();
  const Phrases names = terms.bind(0, def.variables);
  const Phrases sides = {application(vocabulary_.name_of({Declaration::Kind::Definition, id}), names),
                         terms.print_as_written(*def.body)};
  const Phrase holds = def.type == Type::Truth ? grouped_left(sides, "↔", Level::Iff, 1)
                                               : grouped_left(sides, "=", Level::Comparison, 1);
  return terms.quantified(Op::Forall, def.variables, names, concatenated(condition_of(def, terms), {holds}));
}

std::string DeclarationPrinter::definition(DefinitionId id) const {
  const Definition& def = module_.definitions[id];
  const std::string name = vocabulary_.name_of({Declaration::Kind::Definition, id});
  if (def.is_recursive) {
    return comment(def) +
           fmt::format("def {0} : {1} := the fun {0} =>\n", name, function_type(def.variables, def.type)) +
           wrap(equation(id).text, 2);
  }
  TermPrinter terms = start();
  const Phrases names = terms.bind(0, def.variables);
  const std::string opening = fmt::format("def {}{} : {} :=", name, binders(def.variables, names), type_name(def.type));
  if (!def.automaton) return comment(def) + wrap(opening + soft_space(0) + terms.print_as_written(*def.body).text, 0);
  return comment(def) + fmt::format("{}\n{} {}{}\n", opening, automaton_lines(*def.automaton),
                                    on_one_line(list(names, 0).text), def.type == Type::Truth ? " ≠ 0" : "");
}

Phrase DeclarationPrinter::rule(GameId id, const TermPrinter::AtTarget& at_target) const {
  const Game& rules = module_.games[id];
  if (rules.moves.empty()) return {"False"};
  TermPrinter terms = start();
  terms.bind(0, rules.variables);
  const auto text_of = [&](const Move& move) { return one_move(id, rules, move, terms, false, at_target); };
  return grouped_right(mapped(rules.moves, text_of), "∨", Level::Or, 0);
}

std::string DeclarationPrinter::rule_lines(GameId id, TermPrinter& terms, bool has_gain) const {
  const Game& rules = module_.games[id];
  std::string text = rules.moves.empty() ? "    False\n" : "";
  for (const Move& move : rules.moves) {
    if (style_ == Style::Readable) {
      text += line_comment(move.documentation.empty() ? move.name : move.name + ": " + move.documentation, 4);
    }
    const Phrase way = one_move(id, rules, move, terms, has_gain, is_target);
    text += wrap(
        way.at(rules.moves.size() == 1 ? Level::Open : Level::Not) + (&move == &rules.moves.back() ? "" : " ∨"), 4);
  }
  return text;
}

std::string DeclarationPrinter::game(GameId id) const {
  const Game& rules = module_.games[id];
  TermPrinter terms = start();
  const Phrases names = terms.bind(0, rules.variables);
  const std::size_t givens = rules.givens.size();
  const std::string pattern = on_one_line(tuple({names.begin() + std::ssize(rules.givens), names.end()}, 0).text);
  const auto field = [&](std::string_view name, const Phrase& value) {
    return wrap(fmt::format("{} := fun {} =>{}{}", name, pattern, soft_space(0), value.text), 2);
  };

  const std::string positions = tuple_type(coordinates_of(rules));
  const std::string type = splits_heaps(rules)  ? "HeapGame"
                           : positions == "Int" ? "Game Int"
                                                : "Game (" + positions + ")";
  std::string text =
      comment(rules) + fmt::format("def {}{} : {} where\n", vocabulary_.name_of({Declaration::Kind::Game, id}),
                                   binders(first_few(rules.variables, givens), names), type);
  const Phrases conditions = concatenated(ranges(rules.variables, names), condition_of(rules, terms));
  text += field("position", conditions.empty() ? Phrase{"True"} : grouped_right(conditions, "∧", Level::And, 1));
  if (!rules.endings.empty()) {
    const auto text_of = [&](const Ending& ending) { return terms.print_as_written(*ending.condition); };
    text += field("over", grouped_right(mapped(rules.endings, text_of), "∨", Level::Or, 1));
  }
  if (has_named_endings(rules)) text += field("named", named_outcome(rules, terms));
  text += fmt::format("  rule := fun {} target =>\n{}", pattern, rule_lines(id, terms, false));
  if (has_scores(rules) && !splits_heaps(rules)) {
    text += fmt::format("  gains := fun {} target gain =>\n{}", pattern, rule_lines(id, terms, true));
  }
  return rules.is_misere ? text + "  misere := true\n" : text;
}

}  // namespace gameproof::lean
