// Lists candidates for some variables, lazily: every point that matters (conditions.hpp), and few others.
#pragma once

#include "evaluator/ranges/conditions.hpp"

namespace gameproof::evaluator {

/// The tuples whose greatest absolute value lies in inner + 1 .. outer.
struct Shell {
  Integer inner;
  Integer outer;
};

/// In lexicographic order. Each variable's range is worked out anew once those before it are fixed.
class Tuples {
 public:
  struct Settings {
    std::optional<Shell> shell;
    std::vector<bool> descending;  // For each variable; empty if all ascend.
    Trust trust = Trust::None;
    bool may_trust = false;  // Definedness is trusted where nothing else gives a finite range.
  };
  /// Unbounded and Endless are final: a variable's range has no end that is known, or is shown to have none.
  enum class Step : std::uint8_t { Found, Done, Unbounded, Endless };

  /// `outer` holds the values of the slots before the variables.
  Tuples(Analysis& analysis, const Conditions& conditions, Values outer, Settings settings);

  Step next();
  /// Of all slots.
  const Values& values() const { return values_; }
  /// After Unbounded or Endless.
  const Variable& open_variable() const { return conditions_.variables[levels_.size()]; }
  /// What to bound: the open variable, or the length or the members of that list.
  std::string open_term() const { return open_variable().name; }
  /// After the first next(): whether the conditions are known to be defined everywhere.
  bool is_defined() const { return is_defined_; }
  bool has_trusted() const { return has_trusted_; }

 private:
  struct Level {
    Interval rest;            // What lies after the current run.
    Interval other = {1, 0};  // The piece on the far side of a shell's interior.
    int direction = 1;
    std::int64_t run = 0;     // Values that are still to be taken one after another.
    std::int64_t stride = 0;  // The length of the last run.
    Trust trust = Trust::None;
  };

  Box box_at(std::size_t depth) const;
  Step open();
  bool advance(Level& level);
  bool tighten(Level& level);

  Analysis& analysis_;
  const Conditions& conditions_;
  Settings settings_;
  Values values_;
  std::vector<Level> levels_;
  bool has_started_ = false;
  bool is_defined_ = true;
  bool has_trusted_ = false;
};

/// The candidates of a quantifier. Where a range has no known end, they come shell by shell, until the allowance
/// of work is spent.
class Scan {
 public:
  /// After Restart, the candidates so far will come again.
  enum class Step : std::uint8_t { Found, Done, Restart, GaveUp };

  Scan(Analysis& analysis, const Conditions& conditions, Values outer, Work allowance);

  Step next();
  const Values& values() const { return tuples_->values(); }
  /// From now on only points where the conditions are undefined matter.
  void note_witness();
  bool is_endless() const { return is_endless_; }

 private:
  bool open_shell();

  Analysis& analysis_;
  const Conditions& conditions_;
  Values outer_;
  Work allowance_;
  Work started_at_;
  std::optional<Tuples> tuples_;
  std::optional<Box> hull_;  // Set once the scan goes by shells.
  Integer radius_ = -1;
  Integer width_ = 2;
  bool is_rest_defined_ = false;
  bool has_witness_ = false;
  bool is_endless_ = false;
};

}  // namespace gameproof::evaluator
