/-! Linear arithmetic, by Lean's own decision procedures. -/
namespace Gameproof

/-- Without `ematch`, `grind` would not look into a minimum or maximum. -/
scoped macro "linear_cases" : tactic => `(tactic| (
  (try simp only [Int.max_def, Int.min_def] at *) <;> grind (splits := 10000) (ematch := 0)))

/-- Takes a goal apart, and decides each piece. `omega` is the quicker, but is not complete. -/
scoped macro "linear_arithmetic" : tactic => `(tactic| (
  repeat' first | intro _ | apply And.intro
  all_goals first | omega | linear_cases))

end Gameproof
