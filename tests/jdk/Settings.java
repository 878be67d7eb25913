import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A spec, as "KEY=VALUE ...", and the JDK's executor for it. */
final class Settings {
    /** Difference A13: ties keep their order. */
    private static final Comparator<Runnable> BY_PRIORITY =
        Comparator.comparingInt((Runnable task) -> -((Task) task).priority)
            .thenComparingInt(task -> ((Task) task).number);

    private final Map<String, String> values = new HashMap<>();

    Settings(String text) {
        for (String setting : text.split(" "))
            values.put(setting.split("=")[0], setting.split("=")[1]);
    }

    boolean isResizable() {
        return values.containsKey("resizable");
    }

    ThreadPoolExecutor newExecutor() {
        return switch (values.getOrDefault("preset", "none")) {
            case "fixed" -> (ThreadPoolExecutor) Executors.newFixedThreadPool(number("core_size"));
            case "cached" -> (ThreadPoolExecutor) Executors.newCachedThreadPool();
            default -> new ThreadPoolExecutor(
                number("core_size"), number("core_size"), 1, TimeUnit.HOURS, newQueue(), policy());
        };
    }

    private int number(String key) {
        return Integer.parseInt(values.get(key));
    }

    private BlockingQueue<Runnable> newQueue() {
        return switch (values.get("queue")) {
            case "bounded" -> new ArrayBlockingQueue<>(number("capacity"));
            case "unbounded" -> new LinkedBlockingQueue<>();
            case "handoff" -> new SynchronousQueue<>();
            case "priority" -> new PriorityBlockingQueue<>(1, BY_PRIORITY);
            default -> throw new IllegalArgumentException(values.get("queue"));
        };
    }

    private RejectedExecutionHandler policy() {
        return switch (values.getOrDefault("policy", "abort")) {
            case "abort" -> new ThreadPoolExecutor.AbortPolicy();
            case "caller_runs" -> new ThreadPoolExecutor.CallerRunsPolicy();
            case "discard" -> new ThreadPoolExecutor.DiscardPolicy();
            case "discard_oldest" -> new ThreadPoolExecutor.DiscardOldestPolicy();
            default -> throw new IllegalArgumentException(values.get("policy"));
        };
    }
}
