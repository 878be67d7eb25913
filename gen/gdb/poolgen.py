"""A gdb command that shows a pool made by poolgen: `source` this file, then `poolgen POOL`.

It only reads memory, so it works in a core dump. The debug information says which fields a pool
has, and so what its spec asked for.
"""

import itertools
import time

import gdb

NEVER = 2**63 - 2
STATE_MASK, PENDING = 7, 1
TICKET, SPENT, GUARDED = 1 << 18, 1 << 15, 1 << 17  # as in the ring
PHASES = ("open", "shut down", "shut down", "in on_terminated", "terminated")
EVENTS = {
    "accepted": "ACCEPTED",
    "completed": "COMPLETED",
    "failed": "FAILURE",
    "dropped": "DROP",
    "rejected": "REJECTION",
    "saturated": "SATURATION",
    "stolen": "THEFT",
}
UNITS = (("d", 86400e9), ("h", 3600e9), ("min", 60e9), ("s", 1e9), ("ms", 1e6), ("us", 1e3))


def field_names(value):
    return [field.name for field in value.type.strip_typedefs().fields()]


def has(value, name):
    return name in field_names(value)


def count(value, name):
    return int(value[name]) if has(value, name) else 0


def chain(pointer, link):
    """What the pointers lead to. A program that was stopped in mid-change may show a circle."""
    seen = set()
    while int(pointer) and int(pointer) not in seen:
        seen.add(int(pointer))
        yield pointer.dereference()
        pointer = pointer[link]


def duration(nanoseconds):
    name, unit = next((each for each in UNITS if nanoseconds >= each[1]), ("ns", 1))
    return f"{nanoseconds / unit:.4g} {name}"


def call_of(task, kind):
    """The task as C would call it."""
    prefix = kind.type.strip_typedefs().tag[: -len("kind")]
    kind, start = str(kind), prefix.upper() + "TASK_"
    if not kind.startswith(start):
        return f"<kind {kind}>"
    # A kind is in capitals. The members of `args` have each name that is not in lower case.
    wanted, no_arguments = kind[len(start) :].lower(), prefix + "_none_"
    members = {name.lower(): name for name in field_names(task["args"])}
    if wanted not in members:
        name = members.get(no_arguments.lower() + wanted, no_arguments + wanted)
        return name[len(no_arguments) :] + "()"
    name = members[wanted]
    arguments = task["args"][name]
    shown = (
        f"{each}={arguments[each].format_string(pretty_structs=False, pretty_arrays=False)}"
        for each in field_names(arguments)
    )
    return f"{name}({', '.join(shown)})"


class Job:
    """A task that waits or runs. In a ring its kind is kept apart from it."""

    def __init__(self, task, *notes, kind=None):
        self.task, self.notes = task, notes
        self.kind = task["kind"] if kind is None else kind

    def __str__(self):
        task = self.task
        ties = [f"{tie} {int(task[tie]):#x}" for tie in ("lane", "group") if count(task, tie)]
        return ", ".join([call_of(task, self.kind), *self.notes, *ties])


def tickets_between(first, end):
    """Tickets wrap. Negative if `end` is the earlier."""
    return ((int(end) - int(first) + 2**63) % 2**64 - 2**63) // TICKET


def first_in(window):
    window = int(window)
    return window - window % TICKET - max(SPENT - window % GUARDED, 0) * TICKET


def ring_head(ring):
    return first_in(ring["window"])


def ring_tail(ring):
    return first_in(ring["tail"])


def ring_length(ring):
    return max(tickets_between(ring_head(ring), ring_tail(ring)) - count(ring, "holes"), 0)


def ring_puts(ring):
    in_back = tickets_between(ring["back"]["first"], ring_tail(ring)) if int(ring["back"]) else 0
    return int(ring["puts_before_back"]) + in_back


def ring_jobs(ring, task_type):
    """A slot is laid out as a task. Its stamp gives the kind, or says future or hole."""
    kind_type = task_type["kind"].type
    kinds = len(kind_type.strip_typedefs().fields())
    for chunk in chain(ring["front"], "next"):
        first, slots = chunk["first"], chunk["slots"]
        slots = slots.address.cast(slots.type.target().pointer())
        end = min(tickets_between(first, limit) for limit in (chunk["end"], ring_tail(ring)))
        for index in range(max(tickets_between(first, ring_head(ring)), 0), end):
            content, parity = divmod(int(slots[index]["stamp"]), 2)
            if parity != int(chunk["parity"]):
                continue  # its submitter has yet to fill it
            if content == kinds:
                yield Job(slots[index]["future"]["task"])
            elif content < kinds:
                task = (slots + index).cast(task_type.pointer()).dereference()
                yield Job(task, kind=gdb.Value(content).cast(kind_type))


class Pool:
    def __init__(self, value):
        while value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR and int(value):
            value = value.dereference()
        tag = value.type.strip_typedefs().tag or ""
        if not tag.endswith("_executor"):
            raise gdb.GdbError(f"poolgen: expected a pool, not ({value.type}) {value}")
        self.name = tag[: -len("_executor")]
        if not has(value, "phase"):
            raise gdb.GdbError(f"poolgen: no debug information; compile {self.name}.c with -g")
        self.value = value
        self.seats = list(chain(value["seats"], "next"))[::-1]
        self.task_type = gdb.lookup_type(f"struct {self.name}_task")

    def phase(self):
        phase = PHASES[int(self.value["phase"])]
        return phase + " (by shutdown_now)" if count(self.value, "stopping") else phase

    def now(self):
        """None if the pool's clock cannot be read from here."""
        if has(self.value, "manual_time"):
            return int(self.value["manual_time"])
        # Not Inferior.connection, which came with gdb 12.
        is_local = "- native " in gdb.execute("maintenance print target-stack", to_string=True)
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC) if is_local else None

    def worker_name(self, seat):
        name = self.value["thread_name"].string("utf-8", "replace")
        return f"{name}-{int(seat['index']) + 1}"

    def threads(self):
        """gdb's number for each worker's thread, by the address of its seat."""
        numbers = {}
        selected = gdb.selected_thread()
        if not selected:
            return numbers
        frame = gdb.selected_frame()
        try:
            for thread in gdb.selected_inferior().threads():
                thread.switch()
                for each in chain(gdb.parse_and_eval(self.name + "__innermost"), "outer"):
                    numbers[int(each["worker"])] = thread.num
        except gdb.error:
            pass  # not every target can read thread-local variables
        finally:
            selected.switch()
            frame.select()
        return numbers

    def owners(self, linked, type_name, member):
        """What the links of a list are members of."""
        owner = gdb.lookup_type(f"struct {self.name}_{type_name}")
        for link in chain(linked["first"], "next"):
            address = gdb.Value(int(link.address) - owner[member].bitpos // 8)
            yield address.cast(owner.pointer()).dereference()

    def futures(self, linked):
        return self.owners(linked, "future", "link")

    def listed(self, linked):
        return (Job(future["task"]) for future in self.futures(linked))

    def stripes(self, name):
        return [self.value[name][i] for i in range(int(self.value["stripe_count"]))]

    def held_by(self, name):
        return sum(int(stripe["waiting"]) for stripe in self.stripes(name))

    def by_priority(self):
        for future in self.futures(self.value["queue"]["list"]):
            yield Job(future["task"], f"priority {int(future['task']['priority'])}")

    def on_lanes(self):
        for stripe in self.stripes("lane_stripes"):
            for lane in self.owners(stripe["lanes"], "lane", self.name + "__in_stripe"):
                yield from self.listed(lane[self.name + "__waiting"])

    def dependents(self):
        node_type = gdb.lookup_type(f"struct {self.name}__node")
        edge_size = node_type["edges"].type.target().sizeof
        for sheet in self.owners(self.value["sheets"], "_sheet", "link"):
            at = sheet.type.sizeof
            while at < int(sheet["used"]):
                node = gdb.Value(int(sheet.address) + at).cast(node_type.pointer())
                at += node_type.sizeof + edge_size * int(node["edge_count"])
                left, is_seized = divmod(int(node["word"]), 2)
                if left and not is_seized:
                    yield Job(node["future"]["task"], f"after {left} more")

    def timers(self):
        buckets, now = [self.value["swept"]], self.now()
        for wheel in (self.value["calendar"][name] for name in ("early", "late")):
            size = wheel["buckets"].type.range()[1] + 1
            buckets += [wheel["ready"], *(wheel["buckets"][i] for i in range(size))]
        timers = [timer for bucket in buckets for timer in self.futures(bucket["timers"])]
        for timer in sorted(timers, key=lambda each: (int(each["due"]), int(each["rank"]))):
            due, period = int(timer["due"]), int(timer["period"])
            notes = ["never due" if due >= NEVER else f"due at {due / 1e9:.3f} s"]
            if now is not None and due < NEVER:
                span = duration(abs(due - now))
                notes[0] += f" (in {span})" if due > now else f" ({span} ago)"
            if period:
                span = duration(abs(period))
                notes.append(f"every {span}" if period > 0 else f"then {span} after each run")
            yield Job(timer["task"], *notes)

    def in_ring(self, title, ring):
        return title, ring_length(ring), ring_jobs(ring, self.task_type)

    def task_queues(self):
        pool = self.value
        if has(pool, "ready"):
            title, length, jobs = self.in_ring("Ready", pool["ready"])
            spilled = self.listed(pool["spill"])
            yield title, length + int(pool["spill_length"]), itertools.chain(jobs, spilled)
        if has(pool, "lane_stripes"):
            yield "Waiting for their lanes", self.held_by("lane_stripes"), self.on_lanes()
        if has(pool, "sheets"):
            dependents = list(self.dependents())
            yield "Waiting for other tasks", len(dependents), iter(dependents)
        if has(pool["queue"], "window"):
            yield self.in_ring("Queued", pool["queue"])
        else:
            yield "Queued", int(pool["queue_length"]), self.by_priority()
        for seat in self.seats:
            if has(seat, "own_tasks"):
                yield self.in_ring("Queued by " + self.worker_name(seat), seat["own_tasks"])
        if has(pool, "calendar"):
            yield "Timers", int(pool["timer_count"]), self.timers()

    def continuations(self):
        """The pool keeps no list of groups, so they are found through their members."""
        running = filter(None, map(self.job_of, self.seats))
        seen = set()
        for job in itertools.chain(running, *(jobs for _, _, jobs in self.task_queues())):
            group = job.task["group"]
            while int(group) and int(group) not in seen:
                seen.add(int(group))
                follower = group[self.name + "__next"]
                if not follower["is_following"]:
                    break
                yield Job(follower["task"], f"after group {int(group):#x}")
                group = follower["task"]["group"]

    def queues(self):
        """Where tasks wait: a title, how many, and their jobs."""
        yield from self.task_queues()
        if has(self.value, "group_stripes"):
            length = self.held_by("group_stripes")
            yield "Continuations", length, itertools.islice(self.continuations(), length)

    def forks(self):
        """As `queues` does, though forks do not count as queued. The shared ones are the oldest."""
        for seat in self.seats:
            if has(seat, "deque"):
                private = itertools.takewhile(
                    lambda fork: int(fork["word"]) & STATE_MASK == PENDING,
                    chain(seat["deque"]["top"], "below"),
                )
                forks = [*self.futures(seat["deque"]["shared"]), *reversed(list(private))]
                title = "Forked by " + self.worker_name(seat)
                yield title, len(forks), (Job(fork["task"]) for fork in forks)

    def counters(self, queued):
        pool, totals = self.value, {"saturated": 0}
        event_type = gdb.lookup_type(f"enum {self.name}__event")
        events = {each.name: each.enumval for each in event_type.fields()}
        for name, event in EVENTS.items():
            index = events.get(f"{self.name.upper()}__{event}")
            if index is not None:
                totals[name] = sum(int(each["counts"][index]) for each in [pool, *self.seats])
        if has(pool["queue"], "window"):
            totals["accepted"] += ring_puts(pool["queue"])
        if has(pool, "timers_set"):
            totals["accepted"] += int(pool["timers_set"])
        unfinished = totals["accepted"] - totals["completed"] - totals["dropped"]
        counters = {"queued": queued, "active": max(unfinished - queued, 0)}
        counters.update({name: totals[name] for name in EVENTS if name in totals})
        runs = [name for name in ("periodic_runs", "missed_runs") if has(pool, name)]
        counters.update({name: int(pool[name]) for name in runs})
        if not has(pool, "peak_workers"):  # with no P_get_stats, these are not kept
            for name in ("failed", "rejected", "saturated"):
                counters.pop(name, None)
        return counters

    @staticmethod
    def job_of(seat):
        task = seat["job"]["task"]
        return Job(task.dereference()) if seat["is_busy"] and int(task) else None

    def workers(self):
        threads = self.threads()
        for seat in self.seats:
            if not seat["is_seated"]:
                continue
            number = threads.get(int(seat.address))
            label = self.worker_name(seat) + (f" (thread {number})" if number else "")
            helps = "helps with a fork or a loop" if has(seat, "deque") else "helps with a loop"
            line = f"{label}: {self.job_of(seat) or (helps if seat['is_busy'] else 'idle')}"
            yield f"{line}, {self.age(seat['run_start'])}" if count(seat, "run_edges") % 2 else line

    def age(self, start):
        start, now = int(start), self.now()
        if now is None:
            return f"running since {start / 1e9:.3f} s"
        return "running for " + duration(now - start)

    def guests(self):
        """As `queues` does, for the tasks that run on other threads."""
        if has(self.value, "guest_runs"):
            runs = list(self.owners(self.value["guest_runs"], "_sighting", "link"))
            jobs = (Job(run["task"].dereference(), self.age(run["start"])) for run in runs)
            yield "Run by callers", len(runs), jobs


def show_list(title, length, lines, limit):
    print(f"{title}: {length}")
    try:
        for line in itertools.islice(lines, limit):
            print(f"  {line}")
    except gdb.MemoryError as error:
        print(f"  <{error}>")
    if limit and length > limit:
        print(f"  and {length - limit} more (set print elements)")


def show(pool):
    value = pool.value
    queues = list(pool.queues())
    counters = pool.counters(sum(length for _, length, _ in queues))
    sizes = [name for name in ("core_size", "max_size", "capacity") if has(value, name)]
    print(", ".join([f"{pool.name}: {pool.phase()}", *(f"{n} {int(value[n])}" for n in sizes)]))
    print(", ".join(f"{name} {number}" for name, number in counters.items()))
    if value["lock"]["is_held"]:
        print("A thread holds the pool's lock, so this may be in mid-change.")
    workers = list(pool.workers())
    show_list("Workers", len(workers), workers, None)
    limit = gdb.parameter("print elements") or None
    for title, length, lines in [*pool.guests(), *queues, *pool.forks()]:
        if length:
            show_list(title, length, lines, limit)


class Command(gdb.Command):
    """Show a pool that poolgen generated.
Usage: poolgen POOL

POOL is an expression for a pointer to the pool, whose source was compiled with -g.
Prints its phase and counters, what each worker runs, and the waiting tasks in order.
"set print elements" limits how many of those are listed."""

    def __init__(self):
        super().__init__("poolgen", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument, from_tty):
        if not argument.strip():
            raise gdb.GdbError("Usage: poolgen POOL")
        try:
            show(Pool(gdb.parse_and_eval(argument)))
        except gdb.error as error:
            raise gdb.GdbError(f"poolgen: {error}") from None


Command()
