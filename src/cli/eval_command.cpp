// `gameproof eval`.
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/sweep.hpp"
#include "language/closed_term.hpp"
#include "report/evaluation.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

using checker::Evaluation;

/// Errors in the expression are shown as those of a file with this name.
constexpr const char* expression_path = "<expression>";

bool chooses_a_game(const Options& options) { return !options.game.empty() || options.misere || options.draws; }

/// The expression, read against one document.
struct Question {
  Question(language::Document& document, const Options& options) {
    if (!document.module.games.empty() || chooses_a_game(options)) game = choose_game(document, options);
    term = language::read_closed_term(document.module, game, options.term);
    if (!term.expr || !chooses_a_game(options)) return;
    const auto asks_about_it = [&](const Expr& node) { return is_game_query(node.op) && node.index == game; };
    if (contains(*term.expr, asks_about_it)) return;
    term.diagnostics.push_back(
        {.severity = Severity::Warning,
         .span = term.expr->span,
         .cause = "--game, --misere and --draws change nothing here",
         .mend =
             "they apply to `win`, `lose` and the like where the expression itself has them without a game's name"});
  }

  /// Empty after an error in the expression.
  std::optional<Evaluation> answer(Module& module, const Options& options) {
    if (!term.expr) return std::nullopt;
    try {
      return checker::evaluate_term(module, term.expr, game, options.check);
    } catch (const RuleFault& fault) {
      if (!term.holds(fault.diagnostic())) throw;
      term.diagnostics.push_back(fault.diagnostic());
      return std::nullopt;
    }
  }

  language::Document as_document() const {
    return {.path = expression_path, .text = term.text, .diagnostics = term.diagnostics};
  }

  std::optional<GameId> game;
  language::ClosedTerm term;
};

ExitCode code_of(const Evaluation& evaluation) {
  return evaluation.state == Evaluation::State::Known ? checker::exit_done : checker::exit_not_as_declared;
}

ExitCode sweep_eval(const Options& options) {
  const auto prepare = [&](std::vector<language::Document>& documents) {
    if (documents[0].has_errors()) return report::evaluation_columns();
    const Question question(documents[0], options);
    if (!question.term.expr) throw UsageError(language::describe_mistake(question.term.diagnostics));
    print_diagnostics(question.as_document());
    return report::evaluation_columns();
  };
  const auto work = [](language::Document document, const Options& setting) -> SweepRow {
    if (document.has_errors()) return refused_row(document);
    Question question(document, setting);
    const std::optional<Evaluation> found = question.answer(document.module, setting);
    if (!found) throw UsageError(language::describe_mistake(question.term.diagnostics));
    return {report::evaluation_row(document.module, *found, setting.settings), code_of(*found), document.diagnostics};
  };
  return run_sweep(options, {prepare, work});
}

}  // namespace

ExitCode run_eval(const Options& options) {
  if (is_sweep(options)) return sweep_eval(options);
  return with_document(options, [&](language::Document& document) {
    Question question(document, options);
    const std::optional<Evaluation> found = question.answer(document.module, options);
    if (!found) return refuse(question.as_document(), options);
    print_diagnostics(question.as_document());
    report::write_output(options.json ? report::evaluation_json(document.module, *found, options.settings).line()
                                      : report::evaluation_text(document.module, *found));
    return code_of(*found);
  });
}

}  // namespace gameproof::cli
