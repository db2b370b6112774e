import Gameproof.Evaluation.Lengths
import Gameproof.Evaluation.Outcomes
import Gameproof.Theory.Remoteness

/-! Tables of remoteness, beside a table of outcomes. Entries justify one another in any order, since the winner's
slower moves may lead round in a circle. -/
namespace Gameproof.Eval
noncomputable section
variable {P : Type} {G : Game P} {p : P} {key : P → Nat} {outcome all : Nat → Nat} {l : List Nat} {n own : Nat}

/-- `own` is the code of the position's own outcome. -/
def checkRemoteness (outcome all : Nat → Nat) (own : Nat) (options : List Nat) (n : Nat) : Nat :=
  pick (own.xor 1) (checkBest Nat.sub all options n) <| (own.xor 2).add <| ifEmpty options n <|
    (every options fun q =>
      pick ((outcome q).xor 1) ((Nat.sub 1 (all q)).add (n.sub (all q))) (Nat.sub 1 (outcome q))).add
    (anyOf options fun q => andThen ((outcome q).xor 1) ((all q).xor n))

/-- What the check of one entry shows. -/
def Balanced (G : Game P) (codeOf : P → Nat) (p : P) (n : Nat) : Prop :=
  (G.Lose p ∧ (∀ q, G.move p q → 1 ≤ codeOf q ∧ codeOf q ≤ n) ∧
    ((G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ codeOf q = n)) ∨
  (G.Win p ∧ (∀ q, G.move p q → G.Lose q → 1 ≤ codeOf q ∧ n ≤ codeOf q) ∧
    ((G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ G.Lose q ∧ codeOf q = n))

theorem remoteness_step (options : Options (G.move p) key l) (outcomes : ∀ q, Knows (HasOutcome G q) (outcome (key q)))
    (h : checkRemoteness outcome all (outcome (key p)) l n = 0) : Balanced G (fun q => all (key q)) p n := by
  have loses {q} (h : (outcome (key q)).xor 1 = 0) := (outcomes q 0 (xor_eq_zero.1 h)).lose.2 rfl
  rw [checkRemoteness, pick_eq] at h
  split at h
  next lost =>
    have ⟨best, attained⟩ := of_checkBest options h
    exact .inl ⟨loses lost, fun q m => (best q m).imp_right Nat.le_of_sub_eq_zero, attained⟩
  have ⟨wins, h⟩ := Nat.add_eq_zero_iff.1 h
  refine .inr ⟨(outcomes p 1 (xor_eq_zero.1 wins)).win.2 rfl, ?_⟩
  rcases options.ifEmpty h with stuck | ⟨_, h⟩
  · exact ⟨fun q m => absurd m (stuck.1 q), .inl stuck⟩
  have ⟨best, attained⟩ := Nat.add_eq_zero_iff.1 h
  refine ⟨fun q m lost => ?_, .inr ((options.anyOf attained).imp fun _ h => ?_)⟩
  · have test := options.every best q m
    have known (h) := (outcomes q (outcome (key q) - 1) h).lose.1 lost
    simp only [pick_eq, xor_eq_zero, Nat.add_eq, Nat.sub_eq] at test ⊢
    split at test <;> omega
  · exact h.imp_right fun h => (andThen_eq_zero.1 h).imp loses xor_eq_zero.1

section
variable {codeOf : P → Nat} (finite : G.FiniteOptions) (h : ∀ p, Knows (Balanced G codeOf p) (codeOf p))
include finite h

private theorem remoteness_below (code : Nat) : ∀ p, codeOf p = code → 1 ≤ code → G.remoteness p < code := by
  induction code using Nat.strongRecOn with | _ code ih
  intro p same known
  rcases h p (code - 1) (by omega) with ⟨lost, best, _⟩ | ⟨wins, best, ⟨stuck, _⟩ | ⟨q, m, lost, _⟩⟩
  · rcases finite.remoteness_attained_by_loser lost with ⟨_, _⟩ | ⟨q, m, _⟩
    · omega
    · have ⟨positive, _⟩ := best q m
      have := ih _ (by omega) q rfl positive
      omega
  · have := finite.remoteness_stuck (.inl wins) stuck
    omega
  · have := finite.remoteness_le m lost
    have := ih _ (by omega) q rfl (best q m lost).1
    omega

private theorem remoteness_above (r : Nat) : ∀ p, G.remoteness p < r → codeOf p ≤ r := by
  induction r with
  | zero =>
    refine fun p _ => Nat.le_of_not_lt fun _ => ?_
    have := finite.remoteness_nonneg ((h p (codeOf p - 1) (by omega)).symm.imp (·.1) (·.1))
    omega
  | succ r ih =>
    refine fun p _ => Nat.le_of_not_lt fun _ => ?_
    rcases h p (codeOf p - 1) (by omega) with ⟨lost, _, ⟨_, _⟩ | ⟨q, m, _⟩⟩ | ⟨wins, best, attained⟩
    · omega
    · have := finite.remoteness_ge lost m
      have := ih q (by omega)
      omega
    · rcases finite.remoteness_attained_by_winner wins with ⟨stuck, _⟩ | ⟨q, m, lost, _⟩
      · have := (attained.resolve_right fun ⟨q, m, _⟩ => stuck q m).2
        omega
      · have := best q m lost
        have := ih q (by omega)
        omega

theorem remoteness_of_balanced (p : P) : Knows (G.remoteness p = Int.ofNat ·) (codeOf p) := fun n code => by
  have := remoteness_below finite h _ p code (by omega)
  have := remoteness_above finite h n p
  show _ = (n : Int)
  omega

end
end
end Gameproof.Eval
