// Plans a Loop. Only the leading conditions that are known to be defined may bound a variable or be tested early;
// the others are tested last, in their order, so the loop meets every point where one is undefined.
#include "evaluator/compiled/loop.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_facts = 48;
constexpr int short_loop = 32;

/// Empty if the slot also enters a term that is not linear.
std::optional<Integer> factor_of(const Linear& fact, std::size_t slot) {
  Integer factor;
  for (const Linear::Term& term : fact.terms) {
    if (!mentions_slot(*term.atom, slot)) continue;
    if (term.atom->op != Op::Variable) return std::nullopt;
    factor = term.factor;
  }
  return factor;
}

/// Fourier-Motzkin elimination: adds the sums of two facts in which the slot cancels, as a <= n from a <= b and b <= n.
void eliminate(std::vector<Linear>& facts, std::size_t slot) {
  std::vector<std::optional<Integer>> factors;
  factors.reserve(facts.size());
  for (const Linear& fact : facts) factors.push_back(factor_of(fact, slot));
  for (std::size_t i = 0; i < factors.size(); ++i) {
    for (std::size_t j = 0; j < factors.size() && facts.size() < most_facts; ++j) {
      if (factors[i].value_or(0) <= 0 || factors[j].value_or(0) >= 0) continue;
      facts.push_back(Linear().add(facts[i], -*factors[j]).add(facts[j], *factors[i]));
    }
  }
}

}  // namespace

class LoopPlanner {
 public:
  LoopPlanner(Compiler& compiler, Loop& loop, Box& known)
      : compiler_(compiler), loop_(loop), conditions_(loop.conditions_), known_(known) {}

  void plan() {
    if (has_list(conditions_.variables)) {
      loop_.guards_.push_back(impossible());
      loop_.levels_.resize(conditions_.variables.size());
      return;
    }
    hull_ = known_;
    const Narrowing narrowing = Ranges(compiler_.analysis(), conditions_, loop_.settings_.trust).narrow(hull_);
    loop_.is_defined_ = narrowing.is_defined;
    loop_.levels_.resize(conditions_.variables.size());
    if (narrowing.is_empty) {
      loop_.guards_.push_back(Operand::constant(0));
      return;
    }
    sort_parts(narrowing.defined_parts);
    for (const Part& part : parts_) {
      if (part.rank == 0) test(part, loop_.guards_);
    }
    for (std::size_t depth = 0; depth < loop_.levels_.size(); ++depth) plan_level(depth);
    Operands& last = loop_.levels_.empty() ? loop_.guards_ : loop_.levels_.back().tests;
    for (std::size_t i = narrowing.defined_parts; i < std::min(conditions_.parts.size(), loop_.settings_.tested); ++i) {
      compiler_.compile_test(conditions_.parts[i], known_, last);
    }
    weigh();
  }

 private:
  struct Part {
    ExprPtr condition;
    std::size_t rank;  // How many of the variables must be fixed before it can be tested.
    bool is_tested;
  };

  void sort_parts(std::size_t defined) {
    for (std::size_t i = 0; i < defined; ++i) {
      for (const ExprPtr& condition :
           conjuncts(compiler_.simplifier().unfold(conditions_.parts[i], conditions_.end_slot()))) {
        std::size_t rank = conditions_.variables.size();
        while (rank > 0 && !mentions_slot(*condition, conditions_.first_slot + rank - 1)) --rank;
        parts_.push_back({condition, rank, i < loop_.settings_.tested});
        if (conditions_.variables.size() < 2 || facts_.size() >= most_facts) continue;
        for (Linear& fact : inequalities(*condition)) facts_.push_back(std::move(fact));
      }
    }
    first_derived_ = facts_.size();
    for (std::size_t slot = conditions_.end_slot(); slot-- > conditions_.first_slot + 1;) eliminate(facts_, slot);
  }

  void test(const Part& part, Operands& tests) {
    if (part.is_tested) compiler_.compile_test(part.condition, known_, tests);
  }

  void plan_level(std::size_t depth) {
    Loop::Level& level = loop_.levels_[depth];
    const std::size_t slot = conditions_.first_slot + depth;
    DomainBuilder builder(compiler_, slot, known_, hull_, loop_.settings_.stops_early && loop_.is_defined_);
    std::vector<const Part*> settled;
    std::vector<const Part*> open;
    for (const Part& part : parts_) {
      if (part.rank <= depth || !mentions_slot(*part.condition, slot)) continue;
      const bool is_exact = builder.add_condition(part.condition) == Fit::Exact;
      if (part.rank == depth + 1) (is_exact ? settled : open).push_back(&part);
    }
    for (const Linear& fact : std::span(facts_).subspan(first_derived_)) {
      const auto is_later = [&](const Linear::Term& term) {
        return mentions_slots(*term.atom, slot + 1, known_.size());
      };
      if (std::ranges::none_of(fact.terms, is_later)) builder.add_fact(fact);
    }
    level.domain = builder.finish();
    level.is_loose = !open.empty() || depth + 1 < loop_.levels_.size();

    known_[slot] = hull_[slot];
    for (const Part* part : settled) compiler_.analysis().assume_if_possible(part->condition, true, known_);
    for (const Part* part : open) test(*part, level.tests);
  }

  void weigh() {
    Interval size = Interval::point(1);
    Work below = 0;
    for (std::size_t depth = loop_.levels_.size(); depth-- > 0;) {
      Loop::Level& level = loop_.levels_[depth];
      level.work = 2 + total_work(level.tests) + below;
      below = 4 + level.domain.work;
      const Interval& range = hull_[conditions_.first_slot + depth];
      size = size * Interval{1, range.high + -range.low + 1};
    }
    loop_.work_ = total_work(loop_.guards_) + below;
    loop_.is_short_ = size.high <= short_loop;
  }

  Compiler& compiler_;
  Loop& loop_;
  const Conditions& conditions_;
  Box& known_;  // What the code so far has made sure of.
  Box hull_;    // Around the points that matter.
  std::vector<Part> parts_;
  std::vector<Linear> facts_;
  std::size_t first_derived_ = 0;
};

Loop::Loop(Compiler& compiler, Conditions conditions, Box& box, Settings settings)
    : analysis_(&compiler.interpreter().analysis), conditions_(std::move(conditions)), settings_(settings) {
  box = extend(std::move(box), conditions_.first_slot, conditions_.variables);
  LoopPlanner(compiler, *this, box).plan();
}

bool Loop::is_defined_at(const Word* slots) const {
  Box box = conditions_.box_at(Values(slots, slots + conditions_.first_slot));
  return Ranges(*analysis_, conditions_).narrow(box).is_defined;
}

WordRange Loop::narrow(std::size_t depth, WordRange range, const Word* slots, Machine& machine) const {
  const std::size_t slot = conditions_.first_slot + depth;
  Box box = conditions_.box_at(Values(slots, slots + conditions_.first_slot));
  for (std::size_t fixed = conditions_.first_slot; fixed < slot; ++fixed) box[fixed] = Interval::point(slots[fixed]);
  if (range.low > -endless) box[slot].low = Integer(range.low);
  if (range.high < endless) box[slot].high = Integer(range.high);
  const Ranges ranges(*analysis_, conditions_, settings_.trust);
  if (ranges.narrow(box).is_empty) return {1, 0};
  ranges.close(box, slot);
  if (box[slot].is_empty()) return {1, 0};
  if (abs(box[slot]).high >= Integer(endless)) return {1, machine.give_up()};
  return {box[slot].low.value.small(), box[slot].high.value.small()};
}

}  // namespace gameproof::evaluator
