import Gameproof.Replay.Outcomes
import Gameproof.Theory.Moves
import Gameproof.Theory.Scores

/-! The equation of scores with the moves written out. The proof for a game is composed in the shape of its rules. -/
namespace Gameproof.Replay
variable {P : Type} {G : Game P} {a b c : Prop} {Q : P → Int → Prop}

/-- `S` is the rule `R` with its gains, and `a` says that some target and gain meet `Q`. -/
def Earns (R : P → Prop) (S Q : P → Int → Prop) (a : Prop) : Prop :=
  (∀ q gain, S q gain → R q) ∧ ((∃ q gain, S q gain ∧ Q q gain) ↔ a)

namespace Earns
variable {R T : P → Prop} {S U : P → Int → Prop}

theorem gain {s : Int} (h : Leads R (Q · s) ↔ a) : Earns R (fun q gain => gain = s ∧ R q) Q a :=
  ⟨fun _ _ => And.right, by simpa [Leads, and_assoc] using h⟩

theorem guard (h : Earns R S Q a) : Earns (fun q => c ∧ R q) (fun q gain => c ∧ S q gain) Q (c ∧ a) :=
  ⟨fun q gain => And.imp_right (h.1 q gain), by simp only [← h.2, and_assoc, exists_and_left]⟩

theorem either (h : Earns R S Q a) (k : Earns T U Q b) :
    Earns (fun q => R q ∨ T q) (fun q gain => S q gain ∨ U q gain) Q (a ∨ b) :=
  ⟨fun q gain => Or.imp (h.1 q gain) (k.1 q gain), by simp only [← h.2, ← k.2, or_and_right, exists_or]⟩

theorem parameter {α : Type} {R : α → P → Prop} {S : α → P → Int → Prop} {a : α → Prop}
    (h : ∀ x, Earns (R x) (S x) Q (a x)) :
    Earns (fun q => ∃ x, R x q) (fun q gain => ∃ x, S x q gain) Q (∃ x, a x) :=
  ⟨fun q gain => Exists.imp fun x => (h x).1 q gain,
    fun ⟨q, gain, ⟨x, rule⟩, meets⟩ => ⟨x, (h x).2.1 ⟨q, gain, rule, meets⟩⟩,
    fun ⟨x, holds⟩ => have ⟨q, gain, rule, meets⟩ := (h x).2.2 holds; ⟨q, gain, ⟨x, rule⟩, meets⟩⟩

end Earns

/-- `a` says that the target and gain of some legal move meet `Q`. -/
abbrev Pays (G : Game P) (p : P) (Q : P → Int → Prop) (a : Prop) : Prop :=
  (∃ q gain, G.move p q ∧ G.gains p q gain ∧ Q q gain) ↔ a

theorem pays (G : Game P) (p : P) (R : P → Prop) (S : P → Int → Prop) (rule : G.rule p = R) (gains : G.gains p = S)
    (h : Earns R S (fun q gain => G.position q ∧ Q q gain) a) : Pays G p Q (G.position p ∧ ¬ G.over p ∧ a) := by
  subst rule gains
  rw [← h.2]
  exact ⟨fun ⟨q, gain, m, gains, meets⟩ => ⟨m.1, m.2.1, q, gain, gains, m.2.2.2, meets⟩,
    fun ⟨source, on, q, gain, gains, target, meets⟩ => ⟨q, gain, ⟨source, on, h.1 q gain gains, target⟩, gains, meets⟩⟩

theorem score_equation (short : G.Short) (bounded : G.BoundedGains) (p : P) (moves : G.Offers p (fun _ => True) a)
    (better : Pays G p (fun q gain => G.score p < gain - G.score q) b)
    (attains : Pays G p (fun q gain => G.score p = gain - G.score q) c) : ¬ b ∧ (¬ a ∧ G.score p = 0 ∨ c) :=
  ⟨fun h => have ⟨_, _, m, gains, less⟩ := better.2 h; Int.not_le.2 less (short.score_ge bounded m gains),
    (short.score_attained bounded p).imp (And.imp_left (stuck_iff moves).1) attains.1⟩

end Gameproof.Replay
