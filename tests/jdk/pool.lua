-- What the pools that meet the JDK share. build.mk sets the rest.
stack_size = "256KiB"

task "int gated(int number)" { drop = "forget", fails = "result < 0" }
