import Gameproof.Axioms.Primes

/-! The divisors of a given number. Each hypothesis here is for the kernel to evaluate. -/
namespace Gameproof

/-- None of 2, ..., `count + 1` divides `n`. -/
noncomputable def resistsTrials (n count : Nat) : Bool :=
  count.rec true fun d rest => Bool.rec rest false (Nat.beq (Nat.mod n (Nat.add d 2)) 0)

private theorem not_dvd_of_resists {n d : Int} {count : Nat} (h : resistsTrials n.natAbs count = true) (low : 2 ≤ d)
    (high : d < count + 2) : ¬ d ∣ n := fun divides => by
  induction count with
  | zero => omega
  | succ count ih =>
    change Bool.rec (resistsTrials n.natAbs count) false (Nat.beq (n.natAbs % (count + 2)) 0) = true at h
    by_cases last : d.natAbs = count + 2
    · rw [← last, Nat.mod_eq_zero_of_dvd (Int.natAbs_dvd_natAbs.2 divides)] at h
      cases h
    · refine ih ?_ (by omega)
      revert h
      cases Nat.beq (n.natAbs % (count + 2)) 0 <;> simp

theorem leastFactor_of_trials {n p : Int}
    (h : 2 ≤ n ∧ 2 ≤ p ∧ n % p = 0 ∧ resistsTrials n.natAbs (p - 2).toNat = true) : leastFactor n = p := by
  obtain ⟨large, proper, divides, resists⟩ := h
  refine (isLeast_leastFactor large).unique ⟨⟨proper, Int.dvd_of_emod_eq_zero divides⟩, fun d h => ?_⟩
  exact Int.not_lt.1 fun _ => not_dvd_of_resists resists h.1 (by omega) h.2

theorem isPrime_of_trials {n : Int} (root : Int)
    (h : 2 ≤ n ∧ 1 ≤ root ∧ n < (root + 1) * (root + 1) ∧ resistsTrials n.natAbs (root - 1).toNat = true) :
    IsPrime n := by
  obtain ⟨large, positive, bound, resists⟩ := h
  refine ⟨large, fun d _ _ divides => ?_⟩
  obtain ⟨low, h, small, cases⟩ := exists_small_divisor (d := d) (by omega) ⟨by omega, divides⟩ (by omega) bound
  have one : ¬ 2 ≤ low := (not_dvd_of_resists resists · (by omega) (dvd_of_divisor h))
  obtain rfl : low = 1 := by omega
  omega

theorem not_isPrime_of_divisor {n : Int} (d : Int) (h : n < 2 ∨ (2 ≤ d ∧ d < n ∧ n % d = 0)) : ¬ IsPrime n :=
  fun prime => h.elim (Int.not_lt.2 prime.1) fun ⟨low, high, divides⟩ => prime.2 d low high divides

theorem leastFactor_of_prime {n : Int} (prime : IsPrime n) : leastFactor n = n :=
  (Axiom.least_factor_range n prime.1).2.2.2.1 prime

private theorem oneOf_iff {n : Int} : ∀ {l : List Int}, OneOf n l ↔ n ∈ l
  | [] | [_] => by simp [OneOf]
  | _ :: _ :: _ => (or_congr_right oneOf_iff).trans List.mem_cons.symm

/-- `listed` holds the divisors, and `bound` lies beyond the square root. -/
theorem Axiom.divisors_of_number (n d : Int) (listed : List Int) (bound : Nat)
    (h : 1 ≤ abs n ∧ abs n < bound * bound ∧ (∀ x ∈ listed, x ∣₊ n) ∧
      ∀ low ∈ List.range bound, (low : Int) ∣₊ n → (low : Int) ∈ listed ∧ abs n / low ∈ listed) :
    1 ≤ d → (d ∣₊ n ↔ OneOf d listed) := fun _ => by
  obtain ⟨nonzero, large, divisors, all⟩ := h
  have size (x : Int) : x ∣₊ abs n ↔ x ∣₊ n := by simp only [← Int.dvd_iff_emod_eq_zero, Int.dvd_natAbs]
  refine Iff.trans ⟨fun h => ?_, divisors d⟩ oneOf_iff.symm
  obtain ⟨low, divides, small, cases⟩ := exists_small_divisor nonzero ((size d).2 h) (Int.natCast_nonneg _) large
  obtain ⟨low, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.le_trans (by decide) divides.1)
  have both := all low (List.mem_range.2 (Int.ofNat_lt.1 small)) ((size _).1 divides)
  exact cases.elim (· ▸ both.1) (· ▸ both.2)

end Gameproof
