// What a run of the programs in C++ finds out before Lean runs them: the entries that their tables need, the witnesses
// of their quantifiers, and the time that the kernel will take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "lean/development/development.hpp"

namespace gameproof::lean::evaluation {

/// The kernel's time for its steps, in microseconds.
namespace cost {
inline constexpr double primitive = 2;
inline constexpr double branch = 20;
inline constexpr double library_step = 110;  // Of a function that was not written for the kernel, such as `Int.mul`.
inline constexpr double lookup = 90;
}  // namespace cost

/// What a table is about. Its keys are the variables of the def or the game, except for boards.
struct Subject {
  enum class Kind : std::uint8_t {
    Definition,
    Game,
    Heap,       // One heap of a game that splits heaps.
    Board,      // The givens, and a list of heaps side by side.
    TidyBoard,  // The same, sorted and without the heaps that have no move.
  };
  Kind kind = Kind::Game;
  std::size_t index = 0;
  ValueKind value = ValueKind::Outcome;

  bool is_board() const { return kind == Kind::Board || kind == Kind::TidyBoard; }
  Subject with(ValueKind other) const { return {kind, index, other}; }
  friend auto operator<=>(const Subject&, const Subject&) = default;
};

struct Question {
  Subject subject;
  Values key;
};

struct Entry {
  enum class State : std::uint8_t { Asked, Open, Justified };
  Integer value;
  State state = State::Asked;
  std::size_t rank = 0;
  double microseconds = 0;
};
using Table = std::map<Values, Entry>;

/// Where a move leads: the coordinates after the givens, or the heaps.
struct Target {
  Values parts;
  Integer gain;
};

class Rehearsal {
 public:
  Rehearsal(Development& development, double seconds) : development_(development), limit_(seconds * 1e6) {}

  Development& development() { return development_; }

  /// Throws NoProof once the kernel would take too long.
  void charge(double microseconds);
  double spent() const { return spent_; }
  /// Forgets the time of what the kernel will not do after all.
  void rewind(double spent) { spent_ = spent; }

  /// The evaluator's value. The table gets an entry for it, and questions() tells that it was asked.
  Integer ask(const Question& question);
  /// The same without an entry.
  Integer value(const Question& question);
  std::vector<Question>& questions() { return questions_; }
  std::map<Subject, Table>& tables() { return tables_; }

  /// Those of a quantifier without a cover.
  Values& witnesses(const ExprPtr& quantifier) { return witnesses_[development_.term(quantifier)]; }
  /// A value of its variable that settles it, among these values of the variables around it.
  Integer find_witness(const ExprPtr& quantifier, const Values& slots);

  /// A strict operator as Lean has it, also outside its domain.
  Integer apply(Op op, Values args);

 private:
  Integer value_of_call(const Question& question);

  Development& development_;
  double limit_;
  double spent_ = 0;
  std::vector<Question> questions_;
  std::map<Subject, Table> tables_;
  std::map<std::string, Values> witnesses_;
  std::map<DefinitionId, ExprPtr> calls_;
};

}  // namespace gameproof::lean::evaluation
