import Gameproof.Axioms.Gcd
import Gameproof.Theory.Choice

/-! What Z3 is told of primes, and of the least prime factor, which only it speaks of. -/
namespace Gameproof

noncomputable def leastFactor (n : Int) : Int := the (IsLeast fun d => 2 ≤ d ∧ d ∣ n)

theorem isLeast_leastFactor {n : Int} (large : 2 ≤ n) : IsLeast (fun d => 2 ≤ d ∧ d ∣ n) (leastFactor n) :=
  the_spec (exists_least (bound := 2) (fun _ h => h.1) ⟨large, Int.dvd_refl n⟩)

theorem IsPrime.divisor {p d : Int} (prime : IsPrime p) (positive : 1 ≤ d) (h : d ∣ p) : d = 1 ∨ d = p := by
  have := Int.le_of_dvd (by have := prime.1; omega) h
  have : ¬ (2 ≤ d ∧ d < p) := fun ⟨low, high⟩ => prime.2 d low high (Int.emod_eq_zero_of_dvd h)
  omega

theorem IsPrime.dvd_or_coprime {p : Int} (prime : IsPrime p) (a : Int) : p ∣ a ∨ gcd p a = 1 := by
  have positive := ((Axiom.gcd_range p a).1.2 (by have := prime.1; omega)).1
  rcases prime.divisor positive (Int.gcd_dvd_left p a) with one | whole
  · exact .inr one
  · exact .inl (whole ▸ Int.gcd_dvd_right p a)

theorem IsPrime.dvd_mul {p a b : Int} (prime : IsPrime p) (h : p ∣ a * b) : p ∣ a ∨ p ∣ b :=
  (prime.dvd_or_coprime a).imp_right (dvd_of_coprime · h)

theorem IsPrime.positive {p : Int} (prime : IsPrime p) : 1 ≤ p := Int.le_trans (by decide) prime.1

namespace Axiom

theorem is_prime_range (n : Int) : IsPrime n → 2 ≤ n ∧ (n = 2 ∨ ¬ n % 2 = 0) := fun ⟨_, h⟩ => by
  have := h 2 (by decide)
  omega

theorem prime_divisor (p d : Int) : IsPrime p ∧ d ∣₊ p → d = 1 ∨ d = p := fun ⟨prime, h⟩ =>
  prime.divisor h.1 (dvd_of_divisor h)

theorem prime_irreducible (p a b : Int) : IsPrime p ∧ p = a * b → (a = 1 ∨ a = -1) ∨ b = 1 ∨ b = -1 := by
  intro ⟨prime, product⟩
  have := prime.1
  have sizes : p = (a.natAbs : Int) * b.natAbs := by rw [← Int.natCast_mul, ← Int.natAbs_mul]; omega
  have nonzero : a ≠ 0 := fun zero => by rw [zero] at product; omega
  rcases prime.divisor (by omega) ⟨_, sizes⟩ with one | whole
  · omega
  · have := Int.eq_one_of_mul_eq_self_right (a := b.natAbs) (b := p) (by omega) (whole ▸ sizes).symm
    omega

theorem euclid_prime (p n a b : Int) : IsPrime p ∧ p ∣₊ n ∧ n = a * b → p ∣₊ a ∨ p ∣₊ b := fun ⟨prime, h, product⟩ =>
  (prime.dvd_mul (product ▸ dvd_of_divisor h)).imp (divisor_of_dvd h.1) (divisor_of_dvd h.1)

theorem prime_cancels (d n p b : Int) : IsPrime p ∧ d ∣₊ n ∧ n = p * b → p ∣₊ d ∨ d ∣₊ b := fun ⟨prime, h, product⟩ =>
  (prime.dvd_or_coprime d).imp (divisor_of_dvd prime.positive)
    fun coprime => euclid_coprime d n p b ⟨h, product, gcd_comm p d ▸ coprime⟩

theorem least_factor_least (n d : Int) : 2 ≤ n ∧ 2 ≤ d ∧ d ∣₊ n → leastFactor n ≤ d := fun ⟨large, proper, h⟩ =>
  (isLeast_leastFactor large).2 d ⟨proper, dvd_of_divisor h⟩

theorem least_factor_range (n : Int) :
    2 ≤ n → IsPrime (leastFactor n) ∧ leastFactor n ≤ n ∧ leastFactor n ∣₊ n ∧ (IsPrime n ↔ leastFactor n = n) := by
  intro large
  obtain ⟨⟨proper, divides⟩, least⟩ := isLeast_leastFactor large
  have prime : IsPrime (leastFactor n) := ⟨proper, fun d low high h =>
    Int.not_le.2 high (least d ⟨low, Int.dvd_trans (Int.dvd_of_emod_eq_zero h) divides⟩)⟩
  exact ⟨prime, least n ⟨large, Int.dvd_refl n⟩, divisor_of_dvd prime.positive divides,
    fun h => (h.divisor prime.positive divides).resolve_left (by omega), fun same => same ▸ prime⟩

theorem least_factor_cofactor (n : Int) :
    2 ≤ n ∧ leastFactor n < n → leastFactor n ≤ n / leastFactor n ∧ leastFactor n * leastFactor n ≤ n := by
  intro ⟨large, less⟩
  have divides := (least_factor_range n large).2.2.1
  obtain ⟨cofactor, one, -⟩ := cofactor_divides n _ ⟨by omega, divides⟩
  have order := least_factor_least n _ ⟨large, by omega, cofactor⟩
  exact ⟨order, Int.mul_le_of_le_ediv divides.1 order⟩

end Axiom
end Gameproof
