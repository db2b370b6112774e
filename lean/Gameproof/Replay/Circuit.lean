import Gameproof.Replay.Forms
import Gameproof.Theory.Choice

/-! Formulas of linear arithmetic as tables of numbered terms and gates.

What a gate says unfolds to an ordinary proposition, symbol for symbol. So a proof of that proposition is a proof that
the gate holds. Whatever is not linear is an unknown. -/
namespace Gameproof.Replay
noncomputable section

/-- `a` and `b` are the numbers of terms. -/
inductive Term
  | unknown (place : Nat)
  | number (n : Nat)
  | neg (a : Nat)
  | add (a b : Nat)
  | sub (a b : Nat)
  | numberTimes (n a : Nat)
  | timesNumber (a n : Nat)

/-- `p`, `q` and `r` are the numbers of gates. -/
inductive Gate
  | unknown (place : Nat)
  | always
  | never
  | not (p : Nat)
  | and (p q : Nat)
  | or (p q : Nat)
  | implies (p q : Nat)
  | iff (p q : Nat)
  | ite (p q r : Nat)
  | le (a b : Nat)
  | lt (a b : Nat)
  | eq (a b : Nat)

structure Unknowns where
  integers : Lean.RArray Int
  propositions : Lean.RArray Prop

/-- `next n`, with `n` computed first. The kernel then knows a call that it has made before. -/
abbrev computed {α : Sort _} (n : Nat) (next : Nat → α) : α := n.rec (next .zero) fun m _ => next m.succ

@[simp] theorem computed_eq {α : Sort _} (n : Nat) (next : Nat → α) : computed n next = next n := by cases n <;> rfl

abbrev Term.value (u : Unknowns) (value : Nat → Int) : Term → Int :=
  Term.rec u.integers.get Int.ofNat (fun a => -value a) (fun a b => value a + value b) (fun a b => value a - value b)
    (fun n a => Int.ofNat n * value a) (fun a n => value a * Int.ofNat n)

abbrev Term.form (base : Nat) (form : Nat → Form) : Term → Form :=
  Term.rec (.unknown base) .number (fun a => (form a).neg) (fun a b => (form a).add (form b))
    (fun a b => (form a).sub (form b)) (fun n a => (form a).times n) (fun a n => (form a).times n)

abbrev Gate.says (u : Unknowns) (value : Nat → Int) (holds : Nat → Prop) : Gate → Prop :=
  Gate.rec u.propositions.get True False (fun p => ¬ holds p) (fun p q => holds p ∧ holds q)
    (fun p q => holds p ∨ holds q) (fun p q => holds p → holds q) (fun p q => holds p ↔ holds q)
    (fun p q r => ite% (holds p) (holds q) (holds r))
    (fun a b => value a ≤ value b) (fun a b => value a < value b) (fun a b => value a = value b)

/-- Its inputs are gates below this number. -/
def Gate.Below (i : Nat) : Gate → Prop
  | not p => p < i
  | and p q | or p q | implies p q | iff p q => p < i ∧ q < i
  | ite p q r => p < i ∧ q < i ∧ r < i
  | _ => True

structure Circuit where
  term : Nat → Term
  /-- A term is taken for 0 below this depth. -/
  depth : Nat
  gate : Nat → Gate
  ordered : ∀ i, (gate i).Below i

namespace Circuit
variable (C : Circuit) (u : Unknowns)

abbrev valueWithin (depth : Nat) : Nat → Int :=
  depth.rec (fun _ => 0) fun _ value a => Term.value u value (computed a C.term)

def formWithin (base depth : Nat) : Nat → Form :=
  depth.rec (fun _ => .number 0) fun _ form a => Term.form base form (computed a C.term)

abbrev value : Nat → Int := C.valueWithin u C.depth
def form (base : Nat) : Nat → Form := C.formWithin base C.depth

theorem form_means (base a : Nat) : (C.form base a).Means base u.integers.get (C.value u a) := by
  unfold form value
  induction C.depth generalizing a with
  | zero => exact .number 0
  | succ depth ih =>
    show (Term.form base (C.formWithin base depth) (computed a C.term)).Means base _
      (Term.value u (C.valueWithin u depth) (computed a C.term))
    cases computed a C.term with
    | unknown place => exact .unknown place
    | number n => exact .number n
    | neg a => exact (ih a).neg
    | add a b => exact (ih a).add (ih b)
    | sub a b => exact (ih a).sub (ih b)
    | numberTimes n a => exact (ih a).times n
    | timesNumber a n => exact Packs.weaken ((ih a).times n) rfl (Nat.le_refl _) (Int.mul_comm ..)

abbrev holdsWithin (depth : Nat) : Nat → Prop :=
  depth.rec (fun _ => True) fun _ holds i => Gate.says u (C.value u) holds (computed i C.gate)

abbrev Holds (i : Nat) : Prop := C.holdsWithin u i.succ i

private theorem says_congr {value : Nat → Int} {first second : Nat → Prop} {g : Gate} {i : Nat} (below : g.Below i)
    (same : ∀ p, p < i → first p = second p) : g.says u value first = g.says u value second := by
  cases g <;> simp only [Gate.Below] at below <;> simp only [Gate.says, same, below]
  rw [same _ below.1]

private theorem holdsWithin_succ (depth i : Nat) :
    C.holdsWithin u (depth + 1) i = (C.gate i).says u (C.value u) (C.holdsWithin u depth) :=
  congrArg _ (computed_eq i C.gate)

private theorem holdsWithin_eq {d e i : Nat} (first : i < d) (second : i < e) :
    C.holdsWithin u d i = C.holdsWithin u e i := by
  induction d generalizing e i with
  | zero => omega
  | succ d ih =>
    obtain _ | e := e
    · omega
    · rw [holdsWithin_succ, holdsWithin_succ]
      exact says_congr u (C.ordered i) fun p _ => ih (by omega) (by omega)

theorem holds_eq (i : Nat) : C.Holds u i = (C.gate i).says u (C.value u) (C.Holds u) :=
  (C.holdsWithin_succ u i i).trans <| says_congr u (C.ordered i) fun p h => C.holdsWithin_eq u h p.lt_succ_self

end Circuit
end
end Gameproof.Replay
