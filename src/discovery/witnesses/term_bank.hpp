// Bottom-up enumeration of small terms, in the order of their cost. Of terms that agree at a few points, only the first
// is kept (observational equivalence).
#pragma once

#include <cstdint>
#include <limits>
#include <unordered_set>
#include <vector>

#include "discovery/witnesses/subject.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {

using evaluator::Word;

/// A term that is taken whole. The cost stands for how unlikely it is, and how hard on the prover.
struct Seed {
  ExprPtr term;
  int cost = 1;
};

struct Grammar {
  std::vector<Seed> seeds;
  std::vector<Word> constants = {2};  // To multiply and divide by.
  bool is_nonlinear = false;          // Terms may be multiplied and divided by one another.
  bool is_signed = false;             // Terms that are never positive are of use.
};

class TermBank {
 public:
  using Id = std::uint32_t;
  static constexpr Word no_value = std::numeric_limits<Word>::min();

  TermBank(Subject& subject, const Grammar& grammar, std::vector<Values> points);

  std::size_t size() const { return nodes_.size(); }
  int cost(Id id) const { return nodes_[id].cost; }
  ExprPtr term(Id id) const;
  /// Of every term; no_value where it is undefined or huge.
  std::vector<Word> values_at(const Values& point) const;

 private:
  enum class Kind : std::uint8_t { Seed, Sum, Difference, Product, Quotient, Remainder };
  struct Node {
    Kind kind = Kind::Seed;
    Id left = 0;  // For a seed, its place in seeds_.
    Id right = 0;
    int cost = 0;
  };

  static Word apply(Kind kind, Word left, Word right);
  Word value_of_seed(Id place, const Values& point) const;
  Id add_number(Word number);
  void add_seed(const Seed& seed);
  void add(const Node& node);
  bool is_worth_keeping();
  void add_level(int cost);
  void combine(Kind kind, int operands, int cost);
  std::vector<Id> varying_terms(int cost) const;

  Subject& subject_;
  const Grammar& grammar_;
  std::vector<Values> points_;
  Exprs seeds_;
  std::vector<Node> nodes_;
  std::vector<Word> values_;  // A row for each node, with a column for each point.
  std::vector<Word> row_;     // Of the node in hand.
  std::unordered_set<std::uint64_t> fingerprints_;
  Id one_ = 0;
  std::vector<Id> constants_;
  Id numbers_ = 0;  // The first so many nodes.
};

}  // namespace gameproof::discovery
