import Gameproof.Coordinates.Mirror
import Gameproof.Theory.SpragueGrundy

/-! Heaps side by side: none, one, or a game on lists whose rules say the same. -/
namespace Gameproof
variable {H : HeapGame} {G : Game Int} {S : Game (List Int)}

theorem HeapGame.no_heap_wins : H.sum.Win [] = (H.misere = true) := by
  rw [Game.win_iff]
  cases misere : H.misere <;> simp [stuck_nil, stuck_nil _, Game.result, show H.sum.misere = _ from misere,
    show H.sum.named [] = none from rfl]

theorem HeapGame.no_heap_loses : H.sum.Lose [] = (H.misere = false) := by
  rw [Game.lose_iff]
  cases misere : H.misere <;> simp [stuck_nil, stuck_nil _, Game.result, show H.sum.misere = _ from misere,
    show H.sum.named [] = none from rfl]

namespace Game

theorem move_in_row (l r : List Int) {n m : Int} (source : G.position n) (going : ¬ G.over n) (target : G.position m)
    (rule : G.rule n m) : G.sum.rule (l ++ n :: r) (l ++ [m] ++ r) :=
  ⟨l, n, r, [m], rfl, ⟨source, going, ⟨m, rule, rfl⟩, List.forall_mem_singleton.2 target⟩, rfl⟩

theorem sum_mirror (position : G.sum.position = S.position) (over : G.sum.over = S.over)
    (result : G.sum.result = S.result)
    (forth : ∀ l r n m, G.position n → ¬ G.over n → G.position m → G.rule n m → S.rule (l ++ n :: r) (l ++ [m] ++ r))
    (back : ∀ heaps target, S.rule heaps target → G.sum.rule heaps target) : Mirror G.sum S Eq := by
  rintro heaps _ rfl
  refine ⟨congrFun position _, congrFun over _, congrFun result _, ?_, fun _ rule => ⟨_, back _ _ rule, rfl⟩⟩
  rintro _ ⟨l, n, r, _, rfl, ⟨source, going, ⟨m, rule, rfl⟩, target⟩, rfl⟩
  exact ⟨_, forth l r n m source going (target m (by simp)) rule, rfl⟩

end Game
end Gameproof
