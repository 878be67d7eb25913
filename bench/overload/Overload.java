import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/** main.cpp for a ThreadPoolExecutor with a guessed capacity. It takes no pool's name. */
public class Overload {
    static final long MILLISECOND = 1_000_000, SECOND = 1000 * MILLISECOND;
    static final long DEADLINE = 100 * MILLISECOND, SLEEP = 20 * MILLISECOND;
    static final long SLICE = 200 * MILLISECOND;
    static final int SLICES = 5, SETTLING_SLICES = 2, MOST_PHASES = 16;
    static final int GUESSED_CAPACITY = 1024, THREADS_PER_CPU = 64;
    static final int CPUS = Runtime.getRuntime().availableProcessors();
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static final AtomicIntegerArray answered = new AtomicIntegerArray(MOST_PHASES * SLICES);
    static final AtomicIntegerArray refused = new AtomicIntegerArray(MOST_PHASES * SLICES);
    static long began, latestStart;

    static long elapsed() {
        return System.nanoTime() - began;
    }

    static void sleepUntil(long time) {
        while (elapsed() < time)
            LockSupport.parkNanos(time - elapsed());
    }

    static void count(AtomicIntegerArray counts, long time) {
        if (time / SLICE < counts.length())
            counts.incrementAndGet((int) (time / SLICE));
    }

    static double medianRate(AtomicIntegerArray counts, int phase) {
        int[] settled = new int[SLICES - SETTLING_SLICES];
        Arrays.setAll(settled, i -> counts.get(phase * SLICES + SETTLING_SLICES + i));
        Arrays.sort(settled);
        return (double) settled[settled.length / 2] * SECOND / SLICE / CPUS;
    }

    /** With no work, it sleeps. */
    record Request(long arrival, long work) implements Runnable {
        public void run() {
            boolean hasStartedInTime = elapsed() - arrival <= latestStart;
            long done = THREADS.getCurrentThreadCpuTime() + work;
            if (work == 0)
                sleepUntil(elapsed() + SLEEP);
            while (THREADS.getCurrentThreadCpuTime() < done) {
            }
            long end = elapsed();
            if (hasStartedInTime && end - arrival <= DEADLINE)
                count(answered, end);
        }
    }

    static void offerPhase(ThreadPoolExecutor pool, int phase, String[] fields) {
        long rate = Long.parseLong(fields[0]) * CPUS, work = Long.parseLong(fields[1]) * 1000;
        boolean isMixed = fields[2].equals("1");
        for (long i = 0; i * SECOND / rate < SLICES * SLICE; i++) {
            long arrival = phase * SLICES * SLICE + i * SECOND / rate;
            sleepUntil(arrival);
            pool.execute(new Request(arrival, isMixed && i % 2 == 1 ? 0 : work));
        }
    }

    public static void main(String[] arguments) {
        int phases = arguments.length - 1;
        int most = arguments[1].endsWith(",1") ? THREADS_PER_CPU * CPUS : CPUS;
        var pool = new ThreadPoolExecutor(CPUS, most, 60, TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(GUESSED_CAPACITY),
            (request, full) -> count(refused, ((Request) request).arrival));
        latestStart = Long.parseLong(arguments[0]) * MILLISECOND;
        began = System.nanoTime();
        for (int phase = 0; phase < phases; phase++)
            offerPhase(pool, phase, arguments[1 + phase].split(","));
        for (int phase = 0; phase < phases; phase++)
            System.out.printf(Locale.ROOT, "%.1f %.1f%n", medianRate(answered, phase),
                medianRate(refused, phase));
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
