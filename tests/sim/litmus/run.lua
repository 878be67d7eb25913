-- Tests the machine's memory model: on cases.lua, and on random programs against axioms.lua.
--
--   run.lua INTERPRETER SEED PROGRAMS

package.path = "tests/sim/litmus/?.lua;" .. package.path

local axioms = require("axioms")
local cases = require("cases")

local SIZES = { 1, 2, 4, 8 }
local RUNS_OF_A_CASE, RUNS_OF_A_PROGRAM = 4000, 1000

local interpreter, seed, program_count = arg[1], tonumber(arg[2]), tonumber(arg[3])
local failures = 0

local function command(text, bytes, runs)
    return ("LITMUS='%s' LITMUS_BYTES=%d %s 1 %d"):format(text, bytes, interpreter, runs)
end

local function complain(complaint, line)
    io.stderr:write("litmus: ", complaint, "\n    ", line, "\n")
    failures = failures + 1
end

-- Returns the set of outcomes, and the machine's complaint if it has one.
local function outcomes_of(line)
    local pipe = assert(io.popen(line))
    local outcomes, complaint = {}, nil
    for each in pipe:lines() do
        if each:find("^[%d ]*/") then
            outcomes[each] = true
        end
        complaint = complaint or each:match("^FAILED .-: (.*)")
    end
    return outcomes, not pipe:close() and (complaint or "a crash") or nil
end

local function starts_with(text, start)
    return (text .. " "):find("^" .. start .. "[ :]") ~= nil
end

local function check_case(case, bytes)
    local line = command(case.program, bytes, RUNS_OF_A_CASE)
    local outcomes, complaint = outcomes_of(line)
    local is_shown = complaint ~= nil and starts_with(complaint, case.outcome)
    if complaint and not is_shown then
        return complain(case.name .. ": " .. complaint, line)
    end
    for outcome in pairs(outcomes) do
        is_shown = is_shown or starts_with(outcome, case.outcome)
    end
    if is_shown ~= case.is_shown then
        local verdict = is_shown and "is forbidden" or "never shows"
        complain(("%s: '%s' %s"):format(case.name, case.outcome, verdict), line)
    end
end

-- The axioms are held to the cases too, or they might allow anything.
local function check_axioms(case)
    local program = axioms.parse(case.program)
    if not program then
        return
    end
    local start = case.outcome:find("/") and case.outcome or case.outcome .. " /"
    local _, finals_given = start:match("/(.*)"):gsub("%d+", "")
    local function can_finish(outcome, count)
        if count == 3 then
            return axioms.allow(program, outcome)
        end
        for value = 0, 2 do
            if can_finish(outcome .. " " .. value, count + 1) then
                return true
            end
        end
        return false
    end
    if can_finish(start, finals_given) ~= case.is_shown then
        complain(case.name .. ": the axioms disagree", case.program)
    end
end

local function any(...)
    return (select(math.random(select("#", ...)), ...))
end

-- Strong orders are the likelier, since they are what forbids an outcome.
local function random_instruction(object, value)
    local load_order = any("relaxed", "acquire", "seq_cst", "seq_cst")
    local store_order = any("relaxed", "release", "seq_cst", "seq_cst")
    local order = any("relaxed", "acquire", "release", "acq_rel", "seq_cst", "seq_cst")
    local load = ("load %s %s"):format(object, load_order)
    local store = ("store %s %d %s"):format(object, value, store_order)
    local swap = ("swap %s %d %s"):format(object, value, order)
    local expected = any(0, math.random(value) - 1)
    local cas = ("cas %s %d %d %s %s"):format(object, expected, value, order, load_order)
    local fence = math.random(3) == 1 and ("fence %s; "):format(any(order, "seq_cst")) or ""
    return any(load, load, load, store, store, store, swap, cas), fence
end

local function random_program()
    local threads, value = {}, 0
    local count = math.random(2, 4)
    for i = 1, count do
        local instructions = {}
        for j = 1, math.random(count == 4 and 1 or 2, count == 2 and 4 or 2) do
            value = value + 1
            -- Threads that meet the objects in opposite orders show the most.
            local object = (i + j + any(0, 0, 0, 1)) % 2 == 0 and "x" or "y"
            local instruction, fence = random_instruction(object, value)
            instructions[j] = (j > 1 and fence or "") .. instruction
        end
        threads[i] = table.concat(instructions, "; ")
    end
    return table.concat(threads, " | ")
end

-- Returns how many outcomes it has.
local function check_program(text, bytes)
    local line = command(text, bytes, RUNS_OF_A_PROGRAM)
    local outcomes, complaint = outcomes_of(line)
    if complaint then
        complain(complaint, line)
    end
    local program, count = assert(axioms.parse(text)), 0
    for outcome in pairs(outcomes) do
        count = count + 1
        if not axioms.allow(program, outcome) then
            complain(("the axioms forbid '%s'"):format(outcome), line)
        end
    end
    return count
end

for i, case in ipairs(cases) do
    check_case(case, SIZES[i % #SIZES + 1])
    check_axioms(case)
end
math.randomseed(seed)
local outcome_count = 0
for i = 1, program_count do
    outcome_count = outcome_count + check_program(random_program(), SIZES[i % #SIZES + 1])
end
if failures > 0 then
    os.exit(1)
end
local summary = "litmus: %d cases passed, and the axioms allow all %d outcomes of %d programs"
print(summary:format(#cases, outcome_count, program_count))
