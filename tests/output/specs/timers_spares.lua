preset = "scheduled"
max_size = 8
capacity = 100

task "void fetch(int id)" { blocking = true }
