#include "lean/coordinates/lengths.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/arithmetic/linear.hpp"
#include "lean/coordinates/rewriter.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

constexpr int longest_list = 16;
constexpr std::size_t most_layouts = 64;

std::vector<std::string> member_names(const std::string& list, std::size_t length) {
  std::vector<std::string> names;
  while (names.size() < length) names.push_back(fmt::format("{}m{}", list, names.size()));
  return names;
}

/// `∀ l, len l = 2 → ∃ a b, l = [a, b]`.
std::string members_theorem(Development& development, std::size_t length) {
  return development.once(fmt::format("members {}", length), [&] {
    const std::vector<std::string> members = slot_names(length);
    const std::string names = joined(members, " ");
    const std::string shape = length == 0 ? "l = []" : fmt::format("∃ {} : Int, l = [{}]", names, joined(members));
    const std::string each = length == 0 ? "rfl" : fmt::format("(fun {} => ⟨{}, rfl⟩)", names, joined(members));
    return development.add_theorem("members", fmt::format("{{l : List Int}} : len l = {} → {}", length, shape),
                                   fmt::format("Members.of_length {} (fun l => {}) {}", length, shape, each),
                                   members_library);
  });
}

/// That the list is as long as Lengths::length_of() says.
std::string length_proof(const Expr& list) {
  if (list.op != Op::Concat) return "rfl";
  std::string proof = length_proof(*list.args[0]);
  for (std::size_t i = 1; i < list.args.size(); ++i) {
    proof = applied("Members.len_append", {proof, length_proof(*list.args[i])});
  }
  return proof;
}

}  // namespace

Exprs written_out(const std::vector<Variable>& variables, const Layout& layout, std::size_t first) {
  const std::vector<Variable> coordinates = lists::fixed::coordinates_of(variables, layout);
  Exprs values;
  std::size_t next = 0;
  for (const lists::fixed::Room& room : layout) {
    Exprs terms;
    for (; terms.size() < room.coordinates(); ++next) terms.push_back(make_reference(first + next, coordinates[next]));
    values.push_back(room.value ? make_literal(*room.value) : room.length ? make(Op::List, terms) : terms[0]);
  }
  return values;
}

Lengths::Lengths(Development& development, std::size_t outer, std::vector<Variable> variables, const ExprPtr& condition)
    : development_(&development), outer_(outer), variables_(std::move(variables)) {
  if (!has_list(variables_)) {
    layouts_.emplace_back(variables_.size());
    return;
  }
  condition_ = unfolded(development.module(), condition, outer_ + variables_.size());
  std::vector<Variable> lengths;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (!variables_[i].is_list) continue;
    lists_.push_back(i);
    lengths.push_back({variables_[i].name});
  }
  Exprs conditions = mapped(conjuncts(condition_), [&](const ExprPtr& part) { return about_lengths(part); });
  std::erase(conditions, nullptr);
  Claim claim = step_claim("lengths", lengths, make(Op::And, conditions), nullptr);
  find_layouts(claim);
  claim.body = make(Op::Or, mapped(layouts_, [&](const Layout& layout) {
                      Exprs equations = make_variables(lengths);
                      for (ExprPtr& length : equations) {
                        length = make(Op::Equal, {length, make_number(layout[lists_[length->index]].length.value())});
                      }
                      return make(Op::And, std::move(equations));
                    }));
  theorem_ = development.prove(claim);
}

/// Null unless it is made of variables and written lists by `++`.
ExprPtr Lengths::length_of(const ExprPtr& list) const {
  if (list->op == Op::List) return make_number(list->args.size());
  if (list->op == Op::Variable) {
    const auto place = std::ranges::find(lists_, list->index - outer_) - lists_.begin();
    return make_variable(static_cast<std::size_t>(place), list->name);
  }
  if (list->op != Op::Concat) return nullptr;
  const Exprs parts = mapped(list->args, [&](const ExprPtr& part) { return length_of(part); });
  return is_among(ExprPtr(), parts) ? nullptr : make(Op::Add, parts);
}

/// What it says of the lengths alone, with a variable for each; null for nothing. That is the conjunct itself by
/// definition, unless it equates two lists.
ExprPtr Lengths::about_lengths(const ExprPtr& conjunct) const {
  const std::function<ExprPtr(const ExprPtr&)> abstracted = [&](const ExprPtr& node) -> ExprPtr {
    if (node->op == Op::Length) return node->args[0]->op == Op::Concat ? nullptr : length_of(node->args[0]);
    if (node->op == Op::Variable || node->type == Type::List) return nullptr;
    const Exprs args = mapped(node->args, abstracted);
    return is_among(ExprPtr(), args) ? nullptr : with_arguments(*node, args);
  };
  if (conjunct->op == Op::EqualLists) {
    const Exprs sides = {length_of(conjunct->args[0]), length_of(conjunct->args[1])};
    return is_among(ExprPtr(), sides) ? nullptr : make(Op::Equal, sides);
  }
  const ExprPtr result = abstracted(conjunct);
  return result && is_linear(result) ? result : nullptr;
}

void Lengths::find_layouts(const Claim& claim) {
  evaluator::Evaluator& evaluator = development_->engines().evaluator();
  const std::function<void(evaluator::Box, std::size_t)> choose = [&](evaluator::Box box, std::size_t next) {
    // One list may be bounded only by way of another.
    for (std::size_t round = 0; round <= lists_.size(); ++round) {
      if (!evaluator.narrow(claim.where, evaluator::Interval::point(1), box, development_->budget())) return;
    }
    if (next == lists_.size()) {
      Layout& layout = layouts_.emplace_back(variables_.size());
      for (std::size_t i = 0; i < lists_.size(); ++i) layout[lists_[i]].length = box[i].low.value.small();
      return;
    }
    const evaluator::Interval range = box[next];
    for (Integer length = range.low.value; range.has(length); length += 1) {
      if (range.high > longest_list || layouts_.size() > most_layouts) {
        throw NoProof(fmt::format("no small bound on the length of `{}` is shown in Lean", claim.variables[next].name));
      }
      box[next] = evaluator::Interval::point(length);
      choose(box, next + 1);
    }
  };
  choose(evaluator::extend({}, 0, claim.variables), 0);
}

std::string Lengths::at_layout(std::size_t index, const std::vector<std::string>& names, const Case& each) const {
  std::string steps;
  std::vector<std::string> coordinates;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<std::size_t> length = layouts_[index][i].length;
    const std::vector<std::string> members = length ? member_names(names[i], *length) : std::vector{names[i]};
    coordinates = concatenated(std::move(coordinates), members);
    if (!length) continue;
    steps += fmt::format("obtain {} := {} {}length; ", in_angles(concatenated(members, {"rfl"})),
                         members_theorem(*development_, *length), names[i]);
  }
  return fmt::format("({}exact {})", steps, each(index, coordinates));
}

std::string Lengths::take_apart(const std::vector<std::string>& names, const std::string& proof,
                                const Case& each) const {
  if (lists_.empty()) return at_layout(0, names, each);
  std::vector<std::string> premises;
  const Hypotheses known(*development_, {}, condition_, proof);
  for (const auto& [conjunct, reason] : known.all()) {
    if (!about_lengths(conjunct)) continue;
    const Exprs& sides = conjunct->args;
    premises.push_back(conjunct->op != Op::EqualLists
                           ? reason
                           : applied("Members.same_len", {reason, length_proof(*sides[0]), length_proof(*sides[1])}));
  }
  const auto for_each_list = [&](const std::function<std::string(const std::string&)>& text) {
    return mapped(lists_, [&](std::size_t list) { return text(names[list]); });
  };
  const std::string lengths = applied(
      theorem_,
      flattened<std::string>({for_each_list([](const auto& list) { return applied("len", {list}); }),
                              for_each_list([](const auto& list) { return "(Members.len_nonneg " + list + ")"; }),
                              {conjunction_proof(premises)}}));
  if (layouts_.empty()) return fmt::format("(exact False.elim {})", lengths);
  const std::vector patterns(layouts_.size(),
                             in_angles(for_each_list([](const auto& list) { return list + "length"; })));
  std::string tactic = fmt::format("(rcases {} with {}", lengths, joined(patterns, " | "));
  for (std::size_t i = 0; i < layouts_.size(); ++i) tactic += "; " + at_layout(i, names, each);
  return tactic + ")";
}

}  // namespace gameproof::lean
