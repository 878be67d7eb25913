queue = "delay"
core_size = 0
capacity = 16
policy = "block"
resizable = true
completions = true
on_thread_stop = "close_prober"
delayed_after_shutdown = "cancel"
periodic_after_shutdown = "run"
missed_runs = "skip"
periodic_failure = "stop"
on_failure = "probe_failed"

task "int probe(int host)" { drop = "forget_probe", fails = "result < 0" }
