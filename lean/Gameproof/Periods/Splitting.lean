import Gameproof.Periods.GuySmith
import Gameproof.Theory.SpragueGrundy

/-! The theorem of Guy and Smith for moves that split a heap. -/
namespace Gameproof.Window
variable (w : Window) {H : HeapGame}

def EachRaised (n : Int) : List Int → List Int → Prop
  | [], [] => True
  | a :: l, b :: r => w.Raised n a b ∧ EachRaised n l r
  | _, _ => False

/-- Heap by heap, from either end: a rule may put the smaller heap first. -/
def RaisedHeaps (n : Int) (l r : List Int) : Prop := w.EachRaised n l r ∨ w.EachRaised n l r.reverse

private theorem xorOf_reverse (l : List Int) : xorOf l.reverse = xorOf l :=
  l.reverse_perm.foldr_eq' (f := bitXor) (fun _ _ _ _ _ => NimSum.left_comm ..) 0

private theorem same_values {n : Int} {value : Int → Int} (same : ∀ a b, w.Raised n a b → value b = value a) :
    ∀ l r, w.EachRaised n l r → r.map value = l.map value
  | [], [], _ => rfl
  | a :: l, b :: r, h => by rw [List.map, List.map, same a b h.1, same_values same l r h.2]

theorem heap_values_repeat (natural : 0 ≤ w.start)
    (matching : ∀ n, w.threshold ≤ n → w.OptionsMatch H.move w.RaisedHeaps n) (short : H.sum.Short)
    (table : w.Table H.position fun n => H.sum.grundy [n + w.length] = H.sum.grundy [n]) :
    w.Repeats fun n => H.sum.grundy [n] := by
  refine w.induction natural (fun _ _ m => m.1) table matching fun n ih options => ?_
  let value (n : Int) := H.sum.grundy [n]
  have each := w.same_values (n := n) (value := value) (by grind [Raised])
  have same {l r} (raised : w.RaisedHeaps n l r) : xorOf (r.map value) = xorOf (l.map value) := by
    obtain raised | raised := raised
    · rw [each _ _ raised]
    · rw [← each _ _ raised, List.map_reverse, xorOf_reverse]
  refine short.grundy_eq (short.grundy_nonneg _) (fun r m => ?_) fun v nonneg smaller => ?_
  · have m := HeapGame.move_single.1 m
    have ⟨l, k, raised⟩ := options.2 r m
    rw [HeapGame.grundy_option short m, same raised]
    exact HeapGame.grundy_ne short k
  · have ⟨l, k, reached⟩ := HeapGame.grundy_reaches short nonneg smaller
    have ⟨r, m, raised⟩ := options.1 l k
    exact ⟨r, HeapGame.move_single.2 m, by rw [HeapGame.grundy_option short m, same raised, reached]⟩

variable {w} (h : w.Repeats fun n => H.sum.grundy [n]) (short : H.sum.Short) (normal : H.misere = false)
include h short normal

theorem Repeats.heap_wins : w.Repeats fun n => H.sum.Win [n] :=
  h.map (· ≠ 0) fun n => propext (short.outcomes_by_grundy (HeapGame.sum_normal normal) [n]).1

theorem Repeats.heap_losses : w.Repeats fun n => H.sum.Lose [n] :=
  h.map (· = 0) fun n => propext (short.outcomes_by_grundy (HeapGame.sum_normal normal) [n]).2

end Gameproof.Window
