// The reference evaluation: a walk over expressions as they were written, on Integers, with a stack of its own.
#pragma once

#include <map>
#include <unordered_map>

#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/ranges/tuples.hpp"
#include "evaluator/storage/tuple_index.hpp"

namespace gameproof::evaluator {

class Interpreter;

/// Whether none of the values is negative unless its variable is declared an `int`.
bool has_declared_signs(const Head& head, Arguments values);
/// "f(3, [1, 2])".
std::string describe_call(const Definition& definition, Arguments args);

/// Why a provisional result is not final, as a clause.
inline constexpr const char* provisional_reason =
    "a quantifier without a known end found a witness, but is not known to be defined at its other values";

class Walker {
 public:
  explicit Walker(Interpreter& interpreter) : interpreter_(interpreter) {}

  /// `expr` with its first slots set to `values`. Empty if it is undefined. May be called while another run is open.
  std::optional<Integer> run(const ExprPtr& expr, Arguments values);
  /// For a term that may never be needed: empty unless it certainly has this value.
  std::optional<Integer> speculate(const ExprPtr& expr, Arguments values);
  /// The arguments with which a def's body calls that def, in the order of the calls.
  std::vector<Values> inner_calls(DefinitionId definition, Arguments values);
  /// Which term made the last empty run() undefined, and why.
  std::string describe_gap(std::optional<GameId> nearest = std::nullopt) const;
  /// How to keep a rule from that term.
  std::string mend_gap() const;

  /// Rises whenever a quantifier stops at a witness and so assumes that it is defined at its other values.
  /// A result during which this rose is provisional.
  std::size_t assumptions() const { return assumptions_; }

  /// The work after which a search without a known end gives up: that of a quantifier's range, or of endless play.
  Work allowance() const;
  /// That work; a share of the budget if not set.
  std::optional<Work> scan_allowance;

 private:
  struct Frame {
    const ExprPtr* expr;
    std::size_t step;
    std::size_t scope;  // Where its slots begin in slots_.
    std::size_t base;   // Where its arguments begin in values_.
  };
  struct CallMemo {
    enum class State : std::uint8_t { Unknown, Open, Known };
    TupleIndex index;
    std::vector<State> states;
    Values values;
  };
  /// The lists and long numbers that wait, among the first `values` of the stack, for open calls to return.
  struct Backlog {
    std::size_t values = 0;
    std::size_t bytes = 0;
  };
  struct Call {
    CallMemo* memo;  // Null for a def that is not worth remembering.
    std::uint32_t entry;
    std::size_t scope;
    std::size_t assumptions;
    Backlog backlog;
  };
  struct Collected {
    Integer variable;
    Integer member;
  };
  struct Loop {
    Scan scan;
    std::size_t scope;
    Integer total;  // For `forall` and `exists`, the number of witnesses.
    std::vector<Collected> collected;
    std::size_t bytes = 0;  // Of what is collected.
  };
  struct Fold {
    List list;
    std::size_t place = 0;  // Of the next member.
    std::size_t scope;
    std::size_t slots_before;
    Integer total;  // This and the next are as in Loop.
    std::size_t bytes = 0;
  };
  struct Gap {
    ExprPtr term;
    Values arguments;
  };
  struct Watch {
    DefinitionId definition;
    std::size_t depth;  // Of the calls that are open around its body.
    std::vector<Values> calls;
  };
  struct Unwinder;

  void enter(const ExprPtr& expr, std::size_t scope);
  void finish(Integer value);
  bool finish_or_fail(std::optional<Integer> value);
  bool fail();
  Arguments arguments() const;
  bool step();
  bool enter_next_argument(Frame& frame);
  bool step_connective(Frame& frame);
  bool step_choice(Frame& frame);
  bool step_set(Frame& frame);
  bool step_call(Frame& frame);
  bool open_call(Frame& frame);
  void require_room(Backlog& backlog);
  std::size_t bytes_behind(const Integer& value);
  void close_call();
  bool step_quantifier(Frame& frame);
  bool open_quantifier(const ExprPtr& quantifier, std::size_t scope);
  bool meet_gap(const Expr& quantifier, const Values& values);
  void next_candidate();
  Integer collected_list(Loop& loop) const;
  void note_collected(const Integer& member, std::size_t& bytes) const;
  bool step_fold(Frame& frame);
  void open_fold(const Frame& frame, List list);
  void next_member(Frame& frame);
  const Conditions& conditions(const ExprPtr& quantifier);
  const Values* sorted_members(const ExprPtr& set);

  Interpreter& interpreter_;
  std::vector<Frame> frames_;
  Values values_;
  Values slots_;
  std::vector<Call> calls_;
  std::vector<std::unique_ptr<Loop>> loops_;
  std::vector<Fold> folds_;
  ListFunctions list_functions_;
  ListHasher weighed_;
  std::map<DefinitionId, CallMemo> memos_;
  std::size_t memo_bytes_ = 0;
  std::unordered_map<ExprPtr, Conditions> conditions_;
  std::unordered_map<ExprPtr, Values> sets_;
  Watch* watch_ = nullptr;
  Gap gap_;
  std::size_t assumptions_ = 0;
  std::size_t speculations_ = 0;  // That are open.
};

}  // namespace gameproof::evaluator
