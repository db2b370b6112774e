#include "periods/consequences.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "periods/repetition.hpp"

namespace gameproof::periods {
namespace {

constexpr std::size_t most_named_stretches = 4;

std::optional<Repetition> repetition_of(const Module& module, evaluator::Evaluator& evaluator, const Claim& claim,
                                        const PeriodOf& period_of, Budget& budget) {
  const auto is_natural = [](const Variable& variable) { return !variable.is_signed && !variable.is_list; };
  if (claim.variables.size() > 1 || !std::ranges::all_of(claim.variables, is_natural)) return std::nullopt;
  const ExprPtr statement = deepen(make(Op::Implies, {claim.where, claim.body}), 0, claim.variables.empty() ? 1 : 0);
  return periods::repetition_of(module, evaluator, statement, period_of, budget);
}

/// Notes the periods that it is asked for, since the proof rests on those.
class Witness final : public Oracle {
 public:
  explicit Witness(KnownValues& known) : known_(known) {}

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override {
    period_of(game, kind);
    return known_.value(game, kind, position);
  }

  std::optional<Period> period_of(GameId game, ValueKind kind) {
    const Periodicity* found = known_.find(game, kind);
    if (found == nullptr) return std::nullopt;
    add_once(used_, found);
    return found->sequence.period();
  }

  bool is_used() const { return !used_.empty(); }

  lists::Argument argument() const {
    lists::Argument whole;
    for (const Periodicity* found : used_) {
      lists::append(whole, found->argument);
      const Period least = found->sequence.period();
      if (least.length == found->window.period.length) continue;
      whole.push_back({.text = fmt::format("The values within that period repeat every {}.", least.length)});
    }
    return whole;
  }

 private:
  KnownValues& known_;
  std::vector<const Periodicity*> used_;
};

std::string conclusion(const Claim& claim, const Repetition& repetition, const std::vector<Stretch>& stretches) {
  if (claim.variables.empty()) return "The evaluator works the claim out with these values.";
  const std::string& n = claim.variables[0].name;
  const auto range = [&](const Stretch& stretch) {
    return fmt::format("`{} in {}..{}`", n, stretch.first.to_string(), stretch.last.to_string());
  };
  return fmt::format("The evaluator confirms the claim for {}. At any other `{}` it says what it does at `{} - {}`.",
                     listed(mapped(stretches, range), most_named_stretches), n, n, repetition.length.to_string());
}

}  // namespace

const Periodicity* KnownValues::find(GameId game, ValueKind kind) const {
  if (const auto found = known_.find({game, kind}); found != known_.end()) return found->second;
  return kind == ValueKind::Outcome ? find(game, ValueKind::Grundy) : nullptr;
}

std::optional<Integer> KnownValues::value(GameId game, ValueKind kind, const Values& position) {
  const Periodicity* found = find(game, kind);
  if (found == nullptr || position.size() != 1 || position[0] < 0) return std::nullopt;
  const Value known = found->sequence.at(position[0]);
  if (known == no_value) return std::nullopt;
  return kind == ValueKind::Grundy ? known : value_of(known == 0 ? Outcome::Loss : Outcome::Win);
}

bool would_follow(const Module& module, evaluator::Evaluator& evaluator, ClaimId claim, Budget& budget) {
  const PeriodOf any = [](GameId, ValueKind) { return Period(); };
  return repetition_of(module, evaluator, module.claims[claim], any, budget).has_value();
}

Finding decide(const Module& module, evaluator::Evaluator& evaluator, ClaimId claim, KnownValues& known,
               Budget& budget) {
  const Claim& stated = module.claims[claim];
  Witness witness(known);
  const PeriodOf period_of = [&](GameId game, ValueKind kind) { return witness.period_of(game, kind); };
  const std::optional<Repetition> repetition = repetition_of(module, evaluator, stated, period_of, budget);
  if (!repetition) return {};
  const std::vector<Stretch> stretches = repetition->deciding_stretches();
  Values values(stated.variables.size());
  for (const Stretch& stretch : stretches) {
    for (Integer n = stretch.first; n <= stretch.last; n += 1) {
      std::ranges::fill(values, n);
      const evaluator::Instance instance = evaluator.replay(claim, values, budget, &witness);
      if (instance == evaluator::Instance::Holds || instance == evaluator::Instance::Excluded) continue;
      return {.verdict = instance == evaluator::Instance::Fails ? Verdict::Refuted : Verdict::Undefined,
              .method = Method::Periodicity,
              .counterexample = values,
              .is_smallest = true};
    }
  }
  if (!witness.is_used()) return {};
  lists::Argument argument = witness.argument();
  argument.push_back({.text = conclusion(stated, *repetition, stretches)});
  return {.verdict = Verdict::Proved,
          .method = Method::Periodicity,
          .proof = std::make_shared<lists::ListProof>(std::move(argument), Exprs(), Method::Periodicity)};
}

}  // namespace gameproof::periods
