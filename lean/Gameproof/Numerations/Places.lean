import Gameproof.Automata.Walk

/-! The graph of a function whose value is one place: each digit of its argument appends a zero, or restarts it at 1. -/
namespace Gameproof.Numerations
open Automata
noncomputable section

/-- What the digits so far say. -/
def placeKey (related firstZero secondZero : Bool) : Nat := related.toNat + 2 * firstZero.toNat + 4 * secondZero.toNat

/-- `restarts` is told whether the argument is 0, and whether its last digit is. -/
def placeMachine (N : Numerals) (restarts : Bool → Bool → Bool) (atZeros : Bool) : Machine where
  start := placeKey atZeros true true
  next key column :=
    let digitZero := Nat.beq (Nat.mod column N.base) 0
    let second := Nat.div column N.base
    let firstZero := key.testBit 1 && digitZero
    placeKey (bif restarts firstZero digitZero then key.testBit 2 && second.beq 1 else key.testBit 0 && second.beq 0)
      firstZero (key.testBit 2 && second.beq 0)
  fits key output := Nat.beq output (verdict (key.testBit 0))

theorem tells_place {N : Numerals} {restarts atZeros C} (h : Follows N (placeMachine N restarts atZeros) 2 C)
    (P : Nat → Nat → Prop) [∀ x y, Decidable (P x y)] (zero : ∀ n, N.shift n = 0 ∧ N.digit n = 0 ↔ n = 0)
    (start : decide (P 0 0) = atZeros)
    (step : ∀ x y, P x y ↔ if restarts (x = 0) (N.digit x = 0) then N.shift y = 0 ∧ N.digit y = 1
      else P (N.shift x) (N.shift y) ∧ N.digit y = 0) (x y : Nat) : Tells (C.out N [x, y]) (P x y) := by
  have bits : ∀ a b c, (placeKey a b c).testBit 0 = a ∧ (placeKey a b c).testBit 1 = b ∧
      (placeKey a b c).testBit 2 = c := by decide
  have beq (a b : Nat) : Nat.beq a b = decide (a = b) := Bool.eq_iff_iff.2 (by simp)
  let key (x y : Nat) := placeKey (P x y) (x = 0) (y = 0)
  have next x y : (placeMachine N restarts atZeros).next (key (N.shift x) (N.shift y)) (N.column [x, y]) = key x y := by
    have first : Nat.mod _ _ = _ := N.column_mod x [y]
    have second : Nat.div _ _ = N.digit y := N.column_div x [y]
    simp only [placeMachine, first, second, key, bits, beq, ← Bool.decide_and, zero, step x y]
    cases restarts _ _ <;> simp
  have fits := h.fits (fun v => key (v.getD 0 0) (v.getD 1 0)) (start ▸ rfl) (fun | [x, y], _ => next x y) [x, y] rfl
  rw [Nat.eq_of_beq_eq_true fits]
  exact tells_verdict (by rw [(bits ..).1]; exact decide_eq_true_iff)

end
end Gameproof.Numerations
