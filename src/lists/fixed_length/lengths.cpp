#include "lists/fixed_length/lengths.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::lists::fixed {
namespace {

using evaluator::Box;
using evaluator::Interval;

constexpr std::size_t most_layouts = 256;
/// A condition may bound a length only after one to its right has bounded another.
constexpr int rounds = 2;

class LayoutSearch {
 public:
  LayoutSearch(const Declared& declared, evaluator::Evaluator& evaluator, Budget& budget)
      : declared_(declared), conditions_(conjuncts(declared.where)), evaluator_(evaluator), budget_(budget) {}

  /// Chooses a length for one list after another. False if they cannot be listed.
  bool search(Box box) {
    if (!narrow(box)) return true;
    std::optional<std::size_t> open;
    for (std::size_t slot = first_slot(); slot < box.size(); ++slot) {
      if (!variable_at(slot).is_list || evaluator::lengths_of(box[slot]).is_point()) continue;
      if (!open || evaluator::lengths_of(box[slot]).high < evaluator::lengths_of(box[*open]).high) open = slot;
    }
    if (!open) return add(box);
    const Interval lengths = evaluator::lengths_of(box[*open]);
    if (lengths.high > Integer(limits::variables)) return false;
    for (Integer length = lengths.low.value; length <= lengths.high.value; length += 1) {
      Box chosen = box;
      if (set_lengths(chosen, *open, Interval::point(length)) && !search(std::move(chosen))) return false;
    }
    return true;
  }

  static bool set_lengths(Box& box, std::size_t slot, const Interval& lengths) {
    return evaluator::Place(slot, evaluator::Place::Part::Length).set(box, lengths);
  }

  std::vector<Layout> found;

 private:
  std::size_t first_slot() const { return declared_.outer.size(); }
  const Variable& variable_at(std::size_t slot) const { return declared_.variables[slot - first_slot()]; }

  /// A condition that may be undefined ends this, since what follows it must not hide those values.
  bool narrow(Box& box) {
    for (int round = 0; round < rounds; ++round) {
      for (const ExprPtr& condition : conditions_) {
        if (evaluator_.estimate(condition, box, budget_).may_be_undefined) break;
        if (!evaluator_.narrow(condition, Interval::point(1), box, budget_)) return false;
      }
    }
    return true;
  }

  bool add(const Box& box) {
    Layout layout;
    for (std::size_t slot = first_slot(); slot < box.size(); ++slot) {
      Room& room = layout.emplace_back();
      if (variable_at(slot).is_list) {
        const Integer length = evaluator::lengths_of(box[slot]).low.value;
        if (length > Integer(limits::variables)) return false;
        room.length = static_cast<std::size_t>(length.small());
      }
      if (layout.size() <= declared_.givens && box[slot].is_point()) room.value = box[slot].low.value;
    }
    found.push_back(std::move(layout));
    return found.size() <= most_layouts;
  }

  const Declared& declared_;
  Exprs conditions_;
  evaluator::Evaluator& evaluator_;
  Budget& budget_;
};

}  // namespace

std::optional<std::vector<Layout>> possible_layouts(const Declared& declared, std::optional<std::size_t> longest,
                                                    evaluator::Evaluator& evaluator, Budget& budget) {
  const std::size_t first_slot = declared.outer.size();
  Box box = evaluator::extend(declared.outer, first_slot, declared.variables);
  for (std::size_t i = 0; longest && i < declared.variables.size(); ++i) {
    if (declared.variables[i].is_list) LayoutSearch::set_lengths(box, first_slot + i, {0, Integer(*longest)});
  }
  LayoutSearch search(declared, evaluator, budget);
  if (!search.search(std::move(box))) return std::nullopt;
  std::ranges::sort(search.found);
  return std::move(search.found);
}

}  // namespace gameproof::lists::fixed
