-- The least that a useful pool can be: submit tasks, and wait until they have all run.

preset = "fixed"
calls = { "execute", "await_idle" } -- and always `create` and `destroy`
platform = "linux"
