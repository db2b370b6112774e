import Gameproof.Replay.Heaps
import Gameproof.Theory.SumLengths

/-! The shortest and the longest play of heaps side by side, in terms of single heaps. -/
namespace Gameproof.Replay
variable {H : HeapGame} {G : Game Int}

theorem shortest_of_heaps (short : H.sum.Short) (l r : List Int) (positions : Each H.position (l ++ r)) :
    H.sum.shortest (l ++ r) = H.sum.shortest l + H.sum.shortest r :=
  have both := HeapGame.position_append.1 (each_iff.1 positions)
  HeapGame.shortest_append short both.1 both.2

theorem longest_of_heaps (short : H.sum.Short) (l r : List Int) (positions : Each H.position (l ++ r)) :
    H.sum.longest (l ++ r) = H.sum.longest l + H.sum.longest r :=
  have both := HeapGame.position_append.1 (each_iff.1 positions)
  HeapGame.longest_append short both.1 both.2

theorem shortest_of_heap (_ : G.sum.Short) (n : Int) : G.sum.shortest [n] = G.shortest n :=
  congrArg (fun S => the (IsLeast S)) (G.hasPlay_single n)

theorem longest_of_heap (_ : G.sum.Short) (n : Int) : G.sum.longest [n] = G.longest n :=
  congrArg (fun S => the (IsGreatest S)) (G.hasPlay_single n)

end Gameproof.Replay
