#include "checker/windows.hpp"

#include <algorithm>
#include <map>

#include "checker/generalise_links.hpp"
#include "core/vectors.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::checker {
namespace {

using discovery::minus;
using discovery::plus;

constexpr std::int64_t sampled_heaps = 64;
constexpr std::int64_t greatest_divisor = 16;

/// floor((factor * heap + addend) / divisor), or 0 if that is negative.
struct Width {
  std::int64_t factor = 0;
  std::int64_t addend = 0;
  std::int64_t divisor = 1;

  std::int64_t at(std::int64_t heap) const { return std::max<std::int64_t>(factor * heap + addend, 0) / divisor; }
  ExprPtr at(const ExprPtr& heap) const {
    const ExprPtr share = discovery::divided(plus(discovery::times(factor, heap), addend), divisor);
    return addend < 0 ? make(Op::Max, {share, make_number(0)}) : share;
  }
};

/// The number of options, by heap.
using Widths = std::map<std::int64_t, std::int64_t>;

/// Of the small heaps that are positions. Empty unless the options of each are the heaps just below it.
Widths sampled_widths(Engines& engines, GameId game, Budget& budget) {
  Widths widths;
  for (std::int64_t heap = 0; heap < sampled_heaps; ++heap) {
    if (!engines.evaluator().is_position(game, {heap}, budget)) continue;
    const std::vector<Option> options = engines.evaluator().options(game, {heap}, sampled_heaps, budget);
    const auto is_in_window = [&](const Option& option) {
      return heap - std::ssize(options) <= option.parts[0][0] && option.parts[0][0] < heap;
    };
    if (!std::ranges::all_of(options, is_in_window)) return {};
    widths[heap] = std::ssize(options);
  }
  return widths;
}

std::optional<Width> fitted(const Widths& widths) {
  if (std::ssize(widths) < sampled_heaps / 2) return std::nullopt;
  for (std::int64_t divisor = 2; divisor <= greatest_divisor; ++divisor) {
    for (std::int64_t factor = 1; factor < divisor; ++factor) {
      for (std::int64_t addend = divisor - 1; addend >= -2 * divisor; --addend) {
        const Width width = {factor, addend, divisor};
        const auto fits = [&](const auto& sample) { return width.at(sample.first) == sample.second; };
        if (std::ranges::all_of(widths, fits)) return width;
      }
    }
  }
  return std::nullopt;
}

/// The three lemmas. Each is the next claim of the module, and may use those before it.
class WindowLemmas {
 public:
  WindowLemmas(const Module& module, GameId game, Width width, std::int64_t least_heap)
      : module_(module), game_(game), width_(width), least_heap_(least_heap) {}

  Claim bound() const { return lemma("at_most_the_width", {heap_}, is_position(), at_most(grundy(x_), width_.at(x_))); }

  Claim covering(ClaimId bound) const {
    const Variable value = {.name = unused_name(module_, "v")};
    const Variable other = {.name = unused_name(module_, "y")};
    const ExprPtr v = make_reference(1, value);
    const ExprPtr y = make_reference(2, other);
    const ExprPtr is_in_window = all_of({at_most(minus(x_, width_.at(x_)), y), at_most(y, x_)});
    const ExprPtr is_taken = make_quantifier(Op::Exists, 2, {other}, is_in_window, make(Op::Equal, {grundy(y), v}));
    const ExprPtr is_small = all_of({is_position(), at_most(v, width_.at(x_))});
    Claim claim = lemma("window_has_each_value", {heap_, value}, is_small, is_taken);
    const ClaimId itself = module_.claims.size();
    claim.hints.lemmas = {{itself, {before_, v}}, {itself, {before_, grundy(x_)}}, {bound, {x_}}};
    claim.hints.witnesses = {x_};
    return claim;
  }

  Claim recurrence(ClaimId bound, ClaimId covering) const {
    const ExprPtr width = width_.at(x_);
    const ExprPtr has_grown = make(Op::Greater, {width, width_.at(before_)});
    const ExprPtr value = make(Op::If, {has_grown, width, grundy(minus(before_, width))});
    Claim claim = lemma("window_recurrence", {heap_}, at_most(make_number(least_heap_ + 1), x_),
                        make(Op::Equal, {grundy(x_), value}));
    claim.hints.lemmas = {{covering, {before_, grundy(x_)}}, {bound, {x_}}};
    return claim;
  }

 private:
  static ExprPtr at_most(const ExprPtr& left, const ExprPtr& right) { return make(Op::LessEqual, {left, right}); }
  ExprPtr is_position() const { return least_heap_ == 0 ? make_truth(true) : at_most(make_number(least_heap_), x_); }
  ExprPtr grundy(const ExprPtr& heap) const { return make_game_query(Op::Grundy, game_, {make(Op::Tuple, {heap})}); }

  Claim lemma(const std::string& name, std::vector<Variable> variables, ExprPtr where, ExprPtr body) const {
    Claim claim;
    claim.name = unused_name(module_, name);
    claim.kind = ClaimKind::Lemma;
    claim.variables = std::move(variables);
    claim.where = std::move(where);
    claim.body = std::move(body);
    return claim;
  }

  const Module& module_;
  GameId game_;
  Width width_;
  std::int64_t least_heap_;
  Variable heap_ = module_.games[game_].variables[0];
  ExprPtr x_ = make_reference(0, heap_);
  ExprPtr before_ = plus(x_, -1);
};

}  // namespace

bool prove_window_recurrence(Engines& engines, GameId game, std::vector<CheckedClaim>& lemmas, Budget& budget) {
  Module& module = engines.module();
  const Game& rules = module.games[game];
  if (!may_have_link(engines, game) || !admits_sums(rules) || rules.is_misere) return false;
  if (rules.variables.size() != 1 || !rules.givens.empty()) return false;
  const Widths widths = sampled_widths(engines, game, budget);
  const std::optional<Width> width = fitted(widths);
  if (!width) return false;

  // Each step rests on those before it. Only the last becomes a fact, as the others would lead Z3 astray.
  std::vector<ClaimId> steps;
  const auto is_proved = [&](Claim claim) {
    const TraceStep step(budget, claim.name);
    ClaimCheck check(engines, module.add(std::move(claim)));
    engines.add_step(check.id(), std::nullopt, steps);
    check.run(stage::guess_cross_check, budget);
    if (!check.evidence().counterexample()) check.run(stage::guess_long_smt, budget);
    if (!check.evidence().is_proved()) return false;
    steps.push_back(check.id());
    lemmas.push_back(check.verdict(budget));
    return true;
  };
  const WindowLemmas guessed(module, game, *width, widths.begin()->first);
  if (!is_proved(guessed.bound()) || !is_proved(guessed.covering(steps[0]))) return false;
  if (!is_proved(guessed.recurrence(steps[0], steps[1]))) return false;
  engines.add_fact(steps.back(), budget);
  return true;
}

}  // namespace gameproof::checker
