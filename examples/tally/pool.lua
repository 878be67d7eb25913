name = "tally_pool" -- A static library cannot hide its names, so they share one prefix.
thread_name = "tally"
preset = "fixed"
capacity = 16
policy = "block"
prestart = true -- So tally_open is the only call that can fail for want of a thread.
configurable = true
allocate = "tally_allocate"
deallocate = "tally_deallocate"
calls = { "execute" }
platform = { "posix", "windows" }
visibility = "hidden"

task "void tally_count(struct tally *tally, unsigned char *copy, size_t size)"
