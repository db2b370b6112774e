import Gameproof.Evaluation.Table
import Gameproof.Theory.Moves
import Gameproof.Theory.Scores

/-! Tables of scores. An option comes with what the move to it gains. -/
namespace Gameproof.Eval
noncomputable section
variable {P : Type} {G : Game P} {p : P} {key : P → Nat} {look : Nat → Nat} {l : List (Nat × Int)} {n : Nat}

def ScoredMove (G : Game P) (p : P) (r : P × Int) : Prop := G.move p r.1 ∧ G.gains p r.1 r.2

theorem both_eq {key program : Nat} {gain z : Int} (first : key = program) (second : gain = z) :
    (key, gain) = (program, z) :=
  first ▸ second ▸ rfl

theorem leads_gaining {R : P → Prop} {Q : P × Int → Prop} {gain : Int} {a : Prop}
    (h : Leads R (fun q => Q (q, gain)) ↔ a) :
    Leads (fun r : P × Int => r.2 = gain ∧ R r.1) Q ↔ a :=
  .trans ⟨fun ⟨(q, _), ⟨rfl, rule⟩, k⟩ => ⟨q, rule, k⟩, fun ⟨q, rule, k⟩ => ⟨(q, gain), ⟨rfl, rule⟩, k⟩⟩ h

/-- As `Game.exists_move`. -/
theorem exists_scored_move (G : Game P) (p : P) (Q : P × Int → Prop) (rule : ∀ q gain, G.gains p q gain → G.rule p q)
    {a : Prop} (h : Leads (fun r : P × Int => G.gains p r.1 r.2) (fun r => G.position r.1 ∧ Q r) ↔ a) :
    (∃ r, ScoredMove G p r ∧ Q r) ↔ G.position p ∧ ¬ G.over p ∧ a := by
  rw [← h]
  exact ⟨fun ⟨r, ⟨m, gains⟩, k⟩ => ⟨m.1, m.2.1, r, gains, m.2.2.2, k⟩,
    fun ⟨source, going, r, gains, target, k⟩ => ⟨r, ⟨⟨source, going, rule _ _ gains, target⟩, gains⟩, k⟩⟩

/-- By how much a move is better than the score `n`. -/
def surplus (look : Nat → Nat) (n : Nat) (option : Nat × Int) : Int :=
  (option.2.sub (unzigzag ((look option.1).sub 1))).sub (unzigzag n)

def checkScore (look : Nat → Nat) (options : List (Nat × Int)) (n : Nat) : Nat :=
  ifEmpty options n ((every options fun q => (Nat.sub 1 (look q.1)).add (above (surplus look n q))).add
    (anyOf options fun q => below (surplus look n q)))

theorem score_step (short : G.Short) (bounded : G.BoundedGains)
    (options : Options (ScoredMove G p) (fun r => (key r.1, r.2)) l)
    (earlier : ∀ q, Knows (G.score q = unzigzag ·) (look (key q))) (h : checkScore look l n = 0) :
    G.score p = unzigzag n := by
  rcases options.ifEmpty h with ⟨stuck, rfl⟩ | ⟨_, h⟩
  · exact short.score_stuck bounded fun q m => (bounded p q m).elim fun gain h => stuck (q, gain) ⟨m, h.1⟩
  have ⟨all, attained⟩ := Nat.add_eq_zero_iff.1 h
  have best q gain (m : ScoredMove G p (q, gain)) :
      surplus look n (key q, gain) = gain - G.score q - unzigzag n ∧ surplus look n (key q, gain) ≤ 0 := by
    have ⟨known, small⟩ := Nat.add_eq_zero_iff.1 (options.every all _ m)
    have value := earlier q _ (Nat.sub_add_cancel (Nat.le_of_sub_eq_zero known)).symm
    exact ⟨value ▸ rfl, Int.toNat_eq_zero.1 ((above_eq _).symm.trans small)⟩
  obtain ⟨⟨q, gain⟩, m, large⟩ := options.anyOf attained
  refine short.score_eq bounded (fun q gain m gains => ?_) (.inr ⟨q, gain, m.1, m.2, ?_⟩)
  · have := best q gain ⟨m, gains⟩
    omega
  · have := best q gain m
    simp only [below_eq] at large
    omega

end
end Gameproof.Eval
