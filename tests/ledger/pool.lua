-- What the ledger's pools share. build.mk sets the rest.
stack_size = "256KiB"

task "int carry(struct parcel *parcel)" { drop = "discard", fails = "result < 0" }
task "int count_leaves(int depth)"
