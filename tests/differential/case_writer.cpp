#include "differential/case_writer.hpp"

#include <algorithm>
#include <cctype>

#include "differential/edits.hpp"
#include "differential/naive.hpp"
#include "evaluator/evaluator.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

using evaluator::Evaluator;

constexpr int most_drafts = 8;

/// A tower of powers can pass the reader's limit. Any other refusal is a fault, which the judge reports.
bool is_about_size(const Diagnostic& diagnostic) { return diagnostic.cause.find("too large") != std::string::npos; }

bool mentions(const std::string& pattern, const std::string& name) {
  const auto continues_word = [&](std::size_t place) {
    if (place >= pattern.size()) return false;
    const char letter = pattern[place];
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' || letter == '@';
  };
  for (std::size_t at = pattern.find(name); at != std::string::npos; at = pattern.find(name, at + 1)) {
    if ((at == 0 || !continues_word(at - 1)) && !continues_word(at + name.size())) return true;
  }
  return false;
}

}  // namespace

Scope mentioned(Scope variables, const std::string& pattern) {
  std::erase_if(variables, [&](const Variable& variable) { return !mentions(pattern, variable.name); });
  return variables;
}

Draft about(const RandomGame& game, std::string body) {
  return {game.coordinates, game.name + ".position(" + names(game.coordinates) + ")", std::move(body)};
}

std::string CaseWriter::claim_text(const Draft& draft) const {
  const std::string variables = draft.variables.empty() ? "" : "(" + declare(draft.variables) + ")";
  const std::string where = draft.where == "true" ? "" : " where " + draft.where;
  return "lemma c" + std::to_string(claims_) + variables + where + ": " + draft.body + "\n";
}

void CaseWriter::add_plain_claim(const Draft& draft) {
  text_ += claim_text(draft);
  ++claims_;
}

void CaseWriter::add_claim(Draft draft) {
  const Scope scope = with_givens(draft.variables);
  if (!scope.empty() && random_.percent(20)) {
    const char* needle = random_.pick({" and $v != $F", " iff $v != $F", " and 1 % abs($v - $F) >= 0",
                                       " and $v % @F != @F - 1", " and $v > -$F", " and $v < $F"});
    if (has_list(scope)) needle = random_.pick({" and $n", " and $n", " iff $n"});
    draft.body = "(" + draft.body + ")" + grammar_.fill(needle, scope, 0);
  }
  std::string claim = claim_text(draft);
  const language::Document document = language::read_text(text_ + claim);
  if (std::ranges::any_of(document.diagnostics, is_about_size)) claim = claim_text({.body = "true"});
  if (random_.percent(18)) claim = mutant_of(claim);
  text_ += claim;
  ++claims_;
}

void CaseWriter::add_echo() {
  const language::Document document = language::read_text(text_);
  if (document.has_errors()) return;
  Module module = as_written(document.module);
  Claim echo = random_.pick(module.claims);
  echo.name = "echo";
  const Declaration added{Declaration::Kind::Claim, module.add(std::move(echo))};
  text_ += mutant_or("", module, added);
}

std::string CaseWriter::mutant_or(const std::string& otherwise, const Module& module, Declaration declaration) {
  const std::vector<std::string> others = mutants(module, declaration);
  const std::string mutant = others.empty() ? otherwise : random_.pick(others);
  return language::read_text(text_ + mutant).has_errors() ? otherwise : mutant;
}

Draft CaseWriter::survivor(const std::function<Draft()>& write, int untried) {
  Draft kept{.body = "true"};
  for (int tries = 0; tries < most_drafts; ++tries) {
    Draft draft = write();
    const language::Document document = language::read_text(text_ + claim_text(draft));
    if (document.has_errors()) continue;  // Such as `grundy` in misère play.
    kept = std::move(draft);
    if (random_.percent(untried)) break;
    Evaluator evaluator(document.module, evaluator::Mode::Plain);
    Budget budget(glance_work);
    const auto sweep = if_possible([&] { return evaluator.sweep(claims_, Integer(3), budget); });
    if (!sweep || (sweep->has_instance && !has_counterexample(sweep->finding.verdict))) break;
  }
  return kept;
}

Draft CaseWriter::game_law(std::span<const Pattern> laws) {
  const RandomGame game = random_.pick(games_);
  Scope second = game.coordinates;
  for (Variable& variable : second) variable.name += "1";
  const std::string position = names(game.coordinates);
  std::string law = replace_all(grammar_.choose(laws), "~", game.name);
  law = replace_all(replace_all(law, "P", position), "R", position.substr(1));
  law = replace_all(replace_all(law, "Q", names(second)), "D", declare(second));
  Draft draft = about(game, grammar_.fill(law, with_givens(game.coordinates), 0));
  if (random_.percent(25)) draft.where += grammar_.fill(" and $v >= $c", {game.coordinates[0]}, 0);
  if (random_.percent(10)) draft.where = "true";
  return draft;
}

std::string CaseWriter::mutant_of(const std::string& declaration) {
  const language::Document document = language::read_text(text_ + declaration);
  return document.has_errors() ? declaration : mutant_or(declaration, document.module, document.module.order.back());
}

Scope CaseWriter::with_givens(Scope variables) const {
  variables.insert(variables.end(), givens_.begin(), givens_.end());
  return variables;
}

}  // namespace gameproof::differential
