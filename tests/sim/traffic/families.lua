-- The pools that the model runs, and what `make check-traffic` asks of each.

-- `load` is what load.c does with the pool, and `vary` is a variant that the row always has.
local rows = {
    { name = "unbounded", title = "`unbounded`", spec = 'queue = "unbounded"' },
    {
        name = "bounded",
        title = "`bounded`, with `block`",
        spec = 'capacity = 1024 policy = "block"',
    },
    { name = "priority", title = "`priority`", spec = 'queue = "priority"' },
    {
        name = "handoff",
        title = "`handoff`, with `block`",
        spec = 'queue = "handoff" policy = "block"',
    },
    { name = "delay", title = "`delay`, due at once", spec = 'queue = "delay"' },
    {
        name = "stealing",
        title = "`stealing`, from outside",
        spec = 'queue = "stealing"',
    },
    {
        name = "forks",
        title = "`stealing`, a tree of forks",
        spec = 'queue = "stealing"',
        load = "FORKS",
    },
    {
        name = "metrics",
        title = "`unbounded`, with `metrics`",
        spec = 'queue = "unbounded" metrics = true',
    },
    {
        name = "group",
        title = "`unbounded`, all in one group",
        spec = 'queue = "unbounded" groups = true',
        load = "GROUP",
    },
    {
        name = "lanes",
        title = "`unbounded`, four lanes per worker",
        spec = 'queue = "unbounded" lanes = true',
        load = "LANES",
    },
    {
        name = "graph",
        title = "`unbounded`, a wide graph",
        spec = 'queue = "unbounded" dependencies = true',
        load = "GRAPH",
    },
    {
        name = "chains",
        title = "`unbounded`, tasks that submit tasks",
        spec = 'queue = "unbounded"',
        vary = "chains",
    },
    {
        name = "loops",
        title = "`P_for`, ten iterations per worker",
        spec = 'queue = "unbounded"',
        load = "LOOPS",
    },
}

local function at(eight, sixty_four)
    return { [8] = eight, [64] = sixty_four }
end

-- For each variant, the mean task in µs that must keep 8 and 64 workers 80% busy.
-- Variants combine, as in ["harsh paced"].
-- stylua: ignore
local goals = {
    unbounded = { plain = at(7.8, 87), harsh = at(7.8, 94) },
    bounded   = { plain = at(8.2, 110), harsh = at(8.6, 110) },
    priority  = { plain = at(40, 320), harsh = at(47, 290) },
    handoff   = { plain = at(48, 480), harsh = at(51, 500) },
    delay     = { plain = at(42, 520), harsh = at(47, 530) },
    stealing  = { plain = at(7.8, 94), harsh = at(8.8, 94) },
    forks     = { plain = at(7.5, 280), harsh = at(9.5, 300) },
    metrics   = { plain = at(8.2, 90), harsh = at(8.6, 98) },
    group     = { plain = at(11, 120), harsh = at(12, 140) },
    lanes     = { plain = at(40, 400), harsh = at(47, 420) },
    graph     = { plain = at(20, 20), harsh = at(20, 30) },
    chains    = { plain = at(11, 120), harsh = at(12, 140) },
    loops     = { plain = at(2, 10), harsh = at(4, 20) },
}

return { rows = rows, goals = goals }
