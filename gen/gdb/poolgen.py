"""A gdb command that shows a pool made by poolgen: `source` this file, then `poolgen POOL`.

It only reads memory, so it works in a core dump. The debug information says which fields a pool
has, and so which family it is of and what its spec asked for.
"""

import itertools
import time

import gdb

FOREVER = 2**63 - 1
STATE_MASK, PENDING = 7, 1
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


def call_of(task):
    """The task as C would call it."""
    prefix = task["kind"].type.strip_typedefs().tag[: -len("kind")]
    kind, start = str(task["kind"]), prefix.upper() + "TASK_"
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


def describe(task, *notes):
    ties = [f"{tie} {int(task[tie]):#x}" for tie in ("lane", "group") if count(task, tie)]
    return ", ".join([call_of(task), *notes, *ties])


def fifo_length(queue):
    return int(queue["puts"]) - int(queue["takes"])


def fifo_tasks(queue):
    """A slot holds a task, or is marked by a kind that no task has: a future, or a hole."""
    front = queue["front"]
    slot, limit, chunk = front["slot"], front["limit"], front["chunk"]
    for _ in range(fifo_length(queue) + int(queue["holes"])):
        if slot == limit:
            chunk = chunk["next"]
            slots = chunk["slots"]
            slot = slots[0].address
            limit = slot + slots.type.range()[1] + 1
        marked = slot["marked"]
        if int(marked["kind"]) < len(field_names(marked["kind"])):
            yield describe(slot["task"])
        elif int(marked["future"]):
            yield describe(marked["future"]["task"])
        slot += 1


def heap_tasks(queue):
    entries = [queue["entries"][i] for i in range(int(queue["length"]))]
    for entry in sorted(entries, key=lambda each: (-int(each["priority"]), int(each["arrival"]))):
        future = entry["future"]
        task = future["task"] if int(future) else queue["cells"][entry["cell"]]
        yield describe(task, f"priority {int(entry['priority'])}")


def timers_in(wheel):
    buckets = wheel["buckets"]
    for bucket in [wheel["ready"], *(buckets[i] for i in range(buckets.type.range()[1] + 1))]:
        yield from chain(bucket["first"], "next")


def unstarted_forks(deque):
    """The oldest first: those that are shared with thieves, then the private ones."""
    private = itertools.takewhile(
        lambda fork: int(fork["word"]) & STATE_MASK == PENDING, chain(deque["top"], "below")
    )
    return [*chain(deque["oldest"], "newer"), *reversed(list(private))]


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

    def phase(self):
        phases = ["open", "shut down", "in on_terminated", "terminated"]
        if not has(self.value, "was_created"):  # which comes with that hook
            del phases[2]
        phase = phases[int(self.value["phase"])]
        return phase + " (by shutdown_now)" if self.value["stopping"] else phase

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

    def timers(self):
        calendar, now = self.value["calendar"], self.now()
        timers = [*timers_in(calendar["early"]), *timers_in(calendar["late"])]
        for timer in sorted(timers, key=lambda each: (int(each["due"]), int(each["rank"]))):
            due, period = int(timer["due"]), int(timer["period"])
            notes = ["never due" if due == FOREVER else f"due at {due / 1e9:.3f} s"]
            if now is not None and due != FOREVER:
                span = duration(abs(due - now))
                notes[0] += f" (in {span})" if due > now else f" ({span} ago)"
            if period:
                span = duration(abs(period))
                notes.append(f"every {span}" if period > 0 else f"then {span} after each run")
            yield describe(timer["task"], *notes)

    def owners(self, links, type_name, member):
        """What the links are members of."""
        owner = gdb.lookup_type(f"struct {self.name}_{type_name}")
        for link in links:
            address = gdb.Value(int(link.address) - owner[member].bitpos // 8)
            yield address.cast(owner.pointer()).dereference()

    def held(self, list_name):
        """What is on loan to the workers comes first."""
        homes = [self.value["loan"], self.value] if has(self.value, "loan") else [self.value]
        lists = [home[list_name] for home in homes if has(home, list_name)]
        links = [link for each in lists for link in chain(each["first"], "next")]
        return list(self.owners(links, "future", "held_link"))

    def continuation(self, future):
        (group,) = self.owners([future], "group", self.name + "__next")
        return describe(future["task"], f"after group {int(group.address):#x}")

    def queues(self):
        """Where tasks wait: a title, how many, and a line for each."""
        pool = self.value
        for name, title in (("ready", "Ready"), ("on_lanes", "Waiting for their lanes")):
            if has(pool, name):
                futures = self.held(name)
                yield title, len(futures), (describe(future["task"]) for future in futures)
        if has(pool, "calendar"):
            wheels = [pool["calendar"][wheel] for wheel in ("early", "late")]
            yield "Timers", sum(int(wheel["length"]) for wheel in wheels), self.timers()
        elif has(pool, "queue") and has(pool["queue"], "entries"):
            yield "Queued", int(pool["queue"]["length"]), heap_tasks(pool["queue"])
        elif has(pool, "queue"):
            yield "Queued", fifo_length(pool["queue"]), fifo_tasks(pool["queue"])
        for seat in self.seats:
            if has(seat, "queue"):
                title = "Queued by " + self.worker_name(seat)
                yield title, fifo_length(seat["queue"]), fifo_tasks(seat["queue"])
        if has(pool, "followers"):
            futures = self.held("followers") + self.held("doomed")
            yield "Continuations", len(futures), map(self.continuation, futures)

    def forks(self):
        """As `queues` does, though forks do not count as queued."""
        for seat in self.seats:
            if has(seat, "deque"):
                forks = unstarted_forks(seat["deque"])
                title = "Forked by " + self.worker_name(seat)
                yield title, len(forks), (describe(fork["task"]) for fork in forks)

    def counters(self, queued):
        def total(name):
            return sum(count(each, name) for each in [self.value, *self.seats])

        ended = total("completed") + total("dropped")
        counters = {"queued": queued, "active": max(total("accepted") - ended - queued, 0)}
        for name in ("accepted", "completed", "failed", "dropped", "rejected", "saturated"):
            counters[name] = total(name)
        if has(self.value, "calendar"):
            counters.update({name: total(name) for name in ("periodic_runs", "missed_runs")})
        if has(self.value, "sources"):
            counters["stolen"] = total("stolen")
        return counters

    def workers(self):
        threads = self.threads()
        for seat in self.seats:
            if not seat["is_seated"]:
                continue
            number = threads.get(int(seat.address))
            label = self.worker_name(seat) + (f" (thread {number})" if number else "")
            task = seat["job"]["task"]
            is_helping = count(seat, "offer") == int(seat.address) and self.is_helper(seat)
            if int(task):
                yield f"{label}: {describe(task.dereference())}"
            else:
                yield f"{label}: {'helps with a loop' if is_helping else 'idle'}"

    def is_helper(self, seat):
        helpers = chain(self.value["helpers"]["first"], "next")
        return any(link.address == seat["helper_link"].address for link in helpers)


def show_list(title, length, lines, limit):
    print(f"{title}: {length}")
    try:
        for line in itertools.islice(lines, limit):
            print("  " + line)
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
    for title, length, lines in [*queues, *pool.forks()]:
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
