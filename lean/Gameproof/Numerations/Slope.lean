import Gameproof.Numerations.Golden
import Gameproof.Numerations.Recurrence

/-! In a recurrence with `q = 1`, appending a zero multiplies by about `r`, the greater root of `t * t = p * t + 1`.
That is exact enough to tell which numbers lie below `r * y`. -/
namespace Gameproof.Numerations

/-- `x ≤ r * y`, where neither is negative. -/
def UnderSlope (p x y : Int) : Prop := x * x ≤ p * x * y + y * y

namespace UnderSlope
variable {p x y : Int}

theorem mono {x' y' : Int} (h : UnderSlope p x y) (hp : 1 ≤ p) (bounds : 0 ≤ x' ∧ x' ≤ x ∧ 0 ≤ y ∧ y ≤ y') :
    UnderSlope p x' y' := by
  obtain ⟨hx, less, hy, more⟩ := bounds
  have := Int.mul_le_mul more more hy (by omega)
  have := Int.mul_le_mul_of_nonneg_left more (Int.mul_nonneg (a := p) (by omega) hx)
  have := Int.mul_nonneg hy hy
  unfold UnderSlope at *
  by_cases small : x' - p * y ≤ 0
  · have := Int.mul_nonpos_of_nonneg_of_nonpos hx small
    grind
  · have := Int.mul_le_mul less (Int.sub_le_sub_right less (p * y)) (by omega) (by omega)
    grind

/-- Since `r = p + 1 / r`. -/
theorem flip (hp : 1 ≤ p) (hx : 0 ≤ x) (hy : 0 ≤ y) (positive : 1 ≤ x + y) :
    UnderSlope p (p * x + y) x ↔ ¬ UnderSlope p x y := by
  unfold UnderSlope
  by_cases zero : y = 0
  · have := Int.mul_pos (a := x) (b := x) (by omega) (by omega)
    subst zero
    grind
  · have := slope_irrational (n := y) hp hx (by omega)
    grind

end UnderSlope

namespace Recurrence
variable (R : Recurrence)

/-- Of the numbers below `n`, `y` end in the digit `p` and `x` do not. These counts stay beside the line `x = r * y`. -/
theorem beside_slope (unit : R.q = 1) (n : Nat) : ∃ x y : Int, 0 ≤ x ∧ 0 ≤ y ∧ n = x + y ∧ R.raise n = R.p * x + n ∧
    UnderSlope R.p x (y + 1) ∧ ¬ UnderSlope R.p (x + 1) y := by
  have hp : (1 : Int) ≤ R.p := by
    have := R.bounded
    omega
  induction n using Nat.strongRecOn with | _ n ih
  by_cases zero : n = 0
  · exact ⟨0, 0, by simp [zero, UnderSlope]⟩
  obtain ⟨x, y, hx, hy, sum, raised, under, over⟩ := ih _ (R.drop_lt (Nat.pos_of_ne_zero zero))
  have := R.last_le n
  have := R.raise_drop n
  have := Int.mul_nonneg (a := R.p) (by omega) hx
  refine ⟨R.p * x + y + R.last n, x, by omega, hx, by omega, ?_, ?_, fun h => ?_⟩
  · rw [raise_eq, unit]
    push_cast
    rw [raised, show (n : Int) = R.p * x + x + y + R.last n by omega, sum]
    grind
  · exact ((UnderSlope.flip hp (by omega) hy (by omega)).2 over).mono hp (by rw [Int.mul_add]; omega)
  · exact (UnderSlope.flip hp hx (by omega) (by omega)).1 (h.mono hp (by omega)) under

theorem underSlope_iff (unit : R.q = 1) {a b : Int} {n : Nat} (ha : 0 ≤ a) (hb : 0 ≤ b) (sum : n + 1 = a + b) :
    UnderSlope R.p a b ↔ R.p * a + n ≤ R.raise n := by
  have hp : (1 : Int) ≤ R.p := by
    have := R.bounded
    omega
  obtain ⟨x, y, hx, hy, _, raised, under, over⟩ := R.beside_slope unit n
  rw [raised, Int.add_le_add_iff_right, Int.mul_le_mul_left hp]
  exact ⟨fun h => Int.not_lt.1 fun _ => over (h.mono hp (by omega)), fun _ => under.mono hp (by omega)⟩

theorem floorPhi_succ (n : Nat) : floorPhi (n + 1) = fibonacci.raise n + 1 := by
  obtain ⟨x, y, hx, hy, sum, raised, under, over⟩ := fibonacci.beside_slope rfl n
  have golden {a : Int} (h : 0 ≤ a) : a ≤ floorPhi (n + 1) ↔ UnderSlope 1 a (n + 1) := by
    rw [le_floorPhi_iff h (by omega), UnderSlope, Int.one_mul]
  have twice {a b : Int} (ha : 0 ≤ a) (hb : 0 ≤ b) (h : a + b = n + 1) :
      n + 1 + a ≤ floorPhi (n + 1) ↔ UnderSlope 1 a b := by
    have once := UnderSlope.flip (p := 1) (by omega) ha hb (by omega)
    have again := UnderSlope.flip (p := 1) (x := n + 1) (by omega) (by omega) ha (by omega)
    rw [Int.one_mul] at once again
    rw [golden (by omega), again, ← h, once, Classical.not_not]
  have := (twice hx (by omega) (by omega)).2 under
  have := mt (twice (by omega) hy (by omega)).1 over
  change _ = 1 * x + n at raised
  omega

end Recurrence
end Gameproof.Numerations
