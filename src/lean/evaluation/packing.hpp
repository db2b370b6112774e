// Keys and tables as the numbers that lean/Gameproof/Evaluation/{Coding,Table}.lean read.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::lean::evaluation {

/// A natural number that Lean takes as it is.
std::string literal(const Integer& value);
Integer zigzag(const Integer& value);

class Coding {
 public:
  /// One that fits all these keys. It is generous, so that the claims of a file mostly get the same one.
  Coding(std::vector<Variable> variables, const std::vector<Values>& keys);

  const std::vector<Variable>& variables() const { return variables_; }
  const Integer& limit() const { return limit_; }
  const Integer& radix(std::size_t place) const { return radixes_[place]; }
  const Integer& member_radix() const { return member_radix_; }
  Integer key(const Values& values) const;

  /// The `Eval.Coding`.
  std::string text() const;
  /// A program for each variable, from the natural number of this name.
  std::vector<std::string> decoded(std::string key) const;

 private:
  Integer digit(std::size_t place, const Integer& value) const;

  std::vector<Variable> variables_;
  Integer member_radix_;
  Values radixes_;
  Integer limit_;
};

struct PackedEntry {
  Integer key;
  Integer value;  // Not negative.
  std::size_t rank = 0;
  double microseconds = 0;  // To check it.
};

struct PackedTable {
  std::string text;  // The `Eval.Table`.
  std::vector<std::size_t>
      stops;  // Where the buckets are cut into parts, each for one theorem. The last is their number.
};

/// Requires an entry, and distinct keys below the limit.
PackedTable pack(const std::vector<PackedEntry>& entries, const Integer& limit);

}  // namespace gameproof::lean::evaluation
