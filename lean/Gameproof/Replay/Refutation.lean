import Gameproof.Replay.Clauses

/-! A verified checker for proofs that a gate cannot hold: sums of inequalities, and chains of resolution. -/
namespace Gameproof.Replay
noncomputable section
open Circuit

/-- Each gives a clause. A premise is `2 * k` for step `k`, or `8 * i + 2 * j + 1` for clause `j` of gate `i`. -/
inductive Step
  /-- The root holds. -/
  | root
  | sum (summands : List (Nat × Nat))
  | orders (equal less greater : Nat)
  /-- If these literals fail, each premise in turn leaves just the literal beside it, and the last leaves none. -/
  | chain (literals : List Nat) (forced : List (Nat × Nat)) (last : Nat)

structure Refutation where
  circuit : Circuit
  root : Nat
  /-- Of the forms. -/
  base : Nat
  step : Nat → Step

def isSubclause (a b : Nat) : Bool := (a.lor b).beq b

namespace Refutation
variable (R : Refutation)

def clause (k : Nat) : Nat :=
  (computed k R.step).rec (yes R.root) clauseOfSum (fun i j k => (yes i).lor ((yes j).lor (yes k)))
    fun literals _ _ => clauseOf literals

/-- The clause `3` says that gate 0 holds or fails. -/
def gateClause (code : Nat) : Nat :=
  ((computed (code.div 8) R.circuit.gate).clauses (code.div 8)).getD ((code.div 2).mod 4) 3

/-- For step `k`, which may use no later one. -/
def premise (k code : Nat) : Nat :=
  bif (code.mod 2).beq 1 then computed code R.gateClause
  else bif k.ble (code.div 2) then 3 else computed (code.div 2) R.clause

def propagates (k last : Nat) (forced : List (Nat × Nat)) : (failing : Nat) → Bool :=
  forced.rec (fun failing => isSubclause (R.premise k last) failing) fun step _ rest failing =>
    (isSubclause (R.premise k step.1) (failing.lor (Nat.shiftLeft 1 step.2))).rec false
      (rest (failing.lor (Nat.shiftLeft 1 (step.2.xor 1))))

def checks (k : Nat) : Bool :=
  (computed k R.step).rec true (fun summands => (R.circuit.sumOf R.base summands).isPositiveNumber R.base)
    (fun i j k => (computed i R.circuit.gate).areOrders (computed j R.circuit.gate) (computed k R.circuit.gate))
    fun literals forced last => R.propagates k last forced (clauseOf literals)

def checksRange (first count : Nat) : Bool :=
  count.rec true fun i rest => (R.checks (first.add i)).rec false rest

/-- A long proof is checked in parts, since the kernel frees no memory within one. -/
def ChecksBelow (n : Nat) : Prop := ∀ k, k < n → R.checks k = true

private theorem both {a b : Bool} (h : (a.rec false b : Bool) = true) : a = true ∧ b = true := by
  cases a
  · contradiction
  · exact ⟨rfl, h⟩

theorem checksBelow_zero : R.ChecksBelow 0 := nofun

variable {R} {u : Unknowns}

theorem ChecksBelow.more {n : Nat} (h : R.ChecksBelow n) (count : Nat) (ok : R.checksRange n count = true) :
    R.ChecksBelow (n + count) := by
  induction count with
  | zero => exact h
  | succ i ih =>
    intro k below
    obtain earlier | rfl := Nat.lt_succ_iff_lt_or_eq.1 below
    · exact ih (both ok).2 k earlier
    · exact (both ok).1

private theorem of_subclause {a b : Nat} (ok : isSubclause a b = true) (h : R.circuit.Clause u a) :
    R.circuit.Clause u b :=
  Nat.eq_of_beq_eq_true ok ▸ clause_lor.2 (.inl h)

private theorem premise_holds {k : Nat} (earlier : ∀ j, j < k → R.circuit.Clause u (R.clause j)) (code : Nat) :
    R.circuit.Clause u (R.premise k code) := by
  have either : R.circuit.Clause u ((yes 0).lor (no 0)) :=
    clause_lor.2 ((Classical.em _).imp clause_yes.2 clause_no.2)
  simp only [premise, gateClause, computed_eq, cond_eq_ite, Nat.ble_eq, List.getD_eq_getElem?_getD]
  split
  · cases h : ((R.circuit.gate (code.div 8)).clauses (code.div 8))[(code.div 2).mod 4]? with
    | none => exact either
    | some clause => exact clause_of_gate _ clause (List.mem_of_getElem? h)
  · split
    · exact either
    · exact earlier _ (by omega)

private theorem of_propagates {k last failing : Nat} {forced : List (Nat × Nat)}
    (premises : ∀ code, R.circuit.Clause u (R.premise k code)) (ok : R.propagates k last forced failing = true) :
    R.circuit.Clause u failing := by
  induction forced generalizing failing with
  | nil => exact of_subclause ok (premises last)
  | cons step _ ih =>
    have first := of_subclause (both ok).1 (premises step.1)
    have rest := ih (both ok).2
    rw [clause_lor, clause_single] at first rest
    exact first.elim id fun holds => rest.resolve_right fun h => literal_xor.1 h holds

private theorem clause_holds {n : Nat} (all : R.ChecksBelow n) (root : R.circuit.Holds u R.root) (k : Nat) :
    k < n → R.circuit.Clause u (R.clause k) := by
  induction k using Nat.strongRecOn with | _ k ih
  intro below
  have ok := all k below
  simp only [checks, computed_eq] at ok
  rw [clause, computed_eq]
  cases h : R.step k <;> rw [h] at ok
  · exact clause_yes.2 root
  · exact clause_of_sum ok
  · exact clause_of_orders ok
  · exact of_propagates (premise_holds fun j less => ih j less (by omega)) ok

theorem ChecksBelow.refutes {n : Nat} (all : R.ChecksBelow n) (ends : (Nat.ble 1 n && (R.clause n.pred).beq 0) = true)
    (u : Unknowns) (root : R.circuit.Holds u R.root) : False := by
  simp only [Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at ends
  exact not_clause_zero (ends.2 ▸ clause_holds all root n.pred (Nat.pred_lt (by omega)))

end Refutation
end
end Gameproof.Replay
