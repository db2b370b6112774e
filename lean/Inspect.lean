import Lean.Replay
import Lean.Util.FoldConsts
import Lean.Util.Path

/-! A second audit, for a reader who suspects the other files of foul play:

    lake build && lake env lean --run Inspect.lean

`Audit.lean` imports the proofs, so their macros could change what its text means, and they could have kept a
declaration from the kernel. This program reads the compiled modules as data, and runs none of their code. -/
open Lean

def allowed : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- What the project adds to Lean's own declarations. -/
def additions (project core : Environment) : Std.HashMap Name ConstantInfo :=
  project.constants.map₁.filter fun name _ => !core.contains name

def moduleOf (project : Environment) (name : Name) : Option Name :=
  (project.getModuleIdxFor? name).map fun index => project.header.moduleNames[index.toNat]!

/-- Fails unless all that these names rest on is checked, or is allowed. -/
partial def requireSound (project : Environment) (seen : NameSet) : List Name → IO Unit
  | [] => pure ()
  | name :: others => do
    if seen.contains name then return ← requireSound project seen others
    let some info := project.find? name | throw (.userError s!"{name} is not declared")
    if info matches .axiomInfo _ && !allowed.contains name then throw (.userError s!"a proof assumes {name}")
    requireSound project (seen.insert name) (info.getUsedConstantsAsSet.toList ++ others)

/-- What `Audit.X.c` says of `Statements.X.c`. Fails if it says anything else. -/
def verdict (project : Environment) (audited : ConstantInfo) : IO String := do
  let claim := audited.name.replacePrefix `Audit `Statements
  let defined := claim ++ `defined
  let whole := if project.contains defined then mkAnd (.const defined []) (.const claim []) else .const claim []
  unless moduleOf project claim == claim.getPrefix do throw (.userError s!"{claim} is not among the statements")
  if audited.type == whole then return s!"proved   {claim}"
  if audited.type == mkNot (.const claim []) then return s!"refuted  {claim}"
  throw (.userError s!"{audited.name} states {audited.type}")

def main : IO Unit := do
  initSearchPath (← findSysroot)
  let core ← importModules #[{ module := `Init }] {}
  let project ← importModules #[{ module := `Audit }] {}
  discard (core.replay (additions project core))
  let some index := project.getModuleIdx? `Audit | throw (.userError "there is no audit")
  let theorems := project.header.moduleData[index.toNat]!.constants.toList
  if let some odd := theorems.find? (!·.isTheorem) then throw (.userError s!"{odd.name} is no theorem")
  requireSound project {} (theorems.map (·.name))
  for line in ← theorems.mapM (verdict project) do IO.println line
