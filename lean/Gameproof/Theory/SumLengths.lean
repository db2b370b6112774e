import Gameproof.Theory.Lengths
import Gameproof.Theory.SpragueGrundy

/-! The shortest and the longest play of heaps side by side are the sums of those of each heap. -/
namespace Gameproof

namespace HeapGame
variable {H : HeapGame} {l r : List Int} {a b n : Int}

private theorem play_append (first : H.sum.HasPlay l a) (second : H.sum.HasPlay r b) (left : H.sum.position l)
    (right : H.sum.position r) : H.sum.HasPlay (l ++ r) (a + b) := by
  induction first with
  | move m _ ih => exact Int.add_right_comm .. ▸ .move (move_left m right) (ih m.2.2.2)
  | stuck ended =>
    rw [Int.zero_add]
    induction second with
    | move m _ ih => exact .move (move_right left m) (ih m.2.2.2)
    | stuck also =>
      exact .stuck fun _ m => (move_append m).elim (fun ⟨t, m, _⟩ => ended t m) fun ⟨t, m, _⟩ => also t m

private theorem play_split {heaps : List Int} (play : H.sum.HasPlay heaps n) (split : heaps = l ++ r)
    (left : H.sum.position l) (right : H.sum.position r) :
    ∃ a b, H.sum.HasPlay l a ∧ H.sum.HasPlay r b ∧ n = a + b := by
  induction play generalizing l r with subst split
  | stuck ended =>
    exact ⟨0, 0, .stuck fun _ m => ended _ (move_left m right), .stuck fun _ m => ended _ (move_right left m), rfl⟩
  | move whole _ ih =>
    rcases move_append whole with ⟨t, m, target⟩ | ⟨t, m, target⟩
    · have ⟨a, b, first, second, _⟩ := ih target m.2.2.2 right
      exact ⟨_, b, .move m first, second, by omega⟩
    · have ⟨a, b, first, second, _⟩ := ih target left m.2.2.2
      exact ⟨a, _, first, .move m second, by omega⟩

section
variable (short : H.sum.Short) (left : H.sum.position l) (right : H.sum.position r)
include short left right

theorem shortest_append : H.sum.shortest (l ++ r) = H.sum.shortest l + H.sum.shortest r := by
  have least := short.isLeast_shortest
  refine (least _).unique ⟨play_append (least l).1 (least r).1 left right, fun _ play => ?_⟩
  obtain ⟨a, b, first, second, rfl⟩ := play_split play rfl left right
  exact Int.add_le_add ((least l).2 a first) ((least r).2 b second)

theorem longest_append : H.sum.longest (l ++ r) = H.sum.longest l + H.sum.longest r := by
  have greatest := short.isGreatest_longest
  refine (greatest _).unique ⟨play_append (greatest l).1 (greatest r).1 left right, fun _ play => ?_⟩
  obtain ⟨a, b, first, second, rfl⟩ := play_split play rfl left right
  exact Int.add_le_add ((greatest l).2 a first) ((greatest r).2 b second)

end

private theorem adds_up {f : List Int → Int} (empty : f [] = 0)
    (joined : ∀ {l r}, H.sum.position l → H.sum.position r → f (l ++ r) = f l + f r) (position : H.sum.position l) :
    f l = (l.map fun x => f [x]).sum := by
  induction l with
  | nil => exact empty
  | cons x others ih =>
    have ⟨first, rest⟩ := (position_append (l := [x])).1 position
    exact (joined first rest).trans (congrArg _ (ih rest))

theorem sum_shortest (H : HeapGame) (h : List Int) (short : H.sum.Short) :
    H.sum.position h → H.sum.shortest h = (h.map fun x => H.sum.shortest [x]).sum :=
  adds_up ((short.shortest_eq_zero _).2 stuck_nil) (shortest_append short)

theorem sum_longest (H : HeapGame) (h : List Int) (short : H.sum.Short) :
    H.sum.position h → H.sum.longest h = (h.map fun x => H.sum.longest [x]).sum :=
  adds_up ((short.longest_eq_zero _).2 stuck_nil) (longest_append short)

end HeapGame

namespace Game
variable (G : Game Int) (h : List Int)

theorem hasPlay_single (n : Int) : G.sum.HasPlay [n] = G.HasPlay n := by
  refine funext fun length => propext ⟨fun play => ?_, fun play => ?_⟩
  · generalize single : [n] = heaps at play
    induction play generalizing n with subst single
    | stuck ended => exact .stuck fun _ m => ended _ (sum_move_of_move m)
    | move whole _ ih =>
      have ⟨m, move, target⟩ := sum_move_single.1 whole
      exact .move move (ih m target.symm)
  · induction play with
    | stuck ended => exact .stuck fun _ whole => (sum_move_single.1 whole).elim fun m k => ended m k.1
    | move m _ ih => exact .move (sum_move_of_move m) ih

theorem sum_shortest (short : G.sum.Short) (position : G.sum.position h) :
    G.sum.shortest h = (h.map fun x => G.shortest x).sum := by
  rw [G.heaps.sum_shortest h short position]
  simp only [shortest, hasPlay_single]

theorem sum_longest (short : G.sum.Short) (position : G.sum.position h) :
    G.sum.longest h = (h.map fun x => G.longest x).sum := by
  rw [G.heaps.sum_longest h short position]
  simp only [longest, hasPlay_single]

end Game
end Gameproof
