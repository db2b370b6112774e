#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/input_paths.hpp"
#include "core/vectors.hpp"
#include "report/certificates.hpp"
#include "report/files.hpp"
#include "report/junit.hpp"
#include "report/lean_project.hpp"

namespace gameproof::cli {
namespace {

namespace fs = std::filesystem;

struct Output {
  std::string_view flag;
  std::string path;
  bool is_folder = false;
  fs::path place;  // Where the path leads.
};

std::vector<Output> outputs_of(const Options& options) {
  std::vector<Output> outputs = {{"--junit", options.junit},
                                 {"--dot", options.dot},
                                 {"--walnut", options.walnut},
                                 {"--emit-smt", options.emit_smt, true},
                                 {"--emit-lean", options.emit_lean, true},
                                 {"--walnut-bases", options.walnut_bases, true},
                                 {"--output", options.output, options.command != "plot"},
                                 {"--trace-queries", options.trace_queries, true}};
  std::erase_if(outputs, [](const Output& output) { return output.path.empty(); });
  for (Output& output : outputs) output.place = report::resolve(output.path);
  return outputs;
}

[[noreturn]] void refuse(const Output& output, std::string_view cause) {
  throw UsageError(fmt::format("cannot write {}: {}; give {} another name", output.path, cause, output.flag));
}

/// By any of its names, hard links included.
bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::is_regular_file(one, missing) && fs::equivalent(one, other, missing);
}

void require_safe(const Output& output, const Options& options) {
  if (has_game_extension(output.path) || has_game_extension(output.place)) {
    refuse(output, "that is the name of a game file");
  }
  std::error_code missing;
  if (fs::is_regular_file(output.place, missing)) {
    for (const language::Document& input : find_inputs(options)) {
      if (is_same_file(output.place, input.path == "-" ? "/dev/stdin" : input.path)) refuse(output, "it is an input");
    }
  }
  const bool is_folder = fs::is_directory(output.place, missing) || output.path.ends_with('/');
  if (is_folder && !output.is_folder) refuse(output, "it is a folder");
  if (output.is_folder && fs::exists(output.place, missing) && !fs::is_directory(output.place, missing)) {
    refuse(output, "it is not a folder");
  }
  if (report::is_stream(output.path)) return;
  if (is_same_file(output.place, "/dev/stdout")) refuse(output, "standard output goes there too");
  if (is_same_file(output.place, "/dev/stderr")) refuse(output, "standard error goes there too");
  const bool is_only_read = output.flag == "--output" && options.check_only;
  if (!is_only_read) report::require_writable(output.path);
}

/// Whether writing `one` could replace or block `other`.
bool clashes(const Output& one, const Output& other) {
  if (one.place == other.place) return true;
  if (one.flag == "--emit-lean") {
    const fs::path name = other.place.lexically_relative(one.place);
    const bool is_within = !name.empty() && *name.begin() != "..";
    return is_within && (name.extension() == ".lean" || is_among(name.string(), report::lean_project_top_files()));
  }
  if (one.is_folder) {
    const fs::path name = other.place.filename();
    return other.place.parent_path() == one.place && (name == report::manifest_name || name.extension() == ".smt2");
  }
  if (report::is_stream(one.path)) return false;
  return is_same_file(one.place, other.place) || other.place.string().starts_with(one.place.string() + '/');
}

}  // namespace

void require_safe_outputs(const Options& options) {
  const std::vector<Output> outputs = outputs_of(options);
  for (const Output& one : outputs) {
    require_safe(one, options);
    for (const Output& other : outputs) {
      if (&one == &other || !clashes(one, other)) continue;
      throw UsageError(fmt::format("{} {} and {} {} write to the same place; give each its own", one.flag, one.path,
                                   other.flag, other.path));
    }
  }
}

void invalidate_junit_report(const std::vector<std::string_view>& words, const std::string& message) {
  // Any word but a report's own name may be meant as an input.
  constexpr std::string_view with_value = "--junit=";
  Options guessed;
  std::vector<std::string_view> reports;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--junit" && i + 1 < words.size()) {
      reports.push_back(words[++i]);
    } else if (words[i].starts_with(with_value)) {
      reports.push_back(words[i].substr(with_value.size()));
    } else {
      guessed.paths.emplace_back(words[i]);
    }
  }
  for (const std::string_view path : reports) {
    guessed.junit = path;
    try {
      if (!report::is_junit_report(guessed.junit) || report::is_stream(guessed.junit)) continue;
      require_safe_outputs(guessed);
      report::write_files({{guessed.junit, report::junit_error_report(message)}});
    } catch (const std::exception&) {
      // The user has the first error, which this one would only obscure.
    }
  }
}

}  // namespace gameproof::cli
