// `gameproof check`.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "checker/check.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/lean_proofs.hpp"
#include "cli/settings.hpp"
#include "cli/sweep.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/written.hpp"
#include "report/certificates.hpp"
#include "report/check_json.hpp"
#include "report/files.hpp"
#include "report/junit.hpp"
#include "report/position_text.hpp"
#include "report/progress.hpp"
#include "report/terminal.hpp"

namespace gameproof::cli {
namespace {

using checker::CheckedFile;

std::string shown_claim(const CheckedFile& file, const checker::CheckedClaim& claim, const Options& options,
                        bool colour) {
  return options.quiet ? report::quiet_claim_text(file, claim, colour) : report::claim_text(file, claim, colour);
}

/// What follows a file's verdicts.
void finish_file(const CheckedFile& file, const Options& options, bool colour) {
  print_troubles(file);
  if (options.quiet) report::write_output(report::file_line(file, colour));
}

/// Its verdicts appear as they are reached.
CheckedFile check_alone(language::Document document, const Options& options, bool colour) {
  const std::size_t claims = options.check.only.empty() ? document.module.claims.size() : options.check.only.size();
  report::Progress progress("claims", static_cast<double>(std::max<std::size_t>(claims, 1)));
  return checker::check(std::move(document), options.check, [&](const CheckedFile& file) {
    progress.update(static_cast<double>(file.claims.size()));
    const auto lock = progress.pause();
    if (!options.json) report::write_output(shown_claim(file, file.claims.back(), options, colour));
  });
}

/// Prints the report as it goes, unless JSON is wanted. Several files appear whole, in order.
std::vector<CheckedFile> check_all(std::vector<language::Document> documents, const Options& options) {
  const bool colour = report::shows_colour(STDOUT_FILENO);
  std::vector<CheckedFile> files;
  if (documents.size() == 1) {
    files.push_back(check_alone(std::move(documents[0]), options, colour));
    if (!options.json) finish_file(files[0], options, colour);
  } else {
    files = check_documents(std::move(documents), options, [&](const CheckedFile& file) {
      if (options.json) return;
      std::string text;
      for (const checker::CheckedClaim& claim : file.claims) text += shown_claim(file, claim, options, colour);
      if (!text.empty() && !options.quiet) text = printable(file.document->path) + '\n' + text + '\n';
      report::write_output(text);
      finish_file(file, options, colour);
    });
  }
  if (!options.json) report::write_output(report::summary_text(files, colour));
  return files;
}

report::OutputFolder certificate_folder(const Options& options) {
  return {options.emit_smt, report::certificate_folder(), nullptr};
}

/// Otherwise Lean is not asked, and the earlier contents of an output folder stay.
bool has_finished_checks(const std::vector<CheckedFile>& files) {
  const auto is_refused = [](const CheckedFile& file) { return file.document->has_errors() && file.claims.empty(); };
  return std::ranges::none_of(files, &CheckedFile::is_interrupted) && !std::ranges::all_of(files, is_refused);
}

void write_certificates(const std::vector<CheckedFile>& files, const Options& options) {
  if (!has_finished_checks(files)) return print_message(options.emit_smt + " was left as it is");
  certificate_folder(options).publish(report::certificates(files, options.settings), true);
}

/// Prints the report as it goes, unless JSON is wanted.
lean::Statuses prove_in_lean(std::vector<CheckedFile>& files, LeanProofs& proofs, const Options& options) {
  if (!has_finished_checks(files)) return {};
  const bool colour = report::shows_colour(STDOUT_FILENO);
  if (!options.json && !options.quiet) report::write_output("\n");
  lean::Statuses statuses = proofs.prove_all(files, [&](const CheckedFile& file, lean::FileStatuses results) {
    if (options.quiet)
      std::erase_if(results, [](const auto& each) { return each.second.status != lean::Status::Failed; });
    const std::string text = report::lean_text(file, results, colour);
    if (options.json || text.empty()) return;
    report::write_output(files.size() == 1 ? text : printable(file.document->path) + '\n' + text + '\n');
  });
  if (!options.json) report::write_output(report::lean_summary_text(files, statuses, colour));
  return statuses;
}

void write_lean_project(const std::vector<CheckedFile>& files, const LeanProofs& proofs, const Options& options) {
  if (!has_finished_checks(files)) return print_message(options.emit_lean + " was left as it is");
  proofs.write_project();
  if (options.json) return;
  report::write_output(
      fmt::format("Wrote a Lean project to {}; `lake build` there checks it.\n", printable(options.emit_lean)));
}

ExitCode exit_code(const CheckedFile& file, const lean::Statuses& in_lean) {
  return std::max(checker::exit_code(file),
                  has_failure(in_lean.of(file)) ? checker::exit_not_as_declared : checker::exit_done);
}

/// So that no earlier report passes for this run's, if this one is killed.
void write_unfinished_junit(const std::string& path) {
  if (report::is_stream(path)) return;
  try {
    report::write_files({{path, report::junit_error_report("the run did not finish")}});
  } catch (const UsageError&) {
    // The real report will meet the same error, and by then the user has the verdicts.
  }
}

/// A failure is reported beside the verdicts, which are not lost.
void write_beside(std::vector<CheckedFile>& files, const std::function<void()>& write) {
  try {
    write();
  } catch (const UsageError& error) {
    files.push_back({.document = std::make_shared<language::Document>()});
    files.back().document->diagnostics.push_back({.cause = error.what()});
    print_message(error.what());
  }
}

std::vector<std::string> wanted_claims(const std::vector<language::Document>& documents, const Options& options) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const language::Document& document : documents) {
    for (const Claim& claim : document.module.claims) {
      const bool is_wanted = options.check.only.empty() || is_among(claim.name, options.check.only);
      if (is_wanted && seen.insert(claim.name).second) names.push_back(claim.name);
    }
  }
  return names;
}

/// Gathers the rows of a sweep for JUnit, where each claim's name ends in its ranges and givens: `losers[k=3]`.
class SweptSuites {
 public:
  void add(CheckedFile file, const lean::Statuses& in_lean, const Options& row) {
    language::Settings settings = declared_settings(file.document->module, row.settings);
    for (const Definition& definition : language::as_written(file.document->module).definitions) {
      if (definition.is_const && !definition.given && !row.is_ranged(definition.name)) settings.erase(definition.name);
    }
    const std::string label = settings.empty() ? "" : "[" + report::settings_text(settings) + "]";
    for (Claim& claim : file.document->module.claims) claim.name += label;
    const std::scoped_lock lock(mutex_);
    in_lean_.add(file, in_lean.of(file));
    files_.emplace(std::pair(file.document->path, settings), std::move(file));
  }

  void write(const std::string& path) {
    std::vector<CheckedFile> files;
    for (auto& [key, file] : files_) files.push_back(std::move(file));
    report::write_files({{path, report::junit_report(files, {}, in_lean_)}});
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, language::Settings>, CheckedFile> files_;
  lean::Statuses in_lean_;
};

void refuse_in_sweep(std::string_view flag, std::string_view contents, const Options& options) {
  if (options.ranges.empty())
    throw UsageError(fmt::format("--format does not go with {}; leave out one of them", flag));
  throw UsageError(fmt::format("{} writes the {} of one setting; give --set one value, not a range", flag, contents));
}

ExitCode sweep_check(Options options) {
  if (!options.emit_smt.empty()) refuse_in_sweep("--emit-smt", "certificates", options);
  if (!options.emit_lean.empty()) refuse_in_sweep("--emit-lean", "proofs", options);
  if (!options.junit.empty()) write_unfinished_junit(options.junit);
  const LeanProofs proofs(options);
  if (options.lean) options.jobs = proofs.jobs();
  SweptSuites suites;
  const auto prepare = [&](std::vector<language::Document>& documents) {
    require_known_claims(options, documents);
    return report::check_columns(wanted_claims(documents, options), options.lean);
  };
  const auto work = [&](language::Document document, const Options& row) {
    mark_if_without_claims(document);
    CheckedFile file = checker::check(std::move(document), row.check);
    lean::Statuses in_lean;
    if (options.lean) in_lean.add(file, proofs.prove(file));
    SweepRow result = {report::check_row(file, in_lean), exit_code(file, in_lean), file.document->diagnostics,
                       file.faults};
    if (!options.junit.empty()) suites.add(file, in_lean, row);
    return result;
  };
  const ExitCode code = run_sweep(options, {prepare, work});
  if (!options.junit.empty()) suites.write(options.junit);
  return code;
}

}  // namespace

ExitCode run_check(const Options& options) {
  if (options.quiet && (options.json || !options.format.empty())) {
    throw UsageError(fmt::format("--quiet does not go with {}, which holds every claim; leave out one of them",
                                 options.json ? "--json" : "--format"));
  }
  if (options.watch) return run_watch(options);
  if (is_sweep(options)) return sweep_check(options);
  if (!options.emit_smt.empty()) certificate_folder(options).require_free(std::string(report::manifest_name));
  if (!options.junit.empty()) write_unfinished_junit(options.junit);
  LeanProofs proofs(options);
  std::vector<language::Document> documents = read_documents(options);
  std::ranges::for_each(documents, mark_if_without_claims);
  require_known_claims(options, documents);

  std::vector<CheckedFile> files = check_all(std::move(documents), options);
  lean::Statuses in_lean;
  if (options.lean || !options.emit_lean.empty()) in_lean = prove_in_lean(files, proofs, options);
  if (!options.lean) in_lean = {};
  if (!options.emit_lean.empty()) write_beside(files, [&] { write_lean_project(files, proofs, options); });
  if (!options.emit_smt.empty()) write_beside(files, [&] { write_certificates(files, options); });
  if (!options.junit.empty()) {
    write_beside(files, [&] {
      report::write_files({{options.junit, report::junit_report(files, options.check.only, in_lean)}});
    });
  }
  if (options.json)
    report::write_output(report::check_json(files, in_lean).with("settings", report::to_json(options.settings)).line());

  ExitCode code = checker::exit_done;
  for (const CheckedFile& file : files) code = std::max(code, exit_code(file, in_lean));
  return code;
}

}  // namespace gameproof::cli
