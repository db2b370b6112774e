// `gameproof docs`.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "core/text.hpp"
#include "report/files.hpp"
#include "report/pages/folder.hpp"
#include "report/terminal.hpp"

namespace gameproof::cli {
namespace {

using checker::CheckedFile;

/// The pages hold the verdicts, so the terminal shows only what needs attention.
void print_problems(const CheckedFile& file) {
  print_troubles(file);
  for (const checker::CheckedClaim& claim : file.claims) {
    if (is_as_declared(file.document->module.claims[claim.id].kind, claim.finding.verdict)) continue;
    report::write_output(report::claim_text(file, claim, report::shows_colour(STDOUT_FILENO)));
  }
}

std::string in_folder(const std::string& folder, const std::string& path) {
  return std::filesystem::path(folder) / path;
}

void list_files(std::string_view label, const std::string& folder, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) report::write_output(fmt::format("{}: {}\n", label, in_folder(folder, path)));
}

ExitCode verify(const report::Site& site, const std::string& folder) {
  const report::Differences differences = report::compare(site, folder);
  list_files("missing", folder, differences.missing);
  list_files("stale", folder, differences.stale);
  list_files("stale, and not written by gameproof", folder, differences.foreign);
  list_files("left over", folder, differences.left_over);
  if (!differences.empty()) {
    report::write_output(fmt::format("The pages in {} are out of date; run this again without --check.\n", folder));
    return checker::exit_not_as_declared;
  }
  if (site.is_complete) report::write_output(fmt::format("The pages in {} are up to date.\n", folder));
  return checker::exit_done;
}

void write(const report::Site& site, const std::string& folder) {
  list_files("removed", folder, report::publish(site, folder).left_over);
  report::write_output(
      fmt::format("Wrote {} and the index, {}.\n", counted(site.pages, "page"), in_folder(folder, site.index)));
}

}  // namespace

ExitCode run_docs(const Options& options) {
  Options explaining = options;
  explaining.check.is_explaining = true;
  const std::vector<CheckedFile> files = check_documents(read_documents(options), explaining, print_problems);
  report::write_output(report::summary_text(files, report::shows_colour(STDOUT_FILENO)));

  ExitCode code = checker::exit_done;
  for (const CheckedFile& file : files) code = std::max(code, checker::exit_code(file));
  const bool all_refused =
      std::ranges::all_of(files, [](const CheckedFile& file) { return file.document->has_errors(); });
  if (code >= checker::exit_fault || all_refused) {
    report::write_error(fmt::format("gameproof: {} was left as it is\n", options.output));
    return code;
  }
  const report::Site site = build_site(files, options.html ? report::PageFormat::Html : report::PageFormat::Markdown);
  if (options.check_only) return std::max(code, verify(site, options.output));
  write(site, options.output);
  return code;
}

}  // namespace gameproof::cli
