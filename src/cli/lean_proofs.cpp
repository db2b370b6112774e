#include "cli/lean_proofs.hpp"

#include <algorithm>
#include <atomic>

#include "cli/jobs.hpp"
#include "cli/settings.hpp"
#include "core/vectors.hpp"
#include "lean/handover/module_names.hpp"
#include "lean/runner/runner.hpp"
#include "report/lean_library.hpp"
#include "report/lean_project.hpp"
#include "report/progress.hpp"

namespace gameproof::cli {
namespace {

using checker::CheckedFile;
using lean::Status;

/// Without --timeout. No proof is written that should take Lean more than a minute, but the machine may be slow or
/// busy.
constexpr double seconds_for_lean = 600;
/// Nor one that should take more than this.
constexpr std::size_t memory_for_lean = std::size_t{4} << 30;

report::OutputFolder project_folder(const Options& options) {
  return {options.emit_lean, report::lean_project_folder(), nullptr};
}

std::unique_ptr<lean::Compiler> find_lean(const Options& options) {
  const lean::Library& library = report::lean_library();
  const lean::Limits limits = {options.has_timeout ? options.check.timeout : seconds_for_lean, options.check.memory,
                               options.check.run};
  try {
    return std::make_unique<lean::Compiler>(library, lean::find_program(library.version(), limits), limits,
                                            lean::Cache(lean::users_cache_folder()));
  } catch (const lean::Failure& failure) {
    throw UsageError(failure.what());
  }
}

lean::FileStatuses none_proved(const CheckedFile& file, const std::string& reason) {
  lean::FileStatuses statuses;
  for (const checker::CheckedClaim& claim : file.claims) statuses[claim.id] = {Status::NoProof, reason};
  return statuses;
}

lean::FileStatuses statuses_of(const lean::FileProofs& proofs) {
  lean::FileStatuses statuses;
  for (const lean::ClaimProof& claim : proofs.claims) {
    statuses[claim.claim] = {claim.theorem.empty() ? Status::NoProof : Status::Written, claim.reason};
  }
  return statuses;
}

}  // namespace

LeanProofs::LeanProofs(const Options& options) : options_(options) {
  if (!options.emit_lean.empty()) {
    for (const std::string& name : report::lean_project_top_files()) project_folder(options).require_free(name);
  }
  if (options.lean) compiler_ = find_lean(options);
}

LeanProofs::~LeanProofs() = default;

unsigned LeanProofs::jobs() const {
  const unsigned threads = usable_threads(options_.jobs, options_.check.memory);
  if (!compiler_) return threads;
  const std::size_t whole_memory = 2 * default_memory_limit();
  return static_cast<unsigned>(std::clamp<std::size_t>(whole_memory / memory_for_lean, 1, threads));
}

lean::FileStatuses LeanProofs::prove(CheckedFile& file, const std::string& name, report::ProjectFile& kept,
                                     const std::function<void()>& count_claim) const {
  if (file.document->has_errors()) return none_proved(file, "its file has errors");
  lean::FileStatuses statuses;
  try {
    options_.check.run->check();
    lean::FileProofs proofs = lean::write_proofs(file, options_.check, name);
    statuses = statuses_of(proofs);
    const auto note = [&](ClaimId claim, const lean::ClaimStatus& status) {
      statuses[claim] = status;
      count_claim();
    };
    if (compiler_) lean::confirm(proofs, *compiler_, note);
    if (!options_.emit_lean.empty()) kept.proofs = std::move(proofs);
  } catch (const Interrupted&) {
    file.is_interrupted = true;
  }
  return statuses;
}

lean::FileStatuses LeanProofs::prove(CheckedFile& file) const {
  report::ProjectFile dropped;
  return prove(file, lean::module_names({file.document->path})[0], dropped, [] {});
}

lean::Statuses LeanProofs::prove_all(std::vector<CheckedFile>& files, const Report& report) {
  const auto names = lean::module_names(mapped(files, [](const CheckedFile& file) { return file.document->path; }));
  std::size_t claims = 0;
  project_.clear();
  for (const CheckedFile& file : files) {
    claims += file.claims.size();
    project_.push_back({&file, declared_settings(file.document->module, options_.settings)});
  }

  report::Progress progress("proofs", static_cast<double>(claims));
  std::atomic<std::size_t> done = 0;
  std::vector<lean::FileStatuses> results(files.size());
  const auto work = [&](std::size_t i) {
    std::size_t counted = 0;
    results[i] = prove(files[i], names[i], project_[i], [&] {
      ++counted;
      progress.update(static_cast<double>(++done));
    });
    progress.update(static_cast<double>(done += files[i].claims.size() - counted));
  };
  lean::Statuses statuses;
  run_jobs(files.size(), jobs(), work, [&](std::size_t i) {
    const auto lock = progress.pause();
    if (report) report(files[i], results[i]);
    statuses.add(files[i], std::move(results[i]));
  });
  return statuses;
}

void LeanProofs::write_project() const { project_folder(options_).publish(report::lean_project(project_), true); }

}  // namespace gameproof::cli
