import Gameproof.Axioms.TrailingZeros

/-! What Z3 is told of `is_power`. -/
namespace Gameproof

theorem isPower_pow (base i : Int) : IsPower (pow base i) base := ⟨_, rfl⟩

theorem IsPower.positive {n base : Int} (h : IsPower n base) (proper : 2 ≤ base) : 1 ≤ n :=
  have ⟨_, power⟩ := h
  power ▸ Int.pow_pos (by omega)

theorem ctz_pow {base i : Int} (proper : 2 ≤ base) (natural : 0 ≤ i) : ctz (pow base i) base = i := by
  have last : ¬ base ∣ 1 := fun h => by have := Int.le_of_dvd (by decide) h; omega
  simpa only [Int.mul_one] using ctz_pow_mul proper natural (Int.le_refl 1) last

theorem isPower_iff {n base : Int} (proper : 2 ≤ base) : IsPower n base ↔ n = pow base (ctz n base) := by
  refine ⟨?_, fun h => ⟨_, h⟩⟩
  rintro ⟨i, rfl⟩
  rw [← pow_natCast, ctz_pow proper (Int.natCast_nonneg i)]

namespace Axiom

theorem is_power_range (n base : Int) : n ≤ 1 ∧ 2 ≤ base → (IsPower n base ↔ n = 1) := fun ⟨small, proper⟩ =>
  ⟨fun h => Int.le_antisymm small (h.positive proper), fun one => ⟨0, one.trans (Int.pow_zero base).symm⟩⟩

theorem is_power_step (n base : Int) :
    2 ≤ n ∧ 2 ≤ base → (IsPower n base ↔ n % base = 0 ∧ IsPower (n / base) base) := fun ⟨large, proper⟩ => by
  constructor
  · rintro ⟨_ | i, rfl⟩
    · exact absurd (Int.pow_zero base ▸ large) (by decide)
    · exact Int.pow_succ base i ▸ ⟨Int.mul_emod_left .., i, Int.mul_ediv_cancel _ (by omega)⟩
  · intro ⟨last, i, rest⟩
    exact ⟨i + 1, by rw [Int.pow_succ, ← rest, Int.ediv_mul_cancel_of_emod_eq_zero last]⟩

theorem is_power_exponent (n base : Int) : 2 ≤ base ∧ 1 ≤ n → (IsPower n base ↔ n = pow base (ctz n base)) :=
  fun h => isPower_iff h.1

theorem power_is_power (base i : Int) : 2 ≤ base ∧ 0 ≤ i → IsPower (pow base i) base ∧ ctz (pow base i) base = i :=
  fun h => ⟨isPower_pow .., ctz_pow h.1 h.2⟩

theorem is_power_multiple (n base : Int) : 2 ≤ base ∧ IsPower n base → n = 1 ∨ base ∣₊ n := fun ⟨proper, h⟩ => by
  have := h.positive proper
  by_cases one : n = 1
  · exact .inl one
  · exact .inr ⟨by omega, ((is_power_step n base ⟨by omega, proper⟩).1 h).1⟩

theorem powers_ordered (a b base : Int) :
    2 ≤ base ∧ IsPower a base ∧ IsPower b base → (a < b ↔ ctz a base < ctz b base) := fun ⟨proper, first, second⟩ => by
  have := first.positive proper
  have := pow_le_pow (base := base) (j := ctz a base) (by omega) (ctz_nonneg b base)
  have := pow_less base (ctz a base) (ctz b base)
  have := pow_doubles proper (ctz a base)
  have := ctz_nonneg a base
  rw [isPower_iff proper] at first second
  omega

theorem powers_divide (d n base : Int) : 2 ≤ base ∧ IsPower d base ∧ IsPower n base ∧ d ≤ n → d ∣₊ n := by
  intro ⟨proper, first, second, order⟩
  refine divisor_of_dvd (first.positive proper) ?_
  rw [(isPower_iff proper).1 first, pow_dvd_iff_le_ctz proper (second.positive proper) (ctz_nonneg ..)]
  have := powers_ordered n d base ⟨proper, second, first⟩
  omega

theorem digit_sum_one (n base : Int) : 2 ≤ base ∧ 0 ≤ n → (digitSum n base = 1 ↔ IsPower n base) := by
  intro ⟨proper, natural⟩
  induction n, natural using digit_induction proper with
  | zero => rw [digitSum_zero, is_power_range 0 base ⟨by decide, proper⟩]
  | next n positive ih =>
    have := digit_sum_range n base ⟨by omega, proper⟩
    by_cases one : n = 1
    · exact iff_of_true (by omega) ((is_power_range n base ⟨by omega, proper⟩).2 one)
    have := digit_sum_range (n / base) base ⟨(quotient_smaller positive proper).1, proper⟩
    have := Int.emod_nonneg n (b := base) (by omega)
    have (zero : n / base = 0) : n % base = n := by rw [Int.emod_def, zero, Int.mul_zero, Int.sub_zero]
    rw [is_power_step n base ⟨by omega, proper⟩, digit_sum_step n base ⟨by omega, proper⟩]
    refine Iff.trans ?_ (and_congr_right' ih)
    omega

end Axiom
end Gameproof
