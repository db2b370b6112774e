/-! The two ends of a proof that some polynomials are not all at least 0: a sum of their products is negative. -/
namespace Gameproof.Replay

theorem weight (n : Nat) : (0 : Int) ≤ OfNat.ofNat n := Int.natCast_nonneg n

theorem negative_sum (n : Nat) {sum : Int} (natural : 0 ≤ sum) (identity : sum + OfNat.ofNat n + 1 = 0) : False := by
  have := weight n
  omega

end Gameproof.Replay
