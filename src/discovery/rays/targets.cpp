// Along a ray each linear term nearly always rises, or nearly always falls. So the greatest values over a stretch of
// it rule out all stretches but a few, and a search takes logarithmic time.
#include "discovery/rays/targets.hpp"

#include <algorithm>

#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t fan_out = 4;
constexpr Work row_work = 6;
constexpr Work call_work = 15;

bool all_hold(const std::vector<MoveConstraint>& constraints, Pair MoveConstraint::*factors, Pair position) {
  return std::ranges::all_of(constraints, [&](const MoveConstraint& each) {
    const std::int64_t term = dot(each.*factors, position) + each.constant;
    return each.modulus == 0 ? term >= 0 : term % each.modulus == 0;
  });
}

template <typename Term>
std::uint64_t remainders(const std::vector<MoveConstraint>& congruences, const Term& term) {
  std::uint64_t code = 0;
  for (const MoveConstraint& each : congruences) {
    code = code * static_cast<std::uint64_t>(each.modulus) + evaluator::residue(term(each), each.modulus);
  }
  return code;
}

}  // namespace

bool all_hold_at(const LinearMove& constraints, Pair position) {
  return all_hold(constraints, &MoveConstraint::source, position);
}

Targets::Targets(const LinearMove& move) {
  for (const MoveConstraint& each : move) {
    if (each.target == Pair()) {
      on_position_.push_back(each);
    } else if (each.source == Pair()) {
      on_option_.push_back(each);
    } else {
      (each.modulus == 0 ? inequalities_ : congruences_).push_back(each);
    }
  }
  if (inequalities_.empty()) inequalities_.emplace_back();  // A row needs a column, and this one always holds.
  bounds_.resize(inequalities_.size());
}

void Targets::add(Pair option, Work& work) {
  work += call_work;
  if (!all_hold(on_option_, &MoveConstraint::target, option)) return;
  Tree& tree = trees_[remainders(congruences_, [&](const MoveConstraint& each) { return dot(each.target, option); })];
  if (tree.empty()) tree.emplace_back();
  const std::size_t width = inequalities_.size();
  std::size_t row = tree[0].size() / width;
  for (std::size_t level = 0; level < tree.size(); ++level, row /= fan_out) {
    work += row_work * width / 2;
    const bool is_new = tree[level].size() == row * width;
    if (is_new && row == 1 && level + 1 == tree.size()) tree.push_back(tree[level]);
    for (std::size_t i = 0; i < width; ++i) {
      const std::int64_t share = dot(inequalities_[i].target, option);
      if (is_new) tree[level].push_back(share);
      std::int64_t& greatest = tree[level][row * width + i];
      greatest = std::max(greatest, share);
    }
  }
}

bool Targets::is_reached_from(Pair position, Work& work) const {
  work += call_work;
  if (!all_hold_at(on_position_, position)) return false;
  const auto needed = [&](const MoveConstraint& each) { return -dot(each.source, position) - each.constant; };
  const auto tree = trees_.find(remainders(congruences_, needed));
  if (tree == trees_.end()) return false;
  std::ranges::transform(inequalities_, bounds_.begin(), needed);
  return has_row_above_bounds(tree->second, tree->second.size() - 1, 0, work);
}

bool Targets::has_row_above_bounds(const Tree& tree, std::size_t level, std::size_t first, Work& work) const {
  const std::size_t width = bounds_.size();
  const std::vector<std::int64_t>& rows = tree[level];
  for (std::size_t row = first; row < first + fan_out && row * width < rows.size(); ++row) {
    work += row_work;
    if (!std::equal(bounds_.begin(), bounds_.end(), &rows[row * width], std::less_equal())) continue;
    if (level == 0 || has_row_above_bounds(tree, level - 1, row * fan_out, work)) return true;
  }
  return false;
}

}  // namespace gameproof::discovery
