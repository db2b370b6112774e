import Gameproof.Meaning.Arithmetic

/-! `floorPhi` without real numbers: for `x ≥ 0`, `x - φ * n` has the sign of `x * x - x * n - n * n`. -/
namespace Gameproof.Numerations

theorem le_isqrt_iff {x n : Int} (hx : 0 ≤ x) (hn : 0 ≤ n) : x ≤ isqrt n ↔ x * x ≤ n := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le hx
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le hn
  simp only [isqrt, Int.toNat_natCast, ← Int.natCast_mul, Int.ofNat_le]
  constructor
  · exact fun h => Nat.le_trans (Nat.mul_le_mul h h) n.sqrt_le
  · exact fun h => Nat.le_of_lt_succ (Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt h n.lt_succ_sqrt))

/-- The greater root of `t * t = p * t + 1` is irrational: `x / n` would give the simpler `n / (x - p * n)`. -/
theorem slope_irrational {p x n : Int} (hp : 1 ≤ p) (hx : 0 ≤ x) (hn : 1 ≤ n) : x * x ≠ p * x * n + n * n := by
  intro root
  have : 0 < n * n := Int.mul_pos hn hn
  have rest : 0 < x - p * n := Int.not_le.1 fun h => by
    have := Int.mul_nonpos_of_nonneg_of_nonpos hx h
    grind
  have : 1 * n ≤ p * n := Int.mul_le_mul_of_nonneg_right hp (by omega)
  exact slope_irrational (x := n) hp (by omega) rest (by grind)
termination_by x.toNat
decreasing_by omega

theorem le_floorPhi_iff {x n : Int} (hx : 0 ≤ x) (hn : 0 ≤ n) : x ≤ floorPhi n ↔ x * x ≤ x * n + n * n := by
  have square := Int.mul_nonneg hn hn
  have root : 0 ≤ isqrt (5 * n * n) := Int.natCast_nonneg _
  rw [floorPhi, if_pos hn]
  by_cases small : 2 * x ≤ n
  · have := Int.mul_le_mul_of_nonneg_left (show x ≤ n by omega) hx
    omega
  · have := le_isqrt_iff (x := 2 * x - n) (n := 5 * n * n) (by omega) (by grind)
    grind

theorem le_floorPhi {n : Int} (hn : 0 ≤ n) : n ≤ floorPhi n :=
  (le_floorPhi_iff hn hn).2 (Int.le_add_of_nonneg_right (Int.mul_nonneg hn hn))

theorem floorPhi_nonneg (n : Int) : 0 ≤ floorPhi n := by
  by_cases hn : 0 ≤ n
  · exact Int.le_trans hn (le_floorPhi hn)
  · simp [floorPhi, hn]

theorem floorPhi_below {x n : Int} (hn : 1 ≤ n) (hx : 0 ≤ x) (h : x ≤ floorPhi n) : x * x < x * n + n * n := by
  have := (le_floorPhi_iff hx (by omega)).1 h
  have := slope_irrational (p := 1) (by omega) hx hn
  grind

theorem floorPhi_above {x n : Int} (hn : 0 ≤ n) (h : floorPhi n < x) : x * n + n * n < x * x := by
  have := floorPhi_nonneg n
  have := le_floorPhi_iff (x := x) (by omega) hn
  omega

theorem floorPhi_monotone {m n : Int} (hm : 0 ≤ m) (h : m ≤ n) : floorPhi m ≤ floorPhi n := by
  have natural := floorPhi_nonneg m
  have := (le_floorPhi_iff natural hm).1 (Int.le_refl _)
  have := Int.mul_le_mul_of_nonneg_left h natural
  have := Int.mul_le_mul h h hm (by omega)
  exact (le_floorPhi_iff natural (by omega)).2 (by omega)

/-- `55 / 34 < φ < 89 / 55`. -/
theorem floorPhi_near {n : Int} (hn : 0 ≤ n) : floorPhi n * 55 ≤ n * 89 ∧ n * 55 < (floorPhi n + 1) * 34 := by
  have := le_floorPhi hn
  have below := (le_floorPhi_iff (floorPhi_nonneg n) hn).1 (Int.le_refl _)
  have above := floorPhi_above hn (Int.lt_succ _)
  have := Int.mul_nonneg hn hn
  generalize floorPhi n = x at *
  constructor
  · refine Int.not_lt.1 fun h => ?_
    have := Int.mul_pos (a := x * 55 - n * 89) (b := x * 55 + n * 34) (by omega) (by omega)
    grind
  · refine Int.not_le.1 fun h => ?_
    have := Int.mul_nonneg (a := n * 55 - (x + 1) * 34) (b := (x + 1) * 34 + n * 21) (by omega) (by omega)
    grind

end Gameproof.Numerations
