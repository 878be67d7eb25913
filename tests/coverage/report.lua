-- Sums up gcov's listings of the generated pools, and fails if too few of their lines ran.
--
--   report.lua DISTINCT SUMMED POOL/pool.c.gcov...
--
-- The goals are percentages. DISTINCT counts a line once, as run if it ran in any pool. SUMMED adds
-- up the pools, so a line that ran in one and not in another is one hit and one miss.

local USAGE = "usage: report.lua DISTINCT SUMMED LISTING..."
local distinct_goal, summed_goal = assert(tonumber(arg[1]), USAGE), assert(tonumber(arg[2]), USAGE)

local function new_tally()
    return { lines = 0, lines_run = 0, branches = 0, branches_run = 0 }
end

local total = new_tally()
-- A line is the same in two pools if its function, its text and the line before it are.
local distinct, in_order = {}, {}

local function count(tally, what, ran)
    for _, each in ipairs({ tally, total }) do
        each[what] = each[what] + 1
        each[what .. "_run"] = each[what .. "_run"] + (ran and 1 or 0)
    end
end

local function note_line(key, description, ran)
    if not distinct[key] then
        distinct[key] = { description = description }
        table.insert(in_order, distinct[key])
    end
    distinct[key].ran = distinct[key].ran or ran
end

local function read_listing(path, pool)
    local tally = new_tally()
    local source, owner, previous
    for line in io.lines(path) do
        source = line:match("^ +%-: +0:Source:(.*)") or source
        owner = line:match("^function (%S+)") or owner
        local runs, number, text = line:match("^ *([%d#]+)%*?: *(%d+):%s*(.*)")
        if runs and source:find("pool%.[ch]$") then
            local ran = runs ~= "#####"
            local place = ("%s/%s:%d"):format(pool, source:match("[^/]+$"), number)
            count(tally, "lines", ran)
            note_line(
                table.concat({ owner, text:find(owner, 1, true) and "" or previous, text }, "\n"),
                ("%s: %s: %s"):format(place, owner, text),
                ran
            )
            previous = text
        elseif line:find("^branch") then
            count(tally, "branches", line:find("taken [1-9]"))
        end
    end
    return tally
end

local function print_row(name, tally)
    local function share(what)
        local run, all = tally[what .. "_run"], tally[what]
        return ("%5.1f%% of %5d %s"):format(100 * run / all, all, what)
    end
    print(("%-26s %s   %s"):format(name, share("lines"), share("branches")))
end

for i = 3, #arg do
    local pool = arg[i]:match("([^/]+)/[^/]+$")
    print_row(pool, read_listing(arg[i], pool))
end
print_row("all pools", total)

local unreached = 0
for _, line in ipairs(in_order) do
    if not line.ran then
        unreached = unreached + 1
        print("never run: " .. line.description)
    end
end
print(("coverage: %d of %d distinct lines ran in no pool"):format(unreached, #in_order))

local function require_share(what, run, all, goal)
    if all == 0 or 100 * run < goal * all then
        io.stderr:write(("coverage: fewer than %s%% of the %s lines ran\n"):format(goal, what))
        os.exit(1)
    end
end

require_share("distinct", #in_order - unreached, #in_order, distinct_goal)
require_share("summed", total.lines_run, total.lines, summed_goal)
