name = "steps"
preset = "fixed"
configurable = true -- For -j.
dependencies = true

task "int run(const struct step *step)" { drop = "skip", fails = "result != 0" }
