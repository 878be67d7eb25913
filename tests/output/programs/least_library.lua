-- What a library such as a compressor asks of its pool.
capacity = 8
policy = "block"
configurable = true
resizable = true
allocate = "take_memory"
deallocate = "return_memory"
calls = { "execute", "try_execute", "await_idle", "resize" }
platform = { "posix", "windows" }
