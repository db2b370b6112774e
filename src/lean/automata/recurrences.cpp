#include "lean/automata/recurrences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/machine/numeration.hpp"
#include "core/vectors.hpp"

namespace gameproof::lean::machines {
namespace {

/// The value of a form, and what it will be if the next column is zero.
struct Sums {
  Integer value;
  Integer ahead;
};

/// What each column adds.
std::vector<Sums> gains_of(const RaisedForm& form, const Steps& steps) {
  const Alphabet alphabet = steps.alphabet(form.plain.size());
  const Values places = place_values(steps.numeration(), 3);
  std::vector<Sums> gains;
  for (Column column = 0; column < alphabet.size(); ++column) {
    const Integer plain = weigh(form.plain, alphabet, column);
    const Integer raised = weigh(form.raised, alphabet, column);
    gains.push_back({plain + places[1] * raised, places[1] * plain + places[2] * raised});
  }
  return gains;
}

Sums after(const Sums& sums, const Sums& gain, Numeration numeration) {
  return {sums.ahead + gain.value, numeration.p * sums.ahead + numeration.q * sums.value + gain.ahead};
}

/// The corner of a region beyond the bound that no column leads out of. It lies above if `sign` is 1, and else below.
Sums corner_beyond(const Integer& bound, int sign, const std::vector<Sums>& gains, Numeration numeration) {
  Sums pull;
  for (const Sums& gain : gains) {
    pull = {std::max(pull.value, -sign * gain.value), std::max(pull.ahead, -sign * gain.ahead)};
  }
  // With ahead = value + pull.value, it remains that p * ahead + q * value - pull.ahead >= ahead.
  const Integer least = -floor_divide((numeration.p - 1) * pull.value - pull.ahead, numeration.p - 1 + numeration.q);
  const Integer value = std::max(least, sign * bound + 1);
  return {sign * value, sign * (value + pull.value)};
}

/// The keys of a comparison.
struct Window {
  static constexpr int low_key = 0;
  static constexpr int high_key = 1;
  static constexpr int first_pair = 3;

  Integer key_of(const Sums& sums) const {
    if (sums.value <= low.value && sums.ahead <= low.ahead) return low_key;
    if (sums.value >= high.value && sums.ahead >= high.ahead) return high_key;
    return sums.value + offset + 2 * offset * (sums.ahead + offset) + first_pair;
  }

  Sums sums_at(const Integer& key) const {
    if (key < first_pair) return key == low_key ? low : high;
    return {floor_remainder(key - first_pair, 2 * offset) - offset,
            floor_divide(key - first_pair, 2 * offset) - offset};
  }

  std::string text(const Sums& corner) const {
    return fmt::format("({}, {})", (corner.value + offset).to_string(), (corner.ahead + offset).to_string());
  }

  Sums low;
  Sums high;
  Integer offset;  // Beyond all that is reached.
};

class Recurrence final : public Numerals {
 public:
  explicit Recurrence(Numeration numeration) : numeration_(numeration) {}

  std::string term() const override { return recurrence_text(numeration_) + ".numerals"; }
  Imports imports() const override { return {"Gameproof.Numerations.Comparison"}; }

  Atom comparison(Steps& steps, const Values& coefficients, Relation relation, const Integer& bound) const override {
    return recurrence_comparison(steps, {coefficients, {}}, relation, bound);
  }

  std::optional<Atom> remainder(Steps& steps, const LinearForm& form, const Integer& modulus) const override {
    const std::size_t tracks = form.coefficients.size();
    const std::vector<Sums> gains = gains_of({form.coefficients, {}}, steps);
    Machine machine;
    machine.next = [&](const Integer& key, Column column) {
      const Sums sums = after({floor_remainder(key, modulus), floor_divide(key, modulus)}, gains[column], numeration_);
      return floor_remainder(sums.value, modulus) + modulus * floor_remainder(sums.ahead, modulus);
    };
    machine.output = [&](const Integer& key) {
      return number_output(floor_remainder(key + form.constant, modulus).small());
    };
    const auto prove = [&](const std::string& follows) {
      return fmt::format("{}.tells_remainder {} ({}) {} {} rfl\n    {}", recurrence_text(numeration_),
                         list_text(form.coefficients), form.constant.to_string(), modulus.to_string(),
                         track_list(tracks), follows);
    };
    return steps.atom(remainder_text(form, modulus), tracks, machine, prove, {});
  }

 private:
  Numeration numeration_;
};

}  // namespace

std::unique_ptr<Numerals> recurrence_numerals(Numeration numeration) {
  return std::make_unique<Recurrence>(numeration);
}

std::string recurrence_text(Numeration numeration) {
  if (numeration == automata::fibonacci) return "Numerations.Recurrence.fibonacci";
  return fmt::format("(Numerations.Recurrence.of {} {} rfl)", numeration.p, numeration.q);
}

Atom recurrence_comparison(Steps& steps, const RaisedForm& form, Relation relation, const Integer& bound) {
  const Numeration numeration = steps.numeration();
  const std::size_t tracks = form.plain.size();
  const std::vector<Sums> gains = gains_of(form, steps);
  Window window = {.low = corner_beyond(bound, -1, gains, numeration),
                   .high = corner_beyond(bound, 1, gains, numeration)};
  window.offset = power(numeration.p + 2, 3) * (abs(window.low.ahead) + abs(window.high.ahead) + 1);

  Machine machine = {.start = window.key_of({})};
  machine.next = [&](const Integer& key, Column column) {
    return window.key_of(after(window.sums_at(key), gains[column], numeration));
  };
  machine.output = [&](const Integer& key) {
    return verdict_output(holds(relation, window.sums_at(key).value, bound));
  };

  const std::string recurrence = recurrence_text(numeration);
  const std::string form_text = fmt::format("⟨{}, {}⟩", list_text(form.plain), list_text(form.raised));
  const bool is_plain = form.raised.empty();
  const auto prove = [&](const std::string& follows) {
    return fmt::format("Numerations.Recurrence.Comparison.{} {}\n    ⟨{}, {}, {}, {}, {}, {}⟩ {} {} rfl{}\n    {}",
                       is_plain ? "tells_plain" : "tells", recurrence, form_text, relation_text(relation),
                       bound.to_string(), window.offset.to_string(), window.text(window.low), window.text(window.high),
                       tracks, track_list(tracks), is_plain ? " rfl" : "", follows);
  };
  const std::string statement =
      is_plain ? comparison_text(form.plain, relation, bound)
               : fmt::format("({}.Holds (Numerations.Recurrence.Form.value {} {} {}) ({}))", relation_text(relation),
                             recurrence, form_text, track_list(tracks), bound.to_string());
  return steps.atom(statement, tracks, machine, prove, {});
}

}  // namespace gameproof::lean::machines
