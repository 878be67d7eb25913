name = "zipper"
preset = "fixed"
lanes = true
on_thread_start = "open_compressor"
on_thread_stop = "close_compressor"

task "bool compress_block(struct block *block)" { fails = "!result" }
