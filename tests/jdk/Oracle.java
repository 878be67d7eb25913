import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Makes up scripts, plays them on a ThreadPoolExecutor, and writes each step for player.c as
 * "VERB A B C: ANSWER | STATE".
 *
 * <pre>java Oracle FIRST_SEED SCRIPTS (FILE SETTINGS)...</pre>
 */
final class Oracle {
    private static final int STEPS = 50;
    private static final int MOST_WORKERS = 5;
    private static final int HOUR_IN_SECONDS = 3600;

    private final Settings settings;
    private final PrintWriter out;
    private final Random random;
    private final Subject subject;

    private Oracle(Settings settings, PrintWriter out, int seed) {
        this.settings = settings;
        this.out = out;
        random = new Random(new Random(seed).nextLong());
        subject = new Subject(settings);
    }

    public static void main(String[] arguments) throws IOException {
        int firstSeed = Integer.parseInt(arguments[0]);
        int scripts = Integer.parseInt(arguments[1]);
        for (int i = 2; i < arguments.length; i += 2) {
            Settings settings = new Settings(arguments[i + 1]);
            try (PrintWriter out = new PrintWriter(arguments[i])) {
                for (int seed = firstSeed; seed < firstSeed + scripts; seed++)
                    new Oracle(settings, out, seed).play(seed);
            }
        }
    }

    private void record(String verb, int a, int b, int c, String answer) {
        out.printf("%s %d %d %d: %s | %s%n", verb, a, b, c, answer, subject.settledState());
    }

    private void play(int seed) {
        record("create", seed, 0, 0, "ok");
        if (settings.isResizable())
            resize();
        /* Some scripts keep the pool full, others nearly empty. */
        int pressure = 35 + random.nextInt(35);
        for (int step = 0; step < STEPS; step++) {
            int dice = random.nextInt(100);
            if (dice < pressure)
                handIn();
            else if (dice < 80)
                release();
            else
                meddle(step > STEPS / 2);
        }
        shutDown();
        while (!subject.held().isEmpty())
            release();
    }

    private void meddle(boolean mayShutDown) {
        int dice = random.nextInt(mayShutDown ? 12 : 10);
        if (dice < 4)
            cancel();
        else if (dice < 5)
            record("prestart", 0, 0, 0, subject.prestart());
        else if (dice >= 10)
            shutDown();
        else if (!settings.isResizable())
            cancel();
        else if (dice < 9)
            resize();
        else
            setKeepAlive();
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void handIn() {
        if (subject.isRoomUnspecified())
            return;
        boolean withFuture = random.nextInt(3) > 0;
        int priority = random.nextInt(3);
        boolean fails = random.nextInt(5) == 0;
        int number = subject.tasks.size();
        record(withFuture ? "submit" : "execute", number, priority, fails ? 1 : 0,
            subject.handIn(new Task(number, priority, fails, withFuture)));
    }

    private void release() {
        List<Task> held = subject.held();
        if (held.isEmpty())
            return;
        Task task = anyOf(held);
        task.release();
        record("release", task.number, 0, 0, "ok");
    }

    private void cancel() {
        List<Task> choices = new ArrayList<>(subject.tasks);
        choices.removeIf(task -> task.future == null || task.wasCancelledLate);
        if (random.nextInt(4) > 0)
            choices.removeIf(task -> task.future.isDone());
        if (choices.isEmpty())
            return;
        Task task = anyOf(choices);
        boolean interrupt = random.nextBoolean();
        record("cancel", task.number, interrupt ? 1 : 0, 0, subject.cancel(task, interrupt));
    }

    /** Now and then the sizes are impossible. */
    private void resize() {
        int max = random.nextInt(20) == 0 ? 0 : 1 + random.nextInt(MOST_WORKERS);
        int core = random.nextInt(20) == 0 ? max + 1 : random.nextInt(max + 1);
        record("resize", core, max, 0, subject.resize(core, max));
    }

    /** Surplus workers retire at once or not at all, so no state depends on the clock. */
    private void setKeepAlive() {
        int seconds = random.nextBoolean() ? 0 : HOUR_IN_SECONDS;
        record("keep_alive", seconds, 0, 0, subject.setKeepAlive(seconds));
    }

    private void shutDown() {
        if (random.nextBoolean())
            record("shutdown", 0, 0, 0, subject.shutdown());
        else
            record("shutdown_now", 0, 0, 0, subject.shutdownNow());
    }
}
