import Gameproof.Meaning.Automaton
import Gameproof.Meaning.Lists

/-! Inequalities that take a bound on a term to a bound on the variable inside it. -/
namespace Gameproof.Growth
variable {bound : Int}

theorem if_positive {a : Int} (h : 1 ≤ a → a ≤ bound) : a ≤ max bound 0 := by omega

theorem of_max (a b : Int) : a ≤ max a b ∧ b ≤ max a b := ⟨Int.le_max_left a b, Int.le_max_right a b⟩
theorem of_min (a b : Int) : min a b ≤ a ∧ min a b ≤ b := ⟨Int.min_le_left a b, Int.min_le_right a b⟩
theorem of_abs (a : Int) : a ≤ (a.natAbs : Nat) ∧ -a ≤ (a.natAbs : Nat) := by omega

theorem of_length (l : List Int) : 0 ≤ len l := Int.natCast_nonneg _

theorem of_quotient (a b : Int) (positive : 1 ≤ b) : a / b * b ≤ a ∧ a < (a / b + 1) * b :=
  ⟨Int.ediv_mul_le a (by omega), Int.lt_ediv_add_one_mul_self a positive⟩

theorem of_remainder (a b : Int) (positive : 1 ≤ b) : 0 ≤ a % b ∧ a % b < b :=
  ⟨Int.emod_nonneg a (by omega), Int.emod_lt_of_pos a positive⟩

theorem of_divisor (a b : Int) (positive : 1 ≤ a) (divides : a % b = 0) : b ≤ a :=
  Int.le_of_dvd positive (Int.dvd_of_emod_eq_zero divides)

theorem of_naturals (a b : Int) (left : 0 ≤ a) (right : 0 ≤ b) : 0 ≤ a * b := Int.mul_nonneg left right

theorem left_factor (a b : Int) (natural : 0 ≤ a) (positive : 1 ≤ b) : a ≤ a * b := by
  simpa using Int.mul_le_mul_of_nonneg_left positive natural

theorem right_factor (a b : Int) (natural : 0 ≤ b) (positive : 1 ≤ a) : b ≤ a * b :=
  Int.mul_comm b a ▸ left_factor b a natural positive

theorem left_quotient (a b : Int) (positive : 1 ≤ b) (h : a * b ≤ bound) : a ≤ bound / b :=
  (Int.le_ediv_iff_mul_le positive).2 h

theorem right_quotient (a b : Int) (positive : 1 ≤ a) (h : a * b ≤ bound) : b ≤ bound / a :=
  left_quotient b a positive (Int.mul_comm a b ▸ h)

theorem of_square (a : Int) : 0 ≤ a * a := Int.natAbs_mul_self (a := a) ▸ Int.natCast_nonneg _

theorem root (a : Int) (h : a * a ≤ bound) : a ≤ isqrt bound ∧ -a ≤ isqrt bound := by
  have square := Int.natAbs_mul_self (a := a)
  have : a.natAbs * a.natAbs < bound.toNat.sqrt.succ * bound.toNat.sqrt.succ :=
    Nat.lt_of_le_of_lt (by omega) (Nat.lt_succ_sqrt _)
  have := Nat.mul_self_lt_mul_self_iff.1 this
  unfold isqrt; omega

theorem square (a : Int) : a ^ (2 : Nat) = a * a := by simp [Int.pow_succ]

theorem of_power (a : Int) (natural : 0 ≤ a) (n : Nat) (large : 2 ≤ n) : a * a ≤ a ^ n := by
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  rw [← square]
  obtain _ | a := a
  · exact Int.pow_nonneg natural
  · exact_mod_cast Nat.pow_le_pow_right a.succ_pos large

theorem of_exponent (a i : Int) (positive : 1 ≤ a) : 1 ≤ pow a i := Int.pow_pos positive

private theorem digitCount_nonneg (n a : Int) : 0 ≤ digitCount n a := by fun_induction digitCount n a <;> omega

theorem logarithm (a i : Int) (proper : 2 ≤ a) (h : pow a i ≤ bound) : i < digitCount bound a := by
  have (n : Nat) : ∀ bound, (a ^ n ≤ bound → n < digitCount bound a) := by
    induction n with
    | zero =>
      intro bound h
      have := digitCount_nonneg (bound / a) a
      rw [digitCount, dif_pos ⟨Int.pow_zero a ▸ h, proper⟩]; omega
    | succ n ih =>
      intro bound h
      have := ih _ (left_quotient _ a (by omega) (Int.pow_succ a n ▸ h))
      rw [digitCount, dif_pos ⟨Int.le_trans (Int.pow_pos (by omega)) h, proper⟩]; omega
  have := this _ _ h
  omega

theorem fib_logarithm (i : Int) (h : fib i ≤ bound) : i ≤ 2 * digitCount bound 2 := by
  have doubles (n : Nat) : ∀ start : Int × Int, 1 ≤ start.1 → start.1 ≤ start.2 →
      start.1 * 2 ^ (n / 2) ≤ (recurrenceTerms 1 1 start n).1 := by
    induction n using Nat.strongRecOn with | _ n ih
    intro start _ _
    match n with
    | 0 | 1 => simp [recurrenceTerms, *]
    | n + 2 =>
      refine Int.le_trans ?_ (ih n (by omega) _ (by simp only; omega) (by simp only; omega))
      rw [Nat.add_div_right n (by decide), Int.pow_succ', ← Int.mul_assoc]
      exact Int.mul_le_mul_of_nonneg_right (by simp only; omega) (Int.pow_nonneg (by decide))
  have := digitCount_nonneg bound 2
  cases place : i.toNat with
  | zero => omega
  | succ n =>
    rw [fib, place] at h
    have large : 1 * 2 ^ (n / 2) ≤ bound := Int.le_trans (doubles n (1, 1) (by decide) (by decide)) h
    have := logarithm 2 (n / 2 : Nat) (by decide) (show 2 ^ (n / 2) ≤ bound by omega)
    omega

theorem isPrime_iff (n : Int) : IsPrime n ↔ 2 ≤ n ∧ ∀ d, 2 ≤ d → d * d ≤ n → ¬ n % d = 0 := by
  refine and_congr_right fun _ => ⟨fun h d proper small => h d proper ?_, fun h d proper small divides => ?_⟩
  · have := Int.mul_le_mul_of_nonneg_left proper (c := d) (by omega)
    omega
  · obtain ⟨e, rfl⟩ := Int.dvd_of_emod_eq_zero divides
    have other : 1 < e := Int.lt_of_mul_lt_mul_left (a := d) (by omega) (by omega)
    rcases Int.le_total d e with order | order
    · exact h d proper (Int.mul_le_mul_of_nonneg_left order (by omega)) divides
    · exact h e other (Int.mul_le_mul_of_nonneg_right order (by omega)) (Int.mul_emod_left d e)

end Gameproof.Growth
