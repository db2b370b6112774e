// Tries a claim shell by shell. Within a shell the order is lexicographic, which lets each variable's range follow
// from those before it; only a finished shell shows which counterexample is the smallest. So the shells are made as
// thick as the work that is left seems to allow.
//
// An instance is a tuple that meets the claim's `where`. Until a finished shell holds one, the sweep has checked
// nothing. So it gallops over the radii that narrowing shows empty, and ends a shell at the first instance in it.
//
// Shells of lists grow so fast that few are finished. Half of the work therefore goes to strips (strips.hpp), and a
// counterexample is taken for the smallest as soon as the order within its shell shows it.
#include <fmt/core.h>

#include <algorithm>

#include "evaluator/claims/claims.hpp"
#include "evaluator/claims/pace.hpp"
#include "evaluator/claims/strips.hpp"
#include "evaluator/compiled/loop.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t counterexamples_kept = 4;
constexpr Work further_counterexamples_work = 2 * work_per_millisecond;
constexpr std::size_t most_undecided = 500;
constexpr Work undecided_work = 10'000;
constexpr Work walked_work = 20'000;

/// The box with its first `count` slots kept within a radius; empty if that leaves nothing.
std::optional<Box> clipped(Box box, std::size_t count, const Integer& radius) {
  for (Interval& range : std::span(box).first(count)) {
    range = within(range, {radius, radius});
    if (range.is_empty()) return std::nullopt;
  }
  return box;
}

Bound magnitude_of(const Box& box) {
  Bound greatest = 0;
  for (const Interval& range : box) greatest = std::max(greatest, magnitudes(range).high);
  return greatest;
}

/// About the power of the radius with which the number of lists grows, near this radius.
double list_exponent(const Box& hull, const Integer& radius) {
  constexpr int steepest = 1'000;
  Integer exponent;
  for (const Interval& range : hull) {
    if (!range.shape || members_of(range).is_point()) continue;
    const Bound longest = range.shape->length.high;
    exponent += longest <= radius ? longest.value : 2 * (radius + 2);
  }
  return static_cast<double>(std::min(exponent, Integer(steepest)).small());
}

class Sweeper {
 public:
  Sweeper(Interpreter& interpreter, Compiler* compiler, const Claim& claim, std::optional<Integer> up_to)
      : interpreter_(interpreter),
        compiler_(compiler),
        claim_(claim),
        up_to_(std::move(up_to)),
        has_lists_(has_list(claim.variables)),
        is_in_order_(claim.variables.size() == 1 && !claim.variables[0].is_signed && !has_lists_),
        started_at_(interpreter.budget->spent()),
        pace_(claim.variables.size()) {}

  Sweep run() {
    const Override own_allowance(interpreter_.walker.scan_allowance, std::nullopt);
    stop_ = within_limits([&] { claim_.variables.empty() ? cover_point() : cover_range(); }).stop;
    if (stop_ && reached_) covered_ = std::max(covered_, *reached_ - 1);
    return conclude();
  }

 private:
  struct Counterexample {
    Values values;
    Verdict verdict;
  };

  Work spent() const { return interpreter_.budget->spent() - started_at_; }

  void cover_point() {
    result_.is_finite = true;
    visit({});
    is_exhausted_ = true;
  }

  void cover_range() {
    conditions_.variables = claim_.variables;
    conditions_.require(claim_.where, interpreter_.simplifier);
    hull_ = ranges().hull(extend({}, 0, claim_.variables));
    result_.is_finite = !hull_ || magnitude_of(*hull_).is_finite();
    is_exhausted_ = !hull_;
    if (has_lists_ && !result_.is_finite && !up_to_) share_work_with_strips();
    cover_shells();
    if (found_.empty()) return;
    wanted_ = counterexamples_kept;
    const Work allowed = 2 * spent() + further_counterexamples_work;
    within_share(interpreter_.budget, allowed, [&] {
      const Override in_share(started_at_, 0);
      pace_ = Pace(claim_.variables.size());
      cover_shells();
    });
  }

  void cover_shells() {
    while (!has_enough() && cover_shell()) {
    }
  }

  bool has_enough() const {
    return found_.size() >= wanted_ && (!has_lists_ || is_settled(found_[wanted_ - 1].values));
  }

  /// Whether all tuples before this one have been visited.
  bool is_settled(const Values& values) const {
    if (is_in_order_ || values.empty() || magnitude(values) <= covered_) return true;
    return frontier_ && !comes_before(*frontier_, values);
  }

  void share_work_with_strips() {
    within_share(interpreter_.budget, interpreter_.budget->remaining() / 2, [&] {
      const Override in_share(started_at_, 0);
      cover_shells();
    });
    if (!found_.empty() || is_exhausted_ || undecided_ || provisional_) return;
    strips_ = cover_strips(interpreter_, conditions_, *hull_, covered_, [&](const Values& values) {
      const PointResult point = evaluate_claim(interpreter_, claim_, values);
      if (point.is_provisional) return Trial::Undecided;
      if (point.instance == Instance::Holds) return Trial::Passed;
      if (point.instance == Instance::Excluded) return Trial::Excluded;
      note(values, point);
      return Trial::Failed;
    });
    pace_ = Pace(claim_.variables.size());
  }

  Ranges ranges() const { return {interpreter_.analysis, conditions_}; }

  /// Moves on to just before the nearest radius at which an instance may lie. False if there is none to be tried.
  bool skip_to_nearest() {
    if (is_exhausted_) return false;
    const std::optional<Integer> nearest = ranges().outside(*hull_, covered_).nearest;
    is_exhausted_ = !nearest;
    if (!nearest) return false;
    covered_ = *nearest - 1;
    return !up_to_ || *nearest <= *up_to_;
  }

  /// The same with more effort, by exponential search. `a + b == 10 ^ 20` keeps neither variable from 0, yet narrowing
  /// refutes it within any radius below half of that.
  bool gallop_to_nearest() {
    const auto skip_if_empty = [&](const Integer& thickness) {
      const std::optional<Box> box = clipped(*hull_, hull_->size(), covered_ + thickness);
      if (box && ranges().outside(*box, covered_).nearest) return false;
      covered_ += thickness;
      has_galloped_ = true;
      return true;
    };
    for (Integer leap = 1; skip_to_nearest(); leap *= 2) {
      if (skip_if_empty(leap)) continue;
      if (leap == 1) return true;
      while (leap > 1) skip_if_empty(leap = floor_divide(leap, 2));
      return skip_to_nearest();
    }
    return false;
  }

  /// False if there is none left.
  bool cover_shell() {
    if (!(first_instance_ ? skip_to_nearest() : gallop_to_nearest())) return false;
    const Integer thickness = pace_.next(spent(), interpreter_.budget->remaining(), list_exponent(*hull_, covered_));
    shell_ = {covered_, covered_ + thickness};
    if (up_to_) shell_.outer = std::min(shell_.outer, *up_to_);
    const std::size_t before = found_.size();
    // The first shells go without code, which a short range would not repay.
    const bool uses_code =
        compiler_ != nullptr && !has_lists_ && shell_.outer < endless && (loop_ || spent() >= walked_work);
    if (!uses_code || !cover_in_words()) {
      Tuples tuples(interpreter_.analysis, conditions_, {}, {.shell = shell_});
      while (tuples.next() == Tuples::Step::Found && visit(tuples.values())) {
      }
    }
    if (has_lists_ && has_enough()) return true;  // The shell is not finished.
    covered_ = is_in_order_ && found_.size() > before ? *reached_ : shell_.outer;
    return true;
  }

  /// A thickness that was paced on empty shells may be far too great for one with instances.
  void note_instance(const Integer& radius) {
    if (first_instance_ && *first_instance_ <= radius) return;
    first_instance_ = radius;
    if (is_in_order_ || !found_.empty() || radius >= shell_.outer) return;
    shell_.outer = radius;
    pace_ = Pace(claim_.variables.size());
  }

  /// What the outer radius leaves of each variable's range. Empty if it leaves no instance.
  std::optional<Loop::Radii> radii_of_shell() {
    const auto narrowed = [&](std::optional<Box> box) {
      return box && (box->size() == 1 || !ranges().narrow(*box).is_empty) ? box : std::nullopt;
    };
    const std::optional<Box> by_first = narrowed(clipped(*hull_, 1, shell_.outer));
    const std::optional<Box> by_all = by_first ? narrowed(clipped(*by_first, hull_->size(), shell_.outer)) : by_first;
    if (!by_first || !by_all) return std::nullopt;
    word_ranges_.clear();
    for (const Interval& range : *by_all) word_ranges_.push_back({range.low.value.small(), range.high.value.small()});
    const bool has_clipped = by_all->front() != by_first->front();
    return Loop::Radii{shell_.inner.small(), shell_.outer.small(), finished_, has_clipped, word_ranges_};
  }

  /// Leaves to visit() only the values that do not plainly pass. False if the loop itself gets stuck.
  bool cover_in_words() {
    if (!loop_) {
      Box box;
      Loop loop(*compiler_, conditions_, box, {});
      body_ = compiler_->compile(interpreter_.simplifier.simplify(claim_.body), box);
      loop.add_visit_work(1 + body_.work);
      loop_ = std::move(loop);
    }
    Frame slots = {};
    Machine machine = {interpreter_};
    const auto passes = [&] {
      try {
        return !machine.is_stuck && body_.get(slots.data(), machine) != 0 && !machine.is_stuck;
      } catch (const LimitReached& stop) {
        is_evaluating_ = true;
        if (stop.limit() != Limit::Size) throw;
        interpreter_.spend(undecided_work);
        return false;
      }
    };
    std::optional<Loop::Radii> planned = radii_of_shell();
    if (!planned) return true;
    Loop::Radii& radii = *planned;
    const std::span<const Word> tuple(slots.data(), claim_.variables.size());
    const auto visit_tuple = [&] {
      machine.is_stuck = machine.is_too_deep = false;
      machine.height = machine.recursive_calls = 0;
      return visit(Values(tuple.begin(), tuple.end()));
    };
    const auto visit_seeking = [&] {
      const Word radius = std::abs(std::ranges::max(tuple, {}, [](Word value) { return std::abs(value); }));
      if (radius > radii.outer || !passes()) return visit_tuple();
      note_instance(radius);
      radii.has_clipped = radii.has_clipped || shell_.outer < radii.outer;
      radii.outer = shell_.outer.small();
      return true;
    };
    const bool is_seeking = !first_instance_;
    try {
      const bool is_whole = loop_->run(slots.data(), machine, radii, [&] {
        if (is_seeking) [[unlikely]]
          return visit_seeking();
        return passes() || visit_tuple();
      });
      if (is_whole && !radii.has_clipped && shell_.outer == radii.outer) finished_ = radii.outer;
    } catch (const LimitReached& stop) {
      if (is_in_order_) reached_ = slots[0];
      if (stop.limit() != Limit::Size) throw;
      return false;
    }
    return !machine.is_stuck;
  }

  /// False if the shell should end here: the order is exact, so a counterexample needs nothing after it.
  bool visit(const Values& values) {
    const Integer radius = magnitude(values);
    if (radius > shell_.outer) return true;
    if (is_in_order_) reached_ = values[0];
    is_evaluating_ = true;
    const std::size_t before = found_.size();
    try {
      note(values, evaluate_claim(interpreter_, claim_, values));
    } catch (const LimitReached& stop) {
      if (stop.limit() != Limit::Size) throw;
      note_undecided(values, stop.what());
    }
    is_evaluating_ = false;
    if (!has_lists_) return !is_in_order_ || found_.size() == before;
    const bool is_next = radius == shell_.inner + 1 && !found_.empty() && is_lexicographic(conditions_);
    if (is_next && !is_settled(values)) frontier_ = values;
    return !has_enough();
  }

  void note(const Values& values, const PointResult& point) {
    if (point.instance == Instance::Fails && point.is_provisional) return note_undecided(values, provisional_reason);
    if (point.instance == Instance::Fails || point.instance == Instance::Undefined) {
      const auto place = std::ranges::upper_bound(found_, values, comes_before, &Counterexample::values);
      if (place != found_.begin() && (place - 1)->values == values) return;  // A shell may be covered twice.
      found_.insert(place, {values, point.instance == Instance::Fails ? Verdict::Refuted : Verdict::Undefined});
      if (found_.size() > counterexamples_kept) found_.pop_back();
    } else if (point.is_provisional && (!provisional_ || comes_before(values, *provisional_))) {
      provisional_ = values;
    }
    if (point.meets_where) note_instance(magnitude(values));
  }

  void note_undecided(const Values& values, const std::string& reason) {
    if (!undecided_ || comes_before(values, *undecided_)) {
      undecided_ = values;
      undecided_reason_ =
          values.empty() ? reason : fmt::format("at {}, {}", describe(claim_.variables, values), reason);
    }
    // Only a definite counterexample can still come, so each further search gets little.
    interpreter_.walker.scan_allowance =
        std::min(interpreter_.budget->remaining() / most_undecided, work_per_millisecond);
    interpreter_.spend(undecided_work);
    if (++undecided_count_ >= most_undecided) throw LimitReached(Limit::Work, reason);
  }

  /// Why covering the whole range would not be a proof; empty if it would.
  std::string reservation() const {
    if (undecided_) return undecided_reason_;
    if (provisional_) return provisional_reason;
    if (!is_exhausted_) return {};
    for (const Declaration used : dependencies(interpreter_.module, {claim_.where, claim_.body})) {
      if (used.kind != Declaration::Kind::Game || !interpreter_.rulebook.is_provisional(used.index)) continue;
      return fmt::format("the rules of `{}` are not known to be defined at all parameters",
                         interpreter_.module.games[used.index].name);
    }
    return {};
  }

  void report_counterexamples() {
    Finding& finding = result_.finding;
    const Values& first = found_[0].values;
    const auto precedes = [&](const std::optional<Values>& other) { return other && comes_before(*other, first); };
    finding = {.verdict = found_[0].verdict, .method = Method::Exhaustion, .counterexample = first};
    finding.is_smallest = is_settled(first) && !precedes(undecided_) && !precedes(provisional_);
    for (std::size_t i = 1; i < found_.size() && is_settled(found_[i].values); ++i) {
      result_.next_counterexamples.push_back(found_[i].values);
    }
  }

  /// Up to this radius every tuple was decided, and none is a counterexample. Negative if there is no such radius.
  Integer unrefuted_radius() const {
    Integer radius = up_to_ ? std::min(covered_, *up_to_) : covered_;
    if (undecided_) radius = std::min(radius, magnitude(*undecided_) - 1);
    if (!found_.empty()) radius = std::min(radius, magnitude(found_[0].values) - 1);
    if (!is_exhausted_ || !hull_ || !result_.is_finite) return radius;
    return std::min(radius, magnitude_of(*hull_).value);  // The last shell may reach beyond the range.
  }

  /// For a sweep that found neither a counterexample nor a proof.
  void report_range(const Integer& unrefuted) {
    Finding& finding = result_.finding;
    if (is_exhausted_) result_.is_finite = false;  // More work would end the same way.
    const bool is_stuck_at_first_instance = !first_instance_ && (is_evaluating_ || undecided_);
    const bool is_all_decided = is_exhausted_ && !undecided_;
    // A range that galloping has shown to be empty is a result, though has_instance tells how little it is worth.
    if (is_stuck_at_first_instance && !has_galloped_) {
      result_.checked_up_to.reset();
    } else if (unrefuted >= 0 || is_all_decided) {
      finding = {.verdict = Verdict::Bounded, .method = Method::Exhaustion, .range = result_.checked_up_to};
    }
    if (finding.verdict == Verdict::Bounded) finding.list_ranges = strips_;
    finding.reason = reservation();
    // A sweep of an endless range always ends at a limit, which therefore explains nothing.
    if (finding.reason.empty() && stop_ && (result_.is_finite || !result_.checked_up_to)) {
      finding.reason = stop_->what();
      finding.limit = stop_->limit();
    }
  }

  Sweep conclude() {
    // A prover may yet show the claim undefined where it passed provisionally.
    const Integer unrefuted = unrefuted_radius();
    const Integer confirmed = provisional_ ? std::min(unrefuted, magnitude(*provisional_) - 1) : unrefuted;
    if (confirmed >= 0) result_.checked_up_to = confirmed;
    if (!found_.empty()) {
      report_counterexamples();
    } else if (is_exhausted_ && reservation().empty()) {
      result_.is_finite = true;
      result_.finding = {.verdict = Verdict::Proved, .method = Method::Exhaustion};
    } else {
      report_range(unrefuted);
    }
    const bool is_range_reported = result_.checked_up_to && found_.empty();
    result_.has_instance = first_instance_ && (!is_range_reported || first_instance_ <= result_.checked_up_to);
    return std::move(result_);
  }

  Interpreter& interpreter_;
  Compiler* compiler_;
  const Claim& claim_;
  std::optional<Integer> up_to_;
  bool has_lists_;
  bool is_in_order_;  // Lexicographic order is the order of counterexamples.
  Work started_at_;
  Pace pace_;
  Conditions conditions_;
  std::optional<Box> hull_;
  std::optional<Loop> loop_;
  Operand body_;
  Word finished_ = -1;  // This and the next are as in Loop::Radii.
  std::vector<WordRange> word_ranges_;

  Shell shell_ = {-1, 0};                  // That is being covered.
  std::optional<Integer> first_instance_;  // The least radius of any that was met.
  Integer covered_ = -1;                   // Every tuple up to this radius has been visited.
  std::optional<Integer> reached_;         // With is_in_order_: every value before this one has been visited.
  bool is_evaluating_ = false;
  bool has_galloped_ = false;
  bool is_exhausted_ = false;
  std::optional<LimitReached> stop_;
  std::vector<Counterexample> found_;  // In order.
  std::size_t wanted_ = 1;             // How many of them are looked for.
  std::optional<Values> frontier_;     // With lists: it and all tuples before it have been visited.
  std::vector<ListRange> strips_;
  std::optional<Values> provisional_;  // In this and the next, the first such values.
  std::optional<Values> undecided_;
  std::string undecided_reason_;
  std::size_t undecided_count_ = 0;
  Sweep result_;
};

}  // namespace

Sweep sweep_claim(Interpreter& interpreter, Compiler* compiler, const Claim& claim,
                  const std::optional<Integer>& up_to) {
  return Sweeper(interpreter, compiler, claim, up_to).run();
}

}  // namespace gameproof::evaluator
