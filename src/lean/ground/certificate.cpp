// The rows are those that lean/Gameproof/Replay/Tables.lean reads.
#include "lean/ground/certificate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/vectors.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr std::size_t rows_per_leaf = 16;
constexpr int kinds_of_row = 16;
/// Roughly what Lean takes, in microseconds.
constexpr std::size_t cost_of_node = 400;
constexpr std::size_t cost_of_letter = 80;
constexpr std::size_t cost_of_step = 600;
constexpr std::size_t cost_of_premise = 300;
constexpr std::size_t cost_of_summand = 550;
/// Of a clause or a form. This bounds the memory of a part too.
constexpr std::size_t bits_per_microsecond = 160;
constexpr std::size_t cost_of_one_part = 2'000'000;
/// The laws that a proof cites come on top of this.
constexpr std::size_t greatest_cost = 45'000'000;

const std::map<Shape, int> kinds = {{Shape::Number, 1}, {Shape::Add, 2},     {Shape::Subtract, 3}, {Shape::Negate, 6},
                                    {Shape::AtMost, 0}, {Shape::Equal, 1},   {Shape::Less, 2},     {Shape::And, 6},
                                    {Shape::Not, 8},    {Shape::Implies, 7}, {Shape::Or, 9},       {Shape::Iff, 10},
                                    {Shape::Choice, 11}};

/// A number that is written from its lowest digit on, each digit in a base of its own.
class Row {
 public:
  explicit Row(int kind) : value_(kind) {}

  Row& add(const Integer& digit, const Integer& base = 1) {
    value_ += digit * place_;
    place_ *= base;
    return *this;
  }
  const Integer& value() const { return value_; }

 private:
  Integer value_;
  Integer place_ = kinds_of_row;
};

std::string hexadecimal(const Integer& n) {
  std::string text;
  for (std::size_t digit = std::max<std::size_t>((n.bit_length() + 3) / 4, 1); digit-- > 0;) {
    std::size_t value = 0;
    for (std::size_t bit = 4; bit-- > 0;) value = 2 * value + (n.bit(4 * digit + bit) ? 1 : 0);
    text += "0123456789abcdef"[value];
  }
  return text;
}

std::string table_text(std::span<const Integer> rows, std::size_t first = 0) {
  if (rows.size() > rows_per_leaf) {
    const std::size_t half = (rows.size() / rows_per_leaf + 1) / 2 * rows_per_leaf;
    return fmt::format("(.split (nat_lit {}) {} {})", first + half, table_text(rows.first(half), first),
                       table_text(rows.subspan(half), first + half));
  }
  std::size_t digits = 1;
  for (const Integer& row : rows) digits = std::max(digits, (row.bit_length() + 3) / 4);
  std::string packed = "0";
  for (std::size_t i = rows.size(); i-- > 0;) packed += fmt::format("{:0>{}}", hexadecimal(rows[i]), digits);
  return fmt::format("\n    (.rows (nat_lit {}) (nat_lit 0x{}))", 4 * digits, packed);
}

std::string unknowns_text(std::span<const Raw> terms, std::size_t first = 0) {
  if (terms.size() == 1) return fmt::format("\n    (.leaf {})", text_of(terms[0]));
  const std::size_t half = terms.size() / 2;
  return fmt::format("(.branch (nat_lit {}) {} {})", first + half, unknowns_text(terms.first(half), first),
                     unknowns_text(terms.subspan(half), first + half));
}

bool is_unknown(Raw term) { return !is_linear_operator(term) && !is_connective(term) && !is_comparison(term); }

/// The nodes that Lean unfolds, to see that a gate is this formula.
std::size_t unfolded_size(Raw term) {
  std::size_t size = 1;
  for (const Raw arg : is_unknown(term) ? Raws{} : term->args) size += unfolded_size(arg);
  return size;
}

/// The terms or the gates of a circuit, each after its inputs.
struct Nodes {
  Raws all;
  Raws unknowns;
};

class Certificate {
 public:
  Certificate(RawStore& store, Steps& steps, StepId contradiction) : store_(store), steps_(steps) {
    std::vector<bool> is_needed(contradiction + 1);
    is_needed[contradiction] = true;
    std::vector<StepId> facts;
    std::vector<StepId> derived;
    for (StepId step = contradiction + 1; step-- > 0;) {
      if (!is_needed[step]) continue;
      for (const StepId premise : steps[step].premises) is_needed[premise] = true;
      if (steps[step].rule == Step::Rule::Gate) continue;
      (steps[step].rule == Step::Rule::Given ? facts : derived).push_back(step);
    }
    root_ = conjunction(facts);
    root_step_ = steps.given(root_);
    order(root_step_);
    take_apart(facts, {root_step_});
    for (std::size_t i = derived.size(); i-- > 0;) order(derived[i]);
    radix_ = std::max({2 * ordered_.size(), 8 * gates_.all.size(), terms_.all.size()}) + 1;
  }

  Fact write(Development& development) {
    const Raws integers = terms_.unknowns.empty() ? Raws{store_.number(0)} : terms_.unknowns;
    const Raws propositions = gates_.unknowns.empty() ? Raws{store_.truth(true)} : gates_.unknowns;
    const std::string premises =
        fmt::format("⟨{}, {}⟩ {}", unknowns_text(integers), unknowns_text(propositions), root_.proof);
    std::string parts;
    std::size_t cost = 0;
    std::size_t checked = 0;
    for (std::size_t count = 1; count <= ordered_.size(); ++count) {
      const std::size_t part = cost / cost_of_one_part;
      cost += cost_of(steps_[ordered_[count - 1]]);
      if (cost / cost_of_one_part == part && count < ordered_.size()) continue;
      parts += fmt::format(" |>.more {} (by decide +kernel)", count - std::exchange(checked, count));
    }
    const std::size_t reading = cost_of_node * unfolded_size(root_.formula) + cost_of_letter * premises.size();
    if (cost + reading > greatest_cost) throw NoProof("the replay of its proof would take Lean too long");

    const Values terms = mapped(terms_.all, [&](Raw term) { return term_row(term); });
    const Values gates = mapped(gates_.all, [&](Raw gate) { return gate_row(gate); });
    const Values steps = mapped(ordered_, [&](StepId step) { return step_row(step); });
    const std::string tables = fmt::format(
        ".read (nat_lit {}) (nat_lit {}) (nat_lit {}) (nat_lit {}) {} {} {}", radix_.to_string(), base_.to_string(),
        terms.size() + 1, places_.at(root_.formula), table_text(terms), table_text(gates), table_text(steps));
    const std::string name =
        development.add_definition("refutation", ": Replay.Refutation", tables, {"Gameproof.Replay.Tables"});
    const std::string proof =
        fmt::format("(({}.checksBelow_zero{}).refutes (by decide +kernel)\n    {})", name, parts, premises);
    return {store_.truth(false), proof, root_.imports};
  }

 private:
  std::size_t cost_of(const Step& step) const {
    const std::size_t premise = cost_of_premise + 2 * gates_.all.size() / bits_per_microsecond;
    const std::size_t summand = cost_of_summand + terms_.unknowns.size() * base_.bit_length() / bits_per_microsecond;
    return cost_of_step + premise * step.premises.size() + summand * step.summands.size();
  }

  /// As a balanced tree.
  Fact conjunction(std::span<const StepId> facts) {
    if (facts.empty()) return {store_.truth(true), "True.intro"};
    if (facts.size() == 1) {
      const Fact& fact = steps_[facts[0]].fact;
      return {fact.formula, "\n    " + fact.proof, fact.imports};
    }
    Fact left = conjunction(facts.first(facts.size() / 2));
    const Fact right = conjunction(facts.subspan(facts.size() / 2));
    for (const std::string& module : right.imports) add_once(left.imports, module);
    return {make(Shape::And, {left.formula, right.formula}), fmt::format("(And.intro {} {})", left.proof, right.proof),
            std::move(left.imports)};
  }

  /// Derives each fact from the root, in place of its own step. `path` leads to the conjunction of these.
  void take_apart(std::span<const StepId> facts, const std::vector<StepId>& path) {
    if (facts.empty()) return;
    if (facts.size() == 1) {
      const StepId derived = steps_.chain(steps_[facts[0]].clause, path);
      if (derived != root_step_) order(derived);
      numbers_[facts[0]] = numbers_.at(derived);
      return;
    }
    const Raw whole = path.size() == 1 ? root_.formula : steps_[path.back()].clause[1].formula;
    const std::vector<StepId> clauses = steps_.gate(whole);
    take_apart(facts.first(facts.size() / 2), concatenated(path, {clauses[0]}));
    take_apart(facts.subspan(facts.size() / 2), concatenated(path, {clauses[1]}));
  }

  void order(StepId id) {
    const Step& step = steps_[id];
    numbers_[id] = ordered_.size();
    ordered_.push_back(id);
    for (const Literal literal : step.clause) place(literal.formula);
    for (const StepId premise : step.premises) {
      if (steps_[premise].rule == Step::Rule::Gate) place(steps_[premise].clause[0].formula);
    }
    Integer weight;
    for (const Summand& summand : step.summands)
      weight += summand.multiplier * (weights_.at(summand.assumed.formula) + 1);
    base_ = std::max(base_, weight * 2 + 1);
  }

  void place(Raw term) {
    if (places_.contains(term)) return;
    Nodes& nodes = term->is_truth ? gates_ : terms_;
    Integer weight = term->shape == Shape::Scale || is_unknown(term) ? 1 : term->value;
    for (const Raw arg : is_unknown(term) ? Raws{} : term->args) {
      place(arg);
      weight = term->shape == Shape::Scale ? weight * weights_.at(arg) : weight + weights_.at(arg);
    }
    weights_[term] = weight;
    places_[term] = nodes.all.size();
    nodes.all.push_back(term);
    if (!is_unknown(term)) return;
    unknown_places_[term] = nodes.unknowns.size();
    nodes.unknowns.push_back(term);
  }

  Integer with_inputs(Raw node, const Integer& base) const {
    Row row(kinds.at(node->shape));
    for (const Raw arg : node->args) row.add(places_.at(arg), base);
    return row.value();
  }

  Integer term_row(Raw term) const {
    if (is_unknown(term)) return Row(0).add(unknown_places_.at(term)).value();
    if (term->shape == Shape::Number) return Row(1).add(term->value).value();
    if (term->shape != Shape::Scale) return with_inputs(term, radix_);
    const std::size_t factor = term->args[0]->shape == Shape::Number ? 0 : 1;
    return Row(factor == 0 ? 4 : 5)
        .add(places_.at(term->args[1 - factor]), radix_)
        .add(term->args[factor]->value)
        .value();
  }

  Integer gate_row(Raw gate) const {
    if (is_unknown(gate)) return Row(3).add(unknown_places_.at(gate)).value();
    if (gate->shape == Shape::Truth) return gate->value == 1 ? 4 : 5;
    return with_inputs(gate, is_comparison(gate) ? radix_ : Integer(places_.at(gate)));
  }

  std::size_t code_of(Literal literal) const { return 2 * places_.at(literal.formula) + (literal.holds ? 0 : 1); }

  std::size_t code_of(StepId premise) const {
    const Step& step = steps_[premise];
    if (step.rule != Step::Rule::Gate) return 2 * numbers_.at(premise);
    return 8 * places_.at(step.clause[0].formula) + 2 * step.place + 1;
  }

  Integer step_row(StepId id) const {
    const Step& step = steps_[id];
    if (step.rule == Step::Rule::Given) return 3;
    Row row(step.rule == Step::Rule::Chain ? 0 : step.rule == Step::Rule::Sum ? 1 : 2);
    if (step.rule == Step::Rule::Orders) {
      for (const Literal literal : step.clause) row.add(places_.at(literal.formula), radix_);
    } else if (step.rule == Step::Rule::Sum) {
      row.add(step.summands.size(), radix_);
      for (const Summand& summand : step.summands) {
        row.add(2 * code_of(!summand.assumed) + (summand.is_reversed ? 1 : 0), radix_).add(summand.multiplier, base_);
      }
    } else {
      row.add(step.clause.size(), radix_).add(code_of(step.premises.back()), radix_).add(step.forced.size(), radix_);
      for (const Literal literal : step.clause) row.add(code_of(literal), radix_);
      for (std::size_t i = 0; i < step.forced.size(); ++i) {
        row.add(code_of(step.premises[i]), radix_).add(code_of(step.forced[i]), radix_);
      }
    }
    return row.value();
  }

  RawStore& store_;
  Steps& steps_;
  Fact root_;
  StepId root_step_ = 0;

  std::vector<StepId> ordered_;
  std::unordered_map<StepId, std::size_t> numbers_;
  Nodes terms_;
  Nodes gates_;
  std::unordered_map<Raw, std::size_t> places_;
  std::unordered_map<Raw, std::size_t> unknown_places_;
  std::unordered_map<Raw, Integer> weights_;  // The sum of the coefficients' sizes, before any cancel.
  Integer radix_;
  Integer base_ = 2;
};

}  // namespace

Fact write_refutation(Development& development, RawStore& store, Steps& steps, StepId contradiction) {
  GAMEPROOF_REQUIRE(steps[contradiction].clause.empty());
  return Certificate(store, steps, contradiction).write(development);
}

}  // namespace gameproof::lean::ground
