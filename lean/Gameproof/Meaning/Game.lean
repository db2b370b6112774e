import Gameproof.Meaning.Choice

/-! Games, and who wins them. -/
namespace Gameproof

/-- For the player to move. -/
inductive Outcome | loss | win | draw
  deriving DecidableEq

/-- The rules of a game. Where the players have different moves, a position includes whose turn it is. -/
structure Game (P : Type) where
  position : P → Prop
  /-- An ending holds, so there is no move. -/
  over : P → Prop := fun _ => False
  /-- Some rule leads from the first argument to the second, which need not be a position. -/
  rule : P → P → Prop
  /-- A player who cannot move wins. -/
  misere : Bool := false
  /-- The outcome that an ending names, if one does. -/
  named : P → Option Outcome := fun _ => none
  /-- Some rule leads from the first argument to the second, and gives the mover this score. -/
  gains : P → P → Int → Prop := fun _ _ gain => gain = 0

namespace Game
variable {P : Type} (G : Game P)

/-- There is a legal move from `p` to `q`. -/
def move (p q : P) : Prop := G.position p ∧ ¬ G.over p ∧ G.rule p q ∧ G.position q

def Stuck (p : P) : Prop := ∀ q, ¬ G.move p q

/-- The outcome for a player who is stuck at `p`. -/
def result (p : P) : Outcome := (G.named p).getD (if G.misere then .win else .loss)

mutual
/-- The player to move can force a win. -/
inductive Win (G : Game P) : P → Prop
  | stuck {p} : G.Stuck p → G.result p = .win → Win G p
  | move {p q} : G.move p q → Lose G q → Win G p
/-- The other player can force a win. -/
inductive Lose (G : Game P) : P → Prop
  | stuck {p} : G.Stuck p → G.result p = .loss → Lose G p
  | moves {p} : ¬ G.Stuck p → (∀ q, G.move p q → Win G q) → Lose G p
end

/-- Neither player can force a win. -/
def Draw (p : P) : Prop := ¬ G.Win p ∧ ¬ G.Lose p

/-- Every play ends. -/
def Ends : Prop := Terminates G.move

def FiniteOptions : Prop := ∀ p, ∃ options : List P, ∀ q, G.move p q → q ∈ options

/-- Conway's term for a game in which each position has finitely many plays. -/
def Short : Prop := G.Ends ∧ G.FiniteOptions

end Game
end Gameproof
