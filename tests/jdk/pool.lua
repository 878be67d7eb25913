-- The tasks of the pools that meet the JDK. The catalogue gives the settings.
-- luacheck: allow defined, read globals task, ignore 131
preset = "fixed"

task "int gated(int number)" { drop = "forget", fails = "result < 0" }
