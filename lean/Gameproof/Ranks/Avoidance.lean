import Gameproof.Ranks.Arena

/-! The avoidance lemma: an outcome is ruled out where it could not be forced if the statement were right one and two
moves on. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P}

/-- The step for one outcome. `Same` is where it may occur, and `Opposite` where the opposite may. -/
def Avoided (G : Game P) (wins : Bool) (Same Opposite : P → Prop) : Prop :=
  ∀ p, G.position p → G.Has wins p → G.Forces wins (fun q => Opposite q ∧ G.Forces (!wins) Same q) p → Same p

theorem avoidance {W L : P → Prop} (wins : G.Avoided true W L) (losses : G.Avoided false L W) (p : P)
    (position : G.position p) : (G.Win p → W p) ∧ (G.Lose p → L p) := by
  have both := outcome_induction (G := G) (W := fun p => G.position p → W p ∧ G.Forces true L p)
    (L := fun p => G.position p → L p ∧ G.Forces false W p) ?_ ?_ p
  · exact ⟨fun h => (both.1 h position).1, fun h => (both.2 h position).1⟩
  · intro p h position
    have forced : G.Forces true (fun q => G.Lose q ∧ L q ∧ G.Forces false W q) p :=
      h.imp_left (Exists.imp fun _ h => ⟨h.1, h.2.1, h.2.2 h.1.2.2.2⟩)
    have outcome : G.Has true p := has_iff.2 (forced.mono fun _ _ h => h.1)
    exact ⟨wins p position outcome (forced.mono fun _ _ h => h.2), forced.mono fun _ _ h => h.2.1⟩
  · intro p options result position
    have forced : G.Forces false (fun q => G.Win q ∧ W q ∧ G.Forces true L q) p :=
      ⟨fun q m => ⟨(options q m).1, (options q m).2 m.2.2.2⟩, result⟩
    have outcome : G.Has false p := has_iff.2 (forced.mono fun _ _ h => h.1)
    exact ⟨losses p position outcome (forced.mono fun _ _ h => h.2), forced.mono fun _ _ h => h.2.1⟩

/-! The step, by looking no move ahead, one or two. The outcome is ruled out where that is `Claimed` or `Known`. -/
namespace Arena
variable (A : Arena G) (wins : Bool) (Claimed Known Opposite : P → Prop)
  (known : ∀ p, G.position p → Known p → ¬ G.Has wins p)
include A known

theorem avoided_in_two (step : ∀ p, G.position p → Claimed p ∧ ¬ Known p →
      ¬ A.forces wins (fun q => Opposite q ∧ A.forces (!wins) (fun r => ¬ (Claimed r ∨ Known r)) q) p) :
    G.Avoided wins (fun p => ¬ (Claimed p ∨ Known p)) Opposite := by
  intro p position outcome forced excluded
  have unknown : ¬ Known p := (known p position · outcome)
  exact step p position ⟨excluded.resolve_right unknown, unknown⟩
    (A.forces_iff.2 (forced.mono fun _ _ h => ⟨h.1, A.forces_iff.2 h.2⟩))

theorem avoided_in_one (step : ∀ p, G.position p → Claimed p ∧ ¬ Known p → ¬ A.forces wins Opposite p) :
    G.Avoided wins (fun p => ¬ (Claimed p ∨ Known p)) Opposite :=
  A.avoided_in_two wins Claimed Known Opposite known fun p position is_open forced =>
    step p position is_open (A.forces_iff.2 ((A.forces_iff.1 forced).mono fun _ _ h => h.1))

theorem avoided_already (step : ∀ p, G.position p → Claimed p ∧ ¬ Known p → False) :
    G.Avoided wins (fun p => ¬ (Claimed p ∨ Known p)) Opposite :=
  A.avoided_in_one wins Claimed Known Opposite known fun p position is_open _ => step p position is_open

end Arena
end Gameproof.Game
