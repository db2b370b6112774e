import Gameproof.Theory.Outcomes

/-! One move of a game, as a formula over sets of positions. A flag says whether the mover is to win or to lose. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P} {wins : Bool} {S T : P → Prop} {p : P}

def Has (G : Game P) : Bool → P → Prop
  | true => G.Win
  | false => G.Lose

/-- The mover has the outcome, if `T` is where the next player has the opposite. -/
def Forces (G : Game P) : Bool → (T : P → Prop) → P → Prop
  | true, T, p => (∃ q, G.move p q ∧ T q) ∨ (G.Stuck p ∧ G.result p = .win)
  | false, T, p => (∀ q, G.move p q → T q) ∧ (G.Stuck p → G.result p = .loss)

theorem has_iff : G.Has wins p ↔ G.Forces wins (G.Has (!wins)) p := by
  cases wins
  · exact lose_iff
  · exact win_iff

theorem Forces.mono (h : G.Forces wins S p) (within : ∀ q, G.position q → S q → T q) : G.Forces wins T p := by
  cases wins
  · exact ⟨fun q m => within q m.2.2.2 (h.1 q m), h.2⟩
  · exact h.imp_left (Exists.imp fun q h => ⟨h.1, within q h.1.2.2.2 h.2⟩)

/-- `Forces` in a form that unfolds to arithmetic. -/
structure Arena (G : Game P) where
  forces : Bool → (P → Prop) → P → Prop
  forces_iff : ∀ {wins T p}, forces wins T p ↔ G.Forces wins T p

/-- A player who is stuck where the endings name this outcome has won just if `won`, and lost just if `lost`. -/
def Names (named : Option Outcome) (misere : Bool) (won lost : Prop) : Prop :=
  let result := named.getD (if misere then .win else .loss)
  (result = .win ↔ won) ∧ (result = .loss ↔ lost)

namespace Names
variable {misere : Bool} {a b : Option Outcome} {won lost won' lost' : Prop}

theorem win : Names (some .win) misere True False := by simp [Names]
theorem loss : Names (some .loss) misere False True := by simp [Names]
theorem draw : Names (some .draw) misere False False := by simp [Names]
theorem normal_play : Names none false False True := by simp [Names]
theorem misere_play : Names none true True False := by simp [Names]

theorem branch {c : Prop} (first : Names a misere won lost) (second : Names b misere won' lost') :
    Names (ite% c a b) misere (ite% c won won') (ite% c lost lost') := by
  by_cases holds : c <;> simpa [holds]

end Names

namespace Arena
variable {leads : (P → Prop) → P → Prop} (opens : ∀ T p, (∃ q, G.move p q ∧ T q) ↔ leads T p)

/-- For a game in which whoever cannot move loses. -/
def normal (loses : ∀ p, G.result p = .loss) : Arena G where
  forces
    | true, T, p => leads T p
    | false, T, p => ¬ leads (fun q => ¬ T q) p
  forces_iff {wins T p} := by cases wins <;> simp [Forces, ← opens, loses]

def general (won lost : P → Prop) (names : ∀ p, Names (G.named p) G.misere (won p) (lost p)) : Arena G where
  forces
    | true, T, p => leads T p ∨ (won p ∧ ¬ leads (fun _ => True) p)
    | false, T, p => ¬ leads (fun q => ¬ T q) p ∧ (lost p ∨ leads (fun _ => True) p)
  forces_iff {wins T p} := by
    have : (G.result p = .win ↔ won p) ∧ (G.result p = .loss ↔ lost p) := names p
    cases wins <;> simp only [Forces, ← opens, Stuck] <;> grind

end Arena
end Gameproof.Game
