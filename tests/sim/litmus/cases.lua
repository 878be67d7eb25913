-- Litmus tests: small programs, each with an outcome that the machine must show, or never show.
--
-- `|` parts threads and `;` instructions. x, y and z start at 0, and the default order is relaxed.
--
--   load x ORDER, read x                       return the value; `read` and `write` are not atomic
--   store x 1 ORDER, write x 1, fence ORDER
--   swap|add|sub|and|or|xor|nand x 1 ORDER     return the old value
--   cas x 0 1 ORDER ORDER                      returns the old value; `weak_cas`, 1 for success
--   await x 1 ORDER                            spins until it loads that value
--   membarrier, futex_wait x 0, futex_wake x
--   rest                                       sleeps until all others are blocked
--   notes                                      sim_compare_notes
--
-- An outcome is the start of "RESULTS / X Y Z", or of the machine's complaint.

local cases = {}

local function fill(program, blanks)
    return (program:gsub("%$(%d)", function(index)
        return blanks[tonumber(index)]
    end))
end

local function shows(name, program, outcome)
    table.insert(cases, { name = name, program = program, outcome = outcome, is_shown = true })
end

local function never(name, program, outcome)
    table.insert(cases, { name = name, program = program, outcome = outcome, is_shown = false })
end

-- Each blank is a pair: what rules the outcome out, and a weaker thing, which alone lets it in.
local function needs(name, program, outcome, ...)
    local strong = {}
    for i, pair in ipairs({ ... }) do
        strong[i] = pair[1]
    end
    never(name, fill(program, strong), outcome)
    for i, pair in ipairs({ ... }) do
        local weakened = table.move(strong, 1, #strong, 1, {})
        weakened[i] = pair[2]
        shows(name .. ", weakened", fill(program, weakened), outcome)
    end
end

local RELEASE, ACQUIRE = { "release", "relaxed" }, { "acquire", "relaxed" }
local SC_STORE, SC_LOAD = { "seq_cst", "release" }, { "seq_cst", "acquire" }
local SC = { "seq_cst", "acq_rel" }

-- stylua: ignore start

needs("message passing", "store x 1; store y 1 $1 | load y $2; load x", "1 0", RELEASE, ACQUIRE)
needs("message passing, of plain data", "write x 1; store y 1 $1 | await y 1 $2; read x",
    "data race", RELEASE, ACQUIRE)
needs("message passing by updates", "store x 1; add y 1 $1 | or y 0 $2; load x", "0 1 0",
    { "release", "acquire" }, { "acquire", "release" })
needs("message passing by fences", "store x 1; fence $1; store y 1 | load y; fence $2; load x",
    "1 0", { "release", "acquire" }, { "acquire", "release" })
needs("plain data by fences", "write x 1; fence $1; store y 1 | await y 1; fence $2; read x",
    "data race", RELEASE, ACQUIRE)
shows("a fence covers no later store",
    "fence release; store x 1; store y 1 | load y acquire; load x",
    "1 0")
needs("a failed swap", "store x 1; store y 1 release | cas y 7 8 acquire $1; load x",
    "1 0", ACQUIRE)
needs("a failed swap is stale", "store x 1; store y 1 $1 | await y 1 acquire; cas x 1 2",
    "0", RELEASE)
needs("causality", "store x 1 | load x; store y 1 $1 | load y $2; load x",
    "1 1 0", RELEASE, ACQUIRE)
needs("release sequence",
    "store x 1; store y 1 release | await y 2 acquire; load x | await y 1; $1",
    "0", { "add y 1", "store y 2" })
shows("a release sequence ends at its own thread's store",
    "store x 1; store y 1 release; store y 2 | await y 2 acquire; load x", "0")

needs("store buffering", "store x 1 $1; load y $2 | store y 1 $3; load x $4", "0 0",
    SC_STORE, SC_LOAD, SC_STORE, SC_LOAD)
needs("store buffering, by updates", "add x 1 $1; load y $2 | add y 1 seq_cst; load x seq_cst",
    "0 0 0 0", SC, SC_LOAD)
needs("store buffering, by fences", "store x 1; fence $1; load y | store y 1; fence $2; load x",
    "0 0", SC, SC)
needs("a fence against seq_cst", "store x 1; fence $1; load y | store y 1 $2; load x $3", "0 0",
    SC, SC_STORE, SC_LOAD)
shows("a seq_cst update is no fence",
    "store x 1; add z 0 seq_cst; load y | store y 1 seq_cst; load x seq_cst",
    "0 0 0")
needs("store buffering, by a failed swap",
    "store x 1 seq_cst; cas y 7 8 relaxed $1 | store y 1 seq_cst; load x seq_cst", "0 0", SC_LOAD)
needs("a thread sees its own store first",
    "store x 1 $1; load x seq_cst; load y seq_cst | store y 1 seq_cst; load x seq_cst", "1 0 0",
    SC_STORE)
needs("membarrier", "store x 1; load y | store y 1; $1; load x",
    "0 0", { "membarrier", "fence seq_cst" })
needs("independent reads",
    "store x 1 | store y 1 | load x $1; load y $2 | load y seq_cst; load x seq_cst",
    "1 0 1 0", SC_LOAD, SC_LOAD)
needs("independent reads, by fences",
    "store x 1 | store y 1 | load x; fence $1; load y | load y; fence seq_cst; load x", "1 0 1 0",
    SC)

needs("a store overtakes a store", "store x 1; store y 1 $1 | await y 1 $2; store x 2", "/ 1",
    RELEASE, ACQUIRE)
needs("a store overtakes an update", "store x 1; store y 1 $1 | await y 1 acquire; add x 2",
    "0 / 1",
    RELEASE)
needs("two and two stores", "store x 1 $1; store y 2 $1 | store y 1 $1; store x 2 $1",
    "/ 1 1", SC_STORE)

never("coherence of two loads", "store x 1; store x 2 | load x; load x", "2 1")
never("coherence of a store and a load", "store x 1; load x | store x 2", "0")
never("coherence of a load and a store", "store x 1 | load x; store x 2", "1 / 1")
never("coherence of two stores", "store x 1; store x 2", "/ 1")
never("coherence of two readers", "store x 1 | store x 2 | load x; load x | load x; load x",
    "1 2 2 1")
shows("any old store is read",
    "store x 1; store x 2; store x 3; store y 1 | await y 1; load x; load x", "1 2")
never("updates are atomic", "add x 1 | add x 1", "0 0")
never("nothing splits an update", "add x 1 | store x 4", "0 / 1")
for _ = 1, 4 do -- run.lua gives each case the next size of object
    shows("every update",
        "add x 7; sub x 1; and x 3; or x 8; xor x 3; nand x 1; swap x 5; cas x 5 6",
        "0 7 6 2 10 9 254 5 / 6")
end
shows("a weak swap fails for nothing", "weak_cas x 0 1", "0 / 0")
shows("a weak swap succeeds", "weak_cas x 0 1", "1 / 1")
never("a strong one does not fail so", "cas x 0 1", "0 / 0")

never("a spin ends", "store x 1; await y 1 | await x 1; store y 1", "livelock")
never("all is seen after a rest", "store x 1 | rest; load x", "0")
needs("notes", "store x 1; notes; store y 1 | await y 1; $1; load x",
    "0", { "notes", "fence seq_cst" })
shows("notes hide no race", "write x 1; notes; store y 1 | await y 1; notes; read x", "data race")
never("a futex sees the newest value", "store x 1; futex_wake x | futex_wait x 0", "deadlock")
never("so does its caller", "store x 1; store y 1 | await y 1; futex_wait x 0; load x", "0")
shows("a futex orders nothing else", "store y 1; store x 1; futex_wake x | futex_wait x 0; load y",
    "0")

-- stylua: ignore end

return cases
