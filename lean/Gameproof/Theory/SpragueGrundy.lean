import Gameproof.Meaning.Heaps
import Gameproof.Meaning.Lists
import Gameproof.Theory.Grundy
import Gameproof.Theory.NimSum

/-! The Sprague-Grundy theorem: the value of heaps side by side is the nim-sum of their values. -/
namespace Gameproof
namespace HeapGame
variable {H : HeapGame} {l r q : List Int} {n : Int}

theorem position_append : H.sum.position (l ++ r) ↔ H.sum.position l ∧ H.sum.position r := List.forall_mem_append

theorem position_single : H.sum.position [n] ↔ H.position n := List.forall_mem_singleton

/-- The target of a move is a position without being asked to. -/
theorem sum_move_iff {heaps : List Int} : H.sum.move heaps q ↔
    H.sum.position heaps ∧ ∃ l n r parts, heaps = l ++ n :: r ∧ H.move n parts ∧ q = l ++ parts ++ r := by
  refine ⟨fun m => ⟨m.1, m.2.2.1⟩, fun ⟨position, rule⟩ => ⟨position, id, rule, ?_⟩⟩
  obtain ⟨l, n, r, parts, rfl, m, rfl⟩ := rule
  have ⟨before, rest⟩ := position_append.1 position
  exact position_append.2 ⟨position_append.2 ⟨before, m.2.2.2⟩, (List.forall_mem_cons.1 rest).2⟩

theorem move_single : H.sum.move [n] q ↔ H.move n q := by
  rw [sum_move_iff]
  refine ⟨?_, fun m => ⟨position_single.2 m.1, [], n, [], q, rfl, m, by simp⟩⟩
  rintro ⟨_, _ | _, _, r, parts, split, m, rfl⟩
  · cases split; simpa using m
  · simp at split

theorem stuck_nil : H.sum.Stuck [] := fun _ ⟨_, _, ⟨_, _, _, _, split, _⟩, _⟩ => by simp at split

theorem move_left (h : H.sum.move l q) (rest : H.sum.position r) : H.sum.move (l ++ r) (q ++ r) := by
  obtain ⟨position, a, n, b, parts, rfl, m, rfl⟩ := sum_move_iff.1 h
  exact sum_move_iff.2 ⟨position_append.2 ⟨position, rest⟩, a, n, b ++ r, parts, by simp, m, by simp⟩

theorem move_right (rest : H.sum.position l) (h : H.sum.move r q) : H.sum.move (l ++ r) (l ++ q) := by
  obtain ⟨position, a, n, b, parts, rfl, m, rfl⟩ := sum_move_iff.1 h
  exact sum_move_iff.2 ⟨position_append.2 ⟨rest, position⟩, l ++ a, n, b, parts, by simp, m, by simp⟩

theorem move_append (h : H.sum.move (l ++ r) q) :
    (∃ t, H.sum.move l t ∧ q = t ++ r) ∨ ∃ t, H.sum.move r t ∧ q = l ++ t := by
  obtain ⟨position, a, n, b, parts, split, m, rfl⟩ := sum_move_iff.1 h
  have ⟨left, right⟩ := position_append.1 position
  rcases List.append_eq_append_iff.1 split with ⟨c, rfl, rest⟩ | ⟨_ | ⟨_, c⟩, rfl, rest⟩
  · exact .inr ⟨_, sum_move_iff.2 ⟨right, c, n, b, parts, rest, m, rfl⟩, by simp⟩
  · exact .inr ⟨_, sum_move_iff.2 ⟨right, [], n, b, parts, rest.symm, m, rfl⟩, by simp⟩
  · cases rest
    exact .inl ⟨_, sum_move_iff.2 ⟨left, a, n, c, parts, rfl, m, rfl⟩, by simp⟩

theorem sum_normal (normal : H.misere = false) : H.sum.Normal := fun _ => by simp [Game.result, sum, normal]

section
variable (short : H.sum.Short)
include short

theorem grundy_nil : H.sum.grundy [] = 0 :=
  short.grundy_eq (Int.le_refl 0) (fun q m => absurd m (stuck_nil q)) (by omega)

theorem grundy_append (left : H.sum.position l) (right : H.sum.position r) :
    H.sum.grundy (l ++ r) = H.sum.grundy l ⊻ H.sum.grundy r := by
  induction l using Terminates.induction short.1 generalizing r with | _ l on_left
  induction r using Terminates.induction short.1 with | _ r on_right
  have natural := short.grundy_nonneg
  refine short.grundy_eq (NimSum.nonneg (natural l) (natural r)) (fun q h same => ?_) fun v nonneg smaller => ?_
  · rcases move_append h with ⟨t, m, rfl⟩ | ⟨t, m, rfl⟩
    · rw [on_left t m m.2.2.2 right] at same
      exact short.grundy_ne m (by simpa only [NimSum.cancel_right] using congrArg (· ⊻ H.sum.grundy r) same)
    · rw [on_right t m m.2.2.2] at same
      exact short.grundy_ne m (by simpa only [NimSum.cancel_left] using congrArg (H.sum.grundy l ⊻ ·) same)
  · rcases NimSum.lowers (natural l) (natural r) nonneg smaller with lower | lower
    · have ⟨t, m, value⟩ := short.grundy_reaches (NimSum.nonneg nonneg (natural r)) lower
      exact ⟨_, move_left m right, by rw [on_left t m m.2.2.2 right, value, NimSum.cancel_right]⟩
    · have ⟨t, m, value⟩ := short.grundy_reaches (NimSum.nonneg nonneg (natural l)) lower
      exact ⟨_, move_right left m, by rw [on_right t m m.2.2.2, value, NimSum.comm, NimSum.cancel_right]⟩

theorem grundy_sum (position : H.sum.position l) : H.sum.grundy l = xorOf (l.map fun x => H.sum.grundy [x]) := by
  induction l with
  | nil => exact grundy_nil short
  | cons x others ih =>
    have ⟨first, rest⟩ := (position_append (l := [x])).1 position
    exact (grundy_append short first rest).trans (congrArg _ (ih rest))

theorem grundy_option (m : H.move n q) : H.sum.grundy q = xorOf (q.map fun x => H.sum.grundy [x]) :=
  grundy_sum short m.2.2.2

/-- The equation of one heap: no move keeps its value, -/
theorem grundy_ne (m : H.move n q) : xorOf (q.map fun x => H.sum.grundy [x]) ≠ H.sum.grundy [n] :=
  grundy_option short m ▸ short.grundy_ne (move_single.2 m)

/-- and each smaller value is reached. -/
theorem grundy_reaches {v : Int} (natural : 0 ≤ v) (smaller : v < H.sum.grundy [n]) :
    ∃ parts, H.move n parts ∧ xorOf (parts.map fun x => H.sum.grundy [x]) = v :=
  have ⟨q, m, value⟩ := short.grundy_reaches natural smaller
  ⟨q, move_single.1 m, grundy_option short (move_single.1 m) ▸ value⟩

/-- Whatever obeys that equation is the value. -/
theorem grundy_unique (g : Int → Int)
    (h : ∀ n, H.position n → 0 ≤ g n ∧ (∀ parts, H.move n parts → xorOf (parts.map g) ≠ g n) ∧
      ∀ v, 0 ≤ v → v < g n → ∃ parts, H.move n parts ∧ xorOf (parts.map g) = v)
    (n : Int) (position : H.position n) : H.sum.grundy [n] = g n := by
  suffices ∀ heaps, H.sum.position heaps → ∀ n ∈ heaps, H.sum.grundy [n] = g n from
    this [n] (position_single.2 position) n (by simp)
  intro heaps
  induction heaps using Terminates.induction short.1 with | _ heaps ih
  intro all n member
  obtain ⟨l, r, rfl⟩ := List.append_of_mem member
  have options parts (m : H.move n parts) : H.sum.grundy parts = xorOf (parts.map g) := by
    have whole := sum_move_iff.2 ⟨all, l, n, r, parts, rfl, m, rfl⟩
    rw [grundy_option short m, List.map_congr_left fun x part => ih _ whole whole.2.2.2 x (by simp [part])]
  obtain ⟨natural, missed, reached⟩ := h n (all n member)
  refine short.grundy_eq natural (fun q m => ?_) fun v a b => ?_
  · exact options q (move_single.1 m) ▸ missed q (move_single.1 m)
  · exact (reached v a b).imp fun q h => ⟨move_single.2 h.1, (options q h.1).trans h.2⟩

end
end HeapGame

/-! A game on one integer is its own sum of one heap. -/
namespace Game
variable {G : Game Int} {n : Int} {l q : List Int}

theorem sum_move_single : G.sum.move [n] q ↔ ∃ m, G.move n m ∧ q = [m] := by
  refine HeapGame.move_single.trans ⟨?_, ?_⟩
  · rintro ⟨position, goes_on, ⟨m, rule, rfl⟩, target⟩
    exact ⟨m, ⟨position, goes_on, rule, target m (by simp)⟩, rfl⟩
  · rintro ⟨m, ⟨position, goes_on, rule, target⟩, rfl⟩
    exact ⟨position, goes_on, ⟨m, rule, rfl⟩, List.forall_mem_singleton.2 target⟩

theorem sum_move_of_move {m : Int} (h : G.move n m) : G.sum.move [n] [m] := sum_move_single.2 ⟨m, h, rfl⟩

theorem Short.of_sum (short : G.sum.Short) : G.Short := by
  refine ⟨Terminates.of_map short.1 ([·]) fun _ _ => sum_move_of_move, fun n => ?_⟩
  have ⟨options, all⟩ := short.2 [n]
  exact ⟨options.flatten, fun m h => List.mem_flatten.2 ⟨[m], all _ (sum_move_of_move h), by simp⟩⟩

theorem grundy_single (short : G.sum.Short) (n : Int) : G.sum.grundy [n] = G.grundy n := by
  have own := Short.of_sum short
  induction n using Terminates.induction own.1 with | _ n ih
  refine short.grundy_eq (own.grundy_nonneg n) (fun q k => ?_) fun v natural smaller => ?_
  · obtain ⟨m, h, rfl⟩ := sum_move_single.1 k
    exact ih m h ▸ own.grundy_ne h
  · have ⟨m, h, value⟩ := own.grundy_reaches natural smaller
    exact ⟨[m], sum_move_of_move h, (ih m h).trans value⟩

theorem grundy_sum (short : G.sum.Short) (position : G.sum.position l) : G.sum.grundy l = xorOf (l.map G.grundy) := by
  simp only [HeapGame.grundy_sum short position, grundy_single short]

theorem outcomes_single (ends : G.Ends) (unnamed : ∀ n, G.named n = none) (n : Int) :
    (G.sum.Win [n] ↔ G.Win n) ∧ (G.sum.Lose [n] ↔ G.Lose n) := by
  induction n using Terminates.induction ends with | _ n ih
  have result : G.sum.result [n] = G.result n := by rw [result, result, unnamed]; rfl
  have stuck : G.sum.Stuck [n] ↔ G.Stuck n :=
    ⟨fun h m k => h _ (sum_move_of_move k), fun h q k => (sum_move_single.1 k).elim fun m k => h m k.1⟩
  rw [win_iff, lose_iff, G.win_iff, G.lose_iff, result, stuck]
  simp only [sum_move_single]
  refine ⟨or_congr_left ⟨?_, fun ⟨m, h, lost⟩ => ⟨_, ⟨m, h, rfl⟩, (ih m h).2.2 lost⟩⟩, and_congr_left' ⟨?_, ?_⟩⟩
  · rintro ⟨_, ⟨m, h, rfl⟩, lost⟩
    exact ⟨m, h, (ih m h).2.1 lost⟩
  · exact fun all m h => (ih m h).1.1 (all _ ⟨m, h, rfl⟩)
  · rintro all _ ⟨m, h, rfl⟩
    exact (ih m h).1.2 (all m h)

end Game
end Gameproof
