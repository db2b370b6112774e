#include "cli/inputs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "checker/settings.hpp"
#include "cli/input_paths.hpp"
#include "cli/settings.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/players.hpp"
#include "language/reporter.hpp"
#include "report/files.hpp"
#include "report/json.hpp"
#include "report/position_text.hpp"
#include "report/wording.hpp"

namespace gameproof::cli {
namespace {

language::Document read_document(const std::string& path, const Options& options) {
  language::Document document = language::read_file(path, options.settings);
  options.check.run->check();
  review_settings(document, options);
  return document;
}

GameId find_game(const language::Document& document, const std::string& name) {
  const std::deque<Game>& games = document.module.games;
  if (games.empty()) throw UsageError(document.path + " declares no game; write one as `game name(n) { move ... }`");
  for (GameId game = 0; game < games.size(); ++game) {
    if (name.empty() || games[game].name == name) return game;
  }
  const std::string names = joined(language::names_of(games), "`, `");
  throw UsageError(fmt::format("{} has no game `{}`; choose from `{}`", document.path, name, names));
}

void require_grundy_values(const Game& game, const Options& options) {
  if (options.misere || game.is_misere) {
    throw UsageError("misere play has no Grundy values; leave out --grundy, or play normally");
  }
  if (!admits_sums(game)) {
    throw UsageError(fmt::format("`{}` has {}, and so no Grundy values; leave out --grundy", game.name,
                                 language::bar_to_sums(game)));
  }
  if (options.draws) throw UsageError("endless play has no Grundy values; leave out --grundy or --draws");
}

}  // namespace

void review_settings(language::Document& document, const Options& options) {
  for (const Definition& constant : document.module.definitions) {
    if (!constant.is_const || !options.conflicting_settings.contains(constant.name)) continue;
    const std::string last =
        options.is_ranged(constant.name) ? "a range" : report::value_text(options.settings.at(constant.name));
    document.diagnostics.push_back(
        {.severity = Severity::Warning,
         .span = constant.span,
         .cause = fmt::format("--set gives `{}` more than one value; the last, {}, is used", constant.name, last),
         .mend = fmt::format("give it one, or a range such as {}=1..12", constant.name)});
  }
  hold_settings_to_givens(document, options);
}

void require_known_settings(const Options& options, std::span<const language::Document> documents) {
  if (std::ranges::any_of(documents, &language::Document::has_errors)) return;
  std::vector<std::string> names;
  for (const language::Document& document : documents) {
    names = concatenated(std::move(names), checker::settable_names(document.module));
  }
  for (const std::string& name : options.setting_names) {
    if (is_among(name, names)) continue;
    const std::string mend =
        language::suggest(name, names, fmt::format("declare it with `const {0} = ...` or `given {0}`", name));
    throw UsageError(fmt::format("--set {}: there is no const of that name, and no given; {}", name, mend));
  }
}

std::vector<language::Document> read_documents(const Options& options) {
  std::vector<language::Document> documents = find_inputs(options);
  for (language::Document& document : documents) {
    if (!document.has_errors()) document = read_document(document.path, options);
  }
  require_known_settings(options, documents);
  return documents;
}

void require_known_claims(const Options& options, const std::vector<language::Document>& documents) {
  if (options.check.only.empty() || std::ranges::any_of(documents, &language::Document::has_errors)) return;
  std::vector<std::string> names;
  for (const language::Document& document : documents) {
    for (const Claim& claim : document.module.claims) names.push_back(claim.name);
  }
  for (const std::string& name : options.check.only) {
    if (std::ranges::find(names, name) != names.end()) continue;
    const std::string mend = language::suggest(name, names, "leave out --only to see them all");
    throw UsageError(fmt::format("--only {}: there is no claim of that name; {}", name, mend));
  }
}

void mark_if_without_claims(language::Document& document) {
  if (document.has_errors() || !document.module.claims.empty()) return;
  if (document.module.order.empty()) {
    document.diagnostics.push_back({.cause = "this file declares nothing", .mend = "write a game and a claim"});
  } else {
    document.diagnostics.push_back({.severity = Severity::Warning,
                                    .cause = "this file has no claims, so only its rules are checked",
                                    .mend = "add a `theorem`, or try `gameproof discover`"});
  }
}

GameId choose_game(language::Document& document, const Options& options) {
  const GameId chosen = find_game(document, options.game);
  Module& module = document.module;
  const Game& declared = module.games[chosen];
  const bool adds_misere = options.misere && !declared.is_misere;
  const bool adds_draws = options.draws && !declared.allows_endless_play;
  if (adds_draws && splits_heaps(declared)) {
    throw UsageError(
        fmt::format("`{}` splits heaps, and heaps side by side cannot have draws; leave out --draws", declared.name));
  }
  if (options.kind == ValueKind::Grundy) require_grundy_values(declared, options);
  if (!adds_misere && !adds_draws) return chosen;

  Game twin = declared;
  twin.is_misere = declared.is_misere || adds_misere;
  twin.allows_endless_play = declared.allows_endless_play || adds_draws;
  twin.extends = chosen;
  twin.documentation.clear();
  const std::string suffix = fmt::format("{}{}", adds_misere ? "_misere" : "", adds_draws ? "_draws" : "");
  while (std::ranges::find(module.games, twin.name, &Game::name) != module.games.end()) twin.name += suffix;
  return module.add(std::move(twin));
}

GameId choose_fixed_game(language::Document& document, const Options& options) {
  const Game& game = document.module.games[find_game(document, options.game)];
  if (game.givens.empty()) return choose_game(document, options);
  std::vector<std::string> names;
  std::vector<std::string> flags;
  for (std::size_t i = 0; i < game.givens.size(); ++i) {
    const Variable& given = game.variables[i];
    names.push_back(fmt::format("`{}`", given.name));
    flags.push_back(given.is_list ? fmt::format("--set '{}=[...]'", given.name)
                                  : fmt::format("--set {}=VALUE", given.name));
  }
  throw UsageError(fmt::format("`{}` needs {} of `{}` fixed; add {}", options.command,
                               (names.size() == 1 ? "the given " : "the givens ") + listed(names), game.name,
                               joined(flags, " ")));
}

ExprPtr read_asked_term(const language::Document& document, GameId game, const Options& options) {
  if (options.term.empty()) return nullptr;
  try {
    return language::read_term_over(document.module, game, options.term);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("--of: {}", error.what()));
  }
}

void print_diagnostics(const language::Document& document) {
  if (document.diagnostics.empty()) return;
  const language::DiagnosticRenderer renderer(document.path, document.text, report::shows_colour(STDERR_FILENO));
  for (const Diagnostic& diagnostic : document.diagnostics) report::write_error(renderer.render(diagnostic));
}

void print_diagnostic(const language::Document& document, const Diagnostic& diagnostic) {
  report::write_error(language::render(diagnostic, document.path, document.text, report::shows_colour(STDERR_FILENO)));
}

void print_message(std::string_view message) { report::write_error("gameproof: " + printable(message) + '\n'); }

void print_fault(const language::Document& document, const std::string& fault) {
  report::write_error(printable(document.path + ": " + report::fault_text(fault)) + '\n');
}

void print_troubles(const checker::CheckedFile& file) {
  print_diagnostics(*file.document);
  for (const std::string& fault : file.faults) print_fault(*file.document, fault);
}

checker::ExitCode refuse(const language::Document& document, const Options& options) {
  if (options.json) {
    const std::vector<report::Json> errors = report::to_json(document, Severity::Error);
    const report::Json settings = report::to_json(options.settings);
    report::write_output(
        report::Json::object({{"schema", report::json_schema}, {"errors", errors}, {"settings", settings}}).line());
  } else {
    print_diagnostics(document);
  }
  return checker::exit_bad_input;
}

checker::ExitCode with_document(const Options& options,
                                const std::function<checker::ExitCode(language::Document&)>& work) {
  language::Document document = read_document(options.paths[0], options);
  require_known_settings(options, {&document, 1});
  if (document.has_errors()) return refuse(document, options);
  print_diagnostics(document);
  try {
    return work(document);
  } catch (const RuleFault& fault) {
    document.diagnostics = {fault.diagnostic()};
    return refuse(document, options);
  }
}

}  // namespace gameproof::cli
