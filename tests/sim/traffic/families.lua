-- The pools that the model runs. `load` is what load.c does with one. `budget` is the most lines
-- per task that the test allows it, with 8 workers and tasks of 8 µs.

return {
    { name = "unbounded", title = "`unbounded`", budget = 8, spec = 'queue = "unbounded"' },
    {
        name = "bounded",
        title = "`bounded`, with `block`",
        budget = 11,
        spec = 'capacity = 1024 policy = "block"',
    },
    { name = "priority", title = "`priority`", budget = 60, spec = 'queue = "priority"' },
    {
        name = "handoff",
        title = "`handoff`, with `block`",
        budget = 40,
        spec = 'queue = "handoff" policy = "block"',
    },
    { name = "delay", title = "`delay`, due at once", budget = 125, spec = 'queue = "delay"' },
    {
        name = "stealing",
        title = "`stealing`, from outside",
        budget = 11,
        spec = 'queue = "stealing"',
    },
    {
        name = "forks",
        title = "`stealing`, a tree of forks",
        budget = 5,
        spec = 'queue = "stealing"',
        load = "FORKS",
    },
    {
        name = "metrics",
        title = "`unbounded`, with `metrics`",
        budget = 9,
        spec = 'queue = "unbounded" metrics = true',
    },
    {
        name = "group",
        title = "`unbounded`, all in one group",
        budget = 70,
        spec = 'queue = "unbounded" groups = true',
        load = "GROUP",
    },
    {
        name = "lanes",
        title = "`unbounded`, four lanes per worker",
        budget = 80,
        spec = 'queue = "unbounded" lanes = true',
        load = "LANES",
    },
    {
        name = "loops",
        title = "`P_for`, ten iterations per worker",
        budget = 3,
        spec = 'queue = "unbounded"',
        load = "LOOPS",
    },
}
