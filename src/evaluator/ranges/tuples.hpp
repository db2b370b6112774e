// Lists candidates for some variables, lazily: every point that matters (conditions.hpp), and few others.
#pragma once

#include "evaluator/ranges/listing.hpp"
#include "evaluator/ranges/runs.hpp"

namespace gameproof::evaluator {

class ListTuples;

/// Each variable's range is worked out anew once those before it are fixed.
class Tuples : public Listing {
 public:
  /// `outer` holds the values of the slots before the variables.
  Tuples(Analysis& analysis, const Conditions& conditions, Values outer, Settings settings);
  Tuples(Tuples&&) noexcept;
  ~Tuples();

  Step next();
  /// Of all slots.
  const Values& values() const;
  /// After Unbounded or Endless.
  const Variable& open_variable() const;
  /// What to bound: the open variable, or the length or the members of that list, as in "len(d)".
  std::string open_term() const;
  /// After the first next(): whether the conditions are known to be defined everywhere.
  bool is_defined() const;
  bool has_trusted() const;

 private:
  struct Level {
    Runs runs;
    Trust trust;
  };

  Box box_at(std::size_t depth) const;
  Step open();

  Analysis& analysis_;
  const Conditions& conditions_;
  std::unique_ptr<ListTuples> with_lists_;  // If set, it does all the work.
  Settings settings_;
  Values values_;
  std::vector<Level> levels_;
  bool has_started_ = false;
  bool is_defined_ = true;
  bool has_trusted_ = false;
};

/// Whether the candidates of a shell come in lexicographic order. Only a pattern takes its variables out of turn.
bool is_lexicographic(const Conditions& conditions);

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
