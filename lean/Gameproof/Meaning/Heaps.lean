import Gameproof.Meaning.Game

/-! Heaps side by side. -/
namespace Gameproof

/-- The rules for one heap, where a move leaves any number of heaps in its place. -/
structure HeapGame where
  position : Int → Prop
  /-- An ending holds, so this heap has no move. -/
  over : Int → Prop := fun _ => False
  rule : Int → List Int → Prop
  /-- A player who has no move in any heap wins. -/
  misere : Bool := false

namespace HeapGame
variable (H : HeapGame)

def move (n : Int) (parts : List Int) : Prop :=
  H.position n ∧ ¬ H.over n ∧ H.rule n parts ∧ ∀ x ∈ parts, H.position x

/-- Some move leaves these heaps, in any order. -/
def Leaves (n : Int) (heaps : List Int) : Prop := ∃ parts, H.move n parts ∧ parts.Perm heaps

/-- The disjunctive sum: a player moves in any one heap. -/
def sum : Game (List Int) where
  position heaps := ∀ x ∈ heaps, H.position x
  rule heaps target := ∃ l n r parts, heaps = l ++ n :: r ∧ H.move n parts ∧ target = l ++ parts ++ r
  misere := H.misere

end HeapGame

/-- A game on one integer, as the rules for a heap that never splits. -/
def Game.heaps (G : Game Int) : HeapGame where
  position := G.position
  over := G.over
  rule n parts := ∃ m, G.rule n m ∧ parts = [m]
  misere := G.misere

/-- Heaps of the game side by side. -/
abbrev Game.sum (G : Game Int) : Game (List Int) := G.heaps.sum

end Gameproof
