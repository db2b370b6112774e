// Lists the candidates for variables of which some are lists, or stand in a pattern. Tuples hands over to it.
#pragma once

#include <variant>

#include "evaluator/ranges/listing.hpp"
#include "evaluator/ranges/matches.hpp"
#include "evaluator/ranges/odometer.hpp"
#include "evaluator/ranges/runs.hpp"

namespace gameproof::evaluator {

/// The methods are as in Tuples.
class ListTuples : Listing {
 public:
  ListTuples(Analysis& analysis, const Conditions& conditions, Values outer, Settings settings);

  Step next();
  const Values& values() const { return values_; }
  /// These two follow Unbounded or Endless.
  const Place& open_place() const { return open_place_; }
  bool is_open_below() const { return is_open_below_; }
  bool is_defined() const { return is_defined_; }
  bool has_trusted() const { return has_trusted_; }

 private:
  /// What is left to choose. A variable has its value once its range is a point.
  struct Branch {
    Box box;
    Exprs parts;  // The conditions that are not yet known to hold all over the box.
    Trust trust = Trust::None;
  };
  struct Level {
    Branch branch;
    std::variant<Runs, Matches, Odometer> choices;
    std::vector<std::size_t> slots;  // The variables to which each choice gives a value.
    bool is_last = false;            // It gives one to all that are open.
    Integer number;                  // The choice of the Runs.
    std::size_t bytes = 0;           // With the levels before it.
  };
  /// Empty for a dead end, and once a level is opened.
  using Outcome = std::optional<Step>;

  Outcome descend(Branch branch);
  Outcome choose(Branch branch, bool is_defined);
  Outcome refuse_or_trust(Branch branch, bool is_defined);
  bool take_values(const Box& box);
  bool drop_settled_parts(Branch& branch);
  bool open_matches(Branch& branch, std::size_t defined_parts);
  void open_choices(Branch branch, const Place& place);
  void push(Level level);
  bool advance(Level& level);
  std::optional<Branch> chosen(const Level& level) const;

  Ranges ranges(const Branch& branch) const { return {analysis_, conditions_, branch.parts, branch.trust}; }
  bool is_inside(const Interval& range) const;
  bool is_inside(const Box& box) const;
  Outcome found() const;

  Analysis& analysis_;
  const Conditions& conditions_;
  Settings settings_;
  Values values_;
  std::vector<Level> levels_;
  std::optional<Branch> pending_;  // To be descended into before any level advances.
  Place open_place_ = 0;
  bool is_open_below_ = false;
  bool is_defined_ = false;
  bool has_trusted_ = false;
};

}  // namespace gameproof::evaluator
