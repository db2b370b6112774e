import Gameproof.Numerations.Recurrence
import Gameproof.Numerations.Terms

/-! The digits of Recurrence.lean are those of the greedy sum, of which `leastFib` and declared automata speak. -/
namespace Gameproof.Numerations.Recurrence
variable (R : Recurrence)

/-- The number with `k` zeros appended. -/
def raises (n : Nat) : (k : Nat) → Nat
  | 0 => n
  | k + 1 => R.raise (raises n k)

/-- The number without its last `k` digits. -/
def drops (n : Nat) : (k : Nat) → Nat
  | 0 => n
  | k + 1 => R.drop (drops n k)

abbrev place (k : Nat) : Nat := R.raises 1 k

/-- The value of the last `k` digits. -/
def rest (n : Nat) : (k : Nat) → Nat
  | 0 => 0
  | k + 1 => rest n k + R.last (R.drops n k) * R.place k

theorem drop_raise (n : Nat) : R.drop (R.raise n) = n := R.drop_append (digit := 0) (R.choices_range _).1
theorem last_raise (n : Nat) : R.last (R.raise n) = 0 := R.last_append (digit := 0) (R.choices_range _).1

theorem raises_step (n k : Nat) : R.raises n (k + 2) = R.p * R.raises n (k + 1) + R.q * R.raises n k := by
  rw [raises, raise_eq, raises, drop_raise, last_raise]
  rfl

theorem raises_raise (n k : Nat) : R.raises (R.raise n) k = R.raises n (k + 1) := by
  induction k with
  | zero => rfl
  | succ k ih => exact congrArg R.raise ih

theorem place_le_raises {n : Nat} (h : 1 ≤ n) (k : Nat) : R.place k ≤ R.raises n k := by
  induction k with
  | zero => exact h
  | succ k ih => exact R.raise_le_raise ih

theorem place_pos (k : Nat) : 0 < R.place k := by
  induction k with
  | zero => exact Nat.one_pos
  | succ k ih => exact Nat.lt_trans ih (R.lt_raise ih)

theorem place_eq : ∀ k, (Numeration.recurrence R.p R.q).place k = R.place k
  | 0 => rfl
  | 1 => (congrArg Int.ofNat R.raise_one).symm
  | k + 2 => by
    rw [place, raises_step]
    push_cast
    rw [← place_eq k, ← place_eq (k + 1)]
    exact recurrenceTerms_step ..

theorem raises_eq (n : Nat) : ∀ k, R.raises n k = R.raises (R.drop n) (k + 1) + R.last n * R.place k
  | 0 => by simp [raises, raise_drop]
  | 1 => by rw [raises_step, raises, raises, raise_eq, place, raises, raises, raises, raises, raises, raise_one]; grind
  | k + 2 => by
    rw [place, raises_step, R.raises_step _ (k + 1), R.raises_step 1, raises_eq n k, raises_eq n (k + 1)]
    grind

theorem raises_add_rest (n k : Nat) : R.raises (R.drops n k) k + R.rest n k = n := by
  induction k with
  | zero => rfl
  | succ k ih =>
    rw [raises_eq] at ih
    rw [drops, rest]
    omega

theorem rest_lt (n k : Nat) : R.rest n k < R.place k ∧ R.rest n (k + 1) < R.place (k + 1) := by
  induction k with
  | zero => simpa [rest, drops, raises, raise_one] using Nat.lt_succ_of_le (R.last_le n)
  | succ k ih =>
    refine ⟨ih.2, ?_⟩
    have follows := R.last_lt (R.drops n k)
    have digit := R.last_le (R.drops n (k + 1))
    rw [rest, place, place, R.raises_step 1]
    rw [choices, ← drops] at follows
    split at follows
    · have := Nat.mul_le_mul_right (R.place k) follows
      rw [‹R.last _ = R.p›, rest]
      grind
    · have := Nat.mul_le_mul_right (R.place (k + 1)) (Nat.lt_of_le_of_ne digit ‹_›)
      grind

theorem rest_mod (n k : Nat) : R.rest n (k + 1) % R.place k = R.rest n k := by
  rw [rest, Nat.add_mul_mod_self_right, Nat.mod_eq_of_lt (R.rest_lt n k).1]

theorem rest_div (n k : Nat) : R.rest n (k + 1) / R.place k = R.last (R.drops n k) := by
  rw [rest, Nat.add_mul_div_right _ _ (R.place_pos k), Nat.div_eq_of_lt (R.rest_lt n k).1, Nat.zero_add]

theorem lt_place_width {n : Nat} {bound : Int} (h : n ≤ bound) : n < R.place (Numeration.width bound) := by
  have doubles (j : Nat) : 2 ^ j ≤ R.place (2 * j) := by
    induction j with
    | zero => exact Nat.le_refl _
    | succ j ih =>
      have : R.place (2 * j) < R.place (2 * j + 1) := R.lt_raise (R.place_pos _)
      have := Nat.le_mul_of_pos_left (R.place (2 * j + 1)) (Nat.le_trans R.positive R.bounded)
      have := Nat.le_mul_of_pos_left (R.place (2 * j)) R.positive
      have := R.raises_step 1 (2 * j)
      simp only [place, Nat.mul_succ] at *
      omega
  exact Nat.lt_of_lt_of_le (Nat.lt_of_le_of_lt (by omega) Nat.lt_log2_self) (doubles _)

theorem drops_eq_zero {n k : Nat} (h : n < R.place k) : R.drops n k = 0 := by
  have := R.raises_add_rest n k
  have := fun h => R.place_le_raises (n := R.drops n k) h k
  omega

theorem raises_zero (k : Nat) : R.raises 0 k = 0 := by induction k <;> simp [raises, *]

theorem rest_eq_self {n k : Nat} (h : n < R.place k) : R.rest n k = n := by
  simpa [R.drops_eq_zero h, raises_zero] using R.raises_add_rest n k

/-- The place value of the last digit that is not zero. -/
def lowest (n : Nat) : Nat := if _ : n = 0 then 0 else if R.last n = 0 then R.raise (lowest (R.drop n)) else 1
decreasing_by exact R.drop_lt (by omega)

theorem lowest_eq (n : Nat) : R.lowest n = if R.last n = 0 then R.raise (R.lowest (R.drop n)) else 1 := by
  by_cases zero : n = 0
  · have : R.lowest 0 = 0 := by simp [lowest]
    simp [zero, this]
  · rw [lowest, dif_neg zero]

theorem leastTerm_rest (n k : Nat) : R.lowest n =
    if R.rest n k = 0 then (R.raises (R.lowest (R.drops n k)) k : Int)
    else (Numeration.recurrence R.p R.q).leastTerm (R.rest n k) k := by
  induction k with
  | zero => rfl
  | succ k ih =>
    have := R.place_pos k
    rw [ih, Numeration.leastTerm, place_eq, ← Int.natCast_emod, rest_mod, rest, lowest_eq, drops, ← raises_raise]
    by_cases R.rest n k = 0 <;> by_cases R.last (R.drops n k) = 0 <;> simp [*, Nat.mul_eq_zero, Nat.ne_of_gt this]

theorem leastFib_eq (n : Nat) : leastFib n = fibonacci.lowest n := by
  have fits := fibonacci.lt_place_width (Int.le_refl n)
  rw [fibonacci.leastTerm_rest n (Numeration.width n), rest_eq_self _ fits, drops_eq_zero _ fits, leastFib]
  by_cases zero : n = 0
  · simp [zero, lowest, raises_zero]
  · rw [if_pos (by omega), if_neg zero]
    rfl

end Gameproof.Numerations.Recurrence
