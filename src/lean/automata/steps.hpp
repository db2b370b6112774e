// The steps of a proof by automata: each builds a table, and adds the theorem in which Lean's kernel checks it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lean/automata/tables.hpp"
#include "lean/development/development.hpp"

namespace gameproof::lean::machines {

struct NamedTable : Table {
  std::string name;  // Of its `def`.
};
using TablePtr = std::shared_ptr<const NamedTable>;

/// A table, and a proof of `Automata.Follows numerals machine tracks table` in brackets.
struct Followed {
  TablePtr table;
  std::string proof;
};

/// A table on the tracks `z0`, `z1`, ..., and the theorem `∀ z0 z1 ... : Nat, Automata.Tells (its output) statement`.
struct Atom {
  TablePtr table;
  std::string theorem;
};

/// A table that reads these tracks, in this order. Track 3 is the variable `z3 : Nat`.
struct Reading {
  TablePtr table;
  std::vector<std::size_t> tracks;
};

/// A table that was made from others, and the proof that relates their outputs.
struct Step {
  Reading result;
  std::string proof;
};

/// How a product combines outputs. `fits` is a Lean function of the two and the result, which must accept `output`.
struct Combination {
  std::string fits;
  std::function<Output(Output, Output)> output;
};

/// The time that Lean will take for one claim. The unit is a transition of a product, about 0.1 ms.
class LeanCost {
 public:
  /// Throws NoProof beyond about a minute.
  void add(std::size_t cost);
  std::size_t left() const;

 private:
  std::size_t spent_ = 0;
};

class Steps {
 public:
  /// `numerals` is a Lean term of the type `Automata.Numerals`, an atom or in brackets.
  Steps(Development& development, LeanCost& cost, Numeration numeration, std::string numerals, Imports imports);

  Development& development() const { return development_; }
  LeanCost& cost() const { return cost_; }
  Numeration numeration() const { return numeration_; }
  const std::string& numerals() const { return numerals_; }
  const Imports& imports() const { return imports_; }
  Alphabet alphabet(std::size_t tracks) const { return {numeration_, tracks}; }
  /// `(table.out numerals [z3, z1])`.
  std::string output_of(const Reading& reading) const;
  std::string output_of(const NamedTable& table, const std::vector<std::string>& numbers) const;

  /// The table of a machine, with no theorem.
  TablePtr table_of(const Machine& machine, std::size_t tracks);
  /// The same with a proof. Lean must be able to tell the machine from the place where that stands, and neither it nor
  /// the number of tracks may mention a variable.
  /// All of these throw NoProof once the kernel would take too long.
  Followed follow(const Machine& machine, std::size_t tracks);
  /// `statement` is Lean text in `z0`, `z1`, ... : Nat, an atom or in brackets: a proposition or an integer.
  /// `prove` makes the theorem's proof from that of follow(). Each statement is worked out only once.
  Atom atom(const std::string& statement, std::size_t tracks, const Machine& machine,
            const std::function<std::string(const std::string& follows)>& prove, const Imports& imports);

  /// Proves `fits left right result = true`. The result reads the tracks of both, the greatest first.
  Step product(const Reading& left, const Reading& right, const Combination& combination);
  /// Proves `Automata.Projects weak (fun z => body) result`, where `z` is the first track and stands only there.
  Step projection(const Reading& body, Output weak);

  /// Adds a theorem on the first tracks, unless there is one with that statement.
  std::string theorem(std::string_view stem, std::size_t tracks, const std::string& statement, const std::string& proof,
                      const Imports& imports = {});
  /// The table with one state and no tracks.
  Reading constant(Output output);

 private:
  TablePtr named(Table table);

  Development& development_;
  LeanCost& cost_;
  Numeration numeration_;
  std::string numerals_;
  Imports imports_;
  std::map<std::string, Atom> known_;
};

/// `z3`.
std::string track_name(std::size_t track);
/// `[z0, z1]`.
std::string track_list(std::size_t count);
/// 0, 1, ...
std::vector<std::size_t> first_tracks(std::size_t count);
/// The scope in which slot 3 is track 3.
std::vector<std::string> tracks_as_integers(std::size_t count);
/// `(z0 z1 : Nat) `.
std::string track_binders(std::size_t count);
/// `(theorem z3 z1)`.
std::string at_tracks(const std::string& theorem, const std::vector<std::size_t>& tracks);

}  // namespace gameproof::lean::machines
