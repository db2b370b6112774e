// Suppose that the list is permuted. Each move from the old position is paired with one from the new, in which
// - a pattern `l ++ [x] ++ r` picks the same member x, wherever that now stands;
// - a list parameter as long as the list is permuted along with it, or else all list parameters stay as they are;
// - every other parameter stays as it is.
// Each term is then classed by how its two values relate. If all conditions and scores are the same on both sides, and
// the targets differ only in the order of this list, the pairing is a bisimulation, and the two positions have one
// value.
#include "evaluator/rules/order.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/arithmetic/lists.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work node_work = 40;
constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t deepest_call = 8;

/// How the value of a term changes. In all but the last case, it is defined on both sides or on neither.
enum class Change : std::uint8_t {
  None,
  Aligned,   // Permuted like the list if it has the same length, and otherwise not at all.
  Shuffled,  // The same members in some order.
  Unknown
};

Change either(Change a, Change b) {
  if (a == Change::Unknown || b == Change::Unknown) return Change::Unknown;
  return a == b ? a : Change::Shuffled;
}

bool has_one_order(const Expr& list) { return list.op == Op::List && list.args.size() <= 1; }

/// The pieces of a concatenation, however it is bracketed.
Exprs pieces_of(const ExprPtr& list) {
  if (list->op != Op::Concat) return {list};
  Exprs pieces;
  for (const ExprPtr& arg : list->args) pieces = concatenated(std::move(pieces), pieces_of(arg));
  return pieces;
}

/// The variables in scope.
struct Scope {
  /// The l and r of a pattern. Each by itself changes in an unknown way, and together they are Shuffled.
  struct Sides {
    std::size_t left;
    std::size_t right;
  };

  std::vector<Change> slots;
  std::vector<Sides> sides;
};

class OrderArgument {
 public:
  OrderArgument(const Context& context, const Game& game, std::size_t coordinate)
      : context_(context), game_(game), coordinate_(coordinate) {}

  bool holds() {
    Scope position = {.slots = std::vector(game_.variables.size(), Change::None)};
    position.slots[coordinate_] = Change::Aligned;
    const auto stays = [&](const ExprPtr& condition) { return change_of(condition, position) == Change::None; };
    if (!stays(game_.where) || !std::ranges::all_of(ending_conditions(game_), stays)) return false;
    return std::ranges::all_of(game_.moves, [&](const Move& move) {
      return pairs_up(move, position, Change::Aligned) || pairs_up(move, position, Change::None);
    });
  }

 private:
  /// `free_lists` is what happens to the list parameters outside patterns.
  bool pairs_up(const Move& move, Scope scope, Change free_lists) {
    for (const Variable& parameter : move.variables)
      scope.slots.push_back(parameter.is_list ? free_lists : Change::None);
    const Exprs guards = conjuncts(move.where);
    for (std::size_t place = 0; place < guards.size(); ++place) {
      if (change_of(guards[place], scope) == Change::None) continue;
      if (!picks_any_member(move, guards, place, scope)) return false;
    }
    if (move.score && change_of(move.score, scope) != Change::None) return false;
    return std::ranges::all_of(branches(move), [&](const Branch& branch) { return arrives_alike(branch, scope); });
  }

  bool arrives_alike(const Branch& branch, const Scope& scope) {
    const auto stays = [&](const ExprPtr& term) { return change_of(term, scope) == Change::None; };
    if (branch.target->op != Op::Tuple || !std::ranges::all_of(branch.guards, stays)) return false;
    for (std::size_t i = 0; i < branch.target->args.size(); ++i) {
      const Change change = change_of(branch.target->args[i], scope);
      if (i == coordinate_ ? change == Change::Unknown : change != Change::None) return false;
    }
    return true;
  }

  /// Whether a guard is `list == l ++ [x] ++ r`, with two parameters l and r that have not been mentioned. Notes them.
  bool picks_any_member(const Move& move, const Exprs& guards, std::size_t place, Scope& scope) {
    const Expr& guard = *guards[place];
    if (guard.op != Op::EqualLists) return false;
    const std::size_t first_parameter = game_.variables.size();
    for (const std::size_t side : {0, 1}) {
      const Exprs pieces = pieces_of(guard.args[side]);
      if (pieces.size() != 3 || pieces[1]->op != Op::List || pieces[1]->args.size() != 1) continue;
      const auto is_fresh = [&](const ExprPtr& piece) {
        const auto mentions = [&](const ExprPtr& expr) { return mentions_slot(*expr, piece->index); };
        return piece->op == Op::Variable && piece->index >= first_parameter && !mentions(guard.args[1 - side]) &&
               !mentions(pieces[1]) && std::ranges::none_of(first_few(guards, place), mentions);
      };
      if (!is_fresh(pieces[0]) || !is_fresh(pieces[2])) continue;
      const Scope::Sides sides = {pieces[0]->index, pieces[2]->index};
      const auto is_signed = [&](std::size_t slot) { return move.variables[slot - first_parameter].is_signed; };
      if (sides.left == sides.right || is_signed(sides.left) != is_signed(sides.right)) continue;
      if (change_of(pieces[1], scope) != Change::None || change_of(guard.args[1 - side], scope) == Change::Unknown) {
        continue;
      }
      scope.slots[sides.left] = scope.slots[sides.right] = Change::Unknown;
      scope.sides.push_back(sides);
      return true;
    }
    return false;
  }

  Change change_of(const ExprPtr& expr, const Scope& scope) {
    context_.spend(node_work);
    const Op op = expr->op;
    if (++nodes_ > most_nodes) return Change::Unknown;
    if (op == Op::Variable) return scope.slots[expr->index];
    if (op == Op::Concat) return change_of_concatenation(pieces_of(expr), scope);
    if (!expr->bound.empty()) return change_of_binder(*expr, scope);

    const std::vector<Change> args = mapped(expr->args, [&](const ExprPtr& arg) { return change_of(arg, scope); });
    if (is_among(Change::Unknown, args)) return Change::Unknown;
    if (std::ranges::count(args, Change::None) == std::ssize(args)) return Change::None;
    if (sees_members_only(op) || op == Op::HeapList) return Change::None;
    if (op == Op::If) return either(args[1], args[2]);
    if (op == Op::Call) return change_of_call(context_.module.definitions[expr->index], {.slots = args});
    const bool are_aligned = std::ranges::count(args, Change::Aligned) == std::ssize(args);
    if ((op == Op::AddLists || op == Op::SubtractLists) && are_aligned) return Change::Aligned;
    if (op == Op::EqualLists && (are_aligned || has_one_order(*expr->args[0]) || has_one_order(*expr->args[1]))) {
      return Change::None;
    }
    return Change::Unknown;
  }

  Change change_of_concatenation(Exprs pieces, const Scope& scope) {
    bool is_shuffled = false;
    for (const Scope::Sides sides : scope.sides) {
      const auto take = [&](std::size_t slot) {
        return std::erase_if(pieces, [&](const ExprPtr& piece) { return is_slot(*piece, slot); });
      };
      const std::size_t left = take(sides.left);
      if (left != take(sides.right)) return Change::Unknown;
      is_shuffled = is_shuffled || left > 0;
    }
    for (const ExprPtr& piece : pieces) {
      const Change change = change_of(piece, scope);
      if (change == Change::Unknown) return change;
      is_shuffled = is_shuffled || change != Change::None;
    }
    return is_shuffled ? Change::Shuffled : Change::None;
  }

  /// A fold is undefined if its body is at any member, so it does not matter which comes first.
  Change change_of_binder(const Expr& binder, Scope scope) {
    scope.slots.resize(binder.index);
    scope.slots.resize(binder.index + binder.bound.size(), Change::None);
    if (change_of(binder.args[0], scope) != Change::None || change_of(binder.args[1], scope) != Change::None) {
      return Change::Unknown;
    }
    const Change list = is_fold(binder.op) ? change_of(binder.args[2], scope) : Change::None;
    if (list == Change::None || list == Change::Unknown) return list;
    if (binder.op != Op::CollectIn) return Change::None;
    return is_true(*binder.args[0]) ? list : Change::Shuffled;
  }

  Change change_of_call(const Definition& definition, const Scope& arguments) {
    if (definition.is_recursive || !definition.body || depth_ == deepest_call) return Change::Unknown;
    const Override deeper(depth_, depth_ + 1);
    if (change_of(definition.where, arguments) != Change::None) return Change::Unknown;
    return change_of(definition.body, arguments);
  }

  const Context& context_;
  const Game& game_;
  std::size_t coordinate_;
  std::size_t nodes_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::vector<std::size_t> order_free_coordinates(const Context& context, const Game& game) {
  std::vector<std::size_t> found;
  for (std::size_t coordinate = game.givens.size(); coordinate < game.variables.size(); ++coordinate) {
    if (game.variables[coordinate].is_list && OrderArgument(context, game, coordinate).holds()) {
      found.push_back(coordinate);
    }
  }
  return found;
}

}  // namespace gameproof::evaluator
