-- The command: takes each spec through the passes, and touches no output unless all are good.

local Report = require("spec.report")
local arguments = require("command.arguments")
local depfile = require("command.depfile")
local explain = require("emit.explain")
local files = require("command.files")
local load = require("spec.load")
local missing_calls = require("emit.missing_calls")
local output = require("command.output")
local render = require("emit.render")
local spelling = require("spelling")
local validate = require("spec.validate")
local version = require("version")

local cli = {}

local SUCCESS, FAILURE, BAD_USAGE = 0, 1, 2

---@param failures string[]
---@return integer status
local function finish(failures)
    for _, failure in ipairs(failures) do
        io.stderr:write("poolgen: error: ", spelling.printable(failure), "\n")
    end
    return #failures == 0 and SUCCESS or FAILURE
end

---@param text string
---@return integer status
local function show(text)
    local _, write_failure = io.stdout:write(text)
    local _, flush_failure = io.stdout:flush()
    local failure = write_failure or flush_failure
    return finish({ failure and "cannot write to standard output: " .. failure })
end

---@param command Command
---@return Pool[]? # one for each spec, or nil if any is bad
local function read_pools(command)
    local pools, taken, good = {}, {}, true
    for i, path in ipairs(command.specs) do
        local report = Report.new(path)
        local text, failure = files.read(path, load.MAX_BYTES + 1)
        if not text then
            report:error(nil, "cannot read the spec: " .. failure)
        end
        local spec = text and load.text(path, text, command.overrides, report)
        pools[i] = spec and validate.spec(spec, taken, report)
        if pools[i] then
            missing_calls.report(pools[i], report)
        end
        io.stderr:write(report:text())
        good = good and report.errors == 0 and not (command.strict and report.warnings > 0)
    end
    return good and pools or nil
end

---@param content string
---@return boolean
local function is_generated(content)
    return content:sub(1, #render.MARK) == render.MARK
end

---@param command Command
---@param pools Pool[]
---@return OutputFile[] wanted
---@return Dependency[] dependencies
local function generate(command, pools)
    local folder = command.folder == "." and "" or command.folder:gsub("/?$", "/", 1)
    local wanted, dependencies = {}, {}
    for i, pool in ipairs(pools) do
        local header, source, templates = render.pool(pool)
        local base = folder .. pool.name
        table.insert(wanted, { path = base .. ".h", content = header, is_ours = is_generated })
        table.insert(wanted, { path = base .. ".c", content = source, is_ours = is_generated })
        dependencies[i] = {
            header = base .. ".h",
            source = base .. ".c",
            spec = command.specs[i],
            templates = templates,
        }
    end
    return wanted, dependencies
end

---@param args string[] with the script's path at index 0
---@param home? string the folder of the modules, unless the script holds them all
---@return integer status for `os.exit`
function cli.main(args, home)
    local command, mistake = arguments.parse(args)
    if not command then
        finish({ mistake .. " (see poolgen --help)" })
        return BAD_USAGE
    elseif command.action == "help" then
        return show(arguments.HELP)
    elseif command.action == "version" then
        return show("poolgen " .. version .. "\n")
    end

    local pools = read_pools(command)
    if not pools then
        return FAILURE
    elseif command.action == "explain" then
        local pages = {}
        for i, pool in ipairs(pools) do
            pages[i] = explain.pool(pool)
        end
        return show(table.concat(pages, "\n"))
    end
    -- Pruning makes much garbage in a small heap. Lua 5.3 lacks the option, and 5.5 its number.
    pcall(collectgarbage, "incremental", 400)
    local wanted, dependencies = generate(command, pools)
    if command.depfile then
        local file, messages = depfile.file(command.depfile, dependencies, args[0], home)
        if not file then
            return finish(messages)
        end
        table.insert(wanted, file)
        for _, warning in ipairs(messages) do
            io.stderr:write("poolgen: warning: ", spelling.printable(warning), "\n")
        end
    end
    local deliver = command.action == "check" and output.check or output.write
    return finish(deliver(wanted))
end

return cli
