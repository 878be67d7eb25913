max_wait = "50ms"
policy = "block"
max_size = "4*cpus"

task "void fetch(int id)" { blocking = true }
task "void render(int id)"
