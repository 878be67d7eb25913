//> signals = "inherit".
//> into signal mask
pthread_sigmask(SIG_SETMASK, NULL, &heritage->signal_mask);
