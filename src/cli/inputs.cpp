#include "cli/inputs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/text.hpp"
#include "report/files.hpp"
#include "report/json.hpp"

namespace gameproof::cli {
namespace {

namespace fs = std::filesystem;

language::Document refusal(const std::string& path, std::string cause, std::string mend) {
  return {.path = path, .diagnostics = {{.cause = std::move(cause), .mend = std::move(mend)}}};
}

bool is_game_file(const fs::path& path, bool finds_pddl) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  // Editors and macOS leave hidden twins such as .#nim.game and ._nim.game.
  return !path.filename().string().starts_with('.') && (extension == ".game" || (finds_pddl && extension == ".pddl"));
}

void read_folder(const std::string& folder, const Options& options, bool finds_pddl,
                 std::vector<language::Document>& documents) {
  std::set<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code unreadable;  // Reading the file reports it.
    if (is_game_file(entry->path(), finds_pddl) && !entry->is_directory(unreadable)) paths.insert(entry->path());
  }
  for (const std::string& path : paths) documents.push_back(language::read_file(path, options.settings));
  if (error) {
    documents.push_back(
        refusal(folder, "cannot search all of this folder: " + error.message(), "check its permissions"));
  } else if (paths.empty()) {
    documents.push_back(refusal(folder,
                                fmt::format("this folder holds no .game {}files", finds_pddl ? "or .pddl " : ""),
                                "name a file, or a folder that holds some"));
  }
}

void require_known_settings(const Options& options, const std::vector<language::Document>& documents) {
  if (std::ranges::any_of(documents, &language::Document::has_errors)) return;
  std::vector<std::string> constants;
  for (const language::Document& document : documents) {
    for (const Definition& definition : document.module.definitions) {
      if (definition.is_const) constants.push_back(definition.name);
    }
  }
  for (const auto& [name, value] : options.settings) {
    if (std::ranges::find(constants, name) != constants.end()) continue;
    const std::string guess = language::closest_name(name, constants);
    throw UsageError(
        fmt::format("--set {}: there is no const of that name; {}", name,
                    guess.empty() ? "declare it with `const " + name + " = ...`" : "did you mean `" + guess + "`?"));
  }
}

GameId find_game(const language::Document& document, const std::string& name) {
  const std::deque<Game>& games = document.module.games;
  if (games.empty()) throw UsageError(document.path + " declares no game; write one as `game name(n) { move ... }`");
  std::vector<std::string> names;
  for (GameId game = 0; game < games.size(); ++game) {
    if (name.empty() || games[game].name == name) return game;
    names.push_back("`" + games[game].name + "`");
  }
  throw UsageError(fmt::format("{} has no game `{}`; choose from {}", document.path, name, joined(names)));
}

checker::ExitCode refuse(const language::Document& document, const Options& options) {
  if (!options.json) {
    print_diagnostics(document);
    return checker::exit_bad_input;
  }
  std::vector<report::Json> errors;
  for (const Diagnostic& diagnostic : document.diagnostics) {
    if (diagnostic.severity == Severity::Error) errors.push_back(report::to_json(diagnostic, document.path));
  }
  report::write_output(report::Json::object({{"schema", report::json_schema}, {"errors", errors}}).line());
  return checker::exit_bad_input;
}

}  // namespace

std::vector<language::Document> read_documents(const Options& options, bool finds_pddl) {
  std::vector<language::Document> documents;
  for (const std::string& path : options.paths) {
    std::error_code missing;  // Reading the file reports it.
    if (path != "-" && fs::is_directory(path, missing)) {
      read_folder(path, options, finds_pddl, documents);
    } else {
      documents.push_back(language::read_file(path, options.settings));
    }
    options.check.run->check();
  }
  require_known_settings(options, documents);
  return documents;
}

GameId choose_game(language::Document& document, const Options& options) {
  const GameId chosen = find_game(document, options.game);
  Module& module = document.module;
  if (options.kind == ValueKind::Grundy && (options.misere || module.games[chosen].is_misere)) {
    throw UsageError("misere play has no Grundy values; leave out --grundy, or play normally");
  }
  if (!options.misere || module.games[chosen].is_misere) return chosen;

  Game twin = module.games[chosen];
  if (splits_heaps(twin)) {
    throw UsageError(fmt::format("`{}` splits heaps, which needs normal play; leave out --misere", twin.name));
  }
  twin.is_misere = true;
  twin.extends = chosen;
  twin.documentation.clear();
  while (std::ranges::find(module.games, twin.name, &Game::name) != module.games.end()) twin.name += "_misere";
  return module.add(std::move(twin));
}

void print_diagnostics(const language::Document& document) {
  for (const Diagnostic& diagnostic : document.diagnostics) {
    report::write_error(
        language::render(diagnostic, document.path, document.text, report::shows_colour(STDERR_FILENO)));
  }
}

void print_troubles(const checker::CheckedFile& file) {
  print_diagnostics(*file.document);
  for (const std::string& fault : file.faults) {
    report::write_error(fmt::format("{}: a fault in gameproof, please report it: {}\n", file.document->path, fault));
  }
}

checker::ExitCode with_document(const Options& options,
                                const std::function<checker::ExitCode(language::Document&)>& work) {
  std::vector<language::Document> documents;
  documents.push_back(language::read_file(options.paths[0], options.settings));
  options.check.run->check();
  require_known_settings(options, documents);
  language::Document& document = documents[0];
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
