#include "periods/written_targets.hpp"

#include "core/comprehension.hpp"
#include "core/vectors.hpp"

namespace gameproof::periods {
namespace {

constexpr int most_pieces = 256;

/// Its results are null where a list cannot be written out.
class TargetWriter {
 public:
  explicit TargetWriter(Exprs scope) : scope_(std::move(scope)) {}

  ExprPtr write(const ExprPtr& target) {
    const Exprs& args = target->args;
    if (target->op == Op::If) return choice(args[0], write(args[1]), write(args[2]));
    return target->op == Op::HeapList ? write({}, args) : target;
  }

 private:
  static ExprPtr choice(const ExprPtr& test, const ExprPtr& then, const ExprPtr& otherwise) {
    return then && otherwise ? make(Op::If, {test, then, otherwise}) : nullptr;
  }

  /// These heaps, and then those of these lists.
  ExprPtr write(const Exprs& heaps, const Exprs& lists) {
    if (lists.empty()) return make(Op::HeapList, {make(Op::List, heaps)});
    if (++pieces_ > most_pieces) return nullptr;
    const Expr& first = *lists[0];
    const Exprs rest(lists.begin() + 1, lists.end());
    const auto with_first = [&](const Exprs& pieces) { return write(heaps, concatenated(pieces, rest)); };
    if (first.op == Op::List) return write(concatenated(heaps, first.args), rest);
    if (first.op == Op::Concat) return with_first(first.args);
    if (first.op == Op::If) return choice(first.args[0], with_first({first.args[1]}), with_first({first.args[2]}));
    return is_written_comprehension(first) ? with_first(pieces_of_comprehension(first, scope_)) : nullptr;
  }

  Exprs scope_;
  int pieces_ = 0;
};

}  // namespace

std::optional<Game> with_written_targets(Game game) {
  for (Move& move : game.moves) {
    move.target = TargetWriter(make_variables(concatenated(game.variables, move.variables))).write(move.target);
    if (!move.target) return std::nullopt;
  }
  return game;
}

}  // namespace gameproof::periods
