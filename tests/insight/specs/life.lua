preset = "fixed"
core_size = 2
prestart = true
on_terminated = "finish"

task "void piece(int begin, int end)" { range = true }
