import Gameproof.Axioms.Products
import Gameproof.Meaning.Arithmetic

/-! What Z3 is told of square roots. -/
namespace Gameproof

theorem isqrt_nonneg (n : Int) : 0 ≤ isqrt n := Int.natCast_nonneg _

theorem isqrt_bounds {n : Int} (natural : 0 ≤ n) : isqrt n * isqrt n ≤ n ∧ n < (isqrt n + 1) * (isqrt n + 1) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  exact ⟨Int.ofNat_le.2 (Nat.sqrt_le n), Int.ofNat_lt.2 (Nat.lt_succ_sqrt n)⟩

theorem square_le_square {a b : Int} (natural : 0 ≤ a) (order : a ≤ b) : a * a ≤ b * b :=
  Int.mul_le_mul order order natural (Int.le_trans natural order)

theorem le_isqrt_iff {x n : Int} (root : 0 ≤ x) (natural : 0 ≤ n) : x ≤ isqrt n ↔ x * x ≤ n := by
  have := isqrt_bounds natural
  have := square_le_square (b := isqrt n) root
  have := square_le_square (b := x) (Int.le_add_one (isqrt_nonneg n))
  omega

theorem isqrt_square {x : Int} (natural : 0 ≤ x) : isqrt (x * x) = x := by
  have square := Int.mul_nonneg natural natural
  have := le_isqrt_iff natural square
  have := le_isqrt_iff (Int.le_add_one natural) square
  have := Axiom.square_successor x _ rfl
  omega

namespace Axiom

theorem isqrt_range (n : Int) :
    0 ≤ n → 0 ≤ isqrt n ∧ isqrt n ≤ n ∧ isqrt n * isqrt n ≤ n ∧ n < (isqrt n + 1) * (isqrt n + 1) := fun natural => by
  refine ⟨isqrt_nonneg n, ?_, isqrt_bounds natural⟩
  have := (isqrt_bounds natural).1
  have := square_less 0 (isqrt n)
  omega

theorem isqrt_compared (n x : Int) :
    0 ≤ n → (0 ≤ x ∧ x ≤ isqrt n → x * x ≤ n) ∧ (isqrt n < x → 1 ≤ x ∧ n < x * x) := fun natural => by
  have := isqrt_nonneg n
  have := (le_isqrt_iff (x := x) · natural)
  omega

theorem isqrt_monotone (a b : Int) : 0 ≤ a ∧ a ≤ b → isqrt a ≤ isqrt b := fun ⟨natural, order⟩ =>
  (le_isqrt_iff (isqrt_nonneg a) (Int.le_trans natural order)).2 (Int.le_trans (isqrt_bounds natural).1 order)

theorem irrational_root (x c y : Int) : ¬ isqrt (abs c) * isqrt (abs c) = c ∧ ¬ y = 0 → ¬ x * x = y * y * c := by
  intro ⟨irrational, nonzero⟩ equation
  have squares : y ^ 2 ∣ x ^ 2 := ⟨c, by grind⟩
  obtain ⟨k, rfl⟩ := (Int.pow_dvd_pow_iff (by decide)).1 squares
  obtain rfl : k * k = c := Int.eq_of_mul_eq_mul_left (Int.mul_ne_zero nonzero nonzero) (by rw [← equation]; ac_rfl)
  rw [abs, Int.natAbs_mul, Int.natCast_mul, isqrt_square (Int.natCast_nonneg _)] at irrational
  exact irrational Int.natAbs_mul_self

theorem rational_root (x y c p : Int) :
    1 ≤ y ∧ y < x ∧ ¬ c = 0 ∧ x * x + y * y * c = p * (x * y) → x ≤ abs c * y := by
  intro ⟨positive, less, nonzero, equation⟩
  have squares : (2 * x - p * y) ^ 2 = y ^ 2 * (p * p - 4 * c) := by grind
  obtain ⟨k, twice⟩ := (Int.pow_dvd_pow_iff (by decide)).1 ⟨_, squares⟩
  have cancel {a b : Int} (h : y * y * a = y * y * b) : a = b :=
    Int.eq_of_mul_eq_mul_left (Int.mul_ne_zero (by omega) (by omega)) h
  have discriminant : k * k = p * p - 4 * c := cancel (by grind)
  obtain ⟨root, whole⟩ : 2 ∣ k + p := by
    have := square_parity k
    have := square_parity p
    simp only [Int.mul_add] at *
    omega
  obtain rfl : x = root * y := by grind
  have divides : root ∣ c := ⟨p - root, cancel (by grind)⟩
  exact Int.mul_le_mul_of_nonneg_right (Int.le_of_dvd (by unfold abs; omega) (Int.dvd_natAbs.2 divides)) (by omega)

end Axiom
end Gameproof
