import Gameproof.Numerations.Golden

/-! What Z3 is told of `floorPhi`. -/
namespace Gameproof.Axiom
open Numerations

theorem floor_phi_compared (e x : Int) :
    1 ≤ e → (0 ≤ x ∧ x ≤ floorPhi e → x * x - x * e - e * e ≤ -1) ∧ (floorPhi e < x → 1 ≤ x * x - x * e - e * e) := by
  intro positive
  have := floorPhi_below (x := x) positive
  have := floorPhi_above (x := x) (n := e)
  omega

theorem floor_phi_range (e : Int) :
    0 ≤ e → floorPhi e * 55 ≤ e * 89 ∧ e * 55 < (floorPhi e + 1) * 34 ∧ e ≤ floorPhi e ∧
      floorPhi e * floorPhi e - floorPhi e * e - e * e ≤ 0 ∧
      1 ≤ (floorPhi e + 1) * (floorPhi e + 1) - (floorPhi e + 1) * e - e * e ∧
      (1 ≤ e → floorPhi e * floorPhi e - floorPhi e * e - e * e ≤ -1) := fun natural => by
  have := floorPhi_near natural
  have := le_floorPhi natural
  have := (le_floorPhi_iff (floorPhi_nonneg e) natural).1 (Int.le_refl _)
  have := floorPhi_above natural (Int.lt_succ _)
  have := (floorPhi_below · (floorPhi_nonneg e) (Int.le_refl _))
  omega

theorem floor_phi_monotone (a b : Int) : 0 ≤ a ∧ a ≤ b → floorPhi a ≤ floorPhi b := fun h => floorPhi_monotone h.1 h.2

end Gameproof.Axiom
