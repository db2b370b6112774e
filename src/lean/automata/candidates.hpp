// The engine's automata as Lean functions. They are guesses: nothing here says what they solve.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "automata/logic/optimum.hpp"
#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

/// Each becomes a def of the module that has no body, so that formulas can call it.
class Candidates {
 public:
  explicit Candidates(Steps& steps) : steps_(steps) {}

  /// A truth-valued def of the tracks.
  DefinitionId set(const automata::Dfa& dfa, std::size_t tracks);
  /// An integer-valued one, if the graph has few values. They stand on the track after these.
  std::optional<DefinitionId> function(const automata::Dfa& graph, std::size_t tracks);
  /// A def with this Lean text as its value, in `x0`, `x1`, ... It has no table.
  DefinitionId define(Type type, std::size_t variables, const std::string& value);
  /// The graph of each natural number in the code of a value.
  automata::Dfas code_graphs(const automata::Dfa& graph, automata::Coding coding, std::size_t tracks) const;
  ExprPtr call(DefinitionId id, Exprs tracks) const;

  /// Empty unless the expression calls one that has a table.
  std::optional<Match> match(const Expr& expr) const;
  Vocabulary vocabulary();

 private:
  struct Candidate {
    std::string name;
    Atom atom;  // Its table may be null.
  };

  DefinitionId add(const automata::Dfa& dfa, std::size_t tracks, Type type,
                   const std::function<Output(Output)>& output);

  Steps& steps_;
  std::map<DefinitionId, Candidate> candidates_;
};

/// What the engine's tracks hold for these values. Throws NoProof if it holds one as a power.
Exprs on_tracks(const automata::Signature& signature, const Exprs& values);

}  // namespace gameproof::lean::machines
