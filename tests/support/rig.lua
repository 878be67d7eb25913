-- What the rigs share: they take a pool from the catalogue, give it their own tasks and functions,
-- and write it out.

package.path = "gen/?.lua;tests/conformance/?.lua;" .. package.path

local Report = require("spec.report")
local catalogue = require("catalogue")
local expectations = require("expectations")
local files = require("command.files")
local left_out = require("left_out")
local load = require("spec.load")
local render = require("emit.render")
local task_list = require("spec.task_list")
local validate = require("spec.validate")

local rig = {}

function rig.give_up(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end

function rig.print_names(entries)
    local names = {}
    for name in pairs(entries) do
        table.insert(names, name)
    end
    table.sort(names)
    print(table.concat(names, " "))
end

function rig.settings(rig_name, name)
    local complaint = "%s is not among the %s pools of tests/support/catalogue.lua"
    return catalogue[rig_name][name] or rig.give_up(complaint:format(name, rig_name))
end

-- The pool of the text, or else of the file.
function rig.read(path, text)
    local report = Report.new(path)
    local spec = load.text(path, text or assert(files.read(path)), {}, report)
    return spec and validate.spec(spec, {}, report) or rig.give_up(report:text())
end

local function tasks_of(pool, range)
    local tasks = {}
    for _, task in ipairs(pool.tasks) do
        tasks[#tasks + 1] = task.range == range and task.callee == task.name and task or nil
    end
    return tasks
end

-- The tasks of a spec that have no range, less the default one.
function rig.ordinary_tasks(pool)
    return tasks_of(pool, false)
end

local function append(list, more)
    return table.move(more, 1, #more, #list + 1, list)
end

-- Gives the pool these ordinary tasks, and the name and headers of the rig's own spec. If the pool
-- has a task with a range, it gets those of the rig's spec in its place.
function rig.adopt(pool, own, tasks)
    if task_list.some(pool.tasks, "range") then
        append(tasks, tasks_of(own, true))
    end
    pool.name, pool.tasks, pool.includes = own.name, tasks, own.includes
    if pool.allocate then
        pool.allocate, pool.deallocate = "test_allocate", "test_deallocate"
    end
end

-- A pool of the catalogue with the tasks of the spec at `path`, and then any of its own.
function rig.pool(rig_name, name, path, more_settings)
    local own = rig.read(path)
    local pool = rig.read("pool.lua", rig.settings(rig_name, name) .. " " .. more_settings)
    own.includes = append(own.includes, pool.includes)
    rig.adopt(pool, own, append(rig.ordinary_tasks(own), rig.ordinary_tasks(pool)))
    return pool
end

-- Leaves an unchanged file alone, so that nothing is compiled again.
function rig.write_file(path, content)
    local failure = files.read(path) ~= content and files.write(path, content)
    assert(not failure, failure)
end

-- Writes pool.h, pool.c and spec.h.
function rig.write(folder, pool)
    pool.asserts_locks = true
    local header, source, stand_ins = (pool.calls and left_out.render or render.pool)(pool)
    rig.write_file(folder .. "/pool.h", header)
    rig.write_file(folder .. "/pool.c", source)
    rig.write_file(
        folder .. "/spec.h",
        expectations.header(pool) .. (pool.calls and stand_ins or "")
    )
end

return rig
