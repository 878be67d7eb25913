import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A real ThreadPoolExecutor, answering in poolgen's words. Wherever that takes more than renaming,
 * a comment names the row of the table of differences in docs/from-java.md.
 */
final class Subject {
    private static final long WATCHDOG = TimeUnit.SECONDS.toNanos(30);
    private static final int POOLGEN_UNBOUNDED = 32767;

    final List<Task> tasks = new ArrayList<>();

    private final ThreadPoolExecutor pool;
    private final RejectedExecutionHandler policy;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private int saturated;
    private int ranOnCaller;
    private int cancelsSinceEmpty;

    Subject(Settings settings) {
        pool = settings.newExecutor();
        policy = pool.getRejectedExecutionHandler();
        pool.setRejectedExecutionHandler((task, executor) -> applyPolicy((Task) task));
        pool.setThreadFactory(this::newThread);
    }

    private Thread newThread(Runnable worker) {
        Thread thread = new Thread(worker);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, failure) -> {});
        threads.add(thread);
        return thread;
    }

    private void applyPolicy(Task task) {
        /* Difference R11: a closed pool refuses under every policy. */
        if (pool.isShutdown())
            throw new RejectedExecutionException();
        saturated++;
        List<Task> atRisk = new ArrayList<>(List.of(task));
        pool.getQueue().forEach(queued -> atRisk.add((Task) queued));
        policy.rejectedExecution(task, pool);
        for (Task each : atRisk)
            if (each.letter == 'q' && !pool.getQueue().contains(each))
                each.abandon('d');
    }

    String handIn(Task task) {
        tasks.add(task);
        try {
            pool.execute(task);
        } catch (RejectedExecutionException refusal) {
            task.abandon('x');
            return pool.isShutdown() ? "ESHUTDOWN" : "EAGAIN";
        } catch (Task.Failure failure) {
            /* Difference R4: a caller-run task is the pool's, with its failure and its count. */
        }
        if (task.letter == 'c')
            ranOnCaller++;
        return "ok";
    }

    String cancel(Task task, boolean interrupt) {
        if (!task.future.cancel(interrupt))
            return "EALREADY";
        /* Difference F11: too late is EBUSY. */
        task.wasCancelledLate = task.isAtGate();
        if (task.wasCancelledLate)
            return "EBUSY";
        /* Difference S17: cancel does the work of remove. */
        pool.remove(task);
        task.letter = 'd';
        cancelsSinceEmpty++;
        return "ok";
    }

    /** Difference F10: a cancelled task may or may not still take up its place. */
    boolean isRoomUnspecified() {
        if (pool.getQueue().isEmpty())
            cancelsSinceEmpty = 0;
        int room = pool.getQueue().remainingCapacity();
        return cancelsSinceEmpty > 0 && room <= cancelsSinceEmpty;
    }

    /** Difference V4: both sizes change at once or neither, and only while the pool is open. */
    String resize(int core, int max) {
        if (!isLegal(core, max))
            return "EINVAL";
        if (pool.isShutdown())
            return "ESHUTDOWN";
        if (core > pool.getMaximumPoolSize())
            pool.setMaximumPoolSize(max);
        pool.setCorePoolSize(core);
        pool.setMaximumPoolSize(max);
        return "ok";
    }

    private boolean isLegal(int core, int max) {
        try {
            new ThreadPoolExecutor(core, max, 1, TimeUnit.HOURS, pool.getQueue());
            return true;
        } catch (IllegalArgumentException refusal) {
            return false;
        }
    }

    /** Difference V4 again. */
    String setKeepAlive(int seconds) {
        if (pool.isShutdown())
            return "ESHUTDOWN";
        pool.setKeepAliveTime(seconds, TimeUnit.SECONDS);
        return "ok";
    }

    /** Differences W2 and W3: a status, and nothing starts after a shutdown. */
    String prestart() {
        if (pool.isShutdown())
            return "ESHUTDOWN";
        pool.prestartAllCoreThreads();
        return "ok";
    }

    String shutdown() {
        pool.shutdown();
        return "ok";
    }

    String shutdownNow() {
        StringBuilder answer = new StringBuilder("returned");
        for (Runnable returned : pool.shutdownNow()) {
            Task task = (Task) returned;
            task.abandon('h');
            answer.append(' ').append(task.number);
        }
        return answer.toString();
    }

    List<Task> held() {
        return tasks.stream().filter(Task::isAtGate).toList();
    }

    /** Waits until the last step has had all its effects. */
    String settledState() {
        long deadline = System.nanoTime() + WATCHDOG;
        while (true) {
            String state = state();
            if (isAtRest() && state.equals(state()))
                return state;
            if (System.nanoTime() - deadline > 0)
                throw new AssertionError("the JDK's pool does not come to rest: " + state);
            LockSupport.parkNanos(20_000);
        }
    }

    /** A thread that has been woken reads as parked until it runs, so that alone is not enough. */
    private boolean isAtRest() {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        int workers = pool.getPoolSize();
        return threads.size() == workers && threads.stream().allMatch(Subject::isParked)
            && tasks.stream().allMatch(this::staysPut) && pool.getActiveCount() == held().size()
            && (workers == held().size() || mayIdle(workers));
    }

    /** At a gate or on the queue, not on one of the pool's locks. */
    private static boolean isParked(Thread thread) {
        if (thread.isInterrupted() || thread.getState() == Thread.State.RUNNABLE)
            return false;
        Object blocker = LockSupport.getBlocker(thread);
        return blocker != null && blocker.getClass().getEnclosingClass() != ReentrantLock.class;
    }

    private boolean staysPut(Task task) {
        return task.letter == 'q' ? pool.getQueue().contains(task)
                                  : !(task.isReleased && task.isAtGate());
    }

    private boolean mayIdle(int workers) {
        boolean surplusStays = pool.getKeepAliveTime(TimeUnit.SECONDS) > 0;
        return pool.getQueue().isEmpty() && !pool.isShutdown()
            && workers <= (surplusStays ? pool.getMaximumPoolSize() : pool.getCorePoolSize());
    }

    private String state() {
        StringBuilder state = new StringBuilder(String.format(
            "%s core=%d max=%d workers=%d peak=%d active=%d queued=%d completed=%d saturated=%d",
            pool.isTerminated() ? "terminated" : pool.isShutdown() ? "closed" : "open",
            pool.getCorePoolSize(), Math.min(pool.getMaximumPoolSize(), POOLGEN_UNBOUNDED),
            pool.getPoolSize(), pool.getLargestPoolSize(), pool.getActiveCount(),
            pool.getQueue().size(), pool.getCompletedTaskCount() + ranOnCaller, saturated));
        for (Task task : tasks)
            state.append(' ').append(task.describe());
        return state.toString();
    }
}
