// `gameproof docs`.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/lean_proofs.hpp"
#include "core/text.hpp"
#include "report/files.hpp"
#include "report/latex/latex_site.hpp"
#include "report/pages/comparison.hpp"
#include "report/pages/documentation.hpp"
#include "report/pages/site.hpp"
#include "report/terminal.hpp"

namespace gameproof::cli {
namespace {

using checker::CheckedFile;

/// The pages hold the verdicts, so the terminal shows only what needs attention.
void print_problems(const CheckedFile& file) {
  print_troubles(file);
  for (const Diagnostic& warning : report::formula_warnings(*file.document)) print_diagnostic(*file.document, warning);
  for (const checker::CheckedClaim& claim : file.claims) {
    if (is_as_declared(file.document->module.claims[claim.id].kind, claim.finding.verdict)) continue;
    report::write_output(report::claim_text(file, claim, report::shows_colour(STDOUT_FILENO)));
  }
}

void say(const std::string& line) { report::write_output(printable(line) + '\n'); }

void list_files(std::string_view label, const report::OutputFolder& folder, const std::vector<std::string>& names) {
  for (const std::string& name : names) say(fmt::format("{}: {}", label, folder.path_of(name)));
}

/// Why a run without --check would be refused.
std::vector<std::string> obstacles(const report::Differences& differences, const report::OutputFolder& folder,
                                   const std::string& folder_name) {
  std::vector<std::string> found;
  for (const std::string& name : differences.foreign) found.push_back(folder.in_the_way(name));
  try {
    report::require_writable(folder_name);
    for (const std::string& name : differences.stale) report::require_writable(folder.path_of(name));
    for (const std::string& name : differences.left_over) report::require_writable(folder.path_of(name));
  } catch (const UsageError& refusal) {
    found.emplace_back(refusal.what());
  }
  return found;
}

ExitCode verify(const report::Site& site, const report::OutputFolder& folder, const std::string& folder_name) {
  report::Differences differences = folder.compare(site.files, site.is_complete);
  const std::size_t tolerated = std::erase_if(differences.stale, [&](const std::string& name) {
    constexpr std::size_t room_for_longer_reasons = 1 << 20;
    const std::string& wanted = site.files.at(name);
    return report::differ_only_by_work(
        wanted, report::read_start(folder.path_of(name), wanted.size() + room_for_longer_reasons));
  });
  list_files("missing", folder, differences.missing);
  list_files("stale", folder, differences.stale);
  list_files("left over", folder, differences.left_over);
  if (!differences.empty()) {
    const std::vector<std::string> refusals = obstacles(differences, folder, folder_name);
    for (const std::string& refusal : refusals) say(refusal);
    say(fmt::format("The pages in {} are out of date{}.", folder_name,
                    refusals.empty() ? "; run this again without --check" : ""));
    return checker::exit_not_as_declared;
  }
  if (site.is_complete) say(fmt::format("The pages in {} are up to date.", folder_name));
  if (tolerated > 0)
    say(fmt::format("Details that depend on the work allowed differ in {}.", counted(tolerated, "page")));
  return checker::exit_done;
}

void write(const report::Site& site, const report::OutputFolder& folder) {
  list_files("removed", folder, folder.publish(site.files, site.is_complete).left_over);
  say(fmt::format("Wrote {} and the index, {}.", counted(site.pages, "page"), folder.path_of(site.index)));
}

}  // namespace

ExitCode run_docs(const Options& options) {
  if (options.latex && options.output.ends_with(".tex")) {
    throw UsageError(
        fmt::format("--output {} names a file, but `docs` writes a folder; leave out .tex", options.output));
  }
  Options explaining = options;
  explaining.check.is_explaining = true;
  std::vector<CheckedFile> files = check_documents(read_documents(options), explaining, print_problems);
  const lean::Statuses in_lean = LeanProofs(options).prove_all(files);
  report::write_output(report::summary_text(files, report::shows_colour(STDOUT_FILENO)));

  ExitCode code = checker::exit_done;
  for (const CheckedFile& file : files) code = std::max(code, checker::exit_code(file));
  const bool all_refused =
      std::ranges::all_of(files, [](const CheckedFile& file) { return file.document->has_errors(); });
  if (code >= checker::exit_fault || all_refused) {
    print_message(options.output + " was left as it is");
    return code;
  }
  const report::PageFormat format = options.html ? report::PageFormat::Html : report::PageFormat::Markdown;
  const report::Site site = options.latex ? report::build_latex_site(files, in_lean, options.check.run)
                                          : build_site(files, in_lean, format, options.check.run);
  const report::FolderKind kind = options.latex ? report::latex_folder() : page_folder(format);
  const report::OutputFolder folder(options.output, kind, options.check.run);
  if (options.check_only) return std::max(code, verify(site, folder, options.output));
  write(site, folder);
  return code;
}

}  // namespace gameproof::cli
