import Gameproof.Evaluation.Outcomes
import Gameproof.Theory.Grundy

/-! Tables of Grundy values. -/
namespace Gameproof.Eval
noncomputable section
variable {P α : Type} {G : Game P} {p : P} {l : List α} {codeOf : α → Nat} {n : Nat}

def HasGrundy (G : Game P) (p : P) (n : Nat) : Prop := G.position p ∧ G.grundy p = n

/-- A bit for each code that occurs. -/
def codesIn (l : List α) (codeOf : α → Nat) : Nat := List.rec 0 (fun x _ rest => (Nat.pow 2 (codeOf x)).lor rest) l

theorem testBit_codesIn (i : Nat) : (codesIn l codeOf).testBit i ↔ ∃ x ∈ l, codeOf x = i := by
  induction l with
  | nil => simp [codesIn]
  | cons x others ih =>
    show (2 ^ codeOf x ||| codesIn others codeOf).testBit i ↔ _
    simp [ih, Nat.testBit_two_pow]

/-- Of the codes up to `n + 1`, just those from 1 to `n` occur. -/
def checkGrundy (codeOf : α → Nat) (position : Nat) (options : List α) (n : Nat) : Nat :=
  position.add (((codesIn options codeOf).mod (Nat.pow 2 (n.add 2))).xor (((Nat.pow 2 n).sub 1).shiftLeft 1))

theorem grundy_step {view : P → α} {d : Nat} (short : G.Short) (options : Options (G.move p) view l)
    (position : Tests (G.position p) d) (earlier : ∀ q, Knows (HasGrundy G q) (codeOf (view q)))
    (h : checkGrundy codeOf d l n = 0) : HasGrundy G p n := by
  have ⟨inside, same⟩ := Nat.add_eq_zero_iff.1 h
  have bits : codesIn l codeOf % 2 ^ (n + 2) = (2 ^ n - 1) <<< 1 := xor_eq_zero.1 same
  have occurs (i : Nat) (small : i < n + 2) : (∃ x ∈ l, codeOf x = i) ↔ 1 ≤ i ∧ i - 1 < n := by
    simpa [Nat.testBit_mod_two_pow, Nat.testBit_two_pow_sub_one, small, testBit_codesIn, - Nat.testBit_zero] using
      congrArg (·.testBit i = true) bits
  refine ⟨position.holds inside, short.grundy_eq (by omega) (fun q m equal => ?_) fun v natural smaller => ?_⟩
  · have present (small) := (occurs _ small).1 ⟨view q, (options _).2 ⟨q, m, rfl⟩, rfl⟩
    have known (h) := (earlier q (codeOf (view q) - 1) h).2
    omega
  · obtain ⟨x, member, code⟩ := (occurs (v.toNat + 1) (by omega)).2 (by omega)
    obtain ⟨q, m, rfl⟩ := (options x).1 member
    exact ⟨q, m, (earlier q _ code).2.trans (by omega)⟩

theorem Knows.outcome {code : Nat} (h : Knows (HasGrundy G p) code) (short : G.Short) (normal : G.Normal) :
    Knows (HasOutcome G p) (least code 2) := fun n known => by
  change code - (code - 2) = n + 1 at known
  have value := (h (code - 1) (by omega)).2
  have ⟨wins, loses⟩ := short.outcomes_by_grundy normal p
  obtain rfl | rfl : n = 0 ∨ n = 1 := by omega
  · exact .of_lose (loses.2 (by omega))
  · exact .of_win (wins.2 (by omega))

end
end Gameproof.Eval
