import Gameproof.Theory.NimSum

/-! What Z3's side takes for granted of nim-sums. src/lean/replay reads these statements. -/
namespace Gameproof.Replay

theorem xor_cases (a b : Int) : (a ⊻ b = 0 ↔ a = b) ∧ (a = 0 → a ⊻ b = b) ∧ (b = 0 → a ⊻ b = a) :=
  ⟨⟨fun h => by rw [← NimSum.cancel_right a b, h, NimSum.zero_left], fun h => h ▸ NimSum.self a⟩,
    fun h => h ▸ NimSum.zero_left b, fun h => h ▸ NimSum.zero_right a⟩

theorem xor_regrouped (a b c : Int) : a ⊻ b ⊻ c = a ⊻ (b ⊻ c) := NimSum.assoc a b c

end Gameproof.Replay
