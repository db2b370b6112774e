// Compiles simplified terms about lists. As all compiled code (code.hpp), it gives the answer or gets stuck.
#pragma once

#include <map>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/list_games/arena.hpp"

namespace gameproof::evaluator {

/// No compiled term touches the slots of a Frame from this one on.
inline constexpr std::size_t first_spare_slot = 80;

/// Terms between which a variable lies.
struct Limits {
  WordRange get(Word* slots, Machine& machine) const;

  Operands lows;
  Operands highs;
};

class ListCompiler {
 public:
  explicit ListCompiler(Compiler& integers) : integers_(integers) {}
  ListCompiler(const ListCompiler&) = delete;
  ListCompiler& operator=(const ListCompiler&) = delete;

  Arena& arena() { return arena_; }
  Operand compile(const ExprPtr& expr);

  /// What is known of each slot while a variable's limits are worked out.
  enum class Slot : std::uint8_t { Set, Natural, Signed };
  /// From the linear inequalities among the conditions. Those that are used are defined if their limits are.
  Limits limits_of(std::size_t variable, std::span<const ExprPtr> conditions, const std::vector<Slot>& slots);

 private:
  struct Function {
    bool is_ready = false;
    Operands requirements;
    Operand body;
    Work work = 0;
    std::size_t height = 0;
  };

  Operands compile_each(const Exprs& exprs);
  Operand compile_guarded(const Expr& expr);
  Operand compile_call(const Expr& expr);
  void prepare(Function& function, DefinitionId id);
  Operand compile_binder(const Expr& expr);
  Operand compile_places(const Expr& quantifier);
  /// These two are in functions.cpp.
  Operand compile_function(const Expr& expr);
  Operand compile_concatenation(const Exprs& pieces);

  Compiler& integers_;
  Arena arena_;
  std::map<DefinitionId, Function> functions_;
  std::size_t open_calls_ = 0;
  std::size_t calls_ = 0;  // Under the outermost.
};

/// The conditions up to the first that may be undefined, and that one: all that can rule out a point without hiding a
/// fault.
std::span<const ExprPtr> leading_conditions(std::span<const ExprPtr> conditions);

}  // namespace gameproof::evaluator
