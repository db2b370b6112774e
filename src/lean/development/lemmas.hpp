// The declarations of a Lean proof file, and which of them each rests on.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gameproof::lean {

/// Modules of the library, such as "Gameproof.Theory.Grundy".
using Imports = std::vector<std::string>;

/// One `theorem` or `def`.
struct Lemma {
  std::string name;
  std::string text;  // Whole lines.
  Imports imports;
  std::vector<std::size_t> uses;  // The earlier ones that its text names.
};

/// Only ever grows. What an attempt leaves behind does no harm, since only what a finished proof names is printed.
class Lemmas {
 public:
  /// `stem_N`, which nothing else is called.
  std::string fresh_name(std::string_view stem);
  /// Requires a name from fresh_name().
  void add(std::string name, std::string text, Imports imports);

  /// Those that these names stand for, and all that they rest on, each after what it uses.
  std::vector<const Lemma*> needed_for(const std::vector<std::string>& names) const;

 private:
  std::vector<Lemma> lemmas_;
  std::map<std::string, std::size_t, std::less<>> places_;
  std::size_t names_ = 0;
};

/// The imports, options and namespace that these lemmas need, to stand before them. `statements` is imported too.
std::string opening_of_proofs(const std::vector<const Lemma*>& lemmas, const std::string& statements,
                              const std::string& name);

}  // namespace gameproof::lean
