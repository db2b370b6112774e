import Gameproof.Replay.Outcomes
import Gameproof.Theory.Moves
import Gameproof.Theory.SpragueGrundy

/-! Heaps side by side, in terms of single heaps. -/
namespace Gameproof.Replay
variable {H : HeapGame} {n : Int} {Q : List Int → Prop} {a b : Prop}

theorem single_heap (h : (∃ parts, H.move n parts ∧ Q parts) ↔ a) : H.sum.Offers [n] Q a := by
  simpa only [Game.Offers, HeapGame.move_single] using h

theorem grundy_of_heaps (short : H.sum.Short) (l r : List Int) (positions : Each H.position (l ++ r)) :
    H.sum.grundy (l ++ r) = H.sum.grundy l ⊻ H.sum.grundy r :=
  have both := HeapGame.position_append.1 (each_iff.1 positions)
  HeapGame.grundy_append short both.1 both.2

theorem grundy_of_heap {G : Game Int} (short : G.sum.Short) (n : Int) : G.sum.grundy [n] = G.grundy n :=
  Game.grundy_single short n

theorem unsplit_heap {G : Game Int} (h : G.Offers n (fun m => Q [m]) a) :
    (∃ parts, G.heaps.move n parts ∧ Q parts) ↔ a := by
  simp only [← propext h, ← HeapGame.move_single, Game.sum_move_single]
  exact ⟨fun ⟨_, ⟨m, legal, rfl⟩, meets⟩ => ⟨m, legal, meets⟩, fun ⟨m, legal, meets⟩ => ⟨_, ⟨m, legal, rfl⟩, meets⟩⟩

theorem first_heap_or_others {r : List Int} (first : (∃ parts, H.move n parts ∧ Q (parts ++ r)) ↔ a)
    (others : H.sum.Offers r (fun t => Q (n :: t)) b) :
    H.sum.Offers (n :: r) Q (Each H.position (n :: r) ∧ (a ∨ b)) := by
  rw [← first, ← propext others, each_iff]
  refine ⟨fun ⟨q, m, meets⟩ => ⟨m.1, ?_⟩, fun ⟨positions, h⟩ => ?_⟩
  · obtain ⟨t, legal, rfl⟩ | ⟨t, legal, rfl⟩ := HeapGame.move_append (l := [n]) m
    · exact .inl ⟨t, HeapGame.move_single.1 legal, meets⟩
    · exact .inr ⟨t, legal, meets⟩
  · have both := (HeapGame.position_append (l := [n])).1 positions
    obtain ⟨t, legal, meets⟩ | ⟨t, legal, meets⟩ := h
    · exact ⟨_, HeapGame.move_left (HeapGame.move_single.2 legal) both.2, meets⟩
    · exact ⟨_, HeapGame.move_right both.1 legal, meets⟩

/-- `x` is one of `after`, and `Rest` holds of `before` and the others. -/
def Picks (x : Int) (Rest : List Int → Prop) (before : List Int) : (after : List Int) → Prop
  | [] => False
  | y :: after => x = y ∧ Rest (before ++ after) ∨ Picks x Rest (before ++ [y]) after

/-- The same heaps in any order, in a form that unfolds to equations. -/
def SameHeaps : List Int → List Int → Prop
  | [], [] => True
  | [], _ :: _ => False
  | x :: rest, heaps => Picks x (SameHeaps rest) [] heaps

private theorem picks_iff {x : Int} {rest before after : List Int} :
    Picks x rest.Perm before after ↔ x ∈ after ∧ (x :: rest).Perm (before ++ after) := by
  induction after generalizing before with
  | nil => simp [Picks]
  | cons y after ih =>
    have middle : (y :: rest).Perm (before ++ y :: after) ↔ rest.Perm (before ++ after) :=
      (List.perm_middle.congr_right _).trans (List.perm_cons y)
    simp only [Picks, ih, List.mem_cons, List.append_assoc, List.singleton_append, or_and_right]
    exact or_congr_left (and_congr_right fun same => same ▸ middle.symm)

private theorem sameHeaps_eq (l : List Int) : SameHeaps l = l.Perm := by
  induction l with ext heaps
  | nil => cases heaps <;> simp [SameHeaps]
  | cons x rest ih =>
    rw [SameHeaps, ih, picks_iff]
    exact ⟨And.right, fun h => ⟨h.subset List.mem_cons_self, h⟩⟩

theorem leaves_equation (heaps : List Int) (h : (∃ parts, H.move n parts ∧ SameHeaps parts heaps) ↔ a) :
    H.Leaves n heaps ↔ a := by
  simpa only [HeapGame.Leaves, sameHeaps_eq] using h

end Gameproof.Replay
