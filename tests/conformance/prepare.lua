-- Generates the pool under test: a spec's settings with the suite's tasks and hooks.
--
--   prepare.lua FOLDER NAME        for a spec of the matrix
--   prepare.lua FOLDER NAME SPEC   for a spec file
--   prepare.lua                    lists the matrix

package.path = "gen/?.lua;tests/conformance/?.lua;" .. package.path

local matrix = require("matrix")

local folder, name, path = ...
if not folder then
    local names = {}
    for each in pairs(matrix) do
        table.insert(names, each)
    end
    table.sort(names)
    print(table.concat(names, " "))
    return
end

local Report = require("spec.report")
local expectations = require("expectations")
local files = require("command.files")
local load = require("spec.load")
local render = require("emit.render")
local validate = require("spec.validate")

local function read_pool(spec_path, text)
    local report = Report.new(spec_path)
    local spec = text and load.text(spec_path, text, {}, report) or load.file(spec_path, {}, report)
    local pool = spec and validate.spec(spec, {}, report)
    if not pool then
        io.stderr:write(report:text())
        os.exit(1)
    end
    return pool
end

-- Keeps the shape of the generated code: one kind of task or several, and the same hooks.
local function adopt_suite_tasks(pool)
    local suite = read_pool("tests/conformance/specs/tasks.lua")
    local kinds = #pool.tasks == 1 and 1 or pool.queue == "stealing" and 4 or 3
    pool.name, pool.includes = suite.name, suite.includes
    pool.tasks = table.move(suite.tasks, 1, kinds, 1, {})
    for hook in pairs(pool.hooks) do
        pool.hooks[hook] = "hook_" .. hook
    end
end

local function write_if_changed(file, content)
    local target = folder .. "/" .. file
    local failure = files.read(target) ~= content and files.write(target, content)
    assert(not failure, failure)
end

local pool = path and read_pool(path)
    or read_pool(name .. ".lua", assert(matrix[name], name .. " is not in the matrix"))
for _, note in ipairs(expectations.scale_down(pool)) do
    print("note: " .. note)
end
adopt_suite_tasks(pool)

local header, source = render.pool(pool)
write_if_changed("pool.h", header)
write_if_changed("pool.c", source)
write_if_changed("spec.h", expectations.header(pool))
