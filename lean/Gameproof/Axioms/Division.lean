/-! What Z3 is told of quotients and remainders. -/
namespace Gameproof.Axiom

theorem quotient_unique (n d q : Int) :
    1 ≤ d → (n / d = q ↔ 0 ≤ n - d * q ∧ n - d * q < d) ∧ (n / d = q → n % d = n - d * q) := fun positive => by
  refine ⟨?_, fun h => h ▸ Int.emod_def n d⟩
  rw [Int.ediv_eq_iff_of_pos positive, Int.mul_comm]
  omega

private theorem shifted {n m : Int} (q rest : Int) (sum : n = m * q + rest) (h : 0 ≤ rest ∧ rest < m) :
    n / m = q ∧ n % m = rest :=
  (Int.ediv_emod_unique (by omega)).2 ⟨by omega, h⟩

theorem quotient_range (n m : Int) :
    1 ≤ m → n = m * (n / m) + n % m ∧ 0 ≤ n % m ∧ n % m < m ∧ (0 ≤ n ↔ 0 ≤ n / m) ∧ (m ≤ n ↔ 1 ≤ n / m) ∧
      (n / m = 0 → n % m = n) ∧ (0 ≤ n → n / m ≤ n) := fun positive =>
  ⟨(Int.mul_ediv_add_emod n m).symm, Int.emod_nonneg n (by omega), Int.emod_lt_of_pos n positive,
    (Int.ediv_nonneg_iff_of_pos positive).symm, by rw [Int.le_ediv_iff_mul_le positive, Int.one_mul],
    fun zero => by rw [Int.emod_def, zero, Int.mul_zero, Int.sub_zero], Int.ediv_le_self m⟩

theorem remainder_range (n m : Int) :
    1 ≤ m → n = m * (n / m) + n % m ∧ 0 ≤ n % m ∧ n % m < m ∧ (0 ≤ n ↔ 0 ≤ n / m) ∧ (m ≤ n ↔ 1 ≤ n / m) ∧
      (n / m = 0 → n % m = n) ∧ (0 ≤ n → n / m ≤ n) :=
  quotient_range n m

theorem remainder_bounds (n m : Int) :
    1 ≤ m → 0 ≤ n % m ∧ n % m < m ∧ (0 ≤ n + m ∧ n + m < m → n % m = n + m) ∧ (0 ≤ n ∧ n < m → n % m = n) ∧
      (0 ≤ n - m ∧ n - m < m → n % m = n - m) := fun positive =>
  ⟨Int.emod_nonneg n (by omega), Int.emod_lt_of_pos n positive, fun h => (shifted (-1) _ (by omega) h).2,
    fun h => Int.emod_eq_of_lt h.1 h.2, fun h => (shifted 1 _ (by omega) h).2⟩

private theorem nearby (n m other carry : Int) {rest : Int} (h : 0 ≤ rest ∧ rest < m)
    (sum : rest = n % m + other - n - m * carry) : other / m = n / m + carry ∧ other % m = rest :=
  shifted _ _ (by rw [sum, Int.mul_add, Int.emod_def]; omega) h

theorem remainder_nearby (n m other same : Int) :
    1 ≤ m ∧ m = same →
      (0 ≤ n % m + other - n + m ∧ n % m + other - n + m < m → other % same = n % m + other - n + m) ∧
      (0 ≤ n % m + other - n ∧ n % m + other - n < m → other % same = n % m + other - n) ∧
      (0 ≤ n % m + other - n - m ∧ n % m + other - n - m < m → other % same = n % m + other - n - m) := by
  rintro ⟨-, rfl⟩
  exact ⟨fun h => (nearby n m other (-1) h (by omega)).2, fun h => (nearby n m other 0 h (by omega)).2,
    fun h => (nearby n m other 1 h (by omega)).2⟩

theorem quotient_nearby (n m other same : Int) :
    1 ≤ m ∧ m = same →
      (0 ≤ n % m + other - n + m ∧ n % m + other - n + m < m → other / same = n / m - 1) ∧
      (0 ≤ n % m + other - n ∧ n % m + other - n < m → other / same = n / m) ∧
      (0 ≤ n % m + other - n - m ∧ n % m + other - n - m < m → other / same = n / m + 1) := by
  rintro ⟨-, rfl⟩
  exact ⟨fun h => (nearby n m other (-1) h (by omega)).1,
    fun h => (nearby n m other 0 h (by omega)).1.trans (Int.add_zero _), fun h => (nearby n m other 1 h (by omega)).1⟩

theorem quotient_less (n m other same : Int) :
    1 ≤ m ∧ m = same → (n ≤ other → 0 ≤ other / same - n / m) ∧ (n + m ≤ other → 1 ≤ other / same - n / m) := by
  rintro ⟨positive, rfl⟩
  refine ⟨fun h => Int.sub_nonneg_of_le (Int.ediv_le_ediv positive h), fun h => ?_⟩
  have order := Int.ediv_le_ediv positive h
  rw [Int.add_ediv_of_dvd_right (Int.dvd_refl m), Int.ediv_self (by omega)] at order
  omega

theorem quotient_nested (n m k : Int) : 1 ≤ m ∧ 1 ≤ k → n / (m * k) = n / m / k := fun _ =>
  Int.ediv_mul_of_nonneg (by omega)

/-- Two digits together are the remainder modulo the product of their bases. -/
private theorem two_digits (n residue : Int) {p q : Int} (positive : 1 ≤ p) :
    n % p = residue % p ∧ n / p % q = residue / p % q ↔ n % (p * q) = residue % (p * q) := by
  have low (x : Int) : x % (p * q) % p = x % p := Int.emod_emod_of_dvd x (Int.dvd_mul_right p q)
  have high (x : Int) : x % (p * q) / p = x / p % q := by
    rw [Int.emod_def, Int.emod_def, Int.mul_assoc, Int.sub_mul_ediv_left _ _ (by omega),
      Int.ediv_mul_of_nonneg (by omega)]
  rw [Int.ext_ediv_emod_iff p (n % (p * q)), low, low, high, high, and_comm]

theorem remainder_digits (n p q residue : Int) :
    1 ≤ p ∧ 1 ≤ q →
      (n % p = residue % p ∧ n / p % q = residue / p % q ↔ n % q = residue % q ∧ n / q % p = residue / q % p) :=
  fun h => by rw [two_digits n residue h.1, two_digits n residue h.2, Int.mul_comm]

theorem remainder_same_divisor (n d same : Int) : 1 ≤ d ∧ d = same → n % d = n % same := fun h => h.2 ▸ rfl

theorem quotient_same_divisor (n d same : Int) : 1 ≤ d ∧ d = same → n / d = n / same := fun h => h.2 ▸ rfl

end Gameproof.Axiom
