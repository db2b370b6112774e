import Gameproof.Theory.Grundy

/-! A Grundy value is at most the number of options. -/
namespace Gameproof

theorem le_length_of_contains_range (n : Nat) (values : List Int) (h : ∀ v : Nat, v < n → (v : Int) ∈ values) :
    n ≤ values.length := by
  induction n generalizing values with
  | zero => exact Nat.zero_le _
  | succ n ih =>
    have member := h n (by omega)
    have := ih (values.erase n) fun v _ => (List.mem_erase_of_ne (by omega)).2 (h v (by omega))
    have := List.length_erase_of_mem member
    have := List.length_pos_of_mem member
    omega

theorem Game.Short.grundy_le_length {P : Type} {G : Game P} {p : P} (short : G.Short) (options : List P)
    (all : ∀ q, G.move p q → q ∈ options) : G.grundy p ≤ options.length := by
  have := le_length_of_contains_range (G.grundy p).toNat (options.map G.grundy) fun v _ =>
    have ⟨q, m, value⟩ := short.grundy_reaches (p := p) (v := v) (by omega) (by omega)
    List.mem_map.2 ⟨q, all q m, value⟩
  rw [List.length_map] at this
  omega

end Gameproof
