// Translates the evaluation of a term into the public header's plain types.
#include "api/inputs.hpp"
#include "language/closed_term.hpp"
#include "report/evaluation.hpp"
#include "smt/solver/backend.hpp"

namespace gameproof {
namespace {

TermReport term_report(const Module& module, const checker::Evaluation& evaluation) {
  using State = checker::Evaluation::State;
  if (evaluation.state == State::Unknown) return {.reason = evaluation.reason};
  if (evaluation.state == State::Undefined) return {.state = TermReport::State::Undefined, .reason = evaluation.reason};
  return {.state = TermReport::State::Known,
          .value = report::evaluated_value(evaluation),
          .method = std::string(report::evaluation_method(module, evaluation))};
}

TermReport evaluate_query(Module& module, const TermQuery& query, const checker::CheckOptions& options) {
  std::optional<GameId> game;
  if (!module.games.empty() || !query.game.empty()) game = api::find_game(module, query.game);
  const language::ClosedTerm term = language::read_closed_term(module, game, query.term);
  if (!term.expr) throw UsageError(language::describe_mistake(term.diagnostics));
  try {
    return term_report(module, checker::evaluate_term(module, term.expr, game, options));
  } catch (const RuleFault& fault) {
    if (!term.holds(fault.diagnostic())) throw;
    throw UsageError(language::describe_mistake({fault.diagnostic()}));
  }
}

TermReport evaluate_document(const api::Reader& read, const TermQuery& query, const CheckSettings& settings) {
  const checker::CheckOptions options = api::options_of(settings);
  const smt::Z3ProcessScope z3_process;  // The host is left with no child of ours.
  language::Document document = api::read_document(read, query.parameters, options);
  TermReport result;
  const auto work = [&] { result = evaluate_query(document.module, query, options); };
  std::vector<FileReport::Message> errors = api::errors_in(document, work);
  return errors.empty() ? result : TermReport{.errors = std::move(errors)};
}

}  // namespace

TermReport evaluate_file(const std::string& path, const TermQuery& query, const CheckSettings& settings) {
  const auto read = [&](const language::Settings& values) { return language::read_file(path, values); };
  return evaluate_document(read, query, settings);
}

TermReport evaluate_text(std::string_view text, const TermQuery& query, const CheckSettings& settings) {
  const auto read = [&](const language::Settings& values) { return language::read_text(text, "<text>", values); };
  return evaluate_document(read, query, settings);
}

}  // namespace gameproof
