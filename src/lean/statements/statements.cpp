#include "lean/statements/statements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "language/printer.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/written_form.hpp"

namespace gameproof::lean {
namespace {

using Kind = Declaration::Kind;
using language::soft_space;

constexpr std::string_view preamble = R"(
set_option autoImplicit false
set_option linter.all false
set_option maxRecDepth 100000
attribute [local instance high] Classical.propDecidable
open Gameproof
noncomputable section
)";

constexpr std::string_view definedness_heading =
    "/-! Lean's functions are total. What follows says that the rules and claims above mean something: each term that "
    "is\n"
    "reached lies within its domain, each recursion ends, and each value that is asked for exists. -/\n";

std::string_view field_of(GameDemand::Property property) {
  switch (property) {
    case GameDemand::Property::Ends: return "Ends";
    case GameDemand::Property::FiniteOptions: return "FiniteOptions";
    case GameDemand::Property::Short: return "Short";
    case GameDemand::Property::BoundedGains: return "BoundedGains";
  }
  return {};
}

/// Quotes a declaration whose Lean text differs from it by more than notation.
std::string source_comment(const Module& module, Declaration declaration) {
  const auto differs = [](const ExprPtr& expr) { return is_rewritten(*expr); };
  if (std::ranges::none_of(expressions(module, declaration), differs)) return {};
  std::string source = language::print(module, declaration);
  while (source.starts_with("##")) source.erase(0, source.find('\n') + 1);
  return line_comment("As written:\n" + source);
}

std::string proposition_lines(const std::string& name, const Phrase& value) {
  return language::wrap(fmt::format("def {} : Prop :={}{}", name, soft_space(0), value.text), 0);
}

}  // namespace

Phrase demand_text(const Module& module, const GameDemand& demand, TermPrinter terms, const std::string& game_name) {
  const Game& game = module.games[demand.game];
  const std::vector<Variable> givens = signed_copies(first_few(game.variables, game.givens.size()));
  const Phrases names = terms.bind(0, givens);
  const std::string rules = application(game_name, names).at(Level::Atom);
  const Phrase holds = {fmt::format("{}{}.{}", rules, demand.is_of_sum ? ".sum" : "", field_of(demand.property))};
  return terms.quantified(Op::Forall, givens, names, {holds});
}

Phrase termination_text(const Definition& def, const Expr& calls, TermPrinter terms) {
  const std::string caller = language::on_one_line(tuple(terms.bind(0, def.variables), 0).text);
  const std::string callee = language::on_one_line(tuple(terms.bind(def.variables.size(), def.variables), 0).text);
  const std::string step = fmt::format("fun ({1} : {0}) ({2} : {0}) =>{3}{4}", tuple_type(def.variables), caller,
                                       callee, soft_space(1), terms.print(calls).text);
  return application("Terminates", {{step, Level::Open}});
}

Statements::Statements(Module& module) : module_(module) {
  declared_ = filtered(module.order, [&](Declaration declaration) {
    const bool is_parameter =
        declaration.kind == Kind::Definition && module.definitions[declaration.index].is_open_given();
    return module.is_declared(declaration) && !is_parameter;
  });
  for (const Declaration declaration : declared_) {
    choose_name(declaration);
    if (declaration.kind != Kind::Definition || module.definitions[declaration.index].is_recursive) continue;
    if (const std::optional<DefinitionId> predicate = definedness_.predicate_of(declaration.index)) {
      names_[{Kind::Definition, *predicate}] = name_of(declaration) + ".definedAt";
    }
  }
}

void Statements::choose_name(Declaration declaration) {
  const std::string name = identifier(module_.head(declaration).name, taken_);
  names_[declaration] = name;
  taken_.insert(name);
}

Vocabulary Statements::vocabulary() const {
  return {[this](Declaration declaration) { return name_of(declaration); }, &taken_};
}

bool Statements::has_rules_to_check(Declaration declaration) {
  if (declaration.kind == Kind::Definition) return module_.definitions[declaration.index].is_recursive;
  return !is_true(*definedness_.of(declaration).body);
}

Preconditions Statements::preconditions(ClaimId claim) {
  const Declaration declaration = {Kind::Claim, claim};
  const std::vector<Declaration> used = dependencies(module_, expressions(module_, declaration));
  return {filtered(used, [&](Declaration rules) { return has_rules_to_check(rules); }), demands_of(module_, claim),
          definedness_.of(declaration)};
}

std::string Statements::declaration(Declaration declaration) const {
  if (declaration.kind == Kind::Definition) return printer().definition(declaration.index);
  if (declaration.kind == Kind::Game) return printer().game(declaration.index);
  const Claim& claim = module_.claims[declaration.index];
  const bool is_asserted = claim.kind == ClaimKind::Lemma || claim.kind == ClaimKind::Theorem;
  const std::string label =
      is_asserted ? "" : fmt::format("A {}.{}", to_string(claim.kind), claim.documentation.empty() ? "" : "\n");
  return doc_comment(label + claim.documentation) +
         proposition_lines(name_of(declaration), printer().proposition(claim));
}

std::string Statements::definedness_of(Declaration declaration) {
  Phrases parts;
  if (declaration.kind == Kind::Claim) {
    const Preconditions needed = preconditions(declaration.index);
    for (const Declaration rules : needed.rules) parts.push_back({name_of(rules) + ".defined"});
    for (const GameDemand& demand : needed.demands) {
      parts.push_back(demand_text(module_, demand, terms(), name_of({Kind::Game, demand.game})));
    }
  } else if (declaration.kind == Kind::Definition) {
    const Definition& def = module_.definitions[declaration.index];
    if (!def.is_recursive) {
      const std::optional<DefinitionId> predicate = definedness_.predicate_of(declaration.index);
      return predicate ? printer().definition(*predicate) : "";
    }
    parts.push_back(termination_text(def, *definedness_.calls_of(declaration.index), terms()));
  }
  const Claim own_terms = definedness_.of(declaration);
  if (!is_true(*own_terms.body)) parts.push_back(printer().proposition(own_terms));
  return parts.empty() ? ""
                       : proposition_lines(name_of(declaration) + ".defined", grouped_right(parts, "∧", Level::And, 0));
}

std::string Statements::file(const std::string& name, const std::string& source) {
  std::vector<std::string> paragraphs =
      mapped(declared_, [&](Declaration each) { return source_comment(module_, each) + declaration(each); });
  std::string conditions;
  for (const Declaration each : declared_) conditions += definedness_of(each);
  if (!conditions.empty()) paragraphs.insert(paragraphs.end(), {std::string(definedness_heading), conditions});
  return fmt::format(
      "import Gameproof.Meaning\n\n{0}{1}namespace {2}\n\n{3}\nend {2}\n",
      line_comment(fmt::format("The rules and claims of {}. Nothing here is asserted.", printable(source))), preamble,
      name, joined(paragraphs, "\n"));
}

}  // namespace gameproof::lean
