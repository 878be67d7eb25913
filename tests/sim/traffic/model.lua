-- Drives the model of cache traffic. FOLDER/NAME.WORKERS/model is load.c, built with that pool.
--
--   model.lua families                      lists them
--   model.lua prepare FOLDER NAME WORKERS   writes pool.h, pool.c and spec.h
--   model.lua table FOLDER NAME...          prints the smallest task that scales, as Markdown
--   model.lua budgets FOLDER NAME...        fails if a family moves more lines than its budget

package.path = "tests/support/?.lua;tests/sim/traffic/?.lua;" .. package.path

local families = require("families")
local rig = require("rig")

local render = require("emit.render")

local WORKERS = { 2, 8, 64 }
local TASK = 'task "void work(unsigned first, unsigned beyond)"'
local BUSY = 0.8
-- In nanoseconds: 1, 1.5, 2, 3, 5 and 7 times each power of ten.
local LENGTHS = {}
for _, power in ipairs({ 100, 1000, 10000, 100000 }) do
    for _, tenths in ipairs({ 10, 15, 20, 30, 50, 70 }) do
        table.insert(LENGTHS, math.floor(power * tenths / 10))
    end
end

local command, folder = ...

local function chosen_families(last)
    local by_name, chosen = {}, {}
    for _, family in ipairs(families) do
        by_name[family.name] = family
    end
    for i = 3, last or #arg do
        chosen[i - 2] = by_name[arg[i]] or rig.give_up(arg[i] .. " is not in families.lua")
    end
    return chosen
end

local function run(family, workers, length)
    local line = ("timeout 120 '%s/%s.%d/model' %d"):format(folder, family.name, workers, length)
    local pipe = assert(io.popen(line))
    local output = pipe:read("a")
    local lines, busy = output:match("^(%S+) lines per task, (%S+) busy")
    if not pipe:close() or not lines then
        rig.give_up(line .. " failed: " .. output)
    end
    return tonumber(lines), tonumber(busy)
end

-- By bisection, since longer tasks keep the workers busier.
local function smallest_that_scales(family, workers)
    local low, high, cell = 1, #LENGTHS, "none"
    while low <= high do
        local middle = math.floor((low + high) / 2)
        local lines, busy = run(family, workers, LENGTHS[middle])
        if busy >= BUSY then
            local format = middle == 1 and "%g µs or less (%.1f)" or "%g µs (%.1f)"
            high, cell = middle - 1, format:format(LENGTHS[middle] / 1000, lines)
        else
            low = middle + 1
        end
    end
    return cell
end

local commands = {}

function commands.families()
    for _, family in ipairs(families) do
        print(family.name)
    end
end

function commands.prepare()
    local family, workers = chosen_families(3)[1], arg[4]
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
    print("| A model: the smallest task (lines per task) | 2 workers | 8 | 64 |")
    print("|---|--:|--:|--:|")
    for _, family in ipairs(chosen_families()) do
        local cells = { family.title }
        for _, workers in ipairs(WORKERS) do
            table.insert(cells, smallest_that_scales(family, workers))
        end
        io.stdout:write("| ", table.concat(cells, " | "), " |\n"):flush()
    end
end

function commands.budgets()
    local chosen, complaints = chosen_families(), {}
    for _, family in ipairs(chosen) do
        local lines = run(family, 8, 8000)
        if lines > family.budget then
            local complaint =
                "%s moves %.2f lines per task, over its %g. See: make traffic-places FAMILIES=%s"
            table.insert(
                complaints,
                complaint:format(family.name, lines, family.budget, family.name)
            )
        end
    end
    if #complaints > 0 then
        rig.give_up(table.concat(complaints, "\n"))
    end
    print(("traffic: %d families are within their budgets"):format(#chosen))
end

commands[command]()
