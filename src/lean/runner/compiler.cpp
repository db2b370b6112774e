#include "lean/runner/compiler.hpp"

#include <fmt/core.h>

#include "core/trace.hpp"
#include "core/vectors.hpp"

namespace gameproof::lean {
namespace {

std::string compiled_path(const std::string& module) { return path_of_module(module, ".olean"); }

}  // namespace

Compiler::Module& Compiler::entry_of(const std::string& module) {
  const std::scoped_lock lock(mutex_);
  return modules_[module];
}

void Compiler::provide_for(std::string_view text) {
  if (!program_.defect.empty()) throw Failure(program_.defect);
  for (const std::string& module : library_.with_imports(library_.imports_of(text))) {
    Module& entry = entry_of(module);
    const std::scoped_lock lock(entry.mutex);
    try {
      if (entry.key.empty() && entry.failure.empty()) entry.key = load_or_compile(module);
    } catch (const Failure& failure) {
      entry.failure = failure.what();
    }
    if (!entry.failure.empty()) throw Failure(entry.failure);
  }
}

std::string Compiler::load_or_compile(const std::string& module) {
  const std::string_view text = library_.file(path_of_module(module));
  std::string all_that_counts = fmt::format("{}\n{}\n{}", program_.path, program_.version_line, text);
  for (const std::string& imported : library_.imports_of(text)) all_that_counts += entry_of(imported).key;
  std::string key = fmt::format("{}-{}", module, fingerprint(all_that_counts));

  if (const std::optional<std::string> compiled = cache_.load(key)) {
    folder_.write(compiled_path(module), *compiled);
  } else {
    run_on(folder_, module, text);
    cache_.store(key, folder_.read(compiled_path(module)));
  }
  return key;
}

void Compiler::compile(const TemporaryFolder& folder, const std::string& module, std::string_view text) {
  provide_for(text);
  run_on(folder, module, text);
}

void Compiler::run_on(const TemporaryFolder& folder, const std::string& module, std::string_view text) const {
  const Budget traced(unlimited_work, Budget::forever, limits_.memory, limits_.run);
  const TraceStep step(traced, "Lean compiles " + module);
  folder.write(path_of_module(module), text);
  const std::filesystem::path compiled = folder.path() / compiled_path(module);
  try {
    Process process = start(folder, path_of_module(module), {"-o", compiled});
    std::string last_words;
    while (const std::optional<std::string> line = process.read_line()) {
      if (const std::optional<Error> error = read_error(*line)) {
        throw Failure(fmt::format("Lean rejects line {}: {}", error->line, quotation(error->message)));
      }
      if (!line->empty()) last_words = ", after " + quotation(*line);
    }
    if (const std::string end = process.finish(); !end.empty()) throw Failure(end + last_words);
    std::error_code missing;
    if (!std::filesystem::exists(compiled, missing)) throw Failure("Lean wrote nothing" + last_words);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("in the module {}, {}", module, failure.what()));
  }
}

Process Compiler::start(const TemporaryFolder& folder, const std::string& file,
                        const std::vector<std::string>& more_arguments) const {
  const std::string search_path = fmt::format("{}:{}", folder_.path().string(), folder.path().string());
  return {program_.path, concatenated(more_arguments, arguments_for(folder.path(), file)), search_path, limits_};
}

}  // namespace gameproof::lean
