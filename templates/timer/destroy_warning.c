//> For the header of a pool whose timers outlive a shutdown.

//> into destroy warning
/* NOTE: pool_destroy waits for every pending one-shot timer to fire, however distant. To avoid
 * that, cancel them or call pool_shutdown_now first, or set delayed_after_shutdown = "cancel". */
