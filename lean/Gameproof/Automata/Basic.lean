/-! Numerations, automata as packed tables, and what the output of an automaton tells.

What the kernel runs is written with recursors and with `Nat.add` and the like, since notation is slow there. -/
namespace Gameproof.Automata
noncomputable section

/-- A way to write natural numbers, in which the last digit so far decides which digits may follow. -/
structure Numerals where
  /-- The number of digits. -/
  base : Nat
  /-- The number without its last digit. -/
  shift : Nat → Nat
  /-- The last digit. -/
  digit : Nat → Nat
  /-- How many of the greatest digits may not follow this one. -/
  barred : Nat → Nat
  shift_zero : shift 0 = 0
  digit_zero : digit 0 = 0
  barred_zero : barred 0 = 0
  shift_lt : ∀ n, n ≠ 0 → shift n < n
  barred_lt : ∀ d, barred d < base
  allowed : ∀ n, digit n + barred (digit (shift n)) < base
  append : ∀ n d, d + barred (digit n) < base → ∃ m, shift m = n ∧ digit m = d

/-- A linear form. -/
def dot : List Int → List Nat → Int
  | c :: coefficients, x :: v => c * x + dot coefficients v
  | _, _ => 0

inductive Relation | le | eq | ne

def Relation.Holds : Relation → Int → Int → Prop
  | .le, a, b => a ≤ b
  | .eq, a, b => a = b
  | .ne, a, b => a ≠ b

instance (relation : Relation) (a b : Int) : Decidable (relation.Holds a b) := by
  cases relation <;> unfold Relation.Holds <;> infer_instance

namespace Numerals
variable (N : Numerals)

/-- The last digits of some numbers as one number, in which the first is the least significant. -/
def column : List Nat → Nat
  | [] => 0
  | x :: v => N.digit x + N.base * column v

def digitAt (column track : Nat) : Nat := Nat.mod (Nat.div column (Nat.pow N.base track)) N.base

/-- A linear form of the digits in a column. -/
def weigh (coefficients : List Int) : (column : Nat) → Int :=
  coefficients.rec (fun _ => 0) fun c _ others column =>
    Int.add (Int.mul c (.ofNat (Nat.mod column N.base))) (others (Nat.div column N.base))

theorem digit_lt (n : Nat) : N.digit n < N.base := Nat.lt_of_add_right_lt (N.allowed n)

theorem pair_mod {low size : Nat} (h : low < size) (high : Nat) : (low + size * high) % size = low := by
  rw [Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt h]

theorem pair_div {low size : Nat} (h : low < size) (high : Nat) : (low + size * high) / size = high := by
  rw [Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt h, Nat.zero_add]

theorem pair_lt {low size high bound : Nat} (h : low < size) (k : high < bound) : low + size * high < size * bound := by
  have := Nat.mul_le_mul_left size k
  rw [Nat.mul_succ] at this; omega

theorem column_mod (x : Nat) (v : List Nat) : N.column (x :: v) % N.base = N.digit x := pair_mod (N.digit_lt x) _
theorem column_div (x : Nat) (v : List Nat) : N.column (x :: v) / N.base = N.column v := pair_div (N.digit_lt x) _

theorem column_lt : ∀ v, N.column v < N.base ^ v.length
  | [] => Nat.one_pos
  | x :: v => Nat.pow_succ' ▸ pair_lt (N.digit_lt x) (column_lt v)

theorem column_zeros (k : Nat) : N.column (.replicate k 0) = 0 := by
  induction k <;> simp_all [column, List.replicate_succ, N.digit_zero]

theorem shift_zeros (k : Nat) : (List.replicate k 0).map N.shift = .replicate k 0 := by simp [N.shift_zero]

theorem digitAt_column (v : List Nat) (i : Nat) : N.digitAt (N.column v) i = N.digit (v.getD i 0) := by
  show N.column v / N.base ^ i % N.base = _
  induction v generalizing i with
  | nil => simp [column, N.digit_zero]
  | cons x v ih => cases i with
    | zero => simp [column_mod]
    | succ i => rw [Nat.pow_succ', ← Nat.div_div_eq_div_mul, column_div, ih]; rfl

theorem weigh_column (coefficients : List Int) (v : List Nat) (h : v.length = coefficients.length) :
    N.weigh coefficients (N.column v) = dot coefficients (v.map N.digit) := by
  induction coefficients generalizing v with
  | nil => rfl
  | cons c others ih =>
    obtain _ | ⟨x, v⟩ := v
    · cases h
    show c * (N.column (x :: v) % N.base : Nat) + N.weigh others (N.column (x :: v) / N.base) = _
    rw [column_mod, column_div, ih v (Nat.succ.inj h)]; rfl

theorem sum_shift (v : List Nat) : v = .replicate v.length 0 ∨ (v.map N.shift).sum < v.sum := by
  induction v with
  | nil => exact .inl rfl
  | cons x v ih =>
    have := N.shift_lt x
    have := N.shift_zero
    have : v = .replicate v.length 0 → (v.map N.shift).sum = v.sum := fun h => by rw [h, shift_zeros]
    simp only [List.length_cons, List.replicate_succ, List.cons.injEq, List.map_cons, List.sum_cons]
    grind

/-- Induction over the digits of `k` numbers side by side. -/
theorem induction {k : Nat} {C : List Nat → Prop} (zeros : C (.replicate k 0))
    (step : ∀ v, v.length = k → C (v.map N.shift) → C v) (v : List Nat) (h : v.length = k) : C v := by
  induction v using (measure List.sum).wf.induction with | _ v ih
  rcases N.sum_shift v with same | smaller
  · rwa [same, h]
  · exact step v h (ih _ smaller (by simpa))

end Numerals

/-- Entry `i` of a number that packs entries of this many bits. -/
def entry (width packed i : Nat) : Nat := Nat.mod (Nat.shiftRight packed (Nat.mul width i)) (Nat.pow 2 width)

theorem entry_lt (width packed i : Nat) : entry width packed i < 2 ^ width := Nat.mod_lt _ (Nat.two_pow_pos width)

/-- A long number from pieces of this many bits, the lowest first. Lean reads one long numeral slowly. -/
def glue (width : Nat) (pieces : List Nat) : Nat :=
  pieces.rec 0 fun piece _ higher => Nat.lor piece (Nat.shiftLeft higher width)

/-- A deterministic automaton with an output at each state. It starts in state 0. -/
structure Table where
  columns : Nat
  width : Nat
  rows : Nat
  outputWidth : Nat
  outputs : Nat

namespace Table
variable (A : Table) (N : Numerals)

def size : Nat := Nat.pow 2 A.width
def row (state : Nat) : Nat := entry (Nat.mul A.width A.columns) A.rows state
def next (state column : Nat) : Nat := entry A.width (A.row state) column
def output (state : Nat) : Nat := entry A.outputWidth A.outputs state

/-- The state after reading these numbers side by side, most significant digit first. -/
def state (v : List Nat) : Nat :=
  if _ : v = .replicate v.length 0 then 0 else A.next (state (v.map N.shift)) (N.column v)
termination_by v.sum
decreasing_by simpa using (N.sum_shift v).resolve_left ‹_›

@[irreducible] def out (v : List Nat) : Nat := A.output (A.state N v)

theorem out_eq (v : List Nat) : A.out N v = A.output (A.state N v) := by unfold out; rfl

theorem state_zeros (k : Nat) : A.state N (.replicate k 0) = 0 := by rw [state]; simp

theorem state_lt (v : List Nat) : A.state N v < A.size := by
  rw [state]; split
  · exact Nat.two_pow_pos _
  · exact entry_lt ..

theorem state_step (padded : A.next 0 0 = 0) (v : List Nat) :
    A.state N v = A.next (A.state N (v.map N.shift)) (N.column v) := by
  by_cases zeros : v = .replicate v.length 0
  · rw [zeros, N.shift_zeros, N.column_zeros, state_zeros, padded]
  · rw [state, dif_neg zeros]

def constant (output : Nat) : Table := ⟨1, 0, 0, output, output⟩

theorem constant_out (output : Nat) (v : List Nat) : (constant output).out N v = output := by
  rw [out_eq, Nat.lt_one_iff.1 ((constant output).state_lt N v)]
  exact Nat.mod_eq_of_lt Nat.lt_two_pow_self

end Table

/-- The integer that an output stands for: 1, 2, 3, 4, ... are 0, -1, 1, -2, ... -/
def number (output : Nat) : Int :=
  (Nat.beq (Nat.mod output 2) 0).rec (.ofNat (Nat.div output 2)) (.negSucc (Nat.sub (Nat.div output 2) 1))

/-- The output for a truth value. -/
def verdict (truth : Bool) : Nat := truth.rec 1 2

class Told (α : Type) where
  Means : Nat → α → Prop

instance : Told Prop := ⟨fun output P => (output = 1 → ¬ P) ∧ (output = 2 → P)⟩
instance : Told Int := ⟨fun output n => n = number output⟩

/-- An output gives the truth of a proposition, or the value of an integer. The output 0 tells nothing, so a term needs
an automaton only where its guards let it matter. -/
structure Tells {α : Type} [Told α] (output : Nat) (x : α) : Prop where
  means : output ≠ 0 → Told.Means output x

/-- Output `c` tells nothing; or it is the `weak` output, which all of `a` give; or it is another, which one gives. -/
structure Projects (weak : Nat) (a : Nat → Nat) (c : Nat) : Prop where
  all : c ≠ 0 → c = weak → ∀ z, a z = c
  some : c ≠ 0 → c ≠ weak → ∃ z, a z = c

theorem tells_truth {output : Nat} {P : Prop} : Tells output P ↔ (output = 1 → ¬ P) ∧ (output = 2 → P) :=
  ⟨fun h => ⟨fun e => (h.means (by omega)).1 e, fun e => (h.means (by omega)).2 e⟩, fun h => ⟨fun _ => h⟩⟩

theorem tells_number {output : Nat} {n : Int} : Tells output n ↔ (output ≠ 0 → n = number output) :=
  ⟨fun h => h.means, fun h => ⟨h⟩⟩

theorem tells_verdict {truth : Bool} {P : Prop} (h : truth = true ↔ P) : Tells (verdict truth) P := by
  rw [tells_truth, ← h]; cases truth <;> simp [verdict]

theorem Tells.nothing {α : Type} [Told α] {x : α} : Tells 0 x := ⟨(absurd rfl ·)⟩

end
end Gameproof.Automata
