#include "cli/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "checker/settings.hpp"
#include "cli/input_paths.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "cli/settings.hpp"
#include "core/limits.hpp"
#include "core/vectors.hpp"
#include "report/files.hpp"
#include "report/position_text.hpp"

namespace gameproof::cli {
namespace {

using checker::ExitCode;
using language::Document;

struct Job {
  std::size_t file = 0;
  language::Settings ranged;
};

/// Some files read only with their givens fixed, and some only with certain values, so the ranges' ends are tried too.
Document read_for_outline(const std::string& path, const Options& options) {
  Document document = language::read_file(path, options.settings);
  for (const auto end : {&Range::last, &Range::first}) {
    if (!document.has_errors() || !document.module.written) break;
    language::Settings settings = options.settings;
    for (const Range& range : options.ranges) settings[range.name] = range.*end;
    Document fixed = language::read_text(document.text, path, settings);
    if (!fixed.has_errors()) return fixed;
  }
  hold_settings_to_givens(document, options);
  return document;
}

void refuse_range_of_lists(Document& document, const Options& options) {
  for (const Definition& definition : document.module.written->definitions) {
    if (!options.is_ranged(definition.name) || !definition.variables.empty() || definition.type != Type::List) continue;
    document.diagnostics.push_back(
        {.span = definition.span,
         .cause = fmt::format("`{}` is a list, but --set gives it a range of numbers", definition.name),
         .mend = fmt::format("write a list, as in --set '{}=[1, 3, 4]'", definition.name)});
  }
}

SweepRow stopped_row(const std::string& path, const Diagnostic& error, ExitCode code) {
  SweepRow row = refused_row({.path = path, .diagnostics = {error}});
  row.code = code;
  row.diagnostics.clear();  // It has no place in the file, and the row says it all.
  if (code == checker::exit_not_as_declared) row.report.outcome = "stopped";
  return row;
}

class Sweep {
 public:
  Sweep(const Options& options, const SweptCommand& command) : options_(options), command_(command) {
    files_ = options.takes_folders() ? find_inputs(options) : std::vector<Document>{{options.paths[0]}};
    for (Document& file : files_) {
      if (!file.has_errors()) file = read_for_outline(file.path, options);
      options.check.run->check();
    }
    require_known_settings(options, files_);
    for (std::size_t file = 0; file < files_.size(); ++file) add_jobs(file);
  }

  ExitCode run() {
    std::vector<Document> firsts;
    for (const Job& job : jobs_) {
      if (job.file == firsts.size()) firsts.push_back(read(job, options_of(job)));
    }
    const report::RowWriter writer(layout(command_.prepare(firsts)));
    firsts.clear();

    std::atomic<bool> is_read = report::write_output(writer.heading());
    std::vector<std::optional<SweepRow>> rows(jobs_.size());
    const auto work = [&](std::size_t i) {
      if (is_read || !options_.junit.empty()) rows[i] = row_of(jobs_[i]);
    };
    const auto print = [&](std::size_t i) {
      const std::optional<SweepRow> row = std::exchange(rows[i], std::nullopt);
      if (!row) return;
      const Document& file = files_[jobs_[i].file];
      if (shows_rows() && (!options_.quiet || row->code != checker::exit_done))
        is_read = is_read && report::write_output(writer.line(file.path, settings_of(jobs_[i]), row->report));
      note(jobs_[i], *row);
      options_.check.run->check();
    };
    run_jobs(jobs_.size(), usable_threads(options_.jobs, options_.check.memory), work, print, "settings");
    if (is_read && shows_rows() && options_.takes_folders()) report::write_output(writer.summary(outcomes_));
    return code_;
  }

 private:
  /// In text, a row for the only file's errors would just repeat their diagnostics.
  bool shows_rows() const {
    return options_.json || options_.format == "csv" || files_.size() != 1 || !files_[0].has_errors();
  }

  /// A file has rows only for the ranges that it declares, and one row if it has errors.
  void add_jobs(std::size_t index) {
    Document& file = files_[index];
    if (!file.has_errors()) refuse_range_of_lists(file, options_);
    const std::vector<std::string> names = checker::settable_names(file.module);
    const auto ranges = filtered(options_.ranges, [&](const Range& range) { return is_among(range.name, names); });
    if (file.has_errors() || ranges.empty()) return jobs_.push_back({index});

    const std::size_t room = limits::settings - std::min(jobs_.size(), limits::settings);
    const std::vector<Values> found = combinations(file.module, ranges, room, options_);
    for (const Values& values : found) {
      jobs_.push_back({index});
      for (std::size_t i = 0; i < ranges.size(); ++i) jobs_.back().ranged[ranges[i].name] = values[i];
    }
    if (!found.empty()) return;
    const std::deque<Definition>& definitions = file.module.written->definitions;
    file.diagnostics.push_back({.span = std::ranges::find(definitions, ranges[0].name, &Definition::name)->span,
                                .cause = "no values in the ranges of --set meet the `where` of the givens",
                                .mend = "widen the ranges"});
    jobs_.push_back({index});
  }

  report::RowLayout layout(std::vector<std::string> cells) const {
    report::RowLayout layout = {.cells = std::move(cells)};
    if (options_.json) layout.format = report::RowFormat::Json;
    if (options_.format == "csv") layout.format = report::RowFormat::Csv;
    for (const std::string& name : options_.setting_names) {
      std::size_t width = 0;
      for (const Job& job : jobs_) {
        if (job.ranged.contains(name)) width = std::max(width, job.ranged.at(name).to_string().size());
      }
      layout.settings.push_back({name, width});
    }
    for (const Document& file : files_) {
      if (files_.size() > 1) layout.path_width = std::max(layout.path_width, file.path.size());
    }
    return layout;
  }

  language::Settings settings_of(const Job& job) const {
    language::Settings settings = declared_settings(files_[job.file].module, options_.settings);
    settings.insert(job.ranged.begin(), job.ranged.end());
    return settings;
  }

  Options options_of(const Job& job) const {
    Options options = options_;
    options.settings.insert(job.ranged.begin(), job.ranged.end());
    if (jobs_.size() > 1) options.jobs = 1;
    return options;
  }

  Document read(const Job& job, const Options& options) const {
    const Document& file = files_[job.file];
    if (file.has_errors()) return file;
    Document document = language::read_text(file.text, file.path, options.settings);
    review_settings(document, options);
    return document;
  }

  SweepRow row_of(const Job& job) const {
    options_.check.run->check();
    const Options options = options_of(job);
    const std::string& path = files_[job.file].path;
    try {
      return command_.work(read(job, options), options);
    } catch (const RuleFault& fault) {
      return refused_row({.path = path, .diagnostics = {fault.diagnostic()}});
    } catch (const UsageError& error) {
      return stopped_row(path, {.cause = error.what()}, checker::exit_bad_input);
    } catch (const LimitReached& stop) {
      return stopped_row(path, {.cause = stop.what()}, checker::exit_not_as_declared);
    } catch (const std::bad_alloc&) {
      return stopped_row(path, {.cause = "the machine ran out of memory"}, checker::exit_not_as_declared);
    }
  }

  /// Each place in a file gets one warning and one error, with the first settings that caused it.
  void note(const Job& job, const SweepRow& row) {
    code_ = std::max(code_, row.code);
    ++outcomes_[row.report.outcome];
    const Document& file = files_[job.file];
    const std::string lead = job.ranged.empty() ? "" : fmt::format("with {}, ", report::settings_text(job.ranged));
    for (Diagnostic diagnostic : row.diagnostics) {
      const bool is_in_json = options_.takes_folders() || diagnostic.severity == Severity::Error;
      if (options_.json && is_in_json) continue;
      if (!shown_.emplace(job.file, diagnostic.span.line, diagnostic.span.column, diagnostic.severity).second) continue;
      diagnostic.cause.insert(0, lead);
      print_diagnostic(file, diagnostic);
    }
    for (const std::string& fault : row.faults) print_fault(file, lead + fault);
  }

  const Options& options_;
  const SweptCommand& command_;
  std::vector<Document> files_;
  std::vector<Job> jobs_;
  ExitCode code_ = checker::exit_done;
  std::map<std::string, std::size_t> outcomes_;
  std::set<std::tuple<std::size_t, std::uint32_t, std::uint32_t, Severity>> shown_;
};

}  // namespace

bool is_sweep(const Options& options) {
  return !options.ranges.empty() || (options.format == "csv" && (options.command != "table" || options.count));
}

ExitCode run_sweep(const Options& options, const SweptCommand& command) {
  if (options.json && !options.format.empty()) {
    throw UsageError("--format does not go with --json; leave out one of them");
  }
  return Sweep(options, command).run();
}

SweepRow refused_row(const Document& document) {
  return {.report = report::error_row(document), .code = checker::exit_bad_input, .diagnostics = document.diagnostics};
}

}  // namespace gameproof::cli
