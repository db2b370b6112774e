/-! Linear forms as single numbers, so that the kernel adds two of them in one step.

The coefficients are the digits of the number, in a base so large that none ever carries (Kronecker's substitution).
Definitions that the kernel runs use `Nat.add` and its kin by name, which saves it the unfolding of instances. -/
namespace Gameproof.Replay

/-- `packed` has digits whose absolute values add up to at most `weight`. As coefficients of `xs`, they give `value`. -/
inductive Packs (base : Nat) : (xs : Nat → Int) → (packed : Int) → (weight : Nat) → (value : Int) → Prop
  | zero {xs w} : Packs base xs 0 w 0
  | digit {xs p w v packed weight value} (c : Int) : Packs base (fun i => xs (i + 1)) p w v →
      packed = c + base * p → c.natAbs + w ≤ weight → value = c * xs 0 + v → Packs base xs packed weight value

namespace Packs
variable {base w u : Nat} {xs : Nat → Int} {p q v t : Int}

theorem weaken (h : Packs base xs p w v) (packed : q = p) (weight : w ≤ u) (value : t = v) : Packs base xs q u t := by
  subst packed value
  cases h with
  | zero => exact zero
  | digit c rest packed small value => exact digit c rest packed (Nat.le_trans small weight) value

theorem add (h : Packs base xs p w v) (k : Packs base xs q u t) : Packs base xs (p + q) (w + u) (v + t) := by
  induction h generalizing q u t with
  | zero => exact k.weaken (Int.zero_add q) (Nat.le_add_left ..) (Int.zero_add t)
  | digit c rest packed small value ih =>
    cases k with
    | zero => exact (digit c rest packed small value).weaken (Int.add_zero _) (Nat.le_add_right ..) (Int.add_zero _)
    | digit d others =>
      exact digit (c + d) (ih others) (by rw [Int.mul_add]; omega) (by omega) (by rw [Int.add_mul]; omega)

theorem times (k : Int) (h : Packs base xs p w v) : Packs base xs (k * p) (k.natAbs * w) (k * v) := by
  induction h with
  | zero => rw [Int.mul_zero]; exact zero
  | digit c _ packed small value ih =>
    refine digit (k * c) ih ?_ ?_ ?_
    · rw [packed, Int.mul_add, Int.mul_left_comm]
    · rw [Int.natAbs_mul, ← Nat.mul_add]; exact Nat.mul_le_mul_left _ small
    · rw [value, Int.mul_add, Int.mul_assoc]

theorem single (place : Nat) : Packs base xs (base ^ place : Nat) 1 (xs place) := by
  induction place generalizing xs with
  | zero => exact digit (w := 0) 1 zero (by simp) (Nat.le_refl 1) (by omega)
  | succ place ih => exact digit 0 ih (by rw [Nat.pow_succ', Int.natCast_mul]; omega) (Nat.le_refl 1) (by omega)

theorem vanishes (h : Packs base xs p w v) (nothing : p = 0) (small : w < base) : v = 0 := by
  induction h with
  | zero => rfl
  | @digit _ p _ _ _ _ _ c _ packed weight value ih =>
    obtain rfl : c = 0 := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs (d := base) ⟨-p, by rw [Int.mul_neg]; omega⟩ (by omega)
    have : (base : Int) = 0 ∨ p = 0 := Int.mul_eq_zero.1 (by omega)
    have := ih (by omega) (by omega)
    omega

end Packs

/-- The packed number is `plus - minus`. Its lowest digit is the constant term. -/
structure Form where
  plus : Nat
  minus : Nat
  weight : Nat

namespace Form

def number (n : Nat) : Form := ⟨n, 0, n⟩
def unknown (base place : Nat) : Form := ⟨base.pow place.succ, 0, 1⟩
def neg (f : Form) : Form := ⟨f.minus, f.plus, f.weight⟩
def add (f g : Form) : Form := ⟨f.plus.add g.plus, f.minus.add g.minus, f.weight.add g.weight⟩
def sub (f g : Form) : Form := ⟨f.plus.add g.minus, f.minus.add g.plus, f.weight.add g.weight⟩
def times (k : Nat) (f : Form) : Form := ⟨k.mul f.plus, k.mul f.minus, k.mul f.weight⟩

def isPositiveNumber (base : Nat) (f : Form) : Bool :=
  f.minus.succ.ble f.plus && (f.weight.add (f.plus.sub f.minus)).succ.ble base

/-- The form has this value at the unknowns `xs`. -/
def Means (base : Nat) (xs : Nat → Int) (f : Form) (value : Int) : Prop :=
  Packs base (fun | 0 => 1 | place + 1 => xs place) (f.plus - f.minus) f.weight value

namespace Means
variable {base : Nat} {xs : Nat → Int} {f g : Form} {v t : Int}

theorem number (n : Nat) : Means base xs (number n) n :=
  ((Packs.single 0).times n).weaken (by simp [Form.number]) (by simp [Form.number]) (Int.mul_one _).symm

theorem unknown (place : Nat) : Means base xs (unknown base place) (xs place) :=
  (Packs.single (place + 1)).weaken (Int.sub_zero _) (Nat.le_refl 1) rfl

theorem neg (h : Means base xs f v) : Means base xs f.neg (-v) :=
  (Packs.times (-1) h).weaken (by simp only [Form.neg]; omega) (by simp [Form.neg]) (by omega)

theorem add (h : Means base xs f v) (k : Means base xs g t) : Means base xs (f.add g) (v + t) :=
  (Packs.add h k).weaken (by simp only [Form.add, Nat.add_eq]; omega) (Nat.le_refl _) rfl

theorem sub (h : Means base xs f v) (k : Means base xs g t) : Means base xs (f.sub g) (v - t) := h.add k.neg

theorem times (k : Nat) (h : Means base xs f v) : Means base xs (f.times k) (k * v) :=
  (Packs.times k h).weaken (by simp [Form.times, Int.mul_sub]) (Nat.le_refl _) rfl

theorem positive (h : Means base xs f v) (ok : f.isPositiveNumber base = true) : 0 < v := by
  simp only [isPositiveNumber, Bool.and_eq_true, Nat.ble_eq, Nat.add_eq, Nat.sub_eq] at ok
  have := Packs.vanishes (h.sub (number (f.plus - f.minus)))
    (by simp only [Form.sub, Form.number, Nat.add_eq]; omega) ok.2
  omega

end Means
end Form
end Gameproof.Replay
