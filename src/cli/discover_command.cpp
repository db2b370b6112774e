// `gameproof discover`.
#include <algorithm>
#include <atomic>
#include <filesystem>

#include "checker/discover.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/settings.hpp"
#include "cli/sweep.hpp"
#include "core/text.hpp"
#include "report/automaton_export.hpp"
#include "report/discovery.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

using checker::DiscoveredFile;

bool wants_automaton(const Options& options) { return !options.dot.empty() || !options.walnut.empty(); }

/// A file without the game that was asked for is an error in that file, and does not stop the others.
DiscoveredFile discover_in(language::Document document, const Options& options) {
  if (document.has_errors()) return {.document = std::move(document)};
  GameId game = 0;
  ExprPtr term;
  try {
    game = choose_game(document, options);
    term = read_asked_term(document, game, options);
  } catch (const UsageError& error) {
    document.diagnostics.push_back({.cause = error.what()});
    return {.document = std::move(document)};
  }
  return checker::discover_file(std::move(document), game, options.kind, options.check, wants_automaton(options),
                                options.heaps ? checker::Scope::Heaps : checker::Scope::Position, std::move(term));
}

/// Who wins a scoring game by its last move is seldom what its author wants to know.
void point_to_scores(const DiscoveredFile& file) {
  if (!file.game || file.term || file.scope != checker::Scope::Position || file.document.has_errors()) return;
  if (!has_scores(file.document.module.games[*file.game])) return;
  print_message("winning and losing take no account of `scores`; for the best score, add --of 'score(" +
                joined(checker::variables_of(file)) + ")'");
}

/// False once nobody reads the output.
bool print(const DiscoveredFile& file, const Options& options, bool is_alone) {
  if (options.json) {
    const report::Json settings = report::to_json(declared_settings(file.document.module, options.settings));
    return report::write_output(report::discovery_json(file).with("settings", settings).line());
  }
  const bool is_read = report::write_output(is_alone ? report::discovery_text(file) : report::discovery_line(file));
  print_diagnostics(file.document);
  if (is_alone && options.kind == ValueKind::Outcome) point_to_scores(file);
  if (!file.fault.empty()) print_fault(file.document, file.fault);
  return is_read;
}

/// A file that is there already must have the same text: it may be a user's own.
void add_walnut_bases(Numeration numeration, const Options& options, report::Texts& texts) {
  Budget budget = options.check.budget();
  for (auto& [name, text] : report::walnut_base_files(numeration, budget)) {
    const std::filesystem::path path = std::filesystem::path(options.walnut_bases) / name;
    const auto is_same_place = [&](const auto& other) { return report::resolve(other.first) == report::resolve(path); };
    if (std::ranges::any_of(texts, is_same_place)) {
      throw UsageError("--walnut-bases writes " + path.string() + ", and so does another flag; give each its own");
    }
    std::error_code missing;
    if (!std::filesystem::exists(path, missing)) {
      texts[path.string()] = std::move(text);
    } else if (report::read_start(path, text.size() + 1) != text) {
      throw UsageError("cannot write " + path.string() +
                       ": another file has that name; remove it, or give --walnut-bases another folder");
    }
  }
}

ExitCode export_automaton(const DiscoveredFile& file, const Options& options) {
  const bool has_values = file.term || facts_of(options.kind).type == Type::Integer;
  if (!file.automaton) {
    print_message("no automaton was written: " + file.no_automaton);
    return checker::exit_not_as_declared;
  }
  report::Texts texts;
  if (!options.dot.empty()) texts[options.dot] = report::graphviz_text(*file.automaton, has_values);
  if (!options.walnut.empty()) texts[options.walnut] = report::walnut_text(*file.automaton, has_values);
  const Numeration numeration = file.automaton->numeration;
  if (!options.walnut_bases.empty()) add_walnut_bases(numeration, options, texts);
  report::write_files(texts);
  if (!options.walnut.empty() && options.walnut_bases.empty() && !report::is_built_into_walnut(numeration)) {
    print_message("Walnut does not know " + report::walnut_name(numeration) +
                  "; add --walnut-bases with its folder `Custom Bases`");
  }
  return checker::exit_done;
}

ExitCode sweep_discover(const Options& options) {
  if (wants_automaton(options)) {
    throw UsageError(
        "--dot and --walnut write one automaton; leave out --format, and give --set one value, not a range");
  }
  const auto prepare = [&](std::vector<language::Document>& documents) {
    if (documents.size() == 1 && !documents[0].has_errors()) {
      read_asked_term(documents[0], choose_game(documents[0], options), options);
    }
    return report::discovery_columns();
  };
  const auto work = [](language::Document document, const Options& row) {
    const DiscoveredFile file = discover_in(std::move(document), row);
    SweepRow result = {report::discovery_row(file, row.kind), checker::exit_code(file), file.document.diagnostics};
    if (!file.fault.empty()) result.faults.push_back(file.fault);
    return result;
  };
  return run_sweep(options, {prepare, work});
}

}  // namespace

ExitCode run_discover(const Options& options) {
  if (options.heaps && !options.term.empty()) throw UsageError("--of does not go with --heaps; leave out one of them");
  if (!options.walnut_bases.empty() && options.walnut.empty()) {
    throw UsageError("--walnut-bases writes the numeration of an automaton; add --walnut FILE");
  }
  if (is_sweep(options)) return sweep_discover(options);
  std::vector<language::Document> documents = read_documents(options);
  const bool is_alone = documents.size() == 1;
  if (wants_automaton(options) && !is_alone) throw UsageError("--dot and --walnut write one automaton; name one file");

  std::vector<DiscoveredFile> files(documents.size());
  std::atomic<bool> is_read = true;
  ExitCode code = checker::exit_done;
  run_jobs(
      documents.size(), usable_threads(options.jobs, options.check.memory),
      [&](std::size_t i) {
        if (is_read) files[i] = discover_in(std::move(documents[i]), options);
      },
      [&](std::size_t i) {
        if (!is_read) return;
        code = std::max(code, checker::exit_code(files[i]));
        is_read = print(files[i], options, is_alone);
      });
  if (!is_alone && !options.json && is_read) report::write_output(report::discovery_summary(files));
  if (wants_automaton(options) && code < checker::exit_bad_input)
    code = std::max(code, export_automaton(files[0], options));
  return code;
}

}  // namespace gameproof::cli
