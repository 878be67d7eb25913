preset = "scheduled"
max_size = 8
capacity = 100

task "void download(int id)" { blocking = true }
