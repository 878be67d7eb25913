-- Whether the standard allows an outcome of a program, by its axioms and without the machine. They
-- are C++20's, with C11's stricter rule that the seq_cst order agrees with happens-before.
--
-- A program is a list of { thread, verb, object, value, expected, order, failure_order }, in which
-- no two write the same value. A relation holds the set of successors of each event.

local axioms = {}

local ACQUIRES = { acquire = true, acq_rel = true, seq_cst = true }
local RELEASES = { release = true, acq_rel = true, seq_cst = true }

-- The transitive closure of `holds`, or nil if it has a cycle.
local function partial_order(events, holds)
    local after = {}
    for _, one in ipairs(events) do
        after[one] = {}
        for _, other in ipairs(events) do
            after[one][other] = holds(one, other) or nil
        end
    end
    for _, middle in ipairs(events) do
        for _, one in ipairs(events) do
            for other in pairs(after[one][middle] and after[middle] or {}) do
                after[one][other] = true
            end
            if after[one][one] then
                return nil
            end
        end
    end
    return after
end

-- Gives each event what it read and wrote, and `source`, which is nil for the first value.
-- Returns nil if one has read a value that none wrote.
local function events_of(program, results)
    local events, writers, next_result = {}, {}, 1
    for id, step in ipairs(program) do
        local event = { id = id, thread = step.thread, object = step.object, order = step.order }
        if step.verb ~= "store" and step.verb ~= "fence" then
            event.read, next_result = results[next_result], next_result + 1
        end
        if step.verb == "cas" and event.read ~= step.expected then
            event.order = step.failure_order
        elseif step.value then
            event.wrote, writers[step.object .. step.value] = step.value, event
        end
        events[id] = event
    end
    for _, event in ipairs(events) do
        if event.read and event.read ~= 0 then
            event.source = writers[event.object .. event.read]
            if not event.source then
                return nil
            end
        end
    end
    return events
end

local function is_sequenced(one, other)
    return one.thread == other.thread and one.id < other.id
end

local function synchronizes(events, release, acquire)
    if not RELEASES[release.order] or not ACQUIRES[acquire.order] then
        return false
    end
    for _, reader in ipairs(events) do
        local is_covered = reader == acquire or not acquire.object and is_sequenced(reader, acquire)
        local writer = is_covered and reader.source
        for _ = 1, #events do -- back through a release sequence
            if not writer then
                break
            elseif writer == release or not release.object and is_sequenced(release, writer) then
                return true
            end
            writer = writer.source
        end
    end
    return false
end

-- A write has a whole `rank` in its modification order. A load comes just after what it read.
local function place(event)
    return event.wrote and event.rank or (event.source and event.source.rank or 0) + 0.5
end

local function is_coherence_ordered(one, other)
    return one.object and one.object == other.object and place(one) < place(other)
end

-- The one exception to C++20's wording. C11 lets a load take its own thread's weaker store before
-- others see that, whatever the load's order, and so does x86.
local function is_forwarded(event)
    local source = not event.wrote and event.source
    return source and source.thread == event.thread and source.order ~= "seq_cst"
end

local function has_total_order(events, happens_before)
    local function stands_for(ordered, access, is_before)
        local first, second = is_before and ordered or access, is_before and access or ordered
        return ordered == access or not ordered.object and happens_before[first][second]
    end
    local function must_precede(one, other)
        for _, early in ipairs(is_forwarded(other) and {} or events) do
            for _, late in ipairs(stands_for(one, early, true) and events or {}) do
                if is_coherence_ordered(early, late) and stands_for(other, late, false) then
                    return true
                end
            end
        end
        return happens_before[one][other]
    end
    return partial_order(events, function(one, other)
        return one.order == "seq_cst" and other.order == "seq_cst" and must_precede(one, other)
    end) ~= nil
end

local function is_consistent(events, happens_before, finals)
    local last = {}
    for _, one in ipairs(events) do
        if one.wrote and one.read and one.rank ~= (one.source and one.source.rank or 0) + 1 then
            return false
        end
        if one.wrote and (not last[one.object] or last[one.object].rank < one.rank) then
            last[one.object] = one
        end
        for _, other in ipairs(events) do
            if happens_before[one][other] and is_coherence_ordered(other, one) then
                return false
            end
        end
    end
    for object, value in pairs(finals) do
        if value ~= (last[object] and last[object].wrote or 0) then
            return false
        end
    end
    return has_total_order(events, happens_before)
end

-- Tries every modification order of the writes that have no rank yet, one object after another.
local function some_order(events, object, rank, is_allowed)
    local is_complete = true
    for _, event in ipairs(events) do
        if event.wrote and not event.rank and event.object == object then
            is_complete, event.rank = false, rank
            if some_order(events, object, rank + 1, is_allowed) then
                return true
            end
            event.rank = nil
        end
    end
    local next_object = ({ x = "y", y = "z" })[object]
    if is_complete and next_object then
        return some_order(events, next_object, 1, is_allowed)
    end
    return is_complete and is_allowed()
end

function axioms.allow(program, outcome)
    local results = {}
    for number in outcome:gmatch("%d+") do
        table.insert(results, tonumber(number))
    end
    local finals = { x = results[#results - 2], y = results[#results - 1], z = results[#results] }
    local events = events_of(program, results)
    if not events then
        return false
    end
    local happens_before = partial_order(events, function(one, other)
        return is_sequenced(one, other) or one ~= other and synchronizes(events, one, other)
    end)
    return happens_before ~= nil
        and some_order(events, "x", 1, function()
            return is_consistent(events, happens_before, finals)
        end)
end

-- The program of a text of cases.lua, or nil if the axioms do not cover it.
function axioms.parse(text)
    local program, thread, written = {}, 0, {}
    for instructions in text:gmatch("[^|]+") do
        thread = thread + 1
        for instruction in instructions:gmatch("[^;]+") do
            local verb, rest = instruction:match("(%S+)(.*)")
            local first, second = rest:match("(%d+) ?(%d*)")
            local order, failure_order = rest:match("([%a_][%a_]+) ?([%a_]*)")
            local step = {
                thread = thread,
                verb = verb,
                object = rest:match("^ ([xyz])"),
                value = tonumber(verb == "cas" and second or first or ""),
                expected = tonumber(first or ""),
                order = order,
                failure_order = failure_order,
            }
            local write = step.value and step.object .. step.value
            if not (" load store swap cas fence "):find(" " .. verb .. " ") or written[write] then
                return nil
            end
            written[write or #program] = true
            table.insert(program, step)
        end
    end
    return program
end

return axioms
