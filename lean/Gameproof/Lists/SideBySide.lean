import Gameproof.Theory.SpragueGrundy

/-! The moves and the outcomes of a list of heaps, from those of one heap. -/
namespace Gameproof

namespace HeapGame
variable (H : HeapGame) (h : List Int)

theorem exists_sum_move (Q : List Int → Prop) {a : List Int → Int → List Int → Prop}
    (each : ∀ l n r, (∃ parts, H.move n parts ∧ Q (l ++ parts ++ r)) ↔ a l n r) :
    (∃ q, H.sum.move h q ∧ Q q) ↔ H.sum.position h ∧ ∃ l n r, h = l ++ [n] ++ r ∧ a l n r := by
  simp only [sum_move_iff, ← each, List.append_assoc _ [_], List.singleton_append]
  constructor
  · rintro ⟨_, ⟨position, l, n, r, parts, split, m, rfl⟩, good⟩
    exact ⟨position, l, n, r, split, parts, m, good⟩
  · rintro ⟨position, l, n, r, split, parts, m, good⟩
    exact ⟨_, ⟨position, l, n, r, parts, split, m, rfl⟩, good⟩

theorem sum_win (short : H.sum.Short) (normal : H.misere = false) (position : H.sum.position h) :
    H.sum.Win h ↔ xorOf (h.map fun x => H.sum.grundy [x]) ≠ 0 :=
  grundy_sum short position ▸ (short.outcomes_by_grundy (sum_normal normal) h).1

theorem sum_lose (short : H.sum.Short) (normal : H.misere = false) (position : H.sum.position h) :
    H.sum.Lose h ↔ xorOf (h.map fun x => H.sum.grundy [x]) = 0 :=
  grundy_sum short position ▸ (short.outcomes_by_grundy (sum_normal normal) h).2

theorem sum_grundy (short : H.sum.Short) (position : H.sum.position h) :
    H.sum.grundy h = xorOf (h.map fun x => H.sum.grundy [x]) := grundy_sum short position

end HeapGame

namespace Game
variable (G : Game Int) (h : List Int)

theorem exists_sum_move (Q : List Int → Prop) {a : List Int → Int → List Int → Prop}
    (each : ∀ l n r, (∃ m, G.move n m ∧ Q (l ++ [m] ++ r)) ↔ a l n r) :
    (∃ q, G.sum.move h q ∧ Q q) ↔ G.sum.position h ∧ ∃ l n r, h = l ++ [n] ++ r ∧ a l n r := by
  refine G.heaps.exists_sum_move h Q fun l n r => Iff.trans ⟨?_, ?_⟩ (each l n r)
  · rintro ⟨_, heap, good⟩
    obtain ⟨m, move, rfl⟩ := sum_move_single.1 (HeapGame.move_single.2 heap)
    exact ⟨m, move, good⟩
  · exact fun ⟨m, move, good⟩ => ⟨[m], HeapGame.move_single.1 (sum_move_of_move move), good⟩

theorem sum_win (short : G.sum.Short) (normal : G.misere = false) (position : G.sum.position h) :
    G.sum.Win h ↔ xorOf (h.map fun x => G.grundy x) ≠ 0 := by
  simp only [G.heaps.sum_win h short normal position, grundy_single short]

theorem sum_lose (short : G.sum.Short) (normal : G.misere = false) (position : G.sum.position h) :
    G.sum.Lose h ↔ xorOf (h.map fun x => G.grundy x) = 0 := by
  simp only [G.heaps.sum_lose h short normal position, grundy_single short]

theorem sum_grundy (short : G.sum.Short) (position : G.sum.position h) :
    G.sum.grundy h = xorOf (h.map fun x => G.grundy x) := grundy_sum short position

end Game
end Gameproof
