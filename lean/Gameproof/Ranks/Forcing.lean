import Gameproof.Ranks.Arena

/-! The forcing lemma: positions win, or lose, if the winner can always reach a known outcome or lower a rank. -/
namespace Gameproof.Game.Arena
variable {P : Type} {G : Game P} (A : Arena G) (wins : Bool) (Members Same Opposite : P → Prop)
  (same : ∀ p, G.position p → Same p → G.Has wins p) (opposite : ∀ p, G.position p → Opposite p → G.Has (!wins) p)
include same opposite

theorem forced_at_once (step : ∀ p, G.position p → Members p ∧ ¬ Same p → A.forces wins Opposite p) (p : P)
    (position : G.position p) (member : Members p) : G.Has wins p := by
  by_cases known : Same p
  · exact same p position known
  · exact has_iff.2 ((A.forces_iff.1 (step p position ⟨member, known⟩)).mono opposite)

theorem forced_by_rank {Lower : P → P → Prop} (order : Terminates Lower)
    (step : ∀ p, G.position p → Members p ∧ ¬ Same p →
      A.forces wins (fun q => Opposite q ∨ A.forces (!wins) (fun r => Same r ∨ (Members r ∧ Lower p r)) q) p) (p : P) :
    G.position p → Members p → G.Has wins p := by
  induction p using order.induction with | _ p ih
  intro position member
  by_cases known : Same p
  · exact same p position known
  refine has_iff.2 ((A.forces_iff.1 (step p position ⟨member, known⟩)).mono fun q position next => ?_)
  refine next.elim (opposite q position) fun forced => has_iff.2 ?_
  refine (A.forces_iff.1 forced).mono fun r position last => ?_
  rw [Bool.not_not]
  exact last.elim (same r position) fun lower => ih r lower.2 position lower.1

end Gameproof.Game.Arena
