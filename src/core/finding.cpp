#include "core/finding.hpp"

namespace gameproof {

std::string_view to_string(Verdict verdict) {
  switch (verdict) {
    case Verdict::Proved: return "proved";
    case Verdict::Refuted: return "refuted";
    case Verdict::Bounded: return "bounded";
    case Verdict::Undefined: return "undefined";
    case Verdict::Unknown: return "unknown";
  }
  return {};
}

std::string_view to_string(Method method) {
  switch (method) {
    case Method::None: return "none";
    case Method::Exhaustion: return "exhaustion";
    case Method::Arithmetic: return "arithmetic";
    case Method::Induction: return "induction";
    case Method::Automata: return "automata";
    case Method::Unrolling: return "unrolling";
    case Method::BitVectors: return "bit-vectors";
    case Method::Summaries: return "summaries";
    case Method::Rank: return "rank";
    case Method::Periodicity: return "periodicity";
  }
  return {};
}

bool is_as_declared(ClaimKind kind, Verdict verdict) {
  if (kind == ClaimKind::Fallacy) return verdict == Verdict::Refuted;
  return verdict == Verdict::Proved || (kind == ClaimKind::Conjecture && verdict == Verdict::Bounded);
}

bool has_counterexample(Verdict verdict) { return verdict == Verdict::Refuted || verdict == Verdict::Undefined; }

std::string describe_target(const Option& option) {
  std::string text;
  for (const Values& part : option.parts) text += (text.empty() ? "" : " & ") + to_string(part);
  return option.parts.empty() ? "[]" : text;
}

ProofPtr no_proof() {
  struct Empty final : Proof {
    std::vector<OutlineStep> outline(const Module& /*module*/) const override { return {}; }
  };
  static const ProofPtr empty = std::make_shared<Empty>();
  return empty;
}

std::optional<Outcome> Oracle::outcome(GameId game, const Values& position) {
  const std::optional<Integer> known = value(game, ValueKind::Outcome, position);
  if (!known) return std::nullopt;
  return static_cast<Outcome>(known->small());
}

std::optional<Integer> Oracle::grundy(GameId game, const Values& position) {
  return value(game, ValueKind::Grundy, position);
}

}  // namespace gameproof
