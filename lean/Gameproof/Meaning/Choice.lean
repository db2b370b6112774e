/-! Things that are named by their properties: "the least number that ...", "the function that ...". -/
namespace Gameproof

/-- The thing that has this property. If none or several have it, nothing more can be proved of it. -/
@[irreducible] noncomputable def the {α : Type} [Nonempty α] (property : α → Prop) : α := Classical.epsilon property

def IsLeast (S : Int → Prop) (n : Int) : Prop := S n ∧ ∀ m, S m → n ≤ m
def IsGreatest (S : Int → Prop) (n : Int) : Prop := S n ∧ ∀ m, S m → m ≤ n

/-- There is no endless chain of steps, each from the first argument to the second. -/
def Terminates {α : Type} (step : α → α → Prop) : Prop := WellFounded fun next now => step now next

end Gameproof
