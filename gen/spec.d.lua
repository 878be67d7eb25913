---@meta
-- What a pool spec may set. List this file under `workspace.library` in .luarc.json, and an editor
-- with lua-language-server completes the keys.
-- luacheck: allow defined, ignore 131 212

---The prefix of every generated name, and the base name of the output. Default: the file's.
---@type string?
name = nil

---A starting point, after the JDK's `Executors` factory of the same name.
---@type "fixed"|"single"|"cached"|"scheduled"|"work_stealing"|nil
preset = nil

---Workers that stay when idle: 0 or more, or a multiple of the CPUs. Default: "cpus".
---@type integer|"cpus"|"2*cpus"|string|nil
core_size = nil

---The most workers. Default: `core_size`, at least 1.
---@type integer|"cpus"|"4*cpus"|"unbounded"|string|nil
max_size = nil

---How long a surplus worker idles before it retires, such as "250ms", or 0. Default: "60s".
---@type string|0|nil
keep_alive = nil

---Where tasks wait. Default: "bounded" if `capacity` is set, else "unbounded" if `max_wait` is.
---@type "bounded"|"unbounded"|"handoff"|"priority"|"delay"|"stealing"|nil
queue = nil

---How many tasks the queue holds, 1 to 2^30. Needed by "bounded"; optional for "priority", "delay".
---@type integer?
capacity = nil

---The pool is full while a new task would wait longer than this for a worker, such as "50ms".
---@type string?
max_wait = nil

---What happens to a task that a full pool cannot accept. Default: "abort".
---@type "abort"|"caller_runs"|"discard"|"discard_oldest"|"block"|nil
policy = nil

---Whether the pool grows past core after its queue is full, or before. Default: "queue_first".
---@type "queue_first"|"threads_first"|nil
growth = nil

---Core workers also retire after `keep_alive`. Default: false.
---@type boolean?
core_timeout = nil

---Core workers start with the pool, not with the first tasks. Default: false.
---@type boolean?
prestart = nil

---Adds `P_resize` and `P_set_keep_alive`. Default: false.
---@type boolean?
resizable = nil

---Adds `P_post`, `P_take` and `P_completion_fd`, for event loops. Default: false.
---@type boolean?
completions = nil

---The longest an idle thread may spin before it sleeps, such as "20us", or 0. Default: "auto".
---@type "auto"|string|0|nil
spin = nil

---Each worker's stack, in bytes or such as "256KiB". Default: "8MiB".
---@type integer|string|nil
stack_size = nil

---Threads are called NAME-1, NAME-2 and so on. Default: `name`.
---@type string?
thread_name = nil

---Whether workers block signals, or get the creator's mask. Default: "inherit".
---@type "blocked"|"inherit"|nil
signals = nil

---Headers that declare the types in the prototypes: "app.h", "<zlib.h>", or a list.
---@type string|string[]|nil
include = nil

---Adds `P_schedule` and its periodic forms. A "delay" queue implies it. Default: false.
---@type boolean?
timers = nil

---Adds `P_group`: tasks that are waited for, cancelled or followed up together. Default: false.
---@type boolean?
groups = nil

---Adds `P_lane`: order or a limit for some tasks. Default: false.
---@type boolean?
lanes = nil

---Adds `P_submit_after`: a task starts once others have succeeded. Default: false.
---@type boolean?
dependencies = nil

---Adds the sizes, `keep_alive` and `thread_name` to `P_options`. Default: false.
---@type boolean?
configurable = nil

---Names a `void *f(void *context, size_t size, size_t alignment)` that supplies the pool's memory.
---@type string?
allocate = nil

---Names a `void f(void *context, void *memory, size_t size)` that takes it back.
---@type string?
deallocate = nil

---Adds `P_now`. A "manual" clock, for tests, moves only in `P_advance`. Default: "monotonic".
---@type "monotonic"|"manual"|nil
clock = nil

---Adds `P_get_metrics` and `P_write_metrics`: wait and run times. Default: false.
---@type boolean?
metrics = nil

---Adds `P_write_trace`, and keeps this many of the latest runs for it, 1 to 2^24.
---@type integer|false|nil
trace = nil

---Aborts with a message when the pool is misused; for debug builds. Default: false.
---@type boolean?
checks = nil

---Generates only these calls, named with no prefix, and `create` and `destroy`. Default: all.
---@type string[]?
calls = nil

---Generates only these layers; "posix" is the portable one, which also serves Linux. Default: all.
---@type "linux"|"posix"|"windows"|string[]|nil
platform = nil

---Whether a shared library exports the pool's calls. Default: "default", so it does.
---@type "default"|"hidden"|nil
visibility = nil

---Names an `int f(P_executor *)`, run on each new worker; nonzero means it could not start.
---@type string?
on_thread_start = nil

---Names a `void f(P_executor *)`, run on each worker as it ends.
---@type string?
on_thread_stop = nil

---Names a `void f(P_executor *)`, run once, after the last task of a pool that was shut down.
---@type string?
on_terminated = nil

---Names a `void f(P_executor *, const P_task *)`, run before each task.
---@type string?
before_task = nil

---Names a `void f(P_executor *, const P_task *)`, run after each task.
---@type string?
after_task = nil

---Adds `P_post`, and names a `void f(P_executor *, P_future *)` that gets each finished post.
---@type string?
on_done = nil

---Names a `void f(P_executor *, const P_task *)`, run when a task's `fails` test holds.
---@type string?
on_failure = nil

---Names a `void f(P_executor *, const P_task *)`, run each time the policy applies.
---@type string?
on_saturated = nil

---What shutdown does with one-shot timers that are not yet due. Default: "run".
---@type "run"|"cancel"|nil
delayed_after_shutdown = nil

---What shutdown does with periodic tasks. Default: "cancel".
---@type "cancel"|"run"|nil
periodic_after_shutdown = nil

---Whether a fixed-rate task makes up the runs it missed. Default: "burst".
---@type "burst"|"skip"|nil
missed_runs = nil

---Whether a failed run ends a periodic task. Default: "continue".
---@type "stop"|"continue"|nil
periodic_failure = nil

---@class poolgen.TaskOptions
---@field drop? string a `void` function with the same parameters, for a task that will never run
---@field fails? string a C test of `result`, such as "result < 0"
---@field declare? boolean false if an included header already declares the function
---@field blocking? boolean it mostly waits, so its worker does not count against `core_size`
---@field range? boolean its first two parameters are a range of integers, which `P_for` splits
---@field reduce? string a C expression that combines two pieces' results, such as "left + right"

---Declares a kind of task: `task "int resize(char *path, int width)" { fails = "result < 0" }`.
---@param prototype string as in a C header
---@param options? poolgen.TaskOptions
---@return fun(options: poolgen.TaskOptions)
function task(prototype, options) end
