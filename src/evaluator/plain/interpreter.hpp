// The reference interpreter. Rules may ask about games, and games are played by evaluating rules, so the walker and the
// search call each other through this object. It is complete by itself: an Accelerator only makes it faster.
#pragma once

#include <map>

#include "evaluator/plain/memo.hpp"
#include "evaluator/plain/walker.hpp"
#include "evaluator/rules/rulebook.hpp"

namespace gameproof::evaluator {

/// Some options of a position, one after another.
struct OptionBatch {
  void end_option() { ends.push_back(static_cast<std::uint32_t>(coordinates.size())); }
  void clear() {
    coordinates.clear();
    ends.clear();
    gains.clear();
  }

  Values coordinates;
  std::vector<std::uint32_t> ends;
  Values gains;  // The score of each; it may be left empty unless scores are asked for.
};

/// Faster ways to the same answers.
class Accelerator {
 public:
  virtual ~Accelerator() = default;
  /// A quantifier as it was written. Empty if it is left to the walker.
  virtual std::optional<Integer> run_quantifier(const ExprPtr& quantifier, const Values& outer) = 0;
  /// Appends all options; with `cuts_off`, it may stop after one that loses. False if they are left to an OptionStream.
  virtual bool list_options(const Memo& memo, Arguments position, bool cuts_off, OptionBatch& batch) = 0;
  /// As search() gives it.
  virtual Value value(Memo& memo, Arguments position) = 0;
};

class Boards;

class Interpreter final : public Context, private Semantics {
 public:
  explicit Interpreter(const Module& declarations);
  ~Interpreter() override;
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// A game query at the coordinates of its arguments. Empty if a value is asked of no position, or is undefined there.
  std::optional<Integer> answer(const Expr& query, const Values& coordinates);

  /// These take one position, or any number of heaps in a row, and ask the oracle first.
  Integer value(GameId game, ValueKind kind, Arguments coordinates);
  Outcome outcome(GameId game, Arguments coordinates);
  Integer grundy(GameId game, Arguments coordinates);

  /// It stays where it is. A game that splits heaps in normal play needs Grundy values for its outcomes, and gets that
  /// memo. The Grundy values in a misère game's memo are those of normal play.
  Memo& memo(GameId game, ValueKind kind);
  Boards& boards(GameId game);
  /// Requires a position.
  Value value(Memo& known, Arguments position);
  /// Whether one losing option settles a position, so that the others need not be looked at.
  bool may_cut_off(const Memo& known) { return is_one_bit(known.kind) && is_well_formed(known.game); }

  Simplifier simplifier{*this, *this};
  Analysis symbolic{simplifier};
  Analysis analysis{simplifier, symbolic};
  Rulebook rulebook{symbolic};
  Walker walker{*this};
  Accelerator* accelerator = nullptr;

 private:
  std::optional<Integer> speculate(const ExprPtr& expr, Arguments values) override {
    return walker.speculate(expr, values);
  }
  const ExprPtr& position_formula(GameId game) override { return rulebook.rules(game).position; }
  const ExprPtr& formula(const Expr& query) override { return rulebook.formula(query); }
  bool is_well_formed(GameId game) override { return rulebook.is_well_formed(game); }

  std::optional<Integer> answer_at(const Expr& query, Arguments coordinates);
  bool is_legal(const Expr& query, Arguments coordinates);
  Integer optimum(GameId game, ValueKind kind, Arguments position);

  std::map<std::pair<GameId, ValueKind>, Memo> memos_;
  std::map<GameId, std::unique_ptr<Boards>> boards_;
};

}  // namespace gameproof::evaluator
