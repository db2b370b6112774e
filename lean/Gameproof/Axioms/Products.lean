/-! What Z3 is told of products. In this folder, `Axiom.name` is the axiom of that name in src/smt/theory, with the
same arguments in the same order. -/
namespace Gameproof.Axiom

theorem product_tangent (x y a b : Int) :
    (a ≤ x ∧ b ≤ y → 0 ≤ x * y - x * b - y * a + a * b) ∧ (x ≤ a ∧ y ≤ b → 0 ≤ x * y - x * b - y * a + a * b) ∧
    (a ≤ x ∧ y ≤ b → x * y - x * b - y * a + a * b ≤ 0) ∧ (x ≤ a ∧ b ≤ y → x * y - x * b - y * a + a * b ≤ 0) := by
  rw [show x * y - x * b - y * a + a * b = (x - a) * (y - b) by grind]
  exact ⟨fun _ => Int.mul_nonneg (by omega) (by omega),
    fun _ => Int.mul_nonneg_of_nonpos_of_nonpos (by omega) (by omega),
    fun _ => Int.mul_nonpos_of_nonneg_of_nonpos (by omega) (by omega),
    fun _ => Int.mul_nonpos_of_nonpos_of_nonneg (by omega) (by omega)⟩

theorem product_signs (x y : Int) :
    ((0 ≤ x ∧ 0 ≤ y → 0 ≤ x * y) ∧ (x ≤ 0 ∧ y ≤ 0 → 0 ≤ x * y) ∧
      (0 ≤ x ∧ y ≤ 0 → x * y ≤ 0) ∧ (x ≤ 0 ∧ 0 ≤ y → x * y ≤ 0)) ∧
    (1 ≤ x ∧ 1 ≤ y → 0 ≤ x * y - x - y + 1) ∧ (x ≤ 1 ∧ y ≤ 1 → 0 ≤ x * y - x - y + 1) ∧
      (1 ≤ x ∧ y ≤ 1 → x * y - x - y + 1 ≤ 0) ∧ (x ≤ 1 ∧ 1 ≤ y → x * y - x - y + 1 ≤ 0) := by
  simpa only [Int.mul_zero, Int.sub_zero, Int.add_zero, Int.mul_one]
    using And.intro (product_tangent x y 0 0) (product_tangent x y 1 1)

theorem product_parity (x y : Int) : ¬ x * y % 2 = 0 ↔ ¬ x % 2 = 0 ∧ ¬ y % 2 = 0 := by
  rw [Int.mul_emod]
  rcases Int.emod_two_eq x with a | a <;> rcases Int.emod_two_eq y with b | b <;> rw [a, b] <;> decide

theorem product_less (m x y : Int) : 0 ≤ m ∧ x < y → m * x + m ≤ m * y := fun ⟨natural, less⟩ => by
  simpa only [Int.mul_add, Int.mul_one] using Int.mul_le_mul_of_nonneg_left (Int.add_one_le_of_lt less) natural

theorem product_less_by_two (m x y : Int) : 0 ≤ m ∧ x + 1 < y → m * x + m * 2 ≤ m * y := fun ⟨natural, _⟩ =>
  Int.mul_add .. ▸ Int.mul_le_mul_of_nonneg_left (by omega) natural

theorem product_successor (m x y : Int) : x + 1 = y → m * x + m = m * y := by
  rintro rfl
  rw [Int.mul_add, Int.mul_one]

theorem product_equal (m x y : Int) : x = y → m * x = m * y := congrArg _

theorem square_less (x y : Int) : 0 ≤ x ∧ x < y → x * x + x + y ≤ y * y := fun _ => by
  have := product_less (x + y) x y (by omega)
  rw [Int.add_mul, Int.add_mul, Int.mul_comm y x] at this
  omega

theorem square_successor (x y : Int) : x + 1 = y → x * x + x + y = y * y := by
  rintro rfl
  rw [Int.mul_add, Int.add_mul, Int.one_mul, Int.mul_one]

theorem product_not_negative (p q : Int) : 0 ≤ p ∧ 0 ≤ q → 0 ≤ p * q := fun h => Int.mul_nonneg h.1 h.2

theorem product_zero (p q : Int) : p = 0 → p * q = 0 := fun h => h ▸ Int.zero_mul q

theorem square_parity (x : Int) : x * (x + 1) % 2 = 0 := by
  have := product_parity x (x + 1)
  omega

theorem exact_half (x y : Int) : (x * (x + 1) + y * 2) / 2 * 2 = x * (x + 1) + y * 2 := by
  have := square_parity x
  omega

end Gameproof.Axiom
