preset = "cached"

task "int twice_plus_one(struct doubler_executor *next, int n)"
