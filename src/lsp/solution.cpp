#include "lsp/solution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/discover.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lsp/text.hpp"
#include "report/wording.hpp"

namespace gameproof::lsp {
namespace {

/// `score(a, b)`, as `discover --of` takes it.
ExprPtr score_term(const Module& module, GameId game) {
  std::vector<std::string> names = language::names_of(module.games[game].variables);
  names.erase(names.begin(), names.begin() + std::ssize(module.games[game].givens));
  return language::read_term_over(module, game, fmt::format("score({})", joined(names)));
}

/// `discover` prints a whole file. The user's has its games already, and the definitions that are named here.
std::string new_declarations(const std::string& whole, const std::vector<std::string>& definitions) {
  Text text(whole);
  text.align_with(whole);
  const source::Index index(whole);
  std::vector<std::string> kept;
  for (const source::Declaration& declaration : index.declarations()) {
    if (declaration.kind == source::Kind::Game) continue;
    if (declaration.kind != source::Kind::Claim && is_among(declaration.name, definitions)) continue;
    kept.emplace_back(text.excerpt({{declaration.first_line, 1}, declaration.extent.end}));
  }
  return joined(kept, "\n");
}

}  // namespace

std::vector<Topic> topics_of(const Game& game) {
  std::vector<Topic> topics = {{"outcomes", has_draws(game) ? "the outcomes" : "the losing positions"}};
  if (admits_sums(game) && !game.is_misere) topics.push_back({"grundy", "the Grundy values", ValueKind::Grundy});
  if (has_scores(game)) topics.push_back({"score", "the scores", ValueKind::Score});
  return topics;
}

Solution find_solution(language::Document document, GameId game, ValueKind kind, const checker::CheckOptions& options) {
  const std::vector<std::string> definitions = language::names_of(document.module.definitions);
  const ExprPtr term = kind == ValueKind::Score ? score_term(document.module, game) : nullptr;
  const checker::DiscoveredFile file = checker::discover_file(
      std::move(document), game, term ? ValueKind::Outcome : kind, options, false, checker::Scope::Position, term);
  if (!file.fault.empty()) return {.reason = report::fault_text(file.fault)};
  for (const Diagnostic& diagnostic : file.document.diagnostics) {
    if (diagnostic.severity == Severity::Error) return {.reason = diagnostic.message()};
  }
  if (!file.discovery.solution) return {.reason = file.discovery.reason};
  return {.source = new_declarations(checker::source_of(file), definitions),
          .is_proved = file.verdict() == Verdict::Proved,
          .reason = file.discovery.solution->finding.reason};
}

}  // namespace gameproof::lsp
