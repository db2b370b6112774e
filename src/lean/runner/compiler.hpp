// Compiles the modules that proofs import: those of the library once for a whole run, or from the cache.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "lean/handover/library.hpp"
#include "lean/runner/program.hpp"
#include "lean/runner/storage.hpp"

namespace gameproof::lean {

/// Any thread may call it. Its functions throw Failure, and Interrupted.
class Compiler {
 public:
  Compiler(const Library& library, Program program, const Limits& limits, Cache cache)
      : library_(library), program_(std::move(program)), limits_(limits), cache_(std::move(cache)) {}

  /// Makes the modules of the library importable that this Lean text needs.
  void provide_for(std::string_view text);
  /// Makes a module of another text importable, for the runs that start in `folder`.
  void compile(const TemporaryFolder& folder, const std::string& module, std::string_view text);
  /// Has Lean read a file of the folder.
  Process start(const TemporaryFolder& folder, const std::string& file,
                const std::vector<std::string>& more_arguments = {}) const;

  const std::filesystem::path& folder() const { return folder_.path(); }

 private:
  struct Module {
    std::mutex mutex;  // Held while it is compiled, so that other threads wait for it.
    std::string key;   // In the cache; empty until it is importable.
    std::string failure;
  };

  Module& entry_of(const std::string& module);
  /// Requires its imports. Gives its key.
  std::string load_or_compile(const std::string& module);
  void run_on(const TemporaryFolder& folder, const std::string& module, std::string_view text) const;

  const Library& library_;
  Program program_;
  Limits limits_;
  Cache cache_;
  TemporaryFolder folder_{place_for_temporary_files()};
  std::mutex mutex_;
  std::map<std::string, Module> modules_;
};

}  // namespace gameproof::lean
