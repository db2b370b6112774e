import Gameproof.Replay.Circuit

/-! The clauses that hold in every circuit: those of its gates, and sums of inequalities.

The literal `2 * i` says that gate `i` holds, and `2 * i + 1` that it fails. A clause has a bit for each literal. -/
namespace Gameproof.Replay
noncomputable section

def yes (i : Nat) : Nat := Nat.shiftLeft 1 (Nat.mul 2 i)
def no (i : Nat) : Nat := Nat.shiftLeft 1 (Nat.mul 2 i).succ

def clauseOf (literals : List Nat) : Nat := literals.rec 0 fun l _ rest => (Nat.shiftLeft 1 l).lor rest

/-- Tseitin's clauses for gate `i`. -/
def Gate.clauses (i : Nat) : Gate → List Nat
  | always => [yes i]
  | never => [no i]
  | not p => [(no i).lor (no p), (yes i).lor (yes p)]
  | and p q => [(no i).lor (yes p), (no i).lor (yes q), (yes i).lor ((no p).lor (no q))]
  | or p q => [(yes i).lor (no p), (yes i).lor (no q), (no i).lor ((yes p).lor (yes q))]
  | implies p q => [(yes i).lor (yes p), (yes i).lor (no q), (no i).lor ((no p).lor (yes q))]
  | iff p q => [(no i).lor ((no p).lor (yes q)), (no i).lor ((yes p).lor (no q)),
      (yes i).lor ((no p).lor (no q)), (yes i).lor ((yes p).lor (yes q))]
  | ite p q r => [(no i).lor ((no p).lor (yes q)), (no i).lor ((yes p).lor (yes r)),
      (yes i).lor ((no p).lor (no q)), (yes i).lor ((yes p).lor (no r))]
  | _ => []

/-- A form that is not positive if the gate holds, or else if it fails. An equation gives one for each direction. -/
def Gate.bound (form : Nat → Form) (holds reversed : Bool) : Gate → Form
  | le a b => bif holds then (form a).sub (form b) else ((form b).sub (form a)).add (.number 1)
  | lt a b => bif holds then ((form a).sub (form b)).add (.number 1) else (form b).sub (form a)
  | eq a b => bif holds then bif reversed then (form b).sub (form a) else (form a).sub (form b) else .number 0
  | _ => .number 0

/-- They are `a = b`, `a < b` and `b < a`. -/
def Gate.areOrders : Gate → Gate → Gate → Bool
  | eq a b, lt c d, lt e f => a.beq c && b.beq d && b.beq e && a.beq f
  | _, _, _ => false

namespace Circuit
variable (C : Circuit) (u : Unknowns)

def Literal (l : Nat) : Prop := if l % 2 = 0 then C.Holds u (l / 2) else ¬ C.Holds u (l / 2)
def Clause (bits : Nat) : Prop := ∃ l, bits.testBit l ∧ C.Literal u l

/-- For the negation of the literal `code / 2`; the last bit is the direction. -/
def bound (base code : Nat) : Form :=
  (computed (code.div 4) C.gate).bound (C.form base) (((code.div 2).mod 2).beq 1) ((code.mod 2).beq 1)

/-- Each summand is the code of a bound, and its multiplier. -/
def sumOf (base : Nat) (summands : List (Nat × Nat)) : Form :=
  summands.rec (.number 0) fun s _ rest => ((computed s.1 (C.bound base)).times s.2).add rest

def clauseOfSum (summands : List (Nat × Nat)) : Nat :=
  summands.rec 0 fun s _ rest => (Nat.shiftLeft 1 (s.1.div 2)).lor rest

variable {C u}

theorem not_clause_zero : ¬ C.Clause u 0 := by simp [Clause]

theorem clause_lor {a b : Nat} : C.Clause u (a.lor b) ↔ C.Clause u a ∨ C.Clause u b := by
  simp only [Clause, Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true, or_and_right, exists_or]

theorem clause_single {l : Nat} : C.Clause u (Nat.shiftLeft 1 l) ↔ C.Literal u l := by
  simp only [Clause, Nat.shiftLeft_eq', Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq, exists_eq_left']

theorem clause_yes {i : Nat} : C.Clause u (yes i) ↔ C.Holds u i := by
  rw [yes, clause_single, Nat.mul_eq, Literal, if_pos (by omega), show 2 * i / 2 = i by omega]

theorem clause_no {i : Nat} : C.Clause u (no i) ↔ ¬ C.Holds u i := by
  rw [no, clause_single, Nat.mul_eq, Literal, if_neg (by omega), show (2 * i).succ / 2 = i by omega]

theorem literal_xor {l : Nat} : C.Literal u (l.xor 1) ↔ ¬ C.Literal u l := by
  have gate : (l ^^^ 1) / 2 = l / 2 := by simp [Nat.xor_div_two]
  have sign : (l ^^^ 1) % 2 = 1 ↔ ¬ l % 2 = 1 := by simp
  rw [Nat.xor_eq, Literal, Literal, gate]
  split <;> split <;> first | omega | simp

theorem clause_of_gate (i : Nat) : ∀ clause ∈ (C.gate i).clauses i, C.Clause u clause := by
  have says := C.holds_eq u i
  cases h : C.gate i <;> rw [h] at says <;>
    simp only [Gate.clauses, List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true, clause_lor,
      clause_yes, clause_no, says, Gate.says] <;>
    generalize C.Holds u = holds <;> grind

theorem clause_of_orders {i j k : Nat} (ok : (C.gate i).areOrders (C.gate j) (C.gate k) = true) :
    C.Clause u ((yes i).lor ((yes j).lor (yes k))) := by
  simp only [clause_lor, clause_yes]
  rw [C.holds_eq u i, C.holds_eq u j, C.holds_eq u k]
  unfold Gate.areOrders at ok
  split at ok
  next equal less greater =>
    simp only [Bool.and_eq_true, Nat.beq_eq] at ok
    obtain ⟨⟨⟨rfl, rfl⟩, rfl⟩, rfl⟩ := ok
    rw [equal, less, greater]
    exact or_left_comm.1 (Int.lt_trichotomy ..)
  next => contradiction

private theorem gate_bound (base : Nat) {holds : Bool} (reversed : Bool) (g : Gate)
    (h : g.says u (C.value u) (C.Holds u) ↔ holds) :
    ∃ v ≤ 0, (g.bound (C.form base) holds reversed).Means base u.integers.get v := by
  have gap a b := (C.form_means u base a).sub (C.form_means u base b)
  have nothing : ∃ v ≤ 0, (Form.number 0).Means base u.integers.get v := ⟨0, Int.le_refl 0, .number 0⟩
  cases g <;> try exact nothing
  all_goals cases holds <;> simp only [Gate.says, Bool.false_eq_true, iff_false, iff_true] at h
  · exact ⟨_, by omega, (gap ..).add (.number 1)⟩
  · exact ⟨_, by omega, gap ..⟩
  · exact ⟨_, by omega, gap ..⟩
  · exact ⟨_, by omega, (gap ..).add (.number 1)⟩
  · exact nothing
  · cases reversed <;> exact ⟨_, by omega, gap ..⟩

private theorem bound_means (base : Nat) {code : Nat} (fails : ¬ C.Literal u (code / 2)) :
    ∃ v ≤ 0, (C.bound base code).Means base u.integers.get v := by
  refine gate_bound base _ _ ?_
  rw [computed_eq, ← holds_eq, Nat.beq_eq]
  show C.Holds u (code / 4) ↔ code / 2 % 2 = 1
  rw [Literal, Nat.div_div_eq_div_mul] at fails
  split at fails
  · exact iff_of_false fails (by omega)
  · exact iff_of_true (Classical.not_not.1 fails) (by omega)

private theorem sumOf_means (base : Nat) {summands : List (Nat × Nat)} (fails : ¬ C.Clause u (clauseOfSum summands)) :
    ∃ v ≤ 0, (C.sumOf base summands).Means base u.integers.get v := by
  induction summands with
  | nil => exact ⟨0, Int.le_refl 0, .number 0⟩
  | cons s others ih =>
    have ⟨v, first, means⟩ := bound_means base fun h => fails (clause_lor.2 (.inl (clause_single.2 h)))
    have ⟨t, second, rest⟩ := ih fun h => fails (clause_lor.2 (.inr h))
    have := Int.mul_nonpos_of_nonneg_of_nonpos (Int.natCast_nonneg s.2) first
    exact ⟨s.2 * v + t, by omega, (Form.Means.times s.2 (computed_eq s.1 _ ▸ means)).add rest⟩

/-- The easy half of Farkas's lemma. -/
theorem clause_of_sum {base : Nat} {summands : List (Nat × Nat)}
    (ok : (C.sumOf base summands).isPositiveNumber base = true) : C.Clause u (clauseOfSum summands) :=
  Classical.byContradiction fun fails =>
    have ⟨_, small, means⟩ := sumOf_means base fails
    Int.not_lt.2 small (means.positive ok)

end Circuit
end
end Gameproof.Replay
