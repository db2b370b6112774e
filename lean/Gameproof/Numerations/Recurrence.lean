/-! The digits of a recurrence `u (i + 2) = p * u (i + 1) + q * u i` with `1 ≤ q ≤ p`, such as Fibonacci's or Pell's.

The digits are 0 to `p`, and what follows a `p` is less than `q`. The numbers are these words in order, so a number
with one more digit is found by counting. Greedy.lean shows that these are the digits of the greedy sum. -/
namespace Gameproof.Numerations

structure Recurrence where
  p : Nat
  q : Nat
  positive : 1 ≤ q := by decide
  bounded : q ≤ p := by decide

namespace Recurrence
variable (R : Recurrence)

abbrev fibonacci : Recurrence := { p := 1, q := 1 }

/-- The number with a zero appended. The condition says that `n` ends in `p`. -/
def raise : Nat → Nat
  | 0 => 0
  | n + 1 => raise n + if ∃ m : Fin n, raise m + R.p = n ∧ raise (m + 1) = n + 1 then R.q else R.p + 1
decreasing_by all_goals omega

/-- The number without its last digit. -/
def drop : Nat → Nat
  | 0 => 0
  | n + 1 => if R.raise (drop n + 1) = n + 1 then drop n + 1 else drop n

def last (n : Nat) : Nat := n - R.raise (R.drop n)

/-- How many digits may follow this one. -/
def choices (digit : Nat) : Nat := if digit = R.p then R.q else R.p + 1

theorem choices_range (digit : Nat) : 1 ≤ R.choices digit ∧ R.choices digit ≤ R.p + 1 := by
  have := R.positive
  have := R.bounded
  unfold choices
  split <;> omega

@[simp] theorem raise_zero : R.raise 0 = 0 := by rw [raise]
@[simp] theorem drop_zero : R.drop 0 = 0 := rfl
@[simp] theorem last_zero : R.last 0 = 0 := Nat.zero_sub _

theorem raise_one : R.raise 1 = R.p + 1 := by
  rw [raise]
  simp

private theorem raise_rises (n : Nat) : R.raise n < R.raise (n + 1) := by
  have := R.positive
  rw [raise.eq_2]
  split <;> omega

theorem raise_le_raise {m n : Nat} (h : m ≤ n) : R.raise m ≤ R.raise n := by
  induction h with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Nat.le_of_lt (R.raise_rises _))

theorem lt_raise {n : Nat} (h : 0 < n) : n < R.raise n := by
  induction h with
  | refl => exact R.raise_one ▸ Nat.succ_lt_succ (Nat.le_trans R.positive R.bounded)
  | step _ ih => exact Nat.lt_of_le_of_lt ih (R.raise_rises _)

theorem drop_between (n : Nat) : R.raise (R.drop n) ≤ n ∧ n < R.raise (R.drop n + 1) := by
  induction n with
  | zero => simp [raise_one]
  | succ n ih =>
    have := R.raise_rises (R.drop n + 1)
    rw [drop]
    split <;> omega

theorem drop_eq {m n : Nat} (lower : R.raise m ≤ n) (upper : n < R.raise (m + 1)) : R.drop n = m := by
  have := R.drop_between n
  have := @R.raise_le_raise (m + 1) (R.drop n)
  have := @R.raise_le_raise (R.drop n + 1) m
  omega

theorem drop_lt {n : Nat} (h : 0 < n) : R.drop n < n := by
  have := R.drop_between n
  have := @R.lt_raise (R.drop n)
  omega

theorem raise_drop (n : Nat) : R.raise (R.drop n) + R.last n = n := Nat.add_sub_cancel' (R.drop_between n).1

theorem raise_succ (n : Nat) : R.raise (n + 1) = R.raise n + R.choices (R.last n) := by
  have := R.positive
  have := R.bounded
  have := R.raise_drop n
  rw [raise.eq_2, choices]
  congr 2
  apply propext
  constructor
  · rintro ⟨m, _, _⟩
    rw [last, R.drop_eq (m := m) (by omega) (by omega)]
    omega
  · intro greatest
    have : R.raise (R.drop n + 1) ≤ R.raise (R.drop n) + (R.p + 1) := by
      rw [raise.eq_2]
      split <;> omega
    have := R.drop_between n
    exact ⟨⟨R.drop n, R.drop_lt (by omega)⟩, by dsimp only; omega⟩

theorem last_lt (n : Nat) : R.last n < R.choices (R.last (R.drop n)) := by
  have := R.drop_between n
  have := R.raise_drop n
  have := R.raise_succ (R.drop n)
  omega

theorem last_le (n : Nat) : R.last n ≤ R.p := Nat.le_of_lt_succ (Nat.le_trans (R.last_lt n) (R.choices_range _).2)

theorem drop_append {n digit : Nat} (h : digit < R.choices (R.last n)) : R.drop (R.raise n + digit) = n :=
  R.drop_eq (Nat.le_add_right ..) (R.raise_succ n ▸ Nat.add_lt_add_left h _)

theorem last_append {n digit : Nat} (h : digit < R.choices (R.last n)) : R.last (R.raise n + digit) = digit := by
  rw [last, R.drop_append h, Nat.add_sub_cancel_left]

/-- The recurrence itself. By this, sums can be kept while digits are read. -/
theorem raise_eq (n : Nat) : R.raise n = R.p * R.raise (R.drop n) + R.q * R.drop n + (R.p + 1) * R.last n := by
  induction n with
  | zero => simp
  | succ n ih =>
    have bounded := R.bounded
    have digits := R.raise_drop n
    have next := R.raise_drop (n + 1)
    have := R.drop_between n
    have width := R.raise_succ (R.drop n)
    rw [raise_succ, ih]
    rw [drop] at next ⊢
    unfold choices at *
    split at next
    · rw [if_pos ‹R.raise _ = n + 1›, show R.last (n + 1) = 0 by omega, width]
      split at width
      · rw [if_neg (by omega), if_pos ‹_›, show R.q = R.last n + 1 by omega]
        grind
      · rw [show R.last n = R.p by omega, if_pos rfl, if_neg ‹_›]
        grind
    · have : R.last n ≠ R.p := by split at width <;> omega
      rw [if_neg ‹¬ R.raise _ = n + 1›, show R.last (n + 1) = R.last n + 1 by omega, if_neg this, Nat.mul_succ]
      omega

end Recurrence
end Gameproof.Numerations
