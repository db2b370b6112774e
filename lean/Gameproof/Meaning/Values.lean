import Gameproof.Meaning.Game

/-! Grundy values, lengths of play and scores. They exist in a short game, and a claim that asks for one counts as
defined only with a proof of that. -/
namespace Gameproof.Game
variable {P : Type} (G : Game P)

/-- At each position, `g` is the least natural number that it is at no option. -/
def IsGrundy (g : P → Int) : Prop :=
  ∀ p, IsLeast (fun v => 0 ≤ v ∧ ∀ q, G.move p q → g q ≠ v) (g p)

noncomputable def grundy : P → Int := the G.IsGrundy

/-- Some play from this position to the end has this many moves. -/
inductive HasPlay (G : Game P) : P → Int → Prop
  | stuck {p} : G.Stuck p → HasPlay G p 0
  | move {p q n} : G.move p q → HasPlay G q n → HasPlay G p (n + 1)

noncomputable def shortest (p : P) : Int := the (IsLeast (G.HasPlay p))
noncomputable def longest (p : P) : Int := the (IsGreatest (G.HasPlay p))

mutual
/-- The player to move can force a win within this many moves. -/
inductive WinWithin (G : Game P) : P → Int → Prop
  | stuck {p n} : G.Stuck p → G.result p = .win → 0 ≤ n → WinWithin G p n
  | move {p q n} : G.move p q → LoseWithin G q n → WinWithin G p (n + 1)
/-- The other player can. -/
inductive LoseWithin (G : Game P) : P → Int → Prop
  | stuck {p n} : G.Stuck p → G.result p = .loss → 0 ≤ n → LoseWithin G p n
  | moves {p n} : ¬ G.Stuck p → (∀ q, G.move p q → WinWithin G q n) → LoseWithin G p (n + 1)
end

/-- The number of moves when the winner hurries and the loser delays. It exists with endless play too, except at a
draw, if the options are finitely many. -/
noncomputable def remoteness (p : P) : Int := the (IsLeast fun n => G.WinWithin p n ∨ G.LoseWithin p n)

/-- At each position, `s` is the most that a move gains, less `s` at its target; or 0 where there is no move. -/
def IsScore (s : P → Int) : Prop :=
  ∀ p, (G.Stuck p → s p = 0) ∧
    (¬ G.Stuck p → IsGreatest (fun v => ∃ q gain, G.move p q ∧ G.gains p q gain ∧ v = gain - s q) (s p))

noncomputable def score : P → Int := the G.IsScore

/-- Each position that has a move has a greatest gain for each of its options. -/
def BoundedGains : Prop := ∀ p q, G.move p q → ∃ gain, IsGreatest (G.gains p q) gain

end Gameproof.Game
