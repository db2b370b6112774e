import Gameproof.Evaluation.Table
import Gameproof.Meaning.Values

/-! Tables of the shortest and the longest plays. An option's code is the length of a play through it.
The table itself shows that the plays exist, so the game need not be short elsewhere. -/
namespace Gameproof.Eval
noncomputable section
variable {P : Type} {G : Game P} {p : P} {key : P → Nat} {look : Nat → Nat} {l : List Nat} {n : Nat}

/-- Each option has a code, none of them is `better` than `n`, and one is `n`. -/
def checkBest (better : Nat → Nat → Nat) (look : Nat → Nat) (options : List Nat) (n : Nat) : Nat :=
  ifEmpty options n
    ((every options fun q => (Nat.sub 1 (look q)).add (better (look q) n)).add (anyOf options fun q => (look q).xor n))

theorem of_checkBest {better : Nat → Nat → Nat} (options : Options (G.move p) key l)
    (h : checkBest better look l n = 0) :
    (∀ q, G.move p q → 1 ≤ look (key q) ∧ better (look (key q)) n = 0) ∧
      ((G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ look (key q) = n) := by
  rcases options.ifEmpty h with stuck | ⟨_, h⟩
  · exact ⟨fun q m => absurd m (stuck.1 q), .inl stuck⟩
  · have ⟨best, attained⟩ := Nat.add_eq_zero_iff.1 h
    exact ⟨fun q m => (Nat.add_eq_zero_iff.1 (options.every best q m)).imp_left Nat.le_of_sub_eq_zero,
      .inr ((options.anyOf attained).imp fun _ h => h.imp_right xor_eq_zero.1)⟩

/-- `n` is the length of a play, and that of no play is `Better`. -/
def BestPlay (G : Game P) (Better : Int → Int → Prop) (p : P) (n : Nat) : Prop :=
  G.HasPlay p n ∧ ∀ k, G.HasPlay p k → ¬ Better k n

theorem best_play_step {Better : Int → Int → Prop} {better : Nat → Nat → Nat} (irreflexive : ¬ Better 0 0)
    (passes : ∀ (k : Int) (m : Nat), ¬ Better k m → better (m + 1) n = 0 → ¬ Better (k + 1) n)
    (options : Options (G.move p) key l) (earlier : ∀ q, Knows (BestPlay G Better q) (look (key q)))
    (h : checkBest better look l n = 0) : BestPlay G Better p n := by
  have ⟨best, attained⟩ := of_checkBest options h
  have code q m := (Nat.sub_add_cancel (best q m).1).symm
  refine ⟨?_, fun k play => ?_⟩
  · obtain ⟨stuck, rfl⟩ | ⟨q, m, rfl⟩ := attained
    · exact .stuck stuck
    · rw [code q m]
      exact .move m (earlier q _ (code q m)).1
  · cases play with
    | stuck stuck => rw [(attained.resolve_right fun ⟨q, m, _⟩ => stuck q m).2]; exact irreflexive
    | move m rest => exact passes _ _ ((earlier _ _ (code _ m)).2 _ rest) (code _ m ▸ (best _ m).2)

def shortfall (code n : Nat) : Nat := n.sub code

theorem shortest_step : Options (G.move p) key l → (∀ q, Knows (BestPlay G (· < ·) q) (look (key q))) →
    checkBest shortfall look l n = 0 → BestPlay G (· < ·) p n :=
  best_play_step (by decide) fun _ m _ (_ : n - (m + 1) = 0) => by omega

theorem longest_step : Options (G.move p) key l → (∀ q, Knows (BestPlay G (· > ·) q) (look (key q))) →
    checkBest Nat.sub look l n = 0 → BestPlay G (· > ·) p n :=
  best_play_step (by decide) fun _ m _ (_ : m + 1 - n = 0) => by omega

theorem BestPlay.shortest (h : BestPlay G (· < ·) p n) : G.shortest p = Int.ofNat n :=
  have least : IsLeast (G.HasPlay p) n := ⟨h.1, fun k play => Int.not_lt.1 (h.2 k play)⟩
  (the_spec ⟨_, least⟩).unique least

theorem BestPlay.longest (h : BestPlay G (· > ·) p n) : G.longest p = Int.ofNat n :=
  have greatest : IsGreatest (G.HasPlay p) n := ⟨h.1, fun k play => Int.not_lt.1 (h.2 k play)⟩
  (the_spec ⟨_, greatest⟩).unique greatest

end
end Gameproof.Eval
