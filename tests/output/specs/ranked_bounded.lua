queue = "priority"
capacity = 64
policy = "discard"
groups = true
lanes = true
timers = true

task "void send_page(int id)" { drop = "forget_page" }
