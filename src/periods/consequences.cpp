#include "periods/consequences.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/totals.hpp"
#include "core/vectors.hpp"
#include "periods/repetition.hpp"
#include "periods/totals.hpp"

namespace gameproof::periods {
namespace {

constexpr std::size_t most_named_stretches = 4;

/// The claim as a term in slot 0. Null unless it has one natural variable, or none.
ExprPtr statement_of(const Claim& claim) {
  const auto is_natural = [](const Variable& variable) { return !variable.is_signed && !variable.is_list; };
  if (claim.variables.size() > 1 || !std::ranges::all_of(claim.variables, is_natural)) return nullptr;
  return deepen(make(Op::Implies, {claim.where, claim.body}), 0, claim.variables.empty() ? 1 : 0);
}

/// With a number in place of each `count` or `sum` for which `value_of` has one.
ExprPtr without_totals(const ExprPtr& term, const std::function<std::optional<Integer>(const Expr&)>& value_of) {
  if (!contains(*term, is_total)) return term;
  if (const std::optional<Integer> value = is_total(*term) ? value_of(*term) : std::nullopt)
    return make_literal(*value);
  return with_arguments(*term, mapped(term->args, [&](const ExprPtr& arg) { return without_totals(arg, value_of); }));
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

  PeriodOf periods() {
    return [this](GameId game, ValueKind kind) { return period_of(game, kind); };
  }

  std::optional<Integer> total_of(const Module& module, evaluator::Evaluator& evaluator, const Expr& total,
                                  Budget& budget) {
    const std::optional<Summand> summand = summand_of(module, evaluator, total, periods(), budget);
    return summand ? add_up(*summand, evaluator, *this, budget) : std::nullopt;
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
  const ExprPtr statement = statement_of(module.claims[claim]);
  if (!statement) return false;
  const PeriodOf any = [](GameId, ValueKind) { return Period(); };
  const auto some_value = [&](const Expr& total) {
    return summand_of(module, evaluator, total, any, budget) ? std::optional(Integer(1)) : std::nullopt;
  };
  return repetition_of(module, evaluator, without_totals(statement, some_value), any, budget).has_value();
}

std::optional<Integer> total_of(const Module& module, evaluator::Evaluator& evaluator, const Expr& total,
                                KnownValues& known, Budget& budget) {
  Witness witness(known);
  const std::optional<Integer> value = witness.total_of(module, evaluator, total, budget);
  return witness.is_used() ? value : std::nullopt;
}

Finding decide(const Module& module, evaluator::Evaluator& evaluator, ClaimId claim, KnownValues& known,
               Budget& budget) {
  const Claim& stated = module.claims[claim];
  const ExprPtr written = statement_of(stated);
  if (!written) return {};
  Witness witness(known);
  const ExprPtr statement =
      without_totals(written, [&](const Expr& total) { return witness.total_of(module, evaluator, total, budget); });
  const std::optional<Repetition> repetition = repetition_of(module, evaluator, statement, witness.periods(), budget);
  if (!repetition) return {};
  const std::vector<Stretch> stretches = repetition->deciding_stretches();
  for (const Stretch& stretch : stretches) {
    for (Integer n = stretch.first; n <= stretch.last; n += 1) {
      const std::optional<Integer> holds = evaluator.evaluate(statement, {n}, budget, &witness);
      if (holds && *holds != 0) continue;
      return {.verdict = holds ? Verdict::Refuted : Verdict::Undefined,
              .method = Method::Periodicity,
              .counterexample = Values(stated.variables.size(), n),
              .is_smallest = true};
    }
  }
  if (!witness.is_used()) return {};
  lists::Argument argument = witness.argument();
  if (!same(*statement, *written)) {
    argument.push_back({.text = "A count or sum goes by whole periods, between the places where its terms change."});
  }
  argument.push_back({.text = conclusion(stated, *repetition, stretches)});
  return {.verdict = Verdict::Proved,
          .method = Method::Periodicity,
          .proof = std::make_shared<lists::ListProof>(std::move(argument), Exprs(), Method::Periodicity)};
}

}  // namespace gameproof::periods
