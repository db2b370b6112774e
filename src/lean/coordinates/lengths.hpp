// The lengths that a condition leaves to some list variables, and the step from those variables to their members.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lean/development/development.hpp"
#include "lists/fixed_length/layout.hpp"

namespace gameproof::lean {

using lists::fixed::Layout;

/// The variables as terms in their coordinates, which have the slots from `first` on. Requires no padding.
Exprs written_out(const std::vector<Variable>& variables, const Layout& layout, std::size_t first);

class Lengths {
 public:
  /// The variables follow `outer` integers. Throws NoProof unless the condition says that their lengths are few.
  Lengths(Development& development, std::size_t outer, std::vector<Variable> variables, const ExprPtr& condition);

  /// The shortest first.
  const std::vector<Layout>& layouts() const { return layouts_; }

  /// Proves the goal where the variables have become the layout with this index, given the names of its coordinates.
  using Case = std::function<std::string(std::size_t layout, const std::vector<std::string>& coordinates)>;
  /// A tactic that puts members in the place of each list. `names` are those of the variables, and `proof` shows the
  /// condition.
  std::string take_apart(const std::vector<std::string>& names, const std::string& proof, const Case& each) const;

 private:
  ExprPtr about_lengths(const ExprPtr& conjunct) const;
  ExprPtr length_of(const ExprPtr& list) const;
  void find_layouts(const Claim& claim);
  std::string at_layout(std::size_t index, const std::vector<std::string>& names, const Case& each) const;

  Development* development_;
  std::size_t outer_;
  std::vector<Variable> variables_;
  ExprPtr condition_;
  std::vector<std::size_t> lists_;  // Their places among the variables.
  std::vector<Layout> layouts_;
  std::string theorem_;  // That the lengths are those of a layout.
};

}  // namespace gameproof::lean
