#include "checker/player_recipes.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// Each term may cost a pass over a long list.
constexpr std::size_t most_terms = 24;
constexpr int deepest_call = 3;
constexpr std::size_t most_members = 4;

class ClueReader {
 public:
  ClueReader(const Values& values, const Module& module, evaluator::Evaluator& evaluator, Budget& budget)
      : values_(values), module_(module), evaluator_(evaluator), budget_(budget) {}

  void read(const ExprPtr& term, int calls) {
    if (terms_ >= most_terms) return;
    if (term->type == Type::Integer && !mentions_bound_variable(*term)) add(term);
    if (term->op == Op::XorOf && term->args[0]->op == Op::CollectIn) note_worth(*term->args[0]);
    for (const ExprPtr& arg : term->args) read(arg, calls);
    if (term->op != Op::Call || calls == deepest_call || mentions_bound_variable(*term)) return;
    const Definition& called = module_.definitions[term->index];
    if (called.body && !called.is_const && !called.is_recursive) {
      read(substitute(called.body, term->args, values_.size()), calls + 1);
    }
  }

  Clues clues;

 private:
  /// Whether it speaks of a variable that a quantifier around it binds. A term that binds one itself must do so
  /// in the first free slot.
  bool mentions_bound_variable(const Expr& term) const {
    if (!term.bound.empty()) return term.index != values_.size();
    if (term.op == Op::Variable) return term.index >= values_.size();
    return std::ranges::any_of(term.args, [&](const ExprPtr& arg) { return mentions_bound_variable(*arg); });
  }

  void add(const ExprPtr& term) {
    ++terms_;
    const std::optional<Integer> value = evaluator_.evaluate(term, values_, budget_);
    if (value) add_once(term->op == Op::XorOf || term->op == Op::Xor ? clues.xors : clues.amounts, abs(*value));
  }

  void note_worth(const Expr& fold) {
    if (fold.index != values_.size()) return;
    const ExprPtr& body = fold.args[1];
    Exprs slots;
    for (std::size_t slot = 0; slot < values_.size(); ++slot) {
      if (values_[slot].is_list() && mentions_slot(*body, slot)) return;
      slots.push_back(make_number(values_[slot].is_list() ? 0 : values_[slot]));
    }
    slots.push_back(make_variable(0, fold.bound[0].name));
    clues.worth = substitute(body, slots, 1);
  }

  const Values& values_;
  const Module& module_;
  evaluator::Evaluator& evaluator_;
  Budget& budget_;
  std::size_t terms_ = 0;
};

}  // namespace

Values extremes_of(const List& list) {
  if (list.is_empty()) return {};
  const auto [least, greatest] = std::minmax_element(list.begin(), list.end());
  const Integer* next = &*least;
  for (const Integer& member : list) {
    if (member > *next && member < *greatest) next = &member;
  }
  return {*next, *least, *greatest};
}

Clues clues_in(const ExprPtr& formula, const Values& values, const Module& module, evaluator::Evaluator& evaluator,
               Budget& budget) {
  ClueReader reader(values, module, evaluator, budget);
  reader.read(formula, 0);
  const ExprPtr gap = gap_in(formula);
  const bool is_new = gap && gap->op == Op::Add;  // And not just one side, which has been read.
  if (const std::optional<Integer> value = is_new ? evaluator.evaluate(gap, values, budget) : std::nullopt) {
    add_once(reader.clues.amounts, abs(*value));
  }
  return std::move(reader.clues);
}

ExprPtr gap_in(const ExprPtr& formula) {
  const bool compares_integers = formula->op == Op::Equal || formula->op == Op::NotEqual;
  if (compares_integers && formula->args[1]->op == Op::Number && formula->args[1]->value == 0) return formula->args[0];
  if (compares_integers) return make(Op::Add, {formula->args[0], make(Op::Negate, {formula->args[1]})});
  if (!formula->bound.empty()) return nullptr;
  for (const ExprPtr& arg : formula->args) {
    if (ExprPtr gap = gap_in(arg)) return gap;
  }
  return nullptr;
}

std::optional<Integer> Recipe::value_for(const Integer& heap) const {
  if (uses_worth() && heap < 0) return std::nullopt;
  switch (form) {
    case Form::DownToXor: return heap - bit_xor(heap, amount);
    case Form::Xor: return bit_xor(heap, amount);
    case Form::UpToXor: return bit_xor(heap, amount) - heap;
    case Form::DownTo: return heap - amount;
    case Form::Amount: return amount;
    case Form::Remainder: return floor_remainder(heap, amount);
    case Form::RemainderLess: return floor_remainder(heap - 1, amount);
    case Form::Half: return floor_divide(heap - amount, 2);
  }
  return std::nullopt;
}

std::vector<Recipe> recipes_for(const Clues& clues, std::size_t members, const List& list) {
  using enum Recipe::Form;
  std::vector<Recipe> recipes;
  const auto add = [&](Recipe::Form form, const Integer& amount) {
    if ((form == Remainder || form == RemainderLess) && amount < 2) return;
    const std::size_t choices = form == Amount ? 1 : std::min(members, most_members);
    for (std::size_t member = 0; member < choices; ++member) add_once(recipes, {form, amount, member});
  };
  for (const Recipe::Form form : {DownToXor, Xor, UpToXor}) {
    for (const Integer& total : clues.xors) add(form, total);
  }
  add(DownTo, 0);
  add(DownTo, 1);
  for (const int small : {1, 0, 2, 3}) add(Amount, small);
  add(Remainder, 2);
  for (const Integer& amount : concatenated(clues.amounts, extremes_of(list))) {
    for (const Recipe::Form form : {DownTo, Amount, Remainder}) add(form, amount);
  }
  for (const int small : {1, 2, 0}) add(Half, small);
  for (const Integer& amount : clues.amounts) add(RemainderLess, amount);
  return recipes;
}

}  // namespace gameproof::checker
