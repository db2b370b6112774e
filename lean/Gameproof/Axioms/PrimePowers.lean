import Gameproof.Axioms.IsPower
import Gameproof.Axioms.Primes

/-! What Z3 is told of the powers of a prime, and of the odd part, which only it speaks of. -/
namespace Gameproof

def oddPart (n : Int) : Int := n / pow 2 (ctz n 2)

theorem isPrime_two : IsPrime 2 := ⟨by decide, fun _ _ _ => by omega⟩

theorem IsPrime.dvd_of_dvd_pow_mul {p d i rest : Int} (prime : IsPrime p) (other : ¬ p ∣ d)
    (h : d ∣ pow p i * rest) : d ∣ rest := by
  have coprime : gcd d p = 1 := gcd_comm p d ▸ (prime.dvd_or_coprime d).resolve_left other
  exact dvd_of_coprime (gcd_eq_one.2 (Int.gcd_pow_right_of_gcd_eq_one (gcd_eq_one.1 coprime))) h

private theorem oddPart_spec {n : Int} (positive : 1 ≤ n) :
    n = pow 2 (ctz n 2) * oddPart n ∧ 1 ≤ oddPart n ∧ ¬ oddPart n % 2 = 0 := by
  obtain ⟨rest, product, _, _⟩ := exists_without_zeros (Int.le_refl 2) positive
  have := pow_positive (base := 2) (by decide) (ctz n 2)
  rw [oddPart, Int.ediv_eq_of_eq_mul_right (by omega) product]
  omega

namespace Axiom

theorem euclid_power (p base i : Int) : IsPrime p ∧ 0 ≤ i ∧ p ∣₊ pow base i → p ∣₊ base ∧ 1 ≤ i := by
  intro ⟨prime, natural, h⟩
  induction i, natural using natural_induction with
  | zero =>
    have := Int.le_of_dvd (by decide) (pow_zero base ▸ dvd_of_divisor h)
    have := prime.1
    omega
  | next i natural ih =>
    exact ⟨(euclid_prime p _ _ base ⟨prime, h, pow_succ base natural⟩).elim (ih · |>.1) id, by omega⟩

theorem factor_of_power (d p i : Int) : IsPrime p ∧ 0 ≤ i ∧ d ∣₊ pow p i → d = 1 ∨ p ∣₊ d := fun ⟨prime, _, h⟩ => by
  by_cases divides : p ∣ d
  · exact .inr (divisor_of_dvd prime.positive divides)
  · exact .inl (Int.eq_one_of_dvd_one (Int.le_trans (by decide) h.1)
      (prime.dvd_of_dvd_pow_mul divides (Int.dvd_mul_of_dvd_left (dvd_of_divisor h))))

theorem factor_of_prime_power (d n p : Int) :
    IsPrime p ∧ 2 ≤ p ∧ IsPower n p ∧ d ∣₊ n → IsPower d p ∧ (d = 1 ∨ p ∣₊ d) := fun ⟨prime, proper, power, h⟩ => by
  suffices IsPower d p from ⟨this, is_power_multiple d p ⟨proper, this⟩⟩
  obtain ⟨rest, product, positive, last⟩ := exists_without_zeros proper h.1
  have divides := divides_transitive rest d n ⟨divisor_of_dvd positive (product ▸ Int.dvd_mul_left ..), h⟩
  rw [(isPower_iff proper).1 power] at divides
  have one := (factor_of_power rest p _ ⟨prime, ctz_nonneg .., divides⟩).resolve_right (last <| dvd_of_divisor ·)
  rwa [one, Int.mul_one, ← isPower_iff proper] at product

theorem ctz_product (n a b p : Int) :
    IsPrime p ∧ 2 ≤ p ∧ 1 ≤ a ∧ 1 ≤ b ∧ n = a * b → ctz n p = ctz a p + ctz b p := by
  rintro ⟨prime, proper, first, second, rfl⟩
  obtain ⟨x, left, x_positive, x_last⟩ := exists_without_zeros proper first
  obtain ⟨y, right, y_positive, y_last⟩ := exists_without_zeros proper second
  have := ctz_nonneg a p
  have := ctz_nonneg b p
  have product : a * b = pow p (ctz a p + ctz b p) * (x * y) := by
    rw [pow_split p (ctz_nonneg a p) (by omega), show ctz a p + ctz b p - ctz a p = ctz b p by omega]
    conv => lhs; rw [left, right]
    ac_rfl
  rw [product, ctz_pow_mul proper (by omega) (Int.mul_pos x_positive y_positive)]
  exact fun h => (prime.dvd_mul h).elim x_last y_last

theorem odd_part_ctz (n : Int) : 1 ≤ n → n / oddPart n = pow 2 (ctz n 2) := fun positive =>
  have ⟨product, _, _⟩ := oddPart_spec positive
  Int.ediv_eq_of_eq_mul_left (by omega) product

theorem odd_part_range (n : Int) :
    1 ≤ n → ¬ oddPart n % 2 = 0 ∧ oddPart n ≤ n ∧ oddPart n ∣₊ n ∧ IsPower (n / oddPart n) 2 ∧
      (oddPart n = 1 ↔ IsPower n 2) ∧ (oddPart n = n ↔ ¬ n % 2 = 0) := fun positive => by
  obtain ⟨product, part, odd⟩ := oddPart_spec positive
  have divides : oddPart n ∣ n := ⟨_, product.trans (Int.mul_comm ..)⟩
  have cofactor := cofactor_divides n _ ⟨positive, divisor_of_dvd part divides⟩
  rw [odd_part_ctz n positive] at cofactor ⊢
  refine ⟨odd, Int.le_of_dvd positive divides, divisor_of_dvd part divides, isPower_pow .., ?_,
    fun same => same ▸ odd, fun last => cofactor.2.1.1 (by rw [ctz_eq_zero last, pow_zero])⟩
  rw [← cofactor.2.2, isPower_iff (Int.le_refl 2), eq_comm]

theorem odd_part_greatest (n d : Int) : 1 ≤ n ∧ ¬ d % 2 = 0 ∧ d ∣₊ n → d ∣₊ oddPart n := fun ⟨positive, odd, h⟩ =>
  divisor_of_dvd h.1 (isPrime_two.dvd_of_dvd_pow_mul (odd <| Int.emod_eq_zero_of_dvd ·)
    ((oddPart_spec positive).1 ▸ dvd_of_divisor h))

end Axiom
end Gameproof
