-- The tasks of the explorer's pools. The catalogue gives the settings.
-- luacheck: allow defined, read globals task, ignore 131
preset = "fixed"

task "int work(struct job *subject)" { drop = "forget", fails = "result < 0" }
