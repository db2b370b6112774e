// Tries a claim shell by shell. Within a shell the order is lexicographic, which lets each variable's range follow
// from those before it; only a finished shell shows which counterexample is the smallest. So the shells are made as
// thick as the work that is left seems to allow.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "evaluator/claims/claims.hpp"
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/loop.hpp"
#include "evaluator/plain/walker.hpp"
#include "evaluator/play/rulebook.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t counterexamples_kept = 4;
constexpr Work further_counterexamples_work = 2 * work_per_millisecond;
constexpr double boldest_growth = 6;  // Of the work, from one shell to the next.
constexpr std::size_t most_undecided = 500;
constexpr Work undecided_work = 10'000;
constexpr Work walked_work = 20'000;

/// Chooses the thickness of each shell, taking the work up to a radius to be a power of the radius.
class Pace {
 public:
  explicit Pace(std::size_t variables) : exponent_(static_cast<double>(variables)) {}

  Integer next(Work spent, Work remaining) {
    const auto work = static_cast<double>(std::max<Work>(spent, 1));
    if (growth_ > 1.02) exponent_ = std::clamp(std::log(work / work_) / std::log(growth_), 1.0, 64.0);
    // A shell may go through the outer variables anew, so the last one should be as thick as the others.
    const double left = 1 + 0.9 * static_cast<double>(remaining) / work;
    const double affordable =
        left <= boldest_growth ? left : std::clamp(1.2 * left / boldest_growth, 2.0, boldest_growth);
    const auto per_mille = static_cast<std::int64_t>(1000 * (std::pow(affordable, 1 / exponent_) - 1));
    Integer thickness = std::max(Integer(1), floor_divide(extent_ * per_mille, 1000));
    growth_ = extent_ == 0 ? 1 : 1 + static_cast<double>(floor_divide(1000 * thickness, extent_).small()) / 1000;
    extent_ += thickness;
    work_ = work;
    return thickness;
  }

 private:
  Integer extent_;  // The thicknesses so far, together.
  double exponent_;
  double growth_ = 1;
  double work_ = 1;
};

class Sweeper {
 public:
  Sweeper(Context& context, const Claim& claim, std::optional<Integer> up_to)
      : context_(context),
        claim_(claim),
        up_to_(std::move(up_to)),
        is_in_order_(claim.variables.size() == 1 && !claim.variables[0].is_signed),
        started_at_(context.budget->spent()),
        pace_(claim.variables.size()) {}

  Sweep run() {
    const Override patience(context_.walker->patience, std::nullopt);
    try {
      if (claim_.variables.empty()) {
        result_.is_finite = true;
        visit({});
        is_exhausted_ = true;
      } else {
        cover_range();
      }
    } catch (const LimitReached& stop) {
      stop_reason_ = stop.what();
      if (is_in_order_ && reached_) covered_ = std::max(covered_, *reached_ - 1);
    }
    return conclude();
  }

 private:
  struct Counterexample {
    Values values;
    Verdict verdict;
  };

  Work spent() const { return context_.budget->spent() - started_at_; }

  void cover_range() {
    conditions_.variables = claim_.variables;
    conditions_.require(claim_.where, context_);
    hull_ = Ranges(context_, conditions_).hull(extend({}, 0, claim_.variables));
    result_.is_finite = !hull_ || std::ranges::all_of(*hull_, &Interval::is_finite);
    is_exhausted_ = !hull_;
    while (found_.empty() && cover_shell()) {
    }
    if (found_.empty()) return;
    const Work allowed = 2 * spent() + further_counterexamples_work;
    try_within(context_, allowed, [&] {
      const Override in_share(started_at_, 0);
      pace_ = Pace(claim_.variables.size());
      while (found_.size() < counterexamples_kept && cover_shell()) {
      }
    });
  }

  /// False if there is none left.
  bool cover_shell() {
    if (is_exhausted_) return false;
    const std::optional<Integer> nearest = Ranges(context_, conditions_).outside(*hull_, covered_).nearest;
    is_exhausted_ = !nearest;
    if (!nearest) return false;
    covered_ = *nearest - 1;
    if (up_to_ && *nearest > *up_to_) return false;
    Shell shell = {covered_, covered_ + pace_.next(spent(), context_.budget->remaining())};
    if (up_to_) shell.outer = std::min(shell.outer, *up_to_);
    if (is_barren(shell)) {
      covered_ = shell.outer;
      return true;
    }
    const std::size_t before = found_.size();
    // The first shells go without code, which a short range would not repay.
    if (!context_.compiler || shell.outer >= endless || (!loop_ && spent() < walked_work) || !cover_in_words(shell)) {
      Tuples tuples(context_, conditions_, {}, {.shell = shell});
      while (tuples.next() == Tuples::Step::Found && visit(tuples.values())) {
      }
    }
    covered_ = is_in_order_ && found_.size() > before ? *reached_ : shell.outer;
    return true;
  }

  /// `a + b == 10 ^ 20` keeps neither variable from 0, but leaves every small shell empty.
  bool is_barren(const Shell& shell) const {
    if (claim_.variables.size() == 1) return false;
    Box box = *hull_;
    for (Interval& range : box) range = intersect(range, {-shell.outer, shell.outer});
    return std::ranges::any_of(box, &Interval::is_empty) || Ranges(context_, conditions_).narrow(box).is_empty;
  }

  /// Leaves to visit() only the values that do not plainly pass. False if the loop itself gets stuck.
  bool cover_in_words(const Shell& shell) {
    if (!loop_) {
      Box box;
      Loop loop(context_, conditions_, box, {});
      body_ = context_.compiler->compile(simplify(claim_.body, context_), box);
      loop.add_visit_work(1 + body_.work);
      loop_ = std::move(loop);
    }
    Frame slots = {};
    Machine machine = {context_};
    const auto passes = [&] {
      try {
        return !machine.is_stuck && body_.get(slots.data(), machine) != 0 && !machine.is_stuck;
      } catch (const LimitReached& stop) {
        is_trying_ = true;
        if (stop.limit() != Limit::Size) throw;
        context_.spend(undecided_work);
        return false;
      }
    };
    Loop::Radii radii = {shell.inner.small(), shell.outer.small(), finished_, false};
    try {
      const bool is_whole = loop_->run(slots.data(), machine, radii, [&] {
        if (passes()) [[likely]]
          return result_.has_instance = true;
        machine.is_stuck = machine.is_too_deep = false;
        machine.height = machine.recursive_calls = 0;
        return visit(Values(slots.begin(), slots.begin() + static_cast<std::ptrdiff_t>(claim_.variables.size())));
      });
      if (is_whole && !radii.has_cut) finished_ = radii.outer;
    } catch (const LimitReached& stop) {
      if (is_in_order_) reached_ = slots[0];
      if (stop.limit() != Limit::Size) throw;
      return false;
    }
    return !machine.is_stuck;
  }

  /// False if the shell should end here: the order is exact, so a counterexample needs nothing after it.
  bool visit(const Values& values) {
    if (is_in_order_) reached_ = values[0];
    is_trying_ = true;
    const std::size_t before = found_.size();
    try {
      note(values, try_claim(context_, claim_, values));
    } catch (const LimitReached& stop) {
      if (stop.limit() != Limit::Size) throw;
      note_undecided(values, stop.what());
    }
    is_trying_ = false;
    return !is_in_order_ || found_.size() == before;
  }

  void note(const Values& values, const Trial& trial) {
    if (trial.instance == Instance::Fails && trial.is_doubted) return note_undecided(values, doubt_reason);
    if (trial.instance != Instance::Excluded) result_.has_instance = true;
    if (trial.instance == Instance::Fails || trial.instance == Instance::Undefined) {
      const auto place = std::ranges::upper_bound(found_, values, comes_before, &Counterexample::values);
      if (place != found_.begin() && (place - 1)->values == values) return;  // A shell may be covered twice.
      found_.insert(place, {values, trial.instance == Instance::Fails ? Verdict::Refuted : Verdict::Undefined});
      if (found_.size() > counterexamples_kept) found_.pop_back();
    } else if (trial.is_doubted && (!doubted_ || comes_before(values, *doubted_))) {
      doubted_ = values;
    }
  }

  void note_undecided(const Values& values, const std::string& reason) {
    if (!undecided_ || comes_before(values, *undecided_)) {
      undecided_ = values;
      undecided_reason_ =
          values.empty() ? reason : fmt::format("at {}, {}", describe(claim_.variables, values), reason);
    }
    // Only a definite counterexample can still come, so each further search gets little.
    context_.walker->patience = std::min(context_.budget->remaining() / most_undecided, work_per_millisecond);
    context_.spend(undecided_work);
    if (++undecided_count_ >= most_undecided) throw LimitReached(Limit::Work, reason);
  }

  /// Why covering the whole range would not be a proof; empty if it would.
  std::string reservation() const {
    if (undecided_) return undecided_reason_;
    if (doubted_) return doubt_reason;
    if (!is_exhausted_) return {};
    for (const Declaration used : dependencies(context_.module, {claim_.where, claim_.body})) {
      if (used.kind != Declaration::Kind::Game || !context_.rulebook->is_doubted(used.index)) continue;
      return fmt::format("the rules of `{}` are not known to be defined at all parameters",
                         context_.module.games[used.index].name);
    }
    return {};
  }

  void report_counterexamples() {
    Finding& finding = result_.finding;
    const Values& first = found_[0].values;
    const auto is_settled = [&](const Values& values) {
      return is_in_order_ || values.empty() || magnitude(values) <= covered_;
    };
    const auto precedes = [&](const std::optional<Values>& other) { return other && comes_before(*other, first); };
    finding = {.verdict = found_[0].verdict, .method = Method::Exhaustion, .counterexample = first};
    finding.is_smallest = is_settled(first) && !precedes(undecided_) && !precedes(doubted_);
    for (std::size_t i = 1; i < found_.size() && is_settled(found_[i].values); ++i) {
      result_.next_counterexamples.push_back(found_[i].values);
    }
  }

  Sweep conclude() {
    Integer passed = up_to_ ? std::min(covered_, *up_to_) : covered_;
    if (undecided_) passed = std::min(passed, magnitude(*undecided_) - 1);
    if (!found_.empty()) passed = std::min(passed, magnitude(found_[0].values) - 1);
    if (is_exhausted_ && hull_ && result_.is_finite) {
      Integer greatest;
      for (const Interval& range : *hull_) greatest = std::max(greatest, abs(range).high.value);
      passed = std::min(passed, greatest);
    }
    const bool has_range = passed.sign() >= 0;
    if (doubted_) passed = std::min(passed, magnitude(*doubted_) - 1);  // A prover may yet show it undefined there.
    if (passed.sign() >= 0) result_.checked_up_to = passed;
    if (!found_.empty()) {
      report_counterexamples();
      return std::move(result_);
    }
    Finding& finding = result_.finding;
    finding.reason = reservation();
    if (is_exhausted_ && finding.reason.empty()) {
      result_.is_finite = true;
      finding = {.verdict = Verdict::Proved, .method = Method::Exhaustion};
      return std::move(result_);
    }
    if (is_exhausted_) result_.is_finite = false;  // More work would end the same way.
    const bool is_stuck_at_first = !result_.has_instance && (is_trying_ || undecided_);
    if (is_stuck_at_first) {
      result_.checked_up_to.reset();
    } else if (has_range || (is_exhausted_ && !undecided_)) {
      finding.verdict = Verdict::Bounded;
      finding.method = Method::Exhaustion;
      finding.range = result_.checked_up_to;
    }
    // A sweep of an endless range always ends at a limit, which therefore explains nothing.
    if (finding.reason.empty() && (result_.is_finite || !result_.checked_up_to)) finding.reason = stop_reason_;
    return std::move(result_);
  }

  Context& context_;
  const Claim& claim_;
  std::optional<Integer> up_to_;
  bool is_in_order_;  // Lexicographic order is the order of counterexamples.
  Work started_at_;
  Pace pace_;
  Conditions conditions_;
  std::optional<Box> hull_;
  std::optional<Loop> loop_;
  Operand body_;
  Word finished_ = -1;  // As in Loop::Radii.

  Integer covered_ = -1;            // Every tuple up to this radius has been visited.
  std::optional<Integer> reached_;  // With is_in_order_: every value before this one has been visited.
  bool is_trying_ = false;
  bool is_exhausted_ = false;
  std::string stop_reason_;
  std::vector<Counterexample> found_;  // In order.
  std::optional<Values> doubted_;      // In this and the next, the first such values.
  std::optional<Values> undecided_;
  std::string undecided_reason_;
  std::size_t undecided_count_ = 0;
  Sweep result_;
};

}  // namespace

Trial try_claim(Context& context, const Claim& claim, const Values& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].sign() < 0 && !claim.variables[i].is_signed) return {Instance::Excluded};
  }
  Walker& walker = *context.walker;
  const std::size_t doubts = walker.doubts();
  const std::optional<Integer> applies = walker.run(claim.where, values);
  if (applies == 0) return {Instance::Excluded, walker.doubts() != doubts};
  const std::optional<Integer> holds = applies ? walker.run(claim.body, values) : std::nullopt;
  if (!holds) return {Instance::Undefined};
  return {*holds == 0 ? Instance::Fails : Instance::Holds, walker.doubts() != doubts};
}

Sweep sweep_claim(Context& context, const Claim& claim, const std::optional<Integer>& up_to) {
  return Sweeper(context, claim, up_to).run();
}

}  // namespace gameproof::evaluator
