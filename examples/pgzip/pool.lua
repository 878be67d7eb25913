name = "zipper"
preset = "fixed"
on_thread_start = "open_compressor"
on_thread_stop = "close_compressor"

task "bool compress_block(struct block *block)" { fails = "!result" }
