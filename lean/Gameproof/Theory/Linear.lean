/-! Linear arithmetic, by Lean's own decision procedures. -/
namespace Gameproof

/-- Takes a goal apart, and decides each piece. `omega` is the quicker, but is not complete. -/
scoped macro "linear_arithmetic" : tactic => `(tactic| (
  repeat' first | intro _ | apply And.intro
  all_goals first | omega | grind (splits := 10000) (ematch := 0)))

end Gameproof
