import Gameproof.Evaluation.Coding
import Gameproof.Evaluation.Loops

/-! Tables that justify themselves. An entry holds a key, a value and a rank, and the kernel checks it against the
entries of lower rank. So no proof of termination is needed.

The entries are packed in numbers, some dozens to a bucket. How they are found is no part of the argument. -/
namespace Gameproof.Eval
noncomputable section

/-- `index` has a byte for each remainder of a key, which tells the place of its entry. -/
structure Bucket where
  (modulus index last entries : Nat)

/-- By the bits of a bucket's number, lowest first. -/
inductive Buckets
  | leaf (bucket : Bucket)
  | node (even odd : Buckets)

/-- An entry has `width` bits, and is `key + limit * (value + values * rank)`. Each rank is below `height`. -/
structure Table where
  (limit values width height lastBucket : Nat)
  buckets : Buckets

/-- `code` is 0, which says nothing, or 1 more than a value of which `Holds` is true. -/
def Knows (Holds : Nat → Prop) (code : Nat) : Prop := ∀ n, code = n + 1 → Holds n

namespace Table

/-- The constructor, for which Lean compiles no code. -/
noncomputable def packed (limit values width height lastBucket : Nat) (buckets : Buckets) : Table :=
  ⟨limit, values, width, height, lastBucket, buckets⟩

variable (t : Table)

def bucket (number : Nat) : Bucket :=
  t.buckets.rec (motive := fun _ => Nat → Bucket) (fun leaf _ => leaf)
    (fun _ _ even odd k => Nat.rec (even (k.div 2)) (fun _ _ => odd (k.div 2)) (k.mod 2)) number

def entry (b : Bucket) (place : Nat) : Nat := (b.entries.shiftRight (t.width.mul place)).mod (Nat.pow 2 t.width)

/-- The code of the value at a key, among the entries whose rank is below `bound`. The outer case distinction only turns
the bucket's number into a numeral, under which the kernel remembers the bucket. -/
def known (bound key : Nat) : Nat :=
  Nat.rec 0
    (fun number _ =>
      let b := t.bucket number
      let e := t.entry b (((b.index.shiftRight (Nat.mul 8 (key.mod b.modulus))).mod 256).mod b.last.succ)
      let rest := e.div t.limit
      (rest.mod t.values).succ.mul (Nat.sub 1 (((e.mod t.limit).xor key).add ((rest.div t.values).succ.sub bound))))
    ((key.mod t.lastBucket.succ).add 1)

def code : Nat → Nat := t.known t.height

/-- Tests a key and its value, given the codes of other keys. -/
abbrev Check := (Nat → Nat) → Nat → Nat → Nat

def sumBelow (count : Nat) (f : Nat → Nat) : Nat := Nat.rec 0 (fun i rest => (f i).add rest) count

theorem of_sumBelow {count : Nat} {f : Nat → Nat} (h : sumBelow count f = 0) (i : Nat) (small : i < count) :
    f i = 0 := by
  induction count with
  | zero => omega
  | succ k ih =>
    have ⟨last, rest⟩ := Nat.add_eq_zero_iff.1 h
    exact (Nat.lt_succ_iff_lt_or_eq.1 small).elim (ih rest) (· ▸ last)

def faultsIn (check : Check) (b : Bucket) : Nat :=
  sumBelow b.last.succ fun place =>
    let e := t.entry b place
    let rest := e.div t.limit
    check (t.known (rest.div t.values)) (e.mod t.limit) (rest.mod t.values)

def faults (check : Check) (first stop : Nat) : Nat :=
  sumBelow (stop.sub first) fun i => t.faultsIn check (t.bucket (first.add i))

/-- A large table is checked in parts, since the kernel frees no memory within one. -/
def Checked (check : Check) (stop : Nat) : Prop := ∀ number < stop, t.faultsIn check (t.bucket number) = 0

variable {t} {check : Check}

theorem Checked.start : t.Checked check (nat_lit 0) := nofun

theorem Checked.more {first stop : Nat} (earlier : t.Checked check first) (h : t.faults check first stop = 0) :
    t.Checked check stop := fun number small =>
  if before : number < first then earlier number before
  else Nat.add_sub_of_le (Nat.le_of_not_lt before) ▸ of_sumBelow h (number - first) (by primitives)

private theorem of_match {value stored key rank bound n : Nat}
    (h : value.succ.mul (Nat.sub 1 ((stored.xor key).add (rank.succ.sub bound))) = n + 1) :
    value = n ∧ stored = key ∧ rank < bound := by
  change (value + 1) * (1 - (stored.xor key + (rank + 1 - bound))) = n + 1 at h
  by_cases zero : stored.xor key + (rank + 1 - bound) = 0
  · rw [zero] at h
    exact ⟨by omega, xor_eq_zero.1 (by omega), by omega⟩
  · rw [Nat.sub_eq_zero_of_le (Nat.pos_of_ne_zero zero)] at h
    cases h

theorem sound {α : Type} (coding : Coding t.limit α) (Holds : α → Nat → Prop) (positive : 0 < t.limit)
    (checked : t.Checked check t.lastBucket.succ)
    (step : ∀ look : Nat → Nat, (∀ x, Knows (Holds x) (look (coding.key x))) →
      ∀ key n, check look key n = 0 → Holds (coding.decode key) n) :
    ∀ x, Knows (Holds x) (t.code (coding.key x)) := by
  unfold code
  induction t.height using Nat.strongRecOn with | _ bound ih
  intro x n found
  obtain ⟨rfl, same, lower⟩ := of_match found
  have holds := step _ (ih _ lower) _ _
    (of_sumBelow (checked _ (Nat.mod_lt _ (Nat.succ_pos _))) _ (Nat.mod_lt _ (Nat.succ_pos _)))
  have decoded := (congrArg coding.decode same).trans (coding.sound x (same ▸ Nat.mod_lt _ positive))
  exact (congrArg (Holds · _) decoded).mp holds

end Table

/-! Programs that ask a table. Where it has no entry they are the question itself, on which the kernel gets stuck. -/

def found {α : Type} (code : Nat) (decode : Nat → α) (question : α) : α := Nat.rec question (fun n _ => decode n) code

def answer (code wanted : Nat) (question : Prop) : Nat := Nat.rec (defect question) (fun n _ => n.xor wanted) code

namespace Knows
variable {Holds Other : Nat → Prop} {code same : Nat}

theorem imp (h : Knows Holds code) (implies : ∀ n, Holds n → Other n) : Knows Other code := fun n k => implies n (h n k)

theorem at_key {α : Type} (look : α → Nat) {key program : α} (h : Knows Holds (look key)) (value : key = program) :
    Knows Holds (look program) :=
  value ▸ h

theorem found {α : Type} {decode : Nat → α} {t : α} (h : Knows (t = decode ·) code) : t = found code decode t := by
  cases code with
  | zero => rfl
  | succ n => exact h n rfl

theorem answer {wanted : Nat} {P : Prop} (h : Knows (P ↔ · = wanted) code) : Tests P (answer code wanted P) := by
  cases code with
  | zero => exact .unknown P
  | succ n => exact ⟨(h n rfl).trans xor_eq_zero.symm⟩

end Knows
end
end Gameproof.Eval
