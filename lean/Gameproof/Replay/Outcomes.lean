import Gameproof.Theory.Outcomes

/-! The equations of a game with its moves written out. Here and in the files on other values, each hypothesis
`G.Offers p Q a` comes from the game's lemma on its moves, and `a` is a formula of arithmetic. -/
namespace Gameproof

/-- `a` says that some option of `p` meets `Q`. -/
abbrev Game.Offers {P : Type} (G : Game P) (p : P) (Q : P → Prop) (a : Prop) : Prop := (∃ q, G.move p q ∧ Q q) ↔ a

namespace Replay
variable {P : Type} {G : Game P} {p : P} {a b c : Prop} {o : Outcome}

/-- `a` says that a player who is stuck gets the outcome `o`. -/
def Yields (named : Option Outcome) (misere : Bool) (o : Outcome) (a : Prop) : Prop :=
  named.getD (if misere then .win else .loss) = o ↔ a

namespace Yields
variable {first second : Option Outcome} {misere : Bool}

theorem yes (named misere o) (h : named.getD (if misere then .win else .loss) = o) : Yields named misere o True :=
  iff_true_intro h

theorem no (named misere o) (h : named.getD (if misere then .win else .loss) ≠ o) : Yields named misere o False :=
  iff_false_intro h

theorem branch (c : Prop) (h : Yields first misere o a) (k : Yields second misere o b) :
    Yields (ite% c first second) misere o (ite% c a b) := by
  by_cases holds : c <;> simpa only [holds, ite_true, ite_false]

theorem alike (c : Prop) (h : Yields first misere o a) (k : Yields second misere o a) :
    Yields (ite% c first second) misere o a := by
  by_cases holds : c <;> simpa only [holds, ite_true, ite_false]

end Yields

theorem stuck_iff (moves : G.Offers p (fun _ => True) b) : G.Stuck p ↔ ¬ b := by
  simp [← propext moves, Game.Stuck]

theorem ends_as (moves : G.Offers p (fun _ => True) b) (result : G.result p = o ↔ c) :
    G.Stuck p ∧ G.result p = o ↔ ¬ b ∧ c :=
  and_congr (stuck_iff moves) result

theorem never_ends_as (result : G.result p = o ↔ False) : G.Stuck p ∧ G.result p = o ↔ False :=
  iff_false_intro fun h => result.1 h.2

theorem win_equation (p : P) (good : G.Offers p G.Lose a) (over : G.Stuck p ∧ G.result p = .win ↔ b) :
    G.Win p ↔ a ∨ b :=
  Game.win_iff.trans (or_congr good over)

theorem decisive_win_equation (decisive : G.Decisive) (p : P) (good : G.Offers p (¬ G.Win ·) a)
    (over : G.Stuck p ∧ G.result p = .win ↔ b) : G.Win p ↔ a ∨ b :=
  decisive.win_iff.trans (or_congr good over)

theorem lose_equation (p : P) (escape : G.Offers p (¬ G.Win ·) a) (moves : G.Offers p (fun _ => True) b)
    (result : G.result p = .loss ↔ c) : G.Lose p ↔ ¬ a ∧ (b ∨ c) := by
  rw [Game.lose_iff, stuck_iff moves, result, ← propext escape]; grind

theorem legal_equation (p t : P) (Q : P → Prop) (same : ∀ q, Q q ↔ q = t) (reached : G.Offers p Q a) :
    G.move p t ↔ a := by
  simp [← propext reached, same]

end Replay
end Gameproof
