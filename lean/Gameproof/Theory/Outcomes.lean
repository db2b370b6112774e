import Gameproof.Meaning.Game
import Gameproof.Theory.Choice

/-! The equations of `Win` and `Lose`, and that they have one solution in a game that ends. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P} {p q : P}

theorem not_stuck_iff : ¬ G.Stuck p ↔ ∃ q, G.move p q := by simp [Stuck]

theorem win_iff : G.Win p ↔ (∃ q, G.move p q ∧ G.Lose q) ∨ (G.Stuck p ∧ G.result p = .win) :=
  ⟨fun | .move m l => .inl ⟨_, m, l⟩ | .stuck s r => .inr ⟨s, r⟩,
   fun | .inl ⟨_, m, l⟩ => .move m l | .inr ⟨s, r⟩ => .stuck s r⟩

theorem lose_iff : G.Lose p ↔ (∀ q, G.move p q → G.Win q) ∧ (G.Stuck p → G.result p = .loss) := by
  refine ⟨fun | .moves s w => ⟨w, (absurd · s)⟩ | .stuck s r => ⟨fun q m => absurd m (s q), fun _ => r⟩, fun h => ?_⟩
  by_cases s : G.Stuck p
  · exact .stuck s (h.2 s)
  · exact .moves s h.1

/-- `Win` and `Lose` are the least sets that obey their equations. -/
theorem outcome_induction {W L : P → Prop}
    (wins : ∀ p, (∃ q, G.move p q ∧ G.Lose q ∧ L q) ∨ (G.Stuck p ∧ G.result p = .win) → W p)
    (loses : ∀ p, (∀ q, G.move p q → G.Win q ∧ W q) → (G.Stuck p → G.result p = .loss) → L p) (p : P) :
    (G.Win p → W p) ∧ (G.Lose p → L p) := by
  have first {p} (s : G.Stuck p) (r : G.result p = .win) := wins p (.inr ⟨s, r⟩)
  have second {p q} (m : G.move p q) (l : G.Lose q) (ih : L q) := wins p (.inl ⟨q, m, l, ih⟩)
  have third {p} (s : G.Stuck p) (r : G.result p = .loss) := loses p (fun q m => absurd m (s q)) fun _ => r
  have fourth {p} (s : ¬ G.Stuck p) (w : ∀ q, G.move p q → G.Win q) (ih : ∀ q, G.move p q → W q) :=
    loses p (fun q m => ⟨w q m, ih q m⟩) (absurd · s)
  exact ⟨Win.rec (motive_1 := fun p _ => W p) (motive_2 := fun p _ => L p) first second third fourth,
    Lose.rec (motive_1 := fun p _ => W p) (motive_2 := fun p _ => L p) first second third fourth⟩

theorem Win.not_lose (h : G.Win p) : ¬ G.Lose p := by
  refine (outcome_induction (W := fun p => ¬ G.Lose p) (L := fun p => ¬ G.Win p) ?_ ?_ p).1 h
  · intro p h; rw [lose_iff]; grind
  · intro p h k; rw [win_iff]; grind

/-- Every position wins or loses. -/
def Decisive (G : Game P) : Prop := ∀ p, G.Lose p ↔ ¬ G.Win p

theorem Ends.decisive (ends : G.Ends) (no_draw : ∀ p, G.named p ≠ some .draw) : G.Decisive := by
  intro p
  induction p using Terminates.induction ends with | _ p ih
  have : G.result p = .loss ↔ G.result p ≠ .win := by
    have := no_draw p
    rcases h : G.named p with _ | _ | _ | _ <;> cases m : G.misere <;> simp_all [result]
  rw [win_iff, lose_iff]; grind

theorem Decisive.win_iff (h : G.Decisive) :
    G.Win p ↔ (∃ q, G.move p q ∧ ¬ G.Win q) ∨ (G.Stuck p ∧ G.result p = .win) := by
  rw [Game.win_iff]; simp only [h _]

/-- Whatever obeys both equations at every position is the solution. -/
theorem Ends.outcomes_unique (ends : G.Ends) (W L : P → Prop)
    (wins : ∀ p, G.position p → (W p ↔ (∃ q, G.move p q ∧ L q) ∨ (G.Stuck p ∧ G.result p = .win)))
    (loses : ∀ p, G.position p → (L p ↔ (∀ q, G.move p q → W q) ∧ (G.Stuck p → G.result p = .loss))) (p : P) :
    G.position p → (G.Win p ↔ W p) ∧ (G.Lose p ↔ L p) := by
  induction p using Terminates.induction ends with | _ p ih
  intro h
  have options q (m : G.move p q) := ih q m m.2.2.2
  rw [win_iff, lose_iff, wins p h, loses p h]; grind

/-- The same for a game without draws, where the losers are enough. -/
theorem Ends.losers_unique (ends : G.Ends) (decisive : G.Decisive) (L : P → Prop)
    (h : ∀ p, G.position p → (L p ↔ ¬ ((∃ q, G.move p q ∧ L q) ∨ (G.Stuck p ∧ G.result p = .win)))) (p : P) :
    G.position p → (G.Lose p ↔ L p) := by
  induction p using Terminates.induction ends with | _ p ih
  intro position
  have options q (m : G.move p q) := ih q m m.2.2.2
  rw [decisive p, win_iff, h p position]; grind

end Gameproof.Game
