import Gameproof.Automata.Radix
import Gameproof.Meaning.Arithmetic

/-! Counts of digits. An automaton keeps such a count up to a cap, or modulo a constant. -/
namespace Gameproof.Numerations
open Automata
noncomputable section
variable {k : Nat} {N : Numerals} {C : Table}

/-- At a last digit, a number's count goes on from that of the digits before if `keeps`, and grows by `gain`. -/
structure Counts (shift digit : Nat → Nat) (count : Int → Int) (keeps : Nat → Bool) (gain : Nat → Nat) : Prop where
  zero : ∀ n, shift n = 0 ∧ digit n = 0 ↔ n = 0
  nonpositive : ∀ n, n ≤ 0 → count n = 0
  step : ∀ n : Nat, n ≠ 0 → count n = (bif keeps (digit n) then count (shift n) else 0) + gain (digit n)

theorem radix_zero (n : Nat) : n / k = 0 ∧ n % k = 0 ↔ n = 0 :=
  ⟨fun h => by rw [← Nat.div_add_mod n k, h.1, h.2]; rfl, fun h => by simp [h]⟩

theorem ctz_counts (proper : Nat.ble 2 k = true) : Counts (· / k) (· % k) (ctz · k) (· == 0) (1 - ·) := by
  have := Nat.le_of_ble_eq_true proper
  refine ⟨radix_zero, fun n h => by rw [ctz, dif_neg (by omega)], fun n h => ?_⟩
  rw [ctz, ← Int.natCast_emod]
  cases n % k with
  | zero => exact dif_pos (by omega)
  | succ digit => rw [dif_neg (by omega)]; simp

theorem digitSum_counts (proper : Nat.ble 2 k = true) :
    Counts (· / k) (· % k) (digitSum · k) (fun _ => true) id := by
  have := Nat.le_of_ble_eq_true proper
  exact ⟨radix_zero, fun n h => by rw [digitSum, dif_neg (by omega)],
    fun n h => by rw [digitSum, dif_pos (by omega)]; rfl⟩

theorem digitCount_counts (proper : Nat.ble 2 k = true) :
    Counts (· / k) (· % k) (digitCount · k) (fun _ => true) fun _ => 1 := by
  have := Nat.le_of_ble_eq_true proper
  exact ⟨radix_zero, fun n h => by rw [digitCount, dif_neg (by omega)],
    fun n h => by rw [digitCount, dif_pos (by omega)]; rfl⟩

theorem ctz_nonneg (n base : Int) : 0 ≤ ctz n base := by fun_induction ctz n base <;> omega
theorem digitCount_nonneg (n base : Int) : 0 ≤ digitCount n base := by fun_induction digitCount n base <;> omega

theorem digitSum_nonneg (n base : Int) : 0 ≤ digitSum n base := by
  fun_induction digitSum n base with
  | case1 n _ ih => exact Int.add_nonneg ih (Int.emod_nonneg n (by omega))
  | case2 => omega

/-- The key is 0 among the leading zeros, and then one more than the reduced count. -/
def counter (keeps : Nat → Bool) (gain : Nat → Nat) (reduce : Int → Int) : Machine where
  start := 0
  next key digit := if key = 0 ∧ digit = 0 then 0 else
    (reduce ((bif keeps digit then ((key - 1 : Nat) : Int) else 0) + gain digit)).toNat + 1
  fits key output := decide (((key - 1 : Nat) : Int) = number output)

theorem Counts.tells {count keeps gain reduce} (counts : Counts N.shift N.digit count keeps gain)
    (h : Follows N (counter keeps gain reduce) 1 C) (zero : reduce 0 = 0)
    (natural : ∀ n, 0 ≤ reduce (count n)) (adds : ∀ a (b : Nat), reduce (reduce a + b) = reduce (a + b)) (z : Nat) :
    Tells (C.out N [z]) (reduce (count z)) := by
  let key (n : Nat) := if n = 0 then 0 else (reduce (count n)).toNat + 1
  have held (n : Nat) : ((key n - 1 : Nat) : Int) = reduce (count n) := by
    by_cases h : n = 0
    · simp [key, h, counts.nonpositive 0, zero]
    · simp only [key, if_neg h, Nat.add_sub_cancel, Int.toNat_of_nonneg (natural n)]
  have step (n : Nat) : (counter keeps gain reduce).next (key (N.shift n)) (N.digit n) = key n := by
    have leading : key (N.shift n) = 0 ↔ N.shift n = 0 := by simp only [key]; split <;> simp only [*] <;> simp
    simp only [counter, held, leading, counts.zero]
    refine ite_congr rfl (fun _ => rfl) fun h => ?_
    rw [counts.step n h]
    cases keeps (N.digit n) <;> simp only [cond, adds]
  have fits := h.fits (fun v => key (v.getD 0 0)) rfl (fun | [n], _ => step n) [z] rfl
  exact ⟨fun _ => (held z).symm.trans (of_decide_eq_true fits)⟩

theorem Counts.capped (N : Numerals) {count keeps gain} (counts : Counts N.shift N.digit count keeps gain)
    (natural : ∀ n, 0 ≤ count n) (cap z : Nat)
    (h : Follows N (counter keeps gain (min · cap)) 1 C) :
    Tells (C.out N [z]) (min (count z) cap) :=
  counts.tells h (by omega) (fun n => by have := natural n; omega) (by omega) z

theorem Counts.modulo (N : Numerals) {count keeps gain} (counts : Counts N.shift N.digit count keeps gain)
    (modulus z : Nat) (h : Follows N (counter keeps gain (· % modulus)) 1 C) (positive : 0 < modulus := by decide) :
    Tells (C.out N [z]) (count z % modulus) :=
  counts.tells h rfl (fun _ => Int.emod_nonneg _ (by omega)) (fun _ _ => Int.emod_add_emod ..) z

end
end Gameproof.Numerations
