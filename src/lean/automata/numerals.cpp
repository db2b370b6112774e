#include "lean/automata/numerals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/machine/numeration.hpp"
#include "core/numeration.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/automata/recurrences.hpp"

namespace gameproof::lean::machines {
namespace {

/// Base k. The machines are the twins of those in Radix.lean.
class Radix final : public Numerals {
 public:
  explicit Radix(std::uint32_t base) : base_(base) {}

  std::string term() const override { return fmt::format("(Automata.radix {} rfl)", base_); }
  Imports imports() const override { return {"Gameproof.Automata.Radix"}; }

  Atom comparison(Steps& steps, const Values& coefficients, Relation relation, const Integer& bound) const override {
    Integer low;
    Integer high;
    for (const Integer& coefficient : coefficients) (coefficient > 0 ? low : high) += abs(coefficient);
    low = std::max(low, 1 - bound);
    high = std::max(high, bound + 1);
    const Alphabet alphabet = steps.alphabet(coefficients.size());
    Machine machine = {.start = low};
    machine.next = [&](const Integer& key, Column column) {
      const Integer sum = (key - low) * base_ + weigh(coefficients, alphabet, column);
      return std::clamp(sum, -low, high) + low;
    };
    machine.output = [&](const Integer& key) { return verdict_output(holds(relation, key - low, bound)); };
    const auto prove = [&](const std::string& follows) {
      return fmt::format("Automata.compares {} {} ({}) {} {} {} rfl\n    {}", list_text(coefficients),
                         relation_text(relation), bound.to_string(), low.to_string(), high.to_string(),
                         track_list(coefficients.size()), follows);
    };
    return steps.atom(comparison_text(coefficients, relation, bound), coefficients.size(), machine, prove, {});
  }

  std::optional<Atom> long_constant(Steps& steps, const Integer& constant) const override {
    const automata::Digits digits = automata::digits_of(constant, steps.numeration(), steps.development().budget());
    const std::size_t length = digits.size();
    Machine machine = {.start = length + 1};
    machine.next = [&](const Integer& key, Column digit) {
      if (key >= 2 && digits[length + 1 - key.small()] == digit) return key - 1;
      return key == length + 1 && digit == 0 ? key : 0;
    };
    machine.output = [](const Integer& key) { return key == 1 ? tells_true : tells_nothing; };
    const auto prove = [&](const std::string& follows) {
      return fmt::format("Automata.spells {} {} z0\n    {}", constant.to_string(), length, follows);
    };
    return steps.atom(fmt::format("(({} : Int) = z0)", constant.to_string()), 1, machine, prove, {});
  }

  std::optional<Atom> remainder(Steps& steps, const LinearForm& form, const Integer& modulus) const override {
    const std::size_t tracks = form.coefficients.size();
    const Alphabet alphabet = steps.alphabet(tracks);
    Machine machine;
    machine.next = [&](const Integer& key, Column column) {
      return floor_remainder(key * base_ + weigh(form.coefficients, alphabet, column), modulus);
    };
    machine.output = [&](const Integer& key) {
      return number_output(floor_remainder(key + form.constant, modulus).small());
    };
    const auto prove = [&](const std::string& follows) {
      return fmt::format("Automata.reduces {} ({}) {} {} rfl\n    {}", list_text(form.coefficients),
                         form.constant.to_string(), modulus.to_string(), track_list(tracks), follows);
    };
    return steps.atom(remainder_text(form, modulus), tracks, machine, prove, {});
  }

 private:
  std::uint32_t base_;
};

std::string dot_text(const Values& coefficients) {
  return fmt::format("(Automata.dot {} {})", list_text(coefficients), track_list(coefficients.size()));
}

}  // namespace

std::unique_ptr<Numerals> numerals_of(Numeration numeration) {
  if (!numeration.is_recurrence()) return std::make_unique<Radix>(numeration.base);
  if (numeration.q >= 1) return recurrence_numerals(numeration);
  throw NoProof(fmt::format("Lean's library has no automata in {}", describe(numeration)));
}

Integer weigh(const Values& coefficients, const Alphabet& alphabet, Column column) {
  Integer sum;
  for (std::size_t track = 0; track < coefficients.size(); ++track)
    sum += coefficients[track] * alphabet.digit(column, track);
  return sum;
}

bool holds(Relation relation, const Integer& value, const Integer& bound) {
  return relation == Relation::LessEqual ? value <= bound : (value == bound) == (relation == Relation::Equal);
}

std::string list_text(const Values& values) { return "[" + joined(mapped(values, &Integer::to_string)) + "]"; }

std::string relation_text(Relation relation) {
  if (relation == Relation::LessEqual) return "Automata.Relation.le";
  return relation == Relation::Equal ? "Automata.Relation.eq" : "Automata.Relation.ne";
}

std::string comparison_text(const Values& coefficients, Relation relation, const Integer& bound) {
  return fmt::format("({}.Holds {} ({}))", relation_text(relation), dot_text(coefficients), bound.to_string());
}

std::string remainder_text(const LinearForm& form, const Integer& modulus) {
  return fmt::format("(({} + ({})) % {})", dot_text(form.coefficients), form.constant.to_string(), modulus.to_string());
}

}  // namespace gameproof::lean::machines
