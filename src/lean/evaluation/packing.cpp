#include "lean/evaluation/packing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "core/vectors.hpp"

namespace gameproof::lean::evaluation {
namespace {

constexpr std::size_t usual_bucket = 64;
constexpr std::size_t largest_bucket = 256;  // A place is a byte.
constexpr std::size_t bits_in_a_place = 8;
/// The kernel takes about 200 MB a second, and frees it after each theorem.
constexpr double microseconds_in_a_part = 3e6;

using Bucket = std::vector<const PackedEntry*>;

/// The least power of 2 above the value, among those whose exponent is a multiple of `step`.
Integer room_for(const Integer& value, std::size_t step) {
  return power(2, std::max<std::size_t>(1, (value.bit_length() + step - 1) / step) * step);
}

std::size_t remainder(const Integer& key, std::size_t modulus) {
  return static_cast<std::size_t>(floor_remainder(key, modulus).small());
}

/// The first number is in the lowest bits.
std::string side_by_side(const Values& numbers, std::size_t width) {
  std::string digits;
  for (std::size_t first = 0; first < numbers.size() * width; first += 4) {
    unsigned digit = 0;
    for (std::size_t bit = std::min(first + 4, numbers.size() * width); bit-- > first;) {
      digit = 2 * digit + (numbers[bit / width].bit(bit % width) ? 1 : 0);
    }
    digits += "0123456789abcdef"[digit];
  }
  return "(nat_lit 0x" + std::string(digits.rbegin(), digits.rend()) + ")";
}

/// For each remainder of the least modulus that tells the keys apart, the place of its entry.
Values index_of(const Bucket& bucket) {
  for (std::size_t modulus = bucket.size();; ++modulus) {
    std::vector<bool> is_taken(modulus);
    const auto takes = [&](const PackedEntry* entry) {
      const std::size_t slot = remainder(entry->key, modulus);
      return !is_taken[slot] && (is_taken[slot] = true);
    };
    if (!std::ranges::all_of(bucket, takes)) continue;
    Values index(modulus);
    for (std::size_t place = 0; place < bucket.size(); ++place) index[remainder(bucket[place]->key, modulus)] = place;
    return index;
  }
}

std::vector<Bucket> buckets_of(const std::vector<PackedEntry>& entries) {
  // Not even, since the radixes are powers of 2.
  for (std::size_t count = entries.size() / usual_bucket | 1U;; count += 2) {
    std::vector<Bucket> buckets(count);
    for (const PackedEntry& entry : entries) buckets[remainder(entry.key, count)].push_back(&entry);
    if (std::ranges::any_of(buckets, [](const Bucket& bucket) { return bucket.size() > largest_bucket; })) continue;
    for (Bucket& bucket : buckets) {
      if (bucket.empty()) bucket.push_back(entries.data());
    }
    return buckets;
  }
}

std::string tree_of(const std::vector<std::string>& leaves, std::size_t first, std::size_t stride) {
  if (first + stride >= leaves.size()) return leaves[first];
  return fmt::format("(.node {} {})", tree_of(leaves, first, 2 * stride), tree_of(leaves, first + stride, 2 * stride));
}

}  // namespace

std::string literal(const Integer& value) { return "(nat_lit " + value.to_string() + ")"; }

Integer zigzag(const Integer& value) { return value < 0 ? -2 * value - 1 : 2 * value; }

Coding::Coding(std::vector<Variable> variables, const std::vector<Values>& keys) : variables_(std::move(variables)) {
  Integer largest;
  for (const Integer& value : filtered(flattened(keys), &Integer::is_list)) {
    for (const Integer& member : members_of(value)) largest = std::max(largest, zigzag(member));
  }
  member_radix_ = room_for(largest, 4);
  limit_ = 1;
  for (std::size_t place = 0; place < variables_.size(); ++place) {
    largest = 0;
    for (const Values& values : keys) largest = std::max(largest, digit(place, values[place]));
    radixes_.push_back(room_for(largest, variables_.size() == 1 ? 32 : 8));
    limit_ *= radixes_.back();
  }
}

Integer Coding::digit(std::size_t place, const Integer& value) const {
  if (!variables_[place].is_list) return variables_[place].is_signed ? zigzag(value) : value;
  const Values members = members_of(value);
  Integer key;
  for (std::size_t i = members.size(); i-- > 0;) key = 1 + zigzag(members[i]) + member_radix_ * key;
  return key;
}

Integer Coding::key(const Values& values) const {
  Integer key;
  for (std::size_t place = values.size(); place-- > 0;) key = digit(place, values[place]) + radixes_[place] * key;
  return key;
}

std::string Coding::text() const {
  std::string whole;
  for (std::size_t place = variables_.size(); place-- > 0;) {
    const Variable& variable = variables_[place];
    const std::string own = variable.is_list     ? "(.list " + literal(member_radix_) + ")"
                            : variable.is_signed ? ".signed"
                                                 : ".natural";
    whole = whole.empty() ? own : fmt::format("(.pair {} {} {})", literal(radixes_[place]), own, whole);
  }
  return whole;
}

std::vector<std::string> Coding::decoded(std::string key) const {
  std::vector<std::string> programs;
  for (std::size_t place = 0; place < variables_.size(); ++place) {
    const Variable& variable = variables_[place];
    const std::string radix = literal(radixes_[place]);
    const std::string own = place + 1 == variables_.size() ? key : fmt::format("(Nat.mod {} {})", key, radix);
    const std::string decode = variable.is_list     ? "Eval.listAt " + literal(member_radix_)
                               : variable.is_signed ? "Eval.unzigzag"
                                                    : "Int.ofNat";
    programs.push_back(fmt::format("({} {})", decode, own));
    key = fmt::format("(Nat.div {} {})", key, radix);
  }
  return programs;
}

PackedTable pack(const std::vector<PackedEntry>& entries, const Integer& limit) {
  Integer values = 1;
  std::size_t height = 1;
  for (const PackedEntry& entry : entries) {
    values = std::max(values, entry.value + 1);
    height = std::max(height, entry.rank + 1);
  }
  const std::size_t width = (limit * values * height).bit_length();
  const auto number_of = [&](const PackedEntry* entry) {
    return entry->key + limit * (entry->value + values * entry->rank);
  };

  PackedTable table;
  std::vector<std::string> leaves;
  double microseconds = 0;
  for (const Bucket& bucket : buckets_of(entries)) {
    if (microseconds > microseconds_in_a_part) {
      table.stops.push_back(leaves.size());
      microseconds = 0;
    }
    for (const PackedEntry* entry : bucket) microseconds += entry->microseconds;
    const Values index = index_of(bucket);
    leaves.push_back(fmt::format("\n    (.leaf ⟨{}, {}, {}, {}⟩)", literal(index.size()),
                                 side_by_side(index, bits_in_a_place), literal(bucket.size() - 1),
                                 side_by_side(mapped(bucket, number_of), width)));
  }
  table.stops.push_back(leaves.size());
  table.text = fmt::format("Eval.Table.packed {} {} {} {} {} {}", literal(limit), literal(values), literal(width),
                           literal(height), literal(leaves.size() - 1), tree_of(leaves, 0, 1));
  return table;
}

}  // namespace gameproof::lean::evaluation
