-- Drives the model of cache traffic. FOLDER/NAME.WORKERS/model is load.c, built with that pool.
--
--   model.lua families VARY                         lists those that can be varied so
--   model.lua prepare FOLDER NAME WORKERS           writes pool.h, pool.c and spec.h
--   model.lua table FOLDER NAMES WORKERS VARY       tabulates the smallest task that scales
--   model.lua places FOLDER NAMES WORKERS VARY NS   prints one run's utilisation and hottest lines
--   model.lua check FOLDER NAMES WORKERS            fails if a family misses a goal of families.lua
--
-- NAMES, WORKERS and VARY are lists of words.

package.path = "tests/support/?.lua;tests/sim/traffic/?.lua;" .. package.path

local families = require("families")
local rig = require("rig")

local render = require("emit.render")

local TASK = 'task "void work(unsigned first, unsigned beyond)"'
local BUSY = 0.8
local LEEWAY = 1.1 -- on a goal's length: any change to a pool moves a run by a few percent
local SHORTEST, LONGEST, PRECISION = 50, 1000000, 1.08 -- of the search, the first two in ns

local command, folder, names, sizes, vary, task_ns = ...

local function words(text)
    local list = {}
    for word in text:gmatch("%S+") do
        table.insert(list, word)
    end
    return list
end

local function chosen_families()
    local by_name, chosen = {}, {}
    for _, family in ipairs(families.rows) do
        by_name[family.name] = family
    end
    for i, name in ipairs(words(names)) do
        chosen[i] = by_name[name] or rig.give_up(name .. " is not in families.lua")
    end
    return chosen
end

-- Returns the lines per task, the share of the workers' time that went into tasks, and the output.
local function run(family, workers, length, options)
    local program = ("%s/%s.%s/model"):format(folder, family.name, workers)
    local line = ("timeout 120 '%s' %s %s %s"):format(program, length, family.vary or "", options)
    local pipe = assert(io.popen(line))
    local output = pipe:read("a")
    local lines, busy = output:match("(%S+) lines per task, (%S+) busy\n$")
    if not pipe:close() or not lines then
        rig.give_up(line .. " failed: " .. output)
    end
    return tonumber(lines), tonumber(busy), output
end

-- By bisection, since longer tasks keep the workers busier.
local function smallest_that_scales(family, workers)
    local low, high, cell = SHORTEST, LONGEST, "none"
    while high > low * PRECISION do
        local middle = math.floor(math.sqrt(low * high))
        local lines, busy = run(family, workers, middle, vary)
        if busy >= BUSY then
            local rounded = tonumber(("%.2g"):format(middle / 1000))
            high, cell = middle, ("%g µs (%.1f)"):format(rounded, lines)
        else
            low = middle
        end
    end
    return cell
end

-- Returns a complaint, or nil.
local function miss(family, workers, variant, microseconds)
    local length = math.floor(microseconds * 1000 * LEEWAY + 0.5)
    local _, busy = run(family, workers, length, variant)
    local complaint = "%s keeps its workers only %.1f%% busy. See:\n"
        .. "    make traffic-places FAMILIES=%s WORKERS=%s VARY='%s' TASK_NS=%d"
    return busy < BUSY
            and complaint:format(family.name, 100 * busy, family.name, workers, variant, length)
        or nil
end

local commands = {}

function commands.families()
    local variants = arg[2]
    local needs_single_tasks = variants:find("paced") or variants:find("chains")
    for _, family in ipairs(families.rows) do
        local is_bulk = family.load == "FORKS" or family.load == "LOOPS"
        -- A worker cannot wait for another to be free.
        local cannot_chain = family.name == "handoff" and variants:find("chains")
        if not (is_bulk and needs_single_tasks or cannot_chain) then
            print(family.name)
        end
    end
end

function commands.prepare()
    local family, workers = chosen_families()[1], sizes
    local task = TASK .. (family.load == "LOOPS" and " { range = true }" or "")
    local spec = ("%s core_size = %q prestart = true %s"):format(family.spec, workers, task)
    local header, source = render.pool(rig.read("pool.lua", spec))
    -- The sanitizer's instrumentation does not see a pause.
    local timed, count = source:gsub(
        "(static void pool__relax%(unsigned pauses%) )%b{}",
        "%1{ void relax(unsigned); relax(pauses); }"
    )
    if count ~= 1 then
        rig.give_up("model.lua cannot find pool__relax: update it")
    end
    local target = ("%s/%s.%s/"):format(folder, family.name, workers)
    rig.write_file(target .. "pool.h", header)
    rig.write_file(target .. "pool.c", timed)
    local defines = "#define WORKERS %s\n#define LOAD_%s\n"
    rig.write_file(target .. "spec.h", defines:format(workers, family.load or "TASKS"))
end

function commands.table()
    local columns = words(sizes)
    local heading = "| A model: the smallest task (lines per task) | %s workers |"
    print(heading:format(table.concat(columns, " workers | ")))
    print("|---|" .. ("--:|"):rep(#columns))
    for _, family in ipairs(chosen_families()) do
        local cells = { family.title }
        for _, workers in ipairs(columns) do
            table.insert(cells, smallest_that_scales(family, workers))
        end
        io.stdout:write("| ", table.concat(cells, " | "), " |\n"):flush()
    end
end

function commands.places()
    for _, family in ipairs(chosen_families()) do
        for _, workers in ipairs(words(sizes)) do
            local _, _, output = run(family, workers, task_ns, vary .. " --places")
            io.write(("== %s/%s.%s/pool.c\n"):format(folder, family.name, workers), output)
        end
    end
end

function commands.check()
    local complaints, count = {}, 0
    for _, family in ipairs(chosen_families()) do
        local goals = families.goals[family.name] or rig.give_up(family.name .. " has no goals")
        for variant, lengths in pairs(goals) do
            for _, workers in ipairs(words(sizes)) do
                local goal = lengths[tonumber(workers)]
                    or rig.give_up(("%s has no goal at %s workers"):format(family.name, workers))
                complaints[#complaints + 1] = miss(family, workers, variant, goal)
                count = count + 1
            end
        end
    end
    if #complaints > 0 then
        table.sort(complaints)
        rig.give_up(table.concat(complaints, "\n"))
    end
    print(("traffic: all %d runs keep the workers %g%% busy"):format(count, 100 * BUSY))
end

commands[command]()
