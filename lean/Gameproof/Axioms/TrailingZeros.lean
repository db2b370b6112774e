import Gameproof.Axioms.Digits
import Gameproof.Axioms.Divisibility

/-! What Z3 is told of `ctz`. -/
namespace Gameproof

theorem ctz_eq_zero {n base : Int} (h : n % base ≠ 0) : ctz n base = 0 := by rw [ctz, dif_neg (h ·.2.2)]

theorem ctz_nonneg (n base : Int) : 0 ≤ ctz n base := by
  fun_induction ctz n base with
  | case1 _ _ ih => exact Int.le_add_one ih
  | case2 => decide

theorem Axiom.ctz_step (n base : Int) : (1 ≤ n ∧ 2 ≤ base) ∧ n % base = 0 → ctz n base = ctz (n / base) base + 1 :=
  fun h => by rw [ctz, dif_pos (and_assoc.1 h)]

theorem pow_dvd_iff_le_ctz {n base i : Int} (proper : 2 ≤ base) (positive : 1 ≤ n) (natural : 0 ≤ i) :
    pow base i ∣ n ↔ i ≤ ctz n base := by
  induction i, natural using natural_induction generalizing n with
  | zero => exact iff_of_true (pow_zero base ▸ Int.one_dvd n) (ctz_nonneg ..)
  | next i natural ih =>
    rw [pow_succ base natural, Int.mul_comm]
    by_cases last : n % base = 0
    · have divides := Int.dvd_of_emod_eq_zero last
      rw [← Int.dvd_ediv_iff_mul_dvd divides, Axiom.ctz_step n base ⟨⟨positive, proper⟩, last⟩,
        Int.add_le_add_iff_right]
      exact ih (Int.ediv_pos_of_pos_of_dvd positive (by omega) divides)
    · rw [ctz_eq_zero last]
      exact iff_of_false (fun h => last (Int.emod_eq_zero_of_dvd (Int.dvd_trans (Int.dvd_mul_right ..) h))) (by omega)

theorem pow_ctz_dvd {n base : Int} (proper : 2 ≤ base) (positive : 1 ≤ n) : pow base (ctz n base) ∣ n :=
  (pow_dvd_iff_le_ctz proper positive (ctz_nonneg ..)).2 (Int.le_refl _)

/-- What is left without the trailing zeros. -/
theorem exists_without_zeros {n base : Int} (proper : 2 ≤ base) (positive : 1 ≤ n) :
    ∃ rest, n = pow base (ctz n base) * rest ∧ 1 ≤ rest ∧ ¬ base ∣ rest := by
  obtain ⟨rest, product⟩ := pow_ctz_dvd proper positive
  refine ⟨rest, product, cofactor_positive (pow_positive (by omega) _) (product ▸ positive), fun divides => ?_⟩
  have more := Int.mul_dvd_mul_left (pow base (ctz n base)) divides
  rw [← product, ← pow_succ base (ctz_nonneg ..),
    pow_dvd_iff_le_ctz proper positive (Int.le_add_one (ctz_nonneg ..))] at more
  omega

theorem ctz_pow_mul {base i rest : Int} (proper : 2 ≤ base) (natural : 0 ≤ i) (positive : 1 ≤ rest)
    (last : ¬ base ∣ rest) : ctz (pow base i * rest) base = i := by
  have unit := pow_positive (base := base) (by omega) i
  have product : 1 ≤ pow base i * rest := Int.mul_pos unit positive
  have := (pow_dvd_iff_le_ctz proper product natural).1 (Int.dvd_mul_right ..)
  rw [← Int.mul_dvd_mul_iff_left (a := pow base i) (by omega), ← pow_succ base natural,
    pow_dvd_iff_le_ctz proper product (Int.le_add_one natural)] at last
  omega

namespace Axiom

theorem ctz_greatest (n base i : Int) : 2 ≤ base ∧ 1 ≤ n ∧ 0 ≤ i → (pow base i ∣₊ n ↔ i ≤ ctz n base) :=
  fun ⟨proper, positive, natural⟩ => by
    rw [divisor_iff, pow_dvd_iff_le_ctz proper positive natural, and_iff_right (pow_positive (by omega) i)]

theorem ctz_range (n base : Int) :
    1 ≤ n ∧ 2 ≤ base → 0 ≤ ctz n base ∧ ctz n base < n ∧ (1 ≤ ctz n base ↔ n % base = 0) := by
  refine fun ⟨positive, proper⟩ => ⟨ctz_nonneg .., ?_, ?_⟩
  · exact Int.lt_of_lt_of_le ((pow_range base _ (ctz_nonneg n base)).2.2.1 proper)
      (Int.le_of_dvd positive (pow_ctz_dvd proper positive))
  · rw [← pow_dvd_iff_le_ctz proper positive (by decide), show pow base 1 = base from Int.pow_one base,
      Int.dvd_iff_emod_eq_zero]

theorem ctz_exactly (n base zeros : Int) :
    (1 ≤ n ∧ 2 ≤ base) ∧ 0 ≤ zeros →
      (ctz n base = zeros ↔ n % pow base zeros = 0 ∧ ¬ n % (pow base zeros * base) = 0) := by
  intro ⟨⟨positive, proper⟩, natural⟩
  rw [← pow_succ base natural, ← Int.dvd_iff_emod_eq_zero, ← Int.dvd_iff_emod_eq_zero,
    pow_dvd_iff_le_ctz proper positive natural, pow_dvd_iff_le_ctz proper positive (Int.le_add_one natural)]
  omega

theorem ctz_divisor (d n base : Int) : 2 ≤ base ∧ 1 ≤ n ∧ d ∣₊ n → ctz d base ≤ ctz n base :=
  fun ⟨proper, positive, h⟩ =>
    (pow_dvd_iff_le_ctz proper positive (ctz_nonneg ..)).1 (Int.dvd_trans (pow_ctz_dvd proper h.1) (dvd_of_divisor h))

theorem ctz_sum (a b base : Int) :
    2 ≤ base ∧ 1 ≤ a ∧ 1 ≤ b → min (ctz a base) (ctz b base) ≤ ctz (a + b) base ∧
      (ctz a base = ctz b base ∨ ctz (a + b) base = min (ctz a base) (ctz b base)) ∧
      (ctz a base = ctz b base ∧ base = 2 → min (ctz a base) (ctz b base) < ctz (a + b) base) := by
  intro ⟨proper, first, second⟩
  have sum : 1 ≤ a + b := by omega
  have shared {a b} (first : 1 ≤ a) (second : 1 ≤ b) (i) (natural : 0 ≤ i) (h : i ≤ ctz a base) :
      i ≤ ctz (a + b) base ↔ i ≤ ctz b base := by
    rw [← pow_dvd_iff_le_ctz proper (by omega) natural, ← pow_dvd_iff_le_ctz proper second natural,
      Int.dvd_add_right ((pow_dvd_iff_le_ctz proper first natural).2 h)]
  have ordered {a b} (first : 1 ≤ a) (second : 1 ≤ b) (less : ctz b base < ctz a base) :
      ctz (a + b) base = ctz b base := by
    have := shared first second _ (ctz_nonneg b base) (Int.le_of_lt less)
    have := shared first second _ (Int.le_add_one (ctz_nonneg b base)) less
    omega
  have carry (level : ctz a base = ctz b base) (binary : base = 2) : ctz a base + 1 ≤ ctz (a + b) base := by
    obtain ⟨x, left, -, _⟩ := exists_without_zeros proper first
    obtain ⟨y, right, -, _⟩ := exists_without_zeros proper second
    have even := Int.mul_dvd_mul_left (pow base (ctz a base)) (show base ∣ x + y by subst binary; omega)
    rw [← level] at right
    rwa [Int.mul_add, ← left, ← right, ← pow_succ base (ctz_nonneg ..),
      pow_dvd_iff_le_ctz proper sum (Int.le_add_one (ctz_nonneg ..))] at even
  have := ordered first second
  have := Int.add_comm b a ▸ ordered second first
  have := shared first second _ (ctz_nonneg a base) (Int.le_refl _)
  omega

end Axiom
end Gameproof
