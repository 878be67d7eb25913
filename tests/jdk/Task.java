import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** A task that waits at a gate. player.c explains the letters that describe it. */
final class Task implements Runnable {
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    final int number;
    final int priority;
    /** What submit would wrap it in, made here so that a priority queue can rank it. May be null. */
    final FutureTask<Void> future;
    volatile char letter = 'q';
    boolean isReleased;
    boolean wasCancelledLate;

    private final boolean fails;
    private final Thread submitter = Thread.currentThread();
    private final Semaphore gate = new Semaphore(0);

    Task(int number, int priority, boolean fails, boolean withFuture) {
        this.number = number;
        this.priority = priority;
        this.fails = fails;
        future = withFuture ? new FutureTask<>(this::body, null) : null;
    }

    @Override
    public void run() {
        if (future == null)
            body();
        else
            future.run();
    }

    private void body() {
        boolean isOnWorker = Thread.currentThread() != submitter;
        if (isOnWorker)
            waitAtGate();
        letter = isOnWorker ? 'e' : 'c';
        if (fails)
            throw new Failure();
    }

    private void waitAtGate() {
        letter = 'r';
        while (true) {
            try {
                gate.acquire();
                return;
            } catch (InterruptedException stopRequest) {
                letter = 'i';
            }
        }
    }

    void release() {
        isReleased = true;
        gate.release();
    }

    boolean isAtGate() {
        return letter == 'r' || letter == 'i';
    }

    /** Differences R5, R6 and S5: the future of a task that will never run is cancelled. */
    void abandon(char reason) {
        letter = reason;
        if (future != null)
            future.cancel(false);
    }

    String describe() {
        return "" + letter + (future == null ? '.' : describeFuture());
    }

    private char describeFuture() {
        /* Differences F11 and F13: a late cancel leaves the task its real outcome. */
        if (wasCancelledLate)
            return isAtGate() ? 'R' : fails ? 'F' : 'S';
        if (!future.isDone())
            return isAtGate() ? 'R' : 'P';
        if (future.isCancelled())
            return 'C';
        try {
            future.get();
            return 'S';
        } catch (ExecutionException failure) {
            return 'F';
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }
}
