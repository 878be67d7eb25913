-- The tasks of the ledger's pools. The catalogue gives the settings.
-- luacheck: allow defined, read globals task, ignore 131
preset = "fixed"

task "int carry(struct parcel *parcel)" { drop = "discard", fails = "result < 0" }
task "int count_leaves(int depth)"
