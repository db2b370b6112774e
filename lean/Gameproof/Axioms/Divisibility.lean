/-! What Z3 is told of divisors. -/
namespace Gameproof

/-- `d` is a positive divisor of `n`, as Z3 reads it. -/
scoped notation:50 d:51 " ∣₊ " n:51 => (1 : Int) ≤ d ∧ n % d = 0

theorem divisor_iff {d n : Int} : d ∣₊ n ↔ 1 ≤ d ∧ d ∣ n := by rw [Int.dvd_iff_emod_eq_zero]

theorem dvd_of_divisor {d n : Int} (h : d ∣₊ n) : d ∣ n := Int.dvd_of_emod_eq_zero h.2

theorem divisor_of_dvd {d n : Int} (positive : 1 ≤ d) (h : d ∣ n) : d ∣₊ n := divisor_iff.2 ⟨positive, h⟩

theorem cofactor_positive {d k : Int} (positive : 1 ≤ d) (product : 1 ≤ d * k) : 1 ≤ k :=
  Int.pos_of_mul_pos_right product positive

namespace Axiom

theorem divides_transitive (a b c : Int) : a ∣₊ b ∧ b ∣₊ c → a ∣₊ c := fun ⟨first, second⟩ =>
  divisor_of_dvd first.1 (Int.dvd_trans (dvd_of_divisor first) (dvd_of_divisor second))

theorem divides_multiple (d n a k : Int) : d ∣₊ a ∧ n = k * a → d ∣₊ n := fun ⟨h, product⟩ =>
  divisor_of_dvd h.1 (product ▸ Int.dvd_mul_of_dvd_right (dvd_of_divisor h))

theorem divides_sum (d n a b : Int) : d ∣₊ a ∧ (n = a + b ∨ n = a - b ∨ n = b - a) → (d ∣₊ n ↔ d ∣₊ b) := by
  simp only [divisor_iff]
  rintro ⟨⟨-, h⟩, rfl | rfl | rfl⟩
  · rw [Int.dvd_add_right h]
  · rw [Int.sub_eq_add_neg, Int.dvd_add_right h, Int.dvd_neg]
  · rw [Int.sub_eq_add_neg, Int.dvd_add_left (Int.dvd_neg.2 h)]

theorem divides_product (a b x y : Int) :
    (a ∣₊ x ∧ b ∣₊ y → a * b ∣₊ x * y) ∧ (1 ≤ a ∧ a = x ∧ a * b ∣₊ x * y → b ∣₊ y) ∧
      (1 ≤ b ∧ b = y ∧ a * b ∣₊ x * y → a ∣₊ x) := by
  simp only [divisor_iff]
  refine ⟨fun ⟨h, k⟩ => ⟨Int.mul_pos h.1 k.1, Int.mul_dvd_mul h.2 k.2⟩, ?_, ?_⟩
  · rintro ⟨positive, rfl, product, h⟩
    exact ⟨cofactor_positive positive product, Int.dvd_of_mul_dvd_mul_left (by omega) h⟩
  · rintro ⟨positive, rfl, product, h⟩
    exact ⟨cofactor_positive positive (Int.mul_comm .. ▸ product), Int.dvd_of_mul_dvd_mul_right (by omega) h⟩

theorem remainder_less_multiple (d n multiple k : Int) : d ∣₊ multiple → n % d = (n - k * multiple) % d := fun h => by
  obtain ⟨q, product⟩ := Int.dvd_mul_of_dvd_right (b := k) (dvd_of_divisor h)
  rw [product, Int.sub_mul_emod_self_left]

theorem cofactor_divides (n d : Int) :
    1 ≤ n ∧ d ∣₊ n → n / d ∣₊ n ∧ (n / d = 1 ↔ d = n) ∧ (n / d = n ↔ d = 1) := fun ⟨positive, h⟩ => by
  obtain ⟨k, rfl⟩ := dvd_of_divisor h
  have proper := h.1
  have rest := cofactor_positive proper positive
  clear h
  rw [Int.mul_ediv_cancel_left k (by omega)]
  refine ⟨⟨rest, Int.mul_emod_left ..⟩, ⟨fun one => by rw [one, Int.mul_one], fun same => ?_⟩,
    fun same => ?_, fun one => by rw [one, Int.one_mul]⟩
  · exact Int.eq_one_of_mul_eq_self_right (by omega) same.symm
  · exact Int.eq_one_of_mul_eq_self_left (by omega) same.symm

end Axiom

/-- A divisor or its cofactor is at most the square root. -/
theorem exists_small_divisor {d n bound : Int} (positive : 1 ≤ n) (h : d ∣₊ n) (natural : 0 ≤ bound)
    (large : n < bound * bound) : ∃ low, low ∣₊ n ∧ low < bound ∧ (d = low ∨ d = n / low) := by
  obtain ⟨k, rfl⟩ := dvd_of_divisor h
  have proper := h.1
  have rest := cofactor_positive proper positive
  by_cases small : d < bound
  · exact ⟨d, h, small, .inl rfl⟩
  refine ⟨k, ⟨rest, Int.mul_emod_left ..⟩, Int.not_le.1 fun big => ?_, .inr (Int.mul_ediv_cancel d (by omega)).symm⟩
  exact Int.not_le.2 large (Int.mul_le_mul (Int.not_lt.1 small) big natural (by omega))

end Gameproof
