// What all parts of one replay work with, and the two ways to a fact: a theorem of the library, or one that is stated
// once at variables.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "lean/replay/translation.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::lean::replay {

class Workbench : public Translation {
 public:
  using Translation::Translation;

  /// The theorem `Replay.NAME`, as statements.hpp reads it.
  Fact cite(std::string_view name, const Raws& arguments, const std::string& file = "Laws");
  Fact cite_axiom(std::string_view name, const Raws& arguments);
  /// The theorem that `state` proves of variables, at these values. The key must tell it from all others of the file.
  Fact law(const std::string& key, const Raws& values, const std::function<Fact(const Raws& variables)>& state);
  /// The same for a theorem about the arguments of a Call. `state` gets that call at variables.
  Fact law_of(const std::string& kind, Raw call, const std::function<Fact(Raw general)>& state);

  /// Adds `∀ symbols hypothesis, formula`, from a proof of `False` that may use its negation as `fails`.
  std::string add_by_contradiction(const Raws& symbols, const std::string& hypothesis, Raw formula,
                                   const Fact& contradiction);
  /// A symbol whose name is no part of any other.
  Raw new_witness();

 private:
  std::size_t witnesses_ = 0;
  std::map<std::string, Fact> laws_;  // Each proof is the theorem's name.
};

}  // namespace gameproof::lean::replay
