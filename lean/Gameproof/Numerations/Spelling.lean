import Gameproof.Numerations.Declared
import Gameproof.Numerations.Sums

/-! Declared automata in a recurrence. -/
namespace Gameproof.Numerations.Recurrence

theorem spells (R : Recurrence) : Spells R.numerals (.recurrence R.p R.q) R.rest := by
  have shifts (n k : Nat) : Nat.repeat R.numerals.shift k n = R.drops n k := by
    induction k with
    | zero => rfl
    | succ k ih => exact congrArg R.drop ih
  refine ⟨fun n k => ?_, fun n k => ?_, fun n _ h => ?_⟩
  · rw [shifts, place_eq, ← Int.natCast_ediv, rest_div]
    rfl
  · rw [place_eq, ← Int.natCast_emod, rest_mod]
  · exact ⟨R.rest_eq_self (R.lt_place_width h), shifts .. ▸ R.drops_eq_zero (R.lt_place_width h)⟩

end Gameproof.Numerations.Recurrence
