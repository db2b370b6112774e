import Gameproof.Theory.Grundy
import Gameproof.Theory.Remoteness

/-! An exchange of coordinates that keeps the rules keeps the values. -/
namespace Gameproof.Replay
variable {P : Type}

structure Symmetry (G : Game P) (image : P → P) : Prop where
  twice : ∀ p, image (image p) = p
  move : ∀ p q, G.move p q → G.move (image p) (image q)
  position : ∀ p, G.position p → G.position (image p)
  result : ∀ p, G.position p → G.result (image p) = G.result p

theorem same_outcome {o r : Outcome} {a b c d : Prop} (first : o = .win ↔ a) (second : r = .win ↔ b)
    (third : o = .loss ↔ c) (fourth : r = .loss ↔ d) (same : (a ↔ b) ∧ (c ↔ d)) : o = r := by
  rw [← first, ← second, ← third, ← fourth] at same
  cases o <;> cases r <;> simp at same <;> rfl

namespace Symmetry
variable {G : Game P} {image : P → P} (h : Symmetry G image) {p q : P}
include h

theorem back (m : G.move (image p) q) : G.move p (image q) := h.twice p ▸ h.move _ _ m

theorem stuck (s : G.Stuck p) : G.Stuck (image p) := fun _ m => s _ (h.back m)

theorem stuck_back (s : G.Stuck (image p)) : G.Stuck p := h.twice p ▸ h.stuck s

private theorem outcomes (p : P) :
    (G.Win p → G.position p → G.Win (image p)) ∧ (G.Lose p → G.position p → G.Lose (image p)) := by
  refine Game.outcome_induction (W := fun p => G.position p → G.Win (image p))
    (L := fun p => G.position p → G.Lose (image p)) ?_ ?_ p
  · rintro p (⟨q, m, -, loses⟩ | ⟨s, result⟩) position
    · exact .move (h.move p q m) (loses m.2.2.2)
    · exact .stuck (h.stuck s) ((h.result p position).trans result)
  · refine fun p options over position => Game.lose_iff.2 ⟨fun q m => ?_, fun s => ?_⟩
    · exact h.twice q ▸ (options _ (h.back m)).2 (h.back m).2.2.2
    · exact (h.result p position).trans (over (h.stuck_back s))

theorem win (p : P) (position : G.position p) : G.Win p ↔ G.Win (image p) :=
  ⟨((h.outcomes p).1 · position), fun wins => h.twice p ▸ (h.outcomes _).1 wins (h.position p position)⟩

theorem lose (p : P) (position : G.position p) : G.Lose p ↔ G.Lose (image p) :=
  ⟨((h.outcomes p).2 · position), fun loses => h.twice p ▸ (h.outcomes _).2 loses (h.position p position)⟩

private theorem option {Q : P → Prop} : (∃ q, G.move (image p) q ∧ Q q) → ∃ q, G.move p q ∧ Q (image q) :=
  fun ⟨q, m, meets⟩ => ⟨image q, h.back m, (h.twice q).symm ▸ meets⟩

private theorem attained {Q : P → Prop} {a : Prop} (given : (G.Stuck (image p) ∧ a) ∨ ∃ q, G.move (image p) q ∧ Q q) :
    (G.Stuck p ∧ a) ∨ ∃ q, G.move p q ∧ Q (image q) :=
  given.imp (And.imp_left h.stuck_back) h.option

theorem grundy (short : G.Short) : ∀ p, G.position p → G.grundy p = G.grundy (image p) :=
  short.grundy_unique (G.grundy ∘ image) fun p _ => ⟨short.grundy_nonneg _, fun q m => short.grundy_ne (h.move p q m),
    fun _ natural smaller => h.option (short.grundy_reaches natural smaller)⟩

theorem shortest (short : G.Short) : ∀ p, G.position p → G.shortest p = G.shortest (image p) :=
  short.shortest_unique (G.shortest ∘ image) fun p _ =>
    ⟨fun q m => short.shortest_le (h.move p q m), h.attained (short.shortest_attained _)⟩

theorem longest (short : G.Short) : ∀ p, G.position p → G.longest p = G.longest (image p) :=
  short.longest_unique (G.longest ∘ image) fun p _ =>
    ⟨fun q m => short.longest_ge (h.move p q m), h.attained (short.longest_attained _)⟩

theorem remoteness (finite : G.FiniteOptions) (p : P) (position : G.position p) (decided : G.Win p ∨ G.Lose p) :
    G.remoteness p = G.remoteness (image p) := by
  refine finite.remoteness_unique (G.remoteness ∘ image) (fun p position wins => ⟨fun q m loses => ?_, ?_⟩)
    (fun p position loses => ⟨fun q m => ?_, ?_⟩) (fun p position decided => ?_) p position decided
  · exact finite.remoteness_le (h.move p q m) ((h.lose q m.2.2.2).1 loses)
  · refine (h.attained (finite.remoteness_attained_by_winner ((h.win p position).1 wins))).imp_right ?_
    exact fun ⟨q, m, loses, next⟩ => ⟨q, m, (h.lose q m.2.2.2).2 loses, next⟩
  · exact finite.remoteness_ge ((h.lose p position).1 loses) (h.move p q m)
  · exact h.attained (finite.remoteness_attained_by_loser ((h.lose p position).1 loses))
  · exact finite.remoteness_nonneg (decided.imp (h.win p position).1 (h.lose p position).1)

end Symmetry
end Gameproof.Replay
