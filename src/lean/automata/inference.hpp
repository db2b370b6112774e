// The rules of Logic.lean: from what is told of the parts of a formula to what is told of the whole.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/operators.hpp"
#include "lean/automata/steps.hpp"

namespace gameproof::lean::machines {

/// An output, and a proof of `Automata.Tells output x`. The proof is an atom or in brackets, and Lean takes `x` from
/// the place where it stands. By default it tells nothing.
struct Told {
  std::optional<Reading> reading;  // If the output depends on the tracks.
  Output literal = tells_nothing;  // Otherwise.
  std::string proof = "Automata.Tells.nothing";

  bool is(Output output) const { return !reading && literal == output; }
  /// The same output, by `(rule proof)`.
  Told by(const std::string& rule) const;
};

/// Kleene's logic, for `not`, `and`, `or`, `implies` and `iff`. `not` ignores its right side.
Output connected(Op connective, Output left, Output right);

class Inference {
 public:
  explicit Inference(Steps& steps) : steps_(steps) {}

  /// For a proof that speaks of the reading.
  static Told read(Reading reading, std::string proof);

  Told connect(Op connective, const Told& left, const Told& right);
  /// The same, where the right side need tell nothing once the left settles the result.
  Told connect_lazily(Op connective, const Told& left, const std::function<Told()>& right);
  /// `body` where the guard has this truth value, and nothing elsewhere. The body's proof may use that as `h`.
  Told provided(bool truth, const std::string& guard_text, const Told& guard, const Told& body);
  /// What either of them tells, of one thing.
  Told merge(const Told& first, const Told& second);
  /// `(rule step left right)`.
  Told combine(const std::string& rule, const Combination& combination, const Told& left, const Told& right);

  /// Over all values of the last track in scope.
  Told quantify(Op quantifier, std::size_t track, const Told& body);
  /// What the body tells at any value of that track, of a thing that does not mention it.
  Told anywhere(std::size_t track, const Told& body);

 private:
  /// Where the reading has this output, what is being told does not matter.
  struct Settled {
    Reading reading;
    Output output = tells_nothing;
  };

  Told where_it_matters(const Told& told);
  Told as_table(const Told& told);
  Told project(const std::string& rule, Output weak, std::size_t track, Told body);

  Steps& steps_;
  std::vector<Settled> settled_;
};

}  // namespace gameproof::lean::machines
