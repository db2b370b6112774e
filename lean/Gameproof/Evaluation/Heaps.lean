import Gameproof.Evaluation.Grundy
import Gameproof.Theory.SpragueGrundy

/-! Heaps side by side in normal play, from a table of the Grundy values of one heap. -/
namespace Gameproof.Eval
noncomputable section
variable {H : HeapGame} {key : Int → Nat} {look : Nat → Nat}

/-- The code of a nim-sum, from the keys of the heaps. -/
def nimSum (look : Nat → Nat) (keys : List Nat) : Nat :=
  List.rec 1
    (fun k _ rest => (((look k).sub 1).xor (rest.sub 1)).succ.mul (Nat.sub 1 (Nat.sub 1 ((look k).mul rest)))) keys

theorem keys_cons {x : Int} {l : List Int} {k : Nat} {keys : List Nat} (first : key x = k) (rest : l.map key = keys) :
    (x :: l).map key = k :: keys :=
  first ▸ rest ▸ rfl

theorem keys_map {program : Int → Nat} {l A : List Int} (each : ∀ x, key x = program x) (value : l = A) :
    l.map key = A.map program :=
  value ▸ funext each ▸ rfl

theorem knows_heaps (short : H.sum.Short) (each : ∀ x, Knows (HasGrundy H.sum [x]) (look (key x))) (l : List Int) :
    Knows (HasGrundy H.sum l) (nimSum look (l.map key)) := by
  induction l with
  | nil => exact fun n h => ⟨nofun, (HeapGame.grundy_nil short).trans (by cases h; rfl)⟩
  | cons x others ih =>
    intro n h
    change (((look (key x) - 1) ^^^ (nimSum look (others.map key) - 1)) + 1) *
      (1 - (1 - look (key x) * nimSum look (others.map key))) = n + 1 at h
    cases first : look (key x) with
    | zero => simp [first] at h
    | succ a =>
      cases second : nimSum look (others.map key) with
      | zero => simp [second] at h
      | succ b =>
        obtain rfl : a ^^^ b = n := by simpa [first, second, Nat.mul_succ, ← Nat.add_assoc] using h
        have ⟨left, one⟩ := each x a first
        have ⟨right, rest⟩ := ih b second
        exact ⟨HeapGame.position_append.2 ⟨left, right⟩,
          (HeapGame.grundy_append short left right).trans (one ▸ rest ▸ rfl)⟩

theorem heap_step {x : Int} {l : List (List Nat)} {d n : Nat} (short : H.sum.Short)
    (options : Options (H.move x) (List.map key) l) (position : Tests (H.position x) d)
    (earlier : ∀ x, Knows (HasGrundy H.sum [x]) (look (key x))) (h : checkGrundy (nimSum look) d l n = 0) :
    HasGrundy H.sum [x] n :=
  grundy_step short (by simpa only [Options, HeapGame.move_single] using options)
    (position.of_iff HeapGame.position_single) (knows_heaps short earlier) h

theorem Knows.one_heap {G : Game Int} {x : Int} {code : Nat} (h : Knows (HasGrundy G x) code) (short : G.sum.Short) :
    Knows (HasGrundy G.sum [x]) code :=
  h.imp fun _ h => ⟨HeapGame.position_single.2 h.1, (Game.grundy_single short x).trans h.2⟩

end
end Gameproof.Eval
