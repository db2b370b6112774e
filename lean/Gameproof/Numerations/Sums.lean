import Gameproof.Automata.Walk
import Gameproof.Numerations.Greedy

/-! A recurrence as numerals for the automata, and how a linear form changes while digits are read. -/
namespace Gameproof.Numerations.Recurrence
open Automata
variable (R : Recurrence)

/-- The constructor, with a side condition that `rfl` proves. -/
abbrev of (p q : Nat) (proper : (Nat.ble 1 q && Nat.ble q p) = true) : Recurrence :=
  ⟨p, q, Nat.le_of_ble_eq_true (Bool.and_eq_true_iff.1 proper).1,
    Nat.le_of_ble_eq_true (Bool.and_eq_true_iff.1 proper).2⟩

noncomputable def numerals : Numerals where
  base := Nat.succ R.p
  shift := R.drop
  digit := R.last
  barred digit := (Nat.beq digit R.p).rec 0 (Nat.sub (Nat.succ R.p) R.q)
  shift_zero := R.drop_zero
  digit_zero := R.last_zero
  barred_zero := by
    obtain ⟨_ | p, q, _, _⟩ := R
    · omega
    · rfl
  shift_lt _ h := R.drop_lt (Nat.pos_of_ne_zero h)
  barred_lt digit := by
    have := R.positive
    cases Nat.beq digit R.p <;> simp <;> omega
  allowed n := by
    have := R.last_lt n
    have := R.bounded
    cases h : Nat.beq (R.last (R.drop n)) R.p
    · exact Nat.lt_succ_of_le (R.last_le n)
    · simp_all [choices]
      omega
  append n digit h := by
    suffices fits : digit < R.choices (R.last n) from ⟨_, R.drop_append fits, R.last_append fits⟩
    have := R.bounded
    cases same : Nat.beq (R.last n) R.p
    · rw [choices, if_neg (Nat.ne_of_beq_eq_false same)]
      omega
    · simp_all [choices]
      omega

/-- A linear form of the numbers with `k` zeros appended. -/
def level (coefficients : List Int) (v : List Nat) (k : Nat) : Int := dot coefficients (v.map (R.raises · k))

theorem level_zero (coefficients : List Int) (v : List Nat) : R.level coefficients v 0 = dot coefficients v := by
  simp [level, raises]

theorem level_zeros (coefficients : List Int) (tracks k : Nat) : R.level coefficients (.replicate tracks 0) k = 0 := by
  induction coefficients generalizing tracks <;> cases tracks <;>
    simp_all [level, dot, List.replicate_succ, raises_zero]

theorem level_step (coefficients : List Int) (v : List Nat) (k : Nat) :
    R.level coefficients v (k + 2) = R.p * R.level coefficients v (k + 1) + R.q * R.level coefficients v k := by
  induction coefficients generalizing v with
  | nil => simp [level, dot]
  | cons c others ih =>
    obtain _ | ⟨x, v⟩ := v
    · simp [level, dot]
    simp only [level, List.map_cons, dot] at ih ⊢
    rw [ih, R.raises_step x]
    grind

theorem level_read {coefficients : List Int} {v : List Nat} (h : coefficients.length ≤ v.length) (k : Nat) :
    R.level coefficients v k = R.level coefficients (v.map R.numerals.shift) (k + 1) +
      R.place k * R.numerals.weigh coefficients (R.numerals.column v) := by
  induction coefficients generalizing v with
  | nil => exact (Int.zero_add _ ▸ (Int.mul_zero _).symm : (0 : Int) = 0 + R.place k * 0)
  | cons c others ih =>
    obtain _ | ⟨x, v⟩ := v
    · cases h
    show c * R.raises x k + R.level others v k =
      c * R.raises (R.drop x) (k + 1) + R.level others (v.map R.numerals.shift) (k + 1) + R.place k *
        (c * (R.numerals.column (x :: v) % R.numerals.base : Nat) +
          R.numerals.weigh others (R.numerals.column (x :: v) / R.numerals.base))
    rw [Numerals.column_mod, Numerals.column_div, ih (Nat.le_of_succ_le_succ h), R.raises_eq x k,
      show R.numerals.digit x = R.last x from rfl]
    grind

/-- A linear form of some numbers and of the same with a zero appended. -/
structure Form where
  plain : List Int
  raised : List Int

namespace Form
variable (F : Form)

def value (v : List Nat) : Int := dot F.plain v + dot F.raised (v.map R.raise)

/-- The value if the next column is zero. -/
def ahead (v : List Nat) : Int := R.level F.plain v 1 + R.level F.raised v 2

noncomputable def valueGain (column : Nat) : Int :=
  R.numerals.weigh F.plain column + (R.p + 1 : Nat) * R.numerals.weigh F.raised column

noncomputable def aheadGain (column : Nat) : Int :=
  (R.p + 1 : Nat) * R.numerals.weigh F.plain column + (R.p * (R.p + 1) + R.q : Nat) * R.numerals.weigh F.raised column

theorem value_eq (v : List Nat) : F.value R v = R.level F.plain v 0 + R.level F.raised v 1 := by
  rw [level_zero]
  rfl

theorem at_zeros (tracks : Nat) : F.value R (.replicate tracks 0) = 0 ∧ F.ahead R (.replicate tracks 0) = 0 := by
  simp [value_eq, ahead, level_zeros]

theorem read {v : List Nat} (h : F.plain.length ≤ v.length ∧ F.raised.length ≤ v.length) :
    F.value R v = F.ahead R (v.map R.numerals.shift) + F.valueGain R (R.numerals.column v) ∧
    F.ahead R v = R.p * F.ahead R (v.map R.numerals.shift) + R.q * F.value R (v.map R.numerals.shift) +
      F.aheadGain R (R.numerals.column v) := by
  have one : R.place 1 = R.p + 1 := R.raise_one
  have two : R.place 2 = R.p * (R.p + 1) + R.q := by rw [← one, place, raises_step]; simp [raises]
  simp only [value_eq, ahead, valueGain, aheadGain]
  rw [R.level_read h.1 0, R.level_read h.1 1, R.level_read h.2 1, R.level_read h.2 2, one, two,
    R.level_step F.plain _ 0, R.level_step F.raised _ 1, show R.place 0 = 1 from rfl]
  grind

end Form
end Gameproof.Numerations.Recurrence
