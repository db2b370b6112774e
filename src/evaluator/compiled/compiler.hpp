// Turns simplified expressions into code (code.hpp), and keeps the code of defs, rules and quantifiers.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "evaluator/compiled/code.hpp"
#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

class Mover;

class Compiler {
 public:
  /// A def, or the formula of a `position` or `legal`. It is compiled when it is first called.
  struct Function {
    ExprPtr source;  // A Call whose arguments are the slots, or the formula.
    std::size_t arity = 0;
    bool is_definition = false;
    bool is_recursive = false;
    bool is_ready = false;
    bool is_walked = false;  // Left to the walker and its memo.
    std::size_t height = 0;
    Operands requirements;
    Operand body;
    Work work = 0;
  };

  explicit Compiler(Interpreter& interpreter) : interpreter_(interpreter) {}

  /// Code falls back on it.
  Interpreter& interpreter() const { return interpreter_; }
  /// For what holds wherever the code may run.
  Analysis& analysis() const { return interpreter_.symbolic; }
  Simplifier& simplifier() const { return interpreter_.simplifier; }

  /// The code may only be run with its slots within `box`.
  Operand compile(const ExprPtr& expr, const Box& box);
  /// Appends a test unless it is sure to hold, and narrows the box to where it does.
  void compile_test(const ExprPtr& condition, Box& box, Operands& tests);
  void prepare(Function& function);

  std::shared_ptr<const Mover> mover(GameId game);
  /// Code that was compiled before a game or def was known to be well-formed is right, but may be slow.
  void forget_movers() { movers_.clear(); }

  /// A quantifier as it was written. Empty if the code gets stuck.
  std::optional<Integer> run_quantifier(const ExprPtr& quantifier, const Values& outer);

 private:
  Operands compile_arguments(const Expr& expr, const Box& box);
  Operand compile_connective(const Expr& expr, Box box);
  Operand compile_choice(const Expr& expr, const Box& box);
  Operand compile_quantifier(const Expr& quantifier, const Box& box);  // In quantifier.cpp.
  Operand compile_call(const Expr& expr, const Box& box);
  Operand compile_query(const Expr& expr, const Box& box);

  Interpreter& interpreter_;
  std::map<DefinitionId, Function> definitions_;
  std::map<ExprPtr, Function> formulas_;
  std::map<GameId, std::shared_ptr<const Mover>> movers_;
  std::unordered_map<ExprPtr, Operand> quantifiers_;
};

}  // namespace gameproof::evaluator
