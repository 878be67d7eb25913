//> For the header of a pool whose periodic tasks outlive a shutdown.

//> into destroy warning
/* NOTE: periodic tasks go on after a shutdown, and pool_destroy waits for them. Cancel them, or
 * call pool_shutdown_now first. */
