-- The pools that the model runs. `load` is what load.c does with one. `budget` is the most lines
-- per task that the test allows it, with 8 workers and tasks of 8 µs.

return {
    { name = "unbounded", title = "`unbounded`", budget = 6, spec = 'queue = "unbounded"' },
    {
        name = "bounded",
        title = "`bounded`, with `block`",
        budget = 12,
        spec = 'capacity = 1024 policy = "block"',
    },
    { name = "priority", title = "`priority`", budget = 45, spec = 'queue = "priority"' },
    {
        name = "handoff",
        title = "`handoff`, with `block`",
        budget = 45,
        spec = 'queue = "handoff" policy = "block"',
    },
    { name = "delay", title = "`delay`, due at once", budget = 35, spec = 'queue = "delay"' },
    {
        name = "stealing",
        title = "`stealing`, from outside",
        budget = 22,
        spec = 'queue = "stealing"',
    },
    {
        name = "forks",
        title = "`stealing`, a tree of forks",
        budget = 3,
        spec = 'queue = "stealing"',
        load = "FORKS",
    },
}
