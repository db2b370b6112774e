import Gameproof.Numerations.Sums

/-! Linear comparisons and remainders in a recurrence. A state is a form's value, and its value one column ahead. -/
namespace Gameproof.Numerations.Recurrence
open Automata
noncomputable section
variable (R : Recurrence)

/-- A comparison is settled where both values are at least `high`, or at most `low`, since no column leads back. They
are held with `offset` added, so that the kernel works on natural numbers. -/
structure Comparison where
  form : Form
  relation : Relation
  bound : Int
  offset : Nat
  low : Nat × Nat
  high : Nat × Nat

namespace Comparison
variable (c : Comparison)

/-- The key 0 is for the low region and 1 for the high one. The key 2 tells nothing, and any other holds a pair. -/
def key (value ahead : Int) : Nat :=
  value.rec (fun value => ahead.rec (fun ahead =>
    ((Nat.ble value c.low.1).rec false (Nat.ble ahead c.low.2) : Bool).rec
      (((Nat.ble c.high.1 value).rec false (Nat.ble c.high.2 ahead) : Bool).rec
        ((Nat.ble (Nat.mul 2 c.offset) value).rec (Nat.add (Nat.add value (Nat.mul (Nat.mul 2 c.offset) ahead)) 3) 2)
        1)
      0) fun _ => 2) fun _ => 2

def valueAt (key : Nat) : Nat := Nat.mod (Nat.sub key 3) (Nat.mul 2 c.offset)
def aheadAt (key : Nat) : Nat := Nat.div (Nat.sub key 3) (Nat.mul 2 c.offset)

def advance (value ahead : Nat) : Int := .ofNat (Nat.add (Nat.mul R.p ahead) (Nat.mul R.q value))
def aheadGain (column : Nat) : Int := c.form.aheadGain R column + c.offset - advance R c.offset c.offset

def machine (tracks : Nat) : Machine where
  start := c.key c.offset c.offset
  next key column := (Nat.ble 3 key).rec key <|
    c.key (Int.add (.ofNat (c.aheadAt key)) (c.form.valueGain R column))
      (Int.add (advance R (c.valueAt key) (c.aheadAt key)) (c.aheadGain R column))
  fits key output := Nat.beq output <| (Nat.beq key 2).rec (verdict (c.relation.Holds
    ((Nat.ble 3 key).rec ((Nat.beq key 0).rec (c.bound + 1) (c.bound - 1)) (Int.subNatNat (c.valueAt key) c.offset))
    c.bound)) 0
  ready _ := decide (c.form.plain.length ≤ tracks ∧ c.form.raised.length ≤ tracks) &&
    decide (c.low.1 < c.bound + c.offset ∧ c.bound + c.offset < c.high.1) &&
    allBelow (Nat.pow R.numerals.base tracks) fun column => decide <|
      c.low.2 + c.form.valueGain R column ≤ c.low.1 ∧ advance R c.low.1 c.low.2 + c.aheadGain R column ≤ c.low.2 ∧
      c.high.1 ≤ c.high.2 + c.form.valueGain R column ∧ c.high.2 ≤ advance R c.high.1 c.high.2 + c.aheadGain R column

/-- What a key says of the two values. -/
def Stands (value ahead : Int) : (key : Nat) → Prop
  | 0 => value ≤ c.low.1 ∧ ahead ≤ c.low.2
  | 1 => c.high.1 ≤ value ∧ c.high.2 ≤ ahead
  | 2 => True
  | key + 3 => value = c.valueAt (key + 3) ∧ ahead = c.aheadAt (key + 3)

private theorem rec_eq_ite {α : Type} (b : Bool) (x y : α) : (b.rec x y : α) = if b then y else x := by cases b <;> rfl

theorem stands_key : ∀ value ahead, c.Stands value ahead (c.key value ahead)
  | .negSucc _, _ | .ofNat _, .negSucc _ => trivial
  | .ofNat value, .ofNat ahead => by
    simp only [key, rec_and]
    simp only [rec_eq_ite, Bool.and_eq_true, Nat.ble_eq]
    repeat' split
    · exact And.imp Int.ofNat_le.2 Int.ofNat_le.2 ‹_›
    · exact And.imp Int.ofNat_le.2 Int.ofNat_le.2 ‹_›
    · trivial
    · have small : value < 2 * c.offset := Nat.not_le.1 ‹_›
      exact ⟨congrArg _ (Numerals.pair_mod small ahead).symm, congrArg _ (Numerals.pair_div small ahead).symm⟩

theorem tells {C : Table} (tracks : Nat) (v : List Nat) (length : v.length = tracks)
    (h : Follows R.numerals (c.machine R tracks) tracks C) :
    Tells (C.out R.numerals v) (c.relation.Holds (c.form.value R v) c.bound) := by
  obtain ⟨_, ready⟩ := h.ready
  simp only [machine, Bool.and_eq_true, decide_eq_true_eq, allBelow_iff] at ready
  obtain ⟨⟨lengths, bounds⟩, closed⟩ := ready
  have advance_eq (x y : Nat) : advance R x y = R.p * y + R.q * x := by simp [advance]
  have scale (k : Nat) {x y : Int} (h : x ≤ y) : k * x ≤ k * y := Int.mul_le_mul_of_nonneg_left h (by omega)
  have ⟨key, stands, fits⟩ := h.sound (fun v => c.Stands (c.form.value R v + c.offset) (c.form.ahead R v + c.offset))
    (by simpa only [Form.at_zeros, Int.zero_add, machine] using c.stands_key c.offset c.offset)
    (fun v key length before => by
      have closed := closed _ (length ▸ R.numerals.column_lt v)
      have ⟨value, ahead⟩ := c.form.read R (length ▸ lengths)
      simp only [aheadGain, advance_eq] at closed
      match key, before with
      | 0, ⟨first, second⟩ | 1, ⟨first, second⟩ =>
        have first := scale R.q first
        have scaled := scale R.p second
        rw [Int.mul_add] at first scaled
        constructor <;> omega
      | 2, _ => trivial
      | key + 3, ⟨first, second⟩ =>
        suffices same : _ = c.key (c.form.value R v + c.offset) (c.form.ahead R v + c.offset) from
          (congrArg (c.Stands _ _) same).mpr (c.stands_key ..)
        show c.key (c.aheadAt (key + 3) + _) (advance .. + _) = _
        simp only [aheadGain, advance_eq, ← first, ← second, Int.mul_add]
        congr 1 <;> omega) v length
  rw [Nat.eq_of_beq_eq_true fits]
  match key, stands with
  | 0, ⟨first, _⟩ =>
    refine tells_verdict (decide_eq_true_iff.trans (?_ : c.relation.Holds (c.bound - 1) _ ↔ _))
    cases c.relation <;> simp only [Relation.Holds] <;> omega
  | 1, ⟨first, _⟩ =>
    refine tells_verdict (decide_eq_true_iff.trans (?_ : c.relation.Holds (c.bound + 1) _ ↔ _))
    cases c.relation <;> simp only [Relation.Holds] <;> omega
  | 2, _ => exact .nothing
  | key + 3, ⟨first, _⟩ =>
    refine tells_verdict (decide_eq_true_iff.trans (?_ : c.relation.Holds (Int.subNatNat _ _) _ ↔ _))
    rw [Int.subNatNat_eq_coe, ← first, Int.add_sub_cancel]

/-- The same where no zero is appended. -/
theorem tells_plain {C : Table} (tracks : Nat) (v : List Nat) (length : v.length = tracks) (plain : c.form.raised = [])
    (h : Follows R.numerals (c.machine R tracks) tracks C) :
    Tells (C.out R.numerals v) (c.relation.Holds (dot c.form.plain v) c.bound) := by
  simpa only [Form.value, plain, dot, Int.add_zero] using c.tells R tracks v length h

end Comparison

def remainderKey (modulus : Nat) (value ahead : Int) : Nat :=
  (value % modulus).toNat + modulus * (ahead % modulus).toNat

def remainderMachine (form : Form) (constant : Int) (modulus : Nat) : Machine where
  start := 0
  next key column := remainderKey modulus (Nat.div key modulus + form.valueGain R column)
    (R.p * (Nat.div key modulus : Nat) + R.q * (Nat.mod key modulus : Nat) + form.aheadGain R column)
  fits key output := decide (((Nat.mod key modulus : Nat) + constant) % modulus = number output)

theorem tells_remainder {C : Table} (coefficients : List Int) (constant : Int) (modulus : Nat) (v : List Nat)
    (length : v.length = coefficients.length)
    (h : Follows R.numerals (R.remainderMachine ⟨coefficients, []⟩ constant modulus) coefficients.length C)
    (positive : 0 < modulus := by decide) :
    Tells (C.out R.numerals v) ((dot coefficients v + constant) % (modulus : Int)) := by
  let F : Form := ⟨coefficients, []⟩
  have unpack (x y : Int) : (Nat.mod (remainderKey modulus x y) modulus : Nat) = x % modulus ∧
      (Nat.div (remainderKey modulus x y) modulus : Nat) = y % modulus := by
    have natural (z : Int) := Int.toNat_of_nonneg (Int.emod_nonneg z (b := modulus) (by omega))
    have small : (x % modulus).toNat < modulus := by have := Int.emod_lt_of_pos x (b := modulus) (by omega); omega
    exact ⟨(congrArg _ (Numerals.pair_mod small _)).trans (natural x),
      (congrArg _ (Numerals.pair_div small _)).trans (natural y)⟩
  have fits := h.fits (fun v => remainderKey modulus (F.value R v) (F.ahead R v))
    (by simp [Form.at_zeros, remainderKey, remainderMachine])
    (fun w length => by
      have ⟨value, ahead⟩ := F.read R (v := w) ⟨by simp only [F]; omega, Nat.zero_le _⟩
      simp only [remainderMachine, unpack]
      rw [value, ahead]
      simp only [remainderKey, Int.emod_add_emod]
      congr 3
      rw [Int.add_emod, Int.add_emod (_ * _), Int.mul_emod, Int.mul_emod R.q, Int.emod_emod, Int.emod_emod,
        ← Int.mul_emod, ← Int.mul_emod, ← Int.add_emod (_ * _), ← Int.add_emod]) v length
  refine tells_number.2 fun _ => ?_
  simpa only [remainderMachine, unpack, decide_eq_true_eq, Int.emod_add_emod, Form.value, F, dot, Int.add_zero]
    using fits

end
end Gameproof.Numerations.Recurrence
