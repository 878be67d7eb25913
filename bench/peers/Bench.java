import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;

/** The JDK executors. Usage: Bench jdk|jdk-fj WORKLOAD. bench/README.md defines each workload. */
public final class Bench {
    static final int WORKERS = 2;
    static boolean forkJoin;

    static void check(boolean ok, String what) {
        if (ok) return;
        System.err.println("check failed: " + what);
        Runtime.getRuntime().halt(1);
    }

    static void sleepUntil(long due) {
        for (long left; (left = due - System.nanoTime()) > 0; ) LockSupport.parkNanos(left);
    }

    static double quantile(double[] values, double q) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[Math.min((int) (q * sorted.length), sorted.length - 1)];
    }

    // The tiny task: one counter per thread, padded by the array around it.

    static final int SLOT = 16;
    static final Queue<AtomicLongArray> counters = new ConcurrentLinkedQueue<>();
    static final ThreadLocal<AtomicLongArray> ownCounter = ThreadLocal.withInitial(() -> {
        AtomicLongArray counter = new AtomicLongArray(2 * SLOT);
        counters.add(counter);
        return counter;
    });

    static void add(long arg) {
        AtomicLongArray counter = ownCounter.get();
        counter.setRelease(SLOT, counter.getPlain(SLOT) + arg);
    }

    record Add(long arg) implements Runnable {
        public void run() { add(arg); }
    }

    static final long[] last = new long[2 * SLOT];

    record AddInOrder(long arg) implements Runnable {
        public void run() {
            check(arg == ++last[SLOT], "task order");
            add(arg);
        }
    }

    static long total() {
        long sum = 0;
        for (AtomicLongArray counter : counters) sum += counter.get(SLOT);
        return sum;
    }

    /** Returns once tasks 1..n have all run. */
    static void awaitTasks(long n) {
        long want = n * (n + 1) / 2, limit = System.nanoTime() + 60_000_000_000L;
        while (total() < want && System.nanoTime() < limit) LockSupport.parkNanos(100_000);
        check(total() == want, "checksum");
    }

    // Pools.

    static ExecutorService pool(String workload) {
        if (forkJoin) return Executors.newWorkStealingPool(workload.equals("serial") ? 1 : WORKERS);
        switch (workload) {
            case "fib": return new ForkJoinPool(WORKERS);
            case "cached": return Executors.newCachedThreadPool();
            case "serial": return started(1, new LinkedBlockingQueue<>());
            case "bounded", "crowd-bounded": {
                ThreadPoolExecutor pool = started(WORKERS, new ArrayBlockingQueue<>(1024));
                pool.setRejectedExecutionHandler((task, full) -> {
                    try {
                        full.getQueue().put(task);
                    } catch (InterruptedException e) {
                        throw new RejectedExecutionException(e);
                    }
                });
                return pool;
            }
            case "timers", "lateness": {
                var pool = new ScheduledThreadPoolExecutor(WORKERS);
                pool.setRemoveOnCancelPolicy(true);
                pool.prestartAllCoreThreads();
                return pool;
            }
            default: return started(WORKERS, new LinkedBlockingQueue<>());
        }
    }

    static ThreadPoolExecutor started(int workers, BlockingQueue<Runnable> queue) {
        var pool = new ThreadPoolExecutor(workers, workers, 0, TimeUnit.SECONDS, queue);
        pool.prestartAllCoreThreads();
        return pool;
    }

    // Workloads. Each runs one repetition of n operations and returns its figure.

    static double nsEach(long start, long n) { return (double) (System.nanoTime() - start) / n; }

    static void produce(Executor pool, int first, int step, int n) {
        for (int i = first; i <= n; i += step) pool.execute(new Add(i));
    }

    static double spawn(Executor pool, int n) {
        long start = System.nanoTime();
        produce(pool, 1, 1, n);
        awaitTasks(n);
        return nsEach(start, n);
    }

    static double spawn4(Executor pool, int n) throws InterruptedException {
        Thread[] producers = new Thread[4];
        Arrays.setAll(producers, p -> new Thread(() -> produce(pool, p + 1, 4, n)));
        long start = System.nanoTime();
        for (Thread p : producers) p.start();
        for (Thread p : producers) p.join();
        awaitTasks(n);
        return nsEach(start, n);
    }

    static double serial(Executor pool, int n) {
        last[SLOT] = 0;
        long start = System.nanoTime();
        for (int i = 1; i <= n; i++) pool.execute(new AddInOrder(i));
        awaitTasks(n);
        return nsEach(start, n);
    }

    static double roundtrip(Executor pool, int n) throws Exception {
        Thread caller = Thread.currentThread();
        long start = System.nanoTime();
        for (long i = 1; i <= n; i++) {
            long arg = i;
            // Not submit(): a ForkJoinTask may be run by the thread waiting for it.
            var task = new FutureTask<Long>(() -> Thread.currentThread() == caller ? 0 : arg + 1);
            pool.execute(task);
            check(task.get() == i + 1, "roundtrip result");
        }
        return nsEach(start, n);
    }

    static final class Fib extends RecursiveAction {
        final int n;
        long result;

        Fib(int n) { this.n = n; }

        protected void compute() { result = of(n); }

        static long of(int n) {
            if (n < 2) return n;
            Fib a = new Fib(n - 1);
            a.fork();
            long b = of(n - 2);
            a.join();
            return a.result + b;
        }
    }

    static double fib(Executor pool, int n) throws Exception {
        long a = 0, b = 1; // F(n) and F(n + 1), once the loop ends
        for (int i = 0; i < n; i++) { b += a; a = b - a; }
        var root = new FutureTask<Long>(() -> Fib.of(n));
        long start = System.nanoTime();
        pool.execute(root);
        check(root.get() == a, "fib result");
        return nsEach(start, b - 1);
    }

    static double timers(ScheduledThreadPoolExecutor pool, int n) {
        Future<?>[] handles = new Future<?>[n];
        long x = 1, start = System.nanoTime();
        for (int i = 0; i < n; i++) {
            x = x * 6364136223846793005L + 1442695040888963407L;
            handles[i] = pool.schedule(new Add(i + 1), 10_000 + (x >>> 33) % 60_000, TimeUnit.MILLISECONDS);
        }
        for (Future<?> handle : handles) check(handle.cancel(false), "cancel");
        double ns = nsEach(start, n);
        check(pool.getQueue().isEmpty() && total() == 0, "timers left or run");
        return ns;
    }

    static double lateness(ScheduledExecutorService pool, int n, long gap) {
        double[] late = new double[n];
        long first = System.nanoTime() + 20_000_000;
        for (int i = 0; i < n; i++) {
            int index = i;
            long due = first + i * gap;
            pool.schedule(() -> {
                late[index] = System.nanoTime() - due;
                add(index + 1);
            }, due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        sleepUntil(first + n * gap);
        awaitTasks(n);
        check(quantile(late, 0) >= 0, "a timer fired early");
        note("p99", quantile(late, 0.99));
        return quantile(late, 0.5);
    }

    /** CPU ns of each live thread, because getProcessCpuTime() counts in 10 ms ticks. */
    static Map<Path, Long> cpuByThread() throws IOException {
        Map<Path, Long> cpu = new HashMap<>();
        try (var threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                try {
                    cpu.put(thread, Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ")[0]));
                } catch (IOException e) {
                    // A worker of the previous pool has just exited.
                }
            }
        }
        check(!cpu.isEmpty(), "reading schedstat");
        return cpu;
    }

    static double trickle(Executor pool, int n, long gap) throws IOException {
        Map<Path, Long> before = cpuByThread();
        long start = System.nanoTime(), cpu = 0;
        for (int i = 1; i <= n; i++) {
            sleepUntil(start + i * gap);
            pool.execute(new Add(i));
        }
        awaitTasks(n);
        for (var after : cpuByThread().entrySet()) cpu += after.getValue() - before.getOrDefault(after.getKey(), 0L);
        return (double) cpu / n;
    }

    record WorkAndAdd(long arg) implements Runnable {
        public void run() {
            long end = System.nanoTime() + (arg % 10 != 0 ? 1_000 : arg % 100 != 0 ? 10_000 : 100_000);
            while (System.nanoTime() < end) {}
            add(arg);
        }
    }

    static double crowd(Executor pool, int n) throws InterruptedException {
        Thread[] producers = new Thread[256];
        double[] took = new double[n];
        var gate = new Phaser(producers.length + 1);
        Arrays.setAll(producers, p -> new Thread(() -> {
            gate.arriveAndAwaitAdvance();
            for (int i = p * n / producers.length; i < (p + 1) * n / producers.length; i++) {
                long before = System.nanoTime();
                pool.execute(new WorkAndAdd(i + 1));
                took[i] = System.nanoTime() - before;
            }
        }));
        for (Thread p : producers) p.start();
        while (gate.getArrivedParties() < producers.length) LockSupport.parkNanos(100_000);
        long cpu = processCpu(), start = System.nanoTime();
        gate.arrive();
        for (Thread p : producers) p.join();
        awaitTasks(n);
        double ns = nsEach(start, n);
        note("CPU ns per task", (double) (processCpu() - cpu) / n);
        note("submit p50, ns", quantile(took, 0.5));
        note("submit p99.9, us", quantile(took, 0.999) / 1000);
        note("worst submit, us", quantile(took, 1) / 1000);
        return ns;
    }

    /** Counts in 10 ms ticks, but includes the threads that have ended. */
    static long processCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(space -> space.getType() == java.lang.management.MemoryType.HEAP)
            .mapToLong(space -> space.getCollectionUsage().getUsed()).sum();
    }

    static double memory(Executor pool, int n) throws InterruptedException {
        var blocked = new CountDownLatch(WORKERS);
        var gate = new Semaphore(0);
        for (int i = 0; i < WORKERS; i++)
            pool.execute(() -> {
                blocked.countDown();
                gate.acquireUninterruptibly();
            });
        check(blocked.await(10, TimeUnit.SECONDS), "workers did not start");
        liveHeap(); // loads the management classes
        long before = liveHeap();
        produce(pool, 1, 1, n);
        long after = liveHeap();
        gate.release(WORKERS);
        awaitTasks(n);
        return (double) (after - before) / n;
    }

    /** Work of a chosen length. Xorshift never reaches 0, but no compiler knows that. */
    static void churn(long x, int steps) {
        for (int step = 0; step < steps; step++) {
            x ^= x << 7;
            x ^= x >>> 9;
        }
        check(x != 0, "xorshift");
    }

    record ChurnAndAdd(long arg, int steps) implements Runnable {
        public void run() {
            churn(arg, steps);
            add(arg);
        }
    }

    /** Tasks grow until the pool beats a plain loop at two lengths in a row. */
    static double grain(Executor pool, int work) {
        double firstWin = Double.POSITIVE_INFINITY;
        for (int steps = 4; steps < 50_000; steps += steps / 4) {
            int n = 5 * work / (steps + 50) + 1;
            for (AtomicLongArray counter : counters) counter.set(SLOT, 0);
            long start = System.nanoTime();
            for (int i = 1; i <= n; i++) churn(i, steps);
            double alone = nsEach(start, n);
            start = System.nanoTime();
            for (int i = 1; i <= n; i++) pool.execute(new ChurnAndAdd(i, steps));
            awaitTasks(n);
            boolean wins = nsEach(start, n) < alone;
            if (wins && Double.isFinite(firstWin)) return firstWin;
            firstWin = wins ? alone : Double.POSITIVE_INFINITY;
        }
        return Double.POSITIVE_INFINITY;
    }

    // Repetition and reporting.

    static boolean warming;

    static void note(String name, double figure) {
        if (!warming) System.out.printf(Locale.ROOT, "%s: %.0f%n", name, figure);
    }

    static double once(String workload, int n) throws Exception {
        long gap = warming ? 10_000 : 1_000_000; // paced workloads warm up faster than real time
        counters.clear();
        if (!warming) System.gc();
        ExecutorService pool = pool(workload);
        double figure = switch (workload) {
            case "spawn", "bounded", "cached", "group" -> spawn(pool, n);
            case "spawn4" -> spawn4(pool, n);
            case "serial" -> serial(pool, n);
            case "roundtrip" -> roundtrip(pool, n);
            case "fib" -> fib(pool, n);
            case "timers" -> timers((ScheduledThreadPoolExecutor) pool, n);
            case "lateness" -> lateness((ScheduledExecutorService) pool, n, gap);
            case "trickle" -> trickle(pool, n, gap);
            case "memory" -> memory(pool, n);
            case "crowd", "crowd-bounded" -> crowd(pool, n);
            case "grain" -> grain(pool, n);
            default -> throw new IllegalArgumentException(workload);
        };
        if (workload.equals("cached")) note("peak threads", ((ThreadPoolExecutor) pool).getLargestPoolSize());
        pool.shutdown();
        check(pool.awaitTermination(60, TimeUnit.SECONDS), "termination");
        return figure;
    }

    static double measure(String workload) throws Exception {
        int n = switch (workload) {
            case "roundtrip" -> 20_000;
            case "cached" -> 200_000;
            case "timers" -> 500_000;
            case "trickle", "lateness" -> 1_000;
            case "fib" -> 36;
            case "crowd" -> 256_000;
            case "crowd-bounded" -> 51_200;
            default -> 1_000_000;
        };
        if (workload.equals("memory")) return once(workload, n);

        warming = true;
        int small = switch (workload) {
            case "fib" -> n - 5;
            case "trickle", "lateness" -> 5 * n;
            default -> n / 10;
        };
        for (long end = System.nanoTime() + 700_000_000; System.nanoTime() < end; ) once(workload, small);
        warming = false;

        double[] reps = new double[5];
        long start = System.nanoTime();
        for (int i = 0; i < reps.length; i++) {
            reps[i] = once(workload, n);
            if (i % 2 == 0 && System.nanoTime() - start > 250_000_000) reps = Arrays.copyOf(reps, i + 1);
        }
        System.out.print("repetitions");
        for (double r : reps) System.out.printf(Locale.ROOT, " %.2f", r);
        System.out.println();
        return quantile(reps, 0.5);
    }

    public static void main(String[] args) {
        forkJoin = args[0].equals("jdk-fj");
        try {
            System.out.printf(Locale.ROOT, "%.2f%n", measure(args[1]));
        } catch (Exception e) {
            check(false, e.toString()); // exits even though workers are still alive
        }
    }
}
