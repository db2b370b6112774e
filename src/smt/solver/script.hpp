// Terms as standard SMT-LIB 2 text, without quantifiers: each one that is left stands as a named atom.
#pragma once

#include <map>
#include <string_view>

#include "core/module.hpp"
#include "smt/terms/intervals.hpp"

namespace gameproof::smt {

struct Probe {
  Term term;
  std::size_t width = 0;  // Of a bit-vector, which is in two's complement.
};

struct Script {
  std::string text;
  std::size_t assertions = 0;
  std::vector<Probe> probes;  // The terms whose values make up a model.
  std::string probe_text;
};

/// A ground formula to assert.
struct ScriptLine {
  Term formula;
  std::string comment;
  Terms witnesses;  // Constants that only this formula introduces, and that matter only where `witnessed` holds.
  Term witnessed;
};

/// With `opaque_products`, multiplying unknowns is an uninterpreted function, so that the query is linear.
Script write_integer_script(const Module& module, const std::vector<ScriptLine>& lines, bool opaque_products);

/// The greatest Grundy value of each game for which one is known.
using GrundyLimits = std::map<GameId, Integer>;
/// Every term is wide enough for all its values, given the `bounds` of the constants, so nothing wraps around.
/// A formula with a term that has no such bounds is left out, which only weakens the query. The first formula is the
/// goal, and cannot be left out: then there is no script.
std::optional<Script> write_bit_vector_script(const Module& module, const std::vector<ScriptLine>& lines, Bounds bounds,
                                              const GrundyLimits& grundy_limits);

/// Lines that start with a semicolon. No text can break out of them.
std::string as_comment(std::string_view text);

/// What the two encodings share: names, declarations and the connectives.
class ScriptWriter {
 public:
  explicit ScriptWriter(const Module& module) : module_(module) {}

  /// Declares a new symbol for a constant or a quantifier.
  std::string declare(Term term, std::string_view sort);
  /// The name of the function that `term` applies, declared at its first use.
  const std::string& function(Term term, std::string_view argument_sort, std::string_view sort);
  /// A name for the text, if that is long.
  std::string abbreviate(std::string text, std::string_view sort);
  void probe(Term term, const std::string& text, std::size_t width);
  void assert_text(const std::string& text, const std::string& comment);
  Script finish(std::string_view logic);

 private:
  std::string fresh_name(std::string_view hint);

  const Module& module_;
  std::map<std::string, std::size_t> uses_of_name_;
  std::map<std::pair<Function, std::size_t>, std::string> functions_;
  Script script_;
};

/// "(head a b)".
std::string list(std::string_view head, const std::vector<std::string>& items);
/// For Not, And, Or, Iff and Choice.
std::string_view connective_name(Kind kind);

}  // namespace gameproof::smt
