import Gameproof.Replay.Outcomes
import Gameproof.Theory.Remoteness

/-! The equations of the lengths of play with the moves written out. -/
namespace Gameproof.Replay
variable {P : Type} {G : Game P} {a b c : Prop}

private theorem best_offer {p : P} {n : Int} {Better Attains : P → Prop} (moves : G.Offers p (fun _ => True) a)
    (better : G.Offers p Better b) (attains : G.Offers p Attains c) (best : ∀ q, G.move p q → ¬ Better q)
    (attained : (G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ Attains q) : ¬ b ∧ (¬ a ∧ n = 0 ∨ c) :=
  ⟨fun h => (better.2 h).elim fun q h => best q h.1 h.2, attained.imp (And.imp_left (stuck_iff moves).1) attains.1⟩

theorem shortest_equation (short : G.Short) (p : P) (moves : G.Offers p (fun _ => True) a)
    (better : G.Offers p (G.shortest · + 1 < G.shortest p) b)
    (attains : G.Offers p (G.shortest p = G.shortest · + 1) c) : ¬ b ∧ (¬ a ∧ G.shortest p = 0 ∨ c) :=
  best_offer moves better attains (fun _ m => Int.not_lt.2 (short.shortest_le m)) (short.shortest_attained p)

theorem longest_equation (short : G.Short) (p : P) (moves : G.Offers p (fun _ => True) a)
    (better : G.Offers p (G.longest p < G.longest · + 1) b) (attains : G.Offers p (G.longest p = G.longest · + 1) c) :
    ¬ b ∧ (¬ a ∧ G.longest p = 0 ∨ c) :=
  best_offer moves better attains (fun _ m => Int.not_lt.2 (short.longest_ge m)) (short.longest_attained p)

theorem winner_equation (finite : G.FiniteOptions) (p : P) (moves : G.Offers p (fun _ => True) a)
    (better : G.Offers p (fun q => G.Lose q ∧ G.remoteness q + 1 < G.remoteness p) b)
    (attains : G.Offers p (fun q => G.Lose q ∧ G.remoteness p = G.remoteness q + 1) c) (wins : G.Win p) :
    ¬ b ∧ (¬ a ∧ G.remoteness p = 0 ∨ c) :=
  best_offer moves better attains (fun _ m h => Int.not_lt.2 (finite.remoteness_le m h.1) h.2)
    (finite.remoteness_attained_by_winner wins)

theorem loser_equation (finite : G.FiniteOptions) (p : P) (moves : G.Offers p (fun _ => True) a)
    (better : G.Offers p (G.remoteness p < G.remoteness · + 1) b)
    (attains : G.Offers p (G.remoteness p = G.remoteness · + 1) c) (loses : G.Lose p) :
    ¬ b ∧ (¬ a ∧ G.remoteness p = 0 ∨ c) :=
  best_offer moves better attains (fun _ m => Int.not_lt.2 (finite.remoteness_ge loses m))
    (finite.remoteness_attained_by_loser loses)

theorem normal_parity (finite : G.FiniteOptions) (never : ∀ p, G.result p = .win ↔ False) (p : P) :
    (G.Win p → G.remoteness p % 2 = 1) ∧ (G.Lose p → G.remoteness p % 2 = 0) :=
  finite.remoteness_parity 0 (fun p => ⟨fun h => ((never p).1 h).elim, fun _ => rfl⟩) p

theorem misere_parity (finite : G.FiniteOptions) (never : ∀ p, G.result p = .loss ↔ False) (p : P) :
    (G.Win p → G.remoteness p % 2 = 0) ∧ (G.Lose p → G.remoteness p % 2 = 1) :=
  finite.remoteness_parity 1 (fun p => ⟨fun _ => rfl, fun h => ((never p).1 h).elim⟩) p

end Gameproof.Replay
