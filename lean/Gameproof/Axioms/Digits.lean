import Gameproof.Axioms.Powers

/-! What Z3 is told of the count and the sum of digits. -/
namespace Gameproof

theorem quotient_smaller {n base : Int} (positive : 1 ≤ n) (proper : 2 ≤ base) : 0 ≤ n / base ∧ n / base < n :=
  ⟨Int.ediv_nonneg (by omega) (by omega), Int.ediv_lt_self_of_pos_of_ne_one positive (by omega)⟩

/-- Induction on the number of digits. -/
theorem digit_induction {base : Int} (proper : 2 ≤ base) {C : ∀ n : Int, 0 ≤ n → Prop} (zero : C 0 (Int.le_refl 0))
    (next : ∀ n positive, C (n / base) (quotient_smaller positive proper).1 → C n (Int.le_of_lt positive))
    (n : Int) (natural : 0 ≤ n) : C n natural := by
  induction n using (measure Int.toNat).wf.induction with | _ n ih
  by_cases positive : 1 ≤ n
  · have ⟨rest, _⟩ := quotient_smaller positive proper
    exact next n positive (ih _ (show (n / base).toNat < n.toNat by omega) rest)
  · obtain rfl : n = 0 := by omega
    exact zero

theorem digitSum_zero (base : Int) : digitSum 0 base = 0 := by rw [digitSum, dif_neg (by omega)]

theorem digitCount_zero (base : Int) : digitCount 0 base = 0 := by rw [digitCount, dif_neg (by omega)]

namespace Axiom

theorem digit_count_step (n base : Int) : 1 ≤ n ∧ 2 ≤ base → digitCount n base = digitCount (n / base) base + 1 :=
  fun h => by rw [digitCount, dif_pos h]

theorem digit_count_range (n base : Int) :
    0 ≤ n ∧ 2 ≤ base → 0 ≤ digitCount n base ∧ digitCount n base ≤ n ∧ (1 ≤ n ↔ 1 ≤ digitCount n base) := by
  intro ⟨natural, proper⟩
  induction n, natural using digit_induction proper with
  | zero => rw [digitCount_zero]; decide
  | next n positive ih =>
    have := quotient_smaller positive proper
    rw [digit_count_step n base ⟨positive, proper⟩]
    omega

theorem digit_count_power (n base i : Int) :
    2 ≤ base ∧ 0 ≤ n ∧ 0 ≤ i → (pow base i ≤ n ↔ i < digitCount n base) := by
  intro ⟨proper, natural, exponent⟩
  induction i, exponent using natural_induction generalizing n with
  | zero => exact pow_zero base ▸ (digit_count_range n base ⟨natural, proper⟩).2.2
  | next i exponent ih =>
    by_cases positive : 1 ≤ n
    · rw [pow_succ base exponent, ← Int.le_ediv_iff_mul_le (by omega), digit_count_step n base ⟨positive, proper⟩,
        Int.add_lt_add_iff_right]
      exact ih _ (quotient_smaller positive proper).1
    · have := pow_positive (base := base) (by omega) (i + 1)
      have := (digit_count_range n base ⟨natural, proper⟩).2.1
      omega

theorem digit_count_monotone (base a b : Int) :
    (0 ≤ a ∧ 2 ≤ base) ∧ a ≤ b → digitCount a base ≤ digitCount b base := fun ⟨⟨natural, proper⟩, order⟩ => by
  have count := (digit_count_range b base ⟨Int.le_trans natural order, proper⟩).1
  have := digit_count_power a base _ ⟨proper, natural, count⟩
  have := digit_count_power b base _ ⟨proper, Int.le_trans natural order, count⟩
  omega

theorem digit_sum_step (n base : Int) :
    0 ≤ n ∧ 2 ≤ base → digitSum n base = digitSum (n / base) base + n % base := fun ⟨_, proper⟩ => by
  by_cases positive : 1 ≤ n
  · rw [digitSum, dif_pos ⟨positive, proper⟩]
  · rw [show n = 0 by omega, Int.zero_ediv, Int.zero_emod, Int.add_zero]

theorem digit_sum_range (n base : Int) :
    0 ≤ n ∧ 2 ≤ base → 0 ≤ digitSum n base ∧ digitSum n base ≤ n ∧ (1 ≤ n ↔ 1 ≤ digitSum n base) := by
  intro ⟨natural, proper⟩
  induction n, natural using digit_induction proper with
  | zero => rw [digitSum_zero]; decide
  | next n positive ih =>
    have := Int.mul_le_mul_of_nonneg_right proper (quotient_smaller positive proper).1
    have := Int.mul_ediv_add_emod n base
    have := Int.emod_nonneg n (b := base) (by omega)
    have (zero : n / base = 0) : base * (n / base) = 0 := by rw [zero, Int.mul_zero]
    rw [digit_sum_step n base ⟨by omega, proper⟩]
    omega

end Axiom
end Gameproof
