import Gameproof.Automata.Radix
import Gameproof.Meaning.Automaton

/-! A declared `automaton` as a table of the checker. -/
namespace Gameproof.Numerations
open Automata
noncomputable section

/-- The numerals are those of the greedy sums. `rest n k` is the value of the last `k` digits. -/
structure Spells (N : Numerals) (numeration : Numeration) (rest : Nat → Nat → Nat) : Prop where
  digit : ∀ n k, rest n (k + 1) / numeration.place k = N.digit (Nat.repeat N.shift k n)
  lower : ∀ n k, rest n (k + 1) % numeration.place k = rest n k
  whole : ∀ (n : Nat) (bound : Int), n ≤ bound →
    rest n (Numeration.width bound) = n ∧ Nat.repeat N.shift (Numeration.width bound) n = 0

theorem radix_spells (k : Nat) (proper : Nat.ble 2 k = true) : Spells (radix k proper) (.base k) (· % k ^ ·) := by
  have shifts (n i : Nat) : Nat.repeat (radix k proper).shift i n = n / k ^ i := by
    induction i with
    | zero => exact (Nat.div_one n).symm
    | succ i ih => exact (congrArg (· / k) ih).trans (Nat.div_div_eq_div_mul ..)
  have place (i : Nat) : (Numeration.base k).place i = (k ^ i : Nat) := (Int.natCast_pow ..).symm
  refine ⟨fun n i => ?_, fun n i => ?_, fun n bound h => ?_⟩
  · rw [shifts, place, ← Int.natCast_ediv, Nat.pow_succ, Nat.mod_mul_right_div_self]
    rfl
  · rw [place, ← Int.natCast_emod, Nat.pow_succ, Nat.mod_mul_right_mod]
  · have small : n < k ^ Numeration.width bound := calc
      n ≤ bound.toNat := by omega
      _ < 2 ^ (bound.toNat.log2 + 1) := Nat.lt_log2_self
      _ ≤ 2 ^ Numeration.width bound := Nat.pow_le_pow_right (by omega) (by unfold Numeration.width; omega)
      _ ≤ k ^ Numeration.width bound := Nat.pow_le_pow_left (Nat.le_of_ble_eq_true proper) _
    exact ⟨Nat.mod_eq_of_lt small, shifts .. ▸ Nat.div_eq_of_lt small⟩

def digitsOf (N : Numerals) (tracks : Nat) : (column : Nat) → List Int :=
  tracks.rec (fun _ => []) fun _ others column => .ofNat (Nat.mod column N.base) :: others (Nat.div column N.base)

theorem digitsOf_column (N : Numerals) : ∀ v, digitsOf N v.length (N.column v) = v.map fun n => (N.digit n : Int)
  | [] => rfl
  | x :: v => by
    show ((N.column (x :: v) % N.base : Nat) : Int) :: digitsOf N v.length (N.column (x :: v) / N.base) = _
    rw [N.column_mod, N.column_div, digitsOf_column N v]
    rfl

/-- A key is one more than a state, and 0 once an edge is missing. -/
def readFrom (A : Automaton) (columns : List (List Int)) : (key : Nat) → Int
  | 0 => 0
  | state + 1 => A.read state columns

def advance (A : Automaton) (digits : List Int) : (key : Nat) → Nat
  | 0 => 0
  | state + 1 => ((A.states.getD state (0, [])).2.lookup digits).rec 0 Nat.succ

theorem readFrom_cons (A : Automaton) (digits columns) :
    ∀ key, readFrom A (digits :: columns) key = readFrom A columns (advance A digits key)
  | 0 => rfl
  | state + 1 => by
    rw [readFrom, Automaton.read, advance]
    cases List.lookup digits _ <;> rfl

/-- `gives` relates a value of the automaton to an output of the table. -/
def declared (N : Numerals) (A : Automaton) (tracks : Nat) (gives : Int → Nat → Bool) : Machine where
  start := 1
  next key column := advance A (digitsOf N tracks column) key
  fits key := gives (readFrom A [] key)
  ready _ := Nat.beq (advance A (digitsOf N tracks 0) 1) 1

def keyAfter (N : Numerals) (A : Automaton) (v : List Nat) : Nat :=
  if _ : v = .replicate v.length 0 then 1
  else advance A (digitsOf N v.length (N.column v)) (keyAfter N A (v.map N.shift))
termination_by v.sum
decreasing_by simpa using (N.sum_shift v).resolve_left ‹_›

variable {N : Numerals} {A : Automaton} {rest : Nat → Nat → Nat} {C : Table} {tracks : Nat}

theorem keyAfter_zeros (k : Nat) : keyAfter N A (.replicate k 0) = 1 := by rw [keyAfter]; simp

theorem keyAfter_step (padded : advance A (digitsOf N tracks 0) 1 = 1) (v : List Nat) (length : v.length = tracks) :
    advance A (digitsOf N tracks (N.column v)) (keyAfter N A (v.map N.shift)) = keyAfter N A v := by
  by_cases zeros : v = .replicate v.length 0
  · rw [zeros, N.shift_zeros, N.column_zeros, keyAfter_zeros, padded]
  · rw [keyAfter.eq_1 N A v, dif_neg zeros, length]

private theorem le_sum {v : List Nat} {n : Nat} (h : n ∈ v) : (n : Int) ≤ (v.map Int.ofNat).sum := by
  have same : (v.map Int.ofNat).sum = v.sum := by clear h; induction v <;> simp_all
  obtain ⟨before, after, rfl⟩ := List.append_of_mem h
  rw [same, List.sum_append, List.sum_cons]
  omega

theorem Spells.run_eq (spells : Spells N A.numeration rest) (padded : advance A (digitsOf N tracks 0) 1 = 1)
    (v : List Nat) (length : v.length = tracks) : A.run (v.map Int.ofNat) = readFrom A [] (keyAfter N A v) := by
  have reads (k : Nat) : readFrom A (A.numeration.columns (v.map fun n => (rest n k : Int)) k)
      (keyAfter N A (v.map (Nat.repeat N.shift k))) = readFrom A [] (keyAfter N A v) := by
    induction k with
    | zero => exact congrArg (readFrom A [] <| keyAfter N A ·) v.map_id
    | succ k ih =>
      have step := keyAfter_step (List.length_map (as := v) (Nat.repeat N.shift k) ▸ length ▸ padded) _ rfl
      rw [← ih, ← step, digitsOf_column, Numeration.columns, readFrom_cons]
      simp only [List.map_map, Function.comp_def, spells.digit, spells.lower]
      rfl
  have whole n (h : n ∈ v) := spells.whole n _ (le_sum h)
  rw [← reads (Numeration.width (v.map Int.ofNat).sum), List.map_congr_left fun n h => (whole n h).2, List.map_const',
    keyAfter_zeros, List.map_congr_left (g := Int.ofNat) fun n h => congrArg Nat.cast (whole n h).1]
  rfl

theorem Spells.gives {gives} (spells : Spells N A.numeration rest) (h : Follows N (declared N A tracks gives) tracks C)
    (v : List Nat) (length : v.length = tracks) : gives (A.run (v.map Int.ofNat)) (C.out N v) := by
  have padded := Nat.eq_of_beq_eq_true h.ready.choose_spec
  rw [spells.run_eq padded v length]
  exact h.fits (keyAfter N A) (keyAfter_zeros _) (keyAfter_step padded) v length

theorem declared_number (spells : Spells N A.numeration rest) (tracks : Nat) (v : List Nat)
    (length : v.length = tracks) (h : Follows N (declared N A tracks fun n output => n = number output) tracks C) :
    Tells (C.out N v) (A.run (v.map Int.ofNat)) :=
  tells_number.2 fun _ => of_decide_eq_true (spells.gives h v length)

theorem declared_truth (spells : Spells N A.numeration rest) (tracks : Nat) (v : List Nat)
    (length : v.length = tracks) (h : Follows N (declared N A tracks fun n => Nat.beq (verdict (n ≠ 0))) tracks C) :
    Tells (C.out N v) (A.run (v.map Int.ofNat) ≠ 0) :=
  Nat.eq_of_beq_eq_true (spells.gives h v length) ▸ tells_verdict decide_eq_true_iff

end
end Gameproof.Numerations
