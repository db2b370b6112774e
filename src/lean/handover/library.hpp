// The files of lean/, as text.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gameproof::lean {

class Library {
 public:
  /// By their paths within lean/. The texts must outlive it.
  explicit Library(std::map<std::string, std::string_view> files) : files_(std::move(files)) {}

  std::string_view file(const std::string& path) const { return files_.at(path); }
  /// The version of Lean that `lean-toolchain` pins: "4.33.0".
  std::string version() const;

  /// The modules of the library that this Lean text imports itself.
  std::vector<std::string> imports_of(std::string_view text) const;
  /// These modules and all that they import, each after its imports.
  std::vector<std::string> with_imports(const std::vector<std::string>& modules) const;

 private:
  void add_with_imports(const std::string& module, std::vector<std::string>& modules) const;

  std::map<std::string, std::string_view> files_;
};

/// "Gameproof/Theory/Moves.lean", for Gameproof.Theory.Moves.
std::string path_of_module(std::string module, std::string_view extension = ".lean");

}  // namespace gameproof::lean
