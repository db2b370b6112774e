import Gameproof.Numerations.Places
import Gameproof.Numerations.Slope
import Gameproof.Numerations.Sums

/-! The graphs of `leastFib`, `floorPhi` and `floorRoot`, in terms that the automata of a recurrence decide. -/
namespace Gameproof.Numerations
open Automata

namespace Recurrence
variable (R : Recurrence)

theorem append_iff {high digit : Nat} (h : digit < R.choices (R.last high)) (n : Nat) :
    R.raise high + digit = n ↔ high = R.drop n ∧ R.last n = digit :=
  ⟨fun same => same ▸ ⟨(R.drop_append h).symm, R.last_append h⟩, fun ⟨first, second⟩ => first ▸ second ▸ R.raise_drop n⟩

theorem zero_iff (n : Nat) : R.drop n = 0 ∧ R.last n = 0 ↔ n = 0 := by
  simpa [@eq_comm _ 0] using (R.append_iff (high := 0) (R.choices_range _).1 n).symm

theorem one_iff (n : Nat) : 1 = n ↔ fibonacci.drop n = 0 ∧ fibonacci.last n = 1 := by
  simpa [@eq_comm _ 0] using fibonacci.append_iff (high := 0) (digit := 1) (by simp [choices]) n

theorem leastFib_graph {C : Table} (x y : Nat)
    (h : Follows fibonacci.numerals (placeMachine fibonacci.numerals (fun _ endsInZero => !endsInZero) true) 2 C) :
    Tells (C.out fibonacci.numerals [x, y]) (leastFib x = y) := by
  refine tells_place h (fun x y => leastFib x = y) fibonacci.zero_iff rfl (fun x y => ?_) x y
  simp only [numerals, leastFib_eq, Int.natCast_inj, fibonacci.lowest_eq x]
  by_cases zero : fibonacci.last x = 0
  · simpa [zero] using fibonacci.append_iff (digit := 0) (fibonacci.choices_range _).1 y
  · simpa [zero] using one_iff y

theorem floorPhi_iff (x y : Nat) : floorPhi x = y ↔ dot [1, 1] [x, y] = 0 ∨
    ∃ m : Nat, dot [1, -1] [m, x] = -1 ∧ Form.value fibonacci ⟨[0, -1], [1, 0]⟩ [m, y] = -1 := by
  simp only [Form.value, List.map, dot]
  cases x with
  | zero =>
    have : floorPhi (0 : Nat) = 0 := by decide +kernel
    exact ⟨fun _ => .inl (by omega), fun | .inl _ | .inr ⟨_, _⟩ => by omega⟩
  | succ x =>
    rw [Int.natCast_succ, floorPhi_succ]
    refine ⟨fun _ => .inr ⟨x, by omega⟩, fun | .inl _ => by omega | .inr ⟨m, _, _⟩ => ?_⟩
    obtain rfl : m = x := by omega
    omega

/-- `a * √c = e * r - b`, where `r` is the slope of the recurrence. -/
abbrev Root (c a b e : Int) : Prop := R.q = 1 ∧ 1 ≤ a ∧ 0 ≤ b ∧ 1 ≤ e ∧ 2 * b = R.p * e ∧ b * b + e * e = a * a * c

theorem le_floorRoot_iff {c a b e y n : Int} (root : R.Root c a b e) (hy : 0 ≤ y) (hn : 0 ≤ n) :
    y ≤ floorRoot n c ↔ UnderSlope R.p (a * y + b * n) (e * n) := by
  obtain ⟨_, ha, hb, he, middle, ends⟩ := root
  have scale : 0 < a * a := Int.mul_pos ha ha
  have hc : 0 ≤ c := Int.nonneg_of_mul_nonneg_right
    (ends ▸ Int.add_nonneg (Int.mul_nonneg hb hb) (Int.mul_nonneg (by omega) (by omega))) scale
  have same : (a * y + b * n) * (a * y + b * n) - (R.p * (a * y + b * n) * (e * n) + e * n * (e * n)) =
      a * a * (y * y) - a * a * (n * n * c) := by grind
  rw [floorRoot, if_pos hn, le_isqrt_iff hy (Int.mul_nonneg (Int.mul_nonneg hn hn) hc), ← Int.mul_le_mul_left scale,
    UnderSlope]
  omega

/-- `y + t ≤ n * √c`, unless both sides are 0. -/
abbrev UnderRoot (a b e t : Int) (n y : Nat) : Prop :=
  ∃ m : Nat, dot [-1, b + e, a] [m, n, y] = 1 - a * t ∧
    Form.value R ⟨[R.p + 1, -(R.p * e)], [-1, 0]⟩ [m, n] ≤ -R.p

theorem underRoot_iff {c a b e t : Int} (root : R.Root c a b e) (ht : 0 ≤ t) (n y : Nat) :
    R.UnderRoot a b e t n y ↔ y + t ≤ floorRoot n c ∧ 1 ≤ y + t + n := by
  rw [R.le_floorRoot_iff root (by omega) (by omega)]
  obtain ⟨unit, ha, hb, he, _⟩ := root
  have := Int.mul_le_mul_of_nonneg_right ha (show 0 ≤ y + t by omega)
  have := Int.mul_le_mul_of_nonneg_right he (Int.natCast_nonneg n)
  have := Int.mul_nonneg hb (Int.natCast_nonneg n)
  have slope {m : Nat} (sum : m + 1 = a * (y + t) + b * n + e * n) : UnderSlope R.p (a * (y + t) + b * n) (e * n) ↔
      Form.value R ⟨[R.p + 1, -(R.p * e)], [-1, 0]⟩ [m, n] ≤ -R.p := by
    rw [R.underSlope_iff unit (by omega) (by omega) sum, show a * (y + t) + b * n = m + 1 - e * n by omega]
    simp only [Form.value, List.map, dot]
    grind
  have sum (m : Nat) : dot [-1, b + e, a] [m, n, y] = 1 - a * t ↔ m + 1 = a * (y + t) + b * n + e * n := by
    simp only [dot, Int.add_mul, Int.mul_add]
    omega
  simp only [UnderRoot, sum]
  refine ⟨fun ⟨m, same, under⟩ => ⟨(slope same).2 under, Int.not_lt.1 fun _ => ?_⟩, fun ⟨under, _⟩ => ?_⟩
  · rw [show y + t = 0 by omega, show (n : Int) = 0 by omega] at same
    omega
  · obtain ⟨m, same⟩ := Int.eq_succ_of_zero_lt (show 0 < a * (y + t) + b * n + e * n by omega)
    exact ⟨m, same.symm, (slope same.symm).1 under⟩

theorem floorRoot_iff (c a b e : Int) (n y : Nat) (root : R.Root c a b e := by decide) : floorRoot n c = y ↔
    dot [1, 1] [n, y] = 0 ∨ R.UnderRoot a b e 0 n y ∧ ¬ R.UnderRoot a b e 1 n y := by
  rw [R.underRoot_iff root (by omega), R.underRoot_iff root (by omega)]
  have : n = 0 → floorRoot n c = 0 := by
    rintro rfl
    simp [floorRoot, show isqrt 0 = 0 by decide +kernel]
  simp only [dot]
  omega

end Recurrence

theorem floorRoot_cases (n c : Int) : floorRoot n c =
    @ite _ (0 ≤ n) (Classical.propDecidable _) (floorRoot n.natAbs c) (-floorRoot n.natAbs c - 1) := by
  have natural := Int.natCast_nonneg n.natAbs
  simp only [floorRoot, if_pos natural, ← Int.natCast_mul, Int.natAbs_mul_self]
  split <;> rfl

end Gameproof.Numerations
