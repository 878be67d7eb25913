//! Rayon. bench/README.md defines each workload.
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicU64, Ordering::*};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::{Duration, Instant};

const WORKERS: usize = 2;

// The tiny task: one counter per worker, each on its own cache lines.

#[repr(align(128))]
struct Counter(AtomicU64);
static COUNTERS: [Counter; WORKERS] = [Counter(AtomicU64::new(0)), Counter(AtomicU64::new(0))];
static LAST: Counter = Counter(AtomicU64::new(0));

fn add(arg: u64) {
    let own = &COUNTERS[rayon::current_thread_index().expect("not on a worker")].0;
    own.store(own.load(Relaxed) + arg, Release);
}

fn add_in_order(arg: u64) {
    assert_eq!(LAST.0.load(Relaxed) + 1, arg, "task order");
    LAST.0.store(arg, Relaxed);
    add(arg);
}

/// Returns once tasks 1..=n have all run.
fn await_tasks(n: u64) {
    let total = || COUNTERS.iter().map(|c| c.0.load(Acquire)).sum::<u64>();
    let (want, start) = (n * (n + 1) / 2, Instant::now());
    while total() < want && start.elapsed().as_secs() < 60 {
        thread::sleep(Duration::from_micros(100));
    }
    assert_eq!(total(), want, "checksum");
}

fn ns_each(start: Instant, n: u64) -> f64 {
    start.elapsed().as_nanos() as f64 / n as f64
}

// Workloads. Each runs one repetition of n operations and returns its figure.

fn submit_all(pool: &ThreadPool, n: u64, task: impl Fn(u64) + Copy + Send + 'static) -> f64 {
    let start = Instant::now();
    (1..=n).for_each(|i| pool.spawn_fifo(move || task(i)));
    await_tasks(n);
    ns_each(start, n)
}

fn spawn4(pool: &ThreadPool, n: u64) -> f64 {
    let start = Instant::now();
    thread::scope(|producers| {
        for first in 1..=4 {
            producers.spawn(move || {
                (first..=n).step_by(4).for_each(|i| pool.spawn_fifo(move || add(i)))
            });
        }
    });
    await_tasks(n);
    ns_each(start, n)
}

fn roundtrip(pool: &ThreadPool, n: u64) -> f64 {
    let start = Instant::now();
    for i in 1..=n {
        assert_eq!(pool.install(|| rayon::current_thread_index().map(|_| i + 1)), Some(i + 1));
    }
    ns_each(start, n)
}

fn fib_task(n: u64) -> u64 {
    if n < 2 {
        return n;
    }
    // join runs its first closure in place and offers the second to thieves.
    let (b, a) = rayon::join(|| fib_task(n - 2), || fib_task(n - 1));
    a + b
}

fn fib(pool: &ThreadPool, n: u64) -> f64 {
    let (want, next) = (0..n).fold((0, 1), |(a, b), _| (b, a + b));
    let start = Instant::now();
    assert_eq!(pool.install(|| fib_task(n)), want, "fib result");
    ns_each(start, next - 1)
}

fn process_cpu() -> f64 {
    let mut t = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut t) };
    t.tv_sec as f64 * 1e9 + t.tv_nsec as f64
}

fn trickle(pool: &ThreadPool, n: u64) -> f64 {
    let (start, cpu) = (Instant::now(), process_cpu());
    for i in 1..=n {
        thread::sleep(Duration::from_millis(i).saturating_sub(start.elapsed()));
        pool.spawn_fifo(move || add(i));
    }
    await_tasks(n);
    (process_cpu() - cpu) / n as f64
}

fn resident_bytes() -> f64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap();
    let pages: f64 = statm.split(' ').nth(1).unwrap().parse().unwrap();
    pages * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as f64
}

fn memory(pool: &ThreadPool, n: u64) -> f64 {
    let gate = Arc::new(Barrier::new(WORKERS + 1));
    for _ in 0..WORKERS {
        let gate = gate.clone();
        pool.spawn_fifo(move || {
            gate.wait(); // all workers are here
            gate.wait(); // released
        });
    }
    gate.wait();
    let before = resident_bytes();
    (1..=n).for_each(|i| pool.spawn_fifo(move || add(i)));
    let after = resident_bytes();
    gate.wait();
    await_tasks(n);
    (after - before) / n as f64
}

/// Work of a chosen length. Xorshift never reaches 0, but no compiler knows that.
fn churn(mut x: u64, steps: u64) {
    for _ in 0..steps {
        x ^= x << 7;
        x ^= x >> 9;
    }
    assert_ne!(x, 0, "xorshift");
}

/// Tasks grow until the pool beats a plain loop at two lengths in a row.
fn grain(pool: &ThreadPool, work: u64) -> f64 {
    let (mut first_win, mut steps) = (f64::INFINITY, 4);
    while steps < 50_000 {
        let n = 5 * work / (steps + 50) + 1;
        COUNTERS.iter().for_each(|c| c.0.store(0, SeqCst));
        let start = Instant::now();
        (1..=n).for_each(|i| churn(i, steps));
        let alone = ns_each(start, n);
        let churn_and_add = move |i| {
            churn(i, steps);
            add(i)
        };
        let wins = submit_all(pool, n, churn_and_add) < alone;
        if wins && first_win.is_finite() {
            return first_win;
        }
        first_win = if wins { alone } else { f64::INFINITY };
        steps += steps / 4;
    }
    f64::INFINITY
}

// Repetition and reporting.

fn once(workload: &str, n: u64) -> f64 {
    COUNTERS.iter().chain([&LAST]).for_each(|c| c.0.store(0, SeqCst));
    let workers = if workload == "serial" { 1 } else { WORKERS };
    let pool = &ThreadPoolBuilder::new().num_threads(workers).build().unwrap();
    match workload {
        "spawn" => submit_all(pool, n, add),
        "spawn4" => spawn4(pool, n),
        "serial" => submit_all(pool, n, add_in_order),
        "roundtrip" => roundtrip(pool, n),
        "fib" => fib(pool, n),
        "trickle" => trickle(pool, n),
        "memory" => memory(pool, n),
        "grain" => grain(pool, n),
        _ => panic!("no such workload"),
    }
}

fn measure(workload: &str) -> f64 {
    let n = match workload {
        "roundtrip" => 20_000,
        "trickle" => 1_000,
        "fib" => 36,
        _ => 1_000_000,
    };
    if workload == "memory" {
        return once(workload, n);
    }
    once(workload, if workload == "fib" { n - 5 } else { n / 10 });
    let (mut reps, start) = (Vec::new(), Instant::now());
    while reps.len() < 5 {
        reps.push(once(workload, n));
        if reps.len() % 2 == 1 && start.elapsed().as_millis() > 250 {
            break;
        }
    }
    println!("repetitions{}", reps.iter().map(|r| format!(" {:.2}", r)).collect::<String>());
    reps.sort_by(f64::total_cmp);
    reps[reps.len() / 2]
}

fn main() {
    println!("{:.2}", measure(&std::env::args().nth(1).expect("usage: rayon WORKLOAD")));
}
