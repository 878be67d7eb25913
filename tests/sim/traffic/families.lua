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

-- The mean task in µs that must keep 8 and 64 workers 80% busy.
-- A harsher variant may take twice that.
local function within(eight, sixty_four, ...)
    local goal = { plain = at(eight, sixty_four) }
    for _, variant in ipairs({ "harsh", ... }) do
        goal[variant] = at(2 * eight, 2 * sixty_four)
    end
    return goal
end

local goals = {
    unbounded = within(2, 10, "paced"),
    bounded = within(2, 10),
    priority = within(10, 100, "priorities"),
    handoff = within(20, 30),
    delay = within(2, 10),
    stealing = within(2, 10),
    forks = within(1.5, 10),
    metrics = within(2.5, 10),
    group = within(3, 15),
    lanes = within(5, 20, "paced"),
    graph = { plain = at(20, 20), harsh = at(20, 30) },
    chains = within(4, 20),
    loops = within(2, 10),
}

return { rows = rows, goals = goals }
