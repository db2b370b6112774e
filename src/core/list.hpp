// Finite lists of integers: immutable, and cheap to copy and to slice.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/integer.hpp"

namespace gameproof {

class List {
 public:
  List();
  /// No member is a list. More than limits::list_length of them throw LimitReached.
  explicit List(Values members);

  /// Throws InternalFault unless `value` is what boxed() gave.
  static List unboxed(const Integer& value);
  /// The list as the value of a slot, a coordinate or a variable of a counterexample.
  const Integer& boxed() const { return box_; }

  std::span<const Integer> members() const { return members_; }
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }
  std::size_t length() const { return members_.size(); }
  bool is_empty() const { return members_.empty(); }
  const Integer& operator[](std::size_t place) const { return members_[place]; }
  Values to_values() const { return {begin(), end()}; }

  /// It shares the members of this list. Requires first + length <= length().
  List slice(std::size_t first, std::size_t length) const;
  /// The greatest of its length and its members' absolute values.
  Integer size() const;
  /// "[3, 4, 5]".
  std::string to_string() const;
  std::size_t hash() const;

 private:
  explicit List(const Integer::Box* owned);
  List(Integer box, std::span<const Integer> members) : box_(std::move(box)), members_(members) {}

  Integer box_;
  std::span<const Integer> members_;
};

/// The shorter comes first, and lists of one length are in lexicographic order.
std::strong_ordering operator<=>(const List& a, const List& b);
bool operator==(const List& a, const List& b);

/// Those of a boxed list; a number is its own only member.
Values members_of(const Integer& value);

}  // namespace gameproof
